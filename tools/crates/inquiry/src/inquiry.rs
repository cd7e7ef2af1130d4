//! Taking in one answer after another.
//!
//! Each answer is understood by the questions that those before it left. So the same answers in the
//! same order give the same outcome, whether they are typed, given as flags, or read from a record.

use std::rc::Rc;

use kipagen_captions::sentences::Heard;
use kipagen_rule::sentence::Sentence;

use crate::answer::splice::Splice;
use crate::answer::{Answer, At, NoPlace, Replacement, Reply, placing};
use crate::asking::{Asked, History, Passages, Purpose, Question, Response, Task};
use crate::ear::{self, Ear, Number};
use crate::evidence::{Effect, Evidence};
use crate::finding::Method;
use crate::outcome::{Outcome, QUESTIONS_LISTED, Situation};
use crate::reliance;
use crate::transcript::{Testimony, Transcript};

/// The hardest transcripts take about twenty.
pub const MAX_ANSWERS: usize = 200;

pub struct Inquiry<'a> {
    transcript: &'a Transcript,
    entries: Vec<Entry>,
    /// With no answer, and after each.
    states: Vec<State<'a>>,
}

/// An answer that was taken in.
#[derive(Clone)]
pub struct Entry {
    pub answer: Answer,
    /// Which of its question's choices it is, counted from 1.
    pub choice: Option<usize>,
}

#[derive(Debug)]
pub struct Receipt {
    pub effect: Effect,
    pub replacements: Vec<Replacement>,
}

/// Why a reply was not taken in. Nothing has changed then.
#[derive(Debug)]
pub enum Unplaced {
    /// The question is for that place, if the answer fits it in two ways.
    NoPlace {
        at: At,
        cause: NoPlace,
        question: Option<Box<Question>>,
    },
    /// The question for that place has so many. There are none if it has no question.
    NoSuchChoice {
        at: At,
        choices: usize,
    },
    TooManyAnswers,
}

#[derive(Clone)]
struct State<'a> {
    evidence: Rc<Evidence<'a>>,
    /// As it was before the first answer that rests on a check.
    trusted: Option<Rc<Evidence<'a>>>,
    ear: Ear,
    history: History,
    plan: Vec<Asked>,
}

