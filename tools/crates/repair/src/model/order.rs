//! Which cell the speaker tests next. Trees differ much in this, so the [`Habits`] say how far each
//! of three patterns holds: extreme weights first, one steady order, and the same choice whenever
//! the same cells are free.

use kipagen_rule::board::{CELLS, Cell, cells_in};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::weights::Scale;
use rustc_hash::FxHashMap;

use super::habits::{Habit, Habits};
use super::nats;
use crate::reading::Step;
use crate::text::Text;

pub const HABITS: [Habit; 4] = [
    (|it| &mut it.extremeness, 0.02, 12.0),
    (|it| &mut it.steadiness, 0.01, 1.25),
    (|it| &mut it.random, 0.01, 1.0),
    (|it| &mut it.precedent, 0.3, 1e3),
];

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
    pub fn new(text: &Text, steps: &[Step]) -> Choices {
        let mut below = [[0.5; CELLS]; CELLS];
        let mut count = |cell: Cell, above: u16| {
            cells_in(above).for_each(|above| below[cell.index()][above.index()] += 1.0f32);
        };
        let mut among_free: FxHashMap<u16, PerCell> = FxHashMap::default();
        let (mut own, mut above) = (vec![None; text.heard.len()], 0);
        for step in steps {
            let (Some(cell), free) = (step.cell(), step.path.board.free()) else { continue };
            above &= !free;
            if !step.is_loss() {
                count(cell, above);
                above |= cell.bit();
                among_free.entry(free).or_default()[cell.index()] += 1.0;
                own[step.at] = Some((free, cell));
            }
        }
        // Of tests in a row, each is below those before it, so this much needs no reading.
        for heard in text.heard.iter().filter(|_| steps.is_empty()) {
            let cell = heard.best().and_then(Sentence::cell).inspect(|&cell| count(cell, above));
            above = cell.map_or(0, |cell| above | cell.bit());
        }
        let preceding = std::array::from_fn(|cell| {
            let share =
                |other: usize| below[cell][other] / (below[cell][other] + below[other][cell]);
            std::array::from_fn(|other| share(other).ln())
        });
        Choices { preceding, among_free, own }
    }

    /// The cost of the cells and marks that `steps` test. Only earlier tests are a precedent.
    pub fn cost(&self, steps: &[Step], scale: &Scale, habits: &Habits) -> f32 {
        let order = Order::new(self, scale, habits);
        let mut earlier: FxHashMap<u16, (PerCell, PerCell)> = FxHashMap::default();
        nats(steps.iter().filter_map(|step| {
            let (cell, free) = (step.cell()?, step.path.board.free());
            let (pattern, counts) =
                earlier.entry(free).or_insert_with(|| (order.pattern(free), [0.0; CELLS]));
            let chance = order.with_precedents(pattern, counts)[cell.index()];
            counts[cell.index()] += f32::from(!step.is_loss());
            Some(chance)
        }))
    }
}

pub struct Order<'a> {
    choices: &'a Choices,
    habits: Habits,
    lightest_first: [Cell; CELLS],
    /// By the place from the lightest or the heaviest.
    extreme: PerCell,
    preceding: [PerCell; CELLS],
}

impl<'a> Order<'a> {
    pub fn new(choices: &'a Choices, scale: &Scale, habits: &Habits) -> Order<'a> {
        let mut sorted = scale.sorted(u16::MAX);
        Order {
            choices,
            habits: *habits,
            lightest_first: std::array::from_fn(|_| sorted.next().unwrap_or(Cell(0))),
            extreme: std::array::from_fn(|place| (1.0 + habits.extremeness).powi(-(place as i32))),
            preceding: choices.preceding.map(|row| row.map(|it| (it * habits.steadiness).exp())),
        }
    }

    /// The chance that each cell is tested for a given mark; 0 for those that are not free. The
    /// heard sentence at `at` is not its own precedent.
    pub fn chances(&self, free: u16, at: usize) -> PerCell {
        let mut counts = self.choices.among_free.get(&free).copied().unwrap_or_default();
        if let Some((_, cell)) = self.choices.own[at].filter(|own| own.0 == free) {
            counts[cell.index()] -= 1.0;
        }
        self.with_precedents(&self.pattern(free), &counts)
    }

    fn pattern(&self, free: u16) -> PerCell {
        let (count, mut rank) = (free.count_ones() as usize, 0);
        let mut scores = [0.0; CELLS];
        for cell in self.lightest_first.iter().filter(|cell| free & cell.bit() != 0) {
            scores[cell.index()] = self.extreme[rank.min(count - 1 - rank)];
            rank += 1;
        }
        for other in cells_in(free) {
            scores =
                std::array::from_fn(|index| scores[index] * self.preceding[other.index()][index]);
        }
        let by_score = (1.0 - self.habits.random) / sum(&scores).max(1e-30);
        let by_chance = self.habits.random / count.max(1) as f32;
        std::array::from_fn(|index| {
            by_score * scores[index] + by_chance * f32::from(free >> index & 1)
        })
    }

    fn with_precedents(&self, pattern: &PerCell, counts: &PerCell) -> PerCell {
        // Either mark is as likely to be asked for.
        let share = 0.5 / (sum(counts) + self.habits.precedent);
        std::array::from_fn(|index| {
            (counts[index] + self.habits.precedent * pattern[index]) * share
        })
    }
}

/// In an order that can be done four at a time.
fn sum(values: &PerCell) -> f32 {
    let quarter =
        |index: usize| values[index] + values[index + 4] + values[index + 8] + values[index + 12];
    std::array::from_fn::<f32, 4, _>(quarter).iter().sum()
}
