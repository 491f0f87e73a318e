//! Cells that are more than flat squares: a grid, round cells and dots, glyphs, sprites, and a
//! screen's [print](mod@print).
//!
//! A cell's value gives it a [`Look`]. With what its neighbours do to that, it is a
//! [`Motif`], and few motifs make up a picture. Each is drawn once for a size and copied wherever
//! it recurs: as a [tile] of pixels, or as a [stamp](stamps) in the vector formats.

mod advice;
mod drawing;
mod look;
mod print;
pub mod stamps;
mod strokes;
pub mod style;
mod survey;
mod tile;
pub mod tiling;

use rustc_hash::FxHashSet;

pub use self::drawing::{Drawing, Layer};
use self::drawing::{Metrics, Motif};
pub use self::look::Selectors;
use self::look::{Look, Manner, Styler};
use self::print::Typewriter;
use self::style::SMALLEST_CELL;
pub use self::style::{CellShape, CellStyle, Sprite};
use self::survey::{Corner, Survey};
use self::tile::TileCache;
use super::color_table::Shades;
use super::lettering::{Fonts, MONO};
use super::panel::PlacedPanel;
use super::{Appearance, ColorTable, Theme};
use crate::model::{Character, Color, Plan, Region, Window};

/// In pixels. Wider cells stay flat, since floats would lose their edges.
const LARGEST_CELL: f64 = 1e6;
/// In pixels. Smaller letters cannot be read, and are left out.
const SMALLEST_EM: f64 = 4.5;
/// As shares of a cell: the radius of a round corner, the size of a letter, and a grid line.
const RADIUS: f64 = 0.4;
const EM: f64 = 0.84;
const LINE: f64 = 1.0 / 20.0;
/// The share of a cell's height that a raised glyph stands in, and the size of its letters.
const RAISED_SHARE: f64 = 0.38;
const RAISED_EM: f64 = 0.25;
/// The share of a cell that a letter has room in, if it stands on a dot.
const ROOM_ON_A_DOT: f64 = 0.78;
/// Text is sized for at most so many characters, lest a few long words shrink every other cell's.
const MOST_CHARACTERS: usize = 6;

/// A style, made ready for one output.
pub struct Art {
    style: CellStyle,
    styler: Styler,
    /// The colour of the lines between cells, if there are any.
    grid: Option<Color>,
    fonts: Fonts,
    /// What draws the characters, if the frames are a terminal's screens.
    typewriter: Option<Typewriter>,
    /// The width of the widest text in a cell, in ems.
    widest: f64,
    /// Nothing is drawn outside these cells. A ruled source needs none, since it is blank there.
    bounds: Option<Region>,
    /// Whether glyphs stand at the tops of their cells, to leave the middles to dots and arrows.
    pub raises_glyphs: bool,
    tiles: TileCache,
}

impl Art {
    /// `None` if all cells are flat squares. `farthest` has the smallest cells.
    pub fn new(
        plan: &Plan,
        appearance: &Appearance,
        table: &ColorTable,
        farthest: &PlacedPanel,
    ) -> Option<Self> {
        let cell_pixels = 1.0 / farthest.units_per_pixel();
        let style = appearance.cells.or_usual(plan, cell_pixels);
        let grid = grid_color(&style, plan, appearance.theme, table);
        if grid.is_none() && !style.has_drawings() && !plan.has_screens() {
            return None;
        }
        let mut styler = Styler::new(&style, plan, &table.colors, table.ink);
        let mut typewriter = None;
        if let Some(repertoire) = &plan.repertoire {
            let look = |character| print::look(character, &styler, &table.colors);
            styler.looks = repertoire.characters.iter().map(look).collect();
            typewriter = Some(Typewriter::new(appearance.font.as_ref()));
        }
        let fonts = Fonts::preferring(appearance.font.iter().chain([&*MONO]).cloned());
        let widest = fonts.width_of(&"0".repeat(styler.longest.min(MOST_CHARACTERS)));
        let has_drawn_layers = plan.key.as_ref().is_some_and(|key| !key.layers.is_empty());
        Some(Self {
            raises_glyphs: has_drawn_layers && style.glyphs.is_some() && typewriter.is_none(),
            style,
            styler,
            grid,
            fonts,
            typewriter,
            widest,
            bounds: plan.bounds.filter(|_| plan.ruling.is_none()),
            tiles: TileCache::default(),
        })
    }

