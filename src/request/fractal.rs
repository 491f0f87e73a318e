//! A request for the fractal.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Draft;
use super::relevance::Need;
use crate::input::files::{is_stdin, read_or_list, read_whole};
use crate::model::setting::{EVERY, FROM, OPERAND, START, STATS};
use crate::model::{Animation, Error, ErrorKind, Given, Result, grouped, text};
use crate::source::fractal::Fractal;

const MOST_BYTES: u64 = 16 << 20;
/// Far rows have thousands of digits each.
const MOST_STATS_ROWS: u64 = 10_001;

#[derive(Debug, Clone, Default)]
pub struct FractalRequest {
    /// A file, `-` or a built-in name. A file wins over a built-in book of the same name.
    rules: Option<PathBuf>,
    /// A grid or a file.
    start: Option<String>,
    loaded: OnceLock<(Fractal, String)>,
}

impl FractalRequest {
    pub fn new(rules: Option<PathBuf>, start: Option<String>) -> Self {
        Self { rules, start, loaded: OnceLock::new() }
    }

    pub(super) fn settings(&self) -> Given {
        Given::default().with(OPERAND, self.rules.as_deref().map(Path::display)).with(START, &self.start)
    }

    /// The fractal, and the rulebook's name for messages. Files are read once, for this request and its later clones.
    pub fn load(&self) -> Result<&(Fractal, String)> {
        match self.loaded.get() {
            Some(loaded) => Ok(loaded),
            None => self.read().map(|loaded| self.loaded.get_or_init(|| loaded)),
        }
    }

    fn read(&self) -> Result<(Fractal, String)> {
        let is_meant = |name: &&str| {
            self.rules.as_ref().is_none_or(|path| path.as_os_str().eq_ignore_ascii_case(name) && !path.is_file())
        };
        let (fractal, name) = match Fractal::builtin_names().find(is_meant) {
            Some(name) => (Fractal::builtin(name)?, name.into()),
            None => {
                let (name, bytes) =
                    read_or_list(&self.rules.clone().unwrap_or_default(), MOST_BYTES, Fractal::builtin_names())?;
                (Fractal::from_bytes(&bytes).map_err(|error| error.at(&name))?, name)
            }
        };
        let Some(start) = &self.start else { return Ok((fractal, name)) };
        let started = match self.start_file().map(|path| read_whole(path, MOST_BYTES)).transpose()? {
            Some((name, bytes)) => fractal.start(&text::decode(&bytes)).map_err(|error| error.at(name)),
            None => fractal.start(start).map_err(|error| match error.kind() {
                ErrorKind::Input => {
                    error.into_kind(ErrorKind::Parameter).at(format!("{START} is neither a file nor a grid"))
                }
                _ => error.at(START),
            }),
        };
        Ok((started?, name))
    }

    fn start_file(&self) -> Option<&Path> {
        self.start.as_deref().map(Path::new).filter(|path| (path.exists() && !path.is_dir()) || is_stdin(path))
    }

    pub(super) fn compose(&self, draft: &mut Draft) -> Result<()> {
        draft.made.protect(self.rules.as_deref().into_iter().chain(self.start_file()))?;
        let (fractal, name) = self.load()?;
        let steps = draft.steps(draft.request.last_step.unwrap_or_else(|| fractal.usual_last_step()))?;
        if let Some(counted) = draft.counted(steps) {
            draft.made.tallies = Box::new(fractal.tallies(counted).map_err(|error| error.blaming(name))?);
            if counted.count() > MOST_STATS_ROWS {
                let limit = grouped(MOST_STATS_ROWS);
                return Err(Error::limit(format!("{STATS} is limited to {limit} rows; use {FROM} or {EVERY}")));
            }
        }
        if draft.has(Need::Cells) {
            let animation = draft.cropped(fractal.reel(steps).map_err(|error| error.blaming(name))?)?;
            if draft.job.is_heard() {
                note_a_blank(&animation, draft)?;
            }
            draft.made.frames = Some(animation);
        }
        Ok(())
    }
}

/// Some books have solid parts, and a region that lands in one looks like a fault.
fn note_a_blank(animation: &Animation, draft: &Draft) -> Result<()> {
    const MOST_CELLS: u128 = 1 << 22;
    let asked = draft.request.region.map(|_| animation.region());
    let end = draft.flight_destination(animation.region())?.or(asked);
    let Some(region) = end.filter(|region| (100..=MOST_CELLS).contains(&region.area())) else { return Ok(()) };
    let picture = animation.frame(animation.frame_count() - 1)?.crop(region)?;
    if picture.to_grid(MOST_CELLS)?.is_some_and(|(grid, _)| grid.cells.iter().all(|&cell| cell == grid.cells[0])) {
        draft
            .job
            .note(format!("all the cells of {region} are alike; another +X+Y, or another rulebook, has more to see"));
    }
    Ok(())
}
