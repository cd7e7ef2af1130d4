use std::ops::{Add, Mul, Rem, Sub};

pub trait Zero {
    fn zero() -> Self;
}

pub trait One {
    fn one() -> Self;
}

pub trait Cast<T> {
    fn cast(self) -> T;
}

pub trait Ring: Copy + Zero + One + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}

impl<T> Ring for T where T: Copy + Zero + One + Add<Output = T> + Sub<Output = T> + Mul<Output = T> {}

pub trait Integer: Copy + PartialEq + Zero + Rem<Output = Self> {}

impl<T: Copy + PartialEq + Zero + Rem<Output = T>> Integer for T {}

macro_rules! identity {
    ($name:ident, $method:ident, $value:expr, $($t:ty)+) => {$(
        impl $name for $t {
            fn $method() -> Self {
                $value
            }
        }
    )+};
}

identity!(Zero, zero, 0, u32 u64 usize i32 i64);
identity!(One, one, 1, u32 u64 usize i32 i64);

macro_rules! cast_from {
    ($from:ident, $($to:ident)+) => {$(
        impl Cast<$to> for $from {
            fn cast(self) -> $to {
                self as $to
            }
        }
    )+};
}

macro_rules! cast_all {
    ($($from:ident)+) => { $(cast_from!($from, u32 u64 usize);)+ };
}

cast_all!(u32 u64 usize);
