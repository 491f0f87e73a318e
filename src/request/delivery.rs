//! Carries a composition out: writes its files, shows its frames, and hands over its counts.

use std::io::Write;
use std::path::Path;

use super::Composition;
use crate::export::{Destination, Report};
use crate::model::{Error, Job, Result, Tally, words};
use crate::settings::SHOW;
use crate::show;

/// Whoever asked. The program prints each result as it comes, and other callers collect them.
pub trait Audience {
    /// Where the output that is named `-` goes.
    fn stream(&mut self) -> &mut dyn Write;

    /// Whether that stream is a terminal, which can show only text.
    fn is_terminal(&self) -> bool {
        false
    }

    fn saved_rules(&mut self, _path: &Path) {}

    fn wrote(&mut self, destination: &Destination, report: Report);

    fn counted(&mut self, tally: Tally) -> Result<()>;
}

impl Composition<'_> {
    /// Nothing is written until every output has passed its checks.
    pub fn deliver(self, audience: &mut dyn Audience, job: &Job) -> Result<()> {
        let play = match &self.frames {
            Some(frames) if self.is_shown => Some(show::prepare(frames, &self.output, job)?),
            _ => None,
        };
        self.write_files(audience, job)?;
        play.map(|play| play()).transpose()?;
        for tally in self.tallies {
            job.check()?;
            audience.counted(tally?)?;
        }
        Ok(())
    }

    fn write_files(&self, audience: &mut dyn Audience, job: &Job) -> Result<()> {
        let mut streaming = job.clone();
        if audience.is_terminal() {
            self.check_stream_is_readable()?;
            // Rows that scroll by would tear a progress bar.
            streaming = job.part(job.threads);
        }
        let exports = self.exports(job)?;
        self.write_listing(audience, job)?;
        for export in exports {
            let report = match export.destination().is_stream() {
                true => export.stream(audience.stream(), &streaming)?,
                false => export.save(job)?,
            };
            audience.wrote(export.destination(), report);
        }
        Ok(())
    }

    fn write_listing(&self, audience: &mut dyn Audience, job: &Job) -> Result<()> {
        let Some(listing) = &self.listing else {
            return Ok(());
        };
        let write = |out: &mut dyn Write| Ok(out.write_all(listing.text.as_bytes())?);
        if listing.path == Path::new("-") {
            return write(audience.stream());
        }
        self.sink.save(&listing.path, job, write)?;
        audience.saved_rules(&listing.path);
        Ok(())
    }

    fn check_stream_is_readable(&self) -> Result<()> {
        let mut destinations = self.outputs().map(|(_, destination)| destination);
        match destinations.find(|to| to.is_stream() && !to.format.is_readable()) {
            Some(to) => Err(
                Error::parameter(format!("{} data is not for a terminal", to.format))
                    .remedy("redirect it")
                    .remedy("name a file")
                    .remedy(words!("use {}", SHOW)),
            ),
            None => Ok(()),
        }
    }
}
