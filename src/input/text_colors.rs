//! The colours that a terminal gives a character.

/// A character's own colour and the colour behind it, as raster values. 0 is the terminal's default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colors {
    pub stroke: u32,
    pub fill: u32,
}

impl Colors {
    pub const NONE: Self = Self { stroke: 0, fill: 0 };

    /// The colours of a block that shows only the fill.
    pub fn filled(self) -> Self {
        Self { stroke: self.fill, fill: 0 }
    }

    pub fn without_fill(self, fill: u32) -> Self {
        if self.fill == fill { Self { fill: 0, ..self } } else { self }
    }
}
