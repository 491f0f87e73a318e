//! The font and the pictures that a request names by their files.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::Request;
use crate::export::Output;
use crate::input::files::{is_stdin, read_whole};
use crate::model::options::Setting;
use crate::model::panics::decoding;
use crate::model::{Error, Job, Result, grouped, words};
use crate::render::{Font, Sprite};
use crate::settings::{FONT, SPRITE};

const MOST_SPRITE_BYTES: u64 = 32 << 20;
const MOST_PICTURE_BYTES: u64 = 256 << 20;
const MOST_PIXELS: u64 = 120_000_000;

impl Request {
    pub(super) fn asset_paths(&self) -> impl Iterator<Item = &Path> {
        let font = self.output.appearance.font_file.as_deref();
        let sprites = self
            .shorthands
            .sprites
            .iter()
            .map(|(_, path)| path.as_path());
        let artwork = self
            .maze_request()
            .into_iter()
            .flat_map(|maze| maze.artwork.paths().chain(maze.icon_paths()));
        font.into_iter().chain(sprites).chain(artwork)
    }

    /// `output` with the content of those files.
    pub(super) fn load_assets(&self, mut output: Output, job: &Job) -> Result<Output> {
        if let Some(path) = &self.output.appearance.font_file {
            output = load(FONT, path, Font::MOST_BYTES, job, |file| output.font(&file))?;
        }
        for (characters, path) in &self.shorthands.sprites {
            let take = |file| output.sprite(characters, decode(file, path, Sprite::check_size)?);
            output = load(SPRITE, path, MOST_SPRITE_BYTES, job, take)?;
        }
        Ok(output)
    }
}

/// Hands `take` the picture in a file, which `setting` names.
pub fn load_picture<T>(
    setting: Setting,
    path: &Path,
    job: &Job,
    take: impl FnOnce(DynamicImage) -> Result<T>,
) -> Result<T> {
    let check_size = |width: u32, height: u32| match u64::from(width) * u64::from(height) {
        ..=MOST_PIXELS => Ok(()),
        _ => Err(Error::limit(format!(
            "{width}x{height} is past the limit of {} pixels",
            grouped(MOST_PIXELS)
        ))
        .remedy("shrink it")),
    };
    load(setting, path, MOST_PICTURE_BYTES, job, |file| {
        take(decode(file, path, check_size)?)
    })
}

fn load<T>(
    setting: Setting,
    path: &Path,
    most_bytes: u64,
    job: &Job,
    take: impl FnOnce(Vec<u8>) -> Result<T>,
) -> Result<T> {
    if is_stdin(path) {
        return Err(Error::parameter(words!(
            "{} takes a file, and not standard input",
            setting
        )));
    }
    let taken = read_whole(path, most_bytes, job)
        .and_then(|(name, file)| take(file).map_err(|error| error.at(name)));
    taken.map_err(|error| error.at(setting))
}

/// The size is checked before any pixel is decoded.
fn decode(
    file: Vec<u8>,
    path: &Path,
    check_size: fn(u32, u32) -> Result<()>,
) -> Result<DynamicImage> {
    let unreadable = |error: ImageError| {
        Error::input(format!(
            "this is not a sound PNG, GIF, JPEG, WebP, BMP, QOI, TGA or Netpbm picture ({error})"
        ))
        .remedy("save it as one")
    };
    let format = image::guess_format(&file)
        .or_else(|_| ImageFormat::from_path(path))
        .map_err(unreadable)?;
    decoding(|| {
        let mut decoder = ImageReader::with_format(Cursor::new(file), format)
            .into_decoder()
            .map_err(unreadable)?;
        let ((width, height), orientation) = (
            decoder.dimensions(),
            decoder.orientation().map_err(unreadable)?,
        );
        check_size(width, height)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        image.apply_orientation(orientation);
        Ok(image)
    })
}
