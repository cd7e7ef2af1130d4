use crate::io::input::{Input, Readable};
use crate::numbers::traits::Ring;

/// The graph has an `Edge` too.
pub struct Edge(pub usize);

impl Edge {
    pub fn new(index: usize) -> Self {
        Edge(index & (index + 1))
    }
}

pub struct Fenwick<T>(Vec<T>);

impl<T: Ring> Fenwick<T> {
    pub fn new(size: usize) -> Self {
        Fenwick(vec![T::zero(); size])
    }

    pub fn prefix(&self, end: usize) -> T {
        end.checked_sub(1).map_or(T::zero(), |last| self.0[last] + self.prefix(Edge::new(last).0))
    }
}

impl<T: Ring> Readable for Fenwick<T> {
    fn read(input: &mut Input) -> Self {
        Fenwick::new(input.read())
    }
}

/// Its method has a name that every program calls.
pub trait Filled {
    fn new(size: usize) -> Self;
}

impl Filled for Box<[u64]> {
    fn new(size: usize) -> Self {
        Fenwick::new(size).0.into()
    }
}
