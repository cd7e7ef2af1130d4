//! Modules in files of their own, and included files.

mod gcd;
mod geometry;
#[path = "elsewhere/odd name.rs"]
mod odd;

use std::collections::HashMap;

use gcd::gcd;
use geometry::shapes::{Area, Square as Tile};

const SCALE: u32 = 2;

fn main() {
    let side = gcd(12, 18);
    let tile = Tile::with_side(side);
    let sizes: HashMap<_, _> = geometry::sizes(&tile);
    println!("{} {} {}", <Tile as geometry::shapes::Area>::area(&tile), tile.area(), sizes["edge"]);
    println!("{} {:?} {}", odd::inner::TEXT, include_bytes!("elsewhere/text.txt"), odd::included());
}
