//! `gridreel convert`, against what ImageMagick 6 does. `scripts/check` compares with the program
//! itself.

#[path = "../common/mod.rs"]
mod common;

use common::{BLACK, Sandbox, as_text, resized};
use image::{Rgba, RgbaImage};

const FRAMES: [&str; 3] = [
    "#...#.\n.#...#\n..##..\n#....#\n",
    ".##...\n#..#..\n.##..#\n...#..\n",
    "#.#.#.\n......\n.#####\n#.....\n",
];

/// `f-8.png`, `f-9.png` and `f-10.png`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (number, frame) in (8..).zip(FRAMES) {
        assert_eq!(
            sandbox
                .pipe(&format!("frames --scale 1 -o f-{number}.png"), frame)
                .status,
            0
        );
    }
    sandbox
}

fn texts(sandbox: &Sandbox) -> Vec<String> {
    sandbox.gif("out.gif").frames.iter().map(as_text).collect()
}

#[test]
fn the_usual_line_scales_by_the_exact_rule() {
    let sandbox = sandbox();
    for (size, (width, height)) in [
        ("324x324", (324, 216)),
        ("4x4", (4, 3)),
        ("x9", (14, 9)),
        ("x200%", (6, 8)),
        ("3x50!", (3, 50)),
    ] {
        let line = format!(
            "-delay 10 -interpolate Nearest -filter point -resize {size} f-8.png f-9.png f-10.png \
             out.gif"
        );
        assert!(
            !sandbox
                .ok(&format!("convert {line}"))
                .stderr
                .contains("note"),
            "{size}"
        );
        let gif = sandbox.gif("out.gif");
        assert_eq!((gif.delays, gif.plays), (vec![10; 3], 0));
        assert_eq!(
            texts(&sandbox),
            FRAMES.map(|frame| resized(frame, width, height)),
            "{size}"
        );
    }
}

#[test]
fn sample_breaks_ties_the_other_way() {
    let sandbox = sandbox();
    sandbox.ok("convert f-8.png -sample 50% out.gif");
    assert_eq!(texts(&sandbox), ["#.#\n.#.\n"]);
    sandbox.ok("convert f-8.png -filter point -resize 50% out.gif");
    assert_eq!(texts(&sandbox), ["#.#\n..#\n"]);
}

#[test]
fn settings_hold_for_the_files_after_them_and_operators_for_those_before() {
    let sandbox = sandbox();
    sandbox.ok(
        "convert f-8.png -negate -delay 1x30 f-9.png -reverse -delay 250 f-10.png -loop 3 -layers \
         Optimize out.gif",
    );
    let (gif, negated) = (
        sandbox.gif("out.gif"),
        FRAMES[0]
            .replace('#', "x")
            .replace('.', "#")
            .replace('x', "."),
    );
    assert_eq!(texts(&sandbox), [FRAMES[1], &negated, FRAMES[2]]);
    assert_eq!((gif.delays, gif.plays), (vec![3, 0, 250], 3));
}

#[test]
fn surprises_are_noted() {
    let sandbox = sandbox();
    assert!(
        sandbox
            .ok("convert f-*.png out.gif")
            .stderr
            .contains("f-10.png comes before f-8.png")
    );
    assert_eq!(texts(&sandbox), [FRAMES[2], FRAMES[0], FRAMES[1]]);
    for (options, note) in [
        ("-resize 200%", "blend"),
        ("-scale 150%", "blend"),
        ("-delay 5", "-delay follows"),
    ] {
        assert!(
            sandbox
                .ok(&format!("convert f-8.png f-9.png {options} out.gif"))
                .stderr
                .contains(note),
            "{options}"
        );
    }
    for (line, blends) in [
        ("f-8.png -resize 200% -filter point", true),
        ("-resize 200% f-8.png -filter point", true),
        ("-resize 200% -filter point f-8.png", false),
        ("f-8.png -filter point -resize 200% -filter lanczos", false),
    ] {
        assert_eq!(
            sandbox
                .ok(&format!("convert {line} out.gif"))
                .stderr
                .contains("blend"),
            blends,
            "{line}"
        );
    }
    assert!(
        !sandbox
            .ok("convert f-8.png -scale 300% out.gif")
            .stderr
            .contains("note")
    );
    assert_eq!(
        sandbox
            .ok("convert -quiet f-*.png -resize 200% out.gif")
            .stderr,
        ""
    );
}

