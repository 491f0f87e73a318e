//! Fields of numbers: arrays, tables and places, with their scale and their legend.

use std::collections::HashSet;

use gridreel::{Color, Input};

use crate::common::{BLACK, Sandbox, WHITE, decode_png};

pub fn header(kind: &str, is_by_columns: bool, shape: &str) -> Vec<u8> {
    let order = if is_by_columns { "True" } else { "False" };
    let text = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [
        &b"\x93NUMPY\x01\0"[..],
        &(text.len() as u16).to_le_bytes(),
        text.as_bytes(),
    ]
    .concat()
}

pub fn array(shape: &str, numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    header("<f8", false, shape)
        .into_iter()
        .chain(numbers.into_iter().flat_map(f64::to_le_bytes))
        .collect()
}

/// The frames as text, and the notes.
pub fn read(options: &str, input: impl AsRef<[u8]>) -> (String, String) {
    let sandbox = Sandbox::new();
    let outcome = sandbox.pipe(&format!("frames -o %d.txt {options}"), input);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    let row = |row: &str| row.split_whitespace().collect::<Vec<_>>().join(" ") + "/";
    let frame = |name: &String| {
        String::from_utf8(sandbox.read(name))
            .unwrap()
            .lines()
            .map(row)
            .collect::<String>()
    };
    (
        sandbox
            .files()
            .iter()
            .map(frame)
            .collect::<Vec<_>>()
            .join("/"),
        outcome.stderr,
    )
}

/// The pixels of the last frame, and the notes.
fn pixels(options: &str, input: impl AsRef<[u8]>) -> (Vec<[u8; 4]>, String) {
    let outcome = Sandbox::new().pipe(
        &format!("frames --scale 1 --format png -o - {options}"),
        input,
    );
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    (
        decode_png(&outcome.stdout)
            .pixels()
            .map(|pixel| pixel.0)
            .collect(),
        outcome.stderr,
    )
}

fn ramp(count: u32) -> impl Iterator<Item = f64> {
    (0..count).map(|step| f64::from(step) + 0.5)
}

#[test]
fn whole_numbers_keep_their_colours_whichever_occur() {
    let (options, green, red) = (
        "--range 0:3 --palette black,green,orange,red",
        [0, 128, 0, 255],
        [255, 0, 0, 255],
    );
    assert_eq!(
        pixels(options, "0 1\n1 1\n").0,
        [BLACK, green, green, green]
    );
    assert_eq!(
        pixels(options, array("2, 2", [3.0, 1.0, 9.0, f64::NAN])).0,
        [red, green, red, WHITE]
    );
}

/// Its entry for a position is the grey of that lightness.
fn greys() -> String {
    let steps: Vec<String> = (0..=255)
        .map(|level| Color::rgb(level, level, level).to_string())
        .collect();
    format!("--palette steps:{}", steps.join(","))
}

#[test]
fn only_whole_numbers_are_spaced_by_rank() {
    let levels = |input: &[u8]| {
        pixels(&greys(), input)
            .0
            .iter()
            .map(|pixel| pixel[0])
            .collect::<Vec<_>>()
    };
    assert_eq!(
        levels(b"0,0.001,0.002\n0.003,0.004,100.5\n"),
        [0, 0, 0, 0, 0, 255]
    );
    assert_eq!(levels(&array("1, 3", [0.0, 0.5, 2.0])), [0, 64, 255]);
    assert_eq!(levels(&array("1, 3", [0.0, 1.0, 200.0])), [0, 128, 255]);
}

#[test]
fn padding_is_the_background_and_not_a_number() {
    let (zero, options) = ([68, 1, 84, 255], "--palette viridis --align top-left");
    let few = [
        array("2, 2", [0.0, 1.0, 2.0, 3.0]),
        array("1, 2", [0.0, 3.0]),
    ]
    .concat();
    let many = [
        array("300, 2", (0..600).map(f64::from)),
        array("1, 2", [0.0, 3.0]),
    ]
    .concat();
    for input in [
        &few[..],
        &many,
        b"0 1 2\n2 3 1\n3 3 2\n\n0 3\n1 2\n",
        b"01\n23\n32\n\n03\n12\n",
    ] {
        let drawn = pixels(options, input).0;
        assert_eq!(
            (drawn[0], drawn[drawn.len() - 1]),
            (zero, WHITE),
            "{}",
            String::from_utf8_lossy(input)
        );
    }
}

