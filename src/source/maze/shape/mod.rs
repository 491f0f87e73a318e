//! A shape that a maze fills. A cell is inside if the shape covers half of sixteen points in it.
//!
//! Only the four operations of arithmetic are used, so a shape has the same cells on every machine.

mod bridges;
mod contours;
mod figures;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use image::{DynamicImage, RgbaImage};

pub(super) use self::bridges::bridge;
use super::plane::{CellMap, Lattice};
use crate::model::{Color, Error, Given, Job, Place, Result, Tiling, Window, any_of, words};
use crate::settings::{PAPER, PASSAGE, REGION, SHAPE};

/// Points across a cell, and down it.
const POINTS: usize = 4;
/// The straight pieces of a curve.
const CHORDS: u8 = 16;
/// *Likeness* is the area that a shape and its cells share, over the area that either has. A shape
/// reaches this much if its strokes are over a cell wide, and is refused with less.
const LEAST_LIKENESS: f64 = 0.68;
/// With this much, a shape shows clearly.
const CLEAR_LIKENESS: f64 = 0.86;
/// Marks that lie apart at the edge of a picture are dirt, if they are less than one part in this
/// of the shape.
const DIRT: usize = 5000;

pub type Point = (f64, f64);

/// The outline that a [`Maze`](crate::Maze) fills. It keeps its proportions, and is centred in the
/// region.
///
/// ```
/// use gridreel::{Maze, MazeShape};
///
/// let text = Maze::new(7).shape(MazeShape::heart()).picture("30x28".parse()?)?.to_text()?;
/// assert!(text.starts_with("   "));
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Clone)]
pub struct MazeShape {
    stencil: Arc<Stencil>,
    /// Its top left is at 0, 0.
    pub(crate) size: Point,
    /// In fewer cells across than this it is never clear.
    pub(crate) clear_width: usize,
    has_dirt: bool,
    /// The settings that give it, if any do.
    pub(crate) given: Option<Given>,
}

enum Stencil {
    /// Cubic curves, which wind round the inside, and the same as straight edges.
    Curves {
        curves: Vec<[Point; 4]>,
        edges: Vec<[Point; 2]>,
    },
    Pixels(Vec<bool>),
}

impl MazeShape {
    /// The opaque part of `image`, if over a hundredth of it is transparent, and otherwise its dark
    /// part.
    ///
    /// # Errors
    /// If it has no such part.
    pub fn from_image(image: impl Into<DynamicImage>) -> Result<Self> {
        let image = image.into().into_rgba8();
        let pixels = pixels_inside(&image);
        let width = (image.width() as usize).max(1);
        let mut columns = vec![0; width];
        let mut rows = vec![0; image.height() as usize];
        for at in (0..pixels.len()).filter(|&at| pixels[at]) {
            columns[at % width] += 1;
            rows[at / width] += 1;
        }
        let (across, down) = extent(&columns).zip(extent(&rows)).ok_or_else(|| {
            Error::input("the picture is blank")
                .remedy("draw the shape dark on light, or on transparency")
        })?;
        let size = (across.len() as f64, down.len() as f64);
        let trimmed: Vec<bool> = down
            .flat_map(|row| &pixels[row * width..][across.clone()])
            .copied()
            .collect();
        let has_dirt = trimmed.iter().filter(|&&it| it).count() < rows.iter().sum();
        Ok(Self {
            has_dirt,
            ..Self::new(Stencil::Pixels(trimmed), size)
        })
    }

    fn new(stencil: Stencil, size: Point) -> Self {
        Self {
            stencil: Arc::new(stencil),
            size,
            clear_width: 0,
            has_dirt: false,
            given: None,
        }
    }

