use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kipagen_bundle::cargo::{self, Binary};
use kipagen_bundle::{self as bundling, Disk, Project};
use kipagen_system::{files, rustc};

use super::terminal;
use super::wrong_call::wrong_call;

const EXAMPLES: &str = "\
Examples:
  kipagen bundle                             the Cargo project that you are in
  kipagen bundle --bin a -o Main.rs --limit 2023
  kipagen bundle --no-default-features       without a template's local test runner
  kipagen bundle main.rs --crate mylib=../mylib/src/lib.rs";

/// Make one minimal source file from a std-only program, its modules and its libraries
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file with `fn main`, - for standard input, or a Cargo project's folder [default: .]
    #[arg(value_name = "MAIN.rs")]
    main: Option<PathBuf>,
    /// Which binary of the Cargo project
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Turn on these features of the Cargo project, separated by commas or spaces
    #[arg(short = 'F', long, value_name = "LIST")]
    features: Vec<String>,
    /// Leave off the project's default features
    #[arg(long)]
    no_default_features: bool,
    /// Write the bundle to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Fail, and write nothing, if the bundle is larger than this
    #[arg(long, value_name = "BYTES")]
    limit: Option<usize>,
    #[command(flatten)]
    crates: Crates,
}

#[derive(clap::Args)]
pub struct Crates {
    /// Inline a library crate, given its root file; may be repeated
    #[arg(long = "crate", value_name = "NAME=FILE", value_parser = parse_crate)]
    libraries: Vec<(String, PathBuf)>,
    /// The edition that the judge compiles, and that of a lone file [default: 2021]
    #[arg(long, value_name = "YEAR", value_parser = edition_parser())]
    edition: Option<u16>,
}

fn edition_parser() -> impl TypedValueParser<Value = u16> {
    PossibleValuesParser::new(["2015", "2018", "2021", "2024"]).try_map(|year| year.parse::<u16>())
}

fn parse_crate(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("expected NAME=FILE")?;
    Ok((name.replace('-', "_"), path.into()))
}

impl Crates {
    fn edition(&self) -> u16 {
        self.edition.unwrap_or_else(rustc::judge_edition)
    }

    /// A file that is the root of a Cargo binary is taken with its project, unless `--crate` names
    /// its libraries. With `--edition`, it is taken alone if its project can't be bundled.
    pub fn project(&self, root: &Path) -> Project {
        if self.libraries.is_empty()
            && let Some(project) = cargo::around(root)
            && (project.failure.is_none() || self.edition.is_none())
        {
            return project;
        }
        let root = if root == Path::new("-") { Path::new(Disk::STDIN) } else { root };
        Project::of_file(root, self.edition()).with_libraries(&self.libraries)
    }
}

fn open(args: &Args) -> Result<(Project, Disk)> {
    let path = args.main.as_deref().unwrap_or(Path::new("."));
    let mut flags = Vec::from_iter(args.features.iter().map(|list| format!("--features={list}")));
    if args.no_default_features {
        flags.push("--no-default-features".to_owned());
    }
    let is_file = !path.is_dir() && !path.ends_with("Cargo.toml");
    if is_file && args.bin.is_some() {
        return Err(wrong_call("--bin chooses within a Cargo project; leave out the file"));
    }
    if is_file && flags.is_empty() {
        let text = bundling::as_text(path, files::read(path, bundling::MAX_SOURCE_BYTES)?)?;
        let project = args.crates.project(path);
        let disk = Disk::with_root(&project, text);
        return Ok((project, disk));
    }
    let path = path.canonicalize().with_context(|| format!("cannot open {}", files::name(path)))?;
    let folder = if path.is_dir() { path.clone() } else { path.with_file_name("") };
    let binary = match &args.bin {
        Some(name) => Binary::Named(name),
        None if is_file => Binary::At(&path),
        None => Binary::Usual,
    };
    let project = cargo::project(&folder, binary, &flags)?;
    Ok((project.with_libraries(&args.crates.libraries), Disk::default()))
}

pub fn run(args: Args) -> Result<()> {
    let (project, disk) = open(&args)?;
    let text = bundling::checked(
        &project,
        args.crates.edition(),
        &|path| disk.read(path),
        terminal::warn,
    )?;
    let size = text.len();
    if let Some(limit) = args.limit {
        ensure!(
            size <= limit,
            "the bundle is {size} bytes, {} over the limit of {limit}; nothing was written",
            size - limit
        );
    }
    let output = args.output.unwrap_or("-".into());
    if output == Path::new("-") {
        // A file must not end in a newline, but a prompt should start on its own line.
        let end = if io::stdout().is_terminal() { "\n" } else { "" };
        return terminal::print(text + end);
    }
    let name = files::name(&output);
    ensure!(
        !disk.has_read(&output),
        "{name} is one of the program's own files; write the bundle elsewhere"
    );
    files::replace(&[(output, text)])?;
    terminal::remark(format_args!("wrote {name}: {size} bytes"));
    Ok(())
}
