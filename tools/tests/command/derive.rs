//! Weights, repairs and refusals as the user sees them.

use serde_json::{Value, json};

use crate::common::{Folder, MAJORITY, game, look_alike};

fn report(text: &str) -> Value {
    serde_json::from_str(&Folder::new().pipe("derive - --json", text).ok()).unwrap()
}

#[test]
fn weights_are_a_grid_or_json() {
    assert_eq!(
        Folder::new().pipe("derive -", MAJORITY).ok(),
        "2 2 2 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\n"
    );
    let (lines, weights) = game(1);
    let report = report(&lines.join(" "));
    assert_eq!((&report["weights"], &report["repairs"]), (&weights, &json!([])));
    assert_eq!(report["counts"]["exact"], lines.len());
}

#[test]
fn each_error_names_its_place_and_what_was_expected() {
    let check = |text: &str, phrases: &[&str]| {
        let folder = Folder::new();
        folder.write("rules.txt", text);
        let run = folder
            .kipagen("derive rules.txt")
            .refused(phrases)
            .refused(&["rules.txt", "too few sentences to repair"]);
        assert_eq!(run.stdout, "");
    };
    check("11X\n12XX\nO\n13XX", &["never closed", "line 1: the chain opened here", "line 4"]);
    check(
        "만일 1행 1열이 X라면,\n아니라면 O가 이겼습니다.",
        &["line 2: expected a sentence that opens with 만일"],
    );
    check("11XX\n만일 12XO\nO", &["line 2: expected 아니고 or 아니라면"]);
    check("11XX\nO\n12XO", &["line 3: expected no more rules"]);
    check("11XX\n아니고 5행 7열이 X라면 O가 이겼습니다.\nO", &["line 2", "5행 7열"]);
    check("11X\n12XX\nO\n12XO\nX", &["no weights fit", "line 2: X wins board 1", "OOOO"]);
}

#[test]
fn an_error_on_a_long_line_quotes_only_its_surroundings() {
    let text = game(2).0[..900].concat();
    let refusal =
        Folder::new().pipe("export - --strategy tree", text).refused(&["sentence 900"]).stderr;
    assert!(refusal.len() < 1500, "{refusal}");
}

#[test]
fn a_meant_rule_without_weights_is_not_repaired() {
    let parity = "11X 12X 13XX O 13XO X 12X 13XO X 13XX O";
    let refusal =
        Folder::new().pipe("derive -", parity).refused(&["board 4", "--strategy tree"]).stderr;
    assert!(!refusal.contains("--said"));
}

#[test]
fn a_repair_is_shown_exported_and_under_strict_refused() {
    let (clean, weights) = look_alike();
    let at = (600..).find(|&at| clean[at].ends_with("X가 이겼습니다.")).unwrap();
    let mut lines = clean.clone();
    lines[at] = lines[at].replace("X가", "O가");
    let (mut second, mut times, mut text) = (0, Vec::new(), String::new());
    for line in &lines {
        let time = format!("{}:{:02}", second / 60, second % 60);
        text += &format!("{time}\n{line}\n");
        times.push(time);
        second += if line.contains('행') && line.contains("이겼") { 3 } else { 2 };
    }
    let (line, time) = (2 * at + 2, &times[at]);

    let report = report(&text);
    assert_eq!(report["weights"], weights);
    let heard = lines[at].trim_end_matches('.');
    assert_eq!(
        report["repairs"],
        json!([{"line": line, "time": time, "heard": heard, "read_as": clean[at], "answered": false}])
    );

    let exported = Folder::new().pipe("export - --format text", &text);
    assert!(exported.stderr.contains(&format!("line {line}, at {time}: heard")));
    assert_eq!(exported.ok(), clean.join("\n") + "\n");
    Folder::new()
        .pipe("derive - --strict", &text)
        .refused(&[&format!("line {line}, at {time}: probably")]);
}

/// This one leaves results that still swap with the marks, and that other weights give.
#[test]
fn a_lone_fault_in_the_first_sentence_is_repaired() {
    let (mut lines, weights) = game(2);
    let (said, heard) = if lines[0].contains('X') { ("X", "O") } else { ("O", "X") };
    lines[0] = lines[0].replace(said, heard);
    let report = Folder::new().pipe("derive - --json --best-guess", lines.join("\n")).json();
    assert_eq!((&report["weights"], &report["repairs"][0]["line"]), (&weights, &json!(1)));
}

#[test]
fn dead_branches_alone_are_no_fault() {
    assert_eq!(report("11X 12X 12XX O X O")["repairs"], json!([]));
}

