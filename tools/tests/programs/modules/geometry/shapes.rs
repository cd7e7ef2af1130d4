//! An inner doc comment.

pub trait Area {
    fn area(&self) -> u32;
}

pub struct Square {
    pub(super) side: u32,
}

impl Square {
    pub fn with_side(side: u32) -> Self {
        Self { side: side * super::super::SCALE }
    }
}

impl Area for Square {
    fn area(&self) -> u32 {
        self.side.pow(crate::SCALE)
    }
}
