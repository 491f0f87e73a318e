//! Fonts: the faces that are built in, so that text looks the same everywhere, and users' own.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock};

use rustybuzz::{Direction, Face, ShapePlan, script};
use ttf_parser::GlyphId;

use crate::model::{Error, Result, byte_size};

pub static SANS: LazyLock<Font> = LazyLock::new(|| Font::built_in(dejavu::sans::regular()));
pub static BOLD: LazyLock<Font> = LazyLock::new(|| Font::built_in(dejavu::sans::bold()));
pub static SERIF: LazyLock<Font> = LazyLock::new(|| Font::built_in(dejavu::serif::regular()));
pub static ITALIC: LazyLock<Font> = LazyLock::new(|| Font::built_in(dejavu::serif::italic()));
pub static MONO: LazyLock<Font> = LazyLock::new(|| Font::built_in(dejavu::sans_mono::bold()));
pub static PLAIN_MONO: LazyLock<Font> =
    LazyLock::new(|| Font::built_in(dejavu::sans_mono::regular()));
pub static EMOJI: LazyLock<Font> =
    LazyLock::new(|| Font::built_in(epaint_default_fonts::NOTO_EMOJI_REGULAR));

/// A font's tables, borrowed from the bytes of its file, and a plan for shaping Latin text in it.
pub struct Parsed<'a> {
    pub face: Face<'a>,
    /// The plan is kept because making one costs far more than shaping a label, and a frame of Life
    /// has hundreds of labels.
    pub latin: ShapePlan,
}

self_cell::self_cell!(
    struct Loaded {
        owner: Cow<'static, [u8]>,
        #[covariant]
        dependent: Parsed,
    }
);

/// A loaded TrueType or OpenType font. It is cheap to clone, and equal only to its clones.
#[derive(Clone)]
pub struct Font(Arc<Loaded>);

impl Font {
    pub const MOST_BYTES: u64 = 64 << 20;

    /// Parses a font file. Of a collection, it takes the first font.
    pub fn new(file: Cow<'static, [u8]>) -> Result<Self> {
        if file.len() as u64 > Self::MOST_BYTES {
            return Err(Error::limit(format!(
                "the font is past the limit of {}",
                byte_size(Self::MOST_BYTES.into())
            )));
        }
        let loaded = Loaded::try_new(file, |file| {
            let face = ttf_parser::Face::parse(file, 0).map_err(|fault| {
                Error::input(format!(
                    "this is not a sound TrueType or OpenType font ({fault})"
                ))
                .remedy("give a .ttf or an .otf")
            })?;
            let tables = face.tables();
            if tables.cmap.is_none()
                || tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none()
            {
                return Err(Error::input(
                    "the font has no outlines of letters; it may be cut short, or hold only \
                     pictures",
                ));
            }
            let face = Face::from_face(face);
            Ok(Parsed {
                latin: ShapePlan::new(
                    &face,
                    Direction::LeftToRight,
                    Some(script::LATIN),
                    None,
                    &[],
                ),
                face,
            })
        })?;
        Ok(Self(Arc::new(loaded)))
    }

    fn built_in(file: &'static [u8]) -> Self {
        Self::new(file.into()).expect("the built-in fonts are sound")
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.0.borrow_owner(), Cow::Borrowed(_))
    }

    pub fn file(&self) -> &[u8] {
        self.0.borrow_owner()
    }

    pub fn parsed(&self) -> &Parsed<'_> {
        self.0.borrow_dependent()
    }

    pub fn face(&self) -> &Face<'_> {
        &self.parsed().face
    }

    /// A length in the font's own units, in ems.
    pub fn ems(&self, units: impl Into<f64>) -> f64 {
        units.into() / f64::from(self.face().units_per_em())
    }

    /// Left, right, bottom and top of a glyph's ink, in ems. `None` if it has none.
    pub fn bounds(&self, id: GlyphId) -> Option<[f64; 4]> {
        let bounds = self.face().glyph_bounding_box(id)?;
        Some([bounds.x_min, bounds.x_max, bounds.y_min, bounds.y_max].map(|edge| self.ems(edge)))
    }

    /// Whether it has something to show for `character`.
    pub fn has(&self, character: char) -> bool {
        self.face()
            .glyph_index(character)
            .is_some_and(|id| character.is_whitespace() || self.bounds(id).is_some())
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}
