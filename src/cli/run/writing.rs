//! Writing a run's outputs. Nothing is written until all of them have been checked.

use std::collections::HashSet;
use std::io::{IsTerminal, stdout};

use super::Run;
use crate::cli::{identity, show};
use crate::export::{Destination, Export, Format};
use crate::model::{Animation, Error, Result};

/// An output with frames of its own, such as a puzzle's solution.
pub struct Extra {
    pub frames: Animation,
    pub destination: Destination,
}

impl Run {
    /// Writes every output, and then shows it if asked.
    pub fn draw(&self, animation: &Animation) -> Result<()> {
        self.draw_with(animation, None)
    }

    pub fn draw_with(&self, animation: &Animation, extra: Option<&Extra>) -> Result<()> {
        let mut output = self.output.clone();
        output.appearance.destination = self.flight_destination(animation.region())?;
        if self.destinations.iter().chain(extra.map(|extra| &extra.destination)).any(|to| to.format == Format::DeepZoom)
        {
            output.identity = identity::of_run(self.guard.inputs());
        }

        let own = self.destinations.iter().map(|to| Export::new(&output, animation, to, &self.guard, &self.job));
        let mut exports = own.collect::<Result<Vec<Export>>>()?;
        if let Some(Extra { frames, destination }) = extra {
            exports.push(Export::new(&output, frames, destination, &self.guard, &self.job)?);
        }
        let mut named = HashSet::new();
        if let Some(path) = exports.iter().flat_map(Export::paths).find(|path| !named.insert(path.clone())) {
            return Err(Error::parameter(format!("{} is named as an output twice", path.display())));
        }

        // Standard output comes last, since a reader that leaves early ends the run.
        exports.sort_by_key(|export| export.destination().is_stream());
        exports.iter().try_for_each(|export| self.carry_out(export))?;
        if self.options.outputs.show { show::show(animation, &output, &self.job) } else { Ok(()) }
    }

    fn carry_out(&self, export: &Export) -> Result<()> {
        let closing_line = if export.destination().is_stream() {
            // Rows that scroll by would tear a progress bar.
            let job = if stdout().is_terminal() { self.job.part(self.job.threads) } else { self.job.clone() };
            format!("standard output: {}", export.stream(&mut stdout().lock(), &job)?)
        } else {
            format!("{}: {}", export.destination().path.display(), export.save(&self.job)?)
        };
        self.console.say(&closing_line);
        Ok(())
    }
}
