//! Cells that are painted over a frame, such as the way that a search has found.
//!
//! [`Marks`] collects them while frames are recorded. It then becomes an [`Overlay`], which paints
//! them as each frame is drawn. Each opaque colour is one more kind of cell in the legend, so it
//! costs nothing to draw and shows in text. A translucent one becomes a layer over the cells.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::legend::Legend;
use super::numbers::Lattice;
use super::raster::{Cells, Raster};
use super::recording::{Overlay, Tint};
use super::spool::Records;
use crate::model::{Color, Error, Job, Place, Result, grouped, words};

/// Cells that are painted in one colour.
pub struct Mark {
    pub color: Color,
    pub cells: Marked,
}

pub enum Marked {
    Places(Vec<Place>),
    Mask(Mask),
}

/// A bit for each cell of a grid, row after row.
pub struct Mask {
    width: usize,
    cells: usize,
    words: Vec<u64>,
}

impl Mask {
    pub fn new<T: Copy>(width: usize, cells: &[T], is_marked: impl Fn(T) -> bool) -> Self {
        let word = |cells: &[T]| {
            // A byte for each cell comes first, since the compiler can then take many at a time.
            let mut bytes = [0u8; 64];
            for (byte, &cell) in bytes.iter_mut().zip(cells) {
                *byte = u8::from(is_marked(cell));
            }
            // The product gathers the lowest bit of each of eight bytes into its top byte.
            let gather =
                |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let eights = bytes.as_chunks().0.iter().enumerate();
            eights.fold(0, |word, (index, &eight)| {
                word | gather(eight) << (8 * index)
            })
        };
        Self {
            width: width.max(1),
            cells: cells.len(),
            words: cells.chunks(64).map(word).collect(),
        }
    }

    fn places(&self) -> Vec<Place> {
        let mut places = Vec::new();
        for_each_bit(&self.words, |offset| {
            places.push([offset % self.width, offset / self.width].map(|at| at as f64));
        });
        places
    }
}

fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, &word) in words.iter().enumerate() {
        let mut left = word;
        while left != 0 {
            visit(64 * index + left.trailing_zeros() as usize);
            left &= left - 1;
        }
    }
}

/// Refuses marks that do not lie on the cells of a grid of this `size`.
pub fn check_marks(marks: &[Mark], (width, height): (usize, usize)) -> Result<()> {
    for mark in marks {
        match &mark.cells {
            Marked::Places(places) if places.as_flattened().iter().any(|at| at.fract() != 0.0) => {
                let remedy = "give whole numbers for its x and y, or draw it as a dot";
                return Err(Error::input("a mark lies between cells").remedy(remedy));
            }
            Marked::Mask(mask) if (mask.width, mask.cells) != (width, width * height) => {
                return Err(Error::input(format!(
                    "a mask has {} cells in rows of {}, and the frame has {height} rows of {width}",
                    mask.cells, mask.width
                )));
            }
            _ => {}
        }
    }
    Ok(())
}

/// One mark as it is spooled: a word for each of these fields and for the count of `words`, and
/// then those.
struct StoredMark<'a> {
    /// An index into [`Marks::colors`].
    color_index: usize,
    /// Whether `words` are a mask's, and not the bits of the places' coordinates.
    is_mask: bool,
    words: &'a [u64],
}

impl<'a> StoredMark<'a> {
    fn write(&self, record: &mut Vec<u8>) {
        let header = [self.color_index, self.is_mask.into(), self.words.len()];
        record.extend_from_slice(bytemuck::cast_slice(&header.map(|it| it as u64)));
        record.extend_from_slice(bytemuck::cast_slice(self.words));
    }

    fn read_all(mut record: &'a [u64]) -> Vec<Self> {
        let mut marks = Vec::new();
        while let [color_index, is_mask, count, ref rest @ ..] = *record {
            let words;
            (words, record) = rest.split_at(count as usize);
            marks.push(Self {
                color_index: color_index as usize,
                is_mask: is_mask != 0,
                words,
            });
        }
        marks
    }

    /// Those of a mark that is no mask.
    fn places(&self) -> &[Place] {
        bytemuck::cast_slice(self.words)
    }
}

fn words_of(frames: &Records, index: usize) -> Result<Vec<u64>> {
    let record = frames.get(index)?;
    Ok(record
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u64::from_ne_bytes)
        .collect())
}

/// The marks that lie outside their frames.
struct Strays {
    count: u64,
    first: Place,
    first_frame: usize,
}

/// The marks of all the frames so far.
pub struct Marks {
    /// In the order of their first use.
    colors: Vec<Color>,
    index_of_color: FxHashMap<Color, usize>,
    /// A record of [`StoredMark`]s for each frame.
    frames: Records,
    strays: Option<Strays>,
}

impl Marks {
    pub fn new(job: &Job) -> Self {
        Self {
            colors: Vec::new(),
            index_of_color: FxHashMap::default(),
            frames: Records::new(job),
            strays: None,
        }
    }

