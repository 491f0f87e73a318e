//! Axes, the key's names and label, the size of the lettering, and plots.

use crate::common::Sandbox;
use crate::{BLUE, RED, assert_has, lines_of, middle_of, texts};

/// A sandbox whose `in.txt` has 10x6 cells, with an `@` in column 7 of row 1.
fn with_a_spot() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "in.txt",
        format!("#.........\n.......@..\n{}", "..........\n".repeat(4)),
    );
    sandbox
}

#[test]
fn ticks_stand_where_their_numbers_are() {
    let sandbox = with_a_spot();
    // Each has the numbers of two ticks that cross at the middle of the spot.
    for (options, x, y) in [
        ("--xlabel x --region 3x4+6+0", "7", "1"),
        ("--extent -10,30,-0.5,5.5", "20", "4"),
        ("--extent -10,30,-0.5,5.5 --origin lower", "20", "1"),
        ("--extent 30,-10,9,3 --region 4x2+5+1", "0", "4.5"),
    ] {
        sandbox.ok(&format!(
            "frames in.txt --color @=blue {options} -o a.png -o a.svg"
        ));
        let spot = middle_of(&sandbox.png("a.png"), BLUE).unwrap();
        let lines = lines_of(&sandbox, "a.svg");
        let named = |text| lines.iter().filter(move |line| line.text == text);
        assert!(
            named(x).any(|it| (it.middle[0] - spot[0]).abs() < 1.5),
            "{options}"
        );
        assert!(
            named(y).any(|it| (it.middle[1] - 0.35 * it.em - spot[1]).abs() < 2.0),
            "{options}"
        );
    }
}

#[test]
fn no_text_on_paper_is_under_six_points_unless_that_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "0.5,1.5\n2.5,1e5\n\n".repeat(6));
    let least_points = |options: &str| {
        sandbox.ok(&format!("{options} --paper 85x60mm -o a.svg"));
        let ems = lines_of(&sandbox, "a.svg").into_iter().map(|line| line.em);
        ems.fold(f64::MAX, f64::min) * 72.0 / 300.0
    };
    let long =
        "'a caption that is far too long for so small a page to hold at any size that can be read'";
    for options in [
        "frames in.csv --legend".into(),
        "frames in.csv --montage 6 --legend=ω --extent 0,1,0,1 --ylabel y".into(),
        format!("frames in.csv --title {long} --subtitle {long} --caption-text {long}"),
        format!("frames in.csv --montage 6 --caption-text {long}"),
        "life --caption".into(),
        "maze --caption --shade distance --legend".into(),
    ] {
        assert!(least_points(&options) > 5.99, "{options}");
    }
    for size in ["4pt", "4"] {
        let points = least_points(&format!("frames in.csv --legend --font-size {size}"));
        assert!((points - 4.0).abs() < 0.01, "{points}");
    }
}

#[test]
fn lettering_never_changes_which_maze_fits_the_paper() {
    let sandbox = Sandbox::new();
    let maze = |options| {
        sandbox
            .ok(&format!(
                "maze --paper A6 --caption -o a.png {options} -o -"
            ))
            .text()
    };
    assert_eq!(maze("--font-size 14pt --xlabel x"), maze(""));
}

