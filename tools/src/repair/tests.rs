use fastrand::Rng;

use super::*;
use crate::board::{Mark, Results};
use crate::sentences::{Reading, Sentence};
use crate::synth::{self, First, Order, Style};
use crate::tree::tests::shorthand;
use crate::weights::{self, Weights};

pub fn as_heard(sentences: &[Sentence]) -> Vec<Heard> {
    let heard = |&sentence| Heard {
        span: 0..0,
        readings: vec![Reading { sentence, cost: 0.0 }],
        exact: true,
    };
    sentences.iter().map(heard).collect()
}

struct Game {
    said: Vec<Sentence>,
    results: Results,
    weights: Weights,
    rng: Rng,
}

fn game(seed: u64, style: Style) -> Game {
    let mut rng = Rng::with_seed(seed);
    let tree = synth::grow(&synth::draw_weights(&mut rng), style, &mut rng);
    let results = tree.results();
    Game {
        said: tree.sentences().to_vec(),
        weights: weights::solve(&results).unwrap(),
        results,
        rng,
    }
}

impl Game {
    fn misheard(&mut self, rate: f64) -> Vec<Sentence> {
        synth::mishear(&self.said, rate, &mut self.rng)
    }

    #[track_caller]
    fn repairs(&self, heard: &[Heard]) -> Repaired {
        let repaired = repair(heard, &|_| {}).unwrap();
        assert_eq!(repaired.weights, self.weights);
        assert!(repaired.tree.results() == self.results);
        repaired
    }
}

#[track_caller]
fn refuses(sentences: &[Sentence]) -> Refusal {
    repair(&as_heard(sentences), &|_| {}).err().expect("it should be refused")
}

#[test]
fn misheard_games_come_out_exact() {
    for (seed, rate) in [(1, 0.01), (2, 0.05), (4, 0.1)] {
        let mut game = game(seed, Style::default());
        let heard = game.misheard(rate);
        game.repairs(&as_heard(&heard));
    }
}

#[test]
fn other_shapes_of_tree_are_repaired() {
    let styles = [
        Style { order: Order::Loose, ..Style::default() },
        Style { order: Order::Heaviest, first: First::Either, redundant: 0.2 },
    ];
    for style in styles {
        let mut game = game(3, style);
        let heard = game.misheard(0.03);
        game.repairs(&as_heard(&heard));
    }
}

#[test]
fn each_fault_is_named_and_undone() {
    let mut game = game(5, Style::default());
    let mut heard = game.said.clone();
    let mut places: Vec<usize> = (1..=12).rev().map(|step| step * 90).collect();
    for &at in &places {
        heard.splice(at..=at, synth::mishear(&game.said[at..=at], 1.0, &mut game.rng));
    }
    let repaired = game.repairs(&as_heard(&heard));
    assert_eq!(repaired.edits.len(), places.len());
    places.reverse();
    for (edit, at) in repaired.edits.iter().zip(places) {
        let said_at =
            repaired.origins.iter().position(|&origin| origin >= Some(edit.heard.start)).unwrap();
        assert!(said_at.abs_diff(at) <= 1, "{edit:?} is not at {at}");
    }
}

#[test]
fn a_lost_passage_a_loop_and_a_cut_off_end_are_an_edit_each() {
    let game = game(6, Style::default());
    let mut heard = game.said[..game.said.len() - 30].to_vec();
    heard.splice(700..700, game.said[698..700].repeat(30));
    heard.drain(300..310);
    let edits = game.repairs(&as_heard(&heard)).edits;
    let dropped: Vec<usize> = edits.iter().map(|edit| edit.heard.len()).collect();
    assert_eq!(dropped, [0, 60, 0]);
    assert_eq!(edits[2].heard.start, heard.len());
}

#[test]
fn a_wrong_mark_at_the_root_is_found() {
    let game = game(7, Style::default());
    let mut heard = game.said.clone();
    let Sentence::Test { mark, .. } = &mut heard[0] else { panic!("a tree opens with a test") };
    *mark = mark.other();
    assert_eq!(
        game.repairs(&as_heard(&heard)).edits,
        [Edit { heard: 0..1, read_as: game.said[..1].to_vec() }]
    );
}

#[test]
fn context_settles_doubtful_and_unreadable_text() {
    let game = game(8, Style::default());
    let mut heard = as_heard(&game.said);
    heard[400].readings.clear();
    heard[500].readings[0].cost = 0.5;
    heard[500].readings.insert(0, Reading { sentence: shorthand("^11X")[0], cost: 0.0 });
    let repaired = game.repairs(&heard);
    assert_eq!(repaired.tree.sentences()[500], game.said[500]);
    assert_eq!(repaired.edits.iter().map(|edit| edit.heard.start).collect::<Vec<_>>(), [400, 500]);
}

#[test]
fn half_a_transcript_is_enough_and_a_few_dozen_sentences_are_not() {
    let game = game(9, Style::default());
    game.repairs(&as_heard(&game.said[..game.said.len() * 11 / 20]));
    for length in [1, 2, 12, 40, 90] {
        refuses(&game.said[..length]);
    }
}

#[test]
fn shuffled_sentences_are_refused() {
    let mut game = game(10, Style::default());
    game.rng.shuffle(&mut game.said);
    refuses(&game.said[..150]);
}

#[test]
fn a_stretch_of_another_game_is_refused_and_named() {
    let mut heard = game(11, Style::default()).said;
    let end = heard.len();
    heard.extend(&game(12, Style::default()).said[..60]);
    let stretch = refuses(&heard).stretch;
    assert!(stretch.start + 20 >= end && stretch.end + 5 >= heard.len(), "{stretch:?}");
}

/// This game names its root's cell once, and another cell never.
#[test]
fn a_lost_root_that_two_cells_could_be_is_refused() {
    let game = game(203, Style::default());
    assert_eq!(refuses(&game.said[1..]).stretch, 0..1);
}

#[test]
fn a_rule_that_gives_the_closest_games_to_one_mark_is_refused() {
    let mut game = game(13, Style::default());
    let scale = game.weights.scale();
    let mut path = path::Path::default();
    let favour_x = |mut sentence: Sentence| {
        let step = reading::Step { action: reading::Action::Take(sentence), path, at: 0 };
        path = step.next().0;
        let (board, _) = step.nodes().last().unwrap();
        if let Sentence::Test { winner: Some(winner), .. } | Sentence::Else { winner } =
            &mut sentence
            && scale.worst_leads(board)[0] == -1.0
            && game.rng.u8(..4) == 0
        {
            *winner = Mark::X;
        }
        sentence
    };
    let said: Vec<Sentence> = game.said.iter().copied().map(favour_x).collect();
    let reason = refuses(&said).reason;
    assert!(reason.contains("closest games"), "{reason}");
}

/// This game names its root's cell once, and another cell of that column never.
#[test]
fn a_root_that_nothing_confirms_is_pointed_out() {
    let mut game = game(1216, Style::default());
    let heard = game.misheard(0.01);
    assert_eq!(game.repairs(&as_heard(&heard)).unconfirmed, Some(0));
}
