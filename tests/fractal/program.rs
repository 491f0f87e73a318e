//! `gridreel fractal`.

use crate::common::{Sandbox, as_text, resized, sha256};

const EXAMPLE: &str = "../.# => ##./#../...\n.#./..#/### => #..#/..../..../#..#\n";

#[test]
fn with_no_options_it_writes_the_gif_and_nineteen_frames() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("fractal").stdout.is_empty());
    assert_eq!(sandbox.files().len(), 20);
    let gif = sandbox.gif("output/fractal.gif");
    assert_eq!((gif.delays, gif.plays), (vec![10; 19], 0));
    for (step, side) in [(0, 1023), (7, 1008), (16, 972), (18, 2187)] {
        let text = sandbox.ok(&format!("fractal -n {step} -o -")).text();
        assert_eq!(as_text(&gif.frames[step]), resized(&text, 324, 324));
        assert_eq!(
            as_text(&sandbox.png(&format!("output/fractal/frame-{step:02}.png"))),
            resized(&text, side, side)
        );
    }
}

#[test]
fn the_built_in_books_never_change() {
    let sandbox = Sandbox::new();
    let pictures = [
        "",
        "medallion",
        "lace",
        "frost",
        "quilt",
        "fern",
        "noise",
        "carpet",
        "vicsek",
    ]
    .map(|name| {
        let steps = if name.starts_with(['c', 'v']) { 4 } else { 12 };
        sandbox
            .ok(&format!("fractal {name} -n {steps} -o -"))
            .text()
    });
    assert_eq!(
        sha256(pictures.concat()),
        "34ddb54b9959f0e4e48e7c6b36711b0144d01869259acb03dd990c4fec93305f"
    );
}

#[test]
fn counts_and_stats_print_nothing_else() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.pipe("fractal - -n 2 --count", EXAMPLE).text(),
        "12\n"
    );
    let stats = sandbox
        .ok("fractal carpet --from 2 --every 3 --stats")
        .text();
    assert_eq!(
        stats,
        "step,width,height,count\n2,9,9,64\n5,243,243,32768\n7,2187,2187,2097152\n"
    );
    assert!(sandbox.files().is_empty());
}

#[test]
fn the_start_is_a_grid_or_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("start.txt", "\u{feff}#.\r\n.#\r\n");
    for start in ["#./.#", "start.txt"] {
        assert_eq!(
            sandbox
                .ok(&format!("fractal vicsek --start {start} -n 1 -o -"))
                .text(),
            ".#....\n###...\n.#....\n....#.\n...###\n....#.\n"
        );
    }
}

#[test]
fn earlier_steps_show_the_same_part_as_the_region() {
    let sandbox = Sandbox::new();
    sandbox.ok("fractal carpet -n 3 --region 9x18+9+0 -o %d.txt -o a.gif --scale 1");
    assert_eq!(sandbox.read("1.txt"), b"#\n.\n");
    assert_eq!(
        as_text(&sandbox.gif("a.gif").frames[2]),
        resized("###\n#.#\n###\n...\n...\n...\n", 9, 18)
    );
    assert_eq!(
        sandbox.ok("fractal carpet -n 2 --region 5x1 -o -").text(),
        "#...#\n"
    );
}

#[test]
fn bad_input_names_its_cause_and_leaves_old_outputs_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("old.gif", "old");
    sandbox.write("partial.txt", EXAMPLE);
    sandbox.write("broken.txt", format!("{EXAMPLE}##/## => oops"));
    for (arguments, status, mentions) in [
        ("broken.txt", 1, &["broken.txt", "line 3"][..]),
        ("partial.txt", 1, &["partial.txt", "##/#.", "step 2"]),
        ("missing.txt", 1, &["missing.txt", "medallion"]),
        (
            "--start #####/#####/#####/#####/#####",
            1,
            &["5x5", "cannot be cut"],
        ),
        (
            "--start nowhere.txt",
            2,
            &["--start", "neither a file nor a grid"],
        ),
        ("--region 10x10+2180+0", 2, &["outside", "2187x2187"]),
        ("--region 10x10-1+0", 2, &["outside"]),
        ("--fg blurple", 2, &["blurple", "not a colour"]),
        ("--scale 30", 1, &["65,535"]),
        ("--scale 4000000000", 1, &["limit"]),
        ("-n 199", 1, &["10^32"]),
        ("-n 30 -o x.png", 1, &["16,384", "--size", "--region"]),
        ("-n 3 --from 4", 2, &["--from"]),
        ("-n 20000 --stats", 1, &["10,001 rows"]),
        (
            "--scale 10 --max-memory 100MiB",
            1,
            &["100 MiB", "--max-memory"],
        ),
        ("partial.txt -n 1 -o partial.txt", 1, &["inputs"]),
    ] {
        sandbox.fails(&format!("fractal {arguments} -o old.gif"), status, mentions);
        assert_eq!(sandbox.read("old.gif"), b"old");
    }
}
