//! Reads asciinema's recordings of a terminal, which it calls casts. Versions 2 and 3 are a header,
//! and then an event on each line. Version 1 is one JSON object.

use serde_json::{Value, json};

use super::ScreenSize;

/// The label of a marker which says that a recording was stopped while a frame was being drawn.
pub const CUT_OFF: &str = "cut off";

/// The state of reading a cast: what its header said, and the time that its events have reached.
pub struct Cast {
    /// The terminal's size, or `None` if the cast was made without a terminal.
    pub size: Option<ScreenSize>,
    /// Versions 1 and 3 give each time from the event before.
    has_intervals: bool,
    longest_pause: f64,
    /// In seconds: the latest time in the file, and the same without what was cut from pauses.
    stated: f64,
    played: f64,
}

/// What one line of a cast does: prints, resizes the screen, marks a cut-off frame, or nothing that
/// matters here.
pub enum Event {
    Output(String),
    Resize(ScreenSize),
    CutOff,
    Other,
}

impl Cast {
    /// Parses `line` as the header of a cast of version 2 or 3, or gives `None` if it is not one.
    pub fn of_header(line: &str) -> Option<Self> {
        let header: Value = line
            .starts_with('{')
            .then(|| serde_json::from_str(line).ok())??;
        let version = header["version"]
            .as_u64()
            .filter(|version| matches!(version, 2 | 3))?;
        let has_size = header.get("width").or(header.get("term")).is_some();
        has_size.then(|| Self::new(&header, version == 3))
    }

    fn new(header: &Value, has_intervals: bool) -> Self {
        let side = |value: &Value| {
            value
                .as_u64()
                .filter(|&side| side > 0)
                .map(|side| side as usize)
        };
        let size = side(&header["width"]).zip(side(&header["height"]));
        let size = size.or(side(&header["term"]["cols"]).zip(side(&header["term"]["rows"])));
        let longest_pause = header["idle_time_limit"]
            .as_f64()
            .filter(|&limit| limit > 0.0)
            .unwrap_or(f64::INFINITY);
        Self {
            size,
            has_intervals,
            longest_pause,
            stated: 0.0,
            played: 0.0,
        }
    }

    /// Whether a file that opens with `start` must be read whole, to see if it is of version 1.
    pub fn may_be_version_1(start: &str) -> bool {
        let value_of = |key: &str| {
            Some(
                start
                    .split_once(key)?
                    .1
                    .trim_start()
                    .strip_prefix(':')?
                    .trim_start(),
            )
        };
        let is_one = |value: &str| value.starts_with('1') && value_of("\"width\"").is_some();
        let is_list = |value: &str| value.starts_with('[');
        start.starts_with('{')
            && (value_of("\"version\"").is_some_and(is_one)
                || value_of("\"stdout\"").is_some_and(is_list))
    }

    /// The same recording as a cast of version 3, if `whole` is one of version 1.
    pub fn from_version_1(whole: &str) -> Option<String> {
        let cast: Value = serde_json::from_str(whole).ok()?;
        let writes = cast["stdout"].as_array().filter(|_| cast["version"] == 1)?;
        let mut lines = format!(
            "{}\n",
            json!({ "version": 3, "width": cast["width"], "height": cast["height"] })
        );
        let mut seconds = 0.0;
        for write in writes {
            let interval = write[0].as_f64()?;
            seconds += interval;
            lines += &cast_event(interval, "o", write[1].as_str()?);
        }
        Some(lines + &cast_event(cast["duration"].as_f64().unwrap_or(0.0) - seconds, "x", "0"))
    }

    /// The time of the latest event.
    pub fn milliseconds(&self) -> u32 {
        (self.played * 1000.0).round() as u32
    }

    /// Parses an event and advances the time, or gives `None` if `line` is malformed. The format
    /// says to pass over events that are not understood.
    pub fn event(&mut self, line: &str) -> Option<Event> {
        if line.trim().is_empty() || line.starts_with('#') {
            return Some(Event::Other);
        }
        let mut fields = serde_json::from_str::<Vec<Value>>(line).ok()?.into_iter();
        let time = fields.next()?.as_f64()?;
        let interval = if self.has_intervals {
            time
        } else {
            time - std::mem::replace(&mut self.stated, time)
        };
        self.played += interval.clamp(0.0, self.longest_pause);
        let (Some(Value::String(code)), Some(Value::String(data))) = (fields.next(), fields.next())
        else {
            return Some(Event::Other);
        };
        Some(match &code[..] {
            "o" => Event::Output(data),
            "r" => size_of(&data).map_or(Event::Other, Event::Resize),
            "m" if data == CUT_OFF => Event::CutOff,
            _ => Event::Other,
        })
    }
}

fn size_of(text: &str) -> Option<ScreenSize> {
    let side = |text: &str| text.parse().ok().filter(|&side: &usize| side > 0);
    let (columns, rows) = text.split_once('x')?;
    side(columns).zip(side(rows))
}

/// The first line of a cast of version 2.
pub fn cast_header((columns, rows): ScreenSize) -> String {
    format!(
        "{}\n",
        json!({ "version": 2, "width": columns, "height": rows })
    )
}

pub fn cast_event(seconds: f64, code: &str, data: &str) -> String {
    format!("{}\n", json!([seconds, code, data]))
}
