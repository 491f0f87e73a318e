//! Whether a maze's palette and background can be seen.

use crate::export::Format;
use crate::model::{Error, Region, Result, any_of, words};
use crate::render::{Length, Size};
use crate::request::{Draft, MazeRequest};
use crate::settings::{DISTANCE_SHADE, LEVEL_SHADE, MARGIN, PALETTE, SHADE};
use crate::source::maze::{MazeStyle, MazeTiling};

impl MazeRequest {
    /// Whether a palette may show, as shading or as a map.
    fn is_shaded(&self, region: Region, draft: &Draft) -> bool {
        self.maze.shading.is_some() || self.maze.map_scale.is_some() || may_be_a_map(region, draft)
    }

    pub(super) fn check_colors(&self, region: Region, draft: &Draft) -> Result<()> {
        if self.maze.palette.is_some() && !self.is_shaded(region, draft) {
            let fault = words!("{} colours only shading and maps", PALETTE);
            return Err(Error::parameter(fault)
                .remedy(words!("add {}", any_of([DISTANCE_SHADE, LEVEL_SHADE]))));
        }
        let appearance = draft.appearance();
        let unlit = if appearance.invert {
            appearance.foreground
        } else {
            appearance.background
        };
        if unlit.is_some() && self.maze.shading.is_some() && !self.leaves_bare_ground(draft) {
            let note = words!("{} covers the background", SHADE)
                .remedy(words!("colour the passages with {}", PALETTE))
                .remedy(words!("show it in a {}", MARGIN));
            draft.job.note(note);
        }
        Ok(())
    }

    /// Whether any of the page is neither wall nor passage.
    fn leaves_bare_ground(&self, draft: &Draft) -> bool {
        let appearance = draft.appearance();
        let has_margins = appearance.paper.is_some()
            || appearance.margin.is_some()
            || appearance.canvas.is_some()
            || appearance.has_lettering();
        let has_shape = self.artwork.real_shapes().next().is_some() || self.artwork.text.is_some();
        let is_round = self.tilings.contains(&MazeTiling::Polar) || self.maze.is_shaped();
        has_margins
            || has_shape
            || is_round
            || self.maze.is_woven
            || self.maze.drawn_style() == MazeStyle::Pipes
    }
}

/// Whether the cells of `region` may get less than a pixel each, and so be drawn as a map.
fn may_be_a_map(region: Region, draft: &Draft) -> bool {
    let request = draft.request;
    if request.scope.to_region.is_some() || request.targets.show || draft.writes(Format::DeepZoom) {
        return true;
    }
    let appearance = draft.appearance();
    if let Size::Fit(across, down) | Size::Stretch(across, down) = appearance.size_on_canvas() {
        return region.width() >= across.into() || region.height() >= down.into();
    }
    let Some(paper) = appearance.paper else {
        return false;
    };
    let shorter_side = Length::Millimeters(paper.width_mm.min(paper.height_mm));
    // Margins and lettering may take half of the paper.
    let pixels = (shorter_side.pixels(appearance.dpi()) / 2.0) as u128;
    region.width().max(region.height()) >= pixels || appearance.filter.is_some()
}
