//! Finds what no single line of source can do the same way.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, File, Ident, Result};

use crate::load::strip;
use crate::names::std_names;
use crate::names::symbols::Symbols;
use crate::project::Project;
use crate::tokens::{for_each_leaf, is_punct, is_word, macro_name, spelling};
use crate::uses::Import;

/// Refuses a path into a crate that is not in the bundle, since the judge has only std.
pub fn outside_crates(file: &mut File, symbols: &Symbols, project: &Project) -> Result<()> {
    let mut roots = PathRoots { symbols, project, outside: None };
    roots.visit_file_mut(file);
    let Some(name) = roots.outside else { return Ok(()) };
    let message = match project.outside.iter().find(|(known, _)| name == known) {
        Some((_, reason)) => format!("cannot inline the dependency `{name}`, which {reason}"),
        None => format!(
            "`{name}` is not std or a module of this program, and a bundle cannot use an outside \
             crate; if you have its source, pass `--crate {name}=FILE`"
        ),
    };
    Err(Error::new(name.span(), message))
}

struct PathRoots<'a> {
    symbols: &'a Symbols,
    project: &'a Project,
    outside: Option<Ident>,
}

impl PathRoots<'_> {
    fn check(&mut self, root: &Ident) {
        let symbols = self.symbols;
        let name = spelling(root);
        let binds =
            |import: &Import| import.path.len() > 1 && import.binding().as_ref() == Some(&name);
        let is_known = !name.starts_with(char::is_lowercase)
            || ["crate", "self", "super"].contains(&&*name)
            || symbols.items.contains(&name)
            || symbols.may_be_std(&name)
            || symbols.imports.iter().any(binds)
            // A macro may declare or import it.
            || symbols.in_macros.contains(&name)
                && (symbols.in_macros.contains("mod") || symbols.in_macros.contains("use"));
        if !is_known {
            self.outside.get_or_insert_with(|| root.clone());
        }
    }
}

/// Skips what is compiled only under some condition, as the judge may never see it.
impl VisitMut for PathRoots<'_> {
    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        if !strip::is_conditional(&strip::attributes(|probe| probe.visit_item_mut(item))) {
            visit_mut::visit_item_mut(self, item);
        }
    }

    fn visit_stmt_mut(&mut self, stmt: &mut syn::Stmt) {
        if !strip::is_conditional(&strip::attributes(|probe| probe.visit_stmt_mut(stmt))) {
            visit_mut::visit_stmt_mut(self, stmt);
        }
    }

    fn visit_attribute_mut(&mut self, attr: &mut syn::Attribute) {
        for_each_leaf(attr.to_token_stream(), &mut |leaf| match leaf {
            TokenTree::Ident(word) if self.project.outside.iter().any(|(name, _)| word == name) => {
                self.check(&word)
            }
            _ => {}
        });
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.visit_path_mut(&mut call.path);
        if let Some(mut arguments) = self.symbols.std_macros.arguments(call) {
            self.visit_expr_mut(&mut arguments);
        }
    }

    fn visit_item_extern_crate_mut(&mut self, item: &mut syn::ItemExternCrate) {
        if !std_names::is_crate(&spelling(&item.ident)) && item.ident != "self" {
            self.outside.get_or_insert_with(|| item.ident.clone());
        }
    }

    fn visit_item_use_mut(&mut self, item: &mut syn::ItemUse) {
        let import = Import::of(item);
        if import.path.len() + usize::from(import.glob) > 1 {
            self.check(&import.path[0]);
        }
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        if path.segments.len() > 1 {
            self.check(&path.segments[0].ident);
        }
        visit_mut::visit_path_mut(self, path);
    }
}

/// Refuses code that asks for its own place in the source, which bundling changes. Printing the
/// place to standard error is allowed, since the judge does not read that.
pub fn places(file: &File, symbols: &Symbols, has_crate_names: bool) -> Result<()> {
    let mut asking = vec!["line", "column", "file"];
    if has_crate_names {
        asking.push("module_path");
    }
    let is_aliased = |import: &&Import| {
        let target = import.target();
        import.alias.is_some()
            && !symbols.items.contains(&target)
            && (asking.contains(&&*target) || target == "Location")
    };
    if let Some(name) =
        symbols.imports.iter().find(is_aliased).and_then(|import| import.path.last())
    {
        return Err(Error::new(
            name.span(),
            format!("`{name}` can't be bundled under another name"),
        ));
    }
    find_places(file.to_token_stream(), symbols, &asking, false)
}

fn find_places(
    tokens: TokenStream,
    symbols: &Symbols,
    asking: &[&str],
    in_macro: bool,
) -> Result<()> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        let after = |steps: usize| tokens.get(index + steps);
        let name = macro_name(before).map(spelling);
        let of_std = name.as_deref().filter(|name| !symbols.macros.contains(*name));
        let (place, culprit) = match (token, of_std) {
            (
                TokenTree::Group(_),
                Some("eprint" | "eprintln" | "panic" | "unreachable" | "stringify"),
            ) => continue,
            (TokenTree::Group(_), Some(name)) if asking.contains(&name) => {
                let within = if in_macro { " inside a macro" } else { "" };
                (&before[index - 2], format!("`{name}!()`{within}"))
            }
            (TokenTree::Group(group), _) => {
                find_places(group.stream(), symbols, asking, in_macro || name.is_some())?;
                continue;
            }
            _ if is_word(Some(token), "Location") && is_word(after(3), "caller") => {
                (token, "`Location::caller()`".to_owned())
            }
            _ if in_macro
                && is_word(Some(token), "mod")
                && is_punct(after(2 + usize::from(is_punct(after(1), '$'))), ';') =>
            {
                let message = "a module that a macro declares can't be found; declare it outside";
                return Err(Error::new(token.span(), message));
            }
            _ => continue,
        };
        let message = format!("{culprit} would give another value once the program is one line");
        return Err(Error::new(place.span(), message));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::tests::{joined, refused};

    #[test]
    fn an_outside_crate_is_named() {
        refused(&[("main.rs", "fn main(){}\nuse rand::Rng;")], "main.rs:2:5: `rand` is not std");
        refused(&[("main.rs", "fn main(){print!(\"{}\", num::one())}")], "`num` is not std");
        refused(&[("main.rs", "extern crate libc;fn main(){}")], "`libc` is not std");
        joined(&[(
            "main.rs",
            "#[cfg(windows)]use winapi::x;use std::io;fn main(){io::stdin();u8::MAX}",
        )])
        .unwrap();
    }

    #[test]
    fn line_numbers_may_only_be_diagnostics() {
        refused(
            &[("main.rs", "macro_rules!m{()=>{line!()}}fn main(){}")],
            "`line!()` inside a macro",
        );
        refused(
            &[("main.rs", "fn main(){std::panic::Location::caller()}")],
            "`Location::caller()`",
        );
        refused(&[("main.rs", "use std::line as l;fn main(){l!()}")], "1:10: `line` can't be");
        refused(
            &[("main.rs", "macro_rules!m{($n:ident)=>{mod $n;}}fn main(){}")],
            "1:28: a module",
        );
        joined(&[("main.rs", "macro_rules!m{()=>{eprint!(\"{}\",line!())}}fn main(){}")]).unwrap();
    }
}
