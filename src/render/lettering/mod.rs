//! Sets one line of text in its box. It is shrunk to fit, and cut short if it would then be too
//! small to read.

mod font;
mod shaping;

use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

pub use self::font::{BOLD, EMOJI, Font, ITALIC, MONO, PLAIN_MONO, SANS, SERIF};
pub use self::shaping::{Fonts, Glyph};
use super::figure::{Figure, Outline, Point};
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
    /// Whether it is turned about the start of its baseline, to be read upward.
    pub is_turned: bool,
    pub figure: Figure,
}

/// `text` as it is drawn, with spaces for line breaks and control characters.
pub fn one_line(text: &str) -> String {
    let breaks =
        |character: char| character.is_control() || ('\u{2028}'..='\u{2029}').contains(&character);
    text.replace("\r\n", " ").replace(breaks, " ").trim().into()
}

impl Fonts {
    /// The width of `text` in ems.
    pub fn width_of(&self, text: &str) -> f64 {
        self.shape(&one_line(text)).1
    }

    /// The characters of `text` that no font has, each once.
    pub fn missing(&self, text: &str) -> Vec<char> {
        let boxes = self
            .shape(&one_line(text))
            .0
            .into_iter()
            .filter(|glyph| glyph.id.0 == 0);
        let mut seen = FxHashSet::default();
        boxes
            .filter_map(|glyph| glyph.text.chars().next())
            .filter(|&character| seen.insert(character))
            .collect()
    }

    /// As much of `line` as fits `room` ems with an ellipsis.
    fn cut_short(&self, line: &str, room: f64) -> String {
        let ends: Vec<usize> = line
            .grapheme_indices(true)
            .map(|(start, _)| start)
            .collect();
        let ending_at = |end: usize| format!("{}…", line[..end].trim_end());
        ending_at(
            ends[ends
                .partition_point(|&end| self.shape(&ending_at(end)).1 <= room)
                .saturating_sub(1)],
        )
    }
}

/// Left, right, bottom and top of all the ink, in ems from the start of the baseline.
fn ink_of(glyphs: &[Glyph]) -> Option<[f64; 4]> {
    let placed = |glyph: &Glyph| {
        let [left, right, bottom, top] = glyph.font.bounds(glyph.id)?;
        Some([
            glyph.offset + left,
            glyph.offset + right,
            glyph.rise + bottom,
            glyph.rise + top,
        ])
    };
    glyphs.iter().filter_map(placed).reduce(|a, b| {
        [
            a[0].min(b[0]),
            a[1].max(b[1]),
            a[2].min(b[2]),
            a[3].max(b[3]),
        ]
    })
}

impl Lettering {
    /// `text` centred in `frame`, as large as `em` and the frame allow. What would be too small to
    /// read is cut short.
    pub fn centered(text: &str, frame: Rect, em: f64, fonts: &Fonts) -> Self {
        Self::no_smaller(text, frame, em, 0.0, fonts)
    }

    /// As [`Lettering::centered`], but it is cut short rather than shrunk below `least_em`.
    pub fn no_smaller(text: &str, frame: Rect, em: f64, least_em: f64, fonts: &Fonts) -> Self {
        let smallest = (em / 4.0).max(7.0).max(least_em).min(em);
        // The nudge keeps text that was measured for its frame from being cut by rounding.
        let room = frame.width as f64 / smallest + 1e-9;
        let mut text = one_line(text);
        let (mut glyphs, mut width) = fonts.shape(&text);
        if width > room {
            text = fonts.cut_short(&text, room);
            (glyphs, width) = fonts.shape(&text);
        }
        // Stacked accents reach past an ordinary line, and a faulty font may reach anywhere.
        let [first, last, bottom, top] = ink_of(&glyphs).unwrap_or_default();
        let ascent = ASCENT.max(top);
        let descent = DESCENT.max(-bottom);
        let reach = width.max((last - first) / 4.0);
        let em = em
            .min(frame.width as f64 / reach)
            .min(frame.height as f64 / (ascent + descent));
        let left = frame.x as f64 + (frame.width as f64 - width * em) / 2.0;
        let baseline =
            (frame.y as f64 + (frame.height as f64 + (ascent - descent) * em) / 2.0).round();
        Self::at(text, (glyphs, width), (left, baseline), em, frame)
    }

