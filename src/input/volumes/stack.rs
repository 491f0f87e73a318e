//! A reel of flat layers, read back as a run of volumes in one box.

use std::ops::RangeInclusive;
use std::panic::AssertUnwindSafe;

use super::whole;
use crate::input::reel::Recorded;
use crate::input::volume::{Volume, check_size};
use crate::model::{
    Axis, BACKGROUND, Color, Content, Filter, Frame, Grid, Painter, Plan, Reel, Region, Result,
    Source, View, Window,
};

/// The colour of a cell that holds nothing.
pub const EMPTY: Color = Color::TRANSPARENT;

pub struct Stack {
    /// A reel is only read, so a panic cannot leave it half changed.
    layers: AssertUnwindSafe<Recorded>,
    pub volumes: Vec<Volume>,
    /// From the lowest z of any volume to the highest.
    pub heights: RangeInclusive<i32>,
    /// The colour of each of the layers' swatches, or [`EMPTY`].
    pub colors: Vec<Color>,
}

impl Stack {
    pub fn new(mut layers: Recorded) -> Result<Self> {
        let mut volumes = std::mem::take(&mut layers.volumes);
        if volumes.is_empty() {
            volumes.push(whole::volume_of(&layers)?);
        }
        let all_heights = || volumes.iter().flat_map(|volume| &volume.heights).copied();
        let lowest = all_heights().min().unwrap_or(0);
        let highest = all_heights().max().unwrap_or(0);
        let canvas = layers.plan.canvas;
        let depth = u128::from(highest.abs_diff(lowest)) + 1;
        check_size(canvas.width(), canvas.height(), depth)?;

        let mut colors = Vec::new();
        for (index, swatch) in layers.plan.swatches.iter().enumerate() {
            let is_empty = index == usize::from(BACKGROUND)
                || is_zero_or_gap(&swatch.text)
                || swatch.color.alpha() == 0;
            colors.push(if is_empty { EMPTY } else { swatch.color });
        }
        Ok(Self {
            layers: AssertUnwindSafe(layers),
            volumes,
            heights: lowest..=highest,
            colors,
        })
    }

    pub fn layers_plan(&self) -> &Plan {
        &self.layers.plan
    }

    /// The layers' plan with a frame for each volume, which is timed as its first layer is.
    pub fn plan(&self) -> Plan {
        let mut plan = self.layers.plan.clone();
        let pace = &self.layers.plan.pace;
        let firsts = || self.volumes.iter().map(|volume| volume.first_frame);
        let pause = |(index, first)| Some((index, *pace.pauses.get(&first)?));
        plan.frames = self.volumes.len();
        plan.pace.pauses = firsts().enumerate().filter_map(pause).collect();
        if let Some(delays) = &pace.delays {
            plan.pace.delays = Some(firsts().map(|first| delays[first]).collect());
        }
        plan.sizing.even_cells = true;
        plan
    }

    /// The layer at `z` of volume `index`, if it has one.
    pub fn layer(&self, index: usize, z: i32) -> Result<Option<Frame>> {
        let frame = self.volumes[index].frame_at(z);
        frame.map(|frame| self.layers.frame(frame)).transpose()
    }

    /// The colours of the cells of that layer within `region`, row after row.
    pub fn layer_colors(&self, index: usize, z: i32, region: Region) -> Result<Vec<Color>> {
        let window = Window::of(region);
        let Some(frame) = self.layer(index, z)? else {
            return Ok(vec![EMPTY; window.area()]);
        };
        Ok(match &frame.panels[0].content {
            Content::Cells(source) => self.colors_of_swatches(&**source, window),
            Content::Colors(painter) => match painter.in_swatches() {
                Some(source) => self.colors_of_swatches(&*source, window),
                None => self.painted_colors(&**painter, window),
            },
        })
    }

    fn colors_of_swatches(&self, source: &dyn Source, window: Window) -> Vec<Color> {
        let cells = Grid::capture(source, window).cells;
        let color = |swatch: u8| self.colors[usize::from(swatch)];
        cells.into_iter().map(color).collect()
    }

    /// For layers that have more colours than there are swatches.
    fn painted_colors(&self, painter: &dyn Painter, window: Window) -> Vec<Color> {
        let view = View::from(window.region());
        let across = Axis::new(view.x, window.width);
        let down = Axis::new(view.y, window.height);
        // The painter finds a swatch by its colour, which a cell that is not empty may share.
        let swatches = &self.layers.plan.swatches;
        let mut swatch_colors: Vec<Color> = swatches.iter().map(|swatch| swatch.color).collect();
        swatch_colors[usize::from(BACKGROUND)] = EMPTY;
        let mut colors = vec![EMPTY; window.area()];
        painter.paint(&across, &down, Filter::Nearest, &swatch_colors, &mut colors);

        for (y, row) in (window.y..).zip(colors.chunks_exact_mut(window.width)) {
            for (x, color) in (window.x..).zip(row) {
                let holds_nothing = painter.text(x, y).is_some_and(|text| is_zero_or_gap(&text));
                if holds_nothing || color.alpha() == 0 {
                    *color = EMPTY;
                }
            }
        }
        colors
    }

    /// The number of cells of volume `index` that are not empty.
    pub fn filled_count(&self, index: usize) -> Result<usize> {
        let mut count = 0;
        for &z in &self.volumes[index].heights {
            let colors = self.layer_colors(index, z, self.layers.plan.canvas)?;
            count += colors.iter().filter(|&&color| color != EMPTY).count();
        }
        Ok(count)
    }
}

/// Whether a cell that is printed as `text` holds zero or NaN.
pub fn is_zero_or_gap(text: &str) -> bool {
    text.parse::<f64>()
        .is_ok_and(|number| number == 0.0 || number.is_nan())
}
