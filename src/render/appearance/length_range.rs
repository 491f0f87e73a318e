//! A length that may change from a book's first page to its last, as in `12mm..4mm`.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::model::{Error, Result, excerpt};
use crate::render::Length;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LengthRange {
    pub first: Length,
    pub last: Length,
}

impl LengthRange {
    pub fn varies(self) -> bool {
        self.first != self.last
    }

    /// The length at `progress`, from 0 for the first to 1 for the last.
    pub fn at(self, progress: f64) -> Length {
        if !self.varies() {
            return self.first;
        }
        let [first, last] = [self.first, self.last].map(Length::millimeters);
        let millimeters = first + progress * (last - first);
        // Whole micrometres keep the noise of floats from deciding how many cells fit.
        Length::Millimeters((millimeters * 1000.0).round() / 1000.0)
    }
}

impl From<Length> for LengthRange {
    fn from(length: Length) -> Self {
        Self {
            first: length,
            last: length,
        }
    }
}

impl FromStr for LengthRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((first, last)) = text.split_once("..") else {
            return text.parse::<Length>().map(Self::from);
        };
        // A third dot would silently turn 4mm into .4mm.
        match (first.parse(), last.parse(), last.starts_with('.')) {
            (Ok(first @ Length::Millimeters(_)), Ok(last @ Length::Millimeters(_)), false) => {
                Ok(Self { first, last })
            }
            _ => Err(
                Error::parameter(format!("{} is not a range of lengths", excerpt(text)))
                    .remedy("give each end a unit of print, as in 12mm..4mm"),
            ),
        }
    }
}

impl Display for LengthRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.varies() {
            true => write!(f, "{}..{}", self.first, self.last),
            false => write!(f, "{}", self.first),
        }
    }
}
