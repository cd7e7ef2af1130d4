//! Aligns sounds with the grammar: an edit distance to every sequence of sentences at once.

use std::ops::Range;

use super::costs::{self, Cost, NEVER};
use super::filler::Filler;
use super::grammar::{self, Input, NODES, Node, Transition, UNUSUAL_AT_MOST};
use super::phones::{Alphabet, Edge, Phone, Sound};

/// Sounds aligned at a time. It keeps costs and positions within a `PathEnd`.
pub const WINDOW: usize = 1024;

/// The cost of the best path to a point, above the position where its last step began.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PathEnd(u32);

impl PathEnd {
    pub const NONE: PathEnd = PathEnd(u32::MAX / 2);

    pub fn plus(self, cost: Cost) -> PathEnd {
        PathEnd(self.0 + (cost << 12))
    }

    fn leaving(self, position: usize) -> PathEnd {
        PathEnd(self.cost() << 12 | position as u32)
    }

    pub fn cost(self) -> Cost {
        self.0 >> 12
    }

    pub fn start(self) -> usize {
        (self.0 & 0xfff) as usize
    }
}

/// A word of the grammar, as states: one for each sound of each spelling, and one for its end.
struct WordStates {
    spellings: Vec<(Range<usize>, Cost)>,
    unsaid: Cost,
    end: usize,
}

pub struct Aligner {
    pub alphabet: Alphabet,
    pub steps: Vec<Transition>,
    /// For each step.
    words: Vec<Vec<WordStates>>,
    /// For each state, its sound and the cost of leaving that out.
    states: Vec<(u8, Cost)>,
    /// By the sound written, then the sound said.
    substitutions: Vec<[Cost; 256]>,
}

/// For each position between sounds, the best arrival by each step and at each node.
pub struct Lattice {
    arrivals: Vec<PathEnd>,
    nodes: Vec<[PathEnd; NODES.len()]>,
    steps: usize,
}

impl Lattice {
    pub fn arrival(&self, position: usize, step: usize) -> PathEnd {
        self.arrivals[position * self.steps + step]
    }

    pub fn cost(&self, position: usize, node: Node) -> Cost {
        self.nodes[position][node as usize].cost()
    }
}

impl Aligner {
    pub fn new() -> Aligner {
        let (alphabet, steps) = (Alphabet::new(), grammar::steps());
        let mut states = Vec::new();
        let words = steps.iter().map(|step| match &step.input {
            Input::Words(words) => {
                words.iter().map(|it| lay_out(it, &alphabet, &mut states)).collect()
            }
            _ => Vec::new(),
        });
        let words = words.collect();
        let row = |&written: &Sound| {
            let said = |index: usize| alphabet.sounds.get(index);
            std::array::from_fn(|it| said(it).map_or(NEVER, |&it| costs::substitution(it, written)))
        };
        let substitutions = alphabet.sounds.iter().map(row).collect();
        Aligner { alphabet, steps, words, states, substitutions }
    }

    pub fn sound(&self, phone: Phone) -> Sound {
        self.alphabet.sounds[usize::from(phone.sound)]
    }

