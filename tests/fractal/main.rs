//! The substitution fractal, against a naive reference.

#[path = "../common/mod.rs"]
mod common;
mod colors;
mod far;
mod naive;
mod pictures;
mod program;
mod random;
mod rulebooks;
mod zoom;
