//! Any bytes are read or refused, and a refusal is safe to print.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = kipagen::derive_strict(bytes) {
        let report = error.to_string();
        let is_obeyed = |symbol: char| symbol.is_control() && symbol != '\n';
        assert!(!report.contains(is_obeyed), "{report:?}");
    }
});
