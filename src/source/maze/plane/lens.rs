//! Weighs the levels of a maze's hierarchy for a map, which shows the levels that suit its scale.

use crate::model::ease;

/// How closely the hierarchy is looked at.
#[derive(Clone, Copy)]
pub struct Lens {
    /// The cells across one pixel, which decides the sizes that stand out.
    pub cells_per_pixel: f64,
    /// Borders need no detail finer than this many cells.
    pub grain: f64,
}

impl Lens {
    /// How much parts of each of these rising sizes, in cells, add to the relief. A size fades in
    /// once it is a few pixels wide and out as it outgrows a screen, so nothing changes suddenly in
    /// a zoom.
    pub fn weights(self, sizes: impl Iterator<Item = f64>) -> Vec<f32> {
        const FAINTEST: f64 = 3.0;
        const BOLDEST: f64 = 7.5;
        const WIDEST: f64 = 11.0;
        let weight = |octave| {
            ease((octave - FAINTEST) / (BOLDEST - FAINTEST))
                .min(ease((WIDEST - octave) / (WIDEST - BOLDEST)))
        };
        let octaves = sizes.map(|size| (size / self.cells_per_pixel).log2());
        let weights: Vec<f64> = octaves
            .take_while(|&octave| octave < WIDEST)
            .map(weight)
            .collect();
        let norm = weights
            .iter()
            .map(|weight| weight * weight)
            .sum::<f64>()
            .sqrt()
            .max(f64::MIN_POSITIVE);
        weights
            .iter()
            .map(|weight| (weight / norm) as f32)
            .collect()
    }
}
