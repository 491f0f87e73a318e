//! Reads the numbers in files' names.
//!
//! One name cannot say whether its `-` is a sign or its `.` a decimal point, but the whole set can: `z-1` is negative
//! beside `z0`, and `1.10` shows that `1.9` is two counters, since no fraction is printed with a needless zero.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A part of a name. They sort as people expect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece<'a> {
    /// These two come first, so that a name sorts before longer ones that begin with it.
    Slash,
    Dot,
    BelowDigits(u8),
    Negative(Reverse<Magnitude<'a>>),
    Number(Magnitude<'a>),
    AboveDigits(u8),
}

/// Digits without the zeros around them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Magnitude<'a> {
    length: usize,
    whole: &'a [u8],
    fraction: &'a [u8],
}

impl Piece<'_> {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Negative(_) | Self::Number(_))
    }

    pub fn whole(self) -> Option<i128> {
        let value = |Magnitude { whole, fraction, .. }: Magnitude| {
            let append = |value: i128, digit: &u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
            whole.iter().try_fold(0, append).filter(|_| fraction.is_empty())
        };
        match self {
            Self::Negative(Reverse(magnitude)) => value(magnitude).map(|value| -value),
            Self::Number(magnitude) => value(magnitude),
            _ => None,
        }
    }
}

/// How a set of names writes its numbers.
pub struct Notation {
    has_fractions: bool,
    /// What stands before each zero.
    before_zeros: HashSet<Vec<u8>>,
}

fn digits(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()]
}

/// The digits after the point that `text` starts with.
fn decimals(text: &[u8]) -> &[u8] {
    text.strip_prefix(b".").map_or(&[], digits)
}

impl Notation {
    pub fn of(paths: &[PathBuf]) -> Self {
        let (mut before_zeros, mut lengths) = (HashSet::new(), HashSet::new());
        let (mut is_padded, mut is_dotted) = (false, false);
        for name in paths.iter().map(|path| path.as_os_str().as_encoded_bytes()) {
            let starts_number = |&at: &usize| name[at].is_ascii_digit() && (at == 0 || !name[at - 1].is_ascii_digit());
            for at in (0..name.len()).filter(starts_number) {
                let whole = digits(&name[at..]);
                if whole.iter().all(|&digit| digit == b'0') {
                    before_zeros.insert(name[..at].to_vec());
                }
                let rest = &name[at + whole.len()..];
                if let fraction @ [.., last] = decimals(rest) {
                    lengths.insert(fraction.len());
                    is_padded |= fraction.len() > 1 && *last == b'0';
                    is_dotted |= !decimals(&rest[1 + fraction.len()..]).is_empty();
                }
            }
        }
        Self { has_fractions: !is_dotted && !(is_padded && lengths.len() > 1), before_zeros }
    }

    pub fn pieces<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = Piece<'a>> {
        let (name, mut at) = (path.as_os_str().as_encoded_bytes(), 0);
        std::iter::from_fn(move || {
            let (before, rest) = name.split_at(at);
            let is_sign = || before.ends_with(b"=") || self.before_zeros.contains(before);
            let (piece, length) = match *rest {
                [] => return None,
                [b'-', b'0'..=b'9', ..] if is_sign() => {
                    let (magnitude, length) = self.magnitude(&rest[1..]);
                    (Piece::Negative(Reverse(magnitude)), 1 + length)
                }
                [b'0'..=b'9', ..] => {
                    let (magnitude, length) = self.magnitude(rest);
                    (Piece::Number(magnitude), length)
                }
                [b'.', ..] => (Piece::Dot, 1),
                [byte, ..] if std::path::is_separator(byte.into()) => (Piece::Slash, 1),
                [byte @ ..b'0', ..] => (Piece::BelowDigits(byte), 1),
                [byte, ..] => (Piece::AboveDigits(byte.to_ascii_lowercase()), 1),
            };
            at += length;
            Some(piece)
        })
    }

    /// The number that `text` starts with, and the bytes that it takes.
    fn magnitude<'a>(&self, text: &'a [u8]) -> (Magnitude<'a>, usize) {
        let whole = digits(text);
        let fraction = if self.has_fractions { decimals(&text[whole.len()..]) } else { &[] };
        let taken = whole.len() + fraction.len() + usize::from(!fraction.is_empty());
        let whole = &whole[whole.iter().take_while(|&&digit| digit == b'0').count()..];
        let fraction = &fraction[..fraction.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1)];
        (Magnitude { length: whole.len(), whole, fraction }, taken)
    }
}
