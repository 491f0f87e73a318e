//! `gridreel life`.

use std::collections::HashSet;
use std::io::Write;

use crate::common::{BLACK, Sandbox, WHITE, as_text};
use crate::naive;

const GLIDER: &str = ".#.\n..#\n###\n";

#[test]
fn one_command_answers_the_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.write("input.txt", GLIDER);
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped
        .write_all(b"x = 3, y = 3, rule = B2-a/S12\nbo$2bo$3o!")
        .unwrap();
    sandbox.write("zipped", zipped.finish().unwrap());
    for (options, count) in [
        ("input.txt", "112"),
        ("input.txt --dims 4", "848"),
        (".#./..#/### --dims 5", "5760"),
        ("--dims 20", "72668282093568"),
        ("zipped --rule Life --dims 3", "112"),
        ("gun -n 1000", "213"),
        ("r-pentomino", "121"),
        ("bo$2bo$3o!", "5"),
        ("xq4_6frc/b3s23", "12"),
    ] {
        assert_eq!(
            sandbox.ok(&format!("life {options} --count")).text(),
            format!("{count}\n"),
            "{options}"
        );
    }
    assert_eq!(sandbox.pipe("life - --count", GLIDER).text(), "112\n");
    assert_eq!(sandbox.files(), ["input.txt", "zipped"]);
    sandbox.ok("life");
    assert_eq!(sandbox.gif("output/life.gif").frames.len(), 7);
}

#[test]
fn stats_are_the_same_beside_any_output() {
    let steps = naive::run(naive::from_rows(GLIDER), 3, 6);
    let row = |step: usize| {
        let bounds = naive::bounds(&steps[step]);
        format!(
            "{step},{},{},{}\n",
            bounds.width(),
            bounds.height(),
            steps[step].len()
        )
    };
    let expected = format!("step,width,height,count\n{}", [1, 4, 6].map(row).concat());
    for beside in ["", "-o a.gif", "-o a.png", "-o a.gif --trails"] {
        assert_eq!(
            Sandbox::new()
                .ok(&format!("life --from 1 --every 3 --stats {beside}"))
                .text(),
            expected
        );
    }
    assert!(
        Sandbox::new()
            .ok("life diehard -n 130 --stats")
            .text()
            .ends_with("\n130,0,0,0\n")
    );
}

#[test]
fn frames_match_the_reference_and_a_still_stands_alone() {
    let (sandbox, rows) = (Sandbox::new(), naive::soup(3, 12));
    sandbox.write("soup", &rows);
    let steps = naive::run(naive::from_rows(&rows), 2, 20);
    let chosen = [2, 9, 16, 20].map(|step| &steps[step]);
    sandbox
        .ok("life soup --dims 2 -n 20 --from 2 --every 7 --scale 1 -o a.gif -o a-%d.png -o a.png");
    let canvas = naive::bounds(chosen.into_iter().flatten());
    let expected = chosen.map(|cells| naive::plane(cells, canvas, [0, 0]));
    assert_eq!(
        sandbox
            .gif("a.gif")
            .frames
            .iter()
            .map(as_text)
            .collect::<Vec<_>>(),
        expected
    );
    assert_eq!(as_text(&sandbox.png("a-9.png")), expected[1]);
    assert_eq!(
        as_text(&sandbox.png("a.png")),
        naive::plane(&steps[20], naive::bounds(&steps[20]), [0, 0])
    );

    for look in [
        "glider --region 9x9",
        "acorn --trails",
        "--dims 6",
        "--view voxels",
        "glider-3d --follow -n 9",
    ] {
        sandbox.ok(&format!("life {look} --scale 1 -o beside.png -o b.gif"));
        sandbox.ok(&format!("life {look} --scale 1 -o alone.png"));
        assert!(
            sandbox.png("alone.png") == sandbox.png("beside.png"),
            "{look}"
        );
    }
}

#[test]
fn regions_and_slices_take_negative_places() {
    let cells = naive::run(naive::from_rows(GLIDER), 4, 2).pop().unwrap();
    let expected = naive::plane(&cells, "7x6-2-1".parse().unwrap(), [-2, 0]);
    assert!(expected.contains('#'));
    assert_eq!(
        Sandbox::new()
            .ok("life --dims 4 -n 2 --slice -2,0 --region 7x6-2-1 -o -")
            .text(),
        expected
    );
    assert_eq!(
        Sandbox::new()
            .ok("life glider -n 400 --region 3x3 -o -")
            .text(),
        GLIDER
    );
}

#[test]
fn a_region_of_voxels_is_in_cells() {
    let sandbox = Sandbox::new();
    sandbox.ok("life -n 0 --view voxels --region 1x2+2+1 -o part.png");
    sandbox.ok("life #/# -n 0 --view voxels -o whole.png");
    assert!(sandbox.png("part.png") == sandbox.png("whole.png"));
}

#[test]
fn colours_follow_the_options() {
    let sandbox = Sandbox::new();
    let colors = |options: &str| {
        sandbox.ok(&format!("life {options} -o a.png"));
        sandbox
            .png("a.png")
            .pixels()
            .map(|pixel| pixel.0)
            .collect::<HashSet<_>>()
    };
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    assert!(colors("--dims 6 --palette red,blue").is_superset(&[WHITE, red, blue].into()));
    assert!(colors("--dims 6 --fg red --bg black").is_superset(&[BLACK, red].into()));
    assert_eq!(colors("acorn"), [BLACK, WHITE].into());
    assert!(colors("acorn --trails").len() > 20);
}

