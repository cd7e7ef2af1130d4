//! How cells are heard: by their row and column, and as wholes, since each was recorded whole.

use super::confusion::{Chances, Confusion, Matrix, Token, VALUES, error_rate, even_errors};
use super::{Text, Usage};
use crate::board::{CELLS, Cell};
use crate::deriving::repair::thresholds::{
    ALWAYS_MISHEARD, CELL_PRIORS, FIRST_ERROR_RATES, LIKE_SOUNDS, NUMBER_PRIORS, RARELY_NAMED,
    SLIP, STRAY,
};
use crate::deriving::sentences::Slot;

/// For each cell, the cell that it is taken to be instead.
pub type Names = [Cell; CELLS];

pub fn same_names() -> Names {
    std::array::from_fn(|index| Cell(index as u8))
}

/// The strengths of the priors, in mentions. Each level of the model leans on the one before.
#[derive(Clone, Copy)]
struct Priors {
    /// Towards all numbers being misheard equally often.
    number: f32,
    /// Towards a number being heard alike as a row and as a column.
    side: f32,
    /// Towards a cell being heard as its row and its column are.
    cell: f32,
}

#[derive(Clone)]
pub struct CellConfusion {
    priors: Priors,
    first_guess: [Chances; VALUES],
    numbers: Matrix,
    /// For rows, and for columns.
    sides: [Confusion; 2],
    /// By the cell said, then the cell heard.
    wholes: [[f32; CELLS]; CELLS],
    totals: [f32; CELLS],
    /// Itself, but for a cell that is always heard as another.
    sounds_like: Names,
}

impl CellConfusion {
    fn numbers_of(&self, said: Cell) -> [usize; 2] {
        let sound = self.sounds_like[said.index()].index();
        [sound / 4, sound % 4]
    }

    pub fn count(&mut self, said: Cell, tokens: [Token; 2], times: f32) {
        for (side, number) in self.numbers_of(said).into_iter().enumerate() {
            self.numbers.count(number, tokens[side], times);
            self.sides[side].count(number, tokens[side], times);
        }
        if let [Some(row), Some(column)] = tokens.map(Token::value) {
            self.wholes[said.index()][4 * row + column] += times;
            self.totals[said.index()] += times;
        }
    }

    pub fn chance(&self, said: Cell, tokens: [Token; 2]) -> f32 {
        let numbers = self.numbers_of(said);
        let spelling = |side: usize| self.sides[side].spelling_factor(numbers[side], tokens[side]);
        self.chance_by_sound(said, tokens) * spelling(0) * spelling(1)
    }

    fn chance_by_sound(&self, said: Cell, tokens: [Token; 2]) -> f32 {
        let (numbers, priors) = (self.numbers_of(said), self.priors);
        let [rows, columns] = [0, 1].map(|side| {
            let either =
                self.numbers.row(numbers[side], self.first_guess[numbers[side]], priors.number);
            self.sides[side].matrix.row(numbers[side], either, priors.side)
        });
        let mut chance = 0.0;
        for row in tokens[0].values() {
            for column in tokens[1].values() {
                chance += self.wholes[said.index()][4 * row + column]
                    + priors.cell * rows[row] * columns[column];
            }
        }
        chance / (self.totals[said.index()] + priors.cell)
    }

    /// Counts the mentions of one cell, and gives their cost, each predicted from those before.
    fn learn(&mut self, said: Cell, mentions: &[[Token; 2]]) -> f32 {
        let mut cost = 0.0;
        // A cell's own spellings say nothing of its name. What other cells show of them does.
        if mentions.len() <= RARELY_NAMED {
            for (side, number) in self.numbers_of(said).into_iter().enumerate() {
                let words = &self.sides[side];
                let known = mentions.iter().map(|it| it[side]).filter(|&it| words.knows(it));
                let odds: f32 = known.map(|it| words.spelling_factor(number, it).ln()).sum();
                cost -= odds / mentions.len().max(1) as f32;
            }
        }
        for tokens in mentions.chunks(8) {
            let mut chance = 1.0;
            for &tokens in tokens {
                chance *= f64::from(self.chance_by_sound(said, tokens));
                self.count(said, tokens, 1.0);
            }
            cost -= chance.ln() as f32;
        }
        cost
    }
}