#[test]
fn frames_are_aligned_by_their_numbers_and_not_their_zeros() {
    // More zeros would overlap if the second frame lay within the first.
    let before = array(
        "2, 7",
        [1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0].map(f64::from),
    );
    let after = array("2, 5", [0, 0, 1, 2, 0, 0, 0, 0, 0, 0].map(f64::from));
    assert_eq!(pixels("", [before, after].concat()).0.len(), 2 * 9);
}

#[test]
fn a_white_number_is_not_the_background() {
    let field = array("1, 257", (0..256).map(f64::from).chain([f64::NAN]));
    assert_eq!(
        pixels(&format!("{} --bg red", greys()), field).0[255..],
        [WHITE, [255, 0, 0, 255]]
    );
    let field = array("1, 256", (0..256).map(f64::from));
    assert_eq!(
        pixels(&format!("{} --bg red --range 0:", greys()), field).0[255],
        WHITE
    );
}

#[test]
fn numbers_off_the_scale_take_the_palettes_extremes() {
    let [red, green, blue] = [[255, 0, 0, 255], [0, 128, 0, 255], [0, 0, 255, 255]];
    let options = "--range 1:2 --palette steps:k,w,under=r,over=g,bad=b";
    for count in [1, 600] {
        let numbers = [0.0, 0.9, 1.0, 1.5, 2.0, 2.1, f64::NAN]
            .into_iter()
            .chain(ramp(count));
        let drawn = pixels(options, array(&format!("1, {}", count + 7), numbers)).0;
        assert_eq!(drawn[..7], [red, red, BLACK, WHITE, WHITE, green, blue]);
    }
}

#[test]
fn one_scale_holds_for_the_whole_run() {
    let numbers = || ramp(1200).collect::<Vec<_>>().into_iter().rev();
    let alone = array("20, 30", numbers().skip(600));
    assert_eq!(
        pixels("", array("2, 20, 30", numbers())).0,
        pixels("--range :1199.5", &alone).0
    );
    assert_ne!(pixels("", &alone).0, pixels("--range :1199.5", &alone).0);
}

#[test]
fn an_outlier_is_noted_with_a_range_that_helps() {
    let field = array("20, 30", ramp(599).chain([1e9]));
    let colors = |options: &str| {
        pixels(options, &field)
            .0
            .into_iter()
            .collect::<HashSet<_>>()
            .len()
    };
    let notes = pixels("", &field).1;
    let advice = notes
        .split("so nine cells in ten look alike; ")
        .nth(1)
        .unwrap()
        .split(" spreads")
        .next()
        .unwrap();
    assert!(
        colors("") == 2 && colors(advice) > 200 && colors("--log") > 50,
        "{notes}"
    );
}

#[test]
fn tables_lose_their_labels_and_keep_their_gaps() {
    for text in [
        "0.5,,2\n,,\n3,4,5\n",
        ",0,1,2\n0,0.5,,2\n1,,,\n2,3,4,5\n",
        "0,1,2\n0.5,,2.0\n,,\n3.0,4.0,5.0\n",
        ",0,1,2\n9,0.5,,2\n4,,,\n7,3,4,5\n",
        ",0.1,0.2,0.3\n-1.0,0.5,,2\n0.0,,,\n1.0,3,4,5\n",
        "\"\",\"a\",\"b\",\"c\"\n\"1\",0.5,NA,2\n\"2\",NA,NA,NA\n\"3\",3,4,5\n",
        "0,5;;2\r\n;;\r\n3;4;5\r\n",
        "0,5\t\t2\n\t\t\n3\t4\t5\n",
        "# heat\n5.0D-01 nan 2\nNaN NaN NaN\n3 4 5\n",
    ] {
        assert_eq!(read("", text).0, "0.5 nan 2/nan nan nan/3 4 5/", "{text}");
    }
    let headed = "0,1,2\n0.5,7.0,2.0\n3.0,4.0,5.0\n";
    assert!(!read("", headed).1.contains("note"));
    assert_eq!(read("--keep-labels", headed).0, "0 1 2/0.5 7 2/3 4 5/");
}

