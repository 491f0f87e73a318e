//! NumPy's arrays as frames: `.npy` files and pipes of them, and `.npz` archives.
//!
//! An array is read a frame at a time. A lone file in the usual order is not even copied: its
//! frames stay where they are.

mod archive;
mod axes;
mod colors;
mod columns;
mod header;
mod whole;

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

pub use self::axes::{Axes, shape_fault};
pub use self::colors::ColorFrames;
use self::columns::Columns;
use self::header::Header;
pub use self::header::element_named;
pub use self::whole::WholeArray;
use super::align::Align;
use super::numbers::{Element, Store, Using};
use super::options::ReadOptions;
use super::reel::Recorded;
use super::spool::check_pipe;
use super::volume::Volume;
use crate::model::panics::{decoding, outside_decoder};
use crate::model::{Error, Job, Message, ReadSeek, Result, words};
use crate::settings::{ARRAY, AS_STACK};

/// Whether a file that starts so holds an array, or is an archive that may.
pub fn is_array(start: &[u8]) -> bool {
    start.starts_with(header::MAGIC) || archive::is_archive(start)
}

pub struct ArrayReader<'a> {
    options: &'a ReadOptions,
    job: &'a Job,
    fields: Store,
    pictures: ColorFrames,
    /// Any volumes, whose layers are the frames of `fields`.
    volumes: Vec<Volume>,
    is_pipe: bool,
    /// The bytes of all the frames so far.
    taken: u64,
    /// What was guessed of the first array that needed a guess.
    note: Option<Message>,
}

impl<'a> ArrayReader<'a> {
    pub fn new(options: &'a ReadOptions, job: &'a Job) -> Self {
        Self {
            options,
            job,
            fields: Store::new(job),
            pictures: ColorFrames::new(job),
            volumes: Vec::new(),
            is_pipe: false,
            taken: 0,
            note: None,
        }
    }

    pub fn wants_more(&self) -> bool {
        let frames = match self.volumes.len() {
            0 => self.fields.len() + self.pictures.len(),
            volumes => volumes,
        };
        self.options.most.is_none_or(|most| frames < most)
    }

    /// Notes that the next frames are the layers of a volume, if `axes` says so.
    fn begin_frame(&mut self, axes: &Axes, caption: &str) -> Result<()> {
        let first = self.fields.len();
        let follows_volumes = !self.volumes.is_empty();
        if first > 0 && follows_volumes != axes.depth.is_some() {
            return Err(
                Error::input("some arrays are volumes and some are flat").remedy("give one kind")
            );
        }
        if let Some(depth) = axes.depth {
            self.volumes
                .push(Volume::of_block(first, depth as usize, caption));
        }
        Ok(())
    }

    /// Reads one file or pipe. `file` has the same bytes, if they can be read again, and `caption`
    /// is for a file that is one of several.
    pub fn read(
        &mut self,
        bytes: impl Read,
        file: Option<Box<dyn ReadSeek>>,
        caption: Option<&str>,
    ) -> Result<()> {
        self.is_pipe = file.is_none();
        let mut bytes = BufReader::with_capacity(1 << 16, bytes);
        if archive::is_archive(bytes.fill_buf()?) {
            let wanted = self.options.array.as_deref();
            let job = self.job;
            let read_member = |name: Option<&str>, array: &mut dyn BufRead, length: u64| {
                outside_decoder(|| {
                    self.read_arrays(array, Some(length), caption.or(name).unwrap_or(""))
                })?;
                Ok(self.wants_more())
            };
            return decoding(|| archive::each_array(bytes, file, wanted, job, read_member));
        }
        if self.options.array.is_some() {
            return Err(Error::parameter(words!(
                "{} is for an .npz archive, and this array has no name",
                ARRAY
            )));
        }
        let Some(mut file) = file else {
            return self.read_arrays(&mut bytes, None, caption.unwrap_or(""));
        };
        let length = file.seek(SeekFrom::End(0))?;
        file.rewind()?;
        let header = Header::read(&mut file)?;
        if header.total_bytes() > length.into() {
            return Err(header.cut_off_error());
        }
        let axes = Axes::of(&header.shape, self.options, self.job)?;
        let is_only_array = caption.is_none() && header.total_bytes() == length.into();
        let is_numbers_in_rows = axes.channels == 1 && !header.is_by_columns;
        if is_only_array && is_numbers_in_rows {
            self.fields = Store::over(file, length, self.job);
            self.point_to_frames(&header, axes)
        } else {
            self.read_arrays(&mut bytes, Some(length), caption.unwrap_or(""))
        }
    }

