//! From characters to glyphs in a row: kerned, with accents in place, Arabic joined, and
//! right-to-left runs turned.

use rustybuzz::{BufferClusterLevel, BufferFlags, Direction, GlyphBuffer, UnicodeBuffer, script};
use ttf_parser::GlyphId;
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::font::{Font, SANS};

/// One shape from a font, placed in a line of text.
#[derive(Debug, Clone)]
pub struct Glyph {
    pub font: Font,
    /// Its number in the font. This is 0, which draws a box, for a character that the font lacks.
    pub id: GlyphId,
    /// The characters that it stands for.
    pub text: String,
    /// From the left of the line, in ems.
    pub offset: f64,
    /// Above the baseline, in ems.
    pub rise: f64,
}

/// Fonts in the order in which they are tried. After them comes DejaVu Sans.
#[derive(Debug, Clone, Default)]
pub struct Fonts(Vec<Font>);

impl Fonts {
    pub fn preferring(fonts: impl IntoIterator<Item = Font>) -> Self {
        Self(fonts.into_iter().collect())
    }

    /// The glyphs of one line from left to right, and their width in ems.
    pub fn shape(&self, line: &str) -> (Vec<Glyph>, f64) {
        let mut glyphs = Vec::new();
        let mut width = 0.0;
        if line.is_empty() {
            return (glyphs, width);
        }
        let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
        for run in runs {
            let is_turned = levels[run.start].is_rtl();
            let mut stretches = self.stretches(&line[run]);
            if is_turned {
                stretches.reverse();
            }
            for (font, text) in stretches {
                let direction = if is_turned {
                    Direction::RightToLeft
                } else {
                    Direction::LeftToRight
                };
                append(
                    font,
                    text,
                    &shape_run(font, text, direction),
                    &mut glyphs,
                    &mut width,
                );
            }
        }
        (glyphs, width.max(0.0))
    }

    /// `run` cut wherever the font changes.
    fn stretches<'a>(&'a self, run: &'a str) -> Vec<(&'a Font, &'a str)> {
        let font_for = |letter: &str| {
            self.0
                .iter()
                .find(|font| letter.starts_with(|it| font.has(it)))
                .unwrap_or(&SANS)
        };
        let letters: Vec<(&Font, usize)> = run
            .graphemes(true)
            .map(|it| (font_for(it), it.len()))
            .collect();
        let mut rest = run;
        let cut = |alike: &[(&'a Font, usize)]| {
            let stretch;
            (stretch, rest) = rest.split_at(alike.iter().map(|(_, length)| length).sum());
            (alike[0].0, stretch)
        };
        letters
            .chunk_by(|one, other| one.0 == other.0)
            .map(cut)
            .collect()
    }
}

fn append(font: &Font, text: &str, shaped: &GlyphBuffer, glyphs: &mut Vec<Glyph>, width: &mut f64) {
    let mut starts: Vec<usize> = shaped
        .glyph_infos()
        .iter()
        .map(|info| info.cluster as usize)
        .collect();
    starts.sort_unstable();
    let mut previous = None;
    for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        let start = info.cluster as usize;
        let end = starts
            .get(starts.partition_point(|&other| other <= start))
            .copied()
            .unwrap_or(text.len());
        glyphs.push(Glyph {
            font: font.clone(),
            id: GlyphId(info.glyph_id as u16),
            text: if previous.replace(start) == Some(start) {
                String::new()
            } else {
                text[start..end].into()
            },
            offset: *width + font.ems(place.x_offset),
            rise: font.ems(place.y_offset),
        });
        *width += font.ems(place.x_advance);
    }
}

fn shape_run(font: &Font, run: &str, direction: Direction) -> GlyphBuffer {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(run);
    buffer.set_direction(direction);
    buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
    buffer.set_cluster_level(BufferClusterLevel::MonotoneCharacters);
    buffer.guess_segment_properties();
    if direction == Direction::LeftToRight
        && [script::LATIN, script::UNKNOWN].contains(&buffer.script())
    {
        buffer.set_script(script::LATIN);
        rustybuzz::shape_with_plan(font.face(), &font.parsed().latin, buffer)
    } else {
        rustybuzz::shape(font.face(), &[], buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::lettering::font::MONO;

    fn shape(line: &str) -> (Vec<Glyph>, f64) {
        Fonts::default().shape(line)
    }

    fn ids(line: &str) -> Vec<GlyphId> {
        shape(line).0.iter().map(|glyph| glyph.id).collect()
    }

    fn plain_ids(line: &str) -> Vec<GlyphId> {
        line.chars()
            .map(|character| SANS.face().glyph_index(character).unwrap())
            .collect()
    }

    #[test]
    fn accents_compose_and_joiners_vanish() {
        assert_eq!(ids("Zoe\u{308}"), plain_ids("Zoë"));
        assert_eq!(ids("❤\u{fe0f}\u{200d}"), plain_ids("❤"));
        assert_eq!(shape("Zoe\u{308}").0[2].text, "e\u{308}");
    }

    #[test]
    fn right_to_left_runs_are_turned_and_arabic_is_joined() {
        assert_eq!(ids("a מבוך 12"), plain_ids("a 12 ךובמ"));
        assert_eq!(ids("(אב)"), plain_ids("(בא)"));
        assert_eq!(ids("بيت"), plain_ids("\u{fe96}\u{fef4}\u{fe91}"));
    }

    #[test]
    fn pairs_are_kerned() {
        assert!(shape("AV").1 < shape("A").1 + shape("V").1);
    }

    #[test]
    fn each_letter_takes_the_first_font_that_has_it() {
        let glyphs = Fonts::preferring([MONO.clone()]).shape("a אב ☃").0;
        assert_eq!(
            glyphs
                .iter()
                .map(|glyph| &glyph.text[..])
                .collect::<String>(),
            "a בא ☃"
        );
        assert_eq!(
            glyphs
                .iter()
                .map(|glyph| glyph.font == *MONO)
                .collect::<Vec<_>>(),
            [true, true, false, false, true, true]
        );
    }
}
