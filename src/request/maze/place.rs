//! Which region of a maze a request means.

use super::MazeRequest;
use crate::export::Output;
use crate::model::setting::{CENTER, REGION, SIZE, SQUARE};
use crate::model::{Error, Region, Result};
use crate::render::{Size, units_on_paper};
use crate::request::Draft;
use crate::source::maze::{Maze, MazeKind, MazeLayout, WALLS};

const USUAL_SIZE: (u128, u128) = (96, 64);

impl MazeRequest {
    pub(super) fn region(&self, draft: &Draft) -> Result<Region> {
        let (asked, appearance) = (draft.request.region, &draft.made.output.appearance);
        if let Some(square) = self.square {
            if asked.is_some() || self.center.is_some() {
                return Err(Error::parameter(format!(
                    "{SQUARE} has its own place and size; leave out {REGION} and {CENTER}"
                )));
            }
            return self.maze.region_of(square);
        }
        let corner = asked.and_then(|region| region.corner);
        if corner.and(self.center).is_some() {
            return Err(Error::parameter(format!(
                "{REGION} has a place of its own, which clashes with {CENTER}; drop its +X+Y"
            )));
        }
        corner.or(self.center).map_or(Ok(()), Maze::check_cell)?;
        // Whatever was left open is rounded to the 2x2 blocks that such a puzzle is made of.
        let is_in_blocks =
            self.is_puzzle() && (self.maze.kind, self.maze.layout) == (MazeKind::Labyrinth, MazeLayout::Organic);
        let odd = u8::from(is_in_blocks);
        let (width, height) = match asked {
            Some(region) => (region.width, region.height),
            None => {
                if let Size::Fit(width, height) = appearance.size
                    && u128::from(width) <= 2 * USUAL_SIZE.0
                {
                    draft.job.note(format!("{SIZE} is in pixels; for that many cells, give {REGION} {width}x{height}"));
                }
                let usual = self.cells_on_screen.filter(|_| draft.made.destinations.is_empty()).unwrap_or(USUAL_SIZE);
                let (width, height) = units_on_paper(&WALLS, appearance)?.unwrap_or(usual);
                ((width & !u128::from(odd)).max(1), (height & !u128::from(odd)).max(1))
            }
        };
        let (x, y) = self.center.unwrap_or_default();
        let centred = Region::around(x, y, width, height)?;
        let (x, y) = corner.unwrap_or((centred.x() & !i128::from(odd), centred.y() & !i128::from(odd)));
        Region::new(x, y, width, height)
    }
}

/// Where a flight from `region` ends, if there is one.
pub fn destination(region: Region, draft: &Draft) -> Result<Option<Region>> {
    let Some(destination) = draft.flight_destination(region)? else { return Ok(None) };
    draft.request.to_region.and_then(|asked| asked.corner).map_or(Ok(()), Maze::check_cell)?;
    Maze::check_region(destination)?;
    Ok(Some(destination))
}

impl Output {
    /// How many maze cells fit across and down the paper, at this wall, passage, margin and lettering.
    ///
    /// # Errors
    /// If no paper is set, or not one cell fits.
    pub fn maze_cells_on_paper(&self) -> Result<(u128, u128)> {
        self.check_appearance()?;
        units_on_paper(&WALLS, &self.appearance)?.ok_or_else(|| Error::parameter("no paper is set"))
    }
}
