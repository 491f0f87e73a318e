//! The forms of value that the options of several layers share.
//!
//! Each reads text as the program takes it, and also the typed values that Rust and Python give.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::{Arity, Dashes, Form, Value};
use crate::model::hash::plain_seed;
use crate::model::{
    Color, Encoding, Error, Palette, Region, RegionSpec, Result, check_coordinate, parse_cell,
    parse_coordinate,
};

pub const SWITCH: Form<bool> = Form::new("Switch", "", switch, write_switch).arity(Arity::Switch);
pub const WHOLE: Form<u32> = Form::new("Whole", "N", whole, displayed);
pub const COUNT: Form<usize> = Form::new("Whole", "N", whole, displayed);
pub const STEP: Form<u128> = Form::new("Whole", "N", step, displayed);
pub const TIME: Form<Duration> = Form::new("Time", "TIME", time, write_time);
pub const WORD: Form<String> = Form::new("Text", "TEXT", text, displayed);
pub const TEXT: Form<String> = WORD.dashes(Dashes::Always);
/// Text that gets another line each time that its option is repeated.
pub const LINES: Form<String> = Form::new("Lines", "TEXT", lines, displayed)
    .arity(Arity::Many)
    .dashes(Dashes::Always);
/// The same, where a blank is as good as no text.
pub const HEADING: Form<String> =
    LINES.nothing_if(|value| lines(value).is_ok_and(|text| text.trim().is_empty()));
pub const SEED: Form<String> = Form::new("Seed", "S", seed, displayed).dashes(Dashes::InNumbers);
pub const FILE: Form<PathBuf> = Form::new("Path", "FILE", path, write_path);
/// The same, for an option that may be repeated.
pub const FILES: Form<PathBuf> = FILE.of_kind("Paths");
pub const CHARSET: Form<Encoding> = parsed("Encoding", "NAME");
pub const COLOR: Form<Color> = Form::new("Color", "COLOR", color, displayed);
pub const PALETTE: Form<Palette> = Form::new("Palette", "NAME|C,C,...", palette, displayed);
/// Characters, and the colour of their cells.
pub const COLORS: Form<(String, Color)> =
    Form::new("Colors", "CHARS=COLOR", colored, write_colored).dashes(Dashes::Always);
pub const REGION: Form<RegionSpec> = Form::new("Region", "WxH+X+Y", region, displayed);
pub const CELL: Form<(i128, i128)> =
    Form::new("Cell", "X,Y", cell, write_cell).dashes(Dashes::Always);

/// The form of a type that has only its text.
pub const fn parsed<T>(kind: &'static str, placeholder: &'static str) -> Form<T>
where
    T: FromStr<Err = Error> + Display,
{
    Form::new(kind, placeholder, parse, displayed)
}

/// The form of an enum with these `names`.
pub const fn choice<T>(placeholder: &'static str, names: &'static [&'static str]) -> Form<T>
where
    T: FromStr<Err = Error> + Display,
{
    parsed("Choice", placeholder).one_of(names)
}

/// Writes a value as it prints.
pub fn displayed<T: Display>(value: &T) -> Option<String> {
    Some(value.to_string())
}

fn parse<T: FromStr<Err = Error>>(value: &Value) -> Result<T> {
    value.text()?.parse()
}

fn switch(value: &Value) -> Result<bool> {
    value
        .switch()
        .ok_or_else(|| value.mismatch("true or false"))
}

/// A switch that is on is its flag alone. One that is off is left out of recipes.
fn write_switch(is_on: &bool) -> Option<String> {
    (!is_on).then(|| "off".into())
}

fn whole<T: TryFrom<i128>>(value: &Value) -> Result<T> {
    value
        .whole()?
        .ok_or_else(|| value.is_not("a count").remedy("give a whole number"))
}

fn step(value: &Value) -> Result<u128> {
    value
        .whole()?
        .ok_or_else(|| value.is_not("a step").remedy("give a whole number from 0"))
}

/// A time has a unit, as in `80ms`, `0.5s` or `2min`. A typed number is seconds.
fn time(value: &Value) -> Result<Duration> {
    let seconds = match value {
        Value::Time(time) => return Ok(*time),
        Value::Whole(_) | Value::Number(_) => value.number()?,
        Value::Text(text) => seconds_in(text),
        _ => return Err(value.mismatch("seconds")),
    };
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| {
        value
            .is_not("a time")
            .remedy("give a number and its unit, as in 80ms or 0.5s")
    })
}

fn seconds_in(text: &str) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let digits = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let unit = match &text[digits.len()..] {
        "ms" => 0.001,
        "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        _ => return None,
    };
    Some(unit * digits.trim().parse::<f64>().ok()?)
}

fn write_time(time: &Duration) -> Option<String> {
    let is_in_milliseconds = time.as_secs() == 0 && time.subsec_nanos().is_multiple_of(1_000_000);
    Some(match is_in_milliseconds {
        true => format!("{}ms", time.as_millis()),
        false => format!("{}s", time.as_secs_f64()),
    })
}

fn text(value: &Value) -> Result<String> {
    Ok(value.text()?.into())
}

fn lines(value: &Value) -> Result<String> {
    let Value::List(lines) = value else {
        return text(value);
    };
    let lines: Vec<String> = lines.iter().map(text).collect::<Result<_>>()?;
    Ok(lines.join("\n"))
}

fn seed(value: &Value) -> Result<String> {
    match value.text()?.trim() {
        "" => Err(Error::parameter("the seed is empty").remedy("give a number, a word, or random")),
        seed => Ok(plain_seed(seed)),
    }
}

