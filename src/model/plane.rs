//! The cells of a frame as an array, for callers who want no picture.

use super::{Animation, Content, Error, Grid, Job, Region, Result, Window, words};
use crate::settings::{DIMS, SLICE};

/// The cells of one frame.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plane {
    /// The cells in a row.
    pub width: usize,
    /// Row after row. An unlit cell is 0.
    pub cells: Vec<u8>,
}

impl Plane {
    /// Fails if the cells of `region` are past the memory limit.
    pub(crate) fn afford(region: Region, job: &Job) -> Result<()> {
        job.afford(
            region.area(),
            format_args!("an array of {}x{} cells", region.width(), region.height()),
            ["choose a smaller window"],
        )
    }
}

impl Animation {
    /// The cells of the last frame.
    pub(crate) fn last_plane(&self, job: &Job) -> Result<Plane> {
        let frame = self.reel().frame(self.frame_count() - 1)?;
        let panel = &frame.panels[0];
        let (Content::Cells(source), 1) = (&panel.content, frame.panels.len()) else {
            return Err(Error::parameter("the cells do not lie in one plane")
                .remedy(words!("choose one with {}", SLICE))
                .remedy(words!("keep to {} 2", DIMS)));
        };
        let plan = self.plan();
        plan.check_text()?;
        let region = plan.cells(plan.units(panel.view));
        Plane::afford(region, job)?;
        let grid = Grid::capture_in_blocks(&**source, Window::of(region), job)?;
        Ok(Plane {
            width: grid.window.width,
            cells: grid.cells,
        })
    }
}
