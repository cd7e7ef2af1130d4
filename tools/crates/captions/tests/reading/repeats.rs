//! What a rule really repeats is kept, and what can't be undone is noticed.

use fastrand::Rng;
use kipagen_captions::read;
use kipagen_rule::grow::{self, Style};

/// The sentences of a made-up game.
fn game(seed: u64) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    let tree = grow::grow(&grow::draw_weights(&mut rng), Style::default(), &mut rng);
    tree.sentences().iter().map(|sentence| sentence.to_string()).collect()
}

#[test]
fn a_clean_text_keeps_every_sentence_however_short_it_is() {
    for seed in 0..10 {
        let sentences = game(seed);
        let shorthand = |sentence: &String| {
            sentence.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "")
        };
        for lines in [sentences.iter().map(shorthand).collect(), sentences] {
            for part in [lines.len(), 20, 6].into_iter().flat_map(|length| lines.chunks(length)) {
                let text = part.join("\n") + "\n";
                let stream = read(text.as_bytes()).unwrap();
                assert_eq!(stream.text, text);
                assert_eq!(stream.repetition(), None, "{text}");
            }
        }
    }
}

#[test]
fn a_recognisers_loop_is_no_habit() {
    let mut lines = game(1)[..30].to_vec();
    let looping = lines[..2].iter().cycle().take(200).cloned();
    lines.extend(looping.collect::<Vec<_>>());
    assert_eq!(read(lines.join("\n").as_bytes()).unwrap().text.lines().count(), 230);
}

#[test]
fn passages_of_several_lines_may_each_stand_twice() {
    let lines = game(2);
    let doubled: Vec<String> = lines.chunks(2).flat_map(|pair| [pair, pair].concat()).collect();
    let stream = read(doubled.join("\n").as_bytes()).unwrap();
    assert_eq!(stream.format, "repeated plain text");
    assert!(stream.text.lines().eq(&lines));
}

#[test]
fn a_copy_may_differ_in_what_is_not_spoken() {
    let lines = game(4);
    let with_copy = |line: &String| format!("{line}\n{}\0\n", line.replace([',', '.'], ""));
    let stream = read(lines.iter().map(with_copy).collect::<String>().as_bytes()).unwrap();
    assert!(stream.text.lines().eq(&lines));
}

#[test]
fn repeats_that_cannot_be_undone_are_noticed() {
    let lines = game(3);
    let in_one_line: String = lines.iter().map(|line| format!("{line} ").repeat(3)).collect();
    let stream = read(in_one_line.as_bytes()).unwrap();
    let repetition = stream.repetition().unwrap();
    assert_eq!(repetition.first.start, lines[0].len() + 1);
    assert!((55..70).contains(&repetition.percent), "{repetition:?}");
}
