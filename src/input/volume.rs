//! How a reader says which of its flat frames are the layers of a volume, and how large a volume
//! may be.

use crate::model::{Error, Result, Slices, grouped};

/// The most cells in the box around a run of volumes, which is 512 cubed.
const MOST_CELLS: u128 = 1 << 27;

/// The frames of a reel that are the layers of one volume.
#[derive(Debug, Clone)]
pub struct Volume {
    /// The frame of its lowest layer, which the others follow. A volume with no layers has a blank
    /// frame here, which keeps its timing.
    pub first_frame: usize,
    /// The z of each layer, rising. Any other z is empty.
    pub heights: Vec<i32>,
    pub caption: String,
}

impl Volume {
    /// A volume with a layer for each z from 0, whose `depth` has passed [`check_size`].
    pub fn of_block(first_frame: usize, depth: usize, caption: &str) -> Self {
        Self {
            first_frame,
            heights: (0..depth as i32).collect(),
            caption: caption.into(),
        }
    }

    /// The frame of the layer at `z`, if there is one.
    pub fn frame_at(&self, z: i32) -> Option<usize> {
        let position = self.heights.binary_search(&z).ok()?;
        Some(self.first_frame + position)
    }
}

/// Refuses a box that is too large to draw.
pub fn check_size(width: u128, height: u128, depth: u128) -> Result<()> {
    let cells = width.saturating_mul(height).saturating_mul(depth);
    let limit = if depth > Slices::MOST as u128 {
        format!("{} layers", grouped(Slices::MOST))
    } else if cells > MOST_CELLS {
        format!("{} cells, or 512x512x512", grouped(MOST_CELLS))
    } else {
        return Ok(());
    };
    let cause = format!("a volume of {width}x{height}x{depth} cells is past the limit of {limit}");
    Err(Error::limit(cause)
        .remedy("give a part of it")
        .remedy("scale it down"))
}
