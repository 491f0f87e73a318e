//! Gives every symbol of the input its swatch: which is unlit, which is ink, and what colour each
//! has.

mod key;
mod readable;
mod scale;
mod shades;
mod walls;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::key::note_idle_options;
use self::scale::Scale;
pub use self::scale::{Census, check_range};
pub use self::shades::{Numbering, number_key, of_numbers};
use self::walls::Walls;
use super::fields::is_gap;
use super::legend::{Legend, Lookup};
use super::line::Colors;
use super::options::ReadOptions;
use super::raster::{color_of, value_of};
use super::recording::Recording;
use super::symbol::{BLANK, Symbol};
use crate::model::hues::{self, DOTS, FAINT, SOLID};
use crate::model::symbol::{Alphabet, Named, glyph_count, glyphs, number};
use crate::model::{BACKGROUND, Color, Job, Result, Swatch};

const UNLIT_WORDS: [&str; 4] = ["dead", "empty", "off", "white"];

/// The colour of walls where other cells are black.
const WALL_BESIDE_INK: Color = Color::hex(0x6b7686);

/// What the cells where nothing was printed are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    Cells,
    /// Empty fields and NaN.
    Gaps,
    Margins,
}

struct Coloring<'a> {
    symbols: &'a [(Symbol, u64)],
    options: &'a ReadOptions,
    /// What the terminal was cleared to, and the colour behind its characters that tells nothing of
    /// them.
    ground: Option<Color>,
    usual_fill: u32,
    /// The different texts, leaving out [`BLANK`].
    texts: Vec<&'a str>,
    /// `None` if there are no numbers, or just 0 and 1 to be drawn in black and white.
    scale: Option<Scale>,
    /// Whether the background is a kind of its own, which no symbol stands for.
    has_blanks: bool,
    /// Whether there are at most two kinds of cell, counting spaces where they are the unlit kind.
    is_binary: bool,
    /// Whether the cells came as numbers, and were never characters.
    is_field: bool,
    walls: Walls,
    /// Whether the cells were printed with lines between them.
    is_ruled: bool,
}

/// The options to colour `recording` with. The padding around a small frame must not pass for a
/// number.
pub fn options_for(recording: &Recording, options: &ReadOptions) -> ReadOptions {
    ReadOptions {
        has_plain_ground: options.has_plain_ground || recording.sizes_differ(),
        ..options.clone()
    }
}

/// `symbols` are by value, with their counts.
pub fn of_symbols(
    symbols: &[(Symbol, u64)],
    blanks: Blanks,
    ground: Option<Color>,
    options: &ReadOptions,
    job: &Job,
) -> Result<Legend> {
    Ok(Coloring::new(
        symbols,
        blanks,
        ground,
        scale_of(symbols, options, job)?,
        options,
    )
    .legend(job))
}

/// What the reader of a printed grid has seen beside its cells.
pub struct Printed {
    pub blanks: Blanks,
    /// What the terminal was cleared to, if its colours are kept.
    pub ground: Option<Color>,
    /// Whether lines ran between the cells, as on a board.
    pub is_ruled: bool,
}

/// As [`of_symbols`], for the grids in `recording`, which also tell what its walls are.
pub fn of_printed(
    symbols: &[(Symbol, u64)],
    recording: &Recording,
    Printed {
        blanks,
        ground,
        is_ruled,
    }: Printed,
    options: &ReadOptions,
    job: &Job,
) -> Result<Legend> {
    let options = &options_for(recording, options);
    let mut coloring = Coloring::new(
        symbols,
        blanks,
        ground,
        scale_of(symbols, options, job)?,
        options,
    );
    coloring.is_ruled = is_ruled;
    if Walls::may_have_ascii(symbols) && recording.len() > 0 {
        // A maze may be built or carved as it goes, so either end may show its walls.
        for index in [recording.len() - 1, 0] {
            coloring.walls.has_ascii |=
                Walls::in_frame(&recording.raster(index)?, symbols).has_ascii;
        }
    }
    Ok(coloring.legend(job))
}

