//! The frames that [`Recorder::add`](crate::Recorder::add) takes, with their marks, layers,
//! panels, series, captions and pauses.
//!
//! Nothing about them is guessed. They go to the same stores as the arrays, tables and places that
//! are read from files, and so get the same colours.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::frame::{Array, Bytes, Cells, Frame, GridSize};
use super::letters::Letters;
use crate::input::Input;
use crate::input::align::Align;
use crate::input::arrays::{Axes, ColorFrames, shape_fault};
use crate::input::coloring::{Blanks, options_for};
use crate::input::layers::{Layers, check_layers};
use crate::input::marks::{Marks, check_marks};
use crate::input::numbers::{Element, Field, Lattice, Store};
use crate::input::options::ReadOptions;
use crate::input::reel::Recorded;
use crate::input::runs::Runs;
use crate::input::timing::FileTiming;
use crate::model::symbol::{glyphs, stands_alone};
use crate::model::{Error, Job, Plot, Result, grouped, words};
use crate::settings::HOLD;

const LONGEST_HOLD: Duration = Duration::from_secs(24 * 60 * 60);

/// What all the frames of a run must share.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Numbers,
    Colors,
    Text,
    Places,
    PlacedText,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Numbers => "a grid of numbers",
            Self::Colors => "a colour picture",
            Self::Text => "a grid of text",
            Self::Places => "places",
            Self::PlacedText => "places with text",
        }
    }

    fn is_placed(self) -> bool {
        matches!(self, Self::Places | Self::PlacedText)
    }
}

pub struct AddedFrames {
    /// It is `None` until a frame has a cell, since an empty list suits any kind of places.
    kind: Option<Kind>,
    /// The frames of every kind but colours. A cell of text is kept as its number in `letters`.
    fields: Store,
    pictures: ColorFrames,
    letters: Letters,
    marks: Marks,
    layers: Layers,
    runs: Runs,
    plot: Plot,
    /// The holds, by the index of their frames.
    pauses: BTreeMap<usize, Duration>,
    timing: FileTiming,
    has_captions: bool,
}

impl AddedFrames {
    pub fn new(job: &Job) -> Self {
        Self {
            kind: None,
            fields: Store::new(job),
            pictures: ColorFrames::new(job),
            letters: Letters::default(),
            marks: Marks::new(job),
            layers: Layers::new(job),
            runs: Runs::default(),
            plot: Plot::default(),
            pauses: BTreeMap::new(),
            timing: FileTiming::default(),
            has_captions: false,
        }
    }

    pub fn len(&self) -> usize {
        self.fields.len() + self.pictures.len()
    }

    /// The frames so far of the run with this `label`.
    pub fn steps_of(&self, label: &str) -> usize {
        self.runs.turn(Some(label), 0).map_or(0, |turn| turn.step)
    }

    /// A frame that is refused leaves no trace.
    pub fn add(&mut self, frame: Frame, options: &ReadOptions, job: &Job) -> Result<()> {
        let turn = self.runs.turn(frame.panel.as_deref(), self.len())?;
        check_hold(frame.hold)?;
        let cells = frame.cells?;
        let mut size = None;
        if !frame.marks.is_empty() || !frame.layers.is_empty() {
            size = size_of_grid(&cells, options, job)?;
            check_layers(&frame.layers, size)?;
        }
        if let Some(size) = size {
            check_marks(&frame.marks, size)?;
        }
        self.plot.check_room_for(&frame.plotted)?;

        let index = self.len();
        self.add_cells(cells, &frame.caption, options, job)?;
        self.marks.push(frame.marks, size)?;
        self.layers.push(index, turn.previous, frame.layers, size)?;
        if let Some(label) = &frame.panel {
            self.runs.push(label, index);
        }
        self.plot.push(turn.step, &frame.plotted);
        self.has_captions |= !frame.caption.is_empty();
        if let Some(hold) = frame.hold {
            self.pauses.insert(index, hold);
        }
        if let Some(playback) = frame.playback {
            self.timing.push(index, playback.delay, playback.plays);
        }
        Ok(())
    }

