//! Lists of places as grids. Each row of a field is `x y` or `x y value`, and one lattice holds the whole run.
//!
//! Places that fill a mesh get a cell each, whatever their spacing. Otherwise a cell is 1 wide for whole numbers, and
//! for fractions as wide as their least step, or as a fixed share of their span if they keep to no step.

use rustc_hash::FxHashSet;

use super::{Field, Store, is_even};
use crate::model::setting::POINTS;
use crate::model::{Error, Job, Result, rounded};

/// The most cells along a lattice that is inferred from fractions, and the cells along one that cannot be.
const LONGEST: usize = 4096;
const SCATTERED: f64 = 256.0;
/// Past this, floats skip whole numbers.
const EXACT: f64 = (1u64 << 53) as f64;

/// What has been seen of the places.
#[derive(Default)]
pub struct Places {
    axes: [Seen; 2],
    most_in_a_frame: usize,
    has_values: bool,
    has_fractions: bool,
    lost: u64,
}

#[derive(Default)]
struct Seen {
    span: Option<(f64, f64)>,
    /// The bits of each coordinate, until there are more than [`LONGEST`].
    different: FxHashSet<u64>,
}

impl Seen {
    fn sorted(&self) -> Option<Vec<f64>> {
        let mut sorted: Vec<f64> = self.different.iter().map(|&bits| f64::from_bits(bits)).collect();
        sorted.sort_by(f64::total_cmp);
        (sorted.len() <= LONGEST).then_some(sorted)
    }
}

fn is_placed(row: &&[f64]) -> bool {
    row[0].is_finite() && row[1].is_finite()
}

impl Places {
    pub fn see(&mut self, field: &Field) -> Result<()> {
        if field.height > 0 && !(2..=3).contains(&field.width) {
            let fault = format!("{POINTS} takes `x y` or `x y value`, and these rows have {} numbers", field.width);
            return Err(Error::input(fault));
        }
        self.most_in_a_frame = self.most_in_a_frame.max(field.height);
        self.has_values |= field.width == 3;
        self.lost += field.rows().filter(|row| !is_placed(row)).count() as u64;
        field.rows().filter(is_placed).for_each(|row| self.include([row[0], row[1]]));
        Ok(())
    }

    /// Makes sure that the lattice has a cell for `place`.
    pub fn include(&mut self, place: [f64; 2]) {
        for (seen, at) in self.axes.iter_mut().zip(place) {
            self.has_fractions |= at.fract() != 0.0;
            seen.span = Some(seen.span.map_or((at, at), |(least, greatest)| (least.min(at), greatest.max(at))));
            if seen.different.len() <= LONGEST {
                seen.different.insert((at + 0.0).to_bits());
            }
        }
    }

