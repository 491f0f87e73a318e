//! Frames that a program in another language hands over one by one, with marks, captions and
//! pauses.
//!
//! Nothing is guessed. They go to the same stores as arrays, tables and places that are read from
//! files, and so get the same colours.

mod frame;
mod letters;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

pub use self::frame::{Cells, Frame, Playback};
use self::letters::Letters;
use super::Input;
use super::align::Align;
use super::arrays::{Axes, ColorFrames, element_named, shape_fault};
use super::coloring::options_for;
use super::marks::Marks;
use super::numbers::{Element, Field, Store, hints};
use super::reel::Recorded;
use super::timing::FileTiming;
use crate::model::symbol::glyphs;
use crate::model::{Error, Job, Result, grouped, words};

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

pub struct Feed {
    input: Input,
    job: Job,
    /// Until a frame has a cell, any kind of places will do.
    kind: Option<Kind>,
    fields: Store,
    pictures: ColorFrames,
    letters: Letters,
    marks: Marks,
    pauses: BTreeMap<usize, Duration>,
    timing: FileTiming,
    has_captions: bool,
}

impl Feed {
    pub fn new(input: Input, job: &Job) -> Result<Self> {
        input.check()?;
        let (kind, fields, pictures, letters, marks, pauses, timing) = Default::default();
        Ok(Self {
            input,
            job: job.clone(),
            kind,
            fields,
            pictures,
            letters,
            marks,
            pauses,
            timing,
            has_captions: false,
        })
    }

    /// Takes the frames to come with other settings.
    pub fn revise(&mut self, input: Input) -> Result<()> {
        input.check()?;
        self.input = input;
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.fields.len() + self.pictures.len()
    }

    pub fn has_captions(&self) -> bool {
        self.has_captions
    }

    /// Whether the first axis of an array of three counts frames. Its `bytes` matter only if its
    /// last axis could be colours, and may otherwise be left out.
    pub fn is_stack(&self, dtype: &str, shape: [u64; 3], bytes: &[u8]) -> Result<bool> {
        let axes = Axes::of_array(
            &shape,
            element_named(dtype)?,
            bytes,
            &self.input.options,
            &self.job,
        )?;
        axes.note
            .clone()
            .into_iter()
            .for_each(|note| self.job.note(note));
        Ok(axes.channels == 1 && axes.frames == shape[0])
    }

    /// A frame that is refused leaves no trace.
    pub fn add(
        &mut self,
        Frame {
            cells,
            marks,
            caption,
            hold,
            playback,
        }: Frame,
    ) -> Result<()> {
        let (index, has_fractions) = (
            self.len(),
            marks
                .iter()
                .flat_map(|it| &it.1)
                .flatten()
                .any(|at| at.fract() != 0.0),
        );
        let size = self.add_cells(cells, caption, has_fractions)?;
        self.marks.push(&marks, size)?;
        self.has_captions |= !caption.is_empty();
        self.pauses.extend(hold.map(|hold| (index, hold)));
        if let Some(Playback { delay, plays }) = playback {
            self.timing.push(index, delay, plays);
        }
        Ok(())
    }

    /// Gives the size of a grid.
    fn add_cells(
        &mut self,
        cells: Cells,
        caption: &str,
        has_fractional_marks: bool,
    ) -> Result<Option<(usize, usize)>> {
        let is_grid = matches!(
            cells,
            Cells::Array { .. } | Cells::Text(_) | Cells::Words(_)
        );
        if has_fractional_marks && is_grid && !self.input.options.lists_places() {
            return Err(Error::input("a mark lies between cells")
                .remedy("give whole numbers for its x and y"));
        }
        let (kind, width, numbers) = match cells {
            Cells::Array {
                dtype,
                shape,
                bytes,
            } => return self.add_array(dtype, shape, bytes, caption),
            Cells::Text(rows) => {
                return self
                    .add_text(rows.iter().map(|row| glyphs(row)), caption)
                    .map(Some);
            }
            Cells::Words(rows) => {
                return self
                    .add_text(
                        rows.iter().map(|row| row.iter().map(String::as_str)),
                        caption,
                    )
                    .map(Some);
            }
            Cells::Places(places) => (Kind::Places, 2, places.as_flattened().into()),
            Cells::PlacedNumbers(cells) => (
                Kind::Places,
                3,
                cells.iter().flat_map(|&([x, y], it)| [x, y, it]).collect(),
            ),
            Cells::PlacedWords(cells) => {
                self.check_kind(Kind::PlacedText)?;
                let values = self
                    .letters
                    .values(&cells.iter().map(|(_, word)| &word[..]).collect::<Vec<_>>())?;
                (
                    Kind::PlacedText,
                    3,
                    cells
                        .iter()
                        .zip(values)
                        .flat_map(|(&([x, y], _), it)| [x, y, it.into()])
                        .collect(),
                )
            }
        };
        self.add_places(
            kind,
            Field {
                width,
                height: Vec::len(&numbers) / width,
                numbers,
            },
            caption,
        )
    }

    fn add_places(
        &mut self,
        kind: Kind,
        places: Field,
        caption: &str,
    ) -> Result<Option<(usize, usize)>> {
        if places.height > 0 || self.kind.is_some_and(|known| !known.is_placed()) {
            self.check_kind(kind)?;
            self.kind = Some(kind);
        }
        self.fields.push_field(places, caption).map(|()| None)
    }

