//! Cases for Kipa-tic-tac-toe, answered by the oracle.

use fastrand::Rng;
use kipagen_rule::board::{Board, CELLS, Cell, Mark, Results};

use super::{Case, Exercise, Seeded};
use crate::oracle::Oracle;

/// Enough boards near the end to meet all four verdicts.
const LATE_BOARDS: usize = 200;
/// Random cases grow up to this, so that the first to fail is small enough to read.
const MOST_RANDOM_BOARDS: usize = 1000;
/// Four rows of four cells, each with its line feed.
const BOARD_BYTES: usize = 20;

pub fn cases(results: &Results, havana: Mark, seeded: Seeded) -> Vec<Case> {
    let oracle = Oracle::new(results, havana);
    let exercise = |boards: Vec<Board>| Exercise::Batch {
        input: input(&boards),
        expected: boards.iter().flat_map(|&board| [oracle.verdict(board), "\n"]).collect(),
    };
    let mut rng = Rng::with_seed(0);
    let mut each = |marks| (0..LATE_BOARDS).map(|_| play(&mut rng, havana, marks)).collect();
    let built_in = [
        ("empty-board", vec![Board::default()]),
        ("first-moves", Cell::all().map(|cell| Board::default().with(cell, havana)).collect()),
        ("last-moves", each(CELLS - 1)),
        ("last-two-moves", each(CELLS - 2)),
        ("full-boards", Board::all_full().collect()),
    ];
    let built_in =
        built_in.map(|(name, boards)| Case { name: name.to_owned(), exercise: exercise(boards) });
    let random = seeded.cases(|rng, number| {
        let board = |_| {
            let marks = rng.usize(..=CELLS);
            play(rng, havana, marks)
        };
        exercise((0..(number * number).min(MOST_RANDOM_BOARDS)).map(board).collect())
    });
    built_in.into_iter().chain(random).collect()
}

/// The same case for a program that takes HAVANA to play the other mark.
pub fn with_marks_exchanged(exercise: &Exercise) -> Option<Exercise> {
    let Exercise::Batch { input, expected } = exercise else { return None };
    let exchanged = input.split('X').map(|part| part.replace('O', "X"));
    Some(Exercise::Batch { input: Vec::from_iter(exchanged).join("O"), expected: expected.clone() })
}

/// The board after so many random moves.
fn play(rng: &mut Rng, first: Mark, marks: usize) -> Board {
    let mut cells: Vec<_> = Cell::all().collect();
    rng.shuffle(&mut cells);
    let moves = cells.into_iter().zip([first, first.other()].into_iter().cycle());
    moves.take(marks).fold(Board::default(), |board, (cell, mark)| board.with(cell, mark))
}

/// The boards as a submission reads them.
pub fn input(boards: &[Board]) -> String {
    // `verify` writes forty million rows, so each is looked up by its four bits of X and of O.
    let rows: Vec<_> = (0..256)
        .map(|bits| Board { x: bits & 15, o: bits >> 4 }.rows()[0].clone() + "\n")
        .collect();
    let mut text = format!("{}\n", boards.len());
    text.reserve(boards.len() * BOARD_BYTES);
    for board in boards {
        for shift in [0, 4, 8, 12] {
            text += &rows[usize::from(board.x >> shift & 15 | (board.o >> shift & 15) << 4)];
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_is_a_count_and_rows() {
        let board = Board::default().with(Cell::at(1, 2), Mark::X).with(Cell::at(4, 3), Mark::O);
        let expected = "2\n.X..\n....\n....\n..O.\nXXXX\nXXXX\nOOOO\nOOOO\n";
        assert_eq!(input(&[board, Board::full(0xff)]), expected);
    }
}
