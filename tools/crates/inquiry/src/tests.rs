//! Whole dialogues with simulated listeners, on a made-up hour with times.

use std::ops::Range;

use fastrand::Rng;
use kipagen_rule::board::Cell;
use kipagen_rule::grow::{First, Order, Style, grow};
use kipagen_rule::sentence::{Sentence, in_shorthand};
use kipagen_rule::weights::{self, Weights};

use super::*;

/// The two lightest cells, 12 and 22, are named only near the root.
const WEIGHTS: Weights = Weights([17, 1, 23, 19, 14, 2, 21, 10, 18, 12, 24, 25, 16, 27, 13, 31]);

struct Video {
    said: Vec<Sentence>,
    /// The second at which each sentence starts, and at which the last ends.
    starts: Vec<f64>,
    weights: Weights,
}

impl Video {
    fn new() -> Video {
        let style = Style { order: Order::Gain, first: First::Smaller, redundant: 0.0 };
        let tree = grow(&WEIGHTS, style, &mut Rng::with_seed(0));
        let mut starts = vec![0.0];
        for (index, sentence) in tree.sentences().iter().enumerate() {
            let is_long = sentence.cell().is_some() && sentence.winner().is_some();
            starts.push(starts[index] + if is_long { 3.7 } else { 2.3 });
        }
        Video {
            said: tree.sentences().to_vec(),
            starts,
            weights: weights::solve(&tree.results()).unwrap(),
        }
    }

    /// With three sentences in each cue, and without those that are `lost`.
    fn transcript(&self, lost: Range<usize>, write: impl Fn(Sentence) -> String) -> Transcript {
        let kept: Vec<usize> = (0..self.said.len()).filter(|index| !lost.contains(index)).collect();
        let cue = |indices: &[usize]| {
            let words: Vec<String> = indices.iter().map(|&index| write(self.said[index])).collect();
            let (start, end) =
                (self.starts[indices[0]], self.starts[indices[indices.len() - 1] + 1]);
            format!("[{start:.2}s -> {end:.2}s] {}\n", words.join(" "))
        };
        Transcript::read(kept.chunks(3).map(cue).collect::<String>().as_bytes()).unwrap()
    }

    /// The recogniser writes the cell 22 as 12 every time.
    fn merged(&self) -> Transcript {
        self.transcript(0..0, |said| said.to_string().replace("2행 2열", "1행 2열"))
    }

    /// The sentences of which most is said within the question's seconds, in shorthand.
    fn passage(&self, question: &Question) -> Vec<String> {
        let seconds = question.at.seconds().unwrap();
        let (from, to) = (f64::from(*seconds.start()), f64::from(*seconds.end()));
        let is_within = |&index: &usize| {
            (from..=to).contains(&self.starts[index].midpoint(self.starts[index + 1]))
        };
        (0..self.said.len())
            .filter(is_within)
            .map(|index| in_shorthand(&[self.said[index]]))
            .collect()
    }

    /// The number of the choice that is said, as `hear` has it. With no such choice, all that is said.
    fn reply(&self, question: &Question, hear: impl Fn(&str) -> String) -> String {
        let heard: Vec<String> = self.passage(question).iter().map(|said| hear(said)).collect();
        let Task::Gap { before, after, .. } = &question.task else { return heard.join(" ") };
        let number = |at: usize| {
            question.choices.iter().position(|&choice| in_shorthand(&[choice]) == heard[at])
        };
        let is_shown = |&(said, &shown): &(&String, &Sentence)| *said == in_shorthand(&[shown]);
        let fit = |&at: &usize| {
            let leading = heard[..at].iter().rev().zip(before.iter().rev());
            leading.chain(heard[at + 1..].iter().zip(after)).filter(is_shown).count()
        };
        let chosen =
            (0..heard.len()).filter(|&at| number(at).is_some()).max_by_key(fit).and_then(number);
        chosen.map_or(heard.join(" "), |index| (index + 1).to_string())
    }
}

/// Answers until nothing is asked, and gives the effects.
fn converse(inquiry: &mut Inquiry, mut reply: impl FnMut(&Question) -> String) -> Vec<Effect> {
    let mut effects = Vec::new();
    while let Err(refusal) = inquiry.outcome()
        && let Some(question) = refusal.questions.first()
    {
        assert!(effects.len() < 20, "{effects:?}");
        let reply = Reply::new(question.at.clone(), &reply(question)).unwrap();
        effects.push(inquiry.add(reply, Method::default()).unwrap().effect);
    }
    effects
}

fn start_again(inquiry: &mut Inquiry) {
    while inquiry.undo().is_some() {}
}

