//! The three solvers on standard input and output, with their input checked.
//!
//! Each problem's module checks the input, and calls the solver in `core/`.

mod bracket;
mod input;
mod kipa;
#[cfg(test)]
mod random;
mod runner;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use input::{WordReader, quoted};

const USAGE: &str = "Usage: boj-solver kipa [--havana-mark X|O] | runner | bracket";

const HELP: &str = "
Problems:
  kipa     Kipa-tic-tac-toe (BOJ 27904), by the rule that `kipagen generate` last wrote
  runner   Overdose Runner (BOJ 30038)
  bracket  The rock-paper-scissors bracket (BOJ 22851), which is interactive

Options:
      --havana-mark X|O  The mark of HAVANA, who moves first [default: as generated]
  -h, --help             Print help
  -V, --version          Print version

Examples:
  boj-solver kipa < boards.txt
  boj-solver runner < stage.txt
  kipagen judge bracket -- boj-solver bracket";

enum Job {
    Help,
    Version,
    Kipa { havana: u8 },
    Runner,
    Bracket,
}

fn main() -> ExitCode {
    let args: Vec<String> =
        std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    let (message, code) = match parse(&args).map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(cause)) => (cause, 1),
        Err(cause) => (format!("{cause}\n\n{USAGE}"), 2),
    };
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(code)
}

fn parse(args: &[String]) -> Result<Job, String> {
    let args: Vec<&str> = args.iter().flat_map(|arg| arg.splitn(2, '=')).collect();
    match args[..] {
        _ if args.contains(&"-h") || args.contains(&"--help") => Ok(Job::Help),
        ["-V" | "--version"] => Ok(Job::Version),
        ["kipa"] => Ok(Job::Kipa { havana: generated::HAVANA_MARK }),
        ["kipa", "--havana-mark", ref mark @ ..] => match mark {
            ["X" | "x"] => Ok(Job::Kipa { havana: b'X' }),
            ["O" | "o"] => Ok(Job::Kipa { havana: b'O' }),
            _ => Err("--havana-mark takes one value, X or O".to_owned()),
        },
        ["runner"] => Ok(Job::Runner),
        ["bracket"] => Ok(Job::Bracket),
        ["kipa" | "runner" | "bracket", extra, ..] => {
            Err(format!("unexpected argument {}; input comes on standard input", quoted(extra)))
        }
        [other, ..] => Err(format!("there is no problem called {}", quoted(other))),
        [] => Err("name a problem".to_owned()),
    }
}

fn run(job: Job) -> Result<(), String> {
    let input = WordReader::new(io::stdin().lock());
    match job {
        Job::Help => print(&format!("Solvers for three Baekjoon problems\n\n{USAGE}\n{HELP}\n")),
        Job::Version => print(concat!("boj-solver ", env!("CARGO_PKG_VERSION"), "\n")),
        Job::Kipa { havana } => print(&input.read(|input| kipa::solve(input, havana))?),
        Job::Runner => print(&input.read(runner::solve)?),
        Job::Bracket => input.read(|input| bracket::solve(input, io::stdout())),
    }
}

/// A closed pipe is no error: the reader has seen enough.
fn print(lines: &str) -> Result<(), String> {
    match io::stdout().write_all(lines.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}"))
        }
        _ => Ok(()),
    }
}
