pub mod inner;

include!("items.rs");
