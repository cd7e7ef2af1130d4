//! The steps that a hypothesis can take next, priced as [`Model::chance`] does. A step's chance is
//! built up factor by factor, so that most are given up after one product.

use kipagen_captions::sentences::{ELSE, ending};
use kipagen_rule::board::{Cell, Mark};
use kipagen_rule::published::follows_first_rule;
use kipagen_rule::sentence::{Opener, Sentence};

use super::beam::{Beam, Hypothesis};
use crate::model::Model;
use crate::model::channel::Emission;
use crate::reading::{Action, Step};

impl Model<'_> {
    /// Offers each way to use up the heard sentence at `at`.
    pub(super) fn hear(&self, from: Hypothesis, at: usize, beam: &mut Beam) {
        let (emission, path) = (&self.emissions[at], from.path);
        let (chance, lag) = self.losses.drop(at, from.lag);
        beam.offer(from.times((chance * emission.unsaid).min(1.0)).moved(path, lag), Action::Drop);
        let (chance, lag) = self.losses.hear(at, from.lag);
        let from = from.times(chance);
        self.speak(from, at, emission, beam, |beam, next, said| {
            beam.offer(next.moved(path.after(said), lag), Action::Take(said));
        });
    }

    /// Offers each sentence or subtree that may have been lost before the one at `at`.
    pub(super) fn lose(&self, from: Hypothesis, at: usize, beam: &mut Beam) {
        let Hypothesis { path, lag, .. } = from;
        let from = from.times(self.losses.lose(at, lag));
        if from.chance <= beam.cutoff || path.finished {
            return;
        }
        self.speak(from, at, &Emission::default(), beam, |beam, next, said| {
            let lag = lag.after_losing(Some(said));
            beam.offer(next.moved(path.after(said), lag), Action::Invent(said));
        });
        let (from, action) = (from.times(self.losses.skip(path, lag)), Action::Skip);
        if from.chance > beam.cutoff {
            let skipped = from.times(self.chance(&Step { action, path, at }));
            beam.offer(skipped.moved(path.close(), lag.after_losing(None)), action);
        }
    }

    /// Gives `offer` each sentence that could be said next.
    fn speak(
        &self,
        mut from: Hypothesis,
        at: usize,
        emission: &Emission,
        beam: &mut Beam,
        offer: impl Fn(&mut Beam, Hypothesis, Sentence),
    ) {
        let (path, outcomes) = (from.path, &self.outcomes);
        if path.finished || from.chance <= beam.cutoff {
            return;
        }
        let say = |beam: &mut Beam, next: Hypothesis, said: Sentence| {
            let next = next.times(emission.ending[ending(said.winner())]);
            let is_bound = self.has_first_rule && path.is_opening();
            if next.chance > beam.cutoff && (!is_bound || follows_first_rule(path.board, said)) {
                offer(beam, next, said);
            }
        };
        let certainty = outcomes.certainty(path.board);
        // That a chain opens here was paid for by the test before.
        let opener = if path.opens_chain() { Opener::If } else { Opener::ElseIf };
        if opener == Opener::ElseIf {
            let node = outcomes.chances(path.board, certainty, outcomes.certainty(path.parent()));
            for winner in Mark::BOTH {
                let next = from.times(node[winner as usize] * emission.opener[ELSE]);
                say(beam, next, Sentence::Else { winner });
            }
            from = from.times(node[ending(None)]);
        }
        let from = from.times(emission.opener[opener as usize]);
        if from.chance <= beam.cutoff {
            return;
        }
        let order = self.order.chances(path.board.free(), at);
        for cell in Cell::all() {
            let from = from.times(order[cell.index()] * emission.cell[cell.index()]);
            for mark in Mark::BOTH {
                let from = from.times(emission.mark[mark as usize]);
                if from.chance <= beam.cutoff {
                    continue;
                }
                let inside = path.board.with(cell, mark);
                let node = outcomes.chances(inside, outcomes.certainty(inside), certainty);
                for winner in [Some(Mark::X), Some(Mark::O), None] {
                    let said = Sentence::Test { opener, cell, mark, winner };
                    say(beam, from.times(node[ending(winner)]), said);
                }
            }
        }
    }
}
