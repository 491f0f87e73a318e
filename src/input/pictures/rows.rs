//! Turns decoded rows of any colour type into a raster, keeping only some of their pixels.

use std::time::Duration;

use image::DynamicImage;

use super::greys::{GreyReader, Greys};
use super::samples::{Sample, Samples};
use crate::input::raster::{CLEAR, Raster, RasterBuilder};

/// One whole frame of a file.
pub struct Shot {
    /// The pixels that were kept.
    pub raster: Raster,
    /// The same as numbers, if they were asked for and every visible pixel is grey.
    pub greys: Option<Greys>,
    /// The least and the greatest of greys that have over 8 bits, where 0 is black and 1 is white.
    pub deep_greys: Option<(f64, f64)>,
    /// The size in the file.
    pub size: (usize, usize),
    /// The frame's time and the total plays, if the file says.
    pub timing: Option<(Duration, u32)>,
}

/// The columns and the rows of a picture to keep, each in rising order with repeats allowed. `None`
/// keeps them all.
#[derive(Debug, Default)]
pub struct Keep {
    pub columns: Option<Vec<usize>>,
    pub rows: Option<Vec<usize>>,
    /// Whether to keep [`Shot::greys`].
    pub greys: bool,
}

impl Keep {
    /// What is left of a picture of this size.
    pub fn size(&self, (width, height): (usize, usize)) -> (usize, usize) {
        (
            self.columns.as_ref().map_or(width, Vec::len),
            self.rows.as_ref().map_or(height, Vec::len),
        )
    }
}

/// Takes a picture's rows from the top.
pub struct RowReader<'a> {
    keep: &'a Keep,
    samples: Samples,
    tones: Vec<u8>,
    spare: Vec<u8>,
    greys: Option<GreyReader>,
    builder: RasterBuilder,
    rows_seen: usize,
    rows_kept: usize,
}

impl<'a> RowReader<'a> {
    pub fn new(keep: &'a Keep, samples: Samples) -> Self {
        let tones = samples.tones();
        let greys = GreyReader::new(samples, keep.greys);
        Self {
            keep,
            samples,
            tones,
            spare: Vec::new(),
            greys,
            builder: RasterBuilder::default(),
            rows_seen: 0,
            rows_kept: 0,
        }
    }

    /// `row` has a sample for each channel of each pixel.
    pub fn push<S: Sample>(&mut self, row: &[S]) {
        let copies = self.keep.rows.as_ref().map_or(1, |rows| {
            rows[self.rows_kept..]
                .iter()
                .take_while(|&&wanted| wanted == self.rows_seen)
                .count()
        });
        let channels = self.samples.channels;
        let mut spare = std::mem::take(&mut self.spare);
        for _ in 0..copies {
            self.push_bytes(self.samples.bytes(row, &self.tones, &mut spare));
            self.greys = self
                .greys
                .take()
                .and_then(|greys| match &self.keep.columns {
                    None => greys.add(row.chunks_exact(channels)),
                    Some(columns) => greys.add(
                        columns
                            .iter()
                            .map(|column| &row[column * channels..][..channels]),
                    ),
                });
        }
        self.spare = spare;
        self.rows_seen += 1;
        self.rows_kept += copies;
    }

    /// All the rows of an image of 8 or 16 bits a channel.
    pub fn push_image(&mut self, image: &DynamicImage) {
        let length = image.width() as usize * self.samples.channels;
        let height = image.height() as usize;
        match image.as_flat_samples_u16() {
            Some(deep) => deep
                .samples
                .chunks_exact(length)
                .take(height)
                .for_each(|row| self.push(row)),
            None => image
                .as_bytes()
                .chunks_exact(length)
                .take(height)
                .for_each(|row| self.push(row)),
        }
    }

    fn push_bytes(&mut self, row: &[u8]) {
        let opaque = |red, green, blue| u32::from_le_bytes([red, green, blue, 255]);
        let translucent = |channels: [u8; 4]| {
            if channels[3] == 0 {
                CLEAR
            } else {
                u32::from_le_bytes(channels)
            }
        };
        match self.samples.channels {
            1 => self.add(row, |[grey]| opaque(grey, grey, grey)),
            2 => self.add(row, |[grey, alpha]| translucent([grey, grey, grey, alpha])),
            3 => self.add(row, |[red, green, blue]| opaque(red, green, blue)),
            _ => self.add(row, translucent),
        }
    }

    fn add<const CHANNELS: usize>(&mut self, row: &[u8], value: impl Fn([u8; CHANNELS]) -> u32) {
        let pixels = row.as_chunks::<CHANNELS>().0;
        match &self.keep.columns {
            None => self
                .builder
                .extend(pixels.iter().map(|&pixel| value(pixel))),
            Some(columns) => self
                .builder
                .extend(columns.iter().map(|&column| value(pixels[column]))),
        }
    }

    /// Every row of a picture of `size` must have been pushed.
    pub fn finish(self, size: (usize, usize)) -> Shot {
        let (width, height) = self.keep.size(size);
        let (greys, deep_greys) = self.greys.map(GreyReader::finish).unwrap_or_default();
        Shot {
            raster: self.builder.finish(width, height),
            greys,
            deep_greys,
            size,
            timing: None,
        }
    }
}

/// The pixels of an image that is not empty, at 8 bits a channel.
pub fn raster_of_image(image: &DynamicImage) -> Raster {
    if image.as_flat_samples_f32().is_some() {
        return raster_of_image(&image.to_rgba8().into());
    }
    let all = Keep::default();
    let mut reader = RowReader::new(&all, Samples::of(image));
    reader.push_image(image);
    reader
        .finish((image.width() as usize, image.height() as usize))
        .raster
}
