//! Users' own volumes, which are drawn as cubes or as slices.
//!
//! A volume is read as flat frames, one for each z, which are called its *layers*. So it goes
//! through the same readers and stores as any other input, and a run of volumes gets one scale and
//! one key. A reader only notes which layers make each [`Volume`](super::volume::Volume). The finished reel of layers is
//! then [stacked](stack), and shown as [`cubes`] or as [`slices`].

mod cubes;
mod hues;
mod slices;
mod stack;
mod whole;

use std::path::PathBuf;

use self::stack::Stack;
use super::files::{Holds, Opened};
use super::options::{ReadOptions, VolumeView};
use super::reel::Recorded;
use super::{Align, Input};
use crate::model::symbol::number;
use crate::model::{Error, Job, Plan, Result, words};
use crate::settings::{FILL_ALIGN, LAST_STEP, POINTS, VOLUME_VIEW};

impl Input {
    /// Reads files as the layers of volumes, and shows them in `view`.
    pub(super) fn read_volumes(
        &self,
        view: VolumeView,
        first: Opened,
        rest: &[PathBuf],
        job: &Job,
    ) -> Result<Recorded> {
        let holds = first.holds;
        let mut input = self.for_layers()?;
        if view == VolumeView::Voxels && holds == Holds::Pictures {
            // A picture's commonest colour need not be empty space, so its greys are read as
            // numbers, of which black is the empty one.
            input.options.range.get_or_insert((None, None));
        }
        let layers = input.read_frames(first, rest, job)?;
        if layers.volumes.is_empty() && self.last_step.is_some() {
            return Err(Error::parameter(words!(
                "{} counts volumes, and these frames are the layers of one",
                LAST_STEP
            ))
            .remedy("leave it out"));
        }
        let width = layers.plan.canvas.width();
        let may_be_places = may_be_places(&layers.plan, holds);
        let reel = shown(layers, view, &input.options, job)?;
        if may_be_places {
            job.note(
                words!("each row of {width} numbers is drawn as cells")
                    .remedy(words!("if the rows are x, y and z, give {}", POINTS)),
            );
        }
        Ok(reel)
    }

    /// These settings as the reader of layers needs them.
    pub(super) fn for_layers(&self) -> Result<Self> {
        if self.align == Align::Fill {
            return Err(Error::parameter(words!(
                "{} stretches flat frames, so it cannot be used with {}",
                FILL_ALIGN,
                VOLUME_VIEW
            )));
        }
        let mut input = self.clone();
        // Layers must not slide to where they best overlap each other.
        input.align = self.align.or(Align::TopLeft);
        // Otherwise the least number would become the background, and so would be empty.
        input.options.has_plain_ground = true;
        Ok(input)
    }
}

/// Whether layers that were read as grids are laid out just as lists of places are.
fn may_be_places(layers: &Plan, holds: Holds) -> bool {
    let are_grids = layers.bounds.is_some();
    let has_numbers = layers
        .alphabet()
        .texts
        .iter()
        .any(|text| number(text).is_some());
    let is_long_enough = match holds {
        Holds::Text => true,
        // Small cubes are far likelier as arrays than short lists are.
        Holds::Arrays => layers.canvas.height() >= 8,
        Holds::Pictures => false,
    };
    are_grids && has_numbers && is_long_enough && (3..=4).contains(&layers.canvas.width())
}

/// The reel that shows the volumes among `layers`. Where a reader has marked none, all the layers
/// make one.
pub fn shown(
    layers: Recorded,
    view: VolumeView,
    options: &ReadOptions,
    job: &Job,
) -> Result<Recorded> {
    let stack = Stack::new(layers)?;
    match view {
        VolumeView::Slices => slices::reel(stack, job),
        VolumeView::Voxels => cubes::reel(stack, options, job),
    }
}
