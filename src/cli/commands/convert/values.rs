//! The values of ImageMagick's options, and its names for files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::Format;
use crate::model::{Error, Result, excerpt};
use crate::request::convert::{Anchor, Dispose, Gravity, Places, Resizer};

/// A GIF's delay has 16 bits.
const MOST_TICKS: f64 = 65_535.0;
pub const INTERPOLATIONS: &str = "nearest nearestneighbor integer average average4 average9 \
                                  average16 background bilinear blend bicubic catrom filter mesh \
                                  spline";
const FILTERS: &str = "point box bartlett blackman bohman catrom cosine cubic gaussian hamming \
                       hann hanning hermite jinc kaiser lagrange lanczos lanczos2 lanczos2sharp \
                       lanczosradius lanczossharp mitchell parzen quadratic robidoux \
                       robidouxsharp sinc sincfast spline triangle welch welsh";

pub fn lacks(value: &str, remedy: &str) -> Error {
    Error::parameter(format!("gridreel convert lacks {}", excerpt(value)))
        .remedy(format!("use {remedy}"))
}

pub fn one_of(value: &str, names: &str) -> Result<()> {
    let folded = value.to_ascii_lowercase().replace(['-', '_'], "");
    let mut names = names.split(' ').peekable();
    let first = names.peek().copied().unwrap_or_default();
    if names.any(|name| name == folded) {
        Ok(())
    } else {
        Err(lacks(value, first))
    }
}

pub fn filter(value: &str) -> Result<Resizer> {
    one_of(value, FILTERS).map(|()| match &value.to_ascii_lowercase()[..] {
        "point" => Resizer::Point,
        "box" => Resizer::Box,
        _ => Resizer::Smooth,
    })
}

pub fn dispose(value: &str) -> Result<Dispose> {
    match &value.to_ascii_lowercase()[..] {
        "undefined" | "none" | "0" | "1" => Ok(Dispose::Keep),
        "background" | "2" => Ok(Dispose::Clear),
        "previous" | "3" => Ok(Dispose::Restore),
        _ => Err(lacks(value, "none, background or previous")),
    }
}

pub fn gravity(value: &str) -> Result<Option<Gravity>> {
    use Anchor::{End, Middle, Start};
    Ok(Some(
        match &value.to_ascii_lowercase().replace(['-', '_'], "")[..] {
            "none" | "forget" => return Ok(None),
            "northwest" => Gravity(Start, Start),
            "north" => Gravity(Middle, Start),
            "northeast" => Gravity(End, Start),
            "west" => Gravity(Start, Middle),
            "center" => Gravity(Middle, Middle),
            "east" => Gravity(End, Middle),
            "southwest" => Gravity(Start, End),
            "south" => Gravity(Middle, End),
            "southeast" => Gravity(End, End),
            _ => {
                return Err(lacks(
                    value,
                    "Center, or a point of the compass such as North or SouthWest",
                ));
            }
        },
    ))
}

/// Places in a list, as in `0,2-4,-1`.
pub fn places(value: &str) -> Result<Vec<Places>> {
    let span = |text: &str| {
        let dash = text.match_indices('-').map(|(at, _)| at).find(|&at| at > 0);
        let (first, last) = dash.map_or((text, text), |at| (&text[..at], &text[at + 1..]));
        first.parse().ok().zip(last.parse().ok())
    };
    value
        .split(',')
        .map(|text| span(text.trim()))
        .collect::<Option<_>>()
        .ok_or_else(|| {
            Error::parameter(format!("{} names no pictures", excerpt(value)))
                .remedy("give places from 0, as in 0,2-4,-1")
        })
}

/// A number, perhaps with `%` after it.
pub fn amount(value: &str) -> Result<f64> {
    let number = value
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|&number: &f64| number >= 0.0);
    number.ok_or_else(|| {
        Error::parameter(format!(
            "{} is not a number or a percentage",
            excerpt(value)
        ))
    })
}

pub fn whole(value: &str, most: u32) -> Result<u32> {
    let number = value.parse().ok().filter(|&number| number <= most);
    number.ok_or_else(|| {
        Error::parameter(format!(
            "{} is not a whole number from 0 to {most}",
            excerpt(value)
        ))
    })
}

/// Ticks, at 100 a second or as `TICKSxRATE`, in whole hundredths. ImageMagick rounds each part,
/// then the result down.
pub fn delay(value: &str) -> Result<u32> {
    let (ticks, rate) = value
        .split_once(['x', 'X', '/', ','])
        .unwrap_or((value, "100"));
    let number = |text: &str| {
        text.parse::<f64>()
            .ok()
            .filter(|&number| number >= 0.0)
            .map(|it| (it + 0.5).floor())
    };
    let hundredths = number(ticks)
        .zip(number(rate))
        .map(|(ticks, rate)| (100.0 * ticks / rate).floor());
    hundredths
        .filter(|&hundredths| hundredths <= MOST_TICKS)
        .map(|hundredths| hundredths as u32)
        .ok_or_else(|| {
            Error::parameter(format!("{} is not a delay", excerpt(value))).remedy(
                "give hundredths of a second up to 65,535, or ticks and their rate, as in 1x30",
            )
        })
}

/// Splits `gif:name` into its format and its path.
pub fn without_format(word: &OsString) -> (Option<&str>, &Path) {
    const FORMATS: &str =
        "gif png apng png8 png24 png32 ppm pgm pbm pnm pam bmp jpg jpeg tif tiff tga webp qoi";
    match word.to_str().and_then(|word| word.split_once(':')) {
        Some((format, name)) if FORMATS.split(' ').any(|it| it.eq_ignore_ascii_case(format)) => {
            (Some(format), name.as_ref())
        }
        _ => (None, word.as_ref()),
    }
}

pub fn output_of(word: &OsString) -> Result<(Format, PathBuf)> {
    let (prefix, path) = without_format(word);
    match prefix
        .or_else(|| path.extension()?.to_str())
        .and_then(|name| name.parse().ok())
    {
        Some(
            format @ (Format::Gif
            | Format::Png
            | Format::Apng
            | Format::Webp
            | Format::Mp4
            | Format::Webm
            | Format::Html),
        ) => Ok((format, path.into())),
        _ => Err(Error::parameter(format!(
            "{}: gridreel convert writes .gif, .png, .apng, .webp, .mp4, .webm and .html",
            word.display()
        ))
        .remedy("end the name so, or start it with gif:")),
    }
}
