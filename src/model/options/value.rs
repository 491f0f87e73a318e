//! The value of an option as a caller gives it, before the option has read it.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::model::{
    Color, Encoding, Error, ErrorKind, Palette, Region, Result, check_coordinate, excerpt,
    parse_coordinate,
};

/// A value for [`Request::set`](crate::Request::set). Rust's own types convert to it, and so do
/// gridreel's, such as [`Color`] and [`Paper`](crate::Paper).
///
/// | Option | Takes text as the program does, or |
/// |---|---|
/// | a switch | a `bool`, and no text |
/// | `delay`, `duration`, `hold` | a [`Duration`], or seconds |
/// | `size`, `canvas`, `panels` | `(width, height)` |
/// | `region`, `to-region` | `(x, y, width, height)`, or `(width, height)` for the middle |
/// | `center`, `slice`, `range`, `route`, `difficulty` | a tuple or an array |
/// | `color`, `sprite` | pairs of characters and a colour or a file |
/// | any that may repeat | an array or a `Vec` |
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Puts the option back to its default.
    Default,
    /// On or off.
    Switch(bool),
    /// A whole number.
    Whole(i128),
    /// Any other number.
    Number(f64),
    /// Text, as it would be typed.
    Text(String),
    /// A file's name, which need not be Unicode.
    Path(PathBuf),
    /// A length of time.
    Time(Duration),
    /// Several values.
    List(Vec<Value>),
}

/// Up to this size, a float holds every whole number exactly.
const LARGEST_EXACT_FLOAT: f64 = (1u64 << 53) as f64;

impl Value {
    /// A word or a number as text.
    pub(crate) fn text(&self) -> Result<Cow<'_, str>> {
        match self {
            Self::Text(text) => Ok(text.into()),
            Self::Whole(number) => Ok(number.to_string().into()),
            Self::Number(number) => Ok(number.to_string().into()),
            Self::Path(path) => match path.to_str() {
                Some(text) => Ok(text.into()),
                None => Err(self.is_not("valid UTF-8")),
            },
            _ => Err(self.mismatch("a number or a string")),
        }
    }

    /// A whole number, or `None` if this is another number or word, or does not fit a `T`.
    pub(crate) fn whole<T: TryFrom<i128>>(&self) -> Result<Option<T>> {
        let number = match self {
            Self::Whole(number) => check_coordinate(*number).ok(),
            Self::Number(number) => {
                let is_whole = number.fract() == 0.0 && number.abs() <= LARGEST_EXACT_FLOAT;
                is_whole.then_some(*number as i128)
            }
            _ => parse_coordinate(&self.text()?).ok(),
        };
        Ok(number.and_then(|number| number.try_into().ok()))
    }

    /// A number, or `None` if this is a word.
    pub(crate) fn number(&self) -> Result<Option<f64>> {
        Ok(match self {
            Self::Whole(number) => Some(*number as f64),
            Self::Number(number) => Some(*number),
            _ => self.text()?.trim().parse().ok(),
        })
    }

    /// On or off, where whole numbers count as they do in C and Python.
    pub(crate) fn switch(&self) -> Option<bool> {
        match self {
            Self::Switch(is_on) => Some(*is_on),
            Self::Whole(number) => Some(*number != 0),
            _ => None,
        }
    }

    /// The error for a value of the right type, which is not what is `wanted`.
    pub(crate) fn is_not(&self, wanted: &str) -> Error {
        Error::parameter(format!("{} is not {wanted}", excerpt(&self.to_string())))
    }

    /// The error for a value of the wrong type.
    pub(crate) fn mismatch(&self, wanted: &str) -> Error {
        let found = excerpt(&self.to_string());
        Error::new(ErrorKind::Mismatch, format!("give {wanted}, not {found}"))
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Default => f.write_str("nothing"),
            Self::Switch(is_on) => is_on.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Text(text) => text.fmt(f),
            Self::Path(path) => path.display().fmt(f),
            Self::Time(time) => write!(f, "{time:?}"),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "({})", items.join(", "))
            }
        }
    }
}

macro_rules! converts {
    ($variant:ident: $($type:ty),+) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

converts!(Switch: bool);
converts!(Whole: u8, u16, u32, u64, i32, i64, i128);
converts!(Number: f32, f64);
converts!(Text: &str, String);
converts!(Path: &Path, PathBuf);
converts!(Time: Duration);

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Whole(number as i128)
    }
}

/// Lets types that print as they are typed convert to a [`Value`].
macro_rules! values_as_text {
    ($($type:ty),+) => {$(
        impl From<$type> for $crate::model::options::Value {
            fn from(value: $type) -> Self {
                Self::Text(value.to_string())
            }
        }
    )+};
}

pub(crate) use values_as_text;

values_as_text!(Color, Encoding, Palette, Region);

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Default, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Vec::from(items).into()
    }
}

impl<A: Into<Value>, B: Into<Value>> From<(A, B)> for Value {
    fn from((first, second): (A, B)) -> Self {
        Self::List(vec![first.into(), second.into()])
    }
}

impl<P: Into<Value>, S: Into<Value>> From<(P, P, S, S)> for Value {
    fn from((x, y, width, height): (P, P, S, S)) -> Self {
        Self::List(vec![x.into(), y.into(), width.into(), height.into()])
    }
}
