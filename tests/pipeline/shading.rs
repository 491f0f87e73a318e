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
            // On paper, the nearest filter refuses walls this fine, and the other two agree on cells this large.
            if other == filter || (other != "density" && !line.contains("--paper")) {
                assert_eq!(usual == drawn(&format!("{line} --filter {other}")), other == filter, "{line}: {other}");
            }
        }
    }
}

#[test]
fn stripes_finer_than_pixels_are_grey() {
    assert!(drawn("frames stripes.txt --size 30").pixels().all(|pixel| pixel.0 == [127, 127, 127, 255]));
}

#[test]
fn each_frame_of_an_animation_is_shaded_or_crisp_by_its_own_cells() {
    let sandbox = Sandbox::new();
    for line in ["fractal carpet -n 6 --size 100", "fractal carpet --region 7x7+0+0 --to-region 900x900+0+0 --size 100"]
    {
        sandbox.ok(&format!("{line} --duration 1s -o a.gif"));
        let frames = sandbox.gif("a.gif").frames;
        let is_crisp = |frame: &RgbaImage| frame.pixels().all(|pixel| [BLACK, WHITE].contains(&pixel.0));
        assert!(is_crisp(&frames[0]) && is_crisp(&frames[2]), "{line}");
        assert!(!is_crisp(frames.last().unwrap()), "{line}");
    }
}

#[test]
fn a_formula_over_a_vast_region_is_sampled_and_not_refused() {
    let region = Region::new(0, 0, 1_000_000, 1_000_000).unwrap();
    let picture = Picture::from_fn(region, |x, y| x & y == 0);
    let output = Output::new().size(40, 40);
    assert!(output.to_image(&picture).unwrap() == output.clone().filter(Filter::Nearest).to_image(&picture).unwrap());
}
