//! Gives each different text among a recorder's cells a number, and at the end a colour.

use crate::input::coloring::{Blanks, Listed, Numbering, of_symbols};
use crate::input::legend::Legend;
use crate::input::numbers::{Coded, Element};
use crate::input::options::ReadOptions;
use crate::input::raster::renumbered;
use crate::input::symbol::BLANK;
use crate::input::text::Symbols;
use crate::model::hues::DOTS;
use crate::model::{Error, Job, Result};

pub struct Letters(Symbols);

impl Default for Letters {
    fn default() -> Self {
        Self(Symbols::literal())
    }
}

impl Letters {
    /// A number for each of `cells`, which is the same wherever its text recurs.
    pub fn values(&mut self, cells: &[&str]) -> Result<Vec<u32>> {
        refuse_controls(cells.iter().flat_map(|cell| cell.chars()))?;
        self.0.read_cells(cells)
    }

    /// The same for cells of one character each, in the fewest bytes. Each different one is looked
    /// up once.
    pub fn values_of_characters(&mut self, cells: &[char]) -> Result<(Element, Vec<u8>)> {
        let Some(coded) = Coded::of_wholes(bytemuck::cast_slice(cells))? else {
            let words: Vec<String> = cells.iter().map(char::to_string).collect();
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            return Ok(Element::narrowest(&self.values(&words)?));
        };
        let counts = coded.counts();
        let used_codes = || (0..counts.len()).filter(|&code| counts[code] > 0);
        let character =
            |code: usize| char::from_u32(coded.numbers[code] as u32).unwrap_or_default();
        refuse_controls(used_codes().map(character))?;
        let mut values = [0; 256];
        for code in used_codes() {
            values[code] = self
                .0
                .read_repeated_cell(&character(code).to_string(), counts[code])?;
        }
        if let (Element::U8, bytes) = Element::narrowest(&values) {
            return Ok((Element::U8, renumbered(coded.codes, &bytes)));
        }
        let wide: Vec<u32> = coded
            .codes
            .iter()
            .map(|&code| values[usize::from(code)])
            .collect();
        Ok(Element::narrowest(&wide))
    }

    /// The colours, and which of them each number from [`Letters::values`] gets.
    ///
    /// As in printed text, spaces are the unlit cells unless dots are. Places that are not listed
    /// are always unlit.
    pub fn legend(
        self,
        blanks: Blanks,
        options: &ReadOptions,
        job: &Job,
    ) -> Result<(Legend, Numbering)> {
        let mut listed = self.0.listed;
        let mut numbers: Vec<u32> = (0..listed.len() as u32).collect();
        let has_dots = listed[1..]
            .iter()
            .any(|(symbol, _)| DOTS.contains(&symbol.text));
        let are_dots_unlit = listed.len() > 3 && has_dots;
        let space = listed.iter().position(|(symbol, _)| symbol.text == " ");
        if let Some(space) = space
            && !are_dots_unlit
        {
            numbers.remove(space);
            let (_, count) = listed.remove(space);
            listed[BLANK as usize].1 += count;
        }
        if matches!(blanks, Blanks::Gaps) {
            listed[BLANK as usize].1 += 1;
        }

        let legend = of_symbols(&listed, blanks, None, options, job)?;
        let keys = numbers
            .into_iter()
            .map(|number| f64::from(number).to_bits());
        Ok((legend, Numbering::Listed(Listed(keys.zip(0..).collect()))))
    }
}

fn refuse_controls(mut characters: impl Iterator<Item = char>) -> Result<()> {
    if let Some(code) = characters.find(|character| character.is_control()) {
        let fault = format!("it has the control character {code:?}, which is no cell");
        return Err(Error::input(fault).remedy("take it out"));
    }
    Ok(())
}
