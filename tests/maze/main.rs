//! Fractal coordinates, the six mazes, and `gridreel maze`.

#[path = "../common/mod.rs"]
mod common;

mod command;
mod coords;
mod crop;
mod index;
mod pictures;
mod pins;
mod planes;
mod puzzles;
mod routes;
