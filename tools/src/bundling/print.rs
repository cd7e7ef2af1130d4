//! Prints tokens with the fewest spaces that leave their meaning unchanged.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::forms::macros::Standard;
use super::passes::literals;
use super::tokens::{is_word, macro_name, mentions};

/// The pairs of symbols that the lexer would read as one token, or as a comment.
const GLUED: &str = ":: -> => <- == != <= >= && || << >> += -= *= /= %= ^= &= |= .. .= // /* ##";

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// The parser splits `>>` and `&&` where the grammar calls for it.
    Code,
    /// A macro may tell `> >` from `>>`.
    Macro,
    /// `stringify!` shows where the source had spaces.
    Quoted,
}

pub fn compact(tokens: TokenStream) -> String {
    let (quotes, standard) = (quotes_arguments(tokens.clone()), Standard::of(tokens.clone()));
    let mut printer = Printer { text: String::new(), quotes, standard };
    printer.stream(tokens, Mode::Code);
    printer.text
}

/// Whether one of the program's macros may turn its arguments into text.
fn quotes_arguments(tokens: TokenStream) -> bool {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    tokens.iter().enumerate().any(|(index, token)| match token {
        TokenTree::Group(rules)
            if macro_name(&tokens[..index]).is_some_and(|name| name == "macro_rules") =>
        {
            mentions(rules.stream(), &["stringify", "dbg"])
        }
        TokenTree::Group(group) => quotes_arguments(group.stream()),
        _ => false,
    })
}

struct Printer {
    text: String,
    quotes: bool,
    standard: Standard,
}

impl Printer {
    fn stream(&mut self, tokens: TokenStream, mode: Mode) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[..index];
            let was_spaced = |last: &TokenTree| {
                let joint = matches!(last, TokenTree::Punct(p) if p.spacing() == Spacing::Joint);
                !joint && last.span().end() != token.span().start()
            };
            if mode == Mode::Quoted && before.last().is_some_and(was_spaced)
                || needs_space(before, token, tokens.get(index + 1), mode)
            {
                self.text.push(' ');
            }
            match token {
                TokenTree::Group(group) => self.group(group, self.mode_within(before, mode)),
                TokenTree::Literal(literal) if mode != Mode::Quoted => {
                    self.text += &on_one_line(literal);
                }
                _ => self.text += &token.to_string(),
            }
        }
    }

    fn mode_within(&self, before: &[TokenTree], outer: Mode) -> Mode {
        match macro_name(before) {
            Some(name) if name == "stringify" || name == "dbg" => Mode::Quoted,
            Some(name) if self.standard.contains(&name.to_string()) => outer,
            Some(_) if self.quotes => Mode::Quoted,
            Some(_) if outer == Mode::Code => Mode::Macro,
            _ => outer,
        }
    }

    fn group(&mut self, group: &proc_macro2::Group, mode: Mode) {
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis | Delimiter::None => ('(', ')'),
            Delimiter::Brace => ('{', '}'),
            Delimiter::Bracket => ('[', ']'),
        };
        let padded = mode == Mode::Quoted
            && group.delimiter() == Delimiter::Brace
            && group
                .stream()
                .into_iter()
                .next()
                .is_some_and(|first| first.span().start() != group.span_open().end());
        self.text.push(open);
        self.text.extend(padded.then_some(' '));
        self.stream(group.stream(), mode);
        self.text.extend(padded.then_some(' '));
        self.text.push(close);
    }
}

/// Within a macro a literal keeps its spelling, which a rule may match, unless it breaks the line.
fn on_one_line(literal: &proc_macro2::Literal) -> String {
    let text = literal.to_string();
    let respell = || literals::shortest(&syn::Lit::new(literal.clone()));
    let respelt = text.contains(char::is_control).then(respell).flatten();
    respelt.map_or(text, |literal| literal.to_string())
}

fn needs_space(
    before: &[TokenTree],
    next: &TokenTree,
    after: Option<&TokenTree>,
    mode: Mode,
) -> bool {
    use TokenTree::{Group, Ident, Literal, Punct};
    let Some((last, earlier)) = before.split_last() else { return false };
    match (last, next) {
        (Group(_), _) | (_, Group(_)) => false,
        (Ident(_), Ident(_) | Literal(_)) | (Literal(_), Ident(_)) => true,
        // Since edition 2021, a word before a quote or a hash is a reserved prefix.
        (Ident(_), Punct(next)) => matches!(next.as_char(), '\'' | '#'),
        (Literal(_), Literal(_)) => true,
        (Literal(last), Punct(next)) => {
            let text = last.to_string();
            let is_number = text.starts_with(|first: char| first.is_ascii_digit());
            match next.as_char() {
                '#' => !is_number,
                '.' if text.ends_with('.') => true,
                // `0 .1` is not `0.1`, but `0..1` and `0.max(1)` are safe.
                '.' => {
                    is_number
                        && next.spacing() == Spacing::Alone
                        && !matches!(after, Some(Ident(_)))
                }
                _ => false,
            }
        }
        (Punct(last), Literal(next)) => last.as_char() == '#' && next.to_string().starts_with('"'),
        (Punct(_), Ident(_)) => false,
        (Punct(last), Punct(_)) if last.spacing() == Spacing::Joint => false,
        (Punct(last), Punct(next)) => match (last.as_char(), next.as_char()) {
            ('>', '>' | '=') if mode == Mode::Code => false,
            ('&', '&') | ('|', '|') if mode == Mode::Code && starts_operand(earlier.last()) => {
                false
            }
            (last, next) => GLUED.split(' ').any(|pair| pair.chars().eq([last, next])),
        },
    }
}

/// Whether an operand, and not an operator, must come after `token`.
fn starts_operand(token: Option<&TokenTree>) -> bool {
    match token {
        Some(TokenTree::Punct(punct)) => matches!(punct.as_char(), '=' | ',' | '|' | ':' | ';'),
        _ => token.is_none() || is_word(token, "move") || is_word(token, "for"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(source: &str) -> String {
        compact(source.parse().unwrap())
    }

    #[test]
    fn needless_spaces_go() {
        assert_eq!(
            printed("let x : A < B < C > > = & & y . 0 . max ( 1 .. 2 ) ;"),
            "let x:A<B<C>>=&&y.0.max(1..2);"
        );
    }

    #[test]
    fn needed_spaces_stay() {
        for source in [
            "a< -b",
            "a& &b",
            "a/ *b",
            "a: ::b",
            "t.0 .1",
            "1. ..2",
            "match \"a\"",
            "break 'x 'y'",
            "\"a\" as",
            "m!(> >)",
        ] {
            assert_eq!(printed(source), source);
        }
    }

    #[test]
    fn quoted_code_keeps_its_spaces() {
        assert_eq!(printed("stringify ! (a  + b,c)"), "stringify!(a + b,c)");
    }
}
