//! The sentences of the grammar.

pub mod cursor;
mod parse;

use std::fmt;

pub use self::parse::{Misspelt, opener, parse, spelt};
use crate::board::{Cell, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opener {
    /// 만일
    If,
    /// 아니고
    ElseIf,
    /// Shorthand may leave the opener out: the sentence before it tells which is meant.
    Unspoken,
}

/// It is stored as it is spoken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Sentence {
    /// With no winner, a nested chain follows.
    Test { opener: Opener, cell: Cell, mark: Mark, winner: Option<Mark> },
    /// 아니라면: closes the innermost open chain.
    Else { winner: Mark },
}

impl Sentence {
    /// The cell that it tests, if it tests one.
    #[inline]
    pub fn cell(self) -> Option<Cell> {
        match self {
            Sentence::Test { cell, .. } => Some(cell),
            Sentence::Else { .. } => None,
        }
    }

    /// Without its opener, as shorthand has it.
    #[inline]
    pub fn bare(mut self) -> Sentence {
        if let Sentence::Test { opener, .. } = &mut self {
            *opener = Opener::Unspoken;
        }
        self
    }

    /// The 194 sentences that can be spoken.
    pub fn all() -> impl Iterator<Item = Sentence> + Clone {
        let mut all = Mark::BOTH.map(|winner| Sentence::Else { winner }).to_vec();
        for (cell, mark) in Cell::all().flat_map(|cell| Mark::BOTH.map(|mark| (cell, mark))) {
            for winner in [None, Some(Mark::X), Some(Mark::O)] {
                let test = |opener| Sentence::Test { opener, cell, mark, winner };
                all.extend([Opener::If, Opener::ElseIf].map(test));
            }
        }
        all.into_iter()
    }

    #[inline]
    pub fn winner(self) -> Option<Mark> {
        match self {
            Sentence::Test { winner, .. } => winner,
            Sentence::Else { winner } => Some(winner),
        }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Sentence::Test { opener, cell, mark, .. } => {
                let opener = match opener {
                    Opener::If => "만일 ",
                    Opener::ElseIf => "아니고 ",
                    Opener::Unspoken => "",
                };
                write!(f, "{opener}{}행 {}열이 {mark}라면", cell.row(), cell.column())?;
            }
            Sentence::Else { .. } => f.write_str("아니라면")?,
        }
        match self.winner() {
            Some(winner) => write!(f, " {winner}가 이겼습니다."),
            None => f.write_str(","),
        }
    }
}

impl From<Sentence> for String {
    fn from(sentence: Sentence) -> String {
        sentence.to_string()
    }
}

impl TryFrom<String> for Sentence {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Sentence, &'static str> {
        let only = |text: &str| match parse(text).ok()?[..] {
            [sentence] => Some(sentence),
            _ => None,
        };
        let without_opener = || only(&format!("만일 {text}")).map(Sentence::bare);
        only(&text).or_else(without_opener).ok_or("expected a sentence of the rule")
    }
}

/// On one line, without their openers.
pub fn in_shorthand(sentences: &[Sentence]) -> String {
    let brief = |&sentence: &Sentence| {
        let winner = sentence.winner().map_or(String::new(), |winner| winner.to_string());
        let Sentence::Test { cell, mark, .. } = sentence else { return winner };
        format!("{}{}{mark}{winner}", cell.row(), cell.column())
    };
    sentences.iter().map(brief).collect::<Vec<_>>().join(" ")
}
