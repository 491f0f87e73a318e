//! Gives each different text among a recorder's cells a number, and at the end a colour.

use crate::input::coloring::{Blanks, Numbering, of_symbols};
use crate::input::legend::Legend;
use crate::input::options::ReadOptions;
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
        let mut characters = cells.iter().flat_map(|cell| cell.chars());
        if let Some(code) = characters.find(|character| character.is_control()) {
            let fault = format!("it has the control character {code:?}, which is no cell");
            return Err(Error::input(fault).remedy("take it out"));
        }
        self.0.read_cells(cells)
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
        Ok((legend, Numbering::Listed(keys.zip(0..).collect())))
    }
}
