//! What a query orders, as a request. It draws the frame as the map showed it.

use std::num::NonZeroU128;

use super::framing::{around_shape, closable, rescaled};
use super::query::Query;
use super::sizing::choose_size;
use super::world::World;
use crate::model::{Error, Job, Region, Result, Steps, excerpt, words};
use crate::request::{Artwork, FractalRequest, MazeRequest, Request, Subject};
use crate::settings::{SHAPE, TEXT};
use crate::source::maze::{MazeShading, MazeShape};

/// What a query for a poster has besides options. `frame` is the framed region, `mode` is `crop`,
/// `puzzle` or `solve`, and `seen` is the level of the tiles that the frame was drawn on, if their
/// cells were too small to see.
pub const OWN_NAMES: &[&str] = &["frame", "mode", "seen"];

const FARTHEST_SEEN: i32 = -99;
pub const MOST_SEALED_CELLS: u128 = 4096 * 4096;
/// With more cells a side than this, a frame is vast.
pub const MOST_WALLED_SIDE: u128 = 4096;
/// With fewer pixels a cell, walls would be a grey sheet: in any frame, and in a vast one.
const FEWEST_WALLED_PIXELS: [f64; 2] = [1.5, 5.0];
/// A map that was never on the screen is drawn as if it had taken up to so many pixels there.
const USUAL_SEEN_SIDE: u128 = 1024;

pub struct Order {
    /// With no output named.
    pub request: Request,
    pub framed: Framed,
    pub note: Option<&'static str>,
}

/// What a frame on the map comes to.
pub struct Framed {
    /// The file's name, without its extension.
    pub name: &'static str,
    /// The frame, moved if a puzzle or a shape needs that.
    pub frame: Region,
    /// The cells that are drawn, which may be those of an earlier step.
    pub region: Region,
    /// Whether all of the region is held in memory.
    pub is_sealed: bool,
}

impl Order {
    pub fn new(world: &World, query: &Query, job: &Job) -> Result<Self> {
        let mut request = world.request(query)?;
        let mode = query.text("mode").unwrap_or("crop");
        let framed = match (&mut request.subject, mode) {
            (Subject::Fractal(fractal), "crop") => frame_fractal(fractal, query, job)?,
            (Subject::Maze(maze), "crop" | "puzzle" | "solve") => {
                frame_maze(maze, mode, query, job)?
            }
            _ => {
                return Err(Error::parameter(format!(
                    "{} is not a mode here",
                    excerpt(mode)
                )));
            }
        };
        request.scope.region = Some(framed.region.into());
        let pixels_a_cell = choose_size(&mut request, framed.region)?;
        let note = match &mut request.subject {
            Subject::Maze(maze) => choose_walls_or_map(maze, framed.region, pixels_a_cell),
            _ => None,
        };
        Ok(Self {
            request,
            framed,
            note,
        })
    }
}

/// Gives `request` the step that the map showed.
fn frame_fractal(request: &mut FractalRequest, query: &Query, job: &Job) -> Result<Framed> {
    let fractal = &request.load(job)?.fractal;
    let frame: Region = query.required("frame")?;
    let asked = query.required("step")?;
    let whole_at = |step: u64| Ok::<_, Error>(fractal.reel(Steps::only(step.into()))?.region());
    let whole = whole_at(asked)?;
    // A frame that leaves the picture stays as it is, for the request to refuse.
    let step = match scale_seen(query)?.filter(|_| whole.encloses(frame)) {
        Some(cells_per_pixel) => fractal.legible_step(asked, cells_per_pixel as f64)?,
        None => asked,
    };
    let region = if step == asked {
        frame
    } else {
        rescaled(frame, whole, whole_at(step)?)
    };
    request.last_step = Some(step.into());
    Ok(Framed {
        name: "fractal",
        frame,
        region,
        is_sealed: false,
    })
}

/// Makes `request` the puzzle that `mode` asks for, or the map that the frame was drawn on.
fn frame_maze(request: &mut MazeRequest, mode: &str, query: &Query, job: &Job) -> Result<Framed> {
    let mut frame: Region = query.required("frame")?;
    let shape = builtin_shape(&request.artwork)?;
    request.puzzle = mode == "puzzle";
    request.solve = mode == "solve";
    let maze = &mut request.maze;
    let is_puzzle = request.puzzle || request.solve || maze.difficulty.is_some();
    let is_closed = is_puzzle || shape.is_some();
    if is_closed {
        maze.route = None;
        frame = match shape.filter(|_| frame.area() <= MOST_SEALED_CELLS) {
            Some(shape) => around_shape(maze, &shape, frame, job)?,
            None => closable(maze, frame)?,
        };
    }
    // The map shows none of these, so they keep their walls for as long as they can.
    let is_sealed = is_closed || maze.shading == Some(MazeShading::Distance);
    maze.map_scale = scale_seen(query)?
        .filter(|_| !is_sealed)
        .and_then(NonZeroU128::new);
    let name = match (request.solve, is_puzzle) {
        (true, _) => "maze-solution",
        (_, true) => "maze-puzzle",
        _ => "maze",
    };
    Ok(Framed {
        name,
        frame,
        region: frame,
        is_sealed,
    })
}

/// Turns a maze whose walls would be too fine to see into a map. Gives a note if they would be.
fn choose_walls_or_map(
    request: &mut MazeRequest,
    region: Region,
    pixels_a_cell: f64,
) -> Option<&'static str> {
    let maze = &mut request.maze;
    let side = region.width().max(region.height());
    let is_vast = side > MOST_WALLED_SIDE;
    let is_grey = pixels_a_cell < FEWEST_WALLED_PIXELS[usize::from(is_vast)];
    let mut note = None;
    if is_grey && (request.puzzle || request.solve || maze.difficulty.is_some()) {
        note = Some("there are too few pixels to see a puzzle's walls; frame fewer cells");
    } else if is_grey && maze.map_scale.is_none() {
        let cells_per_pixel = side.div_ceil(USUAL_SEEN_SIDE).next_power_of_two();
        maze.map_scale = NonZeroU128::new(cells_per_pixel.min(1 << -FARTHEST_SEEN));
        note = Some("there are too few pixels for walls, so this is a map");
    }
    if maze.map_scale.is_none() && maze.shading.is_none() {
        // A request refuses what would have no effect.
        maze.palette = None;
    }
    note
}

/// The cells in a pixel of the map, when it was framed.
fn scale_seen(query: &Query) -> Result<Option<u128>> {
    let scale = |level: i32| match level {
        FARTHEST_SEEN..=0 => Ok(1 << -level),
        _ => Err(Error::parameter(format!(
            "seen: level {level} is not from {FARTHEST_SEEN} to 0"
        ))),
    };
    query.optional("seen")?.map(scale).transpose()
}

/// A request takes any other shape for a file's name, so only those that are built in reach it.
fn builtin_shape(artwork: &Artwork) -> Result<Option<MazeShape>> {
    if artwork.shapes.len() > 1 {
        return Err(Error::parameter(words!("give only one {} here", SHAPE)));
    }
    let Some(name) = artwork.real_shapes().next() else {
        return artwork.text.as_deref().map(MazeShape::text).transpose();
    };
    let name = name.to_string_lossy();
    match MazeShape::named(&name) {
        Some(shape) => Ok(Some(shape)),
        None => Err(
            Error::parameter(words!("{} is not a {} here", excerpt(&name), SHAPE))
                .remedy("choose heart, circle or star")
                .remedy(words!("type a {}", TEXT)),
        ),
    }
}
