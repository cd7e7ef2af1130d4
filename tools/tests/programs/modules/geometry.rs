pub(crate) mod shapes;

use std::collections::HashMap;

pub use self::shapes::*;

pub fn sizes(square: &Square) -> HashMap<&'static str, u32> {
    HashMap::from([("edge", square.side * 4)])
}
