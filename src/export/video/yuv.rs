//! Pixels as video stores them: BT.709 in limited range, with one colour for each square of 2x2
//! pixels.

use crate::model::Color;
use crate::render::{Band, ColorTable};

/// Luma, blue difference and red difference.
type Yuv = [u8; 3];

pub struct Converter {
    /// Even, and no less than the page's.
    size: (usize, usize),
    /// By palette index. Empty where pixels are RGBA.
    palette: Vec<Yuv>,
    padding: Yuv,
}

impl Converter {
    pub fn new(table: &ColorTable, size: (usize, usize)) -> Self {
        let palette = table
            .palette
            .iter()
            .flatten()
            .map(|&color| yuv(color))
            .collect();
        Self {
            size,
            palette,
            padding: yuv(table.background()),
        }
    }

    /// One frame as three planes, one after another.
    pub fn planes(&self, band: &Band) -> Vec<u8> {
        let (width, height) = self.size;
        let mut planes = vec![0; width * height * 3 / 2];
        let (luma, chroma) = planes.split_at_mut(width * height);
        let (blue, red) = chroma.split_at_mut(width * height / 4);
        let mut luma = luma.chunks_exact_mut(width);
        let mut chroma = blue
            .chunks_exact_mut(width / 2)
            .zip(red.chunks_exact_mut(width / 2));

        // The current row's luma, and the sums of its pairs' blue and red differences.
        let mut lights = vec![0; width];
        let mut pairs = vec![[0u16; 2]; width / 2];
        let mut pixels = vec![self.padding; width];
        let mut above = pairs.clone();
        let mut is_upper = true;
        for (row, repeats) in band.runs().chain([(&[][..], height - band.height())]) {
            self.convert(row, &mut pixels);
            lights
                .iter_mut()
                .zip(&pixels)
                .for_each(|(light, pixel)| *light = pixel[0]);
            for (pair, [left, right]) in pairs.iter_mut().zip(pixels.as_chunks().0) {
                *pair = [1, 2].map(|channel| u16::from(left[channel]) + u16::from(right[channel]));
            }
            for line in luma.by_ref().take(repeats) {
                line.copy_from_slice(&lights);
                if is_upper {
                    above.copy_from_slice(&pairs);
                } else if let Some((blue, red)) = chroma.next() {
                    for ((blue, red), (upper, lower)) in
                        blue.iter_mut().zip(red).zip(above.iter().zip(&pairs))
                    {
                        [*blue, *red] =
                            [0, 1].map(|channel| ((upper[channel] + lower[channel] + 2) / 4) as u8);
                    }
                }
                is_upper = !is_upper;
            }
        }
        planes
    }

    /// Whatever `row` leaves of `pixels` is padding.
    fn convert(&self, row: &[u8], pixels: &mut [Yuv]) {
        let width = if self.palette.is_empty() {
            pixels
                .iter_mut()
                .zip(row.as_chunks().0)
                .for_each(|(pixel, &rgba)| *pixel = yuv(Color::from_rgba(rgba)));
            row.len() / 4
        } else {
            pixels
                .iter_mut()
                .zip(row)
                .for_each(|(pixel, &index)| *pixel = self.palette[usize::from(index)]);
            row.len()
        };
        pixels[width..].fill(self.padding);
    }
}

fn yuv(color: Color) -> Yuv {
    const RED_SHARE: f32 = 0.2126;
    const BLUE_SHARE: f32 = 0.0722;
    let flat = if color.is_opaque() {
        color
    } else {
        color.over(Color::WHITE)
    };
    let [red, green, blue, _] = flat
        .to_rgba()
        .map(|channel| f32::from(channel) * (1.0 / 255.0));
    let luma = RED_SHARE * red + (1.0 - RED_SHARE - BLUE_SHARE) * green + BLUE_SHARE * blue;
    let difference = |channel: f32, share: f32| 128.0 + (channel - luma) * (112.0 / (1.0 - share));
    [
        16.0 + 219.0 * luma,
        difference(blue, BLUE_SHARE),
        difference(red, RED_SHARE),
    ]
    .map(|value| (value + 0.5) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_match_the_standard_bars() {
        assert_eq!(yuv(Color::BLACK), [16, 128, 128]);
        assert_eq!(yuv(Color::TRANSPARENT), [235, 128, 128]);
        assert_eq!(yuv(Color::rgb(255, 0, 0)), [63, 102, 240]);
        assert_eq!(yuv(Color::rgb(0, 0, 255)), [32, 240, 118]);
    }

    #[test]
    fn odd_sides_are_padded_and_colour_is_averaged() {
        let converter = Converter {
            size: (2, 4),
            palette: vec![[1, 20, 40]],
            padding: [9, 100, 200],
        };
        let band = Band {
            width: 1,
            depth: 1,
            data: vec![0],
            repeats: vec![3],
        };
        assert_eq!(
            converter.planes(&band),
            [1, 9, 1, 9, 1, 9, 9, 9, 60, 80, 120, 160]
        );
    }
}