#[test]
fn a_field_of_distances_keeps_its_first_row() {
    for distance in [
        |x: f64, y: f64| (x - y).abs(),
        |x: f64, y: f64| x + y,
        f64::hypot,
    ] {
        let row = |y: u32| {
            (0..9)
                .map(|x| distance(x.into(), y.into()).to_string())
                .collect::<Vec<_>>()
                .join(",")
                + "\n"
        };
        assert_eq!(pixels("", (0..4).map(row).collect::<String>()).0.len(), 36);
    }
    assert_eq!(read("--points", "0,1\n0.0,0.0\n0.2,0.1\n").0, "#../..#/");
    assert!(
        read("--points", "0,1\n0,0\n2,1\n")
            .1
            .contains("if it is a header")
    );
}

#[test]
fn fortrans_exponents_are_read() {
    let expected = pixels("--log", "1e-120 2\n30 0.4\n").0;
    assert_eq!(
        pixels(
            "--log",
            " 1.0000-120  2.0000D+00\n 3.0000D+01  4.0000D-01\n"
        )
        .0,
        expected
    );
}

#[test]
fn many_numbers_are_cut_as_few_are() {
    for count in [2, 160] {
        let mut random = fastrand::Rng::with_seed(1);
        let mut row = || {
            (0..20)
                .map(|_| format!("{:.15}", random.f64()))
                .collect::<Vec<_>>()
        };
        let stack: Vec<Vec<Vec<String>>> = (0..count)
            .map(|_| (0..20).map(|_| row()).collect())
            .collect();
        let printed =
            |row: &dyn Fn(usize, &[String]) -> String, between: &str, open: &str, close: &str| {
                let rows = |rows: &Vec<Vec<String>>| {
                    (0..20)
                        .map(|y| row(y, &rows[y]))
                        .collect::<Vec<_>>()
                        .join(between)
                };
                stack
                    .iter()
                    .map(|frame| format!("{open}{}{close}\n", rows(frame)))
                    .collect::<String>()
            };
        let wrapped = |_, row: &[String]| {
            format!(
                "[{}]",
                row.chunks(4)
                    .map(|it| it.join(" "))
                    .collect::<Vec<_>>()
                    .join("\n  ")
            )
        };
        for text in [
            printed(&wrapped, "\n ", "[", "]"),
            printed(&|_, row| row.join(" "), "\n\n", "", "\n-----"),
            printed(&|y, row| row[..=y].join(","), "\n", "", "\n"),
            printed(&|y, row| row[..=y].join(" "), "\n", "", "\n"),
            printed(
                &|y, row| format!("{}{}", row.join(" "), "0".repeat(y)),
                "\n",
                "0.25\n",
                "",
            ),
            printed(
                &|y, row| format!("\"{}\" {}", y + 1, row.join(" ")),
                "\n",
                "",
                "\n",
            ),
        ] {
            let animation = Input::new()
                .read(std::io::Cursor::new(text.clone()))
                .unwrap();
            let last = animation.frame(animation.frame_count() - 1).unwrap();
            let pixels = gridreel::Output::new().scale(1).to_image(&last).unwrap();
            assert_eq!(
                (animation.frame_count(), pixels.width(), pixels.height()),
                (count, 20, 20),
                "{}",
                &text[..900]
            );
        }
    }
}

#[test]
fn a_colour_goes_to_a_number_by_its_value() {
    let (field, red) = (array("1, 3", [0.0, 1.0, 2.0]), [255, 0, 0, 255]);
    assert!(!pixels("--color 10=red", &field).0.contains(&red));
    for input in [&field[..], b"0.0 1.0 2.0\n"] {
        assert_eq!(
            pixels("--color 1.0=red", input)
                .0
                .iter()
                .map(|&it| it == red)
                .collect::<Vec<_>>(),
            [false, true, false]
        );
    }
    assert_eq!(
        pixels("--range 0: --palette red,blue", array("1, 2", [0.0; 2])).0,
        [red; 2]
    );
    assert!(
        pixels("--invert", array("20, 30", ramp(600)))
            .1
            .contains("_r after")
    );
}

