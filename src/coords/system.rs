//! Where each square lies.
//!
//! One number a level says it all: the *seat*, which is where square 0 sits among its parent's
//! children. A level's offset is the sum of the seats below it, each times its level's side, and
//! square `x` starts at `x·side − offset`.

use num_bigint::BigInt;
use num_traits::{Euclid, ToPrimitive};

use super::{Fraction, Square};
use crate::model::{Error, Region, Result};

/// A way to nest squares: a scale from one level to the next, and how the levels are shifted.
///
/// ```
/// use gridreel::coords::{Fraction, Square, System};
///
/// let fives = System::with_scale(5)?;
/// let square = Square::new(2, 0, 1);
/// assert_eq!(fives.region(square)?.to_string(), "25x25-12+13");
/// assert!(fives.children(square)?.all(|child| fives.parent(child) == square));
/// assert_eq!(fives.size(-1)?, Fraction::new(1, 5)?);
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct System {
    scale: u32,
    /// The seats at even and at odd levels.
    seats: [u32; 2],
}

impl System {
    /// The ordinary quadtree, in which no square spans an axis.
    pub const PLAIN: System = System {
        scale: 2,
        seats: [0, 0],
    };
    /// Scale 2, where the square at the origin grows up and left, then down and right, by turns.
    pub const ALTERNATING: System = System::centred(2);

    /// The system whose squares have `scale` by `scale` children, and grow as evenly around the
    /// origin as they can.
    ///
    /// # Errors
    /// If `scale` is less than 2.
    pub fn with_scale(scale: u32) -> Result<Self> {
        if scale < 2 {
            return Err(Error::parameter(format!(
                "a system's scale must be at least 2, not {scale}"
            )));
        }
        Ok(Self::centred(scale))
    }

    pub(crate) const fn centred(scale: u32) -> Self {
        Self {
            scale,
            seats: [scale / 2, (scale - 1) / 2],
        }
    }

    /// How many children lie along a square's side.
    pub fn scale(self) -> u32 {
        self.scale
    }

    /// The side of a square of `level`.
    ///
    /// # Errors
    /// If it would not fit 128 bits.
    pub fn size(self, level: i32) -> Result<Fraction> {
        let power = self.power(level)?;
        if level < 0 {
            Fraction::new(1, power)
        } else {
            Ok(power.into())
        }
    }

    /// The top-left corner of `square`, as x and y.
    ///
    /// # Errors
    /// If a number would not fit 128 bits.
    pub fn corner(self, square: Square) -> Result<(Fraction, Fraction)> {
        let power = self.power(square.level)?;
        let offset = self.offset(square.level);
        let along = |index: i128| match square.level {
            0.. => Ok(fit(BigInt::from(index) * power - offset)?.into()),
            _ => Fraction::new(fit(BigInt::from(index) + offset)?, power),
        };
        Ok((along(square.x)?, along(square.y)?))
    }

    /// The cells of `square`.
    ///
    /// # Errors
    /// If its level is below 0, or it is too large or too far out to be a [`Region`].
    pub fn region(self, square: Square) -> Result<Region> {
        if square.level < 0 {
            return Err(
                Error::parameter(format!("the square {square} is smaller than a cell"))
                    .remedy("use level 0 or above"),
            );
        }
        let (x, y) = self.corner(square)?;
        let side = self.power(square.level)? as u128;
        Region::new(x.numerator(), y.numerator(), side, side)
    }

    /// The square of `level` that holds the point (`x`, `y`). A whole number is the top-left corner
    /// of its cell.
    ///
    /// # Errors
    /// If a number would not fit 128 bits.
    pub fn at(self, level: i32, x: impl Into<Fraction>, y: impl Into<Fraction>) -> Result<Square> {
        let power = self.power(level)?;
        let offset = self.offset(level);
        let along = |point: Fraction| {
            let above = BigInt::from(point.numerator());
            let below = BigInt::from(point.denominator());
            fit(match level {
                0.. => (above.div_euclid(&below) + offset).div_euclid(&power.into()),
                _ => (above * power).div_euclid(&below) - offset,
            })
        };
        Ok(Square::new(level, along(x.into())?, along(y.into())?))
    }

    /// The square one level up that holds `square`.
    pub fn parent(self, square: Square) -> Square {
        let Square { level, x, y } = square;
        Square::new(
            level.saturating_add(1),
            self.parent_along(level, x),
            self.parent_along(level, y),
        )
    }

    /// The squares one level down that make up `square`, row after row.
    ///
    /// # Errors
    /// If a number would not fit 128 bits.
    pub fn children(self, square: Square) -> Result<impl Iterator<Item = Square> + use<>> {
        let level = square.level.checked_sub(1).ok_or_else(too_large)?;
        let along = |index: i128| {
            let first = BigInt::from(index) * self.scale - self.seat(level);
            Ok::<_, Error>(fit(first.clone())?..=fit(first + (self.scale - 1))?)
        };
        let (columns, rows) = (along(square.x)?, along(square.y)?);
        Ok(rows.flat_map(move |y| columns.clone().map(move |x| Square::new(level, x, y))))
    }

    /// The smallest square that holds all of `region`. There is none only in the plain system,
    /// across an axis.
    pub fn containing(self, region: Region) -> Option<Square> {
        let (first, last) = self.spans(region).last()?;
        (first == last).then_some(first)
    }

    /// The first and last squares that `region` meets at level 0, 1, and so on, until they are one
    /// or never will be.
    pub(crate) fn spans(self, region: Region) -> impl Iterator<Item = (Square, Square)> {
        let cells = (
            Square::new(0, region.x(), region.y()),
            Square::new(0, region.right() - 1, region.bottom() - 1),
        );
        let climb = move |&(first, last): &(Square, Square)| {
            (first != last && first.level < i128::BITS as i32)
                .then(|| (self.parent(first), self.parent(last)))
        };
        std::iter::successors(Some(cells), climb)
    }

    /// [`System::parent`] along one axis.
    pub(crate) fn parent_along(self, level: i32, index: i128) -> i128 {
        let scale = i128::from(self.scale);
        index.div_euclid(scale) + i128::from(index.rem_euclid(scale) + self.seat(level) >= scale)
    }

    /// The top-left child of a square that is known to be within range.
    pub(crate) fn first_child(self, square: Square) -> Square {
        let along = |index: i128| index * i128::from(self.scale) - self.seat(square.level - 1);
        Square::new(square.level - 1, along(square.x), along(square.y))
    }

    /// How far square 0 of `level` starts before the origin; below level 0, how many of its own
    /// sides after it. The level's [`System::power`] must fit.
    pub(crate) fn offset(self, level: i32) -> i128 {
        (level.min(0)..level.max(0)).rev().fold(0, |sum, level| {
            sum * i128::from(self.scale) + self.seat(level)
        })
    }

    fn seat(self, level: i32) -> i128 {
        self.seats[(level & 1) as usize].into()
    }

    fn power(self, level: i32) -> Result<i128> {
        i128::from(self.scale)
            .checked_pow(level.unsigned_abs())
            .ok_or_else(too_large)
    }
}

fn fit(number: BigInt) -> Result<i128> {
    number.to_i128().ok_or_else(too_large)
}

fn too_large() -> Error {
    Error::limit("the square is past the limit of 128-bit numbers")
        .remedy("choose a level or a place nearer to 0")
}
