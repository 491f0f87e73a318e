use image::{ImageFormat, Rgb, RgbImage};

use crate::GLIDER;
use crate::common::Sandbox;
use crate::pictures::{FORMATS, encoded};

fn noise(format: ImageFormat) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(4);
    encoded(
        RgbImage::from_fn(40, 30, |_, _| Rgb([random.u8(..8) * 30; 3])),
        format,
    )
}

#[test]
fn a_picture_that_is_cut_off_is_named_and_the_old_output_stays() {
    let sandbox = Sandbox::new();
    sandbox.write("out.gif", "old");
    for format in FORMATS {
        let (bytes, name) = (noise(format), format!("2.{}", format.extensions_str()[0]));
        sandbox.write("1.png", &bytes);
        for length in [0, 1, 20, bytes.len() / 2, bytes.len() - 16] {
            sandbox.write(&name, &bytes[..length]);
            sandbox.fails(
                &format!("frames 1.png {name} -o out.gif"),
                1,
                &[&format!("{name}: ")],
            );
        }
    }
    assert_eq!(sandbox.read("out.gif"), b"old");
}

#[test]
fn damaged_bytes_never_panic() {
    let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(6));
    for format in FORMATS {
        for _ in 0..12 {
            let mut bytes = noise(format);
            let at = random.usize(..bytes.len()) >> random.u32(..6);
            bytes[at] ^= random.u8(1..);
            let outcome = sandbox.pipe("frames --max-memory 64M --size 40 -o out.png", bytes);
            assert!(
                outcome.status == 0 || outcome.stderr.contains("error: standard input: "),
                "{}",
                outcome.stderr
            );
        }
    }
}

#[test]
fn an_absurd_size_is_refused_from_the_header() {
    let sandbox = Sandbox::new();
    for side in [30_000, 900_000, 2_000_000_000] {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, side, side)
            .write_header()
            .unwrap();
        writer
            .write_chunk(png::chunk::IDAT, &[0x78, 0x9c, 3, 0, 0, 0, 0, 1])
            .unwrap();
        drop(writer);
        sandbox.write("huge.png", bytes);
        sandbox.write("huge.pgm", format!("P5 {side} {side} 255\nabc"));
        for name in ["huge.png", "huge.pgm"] {
            sandbox.fails(&format!("frames {name} -o out.gif"), 1, &[name]);
            sandbox.fails(&format!("convert {name} -resize 9x9 out.gif"), 1, &[name]);
        }
    }
    let mut gif = noise(ImageFormat::Gif);
    gif[6..10].fill(255);
    sandbox.write("huge.gif", gif);
    sandbox.fails(
        "frames huge.gif -o out.gif",
        1,
        &["huge.gif", "65535x65535", "--max-memory"],
    );
}

#[test]
fn what_holds_no_frames_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("letter.txt", "Dear reader,\nthis is no grid.\n");
    sandbox.write("empty.txt", "");
    sandbox.write("text.png", GLIDER[0]);
    sandbox.write("program", b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0");
    sandbox.write("folder/readme.md", "");
    for (input, mentions) in [
        (
            "letter.txt --read-as grid",
            ["letter.txt: there is no grid", "line 1"],
        ),
        ("empty.txt", ["empty.txt", "empty"]),
        ("", ["standard input", "empty"]),
        ("text.png", ["text.png", "not a PNG"]),
        ("program", ["program", "neither text"]),
        ("folder", ["folder", "no pictures"]),
        ("frame-*.png", ["frame-*.png", "no file matches"]),
        ("missing.txt", ["missing.txt", "error"]),
        ("@empty.txt", ["empty.txt", "the list is empty"]),
    ] {
        sandbox.fails(&format!("frames {input}"), 1, &mentions);
    }
}

#[test]
fn options_and_outputs_that_cannot_work_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("0.png", noise(ImageFormat::Png));
    sandbox.write("in.txt", GLIDER[0]);
    sandbox.fails(
        "frames 0.png --separator x -o out.gif",
        2,
        &["--separator", "0.png"],
    );
    sandbox.fails("frames in.txt --color red", 2, &["--color"]);
    sandbox.fails("frames in.txt --align middle-ish", 2, &["top-left"]);
    sandbox.fails("frames in.txt 0.png --no-sort", 1, &["0.png is a picture"]);
    sandbox.fails("frames in.txt -o in.txt", 1, &["one of the run's inputs"]);
    sandbox.fails(
        "frames *.png -o %d.png",
        1,
        &["0.png", "one of the run's inputs"],
    );
}
