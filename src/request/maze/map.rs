//! A map that has a scale of its own.

use crate::model::{Error, Filter, Region, Result, words};
use crate::render::Size;
use crate::request::Draft;
use crate::request::MazeRequest;
use crate::settings::{MAP_SCALE, PHOTO, PUZZLE, REGION, STYLE, TO_REGION};

/// With fewer pixels a side at its own scale, a map is all one colour, or nearly.
const FEWEST_PIXELS: u128 = 16;

impl MazeRequest {
    /// Refuses what a map would hide.
    fn check_map(&self, draft: &Draft) -> Result<()> {
        let clash = if self.is_puzzle(draft) {
            words!("has no walls, which a {} needs", PUZZLE)
        } else if self.artwork.photo.is_some() {
            words!("has no walls, which draw a {}", PHOTO)
        } else if draft.request.scope.to_region.is_some() {
            words!("has one scale, which {} would change", TO_REGION)
        } else {
            return Ok(());
        };
        Err(
            Error::parameter(words!("a map at a {} {}", MAP_SCALE, clash))
                .remedy("give one or the other"),
        )
    }

    /// Gives any map the size that its scale implies.
    pub(super) fn settle_map(&self, region: Region, draft: &mut Draft) -> Result<()> {
        let Some(scale) = self.maze.map_scale else {
            return Ok(());
        };
        self.check_map(draft)?;
        if self.maze.style.is_some() {
            draft
                .job
                .note(words!("a map has no walls for {} to draw", STYLE));
        }
        let side = region.width().max(region.height()).div_ceil(scale.get());
        if side < FEWEST_PIXELS {
            draft.job.note(
                words!("so small a part of the map has few colours")
                    .remedy(words!("lower {}", MAP_SCALE))
                    .remedy(words!("choose a larger {}", REGION)),
            );
        }
        let appearance = &mut draft.made.output.appearance;
        if appearance.paper.is_some() {
            appearance.filter = appearance.filter.or(Some(Filter::Area));
        } else if appearance.size_on_canvas() == Size::Usual && !appearance.has_widths() {
            let side = side.try_into().unwrap_or(u32::MAX);
            appearance.set_size(Size::Fit(side, side));
        }
        Ok(())
    }
}
