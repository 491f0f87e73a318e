//! Turns lists of places into grids. Each row of a list is `x y` or `x y value`, and one grid of
//! cells, the lattice, holds the places of the whole run.
//!
//! Places that fill a mesh get a cell each, whatever their spacing. Otherwise a cell is 1 wide for
//! whole numbers, and for fractions as wide as their least step, or as a fixed share of their span
//! if they keep to no step.

use std::slice::ChunksExact;

use rustc_hash::FxHashSet;

use super::mesh::is_spread;
use super::stored::Stored;
use super::{Field, LONGEST};
use crate::input::options::ReadOptions;
use crate::model::{Error, Job, Region, RegionSpec, Result, rounded, words};
use crate::settings::{POINTS, REGION, USING};

/// The cells along a lattice whose places keep to no step.
const SCATTERED: f64 = 256.0;
/// A lattice of at most this many cells is drawn whole, however little of it is in view.
const SMALL: u128 = 1 << 22;
/// Past this, floats skip whole numbers.
pub const EXACT: f64 = (1u64 << 53) as f64;

/// What has been seen of the places.
#[derive(Default)]
pub struct Places {
    axes: [Seen; 2],
    most_in_a_frame: usize,
    has_values: bool,
    has_fractions: bool,
    lost: u64,
}

struct Seen {
    span: Option<(f64, f64)>,
    /// The bits of each coordinate, until there are more than [`LONGEST`].
    different: FxHashSet<u64>,
    /// The latest coordinate to have each slot. Most come again and again, and then need no more
    /// work.
    recent: Vec<f64>,
}

impl Default for Seen {
    fn default() -> Self {
        Self {
            span: None,
            different: FxHashSet::default(),
            recent: vec![f64::NAN; LONGEST],
        }
    }
}

impl Seen {
    /// Whether `at` is in the cache of recent coordinates. It is put there in any case.
    #[inline]
    fn is_recent(&mut self, at: f64) -> bool {
        let slot = at as i64 as usize % LONGEST;
        std::mem::replace(&mut self.recent[slot], at) == at
    }

    fn add(&mut self, at: f64) {
        self.span = Some(self.span.map_or((at, at), |(least, greatest)| {
            (least.min(at), greatest.max(at))
        }));
        if self.different.len() <= LONGEST {
            self.different.insert((at + 0.0).to_bits());
        }
    }

    fn sorted(&self) -> Option<Vec<f64>> {
        let mut sorted: Vec<f64> = self
            .different
            .iter()
            .map(|&bits| f64::from_bits(bits))
            .collect();
        sorted.sort_by(f64::total_cmp);
        (sorted.len() <= LONGEST).then_some(sorted)
    }
}

fn is_placed(row: &&[f64]) -> bool {
    row[0].is_finite() && row[1].is_finite()
}

impl Places {
    /// Checks the size of a frame's list of places, before its rows are given to `see`.
    pub fn expect(&mut self, width: usize, height: usize) -> Result<()> {
        if height > 0 && !(2..=3).contains(&width) {
            return Err(Error::input(words!(
                "{} takes `x y` or `x y value`, and these rows have {width} numbers",
                POINTS
            ))
            .remedy(words!("{} picks columns", USING)));
        }
        self.most_in_a_frame = self.most_in_a_frame.max(height);
        self.has_values |= width == 3;
        Ok(())
    }

    pub fn see(&mut self, rows: ChunksExact<f64>) {
        for row in rows {
            if is_placed(&row) {
                self.include([row[0], row[1]]);
            } else {
                self.lost += 1;
            }
        }
    }

    /// Makes sure that the lattice has a cell for `place`.
    #[inline]
    pub fn include(&mut self, place: [f64; 2]) {
        for (seen, at) in self.axes.iter_mut().zip(place) {
            if !seen.is_recent(at) {
                self.has_fractions |= at.fract() != 0.0;
                seen.add(at);
            }
        }
    }

