//! ImageMagick's rectangles, which gravity places on a picture.

use super::geometry::Sides;
use crate::model::{Error, Result, excerpt};

/// The part of each axis that offsets count from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gravity(pub Anchor, pub Anchor);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    /// 0 is the whole side.
    sides: (f64, f64),
    is_percent: bool,
    offset: Option<(i32, i32)>,
    pub gravity: Option<Gravity>,
}

/// A rectangle in a picture's pixels. It may reach past the picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placed {
    pub left: i64,
    pub top: i64,
    pub size: Sides,
}

impl Area {
    pub fn parse(text: &str, gravity: Option<Gravity>) -> Result<Self> {
        let plain = text.replace(['%', '!', ' '], "");
        let (sides, offset) = plain.split_at(plain.find(['+', '-']).unwrap_or(plain.len()));
        let (width, height) = sides.split_once(['x', 'X']).unwrap_or((sides, ""));
        let is_percent = text.contains('%');
        let height = if is_percent && height.is_empty() {
            width
        } else {
            height
        };
        let side = |text: &str| match text {
            "" => Some(0.0),
            _ => text
                .parse()
                .ok()
                .filter(|&side: &f64| side <= f64::from(i32::MAX)),
        };
        let offset = match offset.rfind(['+', '-']) {
            None => Some(None),
            Some(0) => offset.parse().ok().map(|x| Some((x, 0))),
            Some(at) => offset[..at]
                .parse()
                .ok()
                .zip(offset[at..].parse().ok())
                .map(Some),
        };
        let parts = side(width)
            .zip(side(height))
            .zip(offset)
            .filter(|_| !plain.is_empty());
        parts
            .map(|(sides, offset)| Self {
                sides,
                is_percent,
                offset,
                gravity,
            })
            .ok_or_else(|| {
                Error::parameter(format!(
                    "{} is not an area that gridreel takes",
                    excerpt(text)
                ))
                .remedy("use WxH+X+Y, WxH or N%")
            })
    }

    /// Where it lies on a picture of `size`.
    pub fn on(&self, size: Sides) -> Placed {
        let along = |side: f64, offset: i32, anchor: Anchor, whole: usize| {
            let side = (if self.is_percent {
                side * whole as f64 / 100.0
            } else {
                side
            } + 0.5) as i64;
            let (side, offset, whole) = (
                if side == 0 { whole as i64 } else { side },
                i64::from(offset),
                whole as i64,
            );
            let start = match anchor {
                Anchor::Start => offset,
                Anchor::Middle => whole / 2 - side / 2 + offset,
                Anchor::End => whole - side - offset,
            };
            (start, side as usize)
        };
        let Gravity(across, down) = self
            .gravity
            .unwrap_or(Gravity(Anchor::Start, Anchor::Start));
        let (x, y) = self.offset.unwrap_or_default();
        let ((left, width), (top, height)) = (
            along(self.sides.0, x, across, size.0),
            along(self.sides.1, y, down, size.1),
        );
        Placed {
            left,
            top,
            size: (width, height),
        }
    }

    /// The parts that a crop leaves of a picture of `size`. An area with no place cuts all of it
    /// into tiles.
    pub fn cuts(&self, size: Sides) -> impl ExactSizeIterator<Item = Option<Placed>> + use<> {
        let one = self.on(size);
        let is_placed = self.offset.is_some() || self.is_percent && self.gravity.is_some();
        let (across, down) = if is_placed {
            (1, 1)
        } else {
            (size.0.div_ceil(one.size.0), size.1.div_ceil(one.size.1))
        };
        (0..across * down).map(move |tile| {
            let (left, top) = (
                (tile % across * one.size.0) as i64,
                (tile / across * one.size.1) as i64,
            );
            if is_placed {
                one
            } else {
                Placed { left, top, ..one }
            }
            .within(size)
        })
    }
}

impl Placed {
    /// As much of it as lies on a picture of `size`.
    fn within(self, size: Sides) -> Option<Self> {
        let clip = |start: i64, side: usize, whole: usize| {
            let (start, end) = (start.max(0), (start + side as i64).min(whole as i64));
            (start < end).then(|| (start, (end - start) as usize))
        };
        let ((left, width), (top, height)) =
            clip(self.left, self.size.0, size.0).zip(clip(self.top, self.size.1, size.1))?;
        Some(Self {
            left,
            top,
            size: (width, height),
        })
    }
}
