//! The unit of times that are bare numbers, which only the pace of speech can tell.

/// How many make a second: seconds, milliseconds, microseconds, ticks and nanoseconds.
const UNITS: [f64; 5] = [1.0, 1e3, 1e6, 1e7, 1e9];
/// Korean is read aloud at about five syllables a second.
const SECONDS_A_LETTER: f64 = 0.2;
/// The video lasts one hour, so no time in it is later than this.
const LATEST_SECONDS: f64 = 3.0 * 3600.0;

/// About how many seconds it takes to say this many letters.
pub fn seconds_to_say(letters: usize) -> f64 {
    letters as f64 * SECONDS_A_LETTER
}

/// How many of a clock's units make a second, if `letters` take a `span` of them to say.
/// With no span to go by, it is the largest unit in which `sample` lies within the video.
pub fn per_second(span: f64, letters: usize, sample: f64) -> f64 {
    let misfit = |unit: &f64| (span / unit / seconds_to_say(letters)).ln().abs();
    let unit = if span > 0.0 {
        UNITS.into_iter().min_by(|one, other| misfit(one).total_cmp(&misfit(other)))
    } else {
        UNITS.into_iter().find(|unit| sample / unit < LATEST_SECONDS)
    };
    unit.unwrap_or(1.0)
}
