//! Cuts rows into cells, and numbers each kind of cell as it first appears.

use rustc_hash::{FxHashMap, FxHashSet};

use super::paint::PAINT;
use super::pitch::{Pitch, each_cell, is_spaced_out};
use super::survey::{Cells, Dialect, Space};
use crate::input::fields::{SPACES, fields, is_gap};
use crate::input::line::{Colors, Line};
use crate::input::symbol::{BLANK, NAN, Symbol};
use crate::model::symbol::{glyphs, lone_glyphs, number, without_presentation};
use crate::model::{Error, Result, grouped};

/// The most kinds of cell in an input.
const MOST_SYMBOLS: usize = 1 << 20;
const UNSEEN: u32 = u32::MAX;
const RECENT_BITS: u32 = 10;

/// The table of the different cells in printed text. A symbol's index in it is the value that a
/// raster holds.
pub struct Symbols {
    /// The symbols by value, with how many cells have each. The first is [`BLANK`].
    pub listed: Vec<(Symbol, u64)>,
    values: FxHashMap<Symbol, u32>,
    /// The value of each uncoloured ASCII character.
    ascii: [u32; 128],
    /// The values of short cells that were met lately, by a hash. This spares most cells the
    /// look-up by text.
    recent: Box<[Recent; 1 << RECENT_BITS]>,
    /// The colour behind all cells, which is part of none.
    ground: u32,
    has_paint: bool,
    /// Whether the cells are numbers, among which a word for a gap is no cell.
    are_numbers: bool,
}

#[derive(Clone, Copy, Default)]
struct Recent {
    /// The cell's bytes. No cell is all zeros.
    text: u64,
    colors: Colors,
    value: u32,
}

impl Symbols {
    pub fn new(space: Space, ground: u32) -> Self {
        let mut ascii = [UNSEEN; 128];
        ascii[usize::from(b'\t')] = BLANK;
        if space != Space::Symbol {
            ascii[usize::from(b' ')] = BLANK;
        }
        Self {
            listed: vec![Default::default()],
            values: FxHashMap::default(),
            ascii,
            recent: Box::new([Recent::default(); 1 << RECENT_BITS]),
            ground,
            has_paint: false,
            are_numbers: false,
        }
    }

    /// Makes a table for cells that are already separate, among which a space is a symbol like any
    /// other.
    pub fn literal() -> Self {
        Self::new(Space::Symbol, 0)
    }

    pub fn read_cells(&mut self, cells: &[&str]) -> Result<Vec<u32>> {
        let values = cells
            .iter()
            .map(|cell| self.value(cell, Colors::NONE))
            .collect();
        self.check_count().map(|()| values)
    }

    /// The value of a `cell` that occurs so many `times`.
    pub fn read_repeated_cell(&mut self, cell: &str, times: u64) -> Result<u32> {
        let value = self.value(cell, Colors::NONE);
        self.listed[value as usize].1 += times - 1;
        self.check_count().map(|()| value)
    }

    /// Adds the cells of `row`, which is a slice of `line`, to `out`.
    pub fn read_row(
        &mut self,
        dialect: &Dialect,
        line: &Line,
        row: &str,
        out: &mut Vec<u32>,
    ) -> Result<()> {
        let is_plain = line.colors.is_empty();
        if dialect.cells == Cells::Glyphs && is_plain && row.is_ascii() {
            out.extend(row.bytes().map(|byte| self.ascii_value(byte)));
            return Ok(());
        }
        if dialect.cells == Cells::Fields(SPACES) && is_plain && is_spaced_out(row.trim()) {
            out.extend(
                row.trim()
                    .bytes()
                    .step_by(2)
                    .map(|byte| self.ascii_value(byte)),
            );
            return Ok(());
        }
        self.are_numbers = matches!(dialect.cells, Cells::Fields(_)) && !line.is_listed;
        let mut add = |cell: &str| {
            let is_plain = is_plain || cell == " ";
            let colors = if is_plain {
                Colors::NONE
            } else {
                line.colors_at(line.range_of(cell).start)
            };
            out.push(self.value(cell, colors));
        };
        match dialect.cells {
            Cells::Glyphs if row.is_ascii() => (0..row.len()).for_each(|at| add(&row[at..=at])),
            Cells::Glyphs if dialect.has_lone_glyphs => lone_glyphs(row).for_each(add),
            Cells::Glyphs | Cells::Mosaic(_) => glyphs(row).for_each(add),
            Cells::Columns(pitch) => {
                // The indent is gone already.
                let start =
                    (pitch.start + pitch.columns - dialect.indent % pitch.columns) % pitch.columns;
                each_cell(row, Pitch { start, ..pitch }, add);
            }
            Cells::Fields(delimiter) => {
                fields(row, delimiter).for_each(&mut add);
                // Where no field is ever empty, a delimiter at the end has no cell after it.
                let spare = fields(row, delimiter)
                    .rev()
                    .take_while(|field| field.is_empty() && !dialect.has_holes);
                out.truncate(out.len() - spare.count());
            }
        }
        self.check_count()
    }

