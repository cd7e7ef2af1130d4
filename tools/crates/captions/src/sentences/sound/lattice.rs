//! Aligns sounds with the grammar: an edit distance to every sequence of sentences at once.

use std::ops::Range;

use super::costs::{self, Cost, NEVER};
use super::filler::Filler;
use super::grammar::{self, JUNCTIONS, Junction, Transition, UNUSUAL_AT_MOST, Utterance};
use super::path_end::PathEnd;
use super::phones::{Alphabet, Phone, Seam, Sound};

/// A word of the grammar, as states: one for each sound of each spelling, and one for its end.
struct WordStates {
    spellings: Vec<(Range<usize>, Cost)>,
    /// The cost of leaving the word out.
    unsaid: Cost,
    end: usize,
}

pub struct Aligner {
    pub alphabet: Alphabet,
    pub steps: Vec<Transition>,
    /// The words of each step.
    words: Vec<Vec<WordStates>>,
    /// For each state, its sound and the cost of leaving that out.
    states: Vec<(u8, Cost)>,
    /// Indexed by the sound written, then the sound said. With 256 in a row, a `u8` needs no check.
    substitutions: Vec<[Cost; 256]>,
}

/// For each position between sounds, the best arrival by each step and at each junction.
pub struct Lattice {
    arrivals: Vec<PathEnd>,
    junctions: Vec<[PathEnd; JUNCTIONS.len()]>,
    steps: usize,
}

impl Lattice {
    pub fn arrival(&self, position: usize, step: usize) -> PathEnd {
        self.arrivals[position * self.steps + step]
    }

    pub fn cost(&self, position: usize, junction: Junction) -> Cost {
        self.junctions[position][junction as usize].cost()
    }
}

impl Aligner {
    pub fn new() -> Aligner {
        let alphabet = Alphabet::new();
        let steps = grammar::steps();
        let mut states = Vec::new();
        let words = steps.iter().map(|step| match &step.utterance {
            Utterance::Words(words) => {
                words.iter().map(|word| lay_out(word, &alphabet, &mut states)).collect()
            }
            _ => Vec::new(),
        });
        let words = words.collect();
        let row = |&written: &Sound| {
            std::array::from_fn(|index| match alphabet.sounds.get(index) {
                Some(&said) => costs::substitution(said, written),
                None => NEVER,
            })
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
            Lattice { arrivals: vec![PathEnd::NONE; steps], junctions: Vec::new(), steps };
        let mut states = vec![PathEnd::NONE; self.states.len()];
        let mut before_line = states.clone();
        let mut filler = Filler::new();
        self.settle(&mut lattice, PathEnd::START);
        for (position, &phone) in phones.iter().enumerate() {
            // A stray line may stand anywhere, even within a word.
            if phone.seam == Seam::Line {
                for (state, before) in states.iter_mut().zip(&mut before_line) {
                    *state = (*state).min(before.plus(filler.line_cost()));
                    *before = *state;
                }
            }
            let before = position.checked_sub(1).map(|before| self.sound(phones[before]));
            let insertion = costs::insertion(before, self.sound(phone));
            let entries = lattice.junctions[position].map(|junction| junction.leaving(position));
            // A window may start or end anywhere.
            let seam_before = if position == 0 { Seam::Line } else { phone.seam };
            let seam_after = phones.get(position + 1).map_or(Seam::Line, |next| next.seam);
            filler.advance(entries, seam_before, self.sound(phone));
            for (step, words) in self.steps.iter().zip(&self.words) {
                let entry = entries[step.from as usize];
                let arrival = match step.utterance {
                    Utterance::Words(_) => {
                        self.advance(words, entry, phone, insertion, &mut states)
                    }
                    Utterance::Filler => filler.exit(step.to, seam_after),
                    Utterance::Silence(_) => PathEnd::NONE,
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
                // These are the paths to the state before this one, without and with the new sound.
                let mut without = entry;
                let mut with = PathEnd::NONE;
                let said = &self.states[range.clone()];
                for (state, &(sound, deletion)) in states[range.clone()].iter_mut().zip(said) {
                    let here = without.plus(deletion).min(*state);
                    let matched = without.plus(substitutions[usize::from(sound)]);
                    with = matched.min(here.plus(insertion)).min(with.plus(deletion));
                    without = here;
                    *state = with;
                }
                exit = exit.min(with.plus(*cost));
            }
            entry = entry.plus(word.unsaid).min(states[word.end]);
            states[word.end] = exit;
        }
        exit
    }

    /// Settles the junctions at the newest position, and takes the silent steps between them.
    fn settle(&self, lattice: &mut Lattice, between: PathEnd) {
        let position = lattice.junctions.len();
        let mut junctions = [PathEnd::NONE; JUNCTIONS.len()];
        junctions[Junction::Between as usize] = between;
        for (step, arrival) in
            self.steps.iter().zip(&mut lattice.arrivals[position * lattice.steps..])
        {
            if let Utterance::Silence(cost) = step.utterance {
                *arrival = junctions[step.from as usize].leaving(position).plus(cost);
            }
            junctions[step.to as usize] = junctions[step.to as usize].min(*arrival);
        }
        lattice.junctions.push(junctions);
    }
}

/// Adds the states of `word` to `states`.
fn lay_out(
    word: grammar::Spellings,
    alphabet: &Alphabet,
    states: &mut Vec<(u8, Cost)>,
) -> WordStates {
    let mut spellings = Vec::new();
    let mut unsaid = NEVER;
    for &(group, cost) in word {
        for spelling in group.split(' ') {
            let start = states.len();
            let phones = alphabet.phones(spelling, 0..spelling.len(), usize::MAX);
            let sound = |phone: &Phone| alphabet.sounds[usize::from(phone.sound)];
            states.extend(phones.iter().map(|phone| (phone.sound, costs::deletion(sound(phone)))));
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
