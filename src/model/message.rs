//! What an error or a note says: a cause, and a list of remedies.
//!
//! Each remedy is a whole piece of advice about an option. A face that lacks the option leaves that
//! remedy out, and what remains still reads as a sentence.

use std::fmt::{self, Display};

use super::options::Setting;
use super::words::{Words, words};

/// What an [`Error`](crate::Error) or a note says. It prints with the options as its caller set
/// them: by a builder's methods, or by their names in a [`Request`](crate::Request).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    cause: Words,
    remedies: Vec<Words>,
    /// Whether it came from a request, whose caller knows options by their names and not by the
    /// builders' methods.
    is_from_request: bool,
}

impl Message {
    /// The cause and the remedies, with each option as `name_of` calls it. A remedy is left out if
    /// it needs an option that has no name.
    pub fn worded(&self, name_of: impl Fn(Setting) -> Option<String>) -> String {
        // A cause cannot be left out, so an option that has no name in it is given as its flag.
        let name_or_flag = |setting: Setting| name_of(setting).or_else(|| Some(setting.flag()));
        let cause = self.cause.worded(&name_or_flag).unwrap_or_default();
        let remedies: Vec<String> = (self.remedies.iter())
            .filter_map(|remedy| remedy.worded(&name_of))
            .collect();
        match &remedies[..] {
            [] => cause,
            [only] => format!("{cause}; {only}"),
            [others @ .., last] => format!("{cause}; {}, or {last}", others.join(", ")),
        }
    }

    /// With the program's flags.
    pub(crate) fn for_program(&self) -> String {
        self.worded(|setting| Some(setting.flag()))
    }

    /// With the labels of the explorer's controls.
    pub(crate) fn for_page(&self) -> String {
        self.worded(Setting::on_page)
    }

    /// Makes it print with the names that `Request::set` takes.
    pub(crate) fn for_request(mut self) -> Self {
        self.is_from_request = true;
        self
    }

    /// Adds one more thing that the user may do about it.
    pub(crate) fn remedy(mut self, remedy: impl Into<Words>) -> Self {
        self.remedies.push(remedy.into());
        self
    }

    /// Adds each of `remedies`.
    pub(crate) fn remedies(mut self, remedies: impl IntoIterator<Item = Words>) -> Self {
        self.remedies.extend(remedies);
        self
    }

    /// Puts where it happened, such as a file's name or `line 3`, in front of the cause.
    pub(crate) fn at(mut self, place: impl Into<Words>) -> Self {
        self.cause = words!("{}: {}", place.into(), self.cause);
        self
    }
}

impl Words {
    /// Makes these words the cause of a message, with its first remedy.
    pub fn remedy(self, remedy: impl Into<Words>) -> Message {
        Message::from(self).remedy(remedy)
    }
}

impl From<Words> for Message {
    fn from(cause: Words) -> Self {
        Self {
            cause,
            remedies: Vec::new(),
            is_from_request: false,
        }
    }
}

impl From<String> for Message {
    fn from(cause: String) -> Self {
        Words::from(cause).into()
    }
}

impl From<&String> for Message {
    fn from(cause: &String) -> Self {
        Words::from(cause).into()
    }
}

impl From<&str> for Message {
    fn from(cause: &str) -> Self {
        Words::from(cause).into()
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name_of = if self.is_from_request {
            Setting::in_request
        } else {
            Setting::in_builder
        };
        f.write_str(&self.worded(|setting| Some(name_of(setting))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::any_of;
    use crate::settings::{AREA_FILTER, DPI, MARGIN, PAPER, SIZE};

    #[test]
    fn each_face_words_only_the_remedies_that_it_has() {
        let message = words!("too large for the {}", PAPER)
            .remedy(words!("lower {}", any_of([SIZE, DPI])))
            .remedy(words!("drop the {}", MARGIN))
            .remedy(words!("use {}", AREA_FILTER));
        assert_eq!(
            message.for_program(),
            "too large for the --paper; lower --size or --dpi, drop the --margin, or use --filter area"
        );
        assert_eq!(
            message.for_page(),
            "too large for the “Paper”; lower “Size in pixels”"
        );
        assert!(
            message
                .to_string()
                .ends_with("Output::margin, or use Filter::Area")
        );
    }

    #[test]
    fn text_that_looks_like_advice_is_left_alone() {
        let message = Message::from("`--dpi`, or so; is a title");
        assert_eq!(message.for_page(), "`--dpi`, or so; is a title");
    }
}
