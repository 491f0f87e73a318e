//! A kind of cell as it was printed.

use super::line::Colors;

/// The value of a cell where nothing was printed, which is unlit.
pub const BLANK: u32 = 0;
/// The text of the blank symbol, where that stands for missing numbers.
pub const NAN: &str = "nan";

/// The text and the terminal colours of a printed cell, which together tell one kind of cell from
/// another.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub text: String,
    pub colors: Colors,
}
