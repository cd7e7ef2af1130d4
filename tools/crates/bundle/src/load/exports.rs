//! A library's `#[macro_export]` macros, which must be found at its module and not at the root.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::{Attribute, Error, File, Ident, Item, Result, parse_quote};

use crate::tokens::{for_each_leaf, is_punct, is_word, spelling};

pub struct Export {
    pub library: Ident,
    pub name: String,
    /// Brings the macro into any module, and nothing else of that name.
    pub import: Item,
    pub rules: TokenStream,
}

/// A module just below a macro, which imports that and nothing else.
struct MacroModule {
    module: Ident,
    name: Ident,
    conditions: Vec<Attribute>,
    rules: TokenStream,
    /// Whether the macro says `crate`, which means the crate of its caller.
    names_caller: bool,
}

/// Makes each exported macro reachable as `library::name`. The macro stays where it is, so that no
/// textual scope changes.
pub fn by_path(file: &mut File, library: &Ident) -> Result<Vec<Export>> {
    let source = file.to_token_stream();
    let mut exports = vec![];
    for MacroModule { module, name, conditions, rules, names_caller } in
        add_modules(&mut file.items, library, &mut 0)
    {
        if names_caller
            && has_pair(source.clone(), |one, next| {
                is_word(one, &name.to_string()) && is_punct(next, '!')
            })
        {
            let cause = "says `crate`, and its own library calls it too; write `$crate`";
            return Err(Error::new(name.span(), format!("the exported macro `{name}` {cause}")));
        }
        file.items.push(parse_quote!(#(#conditions)* pub(crate) use #module::#name;));
        let import = parse_quote!(#(#conditions)* use crate::#library::#module::#name;);
        exports.push(Export { library: library.clone(), name: spelling(&name), import, rules });
    }
    Ok(exports)
}

/// Whether some token and the one after it pass `is_pair`.
fn has_pair(
    tokens: TokenStream,
    is_pair: impl Fn(Option<&TokenTree>, Option<&TokenTree>) -> bool,
) -> bool {
    let mut last = None;
    let mut found = false;
    for_each_leaf(tokens, &mut |leaf| {
        found |= is_pair(last.as_ref(), Some(&leaf));
        last = Some(leaf);
    });
    found
}

/// Adds a `MacroModule` for each exported macro among or below `items`, and makes it visible there.
fn add_modules(items: &mut Vec<Item>, library: &Ident, count: &mut usize) -> Vec<MacroModule> {
    let conditions = |attrs: &[Attribute]| -> Vec<Attribute> {
        let own = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
        own.map(|attr| Attribute { style: syn::AttrStyle::Outer, ..attr.clone() }).collect()
    };
    let is_export = |attr: &Attribute| attr.path().is_ident("macro_export");
    let mut modules = vec![];
    for mut item in std::mem::take(items) {
        let mut added: Vec<Item> = vec![];
        match &mut item {
            Item::Macro(syn::ItemMacro { ident: Some(name), attrs, mac, .. })
                if attrs.iter().any(is_export) =>
            {
                attrs.retain(|attr| !is_export(attr));
                *count += 1;
                let module = format_ident!("{library}_macro_{count}");
                let conditions = conditions(attrs);
                added.push(parse_quote!(#(#conditions)* pub mod #module { pub(crate) use #name; }));
                let names_caller = has_pair(mac.tokens.clone(), |one, next| {
                    is_word(next, "crate") && !is_punct(one, '$') && !is_word(one, "pub")
                });
                modules.push(MacroModule {
                    module,
                    name: name.clone(),
                    rules: mac.tokens.clone(),
                    conditions,
                    names_caller,
                });
            }
            Item::Mod(syn::ItemMod { ident, attrs, content: Some((_, inner)), .. }) => {
                for mut inner_module in add_modules(inner, library, count) {
                    inner_module.conditions.extend(conditions(attrs));
                    let MacroModule { module, conditions, .. } = &inner_module;
                    added.push(parse_quote!(#(#conditions)* pub use #ident::#module;));
                    modules.push(inner_module);
                }
            }
            _ => {}
        }
        items.push(item);
        items.extend(added);
    }
    modules
}
