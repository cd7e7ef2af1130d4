use super::traits::*;

pub trait Power: Copy + One + std::ops::Mul<Output = Self> {
    fn power(self, exponent: impl Cast<u64>) -> Self {
        (0..exponent.cast()).fold(Self::one(), |product, _| product * self)
    }

    fn cube(self) -> Self {
        self * self * self
    }
}

impl<T: Copy + One + std::ops::Mul<Output = T>> Power for T {}
