use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{terminal, wrong_call};
use crate::bundling::cargo::{self, Binary};
use crate::bundling::{self, Disk, Project};
use crate::system::compiler::JUDGE_EDITION;
use crate::system::files;

const EXAMPLES: &str = "\
Examples:
  kipagen bundle                             the Cargo project that you are in
  kipagen bundle --bin a -o Main.rs --limit 2023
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
    /// The edition of a lone file [default: 2021]
    #[arg(long, value_name = "YEAR", value_parser = PossibleValuesParser::new(["2015", "2018", "2021", "2024"]).try_map(|year| year.parse::<u16>()))]
    edition: Option<u16>,
}

fn parse_crate(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("expected NAME=FILE")?;
    Ok((name.replace('-', "_"), path.into()))
}

impl Crates {
    /// Without flags, a file that is the root of a Cargo binary is taken with its project.
    pub fn project(&self, root: &Path) -> Project {
        let has_flags = self.edition.is_some() || !self.libraries.is_empty();
        let around = if has_flags { None } else { cargo::around(root) };
        around.unwrap_or_else(|| {
            let root = if root == Path::new("-") { Path::new(Disk::STDIN) } else { root };
            Project::of_file(root, self.edition.unwrap_or(JUDGE_EDITION))
                .with_libraries(&self.libraries)
        })
    }
}

fn open(args: &Args) -> Result<(Project, Disk)> {
    let path = args.main.as_deref().unwrap_or(Path::new("."));
    let is_manifest = path.ends_with("Cargo.toml");
    if !path.is_dir() && !is_manifest {
        if args.bin.is_some() {
            return Err(wrong_call("--bin chooses within a Cargo project; leave out the file"));
        }
        let (project, bytes) =
            (args.crates.project(path), files::read(path, bundling::MAX_SOURCE_BYTES)?);
        let disk = Disk::with_root(&project, bundling::as_text(path, bytes)?);
        return Ok((project, disk));
    } else if args.crates.edition.is_some() {
        return Err(wrong_call(
            "--edition goes with a lone file; a project's is in its Cargo.toml",
        ));
    }
    let folder = if is_manifest { path.with_file_name(".") } else { path.to_owned() };
    let binary = args.bin.as_deref().map_or(Binary::Usual, Binary::Named);
    Ok((cargo::project(&folder, binary)?.with_libraries(&args.crates.libraries), Disk::default()))
}

pub fn run(args: Args) -> Result<()> {
    let (project, disk) = open(&args)?;
    let text = bundling::checked(&project, &|path| disk.read(path), terminal::warn)?;
    let size = text.len();
    if let Some(limit) = args.limit {
        ensure!(
            size <= limit,
            "the bundle is {size} bytes, {} over the limit of {limit}; nothing was written",
            size - limit
        );
    }
    let Some(output) = args.output.filter(|output| output != Path::new("-")) else {
        // A file must not end in a newline, but a prompt should start on its own line.
        let end = if io::stdout().is_terminal() { "\n" } else { "" };
        return terminal::print(text + end);
    };
    let name = files::name(&output);
    ensure!(
        !disk.has_read(&output),
        "{name} is one of the program's own files; write the bundle elsewhere"
    );
    files::replace(&[(output, text)])?;
    terminal::remark(format_args!("wrote {name}: {size} bytes"));
    Ok(())
}
