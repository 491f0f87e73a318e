//! An output's settings for the look of cells and lettering.

use std::sync::Arc;

use image::DynamicImage;

use super::Output;
use crate::model::{Color, Result};
use crate::render::{CellShape, Font, Sprite, Theme};

impl Output {
    /// Colours, a grid and a font that go together. A palette belongs to the frames, so give them
    /// [`Theme::palette`].
    pub fn theme(mut self, theme: Theme) -> Self {
        self.appearance.theme = Some(theme);
        self
    }

    /// Whether faint lines run between the cells, where those are at least 4 pixels wide. It
    /// overrides a theme.
    pub fn grid(mut self, grid: bool) -> Self {
        self.appearance.cells.grid = Some((!grid).then_some(Color::TRANSPARENT));
        self
    }

    /// A [grid](Output::grid) in this colour.
    pub fn grid_color(mut self, color: Color) -> Self {
        self.appearance.cells.grid = Some(Some(color));
        self
    }

    /// The shape of lit cells.
    ///
    /// ```
    /// use gridreel::{CellShape, Output, Picture};
    ///
    /// let cell = Picture::from_rows([[true]])?;
    /// let image = Output::new().cells(CellShape::Dots).scale(20).to_image(&cell)?;
    /// assert_eq!((image[(0, 0)].0, image[(10, 10)].0), ([255; 4], [0, 0, 0, 255]));
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    pub fn cells(mut self, shape: CellShape) -> Self {
        self.appearance.cells.shape = Some(shape);
        self
    }

    /// Whether each cell shows what it was printed as, or its number.
    pub fn glyphs(mut self, glyphs: bool) -> Self {
        self.appearance.cells.glyphs = glyphs.then_some(None);
        self
    }

    /// [Glyphs](Output::glyphs) in the cells of these characters alone.
    pub fn glyphs_of(mut self, characters: impl Into<String>) -> Self {
        self.appearance.cells.glyphs = Some(Some(characters.into()));
        self
    }

    /// Draws `image` in the cells of each of these characters. The last call to name a character
    /// wins.
    ///
    /// # Errors
    /// If it has no pixels, or over 1,024 a side.
    pub fn sprite(
        mut self,
        characters: impl Into<String>,
        image: impl Into<DynamicImage>,
    ) -> Result<Self> {
        let image: DynamicImage = image.into();
        Sprite::check_size(image.width(), image.height())?;
        let (width, height) = (image.width() as usize, image.height() as usize);
        let pixels = image
            .into_rgba8()
            .pixels()
            .map(|pixel| Color::from_rgba(pixel.0))
            .collect();
        self.appearance.cells.sprites.push((
            characters.into(),
            Arc::new(Sprite {
                width,
                height,
                pixels,
            }),
        ));
        Ok(self)
    }

    /// Smaller text under the title. It may have several lines.
    pub fn subtitle(mut self, subtitle: impl Into<String>) -> Self {
        self.appearance.subtitle = Some(subtitle.into());
        self
    }

    /// A caption of your own, in which `{step}`, `{last}`, `{count}`, `{seed}`, `{region}` and
    /// `{caption}` are filled in for each frame.
    pub fn caption_text(mut self, text: impl Into<String>) -> Self {
        self.appearance.caption_text = Some(text.into());
        self
    }

    /// The content of a TrueType or OpenType file, for lettering and glyphs. What it lacks is set
    /// in the built-in font.
    ///
    /// # Errors
    /// If it is no such font, or is over 64 MiB.
    pub fn font(mut self, file: &[u8]) -> Result<Self> {
        self.appearance.font = Some(Font::new(file.to_vec().into())?);
        Ok(self)
    }

    /// The colour of the title, the caption, the labels and the legend.
    pub fn text_color(mut self, color: Color) -> Self {
        self.appearance.text_color = Some(color);
        self
    }
}
