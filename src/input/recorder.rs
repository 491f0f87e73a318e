//! Frames from a program's own loop.

use std::fmt;

use image::DynamicImage;

use super::Input;
use super::options::ReadOptions;
use super::pictures::{Pictures, Prepared, check_size, raster_of_image};
use super::raster::{Raster, value_of};
use super::reel::Recorded;
use super::text::TextReader;
use crate::model::{
    Animation, Axis, Color, Content, Error, Filter, Job, Notes, Picture, Result, Window, grouped,
};

/// The most cells in a [`Picture`] that is recorded.
const MOST_CELLS: u128 = 1 << 30;

/// Collects frames from your own loop, and makes them an [`Animation`].
///
/// It keeps a few megabytes in memory and the rest in a temporary file, so a loop may run for as
/// long as it likes. Frames may differ in size: each is laid where it best overlaps the one before.
///
/// ```
/// let mut recorder = gridreel::Recorder::new();
/// let mut world = vec![vec![false; 3]; 2];
/// for x in 0..3 {
///     world[x % 2][x] = true;
///     recorder.record(&world)?;
/// }
/// let animation = recorder.finish()?;
/// assert_eq!(animation.frame_count(), 3);
/// assert_eq!(animation.frame(2)?.to_text()?, "#.#\n.#.\n");
/// # Ok::<(), gridreel::Error>(())
/// ```
pub struct Recorder {
    pictures: Pictures,
    /// Text is only understood once all of it is there, so it is kept apart.
    text: Option<Box<TextReader>>,
    texts: usize,
    input: Input,
    job: Job,
    notes: Notes,
}

impl Default for Recorder {
    fn default() -> Self {
        Self::with_input(Input::new())
    }
}

impl Recorder {
    /// A recorder with the text options, the alignment and the job of `input`. It has no files to
    /// sort, and takes every frame that it is given.
    pub fn with_input(input: Input) -> Self {
        let (job, notes) = input.job.keeping_notes();
        Self {
            pictures: Pictures::default(),
            text: None,
            texts: 0,
            input,
            job,
            notes,
        }
    }

    /// A recorder with no frames.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a frame from rows of cells, where `true` is lit. Short rows are filled out with unlit
    /// cells.
    ///
    /// # Errors
    /// If there are no cells, text has been recorded, or the temporary file cannot be written.
    pub fn record<Row: AsRef<[bool]>>(
        &mut self,
        rows: impl IntoIterator<Item = Row>,
    ) -> Result<()> {
        self.record_picture(&Picture::from_rows(rows)?)
    }

    /// Adds a frame from rows of indices into `colors`. See [`Picture::from_indices`].
    ///
    /// # Errors
    /// As that and [`Recorder::record`].
    pub fn record_indices<Row: AsRef<[u8]>>(
        &mut self,
        rows: impl IntoIterator<Item = Row>,
        colors: &[Color],
    ) -> Result<()> {
        self.record_picture(&Picture::from_indices(rows, colors)?)
    }

    /// Adds a picture as a frame, with a cell for each of its cells.
    ///
    /// # Errors
    /// As [`Recorder::record`], or if the picture has several panels or over 2^30 cells.
    pub fn record_picture(&mut self, picture: &Picture) -> Result<()> {
        let Some((grid, plan)) = picture.to_grid(MOST_CELLS)? else {
            return self.add(&painted(picture)?);
        };
        let values: Vec<u32> = plan
            .swatches
            .iter()
            .map(|swatch| value_of(swatch.color))
            .collect();
        let cells = grid.cells.iter().map(|&cell| values[usize::from(cell)]);
        self.add(&Raster::from_values(
            grid.window.width,
            grid.window.height,
            cells,
        ))?;
        self.pictures.counts.adopt(&plan.swatches);
        Ok(())
    }

