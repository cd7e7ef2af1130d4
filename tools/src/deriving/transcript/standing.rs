//! Whether a result is settled. Nothing else decides that.

use kipagen_captions::sentences::Heard;
use kipagen_repair::doubts::{Doubt, Matter, Spot};
use kipagen_repair::mentions::{CONFIRMING_ANSWERS, Mentions};
use kipagen_repair::{self as repair, FitsSample, Repaired};
use kipagen_rule::board::{Cell, Results};
use kipagen_rule::published;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::Weights;

use super::plain::Reading;
use super::{Method, Outcome, Refusal, Rules, SHORT, Transcript};

/// The likeliest rule, before it is known to be settled.
pub struct Candidate {
    tree: Tree,
    results: Results,
    /// For each sentence of the tree, which heard one it is, if any.
    origins: Vec<Option<usize>>,
    weights: Weights,
    /// While any of these is open, there is no result.
    pub doubts: Vec<Doubt>,
    /// What can't be ruled out of a text that is taken at its word.
    pub notes: Vec<Doubt>,
    rests_on_real_video: bool,
}

impl From<Repaired> for Candidate {
    fn from(repaired: Repaired) -> Candidate {
        let Repaired { tree, origins, weights, doubts, rests_on_real_video } = repaired;
        let (results, notes) = (tree.results(), Vec::new());
        Candidate { tree, results, origins, weights, doubts, notes, rests_on_real_video }
    }
}

impl Transcript {
    /// A text that needs no repair is in doubt only where a lone answer has made it so.
    pub(super) fn at_its_word(&self, reading: Reading, fits_sample: FitsSample) -> Candidate {
        let (Reading { tree, results, weights }, origins) = (reading, self.in_order());
        let mentions = Mentions::new(&tree, &origins, self.heard());
        let mut doubts = mentions.only_answered(&weights, fits_sample);
        // The published first rule confirms an answer as well as a second one does.
        if doubts.is_empty() && !published::is_like_real(tree.sentences(), &weights) {
            doubts.extend(self.lone_correction(&tree));
        }
        let notes = mentions.unnamed(&weights, 1, fits_sample);
        Candidate { tree, results, origins, weights, doubts, notes, rests_on_real_video: false }
    }

    /// In a whole rule, each sentence but the first has a mirror image that confirms it.
    fn lone_correction(&self, tree: &Tree) -> Option<Doubt> {
        let heard = self.heard();
        let unmirrored = if heard.len() < SHORT { heard } else { &heard[..1] };
        let is_lone =
            |heard: &Heard| heard.is_corrected() && heard.sure_hearings() < CONFIRMING_ANSWERS;
        let at = unmirrored.iter().position(is_lone)?;
        let cell = tree.sentences()[..=at].iter().rev().find_map(|sentence| sentence.cell())?;
        Some(Doubt { matter: Matter::Answered(cell), spots: vec![Spot::heard(at)], margin: 0.0 })
    }

    pub(super) fn decide(&self, mut candidate: Candidate, method: Method) -> Outcome {
        self.hold_against_first_rule(&mut candidate, method);
        let Candidate { tree, results, origins, weights, doubts, notes, rests_on_real_video } =
            candidate;
        let is_settled = doubts.is_empty();
        let shown = if is_settled { &notes } else { &doubts };
        let rules =
            Rules { is_settled, rests_on_real_video, ..self.rules(results, tree, &origins, shown) };
        if !(method.fits_sample)(&weights) {
            return Err(self.against_sample(weights, rules.questions, method));
        }
        if is_settled {
            return Ok((rules, weights));
        }
        let problem = self.in_doubt(&doubts, &self.losses(&rules.tree, &origins));
        let questions = rules.questions.clone();
        Err(Box::new(Refusal { questions, best_guess: Some((rules, weights)), ..problem.into() }))
    }

    /// Few made-up games come within one exchange of the real one, so that is likelier a mishearing.
    fn hold_against_first_rule(&self, candidate: &mut Candidate, method: Method) {
        let mentions = Mentions::new(&candidate.tree, &candidate.origins, self.heard());
        let Some(exchanged) = mentions.with_first_rule(&candidate.weights) else { return };
        let [first, second] = exchanged.cells;
        let answers = mentions.answers_for(first) + mentions.answers_for(second);
        if answers >= CONFIRMING_ANSWERS || !(method.fits_sample)(&exchanged.weights) {
            return;
        }
        let is_exchanged = answers == 0 && candidate.doubts.is_empty() && !method.is_strict;
        let is_decided = is_exchanged && !(method.fits_sample)(&candidate.weights);
        let mut spots = mentions.spots(exchanged.cells);
        if is_exchanged {
            spots.iter_mut().for_each(|spot| spot.choices.reverse());
            candidate.results = exchanged.tree.results();
            candidate.tree = exchanged.tree;
            candidate.weights = exchanged.weights;
            candidate.notes.clear();
        }
        if !is_decided {
            let matter = Matter::FirstRule(first, second);
            candidate.doubts.insert(0, Doubt { matter, spots, margin: 0.0 });
        }
    }

    /// The answers without which there would be other weights: those that name a cell whose weight
    /// would change or, if that can't be told, all of them.
    pub(super) fn answers_behind(&self, weights: &Weights, method: Method) -> Vec<usize> {
        if self.answers.is_empty() {
            return Vec::new();
        }
        let (written, cues) = (&self.hearing.heard, self.stream.cues());
        let unaided = repair::repair(written, &cues, method.fits_sample, method.progress);
        let Ok(Repaired { weights: unaided, .. }) = unaided else {
            return (0..self.answers.len()).collect();
        };
        let is_changed = |cell: Cell| weights.0[cell.index()] != unaided.0[cell.index()];
        let deciding = self
            .heard()
            .iter()
            .filter(|heard| heard.best().and_then(Sentence::cell).is_some_and(is_changed));
        let mut answers: Vec<usize> = deciding.filter_map(|heard| heard.answer).collect();
        answers.dedup();
        answers
    }

    /// The heard sentences before which something was lost.
    fn losses(&self, tree: &Tree, origins: &[Option<usize>]) -> Vec<usize> {
        let edits = repair::edits(tree, origins, self.heard());
        let losses = edits.iter().filter(|edit| edit.said.len() > edit.heard.len());
        losses.map(|edit| edit.heard.end).collect()
    }

    /// `origins` are among the sentences with the answers in their places.
    pub(super) fn rules(
        &self,
        results: Results,
        tree: Tree,
        origins: &[Option<usize>],
        doubts: &[Doubt],
    ) -> Rules {
        let (repairs, written) = self.repairs(&tree, origins);
        let root = tree.sentences()[0].cell();
        let is_unconfirmed = doubts.iter().any(|doubt| match (doubt.matter, root) {
            (Matter::Names(cells), Some(root)) => cells & root.bit() != 0,
            (Matter::FirstRule(first, second), Some(root)) => [first, second].contains(&root),
            (Matter::Unnamed(_, named) | Matter::Answered(named), _) => Some(named) == root,
            _ => false,
        });
        let questions = self.questions(doubts, &self.losses(&tree, origins));
        Rules {
            results,
            tree,
            origins: written,
            repairs,
            is_settled: true,
            doubt: doubts.first().map(|doubt| doubt.matter),
            questions: questions.into_iter().map(|(question, _)| question).collect(),
            unconfirmed_line: is_unconfirmed.then(|| self.place(self.heard()[0].span.start).line),
            rests_on_real_video: false,
            grown: origins.iter().filter(|origin| origin.is_none()).count(),
        }
    }
}
