//! Flat frames that together make one volume, such as printed grids or the pages of a TIFF.

use crate::input::reel::Recorded;
use crate::input::volume::{Volume, check_size};
use crate::model::{Error, Fact, Reel, Result, excerpt, words};
use crate::settings::{AS_GRID, POINTS, VOLUME_VIEW};

/// The volume whose layers are all the frames of `layers`.
pub fn volume_of(layers: &Recorded) -> Result<Volume> {
    let plan = &layers.plan;
    let give_points = words!("if each row is an x, a y and a z, give {}", POINTS);
    if plan.has_screens() {
        let cause = words!("{} needs cells, and this text is no grid", VOLUME_VIEW);
        return Err(Error::input(cause)
            .remedy(give_points)
            .remedy(words!("try {}", AS_GRID)));
    }
    if plan.frames == 1 {
        let cause = words!("{} needs a volume, and this is one flat frame", VOLUME_VIEW);
        return Err(Error::input(cause)
            .remedy(give_points)
            .remedy("give a frame for each z"));
    }
    let depth = plan.frames as u128;
    check_size(plan.canvas.width(), plan.canvas.height(), depth)?;

    let mut volume = Volume::of_block(0, plan.frames, "");
    let mut headings = Vec::new();
    for index in 0..plan.frames {
        headings.push(layers.fact(index, Fact::Caption)?.unwrap_or_default());
    }
    if headings.iter().any(|heading| after_z(heading).is_some()) {
        volume.heights = heights_in(&headings)?;
    }
    Ok(volume)
}

/// What follows `z=` in a heading that starts so.
fn after_z(heading: &str) -> Option<&str> {
    let rest = heading.strip_prefix(['z', 'Z'])?.trim_start();
    rest.strip_prefix('=').map(str::trim)
}

/// The z in each heading. A z that falls may begin another volume, or the same one may run
/// downwards, so that is refused.
fn heights_in(headings: &[String]) -> Result<Vec<i32>> {
    let mut heights: Vec<i32> = Vec::new();
    for (index, heading) in headings.iter().enumerate() {
        let Some(z) = after_z(heading).and_then(|z| z.parse().ok()) else {
            let cause =
                format!("some layers are headed by their z, and layer {index} has no whole z");
            return Err(Error::input(cause).remedy("head every layer as in z=3, or none"));
        };
        if let Some(before) = heights.last().filter(|&&before| z <= before) {
            let cause = format!("the layer {} comes after z={before}", excerpt(heading));
            return Err(Error::input(cause).remedy("give one volume, from its lowest z"));
        }
        heights.push(z);
    }
    Ok(heights)
}
