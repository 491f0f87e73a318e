//! Paints an overlay's shapes into rows of RGBA pixels.
//!
//! A pixel is covered as far as its centre lies inside a shape, over a ramp that is one pixel wide.
//! That is a closed formula for each of these shapes. So thousands of small ones need no paths, and
//! a pixel never depends on how the page is cut into bands.

use std::ops::Range;

use super::{Painted, Shape};
use crate::model::{Color, Rect};
use crate::render::canvas::Canvas;
use crate::render::figure::Point;

impl Painted {
    /// Blends the part of the shape that lies in `rect` into `canvas`, which is in full colour.
    pub(in crate::render) fn paint(&self, rect: Rect, canvas: &mut Canvas) {
        let mut brush = Brush {
            canvas,
            rect,
            color: self.color,
        };
        match &self.shape {
            &Shape::Disc { center, radius } => {
                let inside = |(x, y): Point| radius - length((x - center.0, y - center.1));
                brush.fill([center; 2], radius, inside);
            }
            &Shape::Dash { ends, width } => brush.dash(ends, width),
            Shape::Lines { paths, width } => brush.lines(paths, *width),
            &Shape::Triangle(corners) => brush.triangle(corners),
            Shape::Boxes(boxes) => boxes.iter().for_each(|&corners| brush.sharp_box(corners)),
            Shape::Hexagons(hexagons) => brush.hexagons(hexagons),
        }
    }
}

/// Paints in one colour, and only within one rectangle.
struct Brush<'a> {
    canvas: &'a mut Canvas,
    rect: Rect,
    color: Color,
}

impl Brush<'_> {
    /// Paints a shape that lies within `reach` of the box with these `corners`. `inside` gives how
    /// far inside it a point is.
    #[inline]
    fn fill(&mut self, corners: [Point; 2], reach: f64, inside: impl Fn(Point) -> f64) {
        let [one, other] = corners;
        let columns = near(one.0, other.0, reach, self.rect.x..self.rect.right());
        for y in near(one.1, other.1, reach, self.rect.y..self.rect.bottom()) {
            let pixels = self.canvas.rgba_mut(columns.clone(), y);
            for (x, pixel) in columns.clone().zip(pixels) {
                blend(pixel, self.color, coverage(inside(center_of(x, y))));
            }
        }
    }

    fn dash(&mut self, ends: [Point; 2], width: f64) {
        const SHARP: f64 = 1e6;
        let segment = Segment::new(ends);
        let inside = |point| {
            let [along, across] = segment.measure(point);
            // The ends are sharp, so that one dash meets the next with no seam.
            let from_ends = SHARP * least(along, segment.length - along);
            least(width / 2.0 - across.abs(), from_ends)
        };
        self.fill(ends, width / 2.0, inside);
    }

    fn triangle(&mut self, [a, b, c]: [Point; 3]) {
        let sides = [[a, b], [b, c], [c, a]].map(Segment::new);
        let inward = sides[0].measure(c)[1].signum();
        let inside = |point| {
            let depths = sides.iter().map(|side| inward * side.measure(point)[1]);
            depths.fold(f64::MAX, f64::min)
        };
        let top_left = (a.0.min(b.0).min(c.0), a.1.min(b.1).min(c.1));
        let bottom_right = (a.0.max(b.0).max(c.0), a.1.max(b.1).max(c.1));
        self.fill([top_left, bottom_right], 0.0, inside);
    }

    /// A pixel is in the box if its centre is, just as it then shows the cell under the box.
    fn sharp_box(&mut self, [one, other]: [Point; 2]) {
        let columns = near(one.0, other.0, -0.5, self.rect.x..self.rect.right());
        for y in near(one.1, other.1, -0.5, self.rect.y..self.rect.bottom()) {
            for pixel in self.canvas.rgba_mut(columns.clone(), y) {
                blend(pixel, self.color, u8::MAX);
            }
        }
    }

    /// Each pixel is blended once, as far as the segment that covers it most does.
    fn lines(&mut self, paths: &[Vec<Point>], width: f64) {
        let rect = self.rect;
        let radius = width / 2.0;
        let mut mask = vec![0u8; rect.area()];
        for ends in paths.iter().flat_map(|path| path.windows(2)) {
            let segment = Segment::new([ends[0], ends[1]]);
            for y in near(ends[0].1, ends[1].1, radius, rect.y..rect.bottom()) {
                let [from, to] = segment.xs_near(y as f64 + 0.5, radius + 0.5);
                let row = &mut mask[(y - rect.y) * rect.width..];
                for x in near(from, to, radius, rect.x..rect.right()) {
                    let covered = coverage(radius - segment.distance_to(center_of(x, y)));
                    row[x - rect.x] = row[x - rect.x].max(covered);
                }
            }
        }
        self.blend_mask(&mask);
    }

    /// Each pixel is blended once, as far as all the hexagons together cover it.
    fn hexagons(&mut self, hexagons: &[[Point; 6]]) {
        let rect = self.rect;
        let mut mask = vec![0u8; rect.area()];
        for corners in hexagons {
            // Corners 2 and 5 are the tips, and corners 0 and 3 lie on the upright sides.
            let rows = near(corners[2].1, corners[5].1, 0.0, rect.y..rect.bottom());
            if rows.is_empty() {
                continue;
            }
            let columns = near(corners[0].0, corners[3].0, 0.0, rect.x..rect.right());
            let side = |from: usize| Segment::new([corners[from], corners[(from + 1) % 6]]);
            let sides: [Segment; 6] = std::array::from_fn(side);
            let inward = sides[0].measure(corners[3])[1].signum();
            for y in rows {
                let row = &mut mask[(y - rect.y) * rect.width..];
                for x in columns.clone() {
                    let depth = |side: &Segment| inward * side.measure(center_of(x, y))[1];
                    let covered = coverage(sides.iter().map(depth).fold(f64::MAX, least));
                    row[x - rect.x] = row[x - rect.x].saturating_add(covered);
                }
            }
        }
        self.blend_mask(&mask);
    }

    /// `mask` has the coverage of each pixel of the brush's rectangle.
    fn blend_mask(&mut self, mask: &[u8]) {
        let rect = self.rect;
        for (y, row) in (rect.y..).zip(mask.chunks_exact(rect.width)) {
            let pixels = self.canvas.rgba_mut(rect.x..rect.right(), y);
            // Most of a row is blank, and is passed over many pixels at a time.
            for (pixels, covers) in pixels.chunks_mut(32).zip(row.chunks(32)) {
                if covers.iter().fold(0, |any, &covered| any | covered) > 0 {
                    for (pixel, &covered) in pixels.iter_mut().zip(covers) {
                        blend(pixel, self.color, covered);
                    }
                }
            }
        }
    }
}