    /// From cubic curves, in any order, that close. `None` if they enclose nothing.
    pub(crate) fn of_curves(curves: impl IntoIterator<Item = [Point; 4]>) -> Option<Self> {
        let along = |curve, chord: u8| point_on(curve, f64::from(chord) / f64::from(CHORDS));
        let chords =
            |curve| (0..CHORDS).map(move |chord| [along(curve, chord), along(curve, chord + 1)]);
        let mut curves: Vec<[Point; 4]> = curves.into_iter().collect();
        let mut edges: Vec<[Point; 2]> = curves.iter().copied().flat_map(chords).collect();
        let corner = edges
            .iter()
            .flatten()
            .copied()
            .reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
        let mut size: Point = (0.0, 0.0);
        for (x, y) in edges.as_flattened_mut() {
            *x -= corner.0;
            *y -= corner.1;
            size = (size.0.max(*x), size.1.max(*y));
        }
        for (x, y) in curves.as_flattened_mut() {
            *x -= corner.0;
            *y -= corner.1;
        }
        (size.0.min(size.1) > 0.0).then(|| Self::new(Stencil::Curves { curves, edges }, size))
    }

    /// Whether it shows clearly in so many cells.
    pub(crate) fn is_clear_in(
        &self,
        tiling: Tiling,
        width: usize,
        height: usize,
        job: &Job,
    ) -> Result<bool> {
        if width as f64 * tiling.unit()[0] < self.clear_width as f64 {
            return Ok(false);
        }
        let window = Window {
            x: 0,
            y: 0,
            width,
            height,
        };
        let (_, likeness) = self.sampled(Lattice { tiling, window }, job)?;
        Ok(likeness >= CLEAR_LIKENESS)
    }

    /// How much of the shape one pitch takes, once it is fitted into a box of `size`.
    fn scale_in(&self, [width, height]: [f64; 2]) -> f64 {
        (self.size.0 / width).max(self.size.1 / height)
    }

    /// Its outline once it is fitted into a box of `size`. Each polygon has the shape on its right.
    pub(super) fn polygons(&self, size: [f64; 2]) -> Vec<Vec<Place>> {
        let scale = self.scale_in(size);
        let placed = |(x, y): Point| {
            let across = (x - self.size.0 / 2.0) / scale;
            let down = (y - self.size.1 / 2.0) / scale;
            [size[0] / 2.0 + across, size[1] / 2.0 + down]
        };
        match &*self.stencil {
            Stencil::Curves { curves, .. } => contours::of_curves(curves, placed),
            Stencil::Pixels(pixels) => contours::of_pixels(pixels, self.size.0 as usize, placed),
        }
    }

    /// The cells of `lattice` that are inside. They may form islands.
    pub(super) fn cells(&self, lattice: Lattice, job: &Job) -> Result<CellMap<bool>> {
        let (inside, likeness) = self.sampled(lattice, job)?;
        if likeness < LEAST_LIKENESS {
            return Err(Error::parameter("the shape is too fine for so few cells")
                .remedy(words!(
                    "give it more with a larger {}",
                    any_of([REGION, PAPER])
                ))
                .remedy(words!("narrow the {}", PASSAGE))
                .remedy(words!("choose a bolder {}", SHAPE)));
        }
        if self.has_dirt {
            job.note(
                words!("specks around the shape's picture are left out")
                    .remedy("draw larger any that belong"),
            );
        }
        Ok(inside)
    }

    /// The cells of `lattice` that are inside, and their likeness to the shape.
    fn sampled(&self, lattice: Lattice, job: &Job) -> Result<(CellMap<bool>, f64)> {
        let window = lattice.window;
        let scale = self.scale_in(lattice.size());
        let [unit_width, unit_height] = lattice.tiling.unit();
        let places = |cells: usize, unit: f64, indent: f64, size: f64| {
            let place = move |point: usize| {
                let units = (point as f64 + 0.5) / POINTS as f64 - cells as f64 / 2.0;
                (units * unit + indent) * scale
            };
            (0..cells * POINTS)
                .map(|point| place(point) + size / 2.0)
                .collect::<Vec<f64>>()
        };
        // The rows of hexagons lie to the left and to the right of their units by turns.
        let columns_by_turns = [0, 1].map(|row| {
            let indent = lattice.center([0, row])[0] - unit_width / 2.0;
            places(window.width, unit_width, indent, self.size.0)
        });
        let rows = places(window.height, unit_height, 0.0, self.size.1);
        let mut inside = CellMap::blank(window);
        let mut shared = 0;
        let mut either = 0;
        for ((rows, cells), columns) in rows
            .chunks_exact(POINTS)
            .zip(inside.values.chunks_exact_mut(window.width))
            .zip(columns_by_turns.iter().cycle())
        {
            let mut counts = vec![0; window.width];
            for &y in rows.iter() {
                self.visit_covered(y, columns, |point| counts[point / POINTS] += 1)
            }
            for (cell, count) in cells.iter_mut().zip(counts) {
                *cell = 2 * count >= POINTS * POINTS;
                shared += if *cell { count } else { 0 };
                either += if *cell { POINTS * POINTS } else { count };
            }
            job.check()?;
        }
        Ok((inside, shared as f64 / either.max(1) as f64))
    }

