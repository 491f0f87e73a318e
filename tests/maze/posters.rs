use gridreel::image::{GrayImage, Luma, RgbaImage, imageops};

use crate::common::{Sandbox, WHITE};

fn part(image: &RgbaImage, x: u32, y: u32, width: u32, height: u32) -> RgbaImage {
    imageops::crop_imm(image, x, y, width, height).to_image()
}

#[test]
fn panels_are_the_parts_of_one_poster_and_their_bleeds_overlap() {
    let sandbox = Sandbox::new();
    for style in ["blocks", "pipes"] {
        let page =
            format!("maze --style {style} --shade distance --bleed 2mm --dpi 127 --title Six");
        assert!(
            sandbox
                .ok(&format!(
                    "{page} --paper 60x40mm --panels 3x2 -o %d.png -o all.png"
                ))
                .stderr
                .contains("%d")
        );
        sandbox.ok(&format!("{page} --paper 180x80mm -o one.png"));
        let whole = sandbox.png("one.png");
        assert!(sandbox.png("all.png") == whole);
        for panel in 0..6 {
            let expected = part(&whole, 300 * (panel % 3), 200 * (panel / 3), 320, 220);
            assert!(
                sandbox.png(&format!("{}.png", panel + 1)) == expected,
                "{style} {panel}"
            );
        }
    }
}

#[test]
fn with_no_margin_an_endless_maze_runs_on_into_the_bleed() {
    let sandbox = Sandbox::new();
    for style in ["blocks", "round", "pipes"] {
        let maze = format!("maze --style {style} --dpi 254 --margin 0 --shade level");
        sandbox.ok(&format!(
            "{maze} --paper 51x41mm --wall 1mm --passage 4mm --region 10x8+0+0 --bleed 5mm -o \
             bled.png"
        ));
        sandbox.ok(&format!(
            "{maze} --paper 61x51mm --wall 1mm --passage 4mm --region 12x10-1-1 -o larger.png"
        ));
        assert!(
            sandbox.png("bled.png") == sandbox.png("larger.png"),
            "{style}"
        );
    }
    for (more, is_blank) in [
        ("--shade distance", false),
        ("--shade distance --puzzle", true),
        ("--margin 1mm", true),
    ] {
        let margin = if more.contains("margin") {
            ""
        } else {
            "--margin 0"
        };
        sandbox.ok(&format!(
            "maze --paper A6 --dpi 100 --bleed 3mm {margin} {more} -o a.png"
        ));
        let image = sandbox.png("a.png");
        let rim = image
            .enumerate_pixels()
            .filter(|&(x, y, _)| x.min(image.width() - 1 - x).min(y) < 11);
        assert!(
            rim.map(|(.., pixel)| pixel.0 == WHITE)
                .all(|is_white| is_white == is_blank),
            "{more}"
        );
    }
}

#[test]
fn gates_and_solutions_take_their_colours_and_text_is_the_same() {
    let sandbox = Sandbox::new();
    let plain = sandbox.ok("maze --region 9x7 --solve -o -").stdout;
    for (more, gate, end) in [
        ("teal", [0, 128, 128, 255], [0, 128, 128, 255]),
        ("none", [255, 0, 0, 255], [255, 0, 0, 255]),
    ] {
        sandbox.ok(&format!(
            "maze --region 9x7 --solve --scale 1 --gate-color {more} --solution-color red -o \
             a.png -o a.txt"
        ));
        let image = sandbox.png("a.png");
        assert_eq!(
            [(1, 0), (17, 14), (1, 1)].map(|at| image[at].0),
            [gate, gate, end]
        );
        assert_eq!(sandbox.read("a.txt"), plain);
    }
    sandbox.ok("maze --region 9x7 --puzzle --scale 1 --gate-color none -o a.png");
    assert!(
        sandbox
            .png("a.png")
            .pixels()
            .all(|pixel| pixel[0] == pixel[1])
            && sandbox.png("a.png")[(1, 0)].0 == WHITE
    );
}

