//! Cells that are more than flat squares: a grid, round cells and dots, glyphs, sprites, and a
//! screen's [print].
//!
//! A cell's value gives it a [`Look`](look::Look). With what its neighbours do to that, it is a
//! [`Motif`], and few motifs make up a picture. Each is drawn once for a size and copied wherever
//! it recurs: as a [tile] of pixels, or as a [stamp](stamps) in the vector formats.

mod drawing;
mod look;
mod print;
pub mod stamps;
mod strokes;
mod style;
mod survey;
mod tile;
pub mod tiling;

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

pub use self::drawing::{Drawing, Layer};
use self::drawing::{Gauge, Motif};
pub use self::look::Casting;
use self::look::{Dresser, Look, Manner, Sign};
use self::print::Typewriter;
use self::style::SMALLEST_CELL;
pub use self::style::{CellShape, CellStyle, Sprite};
use self::survey::{Corner, Survey};
use self::tile::TileCache;
use super::color_table::Shades;
use super::lettering::{Fonts, MONO};
use super::panel::PlacedPanel;
use super::{Appearance, ColorTable, Theme};
use crate::model::setting::{CELLS, FONT, GLYPHS, GRID, SCALE, SIZE, SPRITE};
use crate::model::{Character, Color, Job, Plan, Region, Window, any_of, excerpt, words};

/// In pixels: wider cells stay flat, since floats would lose their edges.
const LARGEST_CELL: f64 = 1e6;
/// Smaller letters cannot be read.
const SMALLEST_EM: f64 = 4.5;
const SMALLEST_PRINT: f64 = 6.0;
/// Shares of a cell.
const RADIUS: f64 = 0.4;
const EM: f64 = 0.84;
const LINE: f64 = 1.0 / 20.0;

