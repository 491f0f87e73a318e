//! asciinema's casts, versions 2 and 3: a header, and then an event on each line.

use serde_json::{Value, json};

use super::ScreenSize;
use crate::model::{Error, Result};

/// The label of a marker which says that a recording was stopped while a frame was being drawn.
pub const CUT_OFF: &str = "cut off";

pub struct Cast {
    pub size: ScreenSize,
    /// Version 3 gives each time from the event before.
    has_intervals: bool,
    longest_pause: f64,
    /// In seconds: the latest time in the file, and the same without what was cut from pauses.
    stated: f64,
    played: f64,
}

pub enum Event {
    /// At so many milliseconds.
    Output(u32, String),
    Resize(ScreenSize),
    CutOff,
    Other,
}

impl Cast {
    /// `None` if `line` is not a cast's header.
    pub fn of_header(line: &str) -> Result<Option<Self>> {
        let header: Value =
            line.starts_with('{').then(|| serde_json::from_str(line).ok()).flatten().unwrap_or_default();
        let side = |value: &Value| value.as_u64().filter(|&side| side > 0).map(|side| side as usize);
        let size = side(&header["width"]).zip(side(&header["height"]));
        let size = size.or(side(&header["term"]["cols"]).zip(side(&header["term"]["rows"])));
        let longest_pause = header["idle_time_limit"].as_f64().filter(|&limit| limit > 0.0).unwrap_or(f64::INFINITY);
        match header["version"].as_u64().zip(size) {
            Some((version @ (2 | 3), size)) => {
                Ok(Some(Self { size, has_intervals: version == 3, longest_pause, stated: 0.0, played: 0.0 }))
            }
            Some((1, _)) if header["stdout"].is_array() => {
                Err(Error::input("this cast is of version 1; `asciinema convert` makes it version 3"))
            }
            _ => Ok(None),
        }
    }

    /// `None` if `line` is malformed.
    pub fn event(&mut self, line: &str) -> Option<Event> {
        if line.trim().is_empty() || line.starts_with('#') {
            return Some(Event::Other);
        }
        let (time, code, data): (f64, String, String) = serde_json::from_str(line).ok()?;
        let interval = if self.has_intervals { time } else { time - std::mem::replace(&mut self.stated, time) };
        self.played += interval.clamp(0.0, self.longest_pause);
        let side = |text: &str| text.parse().ok().filter(|&side: &usize| side > 0);
        Some(match &code[..] {
            "o" => Event::Output((self.played * 1000.0).round() as u32, data),
            "r" => Event::Resize(data.split_once('x').and_then(|(columns, rows)| side(columns).zip(side(rows)))?),
            "m" if data == CUT_OFF => Event::CutOff,
            _ => Event::Other,
        })
    }
}

/// The first line of a cast of version 2.
pub fn cast_header((columns, rows): ScreenSize) -> String {
    format!("{}\n", json!({ "version": 2, "width": columns, "height": rows }))
}

pub fn cast_event(seconds: f64, code: &str, data: &str) -> String {
    format!("{}\n", json!([seconds, code, data]))
}
