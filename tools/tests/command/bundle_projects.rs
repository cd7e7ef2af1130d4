//! `kipagen bundle` in Cargo projects.

use std::process::Command;

use crate::bundle::build_and_run;
use crate::common::{Folder, run};

fn manifest(name: &str, edition: u16, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n{rest}")
}

/// What the bundle prints. Each of `warnings` must be in one warning, and there may be no other.
#[track_caller]
fn bundled_output(folder: &Folder, arguments: &str, warnings: &[&str]) -> String {
    let bundle = folder.kipagen(&format!("bundle {arguments}"));
    let is_expected =
        bundle.stderr.lines().zip(warnings).all(|(line, warning)| line.contains(warning));
    assert!(is_expected && bundle.stderr.lines().count() == warnings.len(), "{}", bundle.stderr);
    folder.write("bundle.rs", bundle.ok());
    build_and_run(folder, "bundle.rs", "-Dwarnings -Aunused").ok()
}

fn cargo_run(folder: &Folder) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    run(cargo.args(["run", "--target-dir=target"]).current_dir(folder.path("")), b"").ok()
}

/// A library of edition 2021 in the folder `path`, which ends in its name.
fn library(folder: &Folder, path: &str, rest_of_manifest: &str, source: &str) {
    let name = path.rsplit('/').next().unwrap();
    folder.write(&format!("{path}/Cargo.toml"), manifest(name, 2021, rest_of_manifest));
    folder.write(&format!("{path}/src/lib.rs"), source);
}

/// Has Cargo look for the packages of crates.io in the folder `vendor`.
fn vendor(folder: &Folder, name: &str, rest_of_manifest: &str, source: &str) {
    let config = "source.crates-io.replace-with = 'here'\nsource.here.directory = 'vendor'";
    folder.write(".cargo/config.toml", config);
    folder.write(&format!("vendor/{name}/.cargo-checksum.json"), r#"{"files":{}}"#);
    library(folder, &format!("vendor/{name}"), rest_of_manifest, source);
}

#[test]
fn libraries_renamed_dependencies_and_features_are_found() {
    let folder = Folder::new();
    let dependencies = r#"[dependencies]
        tools = { path = "far", package = "far-away", features = ["loud"] }"#;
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
    assert_eq!(bundled_output(&folder, "", &[]), "9 true");
    assert_eq!(folder.kipagen("bundle src/main.rs").ok(), folder.read("bundle.rs"));
    assert!(!folder.path("Cargo.lock").exists());
    folder.kipagen("bundle -o far/src/lib.rs").refused(&["own files"]);
}

#[test]
fn features_are_those_that_cargo_builds_with() {
    let folder = Folder::new();
    let rest = r#"
        [dependencies]
        flags = { path = "flags" }
        patched = "0.1"
        shared = "0.1"
        [dev-dependencies]
        flags = { path = "flags", features = ["in-tests"] }
        [target.'cfg(windows)'.dependencies]
        flags = { path = "flags", features = ["on-windows"] }
        [features]
        default = ["flags/passed-on"]
        flags = []
        [patch.crates-io]
        patched = { path = "patched" }"#;
    let features = "[features]\nin-tests = []\non-windows = []\npassed-on = []";
    let flags = r#"pub const ON: [bool; 4] = [cfg!(feature = "default"), cfg!(feature = "in-tests"),
        cfg!(feature = "on-windows"), cfg!(feature = "passed-on")];"#;
    library(&folder, "flags", features, flags);
    library(&folder, "patched", "", "pub const FILE: &str = file!();");
    vendor(&folder, "shared", "license = 'Zlib'", "pub fn two() -> u8 { 2 }");
    let main = r#"fn main() {
        print!("{:?} {} {} {}", flags::ON, cfg!(feature = "flags"), patched::FILE, shared::two())
    }"#;
    folder.write("src/main.rs", main);
    // Resolver 1 also turns on what only tests and other platforms ask for.
    for (resolver, expected) in
        [(1, "[false, true, true, true]"), (2, "[false, false, false, true]")]
    {
        folder
            .write("Cargo.toml", manifest("app", 2021, &format!("resolver = '{resolver}'{rest}")));
        let output = bundled_output(&folder, "", &["`shared` is inlined; mind its licence: Zlib"]);
        assert!(output.starts_with(expected), "{output}");
        assert_eq!(output, cargo_run(&folder));
    }
}

