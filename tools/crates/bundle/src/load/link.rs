//! Makes each library a module of the program, with every name found just where it was before.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{File, Ident, Item, Result, Visibility, parse_quote};

use super::exports::{self, Export};
use super::member::Member;
use crate::items;
use crate::names::std_names;
use crate::tokens::{
    ends_with_colons, is_punct, is_segment, is_word, macro_name, mentions, spelling, with_tokens,
    words,
};
use crate::uses::{self, Import};

/// What a crate calls each library, and that one's module.
type Libraries = Vec<(String, Ident)>;

/// The first member is the program. Also gives the rules of all the macros that the others export.
pub fn join(mut members: Vec<Member>) -> Result<(File, TokenStream)> {
    if members.len() == 1 {
        return Ok((members.remove(0).file, TokenStream::new()));
    }
    let modules = module_names(&members);
    let libraries = |member: &Member| -> Libraries {
        let named = member.dependencies.iter();
        named
            .filter_map(|(name, index)| Some((name.clone(), modules.get(index)?.clone())))
            .collect()
    };
    let mut exports = vec![];
    let mut in_macros = HashSet::new();
    for member in &mut members {
        let module = modules.get(&member.index);
        let paths = CratePaths { module, libraries: &libraries(member) };
        member.file = syn::parse2(paths.stream(member.file.to_token_stream(), None))?;
        uses::split(&mut member.file);
        if let Some(module) = module {
            exports.extend(exports::by_path(&mut member.file, module)?);
        }
        items::edit_lists(&mut member.file, |items| {
            for item in items.iter().filter(|item| matches!(item, Item::Macro(_))) {
                in_macros.extend(words(item.to_token_stream()));
            }
        });
    }
    for member in &mut members {
        let module = modules.get(&member.index);
        let mut libraries = libraries(member);
        if let Some(module) = module {
            libraries.push(("self".to_owned(), module.clone()));
        }
        let mut externs =
            Externs { libraries, exports: &exports, in_macros: &in_macros, macros: vec![] };
        externs.connect(&mut member.file, module.is_none());
    }
    let mut root = members.remove(0).file;
    for member in members {
        embed(member.file, &modules[&member.index], &mut root);
    }
    Ok((root, exports.into_iter().map(|export| export.rules).collect()))
}

/// A name for each library's module, by the library's index, that nothing at the root has.
fn module_names(members: &[Member]) -> HashMap<usize, Ident> {
    let mut taken: HashSet<String> = members[0].file.items.iter().filter_map(type_name).collect();
    let mut modules = HashMap::new();
    for library in &members[1..] {
        let mut name = library.name.clone();
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        modules.insert(library.index, format_ident!("{name}"));
    }
    modules
}