    /// Turns text that was set at the page's top left, so that it reads upward in `frame`.
    pub fn turned_into(self, frame: Rect) -> Self {
        let turn = |(x, y): Point| (frame.x as f64 + y, frame.bottom() as f64 - x);
        let mut outlines = self.figure.outlines;
        for step in outlines.iter_mut().flat_map(|outline| &mut outline.steps) {
            *step = step.map(turn);
        }
        let (left, baseline) = turn((self.left, self.baseline));
        Self {
            left,
            baseline,
            is_turned: true,
            figure: Figure::new(frame, outlines),
            ..self
        }
    }

    /// The point that lies so many ems along the baseline, and so many above it.
    pub fn point_at(&self, along: f64, above: f64) -> Point {
        match self.is_turned {
            true => (self.left - above * self.em, self.baseline - along * self.em),
            false => (self.left + along * self.em, self.baseline - above * self.em),
        }
    }

    /// `text` in the middle of a cell, whose left, right, top and bottom are given, as large as
    /// `em` and the cell allow.
    pub fn in_cell(
        text: &str,
        [left, right, top, bottom]: [f64; 4],
        em: f64,
        fonts: &Fonts,
    ) -> Self {
        /// Half the height of a capital, in ems.
        const MIDDLE: f64 = 0.365;
        const CLEARANCE: f64 = 0.05;
        let text = one_line(text);
        let width = right - left;
        let height = bottom - top;
        let shaped = fonts.shape(&text);
        let [first, last, foot, head] = ink_of(&shaped.0).unwrap_or_default();
        let em =
            em.min((1.0 - 2.0 * CLEARANCE) * (width / (last - first)).min(height / (head - foot)));
        // In a grid these are a floor, an arrow and a star.
        let middle = if matches!(&text[..], "." | "^" | "*") {
            f64::midpoint(foot, head)
        } else {
            MIDDLE
        };
        let baseline = (top + height / 2.0 + middle * em)
            .min(bottom - CLEARANCE * height + foot * em)
            .max(top + CLEARANCE * height + head * em);
        let start = left + (width - (first + last) * em) / 2.0;
        Self::at(
            text,
            shaped,
            (start, baseline),
            em,
            Rect::sized(right.ceil() as usize, bottom.ceil() as usize),
        )
    }

    /// `text` as a terminal sets it, in `room` that begins at `left`. What is too wide for that
    /// shrinks.
    pub fn on_baseline(
        text: &str,
        (left, baseline): Point,
        room: Point,
        em: f64,
        fonts: &Fonts,
    ) -> Self {
        let shaped = fonts.shape(text);
        let [first, last, ..] = ink_of(&shaped.0).unwrap_or_default();
        let em = em.min(room.0 / (last - first));
        let centered = (room.0 - shaped.1 * em) / 2.0;
        let start = centered.min(room.0 - last * em).max(-first * em);
        let frame = Rect::sized(room.0.ceil() as usize, room.1.ceil() as usize);
        Self::at(text.into(), shaped, (left + start, baseline), em, frame)
    }

    fn at(
        text: String,
        (glyphs, width): (Vec<Glyph>, f64),
        (left, baseline): Point,
        em: f64,
        frame: Rect,
    ) -> Self {
        let outline = |Glyph {
                           font,
                           id,
                           offset,
                           rise,
                           ..
                       }: &Glyph| {
            let mut outline =
                Outline::at((left + offset * em, baseline - rise * em), font.ems(1) * em);
            font.face()
                .outline_glyph(*id, &mut outline)
                .map(|_| outline)
        };
        let figure = Figure::new(frame, glyphs.iter().filter_map(outline).collect());
        Self {
            text,
            glyphs,
            left,
            width: width * em,
            baseline,
            em,
            is_turned: false,
            figure,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_stays_in_its_frame() {
        let frame = Rect {
            x: 50,
            y: 50,
            width: 400,
            height: 47,
        };
        let stacked = format!("a{}", "\u{301}".repeat(9));
        for text in [
            "Maze",
            "Ẩn ặ",
            "\n",
            "\u{200d}",
            &stacked,
            &"wide ".repeat(500),
            &"מבוך ".repeat(500),
        ] {
            for (x, y) in Lettering::centered(text, frame, 40.0, &Fonts::default())
                .figure
                .outlines
                .iter()
                .flat_map(Outline::points)
            {
                assert!(
                    (49.0..451.0).contains(&x) && (49.0..98.0).contains(&y),
                    "{text}: {x}, {y}"
                );
            }
        }
    }

    #[test]
    fn only_what_is_drawn_as_a_box_is_missing() {
        assert_eq!(
            Fonts::default().missing("迷路 ❤\u{fe0f} e\u{308}\t迷"),
            ['迷', '路']
        );
    }
}