impl<'a> State<'a> {
    fn set_evidence(&mut self, evidence: Rc<Evidence<'a>>) {
        // The history names sentences by their places in the list.
        if evidence.heard.len() != self.evidence.heard.len() {
            self.history = History::default();
        }
        self.evidence = evidence;
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(transcript: &'a Transcript, method: Method) -> Inquiry<'a> {
        let evidence = Rc::new(Evidence::unanswered(transcript, method));
        let mut inquiry = Inquiry { transcript, entries: Vec::new(), states: Vec::new() };
        let ear = Ear::default();
        let history = History::default();
        inquiry.push(State { evidence, trusted: None, ear, history, plan: Vec::new() });
        inquiry
    }

    pub fn outcome(&self) -> Outcome {
        self.situation().outcome(&self.state().plan)
    }

    pub fn testimony(&self) -> Testimony<'_> {
        Testimony { transcript: self.transcript, heard: &self.state().evidence.heard }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn answers(&self) -> Vec<Answer> {
        self.entries.iter().map(|entry| entry.answer.clone()).collect()
    }

    /// Those that the outcome lists.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.state().plan.iter().take(QUESTIONS_LISTED).map(|asked| &asked.question)
    }

    /// How many questions it will take if every answer agrees with the best reading.
    pub fn questions_left(&self) -> usize {
        self.state().plan.len()
    }

    /// None while there is no rule to doubt. A check that is left over counts as one.
    pub fn doubts_left(&self) -> Option<usize> {
        let situation = self.situation();
        let standing = situation.standing()?;
        let mut matters = Vec::new();
        for open in if standing.is_settled() { &standing.notes } else { &standing.open } {
            if !matters.contains(&open.doubt.matter) {
                matters.push(open.doubt.matter);
            }
        }
        Some(matters.len().max(usize::from(!standing.is_settled())))
    }

    /// Whether it has as many answers as it takes.
    pub fn is_full(&self) -> bool {
        self.entries.len() >= MAX_ANSWERS
    }

    /// Takes back the last answer.
    pub fn undo(&mut self) -> Option<Answer> {
        let entry = self.entries.pop()?;
        self.states.pop();
        Some(entry.answer)
    }

    /// An answer that fits two places gives way to a later one for that passage.
    pub fn add_all(&mut self, replies: &[Reply], method: Method) -> Result<Vec<Receipt>, Unplaced> {
        let mut receipts = Vec::new();
        for (index, reply) in replies.iter().enumerate() {
            match self.add(reply.clone(), method) {
                Ok(receipt) => receipts.push(receipt),
                Err(Unplaced::NoPlace { cause: NoPlace::Ambiguous(_), .. })
                    if replies[index + 1..].iter().any(|later| self.overlap(reply, later)) => {}
                Err(unplaced) => return Err(unplaced),
            }
        }
        Ok(receipts)
    }

    pub fn add(&mut self, reply: Reply, method: Method) -> Result<Receipt, Unplaced> {
        if self.is_full() {
            return Err(Unplaced::TooManyAnswers);
        }
        let answer = self.resolve(reply)?;
        let asked = self.question_of(&answer);
        let mut state = self.state().clone();
        state.history.answered.extend(asked.map(|asked| asked.spot.at));
        let receipt = match asked {
            Some(asked @ Asked { purpose: Purpose::Check(number), .. }) => Receipt {
                effect: grade(&mut state, asked, *number, &answer),
                replacements: Vec::new(),
            },
            _ => self.weigh(&mut state, asked, &answer, method)?,
        };
        let is_chosen = |choice: &Sentence| answer.sentences == [choice.bare()];
        let choice = asked.and_then(|asked| asked.question.choices.iter().position(is_chosen));
        self.entries.push(Entry { answer, choice: choice.map(|index| index + 1) });
        self.push(state);
        let overruled = self.state().evidence.overruled;
        if overruled.is_some_and(|overruled| overruled.answer + 1 == self.entries.len()) {
            return Ok(Receipt { effect: Effect::IsOverruled, ..receipt });
        }
        Ok(receipt)
    }

    fn overlap(&self, first: &Reply, second: &Reply) -> bool {
        let place = |reply: &Reply| {
            placing::find(self.testimony(), &self.resolve(reply.clone()).ok()?).ok()
        };
        let places = place(first).zip(place(second));
        places.is_some_and(|(first, second)| first.start < second.end && second.start < first.end)
    }

    fn state(&self) -> &State<'a> {
        &self.states[self.entries.len()]
    }

