//! A bundle that is being checked, and the way back from rustc's places in it to the user's files.

use std::collections::BTreeSet;
use std::path::{self, Path};

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;

use super::compiler::{BUNDLE_FILE, spans};
use crate::passes::Pass;
use crate::print;
use crate::program::Program;
use crate::source_map::TokenOrigin;

pub struct DraftBundle<'a> {
    pub program: &'a Program<'a>,
    pub tokens: TokenStream,
    pub text: String,
    /// Where each token starts in the text.
    offsets: Vec<(usize, Span)>,
}

impl<'a> DraftBundle<'a> {
    pub fn new(program: &'a Program, passes: &[Pass]) -> Result<DraftBundle<'a>> {
        Ok(DraftBundle::of_tokens(program, program.shortened(passes)?.to_token_stream()))
    }

    pub fn of_tokens(program: &'a Program, tokens: TokenStream) -> DraftBundle<'a> {
        let (text, offsets) = print::with_offsets(tokens.clone());
        DraftBundle { program, tokens, text, offsets }
    }

    /// What a diagnostic about this text points at, the main place first.
    pub fn origins(&self, diagnostic: &Diagnostic) -> Vec<TokenOrigin<'a>> {
        let in_text = spans(diagnostic).into_iter().filter(|span| span.file_name == BUNDLE_FILE);
        in_text.filter_map(|span| self.origin_at(span.byte_start as usize)).collect()
    }

    /// A token that the bundler made counts as the last one before it that the user wrote.
    fn origin_at(&self, offset: usize) -> Option<TokenOrigin<'a>> {
        let count = self.offsets.partition_point(|&(start, _)| start <= offset);
        self.offsets[..count].iter().rev().find_map(|&(_, span)| self.program.sources.origin(span))
    }

    /// The tokens of one crate that are in this bundle.
    pub fn kept_of(&self, owner: usize) -> Kept<'a> {
        let origins =
            self.offsets.iter().filter_map(|&(_, span)| self.program.sources.origin(span));
        Kept(origins.filter(|origin| origin.owner == owner).collect())
    }
}

pub struct Kept<'a>(BTreeSet<TokenOrigin<'a>>);

impl<'a> Kept<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, origin: &TokenOrigin) -> bool {
        self.0.contains(origin)
    }

    /// What a diagnostic about the crate's own files points at. `None` if that has been pruned.
    pub fn origin(&self, diagnostic: &Diagnostic) -> Option<TokenOrigin<'a>> {
        spans(diagnostic).into_iter().find_map(|span| self.first_within(span))
    }

    fn first_within(&self, span: &DiagnosticSpan) -> Option<TokenOrigin<'a>> {
        let range = (span.line_start, span.column_start)..(span.line_end, span.column_end);
        let is_within = |origin: &TokenOrigin| {
            range.contains(&(origin.line, origin.column))
                && path::absolute(origin.path).is_ok_and(|path| path == Path::new(&span.file_name))
        };
        self.0.iter().copied().find(is_within)
    }
}
