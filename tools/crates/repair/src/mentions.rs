//! Doubts that no search finds, since the text is flawless either way. Only hearing a mention of
//! the cell can settle them.

use kipagen_captions::sentences::Heard;
use kipagen_rule::board::{CELLS, Cell};
use kipagen_rule::published::{self, FIRST_RULE};
use kipagen_rule::sentence::Sentence;
use kipagen_rule::tree::Tree;
use kipagen_rule::weights::Weights;

use crate::doubts::{self, Doubt, Matter, Spot};
use crate::reading::Names;
use crate::search::DOUBT_MARGIN;
use crate::text::FitsSample;

/// The margin of a doubt that comes from nothing but a person's word: the text is not against it.
pub const ONLY_ANSWERED: f32 = 3.0;

/// Where each cell of a tree was heard.
pub struct Mentions<'a> {
    tree: &'a Tree,
    heard: &'a [Heard],
    /// The heard sentence, and what the tree has for it.
    by_cell: [Vec<(usize, Sentence)>; CELLS],
}

/// A rule with two of its cells exchanged.
pub struct Exchanged {
    pub cells: [Cell; 2],
    pub tree: Tree,
    pub weights: Weights,
}

impl<'a> Mentions<'a> {
    /// `origins` has, for each sentence of the tree, which of `heard` it is.
    pub fn new(tree: &'a Tree, origins: &[Option<usize>], heard: &'a [Heard]) -> Mentions<'a> {
        let mut by_cell: [Vec<(usize, Sentence)>; CELLS] = Default::default();
        for (&sentence, &origin) in tree.sentences().iter().zip(origins) {
            if let Some((cell, at)) = sentence.cell().zip(origin) {
                by_cell[cell.index()].push((at, sentence));
            }
        }
        Mentions { tree, heard, by_cell }
    }

    fn of(&self, cell: Cell) -> &[(usize, Sentence)] {
        &self.by_cell[cell.index()]
    }

    /// Whether an answer names `cell` where the tree does.
    pub fn is_answered(&self, cell: Cell) -> bool {
        let agrees = |heard: &Heard, said| heard.answer.is_some() && heard.says(said);
        self.of(cell).iter().any(|&(at, said)| agrees(&self.heard[at], said))
    }

    /// If a cell is always heard as one in its row or column that the rule never names, the text is a
    /// flawless one of a rule with those two weights exchanged.
    pub fn unnamed(&self, weights: &Weights, fits_sample: FitsSample) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for unnamed in Cell::all().filter(|&cell| self.of(cell).is_empty()) {
            for named in Cell::all().filter(|&cell| !self.of(cell).is_empty()) {
                let is_in_line = named.row() == unnamed.row() || named.column() == unnamed.column();
                let rival = exchange(weights, [named, unnamed]);
                if is_in_line && rival != *weights && fits_sample(&rival) {
                    doubts.push(Doubt {
                        matter: Matter::Unnamed(unnamed, named),
                        spots: self.spots([named, unnamed]),
                        // The fewer mentions would have to be wrong, the likelier that is.
                        margin: DOUBT_MARGIN + (self.of(named).len() as f32).ln(),
                    });
                }
            }
        }
        doubts::sort(&mut doubts);
        doubts
    }

    /// The cells that answers name, and nothing else.
    pub fn only_answered(&self, weights: &Weights, fits_sample: FitsSample) -> Vec<Doubt> {
        let is_like_real = published::is_like_real(self.tree.sentences(), weights);
        let is_in_doubt = |&cell: &Cell| {
            let was_written = |&(at, _): &(usize, Sentence)| {
                let heard = &self.heard[at];
                let written = heard.written().and_then(Heard::best).and_then(Sentence::cell);
                heard.answer.is_none() || written == Some(cell)
            };
            // The published first rule confirms an answer as well as a second one does.
            let is_published = is_like_real && FIRST_RULE.get(cell).is_some();
            let mut rivals = Cell::all().map(|other| exchange(weights, [cell, other]));
            !self.of(cell).is_empty()
                && !self.of(cell).iter().any(was_written)
                && !is_published
                && rivals.any(|rival| rival != *weights && fits_sample(&rival))
        };
        let doubt = |cell| Doubt {
            matter: Matter::Answered(cell),
            spots: self.of(cell).iter().map(|&(at, said)| self.against_written(at, said)).collect(),
            margin: ONLY_ANSWERED,
        };
        Cell::all().filter(is_in_doubt).map(doubt).collect()
    }

    /// A sentence that is `said` by an answer, and may be what the recogniser wrote instead.
    pub fn against_written(&self, at: usize, said: Sentence) -> Spot {
        let written = self.heard[at].written().and_then(Heard::best);
        let other = written.filter(|written| written.bare() != said.bare());
        Spot { choices: [said].into_iter().chain(other).collect(), ..Spot::heard(at) }
    }

    /// The rule that would open as the real one does, if two cells that sound alike were exchanged.
    pub fn with_first_rule(&self, weights: &Weights) -> Option<Exchanged> {
        let sentences = self.tree.sentences();
        if published::has_first_rule(sentences) || !published::could_be_drawn(weights) {
            return None;
        }
        let renamed = |cells: [Cell; 2], count: usize| -> Vec<Sentence> {
            sentences.iter().take(count).map(|&said| Names::cycle(&cells).of(said)).collect()
        };
        let mut pairs = Cell::all().flat_map(|a| Cell::all().map(move |b| [a, b]));
        let cells = pairs.find(|&[a, b]| {
            let opening = FIRST_RULE.marks() as usize;
            a < b && sound_alike(a, b) && published::has_first_rule(&renamed([a, b], opening))
        })?;
        let tree = Tree::parse(renamed(cells, sentences.len())).ok()?;
        Some(Exchanged { cells, tree, weights: exchange(weights, cells) })
    }

    /// The mentions of either cell, each of which may be of the other.
    pub fn spots(&self, cells: [Cell; 2]) -> Vec<Spot> {
        let spot = |&(at, said): &(usize, Sentence)| Spot {
            choices: vec![said, Names::cycle(&cells).of(said)],
            ..Spot::heard(at)
        };
        let mut spots: Vec<Spot> = cells.iter().flat_map(|&cell| self.of(cell)).map(spot).collect();
        spots.sort_by_key(|spot| spot.at);
        spots
    }
}

fn exchange(weights: &Weights, cells: [Cell; 2]) -> Weights {
    Weights(Names::cycle(&cells).carry(weights.0))
}

/// 일 sounds like 이, and 삼 like 사.
fn sound_alike(a: Cell, b: Cell) -> bool {
    a.row().div_ceil(2) == b.row().div_ceil(2) && a.column().div_ceil(2) == b.column().div_ceil(2)
}
