//! Builds the frames of a GIF, an APNG or a WebP. Each frame of those is a rectangle that is drawn
//! over the frames before, here just as a browser draws it.

use std::time::Duration;

use super::samples::{Sample, Samples};
use super::sink::{Sink, Stop, check_size};

/// An integer type that holds one of a pixel's red, green, blue and alpha: `u8` or `u16`.
pub trait Channel: Sample + Default + PartialEq {
    const FULL: Self;

    fn nearest(value: f32) -> Self;
}

impl Channel for u8 {
    const FULL: Self = Self::MAX;

    fn nearest(value: f32) -> Self {
        (value + 0.5) as Self
    }
}

impl Channel for u16 {
    const FULL: Self = Self::MAX;

    fn nearest(value: f32) -> Self {
        (value + 0.5) as Self
    }
}

/// What becomes of a patch's rectangle once it has been shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disposal {
    Keep,
    Clear,
    Restore,
}

/// One frame as an animation stores it: a rectangle of pixels, where it goes and how long it shows.
pub struct Patch<'a, C> {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    /// RGBA, row after row.
    pub pixels: &'a [[C; 4]],
    /// Whether it lies over what is there. Otherwise it replaces that.
    pub blends: bool,
    pub disposal: Disposal,
    pub delay: Duration,
}

/// The whole picture of an animation, as the patches so far have left it.
pub struct Canvas<C> {
    size: (usize, usize),
    pixels: Vec<[C; 4]>,
    samples: Samples,
    plays: u32,
}

impl<C: Channel> Canvas<C> {
    pub fn new(
        size: (usize, usize),
        samples: Samples,
        plays: u32,
        sink: &Sink,
    ) -> Result<Self, Stop> {
        // Memory is needed for three pictures: the canvas, a patch, and what lay under the patch.
        check_size(size, 3 * size_of::<[C; 4]>() as u128, sink.job)?;
        let pixels = vec![[C::default(); 4]; size.0 * size.1];
        Ok(Self {
            size,
            pixels,
            samples: Samples {
                channels: 4,
                ..samples
            },
            plays,
        })
    }

    /// Draws as much of `patch` as fits, gives the frame to `sink`, and disposes of the patch.
    pub fn show(&mut self, patch: &Patch<C>, sink: &mut Sink) -> Result<(), Stop> {
        let (width, height) = self.size;
        let columns = patch.left.min(width)..(patch.left + patch.width).min(width);
        let rows = || {
            let spans =
                (patch.top..height).map(|y| y * width + columns.start..y * width + columns.end);
            spans.zip(patch.pixels.chunks_exact(patch.width.max(1)))
        };
        let mut covered = Vec::new();
        for (span, row) in rows() {
            let under = &mut self.pixels[span];
            covered.extend((patch.disposal == Disposal::Restore).then(|| under.to_vec()));
            for (under, &pixel) in under.iter_mut().zip(row) {
                *under = if patch.blends {
                    over(pixel, *under)
                } else {
                    pixel
                };
            }
        }
        sink.frame(
            self.size,
            self.samples,
            Some((patch.delay, self.plays)),
            |rows| {
                self.pixels
                    .chunks_exact(width)
                    .for_each(|row| rows.push(row.as_flattened()));
                Ok(())
            },
        )?;
        match patch.disposal {
            Disposal::Keep => {}
            Disposal::Clear => {
                rows().for_each(|(span, _)| self.pixels[span].fill([C::default(); 4]))
            }
            Disposal::Restore => rows()
                .zip(covered)
                .for_each(|((span, _), old)| self.pixels[span].copy_from_slice(&old)),
        }
        Ok(())
    }
}

fn over<C: Channel>(top: [C; 4], under: [C; 4]) -> [C; 4] {
    if top[3] == C::FULL {
        return top;
    }
    if top[3] == C::default() {
        return under;
    }
    let top = top.map(C::rough);
    let under = under.map(C::rough);
    let through: f32 = under[3] * (1.0 - top[3] / C::FULL.rough());
    let alpha: f32 = top[3] + through;
    let mixed = |channel: usize| (top[channel] * top[3] + under[channel] * through) / alpha;
    [mixed(0), mixed(1), mixed(2), alpha].map(C::nearest)
}
