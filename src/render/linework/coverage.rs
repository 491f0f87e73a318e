//! Which stroke covers each pixel, and by how much.
//!
//! A pixel's share follows from its centre's distance to a stroke, and the greatest share wins. So
//! strokes that overlap leave no darker edge and no seam, in whatever order they come. Each row of a
//! stroke is one solid stretch, and only the few pixels at its ends need a distance.

use std::ops::Range;

use crate::model::{Place, Rect};

/// The share of a pixel that is all covered.
pub const FULL: i16 = 64;
/// Places are rounded to this many steps a pixel, so that no way of cutting a picture changes it.
const GRAIN: f64 = 64.0;

/// A rectangle of pixels on which strokes are rasterised. Each pixel keeps the swatch that covers
/// it most, and that share.
pub struct Coverage {
    rect: Rect,
    /// For each pixel, 256 times its share, and its swatch.
    pub keys: Vec<i16>,
}

pub fn snapped(place: f64) -> f64 {
    (place * GRAIN + 1e-4).round() / GRAIN
}

/// `hypot` guards against overflow, which makes it several times slower.
fn distance(across: f64, down: f64) -> f64 {
    (across * across + down * down).sqrt()
}

/// Half the chord of a circle at `offset` from its centre; or less than nothing, if that misses it.
fn half_chord(radius: f64, offset: f64) -> f64 {
    if offset <= radius {
        (radius * radius - offset * offset).sqrt()
    } else {
        f64::NEG_INFINITY
    }
}

/// Those of `count` pixels from `first` whose centres lie between `from` and `to`, counted from
/// `first`.
pub fn between(from: f64, to: f64, first: usize, count: usize) -> Range<usize> {
    let pixel = |place: f64| ((place - first as f64 + 0.5) as usize).min(count);
    pixel(from)..pixel(to).max(pixel(from))
}

impl Coverage {
    pub fn new(rect: Rect) -> Self {
        Self {
            rect,
            keys: vec![0; rect.area()],
        }
    }

    /// Covers all that lies within `radius` of the box between two corners.
    pub fn rounded_box(&mut self, one: Place, other: Place, radius: f64, swatch: u8) {
        let [left, right, top, bottom] = [
            one[0].min(other[0]),
            one[0].max(other[0]),
            one[1].min(other[1]),
            one[1].max(other[1]),
        ]
        .map(snapped);
        let Rect {
            x,
            y,
            width,
            height,
        } = self.rect;
        let reach = radius + 0.5;
        for row in between(top - reach, bottom + reach, y, height) {
            let centre = (y + row) as f64 + 0.5;
            let down = (top - centre).max(centre - bottom).max(0.0);
            let around = |half: f64| between(left - half, right + half, x, width);
            let touched = around(half_chord(reach, down));
            let solid = around(half_chord(reach - 1.0, down));
            let mut line = Line {
                keys: &mut self.keys[row * width..][..width],
                first: x,
                swatch,
                most: 2.0 * radius,
            };
            let depth =
                |centre: f64| reach - distance((left - centre).max(centre - right).max(0.0), down);
            // Along a stroke's upper or lower edge, the share is the same all the way.
            let (level, share) = if solid.is_empty() {
                (around(0.0), reach - down)
            } else {
                (solid, 1.0)
            };
            line.draw(touched, level, share, depth);
        }
    }

