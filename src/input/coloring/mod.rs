//! Chooses the colours of a run's cells, and gives them as a [`Legend`].
//!
//! A *symbol* is a kind of cell: its text, with any colours from the terminal. A cell's *value* is
//! the index of its symbol. Each symbol gets a *swatch*, which is a colour in the picture's
//! palette.
//!
//! 1. [`order`] chooses the symbols that are the background and the ink, and sorts the others.
//! 2. [`swatches`] colours each, as the user, the [`terminal`] or the [`scale`] of numbers says.
//! 3. [`readable`] adds the style that keeps letters and lines visible, and [`key`] the key.
//!
//! Frames with too many numbers for a swatch each go through [`shades`].

mod key;
mod order;
mod readable;
mod scale;
mod shades;
mod swatches;
mod terminal;
mod walls;

pub use self::key::note_idle_options;
use self::scale::Scale;
pub use self::scale::{Census, check_range};
pub use self::shades::{Listed, Numbering, Scaled, number_key, of_numbers};
use self::terminal::usual_fill;
use self::walls::Walls;
use super::legend::{Legend, Lookup};
use super::options::ReadOptions;
use super::recording::Recording;
use super::symbol::{BLANK, Symbol};
use crate::model::hues::{DOTS, FAINT};
use crate::model::symbol::{Alphabet, Named, number};
use crate::model::{BACKGROUND, Color, Job, Result, Swatch};

/// A cell holds the index of its swatch in one byte.
const MOST_SWATCHES: usize = 256;

/// What the cells where nothing was printed are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    /// Unlit cells.
    Cells,
    /// Empty fields and NaN.
    Gaps,
    /// Only the padding around the cells.
    Margins,
}

/// What the reader of a printed grid has seen beside its cells.
pub struct Printed {
    pub blanks: Blanks,
    /// What the terminal was cleared to, if its colours are kept.
    pub ground: Option<Color>,
    /// Whether lines ran between the cells, as on a board.
    pub is_ruled: bool,
}

/// The options to colour `recording` with. The padding around a small frame must not pass for a
/// number.
pub fn options_for(recording: &Recording, options: &ReadOptions) -> ReadOptions {
    ReadOptions {
        has_plain_ground: options.has_plain_ground || recording.sizes_differ(),
        ..options.clone()
    }
}

/// The legend of `symbols`, each of which comes with the number of its cells.
pub fn of_symbols(
    symbols: &[(Symbol, u64)],
    blanks: Blanks,
    ground: Option<Color>,
    options: &ReadOptions,
    job: &Job,
) -> Result<Legend> {
    let scale = scale_of(symbols, options, job)?;
    Ok(Coloring::new(symbols, blanks, ground, scale, options).legend(job))
}

/// As [`of_symbols`], for the grids in `recording`, which also tell what its walls are.
pub fn of_printed(
    symbols: &[(Symbol, u64)],
    recording: &Recording,
    printed: Printed,
    options: &ReadOptions,
    job: &Job,
) -> Result<Legend> {
    let options = &options_for(recording, options);
    let scale = scale_of(symbols, options, job)?;
    let mut coloring = Coloring::new(symbols, printed.blanks, printed.ground, scale, options);
    coloring.is_ruled = printed.is_ruled;
    if Walls::may_have_ascii(symbols) && recording.len() > 0 {
        // A maze may be built or carved as it goes, so either end may show its walls.
        for index in [recording.len() - 1, 0] {
            let walls = Walls::in_frame(&recording.raster(index)?, symbols);
            coloring.walls.has_ascii |= walls.has_ascii;
        }
    }
    Ok(coloring.legend(job))
}

/// The scale of those symbols that are numbers, if they need one.
fn scale_of(symbols: &[(Symbol, u64)], options: &ReadOptions, job: &Job) -> Result<Option<Scale>> {
    let numbers = symbols
        .iter()
        .filter_map(|(symbol, count)| Some((number(&symbol.text)?, *count)));
    Scale::new(&Census::of_all(numbers.collect()), options, job)
}

/// All that is known of the symbols, from which each step takes what it needs.
struct Coloring<'a> {
    /// By their values, each with the number of its cells.
    symbols: &'a [(Symbol, u64)],
    options: &'a ReadOptions,
    /// What the terminal was cleared to.
    ground: Option<Color>,
    /// The colour behind nearly all characters, which so tells nothing of them. 0 is no colour.
    usual_fill: u32,
    /// The different texts in sorted order, leaving out that of [`BLANK`].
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

impl<'a> Coloring<'a> {
    fn new(
        symbols: &'a [(Symbol, u64)],
        blanks: Blanks,
        ground: Option<Color>,
        scale: Option<Scale>,
        options: &'a ReadOptions,
    ) -> Self {
        let mut coloring = Self {
            symbols,
            options,
            ground,
            usual_fill: usual_fill(symbols),
            texts: different_texts(symbols),
            scale,
            has_blanks: false,
            is_binary: false,
            is_field: false,
            walls: Walls::default(),
            is_ruled: false,
        };
        coloring.has_blanks = coloring.needs_own_background(blanks);
        coloring.is_binary = coloring.has_only_lit_and_unlit();
        coloring
    }

