//! Reading what the user types, with line editing on a terminal that allows it.

use std::env;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read, Write};

use anyhow::{Result, bail, ensure};
use kipagen_system::interrupt::{self, CleanUp};
use kipagen_system::platform;
use rustyline::DefaultEditor;
use rustyline::config::{Behavior, Config};
use rustyline::error::ReadlineError;

use super::terminal;
use crate::messages::text;
use crate::output::Failure;

/// Of one entry. An answer of two thousand whole sentences fits.
const MAX_BYTES: usize = 1 << 18;
/// On these, rustyline would prompt on standard output and read standard input, whatever they are.
const PLAIN_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

pub enum Prompt {
    /// A signal ends the process while the editor has echo off, and `_restore` then turns it on.
    Editor {
        editor: Box<DefaultEditor>,
        _restore: CleanUp,
    },
    Plain(Box<dyn BufRead>),
}

impl Prompt {
    /// With `is_input_taken`, standard input holds something else, and only a terminal will do.
    pub fn open(is_input_taken: bool) -> Result<Prompt> {
        let terminal = env::var("TERM").unwrap_or_default().to_lowercase();
        let is_plain = PLAIN_TERMINALS.contains(&terminal.as_str());
        let is_piped = !is_input_taken && !io::stdin().is_terminal();
        match File::open(platform::KEYBOARD) {
            Err(_) if is_input_taken => bail!(Failure(text!("needs-terminal"))),
            Ok(keyboard) if !is_piped && !is_plain => {
                // Lines that are pasted together are then answers of their own.
                let config =
                    Config::builder().behavior(Behavior::PreferTerm).bracketed_paste(false);
                let editor = Box::new(DefaultEditor::with_config(config.build())?);
                Ok(Prompt::Editor {
                    editor,
                    _restore: interrupt::before_exit(platform::restorer(keyboard)?)?,
                })
            }
            Ok(keyboard) if is_input_taken => Ok(Prompt::Plain(Box::new(BufReader::new(keyboard)))),
            _ => Ok(Prompt::Plain(Box::new(io::stdin().lock()))),
        }
    }

    /// One line, or several if each but the last ends in a backslash. Empty at the end of input.
    pub fn read(&mut self) -> Result<String> {
        let mut entry = String::new();
        loop {
            let line = self.line(if entry.is_empty() { "> " } else { "… " });
            entry += &line.map_err(|cause| Failure(text!("cannot-read-answer", cause)))?;
            ensure!(entry.len() <= MAX_BYTES, Failure(text!("large-answer", limit = MAX_BYTES)));
            let Some(start) = entry.trim_end().strip_suffix('\\') else { break };
            entry = format!("{start} ");
        }
        let entry = entry.trim().to_owned();
        if let Prompt::Editor { editor, .. } = self {
            editor.add_history_entry(&entry)?;
        }
        Ok(entry)
    }

    fn line(&mut self, prompt: &str) -> Result<String> {
        match self {
            Prompt::Editor { editor, .. } => edited_line(editor, prompt),
            Prompt::Plain(input) => {
                // With standard error gone there is nowhere left to prompt.
                let _ = write!(anstream::stderr(), "{prompt}");
                let mut line = Vec::new();
                input.take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
                Ok(String::from_utf8_lossy(&line).into_owned())
            }
        }
    }
}

fn edited_line(editor: &mut DefaultEditor, prompt: &str) -> Result<String> {
    let mut follows_bad_bytes = false;
    loop {
        match editor.readline(prompt) {
            // The editor gives up at the first bad byte, so this may be only the end of that line.
            Ok(line) if follows_bad_bytes && line.trim().is_empty() => follows_bad_bytes = false,
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                terminal::error(text!("not-utf-8"));
                follows_bad_bytes = true;
            }
            Err(ReadlineError::Eof) => return Ok(String::new()),
            Err(ReadlineError::Interrupted) => interrupt::exit(),
            line => return Ok(line?),
        }
    }
}
