//! The sample in the problem's statement, which is the only outside truth about the game.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kipagen_printable::printable;
use kipagen_rule::board::{Board, CELLS, Cell, Mark, Results};
use kipagen_system::files;

use super::cases::{Task, folder};
use super::oracle::Oracle;
use super::output::{excerpt, lines};

const VERDICTS: [&str; 4] =
    ["HAVANA WINS", "KIPA WINS", "HAVANA DECLARES A WIN", "KIPA DECLARES A WIN"];

pub struct Sample(Vec<Example>);

struct Example {
    case: String,
    /// Among the boards of its case, counted from 1.
    number: usize,
    board: Board,
    verdict: &'static str,
}

impl Sample {
    /// `path` is a folder of cases.
    pub fn read(path: &Path) -> Result<Sample> {
        let mut examples = Vec::new();
        for case in folder::read(path, false)? {
            let Task::Batch { input, expected } = case.task else { continue };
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

    /// The first board on which the sample contradicts this game, and how. None if it fits.
    pub fn contradiction(&self, results: &Results, havana: Mark) -> Option<String> {
        let oracle = Oracle::new(results, havana);
        self.0.iter().find_map(|Example { case, number, board, verdict }| {
            let rows = board.rows().join("\n    ");
            if !matches!(board.count(havana).checked_sub(board.count(havana.other())), Some(0 | 1)) {
                return Some(format!(
                    "if HAVANA plays {havana}, no game reaches board {number} of case {case}:\n    {rows}"
                ));
            }
            let ours = oracle.verdict(*board);
            (ours != *verdict).then(|| format!(
                "if HAVANA plays {havana}, board {number} of case {case} gives {ours}, but the sample has {verdict}:\n    {rows}"
            ))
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
    let verdicts: Vec<&str> = lines(output).map(str::trim).filter(|it| !it.is_empty()).collect();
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
