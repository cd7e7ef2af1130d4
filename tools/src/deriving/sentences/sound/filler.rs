//! The paths on which the latest sounds are speech that is not the rules.

use super::costs::{self, Cost};
use super::grammar::{JOINTS, Joint};
use super::lattice::PathEnd;
use super::phones::{Edge, Sound};

/// Within a sentence, filler costs this much more: once, and for each sound.
const INTERRUPTION: (Cost, Cost) = (4, 1);

type Joints = [PathEnd; JOINTS.len()];

pub struct Filler {
    /// Filler that began anywhere.
    running: Joints,
    /// The paths at the start of the current word and line, and the cost of the sounds since.
    word: (Joints, Cost),
    line: (Joints, Cost),
}

impl Filler {
    pub fn new() -> Filler {
        let none = [PathEnd::NONE; JOINTS.len()];
        Filler { running: none, word: (none, 0), line: (none, 0) }
    }

    pub fn hear(&mut self, entries: Joints, edge: Edge, sound: Sound) {
        let cost = costs::filler(sound);
        for (unit, least) in [(&mut self.word, Edge::Word), (&mut self.line, Edge::Line)] {
            *unit = if edge >= least { (entries, cost) } else { (unit.0, unit.1 + cost) };
        }
        for ((running, entry), joint) in self.running.iter_mut().zip(entries).zip(JOINTS) {
            let (once, each) = if joint == Joint::Rest { (0, 0) } else { INTERRUPTION };
            *running = entry.plus(once + costs::filler_edge(edge)).min(*running).plus(cost + each);
        }
    }

    pub fn line_cost(&self) -> Cost {
        costs::stray_line(self.line.1)
    }

    /// The best path on which filler ends here, before `edge`.
    pub fn exit(&self, joint: Joint, edge: Edge) -> PathEnd {
        let running = self.running[joint as usize].plus(costs::filler_edge(edge));
        let word = self.word.0[joint as usize].plus(costs::stray_word(self.word.1));
        let line = self.line.0[joint as usize].plus(self.line_cost());
        match edge {
            Edge::Line => running.min(word).min(line),
            Edge::Word => running.min(word),
            Edge::Syllable | Edge::None => running,
        }
    }
}
