//! Why a file gave no sentences at all.

use kipagen_captions::sentences::{MAX_SENTENCES, MAX_SOUNDS};
use kipagen_captions::{Damage, Error, FileKind, Limit, MAX_DEPTH, TextKind};
use kipagen_printable::printable;

use super::problem::{Label, Problem};
use super::{Text, text};

/// A parser's account of a fault may quote the file, so it is cut after this many characters.
const LONGEST_ACCOUNT: usize = 120;

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        match error {
            Error::WrongKind(kind) => wrong_kind(kind),
            Error::TooLarge(limit) => over_limit(amount(limit)).help(text!("usual-size")),
            Error::Broken { format, line, damage } => {
                Problem::new(text!("broken-file", format, line, cause = of_damage(damage)))
                    .help(text!("get-again"))
            }
            Error::Empty => Problem::new(text!("empty-file")).help(text!("give-captions")),
            Error::NoCaptionText => {
                Problem::new(text!("no-caption-text")).help(text!("give-captions"))
            }
            Error::NoRules(kind, start) => {
                without_rules(text!("no-rules-found", kind = of_text(kind)), kind)
                    .label(Label::new(start, text!("starts-like-this")))
            }
            Error::OnlyFragment(kind, fragment) => without_rules(text!("no-whole-sentence"), kind)
                .label(Label::new(fragment, text!("like-a-rule"))),
            Error::TooManySentences(extra) => {
                over_limit(text!("limit-sentences", count = MAX_SENTENCES))
                    .label(Label::new(extra, text!("limit-passed")))
                    .help(text!("usual-sentences"))
            }
            Error::TooManySounds(stretch) => {
                Problem::new(text!("too-many-sounds", count = MAX_SOUNDS))
                    .label(Label::new(stretch, text!("limit-passed-from")))
                    .help(text!("usual-sounds"))
            }
        }
    }
}

fn wrong_kind(kind: FileKind) -> Problem {
    let (message, help) = match kind {
        FileKind::Program => (text!("is-program"), text!("give-captions")),
        FileKind::Recording => (text!("is-recording"), text!("transcribe-first")),
        FileKind::Archive => (text!("is-archive"), text!("unpack-first")),
        FileKind::Document => (text!("is-document"), text!("save-as-text")),
        FileKind::Picture => (text!("is-picture"), text!("give-captions")),
        FileKind::Illegible => (text!("is-illegible"), text!("give-captions")),
        FileKind::WebPage => (text!("is-web-page"), text!("give-captions")),
        FileKind::OtherJson => (text!("is-other-json"), text!("give-captions")),
    };
    Problem::new(message).help(help)
}

fn over_limit(amount: Text) -> Problem {
    Problem::new(text!("file-over-limit", amount))
}

fn amount(limit: Limit) -> Text {
    let count = limit.most();
    let mebibytes = count >> 20;
    match limit {
        Limit::Bytes => text!("limit-bytes", mebibytes),
        Limit::DecodedBytes => text!("limit-decoded", mebibytes),
        Limit::NormalisedBytes => text!("limit-normalised", mebibytes),
        Limit::Lines => text!("limit-lines", count),
        Limit::Values => text!("limit-values", count),
        Limit::Fields => text!("limit-fields", count),
    }
}

fn of_damage(damage: Damage) -> Text {
    match damage {
        Damage::OpenBrackets => text!("open-brackets"),
        Damage::OpenString => text!("open-string"),
        Damage::OpenTags => text!("open-tags"),
        Damage::UnmatchedBracket => text!("unmatched-bracket"),
        Damage::UnquotedText => text!("unquoted-text"),
        Damage::TooDeep => text!("nests-too-deep", limit = MAX_DEPTH),
        Damage::Markup(account) => {
            printable(&account.chars().take(LONGEST_ACCOUNT).collect::<String>()).into()
        }
    }
}

fn without_rules(message: Text, kind: TextKind) -> Problem {
    let help = match kind {
        TextKind::Damaged => text!("save-as-utf-8"),
        TextKind::EnglishCaptions | TextKind::English => text!("choose-korean"),
        TextKind::Binary | TextKind::Link | TextKind::KoreanProse | TextKind::Other => {
            text!("give-captions")
        }
    };
    Problem::new(message).note(text!("expected-sentences")).help(help)
}

fn of_text(kind: TextKind) -> Text {
    match kind {
        TextKind::Binary => text!("binary-data"),
        TextKind::Damaged => text!("damaged-text"),
        TextKind::Link => text!("a-link"),
        TextKind::KoreanProse => text!("korean-prose"),
        TextKind::EnglishCaptions => text!("english-captions"),
        TextKind::English => text!("english-text"),
        TextKind::Other => text!("other-text"),
    }
}

#[cfg(test)]
mod tests {
    use kipagen_captions::{Excerpt, Place};

    use super::*;

    #[test]
    fn each_refusal_names_its_cause_and_says_what_to_do() {
        let excerpt = || Excerpt { place: Place::default(), text: "a".into(), focus: 0..1 };
        let broken = |damage| Error::Broken { format: "XML", line: 2, damage };
        for (error, expected) in [
            (Error::WrongKind(FileKind::Illegible), "binary data"),
            (Error::WrongKind(FileKind::Recording), "audio"),
            (Error::WrongKind(FileKind::Archive), "archive"),
            (Error::WrongKind(FileKind::WebPage), "web page"),
            (Error::WrongKind(FileKind::OtherJson), "JSON without captions"),
            (Error::TooLarge(Limit::Bytes), "64 MiB"),
            (Error::TooLarge(Limit::Lines), "2000000 lines"),
            (Error::TooLarge(Limit::Values), "2000000 values"),
            (Error::TooManySentences(excerpt()), "200000 sentences"),
            (Error::TooManySounds(excerpt()), "1500000 sounds"),
            (broken(Damage::OpenString), "line 2: a string is never closed"),
            (broken(Damage::OpenBrackets), "line 2: it ends with brackets open"),
            (broken(Damage::UnquotedText), "line 2: there is text outside quotes"),
            (broken(Damage::UnmatchedBracket), "line 2: a bracket doesn't match"),
            (broken(Damage::OpenTags), "line 2: it ends with tags open"),
            (broken(Damage::TooDeep), "limit of 64"),
            (broken(Damage::Markup("no end".into())), "XML at line 2: no end"),
            (Error::Empty, "is empty"),
            (Error::NoCaptionText, "holds no caption text"),
            (Error::NoRules(TextKind::KoreanProse, excerpt()), "Korean prose"),
            (Error::NoRules(TextKind::EnglishCaptions, excerpt()), "English captions"),
            (Error::NoRules(TextKind::Damaged, excerpt()), "damaged text"),
            (Error::NoRules(TextKind::Link, excerpt()), "a link"),
            (Error::OnlyFragment(TextKind::Other, excerpt()), "no whole sentence"),
        ] {
            let Problem { message, help, .. } = error.into();
            assert!(message.contains(expected) && help.is_some(), "{message:?}");
        }
    }
}
