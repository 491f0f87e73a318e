//! The one scaling mechanism: which cell lies under each pixel, and where each pixel's edges fall.
//!
//! Half-pixel `k` of `D` pixels lies at `start + k·length / 2D`. The product overflows 128 bits, so
//! the quotient is taken first and the remainder is carried along, as in Bresenham's line. That is
//! exact, and gives pixel `i` of `D` the cell `floor((2i+1)·S / 2D)` of `S`, which is ImageMagick's
//! rule.

use std::ops::Range;

use super::{Parts, Position, Span, Tint};

/// The pixels along one side of a panel, or a slice of them, and the cells that they show.
///
/// Positions are in the view's units, each of which holds one of the source's cells for each of its
/// [`Parts`].
#[derive(Debug, Clone, PartialEq)]
pub struct Axis {
    span: Span,
    /// The pixels that the whole span takes.
    total: usize,
    slice: Range<usize>,
    parts: Parts,
}

/// The source's cells under one pixel, and how much of the pixel each takes.
#[derive(Debug, Clone, Copy)]
pub struct Cover {
    pub first: i128,
    pub last: i128,
    /// The share of the pixel that `first` takes.
    pub head: f64,
    /// The share that `last` takes, unless it is `first`.
    pub tail: f64,
    /// The share that a whole cell takes, by which of `parts` it is.
    pub body: [f64; Parts::MOST],
    parts: Parts,
}

impl Cover {
    /// The mean of the cells under a pixel that has this cover across, and that one `down`.
    pub fn mean_with(&self, down: &Cover, tint_at: impl Fn(i128, i128) -> Tint) -> Tint {
        let mut sum = Tint::default();
        for y in down.first..=down.last {
            for x in self.first..=self.last {
                sum += tint_at(x, y) * (self.weight(x) * down.weight(y));
            }
        }
        sum
    }

    /// The share of the pixel that `cell`, between `first` and `last`, takes.
    pub fn weight(&self, cell: i128) -> f64 {
        match cell {
            _ if cell == self.first => self.head,
            _ if cell == self.last => self.tail,
            _ => self.body[self.parts.place_of(cell).1],
        }
    }
}

impl Axis {
    /// The most pixels an axis may have, so that the remainders below fit 128 bits.
    pub const LONGEST: usize = (1 << 31) - 1;

    /// `span` spread evenly over `pixels`.
    pub fn new(span: Span, pixels: usize) -> Self {
        debug_assert!((1..=Self::LONGEST).contains(&pixels));
        Self {
            span,
            total: pixels,
            slice: 0..pixels,
            parts: Parts::WHOLE,
        }
    }

    /// The same pixels, with each unit made of `parts`.
    pub fn with_parts(self, parts: Parts) -> Self {
        Self { parts, ..self }
    }

    /// The source's cells in a unit.
    pub fn cells_per_unit(&self) -> usize {
        self.parts.count()
    }

    /// Some of these pixels, counted from this axis's first.
    pub fn slice(&self, pixels: Range<usize>) -> Self {
        debug_assert!(pixels.end <= self.len());
        Self {
            slice: self.slice.start + pixels.start..self.slice.start + pixels.end,
            ..self.clone()
        }
    }

    /// The same pixels over the same share of a picture that is `numerator / denominator` times as
    /// large.
    pub fn scaled(&self, numerator: u128, denominator: u128) -> Self {
        let span = self.span.scaled(
            Position::whole(numerator as i128),
            Position::whole(denominator as i128),
        );
        Self {
            span,
            ..self.clone()
        }
    }

    /// The same pixels in the opposite order, over the [mirrored](Span::mirrored) span.
    pub fn mirrored(&self, sum: i128) -> Self {
        Self {
            span: self.span.mirrored(sum),
            slice: self.total - self.slice.end..self.total - self.slice.start,
            ..self.clone()
        }
    }

    /// The same pixels, over a span that starts so much earlier.
    pub fn moved_back(&self, by: Position) -> Self {
        let mut moved = self.clone();
        moved.span.start = self.span.start - by;
        moved
    }

    /// Those of these pixels that show any of the cells from `first` up to `end`.
    pub fn pixels_touching(&self, first: i128, end: i128) -> Range<usize> {
        let Range { start, end: last } = self.slice;
        let among_these = |pixel: f64| (pixel as usize).clamp(start, last) - start;
        among_these(self.pixel_of(first))..among_these(self.pixel_of(end).ceil())
    }

    /// The number of pixels.
    pub fn len(&self) -> usize {
        self.slice.len()
    }

    /// The view's units in one pixel. It is the same for every slice, so choices made from it never
    /// show as seams.
    pub fn units_per_pixel(&self) -> f64 {
        self.span.length.to_f64() / self.total as f64
    }

    /// The centre of each pixel.
    pub fn centers(&self) -> impl Iterator<Item = Position> + use<> {
        self.walk(2 * self.slice.start + 1).take(self.len())
    }

