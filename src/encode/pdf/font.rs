//! Sets text in a PDF, and embeds the built-in fonts, cut down to the glyphs in use.
//!
//! Each pair of a glyph and the text that it stands for has a code of its own. So copying gives
//! back what was typed, even where the font lacks it and draws a box. Text in any other font is
//! drawn as outlines, with unseen boxes over them that stand for it, so no user's font is ever
//! copied into a file.

use std::hash::BuildHasher;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, TextRenderingMode, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str};
use rustc_hash::{FxBuildHasher, FxHashMap};
use subsetter::GlyphRemapper;
use ttf_parser::{GlyphId, name_id};

use super::file::{Deflated, File};
use super::paint;
use crate::model::Result;
use crate::render::{Font, Glyph, Lettering, SANS};

const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

/// Writes text into a PDF's pages, and records the glyphs that it uses so that only those are
/// embedded.
#[derive(Default)]
pub struct Fonts {
    subsets: Vec<Subset>,
}

struct Subset {
    font: Font,
    /// The glyphs in use, by code, from 1.
    glyphs: Vec<CodedGlyph>,
    codes: FxHashMap<(GlyphId, String), u16>,
}

struct CodedGlyph {
    id: GlyphId,
    /// What copying it gives.
    text: String,
    advance: f32,
}

/// What a page's resources call a subset.
fn resource_name(subset: usize) -> String {
    format!("F{subset}")
}

/// The advance of a glyph in thousandths of an em, as PDF measures fonts.
fn advance(Glyph { font, id, .. }: &Glyph) -> f32 {
    (1000.0 * font.ems(font.face().glyph_hor_advance(*id).unwrap_or(0))) as f32
}

impl Fonts {
    /// Shows `line` on a page whose y points down.
    pub fn show(&mut self, line: &Lettering, content: &mut Content) {
        if line.glyphs.iter().all(|glyph| glyph.font.is_built_in()) {
            return self.set(line, content);
        }
        paint::figure(content, &line.figure);
        self.mention(line, content);
    }

    /// Sets `line` unseen, to be selected and searched for.
    pub fn mention(&mut self, line: &Lettering, content: &mut Content) {
        self.set(
            line,
            content
                .save_state()
                .set_text_rendering_mode(TextRenderingMode::Invisible),
        );
        content.restore_state();
    }

    fn set(&mut self, line: &Lettering, content: &mut Content) {
        content.begin_text();
        for level in line
            .glyphs
            .chunk_by(|a, b| a.rise == b.rise && a.font == b.font)
        {
            let place = self.place_of(if level[0].font.is_built_in() {
                &level[0].font
            } else {
                &SANS
            });
            content.set_font(Name(resource_name(place).as_bytes()), 1.0);
            let (x, y) = line.point_at(level[0].offset, level[0].rise);
            let matrix = match line.is_turned {
                true => [0.0, -line.em, -line.em, 0.0, x, y],
                false => [line.em, 0.0, 0.0, -line.em, x, y],
            };
            content.set_text_matrix(matrix.map(|number| number as f32));
            let mut shown = content.show_positioned();
            let mut items = shown.items();
            for (index, glyph) in level.iter().enumerate() {
                let (code, advance) = self.subsets[place].code(glyph);
                items.show(Str(&code.to_be_bytes()));
                let kerning =
                    |next: &Glyph| advance - (1000.0 * (next.offset - glyph.offset)) as f32;
                if let Some(kerning) = level
                    .get(index + 1)
                    .map(kerning)
                    .filter(|kerning| kerning.abs() > 0.01)
                {
                    items.adjust(kerning);
                }
            }
        }
        content.end_text();
    }

    fn place_of(&mut self, font: &Font) -> usize {
        if let Some(place) = self.subsets.iter().position(|it| it.font == *font) {
            return place;
        }
        self.subsets.push(Subset {
            font: font.clone(),
            glyphs: Vec::new(),
            codes: FxHashMap::default(),
        });
        self.subsets.len() - 1
    }

    /// Each font that was shown, with its name in resources.
    pub fn embed(&self, file: &mut File) -> Result<Vec<(String, Ref)>> {
        self.subsets
            .iter()
            .enumerate()
            .map(|(place, subset)| Ok((resource_name(place), subset.embed(file)?)))
            .collect()
    }
}

