//! A few boards that no weights can satisfy together.

use good_lp::{Expression, ProblemVariables, Solution, SolverModel, variable};

use super::boundary::winning_sets;
use super::lp::{LinearProgram, Row, SolverFailure, cells_of, signs};
use crate::board::{Board, CELLS, Cell, Mark, Results};

/// A smaller share of a mix is the solver's rounding noise.
const LEAST_SHARE: f64 = 1e-7;
/// The solver's shares are fractions. Their common denominator is sought below this, which is far
/// more times than a person could be shown one board.
const MAX_DENOMINATOR: u32 = 100_000;
/// How near to a whole number a share must come once multiplied, which magnifies its noise.
const WHOLE_TOLERANCE: f64 = 1e-4;

/// Full boards, each counted some number of times, on which every cell goes to the winner as often
/// as to the loser. Under any weights the winners' totals then add up to just the losers'.
#[derive(Debug, PartialEq, Eq)]
pub struct Contradiction {
    pub boards: Vec<(Board, u32)>,
}

impl Contradiction {
    /// Two boards: one side wins with some cells, and also against them.
    pub fn by_swapping_marks(results: &Results) -> Option<Contradiction> {
        let board = Board::all_full()
            .find(|&board| results.winner(board) == results.winner(board.swapped()))?;
        Some(Contradiction { boards: vec![(board, 1), (board.swapped(), 1)] })
    }

    /// For results that swap with the marks. Fails if it finds none that holds in integers.
    pub(super) fn find(results: &Results) -> Result<Contradiction, SolverFailure> {
        match Contradiction::by_trading_cells(results)
            .or_else(|| Contradiction::by_duality(results))
        {
            Some(contradiction) if contradiction.holds(results) => Ok(contradiction),
            _ => Err(SolverFailure("it found neither weights nor a contradiction".to_owned())),
        }
    }

    pub fn holds(&self, results: &Results) -> bool {
        let balance = |cell: Cell| -> i64 {
            let side =
                |board: Board| if board.get(cell) == Some(results.winner(board)) { 1 } else { -1 };
            self.boards.iter().map(|&(board, times)| side(board) * i64::from(times)).sum()
        };
        self.boards.iter().any(|&(_, times)| times > 0)
            && Cell::all().all(|cell| balance(cell) == 0)
    }

    /// Four boards: trading one cell for another loses a game, and so does trading it back.
    fn by_trading_cells(results: &Results) -> Option<Contradiction> {
        let loses = |given: Cell, taken: Cell| {
            let both = given.bit() | taken.bit();
            let lost = |cells: u16| results.winner(Board::full(cells ^ both)) == Mark::O;
            let cells =
                winning_sets(results).find(|&cells| cells & both == given.bit() && lost(cells))?;
            Some([cells, cells ^ both].map(|cells| (Board::full(cells), 1)))
        };
        let mut pairs = Cell::all().flat_map(|a| Cell::all().take(a.index()).map(move |b| (a, b)));
        pairs.find_map(|(a, b)| {
            Some(Contradiction { boards: [loses(a, b)?, loses(b, a)?].concat() })
        })
    }

    /// Sixteen boards at most: by Farkas' lemma, some mix of an infeasible program's rows is zero.
    fn by_duality(results: &Results) -> Option<Contradiction> {
        let all_rows: Vec<Row> = winning_sets(results).map(signs).collect();
        let mut program =
            LinearProgram { costs: [1.0; CELLS], least: [1.0; CELLS], rows: Vec::new() };
        if program.solve(|_| all_rows.clone()).ok()?.is_some() {
            return None;
        }
        // Each row is made to take part in turn, and the mix with the fewest boards is kept.
        let mixes =
            (0..program.rows.len()).filter_map(|included| zero_mix(&program.rows, included));
        mixes
            .filter(|mix| mix.holds(results))
            .min_by_key(|mix| mix.boards.iter().map(|(_, times)| times).sum::<u32>())
    }
}

/// Whole multiples of `rows` that add up to zero, with the row `included` among them.
fn zero_mix(rows: &[Row], included: usize) -> Option<Contradiction> {
    let mut variables = ProblemVariables::new();
    let shares: Vec<_> = (0..rows.len())
        .map(|index| variables.add(variable().min(u8::from(index == included))))
        .collect();
    let balance = |cell: Cell| -> Expression {
        rows.iter().zip(&shares).map(|(row, &share)| f64::from(row[cell.index()]) * share).sum()
    };
    let solution = variables
        .minimise(shares.iter().sum::<Expression>())
        .using(good_lp::microlp)
        .with_all(Cell::all().map(|cell| balance(cell).eq(0)))
        .solve()
        .ok()?;
    let mix: Vec<(&Row, f64)> = rows
        .iter()
        .zip(shares.iter().map(|&share| solution.value(share)))
        .filter(|(_, share)| *share > LEAST_SHARE)
        .collect();
    let whole = |times: f64| (times - times.round()).abs() < WHOLE_TOLERANCE;
    let factor = (1..MAX_DENOMINATOR)
        .map(f64::from)
        .find(|factor| mix.iter().all(|(_, share)| whole(share * factor)))?;
    let boards = mix
        .iter()
        .map(|(row, share)| (Board::full(cells_of(row)), (share * factor).round() as u32));
    Some(Contradiction { boards: boards.collect() })
}
