//! The sample in the problem's statement, which is the only outside truth about the game.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kipagen_printable::printable;
use kipagen_rule::board::{Board, CELLS, Cell, Mark, Results};
use kipagen_system::files;

use crate::cases::{Exercise, folder};
use crate::oracle::Oracle;
use crate::output::{excerpt, lines};

const VERDICTS: [&str; 4] =
    ["HAVANA WINS", "KIPA WINS", "HAVANA DECLARES A WIN", "KIPA DECLARES A WIN"];

pub struct Sample(Vec<Example>);

#[derive(Clone)]
pub struct Example {
    pub case: String,
    /// Among the boards of its case, counted from 1.
    pub number: usize,
    pub board: Board,
    pub verdict: &'static str,
}

/// A board on which the sample contradicts a game.
pub struct Objection {
    pub example: Example,
    pub havana: Mark,
    /// The game's verdict. None if no game reaches the board.
    pub ours: Option<&'static str>,
}

impl Sample {
    /// `path` is a folder of cases.
    pub fn read(path: &Path) -> Result<Sample> {
        let mut examples = Vec::new();
        for case in folder::read(path, false)? {
            let Exercise::Batch { input, expected } = case.exercise else { continue };
            let name = printable(&case.name);
            let pairs = parse(&input, &expected)
                .with_context(|| format!("cannot use the case {name} in {}", files::name(path)))?;
            for (number, (board, verdict)) in (1..).zip(pairs) {
                examples.push(Example { case: name.clone(), number, board, verdict });
            }
        }
        ensure!(!examples.is_empty(), "the sample in {} has no boards", files::name(path));
        Ok(Sample(examples))
    }

    /// The first board on which the sample contradicts this game. None if it fits.
    pub fn objection(&self, results: &Results, havana: Mark) -> Option<Objection> {
        let oracle = Oracle::new(results, havana);
        self.objection_by(havana, |board| oracle.verdict(board))
    }

    /// The same for a game that is quicker to play. For each board that can come up, `play` gives
    /// the winner, and whether that is declared.
    pub fn objection_to(
        &self,
        havana: Mark,
        play: impl Fn(Board) -> (Mark, bool),
    ) -> Option<Objection> {
        self.objection_by(havana, |board| {
            let (winner, is_declared) = play(board);
            VERDICTS[usize::from(winner != havana) + 2 * usize::from(is_declared)]
        })
    }

    fn objection_by(
        &self,
        havana: Mark,
        verdict: impl Fn(Board) -> &'static str,
    ) -> Option<Objection> {
        self.0.iter().find_map(|example| {
            let board = example.board;
            let lead = board.count(havana).checked_sub(board.count(havana.other()));
            let ours = if matches!(lead, Some(0 | 1)) { Some(verdict(board)) } else { None };
            if ours == Some(example.verdict) {
                return None;
            }
            Some(Objection { example: example.clone(), havana, ours })
        })
    }
}

fn parse(input: &str, output: &str) -> Result<Vec<(Board, &'static str)>> {
    let mut words = input.split_whitespace();
    let count: usize = (words.next().and_then(|word| word.parse().ok()))
        .context("its input does not start with the number of boards")?;
    let symbols: Vec<char> = words.flat_map(str::chars).collect();
    ensure!(
        count.checked_mul(CELLS) == Some(symbols.len()),
        "its input should have {count} boards of 16 cells, but has {} cells",
        symbols.len()
    );
    let verdicts: Vec<&str> =
        lines(output).map(str::trim).filter(|line| !line.is_empty()).collect();
    ensure!(verdicts.len() == count, "it has {count} boards, but {} answers", verdicts.len());
    let example = |(symbols, line): (&[char], &str)| {
        let mut board = Board::default();
        for (cell, symbol) in Cell::all().zip(symbols) {
            match symbol {
                'X' => board = board.with(cell, Mark::X),
                'O' => board = board.with(cell, Mark::O),
                '.' => {}
                _ => bail!("its input has {symbol:?}; expected X, O or ."),
            }
        }
        let verdict = VERDICTS.into_iter().find(|&verdict| verdict == line).with_context(|| {
            format!("its output has \"{}\"; expected a line such as KIPA WINS", excerpt(line))
        })?;
        Ok((board, verdict))
    };
    symbols.chunks(CELLS).zip(verdicts).map(example).collect()
}