    /// Chooses the lattice for the places that were seen. Where the options know the view, a large
    /// lattice of whole numbers has only the cells in it.
    pub fn lattice(&self, options: &ReadOptions, job: &Job) -> Result<Lattice> {
        let Some(spans) = self.axes[0].span.zip(self.axes[1].span).map(<[_; 2]>::from) else {
            return Err(Error::input(words!("{} found no place", POINTS))
                .remedy("give `x,y` or `x y value` on each line"));
        };
        let sorted = self.axes[0]
            .sorted()
            .zip(self.axes[1].sorted())
            .map(<[_; 2]>::from);
        let widest = spans
            .iter()
            .map(|(least, greatest)| greatest - least)
            .fold(0.0, f64::max);
        // Closing up a volume's x and y, and not its z, would change its shape.
        let is_mesh = |[xs, ys]: &[Vec<f64>; 2]| {
            self.has_values
                && !options.has_volumes()
                && xs.len() * ys.len() == self.most_in_a_frame
                && is_spread(xs, ys, self.has_fractions)
        };
        let stepped = |step: f64| {
            spans.map(|(least, greatest)| Axis::Stepped {
                least,
                greatest,
                step,
            })
        };
        let mut guessed_step = None;
        let axes = match sorted {
            Some(mesh) if is_mesh(&mesh) => mesh.map(Axis::Listed),
            _ if !self.has_fractions => stepped(1.0),
            _ => match sorted
                .and_then(|sorted| common_step(&sorted))
                .filter(|step| widest / step <= LONGEST as f64)
            {
                Some(step) => stepped(step),
                None => stepped(
                    *guessed_step.insert((widest / (SCATTERED - 1.0)).max(f64::MIN_POSITIVE)),
                ),
            },
        };
        let [[left, right], [top, bottom]] = spans.map(|span| {
            <[_; 2]>::from(span).map(|end| rounded(end, if self.has_fractions { 5 } else { 17 }))
        });
        let extent = format!("x runs from {left} to {right}, and y down from {top} to {bottom}");
        let cells = axes.each_ref().map(|axis| axis.cells() as u128);
        let is_as_given = cells
            .into_iter()
            .zip(spans)
            .all(|(cells, (least, most))| cells as f64 == most - least + 1.0);
        let is_exact = spans
            .iter()
            .all(|(least, most)| least.abs().max(most.abs()) <= EXACT);
        let origin = (is_as_given && is_exact && !self.has_fractions)
            .then(|| spans.map(|(least, _)| least as i128));
        let mut lattice = Lattice {
            axes,
            origin,
            has_values: self.has_values,
            is_cropped: false,
        };
        if let Some(view) = options.view {
            lattice.crop(view)?;
        }
        let (width, height) = lattice.size();
        let keep_to_region = origin.map(|_| words!("keep to one small {}", REGION));
        let scale_down = words!("{extent}, so scale the places down");
        let remedies = [scale_down].into_iter().chain(keep_to_region);
        Field::afford((width as u128, height as u128), remedies, job)?;
        if let Some(step) = guessed_step {
            job.note(
                words!("{extent}, with cells {} wide", rounded(step, 4))
                    .remedy("round the places to choose your own"),
            );
        }
        if self.lost > 0 {
            job.note(format!(
                "left out the places whose x or y is missing or infinite: {}",
                self.lost
            ));
        }
        Ok(lattice)
    }
}

/// The step that every coordinate is a whole number of from the first, if the least gap is one.
fn common_step(axes: &[Vec<f64>; 2]) -> Option<f64> {
    // Sums of fractions differ in their last bits, where they are meant to be equal.
    let widest = axes
        .iter()
        .map(|axis| axis[axis.len() - 1] - axis[0])
        .fold(0.0, f64::max);
    let gaps = axes
        .iter()
        .flat_map(|axis| axis.windows(2).map(|pair| pair[1] - pair[0]));
    let step =
        widest / (widest / gaps.filter(|&gap| gap > widest * 1e-6).reduce(f64::min)?).round();
    let is_on_step = |steps: f64| (steps - steps.round()).abs() < 0.05;
    axes.iter()
        .all(|axis| axis.iter().all(|at| is_on_step((at - axis[0]) / step)))
        .then_some(step)
}

enum Axis {
    Listed(Vec<f64>),
    Stepped {
        least: f64,
        greatest: f64,
        step: f64,
    },
}

impl Axis {
    fn cell(&self, at: f64) -> usize {
        match self {
            Self::Listed(sorted) => sorted.partition_point(|&other| other < at),
            Self::Stepped { least, step, .. } => {
                ((at / 2.0 - least / 2.0) / step * 2.0).round() as usize
            }
        }
    }

    /// As [`Axis::cell`], with a fraction for a place between cells or beyond them.
    fn locate(&self, at: f64) -> f64 {
        match self {
            Self::Stepped { least, step, .. } => (at - least) / step,
            Self::Listed(sorted) if sorted.len() < 2 => at - sorted[0],
            Self::Listed(sorted) => {
                let next = self.cell(at).clamp(1, sorted.len() - 1);
                next as f64 - (sorted[next] - at) / (sorted[next] - sorted[next - 1])
            }
        }
    }

    fn holds(&self, at: f64) -> bool {
        match self {
            Self::Listed(_) => true,
            Self::Stepped {
                least, greatest, ..
            } => (*least..=*greatest).contains(&at),
        }
    }