    /// Covers all that lies within `radius` of a line that runs along neither a row nor a column.
    pub fn slanted(&mut self, one: Place, other: Place, radius: f64, swatch: u8) {
        let ends = if one[1] < other[1] {
            [one, other]
        } else {
            [other, one]
        };
        let [top, bottom] = ends.map(|end| end.map(snapped));
        let [run, rise] = [bottom[0] - top[0], bottom[1] - top[1]];
        if run == 0.0 || rise == 0.0 {
            return self.rounded_box(top, bottom, radius, swatch);
        }
        let length = distance(run, rise);
        let [cosine, sine] = [run / length, rise / length];
        let slope = run / rise;
        let Rect {
            x,
            y,
            width,
            height,
        } = self.rect;
        let reach = radius + 0.5;
        for row in between(top[1] - reach, bottom[1] + reach, y, height) {
            let down = (y + row) as f64 + 0.5 - top[1];
            // Where the row leaves all that is within `reach`, on the left for a `side` of -1 and on
            // the right for 1. That is beside the line, or on the circle round one of its ends.
            let edge = |reach: f64, side: f64| {
                let beside = down + side * reach * cosine;
                top[0]
                    + if beside < 0.0 {
                        side * half_chord(reach, down.abs())
                    } else if beside > rise {
                        run + side * half_chord(reach, (down - rise).abs())
                    } else {
                        beside * slope + side * reach * sine
                    }
            };
            let within = |reach: f64| between(edge(reach, -1.0), edge(reach, 1.0), x, width);
            let depth = |centre: f64| {
                let across = centre - top[0];
                let along = across * cosine + down * sine;
                let aside = across * sine - down * cosine;
                reach - distance(along - along.clamp(0.0, length), aside)
            };
            let solid = if reach > 1.0 {
                within(reach - 1.0)
            } else {
                0..0
            };
            let mut line = Line {
                keys: &mut self.keys[row * width..][..width],
                first: x,
                swatch,
                most: 2.0 * radius,
            };
            line.draw(within(reach), solid, 1.0, depth);
        }
    }

    /// A stroke along the quarter of a circle whose tangents at `from` and `to` meet at `tip`. Its
    /// ends are cut square.
    pub fn bend(&mut self, [from, tip, to]: [Place; 3], half_width: f64, swatch: u8) {
        let middle = (
            snapped(from[0] + to[0] - tip[0]),
            snapped(from[1] + to[1] - tip[1]),
        );
        let out_x = tip[0] - middle.0;
        let out_y = tip[1] - middle.1;
        let radius = snapped(out_x.abs().min(out_y.abs()));
        let reach = half_width + 0.5;
        let Rect {
            x,
            y,
            width,
            height,
        } = self.rect;
        let outward = |centre: f64, way: f64, near: f64, far: f64, first: usize, count: usize| {
            match way > 0.0 {
                true => between(centre + near.max(0.0), centre + far, first, count),
                false => between(centre - far, centre - near.max(0.0), first, count),
            }
        };
        for row in outward(middle.1, out_y, 0.0, radius + reach, y, height) {
            let down = ((y + row) as f64 + 0.5 - middle.1).abs();
            let ring = |half: f64| {
                outward(
                    middle.0,
                    out_x,
                    half_chord(radius - half, down),
                    half_chord(radius + half, down),
                    x,
                    width,
                )
            };
            let keys = &mut self.keys[row * width..][..width];
            let depth = |centre: f64| reach - (distance(centre - middle.0, down) - radius).abs();
            Line {
                keys,
                first: x,
                swatch,
                most: 2.0 * half_width,
            }
            .draw(ring(reach), ring(reach - 1.0), 1.0, depth);
        }
    }
}

/// One row of pixels, as one stroke draws on it.
struct Line<'a> {
    keys: &'a mut [i16],
    /// The page's column of the first.
    first: usize,
    swatch: u8,
    /// A stroke that is thinner than a pixel covers none wholly.
    most: f64,
}

impl Line<'_> {
    /// Of the `touched` pixels, those in `level` all have one `share`. The others get theirs from
    /// `depth`.
    fn draw(
        &mut self,
        touched: Range<usize>,
        level: Range<usize>,
        share: f64,
        depth: impl Fn(f64) -> f64,
    ) {
        let key = |share: f64| {
            ((share.clamp(0.0, self.most.min(1.0)) * f64::from(FULL) + 0.5) as i16) << 8
        };
        let key = |share: f64| key(share) | i16::from(self.swatch);
        let level = if level.is_empty() {
            touched.end..touched.end
        } else {
            level
        };
        let flat = key(share);
        self.keys[level.clone()]
            .iter_mut()
            .for_each(|it| *it = flat.max(*it));
        for column in (touched.start..level.start).chain(level.end..touched.end) {
            self.keys[column] =
                key(depth((self.first + column) as f64 + 0.5)).max(self.keys[column]);
        }
    }
}
