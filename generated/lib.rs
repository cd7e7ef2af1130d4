//! The rule of the game, as written by `kipagen generate`.
