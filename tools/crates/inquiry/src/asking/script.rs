//! What will be heard, sentence by sentence.

use std::ops::Range;

use kipagen_captions::sentences::Heard;
use kipagen_repair::doubts::Spot;
use kipagen_rule::sentence::Sentence;

use crate::finding::Finding;

/// One sentence of the video.
#[derive(Clone, Copy)]
pub struct Line {
    /// None for text that can't be read.
    pub sentence: Option<Sentence>,
    /// Which heard sentence it is. None if it was lost.
    pub heard: Option<usize>,
}

pub struct Script {
    pub lines: Vec<Line>,
    /// For each heard sentence and for the end, its line or else that of the next one that has a line.
    line_at: Vec<usize>,
}

impl Script {
    /// By the best reading, with the lost sentences.
    pub fn of_finding(finding: &Finding, heard: &[Heard]) -> Script {
        let line = |(&sentence, &heard): (&Sentence, &Option<usize>)| Line {
            sentence: Some(sentence),
            heard,
        };
        Script::new(
            finding.tree.sentences().iter().zip(&finding.origins).map(line).collect(),
            heard,
        )
    }

    /// For a text that no rule was found for.
    pub fn as_heard(heard: &[Heard]) -> Script {
        let line = |(at, heard): (usize, &Heard)| Line { sentence: heard.best(), heard: Some(at) };
        Script::new(heard.iter().enumerate().map(line).collect(), heard)
    }

    fn new(lines: Vec<Line>, heard: &[Heard]) -> Script {
        let mut line_at = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            if let Some(at) = line.heard {
                line_at.resize(at + 1, index);
            }
        }
        line_at.resize(heard.len() + 1, lines.len());
        Script { lines, line_at }
    }

    pub fn line_at(&self, heard: usize) -> usize {
        self.line_at[heard]
    }

    /// The line of a heard sentence, unless that was never said.
    pub fn line_of(&self, heard: usize) -> Option<usize> {
        let index = self.line_at[heard];
        (self.lines.get(index)?.heard == Some(heard)).then_some(index)
    }

    /// The line that has the likeliest choice of `spot`, if the script has that there.
    pub fn line_of_spot(&self, spot: &Spot) -> Option<usize> {
        let likeliest = spot.choices.first()?.bare();
        let has_it =
            |&index: &usize| self.lines[index].sentence.map(Sentence::bare) == Some(likeliest);
        if spot.is_lost {
            let before = (0..self.line_at[spot.at]).rev();
            before.take_while(|&index| self.lines[index].heard.is_none()).find(has_it)
        } else {
            self.line_of(spot.at).filter(has_it)
        }
    }

    /// The heard sentences among `lines`. With none, it is empty and lies where they would be.
    pub fn heard_in(&self, lines: Range<usize>) -> Range<usize> {
        let within = || self.lines[lines.clone()].iter().filter_map(|line| line.heard);
        match within().next().zip(within().next_back()) {
            Some((first, last)) => first..last + 1,
            None => {
                let next = self.lines[lines.end..].iter().find_map(|line| line.heard);
                let next = next.unwrap_or(self.line_at.len() - 1);
                next..next
            }
        }
    }

    /// The lines from `reach` before `line` to as many after it.
    pub fn around(&self, line: usize, reach: usize) -> Range<usize> {
        line.saturating_sub(reach)..self.lines.len().min(line + reach + 1)
    }

    pub fn sentences(&self, lines: Range<usize>) -> Vec<Sentence> {
        self.lines[lines].iter().filter_map(|line| line.sentence).map(Sentence::bare).collect()
    }
}
