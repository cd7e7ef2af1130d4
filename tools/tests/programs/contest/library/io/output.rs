use std::fmt::Display;

pub fn print_line(values: &[&dyn Display]) {
    let words: Vec<String> = values.iter().map(|value| value.to_string()).collect();
    println!("{}", words.join(" "));
}

#[macro_export]
macro_rules! out {
    ($($value:expr),*) => { $crate::io::output::print_line(&[$(&$value),*]) };
}

#[macro_export]
macro_rules! yes_or_no {
    ($is_so:expr) => { $crate::out!(if $is_so { "YES" } else { "NO" }) };
}
