//! ImageMagick's sizes, and the pixels that its three ways of resizing pick.

use crate::input::pictures::Keep;
use crate::model::{Error, Result, excerpt};

pub type Sides = (usize, usize);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Geometry {
    width: Option<f64>,
    height: Option<f64>,
    is_percent: bool,
    /// `!`, `^`, `>` and `<`.
    stretches: bool,
    covers: bool,
    only_shrinks: bool,
    only_grows: bool,
}

impl Geometry {
    pub fn parse(text: &str) -> Result<Self> {
        let sides = text.replace(['%', '!', '^', '>', '<', ' '], "");
        let (width, height) = sides.split_once(['x', 'X']).unwrap_or((&sides, ""));
        let side = |text: &str| match text {
            "" => Some(None),
            _ if !text
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'.') =>
            {
                None
            }
            _ => text
                .parse::<f64>()
                .ok()
                .filter(|&side| side > 0.0)
                .map(Some),
        };
        let Some((width, height)) = side(width)
            .zip(side(height))
            .filter(|&sides| sides != (None, None))
        else {
            return Err(Error::parameter(format!(
                "{} is not a size that gridreel takes",
                excerpt(text)
            ))
            .remedy("use WxH, Wx, xH or N%, with ! < > or ^ after it"));
        };
        let [is_percent, stretches, covers, only_shrinks, only_grows] =
            ['%', '!', '^', '>', '<'].map(|it| text.contains(it));
        Ok(Self {
            width,
            height,
            is_percent,
            stretches,
            covers,
            only_shrinks,
            only_grows,
        })
    }

    /// The size that a picture of `size` becomes. The floats are ImageMagick's, and round as its
    /// do.
    pub fn apply(&self, size: Sides) -> Sides {
        let round = |value: f64| (value + 0.5).floor().max(1.0);
        let (old_width, old_height) = (size.0 as f64, size.1 as f64);
        let (width, height) = (self.width.map(round), self.height.map(round));
        let (width, height) = if self.is_percent {
            let across = self.width.unwrap_or(100.0);
            (
                round(across * old_width / 100.0),
                round(self.height.unwrap_or(across) * old_height / 100.0),
            )
        } else if self.stretches {
            (width.unwrap_or(old_width), height.unwrap_or(old_height))
        } else {
            let scales = width
                .map(|width| width / old_width)
                .into_iter()
                .chain(height.map(|height| height / old_height));
            let scale = scales
                .reduce(if self.covers { f64::max } else { f64::min })
                .unwrap_or(1.0);
            (round(scale * old_width), round(scale * old_height))
        };
        let bounded = |new: f64, old: usize| match new as usize {
            new if self.only_shrinks && new > old || self.only_grows && new < old => old,
            new => new,
        };
        (bounded(width, size.0), bounded(height, size.1))
    }
}

/// How ImageMagick resizes. gridreel picks the nearest pixel for all of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Resizer {
    /// `-filter point -resize`.
    Point,
    /// `-sample`, which breaks ties the other way.
    Sample,
    /// `-scale` and `-filter box -resize`, which blend unless they enlarge by a whole factor.
    Box,
    /// `-resize` with any other filter.
    Smooth,
}

impl Resizer {
    pub fn blends(self, from: Sides, to: Sides) -> bool {
        match self {
            Self::Point | Self::Sample => false,
            Self::Box => !to.0.is_multiple_of(from.0) || !to.1.is_multiple_of(from.1),
            Self::Smooth => from != to,
        }
    }

    /// The pixel of `from` that each pixel of `to` shows.
    fn picks(self, from: usize, to: usize) -> impl Iterator<Item = usize> {
        let tie = u64::from(self == Self::Sample);
        (0..to as u64)
            .map(move |pixel| (((2 * pixel + 1) * from as u64 - tie) / (2 * to as u64)) as usize)
    }
}

/// The pixels to keep of a picture of `size` that goes through `steps`, each a method and the size
/// that it gives.
///
/// A side that only grows by the renderer's own rule is kept as it is, and left to the renderer.
pub fn pixels_used(size: Sides, steps: &[(Resizer, Sides)]) -> Keep {
    let along = |side: fn(Sides) -> usize| {
        let (&(method, first), rest) = steps.split_first()?;
        let mut picks: Vec<usize> = method.picks(side(size), side(first)).collect();
        for &(method, next) in rest {
            picks = method
                .picks(picks.len(), side(next))
                .map(|pick| picks[pick])
                .collect();
        }
        let only_grows = picks.len() >= side(size)
            && Resizer::Point
                .picks(side(size), picks.len())
                .eq(picks.iter().copied());
        (!only_grows).then_some(picks)
    };
    Keep {
        columns: along(|size| size.0),
        rows: along(|size| size.1),
        ..Keep::default()
    }
}

/// The offset in a picture of `from` of each pixel of `to`, by the renderer's rule.
pub fn enlarged(from: Sides, to: Sides) -> impl Iterator<Item = usize> {
    let columns: std::rc::Rc<[usize]> = Resizer::Point.picks(from.0, to.0).collect();
    Resizer::Point.picks(from.1, to.1).flat_map(move |row| {
        let columns = columns.clone();
        (0..to.0).map(move |x| row * from.0 + columns[x])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_follow_imagemagick() {
        for (text, expected) in [
            ("324x324", (324, 139)),
            ("20", (20, 9)),
            ("20x", (20, 9)),
            ("x20", (47, 20)),
            ("20x20!", (20, 20)),
            ("20x20^", (47, 20)),
            ("150%", (11, 5)),
            ("x200%", (7, 6)),
            ("200x%", (14, 6)),
            ("200x300%", (14, 9)),
            ("100x100>", (7, 3)),
            ("2x2<", (7, 3)),
            ("1%", (1, 1)),
        ] {
            assert_eq!(
                Geometry::parse(text).unwrap().apply((7, 3)),
                expected,
                "{text}"
            );
        }
        for text in [
            "",
            "x",
            "0x0",
            "10x10+1+1",
            "4000@",
            "4:3",
            "-5",
            "1e9",
            "1.2.3",
        ] {
            assert!(Geometry::parse(text).is_err(), "{text}");
        }
    }
}
