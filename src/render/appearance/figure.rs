//! The options that make cells a figure for a paper: its axes, its columns and the names in its
//! key.

use crate::model::options::{Dashes, Declaration, Form, Need, Value, forms, options};
use crate::model::symbol::number;
use crate::model::{Color, Plan, Result, Sample, names};
use crate::render::Length;

/// Where the first row of cells lies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// At the top, as in text.
    #[default]
    Upper,
    /// At the bottom, as in a graph.
    Lower,
}

names!(Origin, "an origin", Upper = "upper", Lower = "lower");

const EXTENT_FORM: Form<[f64; 4]> =
    Form::new("Extent", "L,R,B,T", read_extent, write_extent).dashes(Dashes::Always);
const NAME_FORM: Form<(String, String)> =
    Form::new("Names", "CELL=NAME", read_name, write_name).dashes(Dashes::Always);
const FONT_SIZE_FORM: Form<Length> = forms::parsed("Length", "SIZE");

pub const FIGURES: Declaration = Declaration {
    heading: Some("Figures"),
    need: Need::Pixels,
    ..Declaration::USUAL
};

options! {
    #[derive(Debug, Clone)]
    pub struct FigureStyle {
        /// Wrap the panels into rows of this many
        columns: Option<usize> = COLUMNS {
            name: "columns",
            form: forms::COUNT,
            rust: Some("Output::columns"),
            ..FIGURES
        }
        /// Whether the first row is at the top or at the bottom
        origin: Option<Origin> = ORIGIN {
            name: "origin",
            form: forms::choice::<Origin>("SIDE", Origin::NAMES),
            default: Origin::default(),
            rust: Some("Output::origin"),
            ..FIGURES
        }
        /// Draw axes, with these numbers at the left, right, bottom and top of the whole frame
        extent: Option<[f64; 4]> = EXTENT {
            name: "extent",
            form: EXTENT_FORM,
            rust: Some("Output::extent"),
            ..FIGURES
        }
        /// The words under the x axis:
        /// of the cells, or of any plot if there is no --extent
        x_label: Option<String> = X_LABEL {
            name: "xlabel",
            form: forms::TEXT,
            rust: Some("Output::x_label"),
            ..FIGURES
        }
        /// The words beside the y axis
        y_label: Option<String> = Y_LABEL {
            name: "ylabel",
            form: forms::TEXT,
            rust: Some("Output::y_label"),
            ..FIGURES
        }
        /// What the key calls a kind of cell, or the dots or lines of a colour
        names: Vec<(String, String)> = NAME {
            name: "name",
            form: NAME_FORM,
            rust: Some("Output::name"),
            ..FIGURES
        }
        /// The size of the lettering, such as 8pt;
        /// a bare number is pixels, but points on paper
        font_size: Option<Length> = FONT_SIZE {
            name: "font-size",
            form: FONT_SIZE_FORM,
            usually: Some("in proportion, and at least 6pt on paper"),
            rust: Some("Output::font_size"),
            ..FIGURES
        }
    }
}

impl FigureStyle {
    pub fn is_upward(&self) -> bool {
        self.origin == Some(Origin::Lower)
    }

    /// Whether the cells have axes. Beside a plot, labels alone are for that.
    pub fn has_axes(&self, has_plot: bool) -> bool {
        let is_labelled = self.x_label.is_some() || self.y_label.is_some();
        self.extent.is_some() || (is_labelled && !has_plot)
    }

    /// Whether any of these options puts more than cells on the page.
    pub fn is_given(&self) -> bool {
        self.has_axes(false)
            || self.columns.is_some()
            || self.font_size.is_some()
            || !self.names.is_empty()
    }

    /// The user's name for cells that are printed as `text`. The last that is given wins.
    pub fn name_of_cell(&self, text: &str) -> Option<&str> {
        self.name_where(|named| names_cell(named, text))
    }

    /// The user's name for dots or lines of this colour.
    pub fn name_of_color(&self, color: Color) -> Option<&str> {
        self.name_where(|named| names_color(named, color))
    }

    /// The names that are for nothing in the key or the plot of `plan`.
    pub fn idle_names(&self, plan: &Plan) -> impl Iterator<Item = &(String, String)> {
        let key = plan.key.as_deref();
        let kinds = key.map_or(&[][..], |key| &key.kinds);
        let layers = key.map_or(&[][..], |key| &key.layers);
        let series = plan.plot.as_ref().map_or(&[][..], |plot| &plot.series);
        self.names.iter().filter(move |(named, _)| {
            let names_layer = |sample: &Sample| match *sample {
                Sample::Dots(color) | Sample::Line(color) => names_color(named, color),
                Sample::Arrows(_) => named == "arrows",
            };
            let kinds = kinds.iter().map(|kind| &kind.name);
            let mut texts = kinds.chain(series.iter().map(|series| &series.name));
            !texts.any(|text| names_cell(named, text)) && !layers.iter().any(names_layer)
        })
    }

    fn name_where(&self, is_meant: impl Fn(&str) -> bool) -> Option<&str> {
        let (_, name) = self.names.iter().rfind(|(named, _)| is_meant(named))?;
        Some(name)
    }
}

/// Whether `named` stands for the kind of cell that the key lists as `text`.
fn names_cell(named: &str, text: &str) -> bool {
    let is_same_number = number(named).is_some() && number(named) == number(text);
    named == text || is_same_number || (named == " " && text == "space")
}

/// Digits alone are hex to a colour, but here they are a kind of cell.
fn names_color(named: &str, color: Color) -> bool {
    number(named).is_none() && named.parse().is_ok_and(|named: Color| named == color)
}

fn read_extent(value: &Value) -> Result<[f64; 4]> {
    let malformed = || value.is_not("four numbers, as left,right,bottom,top in 0,2,0,0.6");
    let parts = match value {
        Value::List(parts) => parts.clone(),
        _ => value.text()?.split(',').map(Value::from).collect(),
    };
    let mut edges = Vec::new();
    for part in parts {
        edges.push(part.number()?.ok_or_else(malformed)?);
    }
    edges.try_into().map_err(|_| malformed())
}

fn write_extent(edges: &[f64; 4]) -> Option<String> {
    Some(edges.map(|edge| edge.to_string()).join(","))
}

fn read_name(value: &Value) -> Result<(String, String)> {
    match value {
        Value::List(pair) if pair.len() == 2 => {
            Ok((forms::characters(&pair[0])?, pair[1].text()?.into()))
        }
        Value::Text(text) => {
            // The cell may itself be an equals sign, and the name may hold more of them.
            let split = text.match_indices('=').find(|&(at, _)| at > 0);
            let (at, _) = split.ok_or_else(|| value.is_not("a cell and a name, as in 0=empty"))?;
            Ok((text[..at].into(), text[at + 1..].into()))
        }
        _ => Err(value.mismatch("a name for each kind of cell")),
    }
}

fn write_name((cell, name): &(String, String)) -> Option<String> {
    Some(format!("{cell}={name}"))
}