    /// The lengths that the cells of `panel` are drawn with, or `None` if they stay flat.
    fn metrics(&self, panel: &PlacedPanel) -> Option<Metrics> {
        let cell_width = 1.0 / panel.x.units_per_pixel();
        let cell_height = 1.0 / panel.y.units_per_pixel();
        let short_side = cell_width.min(cell_height);
        if cell_width.max(cell_height) > LARGEST_CELL || panel.is_map() {
            return None;
        }
        let line = match self.grid {
            Some(_) => (LINE * short_side).round().max(1.0),
            None => 0.0,
        };
        let radius_share = match panel.line_share {
            // Both the lines and the spaces of a ruling must have room for two corners.
            Some(share) => share.min(1.0 - share) / 2.0,
            None => RADIUS,
        };
        let em = match &self.typewriter {
            Some(typewriter) => typewriter.em((cell_width, cell_height)),
            None if short_side > SMALLEST_CELL - 1e-9 => self.em_in(short_side - line),
            None => return None,
        };
        Some(Metrics {
            radius: short_side * radius_share,
            em,
            line,
            glyph_share: if self.raises_glyphs {
                RAISED_SHARE
            } else {
                1.0
            },
        })
    }

    /// The size of the letters in a cell that has `room` pixels a side, or 0 if none can be read.
    fn em_in(&self, mut room: f64) -> f64 {
        if self.style.shape == Some(CellShape::Dots) {
            room *= ROOM_ON_A_DOT;
        }
        let largest = if self.raises_glyphs { RAISED_EM } else { EM };
        let em = room * largest.min(0.8 / self.widest);
        if em < SMALLEST_EM { 0.0 } else { em }
    }

    /// The width of any grid line, which takes the left and the top of each cell of `panel`.
    pub fn line_in(&self, panel: &PlacedPanel) -> f64 {
        self.metrics(panel).map_or(0.0, |metrics| metrics.line)
    }

    /// Whether the cells of `panel` are large enough for any of it.
    pub fn shows_in(&self, panel: &PlacedPanel) -> bool {
        self.metrics(panel).is_some()
    }

    /// Whether it draws the cells of `panel` themselves, and not just a grid over them.
    pub fn redraws(&self, panel: &PlacedPanel) -> bool {
        (self.style.has_drawings() || self.typewriter.is_some()) && self.shows_in(panel)
    }

