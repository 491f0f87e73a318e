//! The settings for how cells are drawn: their shape, a grid, glyphs and sprites.

use std::fmt;
use std::sync::Arc;

use crate::model::options::{Arity, Declaration, Form, Need, Setting, Value, forms, options};
use crate::model::symbol::glyph_count;
use crate::model::{Color, Error, Plan, Result, Tint, grouped, names};
use crate::render::Band;

/// In pixels: narrower cells stay flat.
pub const SMALLEST_CELL: f64 = 4.0;
/// Letters that nobody asked for are drawn only in cells of so many pixels.
const SMALLEST_LETTERED_CELL: f64 = 8.0;
/// A cell with a longer text must be this much wider for each glyph, up to so many glyphs.
const PIXELS_PER_GLYPH: f64 = 5.0;
const MOST_GLYPHS_COUNTED: usize = 6;

/// The shape in which lit cells are drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CellShape {
    /// Flat squares.
    #[default]
    Square,
    /// Neighbours of one colour melt into shapes with rounded corners.
    Round,
    /// Discs.
    Dots,
}

names!(
    CellShape,
    "a shape of cells",
    Square = "square",
    Round = "round",
    Dots = "dots"
);

/// `None` stands for the default colour. A transparent one turns the grid off, even a theme's.
const GRID_FORM: Form<Option<Color>> =
    Form::new("Grid", "COLOR", read_grid, |color: &Option<Color>| {
        color.map(|it| it.to_string())
    })
    .arity(Arity::Optional);
/// The characters that are drawn, or `None` for all.
const GLYPHS_FORM: Form<Option<String>> = Form::new("Glyphs", "CHARS", read_glyphs, Clone::clone)
    .arity(Arity::Optional)
    .nothing_if(|value| value.switch() == Some(false));

pub const DOT_CELLS: Setting = CELLS.set_to("dots", "CellShape::Dots");

const STYLING: Declaration = Declaration {
    heading: Some("Style"),
    need: Need::Pixels,
    ..Declaration::USUAL
};

options! {
    /// In `grid` and `glyphs`, `Some(None)` means that the option was given without a value.
    #[derive(Debug, Clone)]
    pub struct CellStyle {
        /// The shape of lit cells;
        /// round ones melt into their neighbours
        shape: Option<CellShape> = CELLS {
            name: "cells",
            form: forms::choice::<CellShape>("SHAPE", CellShape::NAMES),
            default: CellShape::default(),
            rust: Some("Output::cells"),
            ..STYLING
        }
        /// Lines between the cells;
        /// --grid=none removes a theme's lines
        grid: Option<Option<Color>> = GRID {
            name: "grid",
            form: GRID_FORM,
            rust: Some("Output::grid"),
            ..STYLING
        }
        /// Write each cell's character or number in it, or only these characters
        glyphs: Option<Option<String>> = GLYPHS {
            name: "glyphs",
            form: GLYPHS_FORM,
            rust: Some("Output::glyphs"),
            ..STYLING
        }
    }
    beside {
        /// Characters and their picture. The last to name a character wins.
        pub sprites: Vec<(String, Arc<Sprite>)>,
        /// Whether the plan's [letters](crate::model::Letter) are drawn, though no glyphs are
        /// asked for.
        pub has_usual_letters: bool,
    }
}

fn read_grid(value: &Value) -> Result<Option<Color>> {
    match value.switch() {
        Some(true) => Ok(None),
        Some(false) => Ok(Some(Color::TRANSPARENT)),
        None => forms::color(value).map(Some),
    }
}

fn read_glyphs(value: &Value) -> Result<Option<String>> {
    match value.switch() {
        Some(_) => Ok(None),
        None => Ok(Some(value.text()?.into())),
    }
}

impl CellStyle {
    /// Fills unset options from the plan's defaults, if cells `pixels` wide have room for them.
    /// A shape that the user chose turns those defaults off.
    pub fn or_usual(&self, plan: &Plan, pixels: f64) -> Self {
        let mut style = self.clone();
        let usual = &plan.usual_style;
        if self.shape.is_some() || pixels < SMALLEST_CELL {
            return style;
        }
        let mut glyphs = 1;
        if usual.is_ruled {
            let counts = plan.swatches.iter().map(|it| glyph_count(&it.text));
            glyphs = counts.max().unwrap_or(1).min(MOST_GLYPHS_COUNTED);
        }
        let pixels_needed = SMALLEST_LETTERED_CELL.max(PIXELS_PER_GLYPH * glyphs as f64);
        let has_room_for_letters = pixels >= pixels_needed;
        if usual.is_ruled && has_room_for_letters {
            style.grid.get_or_insert(None);
            style.glyphs.get_or_insert(None);
        }
        if style.glyphs.is_none() {
            style.glyphs = (!usual.lines.is_empty()).then(|| Some(usual.lines.clone()));
            style.has_usual_letters = has_room_for_letters && !usual.letters.is_empty();
        }
        style
    }

    /// Whether a cell's look depends on what it was printed as.
    pub fn reads_texts(&self) -> bool {
        self.glyphs.is_some() || !self.sprites.is_empty()
    }

    /// Whether any cell is more than a flat square.
    pub fn has_drawings(&self) -> bool {
        self.reads_texts()
            || self.has_usual_letters
            || self.shape.is_some_and(|shape| shape != CellShape::Square)
    }
}

/// A small picture that stands for a kind of cell.
pub struct Sprite {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Color>,
}

impl Sprite {
    const LONGEST_SIDE: u32 = 1024;

    pub fn check_size(width: u32, height: u32) -> Result<()> {
        match (width.min(height), width.max(height)) {
            (0, _) => Err(Error::input("the sprite has no pixels")),
            (_, ..=Self::LONGEST_SIDE) => Ok(()),
            _ => Err(Error::limit(format!(
                "a sprite of {width}x{height} is past the limit of {} pixels a side",
                grouped(Self::LONGEST_SIDE)
            ))
            .remedy("shrink it")),
        }
    }

    /// The sprite at about 512 pixels a side, so that it stays sharp in a viewer that smooths it.
    pub fn enlarged(&self) -> Band {
        let factor = (512 / self.width.max(self.height)).max(1);
        let data = self
            .pixels
            .iter()
            .flat_map(|pixel| pixel.to_rgba().repeat(factor))
            .collect();
        Band {
            width: self.width * factor,
            depth: 4,
            data,
            repeats: vec![factor as u32; self.height],
        }
    }

    /// Its mean colour, weighted by alpha, or `None` if it is wholly transparent.
    pub fn mean(&self) -> Option<Color> {
        let sum = self
            .pixels
            .iter()
            .fold(Tint::default(), |sum, &pixel| sum + pixel.into());
        (sum.0[3] > 0.0).then(|| (sum * (255.0 / sum.0[3])).into())
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sprite({}x{})", self.width, self.height)
    }
}