#[test]
fn numbered_files_each_have_their_own_size() {
    let sandbox = sandbox();
    sandbox.ok("convert f-8.png -sample 200% f-9.png -scene 4 n-%02d.png");
    assert_eq!(
        ["n-04.png", "n-05.png"].map(|name| as_text(&sandbox.png(name))),
        [&resized(FRAMES[0], 12, 8), FRAMES[1]]
    );
    sandbox.ok("convert f-8.png f-9.png out.png");
    assert_eq!(
        ["out-0.png", "out-1.png"].map(|name| as_text(&sandbox.png(name))),
        FRAMES[..2]
    );
}

#[test]
fn disposal_decides_what_shows_through_and_no_frame_overflows() {
    let sandbox = Sandbox::new();
    for at in 0..3 {
        let dot = RgbaImage::from_fn(at + 1, 1, |x, _| Rgba(if x == at { BLACK } else { [0; 4] }));
        dot.save(sandbox.path(&format!("{at}.png"))).unwrap();
    }
    for (line, expected) in [
        ("?.png", ["#??\n", "##?\n", "###\n"]),
        ("-dispose background ?.png", ["#??\n", "?#?\n", "??#\n"]),
        (
            "0.png -dispose previous 1.png 2.png",
            ["#??\n", "##?\n", "#?#\n"],
        ),
        ("?.png -coalesce -reverse", ["###\n", "##?\n", "#??\n"]),
        (
            "?.png -coalesce -background white -alpha remove",
            ["#..\n", "##.\n", "###\n"],
        ),
        (
            "?.png -background white -alpha remove",
            ["#??\n", ".#?\n", "..#\n"],
        ),
    ] {
        sandbox.ok(&format!("convert {line} out.gif"));
        assert_eq!(texts(&sandbox), expected, "{line}");
    }
}

#[test]
fn areas_are_placed_by_gravity_and_one_with_no_place_cuts_tiles() {
    let sandbox = sandbox();
    for (options, expected) in [
        ("-crop 3x2+1+1", &["#..\n.##\n"][..]),
        ("-gravity SouthEast -crop 3x2+1+0", &["##.\n...\n"]),
        (
            "-sample 200% -crop 3x1+1+0 -sample 200%",
            &["##....\n##....\n"],
        ),
        (
            "-crop 3x2",
            &["#..\n.#.\n", ".#.\n..#\n", "..#\n#..\n", "#..\n..#\n"],
        ),
        (
            "-crop 2x1+0+0 -background black -gravity center -extent 4x3",
            &["####\n##.#\n####\n"],
        ),
    ] {
        assert!(
            !sandbox
                .ok(&format!("convert f-8.png {options} +repage out.gif"))
                .stderr
                .contains("note")
        );
        assert_eq!(texts(&sandbox), expected, "{options}");
    }
}

#[test]
fn parentheses_hide_the_files_before_them() {
    let sandbox = sandbox();
    sandbox.ok(
        "convert -delay 60,1000 f-8.png ( f-9.png f-10.png -reverse ) ( +clone -set delay 99 ) \
         +swap +delete out.gif",
    );
    assert_eq!(texts(&sandbox), [FRAMES[0], FRAMES[2], FRAMES[1]]);
    assert_eq!(sandbox.gif("out.gif").delays, [6, 6, 99]);
    sandbox.ok("convert f-8.png ( +clone -sample 200% ) -sample 200% out.png");
    let expected = [resized(FRAMES[0], 12, 8), resized(FRAMES[0], 24, 16)];
    assert_eq!(
        ["out-0.png", "out-1.png"].map(|name| as_text(&sandbox.png(name))),
        expected
    );
}

