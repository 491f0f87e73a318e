//! Reads the numbers in files' names.
//!
//! One name cannot say whether its `-` is a sign or its `.` a decimal point, but the whole set can:
//! `z-1` is negative beside `z0`, and `1.10` shows that `1.9` is two counters, since no fraction is
//! printed with a needless zero. Likewise `5e-05` shows that `1e3` is a thousand, where `s1e3`
//! alone would be two counters.

mod magnitude;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf, is_separator};

use self::magnitude::Magnitude;

/// A part of a name. They sort as people expect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NamePart<'a> {
    /// These two come first, so that a name sorts before longer ones that begin with it.
    Slash,
    Dot,
    BelowDigits(u8),
    Negative(Reverse<Magnitude<'a>>),
    Number(Magnitude<'a>),
    AboveDigits(u8),
}

impl NamePart<'_> {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Negative(_) | Self::Number(_))
    }

    pub fn whole(self) -> Option<i128> {
        match self {
            Self::Negative(Reverse(magnitude)) => magnitude.whole().map(|value| -value),
            Self::Number(magnitude) => magnitude.whole(),
            _ => None,
        }
    }
}

/// How a set of names writes its numbers. By default they are whole and have no sign.
#[derive(Default)]
pub struct Notation {
    has_fractions: bool,
    has_exponents: bool,
    /// What stands before each zero, or `None` if nothing is a sign.
    before_zeros: Option<HashSet<Vec<u8>>>,
}

fn digits(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()]
}

/// The digits after the point that `text` starts with.
fn decimals(text: &[u8]) -> &[u8] {
    text.strip_prefix(b".").map_or(&[], digits)
}

/// A number with an exponent, such as `2.5e-05`.
struct Scientific<'a> {
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i16,
    has_sign: bool,
    length: usize,
}

impl<'a> Scientific<'a> {
    /// The one that `text` starts with.
    fn at(text: &'a [u8]) -> Option<Self> {
        let whole = digits(text);
        let fraction = decimals(&text[whole.len()..]);
        let mantissa = whole.len() + fraction.len() + usize::from(!fraction.is_empty());
        let [b'e' | b'E', rest @ ..] = &text[mantissa..] else {
            return None;
        };
        let has_sign = matches!(rest, [b'+' | b'-', ..]);
        let count = Some(digits(&rest[usize::from(has_sign)..]).len())
            .filter(|count| (1..=3).contains(count))?;
        let power = &rest[..usize::from(has_sign) + count];
        let exponent = str::from_utf8(power).ok()?.parse().ok()?;
        Some(Self {
            whole,
            fraction,
            exponent,
            has_sign,
            length: mantissa + 1 + power.len(),
        })
    }

    /// Whether it is printed as programs print one, and so is no piece of a word or of hexadecimal.
    fn is_plain(&self, before: &[u8], after: &[u8]) -> bool {
        let stands_alone = !before
            .last()
            .into_iter()
            .chain(after.first())
            .any(u8::is_ascii_alphabetic);
        self.whole.len() == 1 && (self.has_sign || stands_alone)
    }
}

/// The length of the folders that all of `names` lie in.
fn shared_folders(names: &[&[u8]]) -> usize {
    let Some(first) = names.first() else { return 0 };
    let shared = names
        .iter()
        .map(|name| {
            name.iter()
                .zip(*first)
                .take_while(|(one, other)| one == other)
                .count()
        })
        .min();
    first[..shared.unwrap_or(0)]
        .iter()
        .rposition(|&byte| is_separator(byte.into()))
        .map_or(0, |at| at + 1)
}

impl Notation {
    pub fn of(paths: &[PathBuf]) -> Self {
        let names: Vec<&[u8]> = paths
            .iter()
            .map(|path| path.as_os_str().as_encoded_bytes())
            .collect();
        let start = shared_folders(&names);
        let mut before_zeros = HashSet::new();
        let mut wholes = HashSet::new();
        let mut lengths = HashSet::new();
        let mut is_padded = false;
        let mut is_dotted = false;
        let mut are_halves = true;
        let mut has_exponents = false;
        for name in names {
            let starts_number = |&at: &usize| {
                name[at].is_ascii_digit() && (at == 0 || !name[at - 1].is_ascii_digit())
            };
            for at in (start..name.len()).filter(starts_number) {
                let before = &name[..at];
                let whole = digits(&name[at..]);
                if whole.iter().all(|&digit| digit == b'0') {
                    before_zeros.insert(before.strip_suffix(b"+").unwrap_or(before).to_vec());
                }
                if let Some(found) = Scientific::at(&name[at..]) {
                    let is_plain = found.is_plain(before, &name[at + found.length..]);
                    has_exponents |= is_plain;
                    if is_plain {
                        continue;
                    }
                }
                let rest = &name[at + whole.len()..];
                if let fraction @ [.., last] = decimals(rest) {
                    wholes.insert(whole);
                    lengths.insert(fraction.len());
                    is_padded |= fraction.len() > 1 && *last == b'0';
                    are_halves &= fraction.len() == 1 || *last == b'5';
                    is_dotted |= !decimals(&rest[1 + fraction.len()..]).is_empty();
                }
            }
        }
        // `sim1.8` and `sim1.12` are steps of one run.
        let is_one_run = wholes.len() == 1 && !wholes.contains(&b"0"[..]) && !are_halves;
        let has_fractions = !(is_dotted || is_padded && lengths.len() > 1 || is_one_run);
        Self {
            has_fractions,
            has_exponents,
            before_zeros: Some(before_zeros),
        }
    }

    pub fn parts<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = NamePart<'a>> {
        let name = path.as_os_str().as_encoded_bytes();
        let mut at = 0;
        std::iter::from_fn(move || {
            let (before, rest) = name.split_at(at);
            let is_sign = || {
                let follows_name = before.ends_with(b"=") || before.ends_with(b"_");
                self.before_zeros
                    .as_ref()
                    .is_some_and(|zeros| follows_name || zeros.contains(before))
            };
            let (piece, length) = match *rest {
                [] => return None,
                [sign @ (b'-' | b'+'), b'0'..=b'9', ..] if is_sign() => {
                    let (magnitude, length) = self.magnitude(&rest[1..]);
                    (
                        if sign == b'-' {
                            NamePart::Negative(Reverse(magnitude))
                        } else {
                            NamePart::Number(magnitude)
                        },
                        1 + length,
                    )
                }
                [b'0'..=b'9', ..] => {
                    let (magnitude, length) = self.magnitude(rest);
                    (NamePart::Number(magnitude), length)
                }
                [b'.', ..] => (NamePart::Dot, 1),
                [byte, ..] if is_separator(byte.into()) => (NamePart::Slash, 1),
                [byte @ ..b'0', ..] => (NamePart::BelowDigits(byte), 1),
                [byte, ..] => (NamePart::AboveDigits(byte.to_ascii_lowercase()), 1),
            };
            at += length;
            Some(piece)
        })
    }

    /// The number that `text` starts with, and the bytes that it takes.
    fn magnitude<'a>(&self, text: &'a [u8]) -> (Magnitude<'a>, usize) {
        if let Some(found) = Scientific::at(text).filter(|_| self.has_exponents) {
            return (
                Magnitude::new(found.whole, found.fraction, Some(found.exponent)),
                found.length,
            );
        }
        let whole = digits(text);
        let fraction = if self.has_fractions {
            decimals(&text[whole.len()..])
        } else {
            &[]
        };
        (
            Magnitude::new(whole, fraction, None),
            whole.len() + fraction.len() + usize::from(!fraction.is_empty()),
        )
    }
}