    fn needs_own_background(&self, blanks: Blanks) -> bool {
        let may_be_unlit =
            |text: &&str| DOTS.contains(text) || FAINT.contains(text) || number(text).is_some();
        let are_blanks_cells = match blanks {
            Blanks::Cells => true,
            // On a scale, an empty field must not pass for zero. On a board with no mark for the
            // unlit cell, an empty field is that cell.
            Blanks::Gaps => self.scale.is_some() || !self.texts.iter().any(may_be_unlit),
            Blanks::Margins => false,
        };
        let (_, blank_count) = self.symbols[BLANK as usize];
        let wants_plain_ground = self.options.is_measured() || self.options.has_plain_ground;
        // The page shows between the tips of hexagons, where it must not pass for a coloured cell.
        let are_all_colored = self.scale.is_some() || !self.texts.iter().any(may_be_unlit);
        (blank_count > 0 && are_blanks_cells)
            || (self.scale.is_some() && wants_plain_ground)
            || (are_all_colored && self.options.draws_hexagons())
    }

    fn has_only_lit_and_unlit(&self) -> bool {
        let kinds = self.texts.len() + usize::from(self.has_blanks);
        let has_many_numbers = self.scale.as_ref().is_some_and(|scale| scale.count > 2);
        // Lines and letters must stay what they are, and cannot be written as lit and unlit.
        let keeps_its_shape = |(symbol, _): &(Symbol, u64)| {
            self.walls.include(&symbol.text) || self.is_letter_on_a_color(symbol)
        };
        kinds <= 2 && !has_many_numbers && !self.symbols.iter().any(keeps_its_shape)
    }

    fn legend(&self, job: &Job) -> Legend {
        let order = self.order();
        let mut swatches = self.swatches(&order);
        let names_a_cell = |named: &str| self.all_texts().any(|text| self.names(named, text));
        note_idle_options(self.options, names_a_cell, self.scale.is_some(), job);
        let usual_style = self.usual_style(&order, &mut swatches);
        let key = self.key(&order, &swatches);

        let lookup = if swatches.len() <= MOST_SWATCHES {
            lookup_of_swatches(&order)
        } else {
            let lookup = self.lookup_of_colors(&order, &swatches);
            // The frames are then in full colour, and need only the background and the ink.
            swatches.truncate(2);
            lookup
        };
        Legend {
            swatches,
            padding: BACKGROUND,
            lookup,
            key: Some(key.into()),
            alphabet: Some(self.alphabet().into()),
            usual_style,
        }
    }

    /// The colour of each value. One that has no swatch takes the background's.
    fn lookup_of_colors(&self, order: &[Option<usize>], swatches: &[Swatch]) -> Lookup {
        let mut colors = vec![swatches[0].color; self.symbols.len()];
        for (&value, swatch) in order.iter().zip(swatches) {
            if let Some(value) = value {
                colors[value] = swatch.color;
            }
        }
        Lookup::Colors(colors)
    }

    fn alphabet(&self) -> Alphabet {
        let texts = self.symbols.iter().map(|(symbol, _)| symbol.text.clone());
        Alphabet {
            texts: texts.collect(),
            is_field: self.is_field,
        }
    }

    fn symbol(&self, value: usize) -> &Symbol {
        &self.symbols[value].0
    }

    fn text(&self, value: usize) -> &str {
        &self.symbol(value).text
    }

    /// How a cell where nothing was printed is written.
    fn blank_text(&self) -> &str {
        match self.text(BLANK as usize) {
            "" => " ",
            text => text,
        }
    }

    /// The different texts, and that of the blank cell.
    fn all_texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().copied().chain([self.blank_text()])
    }

    /// The colour that the user gave to cells of this text. The last option to name it wins.
    fn color_from_user(&self, text: &str) -> Option<Color> {
        let mut colors = self.options.colors.iter();
        let (_, color) = colors.rfind(|(named, _)| self.names(named, text))?;
        Some(*color)
    }

    fn is_given_a_color(&self, text: &str) -> bool {
        self.color_from_user(text).is_some()
    }

    /// Whether `named`, to which the user gave a colour, stands for cells of this text.
    fn names(&self, named: &str, text: &str) -> bool {
        let is_whole_text = self.texts.binary_search(&named).is_ok() || named == self.blank_text();
        Named::new(named, self.is_field, is_whole_text).holds(text)
    }
}

fn different_texts(symbols: &[(Symbol, u64)]) -> Vec<&str> {
    let printed = &symbols[BLANK as usize + 1..];
    let mut texts: Vec<&str> = printed.iter().map(|(symbol, _)| &symbol.text[..]).collect();
    texts.sort_unstable();
    texts.dedup();
    texts
}

/// The swatch of each value. [`BLANK`] is never in `order`, and is always the background.
fn lookup_of_swatches(order: &[Option<usize>]) -> Lookup {
    let mut pairs = vec![(BLANK, BACKGROUND)];
    for (&value, swatch) in order.iter().zip(0..=u8::MAX) {
        if let Some(value) = value {
            pairs.push((value as u32, swatch));
        }
    }
    Lookup::Swatches(pairs.into_iter().collect())
}
