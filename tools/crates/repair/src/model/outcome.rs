//! What weights expect of a node: a leaf where the winner has just become certain, and else a test.

use kipagen_captions::sentences::ending;
use kipagen_rule::board::Board;
use kipagen_rule::weights::Scale;

use super::habits::{Habit, Habits};
use super::{Leads, nats};
use crate::reading::Node;

pub const HABITS: [Habit; 2] =
    [(|it| &mut it.redundancy, 0.002, 0.4), (|it| &mut it.outliers, 1e-4, 0.4)];

/// That a cell is tested although one mark has all its eight. No rule does, but while weights are
/// rough, so is the count of marks.
const DEAD_BRANCH: f32 = 0.01;

/// Leads are taken to be off by about 1, so the size of weights is how sure they are.
pub fn sure(whole: &Scale) -> Scale {
    Scale::new(whole.weights.map(|weight| 1024.0 * weight))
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
        let (stops, outliers) = (1.0 - self.habits.redundancy, self.habits.outliers);
        let share = stops / (1.0 - stops * (parent[0] + parent[1]).min(1.0));
        let [x, o] = [0, 1].map(|mark| (share * (own[mark] - stops * parent[mark])).max(0.0));
        // Whatever the weights, leaves grow common with depth.
        let blind = (board.marks() as f32 + 0.5) / 36.0;
        let [x, o] = [x, o].map(|leaf| (1.0 - outliers) * leaf + outliers * blind);
        let test = match board.free() {
            _ if board.can_be_tested() => 1.0,
            0 => 0.0,
            _ => DEAD_BRANCH,
        };
        [x, o, test * (1.0 - x - o).max(0.0)]
    }

    pub fn of(&self, node: &Node) -> f32 {
        let [own, parent] = [node.board, node.parent].map(|board| self.certainty(board));
        self.chances(node.board, own, parent)[ending(node.winner)]
    }

    pub fn cost(&self, nodes: &[Node]) -> f32 {
        nats(nodes.iter().map(|node| self.of(node)))
    }
}
