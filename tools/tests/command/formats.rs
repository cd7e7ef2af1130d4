//! Any tree, in any caption format and encoding, reads back the same.

use fastrand::Rng;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use crate::common::Folder;

/// Captions start this many seconds apart, so that long transcripts pass the hour.
const PACE: usize = 37;

type Writer = fn(&[String]) -> String;

/// Each with the name that the summary gives it, and whether it keeps times.
const FORMATS: [(&str, bool, Writer); 22] = [
    ("plain text", false, |lines| format!("4x4 규칙 2편\n{}\n감사합니다", lines.join("\n"))),
    ("plain text", false, |lines| lines.concat().replace([' ', ',', '.'], "")),
    ("text with times", true, |lines| each(lines, |at, text| format!("{}\n{text}\n", clock(at)))),
    ("text with times", true, |lines| {
        each(lines, |at, text| format!("{}{}{text}\n", clock(at), label(at, korean, " ")))
    }),
    ("text with times", true, |lines| {
        each(lines, |at, text| format!("{}\n{}\n{text}\n", clock(at), label(at, english, ", ")))
    }),
    ("Clova Note", true, |lines| {
        each(lines, |at, text| format!("참석자 {} {}\n{text}\n\n", at % 4 + 1, clock(at)))
    }),
    ("WebVTT", true, |lines| {
        "WEBVTT\n\n".to_owned() + &each(lines, |at, text| format!("{}\n{text}\n\n", span(at)))
    }),
    ("SRT", true, |lines| {
        each(lines, |at, text| format!("{}\n{}\n{text}\n\n", at + 1, span(at).replace('.', ",")))
    }),
    ("SRT", true, |lines| {
        let unpadded = |at: usize| format!("{}:{}:{},0", at / 3600, at / 60 % 60, at % 60);
        each(lines, |at, text| {
            format!("{}\n{} --> {}\n{text}\n\n", at + 1, unpadded(at), unpadded(at + 2))
        })
    }),
    ("SRT", true, |lines| {
        each(lines, |at, text| format!("{}\n<|20.00|> {text}<|22.00|>\n\n", span(at)))
    }),
    ("text with times", true, |lines| {
        let units = |at: usize| format!("{}m{}s0ms", at / 60, at % 60);
        each(lines, |at, text| format!("[ {} - {} ] {text}\n", units(at), units(at + 2)))
    }),
    ("SBV", true, |lines| {
        each(lines, |at, text| format!("{}\n{text}\n\n", span(at).replace(" --> ", ",")))
    }),
    ("rolling WebVTT", true, |lines| {
        "WEBVTT\nKind: captions\n\n".to_owned() + &rolling(lines, true)
    }),
    ("rolling SRT", true, |lines| rolling(lines, false)),
    ("Whisper console output", true, |lines| {
        "Using 4 threads\n".to_owned() + &each(lines, |at, text| format!("[{}] {text}\n", span(at)))
    }),
    ("TSV", true, |lines| {
        let row = |at, text: &str| format!("{}\t{}\t{text}\n", at * 1000, at * 1000 + 900);
        "start\tend\ttext\n".to_owned() + &each(lines, row)
    }),
    ("JSON", true, |lines| {
        let event = |(at, text): (usize, &String)| {
            let words: Vec<_> =
                text.split_inclusive(' ').map(|word| json!({"utf8": word})).collect();
            json!({"tStartMs": at * PACE * 1000, "segs": words})
        };
        format!("{:#}", json!({"events": lines.iter().enumerate().map(event).collect::<Vec<_>>()}))
    }),
    ("JSON", true, |lines| {
        let segment = |(at, text)| json!({"start": at * PACE, "text": text});
        let segments: Vec<_> = lines.iter().enumerate().map(segment).collect();
        json!({"text": lines.join(" "), "segments": segments}).to_string()
    }),
    ("Python repr", true, |lines| {
        format!(
            "[[{}]]",
            each(lines, |at, text| format!("{{'text': '{text}', 'start': {at}.0}}, "))
        )
    }),
    ("XML captions", true, |lines| {
        let cue = |at, text: &str| format!("<text start=\"{at}\">&amp;gt;&amp;gt; {text}</text>");
        format!("<transcript>{}</transcript>", each(lines, cue))
    }),
    ("XML captions", true, |lines| {
        let cue = |at, text: &str| {
            format!("<p t=\"{at}000\"><s>{}</s></p>\n", text.replace(' ', "</s><s> "))
        };
        format!("<timedtext format=\"3\"><body>{}</body></timedtext>", each(lines, cue))
    }),
    ("TTML", true, |lines| {
        let cue = |at, text: &str| {
            format!("<p begin=\"{}\">{}</p>\n", stamp(at, 0), text.replacen(' ', "<br />", 1))
        };
        format!("<tt><body>{}</body></tt>", each(lines, cue))
    }),
];

