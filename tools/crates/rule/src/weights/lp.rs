//! The linear program: sixteen unknowns, and rows that must each come to at least 1.

use good_lp::{
    Expression, ProblemVariables, ResolutionError, Solution, SolverModel, Variable, variable,
};

use crate::board::CELLS;

pub type Row = [i8; CELLS];
pub type Point = [f64; CELLS];

/// Far above the solver's rounding noise, and far below the margin of 1 that rows ask for.
const TOLERANCE: f64 = 1e-6;
/// Few rows bind at the optimum, and small programs are much quicker to solve.
const ROWS_AT_A_TIME: usize = 24;

#[derive(Debug)]
pub struct SolverFailure(pub String);

impl std::fmt::Display for SolverFailure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "the linear program's solver failed: {}", self.0)
    }
}

/// +1 for each of `cells` and −1 for the rest.
pub fn signs(cells: u16) -> Row {
    std::array::from_fn(|index| if cells >> index & 1 == 1 { 1 } else { -1 })
}

pub fn cells_of(signs: &Row) -> u16 {
    (0..CELLS).filter(|&index| signs[index] > 0).map(|index| 1 << index).sum()
}

fn value(row: &Row, point: &Point) -> f64 {
    row.iter().zip(point).map(|(&factor, unknown)| f64::from(factor) * unknown).sum()
}

pub struct LinearProgram {
    pub costs: Point,
    pub least: Point,
    /// The rows that the solver has been shown so far.
    pub rows: Vec<Row>,
}

impl LinearProgram {
    /// The cheapest point that meets all the rows that `rows_near` gives for it, if there is one.
    pub fn solve(
        &mut self,
        rows_near: impl Fn(&Point) -> Vec<Row>,
    ) -> Result<Option<Point>, SolverFailure> {
        while let Some(point) = self.solve_shown(false)? {
            let mut unmet: Vec<(f64, Row)> = rows_near(&point)
                .into_iter()
                .map(|row| (value(&row, &point), row))
                .filter(|(value, _)| *value < 1.0 - TOLERANCE)
                .collect();
            if unmet.is_empty() {
                return Ok(Some(point));
            }
            unmet.sort_by(|(value, row), (other_value, other_row)| {
                value.total_cmp(other_value).then(row.cmp(other_row))
            });
            unmet.dedup();
            unmet.retain(|(_, row)| !self.rows.contains(row));
            if unmet.is_empty() {
                return Err(SolverFailure("its answer breaks its own constraints".to_owned()));
            }
            self.rows.extend(unmet.iter().take(ROWS_AT_A_TIME).map(|(_, row)| row));
        }
        Ok(None)
    }

    /// The cheapest whole numbers. The search for them is needed only if the optimum is fractional.
    pub fn solve_in_integers(&mut self, rows: &[Row]) -> Result<Option<Point>, SolverFailure> {
        let Some(point) = self.solve(|_| rows.to_vec())? else { return Ok(None) };
        if point.iter().all(|unknown| (unknown - unknown.round()).abs() < TOLERANCE) {
            return Ok(Some(point.map(f64::round)));
        }
        self.rows = rows.to_vec();
        Ok(self.solve_shown(true)?.map(|point| point.map(f64::round)))
    }

    fn solve_shown(&self, whole: bool) -> Result<Option<Point>, SolverFailure> {
        let mut variables = ProblemVariables::new();
        let unknowns: [Variable; CELLS] = self.least.map(|least| {
            variables.add(if whole {
                variable().min(least).integer()
            } else {
                variable().min(least)
            })
        });
        let sum = |factors: Point| -> Expression {
            let mut sum = Expression::with_capacity(CELLS);
            for (factor, unknown) in factors.into_iter().zip(unknowns) {
                if factor != 0.0 {
                    sum.add_mul(factor, unknown);
                }
            }
            sum
        };
        let rows = self.rows.iter().map(|row| sum(row.map(f64::from)).geq(1));
        match variables.minimise(sum(self.costs)).using(good_lp::microlp).with_all(rows).solve() {
            Ok(solution) => Ok(Some(unknowns.map(|unknown| solution.value(unknown)))),
            Err(ResolutionError::Infeasible) => Ok(None),
            Err(error) => Err(SolverFailure(error.to_string())),
        }
    }
}
