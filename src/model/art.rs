//! [`CellArt`], by which a source draws a small figure inside some of its cells, such as the line
//! of a solution. A figure is three strips across and three down.

use std::sync::Arc;

use super::Source;

/// A small drawing for some cells, chosen by a cell's value and its neighbours.
///
/// A drawing is three strips each way. Across one of a [ruling's](super::Ruling) lines there is
/// room for only the middle strip.
pub trait CellArt: Send + Sync {
    /// The widths of the strips, in proportion.
    fn strips(&self) -> [u32; 3];

    /// The cells must be wider than this many pixels. Smaller ones stay flat.
    fn least_pixels(&self) -> f64;

    /// The cells that show wherever a drawing leaves a gap.
    fn ground(&self) -> Arc<dyn Source>;

    /// Whether cells of this value have a drawing.
    fn draws(&self, value: u8) -> bool;

    /// The swatch of each part of the cell in the middle of `around`, or `None` for the ground.
    /// Both are row after row.
    fn drawing(&self, around: [[u8; 3]; 3]) -> [[Option<u8>; 3]; 3];
}
