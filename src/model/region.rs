//! Rectangles of cells anywhere on the plane, and how they are written.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Error, Result, excerpt};

/// No corner lies further out than this, which leaves 128-bit arithmetic room to add and to double.
const FARTHEST: u128 = 10u128.pow(36);

/// A rectangle of cells, never empty. x grows to the right and y grows downward.
///
/// ```
/// use gridreel::Region;
///
/// let region: Region = "80x60-5+1000000".parse()?;
/// assert_eq!(region, Region::new(-5, 1_000_000, 80, 60)?);
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Region {
    x: i128,
    y: i128,
    width: u128,
    height: u128,
}

impl Region {
    /// The region of `width` by `height` cells whose top-left cell is (`x`, `y`).
    ///
    /// # Errors
    /// If it is empty, or a number is beyond 10^36.
    pub fn new(x: i128, y: i128, width: u128, height: u128) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::parameter(format!(
                "the region {width}x{height} is empty; its width and height must be at least 1"
            )));
        }
        if [x.unsigned_abs(), y.unsigned_abs(), width, height]
            .iter()
            .any(|&number| number > FARTHEST)
        {
            return Err(past_the_limit());
        }
        Ok(Self {
            x,
            y,
            width,
            height,
        })
    }

    /// The region of this size around the cell (`x`, `y`). An even side has its extra cell before
    /// the centre.
    ///
    /// # Errors
    /// As for [`Region::new`].
    pub fn around(x: i128, y: i128, width: u128, height: u128) -> Result<Self> {
        Self::new(
            x.saturating_sub_unsigned(width / 2),
            y.saturating_sub_unsigned(height / 2),
            width,
            height,
        )
    }

    /// The leftmost column.
    pub fn x(&self) -> i128 {
        self.x
    }

    /// The top row.
    pub fn y(&self) -> i128 {
        self.y
    }

    /// The number of columns.
    pub fn width(&self) -> u128 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u128 {
        self.height
    }

    /// Whether the cell (`x`, `y`) lies inside.
    pub fn contains(&self, x: i128, y: i128) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// The cells that lie in both regions, if there are any.
    pub fn intersection(&self, other: Region) -> Option<Region> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Self::between(x, y, right, bottom))
    }

    /// The first column to the right of the region.
    pub(crate) fn right(&self) -> i128 {
        self.x + self.width as i128
    }

    /// The first row below the region.
    pub(crate) fn bottom(&self) -> i128 {
        self.y + self.height as i128
    }

    /// The cell in its middle, as [`Region::around`] counts it.
    pub fn center(&self) -> (i128, i128) {
        (
            self.x + (self.width / 2) as i128,
            self.y + (self.height / 2) as i128,
        )
    }

    pub(crate) fn encloses(&self, other: Region) -> bool {
        self.intersection(other) == Some(other)
    }

    /// The smallest region that holds both.
    pub(crate) fn union(&self, other: Region) -> Region {
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::between(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    /// Moved the least that puts it inside `bounds`, along each axis that has room.
    pub(crate) fn moved_into(&self, bounds: Region) -> Region {
        let x = self
            .x
            .min(bounds.right() - self.width as i128)
            .max(bounds.x);
        let y = self
            .y
            .min(bounds.bottom() - self.height as i128)
            .max(bounds.y);
        Self { x, y, ..*self }
    }

    /// The number of cells, or `u128::MAX` if there are more.
    pub(crate) fn area(&self) -> u128 {
        self.width.saturating_mul(self.height)
    }

    /// From edges that the caller knows to be in order; `right` and `bottom` lie just outside.
    pub(crate) fn between(x: i128, y: i128, right: i128, bottom: i128) -> Self {
        debug_assert!(x < right && y < bottom);
        Self {
            x,
            y,
            width: right.abs_diff(x),
            height: bottom.abs_diff(y),
        }
    }
}

impl Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        RegionSpec::from(*self).fmt(f)
    }
}

impl FromStr for Region {
    type Err = Error;

    /// Reads `WxH+X+Y`. Without a place, the region is centred on the origin.
    fn from_str(text: &str) -> Result<Self> {
        text.parse::<RegionSpec>()?.placed((0, 0))
    }
}

/// A region as typed, which may leave its place open.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RegionSpec {
    pub width: u128,
    pub height: u128,
    pub corner: Option<(i128, i128)>,
}

impl RegionSpec {
    /// The region at its own corner, or else around `center`.
    pub fn placed(self, center: (i128, i128)) -> Result<Region> {
        match self.corner {
            Some((x, y)) => Region::new(x, y, self.width, self.height),
            None => Region::around(center.0, center.1, self.width, self.height),
        }
    }
}

impl From<Region> for RegionSpec {
    fn from(
        Region {
            x,
            y,
            width,
            height,
        }: Region,
    ) -> Self {
        Self {
            width,
            height,
            corner: Some((x, y)),
        }
    }
}

impl Display for RegionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)?;
        self.corner.map_or(Ok(()), |(x, y)| write!(f, "{x:+}{y:+}"))
    }
}