    pub fn align(&self, phones: &[Phone]) -> Lattice {
        let steps = self.steps.len();
        let mut lattice =
            Lattice { arrivals: vec![PathEnd::NONE; steps], nodes: Vec::new(), steps };
        let mut states = vec![PathEnd::NONE; self.states.len()];
        let mut before_line = states.clone();
        let mut filler = Filler::new();
        self.settle(&mut lattice, PathEnd(0));
        for (position, &phone) in phones.iter().enumerate() {
            // A stray line may stand anywhere, even within a word.
            if phone.edge == Edge::Line {
                for (state, before) in states.iter_mut().zip(&mut before_line) {
                    *state = (*state).min(before.plus(filler.line_cost()));
                    *before = *state;
                }
            }
            let before = position.checked_sub(1).map(|before| self.sound(phones[before]));
            let insertion = costs::insertion(before, self.sound(phone));
            let entries = lattice.nodes[position].map(|node| node.leaving(position));
            // A window may start or end anywhere.
            let edge_before = if position == 0 { Edge::Line } else { phone.edge };
            let edge_after = phones.get(position + 1).map_or(Edge::Line, |next| next.edge);
            filler.advance(entries, edge_before, self.sound(phone));
            for (step, words) in self.steps.iter().zip(&self.words) {
                let entry = entries[step.from as usize];
                let arrival = match step.input {
                    Input::Words(_) => self.advance(words, entry, phone, insertion, &mut states),
                    Input::Filler => filler.exit(step.to, edge_after),
                    Input::Silence(_) => PathEnd::NONE,
                };
                let is_too_costly = step.is_unusual()
                    && arrival < PathEnd::NONE
                    && arrival.cost() > lattice.cost(arrival.start(), step.from) + UNUSUAL_AT_MOST;
                lattice.arrivals.push(if is_too_costly { PathEnd::NONE } else { arrival });
            }
            self.settle(&mut lattice, PathEnd::NONE);
        }
        lattice
    }

    /// Moves a phrase on by one sound, and returns the best path that ends it there.
    fn advance(
        &self,
        words: &[WordStates],
        mut entry: PathEnd,
        phone: Phone,
        insertion: Cost,
        states: &mut [PathEnd],
    ) -> PathEnd {
        let substitutions = &self.substitutions[usize::from(phone.sound)];
        let mut exit = PathEnd::NONE;
        for word in words {
            exit = exit.plus(word.unsaid);
            for (range, cost) in &word.spellings {
                // The state before this one, without and with the new sound.
                let (mut without, mut with) = (entry, PathEnd::NONE);
                let said = &self.states[range.clone()];
                for (state, &(sound, deletion)) in states[range.clone()].iter_mut().zip(said) {
                    let here = without.plus(deletion).min(*state);
                    let matched = without.plus(substitutions[usize::from(sound)]);
                    with = matched.min(here.plus(insertion)).min(with.plus(deletion));
                    (without, *state) = (here, with);
                }
                exit = exit.min(with.plus(*cost));
            }
            entry = entry.plus(word.unsaid).min(states[word.end]);
            states[word.end] = exit;
        }
        exit
    }

    /// Settles the nodes at the newest position, and takes the silent steps between them.
    fn settle(&self, lattice: &mut Lattice, between: PathEnd) {
        let position = lattice.nodes.len();
        let mut nodes = [PathEnd::NONE; NODES.len()];
        nodes[Node::Between as usize] = between;
        for (step, arrival) in
            self.steps.iter().zip(&mut lattice.arrivals[position * lattice.steps..])
        {
            if let Input::Silence(cost) = step.input {
                *arrival = nodes[step.from as usize].leaving(position).plus(cost);
            }
            nodes[step.to as usize] = nodes[step.to as usize].min(*arrival);
        }
        lattice.nodes.push(nodes);
    }
}

fn lay_out(
    word: grammar::Spellings,
    alphabet: &Alphabet,
    states: &mut Vec<(u8, Cost)>,
) -> WordStates {
    let (mut spellings, mut unsaid) = (Vec::new(), NEVER);
    for &(group, cost) in word {
        for spelling in group.split(' ') {
            let start = states.len();
            let phones = alphabet.phones(spelling, 0..spelling.len(), usize::MAX);
            let sound = |phone: &Phone| alphabet.sounds[usize::from(phone.sound)];
            states.extend(phones.iter().map(|it| (it.sound, costs::deletion(sound(it)))));
            if phones.is_empty() {
                unsaid = cost;
            } else {
                spellings.push((start..states.len(), cost));
            }
        }
    }
    states.push((0, NEVER));
    WordStates { spellings, unsaid, end: states.len() - 1 }
}
