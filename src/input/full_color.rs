//! Paints a frame of an input that has more colours than there are swatches, such as a photograph
//! or a field of numbers.

use std::sync::{Arc, OnceLock};

use super::legend::{Legend, Lookup, Shades};
use super::raster::{Raster, color_of};
use super::recording::Recording;
use super::symbol::BLANK;
use crate::model::{
    Axis, BACKGROUND, Color, Cover, Filter, Grid, Painter, Region, Source, Tint, Window,
};

/// With more values than this, their colours are not listed in the hope that they fit a palette.
const MOST_LISTED: usize = 1024;

pub struct FullColor {
    pub raster: Raster,
    /// Where the raster lies. All around it is the background.
    pub window: Window,
    pub legend: Arc<Legend>,
    /// The frame's recording, and its index there.
    pub recording: Arc<Recording>,
    pub index: usize,
    /// What the cells hold, if they are shades of numbers. Few outputs need these, so they are read
    /// only when one asks.
    pub numbers: OnceLock<Vec<f64>>,
}

impl FullColor {
    /// Fills `out` with what `convert` gives for the value of each cell of `window`, or with
    /// `outside` where the raster has none.
    fn fill<T: Copy>(&self, window: Window, out: &mut [T], outside: T, convert: impl Fn(u32) -> T) {
        let inside = window.clipped(self.window.region());
        if inside != Some(window) {
            out.fill(outside);
        }
        let Some(inside) = inside else { return };
        for y in inside.y..inside.y + inside.height as i128 {
            let row = &mut out[window.offset(inside.x, y)..][..inside.width];
            self.raster
                .convert(self.window.offset(inside.x, y), row, &convert);
        }
    }

    /// The colour of `value`, where the output has recoloured the swatches as `colors`.
    fn color(&self, value: u32, colors: &[Color]) -> Color {
        let swatches = &self.legend.swatches;
        let background = colors[usize::from(BACKGROUND)];
        // Where no symbol stands for the background, a cell that happens to have its colour keeps
        // that colour.
        let is_ground_bare = match &self.legend.lookup {
            Lookup::Shades(shades) => return shades.color(value, |swatch| colors[swatch]),
            Lookup::Colors(_) => swatches[0].text.is_empty(),
            _ => false,
        };
        let is_backed = swatches[0].color == Color::TRANSPARENT && background != Color::TRANSPARENT;
        let color = self.legend.color(value);
        match swatches.iter().position(|swatch| swatch.color == color) {
            Some(0) if is_ground_bare && value != BLANK => color,
            Some(swatch) => colors[swatch],
            None if is_backed && !color.is_opaque() => color.over(background),
            None => color,
        }
    }

    /// The colours of those cells of row `y`, from `left` to `right`, that the raster has.
    fn read_row(
        &self,
        [left, right]: [i128; 2],
        y: i128,
        palette: &CellColors,
        out: &mut Vec<Color>,
    ) {
        let Some(window) = self
            .window
            .clipped(Region::between(left, y, right + 1, y + 1))
        else {
            return out.clear();
        };
        let outside = Color::TRANSPARENT;
        out.resize(window.area(), outside);
        match palette {
            CellColors::Listed(listed) => {
                self.fill(window, out, outside, |value| listed[value as usize])
            }
            CellColors::AsTheyAre => self.fill(window, out, outside, color_of),
            CellColors::Recolored(colors) => {
                self.fill(window, out, outside, |value| self.color(value, colors))
            }
        }
    }

