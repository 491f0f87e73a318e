//! Which region of a maze a request means.

use super::MazeRequest;
use crate::export::Output;
use crate::model::setting::{CENTER, PHOTO, REGION, SIZE, SQUARE};
use crate::model::{Error, Region, Result};
use crate::render::{Size, units_on_paper};
use crate::request::Draft;
use crate::source::maze::{Maze, MazeKind, MazeLayout, MazeShape, Photo, WALLS};

const USUAL_SIZE: (u128, u128) = (96, 64);

impl MazeRequest {
    pub(super) fn region(&self, maze: &Maze, draft: &Draft) -> Result<Region> {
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
        let is_sealed = self.is_puzzle(draft) || maze.shape.is_some();
        let is_in_blocks =
            is_sealed && (maze.kind, maze.layout) == (MazeKind::Labyrinth, MazeLayout::Organic);
        let odd = u8::from(is_in_blocks);
        let (width, height) = match asked {
            Some(region) => {
                note_cropping(maze, (region.width, region.height), draft);
                (region.width, region.height)
            }
            None => {
                if let Size::Fit(width, height) = appearance.size()
                    && u128::from(width) <= 2 * USUAL_SIZE.0
                {
                    draft.job.note(format!(
                        "{SIZE} is in pixels; for that many cells, give {REGION} {width}x{height}"
                    ));
                }
                let usual = self
                    .cells_on_screen
                    .filter(|_| draft.made.destinations.is_empty())
                    .unwrap_or(USUAL_SIZE);
                let headed = if self.puzzles.is_some() {
                    &appearance.headed("Puzzle")
                } else {
                    appearance
                };
                // At the usual widths, every style has the same cells.
                let style = maze
                    .style
                    .filter(|_| appearance.line.or(appearance.space).is_some());
                let room =
                    units_on_paper(style.unwrap_or_default().ruling(), headed)?.unwrap_or(usual);
                let (width, height) = fitted_to_artwork(maze, room, usize::from(odd), draft)?;
                (
                    (width & !u128::from(odd)).max(1),
                    (height & !u128::from(odd)).max(1),
                )
            }
        };
        let (x, y) = self.center.unwrap_or_default();
        let centred = Region::around(x, y, width, height)?;
        let (x, y) = corner.unwrap_or((
            centred.x() & !i128::from(odd),
            centred.y() & !i128::from(odd),
        ));
        Region::new(x, y, width, height)
    }
}

/// The part of `room` that has the proportions of the maze's shape or photograph. Unless the cells'
/// size is settled, they get finer until the picture is clear. A block is a cell that was doubled
/// so many times.
fn fitted_to_artwork(
    maze: &Maze,
    room: (u128, u128),
    doublings: usize,
    draft: &Draft,
) -> Result<(u128, u128)> {
    const CLEAR_PHOTO: u128 = 110 * 110;
    const MOST_CELLS: u128 = 500 * 500;
    let Some((across, down)) = maze
        .shape
        .as_ref()
        .map(|it| it.size)
        .or(maze.photo.as_ref().map(Photo::size))
    else {
        return Ok(room);
    };
    let appearance = &draft.made.output.appearance;
    let has_size = appearance.line.or(appearance.space).is_some()
        || matches!(appearance.size(), Size::Scale(_));
    let is_settled = has_size && appearance.paper.is_some() || draft.made.destinations.is_empty();
    let mut scale = (room.0 as f64 / across).min(room.1 as f64 / down);
    loop {
        let [width, height] = [across, down].map(|side| (side * scale).round().max(1.0) as u128);
        let [columns, rows] = [width, height].map(|side| (side as usize >> doublings).max(1));
        let is_clear = |shape: &MazeShape| shape.is_clear_in(columns, rows, draft.job);
        if is_settled
            || width.max(height).pow(2) >= MOST_CELLS
            || (maze.photo.is_none() || width * height >= CLEAR_PHOTO)
                && maze.shape.as_deref().map_or(Ok(true), is_clear)?
        {
            return Ok((width, height));
        }
        scale *= 1.1;
    }
}

fn note_cropping(maze: &Maze, (width, height): (u128, u128), draft: &Draft) {
    let Some((across, down)) = maze.photo.as_ref().map(Photo::size) else {
        return;
    };
    let whole = (width as f64 * down / across).round().max(1.0);
    if (whole - height as f64).abs() > 1.0 + 0.02 * whole {
        draft.job.note(format!(
            "{PHOTO} is cropped to the region's proportions; {REGION} {width}x{whole} shows all \
             of it"
        ));
    }
}

/// Where a flight from `region` ends, if there is one.
pub fn destination(region: Region, draft: &Draft) -> Result<Option<Region>> {
    let Some(destination) = draft.flight_destination(region)? else {
        return Ok(None);
    };
    draft
        .request
        .to_region
        .and_then(|asked| asked.corner)
        .map_or(Ok(()), Maze::check_cell)?;
    Maze::check_region(destination)?;
    Ok(Some(destination))
}

impl Output {
    /// How many maze cells fit across and down the paper, at this wall, passage, margin and
    /// lettering.
    ///
    /// # Errors
    /// If no paper is set, or not one cell fits.
    pub fn maze_cells_on_paper(&self) -> Result<(u128, u128)> {
        self.check_appearance()?;
        units_on_paper(&WALLS, &self.appearance)?.ok_or_else(|| Error::parameter("no paper is set"))
    }
}
