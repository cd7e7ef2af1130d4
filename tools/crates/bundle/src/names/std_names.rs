//! The names that std uses. Without types, a use of such a name may be std's or the program's.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// The names under `field`, `member`, `item` and each trait, as written by `std_names.sh`.
static NAMES: LazyLock<HashMap<&str, HashSet<&str>>> = LazyLock::new(|| {
    let mut names = HashMap::<_, HashSet<_>>::new();
    for (key, row) in include_str!("std_names.txt").lines().filter_map(|row| row.split_once(' ')) {
        names.entry(key).or_default().extend(row.split(' '));
    }
    names
});

/// What is in scope without an import, in any edition.
const PRELUDE: &str = "\
    AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Debug Default DoubleEndedIterator \
    Drop Eq Err ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Hash Into \
    IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized \
    Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec align_of align_of_val alloc bool \
    char core drop f16 f32 f64 f128 i8 i16 i32 i64 i128 isize size_of size_of_val std str u8 u16 \
    u32 u64 u128 usize";

fn listed(key: &str, name: &str) -> bool {
    NAMES[key].contains(name)
}

pub fn is_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}

pub fn in_prelude(name: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| PRELUDE.split(' ').collect());
    WORDS.contains(name)
}

pub fn is_field(name: &str) -> bool {
    listed("field", name)
}

/// A method, or an associated function, type or constant.
pub fn is_member(name: &str) -> bool {
    listed("member", name)
}

/// Anything that a `use` can import.
pub fn is_item(name: &str) -> bool {
    listed("item", name)
}

/// The methods and constants of the traits called `name`.
pub fn trait_members(name: &str) -> impl Iterator<Item = &'static str> + use<> {
    let members = if name.starts_with(char::is_uppercase) { NAMES.get(name) } else { None };
    members.into_iter().flatten().copied()
}