#[test]
fn a_long_table_is_cut_as_the_options_say() {
    let rows: Vec<String> = ramp(600).map(|it| format!("{it} 1 2 3 {it}\n")).collect();
    let frames = |input: Input, text: String| {
        input
            .read(std::io::Cursor::new(text))
            .unwrap()
            .frame_count()
    };
    let joined = |between: &str| {
        rows.chunks(100)
            .map(<[_]>::concat)
            .collect::<Vec<_>>()
            .join(between)
    };
    assert_eq!(
        ["", "\n", "t = 0.5\n", "----\n", "7 0.5\n"].map(|it| frames(Input::new(), joined(it))),
        [1, 6, 6, 6, 6]
    );
    assert_eq!(frames(Input::new().rows(50), joined("\n")), 12);
    assert_eq!(frames(Input::new().separator("end"), joined("\n")), 1);
    assert_eq!(frames(Input::new().last_step(1), joined("\n")), 2);
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", joined("1 2 #12# 4 5\n"));
    sandbox.fails(
        "frames a.txt",
        1,
        &["a.txt: line 101", "`#12#` is no number"],
    );
}

#[test]
fn places_are_read_however_they_are_printed() {
    for text in [
        "0,0\n2,1\n\n1,0\n2,1\n",
        "x y\n0 0\n2 1\nx y\n1 0\n2 1\n",
        "(0, 0)\n(2, 1)\n\n(1, 0)\n(2, 1)\n",
        "{(0, 0), (2, 1)}\n{(1, 0), (2, 1)}\n",
        "Step 0: [(0, 0), (2, 1)]\nStep 1: [(1, 0), (2, 1)]\n",
        "[[0 0]\n [2 1]]\n[[1 0]\n [2 1]]\n",
        "[{0 0} {2 1}]\n[{1 0} {2 1}]\n",
        "frozenset({0j, (2+1j)})\nfrozenset({(1+0j), (2+1j)})\n",
        "[(np.int64(0), np.int64(0)), (np.int64(2), np.int64(1))]\n[P { x: 1, y: 0 }, P { x: 2, \
         y: 1 }]\n",
        "-5 7\n-3 8\n\n-4 7\n-3 8\n",
        "0 0\n0.2 0.1\n\n0.1 0\n0.2 0.1\n",
    ] {
        assert_eq!(read("--points", text).0, "#../..#//.#./..#/", "{text}");
    }
    assert_eq!(
        read(
            "--points",
            array("2, 2, 2", [0., 0., 2., 1., 1., 0., 2., 1.])
        )
        .0,
        "#../..#//.#./..#/"
    );
    assert_eq!(read("--points", "{(0, 0), (1, 0)}\nset()\n").0, "##//../");
    assert_eq!(
        read("--points", "{(0, 0): 5, (1, 1): 7, (0, 1): 6}\n").0,
        "5 nan/6 7/"
    );
    let mesh = "0 0 5\n0 0.5 6\n\n10 0 7\n10 0.5 8\n\n";
    assert_eq!(
        [mesh.repeat(2), format!("{mesh}\n{mesh}")].map(|it| read("--points", it).0),
        ["57/68//57/68/"; 2]
    );
    assert!(
        read("", "1 1 1\n1 2 -1\n1 3 1\n1 4 1\n")
            .1
            .contains("--points")
    );
}

#[test]
fn a_stack_by_columns_is_the_same_stack() {
    let at = |[frame, y, x]: [u8; 3]| 35 * frame + 7 * y + x;
    let by_rows: Vec<u8> = (0..210).collect();
    let by_columns = (0..210)
        .map(|index| at([index % 6, index / 6 % 5, index / 30]))
        .collect();
    let [one, other] = [(false, by_rows), (true, by_columns)]
        .map(|(order, data)| [header("|u1", order, "6, 5, 7"), data].concat());
    assert_eq!(read("", one).0, read("", other).0);
}

#[test]
fn a_doubtful_shape_is_named() {
    let zeros = |shape: &str| [header("|u1", false, shape), vec![0; 90]].concat();
    assert!(
        pixels("", zeros("5, 6, 3"))
            .1
            .contains("one colour picture; --read-as stack makes it 5 frames")
    );
    assert!(
        pixels("", zeros("3, 5, 6"))
            .1
            .contains("3 frames; --read-as color")
    );
}

