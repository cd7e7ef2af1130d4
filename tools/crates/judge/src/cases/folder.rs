//! Cases as files: `NAME.in` with `NAME.out` or `NAME.ans`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kipagen_system::files;

use crate::cases::{Case, Exercise};

/// For all the files of a folder together.
const MAX_BYTES: usize = 512 << 20;

/// A dialogue needs no answer file, since its hands decide the answer.
pub fn read(folder: &Path, is_dialogue: bool) -> Result<Vec<Case>> {
    let name = files::name(folder);
    let mut inputs: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .with_context(|| format!("cannot read the folder {name}"))?;
    // Hidden files include the `._NAME.in` that macOS leaves in archives.
    inputs.retain(|path| {
        path.extension().is_some_and(|end| end == "in") && !stem(path).starts_with('.')
    });
    ensure!(!inputs.is_empty(), "{name} has no NAME.in files");
    inputs.sort_by_cached_key(|path| natural_order(stem(path)));

    let mut total = 0;
    let mut read = |path: &Path| {
        let bytes = files::read(path, MAX_BYTES)?;
        total += bytes.len();
        ensure!(total <= MAX_BYTES, "the cases in {name} exceed the limit of {MAX_BYTES} bytes");
        // A program is not to blame for how an editor saved its input.
        Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n"))
    };
    let mut cases = Vec::new();
    for path in inputs {
        let input = read(&path)?;
        let exercise = if is_dialogue {
            Exercise::Dialogue(input.parse().with_context(|| files::name(&path))?)
        } else {
            let answers = ["out", "ans"].map(|end| path.with_extension(end));
            let answer = (answers.iter().find(|answer| answer.exists()))
                .with_context(|| format!("{} has no .out or .ans beside it", files::name(&path)))?;
            Exercise::Batch { input, expected: read(answer)? }
        };
        cases.push(Case { name: stem(&path), exercise });
    }
    Ok(cases)
}

pub fn save(folder: &Path, case: &Case) -> Result<()> {
    let file = |end, text: String| (folder.join(format!("{}.{end}", case.name)), text);
    files::replace(&match &case.exercise {
        Exercise::Batch { input, expected } => {
            vec![file("in", input.clone()), file("out", expected.clone())]
        }
        Exercise::Dialogue(game) => vec![file("in", game.to_string())],
    })
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Puts `case-2` before `case-10`.
fn natural_order(name: String) -> (String, usize, String) {
    let start = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    (start.to_owned(), name.len(), name)
}
