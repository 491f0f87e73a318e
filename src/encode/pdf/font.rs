//! The built-in font, cut down to the glyphs in use.
//!
//! Each pair of a glyph and the text that it stands for has a code of its own. So copying gives back what was typed,
//! even where the font lacks it and draws a box.

use std::hash::BuildHasher;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str};
use rustc_hash::{FxBuildHasher, FxHashMap};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

use super::file::{Deflated, File};
use crate::model::Result;
use crate::render::{FONT, Glyph, Lettering, ems, font_file};

/// What a page's resources call the font.
pub const NAME: Name = Name(b"F");
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub struct Font {
    /// By code, from 1.
    glyphs: Vec<(GlyphId, String)>,
    codes: FxHashMap<(GlyphId, String), u16>,
}

/// PDF measures a font in thousandths of an em.
fn thousandths(units: impl Into<f64>) -> f32 {
    (1000.0 * ems(units)) as f32
}

fn advance(id: GlyphId) -> f32 {
    thousandths(FONT.glyph_hor_advance(id).unwrap_or(0))
}

impl Font {
    /// Shows `line` on a page whose y points down.
    pub fn show(&mut self, line: &Lettering, content: &mut Content) {
        content.begin_text().set_font(NAME, 1.0);
        for level in line.glyphs.chunk_by(|a, b| a.rise == b.rise) {
            let (x, y) = (line.left + level[0].offset * line.em, line.baseline - level[0].rise * line.em);
            content.set_text_matrix([line.em, 0.0, 0.0, -line.em, x, y].map(|number| number as f32));
            let mut shown = content.show_positioned();
            let mut items = shown.items();
            for (index, glyph) in level.iter().enumerate() {
                items.show(Str(&self.code(glyph).to_be_bytes()));
                let kerning = |next: &Glyph| advance(glyph.id) - (1000.0 * (next.offset - glyph.offset)) as f32;
                if let Some(kerning) = level.get(index + 1).map(kerning).filter(|kerning| kerning.abs() > 0.01) {
                    items.adjust(kerning);
                }
            }
        }
        content.end_text();
    }

    fn code(&mut self, glyph: &Glyph) -> u16 {
        *self.codes.entry((glyph.id, glyph.text.clone())).or_insert_with_key(|key| {
            self.glyphs.push(key.clone());
            u16::try_from(self.glyphs.len()).unwrap_or(0)
        })
    }

    /// `None` if nothing was shown.
    pub fn embed(&self, file: &mut File) -> Result<Option<Ref>> {
        if self.glyphs.is_empty() {
            return Ok(None);
        }
        let mut kept = GlyphRemapper::new();
        let mut glyph_map = vec![0, 0];
        let mut text_map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (code, (id, text)) in (1..=u16::MAX).zip(&self.glyphs) {
            glyph_map.extend(kept.remap(id.0).to_be_bytes());
            text_map.pair_with_multiple(code, if text.is_empty() { "\u{200b}" } else { text }.chars());
        }
        let subset = subsetter::subset(font_file(), 0, &kept).expect("the built-in font is sound");
        // A subset's name starts with six capitals that tell it from other subsets.
        let hash = FxBuildHasher.hash_one(&subset).to_be_bytes();
        let name: Vec<u8> = hash[..6].iter().map(|byte| b'A' + byte % 26).chain(*b"+DejaVuSans").collect();

        let deflated = Deflated::of(&subset);
        let program = file.add(|chunk, id| {
            chunk.stream(id, &deflated.0).filter(Filter::FlateDecode).pair(Name(b"Length1"), subset.len() as i32);
        })?;
        let descriptor = file.add(|chunk, id| {
            let bounds = FONT.global_bounding_box();
            let [x1, y1, x2, y2] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
            let capital = FONT.glyph_index('H').and_then(|id| FONT.glyph_bounding_box(id)).unwrap_or(bounds);
            let mut descriptor = chunk.font_descriptor(id);
            descriptor.name(Name(&name)).flags(FontFlags::SYMBOLIC).bbox(Rect { x1, y1, x2, y2 }).italic_angle(0.0);
            descriptor.ascent(thousandths(FONT.ascender())).descent(thousandths(FONT.descender()));
            descriptor.cap_height(thousandths(capital.y_max)).stem_v(95.0).font_file2(program);
        })?;
        let glyph_map = file.add_stream(&Deflated::of(&glyph_map))?;
        let text_map = file.add_stream(&Deflated::of(&text_map.finish()))?;
        let descendant = file.add(|chunk, id| {
            let mut font = chunk.cid_font(id);
            font.subtype(CidFontType::Type2).base_font(Name(&name)).system_info(IDENTITY);
            font.font_descriptor(descriptor).cid_to_gid_map_stream(glyph_map);
            font.widths().consecutive(1, self.glyphs.iter().map(|&(id, _)| advance(id)));
        })?;
        let font = file.add(|chunk, id| {
            let mut font = chunk.type0_font(id);
            font.base_font(Name(&name)).encoding_predefined(Name(b"Identity-H"));
            font.descendant_font(descendant).to_unicode(text_map);
        })?;
        Ok(Some(font))
    }
}
