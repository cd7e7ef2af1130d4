#!/usr/bin/env run-this
//! Attributes that matter, attributes that don't, and a program that reads its own names.
#![allow(overflowing_literals, clippy::all)]
#![cfg_attr(test, allow(unused))]

mod shapes {
    pub struct Circle;

    pub fn place() -> &'static str {
        module_path!()
    }
}

#[repr(u8)]
#[cfg_attr(not(test), derive(Clone, Copy))]
enum Level {
    #[cfg(test)]
    Testing,
    Low,
    High = 7,
}

unsafe extern "C" {
    fn abs(number: i32) -> i32;
    #[link_name = "exported_triple"]
    fn triple(number: i32) -> i32;
}

#[unsafe(no_mangle)]
extern "C" fn exported_triple(number: i32) -> i32 {
    number * 3
}

#[inline(always)]
#[must_use]
fn inline() -> u8 {
    257
}

#[cfg(unix)]
fn family() -> &'static str {
    "unix"
}

#[cfg(not(unix))]
fn family() -> &'static str {
    "other"
}

#[cfg(feature = "local")]
use outside::debugging;

#[cfg(test)]
mod file_that_does_not_exist;

#[test]
fn only_a_test() {
    include_str!("nor this one");
}

fn main() {
    let level = Level::High;
    println!("{} {} {} {}", Level::Low as u8, level as u8 + level as u8, inline(), family());
    println!("{}", unsafe { abs(-4) + triple(2) });
    println!("{} {}", std::any::type_name::<shapes::Circle>(), shapes::place());
    std::process::exit(3);
}