    fn add_cells(
        &mut self,
        cells: Cells,
        caption: &str,
        options: &ReadOptions,
        job: &Job,
    ) -> Result<()> {
        match cells {
            Cells::Array(array) => {
                check_length(&array)?;
                if options.lists_places() {
                    self.add_places(Kind::Places, places_in(&array)?, caption)
                } else {
                    self.add_array(&array, caption, options, job)
                }
            }
            Cells::Numbers(field) => {
                self.check_kind(Kind::Numbers)?;
                self.kind = Some(Kind::Numbers);
                self.fields.push_field(field, caption)
            }
            Cells::Lines(lines) => self.add_lines(&lines, caption),
            Cells::Characters { width, characters } => {
                let height = characters.len() / width;
                self.add_characters(GridSize { width, height }, &characters, caption)
            }
            Cells::Words(rows) => {
                let rows = rows.iter().map(|row| row.iter().map(Cow::as_ref));
                self.add_text(rows, caption)
            }
            Cells::Places(places) => self.add_places(Kind::Places, places, caption),
            Cells::PlacedWords(cells) => self.add_placed_words(&cells, caption),
        }
    }

    fn add_array(
        &mut self,
        array: &Array,
        caption: &str,
        options: &ReadOptions,
        job: &Job,
    ) -> Result<()> {
        let element = array.element;
        let axes = Axes::of_frame(&array.shape, options, job)?;
        let kind = if axes.channels == 1 {
            Kind::Numbers
        } else {
            Kind::Colors
        };
        self.check_kind(kind)?;
        if kind == Kind::Numbers {
            match &array.bytes {
                Bytes::Shared(bytes) => {
                    self.fields
                        .share(element, axes.size, bytes.clone(), caption)?
                }
                Bytes::Passing(bytes) => self.fields.push(element, axes.size, bytes, caption)?,
            }
        } else {
            let pixels = axes.in_rows(&array.bytes, element.size(), false);
            self.pictures
                .push(element, &axes, &pixels, caption, options)?;
        }
        self.kind = Some(kind);
        Ok(())
    }

    fn add_lines(&mut self, lines: &[Cow<str>], caption: &str) -> Result<()> {
        let mut characters = Vec::new();
        let mut size = GridSize::default();
        for line in lines {
            let start = characters.len();
            if line.is_ascii() {
                characters.extend(line.bytes().map(char::from));
            } else {
                characters.extend(line.chars());
                // Where characters may join into one cell, the rows need the slower search.
                if !characters[start..].iter().copied().all(stands_alone) {
                    return self.add_text(lines.iter().map(|line| glyphs(line)), caption);
                }
            }
            size.add_row(characters.len() - start)?;
        }
        self.add_characters(size, &characters, caption)
    }

