//! Sentences to a rule tree, and the tree to the winner of every full board.

mod parse;

pub use parse::{Flaw, MAX_NESTING};

use crate::board::{Board, CELLS, Cell, MARKS_EACH, Mark, Results};
use crate::sentence::Sentence;

/// Sentences that form one whole if / else-if / else. The list of sentences is itself the tree: a
/// test that holds leads to its winner or to the next sentence, and one that fails jumps ahead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    sentences: Vec<Sentence>,
    /// For each test, the sentence that goes on with its chain.
    otherwise: Vec<usize>,
}

/// A point in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Leaf { sentence: usize, winner: Mark },
    Test { sentence: usize, cell: Cell, mark: Mark },
}

impl Tree {
    /// None of these has an unspoken opener.
    pub fn sentences(&self) -> &[Sentence] {
        &self.sentences
    }

    /// Tests and leaves together.
    pub fn node_count(&self) -> usize {
        let leaves = self.sentences.iter().filter_map(|sentence| sentence.winner()).count();
        2 * leaves - 1
    }

    pub fn root(&self) -> Node {
        self.node(0)
    }

    /// Where the test in `sentence` leads when it holds, or when it fails.
    pub fn branch(&self, sentence: usize, holds: bool) -> Node {
        match (holds, self.sentences[sentence].winner()) {
            (true, Some(winner)) => Node::Leaf { sentence, winner },
            (true, None) => self.node(sentence + 1),
            (false, _) => self.node(self.otherwise[sentence]),
        }
    }

    fn node(&self, sentence: usize) -> Node {
        match self.sentences[sentence] {
            Sentence::Test { cell, mark, .. } => Node::Test { sentence, cell, mark },
            Sentence::Else { winner } => Node::Leaf { sentence, winner },
        }
    }

    /// The nodes that a full board passes, from the root to its leaf.
    pub fn path(&self, full: Board) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(self.root()), move |&node| match node {
            Node::Test { sentence, cell, mark } => {
                Some(self.branch(sentence, full.get(cell) == Some(mark)))
            }
            Node::Leaf { .. } => None,
        })
    }

    /// The sentence that names the winner of a full board, and that winner.
    pub fn decide(&self, full: Board) -> (usize, Mark) {
        match self.path(full).last() {
            Some(Node::Leaf { sentence, winner }) => (sentence, winner),
            _ => unreachable!("a path ends at a leaf"),
        }
    }

    /// Each node that some full board passes, with the marks tested on the way there.
    fn reachable(&self) -> impl Iterator<Item = (Node, Board)> {
        let mut waiting = vec![(self.root(), Board::default())];
        std::iter::from_fn(move || {
            let (node, board) = waiting.pop()?;
            if let Node::Test { sentence, cell, mark } = node {
                for held in Mark::BOTH {
                    let next = board.with(cell, held);
                    if next.x & next.o == 0 && next.count(held) <= MARKS_EACH {
                        waiting.push((self.branch(sentence, held == mark), next));
                    }
                }
            }
            Some((node, board))
        })
    }

    /// Whether it asks about a cell twice, or provides for nine of a mark.
    pub fn has_dead_branch(&self) -> bool {
        self.reachable().count() < self.node_count()
    }

    /// The first sentence that asks about a cell which the tests above it have settled.
    pub fn asks_twice(&self) -> Option<(usize, Cell)> {
        let again = self.reachable().filter_map(|(node, board)| match node {
            Node::Test { sentence, cell, .. } => board.get(cell).map(|_| (sentence, cell)),
            Node::Leaf { .. } => None,
        });
        again.min()
    }

    /// Who wins each full board. Each node is visited once, with all the boards that reach it, so a
    /// long chain is not walked again for every board.
    pub fn results(&self) -> Results {
        let mut winners = vec![Mark::O; 1 << CELLS];
        for (node, board) in self.reachable() {
            if let Node::Leaf { winner: Mark::X, .. } = node {
                // Sets that make no full board are never looked up, so they need no sorting out.
                board.sets_for_x().for_each(|x| winners[usize::from(x)] = Mark::X);
            }
        }
        Results::new(|board| winners[usize::from(board.x)])
    }

    /// The clean transcript, a sentence a line.
    pub fn text(&self) -> String {
        self.sentences.iter().map(|sentence| format!("{sentence}\n")).collect()
    }
}

#[cfg(test)]
mod tests;
