//! `kipagen bundle` in Cargo projects.

use std::process::Command;

use crate::common::{Folder, run};

fn manifest(name: &str, edition: u16, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n{rest}")
}

/// What the bundle prints. Nothing may have been left in doubt.
fn bundled_output(folder: &Folder, arguments: &str) -> String {
    let bundle = folder.kipagen(&format!("bundle {arguments}"));
    assert_eq!(bundle.stderr, "");
    folder.write("bundle.rs", bundle.ok());
    let program = folder.compile("bundle.rs", "--edition 2021 -Aunused");
    run(&mut Command::new(program), b"").ok()
}

#[test]
fn libraries_renamed_dependencies_and_features_are_found() {
    let folder = Folder::new();
    let dependencies = r#"[dependencies]
        tools = { path = "far", package = "far-away", features = ["loud"] }
        absent-and-unused = "99""#;
    folder.write("Cargo.toml", manifest("my-app", 2024, dependencies));
    folder.write("src/lib.rs", "pub fn six() -> u8 { tools::THREE * 2 }");
    let main = "#[macro_use] extern crate tools as kit;
        mod inner { pub fn go() { say!(my_app::six() + kit::THREE) } }
        fn main() { inner::go() }";
    folder.write("src/main.rs", main);
    let features = "[features]\ndefault = [\"three\"]\nthree = []\nloud = []\nother = []";
    folder.write("far/Cargo.toml", manifest("far-away", 2021, features));
    let library = r#"#![no_std]
        #[macro_use] extern crate alloc;
        #[cfg(feature = "three")] pub const THREE: u8 = 3;
        #[cfg(feature = "other")] pub const THREE: u8 = 4;
        pub mod text {
            pub fn end() -> alloc::string::String { format!("{}", cfg!(feature = "loud")) }
            #[macro_export] macro_rules! say { ($x:expr) => { say_both!($x, $crate::text::end()) } }
            #[macro_export] macro_rules! say_both { ($x:expr, $y:expr) => { print!("{} {}", $x, $y) } }
        }"#;
    folder.write("far/src/lib.rs", library);
    for arguments in ["", "src/main.rs"] {
        assert_eq!(bundled_output(&folder, arguments), "9 true");
    }
    assert!(!folder.path("Cargo.lock").exists());
    folder.kipagen("bundle -o far/src/lib.rs").refused(&["own files"]);
}

#[test]
fn a_binary_is_chosen_and_what_cannot_be_inlined_is_named() {
    let folder = Folder::new();
    folder.write("Cargo.toml", manifest("app", 2021, "[dependencies]\nfast-io = \"1\""));
    folder.write("src/bin/a.rs", "fn main() { print!(\"a\") }");
    folder.write("src/bin/b.rs", "\nuse fast_io::read;\nfn main() { read() }");
    folder.kipagen("bundle").refused(&["--bin: a, b"]);
    assert_eq!(bundled_output(&folder, "--bin a"), "a");
    folder.kipagen("bundle --bin b").refused(&["b.rs:2:5", "`fast_io`", "no path dependency"]);
    Folder::new().kipagen("bundle").refused(&["Cargo.toml"]);
}

#[test]
fn code_whose_meaning_depends_on_its_edition_does_not_change_quietly() {
    let folder = Folder::new();
    // An array's `into_iter` gave references until 2021.
    let size = "pub fn size() -> usize { size_of_val(&[1u8].into_iter().next().unwrap()) }";
    folder.write("Cargo.toml", manifest("app", 2021, "[dependencies]\nold = { path = \"old\" }"));
    folder.write("src/main.rs", "fn main() { print!(\"{}\", old::size()) }");
    folder.write("old/Cargo.toml", manifest("old", 2018, ""));
    folder.write("old/src/lib.rs", size);
    folder.kipagen("bundle").refused(&["cannot inline `old`", "edition 2018"]);

    folder.write("lone.rs", format!("{size} fn main() {{ size(); }}"));
    let lone = folder.kipagen("bundle lone.rs --edition 2018");
    assert!(lone.stderr.contains("submit the bundle as edition 2018") && !lone.ok().is_empty());
}
