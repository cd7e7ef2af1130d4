//! Writes a constant's value where it is used, if that is shorter and has the same type.

use std::collections::HashMap;

use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, File, Item, Lit, Type, UnOp, parse_quote};

use crate::bundling::forms::macros;
use crate::bundling::names::survey::{Kind, Survey};
use crate::bundling::names::{self, Space};
use crate::bundling::tokens::spelling;
use crate::bundling::{items, print};

/// A long array may be copied to the stack at each use, once it is no longer a constant.
const MAX_ELEMENTS: usize = 16;
const ROUNDS: usize = 3;

struct Constant {
    value: Expr,
    /// The value for an array's length, where the type goes without saying.
    plain: Expr,
    /// How many bytes writing it out would save.
    gain: isize,
    uses: usize,
}

pub fn run(file: &mut File) {
    // Each round can make literals of the constants that were built on those it wrote out.
    for _ in 0..ROUNDS {
        write_out(file);
    }
}

fn write_out(file: &mut File) {
    let survey = Survey::of(file);
    let mut constants = HashMap::new();
    items::edit_lists(file, |items| {
        for item in items {
            if let Item::Const(item) = item
                && item.attrs.is_empty()
                && survey.is_only(&spelling(&item.ident), Kind::Constant)
                && let Some(value) = typed(&item.expr, &item.ty, &survey)
            {
                let (plain, ty) = ((*item.expr).clone(), &item.ty);
                let gain = length(quote!(const A: #ty = #plain;));
                constants.insert(spelling(&item.ident), Constant { value, plain, gain, uses: 0 });
            }
        }
    });
    Uses { constants: &mut constants, replace: false }.visit_file_mut(file);
    // Any other mention, in a pattern or a macro for instance, needs the name.
    let mut mentions = HashMap::<String, usize>::new();
    names::visitor(&survey, |space, _, ident| {
        *mentions.entry(spelling(ident)).or_default() += usize::from(space == Space::Item);
    })
    .visit_file_mut(file);
    constants.retain(|name, constant| constant.gain > 0 && mentions[name] == constant.uses + 1);
    Uses { constants: &mut constants, replace: true }.visit_file_mut(file);
    items::edit_lists(file, |items| {
        items.retain(|item| !matches!(item, Item::Const(item) if constants.contains_key(&spelling(&item.ident))));
    });
}

fn length(code: impl ToTokens) -> isize {
    print::compact(code.into_token_stream()).len() as isize
}

/// `value` in a form that has the type `ty` wherever it stands.
fn typed(value: &Expr, ty: &Type, survey: &Survey) -> Option<Expr> {
    match (value, ty) {
        (Expr::Lit(literal), _) => {
            let lit = typed_literal(&literal.lit, ty, survey)?;
            Some(parse_quote!(#lit))
        }
        (Expr::Unary(negative), _) if matches!(negative.op, UnOp::Neg(_)) => {
            let value = typed(&negative.expr, ty, survey)?;
            Some(parse_quote!(-#value))
        }
        (Expr::Binary(shift), _)
            if matches!(
                (shift.op, &*shift.left, &*shift.right),
                (BinOp::Shl(_), Expr::Lit(_), Expr::Lit(_))
            ) =>
        {
            let left = Box::new(typed(&shift.left, ty, survey)?);
            Some(Expr::Binary(syn::ExprBinary { left, ..shift.clone() }))
        }
        (Expr::Binary(_), _) => {
            let number = proc_macro2::Literal::u128_unsuffixed(natural(value)?);
            typed(&parse_quote!(#number), ty, survey)
        }
        (Expr::Tuple(tuple), Type::Tuple(ty)) => {
            let parts = tuple.elems.iter().zip(&ty.elems).map(|(part, ty)| typed(part, ty, survey));
            Some(Expr::Tuple(syn::ExprTuple {
                elems: parts.collect::<Option<_>>()?,
                ..tuple.clone()
            }))
        }
        // The first element gives its type to the rest.
        (Expr::Array(array), Type::Array(ty))
            if array.elems.len() <= MAX_ELEMENTS && matches!(ty.len, Expr::Lit(_)) =>
        {
            let all: Option<Vec<Expr>> =
                array.elems.iter().map(|part| typed(part, &ty.elem, survey)).collect();
            let mut array = array.clone();
            *array.elems.first_mut()? = all?.swap_remove(0);
            Some(Expr::Array(array))
        }
        _ => None,
    }
}

/// A constant that overflows doesn't compile, so these give the same in any type of integer.
fn natural(value: &Expr) -> Option<u128> {
    match value {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. })
            if !number.suffix().starts_with('f') =>
        {
            number.base10_parse().ok()
        }
        Expr::Binary(syn::ExprBinary { left, op, right, .. }) => {
            match (natural(left)?, op, natural(right)?) {
                (left, BinOp::Add(_), right) => left.checked_add(right),
                (left, BinOp::Mul(_), right) => left.checked_mul(right),
                (left, BinOp::BitOr(_), right) => Some(left | right),
                _ => None,
            }
        }
        _ => None,
    }
}

fn typed_literal(lit: &Lit, ty: &Type, survey: &Survey) -> Option<Lit> {
    const NUMBERS: &str = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64";
    let name = print::compact(ty.to_token_stream());
    let is_number =
        NUMBERS.split(' ').any(|number| number == name) && survey.kinds(&name).is_empty();
    let suffixed =
        |digits: &str| syn::parse_str(&format!("{}{name}", digits.trim_end_matches('.'))).ok();
    match (lit, ty) {
        (Lit::Int(number), _) if is_number => suffixed(number.base10_digits()),
        (Lit::Float(number), _) if is_number => suffixed(number.base10_digits()),
        (Lit::Char(_) | Lit::Byte(_), _) => Some(lit.clone()),
        (Lit::Str(_), Type::Reference(ty)) if items::type_name(&ty.elem)? == "str" => {
            Some(lit.clone())
        }
        (Lit::ByteStr(_), Type::Reference(ty)) if matches!(&*ty.elem, Type::Array(ty) if matches!(ty.len, Expr::Lit(_))) => {
            Some(lit.clone())
        }
        _ => None,
    }
}

/// Whether comparing with this literal may draw the lint about the limits of a type.
fn is_extreme(value: &Expr) -> bool {
    match value {
        Expr::Unary(negative) => is_extreme(&negative.expr),
        Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => {
            let number = number.base10_parse::<u128>().unwrap_or(0);
            let is_edge = |edge: u128| edge == 0 || edge >= 128 && edge.is_power_of_two();
            is_edge(number) || is_edge(number.wrapping_add(1))
        }
        _ => false,
    }
}

struct Uses<'a> {
    constants: &'a mut HashMap<String, Constant>,
    replace: bool,
}

impl Uses<'_> {
    fn constant(&mut self, expr: &Expr) -> Option<&mut Constant> {
        let Expr::Path(path) = expr else { return None };
        self.constants.get_mut(&spelling(path.path.get_ident().filter(|_| path.attrs.is_empty())?))
    }

    fn visit(&mut self, expr: &mut Expr, is_length: bool) {
        let replace = self.replace;
        let Some(constant) = self.constant(expr) else {
            return visit_mut::visit_expr_mut(self, expr);
        };
        let value = if is_length { &constant.plain } else { &constant.value };
        let brackets = if matches!(value, Expr::Unary(_) | Expr::Binary(_)) { 2 } else { 0 };
        constant.gain -= length(value) + brackets - 1;
        constant.uses += 1;
        if replace {
            *expr = value.clone();
        }
    }
}

impl VisitMut for Uses<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Binary(syn::ExprBinary {
            left,
            right,
            op: BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_),
            ..
        }) = expr
        {
            for side in [left, right] {
                if let Some(constant) =
                    self.constant(side).filter(|constant| is_extreme(&constant.value))
                {
                    constant.gain = 0;
                }
            }
        }
        // A format string can capture only a name.
        if macros::capture(expr).is_none() {
            self.visit(expr, false);
        }
    }

    fn visit_type_array_mut(&mut self, ty: &mut syn::TypeArray) {
        self.visit_type_mut(&mut ty.elem);
        self.visit(&mut ty.len, true);
    }

    fn visit_expr_repeat_mut(&mut self, expr: &mut syn::ExprRepeat) {
        self.visit_expr_mut(&mut expr.expr);
        self.visit(&mut expr.len, true);
    }

    fn visit_pat_mut(&mut self, pat: &mut syn::Pat) {
        match pat {
            syn::Pat::Path(_) | syn::Pat::Range(_) => {}
            _ => visit_mut::visit_pat_mut(self, pat),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::bundling::passes::Pass;
    use crate::bundling::testing::{check, unchanged};

    const PASSES: &[Pass] = &[super::run];

    #[test]
    fn a_value_keeps_its_type() {
        check(PASSES, "const N:usize=3;fn f(){g(N,[0;N])}", "fn f(){g(3usize,[0;3])}");
        check(PASSES, "const A:u8=1;const B:u8=A|2*3;fn f(){B}", "fn f(){7u8}");
        check(PASSES, "const N:i8=-3;fn f(){N.abs()}", "fn f(){(-3i8).abs()}");
        check(
            PASSES,
            "const N:[(u8,char);2]=[(1,'a'),(2,'b')];fn f(){N}",
            "fn f(){[(1u8,'a'),(2,'b')]}",
        );
        check(PASSES, r#"const N:&[u8;2]=b"ab";fn f(){N}"#, r#"fn f(){b"ab"}"#);
    }

    #[test]
    fn a_constant_stays_if_its_type_or_name_is_needed() {
        unchanged(PASSES, r#"const N:&[u8]=b"ab";fn f(){N}"#);
        unchanged(PASSES, "const N:Id=1;fn f(){N}");
        unchanged(PASSES, "const N:u8=1;fn f(){match N{N=>{}}}");
        unchanged(PASSES, "const N:u8=1;fn f(){m!(N)}");
        unchanged(PASSES, r#"const N:u8=1;fn f(){print!("{N}")}"#);
        unchanged(PASSES, "const N:u8=0;fn f(){x>=N}");
    }

    #[test]
    fn a_constant_stays_if_that_is_shorter() {
        unchanged(PASSES, "const N:u64=1000000007;fn f(){N+N+N}");
    }
}
