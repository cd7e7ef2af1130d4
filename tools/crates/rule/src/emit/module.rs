//! `weights.rs`, and the shortest ways to say the same inside a submission.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::file::{Caveats, header, pretty};
use crate::board::Mark;
use crate::weights::Weights;

/// How the winner of a full board is told.
pub enum Rule {
    Weights(Weights),
    PackedTree(String),
}

pub struct Module {
    pub rule: Rule,
    pub havana: Mark,
    pub caveats: Caveats,
}

impl Module {
    pub fn source(&self) -> String {
        let strategy = if matches!(self.rule, Rule::Weights(_)) { "weights" } else { "tree" };
        let command = format!(
            "generate [TRANSCRIPT] --strategy {strategy} --havana-mark {} --out FOLDER\n\
             // With no TRANSCRIPT, that uses the record.json in FOLDER.",
            self.havana
        );
        header(&self.caveats, &command) + &pretty(self.items(self.weights_as_numbers()))
    }

    /// Sources that play the same game. Which is shortest shows once they are bundled.
    pub fn encodings(&self) -> Vec<String> {
        let weights = [Some(self.weights_as_numbers()), self.weights_as_bytes()];
        weights.into_iter().flatten().map(|weights| self.items(weights).to_string()).collect()
    }

    fn items(&self, weights: TokenStream) -> TokenStream {
        let havana = Literal::byte_character(self.havana.byte());
        let packed = match &self.rule {
            Rule::Weights(_) => "",
            Rule::PackedTree(packed) => packed,
        };
        quote! {
            /// Each cell's score, row by row. Empty if a tree decides.
            #weights
            /// The rule tree, packed. Empty if weights decide.
            pub const PACKED_TREE: &str = #packed;
            /// The mark of HAVANA, who moves first.
            pub const HAVANA_MARK: u8 = #havana;
        }
    }

    fn weights(&self) -> &[u32] {
        match &self.rule {
            Rule::Weights(weights) => &weights.0,
            Rule::PackedTree(_) => &[],
        }
    }

    fn weights_as_numbers(&self) -> TokenStream {
        let count = Literal::usize_unsuffixed(self.weights().len());
        let numbers = self.weights().iter().copied().map(Literal::u32_unsuffixed);
        quote!(pub const WEIGHTS: [u32; #count] = [#(#numbers),*];)
    }

    /// Adding a number to every weight changes no result, and can make each one a character.
    fn weights_as_bytes(&self) -> Option<TokenStream> {
        let shifted = |shift: u32| -> Option<Literal> {
            let bytes = self.weights().iter().map(|weight| u8::try_from(weight + shift).ok());
            Some(Literal::byte_string(&bytes.collect::<Option<Vec<u8>>>()?))
        };
        let count = Literal::usize_unsuffixed(self.weights().len());
        // Weights are at least 1, so none becomes a space, which an editor or a form might fold.
        let shifts = u32::from(b' ')..=u32::from(b'~');
        let bytes = shifts.filter_map(shifted).min_by_key(|bytes| bytes.to_string().len())?;
        Some(quote!(pub const WEIGHTS: &[u8; #count] = #bytes;))
    }
}
