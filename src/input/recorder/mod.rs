//! The [`Recorder`], which takes frames from a program's own loop, in Rust or in Python.

mod added;
mod frame;
mod letters;
mod number;
mod volumes;

use std::fmt;

use image::DynamicImage;

use self::added::AddedFrames;
pub use self::frame::Frame;
pub use self::number::{Number, Place};
use self::volumes::AddedVolumes;
use super::Input;
use super::arrays::{Axes, element_named};
use super::options::ReadOptions;
use super::pictures::{Pictures, Prepared, check_size, raster_of_image};
use super::raster::{Raster, value_of};
use super::reel::Recorded;
use super::text::TextReader;
use super::volumes::shown;
use crate::model::{
    Animation, Axis, Color, Content, Error, Filter, Job, Notes, Picture, Result, Window, excerpt,
    grouped, words,
};
use crate::settings::VOLUME_VIEW;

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
///
/// For numbers on a colour scale, places, marks, captions and holds, [add](Recorder::add) a
/// [`Frame`]. The scale comes from the recorder's [`Input`].
///
/// ```
/// use gridreel::{Color, Frame, Input, Recorder};
///
/// let scale = Input::new().palette("magma".parse()?).range(Some(0.0), Some(9.0));
/// let mut recorder = Recorder::with_input(scale);
/// let mut heat = [[0.0; 4]; 3];
/// for x in 0..4 {
///     heat[1][x] += 2.5 * x as f64;
///     recorder.add(Frame::from_rows(&heat).mark(Color::rgb(0, 255, 255), [(x, 0)]))?;
/// }
/// assert_eq!(recorder.finish()?.frame_count(), 4);
/// # Ok::<(), gridreel::Error>(())
/// ```
pub struct Recorder {
    input: Input,
    /// The input's job, which also keeps its notes in `notes`.
    job: Job,
    notes: Notes,
    // Only one of the next three has any frames, since each settles its colours in its own way.
    added: AddedFrames,
    pictures: Pictures,
    text: Option<Box<TextReader>>,
    /// The number of texts that `text` has read.
    texts: usize,
    /// Any volumes, whose layers are the frames of `added`.
    volumes: AddedVolumes,
}

/// The ways to give a frame. A recorder keeps to one of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Method {
    Add,
    RecordPicture,
    RecordText,
}

impl Default for Recorder {
    fn default() -> Self {
        Self::with_input(Input::new())
    }
}

impl Recorder {
    /// A recorder with the colours, the text options, the alignment and the job of `input`. It has
    /// no files to sort, and takes every frame that it is given.
    pub fn with_input(input: Input) -> Self {
        let (job, notes) = input.job.copying_notes();
        Self {
            added: AddedFrames::new(&job),
            pictures: Pictures::new(&job),
            text: None,
            texts: 0,
            volumes: AddedVolumes::default(),
            input,
            job,
            notes,
        }
    }

    /// A recorder with no frames.
    pub fn new() -> Self {
        Self::default()
    }

    /// Goes on with the settings of `input`, but keeps its frames and its job. Numbers are coloured
    /// only at the end, so a palette or a range that is set now holds for all of them.
    ///
    /// # Errors
    /// If the settings clash, or change from flat frames to volumes or back after the first frame.
    /// That changes nothing.
    pub fn set_input(&mut self, input: Input) -> Result<()> {
        input.check()?;
        self.check_dimensions(&input)?;
        self.input = input.job(self.input.job.clone());
        Ok(())
    }

    /// Fails if the frames so far were added for another number of dimensions than `input` has.
    fn check_dimensions(&self, input: &Input) -> Result<()> {
        if self.frame_count() == 0
            || input.options.has_volumes() == self.input.options.has_volumes()
        {
            return Ok(());
        }
        Err(Error::parameter(words!(
            "a recorder must have {} from its first frame to its last, or not at all",
            VOLUME_VIEW
        )))
    }

    /// The number of frames so far. A volume is one frame.
    pub fn frame_count(&self) -> usize {
        if self.input.options.has_volumes() {
            return self.volumes.list.len();
        }
        self.added.len() + self.pictures.recording.len() + self.texts
    }

    /// Adds a [`Frame`] of numbers, colours, text or places. All must be of one of those kinds.
    /// If the input has a [view](Input::view), each must be a volume.
    ///
    /// # Errors
    /// If the frame is malformed or unlike those before it, which leaves it out; if a `record`
    /// method has been used; or if the temporary file cannot be written.
    pub fn add(&mut self, frame: Frame<'_>) -> Result<()> {
        self.job.check()?;
        self.check_method(Method::Add)?;
        self.input.check()?;
        let index = self.frame_count();
        let label = frame.panel.clone();
        let options = &self.input.options;
        let added = if options.has_volumes() {
            self.volumes.add(frame, &mut self.added, options, &self.job)
        } else if frame.heights.is_empty() {
            self.added.add(frame, options, &self.job)
        } else {
            Err(Error::parameter(words!(
                "places with a z need {}",
                VOLUME_VIEW
            )))
        };
        added.map_err(|error| match label {
            Some(label) => {
                let step = self.added.steps_of(&label);
                error.at(format_args!("frame {step} of {}", excerpt(&label)))
            }
            None => error.at(format_args!("frame {index}")),
        })
    }

