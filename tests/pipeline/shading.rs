//! Which filter an output gets when it asks for none.

use gridreel::{Filter, Output, Picture, Region};
use image::RgbaImage;

use crate::common::{BLACK, Sandbox, WHITE};

fn drawn(line: &str) -> RgbaImage {
    let sandbox = Sandbox::new();
    sandbox.write("stripes.txt", format!("{}\n", "#.".repeat(30)).repeat(60));
    sandbox.ok(&format!("{line} -o a.png"));
    sandbox.png("a.png")
}

#[test]
fn small_cells_are_shaded_and_large_ones_stay_crisp() {
    for (line, filter) in [
        ("life acorn -n 1e5 --size 500", "density"),
        ("fractal vicsek --size 486", "density"),
        ("fractal carpet --size 500", "area"),
        ("frames stripes.txt --size 30", "area"),
        ("maze --region 70x70 --size 100", "area"),
        ("maze --region 300x400 --paper A6 --dpi 100", "area"),
        ("fractal carpet -n 3 --size 500", "nearest"),
        ("maze --region 20x20 --size 117", "nearest"),
        // The puzzle's books keep ImageMagick's pixels.
        ("fractal lace --size 500", "nearest"),
    ] {
        let usual = drawn(line);
        for other in ["area", "nearest", "density"] {
            // On paper, the nearest filter refuses walls this fine, and the other two agree on
            // cells this large.
            if other == filter || (other != "density" && !line.contains("--paper")) {
                assert_eq!(
                    usual == drawn(&format!("{line} --filter {other}")),
                    other == filter,
                    "{line}: {other}"
                );
            }
        }
    }
}

#[test]
fn stripes_finer_than_pixels_are_grey() {
    assert!(
        drawn("frames stripes.txt --size 30")
            .pixels()
            .all(|pixel| pixel.0 == [127, 127, 127, 255])
    );
}

#[test]
fn each_frame_of_an_animation_is_shaded_or_crisp_by_its_own_cells() {
    let sandbox = Sandbox::new();
    for line in [
        "fractal carpet -n 6 --size 100",
        "fractal carpet --region 7x7+0+0 --to-region 900x900+0+0 --size 100",
    ] {
        sandbox.ok(&format!("{line} --duration 1s -o a.gif"));
        let frames = sandbox.gif("a.gif").frames;
        let is_crisp = |frame: &RgbaImage| {
            frame
                .pixels()
                .all(|pixel| [BLACK, WHITE].contains(&pixel.0))
        };
        assert!(is_crisp(&frames[0]) && is_crisp(&frames[2]), "{line}");
        assert!(!is_crisp(frames.last().unwrap()), "{line}");
    }
}

#[test]
fn a_formula_over_a_vast_region_is_sampled_and_not_refused() {
    let region = Region::new(0, 0, 1_000_000, 1_000_000).unwrap();
    let picture = Picture::from_fn(region, |x, y| x & y == 0);
    let output = Output::new().size(40, 40);
    assert!(
        output.to_image(&picture).unwrap()
            == output
                .clone()
                .filter(Filter::Nearest)
                .to_image(&picture)
                .unwrap()
    );
}

#[test]
fn each_frame_is_brightened_only_as_far_as_it_needs() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut recorder = gridreel::Recorder::new();
    for lit_share in [0.00002, 0.5, 0.3, 0.1, 0.0] {
        let row = |_| (0..400).map(|_| random.f64() < lit_share).collect();
        recorder
            .record((0..400).map(row).collect::<Vec<Vec<bool>>>())
            .unwrap();
    }
    let mut file = Vec::new();
    Output::new()
        .size(100, 100)
        .write(recorder.finish().unwrap(), gridreel::Format::Gif, &mut file)
        .unwrap();
    let frames = crate::common::decode_gif(&file).frames;
    assert!(frames[0].pixels().any(|pixel| pixel.0 == BLACK));
    for (frame, lit_share) in frames[1..].iter().zip([0.5, 0.3, 0.1, 0.0]) {
        let darkness = frame
            .pixels()
            .map(|pixel| 1.0 - f64::from(pixel.0[0]) / 255.0)
            .sum::<f64>()
            / 10_000.0;
        assert!(
            (darkness - lit_share).abs() < 0.01,
            "{darkness} for {lit_share}"
        );
    }
}

#[test]
fn a_transparent_gif_is_as_opaque_as_the_png() {
    let sandbox = Sandbox::new();
    for line in [
        "maze --region 160x160 --size 200",
        "fractal carpet -n 12 --from 12 --size 200",
        "fractal pascal --from 4 -n 4 --size 200",
    ] {
        sandbox.ok(&format!("{line} --bg transparent -o a.gif -o a.png"));
        let opacity = |image: &RgbaImage| {
            image
                .pixels()
                .map(|pixel| f64::from(pixel.0[3]))
                .sum::<f64>()
        };
        let ratio = opacity(&sandbox.gif("a.gif").frames[0]) / opacity(&sandbox.png("a.png"));
        assert!((0.95..1.05).contains(&ratio), "{line}: {ratio}");
    }
}
