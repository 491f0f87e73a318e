//! A framed region as a file. One list of words is both shown as the command and run to make the download, so the two
//! cannot differ.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::scene;
use super::settings::{Settings, option, parse};
use super::sizing::Sizing;
use super::world::{COLORS, Kind, World};
use crate::cli::commands::{fractal, maze};
use crate::export::recipe::quoted;
use crate::export::{Destination, Export, Format, Guard, Output};
use crate::model::{Animation, Error, Filter, Job, Lattice, Notes, Region, Result, byte_size, excerpt, grouped};
use crate::render::{Page, Pages, Purpose, Size};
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

pub struct Poster<'a> {
    world: &'a World,
    /// The frame, grown if a puzzle needs that.
    pub region: Region,
    pub format: Format,
    /// Whether every cell has to be held in memory.
    is_sealed: bool,
    /// All but the program, the command and the output.
    words: Vec<String>,
}

impl<'a> Poster<'a> {
    pub fn new(world: &'a World, settings: &Settings, job: &Job) -> Result<Self> {
        let format = settings.optional("format")?.unwrap_or(Format::Png);
        if !matches!(format, Format::Png | Format::Svg | Format::Pdf) {
            return Err(Error::parameter(format!("the explorer makes png, svg and pdf, but not {format}")));
        }
        let mode = match (settings.text("mode"), &world.kind) {
            (None | Some("crop"), _) => None,
            (Some(mode @ ("puzzle" | "solve")), Kind::Maze) => Some(format!("--{mode}")),
            (Some(other), _) => return Err(Error::parameter(format!("{} is not a mode here", excerpt(other)))),
        };
        let is_sealed = mode.is_some() || settings.optional("shade")? == Some(MazeShading::Distance);
        let mut region = settings.required("frame")?;
        let (mut words, size);
        match &world.kind {
            Kind::Maze => {
                let maze = scene::maze(settings, job)?;
                if mode.is_some() && settings.optional("kind")? == Some(MazeKind::Labyrinth) {
                    region = closable(&maze, settings.optional("layout")?.unwrap_or_default(), region)?;
                }
                size = Sizing::new(settings, region, Lattice::Walled)?;
                words = settings.options(&["seed", "kind", "layout", "corridors", "shade"]);
                // The command refuses what would have no effect, or would clash.
                if size.may_be_a_map || settings.text("shade").is_some() {
                    words.extend(settings.options(&["palette"]));
                }
                words.extend(mode.map_or_else(|| settings.options(&["route"]), |mode| vec![mode]));
            }
            Kind::Fractal { words: book, .. } => {
                size = Sizing::new(settings, region, Lattice::Plain)?;
                words = [book.clone(), vec!["-n".into(), settings.required::<u64>("step")?.to_string()]].concat();
            }
        }
        words.extend(
            [option("region", region), size.words, settings.options(COLORS), settings.options(&["title"])].concat(),
        );
        Ok(Self { world, region, format, is_sealed, words })
    }

    fn subject(&self) -> &'static str {
        if matches!(self.world.kind, Kind::Maze) { "maze" } else { "fractal" }
    }

    pub fn file_name(&self) -> String {
        format!("{}.{}", self.subject(), self.format)
    }

    /// For a POSIX shell.
    pub fn command(&self) -> String {
        let words: Vec<String> = self.words.iter().map(|word| quoted(word)).collect();
        format!("gridreel {} {} -o {}", self.subject(), words.join(" "), self.file_name())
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
        let (notes, mut noting) = (Arc::new(Notes::default()), job.clone());
        noting.observer = notes.clone();
        let (mut output, picture, page) = self.compose(&noting)?;
        // Past the format's limits there is still a picture to see, and the download says why it fails.
        let _ = Export::new(&output, &picture, &Destination::stream(self.format)?, &Guard::default(), &noting);
        let (size, panel) = ((page.layout.width, page.layout.height), &page.panels[0]);
        let file_side = size.0.max(size.1) as f64;
        // With less than a pixel a cell, the preview would be a map where the file has walls.
        let least = if panel.is_walled() && panel.painter().is_none() {
            1.1 * file_side * panel.units_per_pixel()
        } else {
            0.0
        };
        let side = least.clamp(*PREVIEW_SIDES.start(), *PREVIEW_SIDES.end());
        let appearance = &mut output.appearance;
        appearance.filter = Filter::Area;
        if appearance.paper.is_some() {
            appearance.dpi = Some((appearance.dpi() * side / file_side).clamp(1.0, 300.0) as u32);
        } else {
            appearance.size = Size::Fit(side as u32, side as u32);
        }
        Ok(Preview { png: encode(&output, &picture, Format::Png, job)?, size, notes: notes.take() })
    }

    fn compose(&self, job: &Job) -> Result<(Output, Animation, Page)> {
        if self.is_sealed && self.region.area() > MOST_SEALED_CELLS {
            let limit = format!("{} cells for a puzzle or shading by distance", grouped(MOST_SEALED_CELLS));
            return Err(too_large("the frame", &limit));
        }
        let (output, picture) = match &self.world.kind {
            Kind::Maze => maze::still(parse(&self.words)?, self.format, job.clone())?,
            Kind::Fractal { fractal, .. } => fractal::still(parse(&self.words)?, fractal, self.format, job.clone())?,
        };
        let page = Pages::new(&picture, &output.appearance, &output.timing, Purpose::Still, job)?.page(0)?;
        Ok((output, picture, page))
    }
}

/// The region near `frame` around which a labyrinth can be closed into a puzzle.
fn closable(maze: &Maze, layout: MazeLayout, frame: Region) -> Result<Region> {
    if layout == MazeLayout::Organic {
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
    let written =
        Export::new(output, picture, &Destination::stream(format)?, &Guard::default(), job)?.stream(&mut file, job);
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
