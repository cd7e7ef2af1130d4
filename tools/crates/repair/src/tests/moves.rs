//! Guesses that need one of the moves.

use super::*;
use crate::model::Habits;

fn habits() -> Habits {
    Habits::default().for_whole_weights()
}

/// Where the moves lead from `guess`: all of them, and all but `needed`.
fn with_and_without(needed: Move, text: &HeardText, guess: &Guess) -> [Guess; 2] {
    let others: Vec<Move> = Move::ALL.into_iter().filter(|&each| each != needed).collect();
    [&Move::ALL[..], &others]
        .map(|moves| search::descend(text, guess.clone(), moves, Effort::GUIDED).unwrap().best)
}

#[test]
fn rereading_forgets_an_error_that_a_reading_has_taught_itself() {
    let game = game(1, Style { order: Order::Gain, first: First::Smaller, redundant: 0.0 });
    let heard = as_heard(&game.said);
    let text = HeardText::new(&heard, &[]);
    let with_other_winner = |said: &Sentence| match *said {
        Sentence::Else { winner } => Sentence::Else { winner: winner.other() },
        test => test,
    };
    let misread: Vec<Sentence> = game.said.iter().map(with_other_winner).collect();
    let guess = Guess::new(&text, game.weights, steps_of(&misread), habits());

    let ends = with_and_without(Move::Reread, &text, &guess);
    assert_eq!(ends.map(|end| end.steps == game.steps()), [true, false]);
}

/// With the other first mark, the text is a flawless one of much larger weights, in which the
/// heaviest cell has become the lightest.
#[test]
fn flipping_finds_the_small_weights_behind_a_misheard_first_mark() {
    let game = game_of([14, 10, 8, 7, 6, 5, 4, 3, 2, 1, 1, 1, 1, 1, 1, 2]);
    let mut misheard = game.said.clone();
    let Sentence::Test { mark, .. } = &mut misheard[0] else { unreachable!() };
    *mark = mark.other();
    let as_it_stands = weights::solve(&Tree::parse(misheard.clone()).unwrap().results()).unwrap();
    let heard = as_heard(&misheard);
    let text = HeardText::new(&heard, &[]);
    let guess = Guess::new(&text, as_it_stands, steps_of(&misheard), habits());

    let ends = with_and_without(Move::Flip, &text, &guess);
    assert_eq!(ends.map(|end| end.weights == game.weights), [true, false]);
}

/// Two exchanged weights are hidden by one recurring repair, and only a wide beam can cross the cut.
#[test]
fn believed_weights_get_as_wide_a_beam_as_the_guess_that_they_have_to_beat() {
    let mut game = game_of([23, 8, 20, 19, 25, 14, 31, 22, 4, 10, 17, 27, 7, 1, 24, 29]);
    game.said.drain(800..880);
    let heard = as_heard(&game.said);
    let text = HeardText::new(&heard, &[]);
    let mut exchanged = game.weights;
    exchanged.0.swap(0, 7);
    let guess = Guess::read(&text, exchanged, &[], habits(), Effort::GUIDED);
    let guess = Guess::read(&text, exchanged, &guess.steps, guess.habits, Effort::GUIDED);

    let believed = Move::Believe.make(&text, &guess, Effort::GUIDED).unwrap().remove(0).guess;
    assert_eq!(believed.weights, game.weights);
    assert!(believed.beats(&guess.afresh(&text, game.weights, Effort::GUIDED)));
}
