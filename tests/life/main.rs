//! Life, through the library and the program.

#[path = "../common/mod.rs"]
#[cfg(feature = "cli")]
mod common;
mod counts;
mod naive;
mod patterns;
mod pictures;
#[cfg(feature = "cli")]
mod program;
