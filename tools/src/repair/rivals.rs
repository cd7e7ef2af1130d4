//! The search for another rule that explains the text nearly as well.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::belief::Belief;
use super::budget::OutOfWork;
use super::evidence::Evidence;
use super::reading::Reading;
use super::search::{Effort, Search};
use crate::board::{Board, CELLS, Cell, Mark, Results};
use crate::weights::{Scale, Weights, narrowest_wins};

/// How far behind, in nats, every rival must be: odds of about 3,000 to 1.
pub const MARGIN: f32 = 8.0;
const FREE_NUMBERS: f32 = (CELLS - 1) as f32;

/// Sentences read again before and after each one that a rival sees differently.
const BEFORE: usize = 4;
const AFTER: usize = 10;
const EFFORT: Effort = Effort { width: 16, retries: 0 };
/// A rival this far behind is given up.
pub const HOPELESS: f32 = 40.0;
/// How many of the small changes to the weights are read again.
const NUDGES_TRIED: usize = 12;

pub struct Rival {
    pub scale: Scale,
    /// How much worse it explains the text, in nats, counting the size of its weights.
    pub behind: f32,
    /// The heard sentences where the two first part.
    pub stretch: Range<usize>,
}

/// Large weights are many, so each is less likely: fifteen free numbers of about this size.
fn complexity(scale: &Scale) -> f32 {
    let lightest = scale.weights.into_iter().fold(f64::INFINITY, f64::min);
    let sum: f64 = scale.weights.iter().map(|weight| weight - lightest + 1.0).sum();
    FREE_NUMBERS * sum.ln() as f32
}

pub struct Contest<'a> {
    search: Search<'a>,
    reading: &'a Reading,
    weights: Weights,
    results: &'a Results,
    nodes: Vec<Node>,
    /// What each stretch costs under the leading weights.
    known_costs: FxHashMap<Range<usize>, f32>,
}

/// A node of the reading, as the leading weights see it.
struct Node {
    step: usize,
    board: Board,
    leaf: bool,
    winner: Option<Mark>,
    /// How far a lead has to move to change that.
    slack: f64,
}

