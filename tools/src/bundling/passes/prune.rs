//! Drops what `main` cannot reach. An item is reached when reached code says its name.

use std::collections::{HashMap, HashSet};

use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;
use syn::{File, ImplItem, Item, ItemImpl};

use crate::bundling::forms::uses::Import;
use crate::bundling::items;
use crate::bundling::load::strip;
use crate::bundling::names::survey::{Kind, Survey};
use crate::bundling::names::{self, Role, Space, std_names};
use crate::bundling::tokens::spelling;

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
        if let Item::Trait(item) = item {
            let name = spelling(&item.ident);
            rules.push((vec![trait_members(survey, &name)], vec![(Space::Item, name)]));
        }
    }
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
        Item::Impl(block) => {
            let name = block.trait_.as_ref().map(|(path, _)| items::last_name(path));
            let own_trait = name.filter(|name| survey.is_only(name, Kind::Trait));
            let own_trait = own_trait.map(|name| vec![(Space::Item, name)]);
            own_trait.into_iter().chain(own_type(survey, block)).collect()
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
    name.into_iter().chain(own_type(survey, block)).collect()
}

fn own_type(survey: &Survey, block: &ItemImpl) -> Option<Vec<Name>> {
    let ty = match &*block.self_ty {
        syn::Type::Reference(reference) => &reference.elem,
        _ => &block.self_ty,
    };
    let name = items::type_name(ty).filter(|name| survey.is_only(name, Kind::Type))?;
    Some(vec![(Space::Item, name)])
}

fn trait_members(survey: &Survey, name: &str) -> Vec<Name> {
    survey.trait_members(name).into_iter().map(|member| (Space::Member, member)).collect()
}

/// A trait is in use as soon as one of its methods is.
fn import_condition(survey: &Survey, import: &Import) -> Condition {
    let target = import.target();
    let is_known = std_names::is_item(&target)
        || survey.has(&target, &[Kind::Type, Kind::Trait, Kind::Constant, Kind::Variant]);
    let may_be_trait = target.starts_with(char::is_uppercase)
        && (!is_known || survey.opaque.contains(&target) || survey.has(&target, &[Kind::Alias]));
    if import.glob || may_be_trait {
        return vec![];
    }
    let spaces = import.binding().map(|name| [(Space::Item, name.clone()), (Space::Macro, name)]);
    vec![spaces.into_iter().flatten().chain(trait_members(survey, &target)).collect()]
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
    fn what_is_reached_without_a_call_stays() {
        unchanged(PASSES, "struct S;impl Drop for S{}fn main(){S;}");
        unchanged(PASSES, "fn f(){}macro_rules!m{()=>{f()}}fn main(){m!()}");
        unchanged(PASSES, "trait T{fn f(self){}}impl T for u8{}fn main(){1.f()}");
        unchanged(PASSES, "#[no_mangle]fn f(){}const _:()=();fn main(){}");
        unchanged(PASSES, "fn f(){impl T for u8{}}fn main(){}");
    }
}
