pub fn gcd(first: u32, second: u32) -> u32 {
    if second == 0 { first } else { self::gcd(second, first % second) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn divides() {
        assert_eq!(super::gcd(4, 6), 2);
    }
}