#[test]
fn features_can_be_chosen_and_the_project_stays_as_it_was() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['task']");
    let features = "[features]\ndefault = ['local']\nlocal = []\nfast = []";
    folder.write("task/Cargo.toml", manifest("task", 2021, features));
    folder.write(
        "task/src/main.rs",
        r#"fn main() { [cfg!(feature = "local"), cfg!(feature = "fast")]; }"#,
    );
    let stale = "version = 4\n";
    folder.write("Cargo.lock", stale);
    for (arguments, on, values) in [
        ("", "default, local;", "[cfg!(all()),cfg!(any())]"),
        ("--no-default-features", "", "[cfg!(any()),cfg!(any())]"),
        (
            "task/src/main.rs --no-default-features --features fast",
            "fast;",
            "[cfg!(any()),cfg!(all())]",
        ),
    ] {
        let outcome = folder.kipagen(&format!("bundle {arguments}"));
        assert_eq!(outcome.stderr.contains(&format!("features are on: {on}")), !on.is_empty());
        assert_eq!(outcome.ok(), format!("fn main(){{{values};}}"));
    }
    folder.kipagen("bundle --features slow").refused(&["cargo says", "slow"]);
    assert!(folder.read("Cargo.lock") == stale && !folder.path("target").exists());
}

#[test]
fn variables_are_cargos_and_an_exported_macro_reads_those_of_its_caller() {
    let folder = Folder::new();
    let rest = "rust-version = '1.61'\nauthors = ['Ann', 'Bo']
        [dependencies]\nkit = { path = 'kit' }\n[features]\ndefault = []";
    folder.write(".cargo/config.toml", r#"env.CONFIGURED = "a=\\n\nb""#);
    folder.write("Cargo.toml", manifest("my-app", 2021, rest));
    let kit = r#"
        #[macro_export] macro_rules! inner { () => { (cfg!(feature = "default"), env!("CARGO_PKG_NAME")) } }
        #[macro_export] macro_rules! outer { () => { $crate::inner!() } }
        pub use outer as settings;
        pub fn own() -> (bool, &'static str, Option<&'static str>) {
            (cfg!(feature = "default"), std::env!("CARGO_PKG_NAME"), option_env!("CARGO_BIN_NAME"))
        }"#;
    library(&folder, "kit", "", kit);
    let main = r#"fn main() {
        print!("{:?} {:?} ", kit::settings!(), kit::own());
        print!(concat!(env!("CARGO_CRATE_NAME"), " {:?}"), option_env!("CARGO_PKG_VERSION_MINOR"));
        print!("{:?}", (env!("CARGO_PKG_RUST_VERSION"), env!("CARGO_PKG_AUTHORS"), env!("CARGO")));
        print!("{:?}", (option_env!("CONFIGURED"), option_env!("CARGO_PRIMARY_PACKAGE")));
    }"#;
    folder.write("src/main.rs", main);
    assert_eq!(bundled_output(&folder, "", &[]), cargo_run(&folder));

    library(
        &folder,
        "kit",
        "",
        &kit.replace("(cfg!(feature = \"default\"), std", "(inner!().0, std"),
    );
    folder.kipagen("bundle").refused(&["lib.rs:2:", "depends on the macro's caller"]);
    folder.write("src/main.rs", "fn main() { env!(\"PATH\"); }");
    folder.kipagen("bundle").refused(&["main.rs:1:13", "`env!`"]);
}

#[test]
fn a_binary_is_chosen_and_what_cannot_be_inlined_is_named() {
    let folder = Folder::new();
    folder.write(
        "Cargo.toml",
        manifest("app", 2021, "[dependencies]\nfast-io = '0.1'\nprobe = '0.1'"),
    );
    vendor(&folder, "fast-io", "[lib]\nproc-macro = true", "");
    vendor(&folder, "probe", "", "pub fn run() {}");
    folder.write("vendor/probe/build.rs", "fn main() {}");
    folder.write("src/bin/a.rs", "fn main() { print!(\"a\") }");
    folder.write("src/bin/b.rs", "\n#[fast_io::buffered]\nfn main() {}");
    folder.write("src/bin/c.rs", "use probe::run;\nfn main() { run() }");
    folder.kipagen("bundle").refused(&["--bin: a, b, c"]);
    assert_eq!(bundled_output(&folder, "--bin a", &[]), "a");
    folder.kipagen("bundle --bin b").refused(&["b.rs:2:3", "`fast_io`", "procedural macro"]);
    folder.kipagen("bundle --bin c").refused(&["c.rs:1:5", "`probe`", "build script"]);
    folder.kipagen("bundle --bin c --crate probe=vendor/probe/src/lib.rs").ok();
    folder.write("build.rs", "fn main() {}");
    folder.kipagen("bundle src/bin/a.rs").refused(&["`app`", "build script"]);
    folder.kipagen("bundle src/bin/a.rs --edition 2021").ok();
    folder.write("Cargo.toml", manifest("app", 2021, "[dependencies]\nabsent = '1'"));
    folder.kipagen("size --minified src/bin/a.rs").refused(&["cargo says", "`absent`"]);
    Folder::new().kipagen("bundle").refused(&["Cargo.toml"]);
}