impl Subset {
    /// The code for `glyph`, and the width that the file gives that code.
    fn code(&mut self, glyph: &Glyph) -> (u16, f32) {
        let id = if glyph.font == self.font {
            glyph.id
        } else {
            GlyphId(0)
        };
        let add = || {
            self.glyphs.push(CodedGlyph {
                id,
                text: glyph.text.clone(),
                advance: advance(glyph),
            });
            u16::try_from(self.glyphs.len()).unwrap_or(0)
        };
        match *self
            .codes
            .entry((id, glyph.text.clone()))
            .or_insert_with(add)
        {
            0 => (0, 0.0),
            code => (code, self.glyphs[usize::from(code) - 1].advance),
        }
    }

    /// The font's name behind six capitals, which tell this `subset` from others.
    fn name(&self, subset: &[u8]) -> Vec<u8> {
        let hash = FxBuildHasher.hash_one(subset).to_be_bytes();
        let mut name: Vec<u8> = hash[..6].iter().map(|byte| b'A' + byte % 26).collect();
        name.push(b'+');
        let face = self.font.face();
        let own = face
            .names()
            .into_iter()
            .filter(|name| name.name_id == name_id::POST_SCRIPT_NAME)
            .find_map(|name| name.to_string());
        name.extend(own.unwrap_or_default().bytes());
        name
    }

    /// Embeds the font file `subset`, and the descriptor that holds its metrics.
    fn embed_descriptor(&self, subset: &[u8], name: &[u8], file: &mut File) -> Result<Ref> {
        let face = self.font.face();
        let thousandths = |units: i16| (1000.0 * self.font.ems(units)) as f32;
        let deflated = Deflated::of(subset);
        let program = file.add(|chunk, id| {
            chunk
                .stream(id, &deflated.0)
                .filter(Filter::FlateDecode)
                .pair(Name(b"Length1"), subset.len() as i32);
        })?;
        file.add(|chunk, id| {
            let bounds = face.global_bounding_box();
            let [x1, y1, x2, y2] =
                [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
            let capital = face
                .glyph_index('H')
                .and_then(|id| face.glyph_bounding_box(id))
                .unwrap_or(bounds);
            let mut descriptor = chunk.font_descriptor(id);
            descriptor
                .name(Name(name))
                .flags(FontFlags::SYMBOLIC)
                .bbox(Rect { x1, y1, x2, y2 })
                .italic_angle(0.0);
            descriptor
                .ascent(thousandths(face.ascender()))
                .descent(thousandths(face.descender()));
            descriptor
                .cap_height(thousandths(capital.y_max))
                .stem_v(95.0)
                .font_file2(program);
        })
    }

    fn embed(&self, file: &mut File) -> Result<Ref> {
        let mut kept = GlyphRemapper::new();
        let mut glyph_map = vec![0, 0];
        let mut text_map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (code, glyph) in (1..=u16::MAX).zip(&self.glyphs) {
            glyph_map.extend(kept.remap(glyph.id.0).to_be_bytes());
            let text = match glyph.text.as_str() {
                "" => "\u{200b}",
                text => text,
            };
            text_map.pair_with_multiple(code, text.chars());
        }
        let subset =
            subsetter::subset(self.font.file(), 0, &kept).expect("the built-in fonts are sound");
        let name = self.name(&subset);
        let descriptor = self.embed_descriptor(&subset, &name, file)?;
        let glyph_map = file.add_stream(&Deflated::of(&glyph_map))?;
        let text_map = file.add_stream(&Deflated::of(&text_map.finish()))?;
        let descendant = file.add(|chunk, id| {
            let mut font = chunk.cid_font(id);
            font.subtype(CidFontType::Type2)
                .base_font(Name(&name))
                .system_info(IDENTITY);
            font.font_descriptor(descriptor)
                .cid_to_gid_map_stream(glyph_map);
            font.widths()
                .consecutive(1, self.glyphs.iter().map(|glyph| glyph.advance));
        })?;
        file.add(|chunk, id| {
            let mut font = chunk.type0_font(id);
            font.base_font(Name(&name))
                .encoding_predefined(Name(b"Identity-H"));
            font.descendant_font(descendant).to_unicode(text_map);
        })
    }
}
