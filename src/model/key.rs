//! The data for the legend beside a picture: a colour bar for numbers, and a list of the kinds of
//! cell and of the layers.

use super::{Color, Sample};

/// At least one of the parts is there.
#[derive(Debug, Clone, Default)]
pub struct Key {
    pub bar: Option<Bar>,
    pub kinds: Vec<Kind>,
    pub layers: Vec<Sample>,
}

/// Colours that stand for the numbers from `low` to `high`.
#[derive(Debug, Clone)]
pub struct Bar {
    /// In equal steps, from the low end.
    pub colors: Vec<Color>,
    pub low: f64,
    pub high: f64,
    pub is_logarithmic: bool,
    /// What is counted, if the numbers are counts.
    pub unit: Option<&'static str>,
}

/// A colour that stands for one kind of cell.
#[derive(Debug, Clone)]
pub struct Kind {
    pub name: String,
    /// If the plan has a swatch of this index, the kind takes whatever colour the output gives
    /// that.
    pub swatch: usize,
    pub color: Color,
}

impl Key {
    pub fn of_kinds(kinds: Vec<Kind>) -> Self {
        Self {
            kinds,
            ..Self::default()
        }
    }
}

impl From<Bar> for Key {
    fn from(bar: Bar) -> Self {
        Self {
            bar: Some(bar),
            ..Self::default()
        }
    }
}