impl FromStr for RegionSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || {
            Error::parameter(format!("{} is not a region", excerpt(text)))
                .remedy("write WxH or WxH+X+Y, as in 80x60-5+100")
        };
        // A script that pastes a negative number into `+$x` writes `+-5`.
        let tidy = text.trim().replace('−', "-").replace("+-", "-");
        let signs: Vec<usize> = tidy.match_indices(['+', '-']).map(|(at, _)| at).collect();
        let (size, corner) = match signs[..] {
            [] => (&tidy[..], None),
            [x, y] => (
                &tidy[..x],
                Some((
                    parse_coordinate(&tidy[x..y])?,
                    parse_coordinate(&tidy[y..])?,
                )),
            ),
            _ => return Err(malformed()),
        };
        let (width, height) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
        if size.contains([',', ':', '*']) {
            return Err(malformed());
        }
        let width = parse_coordinate(width)? as u128;
        let height = parse_coordinate(height)? as u128;
        Region::new(0, 0, width, height)?;
        Ok(Self {
            width,
            height,
            corner,
        })
    }
}

/// Reads a whole number of cells: `-12`, `1_000_000`, `1e24`, `2.5e12` or `10^24`, always exactly.
pub fn parse_coordinate(text: &str) -> Result<i128> {
    let malformed = || {
        Error::parameter(format!(
            "{} is not a whole number, such as -12 or 1e24",
            excerpt(text)
        ))
    };
    let tidy = text.trim().replace('_', "").replace('−', "-");
    let unsigned = tidy.strip_prefix(['+', '-']).unwrap_or(&tidy);
    let natural = |digits: &str| -> Result<u128> {
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(malformed());
        }
        digits.parse().map_err(|_| past_the_limit())
    };
    let power = |base: u128, exponent: u128| base.checked_pow(u32::try_from(exponent).ok()?);
    let magnitude = if let Some((base, exponent)) = unsigned.split_once('^') {
        power(natural(base)?, natural(exponent)?)
    } else if let Some((mantissa, exponent)) = unsigned.split_once(['e', 'E']) {
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let zeros = natural(exponent)?
            .checked_sub(decimals.len() as u128)
            .ok_or_else(malformed)?;
        let digits = natural(&format!("{whole}{decimals}"))?;
        power(10, zeros).and_then(|scale| scale.checked_mul(digits))
    } else {
        Some(natural(unsigned)?)
    };
    let magnitude = magnitude
        .filter(|&number| number <= FARTHEST)
        .ok_or_else(past_the_limit)? as i128;
    Ok(if tidy.starts_with('-') {
        -magnitude
    } else {
        magnitude
    })
}

/// Refuses a number that [`parse_coordinate`] would not have read.
pub fn check_coordinate(number: i128) -> Result<i128> {
    if number.unsigned_abs() > FARTHEST {
        return Err(past_the_limit());
    }
    Ok(number)
}

/// Reads `X,Y` or `(X, Y)`.
pub fn parse_cell(text: &str) -> Result<(i128, i128)> {
    let trimmed = text.trim();
    let bare = trimmed
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .unwrap_or(trimmed);
    match bare.split(',').collect::<Vec<_>>()[..] {
        [x, y] => Ok((parse_coordinate(x)?, parse_coordinate(y)?)),
        _ => Err(Error::parameter(format!("{} is not a cell", excerpt(text)))
            .remedy("write X,Y, as in 40,-25 or 1e24,0")),
    }
}

/// Reads two cells, as `X,Y:X,Y`.
pub fn parse_route(text: &str) -> Result<[(i128, i128); 2]> {
    match text.split(':').collect::<Vec<_>>()[..] {
        [from, to] => Ok([parse_cell(from)?, parse_cell(to)?]),
        _ => Err(
            Error::parameter(format!("{} is not two cells", excerpt(text)))
                .remedy("write X,Y:X,Y, as in 0,0:40,-25"),
        ),
    }
}

fn past_the_limit() -> Error {
    Error::limit("a coordinate or side is past the limit of 10^36").remedy("choose a nearer place")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::ErrorKind;

    #[test]
    fn regions_read_as_people_type_them() {
        let expected = Region::new(-5, 1_000_000, 80, 60).unwrap();
        for text in [
            "80x60-5+1000000",
            " 80X60+-5+1e6 ",
            "80×60−5+10^6",
            "8e1x60-5+1_000_000",
            "80x60-5+0.1e7",
        ] {
            assert_eq!(text.parse::<Region>().unwrap(), expected, "{text}");
        }
        assert_eq!(expected.to_string(), "80x60-5+1000000");
        assert_eq!(
            "96x65".parse::<Region>().unwrap(),
            Region::new(-48, -32, 96, 65).unwrap()
        );
        assert_eq!(
            "20+1+2".parse::<Region>().unwrap(),
            Region::new(1, 2, 20, 20).unwrap()
        );
    }

    #[test]
    fn bad_regions_are_refused() {
        for text in [
            "",
            "80,60",
            "0x5",
            "5x5+1",
            "5x5+1+2+3",
            "-5x5+1",
            "5x5+1.5+2",
            "5x5+1.25e1+0",
            "axb",
            "5x5++1+1",
        ] {
            assert_eq!(
                text.parse::<Region>().unwrap_err().kind(),
                ErrorKind::Parameter,
                "{text}"
            );
        }
        for text in [
            "1e37x1",
            "1x1+1e99+0",
            "1x1+9^999999999999+0",
            &format!("1x{}", "9".repeat(50)),
        ] {
            assert_eq!(
                text.parse::<Region>().unwrap_err().kind(),
                ErrorKind::Limit,
                "{text}"
            );
        }
    }
}
