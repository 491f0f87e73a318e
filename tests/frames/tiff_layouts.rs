//! TIFFs whose pixels do not lie as the decoder expects, and greys of more than 8 bits.

use std::collections::HashSet;

use image::{ImageBuffer, ImageFormat, Luma, RgbaImage};

use crate::common::{BLACK, Sandbox, WHITE};
use crate::pictures::encoded;

const TILED_PLANAR: &[u8] = include_bytes!("tiffs/tiled-planar.tif");
const FILL_ORDER: &[u8] = include_bytes!("tiffs/fill-order.tif");
const DOUBLES: &[u8] = include_bytes!("tiffs/doubles.tif");
const IMAGEJ_STACK: &[u8] = include_bytes!("tiffs/imagej-stack.tif");
const VOLUME: &[u8] = include_bytes!("tiffs/volume.tif");

fn frames(options: &str, file: &[u8]) -> Vec<RgbaImage> {
    let sandbox = Sandbox::new();
    let outcome = sandbox.pipe(&format!("frames --scale 1 -o %02d.png {options}"), file);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    sandbox
        .files()
        .iter()
        .map(|name| sandbox.png(name))
        .collect()
}

/// Frames of 16x16 greys, from their bytes.
fn grey_squares(bytes: &[u8]) -> Vec<RgbaImage> {
    let square = |greys: &[u8]| {
        let channels = greys.iter().flat_map(|&grey| [grey, grey, grey, 255]);
        RgbaImage::from_vec(16, 16, channels.collect()).unwrap()
    };
    bytes.chunks_exact(256).map(square).collect()
}

#[test]
fn tiles_in_planes_lose_their_padding() {
    let expected = RgbaImage::from_fn(20, 20, |x, y| [6 * x as u8, 10 * y as u8, 90, 255].into());
    assert_eq!(frames("", TILED_PLANAR), [expected]);
}

#[test]
fn a_byte_may_start_with_its_lowest_bit() {
    let expected = RgbaImage::from_fn(16, 6, |x, y| if x <= 2 * y { WHITE } else { BLACK }.into());
    assert_eq!(frames("", FILL_ORDER), [expected]);
}

#[test]
fn doubles_keep_their_depth() {
    // The numbers count up from 10^9.
    let picture = &frames("--palette magma", DOUBLES)[0];
    assert_eq!(picture.pixels().collect::<HashSet<_>>().len(), 64);
    let picture = &frames("", DOUBLES)[0];
    for (index, pixel) in picture.pixels().enumerate() {
        assert!(
            (f64::from(pixel[0]) - index as f64 * 255.0 / 63.0).abs() <= 1.5,
            "{index}: {pixel:?}"
        );
    }
}

#[test]
fn a_stack_behind_one_page_gives_every_frame() {
    let expected = grey_squares(&IMAGEJ_STACK[352..]);
    assert_eq!(expected.len(), 5);
    assert_eq!(frames("", IMAGEJ_STACK), expected);
    assert_eq!(
        frames("", &IMAGEJ_STACK.repeat(2)),
        [&expected[..], &expected].concat()
    );

    let outcome = Sandbox::new().pipe("frames -o out.gif", &IMAGEJ_STACK[..1500]);
    assert!(
        outcome.status == 1 && outcome.stderr.contains("frame 4 of the 5"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_volume_gives_a_frame_for_each_slice() {
    // The file's slices are all alike, so their order would not show.
    let mut volume = VOLUME.to_vec();
    fastrand::Rng::with_seed(1).fill(&mut volume[288..]);
    let expected = grey_squares(&volume[288..]);
    assert_eq!(expected.len(), 16);
    assert_eq!(frames("", &volume), expected);
}

#[test]
fn deep_greys_are_spread_only_where_8_bits_would_lose_them() {
    for (greys, expected) in [
        ([0u16, 1, 5], [0, 51, 255]),
        ([1000, 2000, 4000], [0, 85, 255]),
        ([0, 100 * 257, 40_000], [0, 100, 156]),
        ([240 * 257, 245 * 257, 250 * 257], [240, 245, 250]),
    ] {
        let picture = ImageBuffer::<Luma<u16>, _>::from_vec(3, 1, greys.to_vec()).unwrap();
        let shown = &frames("", &encoded(picture, ImageFormat::Png))[0];
        assert_eq!(
            shown.pixels().map(|pixel| pixel[0]).collect::<Vec<_>>(),
            expected,
            "{greys:?}"
        );
    }
}
