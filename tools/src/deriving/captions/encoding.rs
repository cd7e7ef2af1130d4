//! Bytes to text whose lines end in line feeds, or a word on what else the file is.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::WHERE_TO_GET_ONE;
use crate::problem::Problem;

/// Bytes that the encoding is told from.
const SAMPLE: usize = 4 << 10;
/// Text has fewer invalid or zero bytes than one in so many letters.
const ILLEGIBLE: usize = 7;

const RECORDING: (&str, &str) = (
    "audio or video",
    "transcribe it first, as with `whisper FILE --language ko`, and give the text",
);
const ARCHIVE: (&str, &str) =
    ("an archive or an office document", "unpack it, or save it as plain text");
const DOCUMENT: (&str, &str) = ("a formatted document", "save it as plain text");
const PICTURE: (&str, &str) = ("a picture", WHERE_TO_GET_ONE);

pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, &'static str), Problem> {
    let seems = |(kind, help)| Problem::new(format!("this seems to be {kind}")).help(help);
    if let Some(kind) = signature(bytes) {
        return Err(seems(kind));
    }
    // A console's colours can stand within a letter, so they go first. In UTF-16 they go after.
    let (text, encoding) = match without_colours(bytes) {
        Cow::Borrowed(_) => as_text(bytes),
        Cow::Owned(bytes) => {
            let (text, encoding) = as_text(&bytes);
            (text.into_owned().into(), encoding)
        }
    };
    let text =
        match (encoding.output_encoding() != encoding).then(|| without_colours(text.as_bytes())) {
            Some(Cow::Owned(bytes)) => String::from_utf8_lossy(&bytes).into_owned().into(),
            _ => text,
        };
    let faults = text.matches('\0').count() + text.matches(char::REPLACEMENT_CHARACTER).count();
    if faults > 0 && faults * ILLEGIBLE > text.chars().count() {
        return Err(seems((
            "binary data, or text not in UTF-8, UTF-16 or CP949",
            WHERE_TO_GET_ONE,
        )));
    }
    let name = if encoding == EUC_KR { "CP949" } else { encoding.name() };
    Ok((with_line_feeds(text), name))
}

fn signature(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let starts = |magics: &[&[u8]]| magics.iter().any(|magic| bytes.starts_with(magic));
    let mpeg = matches!(bytes, [0xff, 0xe0..=0xfb, ..] | [_, _, _, _, b'f', b't', b'y', b'p', ..]);
    if mpeg || starts(&[b"ID3", b"RIFF", b"OggS", b"fLaC", b"\x1a\x45\xdf\xa3"]) {
        Some(RECORDING)
    } else if starts(&[b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"\xfd7zXZ"]) {
        Some(ARCHIVE)
    } else if starts(&[b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0"]) {
        Some(DOCUMENT)
    } else if starts(&[b"\x89PNG", b"\xff\xd8\xff", b"GIF8"]) {
        Some(PICTURE)
    } else if starts(&[b"\xff\xfe\0\0", b"\0\0\xfe\xff"]) {
        Some(("UTF-32 text", "save it as UTF-8"))
    } else {
        None
    }
}

/// A byte order mark decides, if there is one.
fn as_text(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let sample = |from: usize| &bytes[from..bytes.len().min(from + SAMPLE)];
    // No detector knows UTF-16 without its mark, but spaces and digits show it by their zero bytes.
    let narrow = |low: usize| {
        let is_ascii =
            |unit: &&[u8]| matches!(unit[low], b'\n' | b' '..=b'~') && unit[1 - low] == 0;
        sample(0).chunks_exact(2).filter(is_ascii).count()
    };
    let valid = Encoding::utf8_valid_up_to(bytes);
    let encoding = if narrow(0).max(narrow(1)) * 32 > sample(0).len() {
        if narrow(0) >= narrow(1) { UTF_16LE } else { UTF_16BE }
    } else if valid == bytes.len() {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample(Encoding::ascii_valid_up_to(bytes)), false);
        // Anything else is taken as UTF-8 with invalid bytes, which whisper.cpp writes.
        if detector.guess(Some(b"kr"), Utf8Detection::Allow) == EUC_KR { EUC_KR } else { UTF_8 }
    };
    let (text, encoding, _) = encoding.decode(bytes);
    (text, encoding)
}

/// Without a terminal's control sequences. A paste may have lost the escape before a colour.
fn without_colours(bytes: &[u8]) -> Cow<'_, [u8]> {
    const ESCAPE: u8 = 0x1b;
    if !bytes.contains(&b'[') {
        return bytes.into();
    }
    let (mut plain, mut kept) = (Vec::new(), 0);
    for open in (0..bytes.len()).filter(|&at| bytes[at] == b'[') {
        let is_parameter = |byte: &&u8| byte.is_ascii_digit() || b";?".contains(byte);
        let last = open + 1 + bytes[open + 1..].iter().take_while(is_parameter).count();
        let start = match (open.checked_sub(1).map(|at| bytes[at]), bytes.get(last)) {
            (Some(ESCAPE), Some(letter)) if letter.is_ascii_alphabetic() => open - 1,
            (_, Some(b'm')) if last > open + 1 => open,
            _ => continue,
        };
        plain.extend(&bytes[kept..start]);
        kept = last + 1;
    }
    if kept == 0 {
        return bytes.into();
    }
    plain.extend(&bytes[kept..]);
    plain.into()
}

/// Old Macs and some clipboards end lines with a carriage return alone.
fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') && !text.contains('\n') { text.replace('\r', "\n").into() } else { text }
}
