//! What is wrong with a transcript as it stands.

use kipagen_inquiry::{Fault, Matter, Testimony, Witness};
use kipagen_rule::board::Board;
use kipagen_rule::tree::{Flaw, MAX_NESTING};

use super::problem::{Label, Problem};
use super::{Text, rules, text};

const BOARDS_IN_A_ROW: usize = 4;
/// Of a board with its headings, in the places of a terminal.
const COLUMN_WIDTH: usize = 16;

pub fn problem(testimony: Testimony, fault: &Fault) -> Problem {
    let (message, notes) = match *fault {
        Fault::Unclear(at) => match testimony.heard[at].readings[..] {
            [first, second, ..] => {
                let note = text!("may-be", first = first.sentence, second = second.sentence);
                (text!("ambiguous"), vec![(at, note)])
            }
            _ => (text!("unreadable-rule"), vec![(at, text!("expected-sentence"))]),
        },
        Fault::NoTree(flaw) => describe_flaw(flaw, testimony.heard.len()),
        Fault::DoubtfulRoot => (text!("dead-sentences"), vec![(0, text!("another-root"))]),
        Fault::AsksTwice(at, cell) => {
            (rules::doubt(Matter::AskedTwice(cell)), vec![(at, text!("settled-above"))])
        }
        Fault::NoWeights { ref witnesses, .. } => {
            let problem = no_weights(testimony, witnesses);
            return if fault.may_be_meant() { problem.help(text!("as-a-tree")) } else { problem };
        }
        Fault::Solver(ref failure) => (failure.into(), Vec::new()),
    };
    let labels = notes.into_iter().map(|(at, note)| Label::at(testimony, at, note));
    labels.fold(Problem::new(message), Problem::label)
}

fn no_weights(testimony: Testimony, witnesses: &[Witness]) -> Problem {
    let mut problem = Problem::new(text!("no-weights"));
    let mut columns = Vec::new();
    for (number, &Witness { board, times, winner, sentence }) in (1..).zip(witnesses) {
        problem =
            problem.label(Label::at(testimony, sentence, text!("wins-board", winner, number)));
        let times = if times > 1 { format!(" ×{times}") } else { String::new() };
        columns.push(column(text!("board", number, times), board, text!("wins", winner)));
    }
    let side_by_side = |columns: &[Vec<Text>], language| -> String {
        let line = |line: usize| {
            columns.iter().map(|column| padded(column[line].get(language))).collect::<String>()
        };
        (0..columns[0].len()).map(|index| format!("\n{}", line(index).trim_end())).collect()
    };
    let boards = Text::from_fn(|language| {
        columns.chunks(BOARDS_IN_A_ROW).map(|row| side_by_side(row, language)).collect()
    });
    problem.note(text!("contradiction", boards)).note(text!("why-contradiction"))
}

fn column(above: Text, board: Board, below: Text) -> Vec<Text> {
    [above].into_iter().chain(board.rows().into_iter().map(Text::from)).chain([below]).collect()
}

/// To the width of a board's column. A terminal gives each syllable two places.
fn padded(line: &str) -> String {
    let width = COLUMN_WIDTH - line.chars().filter(|letter| ('가'..='힣').contains(letter)).count();
    format!("{line:width$}")
}

/// What is wrong, and notes on the sentences that show it.
fn describe_flaw(flaw: Flaw, sentences: usize) -> (Text, Vec<(usize, Text)>) {
    match flaw {
        Flaw::Empty => (text!("no-rules"), vec![]),
        Flaw::ExpectedIf { at } => {
            let mut notes = vec![(at, text!("expected-if"))];
            notes.extend(at.checked_sub(1).map(|before| (before, text!("names-no-winner"))));
            (text!("chain-without-if"), notes)
        }
        Flaw::UnexpectedIf { at, opened } => (
            text!("if-within-chain"),
            vec![(at, text!("expected-else")), (opened, text!("chain-opened"))],
        ),
        Flaw::Trailing { at } => (
            text!("trailing"),
            vec![(at, text!("expected-end")), (at - 1, text!("outermost-closed"))],
        ),
        Flaw::Unclosed { opened } => (
            text!("unclosed"),
            vec![(opened, text!("chain-opened")), (sentences - 1, text!("expected-more"))],
        ),
        Flaw::TooDeep { at } => {
            (text!("too-deep", limit = MAX_NESTING), vec![(at, text!("one-chain-too-many"))])
        }
    }
}
