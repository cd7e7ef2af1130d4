pub fn included() -> u32 {
    line!()
}
