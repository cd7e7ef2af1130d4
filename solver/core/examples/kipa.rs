//! The judge's program for `--strategy weights`, if that is what was generated.

#[path = "../src/kipa/submission.rs"]
mod submission;

use std::process::ExitCode;

fn main() -> ExitCode {
    if !matches!(generated::RULE, generated::Rule::Weights(_)) {
        eprintln!(
            "error: generated/ holds a tree; run `kipagen generate --strategy weights` first"
        );
        return ExitCode::FAILURE;
    }
    submission::main();
    ExitCode::SUCCESS
}
