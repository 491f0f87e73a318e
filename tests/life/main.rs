//! Life, through the library and the program.

#[path = "../common/mod.rs"]
#[cfg(feature = "cli")]
mod common;
mod counts;
#[cfg(feature = "cli")]
mod far;
mod in_turn;
mod naive;
mod patterns;
#[cfg(feature = "cli")]
mod periods;
mod pictures;
#[cfg(feature = "cli")]
mod program;