#[test]
fn far_views_cost_only_their_pixels_and_lose_no_cell() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "far.lif",
        "#Life 1.06\n0 0\n999999999999999 999999999999999\n",
    );
    sandbox.ok("life far.lif -n 0 --size 4 --filter area -o area.png");
    assert_eq!(
        as_text(&sandbox.png("area.png")),
        "?...\n....\n....\n...?\n"
    );
    sandbox.ok("life far.lif -n 0 --size 5 -o usual.png");
    assert_eq!(
        as_text(&sandbox.png("usual.png")),
        "#....\n.....\n.....\n.....\n....#\n"
    );
}

#[test]
fn refusals_name_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("long.rle", "x = 1, y = 1\n99999999999o!");
    sandbox.write("table.rle", "#C\nx = 1, y = 1, rule = Codd\no!");
    for (options, status, mentions) in [
        ("long.rle", 1, &["long.rle: line 2", "limit"][..]),
        ("table.rle", 1, &["table.rle: line 2", "rule table"]),
        ("nothing.rle", 1, &["nothing.rle", "gosper-gun"]),
        ("--rule B03/S23", 2, &["B0"]),
        ("--dims 101", 1, &["limit of 100"]),
        ("-n 9999999999 --count", 1, &["limit"]),
        ("glider -n 2e30 --count", 1, &["10^30"]),
        ("glider --rule /2/3 --dims 3", 2, &["2 dimensions"]),
        (
            "glider --rule /2/3 --trails",
            2,
            &["--trails", "two states"],
        ),
        ("-o a.rle", 2, &["--dims 2"]),
        ("glider --region 9x9 -o a.mc", 2, &["--region"]),
        ("glider -n 2000000", 1, &["--every"]),
        (
            "glider --rule B2/S1 -n 100000 --count --max-memory 200KiB",
            1,
            &["memory limit"],
        ),
        ("-n 1000 --count --max-memory 1MiB", 1, &["memory limit"]),
        (
            "--dims 100 -n 20 --count --max-memory 4MiB",
            1,
            &["memory limit", "--dims"],
        ),
        ("--slice 0 --count", 2, &["--slice"]),
        ("--slice x", 2, &["--slice"]),
        ("--palette ocean", 2, &["--palette"]),
        (
            "--view density --palette ocean --fg red",
            2,
            &["--palette", "--fg"],
        ),
        ("--view voxels --to-region 2x2", 2, &["--to-region"]),
    ] {
        sandbox.fails(&format!("life {options}"), status, mentions);
    }
}

#[test]
fn a_pattern_that_may_be_cut_off_is_noted() {
    for (cells, is_noted) in [("bo$2bo$", true), ("bo$2bo$!", false), ("bo$2bo$3o", false)] {
        let outcome = Sandbox::new().pipe("life - --count", format!("x = 3, y = 3\n{cells}\n"));
        assert_eq!(
            (
                outcome.status,
                outcome.stderr.contains("2 of its header's 3 rows")
            ),
            (0, is_noted),
            "{cells}"
        );
    }
}

#[test]
fn readings_that_may_surprise_are_noted() {
    let sandbox = Sandbox::new();
    let notes = |options: &str| sandbox.ok(&format!("life {options}")).stderr;
    assert!(notes(".#./..#/### -n 2 --count").contains("--dims 2"));
    assert!(notes("--rule B4/S10 -n 1 --count").contains("10 means 1 or 0"));
    for options in [
        ".#./..#/### --count",
        "-n 2 --count",
        "--rule B4/S10, --count",
        "glider --rule B3/S12 --count",
    ] {
        assert_eq!(notes(options), "", "{options}");
    }
}

#[test]
fn undecodable_bytes_are_harmless_in_comments_and_refused_among_cells_and_rules() {
    const GLIDER: &str = ".#.\n..#\n###\n";
    let sandbox = Sandbox::new();
    for pattern in [
        &b"#O Andr\xe9\nx = 3, y = 3\nbo$2bo$3o! \xa9"[..],
        b"# \xcf\xeb\xe0\xed\xe5\xf0\n.#.\n..#\n###\n",
        b"!Name: \xe9\n.O\n..O\nOOO\n",
    ] {
        sandbox.write("in.txt", pattern);
        assert_eq!(sandbox.ok("life in.txt --dims 2 -n 0 -o -").text(), GLIDER);
    }
    let utf16: Vec<u8> = GLIDER.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (encoding, pattern, line) in [
        ("windows-1252", &b".#.\n..#\n###\n\x85\n"[..], 4),
        ("windows-1252", b"x = 3, y = 3\nbo$\xa02bo$3o!", 2),
        ("windows-1252", b"#C rule:\xa0B36/S23\nbo$2bo$3o!", 1),
        ("utf-16be", &utf16, 1),
    ] {
        sandbox.write("in.txt", pattern);
        sandbox.fails(
            "life in.txt -n 0 -o -",
            1,
            &[&format!("in.txt: line {line}: "), "--encoding"],
        );
        assert_eq!(
            sandbox
                .ok(&format!(
                    "life in.txt --encoding {encoding} --dims 2 -n 0 -o -"
                ))
                .text(),
            GLIDER
        );
    }
    sandbox.fails("life glider --encoding latin1 --count", 2, &["no effect"]);
}

#[test]
fn the_parts_of_hexagonal_frames_make_the_whole_ones() {
    for run in [
        "o! --rule B1/S123456H --region 70x60 --scale 5",
        "o! --rule B1/S123456H --region 70x60 --scale 9 --grid",
        "glider --tiling hex --region 50x50-21-20 --size 333 --trails",
        "glider --tiling hex-axial --region 400x400 --size 200 --filter area",
    ] {
        let frames = crate::common::assert_parts_make_whole_frames(&format!("life {run} -n 8"));
        assert_eq!(frames, 9, "{run}");
    }
}
