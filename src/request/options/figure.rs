//! The options for a plot and a montage, which any subject's frames may have.

use std::path::PathBuf;

use crate::model::options::{Form, Need, Setting, Value, forms, options};
use crate::model::{Montage, Result, check_panels};
use crate::render::appearance::figure::FIGURES;

/// Where a plot's numbers come from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PlotSource {
    Counts,
    File(PathBuf),
}

pub const PLOT_COUNTS: Setting = PLOT.set_to("counts", "Animation::plot_counts");

options! {
    #[derive(Debug, Clone)]
    pub struct Showing {
        /// One page of so many steps, from the first to the last;
        /// or of a list of steps, as 0,10,50
        montage: Option<Montage> = MONTAGE {
            name: "montage",
            form: Form::new("Montage", "N|STEP,...", read_montage, write_montage),
            need: Need::Pages,
            rust: Some("Animation::montage"),
            ..FIGURES
        }
        /// Plot the count of each kind of cell, or the columns of a table, with a cursor
        plot: Option<PlotSource> = PLOT {
            name: "plot",
            form: Form::new("Plot", "counts|FILE", read_plot_source, write_plot_source),
            ..FIGURES
        }
    }
}

impl Showing {
    /// Whether more steps than the last are needed, even for a still.
    pub fn needs_every_step(&self) -> bool {
        self.montage.is_some() || self.plot.is_some()
    }
}

fn read_montage(value: &Value) -> Result<Montage> {
    let malformed = || value.is_not("a number of panels from 1, or steps such as 0,10,50");
    let steps: Vec<Value> = match value {
        Value::List(steps) => steps.clone(),
        Value::Text(text) if text.contains(',') => text
            .split_terminator(',')
            .map(|step| step.trim().into())
            .collect(),
        _ => {
            let count = value
                .whole()?
                .filter(|&count| count > 0)
                .ok_or_else(malformed)?;
            check_panels(count)?;
            return Ok(Montage::Spread(count));
        }
    };
    check_panels(steps.len())?;
    let steps = steps.iter().map(|step| step.whole()?.ok_or_else(malformed));
    let steps: Vec<u128> = steps.collect::<Result<_>>()?;
    if steps.is_empty() {
        return Err(malformed());
    }
    Ok(Montage::Listed(steps))
}

fn write_montage(montage: &Montage) -> Option<String> {
    Some(match montage {
        Montage::Spread(count) => count.to_string(),
        // Without its comma, a lone step would be a count.
        Montage::Listed(steps) if steps.len() == 1 => format!("{},", steps[0]),
        Montage::Listed(steps) => steps
            .iter()
            .map(u128::to_string)
            .collect::<Vec<_>>()
            .join(","),
    })
}

fn read_plot_source(value: &Value) -> Result<PlotSource> {
    match value {
        Value::Text(word) if word.eq_ignore_ascii_case("counts") => Ok(PlotSource::Counts),
        _ => forms::path(value).map(PlotSource::File),
    }
}

fn write_plot_source(source: &PlotSource) -> Option<String> {
    Some(match source {
        PlotSource::Counts => "counts".into(),
        PlotSource::File(path) => path.display().to_string(),
    })
}
