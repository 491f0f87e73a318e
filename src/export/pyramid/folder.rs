//! The folder of tiles, and the label in it that says which picture they belong to.
//!
//! The label is written before any tile, and replaced only once all tiles are gone. So whatever
//! tiles lie beside a label are of its picture, wherever a run was stopped.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::levels::Tile;
use super::store::{TileStore, tile_name, tiles_of};
use crate::export::atomic::Guard;
use crate::export::{Output, cleanup};
use crate::model::{Error, ErrorKind, Job, Result};

const LABEL: &str = "gridreel.txt";
const HEADING: &str =
    "gridreel reads this file to tell whether a rerun may keep the tiles beside it.\n";
/// The end of every whole PNG.
const END_CHUNK: &[u8; 8] = b"IEND\xae\x42\x60\x82";
/// What a tile's name ends with until it is whole. It is the same in every run, so a rerun leaves
/// none behind.
const UNFINISHED: &str = ".tmp";
pub struct Folder {
    path: PathBuf,
    label: String,
    /// Whether the label was there already.
    is_resumed: bool,
}

impl Folder {
    /// The folder beside `descriptor`, if it may be used, and whether it has another picture's
    /// label.
    pub fn inspect(descriptor: &Path, output: &Output, guard: &Guard) -> Result<(Self, bool)> {
        let folder = Self {
            path: tiles_of(descriptor),
            label: label(output),
            is_resumed: false,
        };
        if folder.path.is_file() {
            return Err(folder.refusal(
                "this file is where the tiles' folder goes; move it, or choose another name",
            ));
        }
        let found = match folder.read_label() {
            // Read again, since another shard may have written both the label and a tile meanwhile.
            None if folder.holds_tiles()? => folder.read_label().or(Some(String::new())),
            found => found,
        };
        match found {
            Some(found) if found == folder.label && output.resume_key.is_some() => Ok((
                Self {
                    is_resumed: true,
                    ..folder
                },
                false,
            )),
            Some(found) if !found.starts_with(HEADING) => Err(folder.refusal(
                "it holds tiles that gridreel did not make; remove it, or choose another name",
            )),
            // Shards cannot agree on who clears the folder, and a mistyped one must not undo the
            // work of the rest.
            Some(_) if output.writing.is_sharded() => Err(folder.refusal(
                "it holds tiles made with other options, another input or another version of \
                     gridreel; remove it before the shards start, or choose another name",
            )),
            Some(_) => {
                folder.tiles().try_for_each(|tile| guard.check(&tile?))?;
                Ok((folder, true))
            }
            None => Ok((folder, false)),
        }
    }

    /// Makes the folder beside `descriptor` ready for this picture's tiles.
    pub fn claim(descriptor: &Path, output: &Output, guard: &Guard, job: &Job) -> Result<Self> {
        let (mut folder, is_taken) = Self::inspect(descriptor, output, guard)?;
        if folder.is_resumed {
            return Ok(folder);
        } else if is_taken {
            folder.clear(descriptor)?;
            job.note(format!(
                "removed the tiles in {}, which may be of another picture",
                folder.path.display()
            ));
        }
        // Of runs that start together, the first wins.
        let label_guard = Guard::new(!is_taken);
        let saved = label_guard.save(&folder.path.join(LABEL), job, |out| {
            Ok(out.write_all(folder.label.as_bytes())?)
        });
        match saved {
            Err(error) if folder.read_label().is_none() => return Err(error),
            Err(_) => folder.is_resumed = output.resume_key.is_some(),
            Ok(_) => {}
        }
        folder.check_claim().map(|()| folder)
    }

    fn path_of(&self, tile: Tile, suffix: &str) -> PathBuf {
        let mut path = self.path.join(tile_name(tile)).into_os_string();
        path.push(suffix);
        path.into()
    }

    fn read_label(&self) -> Option<String> {
        fs::read(self.path.join(LABEL))
            .ok()
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }

    fn holds_tiles(&self) -> Result<bool> {
        Ok(self.tiles().next().transpose()?.is_some())
    }

