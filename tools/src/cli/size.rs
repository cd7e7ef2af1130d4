use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use kipagen_bundle::{self as bundling, Disk, MAX_SOURCE_BYTES, as_text};
use kipagen_judge::JUDGE_LIMIT;
use kipagen_printable::printable;
use kipagen_system::files;

use super::bundle::Crates;
use super::terminal;

const EXAMPLES: &str = "\
Examples:
  kipagen size generated/submissions/*.rs
  kipagen size src/main.rs --items --minified
  kipagen size Main.rs --limit 700";

/// Show each file's size in bytes against the judge's limit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The files to measure, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The largest size that passes
    #[arg(long, value_name = "BYTES", default_value_t = JUDGE_LIMIT)]
    limit: usize,
    /// Show where the bytes go, item by item
    #[arg(long, visible_alias = "breakdown")]
    items: bool,
    /// Show what each program would be once bundled and minified
    #[arg(long, visible_alias = "minify")]
    minified: bool,
    #[command(flatten)]
    crates: Crates,
}

pub fn run(args: Args) -> Result<()> {
    terminal::print(format_args!("{:>7} {:>7} {:>9}  file\n", "bytes", "limit", "headroom"))?;
    let mut failures = vec![];
    for path in &args.files {
        // One bad file doesn't hide the others.
        let mut report = String::new();
        let outcome = measure(&args, path, &mut report);
        terminal::print(report)?;
        failures.extend(outcome.err().map(|error| format!("{error:#}")));
    }
    ensure!(failures.is_empty(), failures.join("\nerror: "));
    Ok(())
}

fn measure(args: &Args, path: &Path, report: &mut String) -> Result<()> {
    let (name, limit) = (files::name(path), args.limit);
    let row = |size: usize, name: &str| {
        format!("{size:>7} {limit:>7} {:>9}  {name}\n", limit as i128 - size as i128)
    };
    let bytes = files::read(path, MAX_SOURCE_BYTES)?;
    let size = bytes.len();
    *report += &row(size, &name);
    if args.items || args.minified {
        let text = as_text(path, bytes)?;
        if args.items {
            for (label, bytes) in bundling::breakdown(path, &text)? {
                let share = 100.0 * bytes as f64 / size as f64;
                writeln!(report, "{bytes:>7} {share:>6.1}% {:>9}    {}", "", printable(&label))?;
            }
        }
        if args.minified {
            let project = args.crates.project(path);
            let disk = Disk::with_root(&project, text);
            let short = bundling::bundle(&project, &|path| disk.read(path))?.text;
            *report += &row(short.len(), &format!("{name}, minified"));
        }
    }
    ensure!(size <= limit, "{name} is {size} bytes, {} over the limit of {limit}", size - limit);
    Ok(())
}
