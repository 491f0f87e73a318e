//! A framed region as a file. One request is both shown as the command and composed for the download, so the two
//! cannot differ.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::query::Query;
use super::sizing::choose_size;
use super::world::{self, World};
use crate::export::{Destination, Export, Format, Guard, Output};
use crate::model::{Animation, Error, Face, Filter, Job, Region, Result, byte_size, excerpt, grouped};
use crate::render::{Page, Pages, Purpose, Size};
use crate::request::{MazeRequest, Request, Subject};
use crate::source::maze::{Maze, MazeKind, MazeLayout, MazeShading};

pub const OPTIONS: &[&str] = &["frame", "paper", "landscape", "size", "title", "mode", "format"];

/// Past these limits only the command will do. The pixels are those of A0 at 300 dpi, with some to spare.
const MOST_PIXELS: usize = 150_000_000;
const MOST_BYTES: usize = 256 << 20;
const MOST_SEALED_CELLS: u128 = 4096 * 4096;

const PREVIEW_SIDES: RangeInclusive<f64> = 900.0..=4096.0;

pub struct Preview {
    pub png: Vec<u8>,
    /// The file's own, in pixels.
    pub size: (usize, usize),
    /// What the command would say of the file.
    pub notes: Vec<String>,
}

pub struct Poster {
    /// With no output named.
    request: Request,
    /// The frame, grown if a puzzle needs that.
    pub region: Region,
    pub format: Format,
}

impl Poster {
    pub fn new(world: &World, query: &Query) -> Result<Self> {
        let format = query.optional("format")?.unwrap_or(Format::Png);
        if !matches!(format, Format::Png | Format::Svg | Format::Pdf) {
            return Err(Error::parameter(format!("the explorer makes png, svg and pdf, but not {format}")));
        }
        let mut region = query.required("frame")?;
        let mut request = match (&world.fractal, query.text("mode").unwrap_or("crop")) {
            (Some(fractal), "crop") => {
                Request { last_step: Some(query.required("step")?), ..Request::new(Subject::Fractal(fractal.clone())) }
            }
            (None, mode @ ("crop" | "puzzle" | "solve")) => {
                let (mut maze, puzzle, solve) = (world::maze(query)?, mode == "puzzle", mode == "solve");
                if puzzle || solve {
                    (region, maze.route) = (closable(&maze, region)?, None);
                }
                Request::new(Subject::Maze(MazeRequest { maze, puzzle, solve, ..MazeRequest::default() }))
            }
            (_, other) => return Err(Error::parameter(format!("{} is not a mode here", excerpt(other)))),
        };
        request.region = Some(region.into());
        let appearance = &mut request.output.appearance;
        (appearance.foreground, appearance.background) = (query.optional("fg")?, query.optional("bg")?);
        appearance.title = query.text("title").map(Into::into);
        let may_be_a_map = choose_size(&mut request, query, region)?;
        // A request refuses what would have no effect.
        if let Subject::Maze(MazeRequest { maze, .. }) = &mut request.subject {
            maze.palette.take_if(|_| !may_be_a_map && maze.shading.is_none());
        }
        Ok(Self { request, region, format })
    }

    pub fn file_name(&self) -> String {
        let subject = if matches!(self.request.subject, Subject::Maze(_)) { "maze" } else { "fractal" };
        format!("{subject}.{}", self.format)
    }

    pub fn command(&self) -> String {
        let mut request = self.request.clone();
        request.targets.paths = vec![self.file_name().into()];
        request.settings().command_line()
    }

    pub fn file(&self, job: &Job) -> Result<Vec<u8>> {
        let (output, picture, page) = self.compose(job)?;
        let (width, height) = (page.layout.width, page.layout.height);
        if width * height > MOST_PIXELS {
            return Err(too_large(&format!("{width}x{height}"), &format!("{} pixels", grouped(MOST_PIXELS))));
        }
        encode(&output, &picture, self.format, job)
    }

