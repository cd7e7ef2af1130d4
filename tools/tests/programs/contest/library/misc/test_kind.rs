pub enum TestKind {
    Single,
    Counted,
}