    /// The edges of the pixels, one more than there are pixels.
    pub fn edges(&self) -> impl Iterator<Item = Position> + use<> {
        self.walk(2 * self.slice.start).take(self.len() + 1)
    }

    /// The source's cell at the centre of each pixel.
    pub fn cells(&self) -> impl Iterator<Item = i128> + use<> {
        let parts = self.parts;
        self.centers().map(move |position| parts.cell_at(position))
    }

    /// The first cell, if each pixel shows the next cell and nothing is scaled.
    pub fn unscaled_start(&self) -> Option<i128> {
        let cells =
            (1..self.parts.count()).fold(self.span.length, |cells, _| cells + self.span.length);
        self.cells()
            .next()
            .filter(|_| self.parts.are_even() && cells == Position::whole(self.total as i128))
    }

    /// The source's cells under each pixel.
    pub fn covers(&self) -> Vec<Cover> {
        let edges: Vec<Position> = self.edges().collect();
        let pixel = self.units_per_pixel();
        let body = [0, 1, 2, 3].map(|cell| {
            (self.parts.start_of(cell + 1) - self.parts.start_of(cell)).to_f64() / pixel
        });
        let cover = |edge: &[Position]| {
            let first = self.parts.cell_at(edge[0]);
            let last = self
                .parts
                .cell_at(
                    edge[1]
                        - Position {
                            cell: 0,
                            fraction: 1,
                        },
                )
                .max(first);
            let head = if first == last {
                1.0
            } else {
                (self.parts.start_of(first + 1) - edge[0]).to_f64() / pixel
            };
            Cover {
                first,
                last,
                head,
                tail: (edge[1] - self.parts.start_of(last)).to_f64() / pixel,
                body,
                parts: self.parts,
            }
        };
        edges.windows(2).map(cover).collect()
    }

    /// Where the source's `cell` begins, in pixels from the start of the whole axis.
    pub fn pixel_of(&self, cell: i128) -> f64 {
        (self.parts.start_of(cell) - self.span.start).to_f64() / self.units_per_pixel()
    }

    /// The positions of half-pixels `first`, `first + 2`, and so on.
    fn walk(&self, first: usize) -> impl Iterator<Item = Position> + use<> {
        let halves = 2 * self.total as u128;
        let Position { cell, fraction } = self.span.length;
        let offset = |half: u128| {
            let fine = (((cell as u128 % halves) << 64) | u128::from(fraction)) * half;
            let whole = cell as u128 / halves * half + ((fine / halves) >> 64);
            (
                Position {
                    cell: whole as i128,
                    fraction: (fine / halves) as u64,
                },
                (fine % halves) as u64,
            )
        };
        let (stride, stride_remainder) = offset(2);
        let (from_start, mut remainder) = offset(first as u128);
        let mut next = self.span.start + from_start;
        std::iter::repeat_with(move || {
            let position = next;
            remainder += stride_remainder;
            let carry = remainder >= halves as u64;
            remainder -= if carry { halves as u64 } else { 0 };
            next = next
                + stride
                + Position {
                    cell: 0,
                    fraction: u64::from(carry),
                };
            position
        })
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;

    use super::*;

    #[test]
    fn nearest_follows_the_exact_rule_at_every_size() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..400 {
            let cells = (random.u128(..10u128.pow(32)) >> random.u32(..107)).max(1);
            let pixels = random.usize(1..300);
            let (start, from) = (random.i128(-1000..1000), random.usize(..pixels));
            let axis = Axis::new(Span::whole(start, cells), pixels).slice(from..pixels);
            for (cell, i) in axis.cells().zip(from..) {
                assert_eq!(
                    BigInt::from(cell - start),
                    BigInt::from(cells) * (2 * i + 1) / (2 * pixels)
                );
            }
        }
    }

    #[test]
    fn parts_keep_their_widths() {
        let span = Span {
            start: Position::whole(-1),
            length: Position::from_f64(2.25),
        };
        assert_eq!(
            Axis::new(span, 9)
                .with_parts(Parts::cut_at([0.25]))
                .cells()
                .collect::<Vec<_>>(),
            [-2, -1, -1, -1, 0, 1, 1, 1, 2]
        );
    }

    #[test]
    fn each_pixel_is_covered_exactly_once() {
        let span = Span {
            start: Position::from_f64(-3.3),
            length: Position::from_f64(41.7),
        };
        for axis in [
            Axis::new(span, 7),
            Axis::new(span, 100),
            Axis::new(span, 9).with_parts(Parts::cut_at([0.2])),
            Axis::new(span, 300).with_parts(Parts::cut_at([0.2, 0.5])),
            Axis::new(span, 60).with_parts(Parts::cut_at([0.2, 0.4, 0.8])),
        ] {
            for cover in axis.covers() {
                let total: f64 = (cover.first..=cover.last)
                    .map(|cell| cover.weight(cell))
                    .sum();
                assert!((total - 1.0).abs() < 1e-9, "{cover:?}");
            }
        }
    }
}
