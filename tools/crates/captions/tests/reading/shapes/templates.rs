//! The ways in which files write cues and times.

use serde_json::json;

pub fn clock(millis: u32) -> String {
    format!("{:02}:{:02}:{:02}", millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60)
}

pub fn stamp(millis: u32) -> String {
    format!("{}.{:03}", clock(millis), millis % 1000)
}

pub fn seconds(millis: u32) -> f64 {
    f64::from(millis) / 1000.0
}

/// What opens the file, how a cue is written from its times and lines, and what closes the file.
pub type Template = (&'static str, fn(u32, u32, &[String]) -> String, &'static str);

pub const FORMATS: &[Template] = &[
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
pub const SIMPLE_FORMATS: &[Template] = &[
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
pub const NOTATIONS: &[fn([u32; 4]) -> String] = &[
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
pub const LAYOUTS: [&str; 11] = [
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
