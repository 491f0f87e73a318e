//! A kind of cell as it was printed.

use super::line::Colors;

/// The value of a cell where nothing was printed, which is unlit.
pub const BLANK: u32 = 0;
/// Its text, where it stands for numbers that are missing.
pub const NAN: &str = "nan";

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub text: String,
    pub colors: Colors,
}
