//! The palette that a maze is shaded in, and which colours its walls or tubes touch.

use super::shading::Shades;
use super::{ENDS, ENDS_ON_TRAIL, FIRST_SHADE, MazeScene, TRAIL};
use crate::model::{Color, Palette, Touching};
use crate::source::maze::{Maze, MazeStyle};

impl Maze {
    /// Its own palette, or else the theme's.
    pub(super) fn drawn_palette(&self) -> Palette {
        let palette = self.palette.as_ref().or(self.theme_palette.as_ref());
        palette.cloned().unwrap_or_default()
    }

    /// Whether the user listed the colours of the palette. A name only asks for a look.
    pub(super) fn has_exact_palette(&self) -> bool {
        self.palette.as_ref().is_some_and(|it| it.name().is_none())
    }
}

impl MazeScene {
    /// The colour of each shade, in an output whose swatches have these `colors`. A map takes them
    /// too, so that nothing jumps when the walls fade.
    pub(super) fn shading_among<'a>(&'a self, colors: &'a [Color]) -> &'a [Color] {
        match self.shades {
            Some(_) => &colors[usize::from(FIRST_SHADE)..],
            None => self.colors(),
        }
    }

    /// `None` for a map, which has no walls.
    pub(super) fn touching(&self) -> Option<Touching> {
        if self.map_scale.is_some() {
            return None;
        }
        let first = usize::from(FIRST_SHADE);
        let mut touching = Touching {
            shades: 0..0,
            has_shaded_lines: self.style == MazeStyle::Pipes,
            has_ink_lines: self.style != MazeStyle::Pipes,
            are_shades_exact: self.has_exact_palette,
            marks: Vec::new(),
            highlight: self.solution_color.is_none().then_some(TRAIL.into()),
        };
        if let Some(shades) = &self.shades {
            touching.shades = first..first + self.colors().len();
            touching.are_shades_exact |= matches!(shades, Shades::Tints(_));
        }
        if self.ends.is_some() && self.gate_color.is_none() {
            let ends = ENDS.into_iter().chain(ENDS_ON_TRAIL);
            touching.marks.extend(ends.map(usize::from));
        }
        Some(touching)
    }
}
