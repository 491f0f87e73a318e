//! ImageMagick's list of pictures, and the steps that work on it.
//!
//! The pictures wait in a recording, so most steps only move numbers about. An edit that could not
//! be made as its file was decoded adds its result to the recording.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{PoisonError, RwLock};

use super::early::Early;
use super::edit::{Image, resizing};
use super::flags::{CLEAR_FIRST, COALESCE};
use super::geometry::{Sides, enlarged};
use super::recolor::{Recolor, Transparency};
use super::script::{Dispose, Edit, Group, Places, Script, Step};
use crate::export::Format;
use crate::input::align::Align;
use crate::input::files;
use crate::input::pictures::{Pictures, Prepared, Shot, check_size, decode_all};
use crate::input::raster::{CLEAR, Raster, color_of, value_of};
use crate::input::reel::Recorded;
use crate::model::{Error, Job, Result, words};

/// A picture in the list.
#[derive(Clone, Copy)]
struct Entry {
    /// Its place in the recording, which may hold it smaller than `size`.
    index: usize,
    /// The run of files that it came from.
    group: usize,
    size: Sides,
    size_in_file: Sides,
    ticks: u32,
    dispose: Dispose,
    transparency: Transparency,
}

pub struct Sequence {
    pictures: Pictures,
    entries: Vec<Entry>,
    /// The lists that parentheses have set aside.
    outer: Vec<Vec<Entry>>,
    /// For each run of files.
    early: Vec<Early>,
    /// The total plays of the first file.
    pub plays: u32,
}

/// The indices that `places` name in a list of `length`.
fn indices(places: &[Places], length: usize) -> Result<Vec<usize>> {
    let index = |place: i32| {
        let index = if place < 0 {
            length.checked_add_signed(place as isize)
        } else {
            Some(place as usize)
        };
        let missing = || {
            Error::input(format!(
                "there is no picture {place} in a list of {length}; they count from 0"
            ))
        };
        index.filter(|&index| index < length).ok_or_else(missing)
    };
    let mut indices = Vec::new();
    for &(first, last) in places {
        let (first, last) = (index(first)?, index(last)?);
        if first <= last {
            indices.extend(first..=last)
        } else {
            indices.extend((last..=first).rev())
        }
    }
    Ok(indices)
}

impl Sequence {
    /// Reads `paths`, which are the files of each of the script's groups, and takes every step.
    pub fn read(script: &Script, paths: &[Vec<PathBuf>], job: &Job) -> Result<Self> {
        let for_gif =
            (script.format == Format::Gif).then_some(Step::Edit(Edit::Recolor(Recolor::Threshold)));
        let steps: Vec<&Step> = script.steps.iter().chain(&for_gif).collect();
        let early = Early::of_each_group(&steps);
        let mut sequence = Self {
            pictures: Pictures::new(job),
            entries: Vec::new(),
            outer: Vec::new(),
            early,
            plays: 0,
        };
        let mut groups = sequence
            .decode(&script.groups().collect::<Vec<_>>(), paths, job)?
            .into_iter();
        for (number, step) in steps.into_iter().enumerate() {
            let Self { entries, outer, .. } = &mut sequence;
            match *step {
                Step::Read(_) => entries.extend(groups.next().unwrap_or_default()),
                Step::Open => outer.push(std::mem::take(entries)),
                Step::Close => _ = entries.splice(..0, outer.pop().unwrap_or_default()),
                Step::Copy(ref places) => {
                    let from = outer.last().unwrap_or(entries);
                    let chosen = indices(places, from.len())?;
                    let bytes = (entries.len() + chosen.len()) as u128 * size_of::<Entry>() as u128;
                    job.afford(bytes, "the list of pictures", ["make fewer copies"])?;
                    let copies: Vec<Entry> = chosen.into_iter().map(|index| from[index]).collect();
                    entries.extend(copies);
                }
                Step::Delete(ref places) => {
                    let mut stays = vec![true; entries.len()];
                    indices(places, entries.len())?
                        .into_iter()
                        .for_each(|index| stays[index] = false);
                    let mut stays = stays.into_iter();
                    entries.retain(|_| stays.next() == Some(true));
                }
                Step::Swap => {
                    let pair = indices(&[(-2, -1)], entries.len())?;
                    entries.swap(pair[0], pair[1]);
                }
                Step::Reverse => entries.reverse(),
                Step::SetDelay(ticks) => entries.iter_mut().for_each(|entry| entry.ticks = ticks),
                Step::SetDispose(dispose) => {
                    entries.iter_mut().for_each(|entry| entry.dispose = dispose)
                }
                Step::Coalesce => sequence.coalesce_at(number, job)?,
                Step::Edit(edit) => sequence.edit(number, edit, job)?,
            }
        }
        if sequence.entries.is_empty() {
            return Err(Error::input(
                "every picture was deleted, so there is nothing to write",
            ));
        }
        Ok(sequence)
    }