    /// The look of each cell in `window`, and of the cells around it.
    fn survey(&self, panel: &PlacedPanel, window: Window, table: &ColorTable) -> Survey<'_> {
        let look_of = |character: &Character| print::look(character, &self.styler, &table.colors);
        Survey::of(
            &panel.content,
            window,
            self.bounds,
            &self.styler,
            &table.colors,
            self.style.reads_texts(),
            look_of,
        )
    }

    /// What happens to each corner of the cell at `offset` in `survey`.
    fn corners(&self, survey: &Survey, offset: usize) -> [Corner; 4] {
        if self.style.shape == Some(CellShape::Round) {
            survey.corners(offset)
        } else {
            [Corner::Kept; 4]
        }
    }

    fn drawing(&self, motif: &Motif, size: (f64, f64), metrics: Metrics) -> Drawing {
        let mut drawing = Drawing::new(motif, size, metrics, &self.style.sprites, &self.fonts);
        if let Some(typewriter) = &self.typewriter
            && let Some(sign) = &motif.look.sign
            && let Manner::Printed(print) = sign.manner
        {
            typewriter.print(sign, print, metrics.em, &mut drawing);
        }
        drawing
    }

    /// Whether a grid line runs along the left of a cell, and along its top. None runs around a
    /// picture.
    fn lines(&self, x: i128, y: i128) -> [bool; 2] {
        if self.grid.is_none() {
            return [false, false];
        }
        match self.bounds {
            None => [true, true],
            Some(bounds) if bounds.contains(x, y) => [x > bounds.x(), y > bounds.y()],
            Some(_) => [false, false],
        }
    }

    /// The colours that must be added to `table` for these drawings.
    pub fn shades(&self, table: &ColorTable) -> Shades {
        let ground = table.background();
        let mut shades = Shades {
            floor: self
                .styler
                .floor
                .and_then(|index| self.sprite(index).mean()),
            ..Shades::default()
        };
        let mut round_colors = Vec::new();
        for look in &self.styler.looks {
            let fill = look.body.map_or(ground, |(_, color)| color);
            shades.exact.extend(self.flat_colors(look, ground, fill));
            match look.body {
                Some((CellShape::Square, _)) | None => {}
                Some((shape, _)) => {
                    shades.blends.push((ground, fill));
                    if shape == CellShape::Round {
                        round_colors.push(fill);
                    }
                }
            }
            if let Some(sign) = &look.sign {
                shades.exact.push(sign.ink);
                if self.typewriter.is_none() || print::is_smooth(&sign.text) {
                    shades.blends.push((fill, sign.ink));
                }
            }
        }
        // Round cells also meet each other. Between many kinds, some other blend is near enough.
        if round_colors.len() <= 5 {
            for (index, &color) in round_colors.iter().enumerate() {
                let earlier = &round_colors[..index];
                shades
                    .blends
                    .extend(earlier.iter().map(|&other| (other, color)));
            }
        }
        shades
    }

    /// Every colour that the layers of a cell can make, away from smooth edges. From the bottom up
    /// they are the ground, the floor's sprite, the `fill`, the cell's own sprite and the grid.
    fn flat_colors(&self, look: &Look, ground: Color, fill: Color) -> Vec<Color> {
        let [floor, own] = look.sprites.map(|index| match index {
            Some(index) => &self.sprite(index).pixels[..],
            None => &[],
        });
        let mut colors = overlaid(vec![ground], floor);
        colors.push(fill);
        let colors = overlaid(colors, own);
        overlaid(colors, self.grid.as_slice())
    }

    fn sprite(&self, index: usize) -> &Sprite {
        let (_, sprite) = &self.style.sprites[index];
        sprite
    }
}

/// The colour of the grid that `style` asks for or `theme` brings, if it shows.
pub fn grid_color(
    style: &CellStyle,
    plan: &Plan,
    theme: Option<Theme>,
    table: &ColorTable,
) -> Option<Color> {
    let takes_a_grid = plan.ruling.is_none() && !plan.has_screens();
    let chosen = match style.grid {
        Some(color) => color,
        None if takes_a_grid && theme.is_some_and(Theme::has_grid) => None,
        None => return None,
    };
    let color = chosen.unwrap_or_else(|| table.background().mix(table.ink, 0.22));
    (color.alpha() > 0).then_some(color)
}

/// The colours of `under`, and each colour of `layer` laid over each of those. It stops once there
/// are more than any palette holds.
fn overlaid(under: Vec<Color>, layer: &[Color]) -> Vec<Color> {
    const PLENTY: usize = 1024;
    let mut seen_tops = FxHashSet::default();
    let tops = layer.iter().filter(|&&top| seen_tops.insert(top));
    let mixes = tops.flat_map(|top| under.iter().map(|&color| top.over(color)));
    let all = under.iter().copied().chain(mixes);
    let mut seen = FxHashSet::default();
    all.filter(|&color| seen.insert(color))
        .take(PLENTY)
        .collect()
}
