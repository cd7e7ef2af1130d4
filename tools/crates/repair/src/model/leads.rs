//! [`Scale::worst_leads`] by table, since the decoder asks for it millions of times.

use kipagen_rule::board::{Board, CELLS, MARKS_EACH, Mark};
use kipagen_rule::weights::Scale;

use crate::reading::SpokenNode;

const HALF: usize = CELLS / 2;

/// What is known of a set of cells. Its size is kept, as plain x86-64 is slow to count bits.
#[derive(Clone, Copy, Default)]
struct Set {
    total: f32,
    /// The set with the cells in order of weight.
    ranked: u16,
    size: u8,
}

impl Set {
    fn and(self, other: Set) -> Set {
        Set {
            total: self.total + other.total,
            ranked: self.ranked | other.ranked,
            size: self.size + other.size,
        }
    }
}

#[derive(Clone)]
pub struct Leads {
    /// By each half of a set of cells.
    sets: Box<[[Set; 256]; 2]>,
    /// For each half of a ranked set, the totals of its 0 to 8 lightest cells.
    lightest: Box<[[[f32; HALF + 1]; 256]; 2]>,
    total: f32,
}

impl Leads {
    pub fn new(scale: &Scale) -> Leads {
        let mut singles = [Set::default(); CELLS];
        let mut sorted = [0.0; CELLS];
        for (rank, cell) in scale.sorted(u16::MAX).enumerate() {
            sorted[rank] = scale.weights[cell.index()] as f32;
            singles[cell.index()] = Set { total: sorted[rank], ranked: 1 << rank, size: 1 };
        }
        let mut sets = Box::new([[Set::default(); 256]; 2]);
        let mut lightest = Box::new([[[0.0; HALF + 1]; 256]; 2]);
        for half in 0..2 {
            for set in 1..256usize {
                let first = HALF * half + set.trailing_zeros() as usize;
                let rest = set & (set - 1);
                sets[half][set] = sets[half][rest].and(singles[first]);
                let others = lightest[half][rest];
                for (total, others) in lightest[half][set][1..].iter_mut().zip(others) {
                    *total = sorted[first] + others;
                }
            }
        }
        Leads { sets, lightest, total: sorted.iter().sum() }
    }

    fn set(&self, cells: u16) -> Set {
        let [low, high] = cells.to_le_bytes();
        self.sets[0][usize::from(low)].and(self.sets[1][usize::from(high)])
    }

    /// The leads of X and of O, if each ends with its own cells and the lightest free ones.
    #[inline]
    pub fn worst(&self, board: Board) -> [f32; 2] {
        let [low, high] = self.set(board.free()).ranked.to_le_bytes();
        let [low, high] = [usize::from(low), usize::from(high)];
        let light = usize::from(self.sets[0][low].size);
        let lead = |own: Set| {
            let missing = (MARKS_EACH as usize).saturating_sub(usize::from(own.size));
            let taken = self.lightest[0][low][missing]
                + self.lightest[1][high][missing.saturating_sub(light)];
            2.0 * (own.total + taken) - self.total
        };
        [lead(self.set(board.x)), lead(self.set(board.o))]
    }

    /// Whether `node` is a leaf whose winner is not certain.
    pub fn is_defied_by(&self, node: &SpokenNode) -> bool {
        node.winner.is_some() && self.certain_winner(node.board) != node.winner
    }

    /// The weights must be scaled so that every win is by 1 or more. Half of that is then the line
    /// between a win and a draw.
    pub fn certain_winner(&self, board: Board) -> Option<Mark> {
        let mut leads = Mark::BOTH.into_iter().zip(self.worst(board));
        leads.find(|&(_, lead)| lead > 0.5).map(|(mark, _)| mark)
    }
}