    fn cells(&self) -> usize {
        match self {
            Self::Listed(sorted) => sorted.len(),
            Self::Stepped { greatest, .. } => self.cell(*greatest).saturating_add(1),
        }
    }
}

/// The grid on which listed places are drawn, which maps each x to a column and each y to a row.
pub struct Lattice {
    axes: [Axis; 2],
    /// The first cell's x and y, where places are the cells' own coordinates.
    pub origin: Option<[i128; 2]>,
    has_values: bool,
    is_cropped: bool,
}

impl Lattice {
    pub fn size(&self) -> (usize, usize) {
        self.axes.each_ref().map(Axis::cells).into()
    }

    /// Keeps only the cells in `view`, if that saves much.
    fn crop(&mut self, view: RegionSpec) -> Result<()> {
        let Some([x, y]) = self.origin else {
            return Ok(());
        };
        let (width, height) = self.size();
        let whole = Region::new(x, y, width as u128, height as u128)?;
        let view = view.placed(whole.center())?;
        let is_exact = [view.x(), view.y(), view.right(), view.bottom()]
            .iter()
            .all(|&at| (at as f64).abs() < EXACT);
        if whole.area() > SMALL.max(view.area()) && is_exact {
            let axis = |first: i128, end: i128| Axis::Stepped {
                least: first as f64,
                greatest: (end - 1) as f64,
                step: 1.0,
            };
            self.axes = [axis(view.x(), view.right()), axis(view.y(), view.bottom())];
            self.origin = Some([view.x(), view.y()]);
            self.is_cropped = true;
        }
        Ok(())
    }

    pub fn has_values(&self) -> bool {
        self.has_values
    }

    /// The column and the row of any place, which need not be whole.
    pub fn locate(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.axes[0].locate(x), self.axes[1].locate(y)]
    }

    /// The cell of a place that was seen, counting row after row. `None` if it was cropped away.
    pub fn offset(&self, [x, y]: [f64; 2]) -> Option<usize> {
        let [across, down] = &self.axes;
        (across.holds(x) && down.holds(y)).then(|| down.cell(y) * across.cells() + across.cell(x))
    }

    /// The cells, each with what `paint` gives for the last of the `places` in it, or else `blank`.
    /// With `keeps_hidden`, places that were cropped away are appended, so that a colour does not
    /// depend on the view.
    fn painted<T: Copy>(
        &self,
        places: &Stored,
        blank: T,
        paint: impl Fn(&[f64]) -> T,
        keeps_hidden: bool,
    ) -> Result<Vec<T>> {
        let (width, height) = self.size();
        let mut cells = vec![blank; width * height];
        let keeps_hidden = keeps_hidden && self.is_cropped;
        // Most places are the cells' own coordinates, which need no search and no division.
        let origin = self.origin.map(|origin| origin.map(|at| at as i64));
        let offset_from = |[left, top]: [i64; 2], row: &[f64]| {
            let x = (row[0] as i64 - left) as u64;
            let y = (row[1] as i64 - top) as u64;
            (x < width as u64 && y < height as u64).then(|| y as usize * width + x as usize)
        };
        places.each_band(|band| {
            for row in band.filter(is_placed) {
                match origin.map_or_else(
                    || self.offset([row[0], row[1]]),
                    |origin| offset_from(origin, row),
                ) {
                    Some(offset) => cells[offset] = paint(row),
                    None if keeps_hidden => cells.push(paint(row)),
                    None => {}
                }
            }
        })?;
        cells.extend(keeps_hidden.then_some(blank));
        Ok(cells)
    }

    pub fn draw(&self, places: &Stored) -> Result<Field> {
        let (width, height) = self.size();
        let blank = if self.has_values { f64::NAN } else { 0.0 };
        Ok(Field {
            width,
            height,
            numbers: self.painted(places, blank, number_of, false)?,
        })
    }

    /// The numbers of a frame that has values, with those that were cropped away.
    pub fn numbers_on_scale(&self, places: &Stored) -> Result<Field> {
        let numbers = self.painted(places, f64::NAN, number_of, true)?;
        Ok(Field {
            width: numbers.len(),
            height: 1,
            numbers,
        })
    }

    /// 1 for each cell that has a place, and 0 for the others.
    pub fn lit(&self, places: &Stored) -> Result<Vec<u8>> {
        self.painted(places, 0, |_| 1, false)
    }

    /// Like `lit`, with the places that were cropped away appended.
    pub fn lit_on_scale(&self, places: &Stored) -> Result<Vec<u8>> {
        self.painted(places, 0, |_| 1, true)
    }
}

/// A place with no value is lit.
fn number_of(row: &[f64]) -> f64 {
    row.get(2).copied().unwrap_or(1.0)
}
