//! A kipa submission's answers against the oracle's, on every position.

use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use kipagen_rule::board::Board;
use kipagen_system::executable::{Executable, Limits};
use rayon::prelude::*;

use crate::cases::kipa;
pub use crate::oracle::POSITIONS;
use crate::oracle::{self, Oracle};
use crate::{Game, output, trial};

/// Boards for one process. More would cost memory, and fewer would repeat a slow start too often.
const BATCH: usize = POSITIONS.div_ceil(24);
/// Each worker holds a batch with its input and output, so more would take too much memory.
const MAX_WORKERS: usize = 4;
/// The longest verdict takes 22 bytes, and the rest is room for CRLF and stray spaces.
const OUTPUT_BYTES_A_BOARD: usize = 32;
const BOARDS_SHOWN: usize = 5;

#[derive(Default)]
pub struct Tally {
    pub checked: usize,
    pub wrong: usize,
    /// The first wrong boards, each with both answers.
    pub shown: Vec<String>,
}

/// `time` is allowed for each batch, and `progress` is told the size of each that is done.
pub fn prove(
    program: &Executable,
    game: &Game,
    time: Duration,
    progress: impl Fn(usize) + Sync,
) -> Result<Tally> {
    // The oracle is built on first use, so a program that fails outright is reported at once.
    let oracle = LazyLock::new(|| Oracle::new(&game.results, game.havana));
    let mut positions = oracle::positions(game.havana);
    // Once a batch cannot be judged, the others would each fail as slowly.
    let has_failed = AtomicBool::new(false);
    let batches = std::iter::repeat_with(|| positions.by_ref().take(BATCH).collect::<Vec<_>>())
        .take_while(|boards| !boards.is_empty() && !has_failed.load(Relaxed));
    let judge = |(number, boards): (usize, Vec<Board>)| {
        let tally =
            answers(program, &boards, time).map(|output| compare(&output, &oracle, &boards));
        has_failed.fetch_or(tally.is_err(), Relaxed);
        progress(boards.len());
        (number, tally)
    };
    let workers = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_WORKERS);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(workers).build()?;
    let mut tallies: Vec<_> =
        pool.install(|| batches.enumerate().par_bridge().map(judge).collect());

    tallies.sort_by_key(|&(number, _)| number);
    let mut total = Tally::default();
    for (number, tally) in tallies {
        let tally = tally.with_context(|| format!("batch {}", number + 1))?;
        total.checked += tally.checked;
        total.wrong += tally.wrong;
        total.shown.extend(tally.shown);
    }
    total.shown.truncate(BOARDS_SHOWN);
    Ok(total)
}

/// The output, if it has a line for each board.
fn answers(program: &Executable, boards: &[Board], time: Duration) -> Result<String> {
    let limits = Limits { time, output_bytes: OUTPUT_BYTES_A_BOARD * boards.len() };
    let run = program.run(&kipa::input(boards), limits)?;
    if let Some(failure) = trial::abnormal_end(&run, limits) {
        bail!(format!("{}\n{}", failure.cause, failure.evidence).trim_end().to_owned());
    }
    let printed = grouped(output::lines(&run.output).count());
    let wanted = grouped(boards.len());
    ensure!(
        printed == wanted,
        "expected {wanted} lines, one a board, but the program printed {printed}"
    );
    Ok(run.output)
}

fn compare(answers: &str, oracle: &Oracle, boards: &[Board]) -> Tally {
    let mut tally = Tally::default();
    for (&board, printed) in boards.iter().zip(output::lines(answers)) {
        let expected = oracle.verdict(board);
        tally.checked += 1;
        if printed != expected {
            tally.wrong += 1;
            if tally.shown.len() < BOARDS_SHOWN {
                let [a, b, c, d] = board.rows();
                let printed = output::excerpt(printed);
                tally.shown.push(format!(
                    "{a}  expected: {expected}\n{b}  printed:  {printed}\n{c}\n{d}\n\n"
                ));
            }
        }
    }
    tally
}

/// With commas between the thousands.
pub fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
