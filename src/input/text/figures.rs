//! Finds cells that are printed as two different characters, such as `<>` or `/\`.
//!
//! Cut into pairs, such rows have each character in just one kind of pair, so a pair says no more
//! than one cell would.

use crate::input::line::Line;

/// A pair is a figure once it has stood in so many columns. Fewer may be two things that happen to
/// stand together.
const ENOUGH_COLUMNS: usize = 3;

/// Collects the pairs of characters in rows, to tell whether each pair is one cell.
#[derive(Debug, Clone, Default)]
pub struct FigureSurvey {
    kinds: Vec<Pair>,
    is_refuted: bool,
}

#[derive(Debug, Clone)]
struct Pair {
    bytes: [u8; 2],
    /// The first few columns that it stood in.
    columns: Vec<usize>,
}

impl FigureSurvey {
    pub fn see(&mut self, row: &Line) {
        let (pairs, odd_one) = row.text.as_bytes().as_chunks::<2>();
        self.is_refuted =
            self.is_refuted || !row.text.is_ascii() || odd_one.iter().any(|&byte| byte != b' ');
        for (column, &bytes) in pairs.iter().enumerate() {
            if self.is_refuted {
                return;
            }
            match self.kinds.iter_mut().find(|kind| kind.bytes == bytes) {
                Some(kind)
                    if kind.columns.len() >= ENOUGH_COLUMNS || kind.columns.contains(&column) => {}
                Some(kind) => kind.columns.push(column),
                None => self.add(Pair {
                    bytes,
                    columns: vec![column],
                }),
            }
        }
    }

    fn add(&mut self, pair: Pair) {
        let is_taken =
            |byte: &u8| *byte != b' ' && self.kinds.iter().any(|kind| kind.bytes.contains(byte));
        self.is_refuted = pair.bytes.iter().any(is_taken);
        self.kinds.push(pair);
    }

    /// Whether each pair is one cell. Stripes are one pair over and over, so there must be a second
    /// kind, and both must have stood in several columns.
    pub fn are_cells_pairs(&self) -> bool {
        let common = || {
            self.kinds
                .iter()
                .filter(|kind| kind.columns.len() >= ENOUGH_COLUMNS)
        };
        let is_figure = |kind: &Pair| kind.bytes[0] != kind.bytes[1] && !kind.bytes.contains(&b' ');
        !self.is_refuted && common().count() > 1 && common().any(is_figure)
    }
}
