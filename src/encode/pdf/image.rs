//! Embeds pixels in a PDF as an image. PDF takes the same scanlines as PNG, but needs opacity as a
//! second image.

use pdf_writer::{Filter, Name, Ref};

use super::file::{Deflated, File};
use super::paint::gray;
use crate::encode::png::scanlines::Storage;
use crate::model::{Color, Result};
use crate::render::{Band, ColorTable};

const GRAY: Name = Name(b"DeviceGray");
const RGB: Name = Name(b"DeviceRGB");
/// Each row names its own filter, as in PNG.
const PNG_PREDICTOR: i32 = 15;
const BYTES: Storage = Storage::Indexed { bits: 8 };

/// Compressed pixels with any palette and mask of opacity, ready to be added to a PDF.
pub struct Image {
    width: usize,
    height: usize,
    storage: Storage,
    lines: Deflated,
    /// The palette. Without one, the bytes are shades of grey unless `storage` is RGB.
    palette: Option<Vec<Color>>,
    opacity: Option<Box<Image>>,
}

impl Image {
    pub fn new(pixels: &Band, table: &ColorTable) -> Self {
        let plane = |channel: usize| {
            let data = pixels
                .data
                .chunks_exact(pixels.depth)
                .map(|pixel| table.color_of(pixel).to_rgba()[channel]);
            Self::stored(
                &Band {
                    width: pixels.width,
                    depth: 1,
                    data: data.collect(),
                    repeats: pixels.repeats.clone(),
                },
                BYTES,
            )
        };
        let image = match (&table.palette, Storage::of(table)) {
            (Some(_), Storage::Bilevel) => Self::stored(pixels, Storage::Bilevel),
            (Some(palette), storage) => Self {
                palette: Some(palette.clone()),
                ..Self::stored(pixels, storage)
            },
            (None, _)
                if table
                    .colors_of(&pixels.data)
                    .all(|color| gray(color).is_some()) =>
            {
                plane(0)
            }
            (None, _) => Self::stored(pixels, Storage::Rgb),
        };
        Self {
            opacity: (!table.is_opaque_in(pixels)).then(|| Box::new(plane(3))),
            ..image
        }
    }

    fn stored(pixels: &Band, storage: Storage) -> Self {
        let mut lines = Vec::new();
        storage.append(pixels, &mut lines);
        let lines = Deflated::of(&lines);
        Self {
            width: pixels.width,
            height: pixels.height(),
            storage,
            lines,
            palette: None,
            opacity: None,
        }
    }

    pub fn embed(&self, file: &mut File) -> Result<Ref> {
        let opacity = self
            .opacity
            .as_ref()
            .map(|opacity| opacity.embed(file))
            .transpose()?;
        let (kind, bits) = self.storage.header();
        file.add(|chunk, id| {
            let mut image = chunk.image_xobject(id, &self.lines.0);
            image
                .width(self.width as i32)
                .height(self.height as i32)
                .bits_per_component(bits as i32);
            match &self.palette {
                Some(palette) => {
                    let grays: Option<Vec<u8>> = palette.iter().map(|&color| gray(color)).collect();
                    let rgb = || {
                        palette
                            .iter()
                            .flat_map(|color| color.to_rgba().into_iter().take(3))
                            .collect()
                    };
                    let (base, lookup) = grays.map_or_else(|| (RGB, rgb()), |grays| (GRAY, grays));
                    image
                        .color_space()
                        .indexed(base, palette.len() as i32 - 1, &lookup);
                }
                None => {
                    _ = image.color_space_name(if self.storage == Storage::Rgb {
                        RGB
                    } else {
                        GRAY
                    })
                }
            }
            if let Some(opacity) = opacity {
                image.s_mask(opacity);
            }
            image
                .filter(Filter::FlateDecode)
                .insert(Name(b"DecodeParms"))
                .dict()
                .pairs([
                    (Name(b"Predictor"), PNG_PREDICTOR),
                    (Name(b"Colors"), kind.samples() as i32),
                    (Name(b"BitsPerComponent"), bits as i32),
                    (Name(b"Columns"), self.width as i32),
                ]);
        })
    }
}
