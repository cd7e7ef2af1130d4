//! How the recogniser writes what is said.
//!
//! Its errors may belong to a number, to a cell or to a whole sentence, since the video is stitched
//! from clips. Each of those levels leans on the one before, as far as the [`Habits`] say.

use kipagen_captions::sentences::{ELSE, SLOTS, Slot};
use kipagen_rule::board::{CELLS, Cell};
use kipagen_rule::sentence::Sentence;

use super::emission::Emission;
use super::habits::{Habits, Tunable};
use super::nats::nats;
use super::urn::{Draw, Urn};
use super::{inversions, listener};
use crate::reading::{Names, Step};
use crate::text::{HeardText, Repeat, SOUNDS, Written};

/// At an error of a quarter, a number's sound says nothing. The strengths reach from a prior that
/// the first few sightings outweigh to one that a whole hour doesn't.
pub const HABITS: [Tunable; 7] = [
    Tunable { habit: |habits| &mut habits.other_error, least: 1e-4, most: 0.25 },
    Tunable { habit: |habits| &mut habits.like_error, least: 1e-4, most: 0.25 },
    Tunable { habit: |habits| &mut habits.number, least: 2.0, most: 1e3 },
    Tunable { habit: |habits| &mut habits.cell, least: 0.3, most: 1e4 },
    Tunable { habit: |habits| &mut habits.clip, least: 0.01, most: 1e4 },
    Tunable { habit: |habits| &mut habits.number_spelling, least: 1.0, most: 1e3 },
    Tunable { habit: |habits| &mut habits.cell_spelling, least: 1.0, most: 1e4 },
];

/// How often an opener, a mark or an ending is wrong, before the text shows it.
const WORD_ERROR: f32 = 0.03;
/// The strength of that guess. These words are heard hundreds of times, which soon outweighs it.
const WORD_STRENGTH: f32 = 20.0;

/// The most values that a slot has.
const VALUES: usize = 4;
/// Openers, endings, marks and cells, in every combination.
const CLIPS: usize = 3 * 3 * 2 * CELLS;
/// The slots that name a cell. A `side` is an index of these.
const SIDES: [Slot; 2] = [Slot::Row, Slot::Column];

/// The cost of the recogniser's words if the cells of the reading had `names`. Each sentence is
/// predicted from those before it, so that an error which recurs is paid for only once or twice.
pub fn cost(text: &HeardText, steps: &[Step], names: &Names, habits: &Habits) -> f32 {
    let mut channel = Channel::new(text, habits);
    let mut clips = Urn::new(habits.clip, CLIPS, 1, text.wordings);
    let mut heard_as = [[0.0; CELLS]; CELLS];
    let words = nats(steps.iter().filter(|step| !step.is_loss()).filter_map(|step| {
        let written = text.written[step.at].as_ref()?;
        let Some(said) = step.taken().map(|said| names.of(said)) else {
            return Some(channel.unsaid(step.at, written));
        };
        let draw = Draw { said: clip(said), group: 0, symbol: written.wording };
        let (by_words, credit) = channel.sentence(said, written);
        let (chance, share) = clips.chance(draw, by_words);
        clips.add(draw, 1.0);
        channel.add(said, written, credit, share);
        if let (Some(cell), Some(heard)) = (said.cell(), written.cell) {
            heard_as[cell.index()][heard.index()] += share;
        }
        Some(chance)
    }));
    words + inversions::cost(&heard_as)
}

/// Each sentence is judged by the errors in all the others, so that no misreading confirms itself.
/// The level of clips is left out for the same reason: it would misread every copy alike.
pub fn emissions(text: &HeardText, steps: &[Step], habits: &Habits) -> Vec<Emission> {
    let mut channel = Channel::new(text, habits);
    let mut taught = vec![None; text.heard.len()];
    for step in steps {
        if let (Some(said), Some(written)) = (step.taken(), &text.written[step.at]) {
            let (_, credit) = channel.sentence(said, written);
            channel.add(said, written, credit, 1.0);
            taught[step.at] = Some((said, credit));
        }
    }
    let mut emissions = Vec::with_capacity(text.heard.len());
    for (at, written) in text.written.iter().enumerate() {
        let mut emission = match (written, taught[at]) {
            (None, _) => Emission::UNWRITTEN,
            (Some(written), None) => channel.emission(at, written),
            (Some(written), Some((said, credit))) => {
                channel.add(said, written, credit, -1.0);
                let emission = channel.emission(at, written);
                channel.add(said, written, credit, 1.0);
                emission
            }
        };
        listener::weigh(&text.heard[at], &mut emission);
        emissions.push(emission.normalised());
    }
    emissions
}

/// How much of one mention counts for the cell's two numbers, and not only for the cell itself.
#[derive(Clone, Copy, Default)]
struct Credit {
    sound: f32,
    /// By the side.
    spellings: [f32; 2],
}

struct Channel<'a> {
    text: &'a HeardText<'a>,
    /// By the slot, the value said and the sound heard.
    priors: [[[f32; SOUNDS]; VALUES]; SLOTS],
    words: [Urn; SLOTS],
    cells: Urn,
    number_spellings: Urn,
    cell_spellings: Urn,
}

