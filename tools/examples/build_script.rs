// A build.rs. The crate then says: include!(concat!(env!("OUT_DIR"), "/weights.rs"));
//
// Cargo optimises no build script unless Cargo.toml asks for it, and repair then takes minutes:
//
//     [profile.dev.build-override]
//     opt-level = 3
//     debug-assertions = false
//
//     [profile.release.build-override]
//     opt-level = 3
use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=transcript.txt");
    // Weights that are in doubt are an error, which has the question that would settle them.
    let derivation = kipagen::derive(&fs::read("transcript.txt")?)?;
    let repairs = derivation.repairs().len();
    if repairs > 0 {
        println!("cargo::warning=transcript.txt: {repairs} repairs; `kipagen derive` shows them");
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("weights.rs"), derivation.module())?;
    Ok(())
}
