//! The tools' values as they are typed on the command line.

use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use kipagen_rule::board::Mark;
use kipagen_rule::grow::{First, Order};
use kipagen_rule::weights::Weights;

use crate::messages::Language;
use crate::output::Strategy;

/// Sums of sixteen such weights are exact in every type that holds them.
const MAX_WEIGHT: u32 = 1_000_000_000;

/// Lets a type of another crate be a `ValueEnum`.
#[derive(Clone)]
pub struct Choice<T>(T);

/// The parser of a flag whose values `choices!` lists.
pub fn one_of<T: Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T>
where
    Choice<T>: ValueEnum,
{
    EnumValueParser::new().map(|Choice(value)| value)
}

/// As `derive(ValueEnum)`, for a type that knows no clap.
macro_rules! choices {
    ($kind:ident { $($variant:ident = $name:literal $(: $help:literal)?,)* }) => {
        impl ValueEnum for Choice<$kind> {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Choice($kind::$variant)),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self.0 {
                    $($kind::$variant => PossibleValue::new($name)$(.help($help))?,)*
                })
            }
        }
    };
}

choices!(Mark {
    X = "X",
    O = "O",
});

choices!(Language {
    English = "en",
    Korean = "ko",
});

choices!(Strategy {
    Weights = "weights": "Sixteen weights, repairing the transcript if need be",
    Tree = "tree": "The rule tree itself, from the transcript as it stands",
});

choices!(Order {
    Extreme = "extreme": "The free cell farthest from the median of the free ones",
    Loose = "loose": "Any of the three farthest from that median",
    Heaviest = "heaviest": "The heaviest free cell",
    Fixed = "fixed": "One shuffled order for the whole tree",
    Random = "random": "Any free cell",
    Gain = "gain": "The one that tells most about the winner (ID3); much like the real rule",
    Gini = "gini": "The one that leaves the least Gini impurity (CART); much like the real rule",
});

choices!(First {
    Leaf = "leaf": "One that names a winner at once, if there is one",
    Either = "either": "Either",
    Smaller = "smaller": "The one with fewer nodes",
});

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 86400")
}

pub fn parse_weights(list: &str) -> Result<Weights, String> {
    let parse = |word: &str| {
        let weight = word.parse().ok().filter(|&weight| weight <= MAX_WEIGHT);
        weight.ok_or(format!("{word:?} is not a whole number from 0 to {MAX_WEIGHT}"))
    };
    let words = list
        .split([',', ';', '/', ' ', '\t', '\r', '\n', '[', ']'])
        .filter(|word| !word.is_empty());
    let numbers: Vec<u32> = words.map(parse).collect::<Result<_, _>>()?;
    let count = numbers.len();
    numbers.try_into().map(Weights).map_err(|_| format!("expected 16 weights, found {count}"))
}
