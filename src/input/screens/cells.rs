//! Cuts printed lines into the cells of a terminal's columns, and packs a screen of them for the
//! spool.

use rustc_hash::FxHashMap;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::input::line::{Colors, Line};
use crate::model::symbol::{glyphs, without_presentation};
use crate::model::{Portion, Region};

const TAB_STOP: usize = 8;
/// The number of the space among the [`Glyphs`].
pub const SPACE: u32 = 0;

/// Numbers each text as it first appears.
pub struct Glyphs {
    pub texts: Vec<String>,
    numbers: FxHashMap<String, u32>,
    ascii: [Option<u32>; 128],
}

impl Default for Glyphs {
    fn default() -> Self {
        let mut glyphs = Self {
            texts: Vec::new(),
            numbers: FxHashMap::default(),
            ascii: [None; 128],
        };
        glyphs.number(" ");
        glyphs
    }
}

impl Glyphs {
    fn number(&mut self, text: &str) -> u32 {
        if let Some(&number) = self.numbers.get(text) {
            return number;
        }
        let number = self.texts.len() as u32;
        self.texts.push(text.into());
        self.numbers.insert(text.into(), number);
        number
    }

    #[inline]
    fn ascii_number(&mut self, byte: u8) -> u32 {
        if let Some(number) = self.ascii[usize::from(byte)] {
            return number;
        }
        let number = self.number(&char::from(byte).to_string());
        self.ascii[usize::from(byte)] = Some(number);
        number
    }
}

/// One column of one row of a screen: its glyph's number, which half of a wide glyph it is, and its
/// colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub glyph: u32,
    pub portion: Portion,
    pub colors: Colors,
}

impl Cell {
    const BLANK: Self = Self {
        glyph: SPACE,
        portion: Portion::Whole,
        colors: Colors::NONE,
    };
}

/// One screen.
pub struct Sheet {
    /// The different cells, of which the first is blank.
    pub cells: Vec<Cell>,
    /// For each row, the index into `cells` of each of its columns.
    pub rows: Vec<Vec<u32>>,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            cells: vec![Cell::BLANK],
            rows: Vec::new(),
        }
    }
}

/// Lists the different cells of a screen.
struct Lister {
    cells: Vec<Cell>,
    places: FxHashMap<Cell, u32>,
    /// By the low bits of a glyph's number, the place that it had last. Most glyphs keep their
    /// colours.
    recent: [u32; 256],
}

impl Lister {
    fn new() -> Self {
        Self {
            cells: vec![Cell::BLANK],
            places: [(Cell::BLANK, 0)].into_iter().collect(),
            recent: [0; 256],
        }
    }

    #[inline]
    fn place(&mut self, cell: Cell) -> u32 {
        let recent = &mut self.recent[usize::from(cell.glyph as u8)];
        if self.cells[*recent as usize] != cell {
            *recent = *self.places.entry(cell).or_insert_with(|| {
                self.cells.push(cell);
                self.cells.len() as u32 - 1
            });
        }
        *recent
    }

    fn row(&mut self, line: &Line, keeps_colors: bool, numbering: &mut Glyphs) -> Vec<u32> {
        let colors_at = |offset: usize| {
            if keeps_colors {
                line.colors_at(offset)
            } else {
                Colors::NONE
            }
        };
        let mut row = Vec::with_capacity(line.text.len());
        if line.text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            for (offset, byte) in line.text.bytes().enumerate() {
                let glyph = numbering.ascii_number(byte);
                row.push(self.place(Cell {
                    glyph,
                    portion: Portion::Whole,
                    colors: colors_at(offset),
                }));
            }
            return row;
        }
        let mut texts = glyphs(&line.text).peekable();
        while let Some(text) = texts.next() {
            if text == "\t" {
                row.resize((row.len() + 1).next_multiple_of(TAB_STOP), 0);
                continue;
            }
            let first_columns = text.chars().next().and_then(UnicodeWidthChar::width);
            let portions = match (first_columns, text.width()) {
                (None, _) | (_, 0) => continue,
                (_, 1) => &[Portion::Whole][..],
                _ => &[Portion::Left, Portion::Right],
            };
            // Terminals disagree on a narrow sign that a mark makes an emoji, so programs leave a
            // space for its other half.
            if portions.len() == 2 && first_columns == Some(1) && text.ends_with('\u{fe0f}') {
                texts.next_if_eq(&" ");
            }
            let glyph = numbering.number(without_presentation(text));
            let colors = colors_at(line.range_of(text).start);
            row.extend(portions.iter().map(|&portion| {
                self.place(Cell {
                    glyph,
                    portion,
                    colors,
                })
            }));
        }
        row
    }
}

