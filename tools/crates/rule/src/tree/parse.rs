//! Checking that sentences nest.

use super::Tree;
use crate::sentence::{Opener, Sentence};

/// A tree that never tests a cell twice nests 16 deep at most.
pub const MAX_NESTING: usize = 64;

/// Why sentences are no tree. The numbers are indices of sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Empty,
    /// A chain has to open here, and doesn't.
    ExpectedIf {
        at: usize,
    },
    /// A chain opens where the one opened earlier has to go on.
    UnexpectedIf {
        at: usize,
        opened: usize,
    },
    /// The outermost chain is closed, and there is more.
    Trailing {
        at: usize,
    },
    Unclosed {
        opened: usize,
    },
    TooDeep {
        at: usize,
    },
}

impl Flaw {
    /// The sentence at which it shows. None if that is at the end.
    pub fn at(self) -> Option<usize> {
        match self {
            Flaw::Empty | Flaw::Unclosed { .. } => None,
            Flaw::ExpectedIf { at }
            | Flaw::UnexpectedIf { at, .. }
            | Flaw::Trailing { at }
            | Flaw::TooDeep { at } => Some(at),
        }
    }
}

struct Chain {
    opened: usize,
    last_test: usize,
}

impl Tree {
    pub fn parse(mut sentences: Vec<Sentence>) -> Result<Tree, Flaw> {
        let mut otherwise = vec![0; sentences.len()];
        let mut open: Vec<Chain> = Vec::new();
        let mut chain_due = true;
        for (at, sentence) in sentences.iter_mut().enumerate() {
            if chain_due {
                let Sentence::Test { opener: opener @ (Opener::If | Opener::Unspoken), .. } =
                    sentence
                else {
                    return Err(Flaw::ExpectedIf { at });
                };
                if open.len() == MAX_NESTING {
                    return Err(Flaw::TooDeep { at });
                }
                *opener = Opener::If;
                open.push(Chain { opened: at, last_test: at });
            } else {
                let Chain { opened, last_test } = open.pop().ok_or(Flaw::Trailing { at })?;
                otherwise[last_test] = at;
                if let Sentence::Test { opener, .. } = sentence {
                    if *opener == Opener::If {
                        return Err(Flaw::UnexpectedIf { at, opened });
                    }
                    *opener = Opener::ElseIf;
                    open.push(Chain { opened, last_test: at });
                }
            }
            chain_due = sentence.winner().is_none();
        }
        match open.last() {
            Some(chain) => Err(Flaw::Unclosed { opened: chain.opened }),
            None if sentences.is_empty() => Err(Flaw::Empty),
            None => Ok(Tree { sentences, otherwise }),
        }
    }
}
