//! The colours that a terminal gives a character, and its emphasis.

use super::raster::color_of;
use crate::model::Color;

/// A character's own colour and the colour behind it, as raster values. 0 is the terminal's
/// default.
///
/// A terminal's colours are opaque, so the stroke's opacity has bits to spare. Each [`Emphasis`]
/// flips one of them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colors {
    pub stroke: u32,
    pub fill: u32,
}

/// A style of terminal text, whose value is the bit that it flips in `Colors::stroke`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Emphasis {
    Bold = 1 << 24,
    Faint = 1 << 25,
    Underlined = 1 << 26,
    /// The two colours have changed places already, so a stroke of 0 is the terminal's ground.
    Reversed = 1 << 27,
    /// The fill stands for the terminal's default colour of text, which reversing has put behind
    /// the character.
    OnTextColor = 1 << 28,
}

const OPAQUE: u32 = 0xff << 24;

impl Colors {
    pub const NONE: Self = Self { stroke: 0, fill: 0 };

    /// The stroke as a raster value, with no emphasis in it.
    fn bare_stroke(self) -> u32 {
        if self.stroke >> 31 == 1 {
            self.stroke | OPAQUE
        } else {
            0
        }
    }

    pub fn stroke_color(self) -> Option<Color> {
        (self.bare_stroke() != 0).then(|| color_of(self.bare_stroke()))
    }

    pub fn fill_color(self) -> Option<Color> {
        (self.fill != 0).then(|| color_of(self.fill))
    }

    pub fn has(self, emphasis: Emphasis) -> bool {
        (self.stroke ^ self.bare_stroke()) & emphasis as u32 != 0
    }

    pub fn with(self, emphasis: Emphasis, is_on: bool) -> Self {
        if self.has(emphasis) == is_on {
            self
        } else {
            Self {
                stroke: self.stroke ^ emphasis as u32,
                ..self
            }
        }
    }

    /// What tells one cell of a grid from another. Bold, faint and underlined characters are the
    /// same cells as plain ones.
    pub fn in_grid(self) -> Self {
        let bare = Self {
            stroke: self.bare_stroke(),
            fill: self.fill,
        };
        bare.with(
            Emphasis::OnTextColor,
            self.fill != 0 && self.has(Emphasis::OnTextColor),
        )
    }

    /// The colours of a block that shows only the fill.
    pub fn filled(self) -> Self {
        if self.has(Emphasis::OnTextColor) {
            Self::NONE
        } else {
            Self {
                stroke: self.fill,
                fill: 0,
            }
        }
    }

    pub fn without_fill(self, fill: u32) -> Self {
        if self.fill == fill && !self.has(Emphasis::OnTextColor) {
            Self { fill: 0, ..self }
        } else {
            self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::raster::value_of;

    #[test]
    fn emphasis_leaves_the_colours_and_the_cell_as_they_are() {
        for color in [None, Some(Color::BLACK), Some(Color::WHITE)] {
            let plain = Colors {
                stroke: color.map_or(0, value_of),
                fill: 0,
            };
            let bold = plain
                .with(Emphasis::Bold, true)
                .with(Emphasis::Underlined, true);
            assert!(
                bold.has(Emphasis::Bold)
                    && bold.has(Emphasis::Underlined)
                    && !bold.has(Emphasis::Faint)
            );
            assert!(!plain.has(Emphasis::Bold));
            assert_eq!(bold.stroke_color(), color);
            assert_eq!(bold.in_grid(), plain);
        }
    }
}