    /// Whether an array of three axes is a stack of frames, to be added one at a time, and not one
    /// colour picture. If it could be either, a note says how it was taken.
    ///
    /// The arguments are those of [`Frame::from_bytes`]. The `bytes` matter only if the last axis
    /// is 3 or 4 long, and may otherwise be empty.
    ///
    /// # Errors
    /// If the array is neither, or its type is not one of numbers.
    pub fn is_stack(&self, dtype: &str, shape: [u64; 3], bytes: &[u8]) -> Result<bool> {
        let element = element_named(dtype)?;
        let axes = Axes::of_array(&shape, element, bytes, &self.input.options, &self.job)?;
        if let Some(note) = axes.note {
            self.job.note(note);
        }
        Ok(axes.channels == 1 && axes.depth.is_none() && axes.frames == shape[0])
    }

    /// Adds a frame from rows of cells, where `true` is lit. Short rows are filled out with unlit
    /// cells.
    ///
    /// # Errors
    /// If there are no cells, text or a [`Frame`] has been recorded, or the temporary file cannot
    /// be written.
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
            return self.record_raster(&painted(picture)?);
        };
        let values: Vec<u32> = plan
            .swatches
            .iter()
            .map(|swatch| value_of(swatch.color))
            .collect();
        let cells = grid.cells.iter().map(|&cell| values[usize::from(cell)]);
        self.record_raster(&Raster::from_values(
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
        self.record_raster(&raster_of_image(&image))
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
        self.check_method(Method::RecordText)?;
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
            .unwrap_or_else(|| Box::new(TextReader::new(options(), &self.job)));
        let read = reader.read("the text", text.to_string().as_bytes(), false, &self.job);
        self.texts += usize::from(read.is_ok());
        self.text = (self.texts > 0).then_some(reader);
        read
    }

    fn record_raster(&mut self, raster: &Raster) -> Result<()> {
        self.job.check()?;
        self.check_method(Method::RecordPicture)?;
        self.pictures.push(Prepared::of(raster)?, "")
    }

    /// How the frames so far were given, if there are any.
    fn method(&self) -> Option<Method> {
        if self.added.len() > 0 {
            Some(Method::Add)
        } else if self.pictures.recording.len() > 0 {
            Some(Method::RecordPicture)
        } else if self.texts > 0 {
            Some(Method::RecordText)
        } else {
            None
        }
    }

    fn check_method(&self, method: Method) -> Result<()> {
        if method != Method::Add && self.input.options.has_volumes() {
            let cause = words!("{} needs a volume, and this frame is flat", VOLUME_VIEW);
            return Err(Error::parameter(cause).remedy("give volumes to Recorder::add"));
        }
        let earlier = self.method().unwrap_or(method);
        if earlier == method {
            Ok(())
        } else if earlier == Method::Add || method == Method::Add {
            Err(
                Error::parameter("one recorder cannot take both a Frame and other frames")
                    .remedy("give every frame to Recorder::add"),
            )
        } else {
            Err(
                Error::parameter("one recorder cannot take both text and other frames")
                    .remedy("record the text through Picture::from_text"),
            )
        }
    }

    /// The frames so far, on one canvas and with one set of colours.
    ///
    /// # Errors
    /// If nothing was recorded, or a text holds no grid, or several.
    pub fn finish(self) -> Result<Animation> {
        let input = self.input.clone();
        let job = self.job.clone();
        let notes = self.notes.clone();
        let mut reel = self.settle(&input, &job)?.tiled(&input.options, &job)?;
        reel.plan.notes = notes.take().into();
        Ok(Animation::new(reel))
    }

    /// [`Recorder::finish`] for a request, whose `input` also knows what the output needs. The
    /// notes go to `job`.
    pub(crate) fn into_reel(self, input: &Input, job: &Job) -> Result<Recorded> {
        // If the recorder's own job has a listener, that has heard these already.
        if !self.input.job.is_heard() {
            for note in self.notes.take() {
                job.note(note);
            }
        }
        self.settle(input, job)?.tiled(&input.options, job)
    }

    /// Settles the canvas and the colours.
    fn settle(self, input: &Input, job: &Job) -> Result<Recorded> {
        if self.frame_count() == 0 {
            return Err(Error::input("there are no frames").remedy("give at least one"));
        }
        self.check_dimensions(input)?;
        if let Some(view) = input.options.volume_view {
            let input = input.for_layers()?;
            self.volumes.sorter.note_zeros(&input.options, job);
            let mut layers = self.added.finish(&input, job)?;
            layers.volumes = self.volumes.list;
            let mut reel = shown(layers, view, &input.options, job)?;
            reel.plan.plot = self.volumes.plot.finished();
            return Ok(reel);
        }
        if self.method() == Some(Method::Add) {
            return self.added.finish(input, job);
        }
        let mut reel = match self.text {
            Some(reader) => {
                let reel = reader.finish(input.alignment(), job)?;
                check_one_frame_a_text(reel.plan.frames, self.texts)?;
                reel
            }
            None => {
                let legend = self.pictures.counts.legend();
                Recorded::new(self.pictures.recording, legend, input.alignment(), job)?
            }
        };
        reel.plan.sizing.even_cells = !reel.plan.sizing.grows;
        Ok(reel)
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}

fn check_one_frame_a_text(frames: usize, texts: usize) -> Result<()> {
    if frames == texts {
        return Ok(());
    }
    let fault = format!(
        "{} frames were found in {} texts",
        grouped(frames),
        grouped(texts)
    );
    Err(Error::input(fault).remedy("give one grid in each"))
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
