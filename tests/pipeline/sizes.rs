//! Scales, sizes and shading.

use gridreel::{Filter, Format, Output, Picture, Region};

use crate::common::{Sandbox, decode_png};

#[test]
fn each_way_of_sizing_gives_its_size() {
    let sandbox = Sandbox::new();
    for (options, size) in [
        ("", (1020, 510)),
        ("--scale 3", (60, 30)),
        ("--size 50", (50, 25)),
        ("--size 500x7", (14, 7)),
        ("--size 33x77!", (33, 77)),
        ("--size 1", (1, 1)),
        ("--scale 1 --margin 5", (30, 20)),
    ] {
        sandbox.ok(&format!("fractal -n 6 --region 20x10 {options} -o a.png"));
        assert_eq!(sandbox.png("a.png").dimensions(), size, "{options}");
    }
}

#[test]
fn a_title_and_a_caption_stay_inside_the_size() {
    let sandbox = Sandbox::new();
    for side in [120, 200, 333, 1000] {
        sandbox.ok(&format!(
            "fractal -n 6 --size {side} --title 'A rather long title for it' --caption -o a.png"
        ));
        let (width, height) = sandbox.png("a.png").dimensions();
        assert!(
            width <= side && height <= side && height + 3 >= side,
            "{width}x{height} for {side}"
        );
    }
}

#[test]
fn dropping_cells_gets_one_note_and_quiet_gets_none() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .ok("fractal --size 100 -o a.png -o b.png")
            .stderr
            .matches("--filter area")
            .count(),
        1
    );
    assert!(
        !sandbox
            .ok("fractal --size 100 --filter area -o a.png")
            .stderr
            .contains("note")
    );
    assert!(!sandbox.ok("fractal -o a.gif").stderr.contains("note"));
    assert_eq!(sandbox.ok("fractal --size 100 -o a.png -q").stderr, "");
}

#[test]
fn a_lone_cell_never_vanishes_under_the_area_filter() {
    for lit in [true, false] {
        let picture = Picture::from_fn(Region::new(0, 0, 1500, 1500).unwrap(), move |x, y| {
            ((x, y) == (1000, 7)) == lit
        });
        let mut bytes = Vec::new();
        Output::new()
            .size(2, 2)
            .filter(Filter::Area)
            .write(&picture, Format::Png, &mut bytes)
            .unwrap();
        let shades: Vec<u8> = decode_png(&bytes).pixels().map(|pixel| pixel[0]).collect();
        assert_eq!(
            shades,
            if lit {
                [255, 254, 255, 255]
            } else {
                [0, 1, 0, 0]
            }
        );
    }
}

#[test]
fn an_option_that_no_output_uses_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (option, rest) in [
        ("--delay", "1s -o a.png"),
        ("--loop", "2 -o a-%d.png"),
        ("--fg", "red -o a.txt"),
        ("--scale", "2 --count"),
        ("--region", "2x2 --count"),
        ("--sheets", "A4 -o a.png"),
        ("--shard", "1/2 -o a.png"),
        ("--format", "png"),
        ("--size", "9 --paper A4"),
        ("--bleed", "3mm"),
    ] {
        sandbox.fails(&format!("fractal {option} {rest}"), 2, &[option]);
    }
}

#[test]
fn the_library_makes_the_programs_poster() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --seed 4 --paper A6 --dpi 100 --title Hi --solve -o program.png");
    let output = Output::new()
        .paper("A6".parse().unwrap())
        .dpi(100)
        .title("Hi");
    let (columns, rows) = output.maze_cells_on_paper().unwrap();
    let solved = gridreel::Maze::new(4)
        .puzzle(format!("{columns}x{rows}").parse().unwrap())
        .unwrap()
        .solved();
    output.save(&solved, sandbox.path("library.png")).unwrap();
    assert!(sandbox.read("library.png") == sandbox.read("program.png"));
    assert!(output.to_image(&solved).unwrap() == sandbox.png("program.png"));
}

#[test]
fn what_a_page_loses_or_lacks_gets_a_note() {
    let sandbox = Sandbox::new();
    for (options, note) in [
        (
            format!("--paper A6 --title '{}' -o a.svg", "long words ".repeat(30)),
            "cut short",
        ),
        (
            "--paper A6 --dpi 96 --wall 0.4mm -o a.png".into(),
            "two thicknesses",
        ),
        ("-o a.pdf".into(), "81x54mm"),
        ("--paper A6 --sheets A6 -o a.pdf".into(), "not split"),
        (
            "--region 1e6x1e6 --size 50 --fg red -o a.png".into(),
            "--palette",
        ),
    ] {
        assert!(
            sandbox.ok(&format!("maze {options}")).stderr.contains(note),
            "{options}"
        );
    }
    sandbox.fails(
        "maze --paper A2 --bleed 300mm --sheets A4 -o b.pdf",
        2,
        &["--bleed"],
    );
}
