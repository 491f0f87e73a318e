//! What a request comes to: frames, and the places that they go. Nothing is written until all are
//! checked.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::export::{Destination, Export, Format, Output, Sink};
use crate::model::{Animation, Error, Job, Result, Tally};

pub struct Composition<'a> {
    pub output: Output,
    /// `None` if the steps are only counted.
    pub frames: Option<Animation>,
    pub destinations: Vec<Destination>,
    /// A file with frames of its own, such as a puzzle's solution.
    pub extra: Option<(Animation, Destination)>,
    pub(super) listing: Option<Listing>,
    /// Whether the frames are played in the terminal.
    pub is_shown: bool,
    /// Each is worked out as it is taken.
    pub tallies: Box<dyn Iterator<Item = Result<Tally>> + 'a>,
    pub(super) sink: Sink,
    /// The files that were read, in order.
    pub(super) inputs: Vec<PathBuf>,
}

/// Text for a file, such as a rulebook.
pub(super) struct Listing {
    pub path: PathBuf,
    pub text: String,
}

impl Composition<'_> {
    pub(super) fn new(output: Output) -> Self {
        Self {
            sink: output.new_sink(),
            is_shown: false,
            output,
            frames: None,
            destinations: Vec::new(),
            extra: None,
            listing: None,
            tallies: Box::new(std::iter::empty()),
            inputs: Vec::new(),
        }
    }

    /// Checks one more output name against the files on disk and the other outputs.
    pub(super) fn add(&mut self, path: &Path, format: Option<Format>) -> Result<()> {
        let destination = self.checked(path, format)?;
        self.destinations.push(destination);
        Ok(())
    }

    /// The same for a name that gridreel chose.
    pub(super) fn add_our_own(&mut self, path: &Path) -> Result<()> {
        let mut destination = self.checked(path, None)?;
        destination.is_our_own = true;
        self.destinations.push(destination);
        Ok(())
    }

    pub(super) fn add_listing(&mut self, path: &Path, text: String) -> Result<()> {
        let path = self.checked(path, Some(Format::Text))?.path;
        self.listing = Some(Listing { path, text });
        Ok(())
    }

    fn checked(&self, path: &Path, format: Option<Format>) -> Result<Destination> {
        let destination = if path == Path::new("-") {
            Destination::stream(format.unwrap_or(Format::Text))?
        } else {
            let destination = Destination::new(path, format)?;
            self.sink.check(path)?;
            self.sink.check_folder(&destination.path_for(0))?;
            destination
        };
        let place = |path: &Path| std::path::absolute(path).ok();
        if self
            .destinations
            .iter()
            .any(|other| place(&other.path) == place(path))
        {
            return Err(named_twice(path));
        }
        Ok(destination)
    }

    /// Makes sure that no output replaces one of `inputs`.
    pub(super) fn protect<'p>(&mut self, inputs: impl IntoIterator<Item = &'p Path>) -> Result<()> {
        for path in inputs {
            self.sink.protect(path);
            self.inputs.push(path.into());
        }
        self.destinations
            .iter()
            .filter(|to| !to.is_stream())
            .try_for_each(|to| self.sink.check(&to.path))
    }

    /// Each place, with the frames that go there.
    pub fn outputs(&self) -> impl Iterator<Item = (&Animation, &Destination)> {
        let own = self
            .frames
            .iter()
            .flat_map(|frames| self.destinations.iter().map(move |to| (frames, to)));
        own.chain(self.extra.iter().map(|(frames, to)| (frames, to)))
    }

    /// Every output, checked. A stream comes last, since a reader that leaves early ends the run.
    pub(super) fn exports(&self, job: &Job) -> Result<Vec<Export<'_>>> {
        let export = |(frames, to)| Export::new(&self.output, frames, to, &self.sink, job);
        let mut exports = self
            .outputs()
            .map(export)
            .collect::<Result<Vec<Export>>>()?;
        let mut named = HashSet::new();
        if let Some(path) = exports
            .iter()
            .flat_map(Export::paths)
            .find(|path| !named.insert(path.clone()))
        {
            return Err(named_twice(&path));
        }
        exports.sort_by_key(|export| export.destination().is_stream());
        Ok(exports)
    }
}

fn named_twice(path: &Path) -> Error {
    Error::parameter(format!("{} is named as an output twice", path.display()))
}
