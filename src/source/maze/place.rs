//! Converts a named square to a region of a maze, and refuses places beyond the limit of its
//! coordinates.

use super::plane::Cell;
use super::squares::Labyrinth;
use super::{Maze, MazeKind, MazeLayout};
use crate::coords::{Square, System};
use crate::model::{Error, ErrorKind, Region, Result};

const FARTHEST: u128 = 10u128.pow(30);

impl Maze {
    /// The coordinates in which this maze names its squares: scale 5 for the labyrinth of squares,
    /// else alternating.
    pub fn system(&self) -> System {
        match (self.kind, self.layout) {
            (MazeKind::Labyrinth, MazeLayout::Squares) => Labyrinth::SYSTEM,
            _ => System::ALTERNATING,
        }
    }

    /// The cells of a square of [`Maze::system`].
    ///
    /// # Errors
    /// If it is smaller than a cell, or reaches beyond 10^30.
    pub fn region_of(&self, square: Square) -> Result<Region> {
        let is_inside = |region: Region| {
            is_in_range((region.x(), region.y()))
                && is_in_range((region.right() - 1, region.bottom() - 1))
        };
        match self.system().region(square) {
            Ok(region) if is_inside(region) => Ok(region),
            Err(error) if error.kind() != ErrorKind::Limit => Err(error),
            _ => Err(past_the_limit(
                &format!("the square {square}"),
                "a lower level or a nearer square",
            )),
        }
    }

    pub(crate) fn check_cell(cell: (i128, i128)) -> Result<()> {
        let what = || format!("the cell {},{}", cell.0, cell.1);
        if is_in_range(cell) {
            Ok(())
        } else {
            Err(past_the_limit(&what(), "a nearer place"))
        }
    }

    /// A region may be placed, by its corner or its centre, on the very limit.
    pub(crate) fn check_region(region: Region) -> Result<()> {
        let is_placed = is_in_range((region.x(), region.y())) || is_in_range(region.center());
        if is_placed && region.width().max(region.height()) <= 2 * FARTHEST + 1 {
            return Ok(());
        }
        Err(past_the_limit(
            &format!("the region {region}"),
            "a nearer or smaller one",
        ))
    }
}

fn is_in_range((x, y): Cell) -> bool {
    x.unsigned_abs().max(y.unsigned_abs()) <= FARTHEST
}

fn past_the_limit(what: &str, remedy: &str) -> Error {
    Error::limit(format!(
        "{what} is past the limit of a maze's coordinates, ±10^30"
    ))
    .remedy(format!("choose {remedy}"))
}