#[test]
fn the_key_has_names_a_label_and_the_layers() {
    let sandbox = with_a_spot();
    sandbox.write("p.csv", "1,1\n2,3\n");
    sandbox.write("v.csv", "x,y,u,v\n1,1,3,4\n");
    let options = "--name @=me --name '#f00=a=b' --legend=what --dots red=p.csv --lines blue=p.csv --arrows v.csv";
    let key = texts(&sandbox, &format!("frames in.txt {options}"));
    assert_has(&key, &["what", "me", "#", "a=b", "line", "up to 5"]);
    let outcome = sandbox.ok("frames in.txt --name z=nobody -o a.png");
    assert!(
        outcome.stderr.contains("--name `z` changes nothing"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn the_center_has_the_middle_of_the_palette() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "-1,0,2,4\n-1,0,2,4\n");
    let steps = "--palette steps:blue,cyan,white,yellow,red --scale 1 -o a.png";
    let [cyan, white, yellow] = [[0, 255, 255, 255], [255; 4], [255, 255, 0, 255]];
    for (range, first) in [("", cyan), ("--range -1:4", BLUE.to_rgba())] {
        sandbox.ok(&format!("frames in.csv --vcenter 0 {range} {steps}"));
        let image = sandbox.png("a.png");
        assert_eq!(
            [0, 1, 2, 3].map(|x| image[(x, 0)].0),
            [first, white, yellow, RED.to_rgba()]
        );
    }
    sandbox.fails(
        "frames in.csv --vcenter 5 --range 0:4",
        2,
        &["--vcenter", "--range"],
    );
}

/// The heights of the points of each line in an SVG's plot, from 0 for the lowest to 1.
fn plotted(sandbox: &Sandbox, command: &str) -> Vec<Vec<f64>> {
    sandbox.ok(&format!("{command} -o plot.svg"));
    let svg = String::from_utf8(sandbox.read("plot.svg")).unwrap();
    let ys = |path: &str| -> Vec<f64> {
        let numbers = path.split('"').next().unwrap().split(' ');
        numbers
            .skip(1)
            .step_by(2)
            .map(|it| it.parse().unwrap())
            .collect()
    };
    let lines: Vec<Vec<f64>> = svg
        .split(r#"linejoin="round" d="M"#)
        .skip(1)
        .map(ys)
        .collect();
    let top = lines.concat().into_iter().fold(f64::MAX, f64::min);
    let bottom = lines.concat().into_iter().fold(0.0, f64::max);
    let share = |y: &f64| (100.0 * (bottom - y) / (bottom - top)).round() / 100.0;
    lines
        .iter()
        .map(|line| line.iter().map(share).collect())
        .collect()
}

#[test]
fn a_plot_has_the_counts_or_the_series() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "0 0\n0 0\n\n0 1\n0 2\n\n1 2\n2 2\n");
    let counts = [[1.0, 0.5, 0.0], [0.0, 0.25, 0.25], [0.0, 0.25, 0.75]];
    assert_eq!(plotted(&sandbox, "frames in.txt --plot counts"), counts);
    for table in [
        "a,b\n4,0\n2,1\n0,1\n",
        ",step,a,b\n0,2,0,1\n1,0,4,0\n2,1,2,1\n",
        "# a b\n4 0\n2 1\n0 1\n",
        "a;b\n4;0\n2,0;1\n0;1\n",
    ] {
        sandbox.write("series.csv", table);
        assert_eq!(
            plotted(&sandbox, "frames in.txt --plot series.csv"),
            counts[..2],
            "{table}"
        );
    }
    // The R-pentomino has 5, 6, 7 and 9 cells.
    assert_eq!(
        plotted(&sandbox, "life r-pentomino -n 3 --plot counts"),
        [[0.0, 0.25, 0.5, 1.0]]
    );
    sandbox.write("series.csv", "a\n1\n2\n");
    sandbox.fails(
        "frames in.txt --plot series.csv",
        1,
        &["series.csv", "frame 2"],
    );
    sandbox.write("floats.csv", "0.5,1.5\n2.5,3.5\n");
    sandbox.fails("frames floats.csv --plot counts", 2, &["kinds of cell"]);
}

#[test]
fn the_cursor_moves_evenly_with_the_frames() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "..\n..\n\n".repeat(6));
    sandbox.write("flat.csv", "n\n".to_owned() + &"1\n".repeat(6));
    sandbox.ok("frames in.txt --plot flat.csv -o a.gif");
    let frames = sandbox.gif("a.gif").frames;
    let y = frames[0].height() / 4;
    let cursor = |index: usize| {
        let is_new = |&x: &u32| frames[index][(x, y)].0[0] < frames[0][(x, y)].0[0];
        (0..frames[0].width()).find(is_new).unwrap()
    };
    let strides = [1, 2, 3].map(|index| cursor(index + 1) - cursor(index));
    assert!(
        strides
            .iter()
            .all(|it| it.abs_diff(strides[0]) <= 1 && *it > 20),
        "{strides:?}"
    );
}

#[test]
fn labels_stay_text() {
    let sandbox = with_a_spot();
    let label = "'</text><script>&'";
    let options = format!("--xlabel {label} --ylabel {label} --legend={label} --name @={label}");
    let lines = texts(
        &sandbox,
        &format!("frames --compare {label}=in.txt {options}"),
    );
    assert_eq!(
        lines
            .iter()
            .filter(|it| *it == "&lt;/text&gt;&lt;script&gt;&amp;")
            .count(),
        5
    );
}

#[test]
fn a_named_background_is_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "#.\n..\n\n##\n#.\n");
    let command = "frames in.txt --plot counts --scale 100";
    let lines = |options: &str| {
        sandbox.ok(&format!("{command} {options} -o plot.svg"));
        let svg = String::from_utf8(sandbox.read("plot.svg")).unwrap();
        svg.matches("stroke-linejoin").count()
    };
    assert_eq!(lines("--name .=healthy"), lines("--name #=ill") + 1);
}

#[test]
fn a_tiny_page_has_room_for_its_lettering() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "#.\n.o\n");
    let command = "frames in.txt --legend --title T --caption --paper 40x30mm";
    assert_has(&texts(&sandbox, command), &["T", "o"]);
}
