//! Sizes, boxes, arrows and refusals.

use std::io::Cursor;

use gridreel::{Length, Paper};

use crate::common::{BLACK, Sandbox, WHITE};
use crate::reader::{Pdf, between, page_box};

#[test]
fn papers_and_lengths_read_as_typed_and_print_as_read() {
    for (typed, shown) in [
        ("a4", "A4"),
        ("8.5x11in", "letter"),
        (" 24in × 36IN ", "609.6x914.4mm"),
        ("50x70cm", "500x700mm"),
    ] {
        assert_eq!(typed.parse::<Paper>().unwrap().to_string(), shown);
    }
    for (typed, shown) in [
        ("0.125in", "3.175mm"),
        ("1.2 CM", "12mm"),
        (".5mm", "0.5mm"),
        ("8px", "8"),
    ] {
        assert_eq!(typed.parse::<Length>().unwrap().to_string(), shown);
    }
    for typed in [
        "", "mm", "-1mm", "1,5mm", "nanmm", "infin", "0.5", "1e99mm", "0x5mm", "A44", "600x900",
    ] {
        assert!(
            typed.parse::<Length>().is_err() && typed.parse::<Paper>().is_err(),
            "{typed}"
        );
    }
}

#[test]
fn a_pdfs_page_is_at_least_three_points() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .ok("fractal -n 9 --region 40x1 --scale 1 -o a.pdf")
            .stderr
            .contains("at least 3 points")
    );
    let pdf = Pdf::new(sandbox.read("a.pdf"));
    // In millimetres: 40 pixels at 300 dpi, and 3 points.
    assert_eq!(
        page_box(pdf.pages()[0], "MediaBox"),
        [0.0, 0.0, 3.387, 1.058]
    );
}

#[test]
fn every_format_has_the_papers_size_and_the_bleed_around_it() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "fractal -n 5 --paper A5 --landscape --bleed 3mm --dpi 127 -o a.png -o a.svg -o a.pdf -o \
         a.gif",
    );
    let png = png::Decoder::new(Cursor::new(sandbox.read("a.png")))
        .read_info()
        .unwrap();
    assert_eq!(
        (png.info().size(), png.info().pixel_dims.unwrap().xppu),
        ((1080, 770), 5000)
    );
    assert_eq!(sandbox.gif("a.gif").frames[5], sandbox.png("a.png"));
    assert!(
        String::from_utf8(sandbox.read("a.svg"))
            .unwrap()
            .contains(r#"width="216mm" height="154mm""#)
    );
    let pdf = Pdf::new(sandbox.read("a.pdf"));
    let boxes = ["MediaBox", "BleedBox", "TrimBox"].map(|name| page_box(pdf.pages()[0], name));
    assert_eq!(
        boxes,
        [
            [0.0, 0.0, 216.0, 154.0],
            [0.0, 0.0, 216.0, 154.0],
            [3.0, 3.0, 213.0, 151.0]
        ]
    );
}

#[test]
fn neither_resolution_nor_bleed_nor_arrows_change_the_cells() {
    let sandbox = Sandbox::new();
    for page in [
        "A4",
        "A0 --title T --caption",
        "letter --margin 0 --caption",
        "121x81mm",
    ] {
        let region = |options: &str| {
            sandbox.ok(&format!("maze --paper {page} {options} -o a.svg"));
            between(
                &String::from_utf8(sandbox.read("a.svg")).unwrap(),
                "--region ",
                " ",
            )
            .unwrap()
            .to_owned()
        };
        let usual = region("");
        for options in [
            "--dpi 26",
            "--dpi 97",
            "--dpi 100000",
            "--bleed 3mm",
            "--puzzle",
        ] {
            assert_eq!(region(options), usual, "{page} {options}");
        }
    }
}

#[test]
fn a_region_fills_the_paper_unless_its_passage_is_given() {
    let sandbox = Sandbox::new();
    for (passage, width, note) in [
        ("", 1900, ""),
        ("--passage 9mm", 1010, ""),
        ("--passage 39mm", 1900, "shrink"),
    ] {
        let said = sandbox
            .ok(&format!(
                "maze --paper A4 --dpi 254 --region 10x10 {passage} -o a.png"
            ))
            .stderr;
        let page = sandbox.png("a.png");
        let inked: Vec<u32> = page
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 == BLACK)
            .map(|(x, ..)| x)
            .collect();
        assert_eq!(
            inked.iter().max().unwrap() - inked.iter().min().unwrap() + 1,
            width,
            "{passage}"
        );
        assert!(
            said.contains(note) && said.contains("note") != note.is_empty(),
            "{said}"
        );
    }
    assert!(
        sandbox
            .ok("maze --paper A6 --margin 5 -o a.pdf")
            .stderr
            .contains("write 5mm")
    );
}

