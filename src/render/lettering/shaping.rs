//! From characters to glyphs in a row: kerned, with accents in place, Arabic joined, and right-to-left runs turned.

use std::sync::LazyLock;

use rustybuzz::{BufferClusterLevel, BufferFlags, Direction, Face, GlyphBuffer, ShapePlan, UnicodeBuffer, script};
use ttf_parser::GlyphId;
use unicode_bidi::ParagraphBidiInfo;

pub static FONT: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::from_slice(font_file(), 0).expect("the built-in font is sound"));

pub fn font_file() -> &'static [u8] {
    dejavu::sans::regular()
}

/// A length in the font's own units, in ems.
pub fn ems(units: impl Into<f64>) -> f64 {
    units.into() / f64::from(FONT.units_per_em())
}

#[derive(Debug, Clone)]
pub struct Glyph {
    /// 0, a box, for what the font lacks.
    pub id: GlyphId,
    /// The characters that it stands for.
    pub text: String,
    /// From the left of the line, in ems.
    pub offset: f64,
    /// Above the baseline, in ems.
    pub rise: f64,
}

/// The glyphs of one line from left to right, and their width in ems.
pub fn shape(line: &str) -> (Vec<Glyph>, f64) {
    let (mut glyphs, mut width) = (Vec::new(), 0.0);
    if line.is_empty() {
        return (glyphs, width);
    }
    let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    for run in runs {
        let (direction, run) =
            (if levels[run.start].is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight }, &line[run]);
        let shaped = shape_run(run, direction);
        let mut starts: Vec<usize> = shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        starts.sort_unstable();
        let mut previous = None;
        for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            let end = starts.get(starts.partition_point(|&other| other <= start)).copied().unwrap_or(run.len());
            glyphs.push(Glyph {
                id: GlyphId(info.glyph_id as u16),
                text: if previous.replace(start) == Some(start) { String::new() } else { run[start..end].into() },
                offset: width + ems(place.x_offset),
                rise: ems(place.y_offset),
            });
            width += ems(place.x_advance);
        }
    }
    (glyphs, width)
}

fn shape_run(run: &str, direction: Direction) -> GlyphBuffer {
    // Planning costs far more than shaping a label, and a frame of Life has hundreds.
    static LATIN: LazyLock<ShapePlan> =
        LazyLock::new(|| ShapePlan::new(&FONT, Direction::LeftToRight, Some(script::LATIN), None, &[]));
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(run);
    buffer.set_direction(direction);
    buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
    buffer.set_cluster_level(BufferClusterLevel::MonotoneCharacters);
    buffer.guess_segment_properties();
    if direction == Direction::LeftToRight && [script::LATIN, script::UNKNOWN].contains(&buffer.script()) {
        buffer.set_script(script::LATIN);
        rustybuzz::shape_with_plan(&FONT, &LATIN, buffer)
    } else {
        rustybuzz::shape(&FONT, &[], buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(line: &str) -> Vec<GlyphId> {
        shape(line).0.iter().map(|glyph| glyph.id).collect()
    }

    fn plain_ids(line: &str) -> Vec<GlyphId> {
        line.chars().map(|character| FONT.glyph_index(character).unwrap()).collect()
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
}
