//! Prints tokens with the fewest spaces that leave their meaning unchanged.

use proc_macro2::{Delimiter, Literal, Spacing, Span, TokenStream, TokenTree};
use syn::Lit;

use crate::names::std_macros::StdMacros;
use crate::tokens::{is_punct, is_word, macro_name, mentions, string};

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
    with_offsets(tokens).0
}

/// The text, and the byte at which each token starts in it.
pub fn with_offsets(tokens: TokenStream) -> (String, Vec<(usize, Span)>) {
    let mut printer = Printer {
        text: String::new(),
        offsets: vec![],
        quotes: quotes_arguments(tokens.clone()),
        standard: StdMacros::of(tokens.clone()),
    };
    printer.stream(&Vec::from_iter(tokens), Mode::Code);
    (printer.text, printer.offsets)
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
    offsets: Vec<(usize, Span)>,
    /// Whether one of the program's macros may turn its arguments into text.
    quotes: bool,
    standard: StdMacros,
}

impl Printer {
    fn stream(&mut self, tokens: &[TokenTree], mode: Mode) {
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[..index];
            let was_spaced = |last: &TokenTree| {
                let joint =
                    matches!(last, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
                !joint && last.span().end() != token.span().start()
            };
            if mode == Mode::Quoted && before.last().is_some_and(was_spaced)
                || needs_space(before, token, tokens.get(index + 1), mode)
            {
                self.text.push(' ');
            }
            self.offsets.push((self.text.len(), token.span()));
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
        let mut tokens = Vec::from_iter(group.stream());
        let padded = mode == Mode::Quoted
            && open == '{'
            && tokens.first().is_some_and(|first| first.span().start() != group.span_open().end());
        if mode == Mode::Code && (open != '(' || is_list(&tokens)) {
            tokens.pop_if(|last| is_punct(Some(last), ','));
        }
        let padding = if padded { " " } else { "" };
        self.text.push(open);
        self.text += padding;
        self.stream(&tokens, mode);
        self.text += padding;
        self.offsets.push((self.text.len(), group.span_close()));
        self.text.push(close);
    }
}

/// Whether round brackets surely hold several things. `(a,)` needs its comma, and so may a tuple
/// whose other commas belong to generics or to a closure.
fn is_list(tokens: &[TokenTree]) -> bool {
    let is_mark =
        |token: &TokenTree| ['<', '|', ','].iter().any(|&mark| is_punct(Some(token), mark));
    let first = tokens.iter().position(is_mark);
    first.is_some_and(|at| is_punct(tokens.get(at), ',') && at + 1 < tokens.len())
}

/// A literal keeps its spelling, which a macro's rule may match, unless that breaks the line.
fn on_one_line(literal: &Literal) -> String {
    let respelt = match Lit::new(literal.clone()) {
        _ if !literal.to_string().contains(char::is_control) => literal.clone(),
        Lit::Str(text) => string(&text.value(), literal),
        Lit::ByteStr(bytes) => Literal::byte_string(&bytes.value()),
        Lit::CStr(text) => Literal::c_string(&text.value()),
        _ => literal.clone(),
    };
    respelt.to_string()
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
    fn a_last_comma_goes_unless_it_makes_a_tuple() {
        assert_eq!(printed("f([1,],S{a,},)"), "f([1],S{a})");
        for source in ["(a,)", "(A<B,C>,)", "(|a,b|1,)", "m!([a,])"] {
            assert_eq!(printed(source), source);
        }
    }

    #[test]
    fn text_stays_on_one_line_and_as_ascii_as_it_was() {
        assert_eq!(printed("[r\"a\nb\",b\"\n\"]"), r#"["a\nb",b"\n"]"#);
        assert_eq!(printed("[\"\\u{d55c}\n\",\"글\n\"]"), r#"["\u{d55c}\n","글\n"]"#);
    }

    #[test]
    fn quoted_code_keeps_its_spaces() {
        assert_eq!(printed("stringify ! (a  + b,c)"), "stringify!(a + b,c)");
    }
}
