//! The local judge's cases, with their right answers.

pub mod bracket;
pub mod folder;
pub mod kipa;
pub mod runner;

use fastrand::Rng;

use crate::tournament::Tournament;

pub struct Case {
    pub name: String,
    pub exercise: Exercise,
}

pub enum Exercise {
    /// The program reads all of `input` and should print `expected`.
    Batch {
        input: String,
        expected: String,
    },
    Dialogue(Tournament),
}

/// Which random cases to make.
#[derive(Clone, Copy)]
pub struct Seeded {
    pub seed: u64,
    pub count: u16,
}

impl Seeded {
    /// `make` also gets the case's number. A case is the same however many follow it.
    fn cases(self, make: impl Fn(&mut Rng, usize) -> Exercise) -> impl Iterator<Item = Case> {
        let mut rng = Rng::with_seed(self.seed);
        (1..=usize::from(self.count)).map(move |number| Case {
            name: format!("random-{number:02}"),
            exercise: make(&mut rng, number),
        })
    }
}
