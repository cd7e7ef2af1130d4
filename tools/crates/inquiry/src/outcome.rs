//! How an inquiry stands after its answers so far: a result, or why there is none and what to ask.

use kipagen_captions::sentences::Heard;
use kipagen_repair::doubts::{Matter, Spot};
use kipagen_rule::board::Cell;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Weights;

use crate::answer::Answer;
use crate::asking::{Asked, History, Passages, Planner, Purpose, Question, SoundExample};
use crate::ear::{self, Ear, Number};
use crate::evidence::Overruled;
use crate::finding::{Cause, Fault, Finding, NoFinding, plain};
use crate::rules::Rules;
use crate::standing::Standing;
use crate::transcript::Testimony;

/// The questions that are listed. Later ones depend on the answers to these.
pub const QUESTIONS_LISTED: usize = 5;

/// The rule and its weights, if those are settled.
pub type Outcome = Result<Derived, Box<Refusal>>;

#[derive(Debug)]
pub struct Derived {
    pub rules: Rules,
    pub weights: Weights,
}

/// Why a transcript gave no weights, and what would settle that.
#[derive(Debug)]
pub struct Refusal {
    pub cause: Cause,
    /// The sentence that it is mainly about.
    pub spot: Option<Spot>,
    pub questions: Vec<Question>,
    /// The likeliest rule, if only the cells' names or a mark are in doubt.
    pub best_guess: Option<Derived>,
    /// If an answer has confused two numbers, a place where each is surely said.
    pub comparison: Option<[SoundExample; 2]>,
}

impl Derived {
    /// For sentences that kipagen itself has written, and so has no doubt of.
    pub fn trusted(testimony: Testimony) -> Result<Derived, Fault> {
        let plain::Weighted { tree, results, weights } = plain::weighted(testimony)?;
        Ok(Derived {
            rules: Rules::new(testimony, results, tree, &testimony.one_to_one()),
            weights,
        })
    }
}

/// All that an outcome depends on.
pub struct Situation<'a> {
    pub testimony: Testimony<'a>,
    pub found: &'a Result<Finding, NoFinding>,
    pub overruled: Option<Overruled>,
    /// The finding for the text with no answers, if it has one.
    pub unaided: Option<&'a Finding>,
    pub answers: Vec<&'a Answer>,
    pub ear: &'a Ear,
    pub history: &'a History,
}

