//! The colours of one output, which are fixed before any pixel is drawn.
//!
//! If all of them fit a palette, a pixel is one byte that indexes it. Otherwise a pixel is four
//! bytes of RGBA.

use rustc_hash::FxHashSet;

use super::Appearance;
use super::contrast::{Relighting, set_apart};
use super::layout::Paint;
use crate::model::{BACKGROUND, Color, Filter, INK, Mark, Plan, Tint};

/// Shades for the edges of letters. With two swatches they make a 16-colour palette.
const LETTER_SHADES: usize = 14;
/// With fewer shades than this between two colours, the edges of cell art look ragged.
const FEWEST_BLENDS: usize = 3;
/// The weight of each channel, in finding the colour that looks most like another.
pub(super) const LIKENESS: [u32; 4] = [3, 4, 2, 8];

/// Converts between colours and the bytes of an output's pixels, and holds the colours of its cells
/// and its text.
#[derive(Debug, Clone)]
pub struct ColorTable {
    /// The plan's swatches, recoloured.
    pub colors: Vec<Color>,
    /// What a pixel's byte stands for; `None` if pixels are RGBA. It starts with `colors`, unless
    /// there are `entries`.
    pub palette: Option<Vec<Color>>,
    /// If the palette is made of a painter's listed colours, the entry for each of its values.
    pub(super) entries: Option<Vec<u8>>,
    /// The filter for cells that are smaller than pixels, which the palette must suit.
    pub filter: Filter,
    /// The filter for larger cells, and for maps.
    pub enlarging_filter: Filter,
    /// Whether shaded cells must give each pixel all of their opacity or none.
    pub(super) is_dithered: bool,
    /// The colour of titles, captions and labels.
    pub pen: Color,
    /// The colour that `pen` has unless another is asked for. Faint marks are shades of it.
    pub(super) ink: Color,
    /// What unlit cells look like from far off.
    unlit: Color,
    /// Any change that the shading needed to stand out.
    relighting: Option<Relighting>,
    /// The palette's entries from the background to the pen.
    ramp: Vec<u8>,
    /// Whether any colour that is known before drawing is transparent, even in part.
    pub lists_alpha: bool,
    pub(super) opaque: bool,
}

/// The colours that drawings in cells, or strokes over them, add to a picture.
#[derive(Default)]
pub struct Shades {
    /// Colours that must be in the palette as they are.
    pub exact: Vec<Color>,
    /// The mean colour of the unlit cells' sprite.
    pub floor: Option<Color>,
    /// Pairs of colours that meet at smooth edges.
    pub blends: Vec<(Color, Color)>,
}

impl Shades {
    /// `steps` evenly spaced colours between the two of each blend.
    pub fn between(&self, steps: usize) -> impl Iterator<Item = Color> {
        let mixes = move |&(one, other): &(Color, Color)| {
            (1..=steps).map(move |step| one.mix(other, step as f64 / (steps + 1) as f64))
        };
        self.blends.iter().flat_map(mixes)
    }
}

