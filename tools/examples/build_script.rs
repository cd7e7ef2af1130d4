// A build.rs. The crate then says: include!(concat!(env!("OUT_DIR"), "/weights.rs"));
use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=transcript.txt");
    let derivation = kipagen::derive(&fs::read("transcript.txt")?)?;
    for repair in derivation.repairs() {
        println!("cargo::warning={repair}");
    }
    for question in derivation.questions() {
        println!("cargo::warning={question}");
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("weights.rs"), derivation.module())?;
    Ok(())
}