    pub fn lattice(&self, job: &Job) -> Result<Lattice> {
        let Some(spans) = self.axes[0].span.zip(self.axes[1].span).map(<[_; 2]>::from) else {
            return Err(Error::input(format!("{POINTS} found no place; give `x,y` or `x y value` on each line")));
        };
        let sorted = self.axes[0].sorted().zip(self.axes[1].sorted()).map(<[_; 2]>::from);
        let widest = spans.iter().map(|(least, greatest)| greatest - least).fold(0.0, f64::max);
        let is_mesh = |[xs, ys]: &[Vec<f64>; 2]| {
            let is_spread = self.has_fractions || is_even(xs) && is_even(ys) && xs.len().min(ys.len()) > 2;
            self.has_values && xs.len() * ys.len() == self.most_in_a_frame && is_spread
        };
        let stepped = |step: f64| spans.map(|(least, greatest)| Axis::Stepped { least, greatest, step });
        let (axes, manner) = match sorted {
            Some(mesh) if is_mesh(&mesh) => (mesh.map(Axis::Listed), "a cell for each place of the mesh".into()),
            _ if !self.has_fractions => (stepped(1.0), "a cell for each whole number".into()),
            _ => match sorted.and_then(|sorted| common_step(&sorted)).filter(|step| widest / step <= LONGEST as f64) {
                Some(step) => (stepped(step), format!("cells {} wide", rounded(step, 4))),
                None => {
                    let step = (widest / (SCATTERED - 1.0)).max(f64::MIN_POSITIVE);
                    (stepped(step), format!("cells {} wide; round the places to choose your own", rounded(step, 4)))
                }
            },
        };
        let [[left, right], [top, bottom]] =
            spans.map(|span| <[_; 2]>::from(span).map(|end| rounded(end, if self.has_fractions { 5 } else { 17 })));
        let extent = format!("x runs from {left} to {right}, and y down from {top} to {bottom}");
        let cells = axes.each_ref().map(|axis| axis.cells() as u128);
        Store::afford(cells.into(), &format!("{extent}, so scale the places down"), job)?;
        let is_as_given = cells.into_iter().zip(spans).all(|(cells, (least, most))| cells as f64 == most - least + 1.0);
        let is_exact = spans.iter().all(|(least, most)| least.abs().max(most.abs()) <= EXACT);
        let origin = (is_as_given && is_exact && !self.has_fractions).then(|| spans.map(|(least, _)| least as i128));
        (if origin.is_some() { Job::remark } else { Job::note })(job, format!("{extent}, with {manner}"));
        if self.lost > 0 {
            job.note(format!("left out {} places whose x or y is missing or infinite", self.lost));
        }
        Ok(Lattice { axes, origin, has_values: self.has_values })
    }
}

/// The step that every coordinate is a whole number of from the first, if the least gap is one.
fn common_step(axes: &[Vec<f64>; 2]) -> Option<f64> {
    // Sums of fractions differ in their last bits, where they are meant to be equal.
    let widest = axes.iter().map(|axis| axis[axis.len() - 1] - axis[0]).fold(0.0, f64::max);
    let gaps = axes.iter().flat_map(|axis| axis.windows(2).map(|pair| pair[1] - pair[0]));
    let step = widest / (widest / gaps.filter(|&gap| gap > widest * 1e-6).reduce(f64::min)?).round();
    let is_on_step = |steps: f64| (steps - steps.round()).abs() < 0.05;
    axes.iter().all(|axis| axis.iter().all(|at| is_on_step((at - axis[0]) / step))).then_some(step)
}

enum Axis {
    Listed(Vec<f64>),
    Stepped { least: f64, greatest: f64, step: f64 },
}

impl Axis {
    fn cell(&self, at: f64) -> usize {
        match self {
            Self::Listed(sorted) => sorted.partition_point(|&other| other < at),
            Self::Stepped { least, step, .. } => ((at / 2.0 - least / 2.0) / step * 2.0).round() as usize,
        }
    }

    fn cells(&self) -> usize {
        match self {
            Self::Listed(sorted) => sorted.len(),
            Self::Stepped { greatest, .. } => self.cell(*greatest).saturating_add(1),
        }
    }
}

pub struct Lattice {
    axes: [Axis; 2],
    /// The first cell's x and y, where places are the cells' own coordinates.
    pub origin: Option<[i128; 2]>,
    has_values: bool,
}

impl Lattice {
    pub fn size(&self) -> (usize, usize) {
        self.axes.each_ref().map(Axis::cells).into()
    }

    /// The cell of a place that was seen, counting row after row.
    pub fn offset(&self, [x, y]: [f64; 2]) -> usize {
        self.axes[1].cell(y) * self.axes[0].cells() + self.axes[0].cell(x)
    }

    /// Of places that share a cell, the last shows.
    pub fn draw(&self, places: &Field) -> Field {
        let (width, height) = self.size();
        let mut numbers = vec![if self.has_values { f64::NAN } else { 0.0 }; width * height];
        for row in places.rows().filter(is_placed) {
            numbers[self.offset([row[0], row[1]])] = row.get(2).copied().unwrap_or(1.0);
        }
        Field { width, height, numbers }
    }
}