    /// Whether some cells can be told apart only by their terminal colours.
    pub fn need_colors(&self) -> bool {
        let texts: FxHashSet<&str> = self.listed[1..]
            .iter()
            .map(|(symbol, _)| &symbol.text[..])
            .collect();
        self.has_paint || texts.len() + 1 < self.listed.len()
    }

    /// Removes the colours from the symbols, which must not [need](Self::need_colors) them.
    pub fn drop_colors(&mut self) {
        for (symbol, _) in &mut self.listed {
            symbol.colors = Colors::NONE;
        }
    }

    fn check_count(&self) -> Result<()> {
        if self.listed.len() > MOST_SYMBOLS {
            let limit = grouped(MOST_SYMBOLS);
            return Err(
                Error::limit(format!("there are over {limit} kinds of cell"))
                    .remedy("print numbers with fewer digits")
                    .remedy("print them as a plain table"),
            );
        }
        Ok(())
    }

    #[inline]
    fn value(&mut self, cell: &str, colors: Colors) -> u32 {
        let value = match *cell.as_bytes() {
            [] => BLANK,
            [byte] if colors == Colors::NONE => return self.ascii_value(byte),
            _ if cell.len() <= size_of::<u64>() => self.recent_value(cell, colors),
            _ => self.look_up(cell, colors),
        };
        self.listed[value as usize].1 += 1;
        value
    }

    #[inline(always)]
    fn ascii_value(&mut self, byte: u8) -> u32 {
        if self.ascii[usize::from(byte)] == UNSEEN {
            self.ascii[usize::from(byte)] =
                self.look_up(char::from(byte).encode_utf8(&mut [0; 4]), Colors::NONE);
        }
        let value = self.ascii[usize::from(byte)];
        self.listed[value as usize].1 += 1;
        value
    }

    #[inline]
    fn recent_value(&mut self, cell: &str, colors: Colors) -> u32 {
        let text = cell
            .bytes()
            .fold(0, |text, byte| text << 8 | u64::from(byte));
        let mixed = text ^ (u64::from(colors.stroke) << 8) ^ (u64::from(colors.fill) << 32);
        let slot = (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize;
        if self.recent[slot].text != text || self.recent[slot].colors != colors {
            self.recent[slot] = Recent {
                text,
                colors,
                value: self.look_up(cell, colors),
            };
        }
        self.recent[slot].value
    }

    /// `1`, `1.` and `True` are one symbol, and so is an emoji with or without its presentation
    /// mark.
    #[inline(never)]
    fn look_up(&mut self, cell: &str, colors: Colors) -> u32 {
        if is_gap(cell) && (self.are_numbers || cell.to_ascii_lowercase().contains(NAN)) {
            NAN.clone_into(&mut self.listed[BLANK as usize].0.text);
            return BLANK;
        }
        let colors = colors.in_grid().without_fill(self.ground);
        let symbol = match number(cell) {
            Some(value) => Symbol {
                text: (value + 0.0).to_string(),
                colors,
            },
            None if cell.starts_with(PAINT) => Symbol {
                text: "█".into(),
                colors: colors.filled(),
            },
            None => Symbol {
                text: without_presentation(cell).into(),
                colors,
            },
        };
        self.has_paint |= cell.starts_with(PAINT);
        *self.values.entry(symbol).or_insert_with_key(|symbol| {
            self.listed.push((symbol.clone(), 0));
            self.listed.len() as u32 - 1
        })
    }
}
