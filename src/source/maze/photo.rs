//! Fits a photograph to a maze. Its tones then set the thickness of the walls, or its colours tint
//! the passages.

use std::fmt;
use std::sync::Arc;

use image::imageops::{self, FilterType};
use image::{DynamicImage, RgbImage};
use rustc_hash::FxHashMap;

use super::MazePhotoMode;
use super::plane::{Cell, CellMap};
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
struct Fitted {
    cells: Region,
    image: RgbImage,
}

/// How dark the photograph is under each spot, from 0 to 255.
pub struct Tones {
    fitted: Fitted,
    /// Stretches its lightness over the whole range.
    darkness: [u8; 256],
}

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
    /// to at most a pixel a cell.
    fn fitted(&self, cells: Region) -> Fitted {
        let (width, height) = self.size();
        let (across, down) = (cells.width() as f64, cells.height() as f64);
        let scale = (width / across).min(height / down);
        let [kept_width, kept_height] =
            [across, down].map(|side| (side * scale).round().max(1.0) as u32);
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

    pub fn tones(&self, region: Region) -> Tones {
        let fitted = self.fitted(Ruling::cells(region));
        let mut greys: Vec<u8> = fitted.image.pixels().map(|pixel| grey(pixel.0)).collect();
        greys.sort_unstable();
        // A few specks should not set the range, and a flat picture has none.
        let low = greys[greys.len() / 100];
        let high = greys[greys.len() - 1 - greys.len() / 100];
        let (low, high) = if high - low < 32 {
            (0.0, 255.0)
        } else {
            (f64::from(low), f64::from(high))
        };
        Tones {
            fitted,
            darkness: std::array::from_fn(|grey| {
                (255.0 * (high - grey as f64) / (high - low)) as u8
            }),
        }
    }

    /// At most `most` colours, and the one under each cell of `region`.
    pub fn tints(
        &self,
        region: Region,
        most: usize,
        job: &Job,
    ) -> Result<(Vec<Color>, CellMap<u8>)> {
        job.afford(
            region.area(),
            "tinting by a photograph",
            ["choose a smaller region"],
        )?;
        let fitted = self.fitted(region);
        let mut histogram = FxHashMap::default();
        for pixel in fitted.image.pixels() {
            *histogram.entry(pixel.0).or_default() += 1;
        }
        let quantized = quantize(histogram, most);
        let mut sheet = CellMap::blank(Window::of(region));
        for at in 0..sheet.values.len() {
            sheet.values[at] = quantized.index_of[&fitted.at(sheet.cell(at))];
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

impl Fitted {
    fn at(&self, (x, y): Cell) -> [u8; 3] {
        let pixel = |offset: i128, cells: u128, pixels: u32| {
            (((offset as f64 + 0.5) * f64::from(pixels) / cells as f64) as u32).min(pixels - 1)
        };
        let column = pixel(x - self.cells.x(), self.cells.width(), self.image.width());
        let row = pixel(y - self.cells.y(), self.cells.height(), self.image.height());
        self.image[(column, row)].0
    }
}

impl Tones {
    pub fn at(&self, spot: Cell) -> u8 {
        self.darkness[usize::from(grey(self.fitted.at(spot)))]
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
