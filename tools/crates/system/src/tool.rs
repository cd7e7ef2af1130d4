//! A compiler or an interpreter, as an environment variable names it.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

/// A program and the user's own flags for it, as in `CXX="g++ -std=c++20"`.
pub struct Tool {
    pub program: PathBuf,
    pub flags: Vec<String>,
}

impl Tool {
    /// The tool that `variable` names, or the `usual` one if it is unset or empty.
    pub fn from_environment(variable: &str, usual: &str) -> Result<Tool> {
        let value = env::var_os(variable).unwrap_or_default();
        let mut tool = Tool::parse(if value.is_empty() { usual.into() } else { value })
            .with_context(|| format!("{variable} is not a command"))?;
        // The tool may run in another folder.
        if tool.program.components().count() > 1 {
            tool.program =
                path::absolute(tool.program).context("cannot find the current folder")?;
        }
        Ok(tool)
    }

    fn parse(value: OsString) -> Option<Tool> {
        match value.to_str() {
            // A path may hold spaces or backslashes of its own.
            Some(line) if line.contains(' ') && !Path::new(line).is_file() => {
                let mut words = shlex::split(line)?.into_iter();
                Some(Tool { program: words.next()?.into(), flags: words.collect() })
            }
            _ => Some(Tool { program: value.into(), flags: Vec::new() }),
        }
    }

    pub fn has_flag_starting(&self, start: &str) -> bool {
        self.flags.iter().any(|flag| flag.starts_with(start))
    }

    /// Removes `--name VALUE` or `--name=VALUE` from the flags, and gives the value.
    pub fn take_option(&mut self, name: &str) -> Option<String> {
        let index = self.flags.iter().position(|flag| flag.split('=').next() == Some(name))?;
        match self.flags.remove(index).split_once('=') {
            Some((_, value)) => Some(value.to_owned()),
            None if index < self.flags.len() => Some(self.flags.remove(index)),
            None => None,
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.flags).stdin(Stdio::null());
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_is_taken_in_either_spelling() {
        for line in ["rustc -g --edition 2018 -O", "rustc -g --edition=2018 -O"] {
            let mut tool = Tool::parse(line.into()).unwrap();
            assert_eq!(tool.take_option("--edition").as_deref(), Some("2018"));
            assert_eq!(tool.flags, ["-g", "-O"]);
            assert_eq!(tool.take_option("--edition"), None);
        }
    }
}
