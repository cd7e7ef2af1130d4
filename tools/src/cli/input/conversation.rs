//! `--ask`: putting the questions one by one, and saying what each answer did.

use std::path::Path;

use anyhow::Result;
use kipagen_inquiry::{Answer, Effect, Inquiry, Outcome, Question, Reply};
use kipagen_printable::printable;
use kipagen_rule::board::Mark;
use kipagen_rule::sentence::{Sentence, in_shorthand};
use kipagen_system::interrupt;

use super::Input;
use crate::cli::player::{NotPlayed, Player};
use crate::cli::prompt::Prompt;
use crate::cli::{advice, terminal};
use crate::messages::{self, Language, Text, text};

/// What the user may type at a question.
enum Turn {
    Reply(Reply),
    Skip,
    Undo,
    Stop,
}

pub struct Conversation<'a, 'b> {
    input: &'a Input,
    inquiry: &'b mut Inquiry<'a>,
    prompt: Prompt,
    player: Option<Player>,
    /// How many answers there were at the start. Those are not for `undo`.
    given: usize,
    skipped: Vec<Question>,
}

impl<'a, 'b> Conversation<'a, 'b> {
    pub fn new(input: &'a Input, inquiry: &'b mut Inquiry<'a>) -> Result<Conversation<'a, 'b>> {
        let prompt = Prompt::open(input.is_standard_input())?;
        let player = input.options.video.as_deref().map(Path::new).and_then(Player::new);
        let given = inquiry.entries().len();
        Ok(Conversation { input, inquiry, prompt, player, given, skipped: Vec::new() })
    }

    /// Asks the first question that was not skipped, until there is none or the user stops.
    pub fn hold(mut self) -> Result<()> {
        if let Some(question) = self.next_question() {
            self.introduce(&question);
        }
        while let Some(question) = self.next_question() {
            self.keep_answers_on_interrupt()?;
            match self.ask(&question)? {
                Turn::Stop => break,
                Turn::Skip => self.skipped.push(question),
                Turn::Undo => self.undo()?,
                Turn::Reply(reply) => self.take(reply)?,
            }
        }
        Ok(())
    }

    fn next_question(&self) -> Option<Question> {
        self.inquiry.questions().find(|question| !self.skipped.contains(question)).cloned()
    }

    fn introduce(&mut self, first: &Question) {
        if first.share.is_some() {
            terminal::note(text!("times-would-help"));
        }
        if let Some(video) = self.input.options.video.as_deref()
            && self.player.is_none()
            && !video.contains("://")
        {
            terminal::note(text!("no-recording", video = printable(video)));
        }
        explain_answers();
        let outcome = self.inquiry.outcome();
        let reason = match &outcome {
            Ok(derived) => derived.rules.doubt.map(messages::rules::doubt).unwrap_or_default(),
            Err(refusal) => messages::refusal::problem(self.inquiry.testimony(), refusal).message,
        };
        terminal::remark("");
        terminal::note(reason);
        self.compare_sounds(&outcome);
        terminal::remark(self.progress(&outcome));
    }

    /// Asks until the reply can be read.
    fn ask(&mut self, question: &Question) -> Result<Turn> {
        self.show(question);
        self.play(question);
        loop {
            let typed = self.prompt.read()?;
            match typed.to_lowercase().as_str() {
                "" | "quit" => return Ok(Turn::Stop),
                "skip" => return Ok(Turn::Skip),
                "undo" => return Ok(Turn::Undo),
                "help" | "?" => explain_answers(),
                "again" if self.player.is_none() => terminal::note(text!("nothing-to-play")),
                "again" => self.play(question),
                _ => match Reply::new(question.at.clone(), &typed) {
                    Ok(reply) => return Ok(Turn::Reply(question.resolve(reply))),
                    Err(cause) => terminal::error(messages::answer::unreadable(cause)),
                },
            }
        }
    }

    fn show(&self, question: &Question) {
        let answered = self.inquiry.entries().len();
        let number = answered + 1;
        let total = answered + self.inquiry.questions_left();
        terminal::remark("");
        terminal::remark(text!(
            "question-count",
            number,
            total,
            question = messages::question::passage(question)
        ));
        if self.player.is_none() {
            advice::link(question, self.input.options.video.as_deref())
                .into_iter()
                .for_each(terminal::remark);
        }
        for (number, &choice) in (1..).zip(&question.choices) {
            let brief = in_shorthand(&[choice]);
            let sound = terminal::local(sound_of(choice));
            terminal::remark(format_args!("  {number}) {brief:4}  {sound}"));
        }
    }

    fn play(&mut self, question: &Question) {
        match self.player.as_ref().map(|player| player.play(question)) {
            Some(Err(NotPlayed::NoProgram)) => {
                terminal::note(text!("no-player"));
                self.player = None;
            }
            Some(Err(NotPlayed::Failed(message))) => terminal::note(message),
            Some(Ok(())) | None => {}
        }
    }