#[test]
fn colours_are_reduced_only_when_asked_and_all_else_that_differs_is_noted() {
    let sandbox = sandbox();
    let ramp = RgbaImage::from_fn(40, 1, |x, _| Rgba([6 * x as u8, 0, 0, 255]));
    ramp.save(sandbox.path("ramp.png")).unwrap();
    RgbaImage::from_pixel(2, 2, Rgba([0, 0, 0, 200]))
        .save(sandbox.path("faint.png"))
        .unwrap();
    assert!(
        sandbox
            .ok("convert ramp.png -colors 4 out.png")
            .stderr
            .contains("without dithering")
    );
    let mut reds: Vec<u8> = sandbox
        .png("out.png")
        .pixels()
        .map(|pixel| pixel[0])
        .collect();
    reds.dedup();
    assert_eq!(reds, [27, 87, 147, 207]);
    for (options, note) in [
        ("-fuzz 9%", "lossless"),
        ("-quality 5", "lossless"),
        ("-dither Riemersma", "flat"),
    ] {
        assert!(
            sandbox
                .ok(&format!(
                    "convert ramp.png {options} -layers Optimize out.gif"
                ))
                .stderr
                .contains(note)
        );
        assert!(sandbox.gif("out.gif").frames == [ramp.clone()], "{options}");
    }
    for (line, note) in [
        ("-delay 1 f-8.png f-9.png", "browsers"),
        ("f-8.png -crop 2x2+1+1", "+repage"),
        ("faint.png", "-alpha remove"),
        ("faint.png -coalesce", "-alpha remove"),
    ] {
        let notes = sandbox.ok(&format!("convert {line} out.gif")).stderr;
        assert!(
            notes.contains(note) && !notes.contains("--bg"),
            "{line}: {notes}"
        );
    }
    let calm = "-verbose -monitor -delay 2 -fuzz 0 -dither None ramp.png ramp.png -colors 40 \
                -colorspace sRGB";
    assert!(
        !sandbox
            .ok(&format!("convert {calm} out.gif"))
            .stderr
            .contains("note")
    );
}

#[test]
fn what_it_lacks_is_refused_by_name() {
    let sandbox = sandbox();
    for (line, mention) in [
        ("f-8.png -blur 0x2 out.gif", "-blur"),
        ("( f-8.png out.gif", "no )"),
        ("f-8.png ) out.gif", "no ("),
        ("f-8.png -crop 2x2@ out.gif", "2x2@"),
        ("f-8.png -gravity up out.gif", "up"),
        ("f-8.png -colorspace Lab out.gif", "lab"),
        ("f-8.png -fuzz much out.gif", "much"),
        ("f-8.png -background red9 out.gif", "red9"),
        ("f-8.png -delete last out.gif", "last"),
        ("f-8.png -layers merge out.gif", "merge"),
        ("f-8.png -resize 10x10+1+1 out.gif", "-resize"),
        ("-delay soon f-8.png out.gif", "soon"),
        ("-filter pointy f-8.png out.gif", "pointy"),
        ("-loop 70000 f-8.png out.gif", "-loop"),
        ("f-8.png[0] out.gif", "brackets"),
        ("f-8.png out.jpg", "out.jpg"),
        ("f-8.png out.gif -delay", "last argument"),
        ("f-8.png -resize out.gif", "a value must follow"),
        ("-negate out.gif", "no input"),
    ] {
        sandbox.fails(&format!("convert {line}"), 2, &[mention]);
    }
    for (options, mention) in [
        ("-crop 2x2+6+0", "outside a picture of 6x4"),
        ("-extent 2000000x1", "limit"),
        ("( -clone 1 )", "no picture 1"),
        ("+swap", "no picture -2"),
        ("+delete", "nothing to write"),
    ] {
        sandbox.fails(&format!("convert f-8.png {options} out.gif"), 1, &[mention]);
    }
    sandbox.fails(
        "convert f-8.png -negate f-8.png",
        1,
        &["one of the run's inputs"],
    );
    sandbox.fails(
        "convert f-8.png -resize 99999999% out.gif",
        1,
        &["f-8.png", "limit"],
    );
}
