//! The substitution fractal, against a naive reference.

mod colors;
#[path = "../common/mod.rs"]
mod common;
mod far;
mod naive;
mod pictures;
mod program;
mod random;
mod rulebooks;
mod zoom;
