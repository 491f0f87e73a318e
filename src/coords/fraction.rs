//! A fraction, which gives exactly the place and size of a square that is smaller than a cell.

use std::fmt::{self, Display};

use num_integer::Integer;

use crate::model::{Error, Result};

/// An exact number of cells, in lowest terms.
///
/// ```
/// use gridreel::coords::Fraction;
///
/// assert_eq!(Fraction::new(-6, 8)?.to_string(), "-3/4");
/// assert_eq!(Fraction::new(6, 2)?, Fraction::from(3));
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: i128,
    denominator: i128,
}

impl Fraction {
    /// `numerator / denominator`.
    ///
    /// # Errors
    /// If the denominator is not positive.
    pub fn new(numerator: i128, denominator: i128) -> Result<Self> {
        if denominator <= 0 {
            return Err(Error::parameter(format!(
                "a fraction's denominator must be at least 1, not {denominator}"
            )));
        }
        let common = numerator.rem_euclid(denominator).gcd(&denominator);
        Ok(Self {
            numerator: numerator / common,
            denominator: denominator / common,
        })
    }

    /// The number above the line, which carries the sign.
    pub fn numerator(self) -> i128 {
        self.numerator
    }

    /// The number below the line, which is 1 for a whole number.
    pub fn denominator(self) -> i128 {
        self.denominator
    }

    /// The value as a float, which is not exact beyond 53 bits.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl From<i128> for Fraction {
    fn from(whole: i128) -> Self {
        Self {
            numerator: whole,
            denominator: 1,
        }
    }
}

impl From<i64> for Fraction {
    fn from(whole: i64) -> Self {
        i128::from(whole).into()
    }
}

impl From<i32> for Fraction {
    fn from(whole: i32) -> Self {
        i128::from(whole).into()
    }
}

impl Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => write!(f, "{}", self.numerator),
            denominator => write!(f, "{}/{denominator}", self.numerator),
        }
    }
}
