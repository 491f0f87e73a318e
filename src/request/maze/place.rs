//! Which region of a maze a request means.

use crate::export::Output;
use crate::model::{Error, Region, Result, Spacing, words};
use crate::render::{Size, units_on_paper};
use crate::request::Draft;
use crate::request::MazeRequest;
use crate::settings::{CENTER, PHOTO, POLAR_TILING, REGION, RINGS, SIZE, SQUARE};
use crate::show;
use crate::source::maze::{Maze, MazeKind, MazeLayout, MazeShape, MazeTiling, Photo, WALLS};

const USUAL_SIZE: (u128, u128) = (96, 64);
const USUAL_RINGS: u32 = 20;

impl MazeRequest {
    pub(super) fn region(&self, maze: &Maze, draft: &Draft) -> Result<Region> {
        maze.check()?;
        if maze.tiling == MazeTiling::Polar {
            return self.region_of_rings(maze, draft);
        }
        let asked = draft.request.scope.region;
        if let Some(square) = self.square {
            if asked.is_some() || self.center.is_some() {
                let fault = words!("{} has its own place and size", SQUARE);
                return Err(Error::parameter(fault).remedy(words!(
                    "leave out {} and {}",
                    REGION,
                    CENTER
                )));
            }
            return self.maze.region_of(square);
        }
        let corner = asked.and_then(|region| region.corner);
        if corner.is_some() && self.center.is_some() {
            let fault = words!(
                "{} has a place of its own, which clashes with {}",
                REGION,
                CENTER
            );
            return Err(Error::parameter(fault).remedy("drop its +X+Y"));
        }
        if let Some(cell) = corner.or(self.center) {
            Maze::check_cell(cell)?;
        }

        let block = self.block_side(maze, draft);
        let (width, height) = match asked {
            Some(region) => {
                note_cropping(maze, (region.width, region.height), draft);
                (region.width, region.height)
            }
            None => self.usual_size(maze, block, draft)?,
        };
        let (x, y) = self.center.unwrap_or_default();
        let centred = Region::around(x, y, width, height)?;
        let on_a_block = |edge: i128| edge - edge.rem_euclid(block.into());
        let (x, y) = corner.unwrap_or((on_a_block(centred.x()), on_a_block(centred.y())));
        Region::new(x, y, width, height)
    }

    /// The square that holds the rings of a polar maze.
    fn region_of_rings(&self, maze: &Maze, draft: &Draft) -> Result<Region> {
        // In a book, those options are for the puzzles of other tilings.
        let is_all_polar = self.tilings.iter().all(|&it| it == MazeTiling::Polar);
        let placing = draft
            .request
            .given()
            .find(|it| [REGION, CENTER, SQUARE].contains(&it));
        if let Some(setting) = placing.filter(|_| is_all_polar) {
            let fault = words!(
                "{} is finite, and has no place for {}",
                POLAR_TILING,
                setting
            );
            return Err(Error::parameter(fault).remedy(words!("set its size with {}", RINGS)));
        }
        let side = match draft.appearance().paper {
            Some(_) if maze.rings.is_none() => {
                let (width, height) = self.usual_size(maze, 1, draft)?;
                maze.rings_within(width.min(height))?
            }
            _ => maze
                .clone()
                .rings(maze.rings.unwrap_or(USUAL_RINGS))
                .rings_within(0)?,
        };
        let side = 2 * u128::from(side.radius());
        Region::new(0, 0, side, side)
    }

    /// A sealed organic labyrinth is made of blocks of 2x2 cells, and any other maze of single
    /// cells. A place or a size that was left open is rounded to whole blocks.
    fn block_side(&self, maze: &Maze, draft: &Draft) -> u8 {
        let is_sealed = self.is_puzzle(draft) || maze.shape.is_some();
        let is_organic_labyrinth =
            maze.kind == MazeKind::Labyrinth && maze.layout == MazeLayout::Organic;
        if is_sealed && is_organic_labyrinth {
            2
        } else {
            1
        }
    }

