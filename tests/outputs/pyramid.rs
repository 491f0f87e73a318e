use gridreel::{Output, Picture, Region};
use image::imageops::crop_imm;
use image::{Rgba, RgbaImage};

use crate::common::Sandbox;

/// The mean of each square of four, by opacity. An odd side's last pixel counts twice.
fn halved(image: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(
        image.width().div_ceil(2),
        image.height().div_ceil(2),
        |x, y| {
            let at = |(right, down): (u32, u32)| {
                image
                    .get_pixel(
                        (2 * x + right).min(image.width() - 1),
                        (2 * y + down).min(image.height() - 1),
                    )
                    .0
                    .map(f64::from)
            };
            let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(at);
            let alpha: f64 = four.iter().map(|pixel| pixel[3]).sum();
            let mean = |channel: usize| {
                four.iter()
                    .map(|pixel| pixel[channel] * pixel[3])
                    .sum::<f64>()
                    / alpha.max(1.0)
            };
            Rgba(
                [mean(0), mean(1), mean(2), alpha / 4.0].map(|value| value.round_ties_even() as u8),
            )
        },
    )
}

/// The largest difference in any channel, weighted by opacity.
fn difference(a: &RgbaImage, b: &RgbaImage) -> u32 {
    assert_eq!(a.dimensions(), b.dimensions());
    let weighted = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        [red, green, blue, 255].map(|channel| u32::from(channel) * u32::from(alpha) / 255)
    };
    a.pixels()
        .flat_map(weighted)
        .zip(b.pixels().flat_map(weighted))
        .map(|(a, b)| a.abs_diff(b))
        .max()
        .unwrap()
}

/// Holds `a.dzi` to `a.png`: the same at full size, its repeated halves below that, and no other
/// tile.
fn assert_is_pyramid_of_png(sandbox: &Sandbox, case: &str) {
    let mut picture = sandbox.png("a.png");
    let (width, height) = picture.dimensions();
    let descriptor = String::from_utf8(sandbox.read("a.dzi")).unwrap();
    assert!(
        descriptor.contains(&format!(r#"Width="{width}" Height="{height}""#)),
        "{descriptor}"
    );
    let (finest, mut tiles) = (width.max(height).next_power_of_two().ilog2(), 0);
    for level in (0..=finest).rev() {
        let spans = |side: u32| {
            (0..side)
                .step_by(254)
                .map(move |start| start.saturating_sub(1)..(start + 255).min(side))
        };
        for (row, down) in spans(picture.height()).enumerate() {
            for (column, across) in spans(picture.width()).enumerate() {
                let name = format!("a_files/{level}/{column}_{row}.png");
                let part = crop_imm(
                    &picture,
                    across.start,
                    down.start,
                    across.len() as u32,
                    down.len() as u32,
                );
                let rounding = if level == finest { 0 } else { 3 };
                assert!(
                    difference(&sandbox.png(&name), &part.to_image()) <= rounding,
                    "{case}: {name}"
                );
                tiles += 1;
            }
        }
        picture = halved(&picture);
    }
    assert_eq!(
        sandbox
            .files()
            .iter()
            .filter(|name| name.starts_with("a_files") && name.ends_with(".png"))
            .count(),
        tiles
    );
}

#[test]
fn every_level_is_the_picture_halved() {
    for command in [
        "fractal carpet -n 0 --scale 1",
        "fractal -n 12 --size 509x254!",
        "fractal -n 18 --size 4200x300! --fg teal --bg transparent",
        "fractal -n 18 --size 600 --filter area --invert",
        "fractal -n 9 --size 700 --title Zoë --caption --fg yellow",
        "maze --region 6x420",
        "maze --region 230x30 --solve --shade distance --bg transparent",
        "maze --region 1e6x1e6 --size 300",
        "life cubes -n 2 --size 600",
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{command} -o a.dzi -o a.png"));
        assert_is_pyramid_of_png(&sandbox, command);
    }
}

#[test]
fn the_library_draws_cells_too_many_to_visit_and_never_resumes() {
    let sandbox = Sandbox::new();
    for mask in [0, 1 << 37] {
        let picture =
            Picture::from_fn(Region::new(0, 0, 1 << 40, 1 << 36).unwrap(), move |x, y| {
                x & mask & (y << 3) == 0
            });
        for name in ["a.dzi", "a.png"] {
            Output::new()
                .size(2100, 2100)
                .save(&picture, sandbox.path(name))
                .unwrap();
        }
        assert_is_pyramid_of_png(&sandbox, "a formula");
    }
}

#[test]
fn coarse_levels_of_a_large_page_are_drawn_afresh_in_the_same_place() {
    let sandbox = Sandbox::new();
    sandbox.ok("fractal carpet -n 4 --size 8500 --title Carpet --caption -o a.dzi");
    // The first is the last halving of the full-size page, and the second is drawn at its own size.
    let (finer, coarser) = (
        sandbox.png("a_files/11/2_0.png"),
        sandbox.png("a_files/10/1_0.png"),
    );
    let finer = halved(&crop_imm(&finer, 1, 0, 254, 254).to_image());
    let differences = finer
        .enumerate_pixels()
        .map(|(x, y, pixel)| pixel[0].abs_diff(coarser.get_pixel(x + 1, y)[0]));
    assert!(differences.map(f64::from).sum::<f64>() / (127.0 * 127.0) < 20.0);
    assert!(
        coarser.pixels().any(|pixel| (64..192).contains(&pixel[0])),
        "it is shaded"
    );
}

#[test]
fn what_cannot_be_done_is_refused_at_once() {
    let sandbox = Sandbox::new();
    sandbox.fails(
        "maze --region 1e7x1e7 -o a.dzi",
        1,
        &["limit of 100,000,000"],
    );
    sandbox.fails(
        "maze -o a.dzi --shard 1/2 --no-clobber",
        2,
        &["--shard", "--no-clobber"],
    );
    for share in ["0/4", "5/4", "1/0", "1", "a/b"] {
        sandbox.fails(
            &format!("maze -o a.dzi --shard {share}"),
            2,
            &["from 1 to N"],
        );
    }
    let piped = sandbox.pipe("frames -o a.dzi --shard 1/2", "#.\n.#\n");
    assert!(
        piped.status == 2 && piped.stderr.contains("name a file"),
        "{}",
        piped.stderr
    );
}
