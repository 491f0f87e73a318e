//! ImageMagick's list of pictures, and its operators on it.
//!
//! Operators on single pictures are all known before any is read, so each is resized and recoloured as it is decoded,
//! and only the pixels that will show are ever held. Operators on the list then move numbers about. Only
//! recolouring after `-coalesce` has to wait, since it must see what shows through.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use super::geometry::{Resizer, Sides, enlarged, pixels_used};
use super::script::{Dispose, Operator, Script};
use crate::export::Format;
use crate::input::align::Align;
use crate::input::files;
use crate::input::pictures::{Pictures, Prepared, Shot, check_size, decode_all};
use crate::input::raster::{CLEAR, Raster, color_of, value_of};
use crate::input::reel::Recorded;
use crate::model::setting::{CLEAR_FIRST, COALESCE, POINT_RESIZE};
use crate::model::{Color, Error, Job, Result};

/// A picture in the list.
#[derive(Clone, Copy)]
struct Entry {
    /// Its place in the recording, which may hold it smaller than `size`.
    index: usize,
    size: Sides,
    size_in_file: Sides,
    ticks: u32,
    dispose: Dispose,
    is_opaque: bool,
    is_coalesced: bool,
}

pub struct Sequence {
    pictures: Pictures,
    entries: Vec<Entry>,
    /// The total plays of the first file.
    pub plays: u32,
}

/// The operators that reach the files of this group.
fn operators(script: &Script, group: usize) -> impl Iterator<Item = Operator> + Clone {
    script.groups[group..].iter().flat_map(|group| group.operators.iter().copied())
}

/// Each resizing of a picture of `size`: its method, and the size that it gives.
fn resizings(operators: impl Iterator<Item = Operator>, mut size: Sides) -> Vec<(Resizer, Sides)> {
    let resizing = |operator| match operator {
        Operator::Resize(Some(method), geometry) => {
            size = geometry.apply(size);
            Some((method, size))
        }
        _ => None,
    };
    operators.filter_map(resizing).collect()
}

fn recolored(raster: Raster, operator: Operator) -> Raster {
    let recolor = |change: &dyn Fn(Color) -> Color| {
        Raster::from_values(raster.width, raster.height, raster.values().map(|value| value_of(change(color_of(value)))))
    };
    match operator {
        Operator::Flatten(background) => {
            recolor(&|color| if color.is_opaque() { color } else { color.over(background) })
        }
        Operator::Negate => recolor(&|color| {
            let [red, green, blue, alpha] = color.to_rgba();
            Color::rgba(!red, !green, !blue, alpha)
        }),
        _ => raster,
    }
}

fn is_opaque(raster: &Raster) -> bool {
    raster.listed_values().iter().all(|&value| color_of(value).is_opaque())
}

impl Sequence {
    /// Reads `groups`, which are the files of each of the script's, and runs every operator.
    pub fn read(script: &Script, groups: &[Vec<PathBuf>], job: &Job) -> Result<Self> {
        let files = groups.iter().flatten().map(|path| files::picture(path)).collect::<Result<Vec<_>>>()?;
        let group_of: Vec<usize> =
            groups.iter().enumerate().flat_map(|(group, paths)| vec![group; paths.len()]).collect();
        let would_blend = AtomicBool::new(false);
        let keep = |file: usize, size: Sides| {
            let steps = resizings(operators(script, group_of[file]), size);
            let mut from = size;
            for &(method, to) in &steps {
                check_size(to, 1, job).map_err(|error| error.at("once resized"))?;
                would_blend.fetch_or(method.blends(std::mem::replace(&mut from, to), to), Ordering::Relaxed);
            }
            Ok(pixels_used(size, &steps))
        };
        let prepare = |file: usize, shot: Shot| {
            let (group, operators) = (&script.groups[group_of[file]], operators(script, group_of[file]));
            let raster = operators.clone().take_while(|&it| it != Operator::Coalesce).fold(shot.raster, recolored);
            let entry = Entry {
                index: 0,
                size: resizings(operators, shot.size).last().map_or(shot.size, |&(_, size)| size),
                size_in_file: shot.size,
                ticks: group.delay.unwrap_or_else(|| shot.timing.map_or(0, |(delay, _)| delay.as_millis() as u32 / 10)),
                // The frames of an animation come whole.
                dispose: group.dispose.unwrap_or(if shot.timing.is_some() { Dispose::Clear } else { Dispose::Keep }),
                is_opaque: is_opaque(&raster),
                is_coalesced: false,
            };
            Ok((Prepared::of(&raster)?, entry, shot.timing))
        };
        let (mut pictures, mut read, mut plays) = (Pictures::default(), vec![Vec::new(); groups.len()], None);
        decode_all(&files, job, keep, prepare, |file, (frame, entry, timing)| {
            plays.get_or_insert(timing.map_or(0, |(_, plays)| plays));
            read[group_of[file]].push(Entry { index: pictures.recording.len(), ..entry });
            pictures.push(frame, "").map(ControlFlow::Continue)
        })?;
        if would_blend.into_inner() {
            job.note(format!(
                "ImageMagick would blend pixels at this size; gridreel takes the nearest, as {POINT_RESIZE} does"
            ));
        }
        let mut sequence = Self { pictures, entries: Vec::new(), plays: plays.unwrap_or(0) };
        for (group, entries) in read.into_iter().enumerate() {
            sequence.entries.extend(entries);
            for (at, &operator) in script.groups[group].operators.iter().enumerate() {
                let resizes_later = operators(script, group).skip(at).any(|it| matches!(it, Operator::Resize(..)));
                sequence.obey(operator, resizes_later, job)?;
            }
        }
        Ok(sequence)
    }

