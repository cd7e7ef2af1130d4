//! From the sentences of the rule to its sixteen weights, and to Rust source.
//!
//! ```text
//! text → sentences → tree → 12,870 boards → linear program → Rust module
//! ```
//!
//! | step | gives |
//! |---|---|
//! | [`sentence::parse`] | Each [`Sentence`](sentence::Sentence) of a clean transcript. |
//! | [`Tree::parse`](tree::Tree::parse) | The [`Tree`](tree::Tree) of if and else that they form. |
//! | [`Tree::results`](tree::Tree::results) | The [`Results`](board::Results): who wins each full board. |
//! | [`weights::solve`] | The least [`Weights`](weights::Weights) that give those results, or a proof that none do. |
//! | [`Module::source`](emit::Module::source) | The Rust source of those weights. |
//!
//! ```
//! use kipagen_rule::board::Mark;
//! use kipagen_rule::emit::{Caveats, Module, Rule};
//! use kipagen_rule::tree::Tree;
//! use kipagen_rule::{sentence, weights};
//!
//! // "If row 1, column 2 is X, X has won. Otherwise O has won."
//! let text = "만일 1행 2열이 X라면 X가 이겼습니다. 아니라면 O가 이겼습니다.";
//!
//! let sentences = sentence::parse(text).expect("it is spelt cleanly");
//! let tree = Tree::parse(sentences).expect("every chain is closed");
//! let results = tree.results();
//! let weights = weights::solve(&results).expect("the rule has weights");
//! let rule = Rule::Weights(weights);
//! let module = Module { rule, havana: Mark::X, caveats: Caveats::default() };
//!
//! assert!(module.source().contains("pub const WEIGHTS: [u32; 16] = [1, 2, 1, 1,"));
//! ```
//!
//! [`grow`] goes the other way, from weights to a tree. [`published`] holds what the setter has told
//! of the real rule.
//!
//! Only the `kipagen` crate promises a stable API. This one may change in any release.

pub mod board;
pub mod emit;
pub mod grow;
pub mod published;
pub mod sentence;
pub mod testing;
pub mod tree;
pub mod weights;