fn scale_of(symbols: &[(Symbol, u64)], options: &ReadOptions, job: &Job) -> Result<Option<Scale>> {
    let numbers = symbols
        .iter()
        .filter_map(|(symbol, count)| Some((number(&symbol.text)?, *count)));
    Scale::new(&Census::of_all(numbers.collect()), options, job)
}

/// The fill behind nearly all characters, unless only fills tell them apart. A chessboard has none.
fn usual_fill(symbols: &[(Symbol, u64)]) -> u32 {
    let mut fills: FxHashMap<u32, u64> = FxHashMap::default();
    let characters = || symbols[1..].iter().filter(|(symbol, _)| symbol.text != "█");
    characters().for_each(|(symbol, count)| *fills.entry(symbol.colors.fill).or_default() += count);
    let strokes: FxHashSet<u32> = characters()
        .map(|(symbol, _)| symbol.colors.stroke)
        .collect();
    let is_telling = fills.len() > strokes.len();
    let total: u64 = fills.values().sum();
    let usual = fills.into_iter().find(|&(_, count)| 4 * count > 3 * total);
    usual.filter(|_| !is_telling).map_or(0, |(fill, _)| fill)
}

impl<'a> Coloring<'a> {
    fn new(
        symbols: &'a [(Symbol, u64)],
        blanks: Blanks,
        ground: Option<Color>,
        scale: Option<Scale>,
        options: &'a ReadOptions,
    ) -> Self {
        let mut texts: Vec<&str> = symbols[1..]
            .iter()
            .map(|(symbol, _)| &symbol.text[..])
            .collect();
        texts.sort_unstable();
        texts.dedup();
        // On a board with no mark for the unlit cell, an empty field is that. On a scale, it is not
        // zero.
        let may_be_unlit =
            |text: &&str| DOTS.contains(text) || FAINT.contains(text) || number(text).is_some();
        let are_blanks_cells = match blanks {
            Blanks::Cells => true,
            Blanks::Gaps => scale.is_some() || !texts.iter().any(may_be_unlit),
            Blanks::Margins => false,
        };
        let has_blanks = symbols[BLANK as usize].1 > 0 && are_blanks_cells
            || scale.is_some() && (options.is_measured() || options.has_plain_ground);
        let is_binary = texts.len() + usize::from(has_blanks) <= 2
            && scale.as_ref().is_none_or(|it| it.count <= 2);
        let mut coloring = Self {
            symbols,
            options,
            ground,
            usual_fill: usual_fill(symbols),
            texts,
            scale,
            has_blanks,
            is_binary,
            is_field: false,
            walls: Walls::default(),
            is_ruled: false,
        };
        // Lines and letters must stay what they are, and cannot be written as lit and unlit.
        let is_drawn = |symbol: &Symbol| {
            coloring.walls.include(&symbol.text) || coloring.is_letter_on_a_color(symbol)
        };
        coloring.is_binary = is_binary && !symbols.iter().any(|(symbol, _)| is_drawn(symbol));
        coloring
    }

    fn legend(&self, job: &Job) -> Legend {
        let order = self.order();
        let mut swatches = self.swatches(&order);
        let names_a_cell = |named: &str| {
            self.texts
                .iter()
                .chain([&self.blank_text()])
                .any(|text| self.names(named, text))
        };
        note_idle_options(self.options, names_a_cell, self.scale.is_some(), job);
        let usual_style = self.usual_style(&order, &mut swatches);
        let key = Some(self.key(&order, &swatches).into());
        // A symbol that is not listed is BLANK, and the background.
        let lookup = if swatches.len() <= 256 {
            let listed = order
                .iter()
                .zip(0..=255)
                .filter_map(|(value, swatch)| Some(((*value)? as u32, swatch)));
            Lookup::Swatches([(BLANK, BACKGROUND)].into_iter().chain(listed).collect())
        } else {
            let mut colors = vec![swatches[0].color; self.symbols.len()];
            for (value, swatch) in order.iter().zip(&swatches) {
                value.iter().for_each(|&value| colors[value] = swatch.color);
            }
            swatches.truncate(2);
            Lookup::Colors(colors)
        };
        let texts = self
            .symbols
            .iter()
            .map(|(symbol, _)| symbol.text.clone())
            .collect();
        let alphabet = Some(
            Alphabet {
                texts,
                is_field: self.is_field,
            }
            .into(),
        );
        Legend {
            swatches,
            padding: BACKGROUND,
            lookup,
            key,
            alphabet,
            usual_style,
        }
    }

