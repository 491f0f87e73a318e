//! A single frame, and the ways to make one from a program's own data.

use std::sync::Arc;

use super::{
    Animation, Color, Content, Error, Frame, Grid, Plan, Reel, Region, Result, Source, Swatch,
    Window,
};

/// One grid of cells, ready to be written. It is cheap to clone, and draws nothing until an output
/// asks.
///
/// ```
/// use gridreel::{Picture, Region};
///
/// let rows = [[false, true, false], [false, false, true], [true, true, true]];
/// let glider = Picture::from_rows(rows)?;
/// assert_eq!(glider.to_text()?, ".#.\n..#\n###\n");
///
/// let sierpinski = Picture::from_fn(Region::new(0, 0, 1 << 40, 1 << 40)?, |x, y| x & y == 0);
/// assert_eq!(sierpinski.crop("4x2+0+0".parse()?)?.to_text()?, "####\n#.#.\n");
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Picture {
    animation: Animation,
}

impl Picture {
    /// `animation` must have one frame.
    pub(crate) fn new(animation: Animation) -> Self {
        debug_assert_eq!(animation.frame_count(), 1);
        Self { animation }
    }

    pub(crate) fn from_frame(frame: Frame, plan: Plan) -> Self {
        Self::new(Animation::new(Single { frame, plan }))
    }

    /// A picture from rows of cells, where `true` is lit. Short rows are filled out with unlit
    /// cells.
    ///
    /// # Errors
    /// If there are no cells.
    pub fn from_rows<Row: AsRef<[bool]>>(rows: impl IntoIterator<Item = Row>) -> Result<Self> {
        let grid = Grid::of_rows(rows)?;
        Ok(Self::of_cells(Plan::new(1, grid.region()), Arc::new(grid)))
    }

    /// A picture from rows of indices into `colors`. Colour 0 is the background, and fills out
    /// short rows.
    ///
    /// ```
    /// use gridreel::{Color, Picture};
    ///
    /// let colors = [Color::WHITE, "green".parse()?, "orange".parse()?];
    /// assert_eq!(Picture::from_indices([[0, 1], [1, 2]], &colors)?.to_text()?, ".#\n#o\n");
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are no cells, there are not from 2 to 256 colours, or an index has none.
    pub fn from_indices<Row: AsRef<[u8]>>(
        rows: impl IntoIterator<Item = Row>,
        colors: &[Color],
    ) -> Result<Self> {
        let grid = Grid::of_rows(rows)?;
        let count = colors.len();
        if !(2..=256).contains(&count) {
            return Err(Error::parameter(format!(
                "give from 2 to 256 colours, not {count}"
            )));
        }
        if let Some(index) = grid
            .cells
            .iter()
            .find(|&&index| usize::from(index) >= count)
        {
            return Err(Error::input(format!(
                "a cell is {index}, and the colours are numbered 0 to {}",
                count - 1
            )));
        }
        let swatches = colors
            .iter()
            .zip(Swatch::symbols())
            .map(|(&color, symbol)| Swatch::new(color, symbol))
            .collect();
        Ok(Self::of_cells(
            Plan {
                swatches,
                ..Plan::new(1, grid.region())
            },
            Arc::new(grid),
        ))
    }

    /// A picture whose cell (x, y) is lit where `is_lit(x, y)`. It is asked only about cells in
    /// `region` that an output needs, from several threads, so `region` may be far too large to
    /// build.
    pub fn from_fn(
        region: Region,
        is_lit: impl Fn(i128, i128) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::of_cells(Plan::new(1, region), Arc::new(Formula { region, is_lit }))
    }

    fn of_cells(mut plan: Plan, source: Arc<dyn Source>) -> Self {
        plan.sizing.even_cells = true;
        Self::from_frame(Frame::of(source, plan.canvas), plan)
    }

    /// The cells that the picture shows.
    pub fn region(&self) -> Region {
        self.animation.region()
    }

    /// The same picture, showing only `region`.
    ///
    /// # Errors
    /// If `region` leaves the picture.
    pub fn crop(&self, region: Region) -> Result<Picture> {
        self.animation.crop(region).map(Self::new)
    }

    /// The picture's cells in memory, with its plan. `None` if it has several panels or is in full
    /// colour.
    pub(crate) fn to_grid(&self, most_cells: u128) -> Result<Option<(Grid, &Plan)>> {
        let plan = self.animation.plan();
        let frame = self.animation.reel().frame(0)?;
        let [panel] = &frame.panels[..] else {
            return Ok(None);
        };
        let Content::Cells(source) = &panel.content else {
            return Ok(None);
        };
        let window = Window::of_picture(plan.cells(panel.view.cells()), most_cells)?;
        Ok(Some((Grid::capture(&**source, window), plan)))
    }
}

impl From<Picture> for Animation {
    fn from(picture: Picture) -> Self {
        picture.animation
    }
}

impl AsRef<Animation> for Picture {
    fn as_ref(&self) -> &Animation {
        &self.animation
    }
}

impl AsRef<Animation> for Animation {
    fn as_ref(&self) -> &Animation {
        self
    }
}

struct Single {
    frame: Frame,
    plan: Plan,
}

impl Reel for Single {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, _index: usize) -> Result<Frame> {
        Ok(self.frame.clone())
    }
}

struct Formula<F> {
    region: Region,
    is_lit: F,
}

impl<F: Fn(i128, i128) -> bool + Send + Sync> Source for Formula<F> {
    fn fill(&self, window: Window, out: &mut [u8]) {
        for (y, row) in (window.y..).zip(out.chunks_exact_mut(window.width)) {
            for (x, cell) in (window.x..).zip(row) {
                *cell = u8::from(self.region.contains(x, y) && (self.is_lit)(x, y));
            }
        }
    }
}