impl Sheet {
    pub fn of(lines: &[Line], keeps_colors: bool, glyphs: &mut Glyphs) -> Self {
        let mut lister = Lister::new();
        let rows = lines
            .iter()
            .map(|line| lister.row(line, keeps_colors, glyphs))
            .collect();
        Self {
            cells: lister.cells,
            rows,
        }
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The smallest region outside of which the two are alike, or `None` if they are alike
    /// everywhere.
    pub fn difference(&self, other: &Self) -> Option<Region> {
        let differing_in_row = |y: usize| {
            let [own, theirs] =
                [self, other].map(|sheet| sheet.rows.get(y).map_or(&[][..], Vec::as_slice));
            let place = |row: &[u32], x: usize| row.get(x).map_or(0, |&place| place as usize);
            let differs = |&x: &usize| self.cells[place(own, x)] != other.cells[place(theirs, x)];
            let mut columns = 0..own.len().max(theirs.len());
            let left = columns.find(differs)?;
            let right = columns.rfind(differs).unwrap_or(left);
            Some(Region::between(
                left as i128,
                y as i128,
                right as i128 + 1,
                y as i128 + 1,
            ))
        };
        (0..self.rows.len().max(other.rows.len()))
            .filter_map(differing_in_row)
            .reduce(|all, more| all.union(more))
    }

    /// Packs the screen as the numbers of cells and of rows, four words for each cell, and then
    /// each row's length and indices.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        bytes.extend(
            [self.cells.len() as u32, self.rows.len() as u32]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        for cell in &self.cells {
            let words = [
                cell.glyph,
                cell.portion as u32,
                cell.colors.stroke,
                cell.colors.fill,
            ];
            bytes.extend(words.map(u32::to_le_bytes).as_flattened());
        }
        for row in &self.rows {
            bytes.extend((row.len() as u32).to_le_bytes());
            if fits_a_byte(self.cells.len()) {
                bytes.extend(row.iter().map(|&place| place as u8));
            } else {
                bytes.extend(row.iter().flat_map(|place| place.to_le_bytes()));
            }
        }
        bytes
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Self {
        let [cell_count, row_count] = take_words(&mut bytes).map(|count| count as usize);
        let mut cells = Vec::with_capacity(cell_count);
        for _ in 0..cell_count {
            let [glyph, portion, stroke, fill] = take_words(&mut bytes);
            let portion = [Portion::Whole, Portion::Left, Portion::Right][portion as usize];
            cells.push(Cell {
                glyph,
                portion,
                colors: Colors { stroke, fill },
            });
        }
        let mut rows = Vec::with_capacity(row_count);
        for _ in 0..row_count {
            let [length] = take_words(&mut bytes);
            if fits_a_byte(cell_count) {
                let (places, rest) = bytes.split_at(length as usize);
                rows.push(places.iter().map(|&place| u32::from(place)).collect());
                bytes = rest;
            } else {
                rows.push(
                    (0..length)
                        .map(|_| take_words::<1>(&mut bytes)[0])
                        .collect(),
                );
            }
        }
        Self { cells, rows }
    }
}

fn fits_a_byte(cell_count: usize) -> bool {
    cell_count <= 256
}

fn take_words<const COUNT: usize>(bytes: &mut &[u8]) -> [u32; COUNT] {
    let (words, rest) = bytes.split_at(4 * COUNT);
    *bytes = rest;
    std::array::from_fn(|index| u32::from_le_bytes(words.as_chunks().0[index]))
}
