//! [`Scale::worst_leads`] by table, since the decoder asks for it millions of times.

use crate::board::{Board, CELLS, MARKS_EACH, Mark};
use crate::deriving::weights::Scale;

const HALF: usize = CELLS / 2;

#[derive(Clone)]
pub struct Leads {
    pub scale: Scale,
    /// For each half of a set of cells, its total, and the set with the cells in order of weight.
    totals: Box<[[(f32, u16); 256]; 2]>,
    /// For each half of a set in that order, the totals of its 0 to 8 lightest cells.
    lightest: Box<[[[f32; HALF + 1]; 256]; 2]>,
}

impl Leads {
    pub fn new(scale: Scale) -> Leads {
        let (mut ranks, mut sorted) = ([0; CELLS], [0.0; CELLS]);
        for (rank, cell) in scale.sorted(u16::MAX).enumerate() {
            (ranks[cell.index()], sorted[rank]) = (rank, scale.weights[cell.index()] as f32);
        }
        let mut totals = Box::new([[(0.0, 0); 256]; 2]);
        let mut lightest = Box::new([[[0.0; HALF + 1]; 256]; 2]);
        for (half, set) in (0..2).flat_map(|half| (1..256usize).map(move |set| (half, set))) {
            let (first, rest) = (HALF * half + set.trailing_zeros() as usize, set & (set - 1));
            let (total, ranked) = totals[half][rest];
            totals[half][set] = (total + scale.weights[first] as f32, ranked | 1 << ranks[first]);
            for count in 1..=HALF {
                lightest[half][set][count] = sorted[first] + lightest[half][rest][count - 1];
            }
        }
        Leads { scale, totals, lightest }
    }

    /// The leads of X and of O, if each ends with its own cells and the lightest free ones.
    pub fn worst(&self, board: Board) -> [f32; 2] {
        let look_up = |cells: u16| {
            let [low, high] = cells.to_le_bytes().map(usize::from);
            let (low, high) = (self.totals[0][low], self.totals[1][high]);
            (low.0 + high.0, low.1 | high.1)
        };
        let [low, high] = look_up(board.free()).1.to_le_bytes().map(usize::from);
        let (all, light) = (look_up(u16::MAX).0, low.count_ones() as usize);
        let lead = |mark| {
            let missing = MARKS_EACH.saturating_sub(board.count(mark)) as usize;
            let taken = self.lightest[0][low][missing]
                + self.lightest[1][high][missing.saturating_sub(light)];
            2.0 * (look_up(board.cells_of(mark)).0 + taken) - all
        };
        [lead(Mark::X), lead(Mark::O)]
    }

    pub fn certain_winner(&self, board: Board) -> Option<Mark> {
        // Exact weights are scaled so that every win is by 1 or more.
        let mut leads = Mark::BOTH.into_iter().zip(self.worst(board));
        leads.find(|&(_, lead)| lead > 0.01).map(|(mark, _)| mark)
    }
}
