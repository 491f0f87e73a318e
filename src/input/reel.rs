//! Makes a finished recording a [`Reel`], which outputs can draw. Each frame is read back from the
//! spool, coloured and placed on the canvas when it is asked for.

use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use super::align::{Align, Arrangement};
use super::full_color::FullColor;
use super::legend::{Legend, Lookup};
use super::plain::PlainCells;
use super::raster::{Cells, Raster, renumbered};
use super::recording::{Locator, MarkedFrame, Recording, Tint};
use super::volume::Volume;
use crate::model::{
    BACKGROUND, CellRun, Content, Error, Fact, Frame, Grid, Job, Layer, Panel, Place, Plan, Reel,
    Region, Result, UsualStyle, Window, grouped,
};

/// The `Reel` of an input that has been read: a plan, and stored frames that are loaded on demand.
pub struct Recorded {
    pub plan: Plan,
    /// The step of the first frame, which numbers its file.
    pub first_step: u64,
    /// Which frames are the layers of each volume, if the reader knows of any.
    pub volumes: Vec<Volume>,
    pub(super) stored: Box<dyn Stored>,
}

/// Frames that wait in a spool.
pub trait Stored: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn frame(&self, index: usize, canvas: Region) -> Result<Frame>;

    fn lit_count(&self, index: usize) -> Result<usize>;

    /// The frame's caption, which is empty if it has none.
    fn caption(&self, _index: usize) -> Result<String> {
        Ok(String::new())
    }

    /// As [`Reel::changed`].
    fn changed(&self, _one: usize, _other: usize) -> Option<Region> {
        None
    }

    fn placement(&self, _index: usize, canvas: Region) -> Result<Placement> {
        Ok(Placement::of(Window::of(canvas), None))
    }

    fn plain_cells(&self, _index: usize) -> Result<PlainCells<'_>> {
        Err(Error::input(
            "this is text as it was printed, and no grid of cells",
        ))
    }
}

/// Where a frame's own cells and places lie on the canvas.
pub struct Placement {
    corner: Place,
    /// Its columns and rows.
    pub size: (usize, usize),
    /// It is there if the frame is a list of places.
    pub locate: Option<Arc<Locator>>,
}

impl Placement {
    fn of(window: Window, locate: Option<Arc<Locator>>) -> Self {
        Self {
            corner: [window.x as f64, window.y as f64],
            size: (window.width, window.height),
            locate,
        }
    }

    /// From a column and a row of the frame.
    pub fn of_cell(&self, [x, y]: Place) -> Place {
        [self.corner[0] + x, self.corner[1] + y]
    }

    /// From the coordinates that the frame was given in.
    pub fn of_place(&self, place: Place) -> Place {
        self.of_cell(self.locate.as_ref().map_or(place, |locate| locate(place)))
    }
}

impl Recorded {
    pub fn of(plan: Plan, stored: impl Stored + 'static) -> Self {
        Self {
            plan,
            first_step: 0,
            volumes: Vec::new(),
            stored: Box::new(stored),
        }
    }

    /// Lays the frames, of which there must be one, on a canvas.
    pub fn new(recording: Recording, legend: Legend, align: Align, job: &Job) -> Result<Self> {
        let arrangement = Arrangement::of(&recording, &legend, align, job)?;
        let canvas = arrangement.canvas();
        let [x, y] = recording.origin.unwrap_or_default();
        let mut plan = Plan::new(
            recording.len(),
            Region::new(x, y, canvas.width(), canvas.height())?,
        );
        plan.bounds = plan.bounds.filter(|_| recording.origin.is_none());
        plan.swatches.clone_from(&legend.swatches);
        plan.true_color = !matches!(legend.lookup, Lookup::Swatches(_));
        plan.is_shaded = matches!(&legend.lookup, Lookup::Shades(it) if !it.stand_ins.is_empty());
        plan.key.clone_from(&legend.key);
        plan.alphabet.clone_from(&legend.alphabet);
        plan.usual_style = match plan.true_color {
            // The other parts of a style refer to swatches, which full colour does not use.
            true => UsualStyle {
                is_dark: legend.usual_style.is_dark,
                ..UsualStyle::default()
            },
            false => legend.usual_style.clone(),
        };
        plan.sizing.grows = arrangement.stretches();
        Ok(Self::of(
            plan,
            StoredGrids {
                recording: Arc::new(recording),
                legend: Arc::new(legend),
                arrangement,
                last: AssertUnwindSafe::default(),
            },
        ))
    }
}

impl Reel for Recorded {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        self.stored.frame(index, self.plan.canvas)
    }

    fn changed(&self, one: usize, other: usize) -> Option<Region> {
        self.stored.changed(one, other)
    }

    fn step(&self, index: usize) -> u128 {
        u128::from(self.first_step) + index as u128
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        let own = match fact {
            Fact::Caption => Some(self.stored.caption(index)?)
                .filter(|own| self.plan.is_captioned || !own.is_empty()),
            Fact::Count => Some(grouped(self.stored.lit_count(index)?)),
            _ => None,
        };
        Ok(own.or_else(|| fact.of_step(index as u128)))
    }
}

