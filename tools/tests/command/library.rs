//! The documented `build.rs`, run as Cargo would run it.

use std::process::Command;

use crate::common::{Folder, run};

mod build_script {
    include!("../../examples/build_script.rs");

    #[test]
    #[ignore = "it needs a process of its own, which the next test starts"]
    fn runs() {
        main().unwrap();
    }
}

#[test]
fn a_build_script_gives_its_crate_the_weights() {
    let folder = Folder::new();
    folder.write("transcript.txt", "만일 1행 3열이 O라면 O가 이겼습니다. 아니라면 X가 이겼습니다.");
    let mut script = Command::new(std::env::current_exe().unwrap());
    script.args(["--ignored", "--exact", "library::build_script::runs"]);
    let script = script.arg("--nocapture").current_dir(folder.path(""));
    let printed = run(script.env("OUT_DIR", folder.path("")), b"").ok();
    assert!(printed.contains("cargo::rerun-if-changed=transcript.txt"), "{printed}");

    let user = r#"include!(concat!(env!("OUT_DIR"), "/weights.rs"));
        const _: () = assert!(matches!(WEIGHTS, [1, 1, 2, 1, ..]));"#;
    folder.write("lib.rs", user);
    let mut rustc = Command::new("rustc");
    rustc.args(["lib.rs", "--crate-type=lib", "--emit=metadata"]).current_dir(folder.path(""));
    run(rustc.env("OUT_DIR", folder.path("")), b"").ok();
}

#[test]
fn the_library_gives_repairs_and_takes_answers() {
    assert_eq!(kipagen::derive(b"\n11XX\nO").unwrap().unconfirmed_line(), Some(2));
    let answered = kipagen::derive_answered(b"\n11XX\nO", &[("2", "12XX")]).unwrap_err();
    let answered = answered.best_guess().unwrap();
    let repair = &answered.repairs()[0];
    assert_eq!((repair.line(), repair.heard(), repair.seconds()), (2, "11XX", None));
    assert!(
        repair.read_as().contains("1행 2열")
            && answered.module_for(kipagen::Havana::O).contains("b'O'")
    );
    assert_eq!(kipagen::derive(b"11XX").unwrap_err().questions()[0].at(), "1");
    let refusal = kipagen::derive_strict(b"11XX").unwrap_err().to_string();
    assert!(refusal.contains("never closed"), "{refusal}");
}