impl<'a> Channel<'a> {
    fn new(text: &'a HeardText<'a>, habits: &Habits) -> Channel<'a> {
        let spellings =
            |strength, said| Urn::new(strength, said, 2 * SOUNDS, text.spelling_shares.len());
        let strength = |slot| if is_number(slot) { habits.number } else { WORD_STRENGTH };
        Channel {
            text,
            priors: Slot::ALL
                .map(|slot| std::array::from_fn(|said| prior(text, habits, slot, said))),
            words: Slot::ALL.map(|slot| Urn::new(strength(slot), VALUES, 2, 2 * SOUNDS)),
            cells: Urn::new(habits.cell, CELLS, 1, SOUNDS * SOUNDS),
            number_spellings: spellings(habits.number_spelling, VALUES),
            cell_spellings: spellings(habits.cell_spelling, CELLS),
        }
    }

    fn emission(&self, at: usize, written: &Written) -> Emission {
        let word = |slot, value| self.word(slot, value, written);
        let mut opener = std::array::from_fn(|value| word(Slot::Opener, value));
        opener[ELSE] *= self.stray(written);
        Emission {
            opener,
            cell: std::array::from_fn(|index| self.cell(Cell(index as u8), written).0),
            mark: std::array::from_fn(|value| word(Slot::Mark, value)),
            ending: std::array::from_fn(|value| word(Slot::Ending, value)),
            unsaid: self.unsaid(at, written),
        }
    }

    fn word(&self, slot: Slot, said: usize, written: &Written) -> f32 {
        let prior = self.priors[slot as usize][said][written.sounds[slot as usize]];
        self.words[slot as usize].chance(sound(slot, said, written), prior).0
    }

    fn cell(&self, cell: Cell, written: &Written) -> (f32, Credit) {
        let [row, column] = numbers(cell);
        let prior = self.word(Slot::Row, row, written) * self.word(Slot::Column, column, written);
        let (chance, sound) = self.cells.chance(cell_sound(cell, written), prior);
        let spelt = |side: usize| {
            let draw = spelling(side, numbers(cell)[side], written);
            let prior = self.number_spellings.chance(draw, self.text.spelling_shares[draw.symbol]);
            self.cell_spellings.chance(Draw { said: cell.index(), ..draw }, prior.0)
        };
        let [row, column] = [spelt(0), spelt(1)];
        (chance * row.0 * column.0, Credit { sound, spellings: [row.1, column.1] })
    }

    fn sentence(&self, said: Sentence, written: &Written) -> (f32, Credit) {
        let word =
            |slot: Slot| slot.value(said).map_or(1.0, |value| self.word(slot, value, written));
        let (chance, credit) = match said.cell() {
            Some(cell) => self.cell(cell, written),
            None => (self.stray(written), Credit::default()),
        };
        (chance * word(Slot::Opener) * word(Slot::Mark) * word(Slot::Ending), credit)
    }

    fn add(&mut self, said: Sentence, written: &Written, credit: Credit, times: f32) {
        for slot in Slot::ALL {
            if let Some(value) = slot.value(said) {
                let share = if is_number(slot) { credit.sound } else { 1.0 };
                self.words[slot as usize].add(sound(slot, value, written), times * share);
            }
        }
        let Some(cell) = said.cell() else { return };
        self.cells.add(cell_sound(cell, written), times);
        for (side, number) in numbers(cell).into_iter().enumerate() {
            let draw = spelling(side, number, written);
            self.number_spellings.add(draw, times * credit.spellings[side]);
            self.cell_spellings.add(Draw { said: cell.index(), ..draw }, times);
        }
    }

    /// The chance of a word that has nothing to do with what was said.
    fn background(&self, slot: Slot, written: &Written) -> f32 {
        let sound = self.text.sound_shares[slot as usize][written.sounds[slot as usize]];
        match SIDES.iter().position(|&side| side == slot) {
            Some(side) => sound * self.text.spelling_shares[written.spellings[side]],
            None => sound,
        }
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
        let [opener, ending] =
            [Slot::Opener, Slot::Ending].map(|slot| self.background(slot, written));
        opener * self.stray(written) * ending
    }
}

/// The chance of each sound for the value `said`, before any word has been counted.
fn prior(text: &HeardText, habits: &Habits, slot: Slot, said: usize) -> [f32; SOUNDS] {
    let values = slot.values();
    let error = |heard: usize| {
        // 1 and 2 sound alike, and so do 3 and 4.
        let sounds_alike = heard ^ said == 1;
        if !is_number(slot) {
            WORD_ERROR / (values - 1) as f32
        } else if sounds_alike {
            habits.like_error
        } else {
            habits.other_error
        }
    };
    let right = 1.0 - (0..values).filter(|&heard| heard != said).map(error).sum::<f32>();
    let chance = |heard: usize| if heard == said { right } else { error(heard) };
    std::array::from_fn(|sound| {
        let fitting: f32 = (0..values).filter(|value| sound >> value & 1 == 1).map(chance).sum();
        if sound.is_power_of_two() {
            return fitting;
        }
        // A sound that leaves doubt is as common as the text shows, whichever of its values is said.
        let doubtful = text.sound_shares[slot as usize][sound] * values as f32;
        fitting * (doubtful / sound.count_ones().max(1) as f32)
    })
}

/// A number below [`CLIPS`] for each distinct sentence.
fn clip(said: Sentence) -> usize {
    let append = |clip, slot: Slot| clip * slot.values() + slot.value(said).unwrap_or(0);
    Slot::ALL.into_iter().fold(0, append)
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
    let row = written.sounds[Slot::Row as usize];
    let column = written.sounds[Slot::Column as usize];
    Draw { said: cell.index(), group: 0, symbol: row * SOUNDS + column }
}

fn spelling(side: usize, said: usize, written: &Written) -> Draw {
    let group = side * SOUNDS + written.sounds[SIDES[side] as usize];
    Draw { said, group, symbol: written.spellings[side] }
}
