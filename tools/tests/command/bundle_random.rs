//! Made-up programs print the same before and after bundling. `KIPAGEN_PROGRAMS=500` tries more.

use fastrand::Rng;

use crate::bundle::{build_and_run, rustc};
use crate::common::{Folder, run};

/// Items of the library, items of the program, and statements of its `main`. In each, `f'` and `g'`
/// become value names, `T'` and `U'` type names, `m'` a module's name and `n'` a number.
const FRAGMENTS: &[[&str; 3]] = &[
    // Temporaries and variables that print when they are dropped, with no `Drop` of their own.
    [
        "",
        "struct T' { g': u8, _out: std::io::BufWriter<std::io::Stdout> }
         impl T' { fn new(g': u8) -> T' {
            let mut out = std::io::BufWriter::new(std::io::stdout());
            std::io::Write::write_all(&mut out, &[b'a' + g']).unwrap();
            T' { g', _out: out } } }",
        "let mut f' = T'::new(1).g'; let _kept = T'::new(2);
         for _ in 0..2 { let _inner = T'::new(3); f' += T'::new(4).g'; }
         match f' { 0 => {} _ => { print!(\"{}\", T'::new(5).g'); } }",
    ],
    // It fits the stack once, but not twice.
    [
        "",
        "fn f'() -> u64 { let mut g' = [1u64; 600_000]; let mut sum = 0;
            g'[n'] = 5; for x in &g' { sum += x; } sum }",
        "print!(\"{}\", f'());",
    ],
    [
        "",
        "struct T'<U' = i64>(U');
         impl T' { fn f'() { let g' = Self(n'); print!(\"{}\", size_of_val(&g'.0)); } }",
        "T'::f'();",
    ],
    [
        "",
        "struct T' { f': u8 }
         impl T' { fn g'(&mut self) -> u8 { self.f' += n'; self.f' *= 2; self.f' -= 1; self.f' } }",
        "print!(\"{}\", T' { f': 1 }.g'());",
    ],
    [
        "pub struct T'; impl T' { pub(crate) fn f'(&self) -> u8 { 1 } const U': u8 = 1;
            pub fn g'(&self) -> u8 { self.f'() + T'::U' } }",
        "trait OwnT' { const U': u8 = 7; fn f'(&self) -> u8 { 9 } } impl OwnT' for lib::T' {}",
        "print!(\"{}{}{}\", lib::T'.f'(), lib::T'.g'(), lib::T'::U');",
    ],
    [
        "pub mod m' { pub struct T'; pub struct U';
            macro_rules! f' { () => { impl T' { fn g'(&self) -> u8 { 1 } } } } f'!();
            impl U' { pub fn g'(&self) -> u8 { 2 } }
            impl std::ops::Deref for T' { type Target = U'; fn deref(&self) -> &U' { &U' } } }",
        "",
        "print!(\"{}\", ::lib::m'::T'.g'());",
    ],
    [
        "pub mod m' { pub(crate) fn drop(_: u8) { print!(\"hidden\") } pub fn f'() { drop(n') } }",
        "",
        "use lib::m'::*; drop(0); f'();",
    ],
    [
        "macro_rules! println { ($($t:tt)*) => { print!(\"own\") }; } pub fn f'() { println!(); }",
        "",
        "lib::f'(); println!(\"std\");",
    ],
    [
        "pub mod f' { #[macro_export] macro_rules! f' { ($x:expr) => { $crate::f'::g'($x) }; }
            pub fn g'(x: u8) -> u8 { x + n' } }",
        "use lib::f';",
        "print!(\"{}{}\", f'!(1), lib::f'!(2));",
    ],
    [
        "#[macro_export(local_inner_macros)] macro_rules! f' { () => { g'!() + 1 }; }
         #[macro_export] macro_rules! g' { () => { n' }; } pub mod m' { pub use crate::f'; }",
        "macro_rules! g' { () => { 100 }; }",
        "print!(\"{}{}\", lib::m'::f'!(), g'!());",
    ],
    [
        "extern crate alloc as m'; pub mod f' { pub fn g'() -> m'::vec::Vec<u8> { m'::vec![n'] } }",
        "",
        "print!(\"{:?}\", lib::f'::g'());",
    ],
    [
        "pub struct T'(pub u8); pub type U' = T';
         macro_rules! f' { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { print!(\"gone\") } } } }
         f'!(U');",
        "",
        "lib::T'(n');",
    ],
    [
        "pub trait T' { fn to_g'(self) -> u8; }
         macro_rules! f' { ($($t:ty)*) => { $(impl T' for $t { fn to_g'(self) -> u8 { n' } })* } }
         f'!(u8 char);",
        "use lib::T' as _;",
        "print!(\"{}\", 'x'.to_g'());",
    ],
    [
        "",
        "use std::fmt::Debug as U'; #[derive(U')] enum T' { InT' { f': u8 } }",
        "print!(\"{:?}\", T'::InT' { f': n' });",
    ],
    [
        "pub trait T'<U'> { fn to_g'(self) -> U'; }
         macro_rules! f' { ($a:ident, $($b:ident)+) => { $(impl T'<$b> for $a { fn to_g'(self) -> $b { self as $b } })+ } }
         macro_rules! m' { ($($a:ident)+) => { $(f'!($a, u8 i64);)+ } } m'!(u8 i64);",
        "use lib::T';",
        "let f': u8 = 300i64.to_g'(); print!(\"{f'}\");",
    ],
    // Only the `impl` of a function that nothing calls makes the difference.
    [
        "pub struct T'; pub fn f'() { impl Drop for T' { fn drop(&mut self) { print!(\"gone\") } } }",
        "",
        "lib::T';",
    ],
    ["", "", "let caf\u{e9} = 1; let cafe\u{301} = caf\u{e9} + n'; print!(\"{caf\u{e9}}\");"],
    [
        "",
        "",
        "let f' = n'; let true = (f' > 1 || f' < 5) else { return };
         let Some(g') = (if f' > 3 { Some(1) } else { Some(2) }) else { return };
         print!(\"{}\", (g' - (f' - 1)) * -(2i32).pow(2));",
    ],
    [
        "pub const T': u8 = n' | 16;",
        "const U': u8 = lib::T' + 2 * 3;",
        "print!(\"{}{}\", U'.wrapping_mul(100), !lib::T');",
    ],
    ["", "", "print!(\"{}{}{}\", std::column!(), ::core::column!(), line!());"],
    [
        "",
        "mod m' { pub fn f'(g': u8) -> u8 { let f' = |g': u8| g' + 1; f'(g') } }",
        "let g' = n'; print!(\"{}{g'}\", m'::f'(g'));",
    ],
];