    /// Notes where each frame lies in a file that is read in place.
    fn point_to_frames(&mut self, header: &Header, axes: Axes) -> Result<()> {
        let frame_bytes = (axes.numbers() * header.element.size()) as u64;
        let most = self.options.most.map_or(u64::MAX, |most| most as u64);
        for frame in 0..axes.frames.min(most) {
            self.begin_frame(&axes, "")?;
            for layer in 0..axes.layers() {
                let start = header.header_bytes + (frame * axes.layers() + layer) * frame_bytes;
                self.fields.point_to(header.element, axes.size, start, "")?;
            }
        }
        self.note = axes.note;
        Ok(())
    }

    /// Reads arrays that follow each other. `left` is the most bytes that there can be.
    fn read_arrays(
        &mut self,
        bytes: &mut dyn BufRead,
        mut left: Option<u64>,
        caption: &str,
    ) -> Result<()> {
        while self.wants_more() && !bytes.fill_buf()?.is_empty() {
            let header = Header::read(bytes)?;
            if let Some(left) = &mut left {
                if header.total_bytes() > u128::from(*left) {
                    return Err(header.cut_off_error());
                }
                *left -= header.total_bytes() as u64;
            }
            let axes = Axes::of(&header.shape, self.options, self.job)?;
            let is_first = caption.is_empty() && self.fields.len() + self.pictures.len() == 0;
            if axes.is_guessed_picture() && is_first {
                let mut all = Vec::new();
                bytes
                    .take((axes.numbers() * header.element.size()) as u64)
                    .read_to_end(&mut all)?;
                // The numbers of a lone array settle what its shape leaves open. One of several may
                // only be dark.
                let axes = match bytes.fill_buf()?.is_empty() {
                    true => {
                        Axes::of_array(&header.shape, header.element, &all, self.options, self.job)?
                    }
                    false => axes,
                };
                self.read_frames(&header, &axes, &mut &all[..], caption)?;
            } else {
                self.read_frames(&header, &axes, bytes, caption)?;
            }
        }
        Ok(())
    }

    fn read_frames(
        &mut self,
        header: &Header,
        axes: &Axes,
        bytes: &mut dyn Read,
        caption: &str,
    ) -> Result<()> {
        self.note = self.note.take().or(axes.note.clone());
        let caption = if axes.frames == 1 { caption } else { "" };
        let element = header.element;
        let job = self.job;
        let mut fill = |buffer: &mut [u8]| {
            job.check()?;
            bytes
                .read_exact(buffer)
                .map_err(|error| match error.kind() {
                    std::io::ErrorKind::UnexpectedEof => header.cut_off_error(),
                    _ => error.into(),
                })
        };
        let columns = header
            .is_by_columns
            .then(|| Columns::read(axes, element.size(), &mut fill, job))
            .transpose()?;
        let mut frame = vec![0; axes.numbers() * element.size()];
        let stage = job.stage("reading arrays", Some(axes.frames));
        for index in 0..axes.frames {
            if !self.wants_more() {
                break;
            }
            self.begin_frame(axes, caption)?;
            for layer in 0..axes.layers() {
                match &columns {
                    // In Fortran's order the first axis turns fastest.
                    Some(columns) => columns.fill(layer * axes.frames + index, &mut frame)?,
                    None => fill(&mut frame)?,
                }
                let rows = axes.in_rows(&frame, element.size(), header.is_by_columns);
                self.push(element, axes, &rows, caption)?;
            }
            stage.advance(1)?;
        }
        Ok(())
    }

    fn push(&mut self, element: Element, axes: &Axes, bytes: &[u8], caption: &str) -> Result<()> {
        let before = self.taken;
        self.taken += bytes.len() as u64;
        if self.is_pipe {
            check_pipe(before..self.taken, self.job)?;
        }
        if axes.channels == 1 {
            self.fields.push(element, axes.size, bytes, caption)?;
        } else {
            self.pictures
                .push(element, axes, bytes, caption, self.options)?;
        }
        match self.fields.len() > 0 && self.pictures.len() > 0 {
            true => Err(Error::input("some arrays are numbers and some are colours")
                .remedy("give one kind")
                .remedy(words!("give {}", AS_STACK))),
            false => Ok(()),
        }
    }

    pub fn finish(self, align: Align) -> Result<Recorded> {
        if let Some(note) = self.note {
            self.job.note(note);
        }
        if self.fields.len() == 0 {
            return self
                .pictures
                .finish(self.options, self.job)?
                .finish(align, self.job);
        }
        if !self.options.lists_places()
            && !self.options.has_volumes()
            && let Some(note) = self.fields.hint_at_places()?
        {
            self.job.note(note);
        }
        let fields = match self.options.using.as_deref() {
            Some(using) => {
                let using = Using::parse(using, self.options.has_volumes())?;
                self.fields.picked(&using, self.options.most, self.job)?
            }
            None => self.fields,
        };
        let mut reel = fields.finish(self.options, align, self.job)?;
        reel.volumes.extend(self.volumes);
        Ok(reel)
    }
}
