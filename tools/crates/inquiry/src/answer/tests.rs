use std::ops::Range;

use kipagen_captions::sentences::Heard;
use kipagen_rule::sentence::in_shorthand;

use super::placing::{self, NoPlace, Target};
use super::splice::Splice;
use super::*;
use crate::transcript::{Testimony, Transcript};

/// A sentence a line.
fn transcript(text: &str) -> Transcript {
    Transcript::read(text.replace(' ', "\n").as_bytes()).unwrap()
}

fn answer(typed: &str) -> Answer {
    typed.to_owned().try_into().unwrap()
}

/// The sentences after `answers`, and what each of those replaced of an earlier one.
fn answered(text: &str, answers: &[&str]) -> (Vec<Heard>, Vec<String>) {
    let transcript = transcript(text);
    let mut heard = transcript.hearing.heard.clone();
    let (mut earlier, mut replaced) = (Vec::new(), Vec::new());
    for answer in answers.iter().map(|typed| answer(typed)) {
        let testimony = Testimony { transcript: &transcript, heard: &heard };
        let alignment = placing::locate(testimony, &answer, None, |_| false).unwrap();
        let splice = Splice { testimony, earlier: &earlier, answer: &answer, alignment };
        for Replacement { earlier, was, .. } in splice.replacements() {
            replaced.push(format!("{earlier}={}", in_shorthand(&was)));
        }
        heard = splice.heard();
        earlier.push(answer.at);
    }
    (heard, replaced)
}

fn text_of<'a>(heard: impl IntoIterator<Item = &'a Heard>) -> String {
    in_shorthand(&heard.into_iter().filter_map(Heard::best).collect::<Vec<_>>())
}

/// The sentences that `said` replaces, as the answer to a question about the whole of `text`.
fn reply(text: &str, gap: Option<Range<usize>>, said: &str) -> Result<Range<usize>, NoPlace> {
    let (transcript, target) = (transcript(text), Target { passage: 0..5, gap });
    let answer = answer(&format!("1-5={said}"));
    Ok(placing::locate(transcript.unanswered(), &answer, Some(&target), |_| false)?.replaced)
}

#[test]
fn answers_are_read_as_people_type_them() {
    for (typed, expected) in [
        ("0:00-0:07=23X 41OX O", "0:00-0:07=23X 41OX O"),
        (" 1:00:07.5 ~ 1:00:09 = x, 23xo", "1:00:07-1:00:09=X 23XO"),
        ("line 812=아니고 2행 3열이 X라면 O가 이겼습니다. 아니라면 X가 이겼습니다.", "812=23XO X"),
        ("S3-s5=만일 이행 삼열이 엑스라면 41O", "s3-5=23X 41O"),
        ("2-2=0 4100", "2=O 41OO"),
        ("7=21X? 31X?O 12O\n44XX O ？", "7=21X? 31XO? 12O 44XX O?"),
        ("7=만일 2행 1열이 X라면? 아니고 3행? 1열이 X라면", "7=21X? 31X?"),
    ] {
        assert_eq!(typed.parse(), Ok(Reply::Said(answer(expected))));
        assert_eq!(answer(expected).to_string(), expected);
    }
    let at = At::Lines(3..=3);
    assert_eq!("3= (2)?".parse(), Ok(Reply::Choice { at: at.clone(), number: 2, is_unsure: true }));
    assert_eq!("3=0".parse(), Ok(Reply::Said(answer("3=O"))));
    assert_eq!("23X".parse::<Reply>(), Err(Unreadable::NoEqualsSign));
    for place in ["9-3", "soon"] {
        assert_eq!(place.parse::<At>(), Err(Unreadable::Place(place.to_owned())));
    }
    for (typed, unread) in [
        ("23X 53XO", "53XO"),
        ("23X banana 12O", "banana"),
        ("?", ""),
        ("만일 2행 열이 X라면", "2행 열이"),
    ] {
        let error = Reply::new(at.clone(), typed).unwrap_err();
        assert!(
            matches!(&error, Unreadable::Sentence { part, .. } if part.contains(unread)),
            "{error:?}"
        );
    }
}

#[test]
fn a_sentence_keeps_every_sure_hearing_of_it() {
    let answers = ["1-3=11X 22XO 33OO", "2=23XO", "2=23XO?", "2=23XO?"];
    let (heard, replaced) = answered("11X 21XO 33OO X O", &answers);
    assert_eq!(in_shorthand(&heard[1].earlier), "22XO 23XO");
    assert_eq!(text_of(heard[1].recognised.as_deref()), "21XO");
    assert!(heard[1].is_unsure && heard[1].answer == Some(3));
    assert!(!heard[0].is_unsure && heard[0].earlier.is_empty());
    assert_eq!(replaced, ["1-3=22XO"]);
}

#[test]
fn a_true_answer_undoes_any_one_slip() {
    // The recogniser lost the first sentence, and misheard the fourth.
    let (truth, written, rest) = (["43X", "11O", "21X", "22X", "31XO"], "11O 21X 21X 31XO", "X O");
    let mut slips = Vec::new();
    for at in 0..truth.len() {
        let mut change = |change: &dyn Fn(&mut Vec<String>)| {
            let mut said = truth.map(str::to_owned).to_vec();
            change(&mut said);
            slips.push(said.join(" "));
        };
        change(&|said| drop(said.remove(at)));
        change(&|said| said.swap(at.min(3), at.min(3) + 1));
        change(&|said| said[at].replace_range(1..2, "4"));
        change(&|said| said[at].replace_range(2..3, if at == 1 { "X" } else { "O" }));
    }
    for slip in slips {
        let answers = [format!("1-4={slip}"), format!("1-3={}", truth.join(" "))];
        let (heard, replaced) = answered(&format!("{written} {rest}"), &[&answers[0], &answers[1]]);
        assert_eq!(text_of(&heard), format!("{} {rest}", truth.join(" ")), "after {slip}");
        let recognised = heard.iter().filter_map(|heard| heard.recognised.as_deref());
        assert_eq!(text_of(recognised), written, "after {slip}");
        assert!(heard[0].recognised.is_none() && replaced.len() <= 1, "after {slip}");
    }
}

#[test]
fn an_answer_for_the_same_place_leaves_nothing_of_the_first() {
    let (heard, replaced) = answered("11X 21XO 33OO X O", &["1-2=44OX 43O", "1-2=11X 22XO"]);
    assert_eq!(text_of(&heard), "11X 22XO 33OO X O");
    assert!(replaced[0].contains("44OX 43O"), "{replaced:?}");
}

#[test]
fn a_short_reply_belongs_to_the_gap() {
    for (text, gap, said, replaced) in [
        ("13XX 44XX 23OX 42XX O", 3..4, "43XX", 3..4),
        ("43XX 44XX 23OX 42XX O", 3..4, "43XX", 3..4),
        ("13XX O 23OX 42XX O", 3..4, "43XX O", 3..5),
        ("13XX 44XX 23OX 42XX O", 2..2, "43XX", 2..2),
        ("13XX 44XX 23OX 42XX O", 2..2, "23OX", 2..3),
    ] {
        assert_eq!(reply(text, Some(gap), said), Ok(replaced), "{text} with {said}");
    }
}

#[test]
fn an_answer_that_fits_two_places_has_neither() {
    assert_eq!(reply("13XX 44XX 23OX 21OO O", None, "43XX"), Err(NoPlace::Ambiguous([0, 1])));
}
