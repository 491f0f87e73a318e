//! Draws the marks that a layout has placed: polygons, symbols, inscriptions and pictures.

use std::sync::Arc;

use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::model::{Color, Emblem, Rect, Tint};
use crate::render::figure::{Figure, Outline};
use crate::render::layout::PlacedMark;
use crate::render::lettering::{EMOJI, Fonts, ITALIC, LINE, Lettering, SANS};
use crate::render::{Appearance, Band, Page};

/// The size of an inscription's lines that have no letter, such as a date or an ampersand.
const MINOR_LINE: f64 = 0.56;
/// How much of its ellipse an inscription may fill, each way.
const FILLED: f64 = 0.84;

impl Appearance {
    /// The fonts of a mark's text.
    pub(super) fn fonts_for(&self, emblem: &Emblem) -> Fonts {
        let usual = match emblem {
            Emblem::Inscription(_) => vec![ITALIC.clone()],
            _ => Vec::new(),
        };
        let fallbacks = [SANS.clone(), EMOJI.clone()];
        Fonts::preferring(self.font.iter().cloned().chain(usual).chain(fallbacks))
    }
}

impl Page {
    pub(super) fn add_mark(&mut self, mark: &PlacedMark, appearance: &Appearance) {
        let own = mark
            .swatch
            .map(|swatch| self.table.colors[usize::from(swatch)]);
        let color = own.unwrap_or(self.table.pen);
        let Some(frame) = mark.frame().intersection(self.rect()) else {
            return;
        };
        let fonts = || appearance.fonts_for(&mark.emblem);
        match &mark.emblem {
            Emblem::Polygon(_) => {
                let mut figure = Figure::new(frame, vec![Outline::polygon(&mark.points)]);
                figure.color = own;
                self.marks.push(figure);
            }
            Emblem::Symbol(text) => {
                let edges = [frame.x, frame.right(), frame.y, frame.bottom()].map(|it| it as f64);
                let mut symbol =
                    Lettering::in_cell(text, edges, 1.3 * frame.height as f64, &fonts());
                symbol.figure.frame = frame;
                self.add_colored(symbol, color);
            }
            Emblem::Inscription(text) => {
                for line in inscription(text, frame, &fonts()) {
                    self.add_colored(line, color);
                }
            }
            Emblem::Picture(picture) => self.pictures.push(fitted(picture, frame)),
        }
    }

    fn add_colored(&mut self, mut line: Lettering, color: Color) {
        line.figure.color = Some(color);
        self.lettering.push(Arc::new(line));
    }
}

/// The lines of `text`, centred and as large as fits the ellipse in `frame`.
fn inscription(text: &str, frame: Rect, fonts: &Fonts) -> Vec<Lettering> {
    let lines: Vec<&str> = text.trim().lines().collect();
    let has_letters = |line: &str| line.chars().any(char::is_alphabetic);
    let size_of = |line: &str| match has_letters(line) || !has_letters(text) {
        true => 1.0,
        false => MINOR_LINE,
    };
    let height: f64 = lines.iter().map(|line| LINE * size_of(line)).sum();
    let radii = [frame.width, frame.height].map(|side| FILLED * side as f64 / 2.0);

    // Each line's outermost corner sets a limit to the size of the letters.
    let mut em = f64::MAX;
    let mut top = -height / 2.0;
    for line in &lines {
        let bottom = top + LINE * size_of(line);
        let across = fonts.width_of(line) * size_of(line) / 2.0;
        let down = f64::max(-top, bottom);
        em = em.min(1.0 / (across / radii[0]).hypot(down / radii[1]));
        top = bottom;
    }

    let mut top = frame.y as f64 + (frame.height as f64 - height * em) / 2.0;
    let set = |line: &&str| {
        let em = em * size_of(line);
        let row = Rect {
            y: top as usize,
            height: (LINE * em).ceil() as usize,
            ..frame
        };
        top += LINE * em;
        Lettering::centered(line, row, em, fonts)
    };
    lines.iter().map(set).collect()
}

/// `picture` as large as fits in the middle of `frame`, and the pixels that it then takes.
fn fitted(picture: &RgbaImage, frame: Rect) -> (Rect, Band) {
    let [width, height] = [picture.width(), picture.height()].map(|side| f64::from(side.max(1)));
    let scale = (frame.width as f64 / width).min(frame.height as f64 / height);
    let [width, height] = [width, height].map(|side| ((side * scale) as usize).max(1));
    // With its colours weighted by their opacity, what is transparent lends none to the edges.
    let mut weighted = picture.clone();
    for pixel in weighted.pixels_mut() {
        let [red, green, blue, _] = Color::from_rgba(pixel.0).over(Color::BLACK).to_rgba();
        pixel.0 = [red, green, blue, pixel[3]];
    }
    // A small picture is most likely pixel art, which stays crisp.
    let filter = if scale >= 3.0 {
        FilterType::Nearest
    } else {
        FilterType::Triangle
    };
    let resized = imageops::resize(&weighted, width as u32, height as u32, filter);
    let unweighted = |pixel: &image::Rgba<u8>| Color::from(Tint(pixel.0.map(f64::from))).to_rgba();
    let data = resized.pixels().flat_map(unweighted).collect();
    let corner = (
        frame.x + (frame.width - width) / 2,
        frame.y + (frame.height - height) / 2,
    );
    (
        Rect::sized(width, height).moved(corner),
        Band::dense(width, 4, data),
    )
}
