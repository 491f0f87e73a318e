//! Hexagons as pixels, with smooth edges.
//!
//! Across its middle, a row of hexagons looks like a row of bricks. So each row is drawn just once,
//! as one *line* of pixels. Between two middles, a zigzag parts the line above from the line below,
//! and only the pixels in which those differ need any work.
//!
//! ```text
//!  | a | b | c |      the upper line, repeated
//!   \ / \ / \ / \     a mix of both lines, by the pixel's distance from the zigzag
//!    | d | e | f |    the lower line, repeated
//! ```

use std::ops::Range;

use super::{Hexagon, PlacedHexagons};
use crate::model::{Color, Rect};
use crate::render::nearest_entries::NearestEntries;
use crate::render::{Band, ColorTable};

/// In rows, from a hexagon's middle down to the ends of its upright sides, and to its tip.
const SHOULDER: f64 = 1.0 / 3.0;
const TIP: f64 = 2.0 / 3.0;
/// Edges have so many steps from one colour to the other.
const STEPS: u8 = 16;

/// Where a column of pixels lies in a row of hexagons. Shares are in [`STEPS`].
#[derive(Clone, Copy)]
struct Column {
    /// The index of the hexagon under the pixel's centre, and of the nearest one beside it.
    own: u32,
    beside: u32,
    /// The share of the pixel that lies in the one beside.
    spill: u8,
    /// The share that the grid's line between the two covers.
    lined: u8,
    /// The pixels from the row's middle to the zigzag under it, measured at right angles to that.
    zigzag: f32,
}

/// A pixel across the middle of a row.
#[derive(Clone, Copy, PartialEq)]
struct Sample {
    /// Without the grid.
    color: Color,
    /// The share that an upright line of the grid covers.
    lined: u8,
    /// The most that a slanted line may cover, which is none of it where there is no hexagon.
    linable: u8,
}

/// A local row of hexagons, as it looks across its middle.
struct Line {
    row: i64,
    samples: Vec<Sample>,
    /// The columns outside of which it is bare ground.
    busy: Range<usize>,
    /// As a band has them.
    pixels: Vec<u8>,
}

/// The lines of two rows that follow each other.
struct Pair {
    earlier: Line,
    later: Line,
    /// The columns in which the zigzag between them shows.
    uneven: Vec<usize>,
}

/// Draws one rectangle of a panel's hexagons.
struct Drawer<'a> {
    hexagons: &'a PlacedHexagons,
    table: &'a ColorTable,
    /// The local columns of hexagons that are read.
    first: i64,
    count: usize,
    /// For rows that are not offset, and for those that are.
    columns: [Vec<Column>; 2],
    /// The pixels, at right angles to the zigzag, in the height of a row.
    steepness: f64,
    /// The width of the grid's lines, or 0.
    line: f64,
    writer: Writer,
}

impl PlacedHexagons {
    /// The pixels of `rect`, which lies in the slot.
    pub fn pixels(&self, rect: Rect, table: &ColorTable) -> Band {
        let mut drawer = Drawer::new(self, rect, table);
        let mut band = Band::empty(rect.width, table.depth());
        let mut known: Option<Pair> = None;
        let mut repeated_row = None;
        for y in rect.y..rect.bottom() {
            let from_middle = self.down(y as f64 + 0.5) - 0.5;
            let row = from_middle.floor() as i64;
            let before = known.take();
            let pair = &*known.insert(drawer.pair(row, before));
            let depth = (from_middle - row as f64) * drawer.steepness;
            let plain = drawer.plain_line(pair, depth);
            let plain_row = plain.map(|line| line.row);
            if plain.is_some() && plain_row == repeated_row {
                *band.repeats.last_mut().expect("a row was drawn") += 1;
                continue;
            }
            repeated_row = plain_row;
            let start = band.data.len();
            band.data.extend(&plain.unwrap_or(&pair.earlier).pixels);
            band.repeats.push(1);
            if plain.is_none() {
                drawer.draw_zigzag(pair, depth as f32, &mut band.data[start..]);
            }
        }
        band
    }
}

