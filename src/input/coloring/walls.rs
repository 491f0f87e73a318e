//! Which characters draw walls, and so are one kind of thing however they turn.
//!
//! Box drawing always does. `+`, `-`, `|` and `_` do only where they lie as lines would, since they
//! may just as well be trees, mirrors or spins.

use crate::input::raster::Raster;
use crate::input::symbol::Symbol;
use crate::model::symbol::is_box_drawing;

/// The test for whether a symbol is a wall, which depends on whether this input draws lines in
/// ASCII.
#[derive(Debug, Clone, Copy, Default)]
pub struct Walls {
    pub has_ascii: bool,
}

fn is_ascii_wall(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|character| "+-|_".contains(character))
}

/// How many cells of one kind there are, and how many of them lie as part of a line would.
#[derive(Default)]
struct Tally {
    all: usize,
    in_line: usize,
}

impl Tally {
    fn see(&mut self, is_in_line: bool) {
        self.all += 1;
        self.in_line += usize::from(is_in_line);
    }

    fn is_of_lines(&self) -> bool {
        self.all > 0 && 100 * self.in_line >= 85 * self.all
    }
}

impl Walls {
    /// Whether ASCII walls are possible, so that a frame is worth [looking at](Self::in_frame).
    pub fn may_have_ascii(symbols: &[(Symbol, u64)]) -> bool {
        symbols.iter().any(|(symbol, _)| symbol.text == "|")
    }

    /// Judges from `frame` whether walls are drawn in ASCII. `symbols` is indexed by a cell's
    /// value.
    pub fn in_frame(frame: &Raster, symbols: &[(Symbol, u64)]) -> Self {
        let text_at = |x: usize, y: usize| match x < frame.width && y < frame.height {
            true => &symbols[frame.at(y * frame.width + x) as usize].0.text[..],
            false => "",
        };
        let mut upright = Tally::default();
        let mut level = Tally::default();
        for y in 0..frame.height {
            for x in 0..frame.width {
                let beside = |across, down| {
                    text_at(x.wrapping_add_signed(across), y.wrapping_add_signed(down))
                };
                let has_wall_in_row =
                    |down| (-1..=1).any(|across| is_ascii_wall(beside(across, down)));
                match beside(0, 0) {
                    "|" => upright
                        .see((has_wall_in_row(-1) || has_wall_in_row(1)) && beside(1, 0) != "|"),
                    "-" => level.see(
                        (is_ascii_wall(beside(-1, 0)) || is_ascii_wall(beside(1, 0)))
                            && beside(0, 1) != "-",
                    ),
                    // A floor of underscores is printed with gaps, and right over the next.
                    "_" => level.see(true),
                    _ => {}
                }
            }
        }
        Self {
            has_ascii: upright.is_of_lines() && level.is_of_lines(),
        }
    }

    pub fn include(self, text: &str) -> bool {
        self.has_ascii && is_ascii_wall(text)
            || !text.is_empty() && text.chars().all(is_box_drawing)
    }
}
