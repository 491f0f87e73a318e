//! `gridreel frames` and the `Recorder`, as their users meet them.

#[path = "../common/mod.rs"]
mod common;

mod encodings;
mod faults;
mod formats;
mod hexagons;
mod memory;
mod numbers;
mod pictures;
mod recorder;
mod shades;
mod tables;
mod terminal;
mod text;
mod tiff_layouts;
mod volumes;

const GLIDER: [&str; 3] = [
    ".#...\n..#..\n###..\n.....\n",
    ".....\n#.#..\n.##..\n.#...\n",
    ".....\n..#..\n#.#..\n.##..\n",
];

fn texts(gif: &common::Gif) -> Vec<String> {
    gif.frames.iter().map(common::as_text).collect()
}
