//! `gridreel maze`.

mod choice;
mod place;

use std::path::PathBuf;

pub use self::choice::Choice;
use self::place::Place;
#[cfg(feature = "explore")]
pub use self::place::cell;
use crate::cli::options::{Shared, Uses};
use crate::cli::run::{Extra, Run};
use crate::export::{Destination, Format};
use crate::model::{Animation, Error, Region, Result};
use crate::render::{Length, Purpose, Size};
use crate::source::maze::{Maze, Puzzle};

const USUAL_OUTPUT: &str = "output/maze.png";

const EXAMPLES: &str = "\
Examples:
  gridreel maze
  gridreel maze --seed minotaur --center 1e24,-5 --shade distance -o far.png
  gridreel maze --region 30x20 --puzzle -o puzzle.png --solution answer.gif
  gridreel maze --kind labyrinth --layout squares --square 2/0,0 -o -
  gridreel maze --route 0,0:1e12,0 --region 6e12x6e12 --size 800 -o map.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    place: Place,
    /// A wall's thickness, in pixels, mm or in [default: 2, or 1mm on paper]
    #[arg(long, value_name = "LENGTH")]
    wall: Option<Length>,
    /// A passage's width [default: 8, or 4mm on paper]
    #[arg(long, value_name = "LENGTH")]
    passage: Option<Length>,
    /// Seal the region into a puzzle, with a green entrance and a red exit
    #[arg(long)]
    puzzle: bool,
    /// Make a puzzle, and draw its solution on it
    #[arg(long)]
    solve: bool,
    /// Make a puzzle, and write a solved copy here
    #[arg(long, value_name = "PATH")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: Args) -> Result<()> {
    let mut run = start(&args)?;
    let (animation, solution) = compose(&args, &mut run)?;
    run.draw_with(&animation, solution.as_ref())?;
    run.count_cells(&animation)
}

/// What `args` would write as `format`.
#[cfg(feature = "explore")]
pub fn still(args: Args, format: Format, job: crate::model::Job) -> Result<(crate::Output, Animation)> {
    let mut run = Run::streamed(args.shared.clone(), format, job)?;
    let (animation, _) = compose(&args, &mut run)?;
    Ok((run.output, animation))
}

/// The frames of the run's own outputs, and any solution.
fn compose(args: &Args, run: &mut Run) -> Result<(Animation, Option<Extra>)> {
    set_walls(args, run)?;
    let is_puzzle = args.puzzle || args.solve || args.solution.is_some();
    let region = args.place.region(&args.choice, is_puzzle, run)?;
    run.output.appearance.destination = place::destination(region, run)?;
    check_colors(&args.choice, region, run)?;
    if is_puzzle && run.output.appearance.destination.is_some_and(|destination| !region.encloses(destination)) {
        return Err(Error::parameter(format!(
            "--to-region leaves {region}, where the puzzle ends; stay inside it, or fly over the endless maze"
        )));
    }
    if args.choice.is_random() && run.options.outputs.shard.is_some() {
        return Err(Error::parameter("--seed random would give each --shard another maze; name a seed"));
    }
    let answer = args.solution.as_ref().and_then(|_| run.destinations.pop());
    let maze = args.choice.maze(&run.job);

    let mut solution = None;
    let animation = if is_puzzle {
        let puzzle = Puzzle::new(&maze, region, &run.job)?;
        let solved = |moves: bool| if moves { puzzle.animation() } else { puzzle.solved().into() };
        if let Some(answer) = answer {
            solution = Some(Extra { frames: solved(moves(&answer, run)), destination: answer });
        }
        if args.solve { solved(run.draws_every_step()) } else { puzzle.picture().into() }
    } else {
        endless(&maze, region, run)?
    };
    Ok((choose_steps(animation, solution.as_mut(), run)?, solution))
}

/// Starts a run in which any solution is the last output, so that the shared options are checked against it too.
fn start(args: &Args) -> Result<Run> {
    let mut shared = args.shared.clone();
    let asked = &mut shared.outputs;
    if let Some(solution) = &args.solution {
        if asked.paths.is_empty() && !(asked.count || asked.stats || asked.show || asked.format.is_some()) {
            asked.paths.push(USUAL_OUTPUT.into());
        }
        asked.paths.push(solution.clone());
    }
    Run::new(shared, &[USUAL_OUTPUT])
}

