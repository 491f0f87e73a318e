//! A single picture from an image or from text.

use std::fmt;

use image::DynamicImage;

use super::Recorder;
use crate::model::{Picture, Result};

impl Picture {
    /// A picture from any buffer of the `image` crate, with a cell for each pixel and 8 bits a
    /// channel.
    ///
    /// ```
    /// let pixel = |x, y| image::Luma([if x == y { 0 } else { 255 }]);
    /// let image = image::GrayImage::from_fn(4, 2, pixel);
    /// assert_eq!(gridreel::Picture::from_image(image)?.to_text()?, "#...\n.#..\n");
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it has no pixels.
    pub fn from_image(image: impl Into<DynamicImage>) -> Result<Self> {
        let mut recorder = Recorder::new();
        recorder.record_image(image)?;
        recorder.finish()?.frame(0)
    }

    /// A picture from a grid as a program would print it. See [`Recorder::record_text`].
    ///
    /// ```
    /// let picture = gridreel::Picture::from_text("[[0 1 0]\n [1 1 1]]")?;
    /// assert_eq!(picture.to_text()?, ".#.\n###\n");
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text holds no grid, or several.
    pub fn from_text(text: impl fmt::Display) -> Result<Self> {
        let mut recorder = Recorder::new();
        recorder.record_text(text)?;
        recorder.finish()?.frame(0)
    }
}
