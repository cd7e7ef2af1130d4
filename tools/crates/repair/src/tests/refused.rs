//! Where repair must stop, with which cause, and what it asks.

use super::*;

#[test]
fn a_lost_first_test_is_not_named_on_the_word_of_one_stray_mention() {
    let game = game_of([5, 23, 1, 26, 29, 11, 4, 16, 3, 7, 9, 13, 20, 18, 14, 8]);
    let mut heard = game.said;
    let root = heard.remove(0).cell().unwrap();
    assert!(heard.iter().all(|sentence| sentence.cell() != Some(root)));
    let at = (600..).find(|&at| heard[at].cell().is_some()).unwrap();
    let Sentence::Test { cell, .. } = &mut heard[at] else { unreachable!() };
    *cell = root;
    let heard = as_heard(&heard);
    let text = HeardText::new(&heard, &[]);
    let repaired = verdict::judge(&text, &descended_from(&text, game.weights)).unwrap();
    assert_eq!(repaired.doubts[0].spots[0].at, 0);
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
        let Doubt { matter, spots, .. } = gravest_doubt(&heard);
        let Matter::Names(cells) = matter else { panic!("{matter:?}") };
        assert_eq!((cells & (cell.bit() | like.bit())).count_ones(), in_doubt);

        // An answer tells only where the order of the two weights decides some game.
        let names = Names::cycle(&Vec::from_iter(cells_in(cells)));
        let rival = Weights(names.carry(game.weights.0));
        let truth = game.steps();
        for spot in spots {
            let mut ends = truth[spot.at].path.board.fillings();
            assert!(ends.any(|end| rival.winner(end) != game.weights.winner(end)), "{spot:?}");
        }
    }
}

#[test]
fn weights_too_coarse_for_the_narrow_wins_are_not_accepted() {
    let game = game(1, Style::default());
    let heard = as_heard(&game.said);
    let text = HeardText::new(&heard, &[]);
    let steps = game.steps();
    let is_accepted = |weights| {
        let best = Guess::read(&text, weights, &steps, Default::default(), Effort::GUIDED);
        verdict::check(&text, &Optimum { best, rivals: Some(Vec::new()) }).is_ok()
    };
    let mut halved = Weights(game.weights.0.map(|weight| weight.div_ceil(2)));
    halved.0[0] += 1 - halved.total(u16::MAX) as u32 % 2;
    assert_eq!([game.weights, halved].map(is_accepted), [true, false]);
}

#[test]
fn an_hour_too_poor_to_read_is_refused_as_that() {
    let refusal = game(4, Style::default()).recognised(5.0, Errors::EachTime).err().unwrap();
    assert!(matches!(refusal.cause, RejectionCause::TooPoor), "{refusal:?}");
}

/// This game never names the cell 23, which weighs one less than 41. With the two weights exchanged,
/// each sentence that gives O a win by 41, or X a win by it, would have the other mark.
#[test]
fn a_recurring_repair_does_not_hide_the_weights_that_need_another_as_often() {
    let game = game_of([4, 13, 30, 11, 3, 5, 1, 17, 10, 25, 28, 12, 2, 6, 24, 14]);
    let cell = Cell::at(4, 1);
    let unnamed = Cell::at(2, 3);
    assert!(game.said.iter().all(|said| said.cell() != Some(unnamed)));
    assert_eq!(game.weights.0[cell.index()], game.weights.0[unnamed.index()] + 1);
    let mut heard = game.said.clone();
    for sentence in &mut heard {
        if let Sentence::Test { cell: tested, mark, winner: Some(Mark::O), .. } = sentence
            && *tested == cell
        {
            *mark = Mark::X;
        }
    }
    let doubts = repair(&as_heard(&heard), &[], &|_| true, &|_| {}).unwrap().doubts;
    let doubt = doubts.iter().find(|doubt| doubt.matter == Matter::Numbers).unwrap();
    assert!(doubt.spots.iter().any(|spot| heard[spot.at].cell() == Some(cell)));
}

#[test]
fn one_long_passage_may_be_cut_out_unseen_but_not_two() {
    let game = game(21, Style::default());
    let mut heard = game.said.clone();
    heard.drain(800..880);
    game.repairs(&as_heard(&heard));
    heard.drain(300..380);
    let heard = as_heard(&heard);
    let text = HeardText::new(&heard, &[]);
    let optimum = descended_from(&text, game.weights);
    assert_eq!(optimum.best.weights, game.weights);
    assert!(matches!(verdict::check(&text, &optimum), Err((RejectionCause::TooPoor, _))));
}