    /// The pictures of each group, with their early edits made.
    fn decode(
        &mut self,
        groups: &[&Group],
        paths: &[Vec<PathBuf>],
        job: &Job,
    ) -> Result<Vec<Vec<Entry>>> {
        let files = paths
            .iter()
            .flatten()
            .map(|path| files::picture(path, job))
            .collect::<Result<Vec<_>>>()?;
        let group_of: Vec<usize> = paths
            .iter()
            .enumerate()
            .flat_map(|(group, paths)| vec![group; paths.len()])
            .collect();
        let keep = |file: usize, size: Sides| {
            resizing(size, &self.early[group_of[file]].resizings(size), job)
        };
        let prepare = |file: usize, shot: Shot| {
            let (group, early) = (groups[group_of[file]], &self.early[group_of[file]]);
            let raster = early
                .recolorings()
                .fold(shot.raster, |raster, recolor| recolor.apply(raster, job));
            let entry = Entry {
                index: 0,
                group: group_of[file],
                size: early
                    .resizings(shot.size)
                    .last()
                    .map_or(shot.size, |&(_, size)| size),
                size_in_file: shot.size,
                ticks: group.delay.unwrap_or_else(|| {
                    shot.timing
                        .map_or(0, |(delay, _)| delay.as_millis() as u32 / 10)
                }),
                // The frames of an animation come whole.
                dispose: group.dispose.unwrap_or(if shot.timing.is_some() {
                    Dispose::Clear
                } else {
                    Dispose::Keep
                }),
                transparency: Transparency::of(&raster),
            };
            Ok((Prepared::of(&raster)?, entry, shot.timing))
        };
        let (mut read, mut plays) = (vec![Vec::new(); groups.len()], None);
        decode_all(&files, job, keep, prepare, |_, (frame, entry, timing)| {
            plays.get_or_insert(timing.map_or(0, |(_, plays)| plays));
            read[entry.group].push(Entry {
                index: self.pictures.recording.len(),
                ..entry
            });
            self.pictures.push(frame, "").map(ControlFlow::Continue)
        })?;
        self.plays = plays.unwrap_or(0);
        Ok(read)
    }

    /// Makes the edit of this `step` on each picture that has not had it.
    fn edit(&mut self, step: usize, edit: Edit, job: &Job) -> Result<()> {
        let is_due = |entry: &Entry| match edit {
            Edit::Recolor(Recolor::Threshold) if entry.transparency != Transparency::Partial => {
                false
            }
            _ => !self.early[entry.group].includes(step),
        };
        if !self.entries.iter().any(is_due) {
            return Ok(());
        }
        let (pictures, old) = (
            RwLock::new(&mut self.pictures),
            std::mem::take(&mut self.entries),
        );
        let results = |at: usize| {
            let entry = old[at];
            if !is_due(&entry) {
                return Ok(vec![(entry, None)]);
            }
            let raster = pictures
                .read()
                .unwrap_or_else(PoisonError::into_inner)
                .recording
                .raster(entry.index)?;
            let prepare = |Image { raster, size }| {
                Ok((
                    Entry {
                        size,
                        transparency: Transparency::of(&raster),
                        ..entry
                    },
                    Some(Prepared::of(&raster)?),
                ))
            };
            Image {
                raster,
                size: entry.size,
            }
            .edited(edit, job)?
            .into_iter()
            .map(prepare)
            .collect()
        };
        let stage = job.stage("editing pictures", Some(old.len() as u64));
        job.map_ordered(old.len(), results, |results| {
            let mut pictures = pictures.write().unwrap_or_else(PoisonError::into_inner);
            for (mut entry, frame) in results {
                if let Some(frame) = frame {
                    entry.index = pictures.recording.len();
                    pictures.push(frame, "")?;
                }
                self.entries.push(entry);
            }
            stage.advance(1)
        })
    }

