//! Parses one field of a table as a number, however programs, spreadsheets and countries write it.

use crate::input::fields::is_gap;
use crate::model::symbol::{glyph_count, number};

/// What a field holds, going by its spelling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Empty,
    /// A word for a gap, or Fortran's stars.
    Gap,
    /// A dash, a dot or the like, which is a gap in a table and a cell on a board.
    Mark,
    /// One digit, or a truth value.
    Digit,
    Whole,
    /// Whole with leading zeros, as a row of packed digits may be.
    Padded,
    /// Written with a decimal mark or an exponent, whatever its value.
    Fraction,
    /// Any other single character.
    Glyph,
    Word,
}

impl Kind {
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Digit | Self::Whole | Self::Padded)
    }

    pub fn is_number(self) -> bool {
        self.is_whole() || self == Self::Fraction
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Glyph | Self::Word)
    }

    /// Whether a number or a sign for a gap is written.
    pub fn is_cell(self) -> bool {
        self != Self::Empty && !self.is_text()
    }
}

/// The decimal mark, which matters only in a number such as `1,234`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Decimal {
    #[default]
    Point,
    Comma,
}

impl Decimal {
    /// The mark that `field` must have, if it is a number and can be read in only one way.
    pub fn shown_by(field: &str) -> Option<Self> {
        let digits = field.trim_matches(|it: char| !it.is_ascii_digit() && it != '.' && it != ',');
        let last = digits.rfind(['.', ','])?;
        let before = &digits[..last];
        let after = &digits[last + 1..];
        let (mark, other) = match &digits[last..=last] {
            "." => (Self::Point, Self::Comma),
            _ => (Self::Comma, Self::Point),
        };
        if before.contains(mark.sign()) {
            return Some(other);
        }
        let is_group = after.len() == 3 && after.bytes().all(|byte| byte.is_ascii_digit());
        let may_be_thousands =
            is_group && (1..=3).contains(&before.len()) && !before.starts_with('0');
        (!may_be_thousands).then_some(mark)
    }

    fn sign(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }
}

/// The value of a number or a gap, which is NaN. This is all that a plain row needs, so it is kept
/// quick.
#[inline(always)]
pub fn value(field: &str, decimal: Decimal) -> Option<f64> {
    let usual = if decimal == Decimal::Point {
        short_decimal(field).or_else(|| field.parse().ok())
    } else {
        None
    };
    usual.or_else(|| unusual(field, decimal))
}

#[inline(always)]
fn short_decimal(field: &str) -> Option<f64> {
    let mut rest = field.as_bytes();
    take_short_decimal(&mut rest).filter(|_| rest.is_empty())
}

/// Takes a number of up to 15 digits, with no exponent, off the front of `text`. Its digits and its
/// power of ten are both exact floats, so one division rounds it rightly.
#[inline(always)]
pub fn take_short_decimal(text: &mut &[u8]) -> Option<f64> {
    const POWERS: [f64; 15] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14,
    ];
    let is_negative = text.first() == Some(&b'-');
    *text = &text[usize::from(is_negative)..];
    let mut digits = 0;
    let whole = take_digits(text, &mut digits);
    let mut decimals = 0;
    if let [b'.', rest @ ..] = *text {
        *text = rest;
        decimals = take_digits(text, &mut digits);
    }
    if whole == 0 || whole + decimals > POWERS.len() {
        return None;
    }
    let size = if decimals == 0 {
        digits as f64
    } else {
        digits as f64 / POWERS[decimals]
    };
    Some(if is_negative { -size } else { size })
}

/// Appends the digits at the front of `text` to `number`, and tells how many there were.
#[inline(always)]
fn take_digits(text: &mut &[u8], number: &mut i64) -> usize {
    let length = text.len();
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        *number = number
            .wrapping_mul(10)
            .wrapping_add(i64::from(digit - b'0'));
        *text = rest;
    }
    length - text.len()
}

/// The kind of `field`, and its value or else NaN.
pub fn read(field: &str, decimal: Decimal) -> (Kind, f64) {
    let Some(value) = value(field, decimal) else {
        return (
            if glyph_count(field) == 1 {
                Kind::Glyph
            } else {
                Kind::Word
            },
            f64::NAN,
        );
    };
    let has_mark = || field.contains([decimal.sign(), 'e', 'E']) || value.fract() != 0.0;
    let kind = match field.as_bytes() {
        [b'0'..=b'9'] => Kind::Digit,
        [] | b"\"\"" => Kind::Empty,
        _ if is_mark(field) => Kind::Mark,
        _ if !value.is_finite() => Kind::Gap,
        [b'T' | b't' | b'F' | b'f', ..] => Kind::Digit,
        _ if has_mark() => Kind::Fraction,
        [b'0', _, _, ..] => Kind::Padded,
        _ => Kind::Whole,
    };
    (kind, value)
}

