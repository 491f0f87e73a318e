//! What a frame that has been read holds, apart from any colours that were chosen for it.

use super::field::Field;
use super::legend::Legend;
use super::raster::Raster;
use super::symbol::BLANK;
use crate::model::symbol::{Alphabet, number};

pub enum PlainCells<'a> {
    Numbers(Field),
    /// A row for each cell, with its x, its y and perhaps its number.
    Places(Field),
    /// Rows of cells, each as it was printed.
    Words(Vec<Vec<&'a str>>),
    /// The rows and the columns, and the red, green, blue and opacity of each cell.
    Colors([usize; 2], Vec<u8>),
}

impl<'a> PlainCells<'a> {
    pub fn of(raster: &Raster, legend: &'a Legend) -> Self {
        let (width, height) = raster.size();
        let Some(alphabet) = legend
            .alphabet
            .as_deref()
            .filter(|it| tells_cells_apart(it))
        else {
            let bytes = raster
                .values()
                .flat_map(|value| legend.color(value).to_rgba());
            return Self::Colors([height, width], bytes.collect());
        };
        let printed = alphabet.texts[BLANK as usize + 1..].iter();
        if let Some(mut by_value) = printed
            .map(|text| number(text))
            .collect::<Option<Vec<f64>>>()
        {
            by_value.insert(BLANK as usize, f64::NAN);
            let numbers = raster
                .values()
                .map(|value| by_value[value as usize])
                .collect();
            return Self::Numbers(Field {
                width,
                height,
                numbers,
            });
        }
        let word = |offset| match &alphabet.texts[raster.at(offset) as usize][..] {
            "" => " ",
            text => text,
        };
        let row = |y: usize| (y * width..(y + 1) * width).map(word).collect();
        Self::Words((0..height).map(row).collect())
    }
}

/// Whether no two kinds of cell have one text, as they do if only a terminal's colours differ.
fn tells_cells_apart(alphabet: &Alphabet) -> bool {
    let mut texts: Vec<&String> = alphabet.texts.iter().collect();
    texts.sort_unstable();
    texts.windows(2).all(|pair| pair[0] != pair[1])
}
