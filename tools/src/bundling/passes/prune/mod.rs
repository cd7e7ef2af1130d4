//! Drops what `main` cannot reach. An item is reached when reached code says its name.

mod macro_items;

use std::collections::{HashMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;
use syn::{File, ImplItem, Item, ItemImpl};

use crate::bundling::forms::uses::Import;
use crate::bundling::items;
use crate::bundling::load::strip;
use crate::bundling::names::survey::{Kind, Survey};
use crate::bundling::names::{self, Role, Space, std_names};
use crate::bundling::tokens::{is_punct, spelling};

type Name = (Space, String);

/// Met when at least one name of each list has been said.
type Condition = Vec<Vec<Name>>;

pub fn run(file: &mut File) {
    // The second round drops what only the dead items inside live functions had said.
    for _ in 0..2 {
        let survey = Survey::of(file);
        let mut rules = vec![(vec![], vec![(Space::Item, "main".to_owned())])];
        collect(&survey, &mut file.items, &mut rules);
        let said = close(&rules);
        items::edit_lists(file, |items| items.retain_mut(|item| keep(&survey, &said, item)));
    }
}

fn is_met(condition: &Condition, said: &HashSet<&Name>) -> bool {
    condition.iter().all(|names| names.iter().any(|name| said.contains(name)))
}

/// For each item, when it is reached and what it says then.
fn collect(survey: &Survey, items: &mut [Item], rules: &mut Vec<(Condition, Vec<Name>)>) {
    for item in items {
        match item {
            Item::Mod(module) => {
                module.content.iter_mut().for_each(|(_, items)| collect(survey, items, rules));
            }
            Item::Impl(block) if block.trait_.is_none() => {
                let members = std::mem::take(&mut block.items);
                for member in &members {
                    let mut alone =
                        Item::Impl(ItemImpl { items: vec![member.clone()], ..block.clone() });
                    rules.push((member_condition(survey, block, member), says(survey, &mut alone)));
                }
                block.items = members;
            }
            _ => rules.push((condition(survey, item), says(survey, item))),
        }
        // A trait is in use as soon as one of its members is, on a type that implements it.
        let (name, mut condition) = match &*item {
            Item::Trait(item) if !is_transparent(survey, &spelling(&item.ident)) => {
                (spelling(&item.ident), vec![])
            }
            Item::Impl(block @ ItemImpl { trait_: Some((path, _)), .. }) => {
                (items::last_name(path), head_condition(survey, block))
            }
            _ => continue,
        };
        if survey.has(&name, &[Kind::Trait]) {
            condition.retain(|names| names[0].1 != name);
            condition.push(trait_members(survey, &name));
            rules.push((condition, vec![(Space::Item, name)]));
        }
    }
}

/// Whether `name` is the program's own, and no macro has a say in it.
fn is_transparent(survey: &Survey, name: &str) -> bool {
    survey.is_own_type(name) && !survey.opaque.contains(name) && !survey.open_traits.contains(name)
}

fn says(survey: &Survey, item: &mut Item) -> Vec<Name> {
    let mut said = vec![];
    names::visitor(survey, |space, role, ident| {
        said.extend((!matches!(role, Role::Declared(_))).then(|| (space, spelling(ident))));
    })
    .visit_item_mut(item);
    said
}

/// Everything that reached code says.
fn close(rules: &[(Condition, Vec<Name>)]) -> HashSet<&Name> {
    let mut waiting = HashMap::<&Name, Vec<usize>>::new();
    for (index, (condition, _)) in rules.iter().enumerate() {
        condition.iter().flatten().for_each(|name| waiting.entry(name).or_default().push(index));
    }
    let mut said = HashSet::new();
    let mut pending: Vec<usize> = (0..rules.len()).collect();
    while let Some(index) = pending.pop() {
        let (condition, names) = &rules[index];
        if is_met(condition, &said) {
            for name in names {
                said.insert(name);
                pending.extend(waiting.remove(name).unwrap_or_default());
            }
        }
    }
    said
}

fn keep(survey: &Survey, said: &HashSet<&Name>, item: &mut Item) -> bool {
    match item {
        Item::Mod(module) => {
            module.content.as_ref().is_some_and(|(_, items)| !items.is_empty())
                || said.contains(&(Space::Item, spelling(&module.ident)))
        }
        Item::Impl(block) if block.trait_.is_none() => {
            let mut members = std::mem::take(&mut block.items);
            members.retain(|member| is_met(&member_condition(survey, block, member), said));
            block.items = members;
            !block.items.is_empty()
        }
        _ => is_met(&condition(survey, item), said),
    }
}

fn condition(survey: &Survey, item: &mut Item) -> Condition {
    if items::is_exported(&strip::attributes(|probe| probe.visit_item_mut(item))) {
        return vec![];
    }
    match &*item {
        Item::Use(item) => import_condition(survey, &Import::of(item)),
        Item::Impl(block) => head_condition(survey, block),
        Item::Macro(syn::ItemMacro { ident: None, mac, .. }) => {
            let spaces = |name: String| [Space::Item, Space::Member].map(|it| (it, name.clone()));
            let keys = macro_items::keys(survey, mac);
            keys.map(|keys| keys.into_iter().flat_map(spaces).collect()).into_iter().collect()
        }
        _ if Effects::found(|effects| visit::visit_item(effects, item)) => vec![],
        _ => {
            let space = if matches!(item, Item::Macro(_)) { Space::Macro } else { Space::Item };
            let name = items::name(item).map(spelling).filter(|name| name != "_");
            name.map(|name| vec![(space, name)]).into_iter().collect()
        }
    }
}

fn member_condition(survey: &Survey, block: &ItemImpl, member: &ImplItem) -> Condition {
    let exported = matches!(member, ImplItem::Fn(method) if items::is_exported(&method.attrs));
    if exported || Effects::found(|effects| effects.visit_impl_item(member)) {
        return vec![];
    }
    let owner = items::type_name(&block.self_ty).unwrap_or_default();
    let name = items::member_name(member).map(spelling).map(|name| {
        vec![(if survey.owns(&owner, &name) { Space::Item } else { Space::Member }, name)]
    });
    name.into_iter().chain(head_condition(survey, block)).collect()
}

fn head_condition(survey: &Survey, block: &ItemImpl) -> Condition {
    let (path, ty) = (block.trait_.as_ref().map(|(path, _)| path), &block.self_ty);
    let needed = needed_by_head(survey, quote::quote!(#path #ty));
    needed.into_iter().map(|name| vec![(Space::Item, name)]).collect()
}

/// An `impl` applies only where the program's own types and traits in its head are in use. Among
/// generic arguments, an alias, a projection or a constant could name one and mean something else.
fn needed_by_head(survey: &Survey, head: TokenStream) -> Vec<String> {
    let head: Vec<TokenTree> = head.into_iter().collect();
    let is_plain = head.iter().all(|token| match token {
        TokenTree::Ident(name) => name != "as" && !survey.has(&spelling(name), &[Kind::Alias]),
        other => !is_punct(Some(other), '!'),
    });
    let (mut needed, mut depth) = (vec![], 0);
    for (index, token) in head.iter().enumerate() {
        depth += i32::from(is_punct(Some(token), '<')) - i32::from(is_punct(Some(token), '>'));
        let is_outermost = depth == 0 && !head[..index].iter().any(|it| is_punct(Some(it), '-'));
        if (is_plain || is_outermost) && !is_punct(head.get(index + 1), ':') {
            needed.extend(Some(token.to_string()).filter(|name| survey.is_own_type(name)));
        }
    }
    needed
}

fn trait_members(survey: &Survey, name: &str) -> Vec<Name> {
    survey.trait_members(name).into_iter().map(|member| (Space::Member, member)).collect()
}

fn import_condition(survey: &Survey, import: &Import) -> Condition {
    let target = import.target();
    let is_known = std_names::is_item(&target)
        || survey
            .has(&target, &[Kind::Type, Kind::Trait, Kind::Constant, Kind::Variant, Kind::Alias]);
    let may_be_trait = target.starts_with(char::is_uppercase)
        && (survey.open_traits.contains(&target)
            || survey
                .imports
                .iter()
                .any(|it| it.alias.is_some() && it.binding().as_ref() == Some(&target))
            || survey.opaque.contains(&target)
                && (survey.opaque.contains("trait") || survey.opaque.contains("use"))
            || !is_known && !survey.opaque.contains(&target));
    if import.glob || may_be_trait {
        return vec![];
    }
    let spaces = import.binding().map(|name| [(Space::Item, name.clone()), (Space::Macro, name)]);
    let users = match is_transparent(survey, &target) {
        true => vec![(Space::Item, target)],
        false => trait_members(survey, &target),
    };
    vec![spaces.into_iter().flatten().chain(users).collect()]
}

/// Looks for items that act on the whole program from inside a body that never runs.
struct Effects(bool);

impl Effects {
    fn found(visit: impl FnOnce(&mut Effects)) -> bool {
        let mut effects = Effects(false);
        visit(&mut effects);
        effects.0
    }
}

impl Visit<'_> for Effects {
    fn visit_item(&mut self, item: &Item) {
        self.0 |= matches!(item, Item::Impl(_) | Item::Macro(syn::ItemMacro { ident: None, .. }));
        visit::visit_item(self, item);
    }

    /// Any call may be to a method that this macro declares.
    fn visit_trait_item_macro(&mut self, _: &syn::TraitItemMacro) {
        self.0 = true;
    }

    fn visit_attribute(&mut self, attr: &syn::Attribute) {
        self.0 |= items::is_exported(std::slice::from_ref(attr));
    }
}

#[cfg(test)]
mod tests {
    use crate::bundling::passes::{Pass, locals};
    use crate::bundling::testing::{check, unchanged};

    const PASSES: &[Pass] = &[locals::tag, super::run, locals::shorten];

    #[test]
    fn what_main_cannot_reach_goes() {
        check(PASSES, "fn main(){let g=1;}fn g(){h()}fn h(){g()}", "fn main(){let a=1;}");
        check(
            PASSES,
            "trait T{fn f();}struct S;impl T for S{}use T as _;fn main(){x.f()}",
            "fn main(){x.f()}",
        );
        check(PASSES, "struct S;impl Drop for S{}mod m{fn f(){}}fn main(){}", "fn main(){}");
        check(
            PASSES,
            "struct S;impl S{fn f(self){}fn g(self){}}fn main(){S.f()}",
            "struct S;impl S{fn f(self){}}fn main(){S.f()}",
        );
        check(
            PASSES,
            r#"use std::io::{Read,Write};fn main(){write!(x,"")}"#,
            r#"use std::io::Write;fn main(){write!(x,"")}"#,
        );
    }

    #[test]
    fn a_macro_that_declares_items_stays_only_if_they_matter() {
        let impls = "macro_rules!m{($t:ty)=>{impl From<$t>for S{}}}";
        let ops = "macro_rules!m{($o:ident,$t:ty)=>{impl $o for $t{}}}";
        let named = "macro_rules!m{($f:ident)=>{fn $f(){}}}";
        for (items, user) in [
            (format!("struct S;{impls}m!(u8);"), "S"),
            (format!("struct S;{ops}m!(Add,S);"), "S"),
            (format!("{named}m!(f);"), "f()"),
            ("thread_local!(static T:u8=1);".to_owned(), "T"),
        ] {
            check(PASSES, &format!("{items}fn main(){{}}"), "fn main(){}");
            unchanged(PASSES, &format!("{items}fn main(){{{user}}}"));
        }
        unchanged(PASSES, &format!("struct S;type A=S;{ops}m!(Drop,A);fn main(){{S}}"));
    }

    #[test]
    fn what_is_reached_without_a_call_stays() {
        unchanged(PASSES, "struct S;impl Drop for S{}fn main(){S;}");
        unchanged(PASSES, "fn f(){}macro_rules!m{()=>{f()}}fn main(){m!()}");
        unchanged(PASSES, "trait T{fn f(self){}}impl T for u8{}fn main(){1.f()}");
        unchanged(PASSES, "#[no_mangle]fn f(){}const _:()=();fn main(){}");
        unchanged(PASSES, "fn f(){impl T for u8{}}fn main(){}");
    }
}
