//! Makes each library a module of the program, with every name found just where it was before.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{File, Ident, Item, Result, Visibility, parse_quote};

use super::exports::{self, Export};
use crate::items;
use crate::names::std_names;
use crate::tokens::{
    ends_with_colons, is_punct, is_segment, is_word, macro_name, mentions, spelling, with_tokens,
    words,
};
use crate::uses::{self, Import};

pub struct Member<'a> {
    pub name: String,
    pub index: usize,
    pub file: File,
    pub dependencies: &'a [(String, usize)],
}

/// The first member is the root.
pub fn join(mut members: Vec<Member>) -> Result<File> {
    if members.len() == 1 {
        return Ok(members.remove(0).file);
    }
    let mut taken: HashSet<String> = members[0].file.items.iter().filter_map(type_name).collect();
    let free = |member: &Member| {
        let mut names = (0..).map(|count| member.name.clone() + &"_".repeat(count));
        names.find(|name| taken.insert(name.clone())).map(|name| format_ident!("{name}"))
    };
    let modules: Vec<Option<Ident>> =
        [None].into_iter().chain(members[1..].iter().map(free)).collect();
    let indices: Vec<usize> = members.iter().map(|member| member.index).collect();
    let libraries = |member: &Member| -> Vec<(String, Ident)> {
        let module = |index| modules[indices.iter().position(|it| it == index)?].clone();
        let named = member.dependencies.iter();
        named.filter_map(|(name, index)| Some((name.clone(), module(index)?))).collect()
    };
    let (mut all_exports, mut in_macros) = (vec![], HashSet::new());
    for (member, module) in members.iter_mut().zip(&modules) {
        let paths = CratePaths { module: module.as_ref(), libraries: &libraries(member) };
        member.file = syn::parse2(paths.stream(member.file.to_token_stream(), None))?;
        uses::split(&mut member.file);
        if let Some(module) = module {
            all_exports.extend(exports::by_path(&mut member.file, module)?);
        }
        items::edit_lists(&mut member.file, |items| {
            for item in items.iter().filter(|item| matches!(item, Item::Macro(_))) {
                in_macros.extend(words(item.to_token_stream()));
            }
        });
    }
    for (member, module) in members.iter_mut().zip(&modules) {
        let (mut libraries, exports, in_macros) = (libraries(member), &all_exports, &in_macros);
        libraries.extend(module.clone().map(|module| ("self".to_owned(), module)));
        let mut externs = Externs { libraries, exports, in_macros, macros: vec![] };
        externs.connect(&mut member.file, module.is_none());
    }
    let mut root = members.remove(0).file;
    for (member, module) in members.into_iter().zip(&modules[1..]) {
        embed(member.file, module.as_ref(), &mut root);
    }
    Ok(root)
}