    /// The value of each swatch's symbol. The background and the ink may have none.
    fn order(&self) -> Vec<Option<usize>> {
        let has_blanks = self.has_blanks;
        let mut rest: Vec<usize> = (1..self.symbols.len()).collect();
        rest.sort_by_key(|&value| {
            let (symbol, count) = &self.symbols[value];
            (
                self.terminal_color(symbol) != 0,
                !count,
                &symbol.text,
                symbol.colors,
            )
        });
        let text = |value: usize| &self.symbols[value].0.text[..];
        // Walls and letters on a colour are never the background. A wall is the ink unless
        // something is solid.
        let walls: Vec<usize> = rest
            .extract_if(.., |&mut value| self.walls.include(text(value)))
            .collect();
        let is_letter = |&mut value: &mut usize| self.is_letter_on_a_color(&self.symbols[value].0);
        let letters: Vec<usize> = rest.extract_if(.., is_letter).collect();
        let first_of = |rest: &[usize], listed: &str| {
            glyphs(listed).find_map(|glyph| rest.iter().position(|&value| text(value) == glyph))
        };
        let of_two = || match &self.scale {
            _ if self.texts.len() != 2 || !walls.is_empty() || !letters.is_empty() => None,
            Some(scale) if scale.count == 2 => rest
                .iter()
                .position(|&value| number(text(value)) == Some(scale.low)),
            _ => rest.iter().position(|&value| !SOLID.contains(text(value))),
        };
        let is_lit_alone = |at: &usize| self.texts.len() == 1 && SOLID.contains(text(rest[*at]));
        let faint = || {
            first_of(&rest, FAINT)
                .filter(|at| !is_lit_alone(at))
                .or_else(of_two)
        };
        let background = if has_blanks && self.is_binary {
            None
        } else {
            first_of(&rest, DOTS)
        };
        let word = |words: &[&str]| {
            rest.iter()
                .position(|&value| words.iter().any(|it| it.eq_ignore_ascii_case(text(value))))
        };
        // These are unlit only where nothing else is, since among numbers they stand for missing
        // ones.
        let nothing = || {
            rest.iter()
                .position(|&value| is_gap(text(value)))
                .filter(|_| self.scale.is_none())
        };
        let printed = || word(&UNLIT_WORDS).or_else(faint).or_else(nothing);
        let background = background
            .or_else(|| if has_blanks { None } else { printed() })
            .map(|at| rest.remove(at));
        let mut rest = [walls, rest, letters].concat();
        let ink = first_of(&rest, SOLID)
            .or((!rest.is_empty()).then_some(0))
            .map(|at| rest.remove(at));
        rest.sort_by_key(|&value| (text(value), self.symbols[value].0.colors));
        [background, ink]
            .into_iter()
            .chain(rest.into_iter().map(Some))
            .collect()
    }

