use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use tiff::encoder::{TiffEncoder, colortype::RGB8};

use crate::common::{BLACK, Sandbox, WHITE};
use crate::{GLIDER, texts};

pub const FORMATS: [ImageFormat; 9] = {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm, Qoi, Tga, Tiff, WebP};
    [Png, Gif, Jpeg, Bmp, Pnm, Tiff, WebP, Qoi, Tga]
};

pub fn drawn(text: &str) -> RgbaImage {
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let color = |x: u32, y: u32| {
        Rgba(if rows[y as usize][x as usize] == b'#' {
            BLACK
        } else {
            WHITE
        })
    };
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, color)
}

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = image.into();
    if format == ImageFormat::Tiff {
        let mut tiff = TiffEncoder::new(&mut bytes).unwrap();
        tiff.write_image::<RGB8>(image.width(), image.height(), &image.to_rgb8())
            .unwrap();
    } else {
        image.write_to(&mut bytes, format).unwrap();
    }
    bytes.into_inner()
}

fn glider_files(names: [&str; 3]) -> Sandbox {
    let sandbox = Sandbox::new();
    names
        .iter()
        .zip(GLIDER)
        .for_each(|(name, frame)| sandbox.write(name, encoded(drawn(frame), ImageFormat::Png)));
    sandbox
}

#[test]
fn files_come_from_a_folder_a_glob_or_a_list_in_the_order_of_their_numbers() {
    let sandbox = glider_files(["in/f-2.png", "in/f-9.png", "in/f-10.PNG"]);
    sandbox.write("in/notes.md", "not a frame");
    sandbox.write(
        "in/list",
        "\u{feff}# frames\r\nf-10.PNG\r\n\"in/f-2.png\"\r\n\r\nf-9.png\r\n",
    );
    for input in [
        "in",
        "in/f-*",
        "@in/list",
        "in/f-10.PNG in/f-2.png in/f-9.png",
    ] {
        sandbox.ok(&format!("frames {input} --scale 1 -o out.gif"));
        assert_eq!(texts(&sandbox.gif("out.gif")), GLIDER, "{input}");
    }
    sandbox.ok("frames @in/list --no-sort --scale 1 -o out.gif");
    assert_eq!(
        texts(&sandbox.gif("out.gif")),
        [GLIDER[2], GLIDER[0], GLIDER[1]]
    );
}

#[test]
fn gaps_in_the_numbering_are_noted() {
    let notes = glider_files(["1.png", "2.png", "5.png"])
        .ok("frames *.png -o out.gif")
        .stderr;
    assert!(
        notes.contains("2 missing in all, the first between 2.png and 5.png"),
        "{notes}"
    );
}

#[test]
fn every_format_and_depth_gives_the_same_cells() {
    let (sandbox, image) = (Sandbox::new(), DynamicImage::from(drawn(GLIDER[0])));
    for bytes in [
        encoded(image.to_luma16(), ImageFormat::Png),
        encoded(image.to_luma_alpha8(), ImageFormat::Png),
        encoded(image.to_rgba16(), ImageFormat::Png),
        encoded(image.to_rgb8(), ImageFormat::Bmp),
        encoded(image.to_luma8(), ImageFormat::Pnm),
        encoded(image.clone(), ImageFormat::Gif),
        b"P1\n# a glider\n5 4\n0 1 0 0 0\n0 0 1 0 0\n1 1 1 0 0\n0 0 0 0 0\n".to_vec(),
    ] {
        assert_eq!(sandbox.pipe("frames -o -", &bytes).text(), GLIDER[0]);
    }
}

#[test]
fn an_animation_keeps_its_timing_unless_told_otherwise() {
    let sandbox = Sandbox::new();
    for plays in [0, 1, 3] {
        sandbox.pipe(
            &format!("frames --scale 1 --delay 40ms --hold 2s --loop {plays} -o in.gif"),
            GLIDER.join("\n"),
        );
        sandbox.ok("frames in.gif --scale 1 -o out.gif");
        let gif = sandbox.gif("out.gif");
        assert_eq!(
            (texts(&gif), gif.delays, gif.plays),
            (GLIDER.map(String::from).into(), vec![4, 4, 200], plays)
        );
    }
    sandbox.ok("frames in.gif --fps 5 -o out.gif");
    assert_eq!(sandbox.gif("out.gif").delays, [20; 3]);
}

