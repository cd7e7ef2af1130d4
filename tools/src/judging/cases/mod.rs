//! The local judge's cases, and what counts as a right answer. It runs nothing itself.

pub mod bracket;
pub mod folder;
pub mod kipa;
pub mod runner;

use fastrand::Rng;

pub struct Case {
    pub name: String,
    pub task: Task,
}

pub enum Task {
    /// The program reads all of `input` and should print `expected`.
    Batch {
        input: String,
        expected: String,
    },
    Dialogue(bracket::Tournament),
}

/// Which random cases to make.
#[derive(Clone, Copy, clap::Args)]
pub struct Seeded {
    /// The seed of the random cases
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// How many random cases follow the built-in ones
    #[arg(long, default_value_t = 30, value_name = "N", value_parser = clap::value_parser!(u16).range(..=2000))]
    count: u16,
}

impl Seeded {
    /// `make` also gets the case's number. A case is the same however many follow it.
    fn cases(self, make: impl Fn(&mut Rng, usize) -> Task) -> impl Iterator<Item = Case> {
        let mut rng = Rng::with_seed(self.seed);
        (1..=usize::from(self.count)).map(move |number| Case {
            name: format!("random-{number:02}"),
            task: make(&mut rng, number),
        })
    }
}
