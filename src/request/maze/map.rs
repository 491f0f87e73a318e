//! A map that has a scale of its own.

use super::MazeRequest;
use crate::model::setting::{MAP_SCALE, PHOTO, PUZZLE, REGION, STYLE, TO_REGION};
use crate::model::{Error, Filter, Region, Result};
use crate::render::Size;
use crate::request::Draft;

/// With fewer pixels a side at its own scale, a map is all one colour, or nearly.
const FEWEST_PIXELS: u128 = 16;

impl MazeRequest {
    /// Refuses what a map would hide, and gives it the size that its scale implies.
    pub(super) fn settle_map(&self, region: Region, draft: &mut Draft) -> Result<()> {
        let Some(scale) = self.maze.map_scale else {
            return Ok(());
        };
        let clashes = [
            (
                self.is_puzzle(draft),
                format!("has no walls, which a {PUZZLE} needs"),
            ),
            (
                self.artwork.photo.is_some(),
                format!("has no walls, which draw a {PHOTO}"),
            ),
            (
                draft.request.to_region.is_some(),
                format!("has one scale, which {TO_REGION} would change"),
            ),
        ];
        if let Some((_, clash)) = clashes.into_iter().find(|(is_given, _)| *is_given) {
            return Err(Error::parameter(format!(
                "a map at a {MAP_SCALE} {clash}; give one or the other"
            )));
        }
        if self.maze.style.is_some() {
            draft
                .job
                .note(format!("a map has no walls for {STYLE} to draw"));
        }
        let side = region.width().max(region.height()).div_ceil(scale.get());
        if side < FEWEST_PIXELS {
            draft.job.note(format!(
                "so small a part of the map has few colours; lower {MAP_SCALE}, or choose a \
                 larger {REGION}"
            ));
        }
        let appearance = &mut draft.made.output.appearance;
        if appearance.paper.is_some() {
            appearance.filter = appearance.filter.or(Some(Filter::Area));
        } else if appearance.size_on_canvas() == Size::Usual
            && appearance.line.or(appearance.space).is_none()
        {
            let side = side.try_into().unwrap_or(u32::MAX);
            appearance.set_size(Size::Fit(side, side));
        }
        Ok(())
    }
}
