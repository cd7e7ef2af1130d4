//! The 194 sentences as a graph of phrases, with the ways that each word can be said.
//!
//! Misspellings don't belong here, as the costs of sounds cover them. The exceptions are 년이, 요를
//! and 요구, where a recogniser prefers a common word that is far off in sound.

use kipagen_rule::board::Mark;
use kipagen_rule::sentence::Opener;

use super::costs::Cost;
use crate::sentences::words::Slot;

/// A point between phrases, named after what has just been said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Junction {
    /// No sentence is under way.
    Between,
    Opener,
    Row,
    Column,
    Mark,
    Else,
    Winner,
    /// The column has been named before the row.
    ColumnFirst,
}

pub const JUNCTIONS: [Junction; 8] = {
    use Junction::*;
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

/// A step through the graph.
pub struct Transition {
    pub from: Junction,
    pub to: Junction,
    pub meaning: Meaning,
    pub utterance: Utterance,
}

impl Transition {
    /// Whether it changes the usual meaning, and so has to be spelt well.
    pub fn is_unusual(&self) -> bool {
        self.meaning == Meaning::Lost || self.from == Junction::ColumnFirst
    }
}

/// What is said in a step.
pub enum Utterance {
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

/// A row or a column that is all that is left of its sentence.
const STRAY_PLACE: [Spellings; 2] = [&[("1 2 3 4", 30)], &[("행 열 열이", 0)]];
/// Ordinary talk ends like this too, so these are little sign of a rule.
const POLITE_ENDING: Spellings = &[("겠습니다 습니다 합니다", 25)];

/// A recogniser seldom drops a whole phrase, so that costs more than any garbled word.
const LOST_PHRASE: Cost = 48;
/// The winner is one short syllable, which is dropped more easily than the verb after it.
const LOST_WINNER: Cost = 24;
const LOST_VERB: Cost = 32;
/// A sentence starts late or stops early, as at the edge of a lost passage.
const CUT: Cost = 28;

/// Silent steps come last, in an order in which each can follow those before it.
pub fn steps() -> Vec<Transition> {
    use Junction as At;
    let mut steps = Vec::new();
    let mut add =
        |from, to, meaning, utterance| steps.push(Transition { from, to, meaning, utterance });
    let say = |words: &[Spellings]| Utterance::Words(words.to_vec());

    add(At::Between, At::Opener, Meaning::Opener(Opener::If), say(&[IF]));
    add(At::Between, At::Opener, Meaning::Opener(Opener::ElseIf), say(&[ELSE_IF]));
    add(At::Between, At::Else, Meaning::Else, say(&[ELSE]));
    for (number, word) in NUMBERS {
        add(At::Opener, At::Row, Meaning::Row(number), say(&[word, ORDINAL, ROW]));
        add(At::Row, At::Column, Meaning::Column(number), say(&[word, ORDINAL, COLUMN]));
        if number.is_some_and(|number| number != OFF_BOARD) {
            add(At::Opener, At::ColumnFirst, Meaning::Column(number), say(&[word, COLUMN_FIRST]));
            add(At::ColumnFirst, At::Column, Meaning::Row(number), say(&[word, ROW_SECOND]));
        }
    }
    for (mark, word) in MARKS {
        add(At::Column, At::Mark, Meaning::Mark(mark), say(&[word, THEN]));
        add(At::Mark, At::Winner, Meaning::Winner(mark), say(&[word, SUBJECT]));
        add(At::Else, At::Winner, Meaning::Winner(mark), say(&[word, SUBJECT]));
    }
    add(At::Winner, At::Between, Meaning::Won, say(&[WON]));
    add(At::Winner, At::Between, Meaning::Lost, say(&[LOST]));
    add(At::Between, At::Between, Meaning::Cut, say(&STRAY_PLACE));
    add(At::Between, At::Between, Meaning::Filler, say(&[POLITE_ENDING]));
    for junction in JUNCTIONS {
        add(junction, junction, Meaning::Filler, Utterance::Filler);
    }

    add(At::Opener, At::Row, Meaning::Row(None), Utterance::Silence(LOST_PHRASE));
    add(At::Row, At::Column, Meaning::Column(None), Utterance::Silence(LOST_PHRASE));
    add(At::Column, At::Mark, Meaning::Mark(None), Utterance::Silence(LOST_PHRASE));
    add(At::Mark, At::Winner, Meaning::Winner(None), Utterance::Silence(LOST_WINNER));
    add(At::Else, At::Winner, Meaning::Winner(None), Utterance::Silence(LOST_WINNER));
    add(At::Mark, At::Between, Meaning::Open, Utterance::Silence(0));
    for junction in [At::Opener, At::Row, At::Column, At::Else] {
        add(junction, At::Between, Meaning::Cut, Utterance::Silence(CUT));
    }
    add(At::Winner, At::Between, Meaning::Cut, Utterance::Silence(LOST_VERB));
    for junction in [At::Opener, At::Row, At::Column, At::Mark, At::Winner] {
        add(At::Between, junction, Meaning::Cut, Utterance::Silence(CUT));
    }
    steps
}
