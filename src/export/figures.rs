//! An output's settings for a figure: its axes, its columns and its key.

use super::Output;
use crate::render::{Length, Origin};

impl Output {
    /// Wraps the panels into rows of this many.
    pub fn columns(mut self, columns: usize) -> Self {
        self.appearance.figure.columns = Some(columns);
        self
    }

    /// Whether the first row of cells is at the top or at the bottom.
    pub fn origin(mut self, origin: Origin) -> Self {
        self.appearance.figure.origin = Some(origin);
        self
    }

    /// Draws axes, with these numbers at the edges of the whole frame. The cells stay square, and
    /// dots and lines still count cells.
    pub fn extent(mut self, left: f64, right: f64, bottom: f64, top: f64) -> Self {
        self.appearance.figure.extent = Some([left, right, bottom, top]);
        self
    }

    /// The words under the x axis of the cells, or of any plot if there is no extent.
    pub fn x_label(mut self, label: impl Into<String>) -> Self {
        self.appearance.figure.x_label = Some(label.into());
        self
    }

    /// As [`Output::x_label`], beside the y axis.
    pub fn y_label(mut self, label: impl Into<String>) -> Self {
        self.appearance.figure.y_label = Some(label.into());
        self
    }

    /// A [legend](Output::legend) that says what it measures.
    pub fn legend_label(mut self, label: impl Into<String>) -> Self {
        self.appearance.legend = Some(Some(label.into()));
        self
    }

    /// What the key calls the cells that are printed as `cell`. That may also be the colour of
    /// some dots or lines, or `arrows`.
    pub fn name(mut self, cell: impl ToString, name: impl Into<String>) -> Self {
        let names = &mut self.appearance.figure.names;
        names.push((cell.to_string(), name.into()));
        self
    }

    /// The size of the lettering. On paper, [`Length::Pixels`] counts points here.
    pub fn font_size(mut self, size: Length) -> Self {
        self.appearance.figure.font_size = Some(size);
        self
    }
}
