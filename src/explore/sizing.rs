//! The settings that give a frame of any size a picture of a sensible one.

use crate::model::{Filter, Region, Result, Ruling, Spacing};
use crate::render::{Appearance, Length, Size, units_on_paper};
use crate::request::{Request, Subject};
use crate::source::maze::WALLS;

/// A picture whose cells would take more pixels a side than the first is shrunk to the second.
const LONGEST_UNASKED: f64 = 8192.0;
const SHRUNK_SIDE: u32 = 2048;
/// The pixels that a maze's cell takes by default, and at a scale of 2.
const ROOMY_PITCH: f64 = 10.0;
const TIGHT_PITCH: f64 = 4.0;

/// Sizes the output of `request`, and gives about how many pixels a cell then has.
pub fn choose_size(request: &mut Request, region: Region) -> Result<f64> {
    let (ruling, is_natural) = match &request.subject {
        // A map has no cells to take its size from.
        Subject::Maze(it) => (
            Some(it.maze.drawn_style().ruling(it.maze.is_woven)),
            it.maze.map_scale.is_none(),
        ),
        _ => (None, true),
    };
    let appearance = &mut request.output.appearance;
    let (columns, rows) = (region.width() as f64, region.height() as f64);
    let fits = |pitch: f64| columns.max(rows) * pitch <= LONGEST_UNASKED;
    let usual_pitch = ruling.map_or(1.0, |_| ROOMY_PITCH);
    // The page always sends its size and its orientation, but only one applies.
    let size = appearance.fit.take();
    request.shorthands.landscape &= appearance.paper.is_some();
    let pixels_a_cell = match (appearance.paper, size) {
        (Some(paper), _) => {
            let paper = Some(if request.shorthands.landscape {
                paper.landscape()
            } else {
                paper
            });
            let (line, space) = (Some(Length::Pixels(1)), Some(Length::Pixels(4)));
            let finest = Appearance {
                paper,
                line,
                spaces: space.map(Into::into),
                ..appearance.clone()
            };
            let (across, down) =
                units_on_paper(&WALLS, Spacing::PLAIN, &finest)?.unwrap_or_default();
            5.0 * (across as f64 / columns).min(down as f64 / rows)
        }
        (None, None) if is_natural && fits(usual_pitch) => return Ok(usual_pitch),
        (None, None) if is_natural && ruling.is_some() && fits(TIGHT_PITCH) => {
            appearance.set_size(Size::Scale(2));
            return Ok(TIGHT_PITCH);
        }
        (None, size) => {
            let size = size.unwrap_or(Size::Fit(SHRUNK_SIDE, SHRUNK_SIDE));
            appearance.set_size(size);
            let (Size::Fit(across, down) | Size::Stretch(across, down)) = size else {
                unreachable!("a size is a width and a height");
            };
            (f64::from(across) / columns).min(f64::from(down) / rows)
        }
    };
    // Any fewer, and a cell or a wall would have less than a pixel.
    let fewest = ruling.map_or(1.0, |Ruling { line, space }| {
        1.0 + f64::from(space.pixels) / f64::from(line.pixels)
    });
    appearance.filter = (pixels_a_cell < fewest).then_some(Filter::Area);
    Ok(pixels_a_cell)
}
