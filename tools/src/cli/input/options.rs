//! The flags of every command that reads a transcript.

use super::said::Said;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Repair and questions")]
pub struct RepairOptions {
    /// Repair nothing: fail instead, pointing at the likely faults
    #[arg(long)]
    pub(super) strict: bool,
    /// If you can't listen: take the likeliest weights while a doubt is open. They may be wrong
    #[arg(long)]
    pub(super) best_guess: bool,
    /// List every repair, not only the first few
    #[arg(long)]
    pub(super) show_repairs: bool,
    /// What you heard at a place, such as '0:00-0:07=23X 41OX'; may be repeated
    ///
    /// AT is as a question gives it: a time (41:07), a line (812) or a sentence (s640), or a range
    /// of them. SENTENCES are Korean, or shorthand: row, column, mark and any winner (23X, 41OX), or
    /// just the winner for 아니라면, or the number of a choice. A ? after a sentence means that you are
    /// unsure. A later answer replaces whatever it overlaps, and 'AT=' alone takes back the answers for that AT.
    #[arg(long, value_name = "AT=SENTENCES")]
    pub(super) said: Vec<Said>,
    /// Leave out all the answers that the output folder keeps
    #[arg(long)]
    pub(super) forget_answers: bool,
    /// Ask the questions on the terminal, and go on with the answers
    #[arg(long)]
    pub(super) ask: bool,
    /// The video as a file, whose passages --ask plays, or its address, which questions link to
    #[arg(long, value_name = "FILE|URL")]
    pub video: Option<String>,
}

impl RepairOptions {
    pub fn gives_answers(&self) -> bool {
        self.ask || self.forget_answers || !self.said.is_empty()
    }
}
