//! How well one heard sentence fits each thing that may have been said.

use kipagen_captions::sentences::{ELSE, ending};
use kipagen_rule::board::CELLS;
use kipagen_rule::sentence::Sentence;

/// The chance of one heard sentence, word by word, for each value that the word may have had.
#[derive(Clone)]
pub struct Emission {
    pub opener: [f32; 3],
    pub cell: [f32; CELLS],
    pub mark: [f32; 2],
    pub ending: [f32; 3],
    /// The chance of the whole sentence if it stands for nothing that was said.
    pub unsaid: f32,
}

impl Emission {
    /// For a sentence that the recogniser never wrote, which fits anything equally.
    pub const UNWRITTEN: Emission = Emission {
        opener: [1.0; 3],
        cell: [1.0; CELLS],
        mark: [1.0; 2],
        ending: [1.0; 3],
        unsaid: 1.0,
    };

    pub fn of(&self, said: Sentence) -> f32 {
        let before_ending = match said {
            Sentence::Else { .. } => self.opener[ELSE],
            Sentence::Test { opener, cell, mark, .. } => {
                self.opener[opener as usize] * self.cell[cell.index()] * self.mark[mark as usize]
            }
        };
        self.ending[ending(said.winner())] * before_ending
    }

    /// Divides by the likeliest sentence's chance. No word can then make a reading likelier, so a
    /// search may give up a sentence as soon as some of its words make it too unlikely.
    pub fn normalised(mut self) -> Emission {
        let test = scale_to_one(&mut self.cell) * scale_to_one(&mut self.mark);
        for chance in &mut self.opener[..ELSE] {
            *chance *= test;
        }
        self.unsaid /= scale_to_one(&mut self.opener) * scale_to_one(&mut self.ending);
        self
    }
}

/// Divides `chances` by the largest of them, and gives that.
fn scale_to_one(chances: &mut [f32]) -> f32 {
    let most = chances.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    for chance in chances {
        *chance /= most;
    }
    most
}
