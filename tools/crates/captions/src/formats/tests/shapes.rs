//! Every habit of showing text, in every format, gives each word once and at its time.

use fastrand::Rng;
use kipagen_rule::grow::{self, Style};
use serde_json::json;

use super::read;

/// Times are in milliseconds.
#[derive(Clone)]
struct Screen {
    start: u32,
    end: u32,
    lines: Vec<String>,
}

/// A line's start, and its words with their ends.
type Spoken = (u32, Vec<(String, u32)>);

/// Part of a made-up game, in which sentences are really said two and three times in a row.
fn speech(seed: u64) -> Vec<Spoken> {
    let mut rng = Rng::with_seed(seed);
    let tree = grow::grow(&grow::draw_weights(&mut rng), Style::default(), &mut rng);
    let mut lines: Vec<Vec<String>> = Vec::new();
    for (index, sentence) in tree.sentences().iter().enumerate().take(150) {
        let text = sentence.to_string();
        let mut words = text.split(' ').map(str::to_owned).peekable();
        if sentence.cell().is_none() {
            lines.extend(vec![words.collect(); 1 + index % 3]);
            continue;
        }
        while words.peek().is_some() {
            lines.push(words.by_ref().take(rng.usize(2..7)).collect());
        }
    }
    // From shortly before the hour, and on past it.
    let mut now = 3_500_000;
    let timed = |words: Vec<String>| {
        let start = now;
        let timed = |word: String| {
            now += 160 * word.chars().count() as u32;
            (word, now)
        };
        (start, words.into_iter().map(timed).collect())
    };
    lines.into_iter().map(timed).collect()
}

fn text(words: &[(String, u32)]) -> String {
    words.iter().map(|word| &*word.0).collect::<Vec<_>>().join(" ")
}

/// Each line below so many of those before it.
fn rolled(speech: &[Spoken], above: usize) -> Vec<Screen> {
    let screen = |(index, (start, words)): (usize, &Spoken)| Screen {
        start: *start,
        end: words[words.len() - 1].1,
        lines: speech[index.saturating_sub(above)..=index].iter().map(|it| text(&it.1)).collect(),
    };
    speech.iter().enumerate().map(screen).collect()
}

/// A screen for each word, which `last_line` writes from the words of its line and its place there.
fn by_word(
    speech: &[Spoken],
    above: usize,
    last_line: fn(&[(String, u32)], usize) -> String,
) -> Vec<Screen> {
    let mut screens = Vec::new();
    for (mut screen, (_, words)) in rolled(speech, above).into_iter().zip(speech) {
        for (index, &(_, end)) in words.iter().enumerate() {
            *screen.lines.last_mut().unwrap() = last_line(words, index);
            screens.push(Screen { end, ..screen.clone() });
            screen.start = end;
        }
    }
    screens
}

fn youtube(speech: &[Spoken]) -> Vec<Screen> {
    let with_flash = |screen: Screen| {
        let lines = vec![screen.lines[screen.lines.len() - 1].clone(), " ".to_owned()];
        [
            Screen { end: screen.end - 10, ..screen },
            Screen { start: screen.end - 10, end: screen.end, lines },
        ]
    };
    rolled(speech, 1).into_iter().flat_map(with_flash).collect()
}

type Habit = fn(&[Spoken]) -> Vec<Screen>;

const HABITS: [(&str, Habit); 7] = [
    ("once", |speech| rolled(speech, 0)),
    ("YouTube's", youtube),
    ("two lines", |speech| rolled(speech, 1)),
    ("three lines", |speech| rolled(speech, 2)),
    ("highlighted", |speech| by_word(speech, 0, |words, _| text(words))),
    ("painted on", |speech| by_word(speech, 0, |words, at| text(&words[..=at]))),
    ("painted on, rolling", |speech| by_word(speech, 1, |words, at| text(&words[..=at]))),
];

fn clock(millis: u32) -> String {
    format!("{:02}:{:02}:{:02}", millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60)
}

