pub const TEXT: &str = std::include_str!("text.txt");
