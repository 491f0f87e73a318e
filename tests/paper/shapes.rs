//! SVG and PDF show what the PNG shows.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgba, RgbaImage};

use crate::common::{BLACK, Sandbox, decode_png};
use crate::reader::{Path, Pdf, between, numbers, page_box, paint, svg_paths};

fn svg(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

/// A pixel whose centre lies on an edge may fall either way.
#[track_caller]
fn assert_shows(paths: &[Path], expected: &RgbaImage, what: &str) {
    let nudges = [(-0.04, -0.04), (-0.04, 0.04), (0.04, -0.04), (0.04, 0.04)];
    let painted = nudges.map(|nudge| paint(paths, expected.dimensions(), nudge));
    for (x, y, pixel) in expected.enumerate_pixels() {
        assert!(
            painted.iter().any(|image| image[(x, y)] == *pixel),
            "{what}: {x}, {y} should be {pixel:?}"
        );
    }
}

#[test]
fn shapes_fall_on_the_pngs_pixels() {
    let sandbox = Sandbox::new();
    for line in [
        "maze --region 1x1",
        "maze --region 40x30+1e24-5 --kind loops --wall 3 --passage 4",
        "maze --region 30x20 --solve --shade distance --bg navy --fg gold",
        "maze --region 300x260 --shade level --scale 1",
        "maze --region 2100x70 --scale 1",
        "maze --region 20x20 --size 331x197!",
        "maze --paper A6 --bleed 2mm --wall 0.7mm --passage 3.3mm --bg pink --dpi 100",
        "maze --region 20x20 --solve --fg transparent --bg teal",
        "maze --region 20x20 --fg #00000080 --bg #ff000040 --margin 7",
        "fractal -n 9 --size 500 --bg transparent",
        "fractal -n 150 --region 80x60+1e24+1e20 --scale 3 --invert",
        "life acorn -n 60 --trails --scale 3",
    ] {
        sandbox.ok(&format!("{line} -o a.png -o a.svg -o a.pdf"));
        let (png, pdf) = (sandbox.png("a.png"), Pdf::new(sandbox.read("a.pdf")));
        assert_shows(&svg_paths(&svg(&sandbox, "a.svg")), &png, line);
        assert_shows(
            &pdf.paths(
                pdf.pages()[0],
                if line.contains("--dpi") { 100.0 } else { 300.0 },
            ),
            &png,
            line,
        );
    }
}

#[test]
fn a_flights_cut_cells_end_at_the_panel() {
    let sandbox = Sandbox::new();
    let flight = "--region 30x20 --to-region 3x2+5+5 --size 200 --margin 9 --duration 0.2s";
    sandbox.ok(&format!("maze {flight} -o %d.png -o %d.svg"));
    for frame in 0..5 {
        let paths = svg_paths(&svg(&sandbox, &format!("{frame}.svg")));
        assert_shows(
            &paths,
            &sandbox.png(&format!("{frame}.png")),
            &format!("frame {frame}"),
        );
    }
}

#[test]
fn walls_are_one_path_of_whole_lines_on_top_and_black_is_grey() {
    let sandbox = Sandbox::new();
    let text = sandbox
        .ok("maze --region 40x30 --puzzle --shade distance -o a.svg -o a.pdf -o -")
        .text();
    let rows: Vec<String> = text.lines().map(String::from).collect();
    let columns: Vec<String> = (0..81)
        .map(|x| rows.iter().map(|row| &row[x..=x]).collect())
        .collect();
    let lines = rows
        .iter()
        .chain(&columns)
        .flat_map(|line| line.split('.'))
        .filter(|run| run.len() > 1)
        .count();
    let pdf = Pdf::new(sandbox.read("a.pdf"));
    for paths in [
        svg_paths(&svg(&sandbox, "a.svg")),
        pdf.paths(pdf.pages()[0], 300.0),
    ] {
        let (walls, under) = paths.split_last().unwrap();
        assert!(walls.color == BLACK && under.iter().all(|path| path.color != BLACK));
        assert!(
            walls.rects.len() <= lines,
            "{} for {lines}",
            walls.rects.len()
        );
    }
    let content = pdf.content(pdf.pages()[0]);
    assert!(content.contains("\n0 g\n") && !content.contains("0 0 0 rg"));
}

#[test]
fn a_large_maze_is_still_one_path_whatever_the_threads() {
    let sandbox = Sandbox::new();
    let poster = "maze --paper A0 --wall 1mm --passage 2mm";
    sandbox.ok(&format!("{poster} --threads 1 -o 1.pdf -o 1.svg"));
    sandbox.ok(&format!("{poster} --threads 3 -o 3.pdf -o 3.svg"));
    assert!(
        sandbox.read("1.pdf") == sandbox.read("3.pdf")
            && sandbox.read("1.svg") == sandbox.read("3.svg")
    );
    assert!(sandbox.read("1.pdf").len() < 1_000_000);
    let pdf = Pdf::new(sandbox.read("1.pdf"));
    assert_eq!(
        (
            svg_paths(&svg(&sandbox, "1.svg")).len(),
            pdf.paths(pdf.pages()[0], 300.0).len()
        ),
        (2, 2)
    );
}

#[test]
fn what_has_no_shapes_is_embedded_as_the_pngs_pixels() {
    let sandbox = Sandbox::new();
    RgbaImage::from_fn(60, 40, |x, y| Rgba([4 * x as u8, 6 * y as u8, 9, 255]))
        .save(sandbox.path("photo.png"))
        .unwrap();
    for (line, note) in [
        ("frames photo.png --size 1500", ""),
        (
            "fractal -n 8 --size 200 --filter area --bg transparent",
            "the pixels are shaded",
        ),
        ("fractal -n 150 --size 200", "smaller than a pixel"),
        ("maze --region 1e6x1e6 --size 100", "map"),
    ] {
        let said = sandbox
            .ok(&format!("{line} -o a.png -o a.svg -o a.pdf"))
            .stderr;
        assert!(
            said.contains(note) && said.contains("holds an image") != note.is_empty(),
            "{line}: {said}"
        );
        let (png, svg) = (sandbox.png("a.png"), svg(&sandbox, "a.svg"));
        let mut whole = RgbaImage::new(png.width(), png.height());
        for element in svg.split("<image").skip(1) {
            let tile = decode_png(
                &BASE64_STANDARD
                    .decode(between(element, "base64,", "\"").unwrap())
                    .unwrap(),
            );
            let place = numbers(between(element, "x=", "width").unwrap());
            image::imageops::replace(&mut whole, &tile, place[0] as i64, place[1] as i64);
        }
        assert!(whole == png, "{line}");
        assert!(
            Pdf::new(sandbox.read("a.pdf"))
                .text
                .contains("/Subtype /Image")
        );
    }
}

#[test]
fn sheets_cut_at_their_marks_make_the_whole_poster() {
    let sandbox = Sandbox::new();
    // Two pixels a millimetre.
    let (dpi, pixels) = (50.8, |millimeters: f64| (2.0 * millimeters).round() as u32);
    let poster = "maze --paper 400x500mm --bleed 5mm --shade distance";
    sandbox.ok(&format!("{poster} -o whole.pdf"));
    assert!(
        sandbox
            .ok(&format!("{poster} --sheets A4 -o sheets.pdf"))
            .stderr
            .contains("6 portrait sheets, 3 across")
    );
    let (whole, sheets) = (
        Pdf::new(sandbox.read("whole.pdf")),
        Pdf::new(sandbox.read("sheets.pdf")),
    );
    let expected = paint(
        &whole.paths(whole.pages()[0], dpi),
        (820, 1020),
        (0.13, 0.13),
    );
    let (mut x, mut y) = (5.0, 5.0);
    for (index, page) in sheets.pages().into_iter().enumerate() {
        let ([left, bottom, right, top], printed) =
            (page_box(page, "TrimBox"), page_box(page, "BleedBox"));
        assert!(
            printed[0]
                .min(printed[1])
                .min(210.0 - printed[2])
                .min(297.0 - printed[3])
                >= 10.0
        );
        assert!((left - printed[0] - 5.0).abs() < 0.01 && (printed[3] - top - 5.0).abs() < 0.01);
        let nudge = (
            0.13 + 2.0 * (left - x) + f64::from(pixels(x)),
            0.13 + 2.0 * (297.0 - top - y) + f64::from(pixels(y)),
        );
        let size = (
            pixels(x + right - left) - pixels(x),
            pixels(y + top - bottom) - pixels(y),
        );
        let part =
            image::imageops::crop_imm(&expected, pixels(x), pixels(y), size.0, size.1).to_image();
        assert!(
            paint(&sheets.paths(page, dpi), size, nudge) == part,
            "sheet {index}"
        );
        assert_eq!(sheets.content(page).matches(" l\n").count(), 8);
        x += right - left;
        if index % 3 == 2 {
            assert!((x - 405.0).abs() < 0.01);
            (x, y) = (5.0, y + top - bottom);
        }
    }
    assert!((y - 505.0).abs() < 0.01);
}