fn set_walls(args: &Args, run: &mut Run) -> Result<()> {
    (run.output.appearance.wall, run.output.appearance.passage) = (args.wall, args.passage);
    run.output.appearance.check()?;
    run.require("--wall", args.wall.is_some(), Uses::Cells)?;
    run.require("--passage", args.passage.is_some(), Uses::Cells)?;
    if args.wall.or(args.passage).is_some() && run.output.appearance.paper.is_none() && !run.has(Uses::Pixels) {
        run.job.note("text has one character for each wall and passage, whatever their sizes");
    }
    let other = match (args.wall, args.passage) {
        (Some(Length::Millimeters(_)), None) => Some("--passage"),
        (None, Some(Length::Millimeters(_))) => Some("--wall"),
        _ => None,
    };
    if let Some(other) = other.filter(|_| run.output.appearance.paper.is_none() && run.has(Uses::Pixels)) {
        run.job.note(format!("without --paper, {other} stays at its default in pixels; give it in mm too"));
    }
    Ok(())
}

fn check_colors(choice: &Choice, region: Region, run: &Run) -> Result<()> {
    run.require("--shade", choice.shade.is_some(), Uses::Pixels)?;
    run.require("--palette", choice.palette.is_some(), Uses::Pixels)?;
    let appearance = &run.output.appearance;
    let is_crowded = |cells: u128, pixels: u32| cells >= pixels.into();
    let may_be_a_map = match appearance.size {
        _ if appearance.destination.is_some() || run.options.outputs.show => true,
        _ if run.destinations.iter().any(|to| to.format == Format::DeepZoom) => true,
        Size::Fit(across, down) | Size::Stretch(across, down) => {
            is_crowded(region.width(), across) || is_crowded(region.height(), down)
        }
        _ => appearance.paper.is_some() && run.options.view.filter.is_some(),
    };
    if choice.palette.is_some() && choice.shade.is_none() && !may_be_a_map {
        return Err(Error::parameter("--palette colours only shading and maps; add --shade distance or --shade level"));
    }
    let has_margins =
        appearance.paper.is_some() || appearance.margin.is_some() || appearance.title.is_some() || appearance.caption;
    let unlit = if appearance.invert { appearance.foreground } else { appearance.background };
    if choice.shade.is_some() && unlit.is_some() && !has_margins {
        run.job.note("--shade covers the background, which shows only in a --margin; --palette colours the passages");
    }
    Ok(())
}

fn moves(destination: &Destination, run: &Run) -> bool {
    destination.purpose() != Purpose::Still && run.output.appearance.destination.is_none()
}

fn endless(maze: &Maze, region: Region, run: &Run) -> Result<Animation> {
    let seen = run.output.appearance.destination.map_or(region, |destination| destination.union(region));
    let scene = maze.scene_for(seen, &run.job)?;
    if !run.options.running.quiet
        && let Some(bounds) = scene.route_bounds().filter(|&bounds| !seen.encloses(bounds))
        && Maze::check_region(bounds).is_ok()
    {
        let size = match run.output.appearance.paper {
            _ if bounds.width().max(bounds.height()) <= 1000 => "",
            Some(_) => " --filter area",
            None => " --size 1024",
        };
        let aim = if seen.intersection(bounds).is_some() {
            "to see all of the route"
        } else {
            "the route is out of view; to see it"
        };
        run.job.note(format!("{aim}, use --region {bounds}{size}"));
    }
    if run.draws_every_step() { scene.drawing(region) } else { scene.animation(region) }
}

/// Applies `--from` and `--every` to each way that draws itself.
fn choose_steps(mut own: Animation, solution: Option<&mut Extra>, run: &Run) -> Result<Animation> {
    let (from, every) = (run.options.outputs.from, run.options.outputs.every);
    if from.or(every).is_none() {
        return Ok(own);
    }
    let all = solution.map(|solution| &mut solution.frames).into_iter().chain([&mut own]);
    let moving: Vec<&mut Animation> = all.filter(|animation| animation.frame_count() > 1).collect();
    if moving.is_empty() {
        return Err(Error::parameter(
            "--from and --every need steps, which a maze has only when --solve or --route draws itself in an animation",
        ));
    }
    for animation in moving {
        *animation = animation.stride(run.steps(animation.frame_count() as u64 - 1)?)?;
    }
    Ok(own)
}