    /// The cells across and down where no region is given: what fills the paper or the terminal.
    fn usual_size(&self, maze: &Maze, block: u8, draft: &Draft) -> Result<(u128, u128)> {
        let mut appearance = draft.appearance().clone();
        if let Size::Fit(width, height) = appearance.size()
            && u128::from(width) <= 2 * USUAL_SIZE.0
        {
            let remedy = words!("for that many cells, give {} {width}x{height}", REGION);
            draft
                .job
                .note(words!("{} is in pixels", SIZE).remedy(remedy));
        }
        let spacing = maze.spacing(self.is_puzzle(draft) || maze.is_shaped());
        let is_only_shown = draft.request.targets.show && draft.made.destinations.is_empty();
        let (across, down) = if is_only_shown {
            show::maze_cells(&appearance)
        } else {
            USUAL_SIZE
        };
        let in_units = |axis: usize, pitches: u128| (pitches as f64 / spacing.unit[axis]) as u128;
        let without_paper = (in_units(0, across), in_units(1, down));
        if self.puzzles.is_some() {
            appearance = appearance.headed("Puzzle");
        }
        // At the usual widths, every style has the same cells.
        let style = Some(maze.drawn_style()).filter(|_| appearance.has_widths());
        let on_paper = units_on_paper(
            style.unwrap_or_default().ruling(maze.is_woven),
            spacing,
            &appearance,
        )?;
        let (width, height) =
            fitted_to_artwork(maze, on_paper.unwrap_or(without_paper), block, draft)?;
        let in_whole_blocks = |side: u128| (side - side % u128::from(block)).max(1);
        Ok((in_whole_blocks(width), in_whole_blocks(height)))
    }
}

/// The part of `room` that has the proportions of the maze's shape or photograph. Unless the cells'
/// size is settled, they get finer until the picture is clear.
fn fitted_to_artwork(
    maze: &Maze,
    room: (u128, u128),
    block: u8,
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
    if maze.tiling == MazeTiling::Polar {
        return Ok(room);
    }
    let tiling = maze.endless_tiling();
    let [across, down] = [across / tiling.unit()[0], down / tiling.unit()[1]];
    let appearance = &draft.made.output.appearance;
    let has_size = appearance.has_widths() || matches!(appearance.size(), Size::Scale(_));
    let is_settled = has_size && appearance.paper.is_some() || draft.made.destinations.is_empty();
    let mut scale = (room.0 as f64 / across).min(room.1 as f64 / down);
    loop {
        let [width, height] = [across, down].map(|side| (side * scale).round().max(1.0) as u128);
        let [columns, rows] =
            [width, height].map(|side| (side as usize / usize::from(block)).max(1));
        if is_settled || width.max(height).pow(2) >= MOST_CELLS {
            return Ok((width, height));
        }
        let is_photo_clear = maze.photo.is_none() || width * height >= CLEAR_PHOTO;
        let is_shape_clear =
            |shape: &MazeShape| shape.is_clear_in(tiling, columns, rows, draft.job);
        if is_photo_clear && maze.shape.as_deref().map_or(Ok(true), is_shape_clear)? {
            return Ok((width, height));
        }
        scale *= 1.1;
    }
}

fn note_cropping(maze: &Maze, (width, height): (u128, u128), draft: &Draft) {
    let Some((across, down)) = maze.photo.as_ref().map(Photo::size) else {
        return;
    };
    let [unit_width, unit_height] = maze.endless_tiling().unit();
    let whole = (width as f64 * unit_width / unit_height * down / across)
        .round()
        .max(1.0);
    if (whole - height as f64).abs() > 1.0 + 0.02 * whole {
        draft.job.note(
            words!("{} is cropped to the region's proportions", PHOTO)
                .remedy(words!("{} {width}x{whole} shows all of it", REGION)),
        );
    }
}

/// Where a flight from `region` ends, if there is one.
pub fn destination(region: Region, draft: &Draft) -> Result<Option<Region>> {
    let Some(destination) = draft.flight_destination(region)? else {
        return Ok(None);
    };
    draft
        .request
        .scope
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
        units_on_paper(&WALLS, Spacing::PLAIN, &self.appearance)?
            .ok_or_else(|| Error::parameter("no paper is set"))
    }
}
