//! What a result rests on with nothing to confirm it, and where in the text that can be checked.

use kipagen_captions::sentences::Heard;
use kipagen_rule::board::{CELLS, Cell};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::Weights;

use super::reading::{Names, Step};
use super::search::DOUBT_MARGIN;

/// One sentence that was said.
#[derive(Clone, Debug)]
pub struct Spot {
    /// The heard sentence that it is or, if it was lost, the one after it.
    pub at: usize,
    pub is_lost: bool,
    /// What it may be, the likeliest first.
    pub choices: Vec<Sentence>,
}

impl Spot {
    pub fn heard(at: usize) -> Spot {
        Spot { at, is_lost: false, choices: Vec::new() }
    }

    pub(super) fn of(step: &Step) -> Spot {
        Spot { at: step.at, is_lost: step.is_loss(), choices: step.said().into_iter().collect() }
    }

    pub(super) fn lost_before(at: usize) -> Spot {
        Spot { is_lost: true, ..Spot::heard(at) }
    }

    /// Whatever follows the last heard sentence.
    pub fn after(heard: &[Heard]) -> Spot {
        Spot::lost_before(heard.len())
    }

    pub(super) fn is_answered(&self, heard: &[Heard]) -> bool {
        !self.is_lost && heard[self.at].answer.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Matter {
    /// These cells could have each other's weights.
    Names(u16),
    /// The first cell is never named, so the second could be it, always misheard.
    Unnamed(Cell, Cell),
    /// Only answers name it, and nothing confirms any of them.
    Answered(Cell),
    /// A path tests it a second time.
    AskedTwice(Cell),
    /// That of a test near the root.
    Mark,
    Numbers,
    /// No rule was found, and knowing this sentence may lead to one.
    Anything,
}

#[derive(Clone, Debug)]
pub struct Doubt {
    pub matter: Matter,
    /// In the order of the text. Hearing any one of these settles it.
    pub spots: Vec<Spot>,
    /// How far the alternative is behind, in nats.
    pub margin: f32,
}

/// The gravest first. Of those about as grave, the one that bears on most sentences says most.
pub fn sort(doubts: &mut [Doubt]) {
    doubts.sort_by_key(|it| {
        ((2.0 * it.margin + 0.5).floor() as i32, std::cmp::Reverse(it.spots.len()))
    });
}

/// Mishearings that leave no trace. If a cell is always heard as one in its row or column that the
/// rule never names, the text is a flawless one of a rule with those two weights exchanged.
pub fn unseen(
    tree: &Tree,
    origins: &[Option<usize>],
    weights: &Weights,
    heard: &[Heard],
) -> Vec<Doubt> {
    let mut mentions: [Vec<(usize, Sentence)>; CELLS] = Default::default();
    for (&sentence, &origin) in tree.sentences().iter().zip(origins) {
        if let Some((cell, at)) = sentence.cell().zip(origin) {
            mentions[cell.index()].push((at, sentence));
        }
    }
    let mut doubts = Vec::new();
    let is_confirmed =
        |cell: Cell| mentions[cell.index()].iter().any(|it| heard[it.0].is_confirmed());
    for (cell, mentions) in Cell::all().zip(&mentions) {
        let is_answered = |&(at, _): &(usize, Sentence)| heard[at].answer.is_some();
        if !mentions.is_empty() && mentions.iter().all(is_answered) && !is_confirmed(cell) {
            let spots = mentions.iter().map(|&(at, _)| Spot::heard(at)).collect();
            doubts.push(Doubt {
                matter: Matter::Answered(cell),
                spots,
                margin: DOUBT_MARGIN - 1.0,
            });
        }
    }
    for unnamed in Cell::all().filter(|cell| mentions[cell.index()].is_empty()) {
        for named in
            Cell::all().filter(|it| it.row() == unnamed.row() || it.column() == unnamed.column())
        {
            let mentions = &mentions[named.index()];
            if mentions.is_empty()
                || weights.0[named.index()] == weights.0[unnamed.index()]
                || is_confirmed(named)
            {
                continue;
            }
            let spot = |&(at, said): &(usize, Sentence)| {
                let other = Names::cycle(&[named, unnamed]).of(said);
                Spot { choices: vec![said, other], ..Spot::heard(at) }
            };
            // The fewer mentions would have to be wrong, the likelier that is.
            let margin = DOUBT_MARGIN + (mentions.len() as f32).ln();
            doubts.push(Doubt {
                matter: Matter::Unnamed(unnamed, named),
                spots: mentions.iter().map(spot).collect(),
                margin,
            });
        }
    }
    sort(&mut doubts);
    doubts
}
