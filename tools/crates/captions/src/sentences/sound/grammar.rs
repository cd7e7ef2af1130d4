//! The 194 sentences as a graph of phrases, with the ways that each word can be said.
//!
//! Misspellings don't belong here, as the costs of sounds cover them. The exceptions are 년이, 요를
//! and 요구, where a recogniser prefers a common word that is far off in sound.

use kipagen_rule::board::Mark;
use kipagen_rule::sentence::Opener;

use super::costs::Cost;
use crate::sentences::Slot;

/// A point between phrases, named after what has just been said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// No sentence is under way.
    Between,
    Opener,
    Row,
    Column,
    Mark,
    Else,
    Winner,
    /// The column, named before the row.
    ColumnFirst,
}

pub const NODES: [Node; 8] = {
    use Node::*;
    [Between, Opener, Row, Column, Mark, Else, Winner, ColumnFirst]
};

/// What a step through the graph tells. `None` is a value that was not heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Opener(Opener),
    Else,
    Row(Option<u8>),
    Column(Option<u8>),
    Mark(Option<Mark>),
    Winner(Option<Mark>),
    Won,
    /// The mark before it is the loser's.
    Lost,
    /// The test has no winner: a nested chain follows.
    Open,
    /// The sentence starts late or stops early.
    Cut,
    Filler,
}

impl Meaning {
    pub fn slot(self) -> Option<Slot> {
        match self {
            Meaning::Opener(_) | Meaning::Else => Some(Slot::Opener),
            Meaning::Row(_) => Some(Slot::Row),
            Meaning::Column(_) => Some(Slot::Column),
            Meaning::Mark(_) => Some(Slot::Mark),
            Meaning::Winner(_) | Meaning::Lost => Some(Slot::Ending),
            Meaning::Won | Meaning::Open | Meaning::Cut | Meaning::Filler => None,
        }
    }
}

/// Stands for any row or column that the board doesn't have.
pub const OFF_BOARD: u8 = 0;

/// Spellings, parted by spaces, and their cost. `-` is saying nothing.
pub type Spellings = &'static [(&'static str, Cost)];

pub struct Transition {
    pub from: Node,
    pub to: Node,
    pub meaning: Meaning,
    pub input: Input,
}

impl Transition {
    /// Whether it changes the usual meaning, and so has to be spelt well.
    pub fn is_unusual(&self) -> bool {
        self.meaning == Meaning::Lost || self.from == Node::ColumnFirst
    }
}

pub enum Input {
    Words(Vec<Spellings>),
    Silence(Cost),
    Filler,
}

const IF: Spellings = &[("만일", 0), ("만약 만약에 만일에", 3), ("만1 10001", 10)];
const ELSE_IF: Spellings =
    &[("아니고", 0), ("아니고요 그렇지않고", 10), ("아니면", 20), ("아니라면", 30)];
const ELSE: Spellings = &[("아니라면", 0), ("아니면", 3), ("아니라고하면 그렇지않으면", 10)];
const NUMBERS: [(Option<u8>, Spellings); 6] = [
    (Some(1), &[("1 일", 0), ("하나 첫번째 첫째 첫", 5)]),
    (Some(2), &[("2 이", 0), ("둘 두번째", 5)]),
    (Some(3), &[("3 삼", 0), ("셋 세번째", 5)]),
    (Some(4), &[("4 사", 0), ("넷 네번째", 5)]),
    (Some(OFF_BOARD), &[("0 5 6 7 8 9", 0), ("다섯", 5), ("오 육 칠 팔 구", 22)]),
    (None, &[("-", 30)]),
];
const ORDINAL: Spellings = &[("-", 0), ("번째 째 번", 3)];
const ROW: Spellings = &[("행", 0), ("행의", 12), ("-", 38)];
const COLUMN: Spellings = &[("열이", 0), ("열 년이", 4), ("요를 열은 열에", 8), ("-", 42)];
const COLUMN_FIRST: Spellings = &[("열", 10), ("열의", 14)];
const ROW_SECOND: Spellings = &[("행이", 0), ("행", 4)];
const MARKS: [(Option<Mark>, Spellings); 3] = [
    (Some(Mark::X), &[("X 엑스", 0), ("가위표 곱하기", 10)]),
    (Some(Mark::O), &[("O 오", 0), ("0 5 오우", 3), ("영 공 요구 제로 동그라미", 8)]),
    (None, &[("-", 30)]),
];
const THEN: Spellings =
    &[("라면", 0), ("이라면 이면", 3), ("면 일때 일경우 인경우", 12), ("-", 30)];
