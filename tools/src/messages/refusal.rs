//! Why a transcript gave no weights: the cause, then the place. The questions are the thing to do.

use kipagen_captions::Repetition;
use kipagen_inquiry::{
    At, Cause, Fault, LikelyFault, MAX_REPAIRED, Refusal, Spot, Summary, Testimony, Unrepaired,
};
use kipagen_rule::sentence::Sentence;

pub use super::fault::problem as of_fault;
use super::problem::{Label, Problem};
use super::{Text, place, question, rules, text};

const FAULTS_SHOWN: usize = 8;

pub fn problem(testimony: Testimony, refusal: &Refusal) -> Problem {
    let mut problem = of_cause(testimony, &refusal.cause, refusal.spot.as_ref());
    let stream = &testimony.transcript.stream;
    if is_unreadable(&refusal.cause)
        && let Some(Repetition { first, percent }) = stream.repetition()
    {
        problem.labels.push(Label::new(stream.excerpt(first), text!("first-repeat")));
        problem.notes.insert(0, text!("looks-repeated", percent));
    }
    if refusal.questions.iter().any(|question| question.share.is_some()) {
        problem.notes.insert(0, text!("times-would-help"));
    }
    problem.notes.extend(refusal.comparison.as_ref().map(question::comparison));
    let is_open =
        matches!(refusal.cause, Cause::InDoubt(_) | Cause::Misheard(_) | Cause::Overruled { .. });
    if is_open && refusal.questions.is_empty() {
        problem.help = Some(text!("nothing-to-ask"));
    }
    problem
}

fn is_unreadable(cause: &Cause) -> bool {
    use Cause::{AgainstSample, InDoubt, Misheard, Overruled};
    !matches!(cause, InDoubt(_) | Overruled { .. } | Misheard(_) | AgainstSample { .. })
}

fn of_cause(testimony: Testimony, cause: &Cause, spot: Option<&Spot>) -> Problem {
    let count = testimony.heard.len();
    let at_spot = |message: Text, note: Text| {
        let Some(spot) = spot else { return Problem::new(message) };
        let note = match spot.is_lost {
            _ if spot.at == count => text!("text-ends"),
            true => text!("lost-before"),
            false => note,
        };
        Problem::new(message).label(Label::at(testimony, spot.at, note))
    };
    match *cause {
        Cause::AsItStands(ref fault, ref reason) => as_it_stands(testimony, fault, reason),
        Cause::MostlyMissing => Problem::new(text!("mostly-missing", count))
            .label(Label::at(testimony, count, text!("text-ends")))
            .help(text!("give-whole")),
        Cause::NotARule => Problem::new(text!("not-a-rule"))
            .label(Label::at(testimony, 0, text!("no-order-from-here")))
            .help(text!("give-in-order")),
        Cause::TooPoor => {
            at_spot(text!("too-poor"), text!("hangs-on-these")).note(text!("better-transcript"))
        }
        Cause::LostOpening => at_spot(text!("lost-opening"), Text::default()),
        Cause::Stretch(ref stretch) => {
            let end = place::of(testimony.place(stretch.end - 1));
            let label = Label::at(testimony, stretch.start, text!("stretch-ends", end));
            Problem::new(text!("stretch")).label(label).note(text!("delete-unsaid"))
        }
        Cause::CloseGames { count, may_be_meant } => {
            let problem = at_spot(text!("close-games", count), text!("one-of-them"));
            if may_be_meant { problem.help(text!("as-a-tree")) } else { problem }
        }
        Cause::InDoubt(matter) => at_spot(rules::doubt(matter), text!("would-tell")),
        Cause::Overruled { ref place, at, called_for } => {
            overruled(testimony, place, at, called_for)
        }
        Cause::Misheard(number) => {
            let said = question::spoken(number);
            let answered = question::spoken(number.sound_alike());
            Problem::new(text!("misheard", said, answered))
        }
        Cause::AgainstSample { ref answers, .. } => against_sample(testimony, answers),
    }
}

fn as_it_stands(testimony: Testimony, fault: &Fault, reason: &Unrepaired) -> Problem {
    let plain = of_fault(testimony, fault);
    match reason {
        Unrepaired::NotTried => plain,
        Unrepaired::TooShort => plain.note(text!("too-short", count = testimony.heard.len())),
        Unrepaired::TooLong => plain.note(text!("too-long", limit = MAX_REPAIRED)),
        Unrepaired::Strict(likely) => {
            let mut problem =
                Problem::new(text!("likely-faults", cause = plain.message, count = likely.len()));
            // The faults come first: where the plain reading breaks down may be far from their cause.
            let labels =
                likely.iter().take(FAULTS_SHOWN).map(|fault| likely_fault(testimony, fault));
            problem.labels = labels.chain(plain.labels).collect();
            problem.notes = plain.notes;
            problem.note(text!("without-strict"))
        }
    }
}

fn likely_fault(testimony: Testimony, LikelyFault { heard, said }: &LikelyFault) -> Label {
    let read_as = rules::summary(&Summary::of(said));
    let note = match (heard.is_empty(), said.is_empty()) {
        (true, _) if heard.start == testimony.heard.len() => text!("probably-lost-after", read_as),
        (true, _) => text!("probably-lost-before", read_as),
        (_, true) => text!("probably-extra"),
        _ => text!("probably", read_as),
    };
    Label::new(testimony.excerpt(heard.clone()), note)
}

fn overruled(testimony: Testimony, place: &At, at: usize, called_for: Option<Sentence>) -> Problem {
    let answered = testimony.heard[at].best().map_or(String::new(), String::from);
    let note = match called_for {
        Some(said) => text!("calls-for", answered, said),
        None => text!("no-room-for", answered),
    };
    Problem::new(text!("bad-answer", place))
        .label(Label::at(testimony, at, note))
        .note(text!("answer-again", place))
}

fn against_sample(testimony: Testimony, answers: &[(At, usize)]) -> Problem {
    let Some((place, _)) = answers.first() else {
        return Problem::new(text!("sample-fits-neither"));
    };
    let places: Vec<String> = answers.iter().map(|(place, _)| place.to_string()).collect();
    let problem = Problem::new(text!("sample-against-answer", places = places.join(", ")))
        .note(text!("answer-again", place));
    let labels = answers.iter().map(|&(_, at)| Label::at(testimony, at, text!("answered-here")));
    labels.fold(problem, Problem::label)
}