struct StoredGrids {
    recording: Arc<Recording>,
    legend: Arc<Legend>,
    arrangement: Arrangement,
    /// The last frame and its canvas. Each output reads that to plan its pages, and then again to
    /// draw it. It is set whole or not at all, so a panic cannot spoil it.
    last: AssertUnwindSafe<OnceLock<(Region, Frame)>>,
}

impl StoredGrids {
    /// `grid` with the padding around it, if that is not the background, which a grid brings by
    /// itself.
    fn padded(&self, grid: Grid, shown: Region) -> Grid {
        if self.legend.padding == BACKGROUND || grid.region() == shown {
            return grid;
        }
        let width = shown.width() as usize;
        let height = shown.height() as usize;
        let mut padded = Grid::new(width, height, vec![self.legend.padding; width * height]);
        for (y, row) in (grid.window.y..).zip(grid.rows()) {
            padded.cells[padded.window.offset(grid.window.x, y)..][..row.len()]
                .copy_from_slice(row);
        }
        padded
    }

    /// The cells of `canvas` that frame `index`, of this size, takes.
    fn window(&self, index: usize, size: (usize, usize), canvas: Region) -> Result<Window> {
        let mut window = self.arrangement.place(index, size)?;
        window.x += canvas.x();
        window.y += canvas.y();
        Ok(window)
    }

    fn content(&self, index: usize, raster: Raster, window: Window, shown: Region) -> Content {
        let Lookup::Swatches(swatches) = &self.legend.lookup else {
            return Content::Colors(Arc::new(FullColor {
                raster,
                window,
                legend: self.legend.clone(),
                recording: self.recording.clone(),
                index,
                numbers: OnceLock::new(),
            }));
        };
        let cells = match raster.cells {
            Cells::Indexed { values, indices } => {
                let swatches: Vec<u8> = values.iter().map(|value| swatches[value]).collect();
                renumbered(indices, &swatches)
            }
            _ => raster.values().map(|value| swatches[&value]).collect(),
        };
        Content::Cells(Arc::new(self.padded(Grid { window, cells }, shown)))
    }

    fn read_frame(&self, index: usize, canvas: Region) -> Result<Frame> {
        let MarkedFrame { raster, tints } = self.recording.marked(index)?;
        let window = self.window(index, raster.size(), canvas)?;
        let shown = if self.arrangement.stretches() {
            window.region()
        } else {
            canvas
        };
        let mut panel = Panel::new(self.content(index, raster, window, shown), shown.into());
        panel.layers = tints.iter().map(|tint| layer_of(tint, window)).collect();
        Ok(Frame {
            panels: vec![panel],
        })
    }
}

/// `tint` as a layer, for a raster that lies in `window`.
fn layer_of(tint: &Tint, window: Window) -> Arc<Layer> {
    let mut runs = Vec::new();
    for (y, row) in (window.y..).zip(tint.cells.chunks_exact(window.width)) {
        let mut x = window.x;
        for alike in row.chunk_by(bool::eq) {
            if alike[0] {
                runs.push(CellRun {
                    first: [x as f64, y as f64],
                    cells: alike.len(),
                });
            }
            x += alike.len() as i128;
        }
    }
    let color = tint.color;
    Arc::new(Layer::Tint { color, runs })
}

impl Stored for StoredGrids {
    fn frame(&self, index: usize, canvas: Region) -> Result<Frame> {
        if index + 1 < self.recording.len() {
            return self.read_frame(index, canvas);
        }
        if let Some((known, frame)) = self.last.get()
            && *known == canvas
        {
            return Ok(frame.clone());
        }
        let frame = self.read_frame(index, canvas)?;
        self.last.get_or_init(|| (canvas, frame.clone()));
        Ok(frame)
    }

    fn placement(&self, index: usize, canvas: Region) -> Result<Placement> {
        let size = match self.recording.sizes_differ() {
            true => self.recording.raster(index)?.size(),
            false => self.recording.largest(),
        };
        let window = self.window(index, size, canvas)?;
        Ok(Placement::of(window, self.recording.locate.clone()))
    }

    fn plain_cells(&self, index: usize) -> Result<PlainCells<'_>> {
        Ok(PlainCells::of(&self.recording.raster(index)?, &self.legend))
    }

    fn lit_count(&self, index: usize) -> Result<usize> {
        Ok(self
            .recording
            .raster(index)?
            .values()
            .filter(|&value| !self.legend.is_background(value))
            .count())
    }

    fn caption(&self, index: usize) -> Result<String> {
        self.recording.caption(index)
    }
}
