//! The leaves that were heard, and the smallest weights that they allow.

use std::cmp::Ordering;

use kipagen_rule::board::{Board, CELLS, Cell, Mark};
use kipagen_rule::weights::{
    LinearProgram, Row, Scale, SolverFailure, Weights, cells_of, narrowest_wins, signs,
};

use super::numbers::MISFIT;
use crate::reading::SpokenNode;

/// The smallest weights that reverse a win are sought only up to so many nats behind, which is just
/// past the margin of a doubt. Their cost is known well, and each takes a linear program.
const HOPELESS_REVERSAL: f32 = 10.0;
/// A whole rule gives each win twice, once to each mark, and both are not misheard.
const CONFIRMING_LEAVES: usize = 2;
/// A row binds if its lead is the least that a win may have, which is 1. This allows for rounding.
const BINDING_LEAD: f64 = 1.5;

pub struct HeardLeaves {
    weights: Weights,
    /// Boards on which X is certain to win. O's leaves stand here with their marks swapped.
    leaves: Vec<Board>,
    /// The cells that no node names.
    unnamed: u16,
    /// The weights with the least sum that guarantee every leaf.
    pub smallest: Option<Scale>,
    /// The rows that bind the smallest weights, and so very likely their neighbours.
    rows: Vec<Row>,
}

impl HeardLeaves {
    /// The leaves among `nodes` that `weights` guarantee.
    pub fn new(nodes: &[SpokenNode], weights: Weights) -> Result<HeardLeaves, SolverFailure> {
        let scale = weights.scale();
        let fitting = nodes.iter().filter(|node| scale.certain_winner(node.board) == node.winner);
        let for_x = |&SpokenNode { board, winner, .. }: &SpokenNode| {
            Some(if winner? == Mark::X { board } else { board.swapped() })
        };
        let leaves: Vec<Board> = fitting.filter_map(for_x).collect();
        let unnamed = nodes.iter().fold(u16::MAX, |cells, node| cells & node.board.free());
        let (smallest, mut rows) = solve(&leaves, Vec::new(), f64::INFINITY)?;
        rows.retain(|row| {
            smallest.as_ref().is_some_and(|scale| scale.lead(cells_of(row)) < BINDING_LEAD)
        });
        Ok(HeardLeaves { weights, leaves, unnamed, smallest, rows })
    }

    pub fn count(&self) -> usize {
        self.leaves.len()
    }

    /// The winner's cells in each of the narrowest wins that too few leaves confirm. Any other rule
    /// gives one of the narrowest wins to the other side.
    pub fn unconfirmed_wins(&self) -> Vec<u16> {
        let weight = |cell: Cell| self.weights.0[cell.index()];
        // Unnamed cells of equal weight are interchangeable. They are given an order all the same,
        // since without one there would be thousands of narrowest wins.
        let is_lighter = |&(a, b): &(Cell, Cell)| match weight(a).cmp(&weight(b)) {
            Ordering::Equal => a < b && (a.bit() | b.bit()) & !self.unnamed == 0,
            order => order == Ordering::Less,
        };
        let pairs = Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b)));
        let lighter: Vec<_> = pairs.filter(is_lighter).collect();
        let mut wins = narrowest_wins(&self.weights.results(), &lighter);
        wins.retain(|&cells| self.leaves_for(cells) < CONFIRMING_LEAVES);
        wins
    }

    /// How many leaves say that `cells` win.
    fn leaves_for(&self, cells: u16) -> usize {
        self.leaves.iter().filter(|leaf| leaf.leads_to(Board::full(cells))).count()
    }

    /// The smallest weights with which `cells` lose, and which keep the leaves that don't say
    /// otherwise. None if they are too large to come close.
    pub fn reversed(&self, cells: u16) -> Result<Option<Scale>, SolverFailure> {
        let (overruled, mut leaves): (Vec<Board>, Vec<Board>) =
            self.leaves.iter().partition(|leaf| leaf.leads_to(Board::full(cells)));
        leaves.push(Board::full(!cells));
        let is_overruled =
            |row: &Row| overruled.iter().any(|leaf| leaf.leads_to(Board::full(cells_of(row))));
        let mut rows: Vec<Row> =
            self.rows.iter().copied().filter(|row| !is_overruled(row)).collect();
        rows.push(signs(!cells));
        // This is the sum at which the weights' complexity uses up the nats that are to spare.
        let spare = HOPELESS_REVERSAL - MISFIT * overruled.len() as f32;
        let growth = f64::from(spare / (CELLS - 1) as f32).exp();
        Ok(solve(&leaves, rows, self.weights.total(u16::MAX) as f64 * growth)?.0)
    }
}

fn solve(
    leaves: &[Board],
    rows: Vec<Row>,
    ceiling: f64,
) -> Result<(Option<Scale>, Vec<Row>), SolverFailure> {
    let mut program = LinearProgram { costs: [1.0; CELLS], least: [1.0; CELLS], rows };
    let affordable = |point: &[f64; CELLS]| point.iter().sum::<f64>() <= ceiling;
    let point = program.solve(|&point| {
        // More rows would only raise the sum.
        if !affordable(&point) {
            return Vec::new();
        }
        let scale = Scale::new(point);
        leaves.iter().map(|&leaf| signs(scale.worst_cells(leaf, Mark::X))).collect()
    })?;
    Ok((point.filter(affordable).map(Scale::new), program.rows))
}