/// A negative number as accounts have it: in brackets, or with its minus sign after it.
pub fn debit(field: &str, decimal: Decimal) -> Option<(Kind, f64)> {
    let bracketed = field
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    let amount = bracketed.or_else(|| field.strip_suffix('-'))?;
    let may_be_pair = decimal == Decimal::Point && amount.contains(',') && !amount.contains('.');
    let (kind, size) = read(amount, decimal);
    (kind.is_number() && size > 0.0 && !may_be_pair).then_some((kind, -size))
}

/// The ASCII form of a character that East Asian keyboards type at full width.
fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ => character,
    }
}

fn is_mark(field: &str) -> bool {
    matches!(field, "-" | "--" | "–" | "—" | "." | "?" | "*")
}

fn unusual(field: &str, decimal: Decimal) -> Option<f64> {
    let is_stars = field.bytes().all(|byte| byte == b'*');
    if is_stars || field == "\"\"" || is_gap(field) || is_mark(field) {
        return Some(f64::NAN);
    }
    if let Some(whole) = short_decimal(field).filter(|_| !field.contains('.')) {
        return Some(whole);
    }
    if field.contains(|it| ('０'..='９').contains(&it)) {
        return value(&field.chars().map(narrow).collect::<String>(), decimal);
    }
    if !field.contains(|it: char| it.is_ascii_digit()) {
        // What is left are truth values and infinities.
        return number(field).or_else(|| field.replace('−', "-").replace('∞', "inf").parse().ok());
    }
    let signed = field.replace(['−', '–'], "-");
    let (sign, unsigned) = signed
        .strip_prefix('-')
        .map_or((1.0, &signed[..]), |rest| (-1.0, rest));
    let amount = unsigned.trim_matches(['$', '€', '£', '¥', ' ']);
    let (amount, divisor) = amount
        .strip_suffix('%')
        .map_or((amount, 1.0), |rest| (rest.trim_end(), 100.0));
    let usual = with_point(amount, Decimal::shown_by(amount).unwrap_or(decimal))?;
    let size: f64 = usual.parse().ok().or_else(|| fortran(&usual))?;
    (sign > 0.0 || !usual.starts_with(['-', '+'])).then_some(sign * size / divisor)
}

/// `amount` with a decimal point, and with nothing between its thousands.
fn with_point(amount: &str, decimal: Decimal) -> Option<String> {
    if amount.starts_with(',') || amount.ends_with(',') {
        return None;
    }
    let (whole, fraction) = amount.split_once(decimal.sign()).unzip();
    let mut groups = whole.unwrap_or(amount).split(['.', ',', ' ', '\'', '’']);
    let mut usual = groups.next()?.to_owned();
    let may_lead = (1..=3).contains(&usual.len()) && !usual.starts_with('0');
    for group in groups {
        if !may_lead || group.len() != 3 {
            return None;
        }
        usual += group;
    }
    if let Some(fraction) = fraction {
        usual.push('.');
        usual += fraction;
    }
    Some(usual)
}

/// Fortran writes `D` for `E`, and an exponent of three digits takes the place of its letter.
fn fortran(field: &str) -> Option<f64> {
    if !field.contains('.') || !field.is_ascii() {
        return None;
    }
    let mut usual = field.replace(['D', 'd'], "e");
    if let [.., b'0'..=b'9', b'+' | b'-', b'1'..=b'3', _, _] = usual.as_bytes() {
        usual.insert(usual.len() - 4, 'e');
    }
    usual.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_decimals_are_rounded_as_any_others_are() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let number = (random.f64() - 0.5) * 10_f64.powi(random.i32(-3..9));
            let field = format!("{number:.0$}", random.usize(..7));
            assert_eq!(short_decimal(&field), field.parse().ok(), "{field}");
        }
    }

    #[test]
    fn numbers_are_read_as_they_are_meant() {
        for (field, meant) in [
            ("−1.5", -1.5),
            ("1,5", 1.5),
            ("0,125", 0.125),
            ("1,234", 1234.0),
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("1.234.567", 1234567.0),
            ("1 234,5", 1234.5),
            ("1,5E-03", 0.0015),
            ("-$1,200.50", -1200.5),
            ("12.5%", 0.125),
            ("2.5D+01", 25.0),
            ("1.0-120", 1e-120),
            ("１２．５", 12.5),
            ("TRUE", 1.0),
        ] {
            assert_eq!(value(field, Decimal::Point), Some(meant), "{field}");
        }
        assert_eq!(value("1,234", Decimal::Comma), Some(1.234));
        assert_eq!(value("1.234", Decimal::Comma), Some(1234.0));
        for field in [
            "1,2,3",
            "1.2.3",
            "12 34",
            "--1",
            "1,",
            "2020-01-01",
            "12:30",
            "3d6",
            "$",
            "1.5x",
        ] {
            assert_eq!(value(field, Decimal::Point), None, "{field}");
        }
    }
}
