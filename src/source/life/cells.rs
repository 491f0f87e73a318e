//! A step of Life as an array of states.

use super::picture::stamp;
use super::{Life, LifeView, ViewSettings};
use crate::model::{Plane, Region, RegionSpec, Result, Steps, Window};

impl Life {
    /// The state of each cell of `region` at `step`. Without a region, it is the smallest box that
    /// holds the live cells. In more than two dimensions, [`Life::slice`] chooses the plane.
    ///
    /// ```
    /// use gridreel::Life;
    ///
    /// let blinker: Life = "3o!".parse()?;
    /// let plane = blinker.cells(1, Some("3x2+0+0".parse()?))?;
    /// assert_eq!(plane.cells, [0, 1, 0, 0, 1, 0]);
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Life::count`], or if the cells are not in one plane.
    pub fn cells(&self, step: u64, region: Option<Region>) -> Result<Plane> {
        if self.dimensions() == 2 && self.options.slice.is_none() {
            return self.flat_cells(step.into(), region);
        }
        let mut plain = self.clone();
        plain.options = ViewSettings {
            view: Some(LifeView::Slices),
            slice: self.options.slice.clone(),
            region: region.map(RegionSpec::from),
            ..ViewSettings::default()
        };
        let (animation, _) = plain.reel(Steps::only(step.into()), None, &self.job)?;
        animation.last_plane(&self.job)
    }

    /// [`Life::cells`] in two dimensions, where planning a picture would take longer than a step.
    fn flat_cells(&self, step: u128, region: Option<Region>) -> Result<Plane> {
        self.check(step)?;
        let world = self.world_at(step, &self.job)?;
        let region = region.or_else(|| world.bounds()).unwrap_or_else(|| {
            // As in a picture, an empty world is one cell in the middle of the start.
            let (x, y) = self.start.bounds().map_or((0, 0), |start| start.center());
            Region::between(x, y, x + 1, y + 1)
        });
        Plane::afford(region, &self.job)?;
        let window = Window::of(region);
        let mut cells = vec![0; window.area()];
        world.patches(region, |patch| {
            stamp(window, patch.corner, patch.bits, patch.state, &mut cells);
        });
        Ok(Plane {
            width: window.width,
            cells,
        })
    }
}
