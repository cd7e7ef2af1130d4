use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ops::{Add, Mul};

use crate::constant;
use crate::io::input::{Input, Readable};
use crate::misc::value::Value;
use crate::numbers::traits::{One, Zero};

#[derive(Clone, Copy)]
pub struct ModInt<M>(u64, PhantomData<M>);

impl<M: Value<u64>> ModInt<M> {
    pub fn new(number: u64) -> Self {
        ModInt(number % M::value(), PhantomData)
    }

    pub fn factorial(number: u64) -> Self {
        (1..=number).map(Self::new).fold(Self::one(), Mul::mul)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $t:ident) => {
        impl<M: Value<u64>> $name for $t<M> {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self::new(self.0.$method(other.0))
            }
        }
    };
}

operator!(Add, add, ModInt);
operator!(Mul, mul, ModInt);

impl<M: Value<u64>> Zero for ModInt<M> {
    fn zero() -> Self {
        Self::new(0)
    }
}

impl<M: Value<u64>> One for ModInt<M> {
    fn one() -> Self {
        Self::new(1)
    }
}

impl<M: Value<u64>> Readable for ModInt<M> {
    fn read(input: &mut Input) -> Self {
        Self::new(input.read())
    }
}

impl<M> Display for ModInt<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

constant!(Prime7: u64 = 1_000_000_007);
constant!(PrimeFft: u64 = 998_244_353);

pub type ModInt7 = ModInt<Prime7>;
pub type ModIntFft = ModInt<PrimeFft>;

impl From<bool> for ModIntFft {
    fn from(is_one: bool) -> Self {
        Self::new(is_one.into())
    }
}

pub fn parity(number: u64) -> u64 {
    constant!(Two: u64 = 2);
    ModInt::<Two>::new(number).0
}
