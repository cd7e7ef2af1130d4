//! How the recogniser writes what is said.
//!
//! Its errors may belong to a number, to a cell or to a whole sentence, since the video is stitched
//! from clips. Each of those levels leans on the one before, as far as the [`Habits`] say.

use kipagen_captions::sentences::{ELSE, SLOTS, Slot, ending};
use kipagen_rule::board::{CELLS, Cell};
use kipagen_rule::sentence::Sentence;

use super::habits::{Habit, Habits};
use super::urn::{Draw, Urn};
use super::{listener, nats};
use crate::reading::{Action, Names, Step};
use crate::text::{Repeat, SOUNDS, Text, Written};

pub const HABITS: [Habit; 7] = [
    (|it| &mut it.other_error, 1e-4, 0.25),
    (|it| &mut it.like_error, 1e-4, 0.25),
    (|it| &mut it.number, 2.0, 1e3),
    (|it| &mut it.cell, 0.3, 1e4),
    (|it| &mut it.clip, 0.01, 1e4),
    (|it| &mut it.number_spelling, 1.0, 1e3),
    (|it| &mut it.cell_spelling, 1.0, 1e4),
];

/// How often an opener, a mark or an ending is wrong, and the strength of that guess. These words
/// are heard hundreds of times each, so the text soon outweighs it.
const WORD_ERROR: (f32, f32) = (0.03, 20.0);

/// What it costs at most that another cell is heard as a cell more often than itself.
const MOST_INVERSION: f32 = 5.0;

/// The chance of one heard sentence, word by word, for each thing that may have been said.
#[derive(Clone)]
pub struct Emission {
    pub opener: [f32; 3],
    pub cell: [f32; CELLS],
    pub mark: [f32; 2],
    pub ending: [f32; 3],
    /// If it stands for nothing that was said.
    pub unsaid: f32,
}

impl Default for Emission {
    /// For a lost sentence, which has no text to depart from.
    fn default() -> Emission {
        let (opener, cell, mark, ending) = ([1.0; 3], [1.0; CELLS], [1.0; 2], [1.0; 3]);
        Emission { opener, cell, mark, ending, unsaid: 1.0 }
    }
}

impl Emission {
    pub fn of(&self, said: Sentence) -> f32 {
        self.ending[ending(said.winner())]
            * match said {
                Sentence::Else { .. } => self.opener[ELSE],
                Sentence::Test { opener, cell, mark, .. } => {
                    self.opener[opener as usize]
                        * self.cell[cell.index()]
                        * self.mark[mark as usize]
                }
            }
    }

    /// Over the likeliest sentence's chance, so that no word can make a reading likelier.
    fn normalised(mut self) -> Emission {
        fn to_one(chances: &mut [f32]) -> f32 {
            let most = chances.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
            chances.iter_mut().for_each(|chance| *chance /= most);
            most
        }
        let test = to_one(&mut self.cell) * to_one(&mut self.mark);
        self.opener[..ELSE].iter_mut().for_each(|chance| *chance *= test);
        self.unsaid /= to_one(&mut self.opener) * to_one(&mut self.ending);
        self
    }
}

/// The cost of the recogniser's words if the cells of the reading had `names`. Each sentence is
/// predicted from those before it, so that an error which recurs is paid for only once or twice.
pub fn cost(text: &Text, steps: &[Step], names: &Names, habits: &Habits) -> f32 {
    let mut channel = Channel::new(text, habits);
    let mut clips = Urn::new(habits.clip, 3 * 3 * 2 * CELLS, 1, text.wordings);
    let mut heard_as = [[0.0; CELLS]; CELLS];
    let words = nats(steps.iter().filter_map(|step| {
        let written = text.written[step.at].as_ref().filter(|_| !step.is_loss())?;
        let Some(said) = step.taken().map(|said| names.of(said)) else {
            return Some(channel.unsaid(step.at, written));
        };
        let value = |slot: Slot| slot.value(said).unwrap_or(0);
        let clip = Slot::ALL.into_iter().fold(0, |clip, slot| clip * slot.values() + value(slot));
        let draw = Draw { said: clip, group: 0, symbol: written.wording };
        let (by_words, shares) = channel.sentence(said, written);
        let (chance, share) = clips.chance(draw, by_words);
        clips.add(draw, 1.0);
        channel.add(said, written, shares, share);
        if let Some((cell, heard)) = said.cell().zip(written.cell) {
            heard_as[cell.index()][heard.index()] += share;
        }
        Some(chance)
    }));
    words + inversions(&heard_as)
}

