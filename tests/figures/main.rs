//! Figures: panels, montages, layers, axes and plots.

#[path = "../common/mod.rs"]
mod common;

mod files;
mod labels;
mod layers;
mod panels;
mod steps;

use common::Sandbox;
use gridreel::Color;
use image::RgbaImage;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// The mean place of the pixels that have `color`, if there are any.
fn middle_of(image: &RgbaImage, color: Color) -> Option<[f64; 2]> {
    let mut sum = [0.0; 2];
    let mut count = 0.0;
    for (x, y, _) in image
        .enumerate_pixels()
        .filter(|it| it.2.0 == color.to_rgba())
    {
        sum = [sum[0] + f64::from(x) + 0.5, sum[1] + f64::from(y) + 0.5];
        count += 1.0;
    }
    (count > 0.0).then(|| sum.map(|it| it / count))
}

/// A line of text in an SVG.
#[derive(Debug)]
struct Text {
    text: String,
    /// The middle of its baseline.
    middle: [f64; 2],
    em: f64,
}

fn lines_of(sandbox: &Sandbox, svg: &str) -> Vec<Text> {
    let line = |element: &str| {
        let number = |name: &str| -> f64 {
            let (_, rest) = element.split_once(&format!(" {name}=\"")).unwrap();
            rest.split('"').next().unwrap().parse().unwrap()
        };
        Text {
            text: element.split(['>', '<']).nth(1).unwrap().into(),
            middle: [number("x") + number("textLength") / 2.0, number("y")],
            em: number("font-size"),
        }
    };
    let svg = String::from_utf8(sandbox.read(svg)).unwrap();
    svg.split("<text").skip(1).map(line).collect()
}

/// All the text on the page that `command` draws.
fn texts(sandbox: &Sandbox, command: &str) -> Vec<String> {
    sandbox.ok(&format!("{command} -o texts.svg"));
    lines_of(sandbox, "texts.svg")
        .into_iter()
        .map(|it| it.text)
        .collect()
}

fn assert_has(texts: &[String], wanted: &[&str]) {
    for text in wanted {
        assert!(
            texts.iter().any(|it| it == text),
            "no {text:?} in {texts:?}"
        );
    }
}