/// Above the program's own items, so that it sees none of their macros.
fn embed(mut library: File, module: Option<&Ident>, root: &mut File) {
    for item in &mut library.items {
        // Only at the root does `extern crate alloc` serve the whole crate.
        if let Item::ExternCrate(outside) = item
            && std_names::is_crate(&spelling(&outside.ident))
        {
            outside.attrs.retain(|attr| !attr.path().is_ident("macro_use"));
            let is_same = |other: &Item| matches!(other, Item::ExternCrate(other) if (&other.ident, &other.rename) == (&outside.ident, &outside.rename));
            if !root.items.iter().any(is_same) {
                root.items.push(Item::ExternCrate(outside.clone()));
            }
        }
    }
    let named = |names: [&'static str; 2]| {
        library.attrs.iter().filter(move |attr| names.iter().any(|name| attr.path().is_ident(name)))
    };
    root.attrs.extend(named(["feature", "recursion_limit"]).cloned());
    let (attrs, items) = (named(["allow", "cfg"]), &library.items);
    root.items.insert(0, parse_quote!(mod #module { #(#attrs)* #(#items)* }));
}

/// The name of an item that would hide a crate.
fn type_name(item: &Item) -> Option<String> {
    let is_value = matches!(item, Item::Fn(_) | Item::Macro(_) | Item::Const(_) | Item::Static(_));
    items::name(item).filter(|_| !is_value).map(spelling)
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
        let (mut out, mut pending): (Vec<TokenTree>, _) = (vec![], None);
        for token in tokens {
            let (module, at) = (self.module, |back: usize| out.get(out.len().wrapping_sub(back)));
            match &token {
                TokenTree::Group(group)
                    if is_word(at(1), "pub")
                        && matches!(&*group.stream().to_string(), "crate" | "in crate") =>
                {
                    let own = module.filter(|_| export.is_none());
                    out.push(own.map_or(token.clone(), |module| {
                        with_tokens(group, quote!(in crate::#module))
                    }));
                }
                TokenTree::Group(group) => {
                    let name = macro_name(&out).map(spelling);
                    let rules = pending.take_if(|_| name.as_deref() == Some("macro_rules"));
                    let is_inner =
                        export.is_some_and(|it| mentions(it.stream(), &["local_inner_macros"]));
                    if is_inner && name.is_some() && !is_punct(at(3), ':') && !is_punct(at(3), '$')
                    {
                        out.splice(out.len() - 2..out.len() - 2, quote!($crate::#module::));
                    }
                    if group.delimiter() == Delimiter::Bracket
                        && mentions(group.stream(), &["macro_export"])
                    {
                        pending = module.map(|_| group.clone());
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
    /// What the crate calls each library, and that one's module.
    libraries: Vec<(String, Ident)>,
    exports: &'a [Export],
    /// Any module may say these through a macro.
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
                    |it: &Export| list.as_ref().is_none_or(|all| all.contains(&it.name));
                self.macros
                    .extend(self.exports.iter().filter(|it| it.library == module && is_listed(it)));
            }
            self.libraries
                .extend(library.rename.as_ref().map(|(_, alias)| (spelling(alias), module)));
        }
        self.visit_file_mut(file);
        self.import(&mut file.items);
        // There the library's module stands itself.
        let is_itself = |item: &Item| match item {
            Item::Use(item) => matches!(Import::of(item), Import { path, alias, glob: false }
                if path.len() == 2 && path[0] == "crate" && alias.as_ref().is_none_or(|it| *it == path[1])),
            _ => false,
        };
        file.items.retain(|item| !(is_root && is_itself(item)));
    }

    fn import(&self, items: &mut Vec<Item>) {
        let own = items.iter().filter(|item| !matches!(item, Item::Mod(_)));
        let said = words(quote!(#(#own)*));
        let is_said = |name: &String| said.contains(name) || self.in_macros.contains(name);
        let imports = |items: &[Item], name: &String, test: &dyn Fn(&Import) -> bool| {
            let is_it = |import: Import| import.binding().as_ref() == Some(name) && test(&import);
            items.iter().any(|item| matches!(item, Item::Use(item) if is_it(Import::of(item))))
        };
        for (name, module) in
            self.libraries.iter().filter(|it| is_said(&it.0) && it.0 != "self" && it.0 != "_")
        {
            let is_hidden = items.iter().any(|item| type_name(item).as_ref() == Some(name));
            if !is_hidden
                && !imports(items, name, &|it| it.path.len() == 2 && it.path[0] == "crate")
            {
                let alias = (module != name).then(|| format_ident!("{name}")).into_iter();
                items.push(parse_quote!(use crate::#module #(as #alias)*;));
            }
        }
        // A macro may have the name of its library.
        let is_imported = |it: &Export| {
            imports(items, &it.name, &|own| {
                own.path.get(1..) != Some(std::slice::from_ref(&it.library))
            })
        };
        let wanted = self.macros.iter().filter(|it| is_said(&it.name) && !is_imported(it));
        let wanted: Vec<Item> = wanted.map(|export| export.import.clone()).collect();
        items.extend(wanted);
    }
}

impl VisitMut for Externs<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        visit_mut::visit_item_mut(self, item);
        if let Item::ExternCrate(library) = item
            && let Some(module) = self.module(&library.ident)
        {
            let (vis, name) =
                (&library.vis, library.rename.as_ref().map_or(&library.ident, |it| &it.1));
            let attrs = library.attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
            *item = parse_quote!(#(#attrs)* #vis use crate::#module as #name;);
        }
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => self.import(items),
            Item::Use(item) => {
                let mut import = Import::of(item);
                if let ([name], false) = (&import.path[..], import.glob)
                    && let Some(module) = self.module(name).filter(|_| name != "self")
                {
                    import.alias.get_or_insert(name.clone());
                    import.path = vec![Ident::new("crate", Span::call_site()), module];
                }
                import.alias.take_if(|alias| import.path.last() == Some(alias));
                item.tree = import.tree();
                // Neither a library nor its macros are public any longer.
                let is_inlined = self.exports.iter().any(|it| it.name == import.target())
                    || self.libraries.iter().any(|it| import.path.last() == Some(&it.1));
                if is_inlined && matches!(item.vis, Visibility::Public(_)) {
                    item.vis = parse_quote!(pub(crate));
                }
            }
            _ => {}
        }
    }
}
