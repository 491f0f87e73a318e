//! Cuts rows into cells, and numbers each kind of cell as it first appears.

use rustc_hash::FxHashMap;

use super::evidence::pairs;
use super::survey::{Dialect, Space};
use crate::input::fields::fields;
use crate::input::line::{Colors, Line};
use crate::input::options::Split;
use crate::input::symbol::{BLANK, NAN, Symbol};
use crate::model::symbol::{glyphs, number, without_presentation};
use crate::model::{Error, Result, grouped};

/// The most kinds of cell in an input.
const MOST_SYMBOLS: usize = 1 << 20;
const UNSEEN: u32 = u32::MAX;

pub struct Symbols {
    /// By value, with how many cells have each. The first is [`BLANK`].
    pub listed: Vec<(Symbol, u64)>,
    values: FxHashMap<Symbol, u32>,
    /// The value of each uncoloured ASCII character.
    ascii: [u32; 128],
    /// The key of the latest look-up, kept for its buffer.
    key: Symbol,
    keeps_colors: bool,
    /// Where colours are not kept: the first that each value had, and whether any had others.
    first_colors: FxHashMap<u32, Colors>,
    pub hides_colors: bool,
}

impl Symbols {
    pub fn new(space: Space, keeps_colors: bool) -> Self {
        let mut ascii = [UNSEEN; 128];
        ascii[usize::from(b'\t')] = BLANK;
        if space != Space::Symbol {
            ascii[usize::from(b' ')] = BLANK;
        }
        let (values, key, first_colors, hides_colors) = Default::default();
        Self { listed: vec![Default::default()], values, ascii, key, keeps_colors, first_colors, hides_colors }
    }

    /// For cells that come apart already, of which a space is one.
    pub fn literal() -> Self {
        Self::new(Space::Symbol, false)
    }

    pub fn read_cells(&mut self, cells: &[&str]) -> Result<Vec<u32>> {
        let values = cells.iter().map(|cell| self.value(cell, Colors::NONE)).collect();
        self.check_count().map(|()| values)
    }

    /// Adds the cells of `row`, which is a slice of `line`, to `out`.
    pub fn read_row(&mut self, dialect: &Dialect, line: &Line, row: &str, out: &mut Vec<u32>) -> Result<()> {
        if dialect.split == Split::Characters && line.colors.is_empty() && row.is_ascii() {
            out.extend(row.bytes().map(|byte| self.ascii_value(byte)));
            return Ok(());
        }
        let mut add = |cell: &str| {
            let is_plain = line.colors.is_empty() || cell == " ";
            let colors = if is_plain { Colors::NONE } else { line.colors_at(line.range_of(cell).start).in_grid() };
            let value = self.value(cell, if self.keeps_colors { colors } else { Colors::NONE });
            if !is_plain && !self.keeps_colors && !self.hides_colors {
                self.hides_colors = *self.first_colors.entry(value).or_insert(colors) != colors;
            }
            out.push(value);
        };
        match dialect.split {
            Split::Characters => glyphs(row).for_each(add),
            Split::Pairs => pairs(row).for_each(|(first, second)| add(if first == " " { second } else { first })),
            Split::Fields => fields(row, dialect.delimiter).for_each(add),
        }
        // Where no field is ever empty, a delimiter at the end has no cell after it.
        if dialect.split == Split::Fields && !dialect.has_holes {
            let spare = fields(row, dialect.delimiter).rev().take_while(|field| field.is_empty());
            out.truncate(out.len() - spare.count());
        }
        self.check_count()
    }

    fn check_count(&self) -> Result<()> {
        if self.listed.len() > MOST_SYMBOLS {
            let limit = grouped(MOST_SYMBOLS);
            return Err(Error::limit(format!(
                "there are over {limit} kinds of cell; print numbers with fewer digits, or as a plain table"
            )));
        }
        Ok(())
    }

    fn value(&mut self, cell: &str, colors: Colors) -> u32 {
        let value = match *cell.as_bytes() {
            [] => BLANK,
            _ if ["nan", "-nan"].iter().any(|it| it.eq_ignore_ascii_case(cell)) => {
                NAN.clone_into(&mut self.listed[BLANK as usize].0.text);
                BLANK
            }
            [byte] if colors == Colors::NONE => return self.ascii_value(byte),
            _ => self.look_up(cell, colors),
        };
        self.listed[value as usize].1 += 1;
        value
    }

    #[inline]
    fn ascii_value(&mut self, byte: u8) -> u32 {
        if self.ascii[usize::from(byte)] == UNSEEN {
            self.ascii[usize::from(byte)] = self.look_up(&char::from(byte).to_string(), Colors::NONE);
        }
        let value = self.ascii[usize::from(byte)];
        self.listed[value as usize].1 += 1;
        value
    }

    /// `1`, `1.` and `True` are one symbol, and so is an emoji with or without its presentation mark.
    fn look_up(&mut self, cell: &str, colors: Colors) -> u32 {
        self.key.colors = colors;
        self.key.text.clear();
        match number(cell) {
            Some(value) => self.key.text += &(value + 0.0).to_string(),
            None => self.key.text += without_presentation(cell),
        }
        if let Some(&value) = self.values.get(&self.key) {
            return value;
        }
        let value = self.listed.len() as u32;
        self.values.insert(self.key.clone(), value);
        self.listed.push((self.key.clone(), 0));
        value
    }
}
