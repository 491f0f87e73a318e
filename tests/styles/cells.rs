//! Grids, shapes, glyphs and sprites, pixel by pixel.

use image::RgbaImage;

use crate::common::{BLACK, Sandbox, WHITE};
use crate::{BLUE, RED, drawn, part, random_rows, sandbox_with};

const STYLES: [&str; 7] = [
    "--grid",
    "--cells round",
    "--cells dots --grid=#ff000080",
    "--glyphs",
    "--glyphs --cells round --theme blueprint",
    "--sprite @=s.png --sprite .=s.png --bg transparent",
    "--sprite 7=s.png --glyphs --filter area",
];

fn numbers(seed: u64) -> String {
    let all: Vec<String> = (0..2000)
        .map(|it| (f64::from(it) / 7.0).to_string())
        .collect();
    random_rows(
        &all.iter().map(String::as_str).collect::<Vec<_>>(),
        " ",
        (24, 18),
        seed,
    )
}

#[test]
fn any_window_is_the_same_crop_of_the_whole() {
    let mut random = fastrand::Rng::with_seed(1);
    let symbols = random_rows(&[".", ".", "#", "#", "@", "7", "┼", "─"], "", (24, 18), 2);
    for (text, reading, scale) in [(&symbols, "--literal", 9), (&numbers(3), "", 24)] {
        let sandbox = sandbox_with(text);
        for style in STYLES {
            let line = format!("frames in.txt {reading} {style} --scale {scale}");
            sandbox.ok(&format!("{line} --threads 1 -o whole.png"));
            let whole = sandbox.png("whole.png");
            for _ in 0..3 {
                let (x, y) = (random.u32(..20), random.u32(..15));
                let (width, height) = (random.u32(1..=24 - x), random.u32(1..=18 - y));
                sandbox.ok(&format!(
                    "{line} --region {width}x{height}+{x}+{y} --threads 3 -o part.png"
                ));
                assert!(
                    sandbox.png("part.png")
                        == part(&whole, [x, y, width, height].map(|it| it * scale)),
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn so_it_is_far_out_and_in_cells_of_many_tiles() {
    let (sandbox, far) = (Sandbox::new(), 10i128.pow(24));
    for (world, x, scale, rim) in [
        (
            "fractal noise -n 150 --grid --glyphs --scale 10",
            far,
            10,
            0,
        ),
        ("life acorn -n 30 --grid --scale 300", -2, 300, 0),
        ("maze --shade level --wall 4 --passage 6", -far, 10, 4),
    ] {
        sandbox.ok(&format!(
            "{world} --cells round --region 6x5{x:+}+0 -o whole.png"
        ));
        sandbox.ok(&format!(
            "{world} --cells round --region 3x2{:+}+1 -o part.png",
            x + 2
        ));
        let expected = part(
            &sandbox.png("whole.png"),
            [2 * scale, scale, 3 * scale + rim, 2 * scale + rim],
        );
        assert!(sandbox.png("part.png") == expected, "{world}");
    }
}

#[test]
fn tiles_of_a_pyramid_agree_with_the_picture_at_an_uneven_scale() {
    let sandbox = Sandbox::new();
    sandbox.ok("fractal noise -n 6 --size 700 --cells round --grid --glyphs -o a.png -o a.dzi");
    let tile = sandbox.png("a_files/10/1_1.png");
    assert!(
        tile == part(
            &sandbox.png("a.png"),
            [253, 253, tile.width(), tile.height()]
        )
    );
}

#[test]
fn a_grid_lies_between_cells_and_goes_when_they_are_small() {
    let image = drawn("#.\n.#\n", "--grid=red --scale 5");
    for (x, y, pixel) in image.enumerate_pixels() {
        assert_eq!(
            pixel.0,
            if x == 5 || y == 5 {
                RED
            } else {
                [BLACK, WHITE][usize::from(x / 5 != y / 5)]
            }
        );
    }
    let sandbox = sandbox_with("#.\n.#\n");
    assert!(
        sandbox
            .ok("frames in.txt --grid --scale 3 -o a.png")
            .stderr
            .contains("--grid is left out")
    );
    sandbox.ok("frames in.txt --scale 3 -o b.png");
    assert_eq!(sandbox.read("a.png"), sandbox.read("b.png"));
}

/// Whether the point is lit under the plain rule for round cells.
fn is_lit_when_round(rows: &[&[u8]], x: f64, y: f64) -> bool {
    let lit = |x: f64, y: f64| {
        x >= 0.0
            && y >= 0.0
            && rows.get(y as usize).and_then(|it| it.get(x as usize)) == Some(&b'#')
    };
    let (dx, dy) = (x.fract() - 0.5, y.fract() - 0.5);
    let is_in_corner = dx.abs().min(dy.abs()) > 0.1 && (dx.abs() - 0.1).hypot(dy.abs() - 0.1) > 0.4;
    let [one, other, between] = [
        (dx.signum(), 0.0),
        (0.0, dy.signum()),
        (dx.signum(), dy.signum()),
    ]
    .map(|(i, j)| lit(x + i, y + j));
    match lit(x, y) {
        true => !is_in_corner || one || other,
        false => is_in_corner && one && other && between,
    }
}

#[test]
fn round_cells_and_dots_cover_what_their_geometry_says() {
    let text = random_rows(&[".", "#"], "", (9, 7), 4);
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let in_dot = |x: f64, y: f64| {
        rows[y as usize][x as usize] == b'#' && (x.fract() - 0.5).hypot(y.fract() - 0.5) < 0.44
    };
    let in_round = |x, y| is_lit_when_round(&rows, x, y);
    for (shape, is_lit) in [
        ("round", &in_round as &dyn Fn(f64, f64) -> bool),
        ("dots", &in_dot),
    ] {
        for (x, y, pixel) in drawn(&text, &format!("--cells {shape} --scale 20")).enumerate_pixels()
        {
            let at = |pixel: u32, sample: u32| {
                (f64::from(pixel) + (f64::from(sample) + 0.5) / 8.0) / 20.0
            };
            let share = (0..64)
                .filter(|sample| is_lit(at(x, sample % 8), at(y, sample / 8)))
                .count() as f64
                / 64.0;
            assert!(
                (f64::from(pixel[0]) / 255.0 - (1.0 - share)).abs() < 0.25,
                "{shape} at {x},{y}"
            );
        }
    }
}

#[test]
fn a_sprite_is_scaled_by_nearest_neighbour_over_what_lies_under_it() {
    for (options, under) in [
        ("", WHITE),
        ("--color @=black", BLACK),
        ("--bg transparent", [0; 4]),
    ] {
        let image = drawn(
            ".@#\n...\n",
            &format!("--sprite @=s.png --scale 6 {options}"),
        );
        for (x, y, pixel) in part(&image, [6, 0, 6, 6]).enumerate_pixels() {
            assert_eq!(
                pixel.0,
                [RED, under, BLUE][(x / 3 + y / 3) as usize],
                "{options}"
            );
        }
    }
}

#[test]
fn lines_join_from_cell_to_cell_even_over_a_grid() {
    for size in ["--scale 16", "--size 67x67!"] {
        let image = drawn(
            "┌──┐\n│..│\n│..│\n└──┘\n",
            &format!("--literal --glyphs --grid {size}"),
        );
        let (near, far) = (image.width() / 8, image.width() * 7 / 8);
        let ring = (near..=far)
            .flat_map(|along| [(along, near), (along, far), (near, along), (far, along)]);
        assert!(ring.into_iter().all(|at| image[at][0] < 100), "{size}");
        assert_eq!(image[(near, 1)].0, WHITE);
    }
}

#[test]
fn glyphs_stand_out_from_any_colour_and_only_the_named_are_drawn() {
    let image = drawn(
        "OX#\n...\n",
        "--glyphs=OX --color O=yellow --color X=navy --scale 40",
    );
    let has = |cell: u32, color| {
        part(&image, [40 * cell, 0, 40, 40])
            .pixels()
            .any(|pixel| pixel.0 == color)
    };
    assert_eq!(
        [
            has(0, BLACK),
            has(0, WHITE),
            has(1, BLACK),
            has(1, WHITE),
            has(2, WHITE)
        ],
        [true, false, false, true, false]
    );
}

fn words_of(svg: &str) -> Vec<&str> {
    let texts = svg
        .lines()
        .filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1));
    texts.flat_map(str::split_whitespace).collect()
}

#[test]
fn a_cell_shows_its_own_number_however_many_there_are() {
    let row = |y: i32| {
        (0..30)
            .map(|x| format!("{:.7} ", f64::from(30 * y + x) * 0.1 + 0.01))
            .collect::<String>()
            + "\n"
    };
    let sandbox = sandbox_with(&(0..20).map(row).collect::<String>());
    sandbox.ok("frames in.txt --glyphs --scale 30 --range 0:10 --region 3x1+0+19 -o a.svg");
    assert_eq!(
        words_of(&String::from_utf8(sandbox.read("a.svg")).unwrap()),
        ["57.01", "57.11", "57.21"]
    );
}

#[test]
fn an_animation_has_one_palette_and_still_cells_never_flicker() {
    let letters: Vec<String> = ('!'..='~').map(String::from).collect();
    let many = random_rows(
        &letters.iter().map(String::as_str).collect::<Vec<_>>(),
        "",
        (24, 18),
        5,
    );
    let few = random_rows(&[".", "#", "@", "7"], "", (24, 18), 6);
    for (first, reading) in [(few, "--literal"), (many, "--literal"), (numbers(7), "")] {
        // Only the first and the last row change.
        let rows: Vec<&str> = first.lines().collect();
        let frame = |step: usize| {
            [
                &rows[step..=step],
                &rows[1..17],
                &rows[17 - step..=17 - step],
            ]
            .concat()
            .join("\n")
                + "\n\n"
        };
        let sandbox = sandbox_with(&(0..8).map(frame).collect::<String>());
        for style in STYLES {
            sandbox.ok(&format!(
                "frames in.txt {reading} {style} --scale 22 --caption -o a.gif"
            ));
            let bytes = sandbox.read("a.gif");
            let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
            while let Some(frame) = decoder.read_next_frame().unwrap() {
                assert_eq!(frame.palette, None, "{style}");
            }
            let frames = sandbox.gif("a.gif").frames;
            let middle = |frame: &RgbaImage| part(frame, [0, 60, frame.width(), 13 * 22]);
            assert!(
                frames[0] != frames[1] && frames.iter().all(|it| middle(it) == middle(&frames[0])),
                "{style}"
            );
        }
    }
}

#[test]
fn an_svg_defines_each_glyph_once() {
    let sandbox = sandbox_with(&random_rows(&["#", "<", "&", "O", "\""], "", (200, 200), 8));
    sandbox.ok("frames in.txt --literal --glyphs --scale 12 -o a.svg");
    let svg = String::from_utf8(sandbox.read("a.svg")).unwrap();
    assert_eq!(
        (
            svg.matches("<path id=").count(),
            svg.matches("</text>").count()
        ),
        (5, 200)
    );
    assert!(svg.len() < 2_000_000 && svg.contains("&lt;&amp;") && !svg.contains("<&"));
}

#[test]
fn what_cannot_show_is_refused_or_noted() {
    let sandbox = sandbox_with("#.\n.語\n");
    sandbox.fails("maze --grid -o a.png", 2, &["--grid", "--style"]);
    sandbox.fails(
        "frames in.txt --glyphs -o a.txt",
        2,
        &["--glyphs would have no effect"],
    );
    for (options, note) in [
        ("--sprite Z=s.png", "--sprite `Z` changes nothing"),
        ("--glyphs=Z", "--glyphs finds no characters"),
        ("--glyphs --scale 5", "--glyphs is left out"),
        ("--glyphs", "the font lacks `語`"),
    ] {
        let notes = sandbox
            .ok(&format!("frames in.txt --literal {options} -o a.png"))
            .stderr;
        assert!(notes.contains(note), "{options}: {notes}");
    }
}

#[test]
fn a_long_number_is_never_padded_with_false_zeros() {
    let sandbox = sandbox_with("1234567 1234.567\n0.0123456 -987654321\n");
    let svg = sandbox
        .ok("frames in.txt --glyphs --scale 60 --format svg -o -")
        .text();
    assert_eq!(words_of(&svg), ["1.23e6", "1235", "0.012", "-9.88e8"]);
}

#[test]
fn translucent_layers_have_their_exact_colours_in_a_palette() {
    let sandbox = sandbox_with(".@\n@.\n");
    RgbaImage::from_pixel(1, 1, image::Rgba([0, 255, 0, 100]))
        .save(sandbox.path("haze.png"))
        .unwrap();
    let line = "frames in.txt --sprite .=s.png --sprite @=haze.png --grid=#00000060 --scale 8";
    sandbox.ok(&format!("{line} -o palette.png"));
    sandbox.ok(&format!("{line} --filter area -o full.png"));
    assert_eq!(sandbox.png("palette.png")[(10, 2)].0, [155, 100, 0, 255]);
    assert!(sandbox.png("palette.png") == sandbox.png("full.png"));
}

#[test]
fn a_sprite_gives_its_colour_to_its_own_kind_alone() {
    for (options, ground) in [
        ("--invert", BLACK),
        ("--fg navy", WHITE),
        ("--invert --theme colorblind", BLACK),
    ] {
        let [flat, drawn] = [1, 6].map(|scale| {
            drawn(
                "#.\n..\n",
                &format!("--sprite #=s.png {options} --scale {scale}"),
            )
        });
        assert_eq!(
            [flat[(0, 0)].0, flat[(1, 0)].0, drawn[(4, 1)].0],
            [[128, 0, 128, 255], ground, ground],
            "{options}"
        );
    }
    let with_key = drawn("#.\nO.\n", "--sprite .=s.png --legend --scale 20");
    assert!(with_key.pixels().any(|pixel| pixel.0 == [128, 0, 128, 255]));
}

#[test]
fn a_value_without_its_equals_sign_gets_a_tip() {
    let sandbox = sandbox_with("#.\n.#\n");
    sandbox.fails("frames in.txt --grid red -o a.png", 1, &["--grid=red"]);
    sandbox.fails("life --glyphs O -o a.png", 1, &["--glyphs=@O"]);
    sandbox.fails("life glider --grid red -o a.png", 2, &["--grid=red"]);
}