    fn coalesce_at(&mut self, step: usize, job: &Job) -> Result<()> {
        let is_resized_early = self
            .entries
            .iter()
            .any(|entry| self.early[entry.group].resizes_after(step));
        if is_resized_early && !self.all_alike(|entry| entry.size_in_file) {
            return Err(Error::parameter(
                words!(
                    "{} cannot come before a resize when the pictures differ in size",
                    COALESCE
                )
                .remedy("put them after"),
            ));
        }
        self.coalesce(job)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn delays(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().map(|entry| entry.ticks)
    }

    fn all_alike(&self, size: fn(&Entry) -> Sides) -> bool {
        self.entries
            .iter()
            .all(|entry| size(entry) == size(&self.entries[0]))
    }

    /// Draws each picture over what the one before has left, at the top left of a canvas that holds
    /// them all.
    pub fn coalesce(&mut self, job: &Job) -> Result<()> {
        let covers_or_clears = |pair: &[Entry]| {
            pair[1].transparency == Transparency::None || pair[0].dispose == Dispose::Clear
        };
        if self.all_alike(|entry| entry.size) && self.entries.windows(2).all(covers_or_clears) {
            self.entries
                .iter_mut()
                .for_each(|entry| entry.dispose = Dispose::Clear);
            return Ok(());
        }
        let size = self.entries.iter().fold((0, 0), |size, entry| {
            (entry.size.0.max(size.0), entry.size.1.max(size.1))
        });
        check_size(size, 9, job)?;
        let (mut left, mut shows_through) = (vec![CLEAR; size.0 * size.1], false);
        let stage = job.stage("laying frames over each other", Some(self.len() as u64));
        for entry in &mut self.entries {
            let (raster, mut canvas) = (self.pictures.recording.raster(entry.index)?, left.clone());
            let places = || (0..entry.size.1).flat_map(|y| y * size.0..y * size.0 + entry.size.0);
            let mut visible = left.iter().filter(|&&value| value != CLEAR).count();
            for (place, offset) in places().zip(enlarged(raster.size(), entry.size)) {
                let color = color_of(raster.at(offset));
                visible -= usize::from(color.is_opaque() && canvas[place] != CLEAR);
                canvas[place] = value_of(if color.is_opaque() {
                    color
                } else {
                    color.over(color_of(canvas[place]))
                });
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
            *entry = Entry {
                index,
                size,
                dispose: Dispose::Clear,
                transparency: Transparency::of(&whole),
                ..*entry
            };
            self.pictures.push(Prepared::of(&whole)?, "")?;
            stage.advance(1)?;
        }
        if shows_through {
            job.note(
                words!("earlier frames show through later ones, as in ImageMagick")
                    .remedy(words!("{} first clears them", CLEAR_FIRST)),
            );
        }
        Ok(())
    }

    /// The reel, and the size to stretch it to. With `None`, each frame is already its own size.
    pub fn finish(self, job: &Job) -> Result<(Recorded, Option<Sides>)> {
        let size = self
            .all_alike(|entry| entry.size)
            .then(|| self.entries[0].size);
        let is_as_read = self
            .entries
            .iter()
            .map(|entry| entry.index)
            .eq(0..self.pictures.recording.len());
        if is_as_read && size.is_some() {
            return Ok((self.pictures.finish(Align::Fill, job)?, size));
        }
        let mut pictures = Pictures::new(job);
        let prepare = |at: usize| {
            let Entry {
                index, size: own, ..
            } = self.entries[at];
            let raster = self.pictures.recording.raster(index)?;
            Prepared::of(&if size.is_some() {
                raster
            } else {
                Image { raster, size: own }.at_full_size()
            })
        };
        job.map_ordered(self.len(), prepare, |frame| pictures.push(frame, ""))?;
        Ok((pictures.finish(Align::Fill, job)?, size))
    }
}
