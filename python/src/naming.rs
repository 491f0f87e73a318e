//! Errors and notes in Python's words, where an option is a keyword in backquotes.

use std::collections::HashMap;
use std::io;

use gridreel::{Error, ErrorKind, Message, Request, Role, Setting};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

#[derive(Clone)]
pub struct Naming {
    /// The options that the caller could give. Advice on any other is left out.
    offered: Vec<&'static str>,
    /// The caller's own words for some options, by their names.
    own: HashMap<String, String>,
}

impl Naming {
    pub fn new(request: &Request, own: HashMap<String, String>) -> Self {
        let settings = request.settings().into_iter();
        // Frames from Python come from no file, and results are asked for by methods.
        let offered = settings
            .filter(|setting| matches!(setting.role(), Role::Drawing | Role::World))
            .map(Setting::name)
            .collect();
        Self { offered, own }
    }

    pub fn worded(&self, message: &Message) -> String {
        message.worded(|setting| self.name_of(setting))
    }

    pub fn exception(&self, error: &Error) -> PyErr {
        self.exception_at("", error)
    }

    /// The exception for `error`, with `place` in front of its message.
    pub fn exception_at(&self, place: &str, error: &Error) -> PyErr {
        let text = format!("{place}{}", self.worded(error.message()));
        match error.kind() {
            ErrorKind::Io => {
                io::Error::new(error.io_kind().unwrap_or(io::ErrorKind::Other), text).into()
            }
            ErrorKind::Mismatch => PyTypeError::new_err(text),
            _ => PyValueError::new_err(text),
        }
    }

    fn name_of(&self, setting: Setting) -> Option<String> {
        if let Some(own) = self.own.get(setting.name()) {
            return Some(own.clone());
        }
        if !self.offered.contains(&setting.name()) {
            return None;
        }
        let keyword = setting.name().replace('-', "_");
        // A choice with an equals sign only shows how the program's flag is typed.
        Some(
            match setting.choice().filter(|choice| !choice.contains('=')) {
                Some(choice) => format!("`{keyword}=\"{choice}\"`"),
                None => format!("`{keyword}`"),
            },
        )
    }
}
