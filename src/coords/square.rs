//! The name of one square in [fractal coordinates](super), such as `6/-1,2`: its level, column and
//! row.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::model::{Error, Result, excerpt, parse_coordinate};

/// A fractal coordinate, written `level/x,y`. A [`System`](super::System) says where it lies.
///
/// ```
/// use gridreel::coords::Square;
///
/// assert_eq!("3/-1,2".parse::<Square>()?, Square::new(3, -1, 2));
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// 0 for a cell; each level up is larger by the system's scale.
    pub level: i32,
    /// The column among the squares of this level.
    pub x: i128,
    /// The row among the squares of this level.
    pub y: i128,
}

impl Square {
    /// The square in column `x` and row `y` of `level`.
    pub const fn new(level: i32, x: i128, y: i128) -> Self {
        Self { level, x, y }
    }
}

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{},{}", self.level, self.x, self.y)
    }
}

impl FromStr for Square {
    type Err = Error;

    /// Reads `3/-1,2` or `3/(-1, 2)`.
    fn from_str(text: &str) -> Result<Self> {
        let malformed = || {
            Error::parameter(format!("{} is not a square", excerpt(text)))
                .remedy("write LEVEL/X,Y, as in 6/-1,2")
        };
        let (level, place) = text.split_once('/').ok_or_else(malformed)?;
        let place = place.trim();
        let place = place
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
            .unwrap_or(place);
        let [x, y] = place.split(',').collect::<Vec<_>>()[..] else {
            return Err(malformed());
        };
        let level = i32::try_from(parse_coordinate(level)?).map_err(|_| {
            Error::limit(format!("the level of {} is past the limit", excerpt(text)))
                .remedy("choose a lower one")
        })?;
        Ok(Self::new(level, parse_coordinate(x)?, parse_coordinate(y)?))
    }
}
