//! Chooses which of a character's two terminal colours its cell takes.
//!
//! A character has a *stroke*, in which it is written, and a *fill* behind it. A cell has only one
//! colour, so it takes the one that tells it from other cells. Here 0 stands for no colour.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Coloring;
use crate::input::raster::value_of;
use crate::input::symbol::Symbol;
use crate::model::hues::DOTS;

/// It covers its whole cell, so its fill cannot be seen.
const FULL_BLOCK: &str = "█";

/// The fill behind over three quarters of the characters, unless it is fills that tell them apart.
/// A chessboard has none.
pub fn usual_fill(symbols: &[(Symbol, u64)]) -> u32 {
    let mut cells_by_fill: FxHashMap<u32, u64> = FxHashMap::default();
    let mut strokes = FxHashSet::default();
    for (symbol, count) in &symbols[1..] {
        if symbol.text != FULL_BLOCK {
            *cells_by_fill.entry(symbol.colors.fill).or_default() += count;
            strokes.insert(symbol.colors.stroke);
        }
    }
    if cells_by_fill.len() > strokes.len() {
        return 0;
    }
    let total: u64 = cells_by_fill.values().sum();
    let usual = cells_by_fill
        .into_iter()
        .find(|&(_, count)| 4 * count > 3 * total);
    usual.map_or(0, |(fill, _)| fill)
}

impl Coloring<'_> {
    /// The fill if that is unusual, or is all the colour that a dot has. Otherwise the stroke.
    pub(super) fn terminal_color(&self, symbol: &Symbol) -> u32 {
        let stroke = symbol.colors.stroke_color().map_or(0, value_of);
        let fill = symbol.colors.fill;
        if fill == 0 {
            return stroke;
        }
        let has_own_fill = fill != self.usual_fill && symbol.text != FULL_BLOCK;
        let is_plain_dot = stroke == 0 && DOTS.contains(&symbol.text);
        if has_own_fill || is_plain_dot {
            fill
        } else {
            stroke
        }
    }
}