#[test]
fn colours_stay_exact_wherever_the_format_can_hold_them() {
    let sandbox = Sandbox::new();
    let ramp = |rows: u32, blue: u8| {
        RgbaImage::from_fn(16, rows, |x, y| Rgba([x as u8, y as u8, blue, 255]))
    };
    let frames = [ramp(16, 0), ramp(16, 9)];
    frames
        .iter()
        .zip(["a.png", "b.png"])
        .for_each(|(it, name)| sandbox.write(name, encoded(it.clone(), ImageFormat::Png)));
    for (input, expected) in [("a.png", &frames[..1]), ("a.png b.png", &frames[..])] {
        assert!(
            !sandbox
                .ok(&format!("frames {input} --scale 1 -o out.gif"))
                .stderr
                .contains("note")
        );
        assert!(sandbox.gif("out.gif").frames == expected, "{input}");
    }
    sandbox.write("many.png", encoded(ramp(40, 0), ImageFormat::Png));
    assert!(
        sandbox
            .ok("frames many.png --scale 1 -o out.gif -o out.png")
            .stderr
            .contains("256 colours")
    );
    assert!(sandbox.png("out.png") == ramp(40, 0));
}

#[test]
fn a_sprite_on_nothing_leaves_no_ghost() {
    let sandbox = Sandbox::new();
    // Invisible pixels often keep a colour, and a different one each.
    let frame = |at: u32| {
        RgbaImage::from_fn(3, 1, |x, _| {
            Rgba(if x == at {
                BLACK
            } else {
                [x as u8, at as u8, 7, 0]
            })
        })
    };
    (0..3).for_each(|at| {
        sandbox.write(
            &format!("in/{at}.png"),
            encoded(frame(at), ImageFormat::Png),
        )
    });
    sandbox.ok("frames in --scale 1 -o out.gif");
    assert_eq!(texts(&sandbox.gif("out.gif")), ["#??\n", "?#?\n", "??#\n"]);
    sandbox.ok("frames in --scale 1 --bg white -o out.gif");
    assert_eq!(texts(&sandbox.gif("out.gif")), ["#..\n", ".#.\n", "..#\n"]);
}

#[test]
fn pictures_of_different_sizes_are_centred_on_their_commonest_colour() {
    let sandbox = Sandbox::new();
    sandbox.write("0.png", encoded(drawn(".##\n"), ImageFormat::Png));
    sandbox.write("1.png", encoded(drawn("#\n#\n.\n"), ImageFormat::Png));
    assert!(
        sandbox
            .ok("frames 0.png 1.png --scale 1 -o out.gif")
            .stderr
            .contains("--align fill")
    );
    assert_eq!(
        texts(&sandbox.gif("out.gif")),
        ["###\n.##\n###\n", "###\n###\n#.#\n"]
    );
}

#[test]
fn a_background_shows_through_partly_transparent_pixels() {
    let sandbox = Sandbox::new();
    // Few colours are swatches, and many are not.
    for (width, corner) in [(3, [0; 4]), (300, [0; 4]), (3, WHITE), (300, WHITE)] {
        let color = |x: u32, _| {
            Rgba(if x == 0 {
                corner
            } else {
                [0, (x / 2) as u8, (x % 2) as u8 * 200, 51]
            })
        };
        sandbox.write(
            "in.png",
            encoded(RgbaImage::from_fn(width, 1, color), ImageFormat::Png),
        );
        sandbox.ok("frames in.png --scale 1 --bg white -o backed.png");
        let backed = sandbox.png("backed.png");
        assert_eq!(
            [backed[(0, 0)].0, backed[(1, 0)].0],
            [WHITE, [204, 204, 244, 255]]
        );
        for output in ["out.gif", "%d.gif"] {
            assert!(
                sandbox
                    .ok(&format!("frames in.png -o {output}"))
                    .stderr
                    .contains("lay it on a colour with --bg"),
                "{width}"
            );
            assert!(
                !sandbox
                    .ok(&format!("frames in.png --bg white -o {output}"))
                    .stderr
                    .contains("opaque")
            );
        }
        sandbox.ok("frames in.png --scale 1 -o clear.png");
        assert_eq!(sandbox.png("clear.png")[(1, 0)], color(1, 0));
    }
}