impl ColorTable {
    /// `painted` are the colours of a painter that takes the place of the cells.
    pub fn new(
        plan: &Plan,
        appearance: &Appearance,
        filter: Filter,
        painted: Option<&[Color]>,
        lettered: bool,
    ) -> Self {
        let (mut colors, ink) = appearance.colors(plan);
        let is_ink_free = appearance.foreground.is_none() && !appearance.invert;
        let touching = plan.usual_style.touching.as_ref();
        let relighting = touching.and_then(|it| set_apart(&mut colors, it, is_ink_free));
        let background = colors[0];
        let lit = colors[1];
        let pen = appearance
            .text_color
            .map_or(ink, |color| color.over(background));
        let shades_to = |end: Color, steps: usize| {
            (1..=steps).map(move |step| background.mix(end, step as f64 / steps as f64))
        };
        let mut palette = colors.clone();
        let mut ramp = vec![BACKGROUND];
        let indexed = match filter {
            _ if plan.true_color || painted.is_some() => false,
            // Shapes are blended with whatever lies under them.
            _ if plan.has_layers || plan.plot.is_some() => false,
            _ if !plan.marks.iter().all(Mark::is_plain) => false,
            Filter::Area | Filter::Density => {
                palette.extend(shades_to(lit, 255).take(254));
                ramp.extend((2..=255).chain([INK]));
                colors.len() == 2 && (pen == lit || !lettered)
            }
            Filter::Nearest if lettered => {
                palette.extend(shades_to(pen, LETTER_SHADES));
                ramp.extend((colors.len()..palette.len()).map(|index| index as u8));
                true
            }
            Filter::Nearest => true,
        };
        let bar = plan
            .key
            .iter()
            .filter(|_| appearance.has_legend())
            .flat_map(|key| &key.bar)
            .flat_map(|bar| &bar.colors);
        for &shade in bar.clone() {
            let color = relit(shade, relighting);
            if !palette.contains(&color) {
                palette.push(color);
            }
        }
        let indexed = indexed && palette.len() <= 256;
        let lists_alpha = !colors
            .iter()
            .chain(bar)
            .chain(painted.unwrap_or_default())
            .chain([&pen])
            .all(|color| color.is_opaque());
        let opaque = !plan.true_color && !lists_alpha;
        Self {
            colors,
            palette: indexed.then_some(palette),
            entries: None,
            filter,
            enlarging_filter: filter,
            is_dithered: false,
            pen,
            ink,
            unlit: background,
            relighting,
            ramp,
            lists_alpha,
            opaque,
        }
    }

    /// A table with no palette, for RGBA pixels that may be of any colour.
    pub fn of_any_colors() -> Self {
        let unlit = Color::TRANSPARENT;
        let ink = Color::BLACK;
        let filter = Filter::Nearest;
        Self {
            colors: vec![unlit, ink],
            palette: None,
            entries: None,
            filter,
            enlarging_filter: filter,
            is_dithered: false,
            pen: ink,
            ink,
            unlit,
            relighting: None,
            ramp: Vec::new(),
            lists_alpha: true,
            opaque: false,
        }
    }

    /// Makes room for `shades` in the palette, or else gives the palette up. A GIF keeps an entry
    /// for transparency.
    pub(super) fn add(&mut self, shades: &Shades) {
        self.unlit = shades.floor.unwrap_or(self.unlit);
        let Some(mut palette) = self
            .palette
            .take()
            .filter(|_| self.filter == Filter::Nearest)
        else {
            return;
        };
        let mut seen: FxHashSet<Color> = palette.iter().copied().collect();
        palette.extend(
            shades
                .exact
                .iter()
                .chain(&shades.floor)
                .filter(|&&color| seen.insert(color)),
        );
        let blends: FxHashSet<_> = shades.blends.iter().collect();
        let steps =
            (255usize.saturating_sub(palette.len()) / blends.len().max(1)).min(LETTER_SHADES);
        if palette.len() < 256 && (steps >= FEWEST_BLENDS || blends.is_empty()) {
            palette.extend(shades.between(steps).filter(|&color| seen.insert(color)));
            self.palette = Some(palette);
        }
    }

    /// Whether the palette is in the order of a painter's values, as the shades of numbers are.
    pub fn lists_a_painters_colors(&self) -> bool {
        self.entries.is_some()
    }

    /// Bytes a pixel.
    pub fn depth(&self) -> usize {
        if self.palette.is_some() { 1 } else { 4 }
    }

    pub fn background(&self) -> Color {
        self.colors[usize::from(BACKGROUND)]
    }

    /// Whether no pixel can be transparent, even in part.
    pub fn is_opaque(&self) -> bool {
        self.opaque
    }

    /// The colour of one pixel of a band.
    pub fn color_of(&self, pixel: &[u8]) -> Color {
        match &self.palette {
            Some(palette) => palette[usize::from(pixel[0])],
            None => Color::rgba(pixel[0], pixel[1], pixel[2], pixel[3]),
        }
    }

    /// A row of a band as colours.
    pub fn colors_of<'a>(&'a self, row: &'a [u8]) -> impl Iterator<Item = Color> + 'a {
        row.chunks_exact(self.depth())
            .map(|pixel| self.color_of(pixel))
    }

