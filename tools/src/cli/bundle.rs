use std::cell::RefCell;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::terminal;
use crate::bundling::{self as bundle, MAX_SOURCE_BYTES};
use crate::system::compiler::{self, Compilation, Language};
use crate::system::files;

const EXAMPLES: &str = "\
Examples:
  kipagen bundle src/main.rs
  kipagen bundle src/main.rs -o Main.rs --limit 2023
  kipagen bundle src/main.rs --crate mylib=../mylib/src/lib.rs";

/// Make one minimal source file from a std-only program and its modules
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file with `fn main`, or - for standard input
    #[arg(value_name = "MAIN.rs")]
    main: PathBuf,
    /// Write the bundle to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Fail, and write nothing, if the bundle is larger than this
    #[arg(long, value_name = "BYTES")]
    limit: Option<usize>,
    #[command(flatten)]
    libraries: Libraries,
}

#[derive(clap::Args)]
pub struct Libraries {
    /// Inline a library crate, given its root file; may be repeated
    #[arg(long = "crate", value_name = "NAME=FILE", value_parser = parse_crate)]
    crates: Vec<(String, PathBuf)>,
}

fn parse_crate(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("expected NAME=FILE")?;
    Ok((name.replace('-', "_"), path.into()))
}

/// A program on disk, whose root file has been read.
pub struct Program<'a> {
    root: &'a Path,
    text: &'a str,
    libraries: &'a Libraries,
    /// Every file that it was read from.
    read: RefCell<Vec<PathBuf>>,
}

type Bundler = fn(&Path, bundle::Read, &[(&str, &str)]) -> Result<String>;

impl<'a> Program<'a> {
    pub fn new(root: &'a Path, text: &'a str, libraries: &'a Libraries) -> Program<'a> {
        Program { root, text, libraries, read: vec![root.to_owned()].into() }
    }

    pub fn through(&self, bundler: Bundler) -> Result<String> {
        let crates = &self.libraries.crates;
        let texts = crates.iter().map(|(_, path)| self.file(path)).collect::<Result<Vec<_>>>()?;
        let named: Vec<_> =
            crates.iter().zip(&texts).map(|((name, _), text)| (&**name, &**text)).collect();
        let root = if self.root == Path::new("-") { Path::new("<stdin>") } else { self.root };
        let read = |path: &Path| {
            if path == root {
                return Ok(Some(self.text.to_owned()));
            }
            let path = self.on_disk(path);
            path.is_file().then(|| self.file(&path)).transpose()
        };
        bundler(root, &read, &named)
    }

    /// A library's modules lie beside its root file.
    fn on_disk(&self, path: &Path) -> PathBuf {
        let in_library = self.libraries.crates.iter().find_map(|(name, root)| {
            Some(root.with_file_name(path.strip_prefix(bundle::library_folder(name)).ok()?))
        });
        in_library.unwrap_or_else(|| path.to_owned())
    }

    fn file(&self, path: &Path) -> Result<String> {
        self.read.borrow_mut().push(path.to_owned());
        read_source(path)
    }

    fn is_read_from(&self, path: &Path) -> bool {
        let Ok(path) = fs::canonicalize(path) else { return false };
        self.read
            .borrow()
            .iter()
            .any(|source| fs::canonicalize(source).is_ok_and(|source| source == path))
    }
}

fn read_source(path: &Path) -> Result<String> {
    as_text(path, files::read(path, MAX_SOURCE_BYTES)?)
}

pub fn as_text(path: &Path, bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).with_context(|| format!("{} is not UTF-8 text", files::name(path)))
}

pub fn run(args: Args) -> Result<()> {
    let source = read_source(&args.main)?;
    let program = Program::new(&args.main, &source, &args.libraries);
    let text = checked(&program)?;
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
        !program.is_read_from(&output),
        "{name} is one of the program's own files; write the bundle elsewhere"
    );
    files::replace(&[(output, text)])?;
    terminal::remark(format_args!("wrote {name}: {size} bytes"));
    Ok(())
}

/// The shortest bundle that rustc accepts.
fn checked(program: &Program) -> Result<String> {
    let short = program.through(bundle::bundle)?;
    match compiler::check_rust(&short, 2021, "")? {
        Compilation::Accepted(()) => return Ok(short),
        Compilation::NoCompiler => {
            terminal::remark(format_args!(
                "warning: the bundle went unchecked: {}",
                Language::Rust.missing()
            ));
            return Ok(short);
        }
        Compilation::Rejected(_) => {}
    }
    // With the author's names, rustc's messages make sense, and tell whose fault it is.
    let plain = program.through(bundle::join)?;
    if let Compilation::Rejected(messages) = compiler::check_rust(&plain, 2021, "")? {
        let errors: Vec<_> =
            messages.lines().filter(|line| line.starts_with("error")).take(10).collect();
        bail!(
            "{} does not compile as edition 2021, so nothing was written; rustc says:\n  {}",
            files::name(program.root),
            errors.join("\n  ")
        );
    }
    terminal::remark(
        "warning: the shortened program did not compile, so its names and items were kept",
    );
    Ok(plain)
}
