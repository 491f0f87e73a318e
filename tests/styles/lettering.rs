//! Titles, captions, fonts and the canvas.

use crate::common::{Sandbox, WHITE};
use crate::{RED, drawn, part, sandbox_with};

/// The lines of text in an SVG.
fn lines(sandbox: &Sandbox, command: &str) -> Vec<String> {
    let svg = sandbox.ok(&format!("{command} --format svg -o -")).text();
    svg.lines()
        .filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1.into()))
        .collect()
}

#[test]
fn headings_may_have_several_lines() {
    let sandbox = Sandbox::new();
    let shown = lines(
        &sandbox,
        "life glider --title One --title 'Two\r\nThree' --subtitle Four --subtitle Five",
    );
    assert_eq!(shown, ["One", "Two", "Three", "Four", "Five"]);
    assert!(
        sandbox
            .ok(r"life glider --title a\nb -o a.png")
            .stderr
            .contains("repeat --title")
    );
    assert!(
        sandbox
            .ok("life glider --caption-text 'a\nb' -o a.png")
            .stderr
            .contains("is one line")
    );
    for size in ["--size 300", "--scale 1", "--paper A6"] {
        assert_eq!(
            lines(
                &sandbox,
                &format!("life glider {size} --title a --title b --subtitle c")
            ),
            ["a", "b", "c"]
        );
    }
}

#[test]
fn a_caption_has_its_fields_filled_in() {
    let sandbox = sandbox_with("Round 1\n#..\n...\n\nRound 2\n#O#\n...\n");
    for (command, template, expected) in [
        (
            "life glider -n 8",
            "{step}/{last}: {count} {{live}}",
            "8/8: 5 {live}",
        ),
        (
            "fractal carpet -n 4",
            "{ Count } in {region}",
            "4,096 in 81x81+0+0",
        ),
        (
            "maze --seed <b> --region 4x3+1+2",
            "{seed} | {caption}",
            "&lt;b&gt; | seed &lt;b&gt; · region 4x3+1+2",
        ),
        (
            "frames in.txt",
            "{caption}, {step}, {count}",
            "Round 2, 1, 3",
        ),
    ] {
        assert_eq!(
            lines(&sandbox, &format!("{command} --caption-text '{template}'")),
            [expected]
        );
    }
    sandbox.fails(
        "life glider --caption-text {steps} -o a.png",
        2,
        &["`{steps}`", "{step}"],
    );
    sandbox.fails("life glider --caption-text é{ -o a.png", 2, &["`{`"]);
    sandbox.fails(
        "life glider --caption-text {seed} -o a.png",
        2,
        &["no {seed}"],
    );
}

#[test]
fn a_font_sets_what_it_has_and_the_built_in_one_the_rest() {
    let sandbox = sandbox_with("OX\nXO\n");
    sandbox.write("serif.ttf", dejavu::serif::regular());
    let differs = |options: &str| {
        sandbox.ok(&format!("frames in.txt --scale 90 {options} -o a.png"));
        assert!(
            !sandbox
                .ok(&format!(
                    "frames in.txt --scale 90 {options} --font serif.ttf -o b.png"
                ))
                .stderr
                .contains("lacks")
        );
        sandbox.png("a.png") != sandbox.png("b.png")
    };
    assert_eq!(
        ["--title Maze", "--glyphs", "--legend", "--title מבוך"].map(differs),
        [true, true, true, false]
    );
    assert!(
        sandbox
            .ok("frames in.txt --title מבוך --font serif.ttf -o a.png")
            .stderr
            .contains("none of these letters")
    );
}

#[test]
fn a_canvas_is_exact_and_the_picture_is_in_its_middle() {
    let image = drawn("##\n##\n", "--canvas 101x40 --scale 10 --fg red");
    assert_eq!(image.dimensions(), (101, 40));
    for (x, y, pixel) in image.enumerate_pixels() {
        assert_eq!(
            pixel.0,
            if (40..60).contains(&x) && (10..30).contains(&y) {
                RED
            } else {
                WHITE
            }
        );
    }
    assert!(
        part(&drawn("#.\n.#\n", "--canvas 100x40"), [30, 0, 40, 40])
            == drawn("#.\n.#\n", "--scale 20")
    );
    let sandbox = Sandbox::new();
    for world in [
        "fractal -n 4",
        "life --dims 4 -n 1",
        "maze --region 9x9 --solve",
        "maze --region 5x5 --to-region 9x9 --duration 0.1s",
    ] {
        sandbox.ok(&format!(
            "{world} --canvas 640x360 --title T --caption -o a.gif -o %d.png"
        ));
        assert_eq!(
            [
                sandbox.gif("a.gif").frames[0].dimensions(),
                sandbox.png("0.png").dimensions()
            ],
            [(640, 360); 2]
        );
    }
    sandbox.fails(
        "fractal -n 4 --canvas 50x50 --scale 9 -o b.png",
        2,
        &["--canvas", "--scale"],
    );
    sandbox.fails(
        "fractal --canvas 50x50 --paper A4 -o b.png",
        2,
        &["--canvas", "--paper"],
    );
    sandbox.fails(
        "fractal --canvas 9x9 --title T --caption -o b.png",
        2,
        &["raise --canvas"],
    );
}
