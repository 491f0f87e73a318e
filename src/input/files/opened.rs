//! Opening a file or a pipe, which may be gzipped, and telling what it holds.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;

use crate::input::access::{is_file, open};
use crate::input::arrays::is_array;
use crate::input::pictures::{PictureFile, PictureFormat, SIGNATURE_BYTES};
use crate::model::{Error, Job, Result, byte_size};

pub const STILLS: [&str; 15] = [
    "png", "apng", "jpg", "jpeg", "bmp", "pbm", "pgm", "ppm", "pnm", "pam", "tif", "tiff", "tga",
    "webp", "qoi",
];

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The extension of `path` in lower case, which is empty if the name has none.
pub fn lowercase_extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}

/// The kind of input in a file, judged by its first bytes and its extension.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Text,
    Pictures,
    Arrays,
}

impl Holds {
    /// What a file of this kind is, in a message.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Pictures => "a picture",
            Self::Arrays => "an array",
        }
    }
}

/// A file or a pipe whose first bytes have been seen.
pub struct Opened {
    pub name: String,
    pub holds: Holds,
    /// All of the contents from the start, gunzipped if need be.
    pub bytes: Box<dyn Read + Send>,
    /// Where it can be opened again.
    pub path: Option<PathBuf>,
}

impl Opened {
    pub fn new(path: &Path, job: &Job) -> Result<Self> {
        if is_stdin(path) {
            let name = "standard input";
            return Self::peek(name, Box::new(io::stdin()), None).map_err(|error| error.at(name));
        }
        let name = path.display().to_string();
        let file = open(path, job).map_err(|error| Error::from(error).at(&name))?;
        let path_to_reopen = is_file(path, job).then_some(path);
        Self::peek(&name, file, path_to_reopen).map_err(|error| error.at(name))
    }

    pub fn peek(name: &str, bytes: Box<dyn Read + Send>, path: Option<&Path>) -> Result<Self> {
        let (mut start, mut bytes) = peeked(bytes)?;
        // A file that is named as a picture and is none should get a picture's error.
        let extension = path.map(lowercase_extension).unwrap_or_default();
        let is_picture = PictureFormat::of(&start)?.is_some()
            || extension == "gif"
            || STILLS.contains(&&extension[..]);
        let is_zipped = start.starts_with(&[0x1f, 0x8b]) && !is_picture;
        if is_zipped {
            (start, bytes) = peeked(Box::new(MultiGzDecoder::new(bytes)))?;
        }
        let holds = match is_picture {
            true => Holds::Pictures,
            false if is_array(&start) || extension == "npy" => Holds::Arrays,
            false => Holds::Text,
        };
        let path = path
            .filter(|_| !is_zipped || holds == Holds::Text)
            .map(Into::into);
        Ok(Self {
            name: name.into(),
            holds,
            bytes,
            path,
        })
    }

    /// Treats this as a picture file. A pipe that is the only input (`is_alone`) is read only as
    /// far as is needed, so it may be endless.
    pub fn into_picture(self, is_alone: bool, job: &Job) -> Result<PictureFile> {
        match self.path {
            Some(path) => Ok(PictureFile::Path(path)),
            None => PictureFile::of_pipe(self.name, self.bytes, !is_alone, job),
        }
    }
}

/// Reads the first bytes, and returns them with a reader that still gives all the bytes.
fn peeked(mut bytes: Box<dyn Read + Send>) -> io::Result<(Vec<u8>, Box<dyn Read + Send>)> {
    let mut start = Vec::new();
    bytes
        .by_ref()
        .take(SIGNATURE_BYTES as u64)
        .read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// `path` as a picture file. Only a pipe is read now.
pub fn picture(path: &Path, job: &Job) -> Result<PictureFile> {
    if !is_stdin(path) && is_file(path, job) {
        Ok(PictureFile::Path(path.into()))
    } else {
        Opened::new(path, job)?.into_picture(false, job)
    }
}

/// Reads a whole file, and gives its name for messages and its bytes. The limit of `most_bytes`
/// applies after gunzipping.
pub fn read_whole(path: &Path, most_bytes: u64, job: &Job) -> Result<(String, Vec<u8>)> {
    let Opened { name, bytes, .. } = Opened::new(path, job)?;
    let mut all = Vec::new();
    match bytes.take(most_bytes + 1).read_to_end(&mut all) {
        Ok(length) if length as u64 <= most_bytes => Ok((name, all)),
        Ok(_) => {
            let limit = byte_size(most_bytes.into());
            Err(
                Error::limit(format!("the input is past the limit of {limit}"))
                    .remedy("is it the right file?")
                    .at(name),
            )
        }
        Err(error) => Err(Error::from(error).at(name)),
    }
}

/// [`read_whole`] for a file that was given in place of one of the `builtins`.
pub fn read_or_list<'a>(
    path: &Path,
    most_bytes: u64,
    builtins: impl Iterator<Item = &'a str>,
    job: &Job,
) -> Result<(String, Vec<u8>)> {
    read_whole(path, most_bytes, job).map_err(|error| match error.io_kind() {
        Some(kind @ io::ErrorKind::NotFound) => {
            let names = builtins.collect::<Vec<_>>().join(", ");
            let fault = io::Error::new(
                kind,
                format!("there is no such file, and the built-in names are {names}"),
            );
            Error::from(fault).at(path.display())
        }
        _ => error,
    })
}