#[test]
fn a_library_from_git_is_inlined_with_a_macro_of_its_own_name() {
    let folder = Folder::new();
    library(&folder, "say", "", "#[macro_export] macro_rules! say { () => { print!(\"hi\") } }");
    for arguments in ["init", "add .", "-c user.name=test -c user.email=test commit -m test"] {
        run(Command::new("git").args(arguments.split(' ')).current_dir(folder.path("say")), b"")
            .ok();
    }
    let dependency = format!("[dependencies]\nsay.git = 'file://{}'", folder.path("say").display());
    folder.write("app/Cargo.toml", manifest("app", 2021, &dependency));
    folder.write("app/src/main.rs", "#[macro_use] extern crate say; fn main() { say!() }");
    let mut command = folder.command("bundle app -o bundle.rs");
    let outcome = run(command.env("CARGO_HOME", folder.path("home")), b"");
    assert!(
        outcome.stderr.contains("`say` is inlined; mind its licence: not stated"),
        "{}",
        outcome.stderr
    );
    assert_eq!(build_and_run(&folder, "bundle.rs", "").ok(), "hi");
}

#[test]
fn a_cfg_from_cargos_configuration_is_refused_where_it_is_tested() {
    let folder = Folder::new();
    folder.write("Cargo.toml", manifest("app", 2021, ""));
    folder.write(".cargo/config.toml", "target.'cfg(all())'.rustflags = ['--cfg=level=\"2\"']");
    let source = "fn idle() { cfg!(level); }\nfn main() { cfg!(level = \"2\"); }";
    folder.write("src/main.rs", source);
    let bundle = || {
        let mut command = folder.command("bundle");
        command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        command
    };
    run(&mut bundle(), b"").refused(&["main.rs:2:18", "`--cfg level`"]);
    // The way out that the refusal names. Cargo would take these flags for a part of the path.
    run(bundle().env("RUSTFLAGS", "").env("RUSTC", "rustc -Copt-level=2"), b"").ok();
}

/// A program of edition 2024 that calls a macro which has a rule for `_`.
fn with_macro_of_2024(argument: &str) -> Folder {
    let folder = Folder::new();
    folder.write("Cargo.toml", manifest("app", 2024, ""));
    let rules = "macro_rules! kind { ($e:expr) => { 1 }; (_) => { 2 } }";
    // The migration lints flag all of this too, though it means the same in both editions.
    let harmless = "static mut N: u8 = 0;
        #[allow(static_mut_refs)] unsafe fn peek(n: &u8) -> impl Sized { *n + *&N }";
    let main = format!(
        "fn main() {{ let _ = unsafe {{ peek(&1) }}; print!(\"{{}}\", kind!({argument})) }}"
    );
    folder.write("src/main.rs", [rules, harmless, &main].join("\n"));
    folder
}

#[test]
fn a_program_is_refused_only_if_the_judges_edition_would_change_it() {
    assert_eq!(bundled_output(&with_macro_of_2024("|_: u8| ()"), "", &[]), "1");

    let folder = with_macro_of_2024("_");
    folder.kipagen("bundle").refused(&["it is edition 2024", "main.rs:1:25", "--edition 2024"]);
    assert_eq!(folder.kipagen("bundle src/main.rs --edition 2024").stderr, "");
    folder.write("a.in", "");
    folder.write("a.out", "1");
    let mut judge = folder.command("judge --cases . src/main.rs");
    run(judge.env("RUSTC", "rustc --edition 2024"), b"").ok();

    folder.write("src/main.rs", "fn main() { if let 1 = 1 && true {} }");
    folder.kipagen("bundle").refused(&["it is edition 2024", "does not compile", "main.rs:1:16"]);
}

#[test]
fn each_library_is_checked_in_its_own_edition_and_only_for_what_is_used() {
    let folder = Folder::new();
    folder.write("Cargo.toml", manifest("app", 2021, "[dependencies]\nold.path = 'old'"));
    folder.write("old/Cargo.toml", manifest("old", 2018, "[dependencies]\nnew.path = '../new'"));
    // `try_from` is in the prelude from 2021 on, and an array's `into_iter` gave references before.
    library(&folder, "new", "", "pub fn byte(n: usize) -> u8 { u8::try_from(n).unwrap() }");
    let old = "#![crate_name = \"old\"] #![allow(array_into_iter)]
pub fn size() -> usize { size_of_val(&[1u8].into_iter().next().unwrap()) }
#[macro_export] macro_rules! count { () => { [1u8].into_iter().count() } }
pub fn byte(n: usize) -> u8 { new::byte(n) }";
    folder.write("old/src/lib.rs", old);
    let print = |value: &str| {
        folder.write("src/main.rs", format!("fn main() {{ print!(\"{{}}\", {value}) }}"));
    };

    print("old::byte(5)");
    assert_eq!(bundled_output(&folder, "", &[]), "5");
    for (value, place) in [
        ("old::size()", "lib.rs:2:45"),
        ("old::byte(old::size())", "lib.rs:2:45"),
        ("old::byte(old::count!())", "lib.rs:3:52"),
    ] {
        print(value);
        folder.kipagen("bundle").refused(&["cannot inline `old`", "edition 2018", place]);
    }
}
