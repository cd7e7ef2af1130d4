//! The steps that a hypothesis can take next.
//!
//! Their chances are those of [`Model::chance`] and [`Losses::of`](crate::model::losses::Losses::of),
//! and a test holds them to that. Here they are built up factor by factor, so that most of the
//! two hundred sentences are given up after one product.

use kipagen_captions::sentences::{ELSE, ending};
use kipagen_rule::board::{CELLS, Cell, Mark, cells_in};
use kipagen_rule::published::follows_first_rule;
use kipagen_rule::sentence::{Opener, Sentence};

use super::beam::{Beam, Hypothesis};
use crate::model::{Emission, Model};
use crate::reading::{Action, Step};

pub struct Offers<'a> {
    pub model: &'a Model<'a>,
    /// Only readings that open with the published first rule are offered.
    pub has_first_rule: bool,
}

impl Offers<'_> {
    /// Offers each way to use up the heard sentence at `at`.
    pub fn hear(&self, from: Hypothesis, at: usize, beam: &mut Beam) {
        let Model { emissions, losses, .. } = self.model;
        let emission = &emissions[at];
        let path = from.path;
        let (chance, lag) = losses.drop(at, from.lag);
        beam.offer(from.times((chance * emission.unsaid).min(1.0)).moved(path, lag), Action::Drop);
        let (chance, lag) = losses.hear(at, from.lag);
        self.speak(from.times(chance), at, emission, beam, |beam, next, said| {
            beam.offer(next.moved(path.after(said), lag), Action::Take(said));
        });
    }

    /// Offers each sentence or subtree that may have been lost before the one at `at`.
    pub fn lose(&self, from: Hypothesis, at: usize, beam: &mut Beam) {
        let Hypothesis { path, lag, .. } = from;
        let from = from.times(self.model.losses.lose(at, lag));
        if from.chance <= beam.cutoff || path.finished {
            return;
        }
        self.speak(from, at, &Emission::UNWRITTEN, beam, |beam, next, said| {
            let lag = lag.after_losing(Some(said));
            beam.offer(next.moved(path.after(said), lag), Action::Invent(said));
        });
        let from = from.times(self.model.losses.skip(path, lag));
        if from.chance > beam.cutoff {
            let skipped = from.times(self.model.chance(&Step { action: Action::Skip, path, at }));
            beam.offer(skipped.moved(path.close(), lag.after_losing(None)), Action::Skip);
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
        let Model { outcomes, order, .. } = self.model;
        let path = from.path;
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
        // Where a chain opens, the test before has already paid for this node being a test.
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
        let order = order.chances(path.board.free(), at);
        let by_cell: [f32; CELLS] = std::array::from_fn(|cell| order[cell] * emission.cell[cell]);
        let marks =
            if emission.mark[0] < emission.mark[1] { [Mark::O, Mark::X] } else { Mark::BOTH };
        for cell in cells_above(&by_cell, (beam.cutoff / from.chance) as f32) {
            let from = from.times(by_cell[cell.index()]);
            for mark in marks {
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

/// The cells whose chance is above `least`. The likeliest is first, since offering it raises the
/// beam's cutoff so far that most of the others need no pricing.
fn cells_above(chances: &[f32; CELLS], least: f32) -> impl Iterator<Item = Cell> {
    let above = (0..CELLS).fold(0, |set, cell| set | u16::from(chances[cell] > least) << cell);
    let likelier = |a: Cell, b: Cell| if chances[b.index()] > chances[a.index()] { b } else { a };
    let likeliest = cells_in(above).reduce(likelier);
    likeliest.into_iter().chain(cells_in(above & !likeliest.map_or(0, Cell::bit)))
}

#[cfg(test)]
mod tests {
    use kipagen_rule::grow::Style;

    use super::*;
    use crate::model::losses::Lag;
    use crate::model::{Habits, Learnt};
    use crate::search::fit;
    use crate::tests::{game, timed_with_a_loss};
    use crate::text::HeardText;

    #[test]
    fn each_offer_has_the_chance_that_the_model_gives_its_step() {
        let mut game = game(1, Style::default());
        let (heard, cues) = timed_with_a_loss(&game.said);
        let text = HeardText::new(&heard, &cues);
        let truth = game.steps();
        let learnt = Learnt::new(&text, &truth[..100], &Habits::default());
        // Under rough weights, hardly any step is impossible.
        let model = learnt.with_weights(&fit::with_range(&game.weights.scale(), fit::ROUGH_RANGE));
        let offers = Offers { model: &model, has_first_rule: false };
        let mut kinds = Vec::new();
        for at in 0..heard.len() {
            let path = game.rng.choice(&truth).unwrap().path;
            let lag = model.losses.arrive(at, Lag::default());
            for offer in [Offers::hear, Offers::lose] {
                let mut beam = Beam::default();
                beam.open(1000, 0.0);
                offer(&offers, Hypothesis::start(path).moved(path, lag), at, &mut beam);
                for (action, offered) in beam.ways() {
                    let step = Step { action, path, at };
                    let expected = (model.losses.of(&step, lag).0 * model.chance(&step)).min(1.0);
                    assert!((offered / f64::from(expected) - 1.0).abs() < 1e-4, "{step:?}");
                    kinds.push(std::mem::discriminant(&action));
                }
            }
        }
        let kinds: rustc_hash::FxHashSet<_> = kinds.into_iter().collect();
        assert_eq!(kinds.len(), 4, "every action but `Resume` is offered");
    }
}