#[test]
fn a_long_rule_may_really_ask_twice() {
    let (mut lines, weights) = look_alike();
    let at =
        (600..).find(|&at| lines[at].starts_with("아니고") && lines[at].contains("이겼")).unwrap();
    lines.insert(at, lines[at].clone());
    let report: Value = serde_json::from_str(
        &Folder::new().pipe("derive - --json --strict", lines.join("\n")).ok(),
    )
    .unwrap();
    assert_eq!((&report["weights"], &report["repairs"]), (&weights, &json!([])));
}

#[test]
fn a_rule_may_name_the_loser_or_the_column_first() {
    let (lines, weights) = game(2);
    let text = lines.join("\n");
    let losers = text.replace("X가 이겼", "O가 졌").replace("O가 이겼", "X가 패배했");
    let cells = (1..=4).flat_map(|row| (1..=4).map(move |column| (row, column)));
    let columns = cells.fold(text, |text, (row, column)| {
        text.replace(&format!("{row}행 {column}열"), &format!("{column}열 {row}행"))
    });
    for text in [losers, columns] {
        let report = report(&text);
        assert_eq!((&report["weights"], &report["repairs"]), (&weights, &json!([])));
    }
}

#[test]
fn whispers_own_hour_gives_the_weights_of_its_game() {
    let report = report(include_str!("../../whisper-hour.srt"));
    assert_eq!(
        report["weights"],
        json!([1, 25, 27, 20, 14, 17, 2, 19, 23, 22, 24, 13, 5, 31, 18, 10])
    );
}

#[test]
fn a_first_sentence_that_nothing_confirms_is_pointed_out() {
    assert_eq!(report(MAJORITY)["unconfirmed_line"], 1);
    assert_eq!(report(&look_alike().0.join("\n"))["unconfirmed_line"], json!(null));
}

/// Only this sentence names its cell, and it is heard as the heaviest cell of the first rule.
#[test]
fn the_published_first_rule_settles_a_doubt_and_the_result_says_so() {
    let (said, weights) = look_alike();
    let text = said.join("\n");
    assert!(text.starts_with("만일 4행 1열이 X라면"));
    let run = Folder::new().pipe("derive - --json", text.replace("4행 1열", "4행 2열"));
    assert!(run.stderr.contains("rests on this being the real video"), "{}", run.stderr);
    let report: Value = serde_json::from_str(&run.ok()).unwrap();
    assert_eq!((&report["weights"], &report["rests_on_real_video"]), (&weights, &json!(true)));
}

#[test]
fn a_part_of_the_rule_is_grown_with_a_warning_or_refused_as_mostly_missing() {
    let (said, weights) = look_alike();
    let text = said.join("\n");
    let first = |count: usize| text.lines().take(count).collect::<Vec<_>>().join("\n");
    let run = Folder::new().pipe("derive - --json", first(700));
    assert!(run.stderr.contains("grown from the weights"), "{}", run.stderr);
    assert_eq!(serde_json::from_str::<Value>(&run.ok()).unwrap()["weights"], weights);

    let refusal = Folder::new().pipe("derive -", first(60)).refused(&["whole video"]).stderr;
    assert!(refusal.starts_with("error: most of the rule is missing"), "{refusal}");
    assert!(!refusal.contains("--said"), "{refusal}");
}

#[test]
fn synth_repeats_itself_and_refuses_draws() {
    let folder = Folder::new();
    let damaged = "synth --seed 9 --mishear 5% --garble 0.5 --order loose";
    assert_eq!(folder.kipagen(damaged).ok(), folder.kipagen(damaged).ok());
    folder.kipagen(&format!("synth --weights {}", ["1"; 16].join(","))).refused(&["drawn"]);
    assert_eq!(folder.kipagen("synth --seed 407").ok(), include_str!("../../stand-in.txt"));
}

#[test]
fn wrong_calls_exit_with_2() {
    for call in [
        "",
        "derive",
        "derive - --weights 2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1",
        "synth --mishear 2",
        "synth --weights 1,2",
        "export - --depth 2",
        "generate --check --verify",
    ] {
        assert_eq!(Folder::new().kipagen(call).code, Some(2), "{call}");
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let folder = Folder::new();
    let completions = folder.kipagen("completions fish").ok();
    for command in "generate derive export explain verify bundle size judge synth".split(' ') {
        assert!(
            folder
                .kipagen(&format!("{command} --help"))
                .ok()
                .contains(&format!("  kipagen {command}"))
        );
        assert!(completions.contains(command));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    assert!(folder.command("synth").stdout(writer).output().unwrap().status.success());
}
