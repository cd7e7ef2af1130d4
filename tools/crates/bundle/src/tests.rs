//! What the unit tests of the bundler share.

use std::path::Path;

use anyhow::Result;
use quote::ToTokens;

use crate::passes::Pass;
use crate::program::assemble;
use crate::project::Project;
use crate::{print, uses};

fn after(passes: &[Pass], source: &str) -> String {
    let mut file = syn::parse2(source.parse().unwrap()).unwrap();
    uses::split(&mut file);
    passes.iter().for_each(|pass| pass(&mut file));
    uses::merge(&mut file);
    print::compact(file.to_token_stream())
}

/// Asserts that `passes` turn `source` into `expected`, but for its layout.
#[track_caller]
pub fn check(passes: &[Pass], source: &str, expected: &str) {
    assert_eq!(after(passes, source), after(&[], expected));
}

#[track_caller]
pub fn unchanged(passes: &[Pass], source: &str) {
    check(passes, source, source);
}

/// The files as one line, not shortened. The first is the root.
pub fn joined(files: &[(&str, &str)]) -> Result<String> {
    let read = |path: &Path| {
        Ok(files.iter().find(|(name, _)| Path::new(name) == path).map(|(_, text)| text.to_string()))
    };
    Ok(assemble(&Project::of_file(Path::new(files[0].0), 2021), &read, &[])?.text)
}

#[track_caller]
pub fn refused(files: &[(&str, &str)], phrase: &str) {
    let message = joined(files).unwrap_err().to_string();
    assert!(message.contains(phrase), "no {phrase:?} in {message:?}");
}
