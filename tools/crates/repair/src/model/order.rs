//! Which cell the speaker tests next. Trees differ much in this, so the [`Habits`] say how far each
//! of three patterns holds: extreme weights first, one steady order, and the same choice whenever
//! the same cells are free.

use std::array::from_fn;

use kipagen_rule::board::{CELLS, Cell, cells_in};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Scale;
use rustc_hash::FxHashMap;

use super::habits::{Habits, Tunable};
use super::nats::nats;
use crate::reading::Step;
use crate::text::HeardText;

/// Each reaches from a pattern that says nothing to one that nearly always holds.
pub const HABITS: [Tunable; 4] = [
    Tunable { habit: |habits| &mut habits.extremeness, least: 0.02, most: 12.0 },
    Tunable { habit: |habits| &mut habits.steadiness, least: 0.01, most: 1.25 },
    Tunable { habit: |habits| &mut habits.random, least: 0.01, most: 1.0 },
    Tunable { habit: |habits| &mut habits.precedent, least: 0.3, most: 1e3 },
];

/// Either order of two cells counts as seen so often already, so that neither is ruled out.
const PRIOR_SIGHTINGS: f32 = 0.5;
/// Either mark is as likely to be asked for.
const CHANCE_OF_MARK: f32 = 0.5;
/// Keeps scores that have all rounded to nothing from a division by zero.
const LEAST_TOTAL_SCORE: f32 = 1e-30;

type PerCell = [f32; CELLS];

/// The tests that were heard. Lost ones were put in by the order, and would only confirm it.
pub struct Choices {
    /// For each cell, the logarithm of the chance that each other one is tested before it.
    preceding: [PerCell; CELLS],
    /// How often each cell was tested when just these cells were free.
    among_free: FxHashMap<u16, PerCell>,
    /// For each heard sentence that is a test, the cells that were free and the one chosen.
    own: Vec<Option<(u16, Cell)>>,
}

impl Choices {
    pub fn new(text: &HeardText, steps: &[Step]) -> Choices {
        let mut below = [[PRIOR_SIGHTINGS; CELLS]; CELLS];
        let mut count = |cell: Cell, above: u16| {
            for other in cells_in(above) {
                below[cell.index()][other.index()] += 1.0;
            }
        };
        let mut among_free: FxHashMap<u16, PerCell> = FxHashMap::default();
        let mut own = vec![None; text.heard.len()];
        let mut above = 0;
        for step in steps {
            let Some(cell) = step.cell() else { continue };
            let free = step.path.board.free();
            above &= !free;
            if !step.is_loss() {
                count(cell, above);
                above |= cell.bit();
                among_free.entry(free).or_default()[cell.index()] += 1.0;
                own[step.at] = Some((free, cell));
            }
        }
        // Of tests in a row, each is below those before it. That much can be told with no reading.
        if steps.is_empty() {
            for heard in text.heard {
                match heard.best().and_then(Sentence::cell) {
                    Some(cell) => {
                        count(cell, above);
                        above |= cell.bit();
                    }
                    None => above = 0,
                }
            }
        }
        let preceding = from_fn(|cell| {
            let share =
                |other: usize| below[cell][other] / (below[cell][other] + below[other][cell]);
            from_fn(|other| share(other).ln())
        });
        Choices { preceding, among_free, own }
    }

    /// The cost of the cells and marks that `steps` test. Only earlier tests are a precedent.
    pub fn cost(&self, steps: &[Step], scale: &Scale, habits: &Habits) -> f32 {
        let order = TestOrder::new(self, scale, habits);
        let mut earlier: FxHashMap<u16, (PerCell, PerCell)> = FxHashMap::default();
        nats(steps.iter().filter_map(|step| {
            let cell = step.cell()?;
            let free = step.path.board.free();
            let (pattern, counts) =
                earlier.entry(free).or_insert_with(|| (order.pattern(free), [0.0; CELLS]));
            let chance = order.with_precedents(pattern, counts)[cell.index()];
            counts[cell.index()] += f32::from(!step.is_loss());
            Some(chance)
        }))
    }
}