impl<'a> Drawer<'a> {
    fn new(hexagons: &'a PlacedHexagons, rect: Rect, table: &'a ColorTable) -> Self {
        let [width, height] = hexagons.pitch();
        let slope = (TIP - SHOULDER) * height / (width / 2.0);
        let first = hexagons.across(rect.x as f64).floor() as i64 - 2;
        let last = hexagons.across(rect.right() as f64).floor() as i64 + 1;
        let grid = hexagons.grid();
        let mut drawer = Self {
            hexagons,
            table,
            first,
            count: (last - first + 1) as usize,
            columns: Default::default(),
            steepness: height / slope.hypot(1.0),
            line: grid.map_or(0.0, |(_, line)| line),
            writer: Writer::new(table, grid.map_or(Color::TRANSPARENT, |(color, _)| color)),
        };
        drawer.columns = [0.0, 0.5].map(|offset| {
            let place = |x: usize| hexagons.across(x as f64 + 0.5) - offset;
            let column = |x: usize| drawer.column(place(x), width);
            (rect.x..rect.right()).map(column).collect()
        });
        drawer
    }

    /// The column whose centre lies at this `place` along a row of hexagons `width` pixels wide.
    fn column(&self, place: f64, width: f64) -> Column {
        let own = (place.floor() as i64 - self.first) as u32;
        let from_middle = place - place.floor() - 0.5;
        let to_side = ((0.5 - from_middle.abs()) * width) as f32;
        let zigzag = TIP - (TIP - SHOULDER) * 2.0 * from_middle.abs();
        Column {
            own,
            beside: if from_middle < 0.0 { own - 1 } else { own + 1 },
            spill: self.cover(-to_side),
            lined: self.line_cover(to_side),
            zigzag: (zigzag * self.steepness) as f32,
        }
    }

    /// The share of a pixel whose centre lies this far inside an edge.
    #[inline]
    fn cover(&self, inside: f32) -> u8 {
        if self.hexagons.style.is_sharp {
            return if inside > 0.0 { STEPS } else { 0 };
        }
        (((inside + 0.5) * f32::from(STEPS) + 0.5) as u8).min(STEPS)
    }

    /// The share that a grid's line covers, of a pixel whose centre lies this far from its middle.
    #[inline]
    fn line_cover(&self, distance: f32) -> u8 {
        if self.line == 0.0 {
            return 0;
        }
        // The nudge gives a sharp line of one pixel to either of two pixels that tie for it.
        self.cover(self.line as f32 / 2.0 - (distance + 1e-3).abs())
    }

    fn line(&mut self, row: i64) -> Line {
        let hexagons = self
            .hexagons
            .hexagons(row, self.first, self.count, self.table);
        let ground = self.table.background();
        let has_grid = self.line > 0.0;
        let sample = |column: &Column| {
            let own = hexagons[column.own as usize];
            let beside = hexagons[column.beside as usize];
            let lined = if own.or(beside).is_some() {
                column.lined
            } else {
                0
            };
            Sample {
                color: mixed(
                    own.unwrap_or(ground),
                    beside.unwrap_or(ground),
                    column.spill,
                ),
                lined,
                linable: if has_grid && own.is_some() {
                    STEPS
                } else {
                    lined
                },
            }
        };
        let columns = &self.columns[usize::from(self.hexagons.is_offset(row))];
        let busy = match has_grid {
            true => 0..columns.len(),
            false => busy_columns(&hexagons, ground, columns),
        };
        let bare = Sample {
            color: ground,
            lined: 0,
            linable: 0,
        };
        let mut samples = vec![bare; columns.len()];
        let mut bare_pixel = vec![0; self.table.depth()];
        self.writer.write(ground, 0, 0, &mut bare_pixel);
        let mut pixels = bare_pixel.repeat(columns.len());
        for x in busy.clone() {
            let sample = sample(&columns[x]);
            samples[x] = sample;
            self.writer
                .write(sample.color, sample.lined, x, &mut pixels);
        }
        Line {
            row,
            samples,
            busy,
            pixels,
        }
    }

    /// The lines of `row` and the next. One of them is taken from the pair `before`, if it has it.
    fn pair(&mut self, row: i64, before: Option<Pair>) -> Pair {
        let [earlier, later] = match before {
            Some(pair) if pair.earlier.row == row => return pair,
            Some(pair) if pair.later.row == row => [pair.later, self.line(row + 1)],
            Some(pair) if pair.earlier.row == row + 1 => [self.line(row), pair.earlier],
            _ => [self.line(row), self.line(row + 1)],
        };
        let is_uneven = |&x: &usize| {
            let sample = earlier.samples[x];
            sample != later.samples[x] || sample.linable > 0
        };
        let busy = [&earlier.busy, &later.busy]
            .into_iter()
            .filter(|it| !it.is_empty());
        let first = busy.clone().map(|it| it.start).min().unwrap_or(0);
        let end = busy.map(|it| it.end).max().unwrap_or(0);
        Pair {
            uneven: (first..end).filter(is_uneven).collect(),
            earlier,
            later,
        }
    }

