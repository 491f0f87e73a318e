//! Streams of pictures, and the oddities of each format.

use image::{DynamicImage, ImageFormat};

use crate::common::Sandbox;
use crate::pictures::{FORMATS, drawn, encoded};
use crate::{GLIDER, texts};

fn file(frame: &str, format: ImageFormat) -> Vec<u8> {
    encoded(DynamicImage::from(drawn(frame)).to_rgb8(), format)
}

/// The frames of a piped stream as text, where anything dark is `#`, and the notes.
fn read(stream: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let sandbox = Sandbox::new();
    let outcome = sandbox.pipe("frames --scale 1 -o %d.png", stream);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    let text = |name: &String| {
        let symbol = |pixel: &image::Rgba<u8>| if pixel[0] < 128 { '#' } else { '.' };
        sandbox
            .png(name)
            .rows()
            .flat_map(|row| row.map(symbol).chain(['\n']))
            .collect()
    };
    (sandbox.files().iter().map(text).collect(), outcome.stderr)
}

fn refusal(stream: impl AsRef<[u8]>) -> String {
    let outcome = Sandbox::new().pipe("frames -o out.gif", stream);
    assert_eq!(outcome.status, 1, "{}", outcome.stderr);
    outcome.stderr
}

#[test]
fn any_format_may_follow_any_other() {
    for one in FORMATS {
        for other in FORMATS {
            let (frames, notes) = read(
                [
                    file(GLIDER[0], one),
                    file(GLIDER[1], other),
                    file(GLIDER[2], one),
                ]
                .concat(),
            );
            assert!(
                frames == GLIDER && !notes.contains("note"),
                "{one:?} and {other:?}: {frames:?} {notes}"
            );
        }
    }
}

#[test]
fn what_follows_the_last_whole_picture_is_never_dropped_in_silence() {
    for format in FORMATS {
        let whole = file(GLIDER[0], format);
        let (frames, notes) = read([&whole[..], b"Done in 3 s\n"].concat());
        assert!(
            frames == GLIDER[..1] && notes.contains("left out"),
            "{format:?}: {notes}"
        );
        let message = refusal([&whole[..], &whole[..whole.len() / 2 + 8]].concat());
        assert!(
            message.contains("picture 2") && message.contains("cut off"),
            "{format:?}: {message}"
        );
    }
}

#[test]
fn a_folder_gives_rarer_formats_only_if_it_has_most_of_them() {
    let sandbox = Sandbox::new();
    sandbox.write("in/0.png", file(GLIDER[0], ImageFormat::Png));
    sandbox.write("in/1.tif", file(GLIDER[1], ImageFormat::Tiff));
    assert_eq!(sandbox.ok("frames in -o -").text(), GLIDER[0]);
    sandbox.write("in/2.webp", file(GLIDER[2], ImageFormat::WebP));
    assert!(
        sandbox
            .ok("frames in --scale 1 -o out.gif")
            .stderr
            .contains("left out")
    );
    assert_eq!(texts(&sandbox.gif("out.gif")), GLIDER[1..]);
}

#[test]
fn a_plain_netpbm_may_have_comments_anywhere_and_be_saved_as_any_text() {
    let text = "P2# grey\n2 # wide\n2\n9# white\n0 # first\n9\n# next row\n9 0# end\n# again\nP1 \
                2 2 0#\n1 1 0";
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        text.into(),
        text.replace('\n', "\r\n").into(),
        format!("\u{feff}{text}").into(),
        utf16,
    ] {
        assert_eq!(read(bytes).0, ["#.\n.#\n", ".#\n#.\n"]);
    }
}

#[test]
fn a_gif_may_lack_its_trailer_or_have_an_unknown_extension() {
    let sandbox = Sandbox::new();
    sandbox.pipe("frames --scale 1 -o in.gif", GLIDER.join("\n"));
    let (gif, unknown) = (sandbox.read("in.gif"), b"\x21\x42\x03a;,\0");
    let (body, first) = (
        &gif[..gif.len() - 1],
        gif.windows(2).position(|it| it == b"\x21\xf9").unwrap(),
    );
    assert!(
        sandbox
            .pipe("frames --scale 1 -o out.gif", body)
            .stderr
            .contains("closing byte")
    );
    assert_eq!(texts(&sandbox.gif("out.gif")), GLIDER);
    assert_eq!(
        read([&body[..first], unknown, &body[first..], unknown, b";"].concat()).0,
        GLIDER
    );
}

#[test]
fn a_sound_file_of_a_kind_that_is_lacking_is_not_called_corrupt() {
    let mut jpeg = file(GLIDER[0], ImageFormat::Jpeg);
    let start_of_frame = jpeg.windows(2).position(|it| it == b"\xff\xc0").unwrap();
    jpeg[start_of_frame + 1] = 0xc9;
    let mut tiff = file(GLIDER[0], ImageFormat::Tiff);
    let compression = tiff
        .windows(8)
        .position(|it| it == b"\x03\x01\x03\0\x01\0\0\0")
        .unwrap();
    tiff[compression + 8..][..2].copy_from_slice(&50_000u16.to_le_bytes());
    for (bytes, kind) in [
        (jpeg, "arithmetic"),
        (tiff, "kind of TIFF"),
        (b"\x76\x2f\x31\x01\x02\0\0\0".into(), "OpenEXR"),
    ] {
        let message = refusal(bytes);
        assert!(
            message.contains(kind) && !message.contains("corrupt"),
            "{message}"
        );
    }
}

#[test]
fn only_a_gamma_that_marks_linear_light_changes_a_png() {
    for (gamma, expected) in [(1.0, 128), (0.45455, 55), (0.55555, 55)] {
        let (sandbox, mut bytes) = (Sandbox::new(), Vec::new());
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_source_gamma(png::ScaledFloat::new(gamma));
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&[55])
            .unwrap();
        let notes = sandbox.pipe("frames --scale 1 -o out.png", bytes).stderr;
        assert_eq!(
            (sandbox.png("out.png")[(0, 0)][0], notes.contains("gamma")),
            (expected, expected != 55)
        );
    }
}
