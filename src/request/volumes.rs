//! What a request must settle for volumes, whether they are Life's or the user's own.

use super::{Draft, FramesRequest};
use crate::input::{Input, VolumeView};
use crate::model::options::Setting;
use crate::model::{Color, Error, Palette, Result, words};
use crate::render::{Appearance, Theme};
use crate::settings::{
    ARROWS, COMPARE, COUNT, DOTS, FOLLOW_CELLS, FOREGROUND, LINES, PALETTE, STATS, TO_REGION,
    VOLUME_VIEW,
};

impl FramesRequest {
    /// `input`, told what its view of volumes needs to know, if it has one.
    pub(super) fn for_volumes(&self, mut input: Input, draft: &Draft) -> Result<Input> {
        let Some(view) = input.options.volume_view else {
            return Ok(input);
        };
        let targets = &draft.request.targets;
        let for_flat_frames = [
            (FOLLOW_CELLS, self.follow.is_some()),
            (COUNT, targets.count),
            (STATS, targets.stats),
            (COMPARE, !self.compared.is_empty()),
            (DOTS, !self.dots.is_empty()),
            (LINES, !self.lines.is_empty()),
            (ARROWS, self.arrows.is_some()),
        ];
        if let Some((setting, _)) = for_flat_frames.into_iter().find(|&(_, is_given)| is_given) {
            return Err(Error::parameter(words!(
                "{} is for flat frames, so it cannot be used with {}",
                setting,
                VOLUME_VIEW
            )));
        }
        if view == VolumeView::Voxels {
            draft.refuse_flight_over_voxels(VOLUME_VIEW)?;
            let options = &mut input.options;
            options.view = draft.request.scope.region;
            if let Some(shades) = draft.shades_of_lit_color(options.palette.is_some())? {
                options.usual_palette = shades;
            }
        }
        Ok(input)
    }
}

impl Draft<'_, '_> {
    /// `view` is the option that asked for voxels.
    pub(super) fn refuse_flight_over_voxels(&self, view: Setting) -> Result<()> {
        if self.request.scope.to_region.is_none() {
            return Ok(());
        }
        Err(Error::parameter(
            words!("{} flies over a plane, which voxels are not", TO_REGION)
                .remedy(words!("use another {}", view)),
        ))
    }

    /// A palette made of the colour that was given for lit cells, for a view that shades them.
    pub(super) fn shades_of_lit_color(&self, has_palette: bool) -> Result<Option<Palette>> {
        let appearance = self.appearance();
        let lit = if appearance.invert {
            appearance.background
        } else {
            appearance.foreground
        };
        let Some(lit) = lit else {
            return Ok(None);
        };
        if has_palette {
            let fault = words!(
                "{} and {} both colour the live cells of this view",
                PALETTE,
                FOREGROUND
            );
            return Err(Error::parameter(fault).remedy("give one"));
        }
        Palette::new([unlit_color(appearance).mix(lit, 0.3), lit]).map(Some)
    }
}

/// The colour that unlit cells will have, to which trails fade.
pub(super) fn unlit_color(appearance: &Appearance) -> Color {
    let (given, of_theme, usual) = match appearance.invert {
        true => (
            appearance.foreground,
            appearance.theme.map(Theme::ink),
            Color::BLACK,
        ),
        false => (
            appearance.background,
            appearance.theme.map(Theme::background),
            Color::WHITE,
        ),
    };
    given.or(of_theme).unwrap_or(usual)
}
