//! Reading a program's files within limits, and lexing them as rustc does.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use proc_macro2::{Ident, TokenStream, TokenTree};
use unicode_normalization::UnicodeNormalization;

use super::{nesting, settings, strip};
use crate::conditions;
use crate::project::{Project, ReadFile, Settings};
use crate::source_map::{SourceMap, located, shown};
use crate::tokens::{spelling, with_tokens};

pub const MAX_SOURCE_BYTES: usize = 4 << 20;
pub const MAX_FILES: usize = 1000;
const MAX_FILE_DEPTH: usize = 32;

pub struct Loader<'a> {
    project: &'a Project,
    read: ReadFile<'a>,
    /// What the stack has room for.
    depth: usize,
    /// The index of the crate that is being loaded.
    pub owner: usize,
    pub sources: SourceMap,
    /// The files that are being loaded, outermost first.
    open: Vec<PathBuf>,
    files: usize,
    bytes: usize,
}

impl<'a> Loader<'a> {
    pub fn new(project: &'a Project, read: ReadFile<'a>, depth: usize) -> Loader<'a> {
        let sources = SourceMap::default();
        Loader { project, read, depth, owner: 0, sources, open: vec![], files: 0, bytes: 0 }
    }

    /// Those of the crate that is being loaded.
    pub fn settings(&self) -> Option<&'a Settings> {
        self.project.crates[self.owner].settings.as_ref()
    }

    pub fn read(&mut self, path: &Path) -> Result<Option<String>> {
        let Some(text) = (self.read)(path)? else { return Ok(None) };
        self.files += 1;
        self.bytes += text.len();
        ensure!(self.files <= MAX_FILES, "the program has more than {MAX_FILES} files");
        ensure!(
            self.bytes <= MAX_SOURCE_BYTES,
            "with {}, the program is larger than the limit of {MAX_SOURCE_BYTES} bytes",
            shown(path)
        );
        Ok(Some(text))
    }

    /// Runs `job` on the tokens of a file, which may not lead back to that file.
    pub fn within<T>(
        &mut self,
        path: &Path,
        text: &str,
        job: impl FnOnce(&mut Self, TokenStream) -> Result<T>,
    ) -> Result<T> {
        let name = shown(path);
        ensure!(!self.open.iter().any(|open| open == path), "{name} includes itself");
        ensure!(
            self.open.len() < MAX_FILE_DEPTH,
            "{name}: files nest deeper than {MAX_FILE_DEPTH} levels; does one include itself?"
        );
        let mut tokens = lex(&name, text, self.depth)?;
        if !text.is_ascii() {
            tokens = composed(tokens);
        }
        if let Some(token) = tokens.clone().into_iter().next() {
            self.sources.add(token.span(), self.owner, path);
        }
        self.refuse_configured_tests(&tokens)?;
        if let Some(own) = self.settings() {
            tokens = settings::apply(tokens, own);
        }
        self.open.push(path.to_owned());
        let outcome = job(self, tokens);
        self.open.pop();
        outcome
    }

    /// Code under a condition such as `test` is dropped as it is loaded. So if `--cfg` sets one of
    /// those, this can't wait until the program has been pruned, as it does for other conditions.
    fn refuse_configured_tests(&self, tokens: &TokenStream) -> Result<()> {
        let Some(configured) = &self.project.configuration else { return Ok(()) };
        let mut names: BTreeSet<String> = configured.conditions.clone();
        names.retain(|name| strip::NEVER_SET.contains(&name.as_str()));
        conditions::refuse(tokens.clone(), &names)
            .map_err(|error| self.sources.error(error.span(), error))
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// With one spelling for each name, as rustc sees it.
fn composed(tokens: TokenStream) -> TokenStream {
    let compose = |token| match token {
        TokenTree::Group(group) => with_tokens(&group, composed(group.stream())),
        TokenTree::Ident(name) if !name.to_string().is_ascii() => {
            Ident::new(&spelling(&name).nfc().collect::<String>(), name.span()).into()
        }
        other => other,
    };
    tokens.into_iter().map(compose).collect()
}

/// `depth` is what the stack has room for.
pub fn lex(name: &str, text: &str, depth: usize) -> Result<TokenStream> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let shebang = text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    let start = if shebang { text.find('\n').unwrap_or(text.len()) } else { 0 };
    let tokens = text[start..].parse().map_err(|error: proc_macro2::LexError| {
        located(name, error.span(), "unmatched bracket or quote, or text that is not Rust")
    })?;
    let needed = nesting::depth(&tokens).map_err(|error| located(name, error.span(), error))?;
    ensure!(needed <= depth, nesting::NeedsStack);
    Ok(tokens)
}
