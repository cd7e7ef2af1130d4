//! What each stage's failure means in the user's file.

use kipagen_captions::sentences::Heard;
use kipagen_repair::doubts::{Doubt, Matter, Spot};
use kipagen_repair::{Cause, Edit, MAX_SENTENCES, Rejection};
use kipagen_rule::board::{Board, Cell};
use kipagen_rule::published;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::{Flaw, MAX_NESTING, Tree};
use kipagen_rule::weights::{Contradiction, Weights};

use super::questions::describe;
use super::repairs::{span, summarise};
use super::{Method, Question, Refusal, SHORT, Transcript, plain};
use crate::messages::{Text, text};
use crate::problem::{Label, PlaceText, Problem};

const FAULTS_SHOWN: usize = 8;
const BOARDS_IN_A_ROW: usize = 4;

impl Transcript {
    fn label(&self, sentence: usize, note: impl Into<Text>) -> Label {
        let span = self.heard()[sentence.min(self.heard().len() - 1)].span.clone();
        Label { place: self.place(span.start), ..Label::new(self.stream.excerpt(span), note) }
    }

    pub(super) fn unclear(&self, sentence: usize) -> Problem {
        let (message, note) = match self.heard()[sentence].readings[..] {
            [first, second, ..] => (
                text!("ambiguous"),
                text!("may-be", first = first.sentence, second = second.sentence),
            ),
            _ => (text!("unreadable-rule"), text!("expected-sentence")),
        };
        Problem::new(message).label(self.label(sentence, note))
    }

    pub(super) fn no_tree(&self, flaw: Flaw) -> Problem {
        let (message, notes) = describe_flaw(flaw, self.heard().len());
        let labels = notes.into_iter().map(|(sentence, note)| self.label(sentence, note));
        labels.fold(Problem::new(message), Problem::label)
    }

    pub(super) fn doubtful_root(&self) -> Problem {
        let note = text!("another-root");
        Problem::new(text!("dead-sentences")).label(self.label(0, note))
    }

    pub(super) fn asks_twice(&self, sentence: usize, cell: Cell) -> Problem {
        Problem::new(describe(Matter::AskedTwice(cell)))
            .label(self.label(sentence, text!("settled-above")))
    }

