//! Marks, cells and boards. A set of cells is a `u16`, bit 0 being row 1, column 1.
//!
//! Other crates call these functions in their innermost loops, hence the `#[inline]`.

use std::fmt;

use serde::{Deserialize, Serialize};

pub const CELLS: usize = 16;
pub const MARKS_EACH: u32 = 8;
/// Sixteen choose eight.
pub const FULL_BOARDS: usize = 12_870;

/// X's cells on each full board, in rising order. Every stage passes over them, so they are a table.
static FULL_SETS: [u16; FULL_BOARDS] = {
    let mut sets = [0; FULL_BOARDS];
    let mut found = 0;
    let mut set: u16 = 0;
    while found < FULL_BOARDS {
        if set.count_ones() == MARKS_EACH {
            sets[found] = set;
            found += 1;
        }
        set += 1;
    }
    sets
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mark {
    X,
    O,
}

impl Mark {
    pub const BOTH: [Mark; 2] = [Mark::X, Mark::O];

    #[inline]
    pub fn other(self) -> Mark {
        match self {
            Mark::X => Mark::O,
            Mark::O => Mark::X,
        }
    }

    #[inline]
    pub fn byte(self) -> u8 {
        match self {
            Mark::X => b'X',
            Mark::O => b'O',
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        char::from(self.byte()).fmt(f)
    }
}

/// A cell's index, 0 to 15, row by row.
///
/// It is stored as its row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "[u8; 2]", try_from = "[u8; 2]")]
pub struct Cell(pub u8);

impl From<Cell> for [u8; 2] {
    fn from(cell: Cell) -> [u8; 2] {
        [cell.row(), cell.column()]
    }
}

impl TryFrom<[u8; 2]> for Cell {
    type Error = &'static str;

    fn try_from(place: [u8; 2]) -> Result<Cell, Self::Error> {
        match place {
            [row @ 1..=4, column @ 1..=4] => Ok(Cell::at(row, column)),
            _ => Err("expected a row and a column from 1 to 4"),
        }
    }
}

/// Stores a set of cells as a list of them, for `#[serde(with)]`.
pub mod cell_list {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Cell, cells_in};

    pub fn serialize<S: Serializer>(set: &u16, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(cells_in(*set))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
        Ok(Vec::<Cell>::deserialize(deserializer)?
            .into_iter()
            .fold(0, |set, cell| set | cell.bit()))
    }
}

impl Cell {
    /// Rows and columns count from 1, as they are spoken.
    #[inline]
    pub const fn at(row: u8, column: u8) -> Cell {
        Cell((row - 1) * 4 + column - 1)
    }

    #[inline]
    pub fn all() -> impl Iterator<Item = Cell> + Clone {
        (0..CELLS as u8).map(Cell)
    }

    #[inline]
    pub fn row(self) -> u8 {
        self.0 / 4 + 1
    }

    #[inline]
    pub fn column(self) -> u8 {
        self.0 % 4 + 1
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub const fn bit(self) -> u16 {
        1 << self.0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.row(), self.column())
    }
}

/// The cells of a set, in order.
#[inline]
pub fn cells_in(set: u16) -> impl Iterator<Item = Cell> + Clone {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| Cell(rest.trailing_zeros() as u8))
}

/// A board that is empty, partly filled or full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub x: u16,
    pub o: u16,
}

impl Board {
    /// The full board on which X holds `x` and O holds the rest.
    #[inline]
    pub fn full(x: u16) -> Board {
        Board { x, o: !x }
    }

    /// Every full board, in rising order of X's cells.
    #[inline]
    pub fn all_full() -> impl Iterator<Item = Board> {
        FULL_SETS.iter().map(|&x| Board::full(x))
    }

    /// Every full board that this one leads to.
    #[inline]
    pub fn fillings(self) -> impl Iterator<Item = Board> {
        self.sets_for_x().filter(|x| x.count_ones() == MARKS_EACH).map(Board::full)
    }

    /// X's cells together with each set of the free ones, however many that makes.
    #[inline]
    pub(crate) fn sets_for_x(self) -> impl Iterator<Item = u16> {
        let next = move |&more: &u16| Some(more.checked_sub(1)? & self.free());
        std::iter::successors(Some(self.free()), next).map(move |more| self.x | more)
    }

    #[inline]
    pub fn cells_of(self, mark: Mark) -> u16 {
        match mark {
            Mark::X => self.x,
            Mark::O => self.o,
        }
    }

    #[inline]
    pub fn count(self, mark: Mark) -> u32 {
        self.cells_of(mark).count_ones()
    }

    #[inline]
    pub fn free(self) -> u16 {
        !(self.x | self.o)
    }

    #[inline]
    pub fn get(self, cell: Cell) -> Option<Mark> {
        let holds = |&mark: &Mark| self.cells_of(mark) & cell.bit() != 0;
        Mark::BOTH.into_iter().find(holds)
    }

    #[inline]
    pub fn with(mut self, cell: Cell, mark: Mark) -> Board {
        match mark {
            Mark::X => self.x |= cell.bit(),
            Mark::O => self.o |= cell.bit(),
        }
        self
    }

    /// How many cells are marked.
    #[inline]
    pub fn marks(self) -> u32 {
        (self.x | self.o).count_ones()
    }

    /// With eight of a mark placed, there is nothing left to ask.
    #[inline]
    pub fn can_be_tested(self) -> bool {
        self.x.count_ones().max(self.o.count_ones()) < MARKS_EACH
    }

    /// With the marks outside `cells` rubbed out.
    #[inline]
    pub fn only(self, cells: u16) -> Board {
        Board { x: self.x & cells, o: self.o & cells }
    }

    /// Whether more marks can turn this board into `later`.
    #[inline]
    pub fn leads_to(self, later: Board) -> bool {
        self.x & !later.x == 0 && self.o & !later.o == 0
    }

    /// The same board with every mark exchanged.
    #[inline]
    pub fn swapped(self) -> Board {
        Board { x: self.o, o: self.x }
    }

    /// The four rows, each four of `X`, `O` and `.`.
    pub fn rows(self) -> [String; 4] {
        let symbol = |cell| self.get(cell).map_or('.', |mark| char::from(mark.byte()));
        [1, 2, 3, 4].map(|row| (1..=4).map(|column| symbol(Cell::at(row, column))).collect())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.rows().join("/"))
    }
}

/// Who wins each of the 12,870 full boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    /// Indexed by X's cells.
    x_wins: Vec<bool>,
}

impl Results {
    pub fn new(winner: impl Fn(Board) -> Mark) -> Results {
        let mut x_wins = vec![false; 1 << CELLS];
        for board in Board::all_full() {
            x_wins[usize::from(board.x)] = winner(board) == Mark::X;
        }
        Results { x_wins }
    }

    #[inline]
    pub fn winner(&self, full: Board) -> Mark {
        if self.x_wins[usize::from(full.x)] { Mark::X } else { Mark::O }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_boards_are_the_numbers_with_eight_bits() {
        let expected: Vec<_> =
            (0..=u16::MAX).filter(|x| x.count_ones() == 8).map(Board::full).collect();
        assert_eq!(Board::all_full().collect::<Vec<_>>(), expected);
        assert_eq!(expected.len(), 12_870);
    }

    #[test]
    fn boards_are_shown_row_by_row() {
        let board = Board::default().with(Cell::at(1, 2), Mark::X).with(Cell::at(4, 3), Mark::O);
        assert_eq!(board.to_string(), ".X../..../..../..O.");
    }
}