pub fn path(value: &Value) -> Result<PathBuf> {
    match value {
        Value::Text(name) if name.is_empty() => Err(Error::parameter("the name is empty")),
        Value::Path(path) => Ok(path.clone()),
        Value::Text(name) => Ok(name.into()),
        _ => Err(value.mismatch("a path")),
    }
}

#[expect(clippy::ptr_arg, reason = "a form writes the very type that it reads")]
fn write_path(path: &PathBuf) -> Option<String> {
    Some(path.display().to_string())
}

/// A name or hex, or a list of red, green, blue and perhaps alpha.
pub fn color(value: &Value) -> Result<Color> {
    const WANTED: &str = "a colour: a name, hex, or 3 or 4 whole numbers to 255 or floats to 1";
    let parts = match value {
        Value::Text(name) => return name.parse(),
        Value::List(parts) if matches!(parts.len(), 3 | 4) => parts,
        _ => return Err(value.mismatch(WANTED)),
    };
    let are_whole = parts.iter().all(|part| matches!(part, Value::Whole(_)));
    let full = if are_whole { 255.0 } else { 1.0 };
    let mut channels = [u8::MAX; 4];
    for (channel, part) in channels.iter_mut().zip(parts) {
        let level = part.number()?.filter(|level| (0.0..=full).contains(level));
        let level = level.ok_or_else(|| value.is_not(WANTED))?;
        *channel = (level * 255.0 / full).round_ties_even() as u8;
    }
    if are_whole && channels[..parts.len()].iter().max() == Some(&1) {
        return Err(
            Error::parameter(format!("{value} may be bright or nearly black"))
                .remedy("give floats to 1, or hex"),
        );
    }
    Ok(Color::from_rgba(channels))
}

/// Reads a colour as the options do.
impl TryFrom<Value> for Color {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        color(&value)
    }
}

fn palette(value: &Value) -> Result<Palette> {
    match value {
        Value::Text(text) => text.parse(),
        Value::List(stops) => {
            let stops: Vec<String> = stops.iter().map(stop).collect::<Result<_>>()?;
            stops.join(",").parse()
        }
        _ => Err(value.mismatch("a name or a list of colours")),
    }
}

/// One colour of a palette. As text, it may also say where it lies.
fn stop(value: &Value) -> Result<String> {
    match value {
        Value::Text(text) => Ok(text.clone()),
        _ => Ok(color(value)?.to_string()),
    }
}

/// The cells that a value stands for, as they are printed. `true` and `false` print as 1 and 0.
pub fn characters(value: &Value) -> Result<String> {
    match value {
        Value::Switch(is_lit) => Ok(u8::from(*is_lit).to_string()),
        _ => text(value),
    }
}

fn colored(value: &Value) -> Result<(String, Color)> {
    let malformed = || value.is_not("characters and a colour, as in 'O@=red'");
    let (cells, color) = match value {
        Value::Text(text) => {
            let (cells, name) = text.rsplit_once('=').ok_or_else(malformed)?;
            (cells.into(), name.parse()?)
        }
        Value::List(pair) if pair.len() == 2 => (characters(&pair[0])?, color(&pair[1])?),
        _ => return Err(value.mismatch("a colour for each kind of cell")),
    };
    if cells.is_empty() {
        return Err(malformed());
    }
    Ok((cells, color))
}

fn write_colored((characters, color): &(String, Color)) -> Option<String> {
    Some(format!("{characters}={color}"))
}

/// A whole number of cells, within the limit that all coordinates have.
fn coordinate(value: &Value) -> Result<i128> {
    match value {
        Value::Number(_) => value
            .whole()?
            .ok_or_else(|| value.is_not("an exact whole number")),
        Value::Whole(number) => check_coordinate(*number),
        _ => parse_coordinate(&value.text()?),
    }
}

fn region(value: &Value) -> Result<RegionSpec> {
    let Value::List(numbers) = value else {
        return parse(value);
    };
    let numbers: Vec<i128> = numbers.iter().map(coordinate).collect::<Result<_>>()?;
    let (corner, width, height) = match numbers[..] {
        [width, height] => (None, width, height),
        [x, y, width, height] => (Some((x, y)), width, height),
        _ => return Err(value.mismatch("(x, y, width, height) or (width, height)")),
    };
    let (width, height) = (width.max(0) as u128, height.max(0) as u128);
    Region::new(0, 0, width, height)?;
    Ok(RegionSpec {
        width,
        height,
        corner,
    })
}

pub fn cell(value: &Value) -> Result<(i128, i128)> {
    match value {
        Value::Text(text) => parse_cell(text),
        Value::List(pair) if pair.len() == 2 => Ok((coordinate(&pair[0])?, coordinate(&pair[1])?)),
        _ => Err(value.mismatch("(x, y)")),
    }
}

pub fn write_cell((x, y): &(i128, i128)) -> Option<String> {
    Some(format!("{x},{y}"))
}

/// Writes a width and a height.
pub fn write_sides((across, down): &(u32, u32)) -> Option<String> {
    Some(format!("{across}x{down}"))
}

/// Two whole numbers that are given as a list, such as a width and a height. Text gives `None`.
pub fn pair<T: TryFrom<i128>>(value: &Value, wanted: &str) -> Result<Option<(T, T)>> {
    match value {
        Value::List(pair) if pair.len() == 2 => match (pair[0].whole()?, pair[1].whole()?) {
            (Some(first), Some(second)) => Ok(Some((first, second))),
            _ => Err(value.is_not(&format!("{wanted} in whole numbers"))),
        },
        Value::List(_) => Err(value.mismatch(wanted)),
        _ => Ok(None),
    }
}
