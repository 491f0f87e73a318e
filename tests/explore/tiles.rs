//! Tiles against the commands' own pictures.

use image::{RgbaImage, imageops};

use crate::common::decode_png;
use crate::server::Server;

/// The four tiles from (`x`, `y`), joined.
fn mosaic(server: &Server, scene: &str, level: i32, (x, y): (i128, i128)) -> RgbaImage {
    let mut whole = RgbaImage::new(512, 512);
    for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let tile = server.get(&format!(
            "/tile?{scene}&level={level}&x={}&y={}",
            x + across,
            y + down
        ));
        imageops::replace(
            &mut whole,
            &decode_png(&tile.body),
            256 * across as i64,
            256 * down as i64,
        );
    }
    whole
}

fn picture(server: &Server, command: &str) -> RgbaImage {
    server.sandbox.ok(&format!("{command} -o whole.png"));
    imageops::crop_imm(&server.sandbox.png("whole.png"), 0, 0, 512, 512).to_image()
}

#[test]
fn maze_tiles_join_into_the_commands_picture() {
    let server = Server::start("maze");
    let scenes = [
        ("seed=0", ""),
        (
            "seed=7&kind=labyrinth&layout=squares&fg=navy",
            "--seed 7 --kind labyrinth --layout squares --fg navy",
        ),
        (
            "kind=loops&shade=level&route=-1,-1:20,9",
            "--kind loops --shade level --route -1,-1:20,9",
        ),
    ];
    for (level, (scene, options)) in (2..=7).zip(scenes.iter().cycle()) {
        for (x, y) in [(-1, -1), (10i128.pow(24), -(10i128.pow(27)))] {
            let (side, wall) = (256 >> level, 1 << (level - 2));
            let region = format!("{0}x{0}{1:+}{2:+}", 2 * side, x * side, y * side);
            let command = format!(
                "maze {options} --region {region} --wall {wall} --passage {}",
                3 * wall
            );
            assert!(
                mosaic(&server, scene, level, (x, y)) == picture(&server, &command),
                "{command}"
            );
        }
    }
}

#[test]
fn fractal_tiles_join_into_the_commands_picture() {
    let server = Server::start("fractal carpet");
    for level in [0, 1, 3, 6] {
        let side = 256 >> level;
        let x = 2 * 3i128.pow(55) / side;
        let command = format!(
            "fractal carpet -n 60 --region {0}x{0}+{1}+0 --scale {2}",
            2 * side,
            x * side,
            1 << level
        );
        assert!(
            mosaic(&server, "step=60", level, (x, 0)) == picture(&server, &command),
            "{command}"
        );
    }
}

#[test]
fn every_level_shows_something_out_to_the_edge() {
    let maze = Server::start("maze");
    let has_detail = |server: &Server, address: String| {
        let tile = decode_png(&server.get(&address).body);
        assert!(
            tile.pixels().any(|pixel| pixel != &tile[(0, 0)]),
            "{address}"
        );
    };
    for (level, scene) in (-92..=7).zip(
        [
            "kind=perfect",
            "layout=squares",
            "kind=labyrinth&layout=squares",
        ]
        .iter()
        .cycle(),
    ) {
        let last = 10i128.pow(30) >> (8 - level);
        has_detail(
            &maze,
            format!("/tile?{scene}&level={level}&x={last}&y={}", -last),
        );
    }
    let fractal = Server::start("fractal carpet");
    for level in (-99..=6).step_by(3) {
        has_detail(&fractal, format!("/tile?step=67&level={level}&x=0&y=0"));
    }
}
