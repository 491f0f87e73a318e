//! A run that will be refused writes nothing, and a file holds only what its format allows.

use std::fs;

use crate::common::Sandbox;

#[test]
fn every_refusal_comes_before_the_first_file() {
    let sandbox = Sandbox::new();
    image::RgbImage::from_fn(20, 20, |x, y| [x as u8 * 9, y as u8 * 9, 0].into())
        .save(sandbox.path("in.png"))
        .unwrap();
    sandbox.write("taken_files", "");
    for (line, status, mention) in [
        ("maze --region 1e6 --size 100 --count", 1, "10,000,000,000"),
        ("frames in.png --stats", 2, "256 colours"),
        ("fractal -n 1 -o taken.dzi", 1, "taken_files"),
        (
            "fractal -n 1 -o a.dzi --shard 1/2 --no-clobber",
            2,
            "--no-clobber",
        ),
    ] {
        let (command, options) = line.split_once(' ').unwrap();
        sandbox.fails(
            &format!("{command} -o first.png {options}"),
            status,
            &[mention],
        );
        assert_eq!(sandbox.files(), ["in.png", "taken_files"], "{line}");
    }
    sandbox.ok("fractal -n 2 -o a.dzi");
    fs::remove_file(sandbox.path("a.dzi")).unwrap();
    sandbox.fails(
        "fractal -n 1 -o first.png -o a.dzi --no-clobber",
        1,
        &["--no-clobber"],
    );
    assert!(!sandbox.path("first.png").exists());
}

#[test]
fn a_map_keeps_its_palettes_transparency() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --region 1e6 --size 40 --palette #ff000080,#0000ff80 -o a.png -o a.apng");
    for name in ["a.png", "a.apng"] {
        assert!(
            sandbox.png(name).pixels().all(|pixel| pixel[3] == 0x80),
            "{name}"
        );
    }
}

#[test]
fn control_characters_stay_out_of_a_files_title() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("maze -o a.png -o a.apng");
    assert!(
        command
            .args(["--title", "one\x1b[2J\x07\ntwo"])
            .output()
            .unwrap()
            .status
            .success()
    );
    for name in ["a.png", "a.apng"] {
        let reader = png::Decoder::new(std::io::Cursor::new(sandbox.read(name)))
            .read_info()
            .unwrap();
        let texts: Vec<&str> = reader
            .info()
            .uncompressed_latin1_text
            .iter()
            .map(|chunk| &chunk.text[..])
            .collect();
        assert_eq!(texts[0], "one [2J  two");
        assert!(
            texts[1].contains("--title") && !texts[1].contains(['\x1b', '\x07']),
            "{}",
            texts[1]
        );
    }
}

#[test]
fn tiles_are_where_openseadragon_looks() {
    for (name, folder) in [
        ("up.DZI", "up.DZI"),
        ("up.map --format dzi", "up.map"),
        ("up.xml --format dzi", "up"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("fractal -n 1 -o {name}"));
        assert!(
            sandbox.path(&format!("{folder}_files/0/0_0.png")).exists(),
            "{name}"
        );
    }
}