/// A straight stretch, from which points are measured.
struct Segment {
    start: Point,
    /// It is 1 long.
    direction: Point,
    length: f64,
}

impl Segment {
    #[inline]
    fn new([start, end]: [Point; 2]) -> Self {
        let step = (end.0 - start.0, end.1 - start.1);
        let length = length(step);
        let direction = if length > 0.0 {
            (step.0 / length, step.1 / length)
        } else {
            (1.0, 0.0)
        };
        Self {
            start,
            direction,
            length,
        }
    }

    /// How far `point` lies along the segment from its start, and to its right.
    #[inline]
    fn measure(&self, point: Point) -> [f64; 2] {
        let (x, y) = (point.0 - self.start.0, point.1 - self.start.1);
        let (cosine, sine) = self.direction;
        [x * cosine + y * sine, y * cosine - x * sine]
    }

    #[inline]
    fn distance_to(&self, point: Point) -> f64 {
        let [along, across] = self.measure(point);
        length((along - along.clamp(0.0, self.length), across))
    }

    /// The x at both ends of the part of the segment that lies within `reach` of `y`.
    fn xs_near(&self, y: f64, reach: f64) -> [f64; 2] {
        let (cosine, sine) = self.direction;
        let alongs = if sine == 0.0 {
            [0.0, self.length]
        } else {
            [y - reach, y + reach].map(|y| ((y - self.start.1) / sine).clamp(0.0, self.length))
        };
        alongs.map(|along| self.start.0 + along * cosine)
    }
}

#[inline]
fn length((x, y): Point) -> f64 {
    (x * x + y * y).sqrt()
}

/// Unlike `f64::min`, this has no care for NaN, and is one instruction.
#[inline]
fn least(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

#[inline]
fn center_of(x: usize, y: usize) -> Point {
    (x as f64 + 0.5, y as f64 + 0.5)
}

/// Those pixels `within` a row or a column that come within `reach` of the stretch between two
/// places.
#[inline]
fn near(one: f64, other: f64, reach: f64, within: Range<usize>) -> Range<usize> {
    // Just under 1, so that cutting off the fraction rounds up and leaves whole numbers alone.
    const ROUND_UP: f64 = 1.0 - 1e-7;
    let first = (one.min(other) - reach - 1.0 + ROUND_UP) as i64;
    let end = (one.max(other) + reach + ROUND_UP) as i64;
    let first = first.clamp(within.start as i64, within.end as i64);
    first as usize..end.clamp(first, within.end as i64) as usize
}

/// In 255ths, for a pixel whose centre lies this far inside a shape.
#[inline]
fn coverage(inside: f64) -> u8 {
    (inside * 255.0 + 128.0) as u8
}

/// It takes no branch on the coverage, which a processor could not predict along an edge.
#[inline]
fn blend(pixel: &mut [u8; 4], color: Color, coverage: u8) {
    /// The low byte of each of four 16-bit lanes.
    const LANES: u64 = 0x00ff_00ff_00ff_00ff;
    let [red, green, blue, alpha] = color.to_rgba();
    // In 256ths.
    let share = (u64::from(alpha) * u64::from(coverage) * 258 + (1 << 15)) >> 16;
    if pixel[3] < u8::MAX {
        if share > 0 {
            let over = Color::rgba(red, green, blue, share.min(255) as u8);
            *pixel = over.over(Color::from_rgba(*pixel)).to_rgba();
        }
        return;
    }
    // With a lane for each channel, one product scales them all.
    let spread = |channels: [u8; 4]| {
        let packed = u64::from(u32::from_le_bytes(channels));
        (packed | packed << 24) & LANES
    };
    let sum = spread([red, green, blue, u8::MAX]) * share + spread(*pixel) * (256 - share);
    let mixed = (sum + 0x0080_0080_0080_0080) >> 8 & LANES;
    *pixel = ((mixed | mixed >> 24) as u32).to_le_bytes();
}
