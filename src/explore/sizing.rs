//! The settings that give a frame of any size a picture of a sensible one.

use super::query::Query;
use crate::model::{Filter, Region, Result};
use crate::render::{Appearance, Length, Size, units_on_paper};
use crate::request::{Request, Subject};
use crate::source::maze::WALLS;

/// A picture whose cells would take more pixels a side than the first is shrunk to the second.
const LONGEST_UNASKED: f64 = 8192.0;
const SHRUNK_SIDE: u32 = 2048;
/// The pixels that a maze's cell takes by default, and at a scale of 2.
const ROOMY_PITCH: f64 = 10.0;
const TIGHT_PITCH: f64 = 4.0;

/// Sizes the output of `request`, and tells whether a maze may be a map at that size.
pub fn choose_size(request: &mut Request, query: &Query, region: Region) -> Result<bool> {
    let (is_maze, appearance) = (matches!(request.subject, Subject::Maze(_)), &mut request.output.appearance);
    let (columns, rows) = (region.width() as f64, region.height() as f64);
    let fits = |pitch: f64| columns.max(rows) * pitch <= LONGEST_UNASKED;
    appearance.paper = query.optional("paper")?;
    let pixels_a_cell = match (appearance.paper, query.optional::<u32>("size")?) {
        (Some(paper), _) => {
            request.landscape = query.text("landscape").is_some();
            let paper = Some(if request.landscape { paper.landscape() } else { paper });
            let (line, space) = (Some(Length::Pixels(1)), Some(Length::Pixels(4)));
            let finest = Appearance { paper, line, space, ..appearance.clone() };
            let (across, down) = units_on_paper(&WALLS, &finest)?.unwrap_or_default();
            5.0 * (across as f64 / columns).min(down as f64 / rows)
        }
        (None, None) if fits(if is_maze { ROOMY_PITCH } else { 1.0 }) => return Ok(false),
        (None, None) if is_maze && fits(TIGHT_PITCH) => {
            appearance.size = Size::Scale(2);
            return Ok(false);
        }
        (None, size) => {
            let size = size.unwrap_or(SHRUNK_SIDE);
            appearance.size = Size::Fit(size, size);
            f64::from(size) / columns.max(rows)
        }
    };
    // Any fewer, and a cell or a wall would have less than a pixel.
    appearance.filter = (pixels_a_cell < if is_maze { 5.0 } else { 1.0 }).then_some(Filter::Area);
    Ok(pixels_a_cell < 2.0)
}
