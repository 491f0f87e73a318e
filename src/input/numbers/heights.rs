//! Sorts `x,y,z` places into layers, each of which is then a list of `x,y` places like any other.

use std::collections::BTreeMap;

use super::Field;
use crate::input::options::ReadOptions;
use crate::input::volume::check_size;
use crate::model::{Error, Job, Result, grouped, rounded, words};
use crate::settings::{POINTS, USING};

/// The names of a place's coordinates, in order.
const AXES: [&str; 3] = ["x", "y", "z"];

/// Sorts the places of each volume in a run, and watches the size of the box around them all.
#[derive(Debug, Clone, Default)]
pub struct HeightSorter {
    /// The least and the greatest corner of the box around them.
    corners: Option<[[i32; 3]; 2]>,
    /// How many have zero for their value.
    zeros: u64,
}

impl HeightSorter {
    /// Sorts `items` by the z of the place that each comes with, and keeps their order otherwise.
    /// Places that are refused are not remembered.
    pub fn sort_by_height<T>(
        &mut self,
        items: impl Iterator<Item = ([f64; 3], T)>,
    ) -> Result<BTreeMap<i32, Vec<T>>> {
        let mut layers: BTreeMap<i32, Vec<T>> = BTreeMap::new();
        let mut corners = self.corners;
        for (place, item) in items {
            let cell = cell_of(place)?;
            let [least, greatest] = corners.get_or_insert([cell, cell]);
            for axis in 0..AXES.len() {
                least[axis] = least[axis].min(cell[axis]);
                greatest[axis] = greatest[axis].max(cell[axis]);
            }
            layers.entry(cell[2]).or_default().push(item);
        }
        if let Some([least, greatest]) = corners {
            let side = |axis: usize| u128::from(greatest[axis].abs_diff(least[axis])) + 1;
            check_size(side(0), side(1), side(2))?;
        }
        self.corners = corners;
        Ok(layers)
    }

    /// The layers of a list whose rows are `x y z` or `x y z value`, as lists without the z.
    pub fn layers_of(&mut self, places: &Field) -> Result<BTreeMap<i32, Field>> {
        if places.height > 0 {
            check_width(places.width)?;
        }
        let placed = places.rows().map(|row| ([row[0], row[1], row[2]], row));
        let mut layers = BTreeMap::new();
        for (z, rows) in self.sort_by_height(placed)? {
            let mut numbers = Vec::new();
            for row in &rows {
                numbers.extend_from_slice(&row[..2]);
                numbers.extend(row.get(3));
                self.zeros += u64::from(row.get(3) == Some(&0.0));
            }
            let layer = Field {
                width: places.width - 1,
                height: rows.len(),
                numbers,
            };
            layers.insert(z, layer);
        }
        Ok(layers)
    }

    pub fn has_places(&self) -> bool {
        self.corners.is_some()
    }

    /// Tells the user of places that were listed, and yet are not drawn.
    pub fn note_zeros(&self, options: &ReadOptions, job: &Job) {
        if self.zeros > 0 && options.draws_voxels() {
            job.note(
                words!("places whose value is 0 are empty: {}", grouped(self.zeros))
                    .remedy("to draw them, count the values from 1"),
            );
        }
    }
}

/// Fails unless a row of `width` numbers can be a place in a volume.
fn check_width(width: usize) -> Result<()> {
    if (3..=4).contains(&width) {
        return Ok(());
    }
    let cause = words!(
        "in a volume, {} takes `x y z` or `x y z value`, and here are {width} numbers",
        POINTS
    );
    Err(Error::input(cause).remedy(words!("{} picks columns", USING)))
}

fn cell_of(place: [f64; 3]) -> Result<[i32; 3]> {
    for (name, at) in AXES.into_iter().zip(place) {
        if at.is_nan() {
            return Err(Error::input(format!("a place has no {name}")));
        }
        let fault = |fault: &str| format!("a place has {name} = {}, {fault}", rounded(at, 12));
        if at.abs() > f64::from(i32::MAX) {
            let limit = format!("past the limit of {}", grouped(i32::MAX));
            return Err(Error::limit(fault(&limit)).remedy("subtract an origin from them all"));
        }
        if at.fract() != 0.0 {
            return Err(Error::input(fault("and a volume needs whole numbers"))
                .remedy("divide the places by the size of a cell, and round them"));
        }
    }
    Ok(place.map(|at| at as i32))
}
