//! Titles stay text, keep off the cells, and travel with the recipe.

use std::collections::HashMap;
use std::io::Cursor;

use gridreel::{Format, Maze, Output};

use crate::common::{Sandbox, decode_png};
use crate::reader::{Pdf, between, numbers};

const TITLE: &str = r"Zoë's <b>maze</b> & (more) \";

fn written(output: &Output, format: Format) -> (Vec<u8>, Vec<String>) {
    let (picture, mut bytes) = (
        Maze::new(1).picture("40x10".parse().unwrap()).unwrap(),
        Vec::new(),
    );
    let report = output.write(picture, format, &mut bytes).unwrap();
    (bytes, report.notes)
}

fn from_utf16(hex: &str) -> String {
    let units = (0..hex.len())
        .step_by(4)
        .map(|at| u16::from_str_radix(&hex[at..at + 4], 16).unwrap());
    char::decode_utf16(units).map(Result::unwrap).collect()
}

#[test]
fn markup_in_a_title_stays_text() {
    let output = Output::new().title(TITLE);
    let svg = String::from_utf8(written(&output, Format::Svg).0).unwrap();
    let escaped = r"Zoë's &lt;b&gt;maze&lt;/b&gt; &amp; (more) \";
    assert!(
        svg.contains(&format!("<title>{escaped}</title>"))
            && svg.contains(&format!(">{escaped}</text>"))
    );

    let pdf = Pdf::new(written(&output, Format::Pdf).0);
    assert_eq!(
        from_utf16(between(&pdf.text, "/Title <FEFF", ">").unwrap()),
        TITLE
    );

    let png = png::Decoder::new(Cursor::new(written(&output, Format::Png).0))
        .read_info()
        .unwrap();
    assert_eq!(png.info().utf8_text[0].get_text().unwrap(), TITLE);
}

#[test]
fn what_the_font_lacks_is_noted_and_can_still_be_copied() {
    let (bytes, notes) = written(
        &Output::new()
            .paper("A6".parse().unwrap())
            .title("迷路e\u{308}"),
        Format::Pdf,
    );
    assert!(
        notes.len() == 1 && notes[0].contains("lacks `迷路`"),
        "{notes:?}"
    );
    let pdf = Pdf::new(bytes);
    let map = pdf.stream(numbers(between(&pdf.text, "/ToUnicode ", " R").unwrap())[0]);
    let pairs = between(&map, "beginbfchar\n", "endbfchar")
        .unwrap()
        .lines()
        .map(|line| line.split_once(' ').unwrap());
    let texts: HashMap<&str, String> = pairs
        .map(|(code, text)| (code, from_utf16(&text[1..text.len() - 1])))
        .collect();
    assert_eq!(
        ["<0001>", "<0002>", "<0003>"].map(|code| &texts[code]),
        ["迷", "路", "e\u{308}"]
    );
}

#[test]
fn no_title_touches_the_cells_or_breaks_a_file() {
    let plain = decode_png(&written(&Output::new(), Format::Png).0);
    let stacked = format!("q{}", "\u{323}\u{301}".repeat(30));
    for title in [
        "gjpqy",
        "two\r\nlines\0\u{1b}\u{ffff}",
        "\u{200d}",
        "متاهة 1 מבוך",
        &stacked,
        &"long ".repeat(2000),
    ] {
        let output = Output::new().title(title).margin("0".parse().unwrap());
        let page = decode_png(&written(&output, Format::Png).0);
        let (x, y) = (
            (page.width() - plain.width()) / 2,
            page.height() - plain.height(),
        );
        assert!(
            image::imageops::crop_imm(&page, x, y, plain.width(), plain.height()).to_image()
                == plain,
            "{title}"
        );
        let svg = String::from_utf8(written(&output, Format::Svg).0).unwrap();
        assert!(
            !svg.contains(['\0', '\r', '\u{1b}', '\u{ffff}'])
                && !svg.contains("NaN")
                && !svg.contains("inf")
        );
        let pdf = Pdf::new(written(&output, Format::Pdf).0);
        assert_eq!(pdf.paths(pdf.pages()[0], 300.0).len(), 2);
    }
}

#[test]
fn the_recipe_in_a_file_makes_the_same_file() {
    let sandbox = Sandbox::new();
    for options in [
        "--seed random --paper A5 --landscape --passage 0.3in --puzzle --title 'A maze' --caption",
        "--paper 10x14in --bleed 0.125in --margin 1cm --shade level --kind loops --center 1e20,4",
        "--paper A4 --region 9x9 --wall 2mm --solve",
        "--paper A4 --kind labyrinth --puzzle",
    ] {
        sandbox.ok(&format!("maze {options} -o a.svg"));
        let svg = String::from_utf8(sandbox.read("a.svg")).unwrap();
        sandbox.ok(&format!(
            "{} -o b.svg",
            between(&svg, "<desc>gridreel ", "</desc>").unwrap()
        ));
        assert!(sandbox.read("a.svg") == sandbox.read("b.svg"), "{options}");
    }
    sandbox.ok("maze --seed random --paper A3 --sheets A4 -o a.pdf");
    let pdf = Pdf::new(sandbox.read("a.pdf"));
    sandbox.ok(&format!(
        "{} -o b.pdf",
        between(&pdf.text, "/Subject (gridreel ", ")").unwrap()
    ));
    assert!(sandbox.read("a.pdf") == sandbox.read("b.pdf"));
}
