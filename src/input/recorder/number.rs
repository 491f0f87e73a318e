//! The Rust types that a [`Frame`](crate::Frame) takes as numbers and as places.

use crate::input::numbers::Element;

/// A type that cells and coordinates may have: `bool`, a float, or an integer of up to 64 bits.
pub trait Number: Copy + sealed::Sealed {}

mod sealed {
    /// What the crate needs of a number. It is out of users' reach, so that it may change.
    pub trait Sealed: Sized {
        /// NumPy's letter for this kind of type.
        const KIND: u8;

        fn to_f64(self) -> f64;

        fn as_bytes(numbers: &[Self]) -> &[u8];
    }
}

macro_rules! numbers {
    ($kind:literal: $($type:ty),+) => {$(
        impl Number for $type {}

        impl sealed::Sealed for $type {
            const KIND: u8 = $kind;

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn as_bytes(numbers: &[Self]) -> &[u8] {
                bytemuck::cast_slice(numbers)
            }
        }
    )+};
}

numbers!(b'u': u8, u16, u32, u64, usize);
numbers!(b'i': i8, i16, i32, i64, isize);
numbers!(b'f': f32, f64);

impl Number for bool {}

impl sealed::Sealed for bool {
    const KIND: u8 = b'b';

    fn to_f64(self) -> f64 {
        self.into()
    }

    fn as_bytes(numbers: &[Self]) -> &[u8] {
        bytemuck::cast_slice(numbers)
    }
}

/// How a `T` lies in this machine's memory.
pub fn element_of<T: Number>() -> Element {
    let is_big_endian = cfg!(target_endian = "big");
    Element::new(T::KIND, size_of::<T>() as u64, is_big_endian).expect("every number is an element")
}

/// Where a cell is: `(x, y)` or `[x, y]`, with the column first and y growing downwards. You may
/// implement it for a point type of your own.
pub trait Place {
    /// The x and the y.
    fn x_and_y(&self) -> [f64; 2];
}

impl<T: Number> Place for [T; 2] {
    fn x_and_y(&self) -> [f64; 2] {
        self.map(T::to_f64)
    }
}

impl<T: Number> Place for (T, T) {
    fn x_and_y(&self) -> [f64; 2] {
        [self.0.to_f64(), self.1.to_f64()]
    }
}

impl<P: Place> Place for &P {
    fn x_and_y(&self) -> [f64; 2] {
        P::x_and_y(self)
    }
}