/// A style, made ready for one output.
pub struct Art {
    style: CellStyle,
    dresser: Dresser,
    grid: Option<Color>,
    fonts: Fonts,
    /// For screens.
    typewriter: Option<Typewriter>,
    /// The width of the widest text in a cell, in ems.
    widest: f64,
    /// The cells that exist. Around a ruling, the source itself leaves all blank.
    bounds: Option<Region>,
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
        let style = &appearance
            .cells
            .or_usual(plan, 1.0 / farthest.units_per_pixel());
        let takes_a_grid = plan.ruling.is_none() && !plan.has_screens();
        let themed =
            (appearance.theme.is_some_and(Theme::has_grid) && takes_a_grid).then_some(None);
        let grid = style
            .grid
            .or(themed)
            .map(|color| color.unwrap_or_else(|| table.background().mix(table.ink, 0.22)));
        let grid = grid.filter(|color| color.alpha() > 0);
        if grid.is_none() && !style.has_drawings() && !plan.has_screens() {
            return None;
        }
        let mut dresser = Dresser::new(style, plan, &table.colors, table.ink);
        if let Some(repertoire) = &plan.repertoire {
            let look = |character| print::look(character, &dresser, &table.colors);
            dresser.looks = repertoire.characters.iter().map(look).collect();
        }
        let typewriter = plan
            .has_screens()
            .then(|| Typewriter::new(appearance.font.as_ref()));
        let fonts = Fonts::preferring(appearance.font.iter().chain([&*MONO]).cloned());
        // A few long words should not shrink every other cell.
        let widest = fonts.width_of(&"0".repeat(dresser.longest.min(6)));
        let bounds = plan.bounds.filter(|_| plan.ruling.is_none());
        Some(Self {
            style: style.clone(),
            dresser,
            grid,
            fonts,
            typewriter,
            widest,
            bounds,
            tiles: TileCache::default(),
        })
    }

    /// `None` if the cells of `panel` stay flat.
    fn gauge(&self, panel: &PlacedPanel) -> Option<Gauge> {
        let (narrow, wide) = (
            1.0 / panel.units_per_pixel(),
            1.0 / panel.x.units_per_pixel().min(panel.y.units_per_pixel()),
        );
        let line = self.grid.map_or(0.0, |_| (LINE * narrow).round().max(1.0));
        let room = if self.style.shape == Some(CellShape::Dots) {
            0.78
        } else {
            1.0
        } * (narrow - line);
        let em = room * EM.min(0.8 / self.widest);
        let radius = narrow
            * panel
                .line_share
                .map_or(RADIUS, |share| share.min(1.0 - share) / 2.0);
        if let Some(typewriter) = &self.typewriter {
            let em = typewriter.em((
                1.0 / panel.x.units_per_pixel(),
                1.0 / panel.y.units_per_pixel(),
            ));
            return (wide <= LARGEST_CELL && !panel.is_map()).then_some(Gauge { radius, em, line });
        }
        (narrow > SMALLEST_CELL - 1e-9 && wide <= LARGEST_CELL && !panel.is_map()).then_some(
            Gauge {
                radius,
                em: if em < SMALLEST_EM { 0.0 } else { em },
                line,
            },
        )
    }

    pub fn shows_in(&self, panel: &PlacedPanel) -> bool {
        self.gauge(panel).is_some()
    }

    /// Whether it draws the cells of `panel` themselves, and not just a grid over them.
    pub fn redraws(&self, panel: &PlacedPanel) -> bool {
        (self.style.has_drawings() || self.typewriter.is_some()) && self.shows_in(panel)
    }

    fn survey(&self, panel: &PlacedPanel, window: Window, table: &ColorTable) -> Survey<'_> {
        let look_of = |character: &Character| print::look(character, &self.dresser, &table.colors);
        Survey::of(
            &panel.content,
            window,
            self.bounds,
            &self.dresser,
            &table.colors,
            self.style.reads_texts(),
            look_of,
        )
    }

    fn corners(&self, survey: &Survey, offset: usize) -> [Corner; 4] {
        if self.style.shape == Some(CellShape::Round) {
            survey.corners(offset)
        } else {
            [Corner::Kept; 4]
        }
    }

    fn drawing(&self, motif: &Motif, size: (f64, f64), gauge: Gauge) -> Drawing {
        let mut drawing = Drawing::new(motif, size, gauge, &self.style.sprites, &self.fonts);
        if let Some((typewriter, sign)) = self.typewriter.as_ref().zip(motif.look.sign.as_ref())
            && let Manner::Printed(print) = sign.manner
        {
            typewriter.print(sign, print, gauge.em, &mut drawing);
        }
        drawing
    }

    /// Whether a grid line runs along the left of a cell, and along its top. None runs around a
    /// picture.
    fn lines(&self, x: i128, y: i128) -> [bool; 2] {
        match self.bounds {
            _ if self.grid.is_none() => [false; 2],
            Some(bounds) => [x > bounds.x(), y > bounds.y()]
                .map(|is_between| is_between && bounds.contains(x, y)),
            None => [true; 2],
        }
    }

    pub fn shades(&self, table: &ColorTable) -> Shades {
        let (mut shades, ground) = (Shades::default(), table.background());
        let sprite = |index: usize| &self.style.sprites[index].1;
        shades.floor = self.dresser.floor.and_then(|floor| sprite(floor).mean());
        let mut round = Vec::new();
        for look in &self.dresser.looks {
            let under = look.body.map_or(ground, |(_, color)| color);
            let [floor, own] = look
                .sprites
                .map(|index| index.map_or(&[][..], |index| &sprite(index).pixels));
            let mut shown = overlaid(vec![ground], floor);
            shown.push(under);
            shades
                .exact
                .extend(overlaid(overlaid(shown, own), self.grid.as_slice()));
            shades.blends.extend(
                look.body
                    .filter(|(shape, _)| *shape != CellShape::Square)
                    .map(|_| (ground, under)),
            );
            round.extend(
                look.body
                    .filter(|(shape, _)| *shape == CellShape::Round)
                    .map(|_| under),
            );
            shades.exact.extend(look.sign.as_ref().map(|sign| sign.ink));
            let smooth = look
                .sign
                .iter()
                .filter(|sign| self.typewriter.is_none() || print::is_smooth(&sign.text));
            shades.blends.extend(smooth.map(|sign| (under, sign.ink)));
        }
        // Between many kinds, some other blend is near enough.
        if round.len() <= 5 {
            shades.blends.extend((0..round.len()).flat_map(|one| {
                (0..one)
                    .map(|other| (round[other], round[one]))
                    .collect::<Vec<_>>()
            }));
        }
        shades
    }

    /// Says what of the `style` that was asked for does not show, where `panel` has the smallest
    /// cells.
    pub fn advise(&self, style: &CellStyle, plan: &Plan, panel: &PlacedPanel, job: &Job) {
        let (alphabet, gauge) = (plan.alphabet(), self.gauge(panel));
        let sprites = style
            .sprites
            .iter()
            .map(|(characters, _)| (SPRITE, characters));
        for (setting, characters) in
            sprites.filter(|(_, characters)| alphabet.lacks(&alphabet.named(characters)))
        {
            job.note(words!(
                "{} {} changes nothing, since no cell is printed so",
                setting,
                excerpt(characters)
            ));
        }
        if let Some(typewriter) = &self.typewriter {
            return advise_on_print(typewriter, &self.dresser.looks, gauge, job);
        }
        let texts = if style.glyphs.is_some() {
            self.dresser.shown_texts(plan)
        } else {
            Vec::new()
        };
        let missing = self.fonts.missing(
            &texts
                .iter()
                .take(4096)
                .map(String::as_str)
                .collect::<Vec<_>>()
                .join(" "),
        );
        if style.glyphs.is_some() && texts.is_empty() && !alphabet.is_field {
            job.note(words!(
                "{} finds no characters to draw in these cells",
                GLYPHS
            ));
        } else if !missing.is_empty() {
            let missing = excerpt(&String::from_iter(missing));
            job.note(
                words!("the font lacks {missing}, so a box stands in for each")
                    .remedy(words!("{} can give it a picture", SPRITE)),
            );
        }
        let asked = [
            (GRID, self.grid.and(style.grid).is_some(), gauge.is_none()),
            (
                CELLS,
                style.shape.is_some_and(|shape| shape != CellShape::Square),
                gauge.is_none(),
            ),
            (SPRITE, !style.sprites.is_empty(), gauge.is_none()),
            (
                GLYPHS,
                texts.iter().any(|text| !strokes::is_stroke(text)),
                gauge.is_none_or(|gauge| gauge.em == 0.0),
            ),
        ];
        for (setting, ..) in asked
            .into_iter()
            .filter(|&(_, is_asked, is_dropped)| is_asked && is_dropped)
        {
            job.note(
                words!(
                    "{} is left out where the cells are too small for it",
                    setting
                )
                .remedy(words!("a larger {} makes room", any_of([SCALE, SIZE]))),
            );
        }
    }
}

