//! The size of a number in a name, compared exactly however many digits it has.

use std::cmp::Ordering;

/// A decimal number without its sign, kept as slices of its digits so that it is never rounded.
#[derive(Debug, Clone, Copy)]
pub struct Magnitude<'a> {
    /// The significant digits, in the two stretches that lie on either side of the point.
    digits: [&'a [u8]; 2],
    /// How many places the first of them lies before the point. Zero has none.
    places: Option<i64>,
    has_exponent: bool,
}

fn without_leading_zeros(digits: &[u8]) -> &[u8] {
    &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..]
}

fn without_trailing_zeros(digits: &[u8]) -> &[u8] {
    &digits[..digits
        .iter()
        .rposition(|&digit| digit != b'0')
        .map_or(0, |last| last + 1)]
}

impl<'a> Magnitude<'a> {
    pub fn new(whole: &'a [u8], fraction: &'a [u8], exponent: Option<i16>) -> Self {
        let (digits, places) = match (
            without_leading_zeros(whole),
            without_trailing_zeros(fraction),
        ) {
            ([], []) => ([&[][..]; 2], None),
            ([], fraction) => {
                let digits = without_leading_zeros(fraction);
                (
                    [digits, &[]],
                    Some(digits.len() as i64 - fraction.len() as i64),
                )
            }
            (whole, []) => (
                [without_trailing_zeros(whole), &[]],
                Some(whole.len() as i64),
            ),
            (whole, fraction) => ([whole, fraction], Some(whole.len() as i64)),
        };
        let places = places.map(|places| places + i64::from(exponent.unwrap_or(0)));
        Self {
            digits,
            places,
            has_exponent: exponent.is_some(),
        }
    }

    fn digits(&self) -> impl Iterator<Item = &u8> {
        self.digits[0].iter().chain(self.digits[1])
    }

    /// Its value, if it is whole, has no exponent and fits, so that it may be a counter.
    pub fn whole(&self) -> Option<i128> {
        let zeros = u32::try_from(self.places.unwrap_or(0) - self.digits().count() as i64).ok()?;
        let append =
            |value: i128, digit: &u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
        self.digits()
            .try_fold(0, append)?
            .checked_mul(10i128.checked_pow(zeros)?)
            .filter(|_| !self.has_exponent)
    }
}

impl Ord for Magnitude<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.places
            .cmp(&other.places)
            .then_with(|| self.digits().cmp(other.digits()))
    }
}

impl PartialOrd for Magnitude<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Magnitude<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Magnitude<'_> {}
