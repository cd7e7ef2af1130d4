use crate::numbers::traits::{Integer, Ring};

pub fn gcd<T: Integer>(a: T, b: T) -> T {
    if b == T::zero() { a } else { gcd(b, a % b) }
}

pub fn lcm<T: Integer + Ring + std::ops::Div<Output = T>>(a: T, b: T) -> T {
    a / gcd(a, b) * b
}
