use fastrand::Rng;

use super::path::Path;
use super::reading::{Action, Names, Step, replay};
use super::*;
use crate::board::{Board, Cell, Mark, cells_in};
use crate::deriving::synth::{self, Errors, First, Order, Style};
use crate::deriving::{captions, sentences, weights};

pub fn as_heard(sentences: &[Sentence]) -> Vec<Heard> {
    sentences.iter().map(|&sentence| Heard::new(0..0, Some(sentence))).collect()
}

struct Planted {
    said: Vec<Sentence>,
    weights: Weights,
    rng: Rng,
}

fn game(seed: u64, style: Style) -> Planted {
    let mut rng = Rng::with_seed(seed);
    let tree = synth::grow(&synth::draw_weights(&mut rng), style, &mut rng);
    Planted {
        said: tree.sentences().to_vec(),
        weights: weights::solve(&tree.results()).unwrap(),
        rng,
    }
}

impl Planted {
    fn misheard(&mut self, rate: f64) -> Vec<Heard> {
        as_heard(&synth::mishear(&self.said, rate, Errors::EachTime, &mut self.rng))
    }

    fn recognised(&mut self, level: f64, errors: Errors) -> Result<Repaired, Rejection> {
        let stream =
            captions::read(synth::recognise(&self.said, level, errors, &mut self.rng).as_bytes())
                .unwrap();
        repair(&sentences::read(&stream).unwrap().heard, &stream.cues(), &|_| {})
    }

    #[track_caller]
    fn repairs(&self, heard: &[Heard]) -> (Repaired, Vec<Edit>) {
        let repaired = repair(heard, &[], &|_| {}).unwrap();
        assert_eq!(repaired.weights, self.weights);
        let edits = edits(&repaired.tree, &repaired.origins, heard);
        (repaired, edits)
    }
}

#[track_caller]
fn refuses(sentences: &[Sentence]) -> Rejection {
    repair(&as_heard(sentences), &[], &|_| {}).err().expect("it should be refused")
}

/// The moves alone, with no start.
fn settled_from(text: &Text, weights: Weights) -> Settled {
    let habits = model::Habits::default().for_whole_weights();
    let guess = search::Guess::read(text, weights, &[], habits, search::Effort::new(8));
    search::with_answers(text, &guess).unwrap()
}

#[test]
fn a_loose_tree_with_a_tenth_misheard_comes_out_exact() {
    let mut game = game(3, Style { order: Order::Loose, first: First::Either, redundant: 0.1 });
    let heard = game.misheard(0.1);
    game.repairs(&heard);
}

#[test]
fn one_wrong_word_in_a_textbook_tree_is_the_only_repair() {
    for (seed, order) in [(1, Order::Gain), (2, Order::Gini)] {
        let game = game(seed, Style { order, first: First::Smaller, redundant: 0.0 });
        let mut heard = game.said.clone();
        let at = (400..).find(|&at| heard[at].cell().is_some()).unwrap();
        let Sentence::Test { cell, .. } = &mut heard[at] else { unreachable!() };
        cell.0 ^= 1;
        let (repaired, edits) = game.repairs(&as_heard(&heard));
        assert_eq!((repaired.tree.sentences(), edits.len()), (&game.said[..], 1));
    }
}

#[test]
fn no_test_is_invented_of_a_cell_that_is_never_named() {
    let mut game = game(7831, Style::default());
    let heard = game.misheard(0.05);
    let (repaired, _) = game.repairs(&heard);
    let named = |sentences: &[Sentence]| {
        sentences.iter().filter_map(|it| it.cell()).fold(0, |cells, cell| cells | cell.bit())
    };
    assert_eq!(named(&game.said).count_ones(), 15);
    assert_eq!(named(repaired.tree.sentences()), named(&game.said));
}

