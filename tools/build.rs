//! Turns the catalogue of messages into a Rust table, so that no run has to parse it.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const CATALOGUE: &str = "src/messages/catalogue.po";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={CATALOGUE}");
    let mut entries = String::new();
    for entry in polib::po_file::parse(Path::new(CATALOGUE))?.messages() {
        let (english, korean) = (entry.msgid(), entry.msgstr()?);
        let key = entry.msgctxt().ok_or(format!("{english:?} has no msgctxt"))?;
        writeln!(entries, "Message {{ key: {key:?}, english: {english:?}, korean: {korean:?} }},")?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("catalogue.rs"), format!("&[{entries}]"))?;
    Ok(())
}
