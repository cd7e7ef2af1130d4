//! Which numbers the answers need the listener to be able to hear, and which they show that for.

use kipagen_captions::sentences::Heard;
use kipagen_rule::sentence::Sentence;

use crate::answer::Answer;
use crate::ear::{self, Ear, Number};
use crate::finding::Finding;

/// For each answer that counts against a doubt: the numbers that the other side has in its place.
pub fn rely_on_votes(ear: &mut Ear, finding: &Finding, heard: &[Heard]) {
    for spot in finding.doubts.iter().flat_map(|doubt| &doubt.spots).filter(|spot| !spot.is_lost) {
        let Some((&likeliest, others)) = spot.choices.split_first() else { continue };
        if heard[spot.at].answer.is_none() || !heard[spot.at].says(likeliest) {
            continue;
        }
        let hidden: Vec<Number> = if others.is_empty() {
            ear::numbers(likeliest).map(Number::sound_alike).collect()
        } else {
            others.iter().flat_map(|&other| ear::slipped(other, likeliest)).collect()
        };
        hidden.into_iter().for_each(|number| ear.rely_on(number));
    }
}

/// For an answer that was typed freely and has led to other weights: any of its numbers may be a slip.
pub fn rely_on_typed(ear: &mut Ear, finding: &Finding, heard: &[Heard], answer: &Answer) {
    let is_unanswered =
        |origin: &Option<usize>| origin.is_some_and(|at| heard[at].answer.is_none());
    let others = finding
        .tree
        .sentences()
        .iter()
        .zip(&finding.origins)
        .filter(|(_, origin)| is_unanswered(origin));
    let spoken: Vec<Number> = others.flat_map(|(&sentence, _)| ear::numbers(sentence)).collect();
    let typed = answer.sentences.iter().flat_map(|&sentence| ear::numbers(sentence));
    // A small rule may never say the other number, which then can't have been meant either.
    for number in typed.map(Number::sound_alike).filter(|number| spoken.contains(number)) {
        ear.rely_on(number);
    }
}

/// An answer that had no sentences to copy shows that the listener can hear the numbers in it, unless
/// the rule contradicts it somewhere. `answer` is its number.
pub fn credit_unprompted(ear: &mut Ear, finding: &Finding, heard: &[Heard], answer: usize) {
    let own = heard
        .iter()
        .enumerate()
        .filter(|(_, heard)| heard.answer == Some(answer) && !heard.is_unsure);
    let as_read = |(at, heard): (usize, &Heard)| {
        Some((at, finding.reading_of(at).filter(|&said| heard.says(said))?))
    };
    let Some(sentences) = own.map(as_read).collect::<Option<Vec<(usize, Sentence)>>>() else {
        return;
    };
    for (at, said) in sentences {
        let spots =
            finding.doubts.iter().flat_map(|doubt| &doubt.spots).filter(|spot| spot.at == at);
        let rivals: Vec<Sentence> =
            spots.flat_map(|spot| spot.choices.iter().skip(1).copied()).collect();
        for (index, number) in ear::numbers(said).enumerate() {
            // Of a doubtful sentence, the rest may have been copied from the transcript.
            let is_disputed = |&rival: &Sentence| ear::numbers(rival).nth(index) != Some(number);
            if rivals.is_empty() || rivals.iter().any(is_disputed) {
                ear.pass_unprompted(number);
            }
        }
    }
}
