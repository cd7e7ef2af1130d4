//! The JSON of any speech service gives each word once, and near the time at which it is said.

use fastrand::Rng;
use kipagen_captions::read;
use kipagen_rule::sentence::Sentence;
use serde_json::{Value, json};

#[derive(Clone)]
struct TimedText {
    text: String,
    start: f64,
    end: f64,
}

/// Some ten minutes of sentences.
fn speech() -> Vec<TimedText> {
    let mut rng = Rng::with_seed(1);
    let mut now = 2.0;
    let mut sentences: Vec<_> = Sentence::all().map(|sentence| sentence.to_string()).collect();
    rng.shuffle(&mut sentences);
    let timed = |text: &str| {
        let start = now;
        now += f64::from(rng.u32(3..10)) / 16.0;
        TimedText { text: text.to_owned(), start, end: now }
    };
    sentences.join(" ").split(' ').map(timed).collect()
}

/// The words as one long one.
fn joined(words: &[TimedText]) -> TimedText {
    let texts: Vec<_> = words.iter().map(|word| &*word.text).collect();
    TimedText { text: texts.join(" "), start: words[0].start, end: words[words.len() - 1].end }
}

fn each(words: &[TimedText], record: impl Fn(&TimedText) -> Value) -> Value {
    words.iter().map(record).collect()
}

/// A record for each minute or so.
fn phrases(words: &[TimedText], record: impl Fn(TimedText, &[TimedText]) -> Value) -> Value {
    words.chunks(150).map(|words| record(joined(words), words)).collect()
}

fn millis(seconds: f64) -> u64 {
    (seconds * 1000.0) as u64
}

fn spelt_out(text: &str) -> String {
    text.replace('1', "일 ").replace('3', "삼 ").replace('X', "엑스").replace(['.', ','], "")
}

