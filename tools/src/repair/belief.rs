//! What weights expect of a node: a leaf where a winner is certain, and a test elsewhere.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::board::{Board, Mark};
use crate::weights::Scale;

/// Rough weights can't tell that few games are decided by a handful of cells, so each test fewer
/// than this makes a leaf that much less likely.
const USUAL_DEPTH: u32 = 7;
const EARLY_LEAF: f64 = 0.5;

/// The costs of the three things that a node can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeCosts([f32; 3]);

impl NodeCosts {
    /// A leaf with this winner, or with none a test.
    pub fn of(self, winner: Option<Mark>) -> f32 {
        self.0[slot(winner)]
    }
}

pub fn slot(winner: Option<Mark>) -> usize {
    winner.map_or(2, |winner| winner as usize)
}

pub struct Belief {
    pub scale: Scale,
    /// The chance of a test where the winner is already certain.
    pub redundancy: f64,
    /// For rough weights, the share of nodes that may defy them. None for exact ones, which allow
    /// no leaf that they don't guarantee.
    pub outliers: Option<f64>,
    known_costs: RefCell<FxHashMap<Board, NodeCosts>>,
}

impl Belief {
    pub fn new(scale: Scale, redundancy: f64, outliers: Option<f64>) -> Belief {
        Belief { scale, redundancy, outliers, known_costs: RefCell::default() }
    }

    pub fn costs(&self, board: Board) -> NodeCosts {
        *self.known_costs.borrow_mut().entry(board).or_insert_with(|| {
            let [x, o, open] = match self.outliers {
                Some(outliers) => {
                    let [x, o, open] = chances(&self.scale, board)
                        .map(|chance| chance * (1.0 - outliers) + outliers / 3.0);
                    let early = EARLY_LEAF.powi(USUAL_DEPTH.saturating_sub(board.marks()) as i32);
                    [x * early, o * early, open]
                }
                None => {
                    let certain = slot(self.scale.certain_winner(board));
                    std::array::from_fn(|index| f64::from(index == certain))
                }
            };
            let stops = 1.0 - self.redundancy;
            NodeCosts(
                [x * stops, o * stops, open + (x + o) * self.redundancy]
                    .map(|chance| -(chance as f32).ln()),
            )
        })
    }
}

/// The chances that X is certain, that O is, and that neither is, taking leads as log-odds.
pub fn chances(scale: &Scale, board: Board) -> [f64; 3] {
    let [x, o] = scale.worst_leads(board).map(|lead| lead.min(50.0).exp());
    [x, o, 1.0].map(|odds| odds / (x + o + 1.0))
}