    fn add_text<'a>(
        &mut self,
        rows: impl Iterator<Item: Iterator<Item = &'a str>>,
        caption: &str,
    ) -> Result<()> {
        self.check_kind(Kind::Text)?;
        let mut cells = Vec::new();
        let mut size = GridSize::default();
        for row in rows {
            let before = cells.len();
            cells.extend(row);
            size.add_row(cells.len() - before)?;
        }
        let (element, values) = Element::narrowest(&self.letters.values(&cells)?);
        self.add_letters(size, element, &values, caption)
    }

    fn add_characters(&mut self, size: GridSize, characters: &[char], caption: &str) -> Result<()> {
        self.check_kind(Kind::Text)?;
        let (element, values) = self.letters.values_of_characters(characters)?;
        self.add_letters(size, element, &values, caption)
    }

    /// Adds a grid of text, as the `values` that `letters` gave for its cells.
    fn add_letters(
        &mut self,
        size: GridSize,
        element: Element,
        values: &[u8],
        caption: &str,
    ) -> Result<()> {
        if values.is_empty() {
            return Err(Error::input("it has no cells"));
        }
        self.fields
            .push(element, (size.width, size.height), values, caption)?;
        self.kind = Some(Kind::Text);
        Ok(())
    }

    fn add_placed_words(&mut self, cells: &[([f64; 2], Cow<str>)], caption: &str) -> Result<()> {
        self.check_kind(Kind::PlacedText)?;
        let words: Vec<&str> = cells.iter().map(|(_, word)| word.as_ref()).collect();
        let values = self.letters.values(&words)?;
        let mut numbers = Vec::with_capacity(3 * cells.len());
        for (&([x, y], _), value) in cells.iter().zip(values) {
            numbers.extend([x, y, value.into()]);
        }
        let places = Field {
            width: 3,
            height: cells.len(),
            numbers,
        };
        self.add_places(Kind::PlacedText, places, caption)
    }

    fn add_places(&mut self, kind: Kind, places: Field, caption: &str) -> Result<()> {
        let follows_grids = self.kind.is_some_and(|known| !known.is_placed());
        if places.height > 0 || follows_grids {
            self.check_kind(kind)?;
            self.kind = Some(kind);
        }
        self.fields.push_field(places, caption)
    }

    fn check_kind(&self, kind: Kind) -> Result<()> {
        let known = match self.kind {
            Some(known) => known,
            // Frames of no known kind are empty lists of places, which no grid may follow.
            None if self.len() > 0 && !kind.is_placed() => Kind::Places,
            None => kind,
        };
        if known == kind {
            return Ok(());
        }
        let fault = format!(
            "it is {}, and each frame before it is {}",
            kind.noun(),
            known.noun()
        );
        Err(Error::input(fault).remedy("give frames of one kind"))
    }

    /// Settles the canvas and the colours. There must be a frame.
    pub fn finish(self, input: &Input, job: &Job) -> Result<Recorded> {
        if self.kind.is_none() && self.marks.is_empty() {
            return Err(Error::input("no frame has a cell"));
        }
        let has_plot = !self.plot.series.is_empty();
        let options = &ReadOptions {
            has_plain_ground: input.options.has_plain_ground || has_plot || !self.runs.is_empty(),
            ..input.options.clone()
        };
        let kind = self.kind.unwrap_or(Kind::Places);
        if !options.has_volumes() {
            self.note_other_meanings(kind, job)?;
        }
        let lattice = if kind.is_placed() {
            Some(self.lattice(options, job)?)
        } else {
            None
        };

        let (mut recording, mut legend) = match kind {
            Kind::Colors => {
                let pictures = self.pictures.finish(options, job)?;
                (pictures.recording, pictures.counts.legend())
            }
            Kind::Text => {
                let options = options_for(self.fields.recording(), options);
                let (legend, numbering) = self.letters.legend(Blanks::Cells, &options, job)?;
                (self.fields.numbered(None, numbering, job), legend)
            }
            Kind::PlacedText => {
                let (legend, numbering) = self.letters.legend(Blanks::Gaps, options, job)?;
                (
                    self.fields.numbered(lattice.clone(), numbering, job),
                    legend,
                )
            }
            Kind::Numbers | Kind::Places => {
                let (legend, numbering) = self.fields.measure(lattice.as_deref(), options, job)?;
                (
                    self.fields.numbered(lattice.clone(), numbering, job),
                    legend,
                )
            }
        };
        let has_tints = self.marks.has_tints();
        recording.overlay = self.marks.finish(&mut legend, lattice, job)?;

        let align = match kind {
            Kind::Colors => input.alignment().or(Align::Center),
            Kind::Text | Kind::PlacedText => input.align.or(Align::TopLeft),
            // One run is no earlier view of another, to be laid where they overlap best.
            Kind::Numbers if !self.runs.is_empty() => input.align.or(Align::TopLeft),
            Kind::Numbers => input.alignment(),
            Kind::Places => input.align,
        };
        let mut reel = Recorded::new(recording, legend, align, job)?;
        reel.plan.is_captioned = self.has_captions;
        reel.plan.sizing.even_cells = kind != Kind::Colors && align != Align::Fill;
        reel.plan.pace.pauses = self.pauses;
        reel.plan.has_layers = has_tints;
        reel.plan.plot = self.plot.finished();
        self.timing.set_pace(&mut reel.plan);
        let reel = self.layers.over(reel, options.trails.unwrap_or(0), job)?;
        Ok(self.runs.side_by_side(reel))
    }

    /// Tells the user if the frames look as if they were meant in another way.
    fn note_other_meanings(&self, kind: Kind, job: &Job) -> Result<()> {
        let (_, height) = self.fields.recording().largest();
        if kind == Kind::Text && self.len() > 1 && height == 1 {
            job.note(
                words!("each frame is one row of text")
                    .remedy("if they are the rows of one frame, give them as a list"),
            );
        }
        if kind == Kind::Numbers
            && let Some(note) = self.fields.hint_at_places()?
        {
            job.note(note);
        }
        Ok(())
    }

    /// The cells of a canvas that holds every place and every mark.
    fn lattice(&self, options: &ReadOptions, job: &Job) -> Result<Arc<Lattice>> {
        let mut places = self.fields.places(job)?;
        self.marks.each_place(job, |place| places.include(place))?;
        Ok(Arc::new(places.lattice(options, job)?))
    }
}

