//! The leaves that were heard just as they are read, and the smallest weights that they allow.

use super::budget::{Budget, OutOfWork};
use super::reading::Reading;
use crate::board::{Board, CELLS, Mark};
use crate::sentences::Heard;
use crate::weights::{Program, Row, Scale, cells_of, signs};

/// The work of showing the solver one row, in the budget's units.
const WORK_PER_ROW: usize = 30;

pub struct Evidence {
    /// Boards on which X is certain to win. O's leaves stand here with their marks swapped.
    leaves: Vec<Board>,
    /// The rows that bind the smallest weights, and so very likely their neighbours.
    rows: Vec<Row>,
}

impl Evidence {
    pub fn new(reading: &Reading, heard: &[Heard]) -> Evidence {
        let nodes =
            reading.steps.iter().filter(|step| !step.is_edit(heard)).flat_map(|step| step.nodes());
        let for_x = |(board, winner): (Board, Option<Mark>)| {
            Some(if winner? == Mark::X { board } else { board.swapped() })
        };
        Evidence { leaves: nodes.filter_map(for_x).collect(), rows: Vec::new() }
    }

    /// The weights with the least sum that guarantee every leaf.
    pub fn smallest(&mut self, budget: &Budget) -> Result<Option<Scale>, OutOfWork> {
        let (scale, rows) = solve(&self.leaves, Vec::new(), f64::INFINITY, budget)?;
        let binds = |row: &Row| scale.as_ref().is_some_and(|scale| scale.lead(cells_of(row)) < 1.5);
        self.rows = rows.into_iter().filter(binds).collect();
        Ok(scale)
    }

    /// The same, but with `cells` losing, and without the leaves that say that they win.
    /// None if their sum would be over `ceiling`.
    pub fn smallest_against(
        &self,
        cells: u16,
        ceiling: f64,
        budget: &Budget,
    ) -> Result<Option<Scale>, OutOfWork> {
        let (overruled, mut leaves): (Vec<Board>, Vec<Board>) =
            self.leaves.iter().partition(|leaf| leaf.leads_to(Board::full(cells)));
        leaves.push(Board::full(!cells));
        let rows = self
            .rows
            .iter()
            .filter(|row| !overruled.iter().any(|leaf| leaf.leads_to(Board::full(cells_of(row)))));
        Ok(solve(&leaves, rows.copied().chain([signs(!cells)]).collect(), ceiling, budget)?.0)
    }
}

fn solve(
    leaves: &[Board],
    rows: Vec<Row>,
    ceiling: f64,
    budget: &Budget,
) -> Result<(Option<Scale>, Vec<Row>), OutOfWork> {
    let mut program = Program { costs: [1.0; CELLS], least: [1.0; CELLS], rows };
    let affordable = |point: &[f64; CELLS]| point.iter().sum::<f64>() <= ceiling;
    let rounds = std::cell::Cell::new(1);
    let point = program.solve(|&point| {
        // More rows would only raise the sum.
        if !affordable(&point) {
            return Vec::new();
        }
        rounds.set(rounds.get() + 1);
        let scale = Scale::new(point);
        leaves.iter().map(|&leaf| signs(scale.worst_cells(leaf, Mark::X))).collect()
    });
    budget.spend(rounds.get() * (WORK_PER_ROW * program.rows.len() + leaves.len() / 4))?;
    // A rival that the solver could not decide on must not pass for one that does not exist.
    let point = point.map_err(|_| OutOfWork)?;
    Ok((point.filter(affordable).map(Scale::new), program.rows))
}
