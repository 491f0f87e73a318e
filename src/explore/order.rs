//! What a query orders, as a request. It draws the frame as the map showed it.

use std::num::NonZeroU128;

use super::framing::{around_shape, closable, rescaled};
use super::query::Query;
use super::sizing::choose_size;
use super::world::{self, World};
use crate::model::setting::{SHAPE, TEXT};
use crate::model::{Error, Job, Region, Result, Steps, excerpt};
use crate::request::{Artwork, FractalRequest, MazeRequest, Request, Subject};
use crate::source::maze::{MazeShading, MazeShape};

/// `seen` is the level of the tiles that the frame was drawn on, if their cells were too small to
/// see.
const OPTIONS: &[&str] = &[
    "frame",
    "seen",
    "paper",
    "landscape",
    "size",
    "title",
    "mode",
    "format",
];
const MAZE_OPTIONS: &[&str] = &["shape", "text", "difficulty"];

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
    /// The file's name, without its extension.
    pub name: &'static str,
    /// The frame, moved if a puzzle or a shape needs that.
    pub frame: Region,
    /// The cells that are drawn, which may be those of an earlier step.
    pub region: Region,
    /// Whether all of the region is held in memory.
    pub is_sealed: bool,
    pub note: Option<String>,
}

impl Order {
    pub fn names(world: &World) -> Vec<&'static str> {
        [
            OPTIONS,
            if world.fractal.is_some() {
                &[]
            } else {
                MAZE_OPTIONS
            },
        ]
        .concat()
    }

    pub fn new(world: &World, query: &Query, job: &Job) -> Result<Self> {
        let mut order = match (&world.fractal, query.text("mode").unwrap_or("crop")) {
            (Some(fractal), "crop") => Self::of_fractal(fractal, query)?,
            (None, mode @ ("crop" | "puzzle" | "solve")) => Self::of_maze(mode, query, job)?,
            (_, other) => {
                return Err(Error::parameter(format!(
                    "{} is not a mode here",
                    excerpt(other)
                )));
            }
        };
        order.request.region = Some(order.region.into());
        let appearance = &mut order.request.output.appearance;
        world::color(appearance, query)?;
        appearance.title = query.text("title").map(Into::into);
        let pixels_a_cell = choose_size(&mut order.request, query, order.region)?;
        if let Subject::Maze(MazeRequest {
            maze,
            puzzle,
            solve,
            ..
        }) = &mut order.request.subject
        {
            let side = order.region.width().max(order.region.height());
            let is_grey =
                pixels_a_cell < FEWEST_WALLED_PIXELS[usize::from(side > MOST_WALLED_SIDE)];
            if is_grey && (*puzzle || *solve || maze.difficulty.is_some()) {
                order.note = Some(
                    "there are too few pixels to see a puzzle's walls; frame fewer cells".into(),
                );
            } else if is_grey && maze.map_scale.is_none() {
                maze.map_scale = NonZeroU128::new(
                    side.div_ceil(USUAL_SEEN_SIDE)
                        .next_power_of_two()
                        .min(1 << -FARTHEST_SEEN),
                );
                order.note = Some("there are too few pixels for walls, so this is a map".into());
            }
            // A request refuses what would have no effect.
            maze.palette
                .take_if(|_| maze.map_scale.is_none() && maze.shading.is_none());
        }
        Ok(order)
    }

    fn of_fractal(request: &FractalRequest, query: &Query) -> Result<Self> {
        let (fractal, frame, asked) = (
            &request.load(&Job::new())?.0,
            query.required::<Region>("frame")?,
            query.required("step")?,
        );
        let whole = |step: u64| {
            fractal
                .reel(Steps::only(step.into()))
                .map(|picture| picture.region())
        };
        let before = whole(asked)?;
        // A frame that leaves the picture stays as it is, for the request to refuse.
        let step = match scale_seen(query)?.filter(|_| before.encloses(frame)) {
            Some(cells_per_pixel) => fractal.legible_step(asked, cells_per_pixel as f64)?,
            None => asked,
        };
        let region = if step == asked {
            frame
        } else {
            rescaled(frame, before, whole(step)?)
        };
        let request = Request {
            last_step: Some(step.into()),
            ..Request::new(Subject::Fractal(request.clone()))
        };
        Ok(Self {
            request,
            name: "fractal",
            frame,
            region,
            is_sealed: false,
            note: None,
        })
    }

    fn of_maze(mode: &str, query: &Query, job: &Job) -> Result<Self> {
        let (mut maze, mut frame) = (world::maze(query)?, query.required::<Region>("frame")?);
        let (puzzle, solve, (artwork, shape)) =
            (mode == "puzzle", mode == "solve", artwork(query)?);
        maze.difficulty = query.optional("difficulty")?;
        let is_puzzle = puzzle || solve || maze.difficulty.is_some();
        let is_closed = is_puzzle || shape.is_some();
        if is_closed {
            maze.route = None;
            frame = match shape.filter(|_| frame.area() <= MOST_SEALED_CELLS) {
                Some(shape) => around_shape(&maze, &shape, frame, job)?,
                None => closable(&maze, frame)?,
            };
        }
        // The map shows none of these, so they keep their walls for as long as they can.
        let is_sealed = is_closed || maze.shading == Some(MazeShading::Distance);
        maze.map_scale = scale_seen(query)?
            .filter(|_| !is_sealed)
            .and_then(NonZeroU128::new);
        let name = match (solve, is_puzzle) {
            (true, _) => "maze-solution",
            (_, true) => "maze-puzzle",
            _ => "maze",
        };
        let subject = MazeRequest {
            maze,
            puzzle,
            solve,
            artwork: artwork.into(),
            ..MazeRequest::default()
        };
        Ok(Self {
            request: Request::new(Subject::Maze(subject)),
            name,
            frame,
            region: frame,
            is_sealed,
            note: None,
        })
    }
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
fn artwork(query: &Query) -> Result<(Artwork, Option<MazeShape>)> {
    let (name, text) = (query.text("shape"), query.text("text"));
    let shape = match (name, text) {
        (Some(name), _) => Some(MazeShape::named(name).ok_or_else(|| {
            Error::parameter(format!(
                "{} is not a {SHAPE} here; choose heart, circle or star, or type a {TEXT}",
                excerpt(name)
            ))
        })?),
        (None, text) => text.map(MazeShape::text).transpose()?,
    };
    Ok((
        Artwork {
            shape: name.map(Into::into),
            text: text.map(Into::into),
            ..Artwork::default()
        },
        shape,
    ))
}