    /// Adds the marks of the next frame. A grid has a `size`, and a list of places has none.
    pub fn push(&mut self, marks: Vec<Mark>, size: Option<(usize, usize)>) -> Result<()> {
        let mut record = Vec::new();
        for Mark { color, cells } in marks {
            let mut places = match cells {
                Marked::Mask(mask) if size.is_some() => {
                    if mask.words.iter().any(|&word| word != 0) {
                        self.write(color, true, &mask.words, &mut record);
                    }
                    continue;
                }
                Marked::Mask(mask) => mask.places(),
                Marked::Places(places) => places,
            };
            if !places.is_empty() {
                places.retain(|&place| self.admits(place, size));
                self.write(color, false, bytemuck::cast_slice(&places), &mut record);
            }
        }
        self.frames.push(&record)
    }

    fn write(&mut self, color: Color, is_mask: bool, words: &[u64], record: &mut Vec<u8>) {
        let color_index = *self.index_of_color.entry(color).or_insert_with(|| {
            self.colors.push(color);
            self.colors.len() - 1
        });
        let mark = StoredMark {
            color_index,
            is_mask,
            words,
        };
        mark.write(record);
    }

    /// Whether `place` lies in its frame. Others are counted.
    fn admits(&mut self, place: Place, size: Option<(usize, usize)>) -> bool {
        if is_inside(place, size) {
            return true;
        }
        let strays = self.strays.get_or_insert(Strays {
            count: 0,
            first: place,
            first_frame: self.frames.len(),
        });
        strays.count += 1;
        false
    }

    pub fn is_empty(&self) -> bool {
        self.colors.is_empty()
    }

    pub fn has_tints(&self) -> bool {
        self.colors.iter().any(|color| !color.is_opaque())
    }

    /// Shows `visit` the place of every mark, in frames that are lists of places.
    pub fn each_place(&self, job: &Job, mut visit: impl FnMut(Place)) -> Result<()> {
        for index in 0..self.frames.len() {
            for mark in StoredMark::read_all(&words_of(&self.frames, index)?) {
                mark.places().iter().copied().for_each(&mut visit);
            }
            job.check()?;
        }
        Ok(())
    }

    /// Adds the opaque colours to `legend`. The result is `None` if there are no marks.
    pub fn finish(
        self,
        legend: &mut Legend,
        lattice: Option<Arc<Lattice>>,
        job: &Job,
    ) -> Result<Option<Box<dyn Overlay>>> {
        if let Some(strays) = &self.strays {
            let [x, y] = strays.first;
            let cause = words!(
                "marks outside their frames are left out: {} in all, from ({x}, {y}) in frame {}",
                grouped(strays.count),
                strays.first_frame
            );
            job.note(cause.remedy("a place is (x, y), with the column first"));
        }
        if self.is_empty() {
            return Ok(None);
        }
        let paint_of = |&color: &Color| match color.is_opaque() {
            true => legend.add(color).map(Paint::Value),
            false => Ok(Paint::Tint(color)),
        };
        Ok(Some(Box::new(FinishedMarks {
            paints: self.colors.iter().map(paint_of).collect::<Result<_>>()?,
            frames: self.frames,
            lattice,
        })))
    }
}

fn is_inside([x, y]: Place, size: Option<(usize, usize)>) -> bool {
    match size {
        Some((width, height)) => {
            (0.0..width as f64).contains(&x) && (0.0..height as f64).contains(&y)
        }
        None => x.is_finite() && y.is_finite(),
    }
}

/// How the marks of one colour are drawn.
#[derive(Clone, Copy)]
enum Paint {
    /// This value takes the place of their cells' own.
    Value(u32),
    Tint(Color),
}

/// The marks of a finished recording.
struct FinishedMarks {
    frames: Records,
    /// One for each colour.
    paints: Vec<Paint>,
    /// Turns places into cells, if the frames are lists of places.
    lattice: Option<Arc<Lattice>>,
}

impl Overlay for FinishedMarks {
    fn paint(&self, index: usize, raster: &mut Raster) -> Result<Vec<Tint>> {
        let width = raster.width;
        let mut tints: Vec<Tint> = Vec::new();
        for mark in StoredMark::read_all(&words_of(&self.frames, index)?) {
            match self.paints[mark.color_index] {
                Paint::Tint(color) => {
                    let mut cells = vec![false; width * raster.height];
                    self.set(&mark, width, &mut cells, true);
                    tints.push(Tint { color, cells });
                }
                Paint::Value(value) => {
                    let index = raster.make_room_for(value);
                    match &mut raster.cells {
                        Cells::Indexed { indices, .. } => self.set(&mark, width, indices, index),
                        Cells::Short(values) => self.set(&mark, width, values, value as u16),
                        Cells::Direct(values) => self.set(&mark, width, values, value),
                    }
                    // A later mark lies on top.
                    for tint in &mut tints {
                        self.set(&mark, width, &mut tint.cells, false);
                    }
                }
            }
        }
        Ok(tints)
    }
}

impl FinishedMarks {
    /// Sets those of `cells`, in rows of this `width`, that `mark` has.
    fn set<T: Copy>(&self, mark: &StoredMark, width: usize, cells: &mut [T], value: T) {
        if mark.is_mask {
            return for_each_bit(mark.words, |offset| cells[offset] = value);
        }
        for &[x, y] in mark.places() {
            let offset = match &self.lattice {
                Some(lattice) => lattice.offset([x, y]),
                None => Some(y as usize * width + x as usize),
            };
            if let Some(offset) = offset {
                cells[offset] = value;
            }
        }
    }
}