#[test]
fn a_files_recipe_makes_it_again() {
    let sandbox = Sandbox::new();
    GrayImage::from_fn(60, 45, |x, y| Luma([(3 * x + y) as u8]))
        .save(sandbox.path("ramp.png"))
        .unwrap();
    for options in [
        "--shape heart --style pipes --shade distance --theme dark --paper A6",
        "--text Hi --text you --gates sides --solve --solution-color red --style lines",
        "--shape ramp.png --photo ramp.png --photo-mode color --difficulty 2 --gate-color none",
        "--photo ramp.png --paper A6 --margin 0 --bleed 2mm --panels 2x1",
        "--puzzles 3 --answers 2 --difficulty 1..3 --paper A6 --gutter 5mm --solve",
    ] {
        sandbox.ok(&format!("maze {options} -o a-%d.svg"));
        let name = sandbox
            .files()
            .into_iter()
            .rfind(|name| name.starts_with("a-"))
            .unwrap();
        let svg = String::from_utf8(sandbox.read(&name)).unwrap();
        let recipe = svg
            .split_once("<desc>gridreel ")
            .unwrap()
            .1
            .split_once("</desc>")
            .unwrap()
            .0;
        sandbox.ok(&format!("{recipe} -o b-%d.svg"));
        assert!(
            sandbox.read(&name.replace("a-", "b-")) == svg.as_bytes(),
            "{recipe}"
        );
        sandbox
            .files()
            .iter()
            .filter(|name| name.ends_with("svg"))
            .for_each(|it| std::fs::remove_file(sandbox.path(it)).unwrap());
    }
}

#[test]
fn what_cannot_be_made_says_what_to_change() {
    let sandbox = Sandbox::new();
    GrayImage::from_pixel(30, 30, Luma([250]))
        .save(sandbox.path("blank.png"))
        .unwrap();
    GrayImage::from_fn(400, 400, |x, y| Luma([if x == y { 0 } else { 255 }]))
        .save(sandbox.path("hair.png"))
        .unwrap();
    sandbox.write("cut.png", &sandbox.read("hair.png")[..90]);
    sandbox.write("logo.svg", "<svg/>");
    for (options, status, mentions) in [
        ("--shape blank.png", 1, &["blank.png", "dark on light"][..]),
        (
            "--shape hair.png --region 40x40",
            2,
            &["too fine", "--region"],
        ),
        (
            "--text Maximilian --region 30x9",
            2,
            &["too fine", "--passage"],
        ),
        ("--shape cut.png", 1, &["--shape", "cut.png", "save it as"]),
        ("--photo logo.svg", 1, &["--photo", "logo.svg", "PNG"]),
        ("--shape hart", 2, &["heart", "--text"]),
        ("--shape heart --text A", 2, &["give one"]),
        ("--text ' '", 2, &["blank"]),
        ("--text 迷", 2, &["--font"]),
        ("--photo hair.png -o hair.png", 1, &["hair.png"]),
        ("--photo hair.png --style lines", 2, &["--photo-mode color"]),
        (
            "--photo hair.png --photo-mode color --shade level",
            2,
            &["--shade"],
        ),
        ("--photo-mode color", 2, &["--photo"]),
        ("--style round --cells round", 2, &["--cells"]),
        ("--kind labyrinth --difficulty 2", 2, &["--kind"]),
        ("--difficulty 6", 2, &["1 to 5"]),
        ("--difficulty 1..5", 2, &["--puzzles"]),
        ("--puzzles 3", 2, &["book.pdf", "%02d"]),
        ("--puzzles 10001 -o a.pdf", 2, &["10,000"]),
        ("--answers 4 -o a.pdf", 2, &["--puzzles"]),
        ("--puzzles 2 --panels 2 -o a.pdf", 2, &["--panels"]),
        (
            "--puzzles 4 --answers 36 --style lines --paper A6 -o a.pdf",
            2,
            &["lower --answers"],
        ),
        ("--gutter 5mm", 2, &["--paper"]),
        ("--panels 101x1", 2, &["100"]),
    ] {
        sandbox.fails(&format!("maze {options}"), status, mentions);
    }
    sandbox.fails("fractal -n 2 -o a.json", 2, &[".txt"]);
    assert!(
        sandbox
            .ok("maze --seed 1..50 -o a.txt")
            .stderr
            .contains("--puzzles")
    );
    assert!(
        !sandbox
            .ok("maze --seed 2024-2025 -o a.txt")
            .stderr
            .contains("note")
    );
    assert!(
        sandbox
            .ok("maze -o a.png -o a.json")
            .stderr
            .contains("--puzzle")
    );
}
