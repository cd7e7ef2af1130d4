//! What each stage's failure means in the user's file.

use super::plain;
use super::questions::describe;
use super::repairs::{span, summarise};
use super::{Refusal, SHORT, Transcript};
use crate::board::{Board, Cell};
use crate::deriving::published;
use crate::deriving::repair::doubts::{Doubt, Matter};
use crate::deriving::repair::{self, Cause, Edit, MAX_SENTENCES, Rejection};
use crate::deriving::sentences::{Heard, Sentence};
use crate::deriving::tree::{Flaw, Tree};
use crate::deriving::weights::Contradiction;
use crate::problem::{Label, Problem};

const FAULTS_SHOWN: usize = 8;
const BOARDS_IN_A_ROW: usize = 4;

const AS_A_TREE: &str = "if the rules are right as they stand, `--strategy tree` needs no weights";

impl Transcript {
    fn label(&self, sentence: usize, note: impl Into<String>) -> Label {
        let span = self.heard()[sentence.min(self.heard().len() - 1)].span.clone();
        Label { place: self.place(span.start), ..self.stream.label(span, note) }
    }

    pub(super) fn unclear(&self, sentence: usize) -> Problem {
        let (message, note) = match self.heard()[sentence].readings[..] {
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
        let (message, notes) = flaw.describe(self.heard().len());
        let labels = notes.into_iter().map(|(sentence, note)| self.label(sentence, note));
        labels.fold(Problem::new(message), Problem::label)
    }

    pub(super) fn doubtful_root(&self) -> Problem {
        let note = "with another mark or cell here, every one of them can";
        Problem::new("some sentences can never apply").label(self.label(0, note))
    }

    pub(super) fn asks_twice(&self, sentence: usize, cell: Cell) -> Problem {
        Problem::new(describe(Matter::AskedTwice(cell)))
            .label(self.label(sentence, "a test above this has settled it"))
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
        problem.help = self.sign_of_mishearing(tree).is_none().then(|| AS_A_TREE.to_owned());
        problem.note(format!("these boards contradict each other:{boards}")).note(
            "over these boards, each cell is the winner's just as often as the loser's,\n\
                 so under any weights the winners' scores add up to the losers', not to more",
        )
    }

    /// The cause, then the place. The questions are the thing to do.
    pub(super) fn unrepairable(&self, plain: &plain::Flaw, rejection: Rejection) -> Box<Refusal> {
        let (Rejection { mut cause, mut doubts, losses }, heard) = (rejection, self.heard());
        let found_no_rule =
            !matches!(cause, Cause::Answer(..) | Cause::Doubt | Cause::Solver(_) | Cause::TooLong);
        if found_no_rule && self.is_mostly_missing() {
            return self.mostly_missing().into();
        } else if let Some(at) = found_no_rule.then(|| self.harmful_answer()).flatten() {
            cause = Cause::Answer(at, None);
        }
        // A short text is most likely just what it seems.
        let is_short =
            heard.len() < SHORT && !matches!(cause, Cause::Answer(..) | Cause::Solver(_));
        if is_short {
            let spots = plain.spot.iter().filter(|_| plain.problem.help.is_none()).cloned();
            doubts = vec![Doubt { matter: Matter::Numbers, spots: spots.collect(), margin: 0.0 }];
        }
        let (mut questions, spots): (Vec<_>, Vec<_>) =
            self.questions(&doubts, &losses).into_iter().unzip();
        let at_first = |problem: Problem, note: &str| match spots.first() {
            Some(spot) if spot.at == heard.len() => {
                problem.label(self.label(spot.at, "the text ends here"))
            }
            Some(spot) if spot.is_lost => {
                problem.label(self.label(spot.at, "what would tell was lost before this"))
            }
            Some(spot) => problem.label(self.label(spot.at, note)),
            None => problem,
        };
        let problem = match cause {
            Cause::TooLong => plain.problem.clone().note(format!("repair takes at most {MAX_SENTENCES} sentences")),
            Cause::Solver(failure) => Problem::new(failure.to_string()),
            Cause::NotARule => Problem::new("these sentences are in no order that a rule has")
                .label(self.label(0, "from here on, 만일 follows an open test no more often than any other"))
                .help("give the transcript in the order in which it was spoken"),
            Cause::Answer(at, said) => {
                questions = Vec::from_iter(self.ask_anew(at));
                self.bad_answer(at, said)
            }
            _ if is_short => {
                plain.problem.clone().note(format!("too few sentences to repair: {}, where the whole video has about 1,250", heard.len()))
            }
            Cause::TooPoor => at_first(
                Problem::new("the transcript is too poor to read: no weights explain enough of it"),
                "most of the rule hangs on the sentences from here",
            )
            .note("a better transcript is the quickest cure: try a larger model, or the video's own captions"),
            Cause::LostOpening => at_first(Problem::new("the recogniser lost the opening, which all the rest hangs on"), ""),
            Cause::Stretch(stretch) => {
                let end = self.place(heard[stretch.end - 1].span.start);
                at_first(
                    Problem::new("part of the transcript does not follow the rule that fits the rest"),
                    &format!("from here to {end}; is it from another video, or was much lost here?"),
                )
            }
            Cause::CloseGames(count) => {
                let message = format!("{count} of the closest games would have to be misheard, so they seem meant");
                let problem = at_first(Problem::new(message), "this is one of them");
                let is_whole = self.plain_tree().is_ok() && heard.iter().all(|it| it.exact);
                Problem { help: is_whole.then(|| AS_A_TREE.to_owned()), ..problem }
            }
            Cause::NotPinned | Cause::Doubt => {
                let matter = doubts.first().map_or(Matter::Numbers, |doubt| doubt.matter);
                let problem = at_first(Problem::new(describe(matter)), "this would tell");
                match matter {
                    Matter::Names(_) => problem.note("the rest is sure, but either way explains what the recogniser wrote about as well"),
                    _ => problem,
                }
            }
        };
        Box::new(Refusal { problem, questions })
    }

    /// A short rule that is whole, or nearly, may be a hand-written one instead.
    fn is_mostly_missing(&self) -> bool {
        let count = self.heard().len();
        let said = || self.heard().iter().filter_map(Heard::best);
        let opened = said().filter(|it| it.winner().is_none()).count();
        let is_cut = opened > said().filter(|it| it.cell().is_none()).count();
        2 * count < published::SIZE[0] && (is_cut || count >= SHORT && self.plain_tree().is_err())
    }

    fn mostly_missing(&self) -> Problem {
        let count = self.heard().len();
        Problem::new(format!("most of the rule is missing: the transcript has {count} sentences, and the whole video about 1,250"))
            .label(self.label(count, "the text ends here"))
            .help("give the transcript of the whole video; no listening can make up for the rest")
    }

    /// The latest answered sentence that goes against the text, if that has a rule without answers.
    fn harmful_answer(&self) -> Option<usize> {
        let is_contrary = |heard: &Heard| {
            let written = heard.recognised.as_ref().and_then(|it| it.best());
            heard.answer.is_some() && !written.is_some_and(|it| heard.says(it))
        };
        let contrary = self.heard().iter().enumerate().filter(|it| is_contrary(it.1));
        let (at, _) = contrary.rev().max_by_key(|it| it.1.answer)?;
        let unanswered = repair::repair(&self.hearing.heard, &self.stream.cues(), &|_| {});
        matches!(unanswered, Ok(_) | Err(Rejection { cause: Cause::Doubt, .. })).then_some(at)
    }

    fn bad_answer(&self, at: usize, said: Option<Sentence>) -> Problem {
        let heard = &self.heard()[at];
        let place = heard.answer.map_or(String::new(), |it| self.answers[it].at.to_string());
        let answered = heard.best().map_or(String::new(), |it| it.to_string());
        let note = match said {
            Some(said) => {
                format!("the answer has \"{answered}\", and the rest calls for \"{said}\"")
            }
            None => format!("the answer has \"{answered}\", which the rest has no place for"),
        };
        Problem::new(format!("the answer for {place} does not fit the rest of the transcript"))
            .label(self.label(at, note))
            .note(format!("a new answer replaces it, and --said '{place}=' takes it back"))
    }

    pub(super) fn likely_faults(&self, plain: Problem, tree: &Tree, edits: &[Edit]) -> Problem {
        let label = |edit: &Edit| {
            let read_as = summarise(&tree.sentences()[edit.said.clone()]);
            let note = match (edit.heard.is_empty(), edit.said.is_empty()) {
                (true, _) if edit.heard.start == self.heard().len() => {
                    format!("probably lost after this: \"{read_as}\"")
                }
                (true, _) => format!("probably lost before this: \"{read_as}\""),
                (_, true) => "probably one too many".to_owned(),
                _ => format!("probably \"{read_as}\""),
            };
            let span = span(edit, self.heard());
            Label { place: self.place(span.start), ..self.stream.label(span, note) }
        };
        let mut problem =
            Problem::new(format!("{}; likely faults: {}", plain.message, edits.len()));
        problem.labels = edits.iter().take(FAULTS_SHOWN).map(label).collect();
        // The faults come first: where the plain reading breaks down may be far from their cause.
        problem.labels.extend(plain.labels);
        problem.notes = plain.notes;
        problem
            .note("without --strict these faults are repaired, and --show-repairs lists them all")
    }
}

fn column(above: String, board: Board, below: String) -> Vec<String> {
    [above].into_iter().chain(board.rows()).chain([below]).collect()
}
