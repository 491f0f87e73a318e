//! The settings that say how a run is drawn.

use super::colors::MEMORY;
use crate::model::setting::{DIMS, SLICE, SLICES_VIEW, TRAILS, VOXELS_VIEW};
use crate::model::{Color, Error, Palette, RegionSpec, Result, names};

/// The ways to draw [`Life`](crate::Life).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LifeView {
    /// The x,y planes side by side and labelled, with z across and w down.
    Slices,
    /// Each x,y coloured by the number of live cells over it, on a log scale.
    Density,
    /// Three dimensions as shaded isometric cubes. The picture's cells are the pixels of that drawing.
    Voxels,
}

names!(LifeView, "a view", Slices = "slices", Density = "density", Voxels = "voxels");

#[derive(Clone)]
pub struct ViewSettings {
    pub view: Option<LifeView>,
    pub slice: Option<Vec<i32>>,
    pub follow: bool,
    pub trails: bool,
    pub palette: Palette,
    pub background: Color,
    pub region: Option<RegionSpec>,
    /// Whether a region with no place is centred on the first frame, and not on all of them.
    pub aims_at_first: bool,
}

impl Default for ViewSettings {
    fn default() -> Self {
        let (palette, background) = (Palette::default(), Color::WHITE);
        Self {
            view: None,
            slice: None,
            follow: false,
            trails: false,
            palette,
            background,
            region: None,
            aims_at_first: false,
        }
    }
}

impl ViewSettings {
    /// How many steps before its own a frame needs.
    pub fn memory(&self) -> u64 {
        if self.trails { MEMORY as u64 } else { 0 }
    }

    pub fn check(&self, view: LifeView, dims: usize) -> Result<()> {
        self.region.map(|region| region.placed((0, 0))).transpose()?;
        let given = self.slice.as_ref().map_or(0, Vec::len);
        Err(Error::parameter(match view {
            LifeView::Voxels if dims != 3 => {
                format!("{VOXELS_VIEW} draws 3 dimensions, not {dims}; give {DIMS} 3, or another view")
            }
            LifeView::Voxels | LifeView::Density if self.slice.is_some() => {
                format!("{SLICE} picks one plane, so it needs {SLICES_VIEW}")
            }
            LifeView::Density if self.trails => {
                format!("{TRAILS} colours cells by age, which density has no room for; use {SLICE} or {SLICES_VIEW}")
            }
            _ if given > dims - 2 => format!(
                "{SLICE} takes the coordinates after x and y, and {dims} dimensions have {}, not {given}; \
                 change {SLICE} or {DIMS}",
                dims - 2
            ),
            _ => return Ok(()),
        }))
    }
}