fn stamp(millis: u32) -> String {
    format!("{}.{:03}", clock(millis), millis % 1000)
}

fn seconds(millis: u32) -> f64 {
    f64::from(millis) / 1000.0
}

/// What opens the file, how a cue is written from its times and lines, and what closes the file.
type Format = (&'static str, fn(u32, u32, &[String]) -> String, &'static str);

const FORMATS: &[Format] = &[
    (
        "",
        |from, to, it| {
            format!("7\n{} --> {}\n<u>{}</u>\n\n", stamp(from), stamp(to), it.join("\n"))
        },
        "",
    ),
    (
        "WEBVTT\n\nREGION\nid:아래\n\nSTYLE\n::cue(.만일) { font: 1행 }\n\n",
        |from, to, it| {
            let ruby = it
                .join("\n")
                .replace('X', "<ruby>X<rt>엑스</rt></ruby>")
                .replace('O', "<ruby>O<rt>오</ruby>");
            format!("{} --> {} region:아래\n<c.만일>{ruby}</c>\n\n", stamp(from), stamp(to))
        },
        "",
    ),
    (
        "[Script Info]\nTitle: 1행 2열\n[V4+ Styles]\nFormat: Name, Fontsize\nStyle: 기본,12\n[Events]\n",
        |from, to, it| {
            let event = |kind, style, text: &str| {
                format!("{kind}: 0,{},{},{style},,0,0,0,,{text}\n", stamp(from), stamp(to))
            };
            let text = format!("{{\\b1}}{{3행?}}{}", it.join("\\N").replace("행 ", "행\\h"));
            [
                ("Dialogue", "기본", &*text),
                ("Dialogue", "기본", &text),
                ("Dialogue", "en", "row 1 X"),
                ("Comment", "기본", "만일"),
                ("Dialogue", "sign", "{\\p1}m 1 2 l 3 4"),
            ]
            .iter()
            .map(|&(kind, style, text)| event(kind, style, text))
            .collect()
        },
        "",
    ),
    (
        "[ti:만일 1행]\n",
        |from, _, it| {
            it.iter()
                .map(|line| {
                    format!("[{:02}:{:05.2}]{line}\n", from / 60_000, seconds(from % 60_000))
                })
                .collect()
        },
        "",
    ),
    (
        "<!-- 1행 -->\n<SAMI><HEAD><TITLE>만일</TITLE><STYLE><!-- .KRCC {Name:한국어;} --></STYLE></HEAD><BODY>\n",
        |from, to, it| {
            format!(
                "<SYNC Start={from}><P Class=KRCC>{}\n<P Class=ENCC>row 1 X\n<sync start=\"{}\"><p class=KRCC>&nbsp;\n",
                it.join("<br>"),
                to - 1
            )
        },
        "</BODY></SAMI>",
    ),
    (
        r#"<tt ttp:tickRate="10000000"><head><ttm:desc>만일</ttm:desc><styling><style xml:id="r" tts:ruby="text"/></styling></head><body><div begin="1m">"#,
        |from, to, it| {
            let text = it.join("<br/>").replace('X', r#"X<span style="r">엑스</span>"#);
            format!(
                "<p begin=\"{}0000t\" dur=\"{}ms\"><metadata>1행</metadata>{text}</p>\n",
                from - 60_000,
                to - from
            )
        },
        "</div></body></tt>",
    ),
    (
        r#"<tt ttp:frameRate="50"><body>"#,
        |from, to, it| {
            format!(
                "<p begin=\"{}f\" end=\"{}:{:02}\">{}</p>",
                from / 20,
                clock(to),
                to % 1000 / 20,
                it.join("<br />")
            )
        },
        "</body></tt>",
    ),
    (
        "",
        |from, to, it| {
            format!(
                "{}\n",
                json!({"start": seconds(from), "end": seconds(to), "text": it.join("\n")})
            )
        },
        "",
    ),
    (
        "Detected language 'ko'\n",
        |from, to, it| {
            let (from, to, text) = (seconds(from), seconds(to), it.join("\\n"));
            format!(
                "Segment(id=1, start=np.float64({from}), end={to}, text='{text}', tokens=(1, 2), words=[Word(word='1')], p=nan)\n"
            )
        },
        "",
    ),
    (
        "Start Time;End Time;Text\n",
        |from, to, it| format!("{from};{to};\"{}\"\n", it.join("\n")),
        "",
    ),
    (
        "{1}{1}100\n",
        |from, to, it| format!("{{{}}}{{{}}}{{y:i}}{}\n", from / 10, to / 10, it.join("|")),
        "",
    ),
];

/// These can't break a line, or are too coarse for a flash.
const SIMPLE_FORMATS: &[Format] = &[
    ("", |from, to, it| format!("{}\t{}\t{}\n", seconds(from), seconds(to), it[0]), ""),
    ("", |from, to, it| format!("{}\t{}\t{}\n", from / 1000, to / 1000, it[0]), ""),
    (
        "",
        |from, to, it| {
            format!("{:.6}\t{:.6}\t{}\n", seconds(from), seconds(to), it[0]).replacen('.', ",", 2)
        },
        "",
    ),
    ("", |from, to, it| format!("{from},{to},{}\n", it[0]), ""),
    ("", |from, to, it| format!("[{} - {}] {}\n", seconds(from), seconds(to), it[0]), ""),
    ("", |from, _, it| format!("{}s: {}\n", from / 1000, it[0]), ""),
    ("", |from, to, it| format!("{} --> {}\n{}\n\n", seconds(from), seconds(to), it[0]), ""),
    (
        "",
        |from, to, it| {
            format!("{}:{:02} - {}:12\n{}\n\n", clock(from), from % 1000 / 40, clock(to), it[0])
        },
        "",
    ),
    (
        "",
        |from, to, it| format!("{}:03 {}:04 {}\n", clock(from), clock(to), it[0]).replace(':', ";"),
        "",
    ),
    (
        "",
        |from, to, it| {
            format!("[{} --> {}] \x1b[38;5;71m{}\x1b[0m\n", stamp(from), stamp(to), it[0])
        },
        "",
    ),
];

#[track_caller]
fn check(speech: &[Spoken], screens: &[Screen], &(head, cue, foot): &Format, habit: &str) {
    let cues: String = screens.iter().map(|it| cue(it.start, it.end, &it.lines)).collect();
    let file = [head, &cues, foot].concat();
    let stream = read(file.as_bytes()).unwrap();
    let context =
        format!("{habit}, {}: {}", stream.format, file.chars().take(600).collect::<String>());
    let mut words = stream.text.split_whitespace();
    for (start, said) in speech {
        let found: Vec<&str> = words.by_ref().take(said.len()).collect();
        assert_eq!(found.join(" "), text(said), "at {start}, {context}");
        let time = stream.place(found[0].as_ptr().addr() - stream.text.as_ptr().addr()).time;
        assert!(
            time.is_some_and(|time| time.millis.abs_diff(*start) < 1000),
            "{time:?} for {start}, {context}"
        );
    }
    assert_eq!(words.next(), None, "{context}");
}

#[test]
fn each_word_counts_once_and_at_its_time() {
    for (seed, format) in (0..).zip(FORMATS) {
        let speech = speech(seed);
        for (name, habit) in HABITS {
            check(&speech, &habit(&speech), format, name);
        }
    }
}

#[test]
fn a_number_that_is_a_time_is_never_text() {
    for (seed, format) in (100..).zip(SIMPLE_FORMATS) {
        let speech = speech(seed);
        check(&speech, &rolled(&speech, 0), format, "once");
    }
}

#[test]
fn lines_that_roll_need_not_be_kept_apart() {
    let speech = speech(200);
    for (name, habit) in HABITS {
        let mut screens = habit(&speech);
        screens.iter_mut().for_each(|screen| screen.lines = vec![screen.lines.join(" ")]);
        check(&speech, &screens, &FORMATS[0], name);
    }
}
