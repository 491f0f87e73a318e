//! Exact counts of cells, which may be too large for any machine integer.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// An exact number of cells, however large. Print it for its decimal digits.
///
/// ```
/// let count = gridreel::Count::from(848);
/// assert_eq!(count.to_string(), "848");
/// assert_eq!(count.to_u64(), Some(848));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count, if it fits 64 bits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The count, if it fits 128 bits.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.to_u128()
    }

    /// The count in base 256, with the lowest digit first, for other types of big number.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }

    /// The nearest float, which is infinite past about 10^308.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::INFINITY)
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The size of one step, and its lit cells.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The step's number, from 0.
    pub step: u128,
    /// The cells across.
    pub width: Count,
    /// The cells down.
    pub height: Count,
    /// The cells that are lit.
    pub lit: Count,
}