const SUBJECT: Spellings = &[("가", 0), ("이", 8), ("-", 14)];
const WON: Spellings = &[
    ("이겼습니다 이겨씁니다", 0),
    ("이겼어요 이깁니다 이겼다 이겼죠 이긴다", 6),
    ("승리 승리했습니다 승리합니다 승리입니다", 10),
];
const LOST: Spellings = &[
    ("졌습니다 져씁니다 졌어요 졌다 졌죠 집니다 진다 진겁니다 진것입니다", 6),
    ("패배 패배했습니다 패배했어요 패배했다 패배합니다 패배입니다 패했습니다 패합니다", 6),
];
/// The most that an unusual phrase may cost. Much of a garbled 이겼습니다 is as near to 졌습니다.
pub const UNUSUAL_AT_MOST: Cost = 20;

/// A row or a column with nothing of its sentence left.
const STRAY_PLACE: [Spellings; 2] = [&[("1 2 3 4", 30)], &[("행 열 열이", 0)]];
/// Ordinary talk ends like this too, so these are little sign of a rule.
const POLITE_ENDING: Spellings = &[("겠습니다 습니다 합니다", 25)];

const LOST_PHRASE: Cost = 48;
const LOST_WINNER: Cost = 24;
const LOST_VERB: Cost = 32;
const CUT: Cost = 28;

/// Silent steps come last, in an order in which each can follow those before it.
pub fn steps() -> Vec<Transition> {
    use Node as N;
    let mut steps = Vec::new();
    let mut add = |from, to, meaning, input| steps.push(Transition { from, to, meaning, input });
    let say = |words: &[Spellings]| Input::Words(words.to_vec());

    add(N::Between, N::Opener, Meaning::Opener(Opener::If), say(&[IF]));
    add(N::Between, N::Opener, Meaning::Opener(Opener::ElseIf), say(&[ELSE_IF]));
    add(N::Between, N::Else, Meaning::Else, say(&[ELSE]));
    for (number, word) in NUMBERS {
        add(N::Opener, N::Row, Meaning::Row(number), say(&[word, ORDINAL, ROW]));
        add(N::Row, N::Column, Meaning::Column(number), say(&[word, ORDINAL, COLUMN]));
        if number.is_some_and(|number| number != OFF_BOARD) {
            add(N::Opener, N::ColumnFirst, Meaning::Column(number), say(&[word, COLUMN_FIRST]));
            add(N::ColumnFirst, N::Column, Meaning::Row(number), say(&[word, ROW_SECOND]));
        }
    }
    for (mark, word) in MARKS {
        add(N::Column, N::Mark, Meaning::Mark(mark), say(&[word, THEN]));
        add(N::Mark, N::Winner, Meaning::Winner(mark), say(&[word, SUBJECT]));
        add(N::Else, N::Winner, Meaning::Winner(mark), say(&[word, SUBJECT]));
    }
    add(N::Winner, N::Between, Meaning::Won, say(&[WON]));
    add(N::Winner, N::Between, Meaning::Lost, say(&[LOST]));
    add(N::Between, N::Between, Meaning::Cut, say(&STRAY_PLACE));
    add(N::Between, N::Between, Meaning::Filler, say(&[POLITE_ENDING]));
    for node in NODES {
        add(node, node, Meaning::Filler, Input::Filler);
    }

    add(N::Opener, N::Row, Meaning::Row(None), Input::Silence(LOST_PHRASE));
    add(N::Row, N::Column, Meaning::Column(None), Input::Silence(LOST_PHRASE));
    add(N::Column, N::Mark, Meaning::Mark(None), Input::Silence(LOST_PHRASE));
    add(N::Mark, N::Winner, Meaning::Winner(None), Input::Silence(LOST_WINNER));
    add(N::Else, N::Winner, Meaning::Winner(None), Input::Silence(LOST_WINNER));
    add(N::Mark, N::Between, Meaning::Open, Input::Silence(0));
    for node in [N::Opener, N::Row, N::Column, N::Else] {
        add(node, N::Between, Meaning::Cut, Input::Silence(CUT));
    }
    add(N::Winner, N::Between, Meaning::Cut, Input::Silence(LOST_VERB));
    for node in [N::Opener, N::Row, N::Column, N::Mark, N::Winner] {
        add(N::Between, node, Meaning::Cut, Input::Silence(CUT));
    }
    steps
}
