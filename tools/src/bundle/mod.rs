//! One minimal source file from a program and its modules.
