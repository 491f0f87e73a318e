//! Fractal coordinates, the six mazes, and `gridreel maze`.

#[path = "../common/mod.rs"]
mod common;

mod books;
mod command;
mod contrast;
mod coords;
mod crop;
mod drawing;
mod graph;
mod index;
mod kept;
mod maps;
mod pictures;
mod pins;
mod planes;
mod posters;
mod publishing;
mod puzzles;
mod routes;
mod shapes;
mod styles;
mod tiled_pictures;
mod tilings;
