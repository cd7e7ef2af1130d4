//! The repairs and the doubt of a rule.

use kipagen_inquiry::{Matter, Repair, Rules, Summary};
use kipagen_printable::printable;
use kipagen_rule::board::cells_in;
use kipagen_rule::emit::Caveats;

use super::{Text, place, text};
use crate::stand_in;

pub fn repair(repair: &Repair) -> Text {
    let place = place::of(repair.place);
    let heard = printable(&repair.heard);
    let read_as = summary(&repair.read_as);
    let change = match (heard.is_empty(), read_as.is_empty()) {
        (true, _) => text!("put-in", place, read_as),
        (_, true) => text!("left-out", place, heard),
        _ => text!("read-as", place, heard, read_as),
    };
    if repair.is_answered { text!("as-answered", repair = change) } else { change }
}

pub fn summary(summary: &Summary) -> Text {
    let shown = printable(&summary.shown);
    match summary.count {
        Some(count) => text!("summary", shown, count),
        None => shown.into(),
    }
}

/// What a doubt is about, as the headline of a refusal or a warning.
pub fn doubt(matter: Matter) -> Text {
    match matter {
        Matter::Names(cells) => {
            let names =
                cells_in(cells).map(|cell| text!("cell-in-list", cell = place::of_cell(cell)));
            let cells = names.reduce(|first, second| text!("cell-and-cell", first, second));
            text!("doubt-names", cells = cells.unwrap_or_default())
        }
        Matter::Unnamed(cell, _) => text!("doubt-unnamed", cell = place::of_cell(cell)),
        Matter::FirstRule(first, second) => {
            text!(
                "doubt-first-rule",
                first = place::of_cell(first),
                second = place::of_cell(second)
            )
        }
        Matter::AskedTwice(cell) => text!("doubt-asked-twice", cell = place::of_cell(cell)),
        Matter::Answered(cell) => text!("doubt-answered", cell = place::of_cell(cell)),
        Matter::Unchecked => text!("doubt-unchecked"),
        Matter::Mark => text!("doubt-mark"),
        Matter::Numbers | Matter::Anything => text!("doubt-numbers"),
    }
}

/// What a file that is emitted from `rules` has to say.
pub fn caveats(rules: &Rules) -> Caveats {
    let open = if rules.is_settled { None } else { rules.doubt };
    Caveats {
        is_stand_in: stand_in::is(&rules.tree),
        doubt: open.map(|matter| doubt(matter).to_string()),
    }
}
