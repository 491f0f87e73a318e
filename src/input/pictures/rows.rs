//! Turns decoded rows of any colour type into a raster, keeping only some of their pixels.

use image::DynamicImage;

use crate::input::raster::{CLEAR, Raster, RasterBuilder};

/// The columns and the rows of a picture to keep, each in rising order with repeats allowed. `None` keeps them all.
#[derive(Debug, Default)]
pub struct Keep {
    pub columns: Option<Vec<usize>>,
    pub rows: Option<Vec<usize>>,
}

impl Keep {
    /// What is left of a picture of this size.
    pub fn size(&self, (width, height): (usize, usize)) -> (usize, usize) {
        (self.columns.as_ref().map_or(width, Vec::len), self.rows.as_ref().map_or(height, Vec::len))
    }
}

/// Takes a picture's rows from the top.
pub struct RowReader<'a> {
    keep: &'a Keep,
    /// Grey, grey and alpha, RGB or RGBA: 1 to 4.
    channels: usize,
    builder: RasterBuilder,
    rows_seen: usize,
    rows_kept: usize,
}

impl<'a> RowReader<'a> {
    pub fn new(keep: &'a Keep, channels: usize) -> Self {
        Self { keep, channels, builder: RasterBuilder::default(), rows_seen: 0, rows_kept: 0 }
    }

    /// `row` has a byte for each channel of each pixel.
    pub fn push(&mut self, row: &[u8]) {
        let copies =
            self.keep.rows.as_ref().map_or(1, |rows| {
                rows[self.rows_kept..].iter().take_while(|&&wanted| wanted == self.rows_seen).count()
            });
        let opaque = |red, green, blue| u32::from_le_bytes([red, green, blue, 255]);
        let translucent = |channels: [u8; 4]| if channels[3] == 0 { CLEAR } else { u32::from_le_bytes(channels) };
        for _ in 0..copies {
            match self.channels {
                1 => self.add(row, |[grey]| opaque(grey, grey, grey)),
                2 => self.add(row, |[grey, alpha]| translucent([grey, grey, grey, alpha])),
                3 => self.add(row, |[red, green, blue]| opaque(red, green, blue)),
                _ => self.add(row, translucent),
            }
        }
        self.rows_seen += 1;
        self.rows_kept += copies;
    }

    fn add<const CHANNELS: usize>(&mut self, row: &[u8], value: impl Fn([u8; CHANNELS]) -> u32) {
        let pixels = row.as_chunks::<CHANNELS>().0;
        match &self.keep.columns {
            None => self.builder.extend(pixels.iter().map(|&pixel| value(pixel))),
            Some(columns) => self.builder.extend(columns.iter().map(|&column| value(pixels[column]))),
        }
    }

    /// Every row of a picture of `size` must have been pushed.
    pub fn finish(self, size: (usize, usize)) -> Raster {
        let (width, height) = self.keep.size(size);
        self.builder.finish(width, height)
    }
}

/// The kept pixels of an image that is not empty, at 8 bits a channel.
pub fn raster_of_image(image: &DynamicImage, keep: &Keep) -> Raster {
    let (size, channels) = ((image.width() as usize, image.height() as usize), image.color().channel_count());
    if image.color().bytes_per_pixel() != channels {
        return raster_of_image(&image.to_rgba8().into(), keep);
    }
    let mut reader = RowReader::new(keep, channels.into());
    image.as_bytes().chunks_exact(size.0 * usize::from(channels)).take(size.1).for_each(|row| reader.push(row));
    reader.finish(size)
}