/// However badly a cell is heard, no other is heard as it more often than itself. This is the cost
/// of putting that down to chance, given how often each cell was heard as each other one.
fn inversions(heard_as: &[[f32; CELLS]; CELLS]) -> f32 {
    // Both outcomes are counted once more, so that a mention or two show nothing.
    let totals = heard_as.map(|row| row.iter().sum::<f32>() + 2.0);
    let fit = |hits: f32, of: f32| hits * (hits / of).ln() + (of - hits) * (1.0 - hits / of).ln();
    let inversion = |cell: usize, other: usize| {
        let [(own, of_own), (its, of_its)] =
            [cell, other].map(|it| (heard_as[it][cell] + 1.0, totals[it]));
        let is_inverted = its > 1.0 && its * of_own > own * of_its;
        if is_inverted {
            fit(own, of_own) + fit(its, of_its) - fit(own + its, of_own + of_its)
        } else {
            0.0
        }
    };
    (0..CELLS)
        .map(|cell| {
            (0..CELLS).map(|other| inversion(cell, other)).fold(0.0, f32::max).min(MOST_INVERSION)
        })
        .sum()
}

/// Each sentence is judged by the errors in all the others, so that no misreading confirms itself.
/// The level of clips is left out for the same reason: it would misread every copy alike.
pub fn emissions(text: &Text, steps: &[Step], habits: &Habits) -> Vec<Emission> {
    let mut channel = Channel::new(text, habits);
    let mut own = vec![None; text.heard.len()];
    for step in steps.iter().filter(|step| matches!(step.action, Action::Take(_))) {
        if let Some((said, written)) = step.taken().zip(text.written[step.at].as_ref()) {
            let shares = channel.sentence(said, written).1;
            channel.add(said, written, shares, 1.0);
            own[step.at] = Some((said, shares));
        }
    }
    let emission = |(at, written): (usize, &Option<Written>)| {
        let mut emission = Emission::default();
        if let Some(written) = written {
            own[at].inspect(|&(said, shares)| channel.add(said, written, shares, -1.0));
            let word = |slot, value| channel.word(slot, value, written);
            emission = Emission {
                opener: std::array::from_fn(|value| word(Slot::Opener, value)),
                cell: std::array::from_fn(|index| channel.cell(Cell(index as u8), written).0),
                mark: std::array::from_fn(|value| word(Slot::Mark, value)),
                ending: std::array::from_fn(|value| word(Slot::Ending, value)),
                unsaid: channel.unsaid(at, written),
            };
            emission.opener[ELSE] *= channel.stray(written);
            own[at].inspect(|&(said, shares)| channel.add(said, written, shares, 1.0));
        }
        listener::weigh(&text.heard[at], &mut emission);
        emission.normalised()
    };
    text.written.iter().enumerate().map(emission).collect()
}

/// What a cell's numbers learn from one mention: of their sounds, and of each one's spelling.
#[derive(Clone, Copy, Default)]
struct Shares {
    sound: f32,
    spellings: [f32; 2],
}

struct Channel<'a> {
    text: &'a Text<'a>,
    /// By the slot, the value said and the sound heard.
    priors: [[[f32; SOUNDS]; 4]; SLOTS],
    words: [Urn; SLOTS],
    cells: Urn,
    number_spellings: Urn,
    cell_spellings: Urn,
}

