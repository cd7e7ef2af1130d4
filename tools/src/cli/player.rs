//! `--video FILE`: playing a passage of the recording through ffplay or mpv.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output, Stdio};

use kipagen_inquiry::Question;
use kipagen_printable::printable;

use crate::messages::{Text, text};

/// Without times, a passage is played from so many seconds before its share of the recording, and
/// for so long.
const UNTIMED_LEAD: f64 = 10.0;
const UNTIMED_LENGTH: u32 = 45;

pub struct Player {
    /// An absolute path, which neither program takes for an option or for an address.
    recording: PathBuf,
}

pub enum NotPlayed {
    /// Trying again is of no use.
    NoProgram,
    Failed(Text),
}

impl Player {
    /// None unless `video` is a file.
    pub fn new(video: &Path) -> Option<Player> {
        if video.is_file() { Some(Player { recording: path::absolute(video).ok()? }) } else { None }
    }

    /// Returns when the passage is over.
    pub fn play(&self, question: &Question) -> Result<(), NotPlayed> {
        let seconds =
            self.seconds(question).ok_or_else(|| NotPlayed::Failed(text!("no-duration")))?;
        for mut command in [self.ffplay(&seconds), self.mpv(&seconds)] {
            let cause = match command.stdin(Stdio::null()).output() {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                Err(error) => error.to_string(),
                Ok(output) => match complaint(&output) {
                    Some(complaint) => complaint,
                    None => return Ok(()),
                },
            };
            let player = command.get_program().display();
            return Err(NotPlayed::Failed(text!("cannot-play", player, cause = printable(&cause))));
        }
        Err(NotPlayed::NoProgram)
    }

    fn seconds(&self, question: &Question) -> Option<Range<u32>> {
        if let Some(seconds) = question.at.seconds() {
            return Some(*seconds.start()..*seconds.end());
        }
        let start = (question.share? * self.duration()? - UNTIMED_LEAD) as u32;
        Some(start..start.saturating_add(UNTIMED_LENGTH))
    }

    fn duration(&self) -> Option<f64> {
        let mut ffprobe = Command::new("ffprobe");
        ffprobe.args(["-loglevel", "error", "-show_entries", "format=duration", "-of", "csv=p=0"]);
        let output = ffprobe.arg(&self.recording).stdin(Stdio::null()).output().ok()?;
        str::from_utf8(&output.stdout).ok()?.trim().parse().ok()
    }

    fn ffplay(&self, seconds: &Range<u32>) -> Command {
        let mut command = Command::new("ffplay");
        command.args(["-nodisp", "-autoexit", "-loglevel", "error"]);
        command.args(["-ss", &seconds.start.to_string(), "-t", &seconds.len().to_string()]);
        // Seeking stops at a key frame, which may lie many seconds earlier.
        command
            .args(["-af", &format!("atrim=start={}:end={}", seconds.start, seconds.end)])
            .arg(&self.recording);
        command
    }

    fn mpv(&self, seconds: &Range<u32>) -> Command {
        let mut command = Command::new("mpv");
        command.args([
            "--no-video",
            "--no-resume-playback",
            "--keep-open=no",
            "--msg-level=all=error",
        ]);
        command.args([format!("--start={}", seconds.start), format!("--length={}", seconds.len())]);
        command.arg(&self.recording);
        command
    }
}

/// ffplay exits with 0 even when it can't play, and mpv writes its errors to standard output.
fn complaint(output: &Output) -> Option<String> {
    let messages = [&output.stdout[..], &output.stderr].concat();
    let messages = String::from_utf8_lossy(&messages);
    // SDL announces that it writes the sound to a file in the same way as an error.
    let is_error = |line: &&str| {
        !line.trim().is_empty() && !line.contains("SDL disk") && !line.contains("Writing to file")
    };
    match messages.lines().rfind(is_error) {
        Some(line) => Some(line.to_owned()),
        None => (!output.status.success()).then(|| output.status.to_string()),
    }
}
