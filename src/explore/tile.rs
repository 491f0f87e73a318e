//! One square of the map. At level `z` a cell takes 2^z pixels, and tile (0, 0) starts at cell (0,
//! 0).

use super::query::Query;
use super::scene::Scene;

use crate::export::{Effort, Format, Output};
use crate::model::{Error, Filter, Job, Picture, Plan, Position, Region, Result};
use crate::render::{Appearance, Length, Size};
use crate::source::maze::MazeStyle;

pub const PLACE: &[&str] = &["level", "x", "y"];

/// A tile's side is 2 to this power, in pixels.
const SIDE_POWER: i32 = 8;
const NEAREST_LEVEL: i32 = 7;
/// From this level in, the cells are drawn as they are. A maze's wall is one pixel wide here.
const EXACT_LEVEL: i32 = 2;
/// The proportions of square walls, which give whole pixels at each exact level.
const WALL_AND_PASSAGE: (u32, u32) = (1, 3);

/// Only the colours are taken from `asked`.
pub fn draw(scene: &Scene, asked: &Appearance, query: &Query, job: &Job) -> Result<Vec<u8>> {
    let level = query.required("level")?;
    let region = cells(
        scene.bounds,
        level,
        query.required("x")?,
        query.required("y")?,
    )?;
    let mut output = Output::new().effort(Effort::Fast);
    let appearance = &mut output.appearance;
    appearance.set_size(Size::Stretch(1 << SIDE_POWER, 1 << SIDE_POWER));
    appearance.filter = (level < EXACT_LEVEL).then_some(Filter::Area);
    appearance.foreground = asked.foreground;
    appearance.background = asked.background;
    appearance.theme = asked.theme;

    let mut frame = scene.frame(region, level)?;
    if let Some(ruling) = scene.plan.ruling {
        let own = (ruling.line.pixels, ruling.space.pixels);
        let (wall, passage) = if scene.style == MazeStyle::Blocks {
            WALL_AND_PASSAGE
        } else {
            own
        };
        appearance.line = Some(Length::Pixels(wall));
        appearance.spaces = Some(Length::Pixels(passage).into());
        // A picture adds a closing wall to its view, but that wall belongs to the next tile.
        let (view, closing) = (
            &mut frame.panels[0].view,
            Position::from_f64(f64::from(wall) / f64::from(wall + passage)),
        );
        (view.x.length, view.y.length) = (view.x.length - closing, view.y.length - closing);
    }
    let tile = Picture::from_frame(
        frame,
        Plan {
            canvas: region,
            bounds: None,
            ..scene.plan.clone()
        },
    );
    let mut png = Vec::new();
    output.job(job.clone()).write(tile, Format::Png, &mut png)?;
    Ok(png)
}

fn cells(bounds: Region, level: i32, x: i128, y: i128) -> Result<Region> {
    // At the farthest level, a tile on each side of the origin holds everything.
    let farthest =
        (SIDE_POWER - (bounds.right() as u128).next_power_of_two().ilog2() as i32).min(0);
    if !(farthest..=NEAREST_LEVEL).contains(&level) {
        return Err(Error::parameter(format!(
            "level {level} is not from {farthest} to {NEAREST_LEVEL}"
        )));
    }
    let side = 1i128 << (SIDE_POWER - level);
    let region = Region::new(
        x.saturating_mul(side),
        y.saturating_mul(side),
        side as u128,
        side as u128,
    )
    .ok();
    region
        .filter(|region| region.intersection(bounds).is_some())
        .ok_or_else(|| {
            Error::parameter(format!(
                "tile {x},{y} of level {level} lies outside the picture"
            ))
        })
}
