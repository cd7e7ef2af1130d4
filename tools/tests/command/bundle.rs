//! `kipagen bundle`. The programs in `programs/` are run before and after.

use std::path::Path;
use std::process::Command;

use crate::common::{Folder, Run, run};

const HELLO: &str = "fn main() {\n    let name = \"you\";\n    println!(\"hello, {name}\");\n}\n";
const HELLO_BUNDLE: &str = r#"fn main(){let a="you";println!("hello, {a}");}"#;

fn in_repository(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).to_string_lossy().into_owned()
}

/// Compiles `source` as edition 2021. Linking std dynamically spares a good part of the time.
#[track_caller]
pub fn rustc(folder: &Folder, source: &str, flags: &str) {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "-Cprefer-dynamic", source]).args(flags.split_whitespace());
    run(rustc.current_dir(folder.path("")), b"").ok();
}

#[track_caller]
pub fn build_and_run(folder: &Folder, source: &str, flags: &str) -> Run {
    rustc(folder, source, &format!("--crate-name program {flags}"));
    run(&mut Command::new(folder.path("program")), b"")
}

/// The bundle as the passes made it: without rustc, nothing can fall back to a longer one.
fn unchecked(folder: &Folder, arguments: &[&str]) -> String {
    let outcome = run(folder.command("bundle").args(arguments).env("RUSTC", "absent"), b"");
    assert!(outcome.stderr.contains("went unchecked"), "{}", outcome.stderr);
    outcome.ok()
}

/// Asserts that a program and its bundle behave alike, and gives the bundle. `allowed` are the
/// lints that the program had silenced in code that stays.
fn compare(program: &str, allowed: &str) -> String {
    let folder = Folder::new();
    let source = in_repository(&format!("tests/programs/{program}"));
    let bundle = unchecked(&folder, &[&source]);
    assert!(!bundle.contains('\n'), "{bundle}");
    folder.write("bundle.rs", &bundle);
    let before = build_and_run(&folder, &source, "");
    let after = build_and_run(&folder, "bundle.rs", &format!("-Dwarnings {allowed}"));
    assert!(!before.stdout.is_empty() && before.code != Some(101), "{}", before.stderr);
    assert_eq!((after.code, after.stdout), (before.code, before.stdout), "{bundle}");
    bundle
}

#[test]
fn tokens_lex_as_before() {
    compare("lexing.rs", "");
}

#[test]
fn variables_keep_their_scopes() {
    assert!(!compare("scopes.rs", "").contains("precision"));
}

#[test]
fn methods_and_printed_names_stay_the_same() {
    let bundle = compare("traits.rs", "-Adead_code -Anon_local_definitions");
    assert!(!bundle.contains("HashSet") && !bundle.contains("Monoid"), "{bundle}");
}

#[test]
fn macros_find_what_they_use() {
    assert!(!compare("macros.rs", "").contains("unused"));
}

#[test]
fn attributes_keep_their_effect() {
    compare("attributes.rs", "");
}

#[test]
fn names_that_std_also_has_keep_their_owner() {
    compare("namesakes.rs", "");
}

#[test]
fn modules_and_included_files_are_found() {
    compare("modules/main.rs", "");
}

#[test]
fn modules_keep_their_names_apart() {
    compare("apart.rs", "-Anon_snake_case");
}

#[test]
fn only_what_is_used_of_a_contest_library_is_kept() {
    let folder = Folder::new();
    let library = format!("algo={}", in_repository("tests/programs/contest/library/lib.rs"));
    let program = in_repository("tests/programs/contest/with_library.rs");
    let bundle = unchecked(&folder, &[&program, "--crate", &library]);
    for unused in ["checked_sub", "sort_by_key", "\"YES\"", "other<", "Two"] {
        assert!(!bundle.contains(unused), "{unused} in {bundle}");
    }
    folder.write("bundle.rs", bundle);
    assert_eq!(build_and_run(&folder, "bundle.rs", "").ok(), "2 6 511620083\n");

    folder.write("enum.rs", "use algo::prelude::*; fn main() { TestKind::Single; }");
    let bundle = unchecked(&folder, &["enum.rs", "--crate", &library]);
    assert!(bundle.len() < 150 && bundle.contains("enum"), "{bundle}");
}

#[test]
fn a_library_is_inlined_with_its_modules() {
    let folder = Folder::new();
    folder.write(
        "lib/root.rs",
        "mod inner;\npub use inner::six;\nuse base::THREE;\npub fn idle() {}",
    );
    folder.write("base.rs", "pub const THREE: u8 = 3;");
    folder.write("lib/inner.rs", "pub fn six() -> u8 { crate::THREE * 2 }");
    folder.write("main.rs", "mod show;\nfn main() { show::show() }");
    folder.write("show.rs", "pub fn show() { print!(\"{}\", my_lib::six()) }");
    folder.kipagen("bundle main.rs --crate my-lib=lib/root.rs --crate base=base.rs -o out.rs").ok();
    assert_eq!(folder.read("out.rs").matches("fn ").count(), 3);
    assert_eq!(build_and_run(&folder, "out.rs", "").ok(), "6");
    folder.kipagen("bundle main.rs").refused(&["show.rs:1:30", "`my_lib`", "--crate my_lib=FILE"]);
}

#[test]
fn output_is_written_only_if_all_is_well() {
    let folder = Folder::new();
    folder.write("main.rs", HELLO);
    folder.write("out.rs", "old");
    folder.kipagen("bundle main.rs -o out.rs --limit 40").refused(&["46 bytes, 6 over"]);
    folder.kipagen("bundle main.rs -o ./main.rs").refused(&["own files"]);
    let mistyped = "fn main() { let count: u8 = missing; }";
    folder.pipe("bundle - -o out.rs", mistyped).refused(&[
        "does not compile",
        "<stdin>:1:29",
        "`missing`",
    ]);
    assert_eq!((folder.read("main.rs"), folder.read("out.rs")), (HELLO.into(), "old".into()));
    assert_eq!(folder.kipagen("bundle main.rs -o out.rs --limit 46").ok(), "");
    assert_eq!(folder.read("out.rs"), HELLO_BUNDLE);
}

#[test]
fn bad_input_is_refused() {
    let folder = Folder::new();
    folder.kipagen("bundle absent.rs").refused(&["cannot open absent.rs"]);
    folder.pipe("bundle -", b"\xff").refused(&["standard input is not UTF-8"]);
    folder.pipe("bundle -", "mod gone;").refused(&["<stdin>:1:5", "gone.rs"]);
    folder.write("src/main.rs", "#[path = \"../src/main.rs\"] mod again;");
    folder.kipagen("bundle src/main.rs").refused(&["does one include itself?"]);
    assert_eq!(folder.kipagen("bundle src/main.rs --crate nameless").code, Some(2));
}

#[test]
fn the_deepest_source_allowed_fits_the_stack() {
    let folder = Folder::new();
    let body = format!("{}{}1{}", "{".repeat(250), "&".repeat(9_700), "}".repeat(250));
    folder.write("main.rs", format!("fn main() {{ {body}; }}"));
    assert!(unchecked(&folder, &["main.rs"]).contains("1}}}"));
}
