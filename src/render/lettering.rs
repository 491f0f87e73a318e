//! One line of text in the built-in font, DejaVu Sans, so that it looks the same everywhere.

use std::sync::{LazyLock, OnceLock};

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::model::Rect;

pub static FONT: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is sound"));

/// How far letters reach above the baseline, and below it, in ems.
const ASCENT: f64 = 0.93;
const DESCENT: f64 = 0.24;
/// The height of a line, in ems.
pub const LINE: f64 = ASCENT + DESCENT;

/// Text at its place on a page, in pixels.
#[derive(Debug)]
pub struct Lettering {
    pub glyphs: Vec<Glyph>,
    pub left: f64,
    pub baseline: f64,
    pub em: f64,
    /// Nothing is drawn outside this.
    pub frame: Rect,
    coverage: OnceLock<Vec<(Rect, Vec<u8>)>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Glyph {
    pub character: char,
    pub id: GlyphId,
    /// From the left of the line, in ems.
    pub offset: f64,
}

/// The glyphs of `text`, and their width in ems.
fn shape(text: &str) -> (Vec<Glyph>, f64) {
    let units = f64::from(FONT.units_per_em());
    let kerning =
        |left, right| FONT.tables().kern?.subtables.into_iter().find_map(|table| table.glyphs_kerning(left, right));
    let mut glyphs: Vec<Glyph> = Vec::new();
    let mut width = 0.0;
    for character in printable(text) {
        let id = FONT.glyph_index(character).unwrap_or_default();
        width += glyphs.last().and_then(|before| kerning(before.id, id)).map_or(0.0, f64::from) / units;
        glyphs.push(Glyph { character, id, offset: width });
        width += f64::from(FONT.glyph_hor_advance(id).unwrap_or(0)) / units;
    }
    (glyphs, width)
}

fn printable(text: &str) -> impl Iterator<Item = char> {
    text.trim().chars().map(|character| if character.is_control() { ' ' } else { character })
}

/// The width of `text` in ems.
pub fn width_of(text: &str) -> f64 {
    shape(text).1
}

/// The characters of `text` that the font lacks, each once.
pub fn missing_from_font(text: &str) -> Vec<char> {
    let mut missing: Vec<char> = printable(text).filter(|&character| FONT.glyph_index(character).is_none()).collect();
    missing.sort_unstable();
    missing.dedup();
    missing
}

impl Lettering {
    /// `text` centred in `frame`, as large as `em` and the frame allow. What would be too small to read is cut short.
    pub fn centered(text: &str, frame: Rect, em: f64) -> Self {
        let smallest = (em / 4.0).max(7.0).min(em);
        let room = frame.width as f64 / smallest;
        let (mut glyphs, mut width) = shape(text);
        if width > room {
            let kept = glyphs.iter().skip(1).take_while(|next| next.offset + 1.0 <= room).count();
            (glyphs, width) = shape(&printable(text).take(kept).chain(['…']).collect::<String>());
        }
        let em = em.min(frame.width as f64 / width);
        let left = frame.x as f64 + (frame.width as f64 - width * em) / 2.0;
        let baseline = (frame.y as f64 + (frame.height as f64 - LINE * em) / 2.0 + ASCENT * em).round();
        Self { glyphs, left, baseline, em, frame, coverage: OnceLock::new() }
    }

    /// Each glyph's rectangle, and how much of each of its pixels is inked.
    pub fn coverage(&self) -> &[(Rect, Vec<u8>)] {
        self.coverage.get_or_init(|| self.glyphs.iter().filter_map(|glyph| self.rasterize(glyph)).collect())
    }

    fn rasterize(&self, glyph: &Glyph) -> Option<(Rect, Vec<u8>)> {
        let bounds = FONT.glyph_bounding_box(glyph.id)?;
        let (scale, origin) = (self.em / f64::from(FONT.units_per_em()), self.left + glyph.offset * self.em);
        let left = (origin + f64::from(bounds.x_min) * scale).floor() - 1.0;
        let top = (self.baseline - f64::from(bounds.y_max) * scale).floor() - 1.0;
        let side = |units: i16| (f64::from(units) * scale) as usize + 4;
        let (width, height) = (side(bounds.width()), side(bounds.height()));
        let mut pen = Pen {
            raster: Rasterizer::new(width, height),
            origin: point((origin - left) as f32, (self.baseline - top) as f32),
            scale: scale as f32,
            start: Point::default(),
            last: Point::default(),
        };
        FONT.outline_glyph(glyph.id, &mut pen)?;
        let (skip_x, skip_y) = ((-left).max(0.0) as usize, (-top).max(0.0) as usize);
        let on_page = Rect {
            x: left as usize,
            y: top as usize,
            width: width.checked_sub(skip_x)?,
            height: height.checked_sub(skip_y)?,
        };
        let rect = on_page.intersection(self.frame)?;
        let (first_x, first_y) = (skip_x + rect.x - on_page.x, skip_y + rect.y - on_page.y);
        let mut coverage = Vec::with_capacity(rect.area());
        pen.raster.for_each_pixel_2d(|x, y, inked| {
            if (first_x..first_x + rect.width).contains(&(x as usize))
                && (first_y..first_y + rect.height).contains(&(y as usize))
            {
                coverage.push((inked * 255.0 + 0.5) as u8);
            }
        });
        Some((rect, coverage))
    }
}

/// Traces a glyph's outline, whose y points up, into a raster, whose y points down.
struct Pen {
    raster: Rasterizer,
    origin: Point,
    scale: f32,
    start: Point,
    last: Point,
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> Point {
        point(self.origin.x + x * self.scale, self.origin.y - y * self.scale)
    }

    /// Moves to (`x`, `y`), and gives where the pen was and now is.
    fn advance(&mut self, x: f32, y: f32) -> (Point, Point) {
        let to = self.place(x, y);
        (std::mem::replace(&mut self.last, to), to)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = self.advance(x, y).1;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (from, to) = self.advance(x, y);
        self.raster.draw_line(from, to);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (from, to) = self.advance(x, y);
        self.raster.draw_quad(from, self.place(x1, y1), to);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (from, to) = self.advance(x, y);
        self.raster.draw_cubic(from, self.place(x1, y1), self.place(x2, y2), to);
    }

    fn close(&mut self) {
        self.raster.draw_line(self.last, self.start);
    }
}