    /// The line that shows alone, `depth` pixels past the middle of the earlier row, if one does.
    fn plain_line<'p>(&self, pair: &'p Pair, depth: f64) -> Option<&'p Line> {
        let reach = 0.5 + self.line / 2.0;
        if pair.uneven.is_empty() || depth < SHOULDER * self.steepness - reach {
            Some(&pair.earlier)
        } else {
            (depth > TIP * self.steepness + reach).then_some(&pair.later)
        }
    }

    /// Finishes `pixels`, which start as those of the earlier line.
    fn draw_zigzag(&mut self, pair: &Pair, depth: f32, pixels: &mut [u8]) {
        let columns = &self.columns[usize::from(self.hexagons.is_offset(pair.earlier.row))];
        let reach = 0.5 + self.line as f32 / 2.0;
        for &x in &pair.uneven {
            let past = depth - columns[x].zigzag;
            if past < -reach {
                continue;
            }
            if past > reach {
                self.writer.copy(&pair.later.pixels, x, pixels);
                continue;
            }
            let earlier = pair.earlier.samples[x];
            let later = pair.later.samples[x];
            let share = self.cover(past);
            let upright = between(earlier.lined, later.lined, share);
            let slanted = self
                .line_cover(past)
                .min(earlier.linable.max(later.linable));
            let color = mixed(earlier.color, later.color, share);
            self.writer.write(color, upright.max(slanted), x, pixels);
        }
    }
}

/// The stretch of `columns` that holds all which touch a hexagon of any colour but the `ground`.
fn busy_columns(hexagons: &[Hexagon], ground: Color, columns: &[Column]) -> Range<usize> {
    let shows = |hexagon: &Hexagon| hexagon.is_some_and(|color| color != ground);
    let Some(first) = hexagons.iter().position(shows) else {
        return 0..0;
    };
    let last = hexagons.iter().rposition(shows).unwrap_or(first);
    let start = columns.partition_point(|column| column.own as usize + 1 < first);
    let end = columns.partition_point(|column| column.own as usize <= last + 1);
    start..end
}

/// `share` [`STEPS`] of the way from one number to the other.
#[inline]
fn between(one: u8, other: u8, share: u8) -> u8 {
    let [one, other, share, steps] = [one, other, share, STEPS].map(u16::from);
    ((one * (steps - share) + other * share + steps / 2) / steps) as u8
}

/// The same for colours.
#[inline]
fn mixed(one: Color, other: Color, share: u8) -> Color {
    if share == 0 || one == other {
        return one;
    }
    if share == STEPS {
        return other;
    }
    if !(one.is_opaque() && other.is_opaque()) {
        return one.mix(other, f64::from(share) / f64::from(STEPS));
    }
    let [one, other] = [one, other].map(Color::to_rgba);
    Color::from_rgba(std::array::from_fn(|at| between(one[at], other[at], share)))
}

/// Writes colours as a band's pixels.
struct Writer {
    /// `None` if pixels are RGBA.
    entries: Option<NearestEntries>,
    grid: Color,
}

impl Writer {
    fn new(table: &ColorTable, grid: Color) -> Self {
        Self {
            entries: table.palette.as_deref().map(NearestEntries::of),
            grid,
        }
    }

    /// Gives pixel `x` this `color`, under so much of the grid's.
    #[inline(always)]
    fn write(&mut self, mut color: Color, lined: u8, x: usize, pixels: &mut [u8]) {
        if lined > 0 {
            let line = match self.grid.is_opaque() {
                true => self.grid,
                false => self.grid.over(color),
            };
            color = mixed(color, line, lined);
        }
        match &mut self.entries {
            Some(entries) => pixels[x] = entries.entry(color),
            None => pixels.as_chunks_mut().0[x] = color.to_rgba(),
        }
    }

    /// Copies pixel `x` from one row to another.
    #[inline]
    fn copy(&self, from: &[u8], x: usize, to: &mut [u8]) {
        match self.entries {
            Some(_) => to[x] = from[x],
            None => to.as_chunks_mut::<4>().0[x] = from.as_chunks().0[x],
        }
    }
}
