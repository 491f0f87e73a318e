//! Cell art, themes, lettering, and the camera that moves while time runs.

#[path = "../common/mod.rs"]
mod common;

mod camera;
mod cells;
mod files;
mod lettering;
mod screens;
mod themes;
mod usual;

use common::Sandbox;
use image::{Rgba, RgbaImage};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A sandbox with `text` in `in.txt`, and in `s.png` a sprite of 2x2: red, clear, clear and blue.
fn sandbox_with(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", text);
    let sprite = RgbaImage::from_fn(2, 2, |x, y| Rgba([RED, [0; 4], BLUE][(x + y) as usize]));
    sprite.save(sandbox.path("s.png")).unwrap();
    sandbox
}

fn drawn(text: &str, options: &str) -> RgbaImage {
    let sandbox = sandbox_with(text);
    sandbox.ok(&format!("frames in.txt {options} -o a.png"));
    sandbox.png("a.png")
}

fn part(image: &RgbaImage, [x, y, width, height]: [u32; 4]) -> RgbaImage {
    image::imageops::crop_imm(image, x, y, width, height).to_image()
}

fn random_rows(
    cells: &[&str],
    between: &str,
    (width, height): (usize, usize),
    seed: u64,
) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let row = |_| {
        (0..width)
            .map(|_| *random.choice(cells).unwrap())
            .collect::<Vec<_>>()
            .join(between)
            + "\n"
    };
    (0..height).map(row).collect()
}