    fn add_array(
        &mut self,
        dtype: &str,
        shape: &[u64],
        bytes: &[u8],
        caption: &str,
    ) -> Result<Option<(usize, usize)>> {
        let (element, options) = (element_named(dtype)?, &self.input.options);
        let refusal = |fault: &str| Err(shape_fault(shape, fault));
        if shape
            .iter()
            .try_fold(element.size() as u64, |all, &side| all.checked_mul(side))
            != Some(bytes.len() as u64)
        {
            return refusal(&format!("does not have {} bytes", grouped(bytes.len())));
        }
        let axes = match *shape {
            [count, width @ (2 | 3)] if options.lists_places() => {
                let places = Field {
                    width: width as usize,
                    height: count as usize,
                    numbers: element.decode(bytes),
                };
                return self.add_places(Kind::Places, places, caption);
            }
            _ if options.lists_places() => {
                return refusal("is no list of places, which has rows of x, y and perhaps a value");
            }
            _ => Axes::of_frame(shape, options, &self.job)?,
        };
        let kind = if axes.channels == 1 {
            Kind::Numbers
        } else {
            Kind::Colors
        };
        self.check_kind(kind)?;
        if kind == Kind::Numbers {
            self.fields.push(element, axes.size, bytes, caption)?;
        } else {
            self.pictures.push(
                element,
                &axes,
                &axes.in_rows(bytes, element.size(), false),
                caption,
                options,
            )?;
        }
        self.kind = Some(kind);
        Ok(Some(axes.size))
    }

    fn add_text<'a>(
        &mut self,
        rows: impl Iterator<Item: Iterator<Item = &'a str>>,
        caption: &str,
    ) -> Result<(usize, usize)> {
        self.check_kind(Kind::Text)?;
        let (mut cells, mut size) = (Vec::new(), (0, 0));
        for row in rows {
            cells.extend(row);
            let width = cells.len() - size.0 * size.1;
            if size.1 > 0 && width != size.0 {
                let (row, first) = (size.1, size.0);
                return Err(Error::input(format!(
                    "the rows are ragged: row {row} has {width} cells, and row 0 has {first}"
                )));
            }
            size = (width, size.1 + 1);
        }
        if cells.is_empty() {
            return Err(Error::input("it has no cells"));
        }
        let (element, bytes) = Element::narrowest(&self.letters.values(&cells)?);
        self.fields.push(element, size, &bytes, caption)?;
        self.kind = Some(Kind::Text);
        Ok(size)
    }

    fn check_kind(&self, kind: Kind) -> Result<()> {
        let empty_places = (self.len() > 0 && !kind.is_placed()).then_some(Kind::Places);
        match self.kind.or(empty_places).filter(|&known| known != kind) {
            Some(known) => Err(Error::input(format!(
                "it is {}, and each frame before it is {}",
                kind.noun(),
                known.noun()
            ))
            .remedy("give frames of one kind")),
            None => Ok(()),
        }
    }

    /// `input` has the settings that this was last given, and what the output adds to them.
    pub fn finish(self, input: &Input, job: &Job) -> Result<Recorded> {
        let (options, kind) = (&input.options, self.kind.unwrap_or(Kind::Places));
        if self.len() == 0 {
            return Err(Error::input("there are no frames").remedy("give at least one"));
        }
        if self.kind.is_none() && self.marks.is_empty() {
            return Err(Error::input("no frame has a cell"));
        }
        if kind == Kind::Text && self.len() > 1 && self.fields.recording().largest().1 == 1 {
            job.note(
                words!("each frame is one row of text")
                    .remedy("if they are the rows of one frame, give them as a list"),
            );
        }
        let mut lattice = None;
        if kind.is_placed() {
            let mut places = self.fields.places(job)?;
            self.marks.each_place(job, |place| places.include(place))?;
            lattice = Some(Arc::new(places.lattice(options.view, job)?));
        }
        let (mut recording, mut legend, align) = match kind {
            Kind::Colors => {
                let pictures = self.pictures.finish(options, job)?;
                (
                    pictures.recording,
                    pictures.counts.legend(),
                    input.align.or(Align::Center),
                )
            }
            Kind::Text | Kind::PlacedText => {
                let options = if kind.is_placed() {
                    options
                } else {
                    &options_for(self.fields.recording(), options)
                };
                let (legend, numbering) = self.letters.legend(kind.is_placed(), options, job)?;
                (
                    self.fields.numbered(lattice.clone(), numbering),
                    legend,
                    input.align.or(Align::TopLeft),
                )
            }
            Kind::Numbers | Kind::Places => {
                if kind == Kind::Numbers {
                    hints::places(&self.fields.field(0)?)
                        .into_iter()
                        .for_each(|note| job.note(note));
                }
                let (legend, numbering) = self.fields.measure(lattice.as_deref(), options, job)?;
                (
                    self.fields.numbered(lattice.clone(), numbering),
                    legend,
                    input.align,
                )
            }
        };
        recording.overlay = self.marks.finish(&mut legend, lattice, job)?;
        let mut reel = Recorded::new(recording, legend, align, job)?;
        reel.plan.sizing.even_cells = kind != Kind::Colors && align != Align::Fill;
        (reel.plan.pace.pauses, reel.is_captioned) = (self.pauses, self.has_captions);
        self.timing.set_pace(&mut reel.plan);
        Ok(reel)
    }
}
