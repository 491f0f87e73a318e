//! Picture files as frames. Files are decoded in parallel, and only the rows and columns that are
//! wanted are kept.

mod canvas;
mod file;
mod format;
mod greys;
mod part;
mod readers;
mod rows;
mod samples;
mod sink;
mod stream;

use std::ops::ControlFlow;

pub use file::PictureFile;
pub use format::{PictureFormat, SIGNATURE_BYTES};
pub use rows::{Keep, Shot, raster_of_image};
pub use sink::check_size;

use self::greys::RunSpan;
use super::align::Align;
use super::legend::ColorCounts;
use super::numbers::{Element, Store};
use super::options::ReadOptions;
use super::packed::Packed;
use super::raster::Raster;
use super::recording::Recording;
use super::reel::Recorded;
use super::spool::check_pipe;
use super::timing::FileTiming;
use crate::model::{Color, Error, Job, Notes, Palette, Result, words};
use crate::settings::{FILL_ALIGN, LOG, PALETTE, RANGE};

/// Decodes `files` and hands on their frames in order, with the index of the file, until `consume`
/// has had enough.
///
/// `keep` chooses pixels by a file's index and size. `prepare` runs on any thread, and `consume` on
/// this one.
pub fn decode_all<T: Send>(
    files: &[PictureFile],
    job: &Job,
    keep: impl Fn(usize, (usize, usize)) -> Result<Keep> + Sync,
    prepare: impl Fn(usize, Shot) -> Result<T> + Sync,
    mut consume: impl FnMut(usize, T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let stage = job.stage("reading pictures", Some(files.len() as u64));
    let decode = |index: usize, each: &mut dyn FnMut(Shot) -> Result<ControlFlow<()>>| {
        let file = &files[index];
        let decoded = file
            .open(job)
            .and_then(|bytes| stream::each_shot(bytes, job, &|size| keep(index, size), each));
        decoded.map_err(|error| file.take_fault().unwrap_or(error).at(file.name()))
    };
    // A file of several frames is left to the consumer, which need not hold them all.
    let single = |index| {
        let mut shots = Vec::new();
        let notes = decode(index, &mut |shot| {
            shots.push(shot);
            Ok(if shots.len() > 1 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        let only = shots.pop().filter(|_| shots.is_empty());
        let prepared = only.map(|shot| prepare(index, shot)).transpose();
        Ok((
            index,
            prepared.map_err(|error| error.at(files[index].name()))?,
            notes,
        ))
    };
    let noted = Notes::default();
    job.map_ordered(files.len(), single, |(index, only, notes)| {
        let notes = match only {
            Some(frame) => consume(index, frame).map(|_| notes)?,
            None => {
                let mut copied = 0;
                decode(index, &mut |shot| {
                    job.check()?;
                    let copied_before = copied;
                    copied = files[index].copied();
                    check_pipe(copied_before..copied, job)?;
                    consume(index, prepare(index, shot)?)
                })?
            }
        };
        // What is true of one file is often true of a thousand, so only the first is named.
        for note in notes.iter().filter(|note| noted.add(note)) {
            job.note(note.clone().at(files[index].name()));
        }
        stage.advance(1)
    })
}

/// A raster of colours, ready for [`Pictures::push`].
pub struct Prepared {
    frame: Packed,
    counts: ColorCounts,
}

impl Prepared {
    pub fn of(raster: &Raster) -> Result<Self> {
        Ok(Self {
            frame: Packed::of(raster)?,
            counts: ColorCounts::of(raster),
        })
    }
}

/// A recording whose values are colours.
pub struct Pictures {
    pub recording: Recording,
    pub counts: ColorCounts,
}

impl Pictures {
    pub fn new(job: &Job) -> Self {
        Self {
            recording: Recording::new(job),
            counts: ColorCounts::default(),
        }
    }

    pub fn push(&mut self, prepared: Prepared, caption: &str) -> Result<()> {
        self.counts.add(prepared.counts);
        self.recording.push(&prepared.frame, caption)
    }

    pub fn finish(self, align: Align, job: &Job) -> Result<Recorded> {
        Recorded::new(
            self.recording,
            self.counts.legend(),
            align.or(Align::Center),
            job,
        )
    }
}

/// A frame of a file, as colours or as numbers.
enum Decoded {
    Colors(Prepared),
    Greys {
        size: (usize, usize),
        element: Element,
        bytes: Vec<u8>,
    },
}

impl Decoded {
    fn of(shot: &Shot, options: &ReadOptions) -> Result<Self> {
        match &shot.greys {
            Some(greys) => Ok(Self::of_greys(shot.size, greys)),
            None if options.draws_voxels() => Err(Error::input(
                "voxels are made of numbers or grey pictures, and this one is in colour",
            )),
            None if options.has_scale() => Err(Error::parameter(words!(
                "{}, {} and {} are for numbers and grey pictures, and this one is in colour",
                PALETTE,
                RANGE,
                LOG
            ))),
            None => Prepared::of(&shot.raster).map(Self::Colors),
        }
    }

    /// Most greys fit in half the room.
    fn of_greys(size: (usize, usize), greys: &[f64]) -> Self {
        if greys
            .iter()
            .all(|&grey| f64::from(grey as f32) == grey || grey.is_nan())
        {
            let bytes = greys
                .iter()
                .flat_map(|&grey| (grey as f32).to_le_bytes())
                .collect();
            Self::Greys {
                size,
                element: Element::F32,
                bytes,
            }
        } else {
            let bytes = greys.iter().flat_map(|grey| grey.to_le_bytes()).collect();
            Self::Greys {
                size,
                element: Element::F64,
                bytes,
            }
        }
    }
}

/// The frames of `files`, with the timing of those that are animated. Given a scale, they are
/// fields of numbers. So are deep greys that 8 bits would not tell apart, which then run from black
/// to white.
pub fn read(
    files: &[PictureFile],
    options: &ReadOptions,
    align: Align,
    job: &Job,
) -> Result<Recorded> {
    let mut span = RunSpan::default();
    if options.has_scale() {
        return read_as_told(files, options, align, &mut span, job);
    }
    // The notes of a first reading hold only if it is the one that is kept.
    let (trial, notes) = job.keeping_notes();
    let reel = read_as_told(files, options, align, &mut span, &trial)?;
    if !span.is_lost_at_8_bits() {
        for note in notes.take() {
            job.note(note);
        }
        return Ok(reel);
    }
    drop(reel);
    // A gradient from just black to white would crowd the darkest greys together.
    let palette = Some(Palette::new(
        (0..=255).map(|grey| Color::rgb(grey, grey, grey)),
    )?);
    let stretched = ReadOptions {
        palette,
        range: options.range.or(Some((None, None))),
        ..options.clone()
    };
    read_as_told(files, &stretched, align, &mut span, job)
}

fn read_as_told(
    files: &[PictureFile],
    options: &ReadOptions,
    align: Align,
    span: &mut RunSpan,
    job: &Job,
) -> Result<Recorded> {
    let mut pictures = Pictures::new(job);
    let mut file_timing = FileTiming::default();
    let most = options.most.unwrap_or(usize::MAX);
    let greys = options.has_scale();
    let mut fields = Store::new(job);
    let prepare = |_, shot: Shot| Ok((Decoded::of(&shot, options)?, shot.timing, shot.deep_greys));
    decode_all(
        &files[..most.min(files.len())],
        job,
        |_, _| {
            Ok(Keep {
                greys,
                ..Keep::default()
            })
        },
        prepare,
        |index, (frame, timing, deep_greys)| {
            let count = pictures.recording.len() + fields.len();
            if count == most {
                return Ok(ControlFlow::Break(()));
            }
            span.see(deep_greys);
            // Among several files, a delay of 0 is that of a still GIF, and sets no pace.
            if let Some((delay, plays)) =
                timing.filter(|(delay, _)| !delay.is_zero() || files.len() == 1)
            {
                file_timing.push(count, delay, plays);
            }
            let name = match &files[index] {
                PictureFile::Path(path) if files.len() > 1 => {
                    path.file_stem().unwrap_or_default().to_string_lossy()
                }
                _ => "".into(),
            };
            match frame {
                Decoded::Colors(frame) => pictures.push(frame, &name)?,
                Decoded::Greys {
                    size,
                    element,
                    bytes,
                } => fields.push(element, size, &bytes, &name)?,
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    let recording = if greys {
        fields.recording()
    } else {
        &pictures.recording
    };
    let (width, height) = recording.largest();
    if recording.sizes_differ() && align == Align::Auto {
        job.note(
            words!("the pictures differ in size, so they are centred on {width}x{height} pixels")
                .remedy(words!("{} scales each up", FILL_ALIGN)),
        );
    }
    let mut reel = match greys {
        true => fields.finish(options, align.or(Align::Center), job)?,
        false => pictures.finish(align, job)?,
    };
    reel.plan.sizing.even_cells = false;
    file_timing.set_pace(&mut reel.plan);
    Ok(reel)
}
