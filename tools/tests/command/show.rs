//! `export` and `explain`.

use std::process::Command;

use crate::common::{Folder, MAJORITY, run};

#[test]
fn the_exported_function_agrees_with_the_weights_on_every_board() {
    let weights = "9,30,4,17,25,1,12,21,6,28,14,19,3,32,11,23";
    let folder = Folder::new();
    let transcript = folder.kipagen(&format!("synth --weights {weights} --first either")).ok();
    let check = folder.pipe("export - --format rust", transcript).ok();
    let main = "fn main() {
        let agree = (0..=u16::MAX).filter(|x| x.count_ones() == 8).filter(|x| {
            let board: [u8; 16] = std::array::from_fn(|cell| b\"OX\"[usize::from(x >> cell & 1)]);
            let lead: i32 = board.iter().zip(WEIGHTS).map(|(&mark, w)| if mark == b'X' { w } else { -w }).sum();
            check(&board) == if lead > 0 { b'X' } else { b'O' }
        });
        print!(\"{}\", agree.count());
    }";
    folder.write("check.rs", format!("{check}\nconst WEIGHTS: [i32; 16] = [{weights}];\n{main}"));
    assert_eq!(
        run(&mut Command::new(folder.compile("check.rs", "--edition 2021")), b"").ok(),
        "12870"
    );
}

#[test]
fn the_graph_sums_up_what_lies_below_its_depth() {
    let folder = Folder::new();
    let whole = folder.pipe("export - --format dot", MAJORITY).ok();
    assert_eq!((whole.matches(" -> ").count(), whole.matches(" wins").count()), (10, 6));
    let top = folder.pipe("export - --format dot --depth 1", MAJORITY).ok();
    assert_eq!((top.matches(" -> ").count(), top.matches("5 more nodes").count()), (2, 2));
}

#[test]
fn a_rule_without_weights_is_exported_only_as_a_tree() {
    let export = |flags| Folder::new().pipe(&format!("export - {flags}"), "11X 12XX O 12XO X");
    export("").refused(&["no weights fit", "--strategy tree"]);
    assert_eq!(export("--strategy tree").ok().lines().count(), 5);
}

#[test]
fn explain_shows_the_worst_case_the_play_and_the_sentences() {
    let explained = Folder::new().pipe("explain - xx../oo../..../....", MAJORITY).ok();
    let expected = [
        "HAVANA DECLARES A WIN\n",
        "scores: HAVANA (X) 4, KIPA (O) 2",
        "Worst case",
        "scores: HAVANA (X) 10, KIPA (O) 9",
        "Best move: HAVANA takes row 1, column 3.",
        "scores: HAVANA (X) 11, KIPA (O) 8",
        "yes  만일 1행 1열이 X라면,  (line 1)",
        "yes  만일 1행 2열이 X라면 X가 이겼습니다.  (line 2)\n",
    ];
    let mut rest = explained.as_str();
    for part in expected {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("no {part:?} in order in:\n{explained}"))
            .1;
    }
    assert_eq!(rest, "");
}

#[test]
fn explain_follows_the_mark_and_refuses_impossible_boards() {
    let explain = |arguments: &str| Folder::new().pipe(&format!("explain - {arguments}"), MAJORITY);
    assert!(explain("...O............ --havana-mark O").ok().starts_with("KIPA WINS\n"));
    assert!(explain("XOOX OXOX XOXO OXXO").ok().starts_with("KIPA WINS\n"));
    explain("O...............").refused(&["--havana-mark O"]);
    explain("XO").refused(&["2 cells instead of 16"]);
    explain("XO..Z...........").refused(&["'Z' at row 2, column 1"]);
}
