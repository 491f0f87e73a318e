//! The public way to write pictures and animations.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use image::RgbaImage;

use super::atomic::Guard;
use super::options::Writing;
use super::sink::Receiver;
use super::{Destination, Export, Format, Report, Shard, Sink};
use crate::encode::Effort;
use crate::model::options::running::Running;
use crate::model::{Animation, Color, Filter, Job, Picture, Region, Result, any_of, words};
use crate::render::{Appearance, Length, Pages, Paper, Purpose, Size, Timing};
use crate::settings::{SCALE, SIZE};

/// How to write a [`Picture`] or an [`Animation`].
///
/// Settings are checked when something is written. A format leaves aside those that it has no use
/// for, so one `Output` can serve a GIF and a PNG alike.
///
/// ```
/// use std::time::Duration;
/// use gridreel::{Fractal, Output};
///
/// # let temporary = tempfile::tempdir()?;
/// # let folder = temporary.path();
/// let animation = Fractal::builtin("vicsek")?.animation(4)?;
/// let output = Output::new()
///     .size(243, 243)
///     .foreground("navy".parse()?)
///     .delay(Duration::from_millis(500));
/// output.save(&animation, folder.join("vicsek.gif"))?;
/// let report = output.save(&animation, folder.join("step-%d.png"))?;
/// assert_eq!((report.width, report.files), (243, 5));
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Output {
    pub(crate) appearance: Appearance,
    pub(crate) timing: Timing,
    pub(crate) writing: Writing,
    pub(crate) running: Running,
    /// It is the same for two runs only if they draw the same frames.
    pub(crate) resume_key: Option<String>,
    receiver: Option<Receiver>,
    job: Job,
}

impl Output {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Pixels a cell. In a maze it sets both the wall and the passage. It replaces any size.
    pub fn scale(mut self, pixels: u32) -> Self {
        self.appearance.set_size(Size::Scale(pixels));
        self
    }

