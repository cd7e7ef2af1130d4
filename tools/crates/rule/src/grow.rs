//! A rule tree for given weights.

use std::fmt;

use fastrand::Rng;

use crate::board::{Board, CELLS, Cell, MARKS_EACH, Mark, cells_in};
use crate::published::HEAVIEST;
use crate::sentence::{Opener, Sentence};
use crate::tree::Tree;
use crate::weights::{Scale, Weights};

/// How many cells `Order::Loose` chooses among. Three make each tree different, yet keep it small.
const LOOSE_CHOICES: usize = 3;
/// Impurities are rounded to one part in this, so that a tie doesn't hang on the order of a sum.
const IMPURITY_STEPS: f64 = 1e7;

/// Which cell is tested next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// The free cell farthest from the median of the free ones
    #[default]
    Extreme,
    /// Any of the three farthest from that median
    Loose,
    /// The heaviest free cell
    Heaviest,
    /// One shuffled order for the whole tree
    Fixed,
    /// Any free cell
    Random,
    /// The one that tells most about the winner, as ID3 chooses
    Gain,
    /// The one that leaves the least Gini impurity, as CART chooses
    Gini,
}

impl Order {
    /// `Gain` and `Gini` grow trees like the real one, whose published counts suggest that it
    /// speaks the smaller branch first.
    pub fn usual_first(self) -> First {
        if matches!(self, Order::Gain | Order::Gini) { First::Smaller } else { First::Leaf }
    }
}

/// Which branch of a test is spoken first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum First {
    /// One that names a winner at once, if there is one
    #[default]
    Leaf,
    /// Either
    Either,
    /// The one with fewer nodes
    Smaller,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub order: Order,
    pub first: First,
    /// The chance of testing on although the winner is certain.
    pub redundant: f64,
}

#[cfg(test)]
impl Style {
    pub fn varied(rng: &mut Rng) -> Style {
        use Order::*;
        Style {
            order: [Extreme, Loose, Heaviest, Fixed, Random, Gain, Gini][rng.usize(..7)],
            first: [First::Leaf, First::Either, First::Smaller][rng.usize(..3)],
            redundant: [0.0, 0.1][rng.usize(..2)],
        }
    }
}

/// Weights as the setter drew them: 16 distinct integers from 1 to 32 with an odd sum.
pub fn draw_weights(rng: &mut Rng) -> Weights {
    let mut pool: Vec<u32> = (1..=HEAVIEST).collect();
    loop {
        rng.shuffle(&mut pool);
        let weights = Weights(std::array::from_fn(|index| pool[index]));
        if weights.total(u16::MAX) % 2 == 1 {
            return weights;
        }
    }
}

/// A full board on which both marks weigh the same.
#[derive(Debug)]
pub struct Drawn(pub Board);

impl fmt::Display for Drawn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Drawn(board) = self;
        write!(f, "these weights leave the board {board} drawn; weights with an odd sum never draw")
    }
}

/// A tree can be grown only from weights that leave no board drawn.
pub fn check_draws(weights: &Weights) -> Result<(), Drawn> {
    match Board::all_full().find(|&board| weights.winner(board).is_none()) {
        None => Ok(()),
        Some(board) => Err(Drawn(board)),
    }
}

/// `weights` must leave no board drawn.
pub fn grow(weights: &Weights, style: Style, rng: &mut Rng) -> Tree {
    let sentences = grow_from(Board::default(), &weights.scale(), style, rng);
    Tree::parse(sentences).expect("grown chains are closed")
}

/// One chain, with its openers unspoken, that decides every way to fill `board`.
fn grow_from(board: Board, scale: &Scale, style: Style, rng: &mut Rng) -> Vec<Sentence> {
    let mut shuffled: Vec<Cell> = Cell::all().collect();
    rng.shuffle(&mut shuffled);
    Grower { scale, style, shuffled, rng }.chain(board, scale.certain_winner(board))
}

struct Grower<'a> {
    scale: &'a Scale,
    style: Style,
    shuffled: Vec<Cell>,
    rng: &'a mut Rng,
}

impl Grower<'_> {
    fn chain(&mut self, board: Board, winner: Option<Mark>) -> Vec<Sentence> {
        if let Some(winner) = winner {
            return vec![Sentence::Else { winner }];
        }
        let cell = self.next_cell(board);
        let mut branches = Mark::BOTH.map(|mark| (mark, self.stop_at(board.with(cell, mark))));
        self.rng.shuffle(&mut branches);
        if self.style.first == First::Leaf {
            branches.sort_by_key(|(_, winner)| winner.is_none());
        }
        let mut branches = branches
            .map(|(mark, winner)| (mark, winner, self.chain(board.with(cell, mark), winner)));
        if self.style.first == First::Smaller {
            branches.sort_by_key(|(.., chain)| {
                chain.iter().filter_map(|sentence| sentence.winner()).count()
            });
        }
        let [(mark, winner, inside), (.., rest)] = branches;
        let mut chain = vec![Sentence::Test { opener: Opener::Unspoken, cell, mark, winner }];
        if winner.is_none() {
            chain.extend(inside);
        }
        chain.extend(rest);
        chain
    }

    /// The winner to name at `board`, unless the tree tests on.
    fn stop_at(&mut self, board: Board) -> Option<Mark> {
        let forced = Mark::BOTH.iter().any(|&mark| board.count(mark) == MARKS_EACH);
        let winner = self.scale.certain_winner(board)?;
        if forced || self.rng.f64() >= self.style.redundant { Some(winner) } else { None }
    }

    fn next_cell(&mut self, board: Board) -> Cell {
        let weight = |cell: &Cell| self.scale.weights[cell.index()];
        let mut free: Vec<Cell> = self.scale.sorted(board.free()).rev().collect();
        let choices = match self.style.order {
            Order::Extreme | Order::Loose => {
                let median =
                    weight(&free[free.len() / 2]).midpoint(weight(&free[(free.len() - 1) / 2]));
                let distance = |cell: &Cell| (weight(cell) - median).abs();
                free.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
                if self.style.order == Order::Loose { LOOSE_CHOICES } else { 1 }
            }
            Order::Heaviest => 1,
            Order::Fixed => {
                free.sort_by_key(|cell| self.shuffled[cell.index()]);
                1
            }
            Order::Random => CELLS,
            Order::Gain => return self.purest_split(board, entropy),
            Order::Gini => return self.purest_split(board, |x, o| x * o / (x + o)),
        };
        free[self.rng.usize(..choices.min(free.len()))]
    }

    /// The first cell whose two branches have the least `impurity` of their wins for X and for O.
    fn purest_split(&self, board: Board, impurity: fn(f64, f64) -> f64) -> Cell {
        // By the cell, its mark and the winner.
        let mut counts = [[[0.0; 2]; 2]; CELLS];
        for full in board.fillings() {
            let winner = usize::from(self.scale.lead(full.x) < 0.0);
            for cell in cells_in(board.free()) {
                counts[cell.index()][usize::from(full.o & cell.bit() != 0)][winner] += 1.0;
            }
        }
        let left =
            |cell: &Cell| counts[cell.index()].map(|[x, o]| impurity(x, o)).iter().sum::<f64>();
        let purest =
            cells_in(board.free()).min_by_key(|cell| (left(cell) * IMPURITY_STEPS).round() as i64);
        purest.expect("an undecided board has a free cell")
    }
}

/// The winner's entropy in nats, summed over a branch in which X wins `x` boards and O wins `o`.
fn entropy(x: f64, o: f64) -> f64 {
    let times_log = |count: f64| count * count.max(1.0).ln();
    times_log(x + o) - times_log(x) - times_log(o)
}
