//! Rows with a start, an end and a text, whose times may be bare numbers in an unknown unit.

use super::markup;
use crate::cues::Cues;
use crate::letters::is_letter_or_digit;
use crate::time::{Stamp, loose, unit};

/// Digits between the points of a large number, as in `61.200`.
const THOUSANDS_DIGITS: usize = 3;
/// If `1.05` as seconds makes the speech this many times too fast, it is minutes and seconds.
const TOO_FAST: f64 = 10.0;

pub struct TableRow {
    pub line: u32,
    /// The start and the end as they are written, either of which may be empty. None for a title, or
    /// for more text of the row before.
    pub times: Option<[String; 2]>,
    pub said: String,
}

impl TableRow {
    fn written_times(&self) -> impl Iterator<Item = &str> {
        self.times.iter().flatten().map(String::as_str)
    }
}

/// Unless `per_second` is known, the pace of speech tells the unit of bare numbers.
pub fn show<I>(rows: impl Fn() -> I, per_second: Option<f64>, cues: &mut Cues)
where
    I: Iterator<Item = TableRow>,
{
    let scale = Timescale::of(&rows, per_second);
    for TableRow { line, times, said } in rows() {
        if let Some(times) = &times {
            let [start, end] = times.each_ref().map(|text| Stamp::new(text, scale.seconds(text)));
            // With neither a time nor any text, it is an empty row or a title in the first column.
            if start.time.is_some() || !said.is_empty() {
                cues.open_stamped(line, start, end);
            }
        }
        if !said.is_empty() {
            cues.show(line, &markup::plain(&said));
        }
    }
}

/// What a file's bare numbers mean.
struct Timescale {
    /// A point or a comma starts a fraction, rather than parting the thousands.
    has_fractions: bool,
    /// `1.05` is a minute and five seconds.
    has_minutes: bool,
    per_second: f64,
}

impl Timescale {
    fn of<I: Iterator<Item = TableRow>>(
        rows: impl Fn() -> I,
        per_second: Option<f64>,
    ) -> Timescale {
        // A spreadsheet may write 61200 as `61.200`, so one true fraction decides for the whole file.
        let has_fractions = rows().any(|row| row.written_times().any(has_fraction));
        let mut scale =
            Timescale { has_fractions, has_minutes: false, per_second: per_second.unwrap_or(1.0) };
        if per_second.is_some() {
            return scale;
        }
        let mut least = f64::MAX;
        let mut most = 0.0;
        let mut letters = 0;
        let mut may_have_minutes = true;
        for row in rows() {
            letters += row.said.chars().filter(|&symbol| is_letter_or_digit(symbol)).count();
            for written in row.written_times() {
                let Some(number) = scale.number(written) else { continue };
                least = number.min(least);
                most = number.max(most);
                may_have_minutes &= matches!(written.as_bytes(), [.., b'.', b'0'..=b'5', _]);
            }
        }
        let span = most - least;
        scale.has_minutes =
            may_have_minutes && span > 0.0 && span * TOO_FAST < unit::seconds_to_say(letters);
        scale.per_second = unit::per_second(span, letters, most);
        scale
    }

    fn number(&self, written: &str) -> Option<f64> {
        let plain = if self.has_fractions {
            written.replace(',', ".")
        } else {
            written.replace(['.', ','], "")
        };
        let number: f64 = plain.replace(' ', "").parse().ok()?;
        if number.is_finite() { Some(number) } else { None }
    }

    fn seconds(&self, written: &str) -> Option<f64> {
        match self.number(written) {
            Some(number) if self.has_minutes => {
                Some(number.trunc() * 60.0 + number.fract() * 100.0)
            }
            Some(number) => Some(number / self.per_second),
            None => loose::whole(written),
        }
    }
}

fn has_fraction(number: &str) -> bool {
    let mut groups = number.split(['.', ',']).map(str::len);
    let first = groups.next().unwrap_or(0);
    groups.any(|digits| digits != THOUSANDS_DIGITS || first > THOUSANDS_DIGITS)
}
