//! An error that has a translation.

use std::fmt;

use crate::messages::Text;

/// It prints in English, and the terminal shows it in the user's language.
#[derive(Debug)]
pub struct Failure(pub Text);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Failure {}
