//! `--said`: the answers on the command line, together with those that are stored.

use std::str::FromStr;

use anyhow::{Result, ensure};
use kipagen_inquiry::{Answer, At, Entry, Reply};

use crate::cli::terminal;
use crate::messages::{self, text};
use crate::output::Failure;

#[derive(Clone)]
pub enum Said {
    Reply(Reply),
    /// `AT=` takes back the answers for that place.
    Nothing(At),
}

impl FromStr for Said {
    type Err = String;

    fn from_str(text: &str) -> Result<Said, String> {
        let said = match text.trim_end().strip_suffix('=') {
            Some(at) => at.parse().map(Said::Nothing),
            None => text.parse().map(Said::Reply),
        };
        said.map_err(|cause| messages::answer::unreadable(cause).to_string())
    }
}

/// The stored answers and the given ones that are not taken back, each the oldest first.
pub fn left(mut stored: Vec<Answer>, said: &[Said]) -> Result<(Vec<Answer>, Vec<Reply>)> {
    let mut given: Vec<Reply> = Vec::new();
    for said in said {
        match said {
            Said::Reply(reply) => given.push(reply.clone()),
            Said::Nothing(at) => {
                let places =
                    stored.iter().map(|answer| &answer.at).chain(given.iter().map(Reply::at));
                let places: Vec<String> = places.map(ToString::to_string).collect();
                ensure!(!places.is_empty(), Failure(text!("no-answers", at)));
                ensure!(
                    places.contains(&at.to_string()),
                    Failure(text!("no-such-answer", at, places = places.join(", ")))
                );
                stored.retain(|answer| answer.at != *at);
                given.retain(|reply| reply.at() != at);
            }
        }
    }
    Ok((stored, given))
}

/// Running a command again is not listening again, so each stored answer absorbs one like it.
pub fn not_stored(given: Vec<Reply>, stored: &[Entry]) -> Vec<Reply> {
    let mut stored = stored.to_vec();
    let mut new = Vec::new();
    for reply in given {
        let is_same = |entry: &Entry| match &reply {
            Reply::Said(answer) => entry.answer == *answer,
            Reply::Choice { at, number, is_unsure } => {
                entry.answer.at == *at
                    && entry.choice == Some(*number)
                    && entry.answer.is_unsure == [*is_unsure]
            }
        };
        match stored.iter().position(is_same) {
            Some(index) => {
                terminal::note(text!("stored-already", at = stored.remove(index).answer.at))
            }
            None => new.push(reply),
        }
    }
    new
}
