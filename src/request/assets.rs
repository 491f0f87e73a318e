//! The font and the sprites that a request names by their files.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::Request;
use crate::export::Output;
use crate::input::files::{is_stdin, read_whole};
use crate::model::setting::{FONT, SPRITE, Setting};
use crate::model::{Error, Result};
use crate::render::{Font, Sprite};

const MOST_SPRITE_BYTES: u64 = 32 << 20;

impl Request {
    pub(super) fn asset_paths(&self) -> impl Iterator<Item = &Path> {
        self.output.font_path.iter().chain(self.sprites.iter().map(|(_, path)| path)).map(PathBuf::as_path)
    }

    /// `output` with the content of those files.
    pub(super) fn load_assets(&self, mut output: Output) -> Result<Output> {
        if let Some(path) = &self.output.font_path {
            output = load(FONT, path, Font::MOST_BYTES, |file| output.font(file))?;
        }
        for (characters, path) in &self.sprites {
            output = load(SPRITE, path, MOST_SPRITE_BYTES, |file| output.sprite(characters, decode(file, path)?))?;
        }
        Ok(output)
    }
}

fn load(
    setting: Setting,
    path: &Path,
    most_bytes: u64,
    take: impl FnOnce(Vec<u8>) -> Result<Output>,
) -> Result<Output> {
    if is_stdin(path) {
        return Err(Error::parameter(format!("{setting} takes a file, and not standard input")));
    }
    let taken = read_whole(path, most_bytes).and_then(|(name, file)| take(file).map_err(|error| error.at(name)));
    taken.map_err(|error| error.at(setting))
}

/// The size is checked before any pixel is decoded.
fn decode(file: Vec<u8>, path: &Path) -> Result<DynamicImage> {
    let unreadable = |error: ImageError| {
        Error::input(format!("this is not a sound PNG, GIF, JPEG, WebP, BMP, QOI, TGA or Netpbm picture ({error})"))
    };
    let format = image::guess_format(&file).or_else(|_| ImageFormat::from_path(path)).map_err(unreadable)?;
    let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder().map_err(unreadable)?;
    let ((width, height), orientation) = (decoder.dimensions(), decoder.orientation().map_err(unreadable)?);
    Sprite::check_size(width, height)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    Ok(image)
}