#[test]
fn a_wrong_answer_for_the_first_mark_is_overruled() {
    let said = game(17, Style::default()).said;
    let mut slip = said[0];
    let Sentence::Test { mark, .. } = &mut slip else { unreachable!() };
    *mark = mark.other();
    let mut heard = as_heard(&said);
    let recognised = Some(Box::new(heard[0].clone()));
    heard[0] = Heard { answer: Some(0), recognised, ..Heard::new(0..0, Some(slip)) };
    assert_eq!(repair(&heard, &[], &|_| true, &|_| {}).unwrap().tree.sentences(), said);
}

#[test]
fn a_bad_stretch_is_asked_about_at_a_loss_just_before_it_or_else_within_it() {
    let (mut heard, cues) = timed_with_a_loss(&game(8, Style::default()).said);
    let recognised = Some(Box::new(heard[150].clone()));
    heard[150] = Heard { answer: Some(0), recognised, ..heard[150].clone() };
    let asked = |stretch| {
        let text = HeardText::new(&heard, &cues);
        let refusal = verdict::untrusted(&text, &[], RejectionCause::Stretch(stretch), Vec::new());
        Vec::from_iter(refusal.doubts[0].spots.iter().map(|spot| (spot.at, spot.is_lost)))
    };
    assert_eq!(asked(110..140), [(100, true)]);
    assert_eq!(asked(150..180), [(151, false)]);
}

#[test]
fn half_a_transcript_is_enough_and_a_few_dozen_sentences_are_not() {
    let game = game(9, Style::default());
    game.repairs(&as_heard(&game.said[..game.said.len() * 11 / 20]));
    for length in [1, 2, 12, 40, 90] {
        match repair(&as_heard(&game.said[..length]), &[], &|_| true, &|_| {}) {
            Ok(repaired) => {
                assert!(repaired.doubts.iter().any(|doubt| doubt.matter == Matter::Numbers))
            }
            Err(refusal) => assert!(matches!(
                refusal.cause,
                RejectionCause::NotPinned | RejectionCause::TooPoor
            )),
        }
    }
}

#[test]
fn shuffled_sentences_are_no_rule_and_get_no_questions() {
    let mut game = game(10, Style::default());
    game.rng.shuffle(&mut game.said);
    let refusal = refuses(&game.said);
    assert!(
        matches!(refusal.cause, RejectionCause::NotARule) && refusal.doubts.is_empty(),
        "{refusal:?}"
    );
}

#[test]
fn a_stretch_of_another_game_is_refused_and_named() {
    let mut heard = game(11, Style::default()).said;
    let end = heard.len();
    heard.extend(&game(12, Style::default()).said[..60]);
    let RejectionCause::Stretch(stretch) = refuses(&heard).cause else { panic!("another cause") };
    assert!(stretch.start + 20 >= end && stretch.end + 20 >= heard.len(), "{stretch:?}");
}

/// Wrong weights can suit a text in this way, with no leaf to defy them.
#[test]
fn a_reading_that_takes_the_branches_out_of_turn_is_not_accepted() {
    let game = game(15, Style::default());
    let in_turn = game.steps();
    let branches: Vec<&Step> = in_turn.iter().filter(|step| step.path.board.marks() == 1).collect();
    let [first, second] = branches[..] else { panic!("the root has two branches") };
    let part = |start: &Step, end: usize| {
        let steps = in_turn[start.at..end].iter().map(|step| step.action);
        Vec::from_iter([Action::Resume(start.path)].into_iter().chain(steps))
    };
    let out_of_turn =
        [vec![in_turn[0].action], part(second, in_turn.len()), part(first, second.at)].concat();
    let is_accepted = |steps: Vec<Step>| {
        let heard = as_heard(&Vec::from_iter(steps.iter().filter_map(Step::taken)));
        let text = HeardText::new(&heard, &[]);
        let best = Guess::new(&text, game.weights, steps, Default::default());
        verdict::check(&text, &Optimum { best, rivals: Some(Vec::new()) }).is_ok()
    };
    let out_of_turn = replay(TreePath::default(), 0, out_of_turn.into_iter()).collect();
    assert_eq!([in_turn, out_of_turn].map(is_accepted), [true, false]);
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
    assert!(matches!(refusal.cause, RejectionCause::CloseGames(_)), "{refusal:?}");
}
