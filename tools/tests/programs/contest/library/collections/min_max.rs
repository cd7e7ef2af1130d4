pub trait MinMax: PartialOrd + Sized {
    fn minimise(&mut self, other: Self) {
        if other < *self {
            *self = other;
        }
    }

    fn maximise(&mut self, other: Self) {
        if other > *self {
            *self = other;
        }
    }
}

impl<T: PartialOrd> MinMax for T {}
