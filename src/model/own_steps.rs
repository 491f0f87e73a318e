//! The steps that frames came with, as in a table's column `step` or `t`.

/// A number for each frame, and the name of their column.
#[derive(Debug, Clone)]
pub struct OwnSteps {
    pub name: String,
    pub numbers: Vec<f64>,
}

impl OwnSteps {
    /// Those of the frames at these `indices`.
    pub fn picked(&self, indices: &[usize]) -> Self {
        Self {
            name: self.name.clone(),
            numbers: indices.iter().map(|&index| self.numbers[index]).collect(),
        }
    }

    /// Whether they measure time, and do not count anything.
    pub fn is_time(&self) -> bool {
        matches!(&*self.name.to_lowercase(), "t" | "time")
    }

    /// Whether equal numbers in `other` mean the same moment.
    pub fn is_measured_like(&self, other: &Self) -> bool {
        self.is_time() == other.is_time()
    }

    /// Whether they can only be the numbers of frames, of which `last` is the last.
    pub fn counts_frames(&self, last: u128) -> bool {
        let counts_from_zero = (0..)
            .zip(&self.numbers)
            .all(|(at, &it)| f64::from(at) == it);
        counts_from_zero || self.numbers.iter().all(|&step| step <= last as f64)
    }
}