impl<'a> Contest<'a> {
    pub fn new(
        search: Search<'a>,
        reading: &'a Reading,
        weights: Weights,
        results: &'a Results,
    ) -> Contest<'a> {
        let scale = &search.belief.scale;
        let node = |step, board, leaf| {
            let [x, o] = scale.worst_leads(board).map(f64::abs);
            Node { step, board, leaf, winner: scale.certain_winner(board), slack: x.min(o) }
        };
        let nodes = reading
            .steps
            .iter()
            .enumerate()
            .flat_map(|(index, step)| {
                step.nodes().map(move |(board, winner)| node(index, board, winner.is_some()))
            })
            .collect();
        Contest { search, reading, weights, results, nodes, known_costs: FxHashMap::default() }
    }

    /// The best of the rivals that are not hopeless.
    pub fn closest_rival(&mut self, evidence: &Evidence) -> Result<Option<Rival>, OutOfWork> {
        let mut rivals = Vec::new();
        for scale in [self.neighbours(evidence)?, self.nudges()?].concat() {
            rivals.extend(self.reread(scale)?);
        }
        Ok(closest(rivals))
    }

    /// Any other rule gives one of the narrowest wins to the other side. For each of those, the
    /// smallest weights that do so and keep the rest of the evidence.
    fn neighbours(&self, evidence: &Evidence) -> Result<Vec<Scale>, OutOfWork> {
        let lighter =
            |&(a, b): &(Cell, Cell)| self.weights.0[a.index()] < self.weights.0[b.index()];
        let wins = narrowest_wins(self.results, &pairs().filter(lighter).collect::<Vec<_>>());
        let against = |cells| {
            evidence.smallest_against(cells, self.ceiling(cells), self.search.budget).transpose()
        };
        wins.into_iter().filter_map(against).collect()
    }

    /// The sum past which weights that make `cells` lose are too complex to come close.
    fn ceiling(&self, cells: u16) -> f64 {
        let boards = [Board::full(cells), Board::full(!cells)];
        let witnesses = self
            .nodes
            .iter()
            .filter(|node| node.leaf && boards.iter().any(|&full| node.board.leads_to(full)));
        let against = self.votes_against(witnesses.map(|node| node.step));
        let allowed = MARGIN - against as f32 * self.search.ear.fault;
        self.weights.total(u16::MAX) as f64 * f64::from(allowed / FREE_NUMBERS).exp()
    }

    /// A guess at how many more faults a rival needs that disputes these steps: one for each,
    /// except that it may save one where we have an edit.
    fn votes_against(&self, steps: impl Iterator<Item = usize>) -> isize {
        let near_edit = |step: usize| {
            self.reading
                .steps
                .iter()
                .skip(step.saturating_sub(1))
                .take(3)
                .any(|step| step.is_edit(self.search.ear.heard))
        };
        steps.map(|step| if near_edit(step) { -1 } else { 1 }).sum()
    }

    /// Weights as small as ours, a step away: those whose differences fall most on our edits.
    fn nudges(&self) -> Result<Vec<Scale>, OutOfWork> {
        let nudge = |(a, b): (Cell, Cell), by: [f64; 2]| {
            let mut weights = self.search.belief.scale.weights;
            weights[a.index()] += by[0];
            weights[b.index()] += by[1];
            Scale::new(weights)
        };
        let opposed = pairs().filter(|(a, b)| a != b).map(|pair| nudge(pair, [1.0, -1.0]));
        let together = pairs()
            .filter(|(a, b)| a <= b)
            .flat_map(|pair| [nudge(pair, [1.0; 2]), nudge(pair, [-1.0; 2])]);
        let scales = opposed.chain(together).filter(|scale| !scale.gives(self.results));
        let mut ranked: Vec<(isize, Scale)> =
            scales.map(|scale| (self.votes_against(self.disputed(&scale)), scale)).collect();
        self.search.budget.spend(ranked.len() * self.reading.steps.len() / 16)?;
        ranked.sort_by_key(|(against, _)| *against);
        Ok(ranked.into_iter().take(NUDGES_TRIED).map(|(_, scale)| scale).collect())
    }

    /// Reads again under `scale`, but only around the sentences that it sees differently.
    fn reread(&mut self, scale: Scale) -> Result<Option<Rival>, OutOfWork> {
        self.search.budget.spend(self.nodes.len() / 4)?;
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for index in self.disputed(&scale) {
            let next = self.around(self.reading.steps[index].at);
            match stretches.last_mut() {
                Some(last) if last.end >= next.start => last.end = next.end,
                _ => stretches.push(next),
            }
        }
        let mut behind = complexity(&scale) - complexity(&self.search.belief.scale);
        let belief = Belief::new(scale, self.search.belief.redundancy, None);
        let (ours, theirs) = (self.search, Search { belief: &belief, ..self.search });
        for stretch in &stretches {
            let steps = &self.reading.steps
                [self.reading.steps.partition_point(|step| step.at < stretch.start)..];
            // A rival can only catch up where we have edits.
            let edited = steps
                .iter()
                .take_while(|step| step.at < stretch.end)
                .any(|step| step.is_edit(ours.ear.heard));
            if behind > HOPELESS {
                return Ok(None);
            } else if behind > MARGIN && !edited {
                continue;
            }
            let start = steps[0].path;
            let cost = |search: Search| Ok(search.read(start, stretch.clone(), EFFORT)?.cost);
            let our_cost = match self.known_costs.entry(stretch.clone()) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(unknown) => *unknown.insert(cost(ours)?),
            };
            behind += cost(theirs)? - our_cost;
        }
        // If no heard sentence tells the two apart, the ones that would are missing at the end.
        let stretch =
            stretches.first().cloned().unwrap_or_else(|| self.around(self.search.ear.heard.len()));
        Ok(Some(Rival { scale: belief.scale, behind, stretch }))
    }

    /// The steps with a node whose certain winner is not the same under `scale`.
    fn disputed(&self, scale: &Scale) -> impl Iterator<Item = usize> {
        let ours = self.search.belief.scale.weights;
        let moved: f64 =
            ours.iter().zip(scale.weights).map(|(ours, theirs)| (ours - theirs).abs()).sum();
        let open_to_doubt = self.nodes.iter().filter(move |node| node.slack <= moved);
        open_to_doubt
            .filter(|node| scale.certain_winner(node.board) != node.winner)
            .map(|node| node.step)
    }

    fn around(&self, at: usize) -> Range<usize> {
        at.saturating_sub(BEFORE)..(at + AFTER).min(self.search.ear.heard.len())
    }
}

pub fn closest(rivals: impl IntoIterator<Item = Rival>) -> Option<Rival> {
    rivals.into_iter().min_by(|a, b| a.behind.total_cmp(&b.behind))
}

pub fn pairs() -> impl Iterator<Item = (Cell, Cell)> {
    Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b)))
}
