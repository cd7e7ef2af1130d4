use fastrand::Rng;

use super::*;
use crate::grow::{self, Style};

fn results_of(weights: &Weights) -> Results {
    Results::new(|board| weights.winner(board).unwrap())
}

/// Random weights up to `heaviest`, with an odd sum.
fn draw(heaviest: u32, rng: &mut Rng) -> Weights {
    let mut weights = Weights(std::array::from_fn(|_| rng.u32(1..=heaviest)));
    weights.0[0] += u32::from(weights.total(u16::MAX) % 2 == 0);
    weights
}

/// The optimum of the plain program, with a row for every board, by a second solver.
fn least_real_sum(results: &Results) -> f64 {
    let mut problem = minilp::Problem::new(minilp::OptimizationDirection::Minimize);
    let unknowns = [(); CELLS].map(|()| problem.add_var(1.0, (1.0, f64::INFINITY)));
    for board in Board::all_full().filter(|&board| results.winner(board) == Mark::X) {
        let sign = |cell: Cell| if board.get(cell) == Some(Mark::X) { 1.0 } else { -1.0 };
        let row = Cell::all().map(|cell| (unknowns[cell.index()], sign(cell)));
        problem.add_constraint(row, minilp::ComparisonOp::Ge, 1.0);
    }
    problem.solve().unwrap().objective()
}

fn contradiction(results: &Results) -> Contradiction {
    let Err(NoWeights::Contradiction(proof)) = solve(results) else { panic!("no weights fit") };
    // Whatever the weights, the winners' leads must cancel.
    for weights in [1, 2, 3].map(|seed| draw(1000, &mut Rng::with_seed(seed))) {
        let lead = |&(board, times): &(Board, u32)| {
            i64::from(times) * weights.lead(board.cells_of(results.winner(board)))
        };
        assert_eq!(proof.boards.iter().map(lead).sum::<i64>(), 0);
    }
    proof
}

#[test]
fn planted_weights_come_back_shifted_from_any_tree() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let planted = grow::draw_weights(&mut rng);
        let tree = grow::grow(&planted, Style::varied(&mut rng), &mut rng);
        let lightest = planted.0.into_iter().min().unwrap();
        assert_eq!(
            solve(&tree.results()).unwrap().0,
            planted.0.map(|weight| weight - lightest + 1)
        );
    }
}

#[test]
fn a_second_solver_finds_no_smaller_sum() {
    let mut rng = Rng::with_seed(1);
    for heaviest in [3, 32, 200] {
        let results = results_of(&draw(heaviest, &mut rng));
        let weights = solve(&results).unwrap();

        assert!((weights.total(u16::MAX) as f64 - least_real_sum(&results)).abs() < 1e-4);
    }
}

#[test]
fn ties_and_huge_weights_are_solved() {
    let mut rng = Rng::with_seed(2);
    for heaviest in [2, 5, 1000, 60_000].repeat(10) {
        let planted = draw(heaviest, &mut rng);
        let weights = solve(&results_of(&planted)).unwrap();

        assert_eq!(weights.0.iter().min(), Some(&1));
        assert!(weights.total(u16::MAX) <= planted.total(u16::MAX));
    }
}

/// `solve` trusts this check, so nothing that it gives can test it.
#[test]
fn weights_do_not_give_results_that_differ_on_one_board_or_that_they_leave_drawn() {
    let weights = draw(32, &mut Rng::with_seed(4));
    let results = results_of(&weights);
    assert!(weights.give(&results));
    for changed in Board::all_full().step_by(1_000).chain([Board::full(0xff00)]) {
        let other = Results::new(|board| {
            let winner = results.winner(board);
            if board == changed { winner.other() } else { winner }
        });
        assert!(!weights.give(&other), "{changed}");
    }
    let equal = Weights([1; CELLS]);
    for winner in Mark::BOTH {
        assert!(!equal.give(&Results::new(|_| winner)));
    }
}

#[test]
fn cells_that_never_matter_weigh_one() {
    let majority =
        Results::new(|board| if (board.x & 0b1011).count_ones() >= 2 { Mark::X } else { Mark::O });
    assert_eq!(solve(&majority).unwrap().0, [2, 2, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
}

#[test]
fn a_fractional_optimum_still_gives_the_least_integers() {
    let planted =
        Weights([220, 1, 105, 30, 90, 160, 64, 20, 306, 242, 151, 127, 117, 23, 119, 186]);
    let results = results_of(&planted);
    assert!(least_real_sum(&results) < 1800.0);
    assert_eq!(solve(&results).unwrap(), planted);
}

#[test]
fn a_rule_that_favours_a_mark_takes_two_boards() {
    let matching =
        Results::new(|board| if board.x & 1 == board.x >> 1 & 1 { Mark::X } else { Mark::O });
    assert_eq!(contradiction(&matching).boards.len(), 2);
}

#[test]
fn cells_with_no_order_take_four_boards() {
    let parity =
        Results::new(
            |board| if (board.x & 0b111).count_ones() % 2 == 1 { Mark::X } else { Mark::O },
        );
    assert_eq!(contradiction(&parity).boards.len(), 4);
}

#[test]
fn any_one_board_changed_with_its_mirror_gives_weights_or_a_proof_that_uses_it() {
    let planted = grow::draw_weights(&mut Rng::with_seed(3));
    let plain = results_of(&planted);
    let order: Vec<Cell> = planted.scale().sorted(u16::MAX).collect();
    let neighbours: Vec<_> = order.windows(2).map(|pair| (pair[0], pair[1])).collect();
    let mut fits = 0;
    let mut proofs = 0;
    for cells in narrowest_wins(&plain, &neighbours).into_iter().step_by(5) {
        let changed = |board: Board| [cells, !cells].contains(&board.x);
        let results = Results::new(|board| {
            if changed(board) { plain.winner(board).other() } else { plain.winner(board) }
        });
        match solve(&results) {
            Ok(weights) => {
                let score = |board: Board, mark| -> u32 {
                    let held = Cell::all().filter(|&cell| board.get(cell) == Some(mark));
                    held.map(|cell| weights.0[cell.index()]).sum()
                };
                for board in Board::all_full() {
                    let winner = results.winner(board);
                    assert!(score(board, winner) > score(board, winner.other()), "{board}");
                }
                fits += 1;
            }
            Err(_) => {
                // The other boards have weights, so they can't contradict each other.
                assert!(contradiction(&results).boards.iter().any(|&(board, _)| changed(board)));
                proofs += 1;
            }
        }
    }
    assert!(fits > 0 && proofs > 0, "{fits} and {proofs}");
}

#[test]
fn a_failure_of_the_solver_is_not_taken_for_a_lack_of_weights() {
    let mut unbounded = LinearProgram { costs: [-1.0; 16], least: [1.0; 16], rows: Vec::new() };
    let failure = unbounded.solve(|_| Vec::new()).unwrap_err().to_string();
    assert!(failure.starts_with("the linear program's solver failed"), "{failure}");
}
