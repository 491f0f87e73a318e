//! Places frames of different sizes on the one canvas that they share: against a side, stretched,
//! or where each best overlaps the frame before.

use super::legend::{Legend, Lookup};
use super::overlap::{Scenery, best_shift, is_in_place, told_apart};
use super::raster::Raster;
use super::recording::Recording;
use super::spool::Spool;
use crate::model::{Job, Region, Result, Window, grouped, names, words};
use crate::settings::TOP_LEFT_ALIGN;

/// Where frames of different sizes lie on the canvas that holds them all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a side or a corner needs no more words")]
pub enum Align {
    /// Each frame lies where it best overlaps the one before. Picture files are centred.
    #[default]
    Auto,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
    /// Each frame is stretched over the canvas.
    Fill,
}

names!(
    Align,
    "an alignment",
    Auto = "auto",
    TopLeft = "top-left",
    Top = "top",
    TopRight = "top-right",
    Left = "left",
    Center = "center",
    Right = "right",
    BottomLeft = "bottom-left",
    Bottom = "bottom",
    BottomRight = "bottom-right",
    Fill = "fill"
);

impl Align {
    /// This choice, or `fallback` in place of [`Align::Auto`].
    pub(crate) fn or(self, fallback: Self) -> Self {
        if self == Self::Auto { fallback } else { self }
    }

    /// For a side or a corner, the halves of the spare room that go to the left of a frame, and
    /// above it.
    fn halves(self) -> (usize, usize) {
        let place = self as usize - Self::TopLeft as usize;
        (place % 3, place / 3)
    }
}

/// A canvas whose top-left cell is the origin, and each frame's place on it.
pub struct Arrangement {
    align: Align,
    /// The canvas, measured from the first frame.
    reach: Region,
    /// For [`Align::Auto`], the x and y of each frame, measured from the first.
    corners: Spool,
}

impl Arrangement {
    pub fn of(recording: &Recording, legend: &Legend, align: Align, job: &Job) -> Result<Self> {
        let (width, height) = recording.largest();
        let align = if recording.sizes_differ() {
            align
        } else {
            Align::TopLeft
        };
        let reach = Window {
            x: 0,
            y: 0,
            width,
            height,
        }
        .region();
        let mut arrangement = Self {
            align,
            reach,
            corners: Spool::new(job),
        };
        if align == Align::Auto {
            arrangement.follow_scenery(recording, legend, job)?;
        }
        job.afford(
            arrangement.reach.area(),
            "a canvas that holds all the frames",
            ["leave out the odd ones"],
        )?;
        Ok(arrangement)
    }

    fn follow_scenery(&mut self, recording: &Recording, legend: &Legend, job: &Job) -> Result<()> {
        let stage = job.stage("aligning frames", Some(recording.len() as u64));
        let mut x = 0;
        let mut y = 0;
        let mut reach = None;
        let mut shifted = 0u64;
        let raster = |index: usize| -> Result<Raster> {
            let raster = recording.raster(index)?;
            Ok(match legend.lookup {
                Lookup::Shades(_) => told_apart(raster, &recording.numbers(index)?, legend),
                _ => raster,
            })
        };
        let shift_and_size = |index: usize| {
            let after = raster(index)?;
            let before = raster(index.saturating_sub(1))?;
            let size = after.size();
            if before.size() == size {
                return Ok(((0, 0), size));
            }
            let before = Scenery::of(before, legend);
            let after = Scenery::of(after, legend);
            let shift = best_shift(&before, &after);
            Ok((
                if recording.is_printed && is_in_place(&before, &after, shift) {
                    (0, 0)
                } else {
                    shift
                },
                size,
            ))
        };
        job.map_ordered(
            recording.len(),
            shift_and_size,
            |(shift, (width, height))| {
                shifted += u64::from(shift != (0, 0));
                (x, y) = (x + shift.0 as i64, y + shift.1 as i64);
                let region = Window {
                    x: x.into(),
                    y: y.into(),
                    width,
                    height,
                }
                .region();
                self.reach = *reach.insert(region.union(reach.unwrap_or(region)));
                self.corners
                    .append([x.to_le_bytes(), y.to_le_bytes()].as_flattened())?;
                stage.advance(1)
            },
        )?;
        if shifted > 0 {
            let count = format!("{} of {}", grouped(shifted), grouped(recording.len()));
            job.note(
                words!("shifted {count} frames to lie over the one before")
                    .remedy(words!("{} leaves them where they were", TOP_LEFT_ALIGN)),
            );
        }
        Ok(())
    }

    pub fn canvas(&self) -> Region {
        Region::between(
            0,
            0,
            self.reach.width() as i128,
            self.reach.height() as i128,
        )
    }

    pub fn stretches(&self) -> bool {
        self.align == Align::Fill
    }

    /// The cells that frame `index`, of this size, takes.
    pub fn place(&self, index: usize, (width, height): (usize, usize)) -> Result<Window> {
        let corner = |side: usize| {
            self.corners
                .number(2 * index + side)
                .map(|number| i128::from(number as i64))
        };
        let spare = |canvas: u128, frame: usize, halves: usize| {
            ((canvas as usize - frame) * halves / 2) as i128
        };
        let (x, y) = match self.align {
            Align::Auto => (corner(0)? - self.reach.x(), corner(1)? - self.reach.y()),
            Align::Fill => (0, 0),
            side => (
                spare(self.reach.width(), width, side.halves().0),
                spare(self.reach.height(), height, side.halves().1),
            ),
        };
        Ok(Window {
            x,
            y,
            width,
            height,
        })
    }
}
