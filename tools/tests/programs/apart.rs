//! Modules that have the same names, and private fields behind `Deref`.

mod first {
    use std::fmt::Write;

    pub(crate) const N: u8 = 1;

    pub fn solve() -> String {
        let mut text = String::new();
        write!(text, "first").unwrap();
        text
    }

    pub struct Hidden {
        len: usize,
        inner: super::Open,
    }

    impl Hidden {
        pub(crate) fn make() -> Hidden {
            Hidden { len: 1, inner: crate::Open { len: 2 } }
        }

        pub fn own(&self) -> usize {
            self.len
        }
    }

    impl std::ops::Deref for Hidden {
        type Target = super::Open;
        fn deref(&self) -> &super::Open {
            &self.inner
        }
    }
}

#[macro_use]
mod io {
    use std::io::{self, Write};

    pub fn solve() -> io::Result<()> {
        writeln!(io::stdout(), "second")
    }

    macro_rules! both {
        () => {
            ($crate::first::solve(), $crate::io::solve().is_ok())
        };
    }
}

use first as one;

pub struct Open {
    pub len: usize,
}

#[allow(non_snake_case)]
fn main() {
    let hidden = one::Hidden::make();
    let N = 5;
    println!("{:?} {} {} {}", both!(), hidden.len, hidden.own(), N + one::N);
}