#[test]
fn a_truthful_listener_settles_it_with_short_passages_that_show_what_is_said() {
    let video = Video::new();
    let transcript = video.merged();
    let mut inquiry = Inquiry::new(&transcript, Method::default());
    let Cause::InDoubt(Matter::Names(cells)) = inquiry.outcome().unwrap_err().cause else {
        panic!()
    };
    assert_eq!(cells, Cell::at(1, 2).bit() | Cell::at(2, 2).bit());

    let effects = converse(&mut inquiry, |question| {
        let (said, Task::Gap { before, after, .. }) = (video.passage(question), &question.task)
        else {
            panic!()
        };
        assert!(before.iter().chain(after).all(|&shown| said.contains(&in_shorthand(&[shown]))));
        assert!(question.choices.iter().any(|&choice| said.contains(&in_shorthand(&[choice]))));
        assert!(question.at.seconds().unwrap().count() <= 14, "{question:?}");
        video.reply(question, str::to_owned)
    });
    assert_eq!(inquiry.outcome().unwrap().weights, video.weights);
    assert!(effects.contains(&Effect::PassesCheck), "{effects:?}");

    start_again(&mut inquiry);
    converse(&mut inquiry, |question| video.passage(question).join(" "));
    assert_eq!(inquiry.outcome().unwrap().weights, video.weights);
}

#[test]
fn a_listener_who_always_slips_in_one_way_settles_nothing() {
    let video = Video::new();
    let transcript = video.merged();
    let mut inquiry = Inquiry::new(&transcript, Method::default());
    let swapped = |said: &str| said.replace('1', "_").replace('2', "1").replace('_', "2");
    let listeners: [&dyn Fn(&Question) -> String; 5] = [
        &|question| video.reply(question, |said| said.replace('1', "2")),
        &|question| video.reply(question, |said| said.replace('2', "1")),
        &|question| video.reply(question, swapped),
        &|_| "1".to_owned(),
        &|_| "2".to_owned(),
    ];
    for listener in listeners {
        converse(&mut inquiry, listener);
        let refusal = inquiry.outcome().unwrap_err();
        assert!(matches!(refusal.cause, Cause::Misheard(Number(1 | 2))), "{:?}", refusal.cause);
        for SoundExample { number, sentence, passage } in refusal.comparison.unwrap() {
            let brief = in_shorthand(&[sentence]);
            assert!(
                video.passage(&passage).contains(&brief) && brief.contains(&number.0.to_string())
            );
        }
        start_again(&mut inquiry);
    }
}

#[test]
fn one_wrong_choice_at_any_point_is_outweighed() {
    let video = Video::new();
    let transcript = video.merged();
    let mut inquiry = Inquiry::new(&transcript, Method::default());
    for wrong in 0..3 {
        let mut turns = 0..;
        converse(&mut inquiry, |question| match video.reply(question, str::to_owned) {
            right if turns.next() != Some(wrong) => right,
            right => if right == "1" { "2" } else { "1" }.to_owned(),
        });
        assert_eq!(inquiry.outcome().unwrap().weights, video.weights, "wrong at {wrong}");
        start_again(&mut inquiry);
    }
}

#[test]
fn a_listener_who_passes_the_checks_but_guesses_the_first_choice_elsewhere_is_asked_no_more() {
    let video = Video::new();
    let transcript = video.merged();
    let mut inquiry = Inquiry::new(&transcript, Method::default());
    converse(&mut inquiry, |question| {
        let is_doubtful =
            question.choices.iter().any(|choice| choice.cell() == Some(Cell::at(2, 2)));
        let is_check = !is_doubtful || question.choices[0].cell() != Some(Cell::at(1, 2));
        if is_check { video.reply(question, str::to_owned) } else { "1".to_owned() }
    });
    let refusal = inquiry.outcome().map(|derived| derived.weights).unwrap_err();
    assert!(matches!(refusal.cause, Cause::Overruled { .. }), "{:?}", refusal.cause);
}

#[test]
fn a_sentence_from_beside_the_gap_changes_nothing() {
    let video = Video::new();
    let transcript = video.merged();
    let mut inquiry = Inquiry::new(&transcript, Method::default());
    let question = inquiry.outcome().unwrap_err().questions.remove(0);
    let Task::Gap { edges: [_, Some(next)], .. } = question.task else { panic!("{question:?}") };
    let reply = Reply::new(question.at.clone(), &in_shorthand(&[next])).unwrap();
    assert_eq!(inquiry.add(reply, Method::default()).unwrap().effect, Effect::Misses);
    assert_ne!(inquiry.outcome().unwrap_err().questions[0].at, question.at);
}

#[test]
fn a_lost_opening_is_asked_for_by_its_time() {
    let video = Video::new();
    let transcript = video.transcript(0..3, |said| said.to_string());
    let mut inquiry = Inquiry::new(&transcript, Method::default());
    let effects = converse(&mut inquiry, |question| video.reply(question, str::to_owned));
    assert!(!effects.is_empty());
    assert_eq!(inquiry.outcome().unwrap().weights, video.weights);
}
