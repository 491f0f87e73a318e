//! The camera.

use crate::common::{Sandbox, as_text};

#[test]
fn a_flight_begins_and_ends_on_the_stills_of_its_regions() {
    let sandbox = Sandbox::new();
    for (world, from, to) in [
        (
            "fractal noise -n 150",
            "2e24x1e24+0+0",
            "40x20+123456789012345678901234+98765432109876543210",
        ),
        ("fractal lace -n 12", "9x9+3+3", "243x243+0+0"),
        ("fractal fern -n 12", "20x20+0+0", "30x30+200+100"),
        ("maze", "8x8+1e29+0", "1e12x1e12+1e29-5e11"),
        ("maze --seed 2", "96x64", "9x6"),
    ] {
        sandbox.ok(&format!(
            "{world} --size 120 --region {from} --to-region {to} --duration 1s -o flight.gif -o \
             end.png"
        ));
        sandbox.ok(&format!("{world} --size 120 --region {from} -o from.png"));
        sandbox.ok(&format!("{world} --size 120 --region {to} -o to.png"));
        let flight = sandbox.gif("flight.gif");
        assert_eq!(flight.delays, [4; 25]);
        assert!(flight.frames[0] == sandbox.png("from.png"), "{world}");
        assert!(flight.frames[24] == sandbox.png("to.png"), "{world}");
        assert!(sandbox.png("end.png") == sandbox.png("to.png"), "{world}");
    }
}

#[test]
fn a_flight_lasts_six_seconds_unless_told_otherwise() {
    let sandbox = Sandbox::new();
    for (options, frames, ticks) in [
        ("", 150, 600),
        ("--fps 10 --duration 2s", 20, 200),
        ("--duration 2s --hold 1s", 26, 200),
        ("--duration 2s --bounce", 50, 200),
    ] {
        sandbox.ok(&format!(
            "fractal -n 9 --size 16 --to-region 9x9 {options} -o a.gif"
        ));
        let delays = sandbox.gif("a.gif").delays;
        assert_eq!(
            (delays.len(), delays.iter().sum::<u16>()),
            (frames, ticks),
            "{options}"
        );
    }
    sandbox.fails(
        "fractal -n 9 --to-region 9x9+80+0 -o b.gif",
        2,
        &["outside"],
    );
}

#[test]
fn a_dive_has_detail_where_a_still_is_flat_grey() {
    let sandbox = Sandbox::new();
    let spread = |image: &image::RgbaImage| {
        image.pixels().map(|pixel| pixel[0]).max().unwrap()
            - image.pixels().map(|pixel| pixel[0]).min().unwrap()
    };
    sandbox.ok("fractal noise -n 150 --size 64 --filter area -o still.png");
    assert!(spread(&sandbox.png("still.png")) < 3);
    sandbox.ok(
        "fractal noise -n 150 --size 64 --filter area --to-region 32x32+1e24+1e23 --duration 2s \
         -o dive.gif",
    );
    assert!(
        sandbox
            .gif("dive.gif")
            .frames
            .iter()
            .all(|frame| spread(frame) > 60)
    );
}

#[test]
fn a_destination_of_another_shape_is_shown_whole() {
    let sandbox = Sandbox::new();
    sandbox.ok("fractal carpet -n 2 --size 3 --to-region 1x3+0+0 --duration 80ms -o a.gif");
    assert_eq!(as_text(&sandbox.gif("a.gif").frames[1]), ".##\n.#.\n.##\n");
}

#[test]
fn nothing_shows_beyond_the_edge_of_a_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "maze --region 20x20+0+0 --to-region 20x6+0+0 --solve --size 200 --duration 80ms -o a.gif",
    );
    assert!(
        as_text(&sandbox.gif("a.gif").frames[1])
            .lines()
            .take(60)
            .all(|row| row == ".".repeat(200))
    );
}

#[test]
fn a_mazes_caption_follows_the_camera() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("maze --region 12x8 --to-region 120x80 --caption --duration 0.2s -o end.svg -o %d.svg");
    for (name, region) in [
        ("0.svg", "12x8-6-4"),
        ("4.svg", "120x80-60-40"),
        ("end.svg", "120x80-60-40"),
    ] {
        assert!(
            String::from_utf8(sandbox.read(name))
                .unwrap()
                .contains(&format!("· region {region}")),
            "{name}"
        );
    }
}

#[test]
fn a_flight_that_ends_on_walls_does_not_become_a_map_first() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --region 10x10 --to-region 100x100 --size 120 --duration 1s -o a.gif");
    let is_grey = |pixel: &image::Rgba<u8>| pixel[0] == pixel[1] && pixel[1] == pixel[2];
    assert!(
        sandbox
            .gif("a.gif")
            .frames
            .iter()
            .all(|frame| frame.pixels().all(is_grey))
    );
}
