//! A made-up contest program: range sums and components, with a pasted template.

#![allow(dead_code, unused_macros)]

use std::io::Read;

use dsu::Dsu;
use segtree::{Monoid, SegmentTree};

const MODULUS: u64 = 998_244_353;

macro_rules! read {
    ($words:expr, $($name:ident : $kind:ty),*) => {
        $( let $name: $kind = $words.next().unwrap().parse().unwrap(); )*
    };
}

macro_rules! debug {
    ($value:expr) => {
        eprintln!("{} = {:?}", stringify!($value), $value)
    };
}

mod dsu {
    pub struct Dsu {
        parent: Vec<usize>,
        size: Vec<usize>,
    }

    impl Dsu {
        pub fn new(n: usize) -> Self {
            Self {
                parent: (0..n).collect(),
                size: vec![1; n],
            }
        }

        pub fn leader(&mut self, x: usize) -> usize {
            if self.parent[x] != x {
                self.parent[x] = self.leader(self.parent[x]);
            }
            self.parent[x]
        }

        pub fn unite(&mut self, a: usize, b: usize) {
            let (a, b) = (self.leader(a), self.leader(b));
            if a != b {
                let (small, large) = if self.size[a] < self.size[b] { (a, b) } else { (b, a) };
                self.parent[small] = large;
                self.size[large] += self.size[small];
            }
        }

        pub fn same(&mut self, a: usize, b: usize) -> bool {
            self.leader(a) == self.leader(b)
        }
    }
}

mod segtree {
    pub trait Monoid: Copy {
        fn identity() -> Self;
        fn combine(self, other: Self) -> Self;
    }

    pub struct SegmentTree<Value> {
        leaves: usize,
        nodes: Vec<Value>,
    }

    impl<Value: Monoid> SegmentTree<Value> {
        pub fn new(leaves: usize) -> Self {
            SegmentTree {
                leaves,
                nodes: vec![Value::identity(); 2 * leaves],
            }
        }

        pub fn update(&mut self, mut index: usize, value: Value) {
            index += self.leaves;
            self.nodes[index] = value;
            while index > 1 {
                index /= 2;
                self.nodes[index] = self.nodes[2 * index].combine(self.nodes[2 * index + 1]);
            }
        }

        pub fn query(&self, mut left: usize, mut right: usize) -> Value {
            let (mut prefix, mut suffix) = (Value::identity(), Value::identity());
            left += self.leaves;
            right += self.leaves;
            while left < right {
                if (left & 1) == 1 {
                    prefix = prefix.combine(self.nodes[left]);
                }
                if (right & 1) == 1 {
                    suffix = self.nodes[right - 1].combine(suffix);
                }
                (left, right) = ((left + 1) / 2, right / 2);
            }
            prefix.combine(suffix)
        }
    }
}

fn power(base: u64, exponent: u64) -> u64 {
    match exponent {
        0 => 1,
        _ => power(base * base % MODULUS, exponent / 2) * base.pow(exponent as u32 % 2) % MODULUS,
    }
}

impl Monoid for u64 {
    fn identity() -> u64 {
        0
    }

    fn combine(self, other: u64) -> u64 {
        (self + other) % MODULUS
    }
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    input += "4 5  1 0 7  1 2 5  2 0 3  3 1 2  4 2 1";
    let mut words = input.split_whitespace();
    read!(words, n: usize, queries: usize);
    let (mut tree, mut groups) = (SegmentTree::new(n), Dsu::new(n));
    let mut answers = Vec::new();
    for _ in 0..queries {
        read!(words, kind: u8, x: usize, y: usize);
        match kind {
            1 => tree.update(x, y as u64),
            2 => answers.push(tree.query(x, y).to_string()),
            3 => groups.unite(x, y),
            _ => {
                let verdict = if groups.same(x, y) { "YES" } else { "NO" };
                answers.push(verdict.to_string())
            }
        }
    }
    println!("{}", answers.join("\n"));
}
