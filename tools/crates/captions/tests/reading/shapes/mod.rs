//! Every habit of showing text, in every format, gives each word once and at its time.

mod screens;
mod templates;

use fastrand::Rng;
use kipagen_captions::{read, sentences};

use self::screens::*;
use self::templates::*;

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
        let hearing = stream.and_then(|stream| sentences::read(&stream));
        heard_files += usize::from(hearing.is_ok());
    }
    assert!(heard_files > 900, "{heard_files}");
}