    pub(super) fn no_weights(&self, tree: &Tree, proof: &Contradiction) -> Problem {
        let mut problem = Problem::new(text!("no-weights"));
        let mut columns = Vec::new();
        for (number, &(board, times)) in (1..).zip(&proof.boards) {
            let (sentence, winner) = tree.decide(board);
            problem = problem.label(self.label(sentence, text!("wins-board", winner, number)));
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
        problem.help = self.sign_of_mishearing(tree).is_none().then(|| text!("as-a-tree"));
        problem.note(text!("contradiction", boards)).note(text!("why-contradiction"))
    }

    /// The cause, then the place. The questions are the thing to do.
    pub(super) fn unrepairable(&self, plain: &plain::Flaw, rejection: Rejection) -> Box<Refusal> {
        let (Rejection { cause, mut doubts, losses }, heard) = (rejection, self.heard());
        let found_no_rule = !matches!(cause, Cause::Answer(..) | Cause::Solver(_) | Cause::TooLong);
        if found_no_rule && self.is_mostly_missing() {
            return self.mostly_missing().into();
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
        let at_first = |problem, note| self.at_spot(problem, spots.first(), note);
        let problem = match cause {
            Cause::TooLong => plain.problem.clone().note(text!("too-long", limit = MAX_SENTENCES)),
            Cause::Solver(failure) => Problem::new(failure.to_string()),
            Cause::NotARule => Problem::new(text!("not-a-rule"))
                .label(self.label(0, text!("no-order-from-here")))
                .help(text!("give-in-order")),
            Cause::Answer(at, said) => {
                questions = Vec::from_iter(self.ask_anew(at));
                self.bad_answer(at, said)
            }
            _ if is_short => plain.problem.clone().note(text!("too-short", count = heard.len())),
            Cause::TooPoor => at_first(Problem::new(text!("too-poor")), text!("hangs-on-these"))
                .note(text!("better-transcript")),
            Cause::LostOpening => at_first(Problem::new(text!("lost-opening")), Text::default()),
            Cause::Stretch(stretch) => {
                let end = self.place(heard[stretch.end - 1].span.start).text();
                let label = self.label(stretch.start, text!("stretch-ends", end));
                Problem::new(text!("stretch")).label(label).note(text!("delete-unsaid"))
            }
            Cause::CloseGames(count) => {
                let message = text!("close-games", count);
                let problem = at_first(Problem::new(message), text!("one-of-them"));
                let is_whole = self.plain_tree().is_ok() && heard.iter().all(|it| it.exact);
                Problem { help: is_whole.then(|| text!("as-a-tree")), ..problem }
            }
            Cause::NotPinned => {
                at_first(Problem::new(describe(Matter::Numbers)), text!("would-tell"))
            }
        };
        Box::new(Refusal { questions, ..problem.into() })
    }

    fn at_spot(&self, problem: Problem, spot: Option<&Spot>, note: Text) -> Problem {
        let Some(spot) = spot else { return problem };
        let note = match spot.is_lost {
            _ if spot.at == self.heard().len() => text!("text-ends"),
            true => text!("lost-before"),
            false => note,
        };
        problem.label(self.label(spot.at, note))
    }

    /// For a rule whose numbers are sure. There must be a doubt.
    pub(super) fn in_doubt(&self, doubts: &[Doubt], losses: &[usize]) -> Problem {
        let spot = self.questions(doubts, losses).into_iter().map(|(_, spot)| spot).next();
        self.at_spot(Problem::new(describe(doubts[0].matter)), spot.as_ref(), text!("would-tell"))
    }

    /// `questions` are asked unless an answer is to blame.
    pub(super) fn against_sample(
        &self,
        weights: Weights,
        questions: Vec<Question>,
        method: Method,
    ) -> Box<Refusal> {
        let blamed = self.answers_behind(&weights, method);
        let start = |&answer: &usize| self.heard().iter().position(|it| it.answer == Some(answer));
        let starts: Vec<usize> = blamed.iter().filter_map(start).collect();
        let places: Vec<String> =
            blamed.iter().map(|&it| self.answers[it].at.to_string()).collect();
        let refusal = match places.first() {
            None => Refusal { questions, ..Problem::new(text!("sample-fits-neither")).into() },
            Some(place) => {
                let problem =
                    Problem::new(text!("sample-against-answer", places = places.join(", ")))
                        .note(text!("answer-again", place));
                let labels = starts.iter().map(|&at| self.label(at, text!("answered-here")));
                let questions = starts.iter().filter_map(|&at| self.ask_anew(at)).collect();
                Refusal { questions, ..labels.fold(problem, Problem::label).into() }
            }
        };
        Box::new(Refusal { against_sample: Some(weights), ..refusal })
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
        Problem::new(text!("mostly-missing", count))
            .label(self.label(count, text!("text-ends")))
            .help(text!("give-whole"))
    }

    fn bad_answer(&self, at: usize, said: Option<Sentence>) -> Problem {
        let heard = &self.heard()[at];
        let place = heard.answer.map_or(String::new(), |it| self.answers[it].at.to_string());
        let answered = heard.best().map_or(String::new(), |it| it.to_string());
        let note = match said {
            Some(said) => {
                text!("calls-for", answered, said)
            }
            None => text!("no-room-for", answered),
        };
        Problem::new(text!("bad-answer", place = &place))
            .label(self.label(at, note))
            .note(text!("answer-again", place))
    }

    pub(super) fn likely_faults(&self, plain: Problem, tree: &Tree, edits: &[Edit]) -> Problem {
        let label = |edit: &Edit| {
            let read_as = summarise(&tree.sentences()[edit.said.clone()]);
            let note = match (edit.heard.is_empty(), edit.said.is_empty()) {
                (true, _) if edit.heard.start == self.heard().len() => {
                    text!("probably-lost-after", read_as)
                }
                (true, _) => text!("probably-lost-before", read_as),
                (_, true) => text!("probably-extra"),
                _ => text!("probably", read_as),
            };
            let span = span(edit, self.heard());
            Label { place: self.place(span.start), ..Label::new(self.stream.excerpt(span), note) }
        };
        let mut problem =
            Problem::new(text!("likely-faults", cause = plain.message, count = edits.len()));
        problem.labels = edits.iter().take(FAULTS_SHOWN).map(label).collect();
        // The faults come first: where the plain reading breaks down may be far from their cause.
        problem.labels.extend(plain.labels);
        problem.notes = plain.notes;
        problem.note(text!("without-strict"))
    }
}

fn column(above: Text, board: Board, below: Text) -> Vec<Text> {
    [above].into_iter().chain(board.rows().into_iter().map(Text::from)).chain([below]).collect()
}

/// To the width of a board's column. A terminal gives each syllable two places.
fn padded(line: &str) -> String {
    let width = 16 - line.chars().filter(|it| ('가'..='힣').contains(it)).count();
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
