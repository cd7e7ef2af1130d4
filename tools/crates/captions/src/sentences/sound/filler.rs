//! The paths on which the latest sounds are speech that is not the rules.

use super::costs::{self, Cost};
use super::grammar::{NODES, Node};
use super::lattice::PathEnd;
use super::phones::{Edge, Sound};

/// Within a sentence, filler costs this much more: once, and for each sound.
const INTERRUPTION: (Cost, Cost) = (4, 1);

type AtNodes = [PathEnd; NODES.len()];

pub struct Filler {
    /// Filler that began anywhere.
    running: AtNodes,
    /// The paths at the start of the current word and line, and the cost of the sounds since.
    word: (AtNodes, Cost),
    line: (AtNodes, Cost),
}

impl Filler {
    pub fn new() -> Filler {
        let none = [PathEnd::NONE; NODES.len()];
        Filler { running: none, word: (none, 0), line: (none, 0) }
    }

    pub fn advance(&mut self, entries: AtNodes, edge: Edge, sound: Sound) {
        let cost = costs::filler(sound);
        for (unit, least) in [(&mut self.word, Edge::Word), (&mut self.line, Edge::Line)] {
            *unit = if edge >= least { (entries, cost) } else { (unit.0, unit.1 + cost) };
        }
        for ((running, entry), node) in self.running.iter_mut().zip(entries).zip(NODES) {
            let (once, each) = if node == Node::Between { (0, 0) } else { INTERRUPTION };
            *running = entry.plus(once + costs::filler_edge(edge)).min(*running).plus(cost + each);
        }
    }

    pub fn line_cost(&self) -> Cost {
        costs::stray_line(self.line.1)
    }

    /// The best path on which filler ends here, before `edge`.
    pub fn exit(&self, node: Node, edge: Edge) -> PathEnd {
        let running = self.running[node as usize].plus(costs::filler_edge(edge));
        let word = self.word.0[node as usize].plus(costs::stray_word(self.word.1));
        let line = self.line.0[node as usize].plus(self.line_cost());
        match edge {
            Edge::Line => running.min(word).min(line),
            Edge::Word => running.min(word),
            Edge::Syllable | Edge::None => running,
        }
    }
}
