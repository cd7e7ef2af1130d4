pub struct Input<'text> {
    words: std::str::SplitWhitespace<'text>,
}

impl<'text> Input<'text> {
    pub fn new(text: &'text str) -> Self {
        Input { words: text.split_whitespace() }
    }

    pub fn read<T: Readable>(&mut self) -> T {
        T::read(self)
    }

    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        (0..count).map(|_| self.read()).collect()
    }
}

pub trait Readable {
    fn read(input: &mut Input) -> Self;
}

macro_rules! parsed {
    ($($t:ty)+) => {$(
        impl Readable for $t {
            fn read(input: &mut Input) -> Self {
                input.words.next().unwrap().parse().unwrap()
            }
        }
    )+};
}

parsed!(u32 u64 usize i32 i64 String);

macro_rules! tuple {
    ($($name:ident)+) => {
        impl<$($name: Readable),+> Readable for ($($name,)+) {
            fn read(input: &mut Input) -> Self {
                ($($name::read(input),)+)
            }
        }
    };
}

tuple!(T U);
tuple!(T U V);
