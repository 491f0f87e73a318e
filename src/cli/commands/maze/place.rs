//! The options that choose where in a maze to look.

use super::Choice;
use crate::cli::run::Run;
use crate::cli::show;
use crate::coords::Square;
use crate::model::{Error, Region, Result, excerpt, parse_coordinate};
use crate::render::{Size, cells_on_paper};
use crate::source::maze::{Maze, MazeKind, MazeLayout};

pub type Cell = (i128, i128);

const USUAL_SIZE: (u128, u128) = (96, 64);

#[derive(clap::Args)]
pub struct Place {
    /// The middle of a region that has no place of its own; the region is 96x64 cells, or what fits the paper [default: 0,0]
    #[arg(long, visible_alias = "centre", value_name = "X,Y", allow_hyphen_values = true, value_parser = cell)]
    center: Option<Cell>,
    /// Draw a square of the fractal coordinates, whose side is 2^H cells (5^H in the labyrinth of squares)
    #[arg(long, value_name = "H/X,Y", allow_hyphen_values = true, conflicts_with_all = ["center", "region"])]
    square: Option<Square>,
}

impl Place {
    pub fn region(&self, choice: &Choice, is_puzzle: bool, run: &Run) -> Result<Region> {
        if let Some(square) = self.square {
            return Maze::default().kind(choice.kind).layout(choice.layout).region_of(square);
        }
        let asked = run.options.view.region;
        let corner = asked.and_then(|region| region.corner);
        if corner.and(self.center).is_some() {
            return Err(Error::parameter(
                "--region has a place of its own, which clashes with --center; drop its +X+Y",
            ));
        }
        corner.or(self.center).map_or(Ok(()), Maze::check_cell)?;
        // Whatever was left open is rounded to the 2x2 blocks that such a puzzle is made of.
        let is_in_blocks = is_puzzle && (choice.kind, choice.layout) == (MazeKind::Labyrinth, MazeLayout::Organic);
        let odd = u8::from(is_in_blocks);
        let (width, height) = match asked {
            Some(region) => (region.width, region.height),
            None => {
                if let Size::Fit(width, height) = run.output.appearance.size
                    && u128::from(width) <= 2 * USUAL_SIZE.0
                {
                    run.job.note(format!("--size is in pixels; for that many cells, give --region {width}x{height}"));
                }
                let is_only_shown = run.options.outputs.show && run.destinations.is_empty();
                let usual = if is_only_shown { show::maze_cells(&run.output.appearance) } else { USUAL_SIZE };
                let (width, height) = cells_on_paper(&run.output.appearance)?.unwrap_or(usual);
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
pub fn destination(region: Region, run: &Run) -> Result<Option<Region>> {
    let Some(destination) = run.flight_destination(region)? else { return Ok(None) };
    run.options.view.to_region.and_then(|asked| asked.corner).map_or(Ok(()), Maze::check_cell)?;
    Maze::check_region(destination)?;
    Ok(Some(destination))
}

/// Reads `X,Y` or `(X, Y)`.
pub fn cell(text: &str) -> Result<Cell> {
    let trimmed = text.trim();
    let bare = trimmed.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(trimmed);
    match bare.split(',').collect::<Vec<_>>()[..] {
        [x, y] => Ok((parse_coordinate(x)?, parse_coordinate(y)?)),
        _ => Err(Error::parameter(format!("{} is not a cell; write X,Y, as in 40,-25 or 1e24,0", excerpt(text)))),
    }
}
