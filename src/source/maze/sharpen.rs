//! Sharpens a photograph's tones locally. A maze is a coarse and noisy screen, in which the gentle
//! shadows that make a face would be lost.
//!
//! Each pixel's difference from its surroundings is raised, the more so the calmer those are. Wide
//! areas of one tone stay as they are.

use image::imageops::fast_blur;
use image::{GrayImage, ImageBuffer, Luma};

/// Lightness, from 0 to 1.
type Greys = ImageBuffer<Luma<f32>, Vec<f32>>;

/// The reach of a pixel's surroundings, as a share of the picture's side.
const SURROUNDINGS: f32 = 1.0 / 22.0;
/// Features of about this many pixels, such as eyelids, get more weight.
const FINE_REACH: f32 = 2.5;
const FINE_WEIGHT: f32 = 1.2;
/// How far from their mean the tones of busy surroundings typically end up.
const WANTED_SPREAD: f32 = 0.38;
/// Surroundings count as at least this busy, so that the grain of a plain wall stays faint.
const LEAST_SPREAD: f32 = 0.09;

pub fn sharpened(image: &GrayImage) -> GrayImage {
    let (width, height) = image.dimensions();
    let greys = stretched(image);
    let reach = (SURROUNDINGS * (width as f32 * height as f32).sqrt()).max(FINE_REACH);
    let broad = fast_blur(&greys, reach);
    let fine = fast_blur(&greys, FINE_REACH);
    let detail = |x, y| {
        let own = greys[(x, y)][0];
        own - broad[(x, y)][0] + FINE_WEIGHT * (own - fine[(x, y)][0])
    };

    let squares = Greys::from_fn(width, height, |x, y| [detail(x, y).powi(2).min(1.0)].into());
    let variance = fast_blur(&squares, reach);
    GrayImage::from_fn(width, height, |x, y| {
        let spread = variance[(x, y)][0].max(0.0).sqrt();
        let gain = (WANTED_SPREAD / (spread + LEAST_SPREAD)).max(1.0);
        let grey = broad[(x, y)][0] + gain * detail(x, y);
        [(255.0 * grey).round() as u8].into()
    })
}

/// The greys of `image`, stretched over the whole range.
fn stretched(image: &GrayImage) -> Greys {
    let mut sorted = image.to_vec();
    sorted.sort_unstable();
    // A few specks should not set the range, and a flat picture has none.
    let specks = sorted.len() / 100;
    let mut low = f32::from(sorted[specks]);
    let mut high = f32::from(sorted[sorted.len() - 1 - specks]);
    if high - low < 32.0 {
        (low, high) = (0.0, 255.0);
    }
    Greys::from_fn(image.width(), image.height(), |x, y| {
        let grey = (f32::from(image[(x, y)][0]) - low) / (high - low);
        [grey.clamp(0.0, 1.0)].into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faint_feature_stands_out_and_wide_areas_keep_their_tones() {
        // Black, grey and white bands, with a faint spot in the grey one.
        let image = GrayImage::from_fn(300, 200, |x, y| {
            let is_spot = x.abs_diff(150) < 3 && y.abs_diff(50) < 3;
            [[0, 150 - 20 * u8::from(is_spot), 255][x as usize / 100]].into()
        });
        let sharp = sharpened(&image);
        let [black, spot, grey, white] =
            [(20, 50), (150, 50), (150, 150), (280, 50)].map(|place| sharp[place][0]);
        assert_eq!([black, white], [0, 255]);
        assert!(grey.abs_diff(150) < 4 && spot < 150 - 60, "{grey} {spot}");
    }

    #[test]
    fn a_picture_of_any_size_is_taken() {
        for (width, height) in [(1, 1), (1, 9), (400, 1), (2, 3)] {
            let flat = GrayImage::from_pixel(width, height, [90].into());
            assert_eq!(sharpened(&flat), flat);
        }
    }
}
