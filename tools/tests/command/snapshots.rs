//! What users read most: the help, and the main refusals. `UPDATE_EXPECT=1 cargo test` renews them.

use expect_test::expect_file;

use crate::common::{Folder, game};

#[test]
fn help() {
    let folder = Folder::new();
    let commands = "generate derive export explain verify bundle size judge synth completions";
    let page = |command: &str| {
        let call = format!("{command} --help");
        format!("$ kipagen {}\n{}\n", call.trim(), folder.kipagen(&call).ok())
    };
    let pages: String = [""].into_iter().chain(commands.split(' ')).map(page).collect();
    expect_file!["../snapshots/help.txt"].assert_eq(&pages);
}

#[test]
fn refusals() {
    let folder = Folder::new();
    let mut shuffled = game(1).0;
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
    let cases = [
        ("an empty file", "derive -", ""),
        ("English captions", "derive -", "If row one column two is X, then X has won."),
        ("a recording", "derive -", "RIFF....WAVE"),
        ("JSON that is cut short", "derive -", "[{\"text\": \"만일\"},\n{\"text\": \"1행"),
        ("a chain that is never closed", "derive -", "0:05\n만일 1행 2열이 X라면 X가 이겼습니다."),
        ("a row that doesn't exist", "derive -", "만일 5행 2열이 X라면 X가 이겼습니다.\nO"),
        ("a rule with no weights", "derive -", "11X\n12XX\nO\n12OX\nO"),
        ("sentences in no order", "derive -", &shuffled.join("\n")),
        ("an answer beyond the end", "derive - --said 9=12XX", "12XX\nO"),
        ("a submission over its limit", "generate - --limit 100", "12XX\nO"),
        ("an outside crate", "bundle -", "use rand::Rng;\nfn main() {}"),
    ];
    let report = |(title, call, input): (&str, &str, &str)| {
        format!("# {title}\n$ kipagen {call}\n{}\n", folder.pipe(call, input).refused(&[]).stderr)
    };
    expect_file!["../snapshots/refusals.txt"].assert_eq(&cases.map(report).concat());
}
