//! The leaves that were heard, and the smallest weights that they allow.

use kipagen_rule::board::{Board, CELLS, Mark};
use kipagen_rule::weights::{LinearProgram, Row, Scale, SolverFailure, cells_of, signs};

use crate::reading::SpokenNode;

/// A row binds if its lead is the least that a win may have, which is 1. This allows for rounding.
const BINDING_LEAD: f64 = 1.5;

pub struct HeardLeaves {
    /// Boards on which X is certain to win. O's leaves stand here with their marks swapped.
    leaves: Vec<Board>,
    /// The rows that bind the smallest weights, and so very likely their neighbours.
    rows: Vec<Row>,
}

impl HeardLeaves {
    /// Of the leaves that `scale` guarantees.
    pub fn new(nodes: &[SpokenNode], scale: &Scale) -> HeardLeaves {
        let fitting = nodes.iter().filter(|node| scale.certain_winner(node.board) == node.winner);
        let for_x = |&SpokenNode { board, winner, .. }: &SpokenNode| {
            Some(if winner? == Mark::X { board } else { board.swapped() })
        };
        HeardLeaves { leaves: fitting.filter_map(for_x).collect(), rows: Vec::new() }
    }

    /// The weights with the least sum that guarantee every leaf.
    pub fn smallest(&mut self) -> Result<Option<Scale>, SolverFailure> {
        let (scale, rows) = solve(&self.leaves, Vec::new(), f64::INFINITY)?;
        let binds = |row: &Row| {
            scale.as_ref().is_some_and(|scale| scale.lead(cells_of(row)) < BINDING_LEAD)
        };
        self.rows = rows.into_iter().filter(binds).collect();
        Ok(scale)
    }

    /// How many leaves say that `cells` win.
    pub fn leaves_for(&self, cells: u16) -> usize {
        self.leaves.iter().filter(|leaf| leaf.leads_to(Board::full(cells))).count()
    }

    /// As `smallest`, but with `cells` losing, and without the leaves that say that they win.
    /// None if their sum would be over `ceiling`.
    pub fn smallest_against(
        &self,
        cells: u16,
        ceiling: f64,
    ) -> Result<Option<Scale>, SolverFailure> {
        let (overruled, mut leaves): (Vec<Board>, Vec<Board>) =
            self.leaves.iter().partition(|leaf| leaf.leads_to(Board::full(cells)));
        leaves.push(Board::full(!cells));
        let rows = self
            .rows
            .iter()
            .filter(|row| !overruled.iter().any(|leaf| leaf.leads_to(Board::full(cells_of(row)))));
        Ok(solve(&leaves, rows.copied().chain([signs(!cells)]).collect(), ceiling)?.0)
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
