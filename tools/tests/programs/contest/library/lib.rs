//! A made-up contest library in a common style: many modules, traits that macros implement, and
//! blanket impls.

pub mod collections {
    pub mod fenwick;
    pub mod min_max;
}
pub mod graph;
pub mod io {
    pub mod input;
    pub mod output;
}
pub mod misc {
    pub mod test_kind;
    pub mod value;
}
pub mod numbers {
    pub mod gcd;
    pub mod mod_int;
    pub mod power;
    pub mod traits;
}

pub mod prelude {
    pub use crate::collections::fenwick::*;
    pub use crate::collections::min_max::*;
    pub use crate::misc::test_kind::*;
    pub use crate::numbers::{gcd::*, mod_int::ModInt7, power::Power as _};
}