    fn situation(&self) -> Situation<'_> {
        let state = self.state();
        Situation {
            testimony: self.testimony(),
            found: &state.evidence.found,
            overruled: state.evidence.overruled,
            unaided: self.states[0].evidence.finding(),
            answers: self.entries.iter().map(|entry| &entry.answer).collect(),
            ear: &state.ear,
            history: &state.history,
        }
    }

    /// Makes `state` the present one, and plans its questions.
    fn push(&mut self, state: State<'a>) {
        self.states.push(state);
        let plan = self.situation().plan();
        let state = &mut self.states[self.entries.len()];
        let listed = &plan[..plan.len().min(QUESTIONS_LISTED)];
        state
            .history
            .listed
            .retain(|old| listed.iter().all(|new| new.question.at != old.question.at));
        state.history.listed.splice(..0, listed.iter().cloned());
        state.plan = plan;
    }

    fn questions_at(&self, at: &At) -> impl Iterator<Item = &Asked> + use<'_, 'a> {
        let at = at.clone();
        self.state().history.listed.iter().filter(move |asked| asked.question.at == at)
    }

    /// Two questions may have the same seconds, and then the choices tell which is meant.
    fn question_of(&self, answer: &Answer) -> Option<&Asked> {
        let is_offered =
            |asked: &&Asked| matches!(asked.response(answer), Response::Offered { .. });
        self.questions_at(&answer.at).find(is_offered).or(self.questions_at(&answer.at).next())
    }

    fn resolve(&self, reply: Reply) -> Result<Answer, Unplaced> {
        let question = self.questions_at(reply.at()).next().map(|asked| &asked.question);
        let reply = match question {
            Some(question) => question.resolve(reply),
            None => reply,
        };
        match reply {
            Reply::Said(answer) => Ok(answer),
            Reply::Choice { at, .. } => Err(Unplaced::NoSuchChoice {
                at,
                choices: question.map_or(0, |question| question.choices.len()),
            }),
        }
    }

    /// Takes in an answer about the text, and notes what it needs of the listener's ear.
    fn weigh(
        &self,
        state: &mut State<'a>,
        asked: Option<&Asked>,
        answer: &Answer,
        method: Method,
    ) -> Result<Receipt, Unplaced> {
        let mut answer = answer.clone();
        let mut is_offered = false;
        match asked.map(|asked| (asked, asked.response(&answer))) {
            Some((asked, Response::Missed)) => {
                state.history.missed.push(asked.spot.at);
                return Ok(Receipt { effect: Effect::Misses, replacements: Vec::new() });
            }
            Some((asked, Response::Offered { sentence, is_unsure })) => {
                answer = Answer::single(answer.at, sentence, is_unsure);
                is_offered = true;
                // To confirm a result that is settled already takes no trust.
                let is_settled =
                    self.situation().standing().is_some_and(|standing| standing.is_settled());
                let confirms = is_settled && asked.spot.choices[0].bare() == sentence;
                if !asked.question.choices.is_empty() && !confirms {
                    state.ear.choose(sentence, &asked.question.choices);
                }
            }
            Some((_, Response::Other)) | None => {}
        }
        let before = Rc::clone(&state.evidence);
        let (heard, replacements) = self.splice(&answer, asked)?;
        let (evidence, effect) = before.with(self.transcript, heard, method);
        let is_overruled = evidence.overruled.is_some();
        if let Some(finding) = evidence.finding() {
            let heard = &evidence.heard;
            let number = self.entries.len();
            let showed_sentences =
                asked.is_some_and(|asked| matches!(asked.question.task, Task::Gap { .. }));
            if !showed_sentences {
                reliance::credit_unprompted(&mut state.ear, finding, heard, number);
            }
            if !is_offered && matches!(effect, Effect::ChangesWeights | Effect::FindsRule) {
                reliance::rely_on_typed(&mut state.ear, finding, heard, &answer);
            }
            reliance::rely_on_votes(&mut state.ear, finding, heard);
            state.ear.note_fit(is_overruled);
        }
        let needs_trust = is_offered || is_overruled || state.ear.next_check().is_some();
        if state.trusted.is_none() && needs_trust {
            state.trusted = Some(before);
        }
        state.set_evidence(Rc::new(evidence));
        Ok(Receipt { effect, replacements })
    }

    fn splice(
        &self,
        answer: &Answer,
        asked: Option<&Asked>,
    ) -> Result<(Vec<Heard>, Vec<Replacement>), Unplaced> {
        let testimony = self.testimony();
        let evidence = &self.state().evidence;
        let is_doubtful = |at: usize| {
            evidence
                .finding()
                .is_some_and(|finding| finding.heard_spots().any(|spot| spot.at == at))
        };
        let target = asked.map(|asked| &asked.target);
        let alignment =
            placing::locate(testimony, answer, target, is_doubtful).map_err(|cause| {
                let question = match cause {
                    NoPlace::Ambiguous([first, _]) => Some(Box::new(
                        Passages::new(testimony, &evidence.found).again(answer, first).question,
                    )),
                    _ => None,
                };
                Unplaced::NoPlace { at: answer.at.clone(), cause, question }
            })?;
        let earlier: Vec<At> = self.entries.iter().map(|entry| entry.answer.at.clone()).collect();
        let splice = Splice { testimony, earlier: &earlier, answer, alignment };
        Ok((splice.heard(), splice.replacements()))
    }
}

/// The answer to a check is evidence about the listener, and none about the text.
fn grade(state: &mut State, asked: &Asked, number: Number, answer: &Answer) -> Effect {
    let truth = asked.spot.choices[0].bare();
    let typed = answer.sentences.iter().zip(&answer.is_unsure);
    let sure: Vec<Sentence> =
        typed.filter(|(_, is_unsure)| !**is_unsure).map(|(&said, _)| said).collect();
    if sure.contains(&truth) {
        state.ear.pass_check(number, truth, &asked.question.choices);
        return Effect::PassesCheck;
    }
    let like = sure.into_iter().find(|&said| ear::sound_alike(said, truth));
    let Some(slipped) = like.and_then(|said| ear::slipped(truth, said).last()) else {
        return Effect::Misses;
    };
    state.ear.fail_check(slipped);
    if let Some(trusted) = state.trusted.clone() {
        state.set_evidence(trusted);
    }
    Effect::FailsCheck
}
