//! Partial opacity for a format that has none: of pixels that are a fifth opaque, one in five is
//! drawn.
//!
//! Each pixel has a threshold that follows from its place on the page, so the pattern holds still
//! from frame to frame. The thresholds are Martin Roberts's R2 sequence, which spreads any share of
//! pixels evenly.

use crate::model::{Rect, Tint};

/// The reciprocal of the plastic number, and its square.
const STEP_ACROSS: f64 = 0.754_877_666_246_693;
const STEP_DOWN: f64 = 0.569_840_290_998_053;

/// Makes each of the `pixels` of `rect` opaque or transparent.
pub fn dither_opacity(pixels: &mut [Tint], rect: Rect) {
    for (y, row) in (rect.y..).zip(pixels.chunks_exact_mut(rect.width)) {
        for (x, pixel) in (rect.x..).zip(row) {
            let threshold = (0.5 + STEP_ACROSS * x as f64 + STEP_DOWN * y as f64).fract();
            let opacity = pixel.0[3] / 255.0;
            *pixel = if opacity > threshold {
                *pixel * (1.0 / opacity)
            } else {
                Tint::default()
            };
        }
    }
}