#[test]
fn arrows_point_in_at_the_entrance_and_out_at_the_exit() {
    let sandbox = Sandbox::new();
    for page in [
        "--paper A4 --passage 12mm --dpi 100",
        "--paper A5 --title Maze --caption --dpi 100",
        "--margin 30",
    ] {
        sandbox.ok(&format!("maze --puzzle {page} -o a.png -o a.svg -o a.pdf"));
        let png = sandbox.png("a.png");
        let pixels_of = |wanted: fn(&[u8; 4]) -> bool| -> Vec<(u32, u32)> {
            png.enumerate_pixels()
                .filter(|(.., pixel)| wanted(&pixel.0))
                .map(|(x, y, _)| (x, y))
                .collect()
        };
        let (green, red) = (
            pixels_of(|pixel| pixel[1] > pixel[0]),
            pixels_of(|pixel| pixel[0] > pixel[1]),
        );
        let middle = |gate: &[(u32, u32)]| gate[0].0.midpoint(gate[gate.len() - 1].0);
        let above: Vec<u32> = (0..green[0].1).rev().collect();
        let below: Vec<u32> = (red[red.len() - 1].1 + 1..png.height()).collect();
        for (x, outward, leads_in) in [(middle(&green), above, true), (middle(&red), below, false)]
        {
            let width = |&y: &u32| {
                (x - 12..=x + 12)
                    .filter(|&x| png[(x, y)].0 != WHITE)
                    .count()
            };
            assert_eq!(width(&outward[0]), 0, "{page}");
            let mut widths: Vec<usize> = outward
                .iter()
                .map(width)
                .skip_while(|&w| w == 0)
                .take_while(|&w| w > 0)
                .collect();
            if leads_in {
                widths.reverse();
            }
            // From the top: a shaft, a wider head, and a point.
            let (widest, tip) = (*widths.iter().max().unwrap(), widths[widths.len() - 1]);
            assert!(
                widths.len() >= 8 && widths[0] + 3 <= widest && tip <= 3,
                "{page}: {widths:?}"
            );
        }
        let pdf = Pdf::new(sandbox.read("a.pdf"));
        assert_eq!(pdf.content(pdf.pages()[0]).matches(" m\n").count(), 2);
        let svg = String::from_utf8(sandbox.read("a.svg")).unwrap();
        assert_eq!(
            svg.lines()
                .filter(|line| line.matches('L').count() == 7 && line.ends_with("Z\"/>"))
                .count(),
            2
        );
    }
}

#[test]
fn sheets_turn_whichever_way_takes_fewer() {
    let sandbox = Sandbox::new();
    for (paper, count, width) in [
        ("A2", 8, 297.0),
        ("A2 --landscape", 8, 210.0),
        ("A5", 1, 210.0),
        ("6000x100mm", 23, 297.0),
    ] {
        sandbox.ok(&format!("maze --paper {paper} --sheets A4 -o a.pdf"));
        let pdf = Pdf::new(sandbox.read("a.pdf"));
        assert_eq!(
            (pdf.pages().len(), page_box(pdf.pages()[0], "MediaBox")[2]),
            (count, width),
            "{paper}"
        );
    }
}

#[test]
fn what_cannot_be_printed_is_refused_with_a_remedy() {
    let sandbox = Sandbox::new();
    for (options, status, mentions) in [
        ("--paper A9", 2, ["not a paper", "600x900mm"]),
        ("--paper A4 --margin 105mm", 2, ["no room", "--margin"]),
        (
            "--paper A6 --passage 90mm",
            2,
            ["not one cell", "--passage"],
        ),
        ("--paper A4 --wall 0.05mm", 2, ["printer's dot", "--wall"]),
        (
            "--paper A4 --region 5000x5000 --filter nearest",
            2,
            ["printer's dot", "--region"],
        ),
        ("--paper 5081x100mm", 1, ["5080mm", "--sheets"]),
        ("--region 7000x2", 1, ["5080mm", "--paper"]),
        ("--paper A0 --sheets 6000x6000mm", 1, ["5080mm", "--sheets"]),
        ("--paper A0 --sheets 30x30mm", 2, ["no room", "70mm"]),
        ("--paper 9000x9000mm --sheets A4", 1, ["1,000", "--sheets"]),
        (
            "--paper 5000x5000mm --wall 0.1mm --passage 0.2mm",
            1,
            ["too many for shapes", "--region"],
        ),
    ] {
        sandbox.fails(&format!("maze {options} -o a.pdf"), status, &mentions);
    }
    sandbox.ok("maze --paper 200x2in -o a.pdf");
}

#[test]
fn one_length_in_millimetres_makes_the_other_its_length_on_paper() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --region 4x4 --wall 1mm --passage 4mm -o both.png");
    for options in ["--wall 1mm", "--passage 4mm"] {
        sandbox.ok(&format!("maze --region 4x4 {options} -o one.png"));
        assert!(
            sandbox.png("one.png") == sandbox.png("both.png"),
            "{options}"
        );
    }
}
