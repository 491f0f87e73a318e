//! One line of text in the built-in font, DejaVu Sans, so that it looks the same everywhere.

mod shaping;

use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

use self::shaping::shape;
pub use self::shaping::{FONT, Glyph, ems, font_file};
use super::figure::{Figure, Outline};
use crate::model::Rect;

/// How far letters reach above the baseline, and below it, in ems.
const ASCENT: f64 = 0.93;
const DESCENT: f64 = 0.24;
/// The height of a line, in ems.
pub const LINE: f64 = ASCENT + DESCENT;

/// Text at its place on a page, in pixels.
#[derive(Debug)]
pub struct Lettering {
    /// As it is shown, which is on one line and may be cut short.
    pub text: String,
    pub glyphs: Vec<Glyph>,
    pub left: f64,
    pub width: f64,
    pub baseline: f64,
    pub em: f64,
    pub figure: Figure,
}

fn one_line(text: &str) -> String {
    let breaks = |character: char| character.is_control() || ('\u{2028}'..='\u{2029}').contains(&character);
    text.replace("\r\n", " ").replace(breaks, " ").trim().into()
}

/// The width of `text` in ems.
pub fn width_of(text: &str) -> f64 {
    shape(&one_line(text)).1
}

/// The characters of `text` that the font lacks, each once.
pub fn missing_from_font(text: &str) -> Vec<char> {
    let boxes = shape(&one_line(text)).0.into_iter().filter(|glyph| glyph.id.0 == 0);
    let mut seen = FxHashSet::default();
    boxes.filter_map(|glyph| glyph.text.chars().next()).filter(|&character| seen.insert(character)).collect()
}

/// As much of `line` as fits `room` ems with an ellipsis.
fn cut_short(line: &str, room: f64) -> String {
    let ends: Vec<usize> = line.grapheme_indices(true).map(|(start, _)| start).collect();
    let ending_at = |end: usize| format!("{}…", line[..end].trim_end());
    ending_at(ends[ends.partition_point(|&end| shape(&ending_at(end)).1 <= room).saturating_sub(1)])
}

impl Lettering {
    /// `text` centred in `frame`, as large as `em` and the frame allow. What would be too small to read is cut short.
    pub fn centered(text: &str, frame: Rect, em: f64) -> Self {
        let room = frame.width as f64 / (em / 4.0).max(7.0).min(em);
        let mut text = one_line(text);
        let (mut glyphs, mut width) = shape(&text);
        if width > room {
            text = cut_short(&text, room);
            (glyphs, width) = shape(&text);
        }
        // Stacked accents reach past an ordinary line.
        let (ascent, descent) = glyphs.iter().fold((ASCENT, DESCENT), |(ascent, descent), glyph| {
            FONT.glyph_bounding_box(glyph.id).map_or((ascent, descent), |bounds| {
                (ascent.max(glyph.rise + ems(bounds.y_max)), descent.max(-glyph.rise - ems(bounds.y_min)))
            })
        });
        let em = em.min(frame.width as f64 / width).min(frame.height as f64 / (ascent + descent));
        let left = frame.x as f64 + (frame.width as f64 - width * em) / 2.0;
        let baseline = (frame.y as f64 + (frame.height as f64 + (ascent - descent) * em) / 2.0).round();
        let outline = |glyph: &Glyph| {
            let mut outline = Outline::at((left + glyph.offset * em, baseline - glyph.rise * em), ems(1) * em);
            FONT.outline_glyph(glyph.id, &mut outline).map(|_| outline)
        };
        let figure = Figure::new(frame, glyphs.iter().filter_map(outline).collect());
        Self { text, glyphs, left, width: width * em, baseline, em, figure }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_stays_in_its_frame() {
        let frame = Rect { x: 50, y: 50, width: 400, height: 47 };
        let stacked = format!("a{}", "\u{301}".repeat(9));
        for text in ["Maze", "Ẩn ặ", "\n", "\u{200d}", &stacked, &"wide ".repeat(500), &"מבוך ".repeat(500)] {
            for (x, y) in Lettering::centered(text, frame, 40.0).figure.outlines.iter().flat_map(Outline::points) {
                assert!((49.0..451.0).contains(&x) && (49.0..98.0).contains(&y), "{text}: {x}, {y}");
            }
        }
    }

    #[test]
    fn only_what_is_drawn_as_a_box_is_missing() {
        assert_eq!(missing_from_font("迷路 ❤\u{fe0f} e\u{308}\t迷"), ['迷', '路']);
    }
}
