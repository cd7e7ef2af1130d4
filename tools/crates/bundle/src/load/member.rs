//! One crate of a program, loaded but not yet joined with the others.

pub struct Member<'a> {
    /// What the first crate to use it calls it. The program itself has no name.
    pub name: String,
    /// Its index in the project.
    pub index: usize,
    pub file: syn::File,
    /// What it calls each library, and that one's index.
    pub dependencies: &'a [(String, usize)],
}
