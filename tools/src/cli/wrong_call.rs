//! A mistake in the arguments that clap can't see.

use std::fmt;

use crate::messages::Text;

/// It ends the run with exit status 2, as clap's own errors do.
#[derive(Debug)]
pub struct WrongCall(pub Text);

pub fn wrong_call(message: impl Into<Text>) -> anyhow::Error {
    WrongCall(message.into()).into()
}

impl fmt::Display for WrongCall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}
