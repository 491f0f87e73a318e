//! How a number is laid out in bytes.

use std::borrow::Cow;

use half::f16;

/// The type of an array's numbers, like a NumPy dtype: their kind, size and byte order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Element {
    /// NumPy's letter: `b` for a truth value, `i`, `u` or `f`.
    kind: u8,
    size: u8,
    is_big_endian: bool,
}

impl Element {
    pub const U8: Self = Self {
        kind: b'u',
        size: 1,
        is_big_endian: false,
    };
    const I16: Self = Self {
        kind: b'i',
        size: 2,
        is_big_endian: false,
    };
    pub const F32: Self = Self {
        kind: b'f',
        size: 4,
        is_big_endian: false,
    };
    pub const F64: Self = Self {
        kind: b'f',
        size: 8,
        is_big_endian: false,
    };

    /// The type with this letter and size in bytes, or `None` if it is not supported.
    pub fn new(kind: u8, size: u64, is_big_endian: bool) -> Option<Self> {
        let is_known = matches!(
            (kind, size),
            (b'b', 1) | (b'i' | b'u', 1 | 2 | 4 | 8) | (b'f', 2 | 4 | 8)
        );
        is_known.then_some(Self {
            kind,
            size: size as u8,
            is_big_endian,
        })
    }

    /// `values` in the fewest bytes.
    pub fn narrowest(values: &[u32]) -> (Self, Vec<u8>) {
        if values.iter().fold(0, |all, value| all | value) <= u8::MAX.into() {
            return (Self::U8, values.iter().map(|&value| value as u8).collect());
        }
        let element = Self {
            kind: b'u',
            ..Self::F32
        };
        let bytes = values.iter().flat_map(|value| value.to_le_bytes());
        (element, bytes.collect())
    }

    /// The smallest type that holds each of `numbers` exactly.
    pub(super) fn holding(numbers: &[f64]) -> Self {
        let are_all = |fits: fn(f64) -> bool| numbers.iter().all(|&number| fits(number));
        if are_all(|number| f64::from(number as u8) == number) {
            Self::U8
        } else if are_all(|number| f64::from(number as i16) == number) {
            Self::I16
        } else {
            Self::F64
        }
    }

    /// Encodes `numbers` in this type, which must be one that [`Element::holding`] gives.
    pub(super) fn encode(self, numbers: &[f64]) -> Vec<u8> {
        match self {
            Self::U8 => numbers.iter().map(|&number| number as u8).collect(),
            Self::I16 => numbers
                .iter()
                .flat_map(|&number| (number as i16).to_le_bytes())
                .collect(),
            _ => {
                let floats = numbers.iter().map(|number| number.to_le_bytes());
                floats.collect::<Vec<_>>().into_flattened()
            }
        }
    }

    pub fn size(self) -> usize {
        self.size.into()
    }

    pub fn is_float(self) -> bool {
        self.kind == b'f'
    }

    /// Whether it is a 64-bit integer, some values of which an `f64` cannot hold exactly.
    pub(super) fn is_wide_integer(self) -> bool {
        !self.is_float() && self.size == 8
    }

    /// The number that is a colour's full strength, if the type alone tells it.
    pub fn full_strength(self) -> Option<f64> {
        match (self.kind, self.size) {
            (b'b', _) => Some(1.0),
            (b'u', 1) => Some(255.0),
            (b'u', 2) => Some(65535.0),
            _ => None,
        }
    }

    pub(super) fn to_word(self) -> u64 {
        u32::from_le_bytes([self.kind, self.size, self.is_big_endian.into(), 0]).into()
    }

    pub(super) fn from_word(word: u64) -> Self {
        let [kind, size, order, ..] = word.to_le_bytes();
        Self {
            kind,
            size,
            is_big_endian: order != 0,
        }
    }

    /// As [`Element::decode`], with no copy if the bytes are this machine's floats already.
    pub(super) fn view(self, bytes: &[u8]) -> Cow<'_, [f64]> {
        match bytemuck::try_cast_slice(bytes) {
            Ok(numbers) if self == Self::F64 && cfg!(target_endian = "little") => {
                Cow::Borrowed(numbers)
            }
            _ => self.decode(bytes).into(),
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Vec<f64> {
        macro_rules! all {
            ($type:ty, $widen:expr) => {
                match (self.is_big_endian, bytes.as_chunks().0.iter()) {
                    (true, items) => items
                        .map(|&item| <$type>::from_be_bytes(item))
                        .map($widen)
                        .collect(),
                    (false, items) => items
                        .map(|&item| <$type>::from_le_bytes(item))
                        .map($widen)
                        .collect(),
                }
            };
        }
        match (self.kind, self.size) {
            (b'b', _) => all!(u8, |truth| f64::from(truth != 0)),
            (b'i', 1) => all!(i8, f64::from),
            (b'i', 2) => all!(i16, f64::from),
            (b'i', 4) => all!(i32, f64::from),
            (b'i', _) => all!(i64, |whole| whole as f64),
            (b'u', 1) => all!(u8, f64::from),
            (b'u', 2) => all!(u16, f64::from),
            (b'u', 4) => all!(u32, f64::from),
            (b'u', _) => all!(u64, |whole| whole as f64),
            (_, 2) => all!(f16, f64::from),
            (_, 4) => all!(f32, f64::from),
            _ => all!(f64, f64::from),
        }
    }
}