#[test]
fn a_lost_first_test_is_not_named_on_the_word_of_one_stray_mention() {
    let mut heard = game(1216, Style::default()).said;
    let root = heard.remove(0).cell().unwrap();
    assert!(heard.iter().all(|it| it.cell() != Some(root)));
    let at = (600..).find(|&at| heard[at].cell().is_some()).unwrap();
    let Sentence::Test { cell, .. } = &mut heard[at] else { unreachable!() };
    *cell = root;
    let refusal = refuses(&heard);
    assert!(matches!(refusal.cause, Cause::Doubt), "{refusal:?}");
    assert_eq!(refusal.doubts[0].spots[0].at, 0);
}

#[test]
fn a_look_alike_hour_comes_out_exact_also_if_each_clip_is_always_written_the_same() {
    for (seed, order, errors) in
        [(1, Order::Gain, Errors::EachTime), (2, Order::Gini, Errors::OncePerClip)]
    {
        let mut game = game(seed, Style { order, first: First::Smaller, redundant: 0.0 });
        assert_eq!(game.recognised(1.0, errors).unwrap().weights, game.weights);
    }
}

/// A tenth of the leaves then defy the right weights, until the error is learnt.
#[test]
fn a_winner_that_is_misheard_in_every_copy_of_a_common_sentence_is_put_right() {
    let game = game(2, Style { order: Order::Gain, first: First::Smaller, redundant: 0.0 });
    let misheard = |said: &Sentence| match said {
        Sentence::Else { .. } => Sentence::Else { winner: Mark::X },
        test => *test,
    };
    let (repaired, _) = game.repairs(&as_heard(&Vec::from_iter(game.said.iter().map(misheard))));
    assert_eq!(repaired.tree.sentences(), game.said);
}

#[test]
fn a_cell_that_is_mostly_heard_as_its_neighbour_by_weight_is_asked_about() {
    // In the second game, the rival exchanges one of the two with a third cell.
    for (seed, cell, like, in_doubt) in [(10, Cell(11), Cell(10), 2), (1, Cell(10), Cell(14), 1)] {
        let style = Style { order: Order::Gain, first: First::Smaller, redundant: 0.0 };
        let game = game(seed, style);
        let mut heard = game.said.clone();
        for (_, sentence) in heard.iter_mut().enumerate().filter(|(at, _)| at % 4 > 0) {
            if let Sentence::Test { cell: tested, .. } = sentence
                && *tested == cell
            {
                *tested = like;
            }
        }
        let Doubt { matter, spots, .. } = refuses(&heard).doubts.remove(0);
        let doubts::Matter::Names(cells) = matter else { panic!("{matter:?}") };
        assert_eq!((cells & (cell.bit() | like.bit())).count_ones(), in_doubt);

        // An answer tells only where the order of the two weights decides some game.
        let names = Names::cycle(&Vec::from_iter(cells_in(cells)));
        let rival = Weights(names.carry(game.weights.0));
        let truth = game.said.iter().map(|&it| Action::Take(it));
        let boards = Vec::from_iter(replay(Path::default(), 0, truth).map(|it| it.path.board));
        for spot in spots {
            let mut ends = boards[spot.at].fillings();
            assert!(ends.any(|end| rival.winner(end) != game.weights.winner(end)), "{spot:?}");
        }
    }
}

#[test]
fn weights_too_coarse_for_the_narrow_wins_are_not_accepted() {
    let game = game(1, Style::default());
    let heard = as_heard(&game.said);
    let text = Text::new(&heard, &[]);
    let said = game.said.iter().map(|&it| Action::Take(it));
    let steps: Vec<_> = replay(Path::default(), 0, said).collect();
    let is_accepted = |weights| {
        let best =
            search::Guess::read(&text, weights, &steps, Default::default(), search::Effort::new(8));
        verdict::check(&text, &search::Settled { best, rivals: Some(Vec::new()) }).is_ok()
    };
    let mut halved = Weights(game.weights.0.map(|weight| weight.div_ceil(2)));
    halved.0[0] += 1 - halved.total(u16::MAX) as u32 % 2;
    assert_eq!([game.weights, halved].map(is_accepted), [true, false]);
}