    /// Fits the page inside this many pixels, keeping its shape. It replaces any scale.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.appearance.set_size(Size::Fit(width, height));
        self
    }

    /// Stretches the page to exactly this many pixels. It replaces any scale.
    pub fn stretch(mut self, width: u32, height: u32) -> Self {
        self.appearance.set_size(Size::Stretch(width, height));
        self
    }

    /// A page of exactly this many pixels, with the picture in its middle. Without a scale or a
    /// size, it is as large as fits.
    pub fn canvas(mut self, width: u32, height: u32) -> Self {
        self.appearance.canvas = Some((width, height));
        self
    }

    /// How a pixel gets its colour from the cells under it. By default, cells that are larger than
    /// pixels stay crisp, and smaller ones are shaded.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.appearance.filter = Some(filter);
        self
    }

    /// The colour of lit cells and walls.
    pub fn foreground(mut self, color: Color) -> Self {
        self.appearance.foreground = Some(color);
        self
    }

    /// The colour of unlit cells and margins.
    pub fn background(mut self, color: Color) -> Self {
        self.appearance.background = Some(color);
        self
    }

    /// Swaps the foreground and the background.
    pub fn invert(mut self, invert: bool) -> Self {
        self.appearance.invert = invert;
        self
    }

    /// The thickness of a maze's walls: 2 pixels by default, or 1 mm on paper or beside a passage
    /// in millimetres.
    pub fn wall(mut self, thickness: Length) -> Self {
        self.appearance.line = Some(thickness);
        self
    }

    /// The width of a maze's passages: 8 pixels by default, or 4 mm on paper or beside a wall in
    /// millimetres.
    pub fn passage(mut self, width: Length) -> Self {
        self.appearance.spaces = Some(width.into());
        self
    }

    /// Text above the cells. It may have several lines.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.appearance.title = Some(title.into());
        self
    }

    /// A line under the cells, with each frame's step and count, or a maze's seed and region.
    pub fn caption(mut self, caption: bool) -> Self {
        self.appearance.caption = caption;
        self
    }

    /// A colour bar beside the cells, or a key where they are kinds. It is for frames of text or
    /// numbers, Life's density and a maze's distances.
    pub fn legend(mut self, legend: bool) -> Self {
        self.appearance.legend = legend.then_some(None);
        self
    }

    /// Fits the picture to a page.
    pub fn paper(mut self, paper: Paper) -> Self {
        self.appearance.paper = Some(paper);
        self
    }

    /// The space around the picture: 10 mm by default on paper.
    pub fn margin(mut self, margin: Length) -> Self {
        self.appearance.margin = Some(margin);
        self
    }

    /// More margin on the inner side of each page of a book. That side has no
    /// [bleed](Output::bleed).
    pub fn gutter(mut self, gutter: Length) -> Self {
        self.appearance.gutter = Some(gutter);
        self
    }

    /// Gives the [title](Output::title) of a [book](crate::Book) a page of its own, with a blank
    /// back, and leaves it off the other pages. It needs [paper](Output::paper).
    pub fn title_page(mut self, has_title_page: bool) -> Self {
        self.appearance.has_title_page = has_title_page;
        self
    }

    /// Numbers the pages of a [book](crate::Book), at their outer corners. It needs
    /// [paper](Output::paper).
    pub fn page_numbers(mut self, numbers_pages: bool) -> Self {
        self.appearance.numbers_pages = numbers_pages;
        self
    }

    /// More page beyond the paper's edge, for a print shop to trim off. With no margin, an endless
    /// maze runs on into it.
    pub fn bleed(mut self, bleed: Length) -> Self {
        self.appearance.bleed = Some(bleed);
        self
    }

    /// Pixels an inch: 300 by default.
    pub fn dpi(mut self, dpi: u32) -> Self {
        self.appearance.dpi = Some(dpi);
        self
    }

    /// Splits a PDF's page over overlapping sheets of this size.
    pub fn sheets(mut self, sheet: Paper) -> Self {
        self.appearance.sheets = Some(sheet);
        self
    }

    /// Makes the page of so many sheets of the paper, across and down, to hang side by side. A PDF
    /// has a page for each, and PNG or SVG files are numbered from 1 by a `%d` in their name.
    pub fn panels(mut self, across: u32, down: u32) -> Self {
        self.appearance.panes = Some((across, down));
        self
    }

    /// Flies over the last frame, from its own region to this one. A still shows where the flight
    /// ends.
    pub fn fly_to(mut self, region: Region) -> Self {
        self.appearance.destination = Some(region);
        self
    }

    /// Whether the frames run from the first to the last during a flight, which otherwise shows the
    /// last alone.
    pub fn live(mut self, live: bool) -> Self {
        self.appearance.is_live = live;
        self
    }

    /// A frame's time: 100 ms by default, or 40 ms in a flight.
    pub fn delay(mut self, delay: Duration) -> Self {
        self.timing.delay = Some(delay);
        self
    }

    /// The whole length. Frames are dropped evenly, or shown longer, to fit.
    pub fn duration(mut self, duration: Duration) -> Self {
        self.timing.duration = Some(duration);
        self
    }

    /// The last frame's time.
    pub fn hold(mut self, hold: Duration) -> Self {
        self.timing.hold = Some(hold);
        self
    }

    /// How many times an animation plays, where 0, the default, is forever.
    pub fn plays(mut self, plays: u32) -> Self {
        self.timing.plays = Some(plays);
        self
    }

    /// Plays forward, then back.
    pub fn bounce(mut self, bounce: bool) -> Self {
        self.timing.bounce = bounce;
        self
    }

    /// Trades time for bytes, and never changes a pixel.
    pub fn effort(mut self, effort: Effort) -> Self {
        self.writing.effort = Some(effort);
        self
    }

    /// Refuses to replace a file.
    pub fn no_clobber(mut self, no_clobber: bool) -> Self {
        self.writing.no_clobber = no_clobber;
        self
    }

    /// Lets a Deep Zoom pyramid keep the tiles of an earlier run that had the same `key`, and the
    /// same settings for its page. Change the key whenever the frames, the font or a sprite
    /// change. A [`Request`](crate::Request) needs none, since it knows all that it draws from.
    pub fn resumable(mut self, key: impl Into<String>) -> Self {
        self.resume_key = Some(key.into());
        self
    }

    /// Writes only one `share` of a [resumable](Output::resumable) pyramid's tiles, counting from
    /// 1, so that `count` machines can make it together.
    ///
    /// # Errors
    /// If `share` is not from 1 to `count`.
    pub fn shard(mut self, share: u32, count: u32) -> Result<Self> {
        self.writing.shard = Some(Shard::new(share, count)?);
        Ok(self)
    }

    /// Gives each finished file's name and bytes to `receive`, and leaves the disk alone. Several
    /// threads may call it at once, so numbered files may come in any order.
    pub fn sink(
        mut self,
        receive: impl Fn(&Path, Vec<u8>) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.receiver = Some(Receiver(Arc::new(receive)));
        self
    }

    /// How many threads work, where 0, the default, is one for each core. It changes no byte,
    /// except of video.
    pub fn threads(mut self, threads: usize) -> Self {
        self.running.threads = Some(threads);
        self
    }

    /// The most bytes that a frame may take: 4 GiB by default.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.running.max_memory = Some(bytes);
        self
    }

    /// The job that draws and writes, for progress and cancelling. The output's own threads and
    /// memory limit win.
    pub fn job(mut self, job: Job) -> Self {
        self.job = job;
        self
    }

    /// Writes a file in the [`Format`] that its extension names, and makes any missing folders.
    /// With `%d` or `%03d` in the name it writes a file for each frame; otherwise a format that
    /// holds one frame gets the last.
    ///
    /// # Errors
    /// If the settings clash, the picture is past the format's limits, or writing fails. An old
    /// file is then left whole.
    pub fn save(&self, frames: impl AsRef<Animation>, path: impl AsRef<Path>) -> Result<Report> {
        let destination = Destination::new(path.as_ref(), None)?;
        let sink = self.new_sink();
        let output = self.with_captions_of(frames.as_ref());
        self.with_job(frames.as_ref(), |job| {
            Export::new(&output, frames.as_ref(), &destination, &sink, job)?.save(job)
        })
    }

    /// Writes to `writer`. A format that holds one frame gets the last.
    ///
    /// # Errors
    /// As for [`Output::save`], and for [`Format::DeepZoom`], which is many files.
    pub fn write(
        &self,
        frames: impl AsRef<Animation>,
        format: Format,
        mut writer: impl Write,
    ) -> Result<Report> {
        let destination = Destination::stream(format)?;
        let sink = Sink::default();
        let output = self.with_captions_of(frames.as_ref());
        self.with_job(frames.as_ref(), |job| {
            Export::new(&output, frames.as_ref(), &destination, &sink, job)?
                .stream(&mut writer, job)
        })
    }

    /// The pixels that a PNG of `picture` would have, as a buffer of the `image` crate.
    ///
    /// # Errors
    /// If the settings clash, or the buffer would be past the memory limit.
    pub fn to_image(&self, picture: &Picture) -> Result<RgbaImage> {
        self.check_for(picture.as_ref().plan())?;
        let job = &self.limited_job();
        let output = self.with_captions_of(picture.as_ref());
        let page = Pages::new(
            picture.as_ref(),
            &output.appearance,
            &self.timing,
            Purpose::Still,
            job,
        )?
        .page(0)?;
        let rect = page.rect();
        job.afford(
            4 * rect.area() as u128,
            "the image",
            [words!("lower {}", any_of([SIZE, SCALE]))],
        )?;
        let mut image = RgbaImage::new(rect.width as u32, rect.height as u32);
        let mut pixels = image.pixels_mut();
        for band in page.bands(rect) {
            job.check()?;
            let colors = band.rows().flat_map(|row| page.table.colors_of(row));
            colors
                .zip(&mut pixels)
                .for_each(|(color, pixel)| pixel.0 = color.to_rgba());
        }
        Ok(image)
    }

    /// Where its files go, with no input protected yet.
    pub(crate) fn new_sink(&self) -> Sink {
        match &self.receiver {
            Some(receiver) => Sink::Caller(receiver.clone()),
            None => Sink::Disk(Guard::new(self.writing.no_clobber)),
        }
    }

    /// Its job, under its own limits.
    pub(crate) fn limited_job(&self) -> Job {
        let mut job = self.job.clone();
        if let Some(threads) = self.running.threads {
            job = job.threads(threads);
        }
        if let Some(bytes) = self.running.max_memory {
            job = job.max_memory(bytes);
        }
        job
    }

    /// This output, with captions on if the caller gave the frames any.
    pub(crate) fn with_captions_of(&self, frames: &Animation) -> Self {
        let mut output = self.clone();
        output.appearance.caption |= frames.plan().is_captioned;
        output
    }

    fn with_job(
        &self,
        frames: &Animation,
        work: impl FnOnce(&Job) -> Result<Report>,
    ) -> Result<Report> {
        let (job, notes) = self.limited_job().keeping_notes();
        let report = work(&job)?;
        let notes = frames.plan().notes.iter().cloned().chain(notes.take());
        Ok(Report {
            notes: notes.map(|note| note.to_string()).collect(),
            ..report
        })
    }
}

impl Animation {
    /// [`Output::save`] with the default settings.
    ///
    /// # Errors
    /// As for [`Output::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Report> {
        Output::new().save(self, path)
    }
}

impl Picture {
    /// [`Output::save`] with the default settings.
    ///
    /// # Errors
    /// As for [`Output::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Report> {
        Output::new().save(self, path)
    }

    /// Rows of `#` and `.`, each ended by a line feed. A maze's route is `o`, recorded text of over
    /// two symbols keeps its own, and Life's slices have headings.
    ///
    /// # Errors
    /// If the text would be past the memory limit, or the picture has over 256 colours.
    pub fn to_text(&self) -> Result<String> {
        Job::default().afford(
            self.as_ref().plan().cells(self.region()).area(),
            "the text",
            ["crop the picture"],
        )?;
        let mut text = Vec::new();
        Output::new().write(self, Format::Text, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }
}
