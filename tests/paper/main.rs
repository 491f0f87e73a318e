//! Paper, lettering, SVG and PDF. `scripts/check paper` has other programs draw the same files.

#[path = "../common/mod.rs"]
mod common;
mod pages;
mod reader;
mod shapes;
mod text;
