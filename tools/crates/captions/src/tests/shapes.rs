//! Every habit of showing text, in every format, gives each word once and at its time.

use fastrand::Rng;
use kipagen_rule::grow::{self, Style};
use serde_json::json;

use crate::read;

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
    words.iter().map(|(word, _)| word.as_str()).collect::<Vec<_>>().join(" ")
}

/// Each line below so many of those before it.
fn rolled(speech: &[Spoken], above: usize) -> Vec<Screen> {
    let screen = |(index, (start, words)): (usize, &Spoken)| Screen {
        start: *start,
        end: words[words.len() - 1].1,
        lines: speech[index.saturating_sub(above)..=index]
            .iter()
            .map(|(_, words)| text(words))
            .collect(),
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

type Showing = fn(&[Spoken]) -> Vec<Screen>;

/// Each screen in two cues that touch.
fn split(speech: &[Spoken]) -> Vec<Screen> {
    let halves = |screen: Screen| {
        let cut = screen.start + 200;
        [Screen { end: cut, ..screen.clone() }, Screen { start: cut, ..screen }]
    };
    rolled(speech, 0).into_iter().flat_map(halves).collect()
}

const HABITS: [(&str, Showing); 8] = [
    ("split", split),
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
type Template = (&'static str, fn(u32, u32, &[String]) -> String, &'static str);

const FORMATS: &[Template] = &[
    (
        "",
        |from, to, lines| {
            format!("7\n{} --> {}\n<u>{}</u>\n\n", stamp(from), stamp(to), lines.join("\n"))
        },
        "",
    ),
    (
        "WEBVTT\n\nREGION\nid:아래\n\nSTYLE\n::cue(.만일) { font: 1행 }\n\n",
        |from, to, lines| {
            let ruby = lines
                .join("\n")
                .replace('X', "<ruby>X<rt>엑스</rt></ruby>")
                .replace('O', "<ruby>O<rt>오</ruby>");
            format!("{} --> {} region:아래\n<c.만일>{ruby}</c>\n\n", stamp(from), stamp(to))
        },
        "",
    ),
    (
        "[Script Info]\nTitle: 1행 2열\n[V4+ Styles]\nFormat: Name, Fontsize\nStyle: 기본,12\n[Events]\n",
        |from, to, lines| {
            let event = |kind, style, text: &str| {
                format!("{kind}: 0,{},{},{style},,0,0,0,,{text}\n", stamp(from), stamp(to))
            };
            let text = format!("{{\\b1}}{{3행?}}{}", lines.join("\\N").replace("행 ", "행\\h"));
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
        |from, _, lines| {
            lines
                .iter()
                .map(|line| {
                    format!("[{:02}:{:05.2}]{line}\n", from / 60_000, seconds(from % 60_000))
                })
                .collect()
        },
        "",
    ),
    (
        "<!-- 1행 -->\n<SAMI><HEAD><TITLE>만일</TITLE><STYLE><!-- .KRCC {Name:한국어;} --></STYLE></HEAD><BODY>\n",
        |from, to, lines| {
            format!(
                "<SYNC Start={from}><P Class=KRCC>{}\n<P Class=ENCC>row 1 X\n<sync start=\"{}\"><p class=KRCC>&nbsp;\n",
                lines.join("<br>"),
                to - 1
            )
        },
        "</BODY></SAMI>",
    ),
    (
        r#"<tt ttp:tickRate="10000000"><head><ttm:desc>만일</ttm:desc><styling><style xml:id="r" tts:ruby="text"/></styling></head><body><div begin="1m">"#,
        |from, to, lines| {
            let text = lines.join("<br/>").replace('X', r#"X<span style="r">엑스</span>"#);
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
        |from, to, lines| {
            format!(
                "<p begin=\"{}f\" end=\"{}:{:02}\">{}</p>",
                from / 20,
                clock(to),
                to % 1000 / 20,
                lines.join("<br />")
            )
        },
        "</body></tt>",
    ),
    (
        "",
        |from, to, lines| {
            format!(
                "{}\n",
                json!({"start": seconds(from), "end": seconds(to), "text": lines.join("\n")})
            )
        },
        "",
    ),
    (
        "Detected language 'ko'\n",
        |from, to, lines| {
            let (from, to, text) = (seconds(from), seconds(to), lines.join("\\n"));
            format!(
                "Segment(id=1, start=np.float64({from}), end={to}, text='{text}', tokens=(1, 2), words=[Word(word='1')], p=nan)\n"
            )
        },
        "",
    ),
    (
        "Start Time;End Time;Text\n",
        |from, to, lines| format!("{from};{to};\"{}\"\n", lines.join("\n")),
        "",
    ),
    (
        "{1}{1}100\n",
        |from, to, lines| format!("{{{}}}{{{}}}{{y:i}}{}\n", from / 10, to / 10, lines.join("|")),
        "",
    ),
];

/// These can't break a line, or are too coarse for a flash.
const SIMPLE_FORMATS: &[Template] = &[
    ("", |from, to, lines| format!("{}\t{}\t{}\n", seconds(from), seconds(to), lines[0]), ""),
    ("", |from, to, lines| format!("{}\t{}\t{}\n", from / 1000, to / 1000, lines[0]), ""),
    (
        "",
        |from, to, lines| {
            format!("{:.6}\t{:.6}\t{}\n", seconds(from), seconds(to), lines[0])
                .replacen('.', ",", 2)
        },
        "",
    ),
    ("", |from, to, lines| format!("{from},{to},{}\n", lines[0]), ""),
    ("", |from, to, lines| format!("[{} - {}] {}\n", seconds(from), seconds(to), lines[0]), ""),
    ("", |from, _, lines| format!("{}s: {}\n", from / 1000, lines[0]), ""),
    ("", |from, to, lines| format!("{} --> {}\n{}\n\n", seconds(from), seconds(to), lines[0]), ""),
    (
        "",
        |from, to, lines| {
            format!("{}:{:02} - {}:12\n{}\n\n", clock(from), from % 1000 / 40, clock(to), lines[0])
        },
        "",
    ),
    (
        "",
        |from, to, lines| {
            format!("{}:03 {}:04 {}\n", clock(from), clock(to), lines[0]).replace(':', ";")
        },
        "",
    ),
    (
        "",
        |from, to, lines| {
            format!("[{} --> {}] \x1b[38;5;71m{}\x1b[0m\n", stamp(from), stamp(to), lines[0])
        },
        "",
    ),
];

/// Ways to write a time, from its hours, minutes, seconds and milliseconds.
const NOTATIONS: &[fn([u32; 4]) -> String] = &[
    |[hour, minute, second, millis]| format!("{hour}:{minute}:{second},{}", millis / 100),
    |[hour, minute, second, _]| format!("{hour}:{minute}:{second}"),
    |[hour, minute, second, millis]| format!("{}m{second}s{millis}ms", 60 * hour + minute),
    |[hour, minute, second, _]| format!("{hour:02}h {minute:02}m {second:02}s"),
    |[hour, minute, second, _]| format!("{}분 {second}초", 60 * hour + minute),
    |[hour, minute, second, _]| format!("{}'{second:02}\"", 60 * hour + minute),
    |[hour, minute, second, millis]| format!("{}:{second:02}:{millis:03}", 60 * hour + minute),
    |[hour, minute, second, millis]| format!("{hour:02}:{minute:02}:{second:02}:{millis:03}"),
    |[hour, minute, second, millis]| format!("{hour:02}.{minute:02}.{second:02}.{millis:03}"),
    |[hour, minute, second, millis]| format!("{hour:02},{minute:02},{second:02},{millis:03}"),
    |[hour, minute, second, _]| format!("{hour:02}-{minute:02}-{second:02}"),
    |[hour, minute, second, _]| format!("{hour:02}_{minute:02}_{second:02}"),
    |[hour, minute, second, millis]| format!("{hour:02}: {minute:02}: {second:02}, {millis:03}"),
    |[hour, minute, second, millis]| format!("{hour:02}：{minute:02}：{second:02}，{millis:03}"),
    |[hour, minute, second, millis]| format!("{hour:02}:{minute:02}:{second:02},{millis:03}"),
];

/// Ways to lay out a cue's number `N`, its start `A`, its end `B` and its text `T`.
const LAYOUTS: [&str; 11] = [
    "N\nA --> B\nT\n\n",
    "N\nA-->B\nT\n\n",
    "N A --> B T\n",
    "N A --> B T ",
    "[ A - B ] T\n",
    "[A] T\n",
    "A T\n",
    "A\nT\n",
    "N\n(A)\nT\n\n",
    "N\tA\tB\tT\n",
    "N\nA -> B\nT\n\n",
];

#[track_caller]
fn check(speech: &[Spoken], screens: &[Screen], &(head, cue, foot): &Template, habit: &str) {
    let cues: String =
        screens.iter().map(|screen| cue(screen.start, screen.end, &screen.lines)).collect();
    check_file(speech, &[head, &cues, foot].concat(), habit);
}

#[track_caller]
fn check_file(speech: &[Spoken], file: &str, habit: &str) {
    let stream = read(file.as_bytes()).unwrap();
    let context =
        format!("{habit}, {}: {}", stream.format, file.chars().take(600).collect::<String>());
    let mut words =
        stream.text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric));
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
    assert!(stream.unread_times.is_none(), "{context}");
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

fn laid_out(speech: &[Spoken], layout: &str, write: impl Fn(u32) -> String) -> String {
    let cue = |(number, screen): (u32, Screen)| {
        let layout = layout.replace('N', &number.to_string());
        let layout = layout.replace('A', &write(screen.start)).replace('B', &write(screen.end));
        layout.replace('T', &screen.lines[0])
    };
    (1..).zip(rolled(speech, 0)).map(cue).collect()
}

#[test]
fn a_time_may_be_padded_and_separated_in_any_way() {
    let speech = speech(300);
    let parts =
        |millis: u32| [millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60, millis % 1000];
    for notation in NOTATIONS {
        for layout in LAYOUTS {
            check_file(
                &speech,
                &laid_out(&speech, layout, |millis| notation(parts(millis))),
                layout,
            );
        }
    }
}

#[test]
fn a_bare_number_is_a_time_in_any_layout_and_unit() {
    let speech = speech(301);
    let layouts = [
        "N\nA --> B\nT\n\n",
        "N,A,B,T\n",
        "N\tA\tT\n",
        "A\nT\n",
        "t=A T\n",
        "<A> T\n",
        "| A | B | T |\n",
    ];
    for layout in layouts {
        check_file(&speech, &laid_out(&speech, layout, |millis| millis.to_string()), layout);
        check_file(
            &speech,
            &laid_out(&speech, layout, |millis| format!("{:.2}", seconds(millis))),
            layout,
        );
    }
    let minutes = |millis: u32| format!("{}.{:02}", millis / 60_000, millis / 1000 % 60);
    check_file(&speech, &laid_out(&speech, "A T\n", minutes), "minutes and seconds");
}

#[test]
fn cues_that_stand_out_of_order_are_read_by_their_times() {
    let speech = speech(302);
    let mut screens = rolled(&speech, 0);
    Rng::with_seed(3).shuffle(&mut screens);
    for format in [0, 1, 2, 5, 6, 7, 9].map(|index| &FORMATS[index]) {
        check(&speech, &screens, format, "shuffled");
    }
}

#[test]
fn a_cue_may_be_split_anywhere() {
    let speech = speech(303);
    let cut_every_two_seconds = |screen: Screen| {
        let cuts = (screen.start..screen.end).filter(|&at| at == screen.start || at % 2000 == 0);
        let part = |start: u32| Screen {
            start,
            end: screen.end.min(start / 2000 * 2000 + 2000),
            ..screen.clone()
        };
        cuts.map(part).collect::<Vec<_>>()
    };
    let screens: Vec<_> = rolled(&speech, 0).into_iter().flat_map(cut_every_two_seconds).collect();
    check(&speech, &screens, &FORMATS[0], "cut in segments");
}

#[test]
fn captions_that_were_flattened_give_each_word_once() {
    for seed in 400..404 {
        let speech = speech(seed);
        let said: Vec<String> = speech.iter().map(|(_, words)| text(words)).collect();
        for (name, habit) in HABITS.into_iter().filter(|(name, _)| *name != "painted on, rolling") {
            let flattened = |lead: fn(u32) -> String| -> String {
                let lines = |screen: Screen| {
                    let shown = screen.lines.iter().filter(|line| !line.trim().is_empty());
                    shown.map(|line| format!("{}{line}\n", lead(screen.start))).collect::<String>()
                };
                habit(&speech).into_iter().map(lines).collect()
            };
            for file in
                [flattened(|_| String::new()), flattened(|millis| format!("[{}] ", clock(millis)))]
            {
                let stream = read(file.as_bytes()).unwrap();
                let words: Vec<_> = stream.text.split_whitespace().collect();
                assert!(
                    words.join(" ") == said.join(" "),
                    "{name}, {}:\n{:.300}\n{:.300}",
                    stream.format,
                    file,
                    stream.text
                );
            }
        }
    }
}

#[test]
fn no_damage_to_times_causes_a_panic() {
    let speech = &speech(500)[..6];
    let mut rng = Rng::with_seed(4);
    let parts = |millis: u32| [0, millis / 60_000, millis / 1000 % 60, millis % 1000];
    let symbols: Vec<char> = "0199:.,;-> \t\n[]|&#msXO?분행é\u{2014}".chars().collect();
    let mut heard_files = 0;
    for _ in 0..1000 {
        let notation = NOTATIONS[rng.usize(..NOTATIONS.len())];
        let layout = LAYOUTS[rng.usize(..LAYOUTS.len())];
        let mut file: Vec<char> =
            laid_out(speech, layout, |millis| notation(parts(millis))).chars().collect();
        for _ in 0..rng.usize(1..8) {
            let at = rng.usize(..file.len());
            file.splice(
                at..at + rng.usize(..2),
                vec![symbols[rng.usize(..symbols.len())]; rng.usize(..3)],
            );
        }
        let stream = read(String::from_iter(file).as_bytes());
        let hearing = stream.and_then(|stream| crate::sentences::read(&stream));
        heard_files += usize::from(hearing.is_ok());
    }
    assert!(heard_files > 900, "{heard_files}");
}
