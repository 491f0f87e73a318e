//! The public way to read users' frames.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::files::{self, Opened, numbering};
use super::reel::Recorded;
use super::text::{TextOptions, TextReader};
use super::{Align, Split, pictures};
use crate::model::setting::{
    ALIGN, ANSI, COLOR, KEEP_LABELS, LAST_STEP, LITERAL, NO_SORT, PALETTE, ROWS, SEPARATOR, SPLIT,
};
use crate::model::{Animation, Color, Error, Given, Job, Palette, Result, grouped};

const MOST_ROWS: usize = 1_000_000;

/// How to read frames from files, folders and pipes: printed text, terminal recordings, or pictures. Whatever is left
/// open is guessed, and what was guessed or left out is in the notes of the [`Report`](crate::Report).
///
/// ```
/// let animation = gridreel::Input::new().rows(2).read("#.\n..\n..\n.#\n".as_bytes())?;
/// assert_eq!(animation.frame(1)?.to_text()?, "..\n.#\n");
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Input {
    pub(crate) text: TextOptions,
    pub(crate) align: Align,
    keeps_order: bool,
    last_step: Option<u64>,
    pub(super) job: Job,
}

impl Input {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Turns every guess off. A character is a cell, frames end only at empty lines or as the separator or the rows
    /// say, and they lie at the top left.
    pub fn literal(mut self, literal: bool) -> Self {
        self.text.is_literal = literal;
        self
    }

    /// The line between frames, or the word that starts it. An empty one means empty lines.
    pub fn separator(mut self, line: impl Into<String>) -> Self {
        self.text.separator = Some(line.into());
        self
    }

    /// The rows in each frame, where nothing shows its end.
    pub fn rows(mut self, rows: usize) -> Self {
        self.text.rows = Some(rows);
        self
    }

    /// How a row is cut into cells.
    pub fn split(mut self, split: Split) -> Self {
        self.text.split = Some(split);
        self
    }

    /// Whether what looks like row numbers and column rulers is cells.
    pub fn keep_labels(mut self, keep: bool) -> Self {
        self.text.keeps_labels = keep;
        self
    }

    /// Gives each of these characters a colour. The last call to name a character wins.
    pub fn color(mut self, characters: impl Into<String>, color: Color) -> Self {
        self.text.colors.push((characters.into(), color));
        self
    }

    /// The gradient for cells that are numbers.
    pub fn palette(mut self, palette: Palette) -> Self {
        self.text.palette = Some(palette);
        self
    }

    /// Whether a terminal's colour codes colour the cells.
    pub fn terminal_colors(mut self, keep: bool) -> Self {
        self.text.keeps_ansi = Some(keep);
        self
    }

    /// Where frames of different sizes lie.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Whether files are sorted by the numbers in their names, as they are by default.
    pub fn sort(self, sort: bool) -> Self {
        Self { keeps_order: !sort, ..self }
    }

    /// Stops reading after this frame, counting from 0, so a pipe may be endless.
    pub fn last_step(self, step: u64) -> Self {
        Self { last_step: Some(step), ..self }
    }

    /// The job that reads.
    pub fn job(self, job: Job) -> Self {
        Self { job, ..self }
    }

