//! Parsers for the values of options that have no type of their own.

use std::num::NonZeroU128;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::model::{Color, Error, Result, excerpt, parse_coordinate};
use crate::render::Size;

/// `80ms`, `0.5s` or `2min`.
pub fn time(text: &str) -> Result<Duration> {
    let folded = text.trim().to_ascii_lowercase();
    let number = folded.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match &folded[number.len()..] {
        "ms" => Some(0.001),
        "s" | "sec" => Some(1.0),
        "m" | "min" => Some(60.0),
        _ => None,
    };
    let seconds = unit
        .zip(number.trim().parse::<f64>().ok())
        .map(|(unit, number)| unit * number);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| {
            Error::parameter(format!(
                "{} is not a time; give a number and its unit, as in 80ms or 0.5s",
                excerpt(text)
            ))
        })
}

pub fn colored(text: &str) -> Result<(String, Color)> {
    match text.rsplit_once('=') {
        Some((characters, color)) if !characters.is_empty() => {
            Ok((characters.into(), color.parse()?))
        }
        _ => Err(Error::parameter(format!(
            "{} is not characters and a colour, as in 'O@=red'",
            excerpt(text)
        ))),
    }
}

pub fn seed(text: &str) -> Result<String> {
    match text.trim() {
        "" => Err(Error::parameter(
            "the seed is empty; give a number, a word, or random",
        )),
        seed => Ok(seed.into()),
    }
}

pub fn rate(text: &str) -> Result<f64> {
    text.trim().parse().map_err(|_| {
        Error::parameter(format!(
            "{} is not a rate; give frames a second, such as 25 or 0.5",
            excerpt(text)
        ))
    })
}

/// Bytes, with an optional unit. `K`, `KB` and `KiB` all mean 1024, as they do for memory
/// elsewhere.
pub fn bytes(text: &str) -> Result<u64> {
    let folded = text.trim().to_ascii_lowercase();
    let number = folded.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let prefix = folded[number.len()..]
        .trim_end_matches('b')
        .trim_end_matches('i');
    let unit = ["", "k", "m", "g", "t"]
        .iter()
        .position(|known| *known == prefix)
        .map(|power| (1u64 << (10 * power)) as f64);
    let bytes = unit
        .zip(number.trim().parse::<f64>().ok())
        .map(|(unit, number)| unit * number)
        .filter(|&bytes| bytes >= 1.0);
    bytes.map(|bytes| bytes as u64).ok_or_else(|| {
        Error::parameter(format!(
            "{} is not an amount of memory, such as 512MiB or 8GiB",
            excerpt(text)
        ))
    })
}

/// Lists the names for the help and for completions.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// A step, spelt as a coordinate may be.
pub fn step(text: &str) -> Result<u128> {
    whole(text).ok_or_else(|| {
        Error::parameter(format!(
            "{} is not a step; give a whole number from 0",
            excerpt(text)
        ))
    })
}

pub fn stride(text: &str) -> Result<u128> {
    let stride = whole(text).filter(|&stride| stride > 0);
    stride.ok_or_else(|| {
        Error::parameter(format!(
            "{} is not a stride; give a whole number from 1",
            excerpt(text)
        ))
    })
}

pub fn map_scale(text: &str) -> Result<NonZeroU128> {
    let cells = whole(text)
        .filter(|&cells| cells <= 10u128.pow(30))
        .and_then(NonZeroU128::new);
    cells.ok_or_else(|| {
        Error::parameter(format!(
            "{} is not a number of cells from 1 to 1e30",
            excerpt(text)
        ))
    })
}

pub fn scale(text: &str) -> Result<u32> {
    whole(text).filter(|&scale| scale > 0).ok_or_else(|| {
        Error::parameter(format!(
            "{} is not a scale; give a whole number from 1, or fit the picture with --size",
            excerpt(text)
        ))
    })
}

pub fn canvas(text: &str) -> Result<(u32, u32)> {
    match text.parse() {
        Ok(Size::Fit(width, height) | Size::Stretch(width, height)) => Ok((width, height)),
        _ => Err(Error::parameter(format!(
            "{} is not a width and a height in pixels, as in 1920x1080",
            excerpt(text)
        ))),
    }
}

pub fn count(text: &str) -> Result<usize> {
    whole(text).ok_or_else(|| {
        Error::parameter(format!(
            "{} is not a count; give a whole number",
            excerpt(text)
        ))
    })
}

/// One number is a row of so many.
pub fn panels(text: &str) -> Result<(u32, u32)> {
    let (across, down) = text.split_once(['x', 'X', '×']).unwrap_or((text, "1"));
    let counts = whole(across).zip(whole(down));
    counts.ok_or_else(|| {
        Error::parameter(format!(
            "{} is not pages across and down, as in 3x1",
            excerpt(text)
        ))
    })
}

/// Either side may have `=` in it, so the first run of them is taken to end the characters.
pub fn sprite(text: &str) -> Result<(String, PathBuf)> {
    let is_end = |&(at, _): &(usize, &str)| at > 0 && !text[at + 1..].starts_with('=');
    match text.match_indices('=').find(is_end) {
        Some((at, _)) if at + 1 < text.len() => Ok((text[..at].into(), text[at + 1..].into())),
        _ => Err(Error::parameter(format!(
            "{} is not characters and a file, as in '@=robot.png'",
            excerpt(text)
        ))),
    }
}

fn whole<T: TryFrom<i128>>(text: &str) -> Option<T> {
    parse_coordinate(text).ok()?.try_into().ok()
}
