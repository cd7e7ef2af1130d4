//! `generate --strategy tree`, down to compiling and running what it writes.

use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use crate::common::{Folder, run};

const STAND_IN: &str = include_str!("../../stand-in.txt");
const SUBMISSION: &str = "generated/submissions/kipa.rs";
/// The size of the problem setter's own tree solution.
const SETTER: usize = 1722;
/// X wins when the first two cells match, so exchanging the marks doesn't exchange the winner.
const MATCHING: &str = "11X\n12XX\nO\n12OX\nO\n";

fn generate(rules: &str, options: &str) -> Folder {
    let folder = Folder::new();
    let mut command = folder.command(&format!("generate - --strategy tree {options}"));
    // Each test compiles the submission that it is about.
    run(command.env("RUSTC", "no-such-rustc"), rules.as_bytes()).ok();
    folder
}

/// With the other winner at one leaf in twenty.
fn flipped(rules: &str) -> String {
    let mut rng = Rng::with_seed(1);
    let flip = |line: &str| match (rng.usize(..20), line.contains("X가")) {
        (0, true) => line.replace("X가", "O가") + "\n",
        (0, false) => line.replace("O가", "X가") + "\n",
        _ => format!("{line}\n"),
    };
    rules.lines().map(flip).collect()
}

fn answers(command: &mut Command, boards: &[&str]) -> Vec<String> {
    let input = format!("{}\n{}\n", boards.len(), boards.join("\n").replace('/', "\n"));
    run(command, input.as_bytes()).ok().lines().map(str::to_owned).collect()
}

#[test]
fn a_full_sized_tree_beats_the_setters_size_and_passes_the_judge() {
    let rules = flipped(STAND_IN);
    let refusal = Folder::new()
        .pipe("derive - --strict", &rules)
        .refused(&["no weights fit", "likely faults"]);
    assert!(!refusal.stderr.contains("--strategy tree"));
    let warns = |rules: &str| {
        Folder::new().pipe("export - --strategy tree", rules).stderr.contains("signs of mishearing")
    };
    assert!(warns(&rules) && !warns(STAND_IN) && !warns(MATCHING));
    let folder = generate(&rules, "");
    let source = folder.read(SUBMISSION);
    assert!(source.len() < SETTER, "{} bytes", source.len());
    assert!(source.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
    folder.kipagen(&format!("judge kipa {SUBMISSION} --count 1 --time-limit 60")).ok();
    // The record remembers the strategy.
    folder.kipagen("generate --check").ok();
}

#[test]
fn trees_grown_as_the_real_one_beat_the_setters_size() {
    for order in ["gain", "gini"] {
        let rules = Folder::new().kipagen(&format!("synth --order {order} --first-rule")).ok();
        let size = generate(&rules, "").read(SUBMISSION).len();
        assert!(size < SETTER, "{order}: {size} bytes");
    }
}

#[test]
fn o_can_be_havana_under_a_rule_that_treats_the_marks_differently() {
    let folder = generate(MATCHING, "--havana-mark O");
    let cases = [
        ("OOXX/OXOX/OXOX/OXOX", "KIPA WINS"),
        ("XOOX/OXOX/OXOX/OXOX", "HAVANA WINS"),
        ("OO../XX../..../....", "KIPA DECLARES A WIN"),
        ("OX../..../..../....", "HAVANA DECLARES A WIN"),
        // HAVANA, to move, takes the second cell.
        ("X.O./..../..../....", "HAVANA WINS"),
        // KIPA does.
        ("X.OO/..../..../....", "KIPA WINS"),
    ];
    for edition in [2018, 2021, 2024] {
        let program = folder.compile(SUBMISSION, &format!("--edition {edition}"));
        let printed = answers(&mut Command::new(program), &cases.map(|(board, _)| board));
        assert_eq!(printed, cases.map(|(_, line)| line));
    }
}

#[test]
fn the_solver_crate_builds_and_plays_from_a_packed_tree() {
    let folder = generate(MATCHING, "");
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    std::fs::copy(workspace.join("generated/lib.rs"), folder.path("generated/lib.rs")).unwrap();
    // As the first release wrote it for this rule. Stored modules must play the same for ever.
    let released = r##"pub const WEIGHTS: [u32; 0] = []; pub const HAVANA_MARK: u8 = b'X';
        pub const PACKED_TREE: &str = "y{3WTTBO`zJ";"##;
    assert!(folder.read("generated/weights.rs").contains(released.split('"').nth(1).unwrap()));
    folder.write("generated/weights.rs", released);
    let library = "--edition 2024 --crate-type rlib --crate-name generated";
    let built = folder.compile("generated/lib.rs", library);
    std::fs::rename(built, folder.path("libgenerated.rlib")).unwrap();
    let rustc = |root: &str, flags: &str| {
        let source = workspace.join("solver").join(root);
        let mut rustc = Command::new("rustc");
        rustc.arg(source).args(["-Dwarnings", "--edition=2024"]).args(flags.split(' '));
        run(rustc.current_dir(folder.path("")), b"").ok();
    };
    rustc("core/src/lib.rs", "--crate-type rlib --crate-name boj_solver_core");
    let build = |root: &str| {
        rustc(root, "-L . --extern generated --extern boj_solver_core -o solver");
        Command::new(folder.path("solver"))
    };
    run(&mut build("core/examples/kipa.rs"), b"0").refused(&["holds a tree"]);
    let printed = answers(&mut build("core/examples/kipa-tree.rs"), &["OX../..../..../...."]);
    assert_eq!(printed, ["KIPA DECLARES A WIN"]);
    build("src/main.rs");

    for (mark, line) in [("X", "HAVANA DECLARES A WIN"), ("O", "KIPA DECLARES A WIN")] {
        let mut solver = Command::new(folder.path("solver"));
        solver.args(["kipa", "--havana-mark", mark]);
        assert_eq!(answers(&mut solver, &["OO../XX../..../...."]), [line]);
    }
}

#[test]
fn a_random_winner_for_every_board_is_too_large() {
    fn chain(cell: usize, rng: &mut Rng) -> String {
        let test = format!("{}{}X", cell / 4 + 1, cell % 4 + 1);
        let mut winner = || if rng.bool() { "X" } else { "O" };
        match cell {
            14 => format!("{test}{}\n{}\n", winner(), winner()),
            _ => format!("{test}\n{}{}", chain(cell + 1, rng), chain(cell + 1, rng)),
        }
    }
    let folder = Folder::new();
    let rules = chain(0, &mut Rng::with_seed(1));
    folder.pipe("generate - --strategy tree", rules).refused(&["over the limit of 2023"]);
    assert!(!folder.path("generated").exists());
}