/// A name, the most seconds by which a word may be off, and the file.
type Service = (&'static str, f64, fn(&[TimedText]) -> Value);

const SERVICES: &[Service] = &[
    ("VITO", 10.0, |all| {
        let utterances = phrases(
            all,
            |part, _| json!({"start_at": millis(part.start), "duration": millis(part.end - part.start), "msg": part.text}),
        );
        json!({"results": {"utterances": utterances}})
    }),
    ("Daglo", 1.0, |all| {
        let time = |at: f64| json!({"seconds": (at as u32).to_string(), "nanos": at.fract() * 1e9});
        let words = each(all, |part| json!({"word": part.text, "startTime": time(part.start)}));
        json!({"sttResults": [{"transcript": joined(all).text, "words": words}]})
    }),
    ("Vrew", 1.0, |all| {
        let word = |part: &TimedText| json!({"text": part.text, "startTime": part.start, "originalStartTime": 0});
        let captions = json!([{"text": [{"insert": "\n"}]}]);
        let clips =
            phrases(all, |_, words| json!({"words": each(words, word), "captions": captions}));
        json!({"files": [{"name": "규칙.mp3"}], "transcript": {"scenes": [{"clips": clips}]}})
    }),
    ("Azure, in stereo", 10.0, |all| {
        let forms = |text: &str| json!({"lexical": spelt_out(text), "display": text});
        let phrase = |channel, part: TimedText| {
            let offset = format!("PT{}M{}S", part.start as u32 / 60, part.start % 60.0);
            let rival = part.text.replace('1', "2");
            json!({"channel": channel, "offset": offset, "nBest": [forms(&part.text), forms(&rival)]})
        };
        let both =
            all.chunks(20).flat_map(|words| [0, 1].map(|channel| phrase(channel, joined(words))));
        json!({"combined": [forms(&joined(all).text)], "recognizedPhrases": Vec::from_iter(both)})
    }),
    ("Google, with all words again at the end", 1.0, |all| {
        let word =
            |part: &TimedText| json!({"word": part.text, "startTime": format!("{}s", part.start)});
        let mut results = phrases(
            all,
            |part, words| json!({"alternatives": [{"transcript": part.text, "words": each(words, word)}]}),
        );
        results.as_array_mut().unwrap().push(json!({"alternatives": [{"words": each(all, word)}]}));
        json!({"results": results})
    }),
    ("Google, with words only at the end", 1.0, |all| {
        let word = |part: &TimedText| json!({"word": part.text, "startTime": format!("{}s", part.start), "speakerTag": 1});
        let mut results = phrases(
            all,
            |part, _| json!({"alternatives": [{"transcript": part.text}], "resultEndTime": format!("{}s", part.end)}),
        );
        results
            .as_array_mut()
            .unwrap()
            .push(json!({"alternatives": [{"transcript": "", "words": each(all, word)}]}));
        json!({"results": results})
    }),
    ("Google, with speakers and no times for the words", 10.0, |all| {
        let word = |part: &TimedText| json!({"word": spelt_out(&part.text), "speakerLabel": "1"});
        let mut results = phrases(
            all,
            |part, _| json!({"alternatives": [{"transcript": part.text}], "resultEndTime": format!("{}s", part.end)}),
        );
        results.as_array_mut().unwrap().push(json!({"alternatives": [{"words": each(all, word)}]}));
        json!({"results": results})
    }),
    ("Google, with only the ends", 10.0, |all| {
        phrases(
            all,
            |part, _| json!({"transcript": part.text, "resultEndTime": format!("{}s", part.end)}),
        )
    }),
    ("AWS", 1.0, |all| {
        let items = each(all, |part| {
            let content = part.text.trim_end_matches([',', '.']);
            json!({"alternatives": [{"content": content}], "start_time": part.start.to_string()})
        });
        json!({"results": {"transcripts": [{"transcript": joined(all).text}], "items": items}})
    }),
    ("CLOVA Speech", 1.0, |all| {
        let word = |part: &TimedText| json!([millis(part.start), millis(part.end), part.text]);
        let segments = phrases(
            all,
            |part, words| json!({"start": millis(part.start), "text": part.text, "words": each(words, word)}),
        );
        json!({"segments": segments, "text": joined(all).text, "boost": "만일,아니고,이겼습니다"})
    }),
    ("Deepgram", 1.0, |all| {
        let words =
            each(all, |part| json!({"word": part.text.to_lowercase(), "start": part.start}));
        let channel = json!({"alternatives": [{"transcript": joined(all).text, "words": words}]});
        json!({"metadata": {"channels": 2}, "results": {"channels": [channel, channel]}})
    }),
    (
        "lists side by side",
        1.0,
        |all| json!({"tokens": each(all, |part| json!(part.text)), "timestamps": each(all, |part| json!(part.start))}),
    ),
    ("ticks under unknown keys, beside a translation", 10.0, |all| {
        phrases(
            all,
            |part, _| json!({"a": part.start * 1e7, "말": part.text, "en": "if 1, 2 is X, O has won"}),
        )
    }),
    ("words timed from their phrase", 1.0, |all| {
        phrases(all, |phrase, words| {
            let word =
                |part: &TimedText| json!({"w": part.text, "start": part.start - phrase.start});
            json!({"start": phrase.start, "text": phrase.text, "parts": each(words, word)})
        })
    }),
];

#[test]
fn each_word_counts_once_and_near_its_time() {
    let said = speech();
    for (name, most, write) in SERVICES {
        let stream = read(write(&said).to_string().as_bytes()).unwrap();
        let words: Vec<_> = stream.text.split_whitespace().collect();
        assert!(words.join(" ") == joined(&said).text, "{name}: {}", stream.text);
        assert!(stream.text.lines().count() * 5 < words.len(), "{name}: words are not lines");
        for (word, TimedText { start, .. }) in words.iter().zip(&said) {
            let place = stream.place(word.as_ptr().addr() - stream.text.as_ptr().addr());
            let error = place.time.map(|time| (time.seconds() - start).abs());
            assert!(error.is_some_and(|error| error <= *most), "{name}: {place:?} for {start}");
        }
    }
}

#[test]
fn no_damage_causes_a_panic() {
    let said = speech();
    let mut rng = Rng::with_seed(2);
    let files: Vec<_> = SERVICES.iter().map(|(.., write)| write(&said[..12]).to_string()).collect();
    let mut read_files = 0;
    for _ in 0..3000 {
        let [mut file, donor] = [(); 2]
            .map(|()| rng.choice(&files).unwrap().split_inclusive([':', ',']).collect::<Vec<_>>());
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..file.len());
            file[at] = rng
                .choice(donor.iter().chain(&["1e999,", "NaN,", "-1,", "[],"]).collect::<Vec<_>>())
                .unwrap();
        }
        read_files += usize::from(read(file.concat().as_bytes()).is_ok());
    }
    assert!(read_files > 500, "{read_files}");
}

#[test]
fn what_a_live_recogniser_revises_is_left_out() {
    let file = r#"{"partial": "만일 1행"}
        {"text": "만일 1행 2열이", "is_final": false}
        {"text": "만일 1행 2열이 X라면", "is_final": true}"#;
    assert_eq!(read(file.as_bytes()).unwrap().text, "만일 1행 2열이 X라면\n");
}

#[test]
fn shorthand_keeps_its_lines() {
    let stream = read(br#"{"rules": ["12X", "34OX", "O", "X"]}"#).unwrap();
    assert_eq!(stream.text, "12X\n34OX\nO\nX\n");
}

#[test]
fn a_word_that_is_a_digit_is_still_speech() {
    for word in [|text| json!(text), |text| json!({"utf8": text}), |text| json!([0, 1.5, text])] {
        let said = "만일 1 행 2 열이 0 라면 X 가 이겼습니다";
        let file: Value = said.split(' ').map(word).collect();
        assert_eq!(read(file.to_string().as_bytes()).unwrap().text.trim_end(), said);
    }
}

#[test]
fn a_list_of_all_the_words_so_far_is_not_read_again() {
    let said = speech();
    let result = |end: usize| {
        let words = each(
            &said[..end],
            |part| json!({"word": part.text, "startTime": format!("{}s", part.start)}),
        );
        json!({"alternatives": [{"transcript": joined(&said[end - 50..end]).text, "words": words}]})
    };
    let file = json!({"results": Vec::from_iter((1..=6).map(|count| result(50 * count)))});
    let stream = read(file.to_string().as_bytes()).unwrap();
    assert_eq!(Vec::from_iter(stream.text.split_whitespace()).join(" "), joined(&said[..300]).text);
}