impl Situation<'_> {
    pub fn standing(&self) -> Option<Standing<'_>> {
        self.found.as_ref().ok().map(|finding| self.standing_of(finding))
    }

    fn standing_of<'a>(&self, finding: &'a Finding) -> Standing<'a> {
        Standing::new(finding, self.testimony.heard, self.overruled, self.ear, self.unaided)
    }

    /// All the questions that are foreseen, in the order in which to ask them.
    pub fn plan(&self) -> Vec<Asked> {
        let standing = self.standing();
        let is_closed = standing
            .as_ref()
            .is_some_and(|standing| standing.is_settled() && standing.notes.is_empty());
        let blamed = self.blamed_by_sample();
        if self.ear.is_hopeless() || is_closed && blamed.is_empty() {
            return Vec::new();
        }
        let passages = Passages::new(self.testimony, self.found);
        let planner = |open| Planner::new(&passages, open, self.ear, self.history);
        let Some(standing) = &standing else {
            let doubts = self.found.as_ref().err().map_or(&[][..], |failure| &failure.doubts);
            return doubts.iter().filter_map(|doubt| planner(&[]).without_rule(doubt)).collect();
        };
        if !blamed.is_empty() {
            return blamed
                .iter()
                .map(|&(answer, at)| passages.again(self.answers[answer], at))
                .collect();
        }
        if standing.is_settled() {
            return planner(&standing.notes).plan(false);
        }
        let mut plan =
            planner(&standing.open).plan(standing.check.is_some() || !standing.open.is_empty());
        if let Some(Overruled { at, answer, called_for }) = standing.overruled {
            let heard = &self.testimony.heard[at];
            let choices = called_for.into_iter().chain(heard.best()).collect();
            let again = planner(&[]).about(Spot { choices, ..Spot::heard(at) });
            let again = again.unwrap_or_else(|| passages.again(self.answers[answer], at));
            // Whoever gives the same wrong answer twice is checked before they are asked once more.
            let is_repeated = heard.best().is_some_and(|latest| heard.earlier.contains(&latest));
            let after_check = usize::from(is_repeated && standing.check.is_some());
            plan.insert(after_check.min(plan.len()), again);
        }
        plan
    }

    pub fn outcome(&self, plan: &[Asked]) -> Outcome {
        let questions = plan.iter().take(QUESTIONS_LISTED).map(|asked| asked.question.clone());
        let questions: Vec<Question> = questions.collect();
        let mut on_doubts = plan.iter().filter(|asked| asked.purpose == Purpose::Doubt);
        let spot = on_doubts.next().map(|asked| asked.spot.clone());
        let refusal = |cause| Refusal {
            cause,
            spot: spot.clone(),
            questions: questions.clone(),
            best_guess: None,
            comparison: None,
        };
        let finding = match self.found {
            Ok(finding) => finding,
            Err(failure) => return Err(Box::new(refusal(failure.cause.clone()))),
        };
        let standing = self.standing_of(finding);
        if let Some(Overruled { at, answer, called_for }) = standing.overruled {
            let pair = called_for.zip(self.testimony.heard[at].best());
            let slip = pair.and_then(|(said, answered)| ear::slipped(said, answered).last());
            let comparison = slip.and_then(|number| self.comparison(number, &standing));
            let cause = Cause::Overruled { place: self.answers[answer].at.clone(), at, called_for };
            return Err(Box::new(Refusal { comparison, ..refusal(cause) }));
        }
        if !finding.fits_sample {
            let placed = |(answer, at): (usize, usize)| (self.answers[answer].at.clone(), at);
            let answers = self.blamed_by_sample().into_iter().map(placed).collect();
            return Err(Box::new(refusal(Cause::AgainstSample {
                weights: Box::new(finding.weights),
                answers,
            })));
        }
        let derived = self.derived(finding, &standing, questions.clone());
        let matter = match standing.matter() {
            Some(matter) if !standing.is_settled() => matter,
            _ => return Ok(derived),
        };
        let misheard = self.ear.misheard();
        Err(Box::new(Refusal {
            best_guess: standing.allows_best_guess().then_some(derived),
            comparison: misheard.and_then(|number| self.comparison(number, &standing)),
            ..refusal(misheard.map_or(Cause::InDoubt(matter), Cause::Misheard))
        }))
    }

    fn derived(&self, finding: &Finding, standing: &Standing, questions: Vec<Question>) -> Derived {
        let left = if standing.is_settled() { &standing.notes } else { &standing.open };
        let root = finding.tree.sentences()[0].cell();
        let is_unconfirmed =
            root.is_some_and(|root| left.iter().any(|open| concerns(open.doubt.matter, root)));
        let rules = Rules {
            is_settled: standing.is_settled(),
            doubt: standing.matter(),
            questions,
            unconfirmed_line: is_unconfirmed.then(|| self.testimony.place(0).line),
            rests_on_real_video: finding.rests_on_real_video,
            ..Rules::new(
                self.testimony,
                finding.results.clone(),
                finding.tree.clone(),
                &finding.origins,
            )
        };
        Derived { rules, weights: finding.weights }
    }

    fn comparison(&self, number: Number, standing: &Standing) -> Option<[SoundExample; 2]> {
        let passages = Passages::new(self.testimony, self.found);
        let planner = Planner::new(&passages, &standing.open, self.ear, self.history);
        Some([planner.example(number)?, planner.example(number.sound_alike())?])
    }

    /// If the sample contradicts the weights, the answers without which there would be others, each
    /// with one of its sentences. They name a cell whose weight would change, if that can be told.
    fn blamed_by_sample(&self) -> Vec<(usize, usize)> {
        let Ok(finding @ Finding { fits_sample: false, .. }) = self.found else {
            return Vec::new();
        };
        let decides = |heard: &Heard| {
            let Some(unaided) = self.unaided else { return true };
            let is_changed =
                |cell: Cell| finding.weights.0[cell.index()] != unaided.weights.0[cell.index()];
            heard.best().and_then(Sentence::cell).is_some_and(is_changed)
        };
        let deciding = self.testimony.heard.iter().enumerate().filter(|(_, heard)| decides(heard));
        let mut blamed: Vec<(usize, usize)> =
            deciding.filter_map(|(at, heard)| Some((heard.answer?, at))).collect();
        blamed.dedup_by_key(|&mut (answer, _)| answer);
        blamed
    }
}

/// Whether a doubt is about the name of `cell`.
fn concerns(matter: Matter, cell: Cell) -> bool {
    match matter {
        Matter::Names(cells) => cells & cell.bit() != 0,
        Matter::FirstRule(first, second) => [first, second].contains(&cell),
        Matter::Unnamed(_, named) | Matter::Answered(named) => named == cell,
        _ => false,
    }
}
