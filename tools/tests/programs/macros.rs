//! Macros in the style of contest code, and what only they use.

use std::cell::Cell;
use std::io::{BufWriter, Read, Write};

macro_rules! input {
    ($words:expr; $($name:ident : $kind:tt),* $(,)?) => {
        $( let $name = read_value!($words, $kind); )*
    };
}

macro_rules! read_value {
    ($words:expr, [$kind:tt; $count:expr]) => {
        (0..$count).map(|_| read_value!($words, $kind)).collect::<Vec<_>>()
    };
    ($words:expr, $kind:ty) => {
        parse_word::<$kind>($words.next().unwrap())
    };
}

macro_rules! show {
    ($($value:expr),*) => { $( println!("{} = {:?}", stringify!($value), $value); )* };
}

macro_rules! newtype {
    (
        /// This comment matches nothing.
        $(#[$meta:meta])* $name:ident
    ) => {
        /// A documented item.
        $(#[$meta])*
        struct $name(u64);
        impl $name {
            fn reduced(&self) -> u64 { self.0 % MODULUS }
        }
    };
}

macro_rules! arrows {
    (> >) => { "apart" };
    (>>) => { "together" };
    (- >) => { "minus" };
    (0x10) => { "hex" };
    (16) => { "decimal" };
}

macro_rules! debug {
    ($value:expr) => { eprintln!("{}: {:?}", line!(), $value) };
}

#[allow(unused_macros)]
macro_rules! never_used {
    () => { only_for_the_unused_macro() };
}

#[allow(dead_code)]
fn only_for_the_unused_macro() {}

const MODULUS: u64 = 1_000_000_007;

newtype! {
    /// A residue.
    #[derive(Debug)]
    Residue
}

thread_local! {
    static CALLS: Cell<u32> = Cell::new(first_count());
}

fn first_count() -> u32 {
    10
}

fn parse_word<Value: std::str::FromStr>(word: &str) -> Value {
    CALLS.with(|calls| calls.set(calls.get() + 1));
    word.parse().ok().unwrap()
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    text += "3 10 20 30";
    let mut words = text.split_whitespace();
    input! { words; count: usize, values: [u64; count], }
    let offset = 2;
    macro_rules! shifted {
        ($value:expr) => { $value + offset };
    }
    let offset = 100;
    show!(count + 1, values[0]*2, shifted!(offset), Residue(MODULUS + 5).reduced(), { 1 });
    debug!(values);
    println!("{} {} {} {} {}", arrows!(> >), arrows!(>>), arrows!(- >), arrows!(0x10), arrows!(16));
    println!(concat!("{}", "-", stringify!(a + b,c)), dbg!(offset));
    let mut out = BufWriter::new(std::io::stdout().lock());
    writeln!(out, "{} {} {}", CALLS.get(), line!(), column!()).unwrap();
    let failure = std::panic::catch_unwind(|| assert!(offset < count)).unwrap_err();
    writeln!(out, "{:?}", failure.downcast_ref::<&str>()).unwrap();
}