    /// Visits the index of each of the rising `columns` that the shape covers at height `y`.
    fn visit_covered(&self, y: f64, columns: &[f64], visit: impl FnMut(usize)) {
        match &*self.stencil {
            _ if !(0.0..self.size.1).contains(&y) => {}
            Stencil::Pixels(pixels) => {
                let row = &pixels[y as usize * self.size.0 as usize..];
                let is_covered = |x: f64| (0.0..self.size.0).contains(&x) && row[x as usize];
                (0..columns.len())
                    .filter(|&point| is_covered(columns[point]))
                    .for_each(visit);
            }
            Stencil::Curves { edges, .. } => {
                // Each edge that crosses this height changes the winding number from there on.
                let mut turns = vec![0; columns.len() + 1];
                for [from, to] in edges {
                    let goes_down = from.1 <= y;
                    if goes_down != (to.1 <= y) {
                        let crossing = from.0 + (y - from.1) * (to.0 - from.0) / (to.1 - from.1);
                        let first_after = columns.partition_point(|&x| x < crossing);
                        turns[first_after] += if goes_down { 1 } else { -1 };
                    }
                }
                let mut winding = 0;
                let is_covered = |&point: &usize| {
                    winding += turns[point];
                    winding != 0
                };
                (0..columns.len()).filter(is_covered).for_each(visit);
            }
        }
    }
}

/// The point at `t`, from 0 to 1, on a cubic curve, by de Casteljau's construction.
fn point_on([a, b, c, d]: [Point; 4], t: f64) -> Point {
    let mix =
        |from: Point, to: Point| (from.0 * (1.0 - t) + to.0 * t, from.1 * (1.0 - t) + to.1 * t);
    let [ab, bc, cd] = [mix(a, b), mix(b, c), mix(c, d)];
    mix(mix(ab, bc), mix(bc, cd))
}

/// Whether each pixel belongs to the shape, by its opacity or else by its darkness.
fn pixels_inside(image: &RgbaImage) -> Vec<bool> {
    /// Less of a difference than this, in 255ths, is the grain of one colour.
    const GRAIN: u8 = 24;
    let colors = || image.pixels().map(|pixel| Color::from_rgba(pixel.0));
    let transparent = colors().filter(|color| color.alpha() < 128).count();
    if 100 * transparent > colors().len() {
        return colors().map(|color| color.alpha() >= 128).collect();
    }
    let grey = |color: Color| (color.over(Color::WHITE).lightness() * 255.0) as u8;
    let greys: Vec<u8> = colors().map(grey).collect();
    let darkest = greys.iter().copied().min().unwrap_or(0);
    let lightest = greys.iter().copied().max().unwrap_or(0);
    let threshold = if lightest - darkest < GRAIN {
        127
    } else {
        darkest.midpoint(lightest)
    };
    greys.into_iter().map(|grey| grey <= threshold).collect()
}

/// The rows or columns of a picture that hold the shape, without any dirt around it. `lines` has
/// the number of pixels inside for each.
fn extent(lines: &[usize]) -> Option<Range<usize>> {
    let all: usize = lines.iter().sum();
    let skipped = |lines: Vec<usize>| {
        let runs = lines.chunk_by(|one, other| (*one > 0) == (*other > 0));
        let mut dirt = 0;
        let is_dirt = |run: &&[usize]| {
            dirt += run.iter().sum::<usize>();
            dirt * DIRT < all
        };
        runs.take_while(is_dirt).map(<[usize]>::len).sum::<usize>()
    };
    (all > 0).then(|| {
        skipped(lines.into())..lines.len() - skipped(lines.iter().rev().copied().collect())
    })
}

impl fmt::Debug for MazeShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MazeShape").finish_non_exhaustive()
    }
}
