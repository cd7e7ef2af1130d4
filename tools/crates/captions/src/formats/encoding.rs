//! Bytes to text whose lines end in line feeds, or a word on what else the file is.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::WHERE_TO_GET_ONE;
use crate::Error;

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

pub fn decode(bytes: &[u8]) -> Result<(String, &'static str), Error> {
    let seems = |(kind, help)| Error::new(format!("this seems to be {kind}")).help(help);
    if let Some(kind) = signature(bytes) {
        return Err(seems(kind));
    }
    // A console's colours can stand within a letter of UTF-8, so they go before that is decoded.
    let wide = utf_16(bytes).filter(|&encoding| encoding != UTF_8);
    let plain = match wide {
        Some(encoding) => without_colours(encoding.decode(bytes).0.as_bytes()),
        None => without_colours(bytes),
    };
    let narrow = if is_cp949(&plain) { EUC_KR } else { UTF_8 };
    let (text, narrow, _) = narrow.decode(&plain);
    let faults = text.matches('\0').count() + text.matches(char::REPLACEMENT_CHARACTER).count();
    if faults > 0 && faults * ILLEGIBLE > text.chars().count() {
        return Err(seems((
            "binary data, or text not in UTF-8, UTF-16 or CP949",
            WHERE_TO_GET_ONE,
        )));
    }
    let name = if narrow == EUC_KR { "CP949" } else { wide.unwrap_or(narrow).name() };
    // Old Macs and some clipboards end lines with a carriage return alone.
    Ok((if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") }, name))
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

/// No detector knows UTF-16 without its mark, but spaces and digits show it by their zero bytes.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes[..bytes.len().min(SAMPLE)].chunks_exact(2);
    let little = units.clone().filter(|unit| matches!(unit, [b'\n' | b' '..=b'~', 0])).count();
    let big = units.clone().filter(|unit| matches!(unit, [0, b'\n' | b' '..=b'~'])).count();
    let unmarked = if little >= big { UTF_16LE } else { UTF_16BE };
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.or((little.max(big) * 16 > units.len()).then_some(unmarked))
}

/// Anything else is taken as UTF-8 with invalid bytes, which whisper.cpp writes.
fn is_cp949(bytes: &[u8]) -> bool {
    let from_first_letter = &bytes[Encoding::ascii_valid_up_to(bytes)..];
    str::from_utf8(bytes).is_err() && {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&from_first_letter[..from_first_letter.len().min(SAMPLE)], false);
        detector.guess(Some(b"kr"), Utf8Detection::Allow) == EUC_KR
    }
}

/// Without a terminal's control sequences. A paste may have lost the escape before a colour.
/// The crates for this decode UTF-8 as they go, and so lose a letter that a colour cuts in two.
fn without_colours(bytes: &[u8]) -> Vec<u8> {
    let mut parts = bytes.split(|&byte| byte == b'[');
    let mut plain = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let digits = part.iter().take_while(|it| matches!(it, b'0'..=b'9' | b';' | b'?')).count();
        let command = part.get(digits).filter(|it| it.is_ascii_alphabetic());
        let is_escaped = plain.pop_if(|last| *last == 0x1b && command.is_some()).is_some();
        if is_escaped || digits > 0 && command == Some(&b'm') {
            plain.extend(&part[digits + 1..]);
        } else {
            plain.push(b'[');
            plain.extend(part);
        }
    }
    plain
}