/// Says which letters of a screen cannot be read.
fn advise_on_print(typewriter: &Typewriter, looks: &[Look], gauge: Option<Gauge>, job: &Job) {
    let is_emoji = |sign: &Sign| match sign.manner {
        Manner::Printed(print) => print::emoji_color(&sign.text, print.portion).is_some(),
        _ => false,
    };
    let texts = looks
        .iter()
        .flat_map(|look| &look.sign)
        .filter(|sign| !is_emoji(sign))
        .map(|sign| &*sign.text);
    let letters: BTreeSet<&str> = texts.filter(|text| !print::joins(text)).collect();
    if !letters.is_empty() && gauge.is_none_or(|gauge| gauge.em < SMALLEST_PRINT) {
        return job.note(
            words!("the letters are too small to read")
                .remedy(words!("a larger {} makes room", any_of([SCALE, SIZE]))),
        );
    }
    let missing: String = letters
        .iter()
        .take(4096)
        .flat_map(|text| typewriter.plain.missing(text))
        .collect();
    if !missing.is_empty() {
        job.note(
            words!(
                "the font lacks {}, so a box stands in for each",
                excerpt(&missing)
            )
            .remedy(words!("give a {} that has it", FONT)),
        );
    }
}

/// `under`, and what each colour of `layer` makes of each of those, until there are more than any
/// palette holds.
fn overlaid(under: Vec<Color>, layer: &[Color]) -> Vec<Color> {
    const PLENTY: usize = 1024;
    let (mut known_tops, mut known) = (FxHashSet::default(), FxHashSet::default());
    let tops = layer.iter().filter(|&&top| known_tops.insert(top));
    let mixes = tops.flat_map(|top| under.iter().map(|&color| top.over(color)));
    under
        .iter()
        .copied()
        .chain(mixes)
        .filter(|&color| known.insert(color))
        .take(PLENTY)
        .collect()
}
