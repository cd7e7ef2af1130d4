//! What weights are fitted to.

use crate::model::Habits;
use crate::reading::{SpokenNode, Step, heard_nodes};

pub struct TreeEvidence {
    /// Those that were heard.
    pub nodes: Vec<SpokenNode>,
    /// As in [`Habits`]. The higher it is, the less a test shows that the game is still open.
    pub redundancy: f32,
}

impl TreeEvidence {
    pub fn new(steps: &[Step], habits: &Habits) -> TreeEvidence {
        TreeEvidence { nodes: heard_nodes(steps), redundancy: habits.redundancy }
    }
}
