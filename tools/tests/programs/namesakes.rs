//! The program's own names beside std's that are spelt alike.

mod cmp {
    pub fn max(first: u8, _second: u8) -> u8 {
        first
    }

    macro_rules! double {
        ($value:expr) => {
            $value * 2
        };
    }
    pub(crate) use double;
}

struct Cell(u8);

impl Cell {
    fn new(value: u8) -> Cell {
        Cell(value + 100)
    }

    fn doubled(&self) -> u8 {
        cmp::double!(self.0)
    }
}

enum Ordering {
    Less,
    Greater,
}

trait Fresh {
    fn fresh() -> Self;
}

impl Fresh for std::cell::Cell<u8> {
    fn fresh() -> Self {
        Self::new(9)
    }
}

fn main() {
    let (own, theirs) = (Cell::new(1), std::cell::Cell::new(1));
    let fresh: std::cell::Cell<u8> = Fresh::fresh();
    println!("{} {} {}", own.doubled(), theirs.get(), fresh.get());
    println!("{} {}", cmp::max(1, 2), std::cmp::max(1, 2));
    println!("{} {}", Ordering::Less as i8, std::cmp::Ordering::Less as i8 + Ordering::Greater as i8);
}
