//! Reading a small input whole: a file, standard input, or the name of a built-in example.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::model::{Error, Result, byte_size};

pub enum Input {
    Builtin(&'static str),
    /// Already gunzipped. `name` is for messages.
    Bytes {
        name: String,
        bytes: Vec<u8>,
    },
}

/// A file wins over a built-in example of the same name. `most_bytes` holds after gunzipping too.
pub fn read(path: &Path, builtins: &[&'static str], most_bytes: u64) -> Result<Input> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
    if let Some(builtin) =
        builtins.iter().find(|builtin| builtin.eq_ignore_ascii_case(&name)).filter(|_| !path.is_file())
    {
        return Ok(Input::Builtin(builtin));
    }
    let read_all = || {
        let bytes = match File::open(path) {
            _ if is_stdin => read_at_most(io::stdin(), most_bytes)?,
            Ok(file) => read_at_most(file, most_bytes)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound && !builtins.is_empty() => {
                let message = format!("there is no such file, and the built-in names are {}", builtins.join(", "));
                return Err(io::Error::new(error.kind(), message).into());
            }
            Err(error) => return Err(error.into()),
        };
        if bytes.starts_with(&[0x1f, 0x8b]) {
            read_at_most(flate2::read::MultiGzDecoder::new(&bytes[..]), most_bytes)
        } else {
            Ok(bytes)
        }
    };
    let bytes = read_all().map_err(|error| error.at(&name))?;
    Ok(Input::Bytes { name, bytes })
}

fn read_at_most(reader: impl Read, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(most_bytes + 1).read_to_end(&mut bytes)? as u64 > most_bytes {
        return Err(Error::limit(format!(
            "the input is past the limit of {}; is it the right file?",
            byte_size(most_bytes.into())
        )));
    }
    Ok(bytes)
}
