use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use kipagen_bundle::{self as bundling, Disk, MAX_SOURCE_BYTES, as_text};
use kipagen_judge::JUDGE_LIMIT;
use kipagen_printable::printable;
use kipagen_system::files;

use super::bundle::Crates;
use super::wrong_call::wrong_call;
use super::{game, terminal};
use crate::output::{self, OutputFolder};

const EXAMPLES: &str = "\
Examples:
  kipagen size                    the submissions in generated/
  kipagen size src/main.rs --items --minified
  kipagen size Main.rs --limit 700";

/// Show each file's size in bytes against the judge's limit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The files to measure, or - for standard input [default: the output folder's submissions, of
    /// which only kipa has a limit]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The output folder [default: generated]
    #[arg(long, value_name = "DIR", conflicts_with = "files")]
    out: Option<PathBuf>,
    /// The largest size that passes [default: 2023, or as the folder's record has it]
    #[arg(long, value_name = "BYTES")]
    limit: Option<usize>,
    /// Show where the bytes go, item by item
    #[arg(long)]
    items: bool,
    /// Show what each program would be once bundled and minified
    #[arg(long)]
    minified: bool,
    #[command(flatten)]
    crates: Crates,
}

pub fn run(args: Args) -> Result<()> {
    let files = files_and_limits(&args)?;
    terminal::print(format_args!("{:>7} {:>7} {:>9}  file\n", "bytes", "limit", "headroom"))?;
    let mut failures = vec![];
    for (path, limit) in files {
        // One bad file doesn't hide the others.
        let mut report = String::new();
        let outcome = measure(&args, &path, limit, &mut report);
        terminal::print(report)?;
        failures.extend(outcome.err().map(|error| format!("{error:#}")));
    }
    ensure!(failures.is_empty(), failures.join("\nerror: "));
    Ok(())
}

fn files_and_limits(args: &Args) -> Result<Vec<(PathBuf, Option<usize>)>> {
    if !args.files.is_empty() {
        let limit = args.limit.unwrap_or(JUDGE_LIMIT);
        return Ok(args.files.iter().map(|path| (path.clone(), Some(limit))).collect());
    }
    let folder = OutputFolder::open(args.out.as_deref().unwrap_or(Path::new(output::DEFAULT)));
    if !folder.kipa_submission().exists() && !folder.has_record() {
        if args.out.is_none() {
            game::refuse_in_subfolder()?;
        }
        let folder = folder.name();
        return Err(wrong_call(format!("name a file, since {folder} has no submissions")));
    }
    let recorded = folder.record()?.if_sound().and_then(|record| record.limit);
    let kipa_limit = args.limit.or(recorded).unwrap_or(JUDGE_LIMIT);
    Ok(folder.submissions().into_iter().zip([Some(kipa_limit), None, None]).collect())
}

fn measure(args: &Args, path: &Path, limit: Option<usize>, report: &mut String) -> Result<()> {
    let name = files::name(path);
    let row = |size: usize, name: &str| match limit {
        Some(limit) => {
            format!("{size:>7} {limit:>7} {:>9}  {name}\n", limit as i128 - size as i128)
        }
        None => format!("{size:>7} {:>7} {:>9}  {name}\n", "-", "-"),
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
    if let Some(limit) = limit.filter(|&limit| size > limit) {
        bail!("{name} is {size} bytes, {} over the limit of {limit}", size - limit);
    }
    Ok(())
}
