//! A rule tree for given weights.

use fastrand::Rng;

use crate::board::{Board, CELLS, Cell, MARKS_EACH, Mark};
use crate::deriving::sentences::{Opener, Sentence};
use crate::deriving::tree::Tree;
use crate::deriving::weights::{Scale, Weights};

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
}

/// Which branch of a test is spoken first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum First {
    /// One that names a winner at once, if there is one
    #[default]
    Leaf,
    /// Either
    Either,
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
            order: [Extreme, Loose, Heaviest, Fixed, Random][rng.usize(..5)],
            first: [First::Leaf, First::Either][rng.usize(..2)],
            redundant: [0.0, 0.1][rng.usize(..2)],
        }
    }
}

/// `weights` must leave no board drawn.
pub fn grow(weights: &Weights, style: Style, rng: &mut Rng) -> Tree {
    let sentences = grow_from(Board::default(), &weights.scale(), style, rng);
    Tree::parse(sentences).expect("grown chains are closed")
}

/// One chain, with its openers unspoken, that decides every way to fill `board`.
pub fn grow_from(board: Board, scale: &Scale, style: Style, rng: &mut Rng) -> Vec<Sentence> {
    let mut shuffled: Vec<Cell> = Cell::all().collect();
    rng.shuffle(&mut shuffled);
    let mut grower = Grower { scale, style, shuffled, rng, sentences: Vec::new() };
    let winner = scale.certain_winner(board);
    grower.chain(board, winner);
    grower.sentences
}

struct Grower<'a> {
    scale: &'a Scale,
    style: Style,
    shuffled: Vec<Cell>,
    rng: &'a mut Rng,
    sentences: Vec<Sentence>,
}

impl Grower<'_> {
    fn chain(&mut self, board: Board, winner: Option<Mark>) {
        if let Some(winner) = winner {
            return self.sentences.push(Sentence::Else { winner });
        }
        let cell = self.next_cell(board);
        let mut branches = Mark::BOTH.map(|mark| (mark, self.stop_at(board.with(cell, mark))));
        self.rng.shuffle(&mut branches);
        if self.style.first == First::Leaf {
            branches.sort_by_key(|(_, winner)| winner.is_none());
        }
        let [(mark, winner), (other, other_winner)] = branches;
        self.sentences.push(Sentence::Test { opener: Opener::Unspoken, cell, mark, winner });
        if winner.is_none() {
            self.chain(board.with(cell, mark), None);
        }
        self.chain(board.with(cell, other), other_winner);
    }

    fn stop_at(&mut self, board: Board) -> Option<Mark> {
        let forced = Mark::BOTH.iter().any(|&mark| board.count(mark) == MARKS_EACH);
        self.scale
            .certain_winner(board)
            .filter(|_| forced || self.rng.f64() >= self.style.redundant)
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
                if self.style.order == Order::Loose { 3 } else { 1 }
            }
            Order::Heaviest => 1,
            Order::Fixed => {
                free.sort_by_key(|cell| self.shuffled[cell.index()]);
                1
            }
            Order::Random => CELLS,
        };
        free[self.rng.usize(..choices.min(free.len()))]
    }
}
