//! The paths on which the latest sounds are speech that is not the rules.

use super::costs::{self, Cost};
use super::grammar::{JUNCTIONS, Junction};
use super::path_end::PathEnd;
use super::phones::{Seam, Sound};

/// Within a sentence, filler costs this much more to start, and this much more for each sound.
const INTERRUPTION: Cost = 4;
const INTERRUPTING_SOUND: Cost = 1;

type AtJunctions = [PathEnd; JUNCTIONS.len()];

/// The word or the line that is under way, which is cheaper as filler if all of it is.
#[derive(Clone, Copy)]
struct StrayText {
    /// The paths at its start.
    entries: AtJunctions,
    /// What its sounds so far cost as filler.
    cost: Cost,
}

pub struct Filler {
    /// Filler that began anywhere.
    running: AtJunctions,
    word: StrayText,
    line: StrayText,
}

impl Filler {
    pub fn new() -> Filler {
        let none = [PathEnd::NONE; JUNCTIONS.len()];
        let stray = StrayText { entries: none, cost: 0 };
        Filler { running: none, word: stray, line: stray }
    }

    pub fn advance(&mut self, entries: AtJunctions, seam: Seam, sound: Sound) {
        if seam >= Seam::Word {
            self.word = StrayText { entries, cost: 0 };
        }
        if seam == Seam::Line {
            self.line = StrayText { entries, cost: 0 };
        }
        let cost = costs::filler(sound);
        self.word.cost += cost;
        self.line.cost += cost;
        for ((running, entry), junction) in self.running.iter_mut().zip(entries).zip(JUNCTIONS) {
            let entry = entry.plus(costs::filler_seam(seam));
            *running = if junction == Junction::Between {
                entry.min(*running).plus(cost)
            } else {
                entry.plus(INTERRUPTION).min(*running).plus(cost + INTERRUPTING_SOUND)
            };
        }
    }

    pub fn line_cost(&self) -> Cost {
        costs::stray_line(self.line.cost)
    }

    /// The best path on which filler ends here, before `seam`.
    pub fn exit(&self, junction: Junction, seam: Seam) -> PathEnd {
        let running = self.running[junction as usize].plus(costs::filler_seam(seam));
        let word = self.word.entries[junction as usize].plus(costs::stray_word(self.word.cost));
        let line = self.line.entries[junction as usize].plus(self.line_cost());
        match seam {
            Seam::Line => running.min(word).min(line),
            Seam::Word => running.min(word),
            Seam::Syllable | Seam::None => running,
        }
    }
}
