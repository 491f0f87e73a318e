//! The options for recording a program that draws on a terminal.

use std::time::Duration;

use super::terminal::{LONGEST_SCREEN, ScreenSize};
use crate::model::Result;
use crate::model::options::{Declaration, Form, Value, forms, options};

options! {
    #[derive(Debug, Clone)]
    pub struct Capture {
        /// The program's screen, in columns and rows
        screen: Option<ScreenSize> = SCREEN {
            name: "screen",
            form: Form::new("Size", "WxH", read_screen, write_screen),
            usually: Some("this terminal's, or 120x40"),
            ..Declaration::USUAL
        }
        /// Stop the program after this long, as 10s
        time: Option<Duration> = TIME {
            name: "time",
            form: forms::TIME,
            ..Declaration::USUAL
        }
    }
}

fn read_screen(value: &Value) -> Result<ScreenSize> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=LONGEST_SCREEN).contains(side))
    };
    let text = value.text()?;
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(columns, rows)| side(columns).zip(side(rows)));
    size.ok_or_else(|| {
        value.is_not(&format!(
            "columns and rows up to {LONGEST_SCREEN}, as in 120x40"
        ))
    })
}

fn write_screen((columns, rows): &ScreenSize) -> Option<String> {
    Some(format!("{columns}x{rows}"))
}
