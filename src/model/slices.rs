//! More than two dimensions as labelled panels, one for each x,y plane.
//!
//! The planes are numbered like an odometer, in which z turns fastest.

use std::ops::RangeInclusive;

use super::{Frame, Region, Result};

/// The name of a coordinate after x and y, in headings.
pub fn axis_name(axis: usize) -> String {
    ["z", "w", "v", "u"]
        .get(axis)
        .map_or_else(|| format!("x{}", axis + 3), |name| name.to_string())
}

/// The planes that a frame shows.
pub struct Slices {
    /// The values that are shown, on each axis after x and y.
    reach: Vec<RangeInclusive<i32>>,
}

impl Slices {
    /// The most planes in a frame.
    pub const MOST: usize = 10_000;

    pub fn new(reach: Vec<RangeInclusive<i32>>) -> Self {
        Self { reach }
    }

    /// The number of planes, or `usize::MAX` if there are more.
    pub fn count(&self) -> usize {
        let sides = self.reach.iter().map(value_count);
        sides.fold(1, usize::saturating_mul)
    }

    /// Panels across and down, where z runs across the page and all other axes run down it.
    pub fn by_axes(&self) -> (usize, usize) {
        let across = self.reach.first().map_or(1, value_count);
        (across, self.count() / across)
    }

    /// Panels across and down, where planes of this `size` are wrapped into rows like words, to
    /// make a page that is somewhat wider than it is tall.
    pub fn wrapped(&self, size: Region) -> (usize, usize) {
        const PAGE_ASPECT: f64 = 1.5;
        let count = self.count();
        let plane_aspect = size.width() as f64 / size.height() as f64;
        let ideal_rows = (count as f64 * plane_aspect / PAGE_ASPECT).sqrt();
        let rows = (ideal_rows.floor() as usize).clamp(1, count);
        let across = count.div_ceil(rows);
        (across, count.div_ceil(across))
    }

    /// A frame with a panel for each plane. `plane_at` gives one from its coordinates after x and
    /// y. A lone plane needs no label.
    pub fn frame(&self, plane_at: impl Fn(&[i32]) -> Result<Frame>) -> Result<Frame> {
        let count = self.count();
        let mut panels = Vec::with_capacity(count);
        for number in 0..count {
            let coordinates = self.coordinates(number);
            let mut panel = plane_at(&coordinates)?.panels.swap_remove(0);
            panel.label = (count > 1).then(|| label(&coordinates));
            panels.push(panel);
        }
        Ok(Frame { panels })
    }

    fn coordinates(&self, mut number: usize) -> Vec<i32> {
        let mut coordinates = Vec::new();
        for values in &self.reach {
            let side = value_count(values);
            coordinates.push(values.start() + (number % side) as i32);
            number /= side;
        }
        coordinates
    }
}

fn value_count(values: &RangeInclusive<i32>) -> usize {
    values.end().abs_diff(*values.start()) as usize + 1
}

fn label(coordinates: &[i32]) -> String {
    let named = |(axis, value)| format!("{}={value}", axis_name(axis));
    let parts: Vec<String> = coordinates.iter().enumerate().map(named).collect();
    parts.join(", ")
}