/// Puts the library above the program's own items, so that it sees none of their macros.
fn embed(mut library: File, module: &Ident, root: &mut File) {
    for item in &mut library.items {
        // Only at the root does `extern crate alloc` serve the whole crate.
        if let Item::ExternCrate(outside) = item
            && std_names::is_crate(&spelling(&outside.ident))
        {
            outside.attrs.retain(|attr| !attr.path().is_ident("macro_use"));
            let is_same = |other: &Item| {
                let Item::ExternCrate(other) = other else { return false };
                other.ident == outside.ident && other.rename == outside.rename
            };
            if !root.items.iter().any(is_same) {
                root.items.push(Item::ExternCrate(outside.clone()));
            }
        }
    }
    let named = |names: [&'static str; 2]| {
        library.attrs.iter().filter(move |attr| names.iter().any(|name| attr.path().is_ident(name)))
    };
    root.attrs.extend(named(["feature", "recursion_limit"]).cloned());
    let attrs = named(["allow", "cfg"]);
    let items = &library.items;
    root.items.insert(0, parse_quote!(mod #module { #(#attrs)* #(#items)* }));
}

/// The name of an item that would hide a crate.
fn type_name(item: &Item) -> Option<String> {
    match item {
        Item::Fn(_) | Item::Macro(_) | Item::Const(_) | Item::Static(_) => None,
        _ => items::name(item).map(spelling),
    }
}

/// Rewrites `crate` and `pub(crate)` in a library, and `::library` anywhere.
struct CratePaths<'a> {
    module: Option<&'a Ident>,
    libraries: &'a [(String, Ident)],
}

impl CratePaths<'_> {
    /// `export` is the attribute of the exported macro whose rules these tokens are in. There, only
    /// `$crate` means the library.
    fn stream(&self, tokens: TokenStream, export: Option<&Group>) -> TokenStream {
        let module = self.module;
        let mut out: Vec<TokenTree> = vec![];
        // A `#[macro_export]` whose macro is still to come.
        let mut pending = None;
        for token in tokens {
            let at = |back: usize| out.get(out.len().wrapping_sub(back));
            match &token {
                TokenTree::Group(group)
                    if is_word(at(1), "pub")
                        && matches!(&*group.stream().to_string(), "crate" | "in crate") =>
                {
                    if module.is_some() && export.is_none() {
                        out.push(with_tokens(group, quote!(in crate::#module)));
                    } else {
                        out.push(token);
                    }
                }
                TokenTree::Group(group) => {
                    let name = macro_name(&out).map(spelling);
                    let rules =
                        if name.as_deref() == Some("macro_rules") { pending.take() } else { None };
                    let is_inner = export.is_some_and(|attribute| {
                        mentions(attribute.stream(), &["local_inner_macros"])
                    });
                    if is_inner && name.is_some() && !is_punct(at(3), ':') && !is_punct(at(3), '$')
                    {
                        out.splice(out.len() - 2..out.len() - 2, quote!($crate::#module::));
                    }
                    if module.is_some()
                        && group.delimiter() == Delimiter::Bracket
                        && mentions(group.stream(), &["macro_export"])
                    {
                        pending = Some(group.clone());
                    }
                    out.push(with_tokens(
                        group,
                        self.stream(group.stream(), rules.as_ref().or(export)),
                    ));
                }
                TokenTree::Ident(word) if word == "crate" && module.is_some() => {
                    let is_own =
                        !is_word(at(1), "extern") && (export.is_none() || is_punct(at(1), '$'));
                    out.extend(if is_own { quote!(#word::#module) } else { quote!(#word) });
                }
                TokenTree::Ident(word)
                    if ends_with_colons(&out) && !is_segment(at(3)) && !is_punct(at(3), '>') =>
                {
                    let library = self.libraries.iter().find(|(name, _)| word == name);
                    if library.is_some() {
                        out.insert(out.len() - 2, Ident::new("crate", Span::call_site()).into());
                    }
                    out.push(library.map_or(word, |(_, module)| module).clone().into());
                }
                _ => out.push(token),
            }
        }
        out.into_iter().collect()
    }
}

/// Imports into each module of one crate what it used to find in the extern prelude.
struct Externs<'a> {
    libraries: Libraries,
    exports: &'a [Export],
    /// The words in macros, any of which a call may bring into any module.
    in_macros: &'a HashSet<String>,
    /// What `#[macro_use] extern crate` brings.
    macros: Vec<&'a Export>,
}

impl Externs<'_> {
    fn module(&self, name: &Ident) -> Option<Ident> {
        self.libraries.iter().find(|(known, _)| name == known).map(|(_, module)| module.clone())
    }

    fn connect(&mut self, file: &mut File, is_root: bool) {
        for item in &file.items {
            let Item::ExternCrate(library) = item else { continue };
            let Some(module) = self.module(&library.ident) else { continue };
            for attr in library.attrs.iter().filter(|attr| attr.path().is_ident("macro_use")) {
                let list = attr.meta.require_list().map(|list| words(list.tokens.clone())).ok();
                let is_listed =
                    |export: &&Export| list.as_ref().is_none_or(|all| all.contains(&export.name));
                let own = self.exports.iter().filter(|export| export.library == module);
                self.macros.extend(own.filter(is_listed));
            }
            self.libraries
                .extend(library.rename.as_ref().map(|(_, alias)| (spelling(alias), module)));
        }
        self.visit_file_mut(file);
        self.import(&mut file.items);
        // The libraries' modules stand at the root, where an import of one would clash with it.
        if is_root {
            file.items.retain(|item| !imports_from_root_under_its_name(item));
        }
    }

    fn import(&self, items: &mut Vec<Item>) {
        let own = items.iter().filter(|item| !matches!(item, Item::Mod(_)));
        let said = words(quote!(#(#own)*));
        let is_said = |name: &String| said.contains(name) || self.in_macros.contains(name);
        let imports = |items: &[Item], name: &String, test: &dyn Fn(&Import) -> bool| {
            let fits = |import: Import| import.binding().as_ref() == Some(name) && test(&import);
            items.iter().any(|item| matches!(item, Item::Use(item) if fits(Import::of(item))))
        };
        for (name, module) in &self.libraries {
            if !is_said(name) || name == "self" || name == "_" {
                continue;
            }
            let is_hidden = items.iter().any(|item| type_name(item).as_ref() == Some(name));
            if is_hidden || imports(items, name, &is_from_root) {
                continue;
            }
            if module == name {
                items.push(parse_quote!(use crate::#module;));
            } else {
                let alias = format_ident!("{name}");
                items.push(parse_quote!(use crate::#module as #alias;));
            }
        }
        // A macro may have the name of its library, whose import does not bring the macro.
        let is_imported = |export: &Export| {
            imports(items, &export.name, &|own| {
                own.path.get(1..) != Some(std::slice::from_ref(&export.library))
            })
        };
        let wanted =
            self.macros.iter().filter(|export| is_said(&export.name) && !is_imported(export));
        let wanted: Vec<Item> = wanted.map(|export| export.import.clone()).collect();
        items.extend(wanted);
    }
}

/// Whether it has the form `crate::name`.
fn is_from_root(import: &Import) -> bool {
    import.path.len() == 2 && import.path[0] == "crate"
}

fn imports_from_root_under_its_name(item: &Item) -> bool {
    let Item::Use(item) = item else { return false };
    let import = Import::of(item);
    is_from_root(&import) && import.binding() == Some(import.target())
}

impl VisitMut for Externs<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        visit_mut::visit_item_mut(self, item);
        if let Item::ExternCrate(library) = item
            && let Some(module) = self.module(&library.ident)
        {
            let vis = &library.vis;
            let name = library.rename.as_ref().map_or(&library.ident, |(_, alias)| alias);
            let attrs = library.attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
            *item = parse_quote!(#(#attrs)* #vis use crate::#module as #name;);
        }
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => self.import(items),
            Item::Use(item) => {
                let mut import = Import::of(item);
                if let [name] = &import.path[..]
                    && !import.glob
                    && name != "self"
                    && let Some(module) = self.module(name)
                {
                    import.alias.get_or_insert(name.clone());
                    import.path = vec![Ident::new("crate", Span::call_site()), module];
                }
                import.alias.take_if(|alias| import.path.last() == Some(alias));
                item.tree = import.tree();
                // Neither a library nor its macros are public any longer.
                let is_inlined = self.exports.iter().any(|export| export.name == import.target())
                    || self.libraries.iter().any(|(_, module)| import.path.last() == Some(module));
                if is_inlined && matches!(item.vis, Visibility::Public(_)) {
                    item.vis = parse_quote!(pub(crate));
                }
            }
            _ => {}
        }
    }
}
