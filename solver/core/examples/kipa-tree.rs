//! The judge's program for `--strategy tree`, if that is what was generated.

#[path = "../src/kipa/tree_submission.rs"]
mod submission;

use std::process::ExitCode;

fn main() -> ExitCode {
    if !matches!(generated::RULE, generated::Rule::Tree(_)) {
        eprintln!("error: generated/ holds weights; run `kipagen generate --strategy tree` first");
        return ExitCode::FAILURE;
    }
    submission::main();
    ExitCode::SUCCESS
}
