//! What weights expect of a node: a leaf where a winner is certain, and a test elsewhere.

use super::fit::{Observation, Rough};
use super::leads::Leads;
use crate::board::Board;
use crate::deriving::repair::thresholds::{
    BLIND_LEAF, DEAD_BRANCH, EXACT_OUTLIERS, LEAST_REDUNDANCY,
};
use crate::deriving::sentences::ending;
use crate::deriving::weights::Scale;

pub enum Outcomes {
    /// Before there are any weights.
    Blind,
    /// With the share of nodes that may defy them.
    Rough(Leads, Rough, f32),
    /// With the chance of a test where the winner is already certain.
    Exact(Leads, f32),
}

impl Outcomes {
    pub fn rough(rough: &Rough, outliers: f32) -> Outcomes {
        Outcomes::Rough(Leads::new(rough.scale()), *rough, outliers)
    }

    pub fn exact(scale: &Scale, redundancy: f32) -> Outcomes {
        Outcomes::Exact(Leads::new(scale.clone()), redundancy)
    }

    /// The chances of a leaf for X, a leaf for O, and a test.
    pub fn at(&self, board: Board) -> [f32; 3] {
        let (mut chances, dead_branch) = match self {
            Outcomes::Blind => {
                let leaf = BLIND_LEAF * ((board.marks() as f32 + 0.5) / 14.5).powi(2);
                ([leaf / 2.0, leaf / 2.0, 1.0 - leaf], DEAD_BRANCH)
            }
            Outcomes::Rough(leads, rough, outliers) => {
                let chances = rough.chances(leads.worst(board));
                (chances.map(|chance| chance * (1.0 - outliers) + outliers / 3.0), DEAD_BRANCH)
            }
            Outcomes::Exact(leads, redundancy) => {
                let mut chances = [EXACT_OUTLIERS, EXACT_OUTLIERS, *redundancy];
                let winner = leads.certain_winner(board);
                chances[ending(winner)] = if winner.is_some() { 1.0 - redundancy } else { 1.0 };
                (chances, EXACT_OUTLIERS / redundancy)
            }
        };
        if !board.can_be_tested() {
            chances[ending(None)] *= if board.free() == 0 { 0.0 } else { dead_branch };
        }
        chances
    }
}

/// The share of tests among the nodes whose winner is certain.
pub fn redundancy(scale: &Scale, nodes: &[Observation]) -> f32 {
    let certain = || nodes.iter().filter(|node| scale.certain_winner(node.board).is_some());
    let tests = certain().filter(|node| node.winner.is_none()).count();
    (tests as f32 / (1 + certain().count()) as f32).max(LEAST_REDUNDANCY)
}
