//! Decides whether a program's modules can share one scope.

use std::collections::{HashMap, HashSet};

use syn::visit_mut::VisitMut;
use syn::{File, Item, Visibility};

use crate::bundling::forms::uses::Import;
use crate::bundling::items;
use crate::bundling::names::survey::{Kind, Survey};
use crate::bundling::names::{self, Role, Space, std_names};
use crate::bundling::tokens::spelling;

/// One module, without those inside it.
#[derive(Default)]
struct ModuleFacts {
    is_root: bool,
    /// Something in it depends on where it stands, such as a `#[cfg]` on the module.
    is_anchored: bool,
    /// The names that it adds to its scope, each with the import from std that it stands for.
    bindings: Vec<(String, Option<Import>)>,
    /// The names that it declares or imports, with the traits that it imports as `_`.
    in_scope: HashSet<String>,
    /// The names that it uses without a path and that a variable might have.
    loose: HashSet<String>,
    used: HashSet<(Space, String)>,
    private: Vec<(Space, String)>,
}

pub fn check(file: &File, survey: &Survey) -> bool {
    let mut modules = vec![];
    describe(
        &file.items,
        survey,
        ModuleFacts { is_root: true, ..ModuleFacts::default() },
        &mut modules,
    );
    !survey.reflects()
        && modules.iter().all(|module| !module.is_anchored)
        && paths_are_plain(survey)
        && names_are_distinct(survey, &modules)
        && modules.iter().all(|module| methods_stay(survey, module, &modules))
}

fn describe(
    items: &[Item],
    survey: &Survey,
    mut module: ModuleFacts,
    modules: &mut Vec<ModuleFacts>,
) {
    let mut own = File { shebang: None, frontmatter: None, attrs: vec![], items: vec![] };
    for item in items {
        if let Item::Mod(inner) = item {
            let is_anchored = inner.attrs.iter().any(|attr| !attr.path().is_ident("macro_use"));
            let items = inner.content.as_ref().map_or(&[][..], |(_, items)| items);
            describe(items, survey, ModuleFacts { is_anchored, ..ModuleFacts::default() }, modules);
        } else {
            module.add(item, survey);
            own.items.push(item.clone());
        }
    }
    let inside = Survey::of(&own);
    names::visitor(survey, |space, role, ident| {
        let name = spelling(ident);
        if role == Role::Used || inside.opaque.contains(&name) {
            module.used.insert((space, name));
        }
    })
    .visit_file_mut(&mut own);

    // Any name among a macro's tokens may be a private member that it declares here.
    if inside.words.iter().any(|it| survey.macros.contains_key(it)) {
        let names = survey
            .opaque
            .iter()
            .filter(|_| survey.opaque.contains("fn") || survey.opaque.contains("struct"));
        module.private.extend(
            names.flat_map(|name| [Space::Member, Space::Field].map(|it| (it, name.clone()))),
        );
    }
    module.loose = inside.patterns.into_iter().chain(inside.opaque).collect();
    modules.push(module);
}