    /// Adds a frame from any buffer of the `image` crate, with a cell for each pixel and 8 bits a
    /// channel.
    ///
    /// # Errors
    /// As [`Recorder::record`].
    pub fn record_image(&mut self, image: impl Into<DynamicImage>) -> Result<()> {
        let image = image.into();
        check_size(
            (image.width() as usize, image.height() as usize),
            4,
            &self.job,
        )?;
        self.add(&raster_of_image(&image))
    }

    /// Adds one frame as a program would print it: rows of `#` and `.`, or of any characters,
    /// digits or numbers. A caption is no part of the frame, but nothing is taken for a row number
    /// or a ruler. Each other character has its own colour, and terminal colours are kept. Text
    /// that was left out from between its rows is in the notes of the [`Report`](crate::Report).
    ///
    /// # Errors
    /// If the text is empty, frames of another kind have been recorded, or the temporary file
    /// cannot be written.
    pub fn record_text(&mut self, text: impl fmt::Display) -> Result<()> {
        if self.pictures.recording.len() > 0 {
            return Err(mixed());
        }
        self.input.check()?;
        let asked = &self.input.options;
        let options = || ReadOptions {
            encoding: None,
            is_cut_by_caller: true,
            keeps_ansi: asked.keeps_ansi.or(Some(true)),
            ..asked.clone()
        };
        let mut reader = self
            .text
            .take()
            .unwrap_or_else(|| Box::new(TextReader::new(options())));
        let read = reader.read("the text", text.to_string().as_bytes(), false, &self.job);
        self.texts += usize::from(read.is_ok());
        self.text = (self.texts > 0).then_some(reader);
        read
    }

    fn add(&mut self, raster: &Raster) -> Result<()> {
        self.job.check()?;
        if self.text.is_some() {
            Err(mixed())
        } else {
            self.pictures.push(Prepared::of(raster)?, "")
        }
    }

    /// The frames so far, on one canvas and with one set of colours.
    ///
    /// # Errors
    /// If nothing was recorded, or a text holds no grid, or several.
    pub fn finish(self) -> Result<Animation> {
        let Pictures { recording, counts } = self.pictures;
        let mut reel = match self.text {
            Some(reader) => reader.finish(self.input.align, &self.job)?,
            None if recording.len() == 0 => {
                return Err(
                    Error::input("no frame was recorded").remedy("record one before finishing")
                );
            }
            None => Recorded::new(recording, counts.legend(), self.input.align, &self.job)?,
        };
        if self.texts > 0 && self.texts != reel.plan.frames {
            return Err(Error::input(format!(
                "{} frames were found in {} texts",
                grouped(reel.plan.frames),
                grouped(self.texts)
            ))
            .remedy("give one grid in each"));
        }
        reel.plan.sizing.even_cells = !reel.plan.sizing.grows;
        reel.plan.notes = self.notes.take().into();
        Ok(Animation::new(reel))
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}

fn mixed() -> Error {
    Error::parameter("one recorder cannot take both text and other frames")
        .remedy("record the text through Picture::from_text")
}

/// The pixels of a picture that is in full colour.
fn painted(picture: &Picture) -> Result<Raster> {
    let animation: &Animation = picture.as_ref();
    let frame = animation.reel().frame(0)?;
    let Some((panel, Content::Colors(painter))) =
        frame.panels.first().map(|panel| (panel, &panel.content))
    else {
        return Err(
            Error::parameter("a picture of several panels cannot be recorded")
                .remedy("choose one slice"),
        );
    };
    let region = panel.view.cells();
    let Window { width, height, .. } = Window::of_picture(region, MOST_CELLS)?;
    let colors: Vec<Color> = animation
        .plan()
        .swatches
        .iter()
        .map(|swatch| swatch.color)
        .collect();
    let mut pixels = vec![Color::TRANSPARENT; width * height];
    painter.paint(
        &Axis::new(panel.view.x, width),
        &Axis::new(panel.view.y, height),
        Filter::Nearest,
        &colors,
        &mut pixels,
    );
    Ok(Raster::from_values(
        width,
        height,
        pixels.into_iter().map(value_of),
    ))
}
