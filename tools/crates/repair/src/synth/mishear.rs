//! Simulated recognition errors that change the meaning.

use fastrand::Rng;
use kipagen_rule::board::Cell;
use kipagen_rule::sentence::{Opener, Sentence};

use super::Errors;

#[derive(Clone, Copy)]
enum Mishearing {
    Row,
    Column,
    Mark,
    Winner,
    Opener,
    LostEnding,
    Lost,
    Doubled,
}

/// Gives each sentence one fault, of any kind that it can have, with the chance `rate`.
pub fn mishear(sentences: &[Sentence], rate: f64, errors: Errors, rng: &mut Rng) -> Vec<Sentence> {
    let mut clips = errors.clips();
    let mut hear = |said| if rng.f64() < rate { with_fault(said, rng) } else { vec![said] };
    sentences.iter().flat_map(|&said| clips.hear(said, &mut hear)).collect()
}

fn with_fault(said: Sentence, rng: &mut Rng) -> Vec<Sentence> {
    use Mishearing::*;
    let mut heard = said;
    while heard == said {
        let fault = [Row, Column, Mark, Winner, Opener, LostEnding, Lost, Doubled][rng.usize(..8)];
        match (fault, &mut heard) {
            (Lost, _) => return vec![],
            (Doubled, _) => return vec![said, said],
            (Row, Sentence::Test { cell, .. }) => {
                *cell = Cell::at(another(cell.row(), rng), cell.column())
            }
            (Column, Sentence::Test { cell, .. }) => {
                *cell = Cell::at(cell.row(), another(cell.column(), rng))
            }
            (Mark, Sentence::Test { mark, .. }) => *mark = mark.other(),
            (Winner, Sentence::Test { winner: Some(winner), .. } | Sentence::Else { winner }) => {
                *winner = winner.other()
            }
            (Opener, Sentence::Test { opener, .. }) => {
                *opener = if *opener == self::Opener::If {
                    self::Opener::ElseIf
                } else {
                    self::Opener::If
                }
            }
            (LostEnding, Sentence::Test { winner, .. }) => *winner = None,
            (_, Sentence::Else { .. }) | (Winner, _) => {}
        }
    }
    vec![heard]
}

fn another(number: u8, rng: &mut Rng) -> u8 {
    (number + rng.u8(..3)) % 4 + 1
}