fn check_hold(hold: Option<Duration>) -> Result<()> {
    match hold {
        Some(Duration::ZERO) => Err(Error::parameter(words!("{} must be more than 0", HOLD))),
        Some(hold) if hold > LONGEST_HOLD => Err(Error::limit(words!(
            "{} is past the limit of 24 hours",
            HOLD
        ))),
        _ => Ok(()),
    }
}

/// The columns and rows of a grid. A list of places has none, and nor has a grid with no cells.
fn size_of_grid(cells: &Cells, options: &ReadOptions, job: &Job) -> Result<Option<(usize, usize)>> {
    Ok(match cells {
        Cells::Array(_) if options.lists_places() => None,
        Cells::Array(array) => Some(Axes::of_frame(&array.shape, options, job)?.size),
        Cells::Numbers(field) => Some((field.width, field.height)),
        Cells::Lines(rows) => rows.first().map(|row| (glyphs(row).count(), rows.len())),
        Cells::Characters { width, characters } => Some((*width, characters.len() / width)),
        Cells::Words(rows) => rows.first().map(|row| (row.len(), rows.len())),
        Cells::Places(_) | Cells::PlacedWords(_) => None,
    })
}

/// Fails unless the array has just the bytes that its shape needs.
pub(super) fn check_length(array: &Array) -> Result<()> {
    let item = array.element.size() as u64;
    let needed = array
        .shape
        .iter()
        .try_fold(item, |bytes, &side| bytes.checked_mul(side));
    if needed != Some(array.bytes.len() as u64) {
        let fault = format!("does not have {} bytes", grouped(array.bytes.len()));
        return Err(shape_fault(&array.shape, fault));
    }
    Ok(())
}

/// Takes the rows of an array for places.
fn places_in(array: &Array) -> Result<Field> {
    let [count, width @ (2 | 3)] = array.shape[..] else {
        let fault = "is no list of places, which has rows of x, y and perhaps a value";
        return Err(shape_fault(&array.shape, fault));
    };
    Ok(field_of(array, count, width))
}

/// The numbers of an array that has so many `rows` and `columns`.
pub fn field_of(array: &Array, rows: u64, columns: u64) -> Field {
    Field {
        width: columns as usize,
        height: rows as usize,
        numbers: array.element.decode(&array.bytes),
    }
}
