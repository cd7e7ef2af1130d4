use std::path::{Path, PathBuf};

use super::{FOR_ANY_PROGRAM, FOR_SOLVERS, Pass};
use crate::program::assemble;
use crate::{Disk, Project};

/// A made-up rule, without the text of a tree.
const GENERATED: &str = r#"pub const WEIGHTS: &[u8; 16] = b"%$-'#1,:0(2@&=>5";
    pub const PACKED_TREE: &str = "";
    pub const HAVANA_MARK: u8 = b'X';"#;

/// Prints the size of the bundle, and by how much it grows without each pass. Gives the latter.
fn savings(root: &str, passes: &[Pass]) -> Vec<usize> {
    let path = |name: &str| Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name);
    let project = Project::of_file(&path(root), 2021).with_libraries(&[
        ("generated".to_owned(), PathBuf::from("generated.rs")),
        ("algo".to_owned(), path("tests/programs/contest/library/lib.rs")),
    ]);
    let read = |path: &Path| {
        if path == Path::new("generated.rs") {
            Ok(Some(GENERATED.to_owned()))
        } else {
            Disk::default().read(path)
        }
    };
    let size = |passes: &[Pass]| assemble(&project, &read, passes).unwrap().text.len();
    let with_all = size(passes);
    let saving = |index| size(&[&passes[..index], &passes[index + 1..]].concat()) - with_all;
    let savings = Vec::from_iter((0..passes.len()).map(saving));
    println!("{root}: {with_all} bytes; the passes save {savings:?}");
    savings
}

/// With `--nocapture`, this gives the table in docs/bundle.md.
#[test]
fn every_pass_saves_bytes() {
    let solvers =
        ["kipa/submission", "kipa/tree_submission", "runner/submission", "bracket/submission"]
            .map(|name| savings(&format!("../solver/core/src/{name}.rs"), FOR_SOLVERS));
    let contest = ["paths", "sums", "with_library"]
        .map(|name| savings(&format!("tests/programs/contest/{name}.rs"), FOR_ANY_PROGRAM));
    // The solvers have nothing for the first pass to prune.
    assert!((1..FOR_SOLVERS.len()).all(|pass| solvers.iter().any(|row| row[pass] > 0)));
    assert!(contest.iter().flatten().all(|&saving| saving > 0));
}
