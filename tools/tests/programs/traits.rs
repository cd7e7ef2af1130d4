//! Names that std also has, names that are printed, and code that no name calls.

use std::collections::{BTreeMap, BinaryHeap, HashSet};
use std::fmt::{self, Display, Write as _};
use std::ops::{Add, Deref, Index};
use std::rc::Rc;
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
struct Money {
    cents: i64,
}

#[derive(Debug, Default)]
enum Tree {
    #[default]
    Leaf,
    Fork { left: Box<Tree>, weight: u8 },
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}
type Hand = Side;

impl Side {
    const BOTH: [Self; 2] = [Self::Left, Hand::Right];

    fn flipped(self) -> Self {
        use Side::*;
        match self {
            Left => Right,
            Right => Left,
        }
    }
}

impl Add for Money {
    type Output = Self;
    fn add(self, other: Self) -> Self::Output {
        Money { cents: self.cents + other.cents }
    }
}

impl Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.cents)
    }
}

impl FromStr for Money {
    type Err = std::num::ParseIntError;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self { cents: text.parse()? })
    }
}

struct Stack<Element, const CAPACITY: usize> {
    items: Vec<Element>,
    start: usize,
    pushes: usize,
}

impl<Element: Clone, const CAPACITY: usize> Stack<Element, CAPACITY> {
    fn new() -> Self {
        Stack { items: Vec::new(), start: (2..CAPACITY).start, pushes: 0 }
    }
    fn push(&mut self, element: Element) -> usize {
        self.pushes += 1;
        self.items.push(element);
        self.items.len() + self.start + self.pushes
    }
    fn len(&self) -> usize {
        100 + self.items.len()
    }
    fn clone(&self) -> &'static str {
        "not a copy"
    }
    fn weigh(&self) -> usize {
        let total = self.start + self.pushes + self.items.len();
        self.items.iter().filter(|_| self.start > 0).count() + total
    }
}

impl<Element, const CAPACITY: usize> Index<usize> for Stack<Element, CAPACITY> {
    type Output = Element;
    fn index(&self, position: usize) -> &Element {
        &self.items[position]
    }
}

trait Monoid: Sized {
    type Summary;
    const IDENTITY: Self;
    fn combine(self, other: Self) -> Self;
    fn summary(&self) -> Self::Summary;
    fn max(self, _other: Self) -> Self {
        Self::IDENTITY
    }
}

impl Monoid for f64 {
    type Summary = String;
    const IDENTITY: f64 = 0.0;
    fn combine(self, other: f64) -> f64 {
        self + other
    }
    fn summary(&self) -> String {
        format!("{self:.1}")
    }
}

fn fold<'list, Value>(values: &'list [Value]) -> String
where
    Value: Monoid<Summary = String> + Copy,
{
    values.iter().copied().fold(<Value as Monoid>::IDENTITY, Value::combine).max(values[0]).summary()
}

struct Countdown(u32);

impl Iterator for Countdown {
    type Item = u32;
    fn next(&mut self) -> Option<u32> {
        self.0 = self.0.checked_sub(1)?;
        Some(self.0)
    }
}

struct Wrapper(Vec<u32>);

impl Deref for Wrapper {
    type Target = Vec<u32>;
    fn deref(&self) -> &Vec<u32> {
        &self.0
    }
}

#[allow(dead_code)]
fn never_called(set: HashSet<u8>) -> usize {
    set.len()
}

#[allow(dead_code)]
fn holds_an_impl() {
    #[allow(non_local_definitions)]
    impl From<u8> for Money {
        fn from(cents: u8) -> Money {
            Money { cents: cents.into() }
        }
    }
}

fn main() {
    let money = "12".parse::<Money>().unwrap() + 3u8.into();
    let tree = Tree::Fork { left: Box::default(), weight: 2 };
    if let Tree::Fork { left, weight } = &tree {
        println!("{money} {money:?} {tree:?} {left:?} {weight}");
    }
    let mut stack = Stack::<_, 4>::new();
    stack.push('a');
    println!("{} {} {} {}", stack.push('b'), stack.len(), stack[1], stack.weigh());
    let shared = Rc::new(stack);
    println!("{} {}", shared.clone().len(), (*shared).clone());
    println!("{} {}", fold(&[1.5, 2.0]), 1.0f64.max(2.0));
    println!("{}", Side::BOTH.iter().filter(|side| side.flipped() == Side::Left).count());
    let heap: BinaryHeap<_> = Wrapper(Countdown(4).collect()).iter().copied().collect();
    let mut text = String::new();
    writeln!(text, "{:?}", BTreeMap::from([(1, heap.peek())])).unwrap();
    print!("{text}");
}
