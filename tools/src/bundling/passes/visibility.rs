//! Drops the `pub` that nothing needs.

use syn::visit_mut::VisitMut;
use syn::{File, Visibility};

use crate::bundling::names::survey::Survey;

pub fn run(file: &mut File) {
    let survey = Survey::of(file);
    // A public type that a macro declares may not expose a private one.
    if survey.has_modules() || survey.opaque.contains("pub") {
        RootMembers.visit_file_mut(file);
    } else {
        Everything.visit_file_mut(file);
    }
}

struct Everything;

impl VisitMut for Everything {
    fn visit_visibility_mut(&mut self, vis: &mut Visibility) {
        *vis = Visibility::Inherited;
    }
}

/// What is private to the root is visible everywhere, and these cannot be re-exported.
struct RootMembers;

impl VisitMut for RootMembers {
    fn visit_item_mod_mut(&mut self, _: &mut syn::ItemMod) {}

    fn visit_field_mut(&mut self, field: &mut syn::Field) {
        field.vis = Visibility::Inherited;
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut syn::ImplItemFn) {
        method.vis = Visibility::Inherited;
    }
}

#[cfg(test)]
mod tests {
    use crate::bundling::passes::Pass;
    use crate::bundling::testing::check;

    const PASSES: &[Pass] = &[super::run];

    #[test]
    fn without_modules_nothing_is_public() {
        check(PASSES, "pub struct S{pub(crate)a:u8}pub fn f(){}", "struct S{a:u8}fn f(){}");
    }

    #[test]
    fn modules_keep_what_they_share() {
        check(
            PASSES,
            "mod m{pub struct S{pub(crate)a:u8}}pub struct T{pub a:u8}",
            "mod m{pub struct S{pub(crate)a:u8}}pub struct T{a:u8}",
        );
    }
}
