//! The largest input that is read, so that no file takes unbounded time or memory.

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_LINES: usize = 2_000_000;
/// How deeply JSON values and XML elements may nest.
pub const MAX_DEPTH: usize = 64;
/// An hour of JSON with a record for each word has some 100,000.
const MAX_VALUES: usize = 2_000_000;
/// The fields of a table may all be in one row, which is held in memory whole.
const MAX_FIELDS: usize = 4_000_000;

/// Something that a file may have only so much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Bytes,
    /// A text can grow when it is decoded, and again when it is normalised.
    DecodedBytes,
    NormalisedBytes,
    Lines,
    Values,
    Fields,
}

impl Limit {
    pub fn most(self) -> usize {
        match self {
            Limit::Bytes | Limit::DecodedBytes | Limit::NormalisedBytes => MAX_BYTES,
            Limit::Lines => MAX_LINES,
            Limit::Values => MAX_VALUES,
            Limit::Fields => MAX_FIELDS,
        }
    }

    pub(crate) fn check(self, count: usize) -> Result<(), Limit> {
        if count > self.most() { Err(self) } else { Ok(()) }
    }
}