    fn cell_colors<'a>(&self, colors: &'a [Color]) -> CellColors<'a> {
        if let Some(listed) = self.listed_colors(colors) {
            let or_any = |color: Option<Color>| color.unwrap_or(Color::TRANSPARENT);
            return CellColors::Listed(listed.into_iter().map(or_any).collect());
        }
        let own_colors = self.legend.swatches.iter().map(|swatch| &swatch.color);
        if matches!(self.legend.lookup, Lookup::OwnColors) && own_colors.eq(colors) {
            CellColors::AsTheyAre
        } else {
            CellColors::Recolored(colors)
        }
    }

    fn paint_nearest(&self, x: &Axis, y: &Axis, colors: &[Color], out: &mut [Color]) {
        let palette = self.cell_colors(colors);
        let background = colors[usize::from(BACKGROUND)];
        let columns: Vec<i128> = x.cells().collect();
        let reach = [columns[0], columns[columns.len() - 1]];
        let offset_of = |&column: &i128| self.offset_in_row(column, reach[0]);
        let offsets: Vec<usize> = columns.iter().map(offset_of).collect();
        let is_unscaled = x.unscaled_start().is_some();
        let mut cells = Vec::new();
        for (y, pixels) in y.cells().zip(out.chunks_exact_mut(x.len())) {
            self.read_row(reach, y, &palette, &mut cells);
            if is_unscaled && cells.len() == pixels.len() {
                pixels.copy_from_slice(&cells);
                continue;
            }
            for (pixel, &offset) in pixels.iter_mut().zip(&offsets) {
                *pixel = cells.get(offset).copied().unwrap_or(background);
            }
        }
    }

    fn paint_means(&self, x: &Axis, y: &Axis, colors: &[Color], out: &mut [Color]) {
        let palette = self.cell_colors(colors);
        let background = colors[usize::from(BACKGROUND)];
        let columns = x.covers();
        let reach = [columns[0].first, columns[columns.len() - 1].last];
        let shares: Vec<Vec<Share>> = columns
            .iter()
            .map(|cover| self.shares(cover, reach[0]))
            .collect();
        let mut cells = Vec::new();
        let mut sums = vec![Tint::default(); x.len()];
        for (down, pixels) in y.covers().iter().zip(out.chunks_exact_mut(x.len())) {
            for y in down.first..=down.last {
                self.read_row(reach, y, &palette, &mut cells);
                let height = down.weight(y);
                for (sum, shares) in sums.iter_mut().zip(&shares) {
                    for share in shares {
                        let color = cells.get(share.offset).copied().unwrap_or(background);
                        *sum += Tint::from(color) * (share.width * height);
                    }
                }
            }
            for (pixel, sum) in pixels.iter_mut().zip(&mut sums) {
                *pixel = std::mem::take(sum).into();
            }
        }
    }

    /// Where `column` is in a row that was read from `left` on. One that is beside the raster gets
    /// an offset past the end.
    fn offset_in_row(&self, column: i128, left: i128) -> usize {
        usize::try_from(column - left.max(self.window.x)).unwrap_or(usize::MAX)
    }

    fn shares(&self, cover: &Cover, left: i128) -> Vec<Share> {
        let share = |column| Share {
            offset: self.offset_in_row(column, left),
            width: cover.weight(column),
        };
        // A pixel may cover any number of columns beside the raster, and they are all alike.
        if cover.last < self.window.x || cover.first >= self.window.region().right() {
            let offset = usize::MAX;
            return vec![Share { offset, width: 1.0 }];
        }
        (cover.first..=cover.last).map(share).collect()
    }

    fn number_at(&self, offset: usize) -> f64 {
        let read = || {
            self.recording
                .numbers(self.index)
                .expect("the frame has just been read")
        };
        self.numbers.get_or_init(read)[offset]
    }

    /// Whether any cell of any frame may have this swatch, beside the `shades`.
    fn uses_swatch(&self, swatch: u8, shades: &Shades) -> bool {
        let is_padding = swatch == BACKGROUND && self.recording.sizes_differ();
        let is_mark =
            shades.is_mark(swatch.into()) && usize::from(swatch) < self.legend.swatches.len();
        shades.apart.contains(&swatch) || is_mark || is_padding
    }
}

/// One cell's part in one column of pixels.
struct Share {
    /// The cell's place in its row.
    offset: usize,
    width: f64,
}

/// The quickest way from the values of cells to their colours, for one output.
enum CellColors<'a> {
    /// By value.
    Listed(Vec<Color>),
    AsTheyAre,
    /// One by one, with these colours for the swatches.
    Recolored(&'a [Color]),
}

impl Painter for FullColor {
    fn paint(&self, x: &Axis, y: &Axis, filter: Filter, colors: &[Color], out: &mut [Color]) {
        if filter == Filter::Nearest {
            self.paint_nearest(x, y, colors, out);
        } else {
            self.paint_means(x, y, colors, out);
        }
    }

    fn listed_colors(&self, colors: &[Color]) -> Option<Vec<Option<Color>>> {
        match &self.legend.lookup {
            Lookup::Colors(listed) if listed.len() <= MOST_LISTED => {
                let values = 0..listed.len() as u32;
                Some(
                    values
                        .map(|value| Some(self.color(value, colors)))
                        .collect(),
                )
            }
            Lookup::Shades(shades) if shades.steps.len() <= MOST_LISTED => {
                let of_swatch = |swatch: u8| {
                    self.uses_swatch(swatch, shades)
                        .then(|| colors[usize::from(swatch)])
                };
                let of_steps = shades.steps.iter().copied().map(Some);
                Some((0..=u8::MAX).map(of_swatch).chain(of_steps).collect())
            }
            _ => None,
        }
    }

    fn fill_entries(&self, window: Window, entries: &[u8], out: &mut [u8]) {
        self.fill(window, out, BACKGROUND, |value| entries[value as usize]);
    }

    fn text(&self, x: i128, y: i128) -> Option<String> {
        if !self.window.region().contains(x, y) {
            return None;
        }
        let offset = self.window.offset(x, y);
        let value = self.raster.at(offset);
        match &self.legend.lookup {
            Lookup::Shades(shades) if shades.is_mark(value) => None,
            Lookup::Shades(_) => {
                let number = self.number_at(offset);
                (!number.is_nan()).then(|| (number + 0.0).to_string())
            }
            _ => self
                .legend
                .alphabet
                .as_ref()?
                .texts
                .get(value as usize)
                .cloned(),
        }
    }

    fn in_swatches(&self) -> Option<Arc<dyn Source>> {
        let Lookup::Shades(shades) = &self.legend.lookup else {
            return None;
        };
        if shades.stand_ins.is_empty() {
            return None;
        }
        let mut cells = vec![BACKGROUND; self.window.area()];
        self.fill_entries(self.window, &shades.swatch_of_each_value(), &mut cells);
        let window = self.window;
        Some(Arc::new(Grid { window, cells }))
    }
}
