//! Which cell the speaker tends to test next. This tells much of the tree's shape with no weights.

use rustc_hash::FxHashMap;

use crate::board::{CELLS, Cell, cells_in};
use crate::deriving::repair::thresholds::{DISCOUNT, ORDER_POWER, PRECEDENT, WHIM};
use crate::deriving::sentences::{Heard, Sentence};

type PerCell = [f32; CELLS];

/// One test of a reading.
pub struct Choice {
    pub cell: Cell,
    /// Cells that were heard to be tested above it.
    pub above: u16,
    /// None if its place in the tree is not known.
    pub free: Option<u16>,
}

#[derive(Clone)]
pub struct TestOrder {
    /// For each cell, the chance of each other one being tested before it.
    preceding: [PerCell; CELLS],
    /// How often each cell was tested when just these cells were free.
    among_free: FxHashMap<u16, PerCell>,
    /// What each cell's chance is multiplied by, beside its place in the order.
    favour: PerCell,
    rare_cells: RareCells,
}

/// How readily a cell that is seldom named is taken to be tested. Starts of the search differ in it.
#[derive(Clone, Copy, PartialEq)]
pub enum RareCells {
    /// A reading then gains by putting in a test of such a cell high up, since the choices below
    /// have one rival less. That restores a lost test, but also invents tests of a cell that the
    /// rule never names.
    Welcome,
    /// In proportion to how seldom they are named.
    Shunned,
}

impl TestOrder {
    pub fn relearnt(&self, choices: impl Iterator<Item = Choice>) -> TestOrder {
        TestOrder::new(choices, self.rare_cells)
    }

    fn new(choices: impl Iterator<Item = Choice>, rare_cells: RareCells) -> TestOrder {
        let mut tests = [1.0; CELLS];
        let mut below = [[0.5; CELLS]; CELLS];
        let mut among_free: FxHashMap<u16, PerCell> = FxHashMap::default();
        for Choice { cell, above, free } in choices {
            tests[cell.index()] += 1.0;
            cells_in(above).for_each(|above| below[cell.index()][above.index()] += 1.0f32);
            if let Some(free) = free {
                among_free.entry(free).or_default()[cell.index()] += 1.0;
            }
        }
        let preceding = std::array::from_fn(|cell| {
            std::array::from_fn(|other| {
                (below[cell][other] / (below[cell][other] + below[other][cell])).powf(ORDER_POWER)
            })
        });
        for counts in among_free.values_mut() {
            *counts = counts.map(|count| (count - DISCOUNT).max(0.0));
        }
        let usual = if rare_cells == RareCells::Shunned { sum(&tests) / CELLS as f32 } else { 1.0 };
        let favour = tests.map(|count| (count / usual).min(1.0));
        TestOrder { preceding, among_free, favour, rare_cells }
    }

    /// Of tests in a row, each is below those before it, so this needs no tree.
    pub fn from_text(heard: &[Heard], rare_cells: RareCells) -> TestOrder {
        let mut run = 0;
        TestOrder::new(
            heard.iter().filter_map(|heard| {
                let (cell, above) = (heard.best().and_then(Sentence::cell), run);
                run = cell.map_or(0, |cell| run | cell.bit());
                Some(Choice { cell: cell?, above, free: None })
            }),
            rare_cells,
        )
    }

    /// The chance of testing each cell next; 0 for those already tested.
    pub fn chances(&self, free: u16) -> PerCell {
        // The next cell precedes all the other free ones.
        let is_free: PerCell = std::array::from_fn(|index| f32::from(free >> index & 1));
        let mut first: PerCell = std::array::from_fn(|index| is_free[index] * self.favour[index]);
        for cell in cells_in(free) {
            first = std::array::from_fn(|index| first[index] * self.preceding[cell.index()][index]);
        }
        let counts = self.among_free.get(&free).unwrap_or(&[0.0; CELLS]);
        let seen = sum(counts);
        let by_precedent = PRECEDENT / (seen + 2.0);
        let by_order = (1.0 - WHIM - by_precedent * seen) / sum(&first).max(1e-30);
        let by_whim = WHIM / free.count_ones() as f32;
        std::array::from_fn(|index| {
            by_order * first[index] + by_precedent * counts[index] + by_whim * is_free[index]
        })
    }
}

/// In an order that can be done four at a time.
fn sum(values: &PerCell) -> f32 {
    let quarter =
        |index: usize| values[index] + values[index + 4] + values[index + 8] + values[index + 12];
    std::array::from_fn::<f32, 4, _>(quarter).iter().sum()
}
