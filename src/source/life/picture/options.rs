//! The settings that say how a run is drawn.

use std::ops::RangeInclusive;

use super::Glide;
use super::colors::MEMORY;
use crate::model::{Color, Error, Palette, RegionSpec, Result, any_of, names, words};
use crate::settings::{DENSITY_VIEW, DIMS, SLICE, SLICES_VIEW, TRAILS, VOXELS_VIEW};
use crate::source::life::rule::{Rule, States};

/// The ways to draw [`Life`](crate::Life).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LifeView {
    /// The x,y planes side by side and labelled, with z across and w down.
    Slices,
    /// Each x,y coloured by the number of live cells over it, on a log scale.
    Density,
    /// Three dimensions as shaded isometric cubes. The picture's cells are the pixels of that
    /// drawing.
    Voxels,
}

names!(
    LifeView,
    "a view",
    Slices = "slices",
    Density = "density",
    Voxels = "voxels"
);

/// How a run of Life is shown: which cells, from where, and in what colours.
#[derive(Clone)]
pub struct ViewSettings {
    pub view: Option<LifeView>,
    pub slice: Option<Vec<i32>>,
    pub follow: bool,
    pub trails: bool,
    pub glide: Option<Glide>,
    pub palette: Option<Palette>,
    pub background: Color,
    pub region: Option<RegionSpec>,
    /// Whether a camera flies away from the region, and whether the steps run meanwhile. If they
    /// do, a region with no place is centred on the first frame, and not on all of them.
    pub flies: bool,
    pub is_live: bool,
}

impl Default for ViewSettings {
    fn default() -> Self {
        Self {
            view: None,
            slice: None,
            follow: false,
            trails: false,
            glide: None,
            palette: None,
            background: Color::WHITE,
            region: None,
            flies: false,
            is_live: false,
        }
    }
}

impl ViewSettings {
    /// How many steps before its own a frame needs.
    pub fn memory(&self) -> u128 {
        if self.trails { MEMORY as u128 } else { 0 }
    }

    /// The steps that the frame of `step` needs.
    pub fn history(&self, step: u128) -> RangeInclusive<u128> {
        step.saturating_sub(self.memory())..=step
    }

    /// Whether nothing beyond the region will be asked for.
    pub fn shows_only_its_region(&self) -> bool {
        self.region.is_some() && !self.flies
    }

    pub fn check(&self, view: LifeView, dims: usize, rule: &Rule) -> Result<()> {
        self.region
            .map(|region| region.placed((0, 0)))
            .transpose()?;
        let given = self.slice.as_ref().map_or(0, Vec::len);
        Err(Error::parameter(match view {
            LifeView::Voxels if dims != 3 => {
                words!("{} draws 3 dimensions, not {dims}", VOXELS_VIEW)
                    .remedy(words!("give {} 3", DIMS))
                    .remedy("choose another view")
            }
            LifeView::Voxels | LifeView::Density if self.slice.is_some() => {
                words!("{} picks one plane, so it needs {}", SLICE, SLICES_VIEW).into()
            }
            LifeView::Density if self.trails => words!(
                "{} colours cells by age, which density has no room for",
                TRAILS
            )
            .remedy(words!("use {}", any_of([SLICE, SLICES_VIEW]))),
            _ if rule.states != States::Two && (self.trails || view == LifeView::Density) => {
                let setting = if self.trails { TRAILS } else { DENSITY_VIEW };
                words!(
                    "{} needs a rule of two states, and {rule} has a colour for each of its own",
                    setting
                )
                .into()
            }
            _ if given > dims - 2 => words!(
                "{} takes the coordinates after x and y, and {dims} dimensions have {}, not \
                 {given}",
                SLICE,
                dims - 2
            )
            .remedy(words!("change {}", any_of([SLICE, DIMS]))),
            _ => return Ok(()),
        }))
    }
}