#[test]
fn an_hour_too_poor_to_read_is_refused_as_that() {
    let refusal = game(4, Style::default()).recognised(5.0, Errors::EachTime).err().unwrap();
    assert!(matches!(refusal.cause, Cause::TooPoor), "{refusal:?}");
}

#[test]
fn each_fault_is_named_and_undone() {
    let mut game = game(5, Style::default());
    let mut heard = game.said.clone();
    let places: Vec<usize> = (1..=12).map(|step| step * 90).collect();
    for &at in places.iter().rev() {
        heard.splice(
            at..=at,
            synth::mishear(&game.said[at..=at], 1.0, Errors::EachTime, &mut game.rng),
        );
    }
    let (_, edits) = game.repairs(&as_heard(&heard));
    assert_eq!(edits.len(), places.len());
    for (edit, at) in edits.iter().zip(places) {
        assert!(edit.said.start.abs_diff(at) <= 1, "{edit:?} is not at {at}");
    }
}

#[test]
fn the_place_is_found_again_after_a_loss_a_loop_and_an_invented_passage() {
    let (game, other) = (game(6, Style::default()), game(7, Style::default()));
    let mut heard = game.said[..game.said.len() - 30].to_vec();
    heard.splice(900..900, other.said[500..506].to_vec());
    heard.splice(700..700, game.said[698..700].repeat(30));
    heard.drain(300..310);
    let mut heard = as_heard(&heard);
    // The second sentence's cell is named only twice, which the invented errors leave in doubt.
    heard[1].answer = Some(0);
    let (_, edits) = game.repairs(&heard);
    let is_near_damage = |edit: &Edit| {
        [300, 720, 952, heard.len()].iter().any(|at| edit.heard.start.abs_diff(*at) <= 35)
    };
    assert!(edits.iter().all(is_near_damage), "{edits:?}");
    assert!(edits.iter().any(|edit| edit.heard.len() == 60), "{edits:?}");
}

#[test]
fn a_long_tree_with_no_steady_order_is_followed_past_lost_tests() {
    let mut game = game(18, Style { order: Order::Loose, ..Style::default() });
    let heard = game.misheard(0.05);
    game.repairs(&heard);
}

/// This game never names the cell 23, which weighs one less than 41. With the two weights exchanged,
/// each sentence that gives O a win by 41, or X a win by it, would have the other mark.
#[test]
fn a_recurring_repair_does_not_hide_the_weights_that_need_another_as_often() {
    let game = game(100_323, Style::default());
    let (cell, unnamed) = (Cell(12), Cell(6));
    assert_eq!(game.weights.0[cell.index()], game.weights.0[unnamed.index()] + 1);
    let mut heard = game.said.clone();
    for sentence in &mut heard {
        if let Sentence::Test { cell: tested, mark, winner: Some(Mark::O), .. } = sentence
            && *tested == cell
        {
            *mark = Mark::X;
        }
    }
    let refusal = refuses(&heard);
    assert!(matches!(refusal.cause, Cause::NotPinned), "{refusal:?}");
    assert!(refusal.doubts[0].spots.iter().any(|it| heard[it.at].cell() == Some(cell)));
}

#[test]
fn one_long_passage_may_be_cut_out_unseen_but_not_two() {
    let game = game(21, Style::default());
    let mut heard = game.said.clone();
    heard.drain(800..880);
    game.repairs(&as_heard(&heard));
    heard.drain(300..380);
    let heard = as_heard(&heard);
    let text = Text::new(&heard, &[]);
    let settled = settled_from(&text, game.weights);
    assert_eq!(settled.best.weights, game.weights);
    assert!(matches!(verdict::check(&text, &settled), Err((Cause::TooPoor, _))));
}