    /// Reads files, and the frames in folders. A name that does not exist may be a glob.
    ///
    /// # Errors
    /// If a file cannot be read or holds no frames, or text and pictures are mixed.
    pub fn open(&self, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Animation> {
        // Only the program takes `-` for standard input, and `@` for a list.
        let is_special = |path: &Path| files::is_stdin(path) || files::list_named_by(path).is_some();
        let plain = |path: &Path| Path::new(if is_special(path) { "." } else { "" }).join(path);
        let inputs: Vec<PathBuf> = inputs.into_iter().map(|input| plain(input.as_ref())).collect();
        self.with_notes(|job| self.read_files(&self.find(&inputs, job)?, job))
    }

    /// Reads a stream of text or of pictures, such as another program's output.
    ///
    /// # Errors
    /// As for [`Input::open`].
    pub fn read(&self, bytes: impl Read + Send + 'static) -> Result<Animation> {
        self.with_notes(|job| self.read_all(Opened::peek("the input", Box::new(bytes), None)?, &[], job))
    }

    fn with_notes(&self, read: impl FnOnce(&Job) -> Result<Recorded>) -> Result<Animation> {
        let (job, notes) = self.job.keeping_notes();
        let mut reel = read(&job)?;
        reel.plan.notes = notes.take().into();
        Ok(Animation::new(reel))
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.text.rows {
            Some(rows) if !(1..=MOST_ROWS).contains(&rows) => {
                Err(Error::parameter(format!("{ROWS} must be from 1 to {}", grouped(MOST_ROWS))))
            }
            _ => Ok(()),
        }
    }

    /// The files that `inputs` name, in order.
    pub(crate) fn find(&self, inputs: &[PathBuf], job: &Job) -> Result<Vec<PathBuf>> {
        self.check()?;
        let mut paths = files::expand(inputs, numbering::sort, job)?;
        if !self.keeps_order {
            let is_listed = inputs.iter().any(|input| files::list_named_by(input).is_some());
            if is_listed && numbering::first_out_of_order(&paths).is_some() {
                job.note(format!("the listed files were sorted by number; {NO_SORT} keeps the list's order"));
            }
            numbering::sort(&mut paths);
            numbering::doubt(&paths).into_iter().chain(numbering::gaps(&paths)).for_each(|note| job.note(note));
        }
        Ok(paths)
    }

    pub(crate) fn read_files(&self, paths: &[PathBuf], job: &Job) -> Result<Recorded> {
        let (first, rest) = paths.split_first().ok_or_else(|| Error::parameter("no file was named"))?;
        self.read_all(Opened::new(first)?, rest, job)
    }

    /// The first file says whether the frames are text or pictures.
    pub(crate) fn read_all(&self, first: Opened, rest: &[PathBuf], job: &Job) -> Result<Recorded> {
        self.check()?;
        let most = self.last_step.map(|last| last.min(u32::MAX.into()) as usize + 1);
        let reel = match first.is_picture {
            true => self.read_pictures(first, rest, most.unwrap_or(usize::MAX), job)?,
            false => self.read_text(first, rest, most, job)?,
        };
        if most.is_some_and(|most| reel.plan.frames < most) {
            job.note(format!("the input ends at frame {}, before the one given as {LAST_STEP}", reel.plan.frames - 1));
        }
        Ok(reel)
    }

    fn read_pictures(&self, first: Opened, rest: &[PathBuf], most: usize, job: &Job) -> Result<Recorded> {
        if let Some((setting, _)) = self.text_settings().0.first() {
            return Err(Error::parameter(format!("{setting} is for text, and {} is a picture", first.name)));
        }
        let files = std::iter::once(first.into_picture(rest.is_empty()));
        let files = files.chain(rest.iter().map(|path| files::picture(path))).collect::<Result<Vec<_>>>()?;
        pictures::read(&files, most, self.align, job)
    }

    fn read_text(&self, first: Opened, rest: &[PathBuf], most: Option<usize>, job: &Job) -> Result<Recorded> {
        let (mut reader, first_name) = (TextReader::new(TextOptions { most, ..self.text.clone() }), first.name.clone());
        for opened in std::iter::once(Ok(first)).chain(rest.iter().map(|path| Opened::new(path))) {
            let Opened { name, bytes, is_picture, path } = opened?;
            if is_picture {
                let fault = format!("{name} is a picture, and {first_name} is not; give frames of one kind");
                return Err(Error::input(fault));
            }
            reader.read(&name, bytes, path.is_none(), job)?;
        }
        reader.finish(self.align, job)
    }

    pub(crate) fn settings(&self) -> Given {
        let align = Some(self.align).filter(|&align| align != Align::default());
        self.text_settings().with(ALIGN, align).switch(NO_SORT, self.keeps_order)
    }

    fn text_settings(&self) -> Given {
        let text = &self.text;
        Given::default()
            .switch(LITERAL, text.is_literal)
            .with(SEPARATOR, &text.separator)
            .with(ROWS, text.rows)
            .with(SPLIT, text.split)
            .switch(KEEP_LABELS, text.keeps_labels)
            .with(COLOR, text.colors.iter().map(|(characters, color)| format!("{characters}={color}")))
            .with(PALETTE, &text.palette)
            .with(ANSI, text.keeps_ansi.map(|keeps| if keeps { "keep" } else { "ignore" }))
    }
}
