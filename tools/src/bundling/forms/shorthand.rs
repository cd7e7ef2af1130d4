//! Field shorthand: `Point { x }` is written out while the field and the variable are renamed.

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, File, Member, Pat};

pub fn expand(file: &mut File) {
    Shorthand { wanted: false }.visit_file_mut(file);
}

pub fn restore(file: &mut File) {
    Shorthand { wanted: true }.visit_file_mut(file);
}

struct Shorthand {
    wanted: bool,
}

impl VisitMut for Shorthand {
    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        let same = matches!((&field.member, &field.expr), (Member::Named(name), Expr::Path(value))
            if value.qself.is_none() && value.path.get_ident() == Some(name));
        field.colon_token = (!same || !self.wanted).then(Default::default);
        visit_mut::visit_field_value_mut(self, field);
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        let same = matches!((&field.member, &*field.pat), (Member::Named(name), Pat::Ident(pat))
            if pat.subpat.is_none() && pat.ident == *name);
        field.colon_token = (!same || !self.wanted).then(Default::default);
        visit_mut::visit_field_pat_mut(self, field);
    }
}
