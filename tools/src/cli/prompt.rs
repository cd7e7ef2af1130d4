//! Reading what the user types, with line editing on a terminal.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Context, Result, ensure};
use kipagen_system::{interrupt, platform};
use rustyline::config::{Behavior, Config};
use rustyline::error::ReadlineError;

use crate::messages::{Failure, text};

/// Of one entry. An answer of two thousand whole sentences fits.
const MAX_BYTES: usize = 1 << 18;

pub enum Prompt {
    Terminal { history: Vec<String> },
    Piped,
}

impl Prompt {
    /// With `is_input_taken`, standard input holds something else, and only a terminal will do.
    pub fn open(is_input_taken: bool) -> Result<Prompt> {
        if is_input_taken {
            File::open(platform::KEYBOARD).context(Failure(text!("needs-terminal")))?;
        } else if !io::stdin().is_terminal() {
            return Ok(Prompt::Piped);
        }
        Ok(Prompt::Terminal { history: Vec::new() })
    }

    /// One line, or several if each but the last ends in a backslash. Empty at the end of input.
    pub fn read(&mut self) -> Result<String> {
        let mut entry = String::new();
        loop {
            let line = self.line(if entry.is_empty() { "> " } else { "… " });
            entry += &line.context(Failure(text!("cannot-read-answer")))?;
            ensure!(entry.len() <= MAX_BYTES, Failure(text!("large-answer", limit = MAX_BYTES)));
            let Some(start) = entry.trim_end().strip_suffix('\\') else { break };
            entry = format!("{start} ");
        }
        let entry = entry.trim().to_owned();
        if let Prompt::Terminal { history } = self {
            history.push(entry.clone());
        }
        Ok(entry)
    }

    fn line(&self, prompt: &str) -> Result<String> {
        let Prompt::Terminal { history } = self else {
            // With standard error gone there is nowhere left to prompt.
            let _ = write!(anstream::stderr(), "{prompt}");
            let mut line = Vec::new();
            io::stdin().lock().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
            return Ok(String::from_utf8_lossy(&line).into_owned());
        };
        // An editor catches Ctrl-C for as long as it exists, so none may outlive its line.
        let config = Config::builder().behavior(Behavior::PreferTerm).build();
        let mut editor = rustyline::DefaultEditor::with_config(config)?;
        for entry in history {
            editor.add_history_entry(entry)?;
        }
        match editor.readline(prompt) {
            Err(ReadlineError::Eof) => Ok(String::new()),
            Err(ReadlineError::Interrupted) => interrupt::exit(),
            line => Ok(line?),
        }
    }
}
