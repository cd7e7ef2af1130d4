//! Where a source file's bytes go.

use std::path::Path;

use anyhow::Result;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{ImplItem, Item};

use crate::load::{loader, nesting};
use crate::source_map::{located, shown};
use crate::{items, print};

/// The items of `text`, each with its size as written, and then whatever lies between them.
/// Modules and `impl` blocks are taken apart. The sizes add up to the length of `text`.
pub fn breakdown(path: &Path, text: &str) -> Result<Vec<(String, usize)>> {
    nesting::on_stack(|depth| parts(&shown(path), text, depth))
}

fn parts(name: &str, text: &str, depth: usize) -> Result<Vec<(String, usize)>> {
    let file: syn::File = syn::parse2(loader::lex(name, text, depth)?)
        .map_err(|error| located(name, error.span(), error))?;
    let mut parts = vec![];
    // The lexer saw each CRLF as one byte.
    let crlf = text.contains("\r\n");
    let size = |code: &dyn ToTokens| {
        let span = code.span();
        span.byte_range().len() + if crlf { span.end().line - span.start().line } else { 0 }
    };
    list(&file.items, "", &size, &mut parts);
    parts.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
    let rest = text.len().saturating_sub(parts.iter().map(|(_, bytes)| bytes).sum());
    if rest > 0 {
        parts.push(("(between items)".to_owned(), rest));
    }
    Ok(parts)
}

fn list(
    items: &[Item],
    prefix: &str,
    size: &dyn Fn(&dyn ToTokens) -> usize,
    parts: &mut Vec<(String, usize)>,
) {
    let text = |code: &dyn ToTokens| print::compact(code.to_token_stream());
    for item in items {
        let name = items::name(item).map(|name| format!("{prefix}{name}")).unwrap_or_default();
        let first_inner = parts.len();
        let label = match item {
            Item::Mod(module) => {
                let inner = module.content.as_ref().map_or(&[][..], |(_, items)| items);
                list(inner, &format!("{name}::"), size, parts);
                format!("mod {name}")
            }
            Item::Impl(block) => {
                let owner = format!("{prefix}{}", text(&block.self_ty));
                for method in &block.items {
                    if let ImplItem::Fn(method) = method {
                        parts.push((format!("fn {owner}::{}", method.sig.ident), size(method)));
                    }
                }
                let of = block.trait_.as_ref().map(|(path, _)| format!("{} for ", text(path)));
                format!("impl {}{owner}", of.unwrap_or_default())
            }
            Item::Use(item) => format!("use {}", text(&item.tree)),
            Item::Macro(item) if item.ident.is_none() => format!("{}!", text(&item.mac.path)),
            Item::Macro(_) => format!("macro_rules! {name}"),
            Item::Const(_) => format!("const {name}"),
            Item::Enum(_) => format!("enum {name}"),
            Item::Fn(_) => format!("fn {name}"),
            Item::Static(_) => format!("static {name}"),
            Item::Struct(_) => format!("struct {name}"),
            Item::Trait(_) => format!("trait {name}"),
            Item::Type(_) => format!("type {name}"),
            Item::Union(_) => format!("union {name}"),
            _ => "extern".to_owned(),
        };
        let inner: usize = parts[first_inner..].iter().map(|(_, bytes)| bytes).sum();
        parts.push((label, size(item).saturating_sub(inner)));
    }
}