/// Two exchanged weights are hidden by one recurring repair, and only a wide beam can cross the cut.
#[test]
fn a_rival_gets_as_wide_a_beam_as_the_guess_that_it_has_to_beat() {
    let mut game = game(102_604, Style::default());
    game.said.drain(1108..1188);
    let (heard, mut exchanged) = (as_heard(&game.said), game.weights);
    exchanged.0.swap(0, 7);
    assert_eq!(settled_from(&Text::new(&heard, &[]), exchanged).best.weights, game.weights);
}

#[test]
fn a_wrong_answer_for_the_first_mark_is_named_with_what_the_rest_calls_for() {
    let said = game(17, Style::default()).said;
    let mut slip = said[0];
    let Sentence::Test { mark, .. } = &mut slip else { unreachable!() };
    *mark = mark.other();
    let mut heard = as_heard(&said);
    let recognised = Some(Box::new(heard[0].clone()));
    heard[0] = Heard { answer: Some(0), recognised, ..Heard::new(0..0, Some(slip)) };
    let cause = repair(&heard, &[], &|_| {}).err().unwrap().cause;
    assert!(matches!(cause, Cause::Answer(0, Some(it)) if it == said[0]), "{cause:?}");
}

/// The first 200 sentences with their times, but for three that are lost after the first 100.
fn timed_with_a_loss(said: &[Sentence]) -> (Vec<Heard>, Vec<(usize, Time)>) {
    let (mut heard, mut cues, mut ticks) = (Vec::new(), Vec::new(), 0);
    for (index, &sentence) in said.iter().enumerate().take(200) {
        if !(100..103).contains(&index) {
            cues.push((10 * index, Time { millis: 450 * ticks as u32 }));
            heard.push(Heard::new(10 * index..10 * index + 9, Some(sentence)));
        }
        ticks += text::duration(sentence);
    }
    (heard, cues)
}

#[test]
fn a_bad_stretch_is_asked_about_at_a_loss_just_before_it_or_else_within_it() {
    let (mut heard, cues) = timed_with_a_loss(&game(8, Style::default()).said);
    let recognised = Some(Box::new(heard[150].clone()));
    heard[150] = Heard { answer: Some(0), recognised, ..heard[150].clone() };
    let asked = |stretch| {
        let text = Text::new(&heard, &cues);
        let refusal = verdict::untrusted(&text, &[], Cause::Stretch(stretch), Vec::new());
        Vec::from_iter(refusal.doubts[0].spots.iter().map(|spot| (spot.at, spot.is_lost)))
    };
    assert_eq!(asked(110..140), [(100, true)]);
    assert_eq!(asked(150..180), [(151, false)]);
}

#[test]
fn the_clock_shows_where_and_how_much_was_lost() {
    let said = game(8, Style::default()).said;
    let (heard, cues) = timed_with_a_loss(&said);
    let gaps = Text::new(&heard, &cues).clock.boundaries.into_iter().map(|it| it.gap).enumerate();
    let lost: i16 = said[100..103].iter().map(|&it| text::duration(it)).sum();
    assert_eq!(gaps.filter(|&(_, gap)| gap > 0).collect::<Vec<_>>(), [(100, lost)]);
}

#[test]
fn a_spelling_that_misleads_by_sound_is_learnt() {
    let game = game(9, Style::default());
    // By sound it is 4열이, which is written in digits wherever it is said.
    let write = |(index, said): (usize, &Sentence)| {
        format!("{said}\n").replace("3열이", if index % 5 == 0 { "3열이" } else { "사열이" })
    };
    let text: String = game.said.iter().enumerate().map(write).collect();
    let stream = captions::read(text.as_bytes()).unwrap();
    let (repaired, _) = game.repairs(&sentences::read(&stream).unwrap().heard);
    assert_eq!(repaired.tree.sentences(), game.said);
}

#[test]
fn half_a_transcript_is_enough_and_a_few_dozen_sentences_are_not() {
    let game = game(9, Style::default());
    game.repairs(&as_heard(&game.said[..game.said.len() * 11 / 20]));
    for length in [1, 2, 12, 40, 90] {
        let refusal = refuses(&game.said[..length]);
        assert!(
            matches!(refusal.cause, Cause::NotPinned | Cause::TooPoor),
            "{length}: {refusal:?}"
        );
    }
}

