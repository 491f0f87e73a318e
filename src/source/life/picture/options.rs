//! The settings that say how a run is drawn.

use std::ops::RangeInclusive;

use super::Glide;
use super::colors::MEMORY;
use crate::model::options::{Dashes, Declaration, Form, Need, Setting, Value, forms, options};
use crate::model::{Color, Error, GridTiling, Palette, RegionSpec, Result, any_of, names, words};
use crate::settings::DIMS;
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

pub const SLICES_VIEW: Setting = VIEW.set_to("slices", "LifeView::Slices");
pub const DENSITY_VIEW: Setting = VIEW.set_to("density", "LifeView::Density");
pub const VOXELS_VIEW: Setting = VIEW.set_to("voxels", "LifeView::Voxels");

const SLICE_FORM: Form<Vec<i32>> =
    Form::new("Coordinates", "Z,W,...", read_slice, write_slice).dashes(Dashes::Always);

const DRAWING: Declaration = Declaration {
    need: Need::Cells,
    ..Declaration::USUAL
};

options! {
    /// How a run of Life is shown: which cells, from where, and in what colours.
    #[derive(Debug, Clone)]
    pub struct ViewSettings {
        /// Draw slices, density or voxels:
        /// planes side by side, live cells over each x,y, or cubes
        view: Option<LifeView> = VIEW {
            name: "view",
            form: forms::choice::<LifeView>("VIEW", LifeView::NAMES),
            usually: Some("slices up to 4 dimensions, density above"),
            rust: Some("Life::view"),
            ..DRAWING
        }
        /// Draw only the plane at these coordinates after x and y
        slice: Option<Vec<i32>> = SLICE {
            name: "slice",
            form: SLICE_FORM,
            rust: Some("Life::slice"),
            ..DRAWING
        }
        /// Keep a moving pattern centred
        follow: bool = FOLLOW {
            name: "follow",
            form: forms::SWITCH,
            rust: Some("Life::follow"),
            ..DRAWING
        }
        /// Colour cells by age, and fade those that die
        trails: bool = TRAILS {
            name: "trails",
            form: forms::SWITCH,
            rust: Some("Life::trails"),
            ..DRAWING
        }
        /// The shape of the cells:
        /// hex has odd rows half a cell further right, and hex-axial is sheared as in Golly.
        /// Under a hexagonal rule, both are sheared
        tiling: Option<GridTiling> = LIFE_TILING {
            name: "tiling",
            form: forms::choice::<GridTiling>("TILING", GridTiling::NAMES),
            usually: Some("hexagons for a hexagonal rule, otherwise square"),
            need: Need::Pixels,
            rust: Some("Life::tiling"),
            ..Declaration::USUAL
        }
        /// The gradient for density, voxels, trails and states:
        /// a name, or colours of your own
        palette: Option<Palette> = LIFE_PALETTE {
            name: "palette",
            form: forms::PALETTE,
            built_in: || Palette::names().collect(),
            need: Need::Pixels,
            rust: Some("Life::palette"),
            ..Declaration::USUAL
        }
    }
    beside {
        pub glide: Option<Glide>,
        /// The colour that trails fade to, if it is not white.
        pub background: Option<Color>,
        pub region: Option<RegionSpec>,
        /// Whether a camera flies away from the region, and whether the steps run meanwhile. If
        /// they do, a region with no place is centred on the first frame, and not on all of them.
        pub flies: bool,
        pub is_live: bool,
    }
}

fn read_slice(value: &Value) -> Result<Vec<i32>> {
    let coordinates: Vec<Value> = match value {
        Value::Text(text) => text.replace('−', "-").split(',').map(Value::from).collect(),
        Value::List(coordinates) if !coordinates.is_empty() => coordinates.clone(),
        _ => vec![value.clone()],
    };
    let malformed = || {
        value
            .is_not("a plane")
            .remedy("write whole numbers, as in -1,0")
    };
    coordinates
        .iter()
        .map(|coordinate| coordinate.whole()?.ok_or_else(malformed))
        .collect()
}

#[expect(clippy::ptr_arg, reason = "a form writes the very type that it reads")]
fn write_slice(slice: &Vec<i32>) -> Option<String> {
    let coordinates: Vec<String> = slice.iter().map(i32::to_string).collect();
    Some(coordinates.join(","))
}

impl ViewSettings {
    pub fn background(&self) -> Color {
        self.background.unwrap_or(Color::WHITE)
    }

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
            LifeView::Voxels if self.tiling.is_some_and(|it| it != GridTiling::Square) => words!(
                "{} shapes flat cells, and {} has none",
                LIFE_TILING,
                VOXELS_VIEW
            )
            .remedy("give one"),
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