/// Some are the bundler's own short names, and some are std's.
const VALUES: &str =
    "a b c d e len first next max take start value width total tally flip count step";
const TYPES: &str = "A B C D E Cell Range Entry Node Point Shape Grid Pair Bag Stack Edge";
const MODULES: &str = "f g h io util math tree text";

const FRAGMENTS_PER_PROGRAM: usize = 3;

/// The library and the program.
fn make_up(seed: u64, chosen: &[usize]) -> (String, String) {
    let mut rng = Rng::with_seed(seed);
    let [mut values, mut types, mut modules] = [VALUES, TYPES, MODULES].map(|names| {
        let mut names: Vec<&str> = names.split(' ').collect();
        rng.shuffle(&mut names);
        names
    });
    let mut library = String::new();
    let mut items = String::new();
    let mut body = String::new();
    for &fragment in chosen {
        let number = rng.u8(..10).to_string();
        let names =
            [values.pop(), values.pop(), types.pop(), types.pop(), modules.pop(), Some(&number)];
        let [in_library, in_program, statements] = FRAGMENTS[fragment].map(|text| {
            let holes = ["f'", "g'", "T'", "U'", "m'", "n'"].into_iter().zip(names);
            holes.fold(text.to_owned(), |text, (hole, name)| text.replace(hole, name.unwrap()))
        });
        library += &(in_library + "\n");
        if rng.bool() {
            items += &(in_program + "\n");
            body += &format!("{{ {statements} }}\n");
        } else {
            let module = modules.pop().unwrap();
            let entry = format!("run_{module}");
            items +=
                &format!("mod {module} {{ {in_program}\npub fn {entry}() {{ {statements} }} }}\n");
            body += &format!("{module}::{entry}();\n");
        }
    }
    (library, format!("{items}fn main() {{\n{body}}}\n"))
}

#[test]
fn made_up_programs_print_the_same_after_bundling() {
    // Each round of programs uses every fragment once.
    let round = FRAGMENTS.len().div_ceil(FRAGMENTS_PER_PROGRAM);
    let count = std::env::var("KIPAGEN_PROGRAMS").map_or(round, |count| count.parse().unwrap());
    for seed in 0..count {
        let mut order = Vec::from_iter(0..FRAGMENTS.len());
        Rng::with_seed((seed / round) as u64).shuffle(&mut order);
        let chosen = order.chunks(FRAGMENTS_PER_PROGRAM).nth(seed % round).unwrap();
        let folder = Folder::new();
        let (library, program) = make_up(seed as u64, chosen);
        folder.write("lib.rs", &library);
        folder.write("main.rs", &program);
        // Without rustc, nothing can fall back to a longer bundle.
        let bundle =
            run(folder.command("bundle main.rs --crate lib=lib.rs").env("RUSTC", "absent"), b"")
                .ok();
        folder.write("bundle.rs", &bundle);
        println!("seed {seed}:\n{library}\n{program}\n{bundle}");
        rustc(&folder, "lib.rs", "--crate-type lib");
        let before = build_and_run(&folder, "main.rs", "--extern lib=liblib.rlib");
        assert_eq!(build_and_run(&folder, "bundle.rs", "").ok(), before.ok());
    }
}
