//! A beam search for the cheapest reading.

use std::f32::consts::LN_2;
use std::ops::Range;

use super::beam::{Beam, Guess, Trail};
use super::belief::Belief;
use super::budget::{Budget, OutOfWork};
use super::ear::{Ear, Takes};
use super::habits::Habits;
use super::path::Path;
use super::reading::{Action, Reading, Step};
use crate::board::{Cell, Mark};
use crate::sentences::{Opener, Sentence};

/// A guess may fall two faults behind the best and this much more, to bridge a lost passage.
const SLACK: f32 = 14.0;
/// Steps that bridge one gap. Skipping whole subtrees keeps them few.
const MAX_BRIDGE: usize = 10;

/// A block of sentences that costs this many faults more than usual is a stumble.
const BLOCK: usize = 16;
const STUMBLE: f32 = 4.0;
/// After a stumble, so many blocks on each side of it are read again with a wide beam.
const AROUND_STUMBLE: usize = 2;
const WIDE: usize = 320;

#[derive(Clone, Copy)]
pub struct Effort {
    /// How many guesses are kept at a time.
    pub width: usize,
    /// How many stumbles are read again.
    pub retries: usize,
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub ear: &'a Ear<'a>,
    pub habits: &'a Habits,
    pub belief: &'a Belief,
    pub budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Reads the heard sentences in `range`, starting at `start` in the tree.
    pub fn read(
        &self,
        start: Path,
        range: Range<usize>,
        effort: Effort,
    ) -> Result<Reading, OutOfWork> {
        let mut trail = Trail::new();
        let guesses = self.run(start, range.clone(), effort, &mut trail)?;
        let cut_off = |guess: &Guess| range.end == self.ear.heard.len() && !guess.path.finished;
        let total = |guess: &Guess| {
            guess.cost + if cut_off(guess) { self.ear.lose(guess.lost) } else { 0.0 }
        };
        let best = guesses
            .iter()
            .min_by(|a, b| total(a).total_cmp(&total(b)))
            .expect("a sentence can always be dropped");

        let (mut path, mut at) = (start, range.start);
        let replay = |action| {
            let step = Step { action, path, at };
            (path, at) = step.next();
            step
        };
        Ok(Reading {
            steps: best.actions(&trail).into_iter().map(replay).collect(),
            cost: total(best),
        })
    }

    /// The guesses that are left at the end of `range`.
    fn run(
        &self,
        start: Path,
        range: Range<usize>,
        mut effort: Effort,
        trail: &mut Trail,
    ) -> Result<Vec<Guess>, OutOfWork> {
        let blocks: Vec<_> =
            range.clone().step_by(BLOCK).map(|at| at..range.end.min(at + BLOCK)).collect();
        let mut before_block = vec![vec![Guess::start(start)]];
        // Nothing is settled at the start, so there is most to choose from there.
        let mut wide_until = usize::from(effort.retries > 0);
        while let Some(block) = blocks.get(before_block.len() - 1) {
            let done = before_block.len() - 1;
            let width = if done < wide_until { WIDE } else { effort.width };
            let after = block.clone().try_fold(before_block[done].clone(), |guesses, at| {
                self.advance(guesses, at, width, trail)
            })?;
            let (cost, usual) =
                (after[0].cost - before_block[done][0].cost, after[0].cost / (done + 1) as f32);
            if cost > usual + STUMBLE * self.ear.fault && done >= wide_until && effort.retries > 0 {
                before_block.truncate(done.saturating_sub(AROUND_STUMBLE).max(wide_until) + 1);
                wide_until = done + AROUND_STUMBLE;
                effort.retries -= 1;
            } else {
                before_block.push(after);
            }
        }
        Ok(before_block.swap_remove(blocks.len()))
    }

