//! Which heard sentences an answer is about.

use std::ops::Range;

use kipagen_captions::Stream;
use kipagen_captions::sentences::Heard;

use super::align::{Alignment, align};
use super::typed::{Answer, At};
use crate::transcript::Testimony;

/// A place may be this many sentences long, so that aligning stays quick.
pub const MAX_PLACE: usize = 4000;
/// The end of the video may be what was lost, so a place may lie this far past the last sentence.
const SECONDS_PAST_END: f64 = 60.0;
const LINES_PAST_END: f64 = 2.0;

#[derive(Debug, PartialEq)]
pub enum NoPlace {
    NoTimes,
    PastTheEnd,
    TooLong,
    /// It could start at either of these heard sentences.
    Ambiguous([usize; 2]),
}

/// What a question was about, in heard sentences.
#[derive(Clone)]
pub struct Target {
    pub passage: Range<usize>,
    /// The one sentence that it asked for, if it did. The range is empty if that was lost.
    pub gap: Option<Range<usize>>,
}

/// `target` is that of the question that it answers, if any. Of equal places, it takes the only one
/// with a sentence that `is_doubtful`.
pub fn locate(
    testimony: Testimony,
    answer: &Answer,
    target: Option<&Target>,
    is_doubtful: impl Fn(usize) -> bool,
) -> Result<Alignment, NoPlace> {
    let heard = testimony.heard;
    let said = &answer.sentences[..];
    let place = match target {
        Some(target) => target.passage.clone(),
        None => find(testimony, answer)?,
    };
    let gap = target.and_then(|target| target.gap.clone());
    if let &[only] = said {
        let is_written =
            heard[place.clone()].iter().filter_map(Heard::best).any(|best| best.bare() == only);
        match gap {
            // Where something was lost, a sentence that the passage has is not the lost one.
            Some(gap) if !(gap.is_empty() && is_written) => return Ok(Alignment::single(gap)),
            // Unlike a time, a line is exact.
            None if place.len() == 1 && answer.at.seconds().is_none() => {
                return Ok(Alignment::single(place));
            }
            _ => {}
        }
    }
    let fits = align(said, heard, place);
    let is_asked = |fit: &&Alignment| match target.and_then(|target| target.gap.as_ref()) {
        Some(gap) => fit.replaced == *gap || fit.replaced.contains(&gap.start),
        None => fit.replaced.clone().any(&is_doubtful),
    };
    match (&fits[..], &fits.iter().filter(is_asked).collect::<Vec<_>>()[..]) {
        ([only], _) | (_, &[only]) => Ok(only.clone()),
        _ => Err(NoPlace::Ambiguous([fits[0].replaced.start, fits[1].replaced.start])),
    }
}

/// The heard sentences that lie at the answer's place.
pub fn find(testimony: Testimony, answer: &Answer) -> Result<Range<usize>, NoPlace> {
    let Testimony { transcript, heard } = testimony;
    let cues = transcript.stream.cues();
    let position = |Heard { span, .. }: &Heard| match answer.at {
        At::Seconds(_) => Stream::seconds_at(&cues, span.start.midpoint(span.end)),
        At::Lines(_) => {
            f64::from(transcript.stream.place(span.end.saturating_sub(1).max(span.start)).line)
        }
        At::Sentences(_) => transcript.number(span.start) as f64,
    };
    let (At::Seconds(range) | At::Lines(range) | At::Sentences(range)) = &answer.at;
    let (from, to) = (f64::from(*range.start()), f64::from(*range.end()));
    let is_timed = answer.at.seconds().is_some();
    if is_timed && cues.is_empty() {
        return Err(NoPlace::NoTimes);
    }
    let past_end = if is_timed { SECONDS_PAST_END } else { LINES_PAST_END };
    if from > heard.last().map_or(0.0, position) + past_end {
        return Err(NoPlace::PastTheEnd);
    }
    let start = heard.iter().position(|heard| position(heard) >= from).unwrap_or(heard.len());
    let within =
        heard[start..].iter().take(MAX_PLACE + 1).take_while(|heard| position(heard) <= to);
    let length = within.count();
    if length > MAX_PLACE {
        return Err(NoPlace::TooLong);
    }
    // One time or line is where the answer starts.
    let length = if from == to { length.max(answer.sentences.len()) } else { length };
    Ok(start..heard.len().min(start + length))
}