    fn obey(&mut self, operator: Operator, resizes_later: bool, job: &Job) -> Result<()> {
        match operator {
            Operator::Reverse => self.entries.reverse(),
            Operator::SetDelay(ticks) => self.entries.iter_mut().for_each(|entry| entry.ticks = ticks),
            Operator::SetDispose(dispose) => self.entries.iter_mut().for_each(|entry| entry.dispose = dispose),
            Operator::Coalesce if resizes_later && !self.all_alike(|entry| entry.size_in_file) => {
                return Err(Error::parameter(format!(
                    "{COALESCE} cannot come before a resize when the pictures differ in size; put them after"
                )));
            }
            Operator::Coalesce => {
                self.coalesce(|color| color, job)?;
                self.entries.iter_mut().for_each(|entry| entry.is_coalesced = true);
            }
            Operator::Negate | Operator::Flatten(_) => {
                for entry in self.entries.iter_mut().filter(|entry| entry.is_coalesced) {
                    let raster = recolored(self.pictures.recording.raster(entry.index)?, operator);
                    (entry.index, entry.is_opaque) = (self.pictures.recording.len(), is_opaque(&raster));
                    self.pictures.push(Prepared::of(&raster)?, "")?;
                }
            }
            Operator::Resize(..) => {}
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn delays(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().map(|entry| entry.ticks)
    }

    fn all_alike(&self, size: fn(&Entry) -> Sides) -> bool {
        self.entries.iter().all(|entry| size(entry) == size(&self.entries[0]))
    }

    /// Makes each picture what a player would show. In a GIF, a pixel is either there or not.
    pub fn play(&mut self, script: &Script, job: &Job) -> Result<()> {
        let snap = |color: Color| match color.to_rgba() {
            _ if script.format != Format::Gif => color,
            [red, green, blue, 128..=255] => Color::rgb(red, green, blue),
            _ => Color::TRANSPARENT,
        };
        self.coalesce(snap, job)
    }

    /// Draws each picture over what the one before has left, at the top left of a canvas that holds them all.
    fn coalesce(&mut self, adjust: impl Fn(Color) -> Color, job: &Job) -> Result<()> {
        let covers_or_clears = |pair: &[Entry]| pair[1].is_opaque || pair[0].dispose == Dispose::Clear;
        if self.all_alike(|entry| entry.size) && self.entries.windows(2).all(covers_or_clears) {
            self.entries.iter_mut().for_each(|entry| entry.dispose = Dispose::Clear);
            return Ok(());
        }
        let size = self.entries.iter().fold((0, 0), |size, entry| (entry.size.0.max(size.0), entry.size.1.max(size.1)));
        check_size(size, 9, job)?;
        let (mut left, mut shows_through) = (vec![CLEAR; size.0 * size.1], false);
        let stage = job.stage("laying frames over each other", Some(self.len() as u64));
        for entry in &mut self.entries {
            let (raster, mut canvas) = (self.pictures.recording.raster(entry.index)?, left.clone());
            let places = || (0..entry.size.1).flat_map(|y| y * size.0..y * size.0 + entry.size.0);
            let mut visible = left.iter().filter(|&&value| value != CLEAR).count();
            for (place, offset) in places().zip(enlarged(raster.size(), entry.size)) {
                let color = adjust(color_of(raster.at(offset)));
                visible -= usize::from(color.is_opaque() && canvas[place] != CLEAR);
                canvas[place] = value_of(if color.is_opaque() { color } else { color.over(color_of(canvas[place])) });
            }
            shows_through |= visible > 0;
            let whole = Raster::from_values(size.0, size.1, canvas.iter().copied());
            if entry.dispose == Dispose::Clear {
                places().for_each(|place| canvas[place] = CLEAR);
            }
            if entry.dispose != Dispose::Restore {
                left = canvas;
            }
            let index = self.pictures.recording.len();
            *entry = Entry { index, size, dispose: Dispose::Clear, is_opaque: false, ..*entry };
            self.pictures.push(Prepared::of(&whole)?, "")?;
            stage.advance(1)?;
        }
        if shows_through {
            job.note(format!(
                "earlier frames show through later ones, as in ImageMagick; {CLEAR_FIRST} first clears them"
            ));
        }
        Ok(())
    }

    /// The reel, and the size to stretch it to. With `None`, each frame is already its own size.
    pub fn finish(self, job: &Job) -> Result<(Recorded, Option<Sides>)> {
        let size = self.all_alike(|entry| entry.size).then(|| self.entries[0].size);
        let is_as_read = self.entries.iter().map(|entry| entry.index).eq(0..self.pictures.recording.len());
        if is_as_read && size.is_some() {
            return Ok((self.pictures.finish(Align::Fill, job)?, size));
        }
        let mut pictures = Pictures::default();
        let prepare = |at: usize| {
            let Entry { index, size: own, .. } = self.entries[at];
            let raster = self.pictures.recording.raster(index)?;
            if size.is_some() || raster.size() == own {
                return Prepared::of(&raster);
            }
            Prepared::of(&Raster::from_values(
                own.0,
                own.1,
                enlarged(raster.size(), own).map(|offset| raster.at(offset)),
            ))
        };
        job.map_ordered(self.len(), prepare, |frame| pictures.push(frame, ""))?;
        Ok((pictures.finish(Align::Fill, job)?, size))
    }
}
