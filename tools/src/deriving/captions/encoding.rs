//! Bytes to text whose lines end in line feeds, or a word on what else the file is.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::WHERE_TO_GET_ONE;
use crate::problem::Problem;

/// Bytes judged on each side of the first one that is not UTF-8 text.
const SAMPLE: usize = 16 << 10;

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
    // UTF-16 can pass for UTF-8, but for its zero bytes.
    let utf8 = UTF_8.decode_without_bom_handling_and_without_replacement(bytes);
    let (text, encoding) = match (Encoding::for_bom(bytes), utf8.filter(|_| !bytes.contains(&0))) {
        (Some((encoding, length)), _) => {
            (encoding.decode_without_bom_handling(&bytes[length..]).0, encoding)
        }
        (None, Some(text)) => (text, UTF_8),
        (None, None) => {
            let encoding = guess(bytes).ok_or_else(|| {
                seems(("binary data, or text not in UTF-8, UTF-16 or CP949", WHERE_TO_GET_ONE))
            })?;
            (encoding.decode_without_bom_handling(bytes).0, encoding)
        }
    };
    // Invalid bytes grow threefold, and no text in a supported encoding does.
    if text.len() > bytes.len() / 2 * 3 + 16 {
        return Err(seems(("binary data", WHERE_TO_GET_ONE)));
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

/// The encoding that makes most of the file ASCII text and Hangul.
fn guess(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = Encoding::utf8_valid_up_to(bytes).saturating_sub(SAMPLE) & !1;
    let sample = &bytes[start..bytes.len().min(start + 2 * SAMPLE)];
    let percent_legible = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling(sample).0;
        let legible = |c: &char| matches!(c, ' '..='~' | '\t' | '\n' | '\r' | '가'..='힣');
        let jamo = |c: &char| ('\u{1100}'..='\u{11ff}').contains(c);
        let count = text.chars().filter(|c| legible(c) || jamo(c)).count();
        100.0 * count as f64 / text.chars().count().max(1) as f64
    };
    // The last wins a tie.
    let scored = [UTF_16BE, UTF_16LE, EUC_KR, UTF_8].map(|it| (percent_legible(it), it));
    let (percent, encoding) = scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (percent >= 85.0).then_some(encoding)
}

/// Old Macs and some clipboards end lines with a carriage return alone.
fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') && !text.contains('\n') { text.replace('\r', "\n").into() } else { text }
}
