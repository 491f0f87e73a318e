//! Draws layers of strokes as smooth pixels over a background of flat cells.

use std::ops::Range;

use super::PlacedLinework;
use super::coverage::{Coverage, FULL};
use super::patches::Ground;
use crate::model::stretch::moved;
use crate::model::{Cap, Color, Patch, Place, Rect, Stretch, Strokes};
use crate::render::color_table::Shades;
use crate::render::figure::Point;
use crate::render::nearest_entries::NearestEntries;
use crate::render::{Band, ColorTable};

/// An arc is drawn as straight lines that stray no further from it than this, in pixels.
const FLATNESS: f64 = 0.06;

impl PlacedLinework {
    /// The pixels of `rect`, whose `ground` is in swatches.
    pub fn over(&self, mut ground: Band, rect: Rect, table: &ColorTable) -> Band {
        let (drawing, origin) = self.drawing(rect, table);
        if !drawing.patches.is_empty() {
            ground = self.patched(&ground, &drawing.patches, origin, rect);
        }
        let drawn = drawing.layers.iter().filter(|layer| !layer.is_empty());
        let layers: Vec<Coverage> = drawn
            .map(|layer| self.coverage(layer, origin, rect))
            .collect();
        let mut band = Band::empty(rect.width, table.depth());
        let mut colors = vec![[0; 4]; rect.width];
        let mut entries = table.palette.as_deref().map(NearestEntries::of);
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
            if let Some(entries) = &mut entries {
                let start = band.data.len();
                band.data.resize(start + rect.width, 0);
                runs(&colors, &mut band.data[start..], |color, pixels| {
                    pixels.fill(entries.entry(Color::from_rgba(color)));
                });
            } else {
                band.data.extend_from_slice(colors.as_flattened());
            }
            band.repeats.push(1);
        }
        band
    }

    /// Where a place of a drawing whose origin is at `origin` lies on the page.
    fn on_page(&self, [x, y]: Place, origin: Point) -> Place {
        [origin.0 + x * self.pitch.0, origin.1 + y * self.pitch.1]
    }

    /// `line` as straight pieces.
    fn flattened(&self, line: Stretch) -> impl Iterator<Item = Stretch> {
        let radius = line.radius.abs() * self.pitch.0;
        line.parts((8.0 * FLATNESS / radius).sqrt())
    }

    /// Whether `line`, with `reach` pixels all round it, may touch the `pixels` along an `axis`.
    fn is_near(
        &self,
        line: Stretch,
        reach: f64,
        origin: Point,
        axis: usize,
        pixels: Range<usize>,
    ) -> bool {
        let [from, to] = [line.from, line.to].map(|place| self.on_page(place, origin)[axis]);
        let bulge = if line.radius == 0.0 {
            0.0
        } else {
            line.chord() / 2.0
        };
        let reach = reach + 1.0 + bulge * [self.pitch.0, self.pitch.1][axis];
        from.min(to) - reach < pixels.end as f64 && from.max(to) + reach > pixels.start as f64
    }

    fn patched(&self, ground: &Band, patches: &[Patch], origin: Point, rect: Rect) -> Band {
        let mut ground = Ground::new(rect, ground.rows().collect::<Vec<_>>().concat());
        let mut corners = Vec::new();
        for Patch { swatch, outline } in patches {
            if outline
                .iter()
                .any(|&line| self.is_near(line, 0.0, origin, 1, rect.y..rect.bottom()))
            {
                let pieces = outline.iter().flat_map(|&line| self.flattened(line));
                corners.clear();
                corners.extend(pieces.map(|piece| self.on_page(piece.from, origin)));
                ground.fill(&corners, *swatch);
            }
        }
        Band::dense(rect.width, 1, ground.swatches)
    }

    fn coverage(&self, layer: &[Strokes], origin: Point, rect: Rect) -> Coverage {
        let mut coverage = Coverage::new(rect);
        let place = |place: Place| self.on_page(place, origin);
        for strokes in layer {
            let nib = Nib {
                half: strokes.width * self.pitch.0.min(self.pitch.1) / 2.0,
                cap: strokes.cap,
                rounds_bends: strokes.cap == Cap::Round && !strokes.do_arcs_go_on,
                swatch: strokes.swatch,
            };
            let is_near = |&&line: &&Stretch| {
                self.is_near(line, nib.half, origin, 1, rect.y..rect.bottom())
                    && self.is_near(line, nib.half, origin, 0, rect.x..rect.right())
            };
            for &line in strokes.lines.iter().filter(is_near) {
                if let Some(tip) = tip_of_quarter(line) {
                    nib.bend([line.from, tip, line.to].map(place), &mut coverage);
                    continue;
                }
                if line.radius == 0.0 {
                    nib.straight(place(line.from), place(line.to), &mut coverage);
                    continue;
                }
                for piece in self.flattened(line) {
                    nib.straight(place(piece.from), place(piece.to), &mut coverage);
                }
            }
        }
        coverage
    }
}

/// Where the tangents meet, if `line` is a quarter of a circle that turns from a row to a column.
fn tip_of_quarter(line: Stretch) -> Option<Place> {
    let [across, down] = line.step();
    let is_radius = |length: f64| (length.abs() - line.radius.abs()).abs() < 1e-9;
    if line.radius == 0.0 || !is_radius(across) || !is_radius(down) {
        return None;
    }
    let starts_across = across * down * line.radius > 0.0;
    Some(match starts_across {
        true => [line.to[0], line.from[1]],
        false => [line.from[0], line.to[1]],
    })
}

/// Draws one kind of stroke, in the page's pixels.
#[derive(Clone, Copy)]
struct Nib {
    /// Half of its width.
    half: f64,
    cap: Cap,
    rounds_bends: bool,
    swatch: u8,
}

impl Nib {
    fn straight(self, from: Place, to: Place, coverage: &mut Coverage) {
        let [across, down] = Stretch::straight(from, to).step().map(|it| it.abs() > 1e-9);
        if across && down {
            return coverage.slanted(from, to, self.half, self.swatch);
        }
        // A square end is a box with corners too small to see.
        let radius = match self.cap {
            Cap::Round => self.half,
            Cap::Square | Cap::Flat => self.half.min(0.5),
        };
        // A flat end reaches into the next pixel, so that it meets another with no seam.
        let more = [across, down].map(|is_along| match self.cap {
            Cap::Flat if is_along => 0.0,
            _ => self.half - radius,
        });
        let least = moved([0, 1].map(|axis| from[axis].min(to[axis])), more, -1.0);
        let most = moved([0, 1].map(|axis| from[axis].max(to[axis])), more, 1.0);
        coverage.rounded_box(least, most, radius, self.swatch);
    }

    /// A quarter of a circle whose tangents meet at `tip`. On a stretched page it stays round, and a
    /// straight makes up its longer side.
    fn bend(self, [from, tip, to]: [Place; 3], coverage: &mut Coverage) {
        let length = |end: Place| (end[0] - tip[0]).abs() + (end[1] - tip[1]).abs();
        let radius = length(from).min(length(to));
        let [start, end] = [from, to].map(|far| {
            let near = Stretch::straight(tip, far).at(radius / length(far));
            if self.rounds_bends {
                self.straight(near, far, coverage);
            } else if length(far) - radius > 1e-9 {
                let cap = Cap::Flat;
                Self { cap, ..self }.straight(near, far, coverage);
            }
            near
        });
        coverage.bend([start, tip, end], self.half, self.swatch);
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
