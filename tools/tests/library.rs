//! The documented `build.rs`, run as Cargo would run it.

mod common;

use std::process::Command;

mod build_script {
    include!("../examples/build_script.rs");

    pub fn run() {
        main().unwrap();
    }
}

// The only test in this program, since it changes the process's folder and environment.
#[test]
fn a_build_script_gives_its_crate_the_weights() {
    let folder = common::Folder::new();
    folder.write("transcript.txt", "만일 1행 3열이 O라면 O가 이겼습니다. 아니라면 X가 이겼습니다.");
    std::env::set_current_dir(folder.path("")).unwrap();
    // SAFETY: no other thread is at work.
    unsafe { std::env::set_var("OUT_DIR", folder.path("")) };
    build_script::run();

    let user = r#"include!(concat!(env!("OUT_DIR"), "/weights.rs"));
        fn main() { print!("{:?}", &WEIGHTS[..4]); }"#;
    folder.write("main.rs", user);
    let program = folder.compile("main.rs", "--edition 2021");
    assert_eq!(common::run(&mut Command::new(program), b"").ok(), "[1, 1, 2, 1]");

    assert_eq!(kipagen::derive(b"\n11XX\nO").unwrap().unconfirmed_line(), Some(2));
    let answered = kipagen::derive_answered(b"\n11XX\nO", &[("2", "12XX")]).unwrap();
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