    fn swatches(&self, order: &[Option<usize>]) -> Vec<Swatch> {
        let unprinted = [self.blank_text(), "#"].map(|text| Symbol {
            text: text.into(),
            ..Symbol::default()
        });
        let symbol = |index: usize| {
            order[index].map_or_else(|| &unprinted[index], |value| &self.symbols[value].0)
        };
        let mut meant: Vec<Option<Color>> = (0..order.len())
            .map(|index| self.meant_color(symbol(index), index))
            .collect();
        // In a grid that is printed in one colour, only the lit cells take it.
        let [unlit, ink] = [0, 1].map(|index| self.terminal_color(symbol(index)));
        if unlit != 0 && unlit == ink && symbol(0).text != symbol(1).text {
            meant[0] = self.meant_color(
                &Symbol {
                    colors: Colors::NONE,
                    ..symbol(0).clone()
                },
                0,
            );
        }
        let texts: Vec<&str> = (0..order.len())
            .map(|index| &symbol(index).text[..])
            .collect();
        let given = |index: usize| {
            meant[index].or_else(|| self.color_by_role(texts[index], index, texts[1]))
        };
        let given: Vec<Option<Color>> = (0..order.len()).map(given).collect();
        let colors = hues::of_swatches(&texts, &given, self.is_binary);
        let widest = self
            .texts
            .iter()
            .chain([&self.blank_text()])
            .map(|text| glyph_count(text))
            .max()
            .unwrap_or(1);
        let printed = |index: usize| match &symbol(index).text[..] {
            text if self.is_binary => {
                if text == symbol(0).text && (index == 0 || self.texts.len() > 1) {
                    "."
                } else {
                    "#"
                }
                .into()
            }
            text if widest > 1 => format!("{text:>0$}", widest + 1),
            text => text.to_owned(),
        };
        let swatch = |(index, color): (usize, Color)| Swatch {
            color,
            symbol: printed(index),
            text: order[index].map_or(String::new(), |_| symbol(index).text.clone()),
            is_free: meant[index].is_none(),
        };
        colors.into_iter().enumerate().map(swatch).collect()
    }

    fn blank_text(&self) -> &str {
        Some(&self.symbols[BLANK as usize].0.text[..])
            .filter(|text| !text.is_empty())
            .unwrap_or(" ")
    }

    /// A cell shows the colour behind its character where that is what differs. 0 is no colour.
    fn terminal_color(&self, symbol: &Symbol) -> u32 {
        let (stroke, fill) = (
            symbol.colors.stroke_color().map_or(0, value_of),
            symbol.colors.fill,
        );
        if fill != 0
            && (fill != self.usual_fill && symbol.text != "█"
                || stroke == 0 && DOTS.contains(&symbol.text))
        {
            fill
        } else {
            stroke
        }
    }

    /// The colour that the user, the terminal or the scale gives the symbol of swatch `index`.
    fn meant_color(&self, symbol: &Symbol, index: usize) -> Option<Color> {
        let text = &symbol.text[..];
        if let Some((_, color)) = self
            .options
            .colors
            .iter()
            .rfind(|(named, _)| self.names(named, text))
        {
            return Some(*color);
        }
        match (self.terminal_color(symbol), self.ground, index) {
            (color @ 1.., ..) => return Some(color_of(color)),
            (_, Some(ground), 0) => return Some(ground),
            (_, Some(ground), 1) if ground.lightness() < 0.5 => return Some(Color::WHITE),
            _ => {}
        }
        match number(text) {
            Some(value) => self.scale.as_ref().map(|scale| scale.color(value)),
            None => self.color_of_non_finite(text),
        }
    }

    /// The colour that the palette has for NaN or an infinity, if `text` is one.
    fn color_of_non_finite(&self, text: &str) -> Option<Color> {
        let extremes = self.options.palette.as_ref()?.extremes;
        match text.parse::<f64>().ok()? {
            f64::INFINITY => extremes.bad.or(extremes.over),
            f64::NEG_INFINITY => extremes.bad.or(extremes.under),
            value => extremes.bad.filter(|_| value.is_nan()),
        }
    }

    /// The colour of blanks and of walls, which does not follow from their characters. `ink` is the
    /// text of that swatch.
    fn color_by_role(&self, text: &str, index: usize, ink: &str) -> Option<Color> {
        if self.walls.include(text) {
            return Some(if self.walls.include(ink) {
                Color::BLACK
            } else {
                WALL_BESIDE_INK
            });
        }
        let is_blank =
            index == 0 && text == self.blank_text() && hues::fixed(text) != Some(Color::BLACK);
        is_blank.then_some(Color::WHITE)
    }

    fn is_given_a_color(&self, text: &str) -> bool {
        self.options
            .colors
            .iter()
            .any(|(named, _)| self.names(named, text))
    }

    /// Whether the characters that were given a colour name `text`.
    fn names(&self, named: &str, text: &str) -> bool {
        let is_whole_text = self.texts.binary_search(&named).is_ok() || named == self.blank_text();
        Named::new(named, self.is_field, is_whole_text).holds(text)
    }
}