type Encoder = fn(&str) -> Vec<u8>;

const ENCODINGS: [(&str, Encoder); 9] = [
    ("UTF-8", |text| text.into()),
    ("UTF-8", |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
    ("UTF-8", |text| text.replace('\n', "\r").into()),
    ("UTF-8", |text| text.nfd().collect::<String>().into()),
    ("UTF-8", |text| text.replace("X라", "Ｘ라").replace("3행", "３행").into()),
    ("UTF-16LE", |text| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("UTF-16LE", |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("UTF-16BE", |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ("CP949", |text| encoding_rs::EUC_KR.encode(text).0.into()),
];

fn each(lines: &[String], cue: impl Fn(usize, &str) -> String) -> String {
    lines.iter().enumerate().map(|(index, text)| cue(index * PACE, text)).collect()
}

fn clock(at: usize) -> String {
    match at / 3600 {
        0 => format!("{}:{:02}", at / 60, at % 60),
        hours => format!("{hours}:{:02}:{:02}", at / 60 % 60, at % 60),
    }
}

fn stamp(at: usize, millis: usize) -> String {
    format!("{:02}:{:02}:{:02}.{millis:03}", at / 3600, at / 60 % 60, at % 60)
}

fn span(at: usize) -> String {
    format!("{} --> {}", stamp(at, 0), stamp(at + 2, 0))
}

fn korean(count: usize, unit: usize) -> String {
    format!("{count}{}", ["시간", "분", "초"][unit])
}

fn english(count: usize, unit: usize) -> String {
    format!("{count} {}{}", ["hour", "minute", "second"][unit], if count == 1 { "" } else { "s" })
}

fn label(at: usize, say: fn(usize, usize) -> String, between: &str) -> String {
    let counts = [at / 3600, at / 60 % 60, at % 60].into_iter().zip(0..);
    let said: Vec<_> =
        counts.filter(|&(count, _)| count > 0).map(|(count, unit)| say(count, unit)).collect();
    said.join(between)
}

fn rolling(lines: &[String], is_vtt: bool) -> String {
    each(lines, |at, text| {
        let blank = if is_vtt { " " } else { "" };
        let above = (at / PACE).checked_sub(1).map_or(blank, |index| &lines[index]);
        let tagged = text.replace(' ', &format!("<{}><c> </c>", stamp(at, 500)));
        let (new, number) = if is_vtt { (&*tagged, "") } else { (text, "1\n") };
        let flash = format!("{} --> {}", stamp(at + 2, 0), stamp(at + 2, 10));
        format!("{number}{}\n{above}\n{new}\n\n{number}{flash}\n{text}\n \n\n", span(at))
    })
}

/// A small game, in which most cells are worth nothing.
fn random_tree(folder: &Folder, rng: &mut Rng) -> String {
    let mut weights = [0; 16];
    weights[..9].fill_with(|| 2 * rng.u32(5..15));
    weights[0] += 1;
    rng.shuffle(&mut weights);
    let list = weights.map(|weight| weight.to_string()).join(",");
    folder.kipagen(&format!("synth --seed {} --weights {list} --redundant 0.05", rng.u32(..))).ok()
}

/// Lines of a few words, which break in mid-sentence, with a sound tag here and there.
fn caption_lines(text: &str, rng: &mut Rng) -> Vec<String> {
    let mut words = text.split_whitespace().peekable();
    let mut lines = Vec::new();
    while words.peek().is_some() {
        let mut line: Vec<_> = words.by_ref().take(rng.usize(1..7)).collect();
        if rng.u8(..30) == 0 {
            line.insert(rng.usize(..=line.len()), "[박수 2번]");
        }
        lines.push(line.join(" "));
    }
    lines
}

#[test]
fn any_tree_in_any_format_and_encoding_reads_back_the_same() {
    let folder = Folder::new();
    let mut rng = Rng::with_seed(4);
    for (format, _, write) in FORMATS {
        let clean = random_tree(&folder, &mut rng);
        for (encoding, encode) in ENCODINGS {
            let file = write(&caption_lines(&clean, &mut rng));
            let run = folder.pipe("export - --format text --strict", encode(&file));
            let summary =
                format!("{format}, {encoding}; {} sentences read exactly", clean.lines().count());
            assert!(run.stderr.contains(&summary), "no {summary:?} in {}\n{file}", run.stderr);
            assert_eq!(run.ok(), clean, "{file}");
        }
    }
}

#[test]
fn any_tree_in_shorthand_reads_back_the_same() {
    let folder = Folder::new();
    let mut rng = Rng::with_seed(5);
    for between in ["\n", "\r\n", " ", ", ", "", "\t"] {
        let clean = random_tree(&folder, &mut rng);
        let typed = |line: &str| line.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "");
        let file = clean.lines().map(typed).collect::<Vec<_>>().join(between);
        assert_eq!(folder.pipe("export - --format text --strict", &file).ok(), clean, "{file}");
    }
}

#[test]
fn any_tree_whose_lines_are_repeated_reads_back_the_same() {
    let folder = Folder::new();
    let mut rng = Rng::with_seed(9);
    for copies in [2, 3] {
        let clean = random_tree(&folder, &mut rng);
        let lines: Vec<String> = clean.lines().map(str::to_owned).collect();
        let untimed = each(&lines, |_, text| format!("{text}\n").repeat(copies));
        let timed = each(&lines, |at, text| format!("[{}] {text}\n", clock(at)).repeat(copies));
        for file in [untimed, timed] {
            let run = folder.pipe("export - --format text --strict", &file);
            assert!(run.stderr.contains("repeated"), "{}", run.stderr);
            assert_eq!(run.ok(), clean, "{file}");
        }
    }
}

#[test]
fn a_garbled_game_in_any_format_has_its_weights() {
    let folder = Folder::new();
    let mut rng = Rng::with_seed(6);
    let weights = [3, 1, 4, 15, 9, 2, 6, 5, 35, 8, 7, 19, 32, 38, 46, 27];
    let list = weights.map(|weight| weight.to_string()).join(",");
    let clean = folder.kipagen(&format!("synth --weights {list}")).ok();
    let expected = kipagen::derive_strict(clean.as_bytes()).unwrap().weights();
    let garbled = folder.kipagen(&format!("synth --weights {list} --garble 0.2")).ok();
    assert_ne!(garbled, clean);
    for (format, _, write) in FORMATS {
        let derived = kipagen::derive_strict(write(&caption_lines(&garbled, &mut rng)).as_bytes());
        assert_eq!(derived.unwrap().weights(), expected, "{format}");
    }
}

#[test]
fn a_transcript_that_is_pasted_twice_or_from_parts_that_overlap_reads_as_once() {
    let folder = Folder::new();
    let mut rng = Rng::with_seed(8);
    let clean = crate::common::game(3).0.join("\n") + "\n";
    let lines = caption_lines(&clean, &mut rng);
    for (format, _, write) in FORMATS {
        let cut = rng.usize(500..1500);
        let overlap = rng.usize(20..400);
        for parts in [[&lines[..], &lines], [&lines[..cut], &lines[cut - overlap..]]] {
            let run = folder.pipe("export - --strategy tree", parts.map(write).join("\n"));
            assert!(run.stderr.contains("pasted twice"), "{format}: {}", run.stderr);
            assert!(run.ok() == clean, "{format}");
        }
    }
}

#[test]
fn an_error_names_its_line_and_time_in_any_format() {
    let lines =
        ["만일 1행 2열이 X라면", "X가 이겼습니다.", "아니고 5행 1열이 X라면"].map(String::from);
    for (format, is_timed, write) in FORMATS {
        let file = write(&lines);
        let line = 1 + file
            .lines()
            .position(|line| line.contains("아니고") && !line.contains("만일"))
            .unwrap_or(0);
        let place = format!("line {line}{}:", if is_timed { ", at 1:14" } else { "" });
        let report = kipagen::derive_strict(file.as_bytes()).unwrap_err().to_string();
        assert!(report.contains(&place), "{format}: no {place:?} in {report}");
    }
}

#[test]
fn no_bytes_cause_a_panic() {
    let mut rng = Rng::with_seed(7);
    let lines = caption_lines(
        "만일 1행 2열이 X라면 X가 이겼습니다. 아이고 이앵 1열 42XO 아니면 오가",
        &mut rng,
    );
    let files = FORMATS.map(|(.., write)| write(&lines));
    let mut refusals = 0;
    for _ in 0..3000 {
        let mut bytes = ENCODINGS[rng.usize(..ENCODINGS.len())].1(&files[rng.usize(..files.len())]);
        for _ in 0..rng.usize(1..5) {
            let donor = files[rng.usize(..files.len())].as_bytes();
            let at = rng.usize(..=bytes.len());
            let graft = donor[rng.usize(..donor.len())..].iter().take(rng.usize(..12)).copied();
            let end = bytes.len().min(at + rng.usize(..12));
            let stray_byte = if rng.bool() { Some(rng.u8(..)) } else { None };
            bytes.splice(at..end, graft.chain(stray_byte));
        }
        if let Err(error) = kipagen::derive_strict(&bytes) {
            let report = error.to_string();
            assert!(
                !report.contains(|symbol: char| symbol.is_control() && symbol != '\n'),
                "{report:?}"
            );
            refusals += 1;
        }
    }
    assert!(refusals > 1000);
}
