//! What weights expect of a node: a leaf where the winner has just become certain, and else a test.

use kipagen_captions::sentences::ending;
use kipagen_rule::board::{Board, CELLS, MARKS_EACH, Mark};
use kipagen_rule::weights::Scale;

use super::habits::{Habits, Tunable};
use super::leads::Leads;
use super::nats::nats;
use crate::reading::SpokenNode;

/// Some trees test on to the last mark nearly always. The bound on outliers keeps weights from
/// explaining a text by saying nothing about it.
const HABITS: [Tunable; 2] = [
    Tunable { habit: |habits| &mut habits.redundancy, least: 0.002, most: 30.0 },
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
#[inline]
pub fn certainty([x, o]: [f32; 2]) -> Certainty {
    let of = |lead: f32| 0.5 + 0.5 * lead / (2.0 + lead * lead).sqrt();
    [of(x), of(o)]
}

/// The cost of `nodes` under the habits that suit them best, which are sought from `habits` on.
pub fn tune(scale: &Scale, nodes: impl Iterator<Item = SpokenNode>, habits: &mut Habits) -> f32 {
    let leads = Leads::new(scale);
    let with_certainties = |node: SpokenNode| {
        let own = certainty(leads.worst(node.board));
        let parent = certainty(leads.worst(node.parent));
        (Room::on(node.board), own, parent, ending(node.winner))
    };
    let nodes: Vec<_> = nodes.map(with_certainties).collect();
    habits.tune(&HABITS, |habits| {
        let speaker = Speaker::new(habits);
        let of = |&(room, own, parent, ending): &(Room, _, _, usize)| {
            speaker.chances(room, own, parent)[ending]
        };
        nats(nodes.iter().map(of))
    })
}

pub struct Outcomes {
    pub leads: Leads,
    speaker: Speaker,
}

impl Outcomes {
    pub fn new(scale: &Scale, habits: &Habits) -> Outcomes {
        Outcomes { leads: Leads::new(scale), speaker: Speaker::new(habits) }
    }

    #[inline]
    pub fn certainty(&self, board: Board) -> Certainty {
        certainty(self.leads.worst(board))
    }

    /// The chances of a leaf for X, a leaf for O and a test, given that the parent was a test.
    #[inline]
    pub fn chances(&self, board: Board, own: Certainty, parent: Certainty) -> [f32; 3] {
        self.speaker.chances(Room::on(board), own, parent)
    }

    pub fn of(&self, node: &SpokenNode) -> f32 {
        self.chances(node.board, self.certainty(node.board), self.certainty(node.parent))
            [ending(node.winner)]
    }

    pub fn cost(&self, nodes: &[SpokenNode]) -> f32 {
        nats(nodes.iter().map(|node| self.of(node)))
    }
}

/// What the counts of a board's marks allow, whatever the weights.
#[derive(Clone, Copy)]
struct Room {
    marks: u32,
    can_be_tested: bool,
}

impl Room {
    #[inline]
    fn on(board: Board) -> Room {
        let [x, o] = [board.count(Mark::X), board.count(Mark::O)];
        Room { marks: x + o, can_be_tested: x.max(o) < MARKS_EACH }
    }
}

/// The habits that outcomes depend on.
struct Speaker {
    /// The chance of naming a winner who is certain.
    stops: f32,
    outliers: f32,
}

impl Speaker {
    fn new(habits: &Habits) -> Speaker {
        Speaker { stops: 1.0 / (1.0 + habits.redundancy), outliers: habits.outliers }
    }

    #[inline]
    fn chances(&self, room: Room, own: Certainty, parent: Certainty) -> [f32; 3] {
        let Speaker { stops, outliers } = *self;
        // With nothing left to ask, even the most redundant speaker stops.
        let stops_here = if room.can_be_tested { stops } else { 1.0 };
        let share = stops_here / (1.0 - stops * (parent[0] + parent[1]).min(1.0));
        let blind = (room.marks as f32 + 0.5) * (0.5 / BLIND_DEPTH);
        let leaf = |mark: usize| {
            let by_weights = (share * (own[mark] - stops * parent[mark])).max(0.0);
            (1.0 - outliers) * by_weights + outliers * blind
        };
        let [x, o] = [leaf(0), leaf(1)];
        let test = if room.can_be_tested {
            1.0
        } else if room.marks as usize == CELLS {
            0.0
        } else {
            DEAD_BRANCH
        };
        [x, o, test * (1.0 - x - o).max(0.0)]
    }
}
