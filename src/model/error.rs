//! The one error type, sorted by who can fix the fault.

use std::fmt::{self, Display};
use std::io;

use super::{Message, Words};

/// The result of anything in gridreel that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong, and so who can put it right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, a pipe or another program failed.
    Io,
    /// The content of a rulebook, pattern, frame or picture is at fault.
    Input,
    /// A setting is malformed, or clashes with another.
    Parameter,
    /// The request is well formed, but past a stated limit.
    Limit,
    /// The [`Job`](crate::Job) was cancelled.
    Cancelled,
    /// A [`Request`](crate::Request) was given an option that it does not have, or a value of the
    /// wrong type.
    Mismatch,
}

/// A failure, with a message that names the cause and what to do about it. The wording may change
/// between releases.
///
/// ```
/// use gridreel::{Color, ErrorKind};
///
/// let error = "blurple".parse::<Color>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Parameter);
/// ```
pub struct Error {
    kind: ErrorKind,
    message: Message,
    io_kind: Option<io::ErrorKind>,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// For an error of kind [`ErrorKind::Io`], the system's own kind if it gave one, such as a full
    /// disk.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    /// The cause and the remedies, for a caller that has its own names for the options.
    pub fn message(&self) -> &Message {
        &self.message
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self {
            kind,
            message: message.into(),
            io_kind: None,
        }
    }

    pub(crate) fn io(kind: io::ErrorKind, message: impl Into<Message>) -> Self {
        Self {
            io_kind: Some(kind),
            ..Self::new(ErrorKind::Io, message)
        }
    }

    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn parameter(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Parameter, message)
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// Puts where it happened, such as a file's name or `line 3`, in front of the message.
    pub(crate) fn at(mut self, place: impl Into<Words>) -> Self {
        self.message = self.message.at(place);
        self
    }

    /// Adds one more thing that the user may do about it.
    pub(crate) fn remedy(mut self, remedy: impl Into<Words>) -> Self {
        self.message = self.message.remedy(remedy);
        self
    }

    /// See [`Message::for_request`].
    pub(crate) fn for_request(mut self) -> Self {
        self.message = self.message.for_request();
        self
    }

    /// [`Error::at`] for a fault of all these files together.
    pub(crate) fn at_files(self, names: &[String]) -> Self {
        match names {
            [] => self,
            [only] => self.at(only),
            [first, .., last] => self.at(format!("{first} to {last}")),
        }
    }

    /// The same fault as one of another kind.
    pub(crate) fn into_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// [`Error::at`], if it is the content of the input `name` that is at fault.
    pub(crate) fn blaming(self, name: &str) -> Self {
        if self.kind == ErrorKind::Input {
            self.at(name)
        } else {
            self
        }
    }

    /// Whether the reader of a pipe went away, which is no fault.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.io_kind == Some(io::ErrorKind::BrokenPipe)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("kind", &self.kind)
            .field("message", &self.to_string())
            .finish_non_exhaustive()
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::io(error.kind(), error.to_string())
    }
}
