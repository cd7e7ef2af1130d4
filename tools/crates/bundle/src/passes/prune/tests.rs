use crate::tests::check;

/// Asserts that pruning drops just what stands between `«` and `»`.
#[track_caller]
fn prunes(marked: &str) {
    let parts = || marked.split(['«', '»']);
    check(&[super::run], &String::from_iter(parts()), &String::from_iter(parts().step_by(2)));
}

#[test]
fn what_main_cannot_reach_goes() {
    prunes("fn main(){}«fn g(){h()}fn h(){g()}»");
    prunes("«trait T{fn f();}struct S;impl T for S{}use T as _;»fn main(){}");
    prunes("«struct S;impl Drop for S{}mod m{fn f(){}}const _:()=();»fn main(){}");
    prunes("struct S;impl S{fn f(self){}«fn g(self){}»}«fn h(){}»fn main(){let g=S.f().h();}");
    prunes(r#"«use std::io::Read;»use std::io::Write;fn main(){write!(x,"")}"#);
}

#[test]
fn what_is_reached_without_a_call_stays() {
    prunes("struct S;impl Drop for S{fn drop(&mut self){}}fn main(){S;}");
    prunes("fn f(){}macro_rules!m{()=>{f()}}fn main(){m!()}");
    prunes("trait T{fn f(self){}}impl T for u8{}fn main(){1.f()}");
    prunes("#[no_mangle]fn f(){}extern crate alloc;global_asm!(\"\");fn main(){}");
    prunes("const N:u8=1;const M:u8=1;fn main(){print!(\"{N}\");0..M}");
}

#[test]
fn a_name_reaches_only_what_it_means_in_its_module() {
    prunes(
        "mod a{pub struct S;impl S{fn new(){}}}«mod b{pub struct S;impl S{fn new(){}}}»fn main(){a::S::new()}",
    );
    prunes("«mod a{use std::rc::Rc;use crate::S;}»struct S;fn main(){Rc::new(S)}");
    prunes("«mod a{pub trait T{fn len(self){}}impl T for u8{}}»fn main(){x.len()}");
    prunes("«mod a{pub struct Range;}»use std::ops::Range;trait T{}impl T for Range{}fn main(){T}");
    prunes("struct U;struct S<T>(T);impl<U>Drop for S<U>{}fn main(){S}");
}

#[test]
fn an_impl_needs_only_the_types_that_it_is_surely_for() {
    prunes("«struct S<T>(T);impl<T:Fn()->u8>From<<T as A>::B>for S<T>{}»fn main(){}");
    prunes("struct S;trait T{}impl T for<S as A>::B{}fn main(){T}");
    prunes("struct S;trait T{}impl T for[u8;S::N]{}fn main(){T}");
    prunes("«struct S;type A=Vec<S>;impl From<A>for u8{}»fn main(){}");
    prunes("trait T{}type A=B;type B=A;impl T for A{}fn main(){T}");
    prunes("trait T{}«struct S;macro_rules!m{($t:ty)=>{impl T for $t{}}}m!(S);»fn main(){T}");
}

#[test]
fn globs_are_followed() {
    prunes(
        "mod a{pub fn f(){}«pub fn g(){}»}«mod b{use std::io::*;pub fn g(){}}»mod p{pub use crate::a::*;«pub use crate::b::*;»}use p::*;fn main(){f()}",
    );
    prunes(
        "mod a{pub trait T{fn f(){}}}mod p{pub use crate::a::T as _;}use p::*;fn main(){u8::f()}",
    );
    prunes("mod a{pub mod b{pub fn f(){}«pub fn g(){}»}}fn main(){use a::{b::*};f()}");
    prunes("enum E{A}use E::*;fn main(){A}");
}

#[test]
fn unused_members_leave_a_trait_and_its_impls() {
    prunes(
        "trait T{type A;fn f();«fn g();»}impl T for u8{type A=u8;fn f(){}«fn g(){}»}fn main(){u8::f()}",
    );
    prunes(
        "trait T{fn f();fn g();}macro_rules!m{()=>{impl T for u8{fn f(){}fn g(){}}}}m!();fn main(){u8::f()}",
    );
}

#[test]
fn a_function_stays_for_an_impl_only_if_that_can_apply_outside_it() {
    prunes("fn f(){impl T for u8{}}fn main(){}");
    prunes("«fn f(){struct K;impl K{}impl From<K>for u8{}}»fn main(){}");
    prunes("«struct S;fn f(){impl Drop for S{}}fn g(a:impl Read)->impl Read{}»fn main(){}");
}

#[test]
fn a_macro_that_declares_items_stays_only_if_they_matter() {
    let operator = "macro_rules!m{($o:ident,$t:ty)=>{impl $o for $t{}}}";
    for (items, user) in [
        ("struct S;macro_rules!m{($t:ty)=>{impl From<$t>for S{}}}m!(u8);", "S"),
        (&format!("struct S;{operator}m!(Add,S);"), "S"),
        ("macro_rules!m{($f:ident)=>{fn $f(){}}}m!(f);", "f()"),
        ("thread_local!(static T:u8=1);", "T"),
        ("struct S;macro_rules!m{($t:ty,$e:expr)=>{impl Add for $t{}}}m!(S,a as u8);", "S"),
        ("macro_rules!m{($n:ident)=>{trait $n{}}}m!(Zero);impl Zero for u8{}", "Zero"),
        ("trait T{}macro_rules!n{()=>{impl T for u8{}}}macro_rules!m{()=>{n!();}}m!();", "T"),
        ("macro_rules!m{($n:ident)=>{macro_rules!$n{()=>{}}}}m!(n);", "n!()"),
        (&format!("struct S;type A=S;{operator}m!(Drop,A);"), "S"),
    ] {
        prunes(&format!("«{items}»fn main(){{}}"));
        prunes(&format!("{items}fn main(){{{user}}}"));
    }
}

#[test]
fn a_macro_that_imports_or_aliases_keeps_no_dead_module() {
    let importing = "macro_rules!m{($t:ty)=>{use std::ops::Add;impl Add for $t{}}}";
    let aliasing = "macro_rules!m{($a:ident,$t:ty)=>{type $a=$t;}}impl Drop for S{}";
    prunes(&format!("«mod a{{struct S;{importing}m!(S);}}»fn main(){{}}"));
    prunes(&format!("«mod a{{struct S;{aliasing}m!(A,S);}}»fn main(){{}}"));
}

#[test]
fn a_macro_hides_its_namesakes() {
    prunes("«mod a{macro_rules!m{()=>{}}}»macro_rules!m{()=>{1}}fn main(){m!()}");
    prunes("macro_rules!m{()=>{1}}#[macro_use]mod a{macro_rules!m{()=>{}}}fn main(){m!()}");
}

#[test]
fn a_macro_finds_names_where_it_is_called() {
    prunes("#[macro_use]mod a{macro_rules!m{()=>{f()}}«fn f(){}»}fn f(){}fn main(){m!()}");
    prunes(
        "macro_rules!m{()=>{f()}}use m as n;mod a{fn f(){}pub fn g(){crate::n!()}}fn main(){a::g()}",
    );
}