#[test]
fn shuffled_sentences_are_no_rule_and_get_no_questions() {
    let mut game = game(10, Style::default());
    game.rng.shuffle(&mut game.said);
    let refusal = refuses(&game.said);
    assert!(matches!(refusal.cause, Cause::NotARule) && refusal.doubts.is_empty(), "{refusal:?}");
}

#[test]
fn a_stretch_of_another_game_is_refused_and_named() {
    let mut heard = game(11, Style::default()).said;
    let end = heard.len();
    heard.extend(&game(12, Style::default()).said[..60]);
    let Cause::Stretch(stretch) = refuses(&heard).cause else { panic!("another cause") };
    assert!(stretch.start + 20 >= end && stretch.end + 20 >= heard.len(), "{stretch:?}");
}

/// Wrong weights can suit a text in this way, with no leaf to defy them.
#[test]
fn a_reading_that_takes_the_branches_out_of_turn_is_not_accepted() {
    let game = game(15, Style::default());
    let steps_of =
        |actions: Vec<Action>| Vec::from_iter(replay(Path::default(), 0, actions.into_iter()));
    let in_turn = steps_of(game.said.iter().map(|&it| Action::Take(it)).collect());
    let branches: Vec<&Step> = in_turn.iter().filter(|it| it.path.board.marks() == 1).collect();
    let [first, second] = branches[..] else { panic!("the root has two branches") };
    let part = |start: &Step, end: usize| {
        let steps = in_turn[start.at..end].iter().map(|step| step.action);
        Vec::from_iter([Action::Resume(start.path)].into_iter().chain(steps))
    };
    let out_of_turn =
        [vec![in_turn[0].action], part(second, in_turn.len()), part(first, second.at)].concat();
    let is_accepted = |steps: Vec<Step>| {
        let heard = as_heard(&Vec::from_iter(steps.iter().filter_map(Step::taken)));
        let text = Text::new(&heard, &[]);
        let best = search::Guess::new(&text, game.weights, steps, Default::default());
        verdict::check(&text, &Settled { best, rivals: Some(Vec::new()) }).is_ok()
    };
    assert_eq!([in_turn.clone(), steps_of(out_of_turn)].map(is_accepted), [true, false]);
}

#[test]
fn a_rule_that_gives_the_closest_games_to_one_mark_is_refused() {
    let mut game = game(13, Style::default());
    let (tree, scale) = (Tree::parse(game.said.clone()).unwrap(), game.weights.scale());
    for board in Board::all_full().filter(|board| scale.lead(board.x) == 1.0) {
        if let Sentence::Test { winner: Some(winner), .. } | Sentence::Else { winner } =
            &mut game.said[tree.decide(board.swapped()).0]
            && game.rng.u8(..4) == 0
        {
            *winner = Mark::X;
        }
    }
    let refusal = refuses(&game.said);
    assert!(matches!(refusal.cause, Cause::CloseGames(_)), "{refusal:?}");
}

#[test]
fn worst_leads_are_the_worst_of_all_full_boards() {
    let mut game = game(14, Style::default());
    let leads = model::Leads::new(&game.weights.scale());
    for _ in 0..50 {
        let mut cells: Vec<Cell> = Cell::all().collect();
        game.rng.shuffle(&mut cells);
        let full = Board::full(cells[..8].iter().map(|cell| cell.bit()).sum());
        let board = full.only(game.rng.u16(..));
        let worst = Mark::BOTH.map(|mark| {
            let ends = Board::all_full().filter(|&end| board.leads_to(end));
            ends.map(|end| game.weights.lead(end.cells_of(mark))).min().unwrap() as f32
        });
        assert_eq!(leads.worst(board), worst, "{board}");
    }
}
