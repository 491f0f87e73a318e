//! Where a pyramid's tiles go, and what they are called there.

use std::path::{Path, PathBuf};

use super::levels::Tile;
use crate::export::Sink;
use crate::model::{Job, Result};

/// OpenSeadragon takes only these off a descriptor's name, and only in lower case.
const CUT_ENDINGS: [&str; 3] = ["dzi", "xml", "js"];

pub trait TileStore: Sync {
    /// Fails if another run has taken the place over.
    fn check_claim(&self) -> Result<()> {
        Ok(())
    }

    /// The bytes of `tile`, if an earlier run finished it.
    fn finished_size(&self, _tile: Tile) -> Option<u64> {
        None
    }

    /// Makes room for the tiles of `level`.
    fn make_level(&self, _level: u32) -> Result<()> {
        Ok(())
    }

    fn write(&self, tile: Tile, png: &[u8]) -> Result<()>;
}

/// Tiles that are handed to the caller. None is kept, so no run can resume.
pub struct Sent<'a> {
    folder: PathBuf,
    sink: &'a Sink,
    job: &'a Job,
}

impl<'a> Sent<'a> {
    pub fn new(descriptor: &Path, sink: &'a Sink, job: &'a Job) -> Self {
        Self {
            folder: tiles_of(descriptor),
            sink,
            job,
        }
    }
}

impl TileStore for Sent<'_> {
    fn write(&self, tile: Tile, png: &[u8]) -> Result<()> {
        let path = self.folder.join(tile_name(tile));
        self.sink
            .save(&path, self.job, |out| Ok(out.write_all(png)?))?;
        Ok(())
    }
}

/// The file of `tile`, within the folder of tiles.
pub fn tile_name(tile: Tile) -> PathBuf {
    Path::new(&tile.level.to_string()).join(format!("{}_{}.png", tile.column, tile.row))
}

/// The folder of tiles, where OpenSeadragon looks for it.
pub fn tiles_of(descriptor: &Path) -> PathBuf {
    let is_cut = descriptor
        .extension()
        .is_some_and(|ending| CUT_ENDINGS.iter().any(|cut| ending == *cut));
    let mut name = if is_cut {
        descriptor.file_stem()
    } else {
        descriptor.file_name()
    }
    .unwrap_or_default()
    .to_owned();
    name.push("_files");
    descriptor.with_file_name(name)
}
