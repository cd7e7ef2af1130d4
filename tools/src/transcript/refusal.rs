//! What each stage's failure means in the user's file.

use std::ops::Range;

use super::Transcript;
use crate::board::Board;
use crate::problem::{Label, Problem};
use crate::repair::{Edit, Refusal};
use crate::sentences::Sentence;
use crate::tree::{Flaw, Tree};
use crate::weights::Contradiction;

const FAULTS_SHOWN: usize = 8;
const SENTENCES_SHOWN: usize = 12;
const BOARDS_IN_A_ROW: usize = 4;

/// The sentences on one line; a long passage ends in a count.
pub fn summarise(sentences: &[Sentence]) -> String {
    let mut parts: Vec<String> =
        sentences.iter().take(SENTENCES_SHOWN).map(Sentence::to_string).collect();
    if sentences.len() > SENTENCES_SHOWN {
        parts.push(format!("… ({} sentences)", sentences.len()));
    }
    parts.join(" ")
}

impl Transcript {
    fn label(&self, sentence: usize, note: impl Into<String>) -> Label {
        self.stream.label(self.hearing.heard[sentence].span.clone(), note)
    }

    /// The text that an edit changes, or the sentence beside the place where it adds some.
    pub(super) fn span(&self, edit: &Edit) -> Range<usize> {
        let heard = &self.hearing.heard;
        let first = edit.heard.start.min(heard.len() - 1);
        heard[first].span.start..heard[first.max(edit.heard.end.saturating_sub(1))].span.end
    }

    pub(super) fn unclear(&self, sentence: usize) -> Problem {
        let (message, note) = match self.hearing.heard[sentence].readings[..] {
            [first, second, ..] => (
                "a sentence can be read in more than one way",
                format!("this may be \"{}\" or \"{}\"", first.sentence, second.sentence),
            ),
            _ => (
                "text looks like a rule but cannot be read",
                "expected a sentence like \"아니고 2행 3열이 X라면 O가 이겼습니다.\"".to_owned(),
            ),
        };
        Problem::new(message).label(self.label(sentence, note))
    }

    pub(super) fn no_tree(&self, flaw: Flaw) -> Problem {
        let (message, notes) = flaw.describe(self.hearing.heard.len());
        let labels = notes.into_iter().map(|(sentence, note)| self.label(sentence, note));
        labels.fold(Problem::new(message), Problem::label)
    }

    pub(super) fn doubtful_root(&self) -> Problem {
        let note = "with another mark or cell here, every one of them can";
        Problem::new("some sentences can never apply").label(self.label(0, note))
    }

    pub(super) fn no_weights(&self, tree: &Tree, proof: &Contradiction) -> Problem {
        let mut problem = Problem::new("no weights fit these rules");
        let mut columns = Vec::new();
        for (number, &(board, times)) in (1..).zip(&proof.boards) {
            let (sentence, winner) = tree.decide(board);
            problem = problem.label(self.label(sentence, format!("{winner} wins board {number}")));
            let times = if times > 1 { format!(" ×{times}") } else { String::new() };
            columns.push(column(format!("board {number}{times}"), board, format!("{winner} wins")));
        }
        let side_by_side = |columns: &[Vec<String>]| -> String {
            let line = |line: usize| {
                columns.iter().map(|column| format!("{:16}", column[line])).collect::<String>()
            };
            (0..columns[0].len()).map(|index| format!("\n{}", line(index).trim_end())).collect()
        };
        let boards: String = columns.chunks(BOARDS_IN_A_ROW).map(side_by_side).collect();
        problem
            .note(format!("these boards contradict each other:{boards}"))
            .note(
                "over these boards, each cell is the winner's just as often as the loser's,\n\
                 so under any weights the winners' scores add up to the losers', not to more",
            )
            .help("if the rules are right as they stand, `--strategy tree` needs no weights")
    }

    pub(super) fn unrepairable(&self, problem: Problem, refusal: &Refusal) -> Problem {
        let Some(last) = refusal.stretch.end.checked_sub(1) else { return problem };
        let (from, to) = (
            self.place(refusal.stretch.start),
            self.stream.place(self.hearing.heard[last].span.end),
        );
        let times =
            from.time.zip(to.time).map_or(String::new(), |(from, to)| format!(", {from} to {to}"));
        let lines = if from == to {
            from.to_string()
        } else {
            format!("lines {} to {}{times}", from.line, to.line)
        };
        problem.note(format!("it cannot be repaired: {}\nlisten again to {lines}", refusal.reason))
    }

    pub(super) fn likely_faults(&self, plain: Problem, edits: &[Edit]) -> Problem {
        let label = |edit: &Edit| {
            let read_as = summarise(&edit.read_as);
            let note = match (edit.heard.is_empty(), edit.read_as.is_empty()) {
                (true, _) if edit.heard.start == self.hearing.heard.len() => {
                    format!("probably lost after this: \"{read_as}\"")
                }
                (true, _) => format!("probably lost before this: \"{read_as}\""),
                (_, true) => "probably one too many".to_owned(),
                _ => format!("probably \"{read_as}\""),
            };
            self.stream.label(self.span(edit), note)
        };
        let mut problem =
            Problem::new(format!("{}; likely faults: {}", plain.message, edits.len()));
        problem.labels = edits.iter().take(FAULTS_SHOWN).map(label).collect();
        // The faults come first: where the plain reading breaks down may be far from their cause.
        problem.labels.extend(plain.labels);
        problem.notes = plain.notes;
        problem.help = plain.help;
        problem
            .note("without --strict these faults are repaired, and --show-repairs lists them all")
    }
}

fn column(above: String, board: Board, below: String) -> Vec<String> {
    [above].into_iter().chain(board.rows()).chain([below]).collect()
}
