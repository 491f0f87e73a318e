//! Fractal coordinates: names for the nested squares of an endless plane.
//!
//! Level `h` of a [`System`] with scale `k` is a grid of squares of side `k^h`. Level 0 is the
//! cells, and levels below it subdivide them. Unlike a plain quadtree, a system shifts each level
//! against the last, so that no line is a border at every level and every finite region lies inside
//! one square. The idea is Peter Mawhorter's.
//!
//! ```
//! use gridreel::coords::{Square, System};
//!
//! let system = System::ALTERNATING;
//! assert_eq!(system.at(2, 10, -7)?, Square::new(2, 2, -2));
//!
//! let square = system.containing("100x100".parse()?).expect("only the plain system can fail");
//! assert_eq!(square.to_string(), "8/0,0");
//! assert_eq!(system.region(square)?.to_string(), "256x256-85-85");
//! # Ok::<(), gridreel::Error>(())
//! ```

mod fraction;
mod index;
mod square;
mod system;

pub use fraction::Fraction;
pub use index::{Entry, Key, SpatialIndex};
pub use square::Square;
pub use system::System;
