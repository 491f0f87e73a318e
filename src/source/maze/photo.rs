//! Fits a photograph to a maze. Its tones then set the thickness of the walls, or its colours tint
//! the passages.

use std::fmt;
use std::sync::Arc;

use image::imageops::{self, FilterType};
use image::{DynamicImage, GrayImage, ImageBuffer, Luma, Pixel, Rgb, RgbImage};
use rustc_hash::FxHashMap;

use super::MazePhotoMode;
use super::plane::{Cell, CellMap};
use super::sharpen::sharpened;
use crate::model::quantize::quantize;
use crate::model::{Color, Error, Given, Job, Region, Result, Ruling, Window};

/// No maze has use for more pixels a side.
const LONGEST_SIDE: u32 = 4096;

/// An opaque picture, shrunk if it was very large, and the way in which it is to affect a maze.
#[derive(Clone)]
pub struct Photo {
    image: Arc<RgbImage>,
    pub mode: MazePhotoMode,
    /// The settings that give it, if any do.
    pub given: Option<Given>,
}

/// A photograph fitted to some cells. Any cell beyond them takes the nearest pixel of its edge.
struct Fitted<P: Pixel> {
    cells: Region,
    image: ImageBuffer<P, Vec<P::Subpixel>>,
}

/// How dark the photograph is under each spot, from 0 to 255.
pub struct Tones(Fitted<Luma<u8>>);

impl Photo {
    /// Prepares `image`, in which whatever is transparent counts as white.
    pub fn new(image: DynamicImage, mode: MazePhotoMode) -> Result<Self> {
        if image.width().min(image.height()) == 0 {
            return Err(Error::input("the photograph has no pixels"));
        }
        let is_large = image.width().max(image.height()) > LONGEST_SIDE;
        let image = if is_large {
            image.thumbnail(LONGEST_SIDE, LONGEST_SIDE)
        } else {
            image
        }
        .into_rgba8();
        let on_white = |x, y| {
            let [red, green, blue, _] = Color::from_rgba(image[(x, y)].0)
                .over(Color::WHITE)
                .to_rgba();
            [red, green, blue].into()
        };
        Ok(Self {
            image: Arc::new(RgbImage::from_fn(image.width(), image.height(), on_white)),
            mode,
            given: None,
        })
    }

    pub fn size(&self) -> (f64, f64) {
        (self.image.width().into(), self.image.height().into())
    }

    /// Crops as much of the photograph's middle as has the proportions of `cells`, and shrinks that
    /// to at most a pixel a cell. A cell is `cell_height` times as high as it is wide.
    fn fitted(&self, cells: Region, cell_height: f64) -> Fitted<Rgb<u8>> {
        let (width, height) = self.size();
        let (across, down) = (cells.width() as f64, cells.height() as f64);
        let scale = (width / across).min(height / (down * cell_height));
        let [kept_width, kept_height] =
            [across, down * cell_height].map(|side| (side * scale).round().max(1.0) as u32);
        let left = (self.image.width() - kept_width) / 2;
        let top = (self.image.height() - kept_height) / 2;
        let kept = imageops::crop_imm(&*self.image, left, top, kept_width, kept_height);
        let image = imageops::resize(
            &*kept,
            kept_width.min(across as u32),
            kept_height.min(down as u32),
            FilterType::Triangle,
        );
        Fitted { cells, image }
    }

    pub fn tones(&self, region: Region, cell_height: f64) -> Tones {
        let Fitted { cells, image } = self.fitted(Ruling::cells(region), cell_height);
        let grey_at = |x, y| [grey(image[(x, y)].0)].into();
        let greys = GrayImage::from_fn(image.width(), image.height(), grey_at);
        let image = sharpened(&greys);
        Tones(Fitted { cells, image })
    }

    /// At most `most` colours, and the one under each cell of `region`.
    pub fn tints(
        &self,
        region: Region,
        cell_height: f64,
        most: usize,
        job: &Job,
    ) -> Result<(Vec<Color>, CellMap<u8>)> {
        job.afford(
            region.area(),
            "tinting by a photograph",
            ["choose a smaller region"],
        )?;
        let fitted = self.fitted(region, cell_height);
        let mut histogram = FxHashMap::default();
        for pixel in fitted.image.pixels() {
            *histogram.entry(pixel.0).or_default() += 1;
        }
        let quantized = quantize(histogram, most);
        let mut sheet = CellMap::blank(Window::of(region));
        for at in 0..sheet.values.len() {
            sheet.values[at] = quantized.index_of[&fitted.at(sheet.cell(at)).0];
            job.check()?;
        }
        Ok((quantized.palette.into_iter().map(legible).collect(), sheet))
    }
}

/// The colour, adjusted to be neither so dark nor so light that a wall or the paper would be lost
/// in it.
fn legible([red, green, blue]: [u8; 3]) -> Color {
    const LIGHTNESS: [f64; 2] = [0.26, 0.86];
    let color = Color::rgb(red, green, blue);
    let lightness = color.lightness();
    let [least, most] = LIGHTNESS;
    let lifted = color.mix(
        Color::WHITE,
        (least - lightness).max(0.0) / (1.0 - lightness.min(least)),
    );
    lifted.mix(Color::BLACK, 1.0 - most / lightness.max(most))
}

fn grey([red, green, blue]: [u8; 3]) -> u8 {
    (Color::rgb(red, green, blue).lightness() * 255.0).round() as u8
}

impl<P: Pixel> Fitted<P> {
    fn at(&self, (x, y): Cell) -> P {
        let pixel = |offset: i128, cells: u128, pixels: u32| {
            (((offset as f64 + 0.5) * f64::from(pixels) / cells as f64) as u32).min(pixels - 1)
        };
        let column = pixel(x - self.cells.x(), self.cells.width(), self.image.width());
        let row = pixel(y - self.cells.y(), self.cells.height(), self.image.height());
        self.image[(column, row)]
    }
}

impl Tones {
    pub fn at(&self, spot: Cell) -> u8 {
        let Luma([grey]) = self.0.at(spot);
        u8::MAX - grey
    }
}

impl fmt::Debug for Photo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Photo({}x{}, {})",
            self.image.width(),
            self.image.height(),
            self.mode
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tall_cells_crop_by_their_true_proportions() {
        // Only the left and the right quarter are black.
        let stripes = |x, _| [if (50..150).contains(&x) { 255 } else { 0 }].into();
        let image = GrayImage::from_fn(200, 100, stripes);
        let photo = Photo::new(image.into(), MazePhotoMode::Thickness).unwrap();
        let region = Region::new(0, 0, 40, 20).unwrap();
        let darkness_at_left = |cell_height| photo.tones(region, cell_height).at((5, 20));
        assert_eq!([1.0, 2.0].map(darkness_at_left), [255, 0]);
    }
}
