//! A finding that an answer has overturned.
//!
//! The search bends its reading to suit the answers, and its rivals are variations of that reading.
//! So an answer can seem to speak against a rival that has explained it before. A former finding
//! stays a rival in its own right, and only an answer where the two readings differ counts against it.

use kipagen_captions::sentences::Heard;
use kipagen_repair::doubts::{Doubt, Matter, Spot};
use kipagen_repair::mentions::ONLY_ANSWERED;
use kipagen_rule::board::Cell;
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::Weights;
use rustc_hash::FxHashMap;

pub struct Former {
    pub weights: Weights,
    /// What it took each written sentence for, by where that starts in the text.
    readings: FxHashMap<usize, Sentence>,
}

/// Each sentence of a tree that the recogniser wrote, with its place among `heard`.
fn written<'a>(
    tree: &'a Tree,
    origins: &'a [Option<usize>],
    heard: &'a [Heard],
) -> impl Iterator<Item = (usize, Sentence)> {
    let placed =
        origins.iter().zip(tree.sentences()).filter_map(|(&origin, &said)| Some((origin?, said)));
    placed.filter(|&(at, _)| heard[at].written().is_some())
}

impl Former {
    pub fn new(
        weights: Weights,
        tree: &Tree,
        origins: &[Option<usize>],
        heard: &[Heard],
    ) -> Former {
        let readings = written(tree, origins, heard).map(|(at, said)| (heard[at].span.start, said));
        Former { weights, readings: readings.collect() }
    }

    /// The doubt that it casts on another rule. None if they read every written sentence alike.
    pub fn doubt(
        &self,
        weights: &Weights,
        tree: &Tree,
        origins: &[Option<usize>],
        heard: &[Heard],
    ) -> Option<Doubt> {
        let is_moved = |cell: &Cell| weights.0[cell.index()] != self.weights.0[cell.index()];
        let names_moved = |sentence: Sentence| sentence.cell().is_some_and(|cell| is_moved(&cell));
        let spot = |(at, ours): (usize, Sentence)| {
            let theirs = *self.readings.get(&heard[at].span.start)?;
            let tells = ours.bare() != theirs.bare() && (names_moved(ours) || names_moved(theirs));
            tells.then(|| Spot { choices: vec![ours, theirs], ..Spot::heard(at) })
        };
        let spots: Vec<Spot> = written(tree, origins, heard).filter_map(spot).collect();
        let [mut ours, mut theirs] = [weights.0, self.weights.0];
        ours.sort_unstable();
        theirs.sort_unstable();
        let matter = if ours == theirs {
            Matter::Names(Cell::all().filter(is_moved).map(Cell::bit).sum())
        } else {
            Matter::Numbers
        };
        (!spots.is_empty()).then_some(Doubt { matter, spots, margin: ONLY_ANSWERED })
    }
}