    pub fn preview(&self, job: &Job) -> Result<Preview> {
        let (noting, notes) = job.keeping_notes();
        let (mut output, picture, page) = self.compose(&noting)?;
        // Past the format's limits there is still a picture to see, and the download says why it fails.
        let _ = Export::new(&output, &picture, &Destination::stream(self.format)?, &Guard::default(), &noting);
        let (size, panel) = ((page.layout.width, page.layout.height), &page.panels[0]);
        let file_side = size.0.max(size.1) as f64;
        // With less than a pixel a cell, the preview would be a map where the file has walls.
        let least = if panel.line_share.is_some() && panel.painter().is_none() {
            1.1 * file_side * panel.units_per_pixel()
        } else {
            0.0
        };
        let side = least.clamp(*PREVIEW_SIDES.start(), *PREVIEW_SIDES.end());
        let appearance = &mut output.appearance;
        appearance.filter = Some(Filter::Area);
        if appearance.paper.is_some() {
            appearance.dpi = Some((appearance.dpi() * side / file_side).clamp(1.0, 300.0) as u32);
        } else {
            appearance.size = Size::Fit(side as u32, side as u32);
        }
        let notes = notes.take().iter().map(|note| Face::Page.spell(note)).collect();
        Ok(Preview { png: encode(&output, &picture, Format::Png, job)?, size, notes })
    }

    fn compose(&self, job: &Job) -> Result<(Output, Animation, Page)> {
        let is_sealed = matches!(&self.request.subject, Subject::Maze(MazeRequest { maze, puzzle, solve, .. })
            if *puzzle || *solve || maze.shading == Some(MazeShading::Distance));
        if is_sealed && self.region.area() > MOST_SEALED_CELLS {
            let limit = format!("{} cells for a puzzle or shading by distance", grouped(MOST_SEALED_CELLS));
            return Err(too_large("the frame", &limit));
        }
        let mut request = self.request.clone();
        (request.targets.paths, request.targets.format) = (vec!["-".into()], Some(self.format));
        let made = request.compose(job)?;
        let (output, picture) = (made.output, made.frames.expect("an output has frames"));
        let page = Pages::new(&picture, &output.appearance, &output.timing, Purpose::Still, job)?.page(0)?;
        Ok((output, picture, page))
    }
}

/// The region near `frame` around which `maze` can be closed into a puzzle.
fn closable(maze: &Maze, frame: Region) -> Result<Region> {
    if maze.kind != MazeKind::Labyrinth {
        return Ok(frame);
    }
    if maze.layout == MazeLayout::Organic {
        return Region::new(
            frame.x() & !1,
            frame.y() & !1,
            frame.width().next_multiple_of(2),
            frame.height().next_multiple_of(2),
        );
    }
    let (system, (x, y)) = (maze.system(), frame.center());
    let level = (frame.width().max(frame.height()) as f64).log(system.scale().into()).round().max(1.0);
    maze.region_of(system.at(level as i32, x, y)?)
}

fn encode(output: &Output, picture: &Animation, format: Format, job: &Job) -> Result<Vec<u8>> {
    let mut file = Bounded::default();
    let written = output.clone().job(job.clone()).write(picture, format, &mut file);
    if file.overflowed {
        return Err(too_large("the file", &byte_size(MOST_BYTES as u128)));
    }
    written.map(|_| file.bytes)
}

fn too_large(what: &str, limit: &str) -> Error {
    Error::limit(format!("{what} is past the explorer's limit of {limit}; make it smaller, or run the command"))
}

#[derive(Default)]
struct Bounded {
    bytes: Vec<u8>,
    overflowed: bool,
}

impl Write for Bounded {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.overflowed |= self.bytes.len() + more.len() > MOST_BYTES;
        if self.overflowed { Err(io::ErrorKind::FileTooLarge.into()) } else { self.bytes.write(more) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
