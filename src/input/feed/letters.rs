//! The kinds of cell in frames of text that are taken literally.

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
        match cells
            .iter()
            .flat_map(|cell| cell.chars())
            .find(|character| character.is_control())
        {
            Some(code) => Err(Error::input(format!(
                "it has the control character {code:?}, which is no cell"
            ))
            .remedy("take it out")),
            None => self.0.read_cells(cells),
        }
    }

    /// As in printed text, spaces are the unlit cells unless dots are. Places that are not listed
    /// always are.
    pub fn legend(
        self,
        has_gaps: bool,
        options: &ReadOptions,
        job: &Job,
    ) -> Result<(Legend, Numbering)> {
        let mut listed = self.0.listed;
        let mut numbers: Vec<u32> = (0..listed.len() as u32).collect();
        let are_dots_unlit = listed.len() > 3
            && listed[1..]
                .iter()
                .any(|(symbol, _)| DOTS.contains(&symbol.text));
        if let Some(space) = listed
            .iter()
            .position(|(symbol, _)| symbol.text == " ")
            .filter(|_| !are_dots_unlit)
        {
            numbers.remove(space);
            listed[BLANK as usize].1 += listed.remove(space).1;
        }
        listed[BLANK as usize].1 += u64::from(has_gaps);
        let legend = of_symbols(
            &listed,
            if has_gaps {
                Blanks::Gaps
            } else {
                Blanks::Cells
            },
            None,
            options,
            job,
        )?;
        Ok((
            legend,
            Numbering::Listed(
                numbers
                    .into_iter()
                    .map(|number| f64::from(number).to_bits())
                    .zip(0..)
                    .collect(),
            ),
        ))
    }
}
