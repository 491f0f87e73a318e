//! Ends the reading of a table: closes its last frame, tells the user what was guessed, and makes
//! the reel.

use super::Reader;
use crate::input::align::Align;
use crate::input::numbers::mesh::fills_mesh;
use crate::input::numbers::steps::Steps;
use crate::input::numbers::{Store, hints};
use crate::input::reel::Recorded;
use crate::model::{Error, Job, Message, Result};

impl Reader {
    /// `names` are those of the files.
    pub fn finish(mut self, align: Align, names: &[String]) -> Result<Recorded> {
        let in_files = |error: Error| error.at_files(names);
        self.end_table()
            .map_err(|error| error.at(self.place_among(names)))?;
        self.doubts.has_open_set = self.sets.is_open();
        self.make_frames_of_steps().map_err(in_files)?;
        if self.frames.store.len() == 0 && !self.options.are_points {
            return Err(in_files(Error::input("this table has no rows of numbers")));
        }

        let sizes_differ = self.frames.store.recording().sizes_differ();
        let mut notes = self.doubts.notes(&self.layout, &self.options, sizes_differ);
        let may_guess_places =
            !self.options.are_points && self.options.split.is_none() && !self.options.has_volumes();
        if may_guess_places && are_meshes(&self.frames.store, &self.job)? {
            self.options.are_points = true;
        } else {
            notes.extend(self.hints()?);
        }
        for note in notes {
            self.job.note(note);
        }
        let reel = self.frames.store.finish(&self.options, align, &self.job);
        reel.map_err(in_files)
    }

    /// The rows of a long table may come in any order, so its frames are known only now.
    fn make_frames_of_steps(&mut self) -> Result<()> {
        let steps = std::mem::replace(&mut self.steps, Steps::new(&self.job));
        let long = self.layout.long.as_ref();
        let name = long.and_then(|long| long.numbered_steps());
        steps.pour(&mut self.frames.store, name, self.options.most, &self.job)
    }

    /// Other ways in which the frames may have been meant.
    fn hints(&self) -> Result<Vec<Message>> {
        let store = &self.frames.store;
        let labels = &self.layout.labels;
        let mut hints = Vec::new();
        // A header settles that the frames are as they seem.
        let has_header = labels.has_names || labels.header.is_some() || self.layout.long.is_some();
        if has_header || store.len() == 0 || self.options.has_volumes() {
            return Ok(hints);
        }
        let (width, _) = store.recording().largest();
        if self.options.split.is_none() && !self.options.keeps_labels {
            // Rows of up to four numbers may be places or colours.
            if width <= 4 && !self.options.are_points {
                hints.extend(hints::other_meanings(&store.field(0)?));
            } else {
                hints.extend(hints::header(&store.first_rows(0, 2)?));
            }
        }
        if !self.options.are_points && self.is_cut_guessed() {
            hints.extend(hints::uncut(store.recording()));
        }
        Ok(hints)
    }
}

/// Whether every frame is rows of `x y value` that fill a mesh, as gnuplot's files do.
fn are_meshes(store: &Store, job: &Job) -> Result<bool> {
    let (width, _) = store.recording().largest();
    if width != 3 {
        return Ok(false);
    }
    for index in 0..store.len() {
        job.check()?;
        if !fills_mesh(&store.field(index)?) {
            return Ok(false);
        }
    }
    Ok(true)
}
