//! Drops the `pub` that nothing needs.

use syn::visit_mut::{self, VisitMut};
use syn::{File, Visibility, parse_quote};

use crate::bundle::names::survey::Survey;

pub fn run(file: &mut File) {
    let survey = Survey::of(file);
    // A public type that a macro declares may not expose a private one.
    if survey.has_modules() || survey.opaque.contains("pub") {
        Members { depth: 0 }.visit_file_mut(file);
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

/// Fields and methods cannot be re-exported, so only who sees them matters.
struct Members {
    depth: usize,
}

impl Members {
    fn shorten(&self, vis: &mut Visibility) {
        if self.depth == 0 {
            *vis = Visibility::Inherited;
        } else if matches!(vis, Visibility::Restricted(vis) if vis.path.is_ident("crate")) {
            *vis = parse_quote!(pub);
        }
    }
}

impl VisitMut for Members {
    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        self.depth += 1;
        visit_mut::visit_item_mod_mut(self, module);
        self.depth -= 1;
    }

    fn visit_field_mut(&mut self, field: &mut syn::Field) {
        self.shorten(&mut field.vis);
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut syn::ImplItemFn) {
        self.shorten(&mut method.vis);
    }
}

#[cfg(test)]
mod tests {
    use crate::bundle::passes::Pass;
    use crate::bundle::testing::check;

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
            "mod m{pub struct S{pub a:u8}}pub struct T{a:u8}",
        );
    }
}
