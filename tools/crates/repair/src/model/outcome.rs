//! What weights expect of a node: a leaf where the winner has just become certain, and else a test.

use kipagen_captions::sentences::ending;
use kipagen_rule::board::Board;
use kipagen_rule::weights::Scale;

use super::habits::{Habits, Tunable};
use super::leads::Leads;
use super::nats::nats;
use crate::reading::SpokenNode;

/// The upper bounds keep weights from explaining a text by saying nothing about it.
pub const HABITS: [Tunable; 2] = [
    Tunable { habit: |habits| &mut habits.redundancy, least: 0.002, most: 0.4 },
    Tunable { habit: |habits| &mut habits.outliers, least: 1e-4, most: 0.4 },
];

/// The chance that a cell is tested although one mark has all its eight. No rule does that, but a
/// reading under rough weights may have miscounted the marks.
const DEAD_BRANCH: f32 = 0.01;

/// Whatever the weights, leaves grow common with depth. At this depth every node would be a leaf.
const BLIND_DEPTH: f32 = 18.0;
/// Whole weights are multiplied by this, which leaves no doubt about a lead of 1.
const SURE_FACTOR: f64 = 1024.0;

/// Weights that leave no doubt. Every lead is taken to be off by about 1, so larger weights are
/// surer ones.
pub fn sure(whole: &Scale) -> Scale {
    Scale::new(whole.weights.map(|weight| SURE_FACTOR * weight))
}

/// For X and for O, the chance that it wins however a board is filled.
pub type Certainty = [f32; 2];

/// By Student's t with two degrees of freedom, whose long tails let a fit shrug off misread nodes.
pub fn certainty(worst_leads: [f32; 2]) -> Certainty {
    worst_leads.map(|lead| 0.5 + 0.5 * lead / (2.0 + lead * lead).sqrt())
}

pub struct Outcomes {
    pub leads: Leads,
    habits: Habits,
}

impl Outcomes {
    pub fn new(scale: &Scale, habits: &Habits) -> Outcomes {
        Outcomes { leads: Leads::new(scale), habits: *habits }
    }

    pub fn certainty(&self, board: Board) -> Certainty {
        certainty(self.leads.worst(board))
    }

    /// The chances of a leaf for X, a leaf for O and a test, given that the parent was a test.
    pub fn chances(&self, board: Board, own: Certainty, parent: Certainty) -> [f32; 3] {
        let stops = 1.0 - self.habits.redundancy;
        let outliers = self.habits.outliers;
        let share = stops / (1.0 - stops * (parent[0] + parent[1]).min(1.0));
        let [x, o] = [0, 1].map(|mark| (share * (own[mark] - stops * parent[mark])).max(0.0));
        let blind = (board.marks() as f32 + 0.5) / (2.0 * BLIND_DEPTH);
        let [x, o] = [x, o].map(|leaf| (1.0 - outliers) * leaf + outliers * blind);
        let test = if board.can_be_tested() {
            1.0
        } else if board.free() == 0 {
            0.0
        } else {
            DEAD_BRANCH
        };
        [x, o, test * (1.0 - x - o).max(0.0)]
    }

    pub fn of(&self, node: &SpokenNode) -> f32 {
        let [own, parent] = [node.board, node.parent].map(|board| self.certainty(board));
        self.chances(node.board, own, parent)[ending(node.winner)]
    }

    pub fn cost(&self, nodes: &[SpokenNode]) -> f32 {
        nats(nodes.iter().map(|node| self.of(node)))
    }
}