impl<'a> Channel<'a> {
    fn new(text: &'a Text<'a>, habits: &Habits) -> Channel<'a> {
        let spellings =
            |strength, said| Urn::new(strength, said, 2 * SOUNDS, text.spelling_shares.len());
        let strength = |slot| if is_number(slot) { habits.number } else { WORD_ERROR.1 };
        Channel {
            text,
            priors: Slot::ALL
                .map(|slot| std::array::from_fn(|said| prior(text, habits, slot, said))),
            words: Slot::ALL.map(|slot| Urn::new(strength(slot), 4, 2, 2 * SOUNDS)),
            cells: Urn::new(habits.cell, CELLS, 1, SOUNDS * SOUNDS),
            number_spellings: spellings(habits.number_spelling, 4),
            cell_spellings: spellings(habits.cell_spelling, CELLS),
        }
    }

    fn word(&self, slot: Slot, said: usize, written: &Written) -> f32 {
        let prior = self.priors[slot as usize][said][written.sounds[slot as usize]];
        self.words[slot as usize].chance(sound(slot, said, written), prior).0
    }

    fn cell(&self, cell: Cell, written: &Written) -> (f32, Shares) {
        let [row, column] = numbers(cell);
        let prior = self.word(Slot::Row, row, written) * self.word(Slot::Column, column, written);
        let (chance, sound) = self.cells.chance(cell_sound(cell, written), prior);
        let [row, column] = [0, 1].map(|side| {
            let draw = spelling(side, numbers(cell)[side], written);
            let prior = self.number_spellings.chance(draw, self.text.spelling_shares[draw.symbol]);
            self.cell_spellings.chance(Draw { said: cell.index(), ..draw }, prior.0)
        });
        (chance * row.0 * column.0, Shares { sound, spellings: [row.1, column.1] })
    }

    fn sentence(&self, said: Sentence, written: &Written) -> (f32, Shares) {
        let word = |slot: Slot| slot.value(said).map_or(1.0, |it| self.word(slot, it, written));
        let (chance, shares) = match said.cell() {
            Some(cell) => self.cell(cell, written),
            None => (self.stray(written), Shares::default()),
        };
        (chance * word(Slot::Opener) * word(Slot::Mark) * word(Slot::Ending), shares)
    }

    fn add(&mut self, said: Sentence, written: &Written, shares: Shares, times: f32) {
        for slot in Slot::ALL {
            if let Some(value) = slot.value(said) {
                let share = if is_number(slot) { shares.sound } else { 1.0 };
                self.words[slot as usize].add(sound(slot, value, written), times * share);
            }
        }
        let Some(cell) = said.cell() else { return };
        self.cells.add(cell_sound(cell, written), times);
        for (side, number) in numbers(cell).into_iter().enumerate() {
            let draw = spelling(side, number, written);
            self.number_spellings.add(draw, times * shares.spellings[side]);
            self.cell_spellings.add(Draw { said: cell.index(), ..draw }, times);
        }
    }

    /// The chance of a word that has nothing to do with what was said.
    fn background(&self, slot: Slot, written: &Written) -> f32 {
        let spelling = |side: usize| self.text.spelling_shares[written.spellings[side]];
        self.text.sound_shares[slot as usize][written.sounds[slot as usize]]
            * if is_number(slot) { spelling(slot as usize - Slot::Row as usize) } else { 1.0 }
    }

    /// The chance of the words of a test, where none was said.
    fn stray(&self, written: &Written) -> f32 {
        let is_there = |slot: &Slot| written.sounds[*slot as usize] != usize::from(slot.anything());
        let slots = [Slot::Row, Slot::Column, Slot::Mark].into_iter().filter(is_there);
        slots.map(|slot| self.background(slot, written)).product()
    }

    fn unsaid(&self, at: usize, written: &Written) -> f32 {
        // A loop's words follow from the ones before.
        if self.text.repeats[at] == Repeat::Loop {
            return 1.0;
        }
        let [opener, ending] = [Slot::Opener, Slot::Ending].map(|it| self.background(it, written));
        opener * self.stray(written) * ending
    }
}

/// The chance of each sound for the value `said`, before any word has been counted.
fn prior(text: &Text, habits: &Habits, slot: Slot, said: usize) -> [f32; SOUNDS] {
    let values = slot.values();
    let error = |heard: usize| match heard ^ said {
        _ if !is_number(slot) => WORD_ERROR.0 / (values - 1) as f32,
        1 => habits.like_error,
        _ => habits.other_error,
    };
    let right = 1.0 - (0..values).filter(|&it| it != said).map(error).sum::<f32>();
    let chance = |heard: usize| if heard == said { right } else { error(heard) };
    std::array::from_fn(|sound| {
        let fitting: f32 = (0..values).filter(|it| sound >> it & 1 == 1).map(chance).sum();
        // A sound that leaves doubt is as common as the text shows, whichever of its values is said.
        let doubtful = text.sound_shares[slot as usize][sound] * values as f32;
        fitting
            * if sound.is_power_of_two() {
                1.0
            } else {
                doubtful / sound.count_ones().max(1) as f32
            }
    })
}

fn is_number(slot: Slot) -> bool {
    matches!(slot, Slot::Row | Slot::Column)
}

fn numbers(cell: Cell) -> [usize; 2] {
    [cell.index() / 4, cell.index() % 4]
}

fn sound(slot: Slot, said: usize, written: &Written) -> Draw {
    let group = usize::from(slot == Slot::Ending && written.borders_gap);
    Draw { said, group, symbol: group * SOUNDS + written.sounds[slot as usize] }
}

fn cell_sound(cell: Cell, written: &Written) -> Draw {
    let [row, column] = [Slot::Row, Slot::Column].map(|slot| written.sounds[slot as usize]);
    Draw { said: cell.index(), group: 0, symbol: row * SOUNDS + column }
}

/// `side` is 0 for the row and 1 for the column.
fn spelling(side: usize, said: usize, written: &Written) -> Draw {
    let group = side * SOUNDS + written.sounds[Slot::Row as usize + side];
    Draw { said, group, symbol: written.spellings[side] }
}