#[test]
fn faults_name_the_file_or_the_option() {
    let (sandbox, whole) = (Sandbox::new(), array("2, 2, 5", ramp(20).map(|it| -it)));
    for (bytes, cause) in [
        (whole[..whole.len() - 1].to_vec(), "cut off"),
        (whole[..20].to_vec(), "cut off"),
        ([&whole[..], b"Finished at last\n"].concat(), "no array"),
        (header("<f8", false, "99999, 99999, 99999"), "cut off"),
        (
            header("<f8", false, "4294967296, 4294967296, 8"),
            "claims more",
        ),
        (header("<f8", false, "0, 5"), "no numbers"),
        (header("|O", false, "2,"), "pickled"),
        (header("<c16", false, "2, 2"), "complex"),
        (array("2, 2, 2, 2", ramp(16)), "(2, 2, 2, 2)"),
    ] {
        sandbox.write("a.npy", &bytes);
        sandbox.fails("frames a.npy", 1, &["a.npy", cause]);
        assert_eq!(sandbox.pipe("frames", bytes).status, 1);
    }
    sandbox.write("a.npy", whole);
    for (options, cause) in [
        ("--range 3:3", "empty"),
        ("--range 3:1", "backwards"),
        ("--range 5:", "empty"),
        ("--log", "above 0"),
    ] {
        sandbox.fails(&format!("frames a.npy {options}"), 2, &[options, cause]);
    }
    sandbox.fails("frames a.npy --rows 2", 2, &["--rows is for text", "a.npy"]);
    sandbox.write("far.txt", "0,0\n1e12,1e12\n");
    sandbox.fails(
        "frames far.txt --points",
        1,
        &["far.txt", "scale the places down"],
    );
    assert_eq!(sandbox.files(), ["a.npy", "far.txt"]);
}

#[test]
fn a_legend_shows_the_whole_palette_beside_unchanged_cells() {
    let sandbox = Sandbox::new();
    sandbox.write("a.npy", array("20, 30", ramp(600)));
    for (name, legend) in [("plain", ""), ("keyed", "--legend")] {
        sandbox.ok(&format!(
            "frames a.npy --palette magma --range 0:9000 --scale 12 {legend} -o {name}.png"
        ));
    }
    let colors = |name: &str| {
        sandbox
            .png(name)
            .pixels()
            .map(|pixel| pixel.0)
            .collect::<HashSet<_>>()
    };
    let (plain, keyed, lightest) = (
        colors("plain.png"),
        colors("keyed.png"),
        [251, 252, 191, 255],
    );
    assert!(keyed.is_superset(&plain) && keyed.contains(&lightest) && !plain.contains(&lightest));
    sandbox.ok("life glider --dims 3 -n 2 --view density --legend -o life.png");
    sandbox.ok("maze --region 9x9 --shade distance --legend -o maze.svg");
    sandbox.fails("fractal --legend", 2, &["--legend has nothing to explain"]);
}

#[test]
fn a_region_of_whole_places_is_in_their_own_coordinates() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "-9,11\n50,50\n");
    assert_eq!(
        sandbox
            .ok("frames in.txt --points --region 3x2-10+10 -o -")
            .text(),
        "...\n.#.\n"
    );
}

#[test]
fn an_open_range_keeps_the_distances_of_a_few_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "1 2 9\n9 2 1\n");
    let drawn = |range: &str| {
        sandbox.ok(&format!("frames in.txt {range} -o a.png"));
        sandbox.png("a.png")
    };
    assert!(drawn("--range :") == drawn("--range 1:9") && drawn("--range :") != drawn(""));
}

fn integers(shape: &str, numbers: impl IntoIterator<Item = i64>) -> Vec<u8> {
    header("<i8", false, shape)
        .into_iter()
        .chain(numbers.into_iter().flat_map(i64::to_le_bytes))
        .collect()
}

