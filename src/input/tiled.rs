//! Settles whether frames that have been read are drawn as hexagons.

use std::ops::RangeInclusive;

use super::align::Align;
use super::options::{ReadAs, ReadOptions};
use super::reel::Recorded;
use super::symbol::NAN;
use crate::model::{
    BACKGROUND, Content, Error, Grid, GridTiling, Hexagons, Job, Occupied, Region, Result, Stagger,
    Starts, Window, spanning, words,
};
use crate::settings::{AS_SCREEN, GRID_TILING, TOP_LEFT_ALIGN, VOLUME_VOXELS};

impl ReadOptions {
    pub(super) fn asks_for_hexagons(&self) -> bool {
        self.tiling.is_some_and(|it| it != GridTiling::Square)
    }

    pub(super) fn draws_hexagons(&self) -> bool {
        self.asks_for_hexagons() || self.are_staggered
    }

    /// Refuses hexagons for what has no cells.
    pub(super) fn check_tiling(&self) -> Result<()> {
        let other = match self.read_as {
            _ if !self.asks_for_hexagons() => return Ok(()),
            _ if self.draws_voxels() => VOLUME_VOXELS,
            Some(ReadAs::Screen) => AS_SCREEN,
            _ => return Ok(()),
        };
        let fault = words!("{} shapes flat cells, and {} has none", GRID_TILING, other);
        Err(Error::parameter(fault).remedy("give one"))
    }

    /// These options, for rows that were found to be printed with this `stagger`.
    pub(super) fn for_rows(&self, stagger: Option<&Stagger>) -> Self {
        Self {
            are_staggered: stagger.is_some() && self.tiling.is_none() && !self.has_no_pixels,
            ..self.clone()
        }
    }

    /// Where frames lie. A frame of offset rows must not slide to an odd row.
    pub(super) fn aligned(&self, align: Align) -> Align {
        match self.tiling {
            Some(GridTiling::Hex) if !self.lists_places() => align.or(Align::TopLeft),
            _ => align,
        }
    }
}

impl Recorded {
    /// Records that the reader found the rows to be printed with this `stagger`.
    pub(super) fn see_stagger(&mut self, stagger: Option<Stagger>) {
        let is_asked_for = false;
        self.plan.hexagons = stagger.map(|stagger| Hexagons::new(stagger, is_asked_for));
    }

    /// The frames on the tiling that `options` ask for, or else on the one that they were printed
    /// on. Printed rows show how they lie better than the name of a tiling does.
    pub(super) fn tiled(mut self, options: &ReadOptions, job: &Job) -> Result<Self> {
        let printed = self.plan.hexagons.take().map(|hexagons| hexagons.stagger);
        let stagger = match options.tiling {
            None => printed,
            Some(GridTiling::Square) => None,
            Some(GridTiling::Hex) => printed.or(Some(Stagger::OddRows)),
            Some(GridTiling::HexAxial) => printed.or(Some(Stagger::Rightward)),
        };
        let Some(stagger) = stagger.filter(|_| !options.draws_voxels()) else {
            return Ok(self);
        };
        let mut hexagons = Hexagons::new(stagger, options.asks_for_hexagons());
        if !self.keeps_its_rows(&hexagons.stagger)? {
            let cause = "the frames differ in size, and lie so that their rows are staggered anew";
            let remedy = words!("{} keeps them as hexagons", TOP_LEFT_ALIGN);
            if hexagons.is_asked_for {
                return Err(Error::input(cause).remedy(remedy));
            }
            job.note(words!("{cause}, so they are drawn as squares").remedy(remedy));
            return Ok(self);
        }
        let ground = &self.plan.swatches[usize::from(BACKGROUND)];
        hexagons.has_gaps = self.plan.alphabet.is_some() && ["", NAN].contains(&&ground.text[..]);
        let canvas = self.plan.canvas;
        let starts = self.starts(&hexagons, job)?;
        hexagons.occupied = starts.map(|starts| Occupied { canvas, starts });
        self.plan.set_hexagons(hexagons);
        Ok(self)
    }

    /// Whether each frame lies on the canvas so that its rows are shifted as its own numbers say.
    fn keeps_its_rows(&self, stagger: &Stagger) -> Result<bool> {
        if stagger.slant() != 0.0 || self.plan.bounds.is_none() {
            return Ok(true);
        }
        // A table's rows are listed from a sample, which may end before its first frame does.
        if stagger.end_of(self.plan.canvas.bottom() - 1) == Some(0) {
            return Ok(false);
        }
        for index in 0..self.plan.frames {
            let placement = self.stored.placement(index, self.plan.canvas)?;
            let [left, top] = placement.of_cell([0.0; 2]);
            let is_moved = match stagger {
                Stagger::Listed(_) => left != 0.0 || top != 0.0,
                _ => top % 2.0 != 0.0,
            };
            if is_moved && placement.locate.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Where the leftmost and the rightmost of `hexagons` start in any frame, if that may leave
    /// corners of the canvas empty.
    fn starts(&self, hexagons: &Hexagons, job: &Job) -> Result<Option<Starts>> {
        let canvas = self.plan.canvas;
        let stagger = &hexagons.stagger;
        let rows = canvas.y()..canvas.bottom();
        let starts_in = |y: i128, columns: RangeInclusive<i128>| {
            let shift = stagger.shift(y);
            2 * columns.start() + shift..=2 * columns.end() + shift
        };
        if matches!(stagger, Stagger::Listed(_)) {
            let listed = |y| Some(starts_in(y, 0..=stagger.end_of(y)? - 1));
            return Ok(rows.filter_map(listed).reduce(spanning));
        }
        if stagger.slant() == 0.0 || !hexagons.has_gaps || self.plan.bounds.is_none() {
            return Ok(None);
        }
        let full_row = |y| starts_in(y, canvas.x()..=canvas.right() - 1);
        let widest = spanning(full_row(rows.start), full_row(rows.end - 1));
        let mut all = None;
        for index in 0..self.plan.frames {
            job.check()?;
            for panel in self.stored.frame(index, canvas)?.panels {
                let filled = |y| Some(starts_in(y, filled_columns(&panel.content, canvas, y)?));
                all = rows.clone().filter_map(filled).chain(all).reduce(spanning);
            }
            if all.as_ref() == Some(&widest) {
                break;
            }
        }
        Ok(all)
    }
}

/// The columns of row `y` from its first cell to its last, where the background is no cell.
fn filled_columns(content: &Content, canvas: Region, y: i128) -> Option<RangeInclusive<i128>> {
    let row = Window {
        y,
        height: 1,
        ..Window::of(canvas)
    };
    let ends = |is_cell: &dyn Fn(&i128) -> bool| {
        let columns = canvas.x()..canvas.right();
        Some(columns.clone().find(is_cell)?..=columns.rev().find(is_cell)?)
    };
    match content {
        Content::Cells(source) => {
            let cells = Grid::capture(&**source, row).cells;
            ends(&|&x| cells[row.offset(x, y)] != BACKGROUND)
        }
        Content::Colors(painter) => ends(&|&x| painter.has_cell(x, y)),
    }
}
