//! The size of a picture in pixels, and how the options that set it are read.

use std::str::FromStr;

use crate::model::options::{Form, Value, forms};
use crate::model::{Error, Result, excerpt, words};
use crate::settings::SIZE;

pub const SCALE_FORM: Form<u32> = Form::new("Whole", "K", read_scale, forms::displayed);
pub const SIZE_FORM: Form<Size> = Form::new("Size", "WxH", read_size, write_size);
pub const CANVAS_FORM: Form<(u32, u32)> = Form::new("Size", "WxH", read_canvas, forms::write_sides);
pub const PANELS_FORM: Form<(u32, u32)> = Form::new("Size", "CxR", read_panels, forms::write_sides);

/// How large the picture is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Size {
    #[default]
    Usual,
    /// Pixels a cell.
    Scale(u32),
    /// Inside this many pixels, keeping the shape.
    Fit(u32, u32),
    /// Exactly this many pixels.
    Stretch(u32, u32),
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `N`, `WxH` or `WxH!`.
    fn from_str(text: &str) -> Result<Self> {
        let sides = &text.trim().trim_end_matches('!').replace("px", "")[..];
        let (width, height) = sides.split_once(['x', 'X', '×']).unwrap_or((sides, sides));
        let side = |text: &str| match text.trim().parse::<u32>() {
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Some(u32::MAX),
            parsed => parsed.ok().filter(|&side| side > 0),
        };
        match (side(width), side(height)) {
            (Some(width), Some(height)) if text.trim().ends_with('!') => {
                Ok(Self::Stretch(width, height))
            }
            (Some(width), Some(height)) => Ok(Self::Fit(width, height)),
            _ => Err(Error::parameter(format!("{} is not a size", excerpt(text)))
                .remedy("use pixels, as in 800, 800x600 or 800x600!")),
        }
    }
}

fn read_scale(value: &Value) -> Result<u32> {
    let scale = value.whole()?.filter(|&scale| scale > 0);
    scale.ok_or_else(|| {
        value
            .is_not("a scale")
            .remedy("give a whole number from 1")
            .remedy(words!("fit the picture with {}", SIZE))
    })
}

fn read_size(value: &Value) -> Result<Size> {
    match forms::pair(value, "(width, height)")? {
        Some((width, height)) => Ok(Size::Fit(width, height)),
        None => value.text()?.parse(),
    }
}

fn write_size(size: &Size) -> Option<String> {
    match size {
        Size::Fit(width, height) => Some(format!("{width}x{height}")),
        Size::Stretch(width, height) => Some(format!("{width}x{height}!")),
        Size::Usual | Size::Scale(_) => None,
    }
}

fn read_canvas(value: &Value) -> Result<(u32, u32)> {
    if let Some(sides) = forms::pair(value, "(width, height)")? {
        return Ok(sides);
    }
    match value.text()?.parse() {
        Ok(Size::Fit(width, height) | Size::Stretch(width, height)) => Ok((width, height)),
        _ => Err(value.is_not("a width and a height in pixels, as in 1920x1080")),
    }
}

/// One number is a row of so many pages.
fn read_panels(value: &Value) -> Result<(u32, u32)> {
    if let Some(counts) = forms::pair(value, "(across, down)")? {
        return Ok(counts);
    }
    let text = value.text()?;
    let (across, down) = text.split_once(['x', 'X', '×']).unwrap_or((&text, "1"));
    let counts = Value::from(across).whole()?.zip(Value::from(down).whole()?);
    counts.ok_or_else(|| value.is_not("pages across and down, as in 3x1"))
}
