//! A framed region as a file. One request is both shown as the command and composed for the
//! download, so the two cannot differ.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::order::{MOST_SEALED_CELLS, MOST_WALLED_SIDE, Order};
use super::query::Query;
use super::world::World;
use crate::export::{Destination, Export, Format, Output, Sink};
use crate::model::{Animation, Error, Filter, Job, Message, Result, byte_size, grouped};
use crate::render::{Page, Pages, Purpose, Size};

/// Past these limits only the command will do. The pixels are those of A0 at 300 dpi, with some to
/// spare.
const MOST_PIXELS: usize = 150_000_000;
const MOST_BYTES: usize = 256 << 20;

const PREVIEW_SIDE: f64 = 900.0;
/// It has room for the most walls, and the page around them.
const LARGEST_PREVIEW_SIDE: f64 = 1.25 * MOST_WALLED_SIDE as f64;

pub struct Preview {
    pub png: Vec<u8>,
    /// The file's own, in pixels.
    pub size: (usize, usize),
    /// What the command would say of the file.
    pub notes: Vec<String>,
}

pub struct Poster {
    order: Order,
    pub format: Format,
}

impl Poster {
    pub fn new(world: &World, query: &Query, job: &Job) -> Result<Self> {
        let mut order = Order::new(world, query, job)?;
        // The file's name says the format.
        let format = order.request.targets.format.take().unwrap_or(Format::Png);
        if !matches!(format, Format::Png | Format::Svg | Format::Pdf) {
            return Err(Error::parameter(format!(
                "the explorer makes png, svg and pdf, but not {format}"
            )));
        }
        Ok(Self { order, format })
    }

    pub fn file_name(&self) -> String {
        format!("{}.{}", self.order.framed.name, self.format)
    }

    /// What the page shows of it before anything is drawn.
    pub fn description(&self) -> Value {
        let mut request = self.order.request.clone();
        request.targets.paths = vec![self.file_name().into()];
        json!({
            "command": request.command_line(),
            "region": self.order.framed.frame.to_string(),
            "drawn": self.order.framed.region.to_string(),
            "step": request.last_step().map(|step| step.to_string()),
        })
    }

    pub fn file(&self, job: &Job) -> Result<Vec<u8>> {
        let (output, picture, page) = self.compose(job)?;
        let (width, height) = (page.layout.width, page.layout.height);
        if width * height > MOST_PIXELS {
            return Err(too_large(
                &format!("{width}x{height}"),
                &format!("{} pixels", grouped(MOST_PIXELS)),
            ));
        }
        encode(&output, &picture, self.format, job)
    }

    pub fn preview(&self, job: &Job) -> Result<Preview> {
        let (noting, notes) = job.keeping_notes();
        let (mut output, picture, page) = self.compose(&noting)?;
        // Past the format's limits there is still a picture to see, and the download says why it
        // fails.
        let _ = Export::new(
            &output,
            &picture,
            &Destination::stream(self.format)?,
            &Sink::default(),
            &noting,
        );
        let (size, panel) = ((page.layout.width, page.layout.height), &page.panels[0]);
        let file_side = size.0.max(size.1) as f64;
        // With fewer pixels a cell, the preview would be a map where the file has walls, or flat
        // where it has strokes.
        let pixels_a_cell = match (&panel.linework, panel.line_share) {
            (Some(_), _) => 2.2,
            (None, Some(_)) if panel.painter().is_none() => 1.1,
            _ => 0.0,
        };
        let side = (pixels_a_cell * file_side * panel.units_per_pixel())
            .clamp(PREVIEW_SIDE, LARGEST_PREVIEW_SIDE);
        let appearance = &mut output.appearance;
        appearance.filter = Some(Filter::Area);
        if appearance.paper.is_some() {
            appearance.dpi = Some((appearance.dpi() * side / file_side).clamp(1.0, 300.0) as u32);
        } else {
            appearance.set_size(Size::Fit(side as u32, side as u32));
        }
        let notes = self
            .order
            .note
            .into_iter()
            .map(Message::from)
            .chain(notes.take())
            .map(|note| note.for_page())
            .collect();
        Ok(Preview {
            png: encode(&output, &picture, Format::Png, job)?,
            size,
            notes,
        })
    }

    fn compose(&self, job: &Job) -> Result<(Output, Animation, Page)> {
        if self.order.framed.is_sealed && self.order.framed.region.area() > MOST_SEALED_CELLS {
            let limit = format!(
                "{} cells for a puzzle, a shape or shading by distance",
                grouped(MOST_SEALED_CELLS)
            );
            return Err(too_large("the frame", &limit));
        }
        let mut request = self.order.request.clone();
        request.targets.paths = vec!["-".into()];
        request.targets.format = Some(self.format);
        let made = request.compose(None, job)?;
        let (output, picture) = (made.output, made.frames.expect("an output has frames"));
        let page = Pages::new(
            &picture,
            &output.appearance,
            &output.timing,
            Purpose::Still,
            job,
        )?
        .page(0)?;
        Ok((output, picture, page))
    }
}

fn encode(output: &Output, picture: &Animation, format: Format, job: &Job) -> Result<Vec<u8>> {
    let mut file = Bounded::default();
    let written = output
        .clone()
        .job(job.clone())
        .write(picture, format, &mut file);
    if file.overflowed {
        return Err(too_large("the file", &byte_size(MOST_BYTES as u128)));
    }
    written.map(|_| file.bytes)
}

fn too_large(what: &str, limit: &str) -> Error {
    Error::limit(format!("{what} is past the explorer's limit of {limit}"))
        .remedy("make it smaller, or run the command")
}

#[derive(Default)]
struct Bounded {
    bytes: Vec<u8>,
    overflowed: bool,
}

impl Write for Bounded {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.overflowed |= self.bytes.len() + more.len() > MOST_BYTES;
        if self.overflowed {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.bytes.write(more)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