#[test]
fn colours_take_one_scale_from_the_whole_run_and_alpha_has_its_own() {
    let (dark, bright) = (
        array("1, 1, 3", [1.0, 0.0, 0.6]),
        array("1, 1, 3", [220.0, 90.0, 0.4]),
    );
    let sandbox = Sandbox::new();
    sandbox.pipe("frames --scale 1 -o %d.png", [dark, bright].concat());
    assert_eq!(
        ["0.png", "1.png"].map(|name| sandbox.png(name)[(0, 0)].0),
        [[1, 0, 1, 255], [220, 90, 0, 255]]
    );

    assert_eq!(
        pixels("", array("1, 1, 4", [1.0, 0.2, 0.0, 0.4])).0,
        [[255, 51, 0, 102]]
    );
    assert_eq!(
        pixels("", array("1, 1, 4", [200.0, 20.0, 0.0, 1.0])).0,
        [[200, 20, 0, 255]]
    );
    assert_eq!(
        pixels("--range 0:4", array("1, 1, 4", [4.0, 0.8, 0.0, 1.0])).0,
        [[255, 51, 0, 255]]
    );
    let with_highlight = array("1, 20, 3", [0.2; 59].into_iter().chain([9000.0]));
    assert_eq!(pixels("", with_highlight).0[0], [51, 51, 51, 255]);
    assert_eq!(
        pixels("", integers("1, 1, 3", [4095, 819, 0])).0,
        [[255, 51, 0, 255]]
    );
}

#[test]
fn small_whole_numbers_are_a_stack_even_three_or_four_wide() {
    assert_eq!(
        read("", integers("2, 1, 4", [0, 1, 2, 3, 4, 3, 2, 1])).0,
        "0123//4321/"
    );
    assert_eq!(
        read("", array("2, 1, 3", [0.0, 1.0, 2.0, 2.0, 1.0, 0.0])).0,
        "012//210/"
    );
    assert_eq!(
        pixels("", array("1, 1, 3", [0.0, 1.0, 1.0])).0,
        [[0, 255, 255, 255]]
    );
    assert_eq!(pixels("", integers("1, 1, 3", [0, 0, 0])).0, [BLACK]);
    let fading_in = [
        integers("1, 1, 3", [0, 1, 2]),
        integers("1, 1, 3", [0, 100, 200]),
    ]
    .concat();
    assert_eq!(pixels("", fading_in).0, [[0, 100, 200, 255]]);
    assert_eq!(
        pixels("--read-as color", integers("1, 1, 3", [0, 1, 2])).0,
        [[0, 1, 2, 255]]
    );
}

#[test]
fn a_header_from_python_2_is_read() {
    assert_eq!(read("", array("1L, 3L", [5.0, 6.0, 7.0])).0, "567/");
}

#[test]
fn integers_that_would_become_one_number_are_refused() {
    let large = 1 << 60;
    let outcome = Sandbox::new().pipe("frames -o a.png", integers("2, 1, 1", [large, large + 1]));
    assert!(
        outcome.status == 1 && outcome.stderr.contains("2^53"),
        "{}",
        outcome.stderr
    );
    let (far_apart, _) = pixels("", integers("1, 3", [1, large, i64::MAX]));
    assert_eq!(far_apart.iter().collect::<HashSet<_>>().len(), 3);
}

#[test]
fn an_archives_arrays_come_in_the_order_of_their_values() {
    use std::io::Write;

    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, number) in [
        ("t0.0002", 5.0),
        ("t5e-05", 3.0),
        ("t0.0001", 4.0),
        ("t1e-05", 2.0),
        ("t1e+16", 6.0),
    ] {
        archive
            .start_file(
                format!("{name}.npy"),
                zip::write::SimpleFileOptions::default(),
            )
            .unwrap();
        archive.write_all(&array("1, 1", [number])).unwrap();
    }
    let archive = archive.finish().unwrap().into_inner();
    for options in ["", "--array t"] {
        assert_eq!(read(options, &archive).0, "2//3//4//5//6/");
    }
}

#[test]
fn a_small_view_of_far_places_costs_only_its_cells_and_keeps_its_colours() {
    let options = "--points --max-memory 10M --region 3x1+0+0";
    assert_eq!(
        pixels(options, "1,0\n900000,900000\n-5,0\n").0,
        [WHITE, BLACK, WHITE]
    );
    assert_eq!(
        pixels("--points --region 3x1", "0,0\n4000000,0\n8000000,0\n").0,
        [WHITE, BLACK, WHITE]
    );
    let with_far_place_at =
        |at: u32| pixels(options, format!("0,0,0.5\n2,0,1.5\n{at},{at},9.5\n")).0;
    assert_eq!(with_far_place_at(900_000), with_far_place_at(9));
}
