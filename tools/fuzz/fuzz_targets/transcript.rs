//! Any bytes are read or refused, and a refusal is safe to print.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = kipagen::derive_strict(bytes) {
        let report = error.to_string();
        assert!(!report.contains(|it: char| it.is_control() && it != '\n'), "{report:?}");
    }
});