impl ModuleFacts {
    fn add(&mut self, item: &Item, survey: &Survey) {
        let is_private = |vis: &Visibility| match vis {
            Visibility::Public(_) => false,
            Visibility::Restricted(vis) => !vis.path.is_ident("crate"),
            Visibility::Inherited => true,
        };
        match item {
            Item::Use(item) => {
                let import = Import::of(item);
                self.is_anchored |= !item.attrs.is_empty();
                self.in_scope.insert(import.target());
                if import.alias.is_some() || !survey.is_own(&import) {
                    self.bindings.extend(import.binding().map(|name| (name, Some(import))));
                }
            }
            Item::Macro(item) => {
                self.bindings.extend(item.ident.as_ref().map(|name| (format!("{name}!"), None)));
            }
            Item::ForeignMod(_) | Item::ExternCrate(_) | Item::Verbatim(_) => {
                self.is_anchored |= !self.is_root;
            }
            Item::Impl(block) if block.trait_.is_none() => {
                for member in &block.items {
                    let is_hidden = match member {
                        syn::ImplItem::Fn(member) => is_private(&member.vis),
                        syn::ImplItem::Const(member) => is_private(&member.vis),
                        _ => false,
                    };
                    let name = items::member_name(member).filter(|_| is_hidden);
                    self.private.extend(name.map(|name| (Space::Member, spelling(name))));
                }
            }
            Item::Struct(item) => {
                for (field, name) in item.fields.iter().zip(item.fields.members()) {
                    let name = quote::quote!(#name).to_string();
                    self.private.extend(is_private(&field.vis).then_some((Space::Field, name)));
                }
            }
            _ => {}
        }
        if let Some(name) =
            items::name(item).filter(|name| *name != "_" && !matches!(item, Item::Macro(_)))
        {
            self.bindings.push((spelling(name), None));
            self.in_scope.insert(spelling(name));
        }
    }
}

/// Whether every path through a module is one that can be seen and rewritten.
fn paths_are_plain(survey: &Survey) -> bool {
    let is_plain_module = |name: &String| {
        survey.is_module(name) && !survey.opaque.contains(name) && !survey.nested.contains(name)
    };
    let is_plain_import = |import: &Import| {
        let target = import.target();
        let renames_module = import.alias.is_some() && survey.is_module(&target);
        !renames_module && !survey.macros.contains_key(&target)
    };
    let mut modules = survey.words.iter().filter(|name| survey.has(name, &[Kind::Module]));
    modules.all(is_plain_module)
        && survey.imports.iter().all(is_plain_import)
        && survey.nested_globs.iter().all(|glob| !survey.is_module(&glob.target()))
        && !survey.std_glob
        && !["super", "mod", "use"].iter().any(|word| survey.opaque.contains(*word))
}

/// Whether each name would still mean what it meant in its own module.
fn names_are_distinct(survey: &Survey, modules: &[ModuleFacts]) -> bool {
    let mut meanings = HashMap::new();
    for (index, module) in modules.iter().enumerate() {
        for (name, import) in &module.bindings {
            let (first, meaning) = *meanings.entry(name).or_insert((index, import));
            let bare = name.trim_end_matches('!');
            let hides_std = match bare == name {
                true => std_names::in_prelude(name),
                false => std_names::is_item(bare),
            };
            // What a macro declares is unseen, and a constant would capture a variable's pattern.
            let captures = |other: &ModuleFacts| {
                other.loose.contains(name)
                    && !other.in_scope.contains(name)
                    && other.bindings.iter().all(|(own, _)| own != name)
                    && import.is_none()
            };
            let kinds = survey.kinds(name);
            let has_namesake =
                kinds.len() > 1 || survey.patterns.contains(name) && kinds == [Kind::Function];
            let is_hidden = survey.has(name, &[Kind::Generic, Kind::Variant])
                || kinds.iter().filter(|&&kind| kind == Kind::Constant).count() > 1
                || import.is_none() && survey.nested.contains(name) && has_namesake;
            let clashes = first != index && (import.is_none() || import != meaning);
            if clashes || is_hidden || hides_std || modules.iter().any(captures) {
                return false;
            }
        }
    }
    // Variants that a glob imports would meet in the root.
    let is_single =
        |name: &String| !survey.has(name, &[Kind::Variant]) || survey.is_only(name, Kind::Variant);
    let imports_variants = survey.imports.iter().any(|import| {
        import.glob && !survey.is_module(&import.target())
            || survey.has(&import.target(), &[Kind::Variant])
    });
    !imports_variants || survey.words.iter().all(is_single)
}

/// Whether the calls in `module` find the same methods once all traits are in scope there, and
/// nothing is private.
fn methods_stay(survey: &Survey, module: &ModuleFacts, modules: &[ModuleFacts]) -> bool {
    let traits: HashSet<String> =
        survey.imports.iter().map(Import::target).chain(survey.traits.keys().cloned()).collect();
    let is_called = |name: &String| module.used.contains(&(Space::Member, name.clone()));
    // Nothing is known of a trait that a macro declares or fills.
    if survey.opaque.contains("trait") || !survey.open_traits.is_empty() {
        return false;
    }
    let newcomers = traits.iter().filter(|name| !module.in_scope.contains(*name));
    for newcomer in newcomers {
        let members = survey.trait_members(newcomer);
        if members.iter().any(|member| is_called(member) && has_rival(survey, newcomer, member)) {
            return false;
        }
    }
    // `fmt::Write` and `io::Write` have one name, and the same `write_fmt`.
    let mut writers = survey.imports.iter().filter(|import| import.target() == "Write");
    let two_writers =
        writers.next().is_some_and(|first| writers.any(|other| other.path != first.path));

    // A call passes over a private method, and finds a trait's or one behind `Deref`.
    let derefs = survey.words.contains("Deref");
    let passed_over = |key @ (space, name): &(Space, String)| match space {
        Space::Member if module.used.contains(key) => {
            derefs
                || std_names::is_trait_member(name)
                || survey.traits.values().flatten().any(|own| own == name)
        }
        _ => derefs && *space == Space::Field,
    };
    let mut others = modules.iter().filter(|other| !other.is_root && !std::ptr::eq(*other, module));
    !two_writers && !others.any(|other| other.private.iter().any(passed_over))
}

/// Whether a call of `member` may mean something other than the method of the trait `owner`.
pub fn has_rival(survey: &Survey, owner: &str, member: &str) -> bool {
    let is_own = survey.traits.contains_key(owner);
    let declarations = survey.members.iter().filter(|name| *name == member).count();
    let is_stream = !is_own && std_names::IO_TRAITS.contains(&owner);
    let in_other_import =
        survey.imports.iter().map(Import::target).any(|other| {
            other != owner && std_names::trait_members(&other).any(|name| name == member)
        });
    declarations > usize::from(is_own)
        || in_other_import
        || survey.opaque.contains(member) && survey.opaque.contains("fn")
        || !is_stream && std_names::is_member(member)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merges(source: &str) -> bool {
        let file = syn::parse_file(source).unwrap();
        check(&file, &Survey::of(&file))
    }

    #[test]
    fn names_must_keep_their_meaning() {
        assert!(merges("mod a{pub fn f(){}}fn g(){}"));
        assert!(!merges("mod a{fn f(){}}fn f(){}"));
        assert!(!merges("mod a{type Result=u8;}"));
        assert!(!merges("mod a{const N:u8=1;}fn f(){let N=2;}"));
        assert!(!merges("mod a{pub struct T;}fn f<T>(){a::T}"));
        assert!(!merges("mod a{use std::io::*;}"));
        assert!(!merges("#[cfg(unix)]mod a{}"));
        assert!(!merges("mod a{}fn f(){m!(a::g)}"));
        assert!(!merges("mod a{}fn f(){module_path!()}"));
    }

    #[test]
    fn calls_must_keep_their_methods() {
        assert!(merges("mod a{trait T{fn odd(self);}}fn f(){x.odd()}"));
        assert!(!merges("mod a{trait T{fn len(self);}}fn f(){x.len()}"));
        assert!(!merges("mod a{use std::borrow::Borrow;}fn f(){x.borrow()}"));
        assert!(!merges("mod a{impl S{fn clone(&self){}}}fn f(){x.clone()}"));
    }
}