    fn take(&mut self, reply: Reply) -> Result<()> {
        // The search may be long, and the answer must outlast a run that is ended within it.
        if let Reply::Said(answer) = &reply {
            self.save([self.inquiry.answers(), vec![answer.clone()]].concat())?;
        }
        let added = self.input.with_method(|method| self.inquiry.add(reply, method));
        self.save(self.inquiry.answers())?;
        let receipt = match added {
            Ok(receipt) => receipt,
            Err(unplaced) if self.inquiry.is_full() => {
                return Err(self.input.unplaced(self.inquiry, unplaced));
            }
            Err(unplaced) => {
                let (problem, _) = messages::answer::unplaced(self.inquiry.testimony(), unplaced);
                terminal::refuse(&problem.in_file(&self.input.name));
                return Ok(());
            }
        };
        super::tell_of_replacements(&receipt);
        let outcome = self.inquiry.outcome();
        terminal::remark(effect(receipt.effect));
        if matches!(receipt.effect, Effect::FailsCheck | Effect::IsOverruled) {
            self.compare_sounds(&outcome);
        }
        terminal::remark(self.progress(&outcome));
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let last =
            if self.inquiry.entries().len() > self.given { self.inquiry.undo() } else { None };
        let Some(last) = last else {
            terminal::remark(text!("nothing-to-undo"));
            return Ok(());
        };
        terminal::remark(text!("undone", last));
        self.save(self.inquiry.answers())
    }

    fn compare_sounds(&mut self, outcome: &Outcome) {
        let Some(examples) = outcome.as_ref().err().and_then(|refusal| refusal.comparison.as_ref())
        else {
            return;
        };
        terminal::remark(messages::question::comparison(examples));
        for example in examples {
            self.play(&example.passage);
        }
    }

    /// How many doubts are left, and what stopping now would give.
    fn progress(&self, outcome: &Outcome) -> Text {
        let is_writing = self.input.saved.is_some();
        let stopping = match outcome {
            Ok(derived) if derived.rules.questions.is_empty() => return text!("no-doubt-left"),
            Ok(_) if is_writing => text!("stop-writes-result"),
            Ok(_) => text!("stop-gives-result"),
            Err(refusal) if refusal.best_guess.is_none() || !self.input.options.best_guess => {
                text!("stop-gives-nothing")
            }
            Err(_) if is_writing => text!("stop-writes-guess"),
            Err(_) => text!("stop-gives-guess"),
        };
        match self.inquiry.doubts_left() {
            Some(count) => text!("doubts-left", count).then(" ".into()).then(stopping),
            None => stopping,
        }
    }

    fn save(&self, answers: Vec<Answer>) -> Result<()> {
        interrupt::set_exit_message(self.input.farewell(&answers))?;
        match &self.input.saved {
            Some(saved) => saved.write(&self.input.transcript, answers),
            None => Ok(()),
        }
    }

    fn keep_answers_on_interrupt(&self) -> Result<()> {
        interrupt::set_exit_message(self.input.farewell(&self.inquiry.answers()))
    }
}

fn explain_answers() {
    terminal::remark(text!("how-to-answer", listen_for = text!("listen-for")));
}

fn effect(effect: Effect) -> Text {
    match effect {
        Effect::AgreesWithReading => text!("agrees-with-reading"),
        Effect::CorrectsReading => text!("corrects-reading"),
        Effect::ChangesWeights => text!("changes-weights"),
        Effect::FindsRule => text!("finds-rule"),
        Effect::FindsNoRule => text!("finds-no-rule"),
        Effect::IsOverruled => text!("is-overruled"),
        Effect::PassesCheck => text!("passes-check"),
        Effect::FailsCheck => text!("fails-check"),
        Effect::Misses => text!("misses"),
    }
}

/// In Latin letters, for someone who reads no Korean.
fn sound_of(sentence: Sentence) -> Text {
    let number = |number: u8| ["il", "i", "sam", "sa"][usize::from(number - 1)];
    let mark = |mark: Mark| if mark == Mark::X { "ekseu" } else { "o" };
    let mut latin = match sentence {
        Sentence::Test { cell, mark: tested, .. } => {
            format!(
                "{} haeng {} yeol-i {} ramyeon",
                number(cell.row()),
                number(cell.column()),
                mark(tested)
            )
        }
        Sentence::Else { .. } => "aniramyeon".to_owned(),
    };
    if let Some(winner) = sentence.winner() {
        latin += &format!(" {} ga igyeotseumnida", mark(winner));
    }
    Text::from_fn(|language| match language {
        Language::English => latin.clone(),
        Language::Korean => sentence.bare().to_string(),
    })
}
