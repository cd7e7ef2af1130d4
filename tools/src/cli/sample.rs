//! `--sample`: the statement's sample as evidence for the weights and for the mark.

use std::path::PathBuf;

use anyhow::{Result, bail};
use kipagen_inquiry::Rules;
use kipagen_judge::sample::{Example, Objection, Sample};
use kipagen_rule::board::{Board, Mark};
use kipagen_rule::weights::Weights;

use super::terminal;
use crate::messages::{Text, text};
use crate::output::Failure;

#[derive(clap::Args)]
pub struct SampleOption {
    /// The statement's sample, as NAME.in and NAME.out: it rules out wrong weights, and chooses the mark
    #[arg(long, value_name = "DIR")]
    sample: Option<PathBuf>,
}

impl SampleOption {
    pub fn read(&self) -> Result<Option<Sample>> {
        self.sample.as_deref().map(Sample::read).transpose()
    }
}

/// What the sample has against `weights` under each mark. None if it fits them under either.
pub fn objections(sample: &Sample, weights: &Weights) -> Option<[Objection; 2]> {
    let scale = weights.scale();
    let under = |havana: Mark| {
        sample.objection_to(havana, |board: Board| {
            let moves = scale.best_play(board, havana);
            let end = moves.fold(board, |board, (cell, mark)| board.with(cell, mark));
            let winner = if weights.lead(end.x) > 0 { Mark::X } else { Mark::O };
            (winner, board != end && scale.certain_winner(board).is_some())
        })
    };
    Some([under(Mark::X)?, under(Mark::O)?])
}

pub fn describe(objection: &Objection) -> Text {
    let &Objection { example: Example { ref case, number, board, verdict }, havana, ours } =
        objection;
    let rows = board.rows().join("\n    ");
    match ours {
        Some(ours) => text!("sample-differs", havana, number, case, ours, verdict, rows),
        None => text!("sample-unreachable", havana, number, case, rows),
    }
}

/// HAVANA's mark. `assumed` holds without a sample, and `is_given` if the user named it.
pub fn choose_mark(sample: &Sample, rules: &Rules, assumed: Mark, is_given: bool) -> Result<Mark> {
    let other = assumed.other();
    let (havana, finding) =
        match [assumed, other].map(|mark| sample.objection(&rules.results, mark)) {
            [None, None] => (assumed, text!("sample-fits-both", havana = assumed)),
            [None, Some(_)] => (assumed, text!("sample-shows-mark", havana = assumed)),
            [Some(objection), None] if is_given => {
                let objection = describe(&objection);
                bail!(Failure(text!("sample-against-mark", assumed, other, objection)))
            }
            [Some(_), None] => (other, text!("sample-shows-mark", havana = other)),
            [Some(first), Some(second)] => {
                let lines = [describe(&first), describe(&second)];
                let add = |message: Text, line| message.then("\n".into()).then(line);
                bail!(Failure(lines.into_iter().fold(text!("sample-fits-neither"), add)))
            }
        };
    // Other weights may fit the sample under the other mark.
    terminal::remark(if rules.is_settled { finding } else { text!("mark-in-doubt") });
    Ok(havana)
}
