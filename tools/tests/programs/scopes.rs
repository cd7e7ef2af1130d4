//! Shadowing, captures, patterns and the order of drops.

use std::cell::RefCell;

const LIMIT: u32 = 3;
const ZERO: usize = 0;
const STEPS: [(i8, i8); 2] = [(0, 1), (-1, 0)];
const BIG: u64 = 1 << 40;
const NEGATIVE: i32 = -7;
const GREETING: &'static str = "hello";
const SLICE: &[u8] = b"ab";
static mut COUNTER: u32 = 0;

struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

impl Noisy {
    fn size(&self) -> usize {
        self.0.len()
    }
}

struct Point {
    across: i32,
    down: i32,
}

enum Shape {
    Dot(i32),
    Line(i32, i32),
    Area { wide: i32 },
}

fn helper(value: i32) -> i32 {
    value + 1
}

fn temporaries(total: &mut usize) {
    let _guard = Noisy("guard");
    *total += Noisy("temporary").size();
}

fn borrowed() {
    let shared = RefCell::new(vec![1]);
    shared.borrow_mut().push(2);
}

fn main() {
    let (total, width, precision) = (12.3456, 9, 2);
    println!("{total:>width$.precision$}|{{total}}|{0:}>width$}|{a}", 1, a = total);
    let across = 1;
    let point = Point { across, down: helper(across) };
    let Point { across: first, mut down } = point;
    down += first;
    let helper = helper(down);
    let helper = move |extra: i32| helper + extra;
    {
        fn down() -> i32 {
            40
        }
        println!("{}", down() + helper(across));
    }
    for shape in [Shape::Dot(1), Shape::Line(2, 3), Shape::Area { wide: 4 }] {
        let size = match shape {
            Shape::Dot(size) | Shape::Line(size, 0) if size > across => size,
            Shape::Area { wide } => wide + down,
            Shape::Line(_, last @ 1..=5) => last,
            _ => first,
        };
        let Some(size) = size.checked_sub(across) else { panic!("{}", size) };
        if let Some(first) = Some(size).filter(|&size| size > first) {
            println!("more {first}");
        } else {
            println!("less {first}");
        }
        println!("{}", matches!(size, other if other > first,));
    }
    for count in 2..5 {
        match count {
            LIMIT => println!("limit"),
            other => println!("{other}"),
        }
    }
    #[cfg(debug_assertions)]
    let mode = "debug";
    #[cfg(not(debug_assertions))]
    let mode = "release";
    let min = 5;
    {
        use std::cmp::*;
        println!("{mode} {}", min(1, 2));
    }
    let mut sum = min;
    temporaries(&mut sum);
    borrowed();
    let _first = Noisy("first");
    let _ = Noisy("at once");
    let _second = Noisy("second");
    unsafe { COUNTER += 1 };
    println!("{sum} {} {} {}", unsafe { COUNTER }, sum >= ZERO, BIG.leading_zeros());
    println!("{} {GREETING} {}", NEGATIVE.pow(2), std::mem::size_of_val(&SLICE));
    println!("{}", std::mem::size_of_val(&STEPS));
}
