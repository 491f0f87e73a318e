//! Reads the series of a plot from a file, and matches its rows with the frames.

use std::path::Path;
use std::sync::Arc;

use crate::input::files::read_whole;
use crate::input::numbers::NamedColumns;
use crate::model::{Animation, Encoding, Error, Job, OwnSteps, Plan, Plot, Result, excerpt};

const MOST_BYTES: u64 = 1 << 30;

/// A table whose columns are to be plotted beside some frames.
pub struct PlotFile<'a> {
    pub path: &'a Path,
    pub encoding: Encoding,
    /// Whether the run may have had more frames than were asked for.
    pub is_cut_short: bool,
    /// Whether each frame is one step, as in a world. A user may have saved only some.
    pub knows_steps: bool,
}

impl PlotFile<'_> {
    /// The plan of `frames`, with this plot.
    pub fn plan_for(&self, frames: &Animation, job: &Job) -> Result<Plan> {
        let (name, bytes) = read_whole(self.path, MOST_BYTES, job)?;
        let read = || {
            let table = NamedColumns::parse(&self.encoding.decode(&bytes))?;
            let mut plan = frames.plan().clone();
            let row_steps = self.match_rows(&table, frames, &mut plan)?;
            plan.plot = Some(plot_of(&table, &row_steps)?.into());
            plan.recipe = None;
            Ok(plan)
        };
        read().map_err(|error: Error| error.at(name))
    }

    /// The step of each row. Where the table knows the steps of the frames, `plan` gets them.
    fn match_rows(
        &self,
        table: &NamedColumns,
        frames: &Animation,
        plan: &mut Plan,
    ) -> Result<Vec<f64>> {
        let indices = 0..frames.frame_count();
        let plotted = indices.clone().map(|index| frames.plotted_step(index));
        let plotted: Vec<f64> = plotted.collect::<Result<_>>()?;
        let counted: Vec<u128> = indices.map(|index| frames.reel().step(index)).collect();
        let column = table.step_column().map(|column| OwnSteps {
            name: table.names[column].clone(),
            numbers: table.rows().map(|row| row[column]).collect(),
        });
        let rows = table.rows().len();
        let last = counted[counted.len() - 1];

        if let Some(column) = column {
            let is_same_count = match &plan.steps {
                Some(own) => own.is_measured_like(&column),
                None => !column.is_time() && (self.knows_steps || column.counts_frames(last)),
            };
            if is_same_count {
                check_overlap(&column, &plotted)?;
                return Ok(column.numbers);
            }
            if rows as u128 != last + 1 {
                let fault = format!(
                    "nothing tells which of its {rows} rows belong to frames 0 to {last}, since \
                     only it has {}",
                    excerpt(&column.name)
                );
                return Err(Error::input(fault).remedy("give a row for each frame"));
            }
            let rows_of_frames: Vec<usize> = counted.iter().map(|&step| step as usize).collect();
            plan.steps = Some(Arc::new(column.picked(&rows_of_frames)));
            return Ok(column.numbers);
        }
        if rows == plotted.len() {
            return Ok(plotted);
        }
        // The rows may also be for every step, where only some are drawn.
        let fault = if rows as u128 <= last {
            format!("its {rows} rows have no numbers for frame {rows}")
        } else if rows as u128 > last + 1 && !self.is_cut_short {
            format!("it has {rows} rows, and frame {last} is the last")
        } else {
            plan.steps = None;
            return Ok((0..rows).map(|row| row as f64).collect());
        };
        Err(Error::input(fault).remedy("give a row for each frame, or a column `step`"))
    }
}

/// Refuses steps that all lie before those of the frames, or all after them.
fn check_overlap(column: &OwnSteps, plotted: &[f64]) -> Result<()> {
    let [first, last] = [plotted[0], plotted[plotted.len() - 1]];
    let steps = || column.numbers.iter();
    if steps().all(|&step| step < first) || steps().all(|&step| step > last) {
        return Err(Error::input(format!(
            "it has no {} from {first} to {last}, as the frames have",
            excerpt(&column.name)
        )));
    }
    Ok(())
}

fn plot_of(table: &NamedColumns, row_steps: &[f64]) -> Result<Plot> {
    // An unnamed first column is the index that pandas writes.
    let is_series = |&column: &usize| {
        let name = table.names.get(column).map(String::as_str);
        let is_index = column == 0 && name == Some("");
        let is_time = matches!(name, Some("t" | "time" | "Time"));
        !is_index && !is_time && table.step_column() != Some(column)
    };
    let columns: Vec<usize> = (0..table.width).filter(is_series).collect();
    if columns.is_empty() {
        return Err(Error::input(
            "this table has only steps, and nothing to plot",
        ));
    }
    Plot::check_count(columns.len())?;
    let mut plot = Plot::default();
    for column in columns {
        let numbered = || format!("column {}", column + 1);
        let name = table.names.get(column).cloned().unwrap_or_else(numbered);
        let points = plot.points_of(None, &name);
        if !points.is_empty() {
            return Err(Error::input(format!(
                "two columns are called {}",
                excerpt(&name)
            )));
        }
        let rows = row_steps.iter().zip(table.rows());
        points.extend(rows.map(|(&step, row)| [step, row[column]]));
        points.sort_by(|one, other| one[0].total_cmp(&other[0]));
    }
    Ok(plot)
}
