//! Draws layers of strokes as smooth pixels over a background of flat cells.

use rustc_hash::FxHashMap;

use super::coverage::{Coverage, FULL};
use super::{PlacedLinework, Segment, segments};
use crate::model::{Color, Rect, Strokes};
use crate::render::color_table::Shades;
use crate::render::figure::Point;
use crate::render::{Band, ColorTable};

impl PlacedLinework {
    /// The pixels of `rect`, whose `ground` is in swatches.
    pub fn over(&self, ground: &Band, rect: Rect, table: &ColorTable) -> Band {
        let (layers, origin) = self.layers(rect, table);
        let drawn = layers.iter().filter(|layer| !layer.is_empty());
        let layers: Vec<Coverage> = drawn
            .map(|layer| self.coverage(layer, origin, rect))
            .collect();
        let mut band = Band::empty(rect.width, table.depth());
        let mut colors = vec![[0; 4]; rect.width];
        let mut indices = FxHashMap::default();
        let mut above: &[u8] = &[];
        for (y, swatches) in ground.rows().enumerate() {
            let keys = |y: usize| {
                layers
                    .iter()
                    .map(move |layer| &layer.keys[y * rect.width..][..rect.width])
            };
            if let Some(repeats) = band
                .repeats
                .last_mut()
                .filter(|_| swatches == above && keys(y).eq(keys(y - 1)))
            {
                *repeats += 1;
                continue;
            }
            above = swatches;
            runs(swatches, &mut colors, |swatch, pixels| {
                pixels.fill(table.colors[usize::from(swatch)].to_rgba())
            });
            keys(y)
                .for_each(|keys| runs(keys, &mut colors, |key, pixels| paint(key, pixels, table)));
            if table.palette.is_some() {
                let start = band.data.len();
                band.data.resize(start + rect.width, 0);
                runs(&colors, &mut band.data[start..], |color, pixels| {
                    pixels.fill(
                        *indices
                            .entry(color)
                            .or_insert_with(|| table.pixel_of(Color::from_rgba(color))[0]),
                    );
                });
            } else {
                band.data.extend_from_slice(colors.as_flattened());
            }
            band.repeats.push(1);
        }
        band
    }

    fn coverage(&self, layer: &[Strokes], origin: Point, rect: Rect) -> Coverage {
        let mut coverage = Coverage::new(rect);
        let place = |(x, y): Point| (origin.0 + x * self.pitch.0, origin.1 + y * self.pitch.1);
        for &Strokes {
            swatch,
            width,
            is_square,
            ref paths,
        } in layer
        {
            let half = width * self.pitch.0.min(self.pitch.1) / 2.0;
            // A square end is a box with corners too small to see.
            let radius = if is_square { half.min(0.5) } else { half };
            for segment in paths.iter().flat_map(|path| segments(path)) {
                match segment {
                    Segment::Straight(from, to) => {
                        let from = place(from);
                        let to = place(to);
                        let more = half - radius;
                        let first = (from.0.min(to.0) - more, from.1.min(to.1) - more);
                        coverage.rounded_box(
                            first,
                            (from.0.max(to.0) + more, from.1.max(to.1) + more),
                            radius,
                            swatch,
                        );
                    }
                    Segment::Bend(from, tip, to) => {
                        // On a stretched page the bend stays round, and a straight makes up its
                        // longer side.
                        let ([from, tip, to], length) =
                            ([from, tip, to].map(place), |a: Point, b: Point| {
                                (a.0 - b.0).abs() + (a.1 - b.1).abs()
                            });
                        let radius = length(from, tip).min(length(to, tip));
                        let [start, end] = [from, to].map(|far| {
                            let share = radius / length(far, tip);
                            let near = (
                                tip.0 + (far.0 - tip.0) * share,
                                tip.1 + (far.1 - tip.1) * share,
                            );
                            if length(near, far) > 0.1 {
                                coverage.rounded_box(near, far, half, swatch);
                            }
                            near
                        });
                        coverage.bend([start, tip, end], half, swatch);
                    }
                }
            }
        }
        coverage
    }
}

impl ColorTable {
    /// Makes room for the edges of strokes, any of whose colours may meet any other.
    pub(in crate::render) fn add_strokes(&mut self) {
        /// More than this make more blends than any palette holds.
        const PLENTY: usize = 24;
        let mut colors = self.colors.clone();
        colors.sort_by_key(|color| color.to_rgba());
        colors.dedup();
        // Translucent colours make new ones wherever they lie over others.
        if colors.len() > PLENTY || self.has_see_through_cells() {
            self.palette = None;
            return;
        }
        let pairs = colors
            .iter()
            .enumerate()
            .flat_map(|(at, &one)| colors[..at].iter().map(move |&other| (one, other)));
        self.add(&Shades {
            blends: pairs.collect(),
            ..Shades::default()
        });
    }
}

/// Visits each run of equal `values` with the pixels under it.
fn runs<T: Copy + PartialEq, P>(
    values: &[T],
    pixels: &mut [P],
    mut visit: impl FnMut(T, &mut [P]),
) {
    const AT_ONCE: usize = 16;
    let mut start = 0;
    while let Some(&value) = values.get(start) {
        let mut end = start + 1;
        if values.get(end) == Some(&value) {
            end += AT_ONCE
                * values[end..]
                    .as_chunks()
                    .0
                    .iter()
                    .take_while(|&&it| it == [value; AT_ONCE])
                    .count();
            end += values[end..].iter().take_while(|&&it| it == value).count();
        }
        visit(value, &mut pixels[start..end]);
        start = end;
    }
}

fn paint(key: i16, pixels: &mut [[u8; 4]], table: &ColorTable) {
    let share = key >> 8;
    let color = table.colors[usize::from(key as u8)];
    let blend = |under: u8, over: u8| {
        ((i16::from(under) * (FULL - share) + i16::from(over) * share + FULL / 2) / FULL) as u8
    };
    match share {
        0 => {}
        FULL if color.is_opaque() => pixels.fill(color.to_rgba()),
        _ if table.is_opaque() => {
            pixels.iter_mut().for_each(|pixel| {
                *pixel = std::array::from_fn(|at| blend(pixel[at], color.to_rgba()[at]))
            });
        }
        _ => {
            let color = Color::TRANSPARENT.mix(color, f64::from(share) / f64::from(FULL));
            pixels
                .iter_mut()
                .for_each(|pixel| *pixel = color.over(Color::from_rgba(*pixel)).to_rgba());
        }
    }
}