    /// Removes another picture's descriptor and tiles, and nothing else.
    fn clear(&self, descriptor: &Path) -> Result<()> {
        let remove =
            |path: &Path| fs::remove_file(path).map_err(|error| cannot("remove", path, error));
        if fs::symlink_metadata(descriptor).is_ok_and(|found| found.is_file()) {
            remove(descriptor)?;
        }
        self.tiles().try_for_each(|tile| remove(&tile?))?;
        // A level stays if someone keeps other files in it.
        self.levels().for_each(|level| drop(fs::remove_dir(level)));
        Ok(())
    }

    fn levels(&self) -> impl Iterator<Item = PathBuf> {
        (0..usize::BITS)
            .map(|level| self.path.join(level.to_string()))
            .filter(|level| level.is_dir())
    }

    /// Every file that is named as our tiles are.
    fn tiles(&self) -> impl Iterator<Item = Result<PathBuf>> {
        let entries = self.levels().flat_map(|level| {
            let (entries, error) = fs::read_dir(&level)
                .map_or_else(|error| (None, Some(Err(error))), |all| (Some(all), None));
            let entries = entries.into_iter().flatten().chain(error);
            entries.map(move |entry| {
                entry
                    .map(|entry| entry.path())
                    .map_err(|error| cannot("read", &level, error))
            })
        });
        entries.filter(|path| path.as_ref().map_or(true, |path| is_tile(path)))
    }

    fn refusal(&self, why: &str) -> Error {
        Error::new(ErrorKind::Io, format!("{}: {why}", self.path.display()))
    }
}

impl TileStore for Folder {
    fn check_claim(&self) -> Result<()> {
        match self.read_label() {
            Some(found) if found == self.label => Ok(()),
            _ => Err(self
                .refusal("another run is writing a different picture here; choose another name")),
        }
    }

    fn finished_size(&self, tile: Tile) -> Option<u64> {
        // A power cut can leave a file short under its final name.
        let mut file = self
            .is_resumed
            .then(|| File::open(self.path_of(tile, "")))?
            .ok()?;
        let mut end = [0; END_CHUNK.len()];
        let before = file.seek(SeekFrom::End(-(end.len() as i64))).ok()?;
        file.read_exact(&mut end).ok()?;
        (end == *END_CHUNK).then_some(before + end.len() as u64)
    }

    fn make_level(&self, level: u32) -> Result<()> {
        let path = self.path.join(level.to_string());
        fs::create_dir_all(&path).map_err(|error| cannot("make", &path, error))
    }

    fn write(&self, tile: Tile, png: &[u8]) -> Result<()> {
        let (unfinished, path) = (self.path_of(tile, UNFINISHED), self.path_of(tile, ""));
        // A stop waits for this, so there is nothing to undo.
        let write = || {
            fs::write(&unfinished, png)
                .and_then(|()| fs::rename(&unfinished, &path))
                .map(|()| ((), || ()))
        };
        cleanup::track(write).map(drop).map_err(|error| {
            let _ = fs::remove_file(&unfinished);
            cannot("write", &path, error)
        })
    }
}

fn label(output: &Output) -> String {
    let identity = output.identity().unwrap_or("unknown".into());
    format!(
        "{HEADING}version: {}\nidentity: {identity}\n",
        env!("CARGO_PKG_VERSION")
    )
}

fn is_tile(path: &Path) -> bool {
    let name = path
        .file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default();
    let place = name
        .strip_suffix(UNFINISHED)
        .unwrap_or(name)
        .strip_suffix(".png")
        .and_then(|stem| stem.split_once('_'));
    let is_number = |text: &str| {
        text.parse::<usize>()
            .is_ok_and(|number| number.to_string() == text)
    };
    place.is_some_and(|(column, row)| is_number(column) && is_number(row))
}

fn cannot(verb: &str, path: &Path, error: io::Error) -> Error {
    Error::from(error).at(format!("cannot {verb} {}", path.display()))
}
