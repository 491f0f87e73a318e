//! At every level, a frame's preview and file look as its tile does.

use image::{RgbaImage, imageops};

use crate::common::decode_png;
use crate::server::Server;

/// The frame is the top of a tile, and is compared in squares of 8 pixels.
const HEIGHT: u32 = 64;

/// The most that the preview or the file differs from the tile, in 255ths on average.
fn difference(server: &Server, scene: &str, level: i32, (x, y): (i128, i128), order: &str) -> f64 {
    let picture = |address: String| decode_png(&server.get(&address).body);
    let patches =
        |whole: &RgbaImage| imageops::resize(whole, 32, HEIGHT / 8, imageops::Triangle).into_raw();
    let tile = picture(format!("/tile?{scene}&level={level}&x={x}&y={y}"));
    let tile = patches(&imageops::crop_imm(&tile, 0, 0, 256, HEIGHT).to_image());
    let side = 1i128 << (8 - level);
    let frame = format!("{side}x{}%2B{}%2B{}", side / 4, x * side, y * side);
    let of = |route: &str| {
        let other = patches(&picture(format!("/{route}?{scene}&frame={frame}&{order}")));
        let sum: f64 = tile
            .iter()
            .zip(other)
            .map(|(&a, b)| f64::from(a.abs_diff(b)))
            .sum();
        // The alpha never differs.
        sum / (0.75 * tile.len() as f64)
    };
    of("preview").max(of("file"))
}

#[test]
fn a_mazes_map_has_the_same_colours_at_any_size() {
    let server = Server::start("maze");
    let scenes = [
        "seed=1",
        "layout=squares&palette=ocean",
        "kind=labyrinth&theme=dark&style=pipes",
        "shade=level",
    ];
    for (level, scene) in (-91..=0).zip(scenes.iter().cycle()) {
        let difference = difference(
            &server,
            scene,
            level,
            (0, 0),
            &format!("seen={level}&size=1100"),
        );
        assert!(difference < 3.0, "{scene} at level {level}: {difference}");
    }
    assert!(
        difference(&server, "seed=1", -10, (0, 0), "seen=-8") > 10.0,
        "another level looks the same"
    );
}

#[test]
fn a_fractals_poster_is_the_step_on_the_map() {
    for (book, step, farthest) in [("lace", 60, -24), ("carpet", 67, -98), ("chair", 40, -32)] {
        let (server, scene) = (
            Server::start(&format!("fractal {book}")),
            format!("step={step}"),
        );
        for level in farthest..=0 {
            let difference = difference(
                &server,
                &scene,
                level,
                (0, 0),
                &format!("seen={level}&size=512"),
            );
            assert!(difference < 12.0, "{book} at level {level}: {difference}");
        }
    }
}
