//! Damaged texts that must give the exact weights.

use super::*;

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
    let mut game = game_of([17, 31, 18, 30, 32, 27, 13, 29, 10, 7, 12, 1, 8, 23, 15, 28]);
    let heard = game.misheard(0.05);
    let (repaired, _) = game.repairs(&heard);
    let named = |sentences: &[Sentence]| {
        sentences.iter().filter_map(|said| said.cell()).fold(0, |cells, cell| cells | cell.bit())
    };
    assert_eq!(named(&game.said).count_ones(), 15);
    assert_eq!(named(repaired.tree.sentences()), named(&game.said));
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
    let other = game(7, Style::default());
    let game = game(6, Style::default());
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

#[test]
fn a_tree_that_mostly_tests_on_after_the_winner_is_certain_comes_out_exact() {
    let mut game = game(1, Style { order: Order::Gain, first: First::Smaller, redundant: 0.65 });
    let heard = game.misheard(0.01);
    game.repairs(&heard);
}

#[test]
fn a_bad_stretch_is_set_aside_unless_it_is_of_another_game() {
    let other = game(12, Style::default());
    let game = game(11, Style::default());
    let with_stretch =
        |source: &Planted| [&game.said[..600], &source.said[100..160], &game.said[600..]].concat();
    let (repaired, _) = game.repairs(&as_heard(&with_stretch(&game)));
    assert!(repaired.doubts.iter().all(|doubt| doubt.matter != Matter::Numbers));
    assert!(matches!(refuses(&with_stretch(&other)).cause, RejectionCause::Stretch(_)));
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
