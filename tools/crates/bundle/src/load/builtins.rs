//! Expands the built-in macros whose value depends on the file that they stand in.

use std::path::Path;

use anyhow::Result;
use proc_macro2::{Delimiter, Group, Ident, LineColumn, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::loader::{Loader, folder_of};
use crate::source_map::shown;
use crate::tokens::{is_punct, macro_name, std_call_start, with_tokens};

pub const NAMES: &[&str] = &["include", "include_str", "include_bytes", "line", "column", "file"];

pub fn expand(tokens: TokenStream, path: &Path, loader: &mut Loader) -> Result<TokenStream> {
    Expander { path, loader, shadowed: vec![] }.stream(tokens, false)
}

struct Expander<'a, 'b> {
    path: &'a Path,
    loader: &'a mut Loader<'b>,
    /// The program's own macros so far.
    shadowed: Vec<String>,
}

impl Expander<'_, '_> {
    /// With `in_macro`, the tokens are a macro's rules. There `line!()` gives the place of the
    /// outermost call, so it can't be expanded.
    fn stream(&mut self, tokens: TokenStream, in_macro: bool) -> Result<TokenStream> {
        let mut tokens = tokens.into_iter().peekable();
        let mut out: Vec<TokenTree> = vec![];
        while let Some(token) = tokens.next() {
            let TokenTree::Group(group) = &token else {
                out.push(token);
                continue;
            };
            let name = macro_name(&out).cloned();
            let text = name.as_ref().map(Ident::to_string).unwrap_or_default();
            if text == "macro_rules" {
                self.shadowed.extend(out.last().map(TokenTree::to_string));
            }
            let is_shadowed =
                |start: usize| start + 2 == out.len() && self.shadowed.contains(&text);
            if let Some(name) = name
                && let Some(start) = std_call_start(&out)
                && !is_shadowed(start)
                && let Some(value) =
                    self.value(&name, out[start].span().start(), group, in_macro)?
            {
                out.truncate(start);
                if text == "include" && syn::parse2::<syn::File>(value.clone()).is_ok() {
                    tokens.next_if(|next| is_punct(Some(next), ';'));
                }
                out.extend(value);
            } else if text == "stringify" {
                out.push(token);
            } else {
                let contents = self.stream(group.stream(), in_macro || text == "macro_rules")?;
                out.push(with_tokens(group, contents));
            }
        }
        Ok(out.into_iter().collect())
    }

    fn value(
        &mut self,
        name: &Ident,
        start: LineColumn,
        call: &Group,
        in_macro: bool,
    ) -> Result<Option<TokenStream>> {
        let literal = match name.to_string().as_str() {
            "include" | "include_str" | "include_bytes" => {
                return self.include(name, call).map(Some);
            }
            _ if in_macro || !call.stream().is_empty() => return Ok(None),
            "line" => Literal::u32_suffixed(start.line as u32),
            "column" => Literal::u32_suffixed(start.column as u32 + 1),
            "file" => {
                let base = self.loader.settings().map_or(Path::new(""), |own| &own.base);
                Literal::string(
                    &self.path.strip_prefix(base).unwrap_or(self.path).to_string_lossy(),
                )
            }
            _ => return Ok(None),
        };
        Ok(Some(literal.into_token_stream()))
    }

    fn include(&mut self, name: &Ident, call: &Group) -> Result<TokenStream> {
        let argument = call.stream().into_iter().filter(|token| !is_punct(Some(token), ','));
        let Ok(argument) = syn::parse2::<syn::LitStr>(argument.collect()) else {
            let problem = format!("`{name}!` can be bundled only with a literal path");
            return Err(self.loader.sources.error(name.span(), problem));
        };
        let path = folder_of(self.path).join(argument.value());
        let Some(text) = self.loader.read(&path)? else {
            let problem = format!("there is no file {} to include", shown(&path));
            return Err(self.loader.sources.error(name.span(), problem));
        };
        if name == "include_str" {
            return Ok(Literal::string(&text).into_token_stream());
        } else if name == "include_bytes" {
            return Ok(Literal::byte_string(text.as_bytes()).into_token_stream());
        }
        let tokens =
            self.loader.within(&path, &text, |loader, tokens| expand(tokens, &path, loader))?;
        Ok(match syn::parse2::<syn::File>(tokens.clone()) {
            Ok(items) => quote!(#items),
            Err(_) => Group::new(Delimiter::Parenthesis, tokens).into_token_stream(),
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::{joined, refused};

    #[test]
    fn values_are_those_of_the_source() {
        let files = [
            (
                "src/main.rs",
                "fn main(){\n(line!(),std::include_str!(\"a.txt\"),include!(\"b.rs\"))}",
            ),
            ("src/a.txt", "a\r\n"),
            ("src/b.rs", "1 + 2"),
        ];
        assert_eq!(joined(&files).unwrap(), r#"fn main(){(2u32,"a\r\n",(1+2))}"#);
    }

    #[test]
    fn a_file_that_cannot_be_found_is_an_error() {
        refused(&[("main.rs", r#"fn main(){include_str!("a")}"#)], "no file a to include");
        refused(&[("main.rs", "fn main(){include_str!(concat!())}")], "a literal path");
    }
}