    /// Accounts for the heard sentence at `at`, after any that were lost before it.
    fn advance(
        &self,
        mut guesses: Vec<Guess>,
        at: usize,
        width: usize,
        trail: &mut Trail,
    ) -> Result<Vec<Guess>, OutOfWork> {
        let reach = 2.0 * self.ear.fault + SLACK;
        let takes = self.ear.takes(at);
        self.budget.spend(4 * (1 + self.ear.heard[at].readings.len()))?;
        let mut next = Beam::new(width, reach, f32::INFINITY);
        for _ in 0..=MAX_BRIDGE {
            self.budget.spend(guesses.len())?;
            guesses.iter().for_each(|guess| self.hear(guess, at, &takes, &mut next));
            let mut bridged = Beam::new(width, reach, next.cutoff);
            guesses.iter().for_each(|guess| self.bridge(guess, &mut bridged));
            guesses = bridged.finish(trail);
            if guesses.is_empty() {
                break;
            }
        }
        Ok(next.finish(trail))
    }

    /// Offers each way to use up the heard sentence at `at`.
    fn hear(&self, guess: &Guess, at: usize, takes: &Takes, beam: &mut Beam) {
        let readings = &self.ear.heard[at].readings;
        // What can't be read is often the rim of a lost passage.
        let lost = u8::from(readings.is_empty());
        beam.offer(
            Guess { cost: guess.cost + self.ear.drop(at), lost: lost.max(guess.lost), ..*guess },
            Action::Drop,
        );
        self.speak(Guess { lost, ..*guess }, takes, Action::Take, beam);

        let closes =
            readings.iter().any(|reading| matches!(reading.sentence, Sentence::Else { .. }));
        if closes && self.belief.outliers.is_some() {
            for tests in 1..=guess.path.chain_length() {
                let cost = guess.cost + self.ear.rewind();
                beam.offer(
                    Guess { cost, path: guess.path.back(tests), lost: 0, ..*guess },
                    Action::Rewind(tests),
                );
            }
        }
    }

    /// Offers each sentence or subtree that may have been lost next.
    fn bridge(&self, guess: &Guess, beam: &mut Beam) {
        let Guess { cost, path, lost, .. } = *guess;
        let lost_one =
            Guess { cost: cost + self.ear.lose(lost), lost: lost.saturating_add(1), ..*guess };
        self.speak(lost_one, &Takes::UNHEARD, Action::Invent, beam);
        if !path.finished && path.can_test() {
            let cost =
                cost + self.ear.skip(lost, path.board) + self.belief.costs(path.board).of(None);
            beam.offer(
                Guess { cost, path: path.close(), lost: lost.saturating_add(2), ..*guess },
                Action::Skip,
            );
        }
    }

    /// Offers each sentence that could be said next.
    fn speak(
        &self,
        guess: Guess,
        takes: &Takes,
        action: impl Fn(Sentence) -> Action,
        beam: &mut Beam,
    ) {
        let path = guess.path;
        if path.finished || guess.cost >= beam.cutoff {
            return;
        }
        let node = self.belief.costs(path.board);
        let offer = |beam: &mut Beam, said: Sentence, cost: f32| {
            let mut cost = cost + takes.of(said);
            if cost < beam.cutoff {
                if let Sentence::Test { cell, mark, winner: winner @ Some(_), .. } = said {
                    cost += self.belief.costs(path.board.with(cell, mark)).of(winner);
                }
                beam.offer(Guess { cost, path: path.after(said), ..guess }, action(said));
            }
        };
        if !path.opens_chain() {
            for winner in Mark::BOTH {
                offer(beam, Sentence::Else { winner }, guess.cost + node.of(Some(winner)));
            }
        }
        // Either mark is as likely to be asked for.
        let cost = guess.cost + node.of(None) + LN_2;
        if !path.can_test() || cost >= beam.cutoff {
            return;
        }
        let opener = if path.opens_chain() { Opener::If } else { Opener::ElseIf };
        for (cell, habit) in Cell::all().zip(self.habits.costs(path)) {
            if cost + habit + takes.least(cell) < beam.cutoff {
                for said in Takes::tests(opener, cell) {
                    offer(beam, said, cost + habit);
                }
            }
        }
    }
}
