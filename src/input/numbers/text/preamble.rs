//! Lines of text that say how to read the numbers under them: an ESRI grid's header, and what
//! Octave and MATLAB print over the parts of a matrix.

/// What one recognised line above a table says about its numbers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Preamble {
    /// The number that stands for a gap.
    NoData(f64),
    /// The cells in a row, however the lines are wrapped.
    Width(usize),
    /// The rows in the grid.
    Height(usize),
    /// Another line of an ESRI grid's header.
    Placement,
    /// The first column of a part of a wide matrix, from 1.
    Columns(usize),
    /// What every number of the matrix is to be multiplied by.
    Factor(f64),
}

impl Preamble {
    pub fn of(line: &str) -> Option<Self> {
        let words: Vec<&str> = line
            .trim_end()
            .trim_end_matches(':')
            .split_whitespace()
            .take(5)
            .collect();
        match words[..] {
            ["Column", first] | ["Columns", first, "through" | "and", _] => {
                first.parse().ok().map(Self::Columns)
            }
            [factor, "*"] if factor.starts_with("1.0e") => factor.parse().ok().map(Self::Factor),
            [key, value] => match &key.to_ascii_lowercase()[..] {
                "nodata_value" => value.parse().ok().map(Self::NoData),
                "ncols" => value
                    .parse()
                    .ok()
                    .filter(|&width| width > 0)
                    .map(Self::Width),
                "nrows" => value
                    .parse::<f64>()
                    .ok()
                    .map(|rows| Self::Height(rows as usize)),
                "xllcorner" | "yllcorner" | "xllcenter" | "yllcenter" | "cellsize" | "dx"
                | "dy" => value.parse::<f64>().ok().map(|_| Self::Placement),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether it proves that a table follows, and one without labels.
    pub fn is_proof(self) -> bool {
        matches!(self, Self::Width(_) | Self::Columns(_))
    }
}