/// The chances of the next test's cell, under given weights.
pub struct TestOrder<'a> {
    choices: &'a Choices,
    habits: Habits,
    /// For each half of a set of cells, what it says of every cell. The decoder asks for a pattern
    /// millions of times, and these tables spare it two loops over the free cells.
    halves: [Vec<Half>; 2],
    /// By the number of free cells and a cell's rank among them, its score for being extreme.
    extreme: [PerCell; CELLS + 1],
}

/// What some of the free cells say of each cell.
#[derive(Clone, Copy)]
struct Half {
    /// Its score for coming before all of them.
    preceding: PerCell,
    /// How many of them are lighter.
    lighter: [u8; CELLS],
}

impl<'a> TestOrder<'a> {
    pub fn new(choices: &'a Choices, scale: &Scale, habits: &Habits) -> TestOrder<'a> {
        let mut ranks = [0; CELLS];
        for (rank, cell) in scale.sorted(u16::MAX).enumerate() {
            ranks[cell.index()] = rank;
        }
        let halves = [0, CELLS / 2].map(|first| {
            let mut sets = Vec::with_capacity(256);
            sets.push(Half { preceding: [1.0; CELLS], lighter: [0; CELLS] });
            for added in first..first + CELLS / 2 {
                let preceding = choices.preceding[added].map(|log| (log * habits.steadiness).exp());
                let is_lighter = ranks.map(|rank| u8::from(ranks[added] < rank));
                for set in 0..sets.len() {
                    let without: Half = sets[set];
                    sets.push(Half {
                        preceding: from_fn(|cell| without.preceding[cell] * preceding[cell]),
                        lighter: from_fn(|cell| without.lighter[cell] + is_lighter[cell]),
                    });
                }
            }
            sets
        });
        let by_place: PerCell = from_fn(|place| (1.0 + habits.extremeness).powi(-(place as i32)));
        let extreme =
            from_fn(|count| from_fn(|rank| by_place[rank.min(count.saturating_sub(rank + 1))]));
        TestOrder { choices, habits: *habits, halves, extreme }
    }

    /// The chance that each cell is tested for a given mark; 0 for those that are not free. The
    /// heard sentence at `at` is not its own precedent.
    pub fn chances(&self, free: u16, at: usize) -> PerCell {
        let mut counts = self.choices.among_free.get(&free).copied().unwrap_or_default();
        if let Some((own_free, cell)) = self.choices.own[at]
            && own_free == free
        {
            counts[cell.index()] -= 1.0;
        }
        self.with_precedents(&self.pattern(free), &counts)
    }

    fn pattern(&self, free: u16) -> PerCell {
        let count = free.count_ones() as usize;
        let [low, high] = free.to_le_bytes();
        let [low, high] = [&self.halves[0][usize::from(low)], &self.halves[1][usize::from(high)]];
        let is_free: PerCell = from_fn(|cell| if free & 1 << cell != 0 { 1.0 } else { 0.0 });
        let extreme: PerCell = from_fn(|cell| {
            self.extreme[count][usize::from(low.lighter[cell] + high.lighter[cell]) % CELLS]
        });
        let scores: PerCell = from_fn(|cell| {
            is_free[cell] * extreme[cell] * low.preceding[cell] * high.preceding[cell]
        });
        let by_score = (1.0 - self.habits.random) / sum(&scores).max(LEAST_TOTAL_SCORE);
        let by_chance = self.habits.random / count.max(1) as f32;
        from_fn(|cell| by_score * scores[cell] + by_chance * is_free[cell])
    }

    fn with_precedents(&self, pattern: &PerCell, counts: &PerCell) -> PerCell {
        let share = CHANCE_OF_MARK / (sum(counts) + self.habits.precedent);
        from_fn(|index| (counts[index] + self.habits.precedent * pattern[index]) * share)
    }
}

/// Adds in an order that lets the processor do four additions at a time.
fn sum(values: &PerCell) -> f32 {
    let quarter =
        |index: usize| values[index] + values[index + 4] + values[index + 8] + values[index + 12];
    from_fn::<f32, 4, _>(quarter).iter().sum()
}
