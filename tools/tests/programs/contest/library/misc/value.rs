pub trait Value<T>: Copy {
    fn value() -> T;
}

#[macro_export]
macro_rules! constant {
    ($name:ident : $t:ty = $value:expr) => {
        #[derive(Clone, Copy)]
        pub struct $name;

        impl $crate::misc::value::Value<$t> for $name {
            fn value() -> $t {
                $value
            }
        }
    };
}
