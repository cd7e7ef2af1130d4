//! When an element of XML captions is shown, and whether it is.

use quick_xml::events::BytesStart;
use rustc_hash::FxHashSet;

use crate::formats::markup::attribute;
use crate::time::{loose, usual};

/// Elements that describe the captions, and are never shown.
const UNSHOWN: [&str; 8] =
    ["head", "metadata", "title", "desc", "copyright", "agent", "styling", "layout"];
/// TTML's default.
const FRAME_RATE: f64 = 30.0;
/// A longer value is no language tag, and would be copied into every element within.
const LONGEST_LANGUAGE: usize = 40;

/// An open element. Times are seconds from the start of the video.
#[derive(Clone, Default)]
pub struct Element {
    pub begin: Option<f64>,
    pub end: Option<f64>,
    /// Its beginning is only that of the element around it.
    pub inherits_begin: bool,
    /// Its own beginning as it is written, if that can't be read.
    pub unread_begin: Option<String>,
    /// Where its next child begins, if its children follow each other.
    pub sequence: Option<f64>,
    pub is_hidden: bool,
    pub in_timed_cue: bool,
    pub language: String,
}

/// What a document declares for all of its elements.
pub struct Document {
    frame_rate: f64,
    tick_rate: f64,
    /// Styles and pens for ruby, and others whose text is not spoken.
    hidden_styles: FxHashSet<String>,
}

impl Document {
    /// With the defaults of TTML.
    pub fn new(root: &BytesStart) -> Document {
        let number = |name| attribute(root, name)?.parse::<f64>().ok();
        let multiplier = attribute(root, "frameRateMultiplier").and_then(|text| {
            let (above, below) = text.split_once([' ', ':'])?;
            Some(above.parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?)
        });
        let frame_rate = number("frameRate").unwrap_or(FRAME_RATE) * multiplier.unwrap_or(1.0);
        let tick_rate = match (number("tickRate"), number("frameRate")) {
            (Some(given), _) => given,
            (None, Some(_)) => frame_rate * number("subFrameRate").unwrap_or(1.0),
            (None, None) => 1.0,
        };
        Document { frame_rate, tick_rate, hidden_styles: FxHashSet::default() }
    }

    /// Its times count from its parent's beginning, or from the end of the element before it.
    pub fn element(&mut self, tag: &BytesStart, parent: &Element) -> Element {
        let seconds = |name| self.seconds(&attribute(tag, name)?);
        // YouTube's srv3 has `t` and `d`.
        let millis = |name| Some(attribute(tag, name)?.parse::<f64>().ok()? / 1000.0);
        let base = parent.sequence.or(parent.begin);
        let from_base = |offset: f64| base.unwrap_or(0.0) + offset;

        let offset = seconds("begin").or_else(|| seconds("start")).or_else(|| millis("t"));
        let unread_begin = match offset {
            Some(_) => None,
            None => ["begin", "start", "t"].into_iter().find_map(|name| attribute(tag, name)),
        };
        let begin = offset.map(from_base).or(base);
        let length = seconds("dur").or_else(|| millis("d"));
        let end =
            seconds("end").map(from_base).or(length.map(|length| begin.unwrap_or(0.0) + length));
        let is_sequence = attribute(tag, "timeContainer").is_some_and(|kind| kind == "seq");
        let language = match attribute(tag, "lang") {
            Some(own) if own.len() < LONGEST_LANGUAGE => own,
            _ => parent.language.clone(),
        };
        Element {
            begin,
            end,
            inherits_begin: offset.is_none() && parent.sequence.is_none(),
            unread_begin,
            sequence: if is_sequence { Some(begin.unwrap_or(0.0)) } else { None },
            is_hidden: self.hides(tag) || parent.is_hidden,
            in_timed_cue: parent.in_timed_cue,
            language,
        }
    }

    fn seconds(&self, text: &str) -> Option<f64> {
        let count = |digits: &str| digits.parse::<f64>().ok();
        if let Some((clock, rest)) = usual::clock(text)
            && let Some(frames) = rest.strip_prefix([':', ';']).and_then(count)
            && frames < self.frame_rate
        {
            Some(clock.seconds() + frames.floor() / self.frame_rate)
        } else if let Some(frames) = text.strip_suffix('f') {
            Some(count(frames)? / self.frame_rate)
        } else if let Some(ticks) = text.strip_suffix('t') {
            Some(count(ticks)? / self.tick_rate)
        } else {
            count(text).or_else(|| loose::whole(text))
        }
    }

    /// A style or a pen that hides text is also noted, for the elements that use it.
    fn hides(&mut self, tag: &BytesStart) -> bool {
        let has = |name, values: &[&str]| {
            attribute(tag, name).is_some_and(|value| values.contains(&value.as_str()))
        };
        let styles = attribute(tag, "style").or_else(|| attribute(tag, "p")).unwrap_or_default();
        let hides = has("ruby", &["text", "textContainer", "delimiter"])
            // In srv3 these are ruby's parentheses, and its text above and below.
            || has("rb", &["2", "4", "5"])
            || has("display", &["none"])
            || has("role", &["description", "sound", "music", "title", "source"])
            || styles.split(' ').any(|style| self.hidden_styles.contains(style));
        if hides && matches!(tag.local_name().as_ref(), "style" | "pen") {
            self.hidden_styles.extend(attribute(tag, "id"));
        }
        hides || UNSHOWN.contains(&tag.local_name().as_ref())
    }
}
