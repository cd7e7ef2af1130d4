use super::*;

/// A sentence a line.
fn transcript(text: &str) -> Transcript {
    Transcript::read(text.replace(' ', "\n").as_bytes()).unwrap()
}

fn answered(text: &str, answers: &[&str]) -> (Transcript, Vec<String>) {
    let mut transcript = transcript(text);
    let notes = transcript.answer(answers.iter().map(|it| it.parse().unwrap()).collect()).unwrap();
    (transcript, notes.iter().map(|note| note.to_string()).collect())
}

fn text_of<'a>(heard: impl IntoIterator<Item = &'a Heard>) -> String {
    in_shorthand(&heard.into_iter().filter_map(Heard::best).collect::<Vec<_>>())
}

/// The text after `answer`, when the one open question shows the whole text as `shown`.
fn reply(shown: &str, answer: &str) -> Result<String, Box<Refusal>> {
    let mut transcript = transcript(&shown.replace("[…] ", "").replace(['[', ']'], ""));
    let question =
        serde_json::json!({"at": "1-5", "line": 1, "ask": "", "heard": shown, "choices": []});
    let open = [serde_json::from_value(question).unwrap()];
    transcript.add_answer(answer.parse().unwrap(), Some(&open))?;
    Ok(text_of(transcript.heard()))
}

#[test]
fn a_sentence_keeps_every_hearing_of_it() {
    let (transcript, notes) =
        answered("11X 21XO 33OO X O", &["1-3=11X 22XO 33OO", "2=23XO", "2=23XO?"]);
    let [first, second] = [0, 1].map(|at| &transcript.heard()[at]);
    assert_eq!(in_shorthand(&second.earlier), "22XO 23XO");
    assert_eq!(text_of(second.recognised.as_deref()), "21XO");
    assert!(second.is_unsure && second.answer == Some(2));
    assert!(!first.is_unsure && first.earlier.is_empty());
    assert_eq!(notes, ["the answer for 2 replaces the earlier one for 1-3: 23XO instead of 22XO"]);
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
        let (transcript, notes) =
            answered(&format!("{written} {rest}"), &[&answers[0], &answers[1]]);
        let heard = transcript.heard();
        assert_eq!(text_of(heard), format!("{} {rest}", truth.join(" ")), "after {slip}");
        assert_eq!(
            text_of(heard.iter().filter_map(|it| it.recognised.as_deref())),
            written,
            "{slip}"
        );
        assert!(heard[0].recognised.is_none() && notes.len() <= 1, "after {slip}");
    }
}

#[test]
fn an_answer_for_the_same_place_leaves_nothing_of_the_first() {
    let (transcript, notes) = answered("11X 21XO 33OO X O", &["1-2=44OX 43O", "1-2=11X 22XO"]);
    assert_eq!(text_of(transcript.heard()), "11X 22XO 33OO X O");
    assert!(notes[0].contains("instead of 44OX 43O"), "{notes:?}");
}

#[test]
fn a_short_reply_belongs_to_the_sentence_in_brackets() {
    for (shown, answer, expected) in [
        ("13XX 44XX 23OX [42XX] O", "1-5=43XX", "13XX 44XX 23OX 43XX O"),
        ("43XX 44XX 23OX [42XX] O", "1-5=43XX", "43XX 44XX 23OX 43XX O"),
        ("13XX 44XX 23OX [42XX] O", "1-4=43XX", "13XX 44XX 23OX 43XX O"),
        ("13XX O 23OX [42XX] O", "1-5=43XX O", "13XX O 23OX 43XX O"),
        ("13XX 44XX […] 23OX 42XX O", "1-5=43XX", "13XX 44XX 43XX 23OX 42XX O"),
        ("13XX 44XX […] 23OX 42XX O", "1-5=23OX", "13XX 44XX 23OX 42XX O"),
        ("13XX 44XX 23OX 42XX [O]", "3=44XX", "13XX 44XX 44XX 42XX O"),
    ] {
        assert_eq!(reply(shown, answer).unwrap(), expected, "{shown} with {answer}");
    }
}

#[test]
fn an_answer_that_fits_two_places_is_asked_for_again() {
    let refusal = reply("13XX 44XX 23OX 21OO O", "1-4=43XX").unwrap_err();
    let lines: Vec<u32> = refusal.problem.labels.iter().map(|label| label.place.line).collect();
    assert_eq!((lines, refusal.questions[0].at()), (vec![1, 2], "1-4"));

    let (transcript, _) = answered("13XX 14XX 12XX O", &["2-4=11XX", "2-4=14XX 11XX O"]);
    assert_eq!(
        (text_of(transcript.heard()).as_str(), transcript.answers.len()),
        ("13XX 14XX 11XX O", 1)
    );
}