/// All that was heard of one cell of a reading.
struct Group {
    cell: Cell,
    heard: Vec<[Token; 2]>,
    /// The cell that most of those sound like, if there is cause to think it always heard so.
    usual_sound: Option<Cell>,
    /// The cells that the user's answers name in its place.
    answered: Vec<Cell>,
}

/// The mentions of cells in a reading. Nothing but these tells which cell is which: with any other
/// names for its cells, a reading is as good a tree.
pub struct Mentions<'a> {
    text: &'a Text<'a>,
    /// The most often named first, so that the others are judged by what those teach.
    groups: Vec<Group>,
    error: f32,
    priors: Priors,
}

impl<'a> Mentions<'a> {
    pub fn new(text: &'a Text<'a>, usage: &Usage) -> Mentions<'a> {
        let group = |cell: Cell| {
            let places = (0..text.heard.len())
                .filter(|&at| usage.said[at].is_some_and(|said| said.cell() == Some(cell)));
            let (answers, places): (Vec<usize>, Vec<usize>) =
                places.partition(|&at| text.heard[at].answer.is_some());
            let sound = |&at: &usize| text.heard[at].best()?.cell();
            let sounds: Vec<Cell> = places.iter().filter_map(sound).collect();
            let is_usual =
                |&cell: &Cell| 2 * sounds.iter().filter(|&&it| it == cell).count() > sounds.len();
            Group {
                cell,
                heard: places.iter().map(|&at| text.cell_tokens(at)).collect(),
                usual_sound: Cell::all().find(is_usual),
                answered: answers.iter().filter_map(sound).collect(),
            }
        };
        let mut groups: Vec<Group> = Cell::all().map(group).collect();
        // It takes an answer, a stray mention, or two cells that share paths and sound the same.
        let sounds: Vec<Option<Cell>> = groups.iter().map(|group| group.usual_sound).collect();
        for Group { cell, heard, usual_sound, answered } in &mut groups {
            let meets = |other: Cell| {
                usage.above[cell.index()][other.index()]
                    .max(usage.above[other.index()][cell.index()])
                    > 0
            };
            let has_twin =
                Cell::all().any(|other| meets(other) && sounds[other.index()] == *usual_sound);
            usual_sound.take_if(|_| !has_twin && answered.is_empty() && heard.len() > STRAY);
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.heard.len()));
        let numbers = groups.iter().flat_map(|Group { cell, heard, .. }| {
            let (row, column) = (cell.index() / 4, cell.index() % 4);
            heard.iter().flat_map(move |tokens| [(row, tokens[0]), (column, tokens[1])])
        });
        let error = error_rate(numbers, FIRST_ERROR_RATES[Slot::Row as usize]);

        let priors =
            Priors { number: NUMBER_PRIORS[1], side: NUMBER_PRIORS[1], cell: CELL_PRIORS[1] };
        let mut mentions = Mentions { text, groups, error, priors };
        let choices: [&dyn Fn(Priors, usize) -> Priors; 3] = [
            &|priors, index| Priors { cell: CELL_PRIORS[index], ..priors },
            &|priors, index| Priors { side: NUMBER_PRIORS[index], ..priors },
            &|priors, index| Priors { number: NUMBER_PRIORS[index], ..priors },
        ];
        for choice in choices.iter().cycle().take(2 * choices.len()) {
            let tried = (0..CELL_PRIORS.len()).map(|index| choice(mentions.priors, index));
            let costs = tried.map(|priors| (mentions.fit_with(&same_names(), priors).0, priors));
            mentions.priors = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(priors, |it| it.1);
        }
        mentions
    }

    /// The cells, the most often named first.
    fn by_frequency(&self) -> Vec<Cell> {
        self.groups.iter().map(|group| group.cell).collect()
    }

    /// The cost of the mentions if the cells had `names`, with the errors not known beforehand;
    /// and the errors that they then show.
    pub fn fit(&self, names: &Names) -> (f32, CellConfusion) {
        self.fit_with(names, self.priors)
    }

    fn fit_with(&self, names: &Names, priors: Priors) -> (f32, CellConfusion) {
        let one_by_one = self.fit_in_turn(names, priors, false);
        // To blame a number may be cheap for the first cell, and dear for all that follow.
        let may_merge =
            |it: &Group| it.usual_sound.is_some_and(|sound| sound != names[it.cell.index()]);
        let merged =
            self.groups.iter().any(may_merge).then(|| self.fit_in_turn(names, priors, true));
        merged.filter(|merged| merged.0 < one_by_one.0).unwrap_or(one_by_one)
    }

    fn fit_in_turn(
        &self,
        names: &Names,
        priors: Priors,
        always_merge: bool,
    ) -> (f32, CellConfusion) {
        let first_guess = std::array::from_fn(|said| {
            let mut row = even_errors(said, VALUES, self.error);
            // Before anything is known: 일 and 이 differ in one sound, as do 삼 and 사.
            if self.groups[0].heard.is_empty() {
                row = even_errors(said, VALUES, self.error * 3.0 / (LIKE_SOUNDS + 2.0));
                (row[said], row[said ^ 1]) = (1.0 - self.error, row[said ^ 1] * LIKE_SOUNDS);
            }
            row
        });
        let mut confusion = CellConfusion {
            priors,
            first_guess,
            numbers: Matrix::default(),
            sides: [Slot::Row, Slot::Column].map(|slot| Confusion::new(self.text.vocabulary(slot))),
            wholes: [[0.0; CELLS]; CELLS],
            totals: [0.0; CELLS],
            sounds_like: same_names(),
        };
        let mut cost = 0.0;
        for Group { cell, heard, usual_sound, answered } in &self.groups {
            let name = names[cell.index()];
            cost -= SLIP.ln() * answered.iter().filter(|&&said| said != name).count() as f32;
            let merged = usual_sound.filter(|&sound| sound != name).map(|sound| {
                let mut merged = confusion.clone();
                merged.sounds_like[name.index()] = sound;
                (merged.learn(name, heard) - ALWAYS_MISHEARD.ln(), merged)
            });
            let apart = confusion.learn(name, heard);
            cost += match merged {
                Some((together, merged)) if always_merge || together < apart => {
                    confusion = merged;
                    together
                }
                _ => apart,
            };
        }
        (cost, confusion)
    }

    /// Other names that a recogniser's errors could hide: two cells exchanged, or three of the
    /// rarely named ones rotated.
    pub fn renamings(&self) -> Vec<Names> {
        const RARE: usize = 6;
        let cycle = |cells: &[Cell]| {
            let mut names = same_names();
            for (index, cell) in cells.iter().enumerate() {
                names[cell.index()] = cells[(index + 1) % cells.len()];
            }
            names
        };
        let mut renamings = Vec::new();
        let cells = self.by_frequency();
        for (index, &a) in cells.iter().enumerate() {
            for (next, &b) in cells.iter().enumerate().skip(index + 1) {
                renamings.push(cycle(&[a, b]));
                for &c in cells[next + 1..].iter().filter(|_| index >= CELLS - RARE) {
                    renamings.extend([cycle(&[a, b, c]), cycle(&[a, c, b])]);
                }
            }
        }
        renamings
    }

    /// The names that explain the mentions best, by steepest descent.
    pub fn likeliest_names(&self) -> Names {
        let mut renamings = self.renamings();
        // Only a search that has failed has two whole rows or columns exchanged: a number is
        // taken to be heard as itself more often than another is heard as it.
        for (a, b) in (1..=4).flat_map(|a| (1..a).map(move |b| (a, b))) {
            let other =
                |number: u8| if number == a || number == b { a + b - number } else { number };
            renamings.push(same_names().map(|cell| Cell::at(other(cell.row()), cell.column())));
            renamings.push(same_names().map(|cell| Cell::at(cell.row(), other(cell.column()))));
        }
        let mut best = (self.fit(&same_names()).0, same_names());
        loop {
            let then = |renaming: &Names| renaming.map(|cell| best.1[cell.index()]);
            let next = renamings.iter().map(then).map(|names| (self.fit(&names).0, names));
            match next.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some(next) if next.0 < best.0 - 0.01 => best = next,
                _ => return best.1,
            }
        }
    }
}