    /// A row of `width` background pixels.
    pub(super) fn blank_row(&self, width: usize) -> Vec<u8> {
        if self.palette.is_some() {
            vec![BACKGROUND; width]
        } else {
            self.background().to_rgba().repeat(width)
        }
    }

    /// Draws on a background pixel with the pen, `coverage` 255ths of the way.
    pub(super) fn write(&self, pixel: &mut [u8], coverage: u8) {
        if self.palette.is_some() {
            pixel[0] = self.ramp[(usize::from(coverage) * (self.ramp.len() - 1) + 127) / 255];
        } else {
            pixel.copy_from_slice(
                &self
                    .background()
                    .mix(self.pen, f64::from(coverage) / 255.0)
                    .to_rgba(),
            );
        }
    }

    /// Lays `color` over a pixel of any colour.
    pub(super) fn blend(&self, pixel: &mut [u8], color: Color) {
        let blended = color.over(self.color_of(pixel));
        pixel.copy_from_slice(&self.pixel_of(blended));
    }

    pub(super) fn color_for(&self, paint: Paint) -> Color {
        match paint {
            Paint::Pen => self.pen,
            Paint::Color(color) => color,
            Paint::Shade(shade) => relit(shade, self.relighting),
            Paint::Swatch(0, _) => self.unlit,
            Paint::Swatch(swatch, color) => self.colors.get(swatch).copied().unwrap_or(color),
            Paint::Line(swatch, color) => {
                let own =
                    swatch.map_or(color, |swatch| self.color_for(Paint::Swatch(swatch, color)));
                own.legible_on(self.background())
            }
        }
    }

    /// The pixel that is nearest to `color`.
    pub(super) fn pixel_of(&self, color: Color) -> Vec<u8> {
        match &self.palette {
            Some(palette) => vec![nearest(palette, color)],
            None => color.to_rgba().into(),
        }
    }

    /// What to average for each cell value, under the area filter.
    pub(super) fn tints(&self) -> Vec<Tint> {
        match self.palette {
            Some(_) => vec![Tint::default(), Tint([255.0; 4])],
            None => self.colors.iter().map(|&color| color.into()).collect(),
        }
    }

    /// Means of [`ColorTable::tints`] as pixels. Whatever is in a pixel shifts it by at least one
    /// shade, however small.
    pub(super) fn pixels_from(&self, means: &[Tint]) -> Vec<u8> {
        let rounded = |mean: f64, blank: f64| {
            /// Below this, a difference is the noise of summing floats.
            const TRACE: f64 = 1e-9;
            // The nudge settles exact halves the same way, in whatever order the cells were summed.
            let nearest = (mean + 0.5 + TRACE).floor();
            if nearest == blank && (mean - blank).abs() > TRACE {
                blank + (mean - blank).signum()
            } else {
                nearest
            }
        };
        if self.palette.is_some() {
            let shade = |mean: f64| {
                if mean < 128.0 {
                    rounded(mean, 0.0)
                } else {
                    rounded(mean, 255.0)
                }
            };
            return means
                .iter()
                .map(|mean| self.ramp[shade(mean.0[0]).clamp(0.0, 255.0) as usize])
                .collect();
        }
        let blank = Tint::from(self.background());
        let pixel = |mean: &Tint| match self.is_opaque() {
            true => std::array::from_fn(|channel| rounded(mean.0[channel], blank.0[channel]) as u8),
            false if blank.0[3] == 0.0 && mean.0[3] > 1e-9 => {
                Color::from(*mean * (1.0 / mean.0[3]).max(1.0)).to_rgba()
            }
            false => Color::from(*mean).to_rgba(),
        };
        means.iter().flat_map(pixel).collect()
    }
}

fn relit(shade: Color, relighting: Option<Relighting>) -> Color {
    relighting.map_or(shade, |relighting| relighting.apply(shade))
}

/// The place in `palette` of the colour that looks most like `color`.
pub(super) fn nearest(palette: &[Color], color: Color) -> u8 {
    palette
        .iter()
        .enumerate()
        .min_by_key(|(_, other)| other.gap(color, LIKENESS))
        .map_or(0, |(index, _)| index as u8)
}
