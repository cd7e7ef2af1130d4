//! Bytes to text whose lines end in line feeds.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::colours;
use crate::error::Error;
use crate::file_kind::FileKind;

/// Bytes that the encoding is told from.
const SAMPLE: usize = 4 << 10;
/// Data is no text if more than one character in this many is zero or invalid.
const ILLEGIBLE_ONE_IN: usize = 7;
/// Even Korean without spaces has a digit or a mark in this many characters.
const ASCII_ONE_IN: usize = 16;

/// The text, and the name of its encoding.
pub fn decode(bytes: &[u8]) -> Result<(String, &'static str), Error> {
    let (text, encoding) = match utf_16(bytes) {
        Some(encoding) => {
            let plain = colours::remove(encoding.decode(bytes).0.as_bytes());
            (UTF_8.decode(&plain).0.into_owned(), encoding)
        }
        None => {
            let plain = colours::remove(bytes);
            let (text, encoding, _) = utf_8_or_cp949(&plain).decode(&plain);
            (text.into_owned(), encoding)
        }
    };
    if let Some(kind) = FileKind::of(bytes, &text) {
        return Err(Error::WrongKind(kind));
    }
    if is_illegible(&text) {
        return Err(Error::WrongKind(FileKind::Illegible));
    }
    let name = if encoding == EUC_KR { "CP949" } else { encoding.name() };
    // Old Macs and some clipboards end lines with a carriage return alone.
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
    Ok((text, name))
}

/// The detector doesn't know UTF-16. Without a BOM, it shows in the zero bytes of ASCII characters.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return if marked == UTF_8 { None } else { Some(marked) };
    }
    let units = bytes[..bytes.len().min(SAMPLE)].chunks_exact(2);
    let little = units.clone().filter(|unit| matches!(unit, [b'\n' | b' '..=b'~', 0])).count();
    let big = units.clone().filter(|unit| matches!(unit, [0, b'\n' | b' '..=b'~'])).count();
    if little.max(big) * ASCII_ONE_IN <= units.len() {
        return None;
    }
    Some(if little >= big { UTF_16LE } else { UTF_16BE })
}

/// Any other guess is taken as UTF-8 with a few invalid bytes, which whisper.cpp writes.
fn utf_8_or_cp949(bytes: &[u8]) -> &'static Encoding {
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return UTF_8;
    }
    let after_ascii = &bytes[Encoding::ascii_valid_up_to(bytes)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&after_ascii[..after_ascii.len().min(SAMPLE)], false);
    if detector.guess(Some(b"kr"), Utf8Detection::Allow) == EUC_KR { EUC_KR } else { UTF_8 }
}

fn is_illegible(text: &str) -> bool {
    let count = |fault: &str| memchr::memmem::find_iter(text.as_bytes(), fault).count();
    let faults = count("\0") + count("\u{fffd}");
    faults > 0 && faults * ILLEGIBLE_ONE_IN > text.chars().count()
}
