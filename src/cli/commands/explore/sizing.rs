//! The options that give a frame of any size a picture of a sensible one.

use super::settings::{Settings, option};
use crate::model::{Lattice, Region, Result};
use crate::render::{Appearance, Length, Paper, cells_on_paper};

/// A picture whose cells would take more pixels a side than the first is shrunk to the second.
const LONGEST_UNASKED: f64 = 8192.0;
const SHRUNK_SIDE: u32 = 2048;
/// The pixels that a maze's cell takes by default, and under `--scale 2`.
const ROOMY_PITCH: f64 = 10.0;
const TIGHT_PITCH: f64 = 4.0;

pub struct Sizing {
    pub words: Vec<String>,
    pub may_be_a_map: bool,
}

impl Sizing {
    pub fn new(settings: &Settings, region: Region, lattice: Lattice) -> Result<Self> {
        let (columns, rows) = (region.width() as f64, region.height() as f64);
        let fits = |pitch: f64| columns.max(rows) * pitch <= LONGEST_UNASKED;
        let mut words = settings.options(&["paper"]);
        let pixels_a_cell = match (settings.optional::<Paper>("paper")?, settings.optional::<u32>("size")?, lattice) {
            (Some(mut paper), ..) => {
                if settings.text("landscape").is_some() {
                    words.push("--landscape".into());
                    paper = paper.landscape();
                }
                let (wall, passage) = (Some(Length::Pixels(1)), Some(Length::Pixels(4)));
                let appearance = Appearance {
                    paper: Some(paper),
                    title: settings.text("title").map(Into::into),
                    wall,
                    passage,
                    ..Appearance::default()
                };
                let (across, down) = cells_on_paper(&appearance)?.unwrap_or_default();
                5.0 * (across as f64 / columns).min(down as f64 / rows)
            }
            (None, None, Lattice::Plain) if fits(1.0) => return Ok(Self::crisp(words)),
            (None, None, Lattice::Walled) if fits(ROOMY_PITCH) => return Ok(Self::crisp(words)),
            (None, None, Lattice::Walled) if fits(TIGHT_PITCH) => return Ok(Self::crisp(option("scale", 2))),
            (None, size, _) => {
                let size = size.unwrap_or(SHRUNK_SIDE);
                words.extend(option("size", size));
                f64::from(size) / columns.max(rows)
            }
        };
        // Any fewer, and a cell or a wall would have less than a pixel.
        if pixels_a_cell < if lattice == Lattice::Walled { 5.0 } else { 1.0 } {
            words.extend(option("filter", "area"));
        }
        Ok(Self { words, may_be_a_map: pixels_a_cell < 2.0 })
    }

    fn crisp(words: Vec<String>) -> Self {
        Self { words, may_be_a_map: false }
    }
}
