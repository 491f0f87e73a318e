//! Reading the files, folders and pipes that an [`Input`] is given.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::arrays::ArrayReader;
use super::files::{self, Holds, Opened, numbering};
use super::options::ReadOptions;
use super::pictures;
use super::reel::Recorded;
use super::text::TextReader;
use crate::model::{Animation, Error, Job, Result, words};
use crate::settings::{LAST_STEP, NO_SORT};

use super::Input;

impl Input {
    /// Reads a file, or the frames in a folder. A name that does not exist may be a glob.
    ///
    /// # Errors
    /// If a file cannot be read or holds no frames, or the files are of different kinds.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Animation> {
        self.open_all(&[path])
    }

    /// Reads several files, folders or globs as one run of frames.
    ///
    /// # Errors
    /// As for [`Input::open`].
    pub fn open_all(&self, paths: &[impl AsRef<Path>]) -> Result<Animation> {
        // Only the program takes `-` for standard input, and `@` for a list.
        let is_special =
            |path: &Path| files::is_stdin(path) || files::list_named_by(path, &self.job).is_some();
        let plain = |path: &Path| Path::new(if is_special(path) { "." } else { "" }).join(path);
        let inputs: Vec<PathBuf> = paths.iter().map(|path| plain(path.as_ref())).collect();
        self.with_notes(|job| self.read_files(&self.find(&inputs, job)?, job))
    }

    /// Reads a stream of text, arrays or pictures, such as another program's output.
    ///
    /// # Errors
    /// As for [`Input::open`].
    pub fn read(&self, bytes: impl Read + Send + 'static) -> Result<Animation> {
        self.with_notes(|job| {
            self.read_all(Opened::peek("the input", Box::new(bytes), None)?, &[], job)
        })
    }

    fn with_notes(&self, read: impl FnOnce(&Job) -> Result<Recorded>) -> Result<Animation> {
        let (job, notes) = self.job.keeping_notes();
        let mut reel = read(&job)?;
        reel.plan.notes = notes.take().into();
        Ok(Animation::new(reel))
    }

    /// The files that `inputs` name, in order.
    pub(crate) fn find(&self, inputs: &[PathBuf], job: &Job) -> Result<Vec<PathBuf>> {
        self.check()?;
        let encoding = self.options.encoding.unwrap_or_default();
        let mut paths = files::expand(inputs, encoding, numbering::sort, job)?;
        if !self.keeps_order {
            let is_listed = inputs
                .iter()
                .any(|input| files::list_named_by(input, job).is_some());
            if is_listed && numbering::first_out_of_order(&paths).is_some() {
                job.note(
                    words!("the listed files were sorted by number")
                        .remedy(words!("{} keeps the list's order", NO_SORT)),
                );
            }
            numbering::sort(&mut paths);
            if let Some(note) = numbering::doubt(&paths) {
                job.note(note);
            }
            if let Some(note) = numbering::gaps(&paths) {
                job.note(note);
            }
        }
        Ok(paths)
    }

    pub(crate) fn read_files(&self, paths: &[PathBuf], job: &Job) -> Result<Recorded> {
        let (first, rest) = paths
            .split_first()
            .ok_or_else(|| Error::parameter("no file was named"))?;
        self.read_all(Opened::new(first, job)?, rest, job)
    }

    pub(crate) fn read_all(&self, first: Opened, rest: &[PathBuf], job: &Job) -> Result<Recorded> {
        self.check()?;
        let reel = match self.options.volume_view {
            Some(view) => self.read_volumes(view, first, rest, job)?,
            None => self.read_frames(first, rest, job)?,
        };
        if self
            .last_step
            .is_some_and(|last| reel.plan.frames as u64 <= last)
        {
            job.note(words!(
                "the input ends at frame {}, before the one given as {}",
                reel.plan.frames - 1,
                LAST_STEP
            ));
        }
        reel.tiled(&self.options, job)
    }

    /// The first file says whether the frames are text, arrays or pictures.
    pub(super) fn read_frames(
        &self,
        first: Opened,
        rest: &[PathBuf],
        job: &Job,
    ) -> Result<Recorded> {
        let most = self
            .last_step
            .map(|last| last.min(u32::MAX.into()) as usize + 1);
        self.check_suits(&first)?;
        let options = ReadOptions {
            most,
            ..self.options.clone()
        };
        let reel = match first.holds {
            Holds::Text => self.read_text(first, rest, options, job)?,
            Holds::Arrays => self.read_arrays(first, rest, &options, job)?,
            Holds::Pictures => {
                let files = std::iter::once(first.into_picture(rest.is_empty(), job));
                let files = files
                    .chain(rest.iter().map(|path| files::picture(path, job)))
                    .collect::<Result<Vec<_>>>()?;
                pictures::read(&files, &options, self.alignment(), job)?
            }
        };
        Ok(reel)
    }

    fn read_text(
        &self,
        first: Opened,
        rest: &[PathBuf],
        options: ReadOptions,
        job: &Job,
    ) -> Result<Recorded> {
        let mut reader = TextReader::new(options, job);
        for opened in all_alike(first, rest, job) {
            let Opened {
                name, bytes, path, ..
            } = opened?;
            reader.read(&name, bytes, path.is_none(), job)?;
        }
        reader.finish(self.alignment(), job)
    }

    fn read_arrays(
        &self,
        first: Opened,
        rest: &[PathBuf],
        options: &ReadOptions,
        job: &Job,
    ) -> Result<Recorded> {
        let mut reader = ArrayReader::new(options, job);
        let mut names = Vec::new();
        for opened in all_alike(first, rest, job) {
            let Opened {
                name, bytes, path, ..
            } = opened?;
            let stem = Path::new(&name)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            let caption = (!rest.is_empty()).then_some(&stem[..]);
            let file = path.map(|path| files::open(&path, job)).transpose();
            let file = file.map_err(|error| Error::from(error).at(&name))?;
            reader
                .read(bytes, file, caption)
                .map_err(|error| error.at(&name))?;
            names.push(name);
            if !reader.wants_more() {
                break;
            }
        }
        reader
            .finish(self.alignment())
            .map_err(|error| error.at_files(&names))
    }
}

/// Opens each file in its turn, and refuses one of another kind than the first.
fn all_alike(first: Opened, rest: &[PathBuf], job: &Job) -> impl Iterator<Item = Result<Opened>> {
    let first_name = first.name.clone();
    let first_holds = first.holds;
    let open = move |path: &PathBuf| match Opened::new(path, job)? {
        Opened { name, holds, .. } if holds != first_holds => Err(Error::input(format!(
            "{name} is {}, and {first_name} is not",
            holds.noun()
        ))
        .remedy("give frames of one kind")),
        opened => Ok(opened),
    };
    std::iter::once(Ok(first)).chain(rest.iter().map(open))
}
