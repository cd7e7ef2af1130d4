//! Which files of a folder may be overwritten: those that are as kipagen wrote them.

use std::path::Path;

use kipagen_captions::MAX_BYTES;
use kipagen_inquiry::{Derived, Rules, Transcript};
use kipagen_rule::emit::{self, Caveats, Module, Rule};
use kipagen_system::files;

use super::record::{self, Record};
use super::{KIPA, MODULE, OutputFolder, Staged, Strategy, migration};
use crate::stand_in;

impl OutputFolder {
    /// The files that `staged` would replace, and that hold something which kipagen can't make again.
    pub(super) fn edited<'a>(&self, staged: &'a Staged, old: Option<&Record>) -> Vec<&'a str> {
        let differs = |(name, content): &&(&str, String)| {
            let path = self.0.join(name);
            path.metadata().is_ok_and(|file| file.len() > 0) && !files::holds(&path, content)
        };
        let names = staged.files.iter().filter(differs).map(|&(name, _)| name);
        names.filter(|name| !self.is_as_written(name, old)).collect()
    }

    /// Whether a record that can't be read is still one of ours, by the module beside it.
    pub(super) fn has_our_module(&self) -> bool {
        self.text(MODULE).is_some_and(|module| emit::is_generated(module.as_bytes()))
    }

    fn is_as_written(&self, name: &str, old: Option<&Record>) -> bool {
        let Some(text) = self.text(name) else { return false };
        let digest = record::digest(&text);
        if let Some(written) = old.and_then(|old| old.files.get(name)) {
            return digest == *written;
        }
        if name != MODULE && name != KIPA {
            return migration::is_released(&digest);
        }
        match old {
            Some(old) if !self.is_of_older_release() => is_made_from(old, name, &text),
            // With nothing to compare it with, its shape has to do.
            _ => self.has_our_module() && (name == MODULE || !text.contains('\n')),
        }
    }

    fn is_of_older_release(&self) -> bool {
        let mut texts = self.submissions().into_iter().filter_map(|path| read(&path));
        texts.any(|text| migration::is_of_older_release(&record::digest(&text)))
    }

    fn text(&self, name: &str) -> Option<String> {
        read(&self.0.join(name))
    }
}

/// With the line ends that a checkout on Windows may have changed.
fn read(path: &Path) -> Option<String> {
    let bytes = files::read(path.is_file().then_some(path)?, MAX_BYTES).ok()?;
    Some(String::from_utf8(bytes).ok()?.replace("\r\n", "\n"))
}

fn is_made_from(record: &Record, name: &str, text: &str) -> bool {
    let Some(module) = module_of(record) else { return false };
    if name == MODULE {
        return text == module.source();
    }
    super::Submissions::new(&module).is_ok_and(|submissions| text == submissions.kipa)
}

fn module_of(record: &Record) -> Option<Module> {
    let transcript = Transcript::read(record.transcript.join("\n").as_bytes()).ok()?;
    let tree = Rules::as_heard(transcript.unanswered()).ok()?.tree;
    let havana = record.havana_mark;
    let rule = match record.strategy {
        Strategy::Weights => Rule::Weights(Derived::trusted(transcript.unanswered()).ok()?.weights),
        Strategy::Tree => Rule::PackedTree(emit::pack(&tree, havana)),
    };
    Some(Module {
        rule,
        havana,
        caveats: Caveats { is_stand_in: stand_in::is(&tree), doubt: None },
    })
}
