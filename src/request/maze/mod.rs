//! The frames of a maze, from its options: an endless region, a puzzle, or a book of puzzles.

mod artwork;
mod book;
mod colors;
mod icons;
mod letters;
mod map;
mod notes;
mod place;
mod turns;

use self::turns::Turns;
use super::{Draft, MazeRequest, seed};
use crate::export::{Destination, Format};
use crate::model::{Animation, Error, INK, Job, Region, Result, any_of, words};
use crate::render::Purpose;
use crate::settings::{
    CROP, DIFFICULTY, EVERY, FROM, GATES, ICONS, POLAR_TILING, PUZZLE, PUZZLES, RIM, ROOM, ROUTE,
    SHAPE, SOLUTION, SOLVE, TEXT, TO_REGION,
};
use crate::source::maze::{Maze, MazeTiling, Puzzle};

impl Maze {
    pub(crate) fn is_random(&self) -> bool {
        seed::is_random(&self.seed)
    }
}

/// `maze`, with a seed picked and noted in place of `random`.
pub fn pick_seed(maze: &Maze, job: &Job) -> Maze {
    let mut picked = maze.clone();
    picked.seed = seed::picked(&maze.seed, job);
    picked
}

impl MazeRequest {
    pub(super) fn compose(&self, draft: &mut Draft) -> Result<()> {
        self.check_book(draft)?;
        self.note_idle_options(draft);
        self.check_crop(draft)?;
        let turns = self.turns(draft)?;
        let maze = self.first_maze(&turns, draft)?;
        let region = self.region(&maze, draft)?;
        let flight_end = place::destination(region, draft)?;
        self.settle_map(region, draft)?;
        self.check_colors(region, draft)?;
        let is_puzzle = self.is_puzzle(draft);
        if is_puzzle || maze.is_shaped() {
            check_flight_stays_inside(region, flight_end)?;
        }

        let mut maze = pick_seed(&maze, draft.job);
        maze.theme_palette = draft.usual_palette();
        if let Some(count) = self.puzzles {
            return self.compose_book(&turns.all_of(&maze), count, draft);
        }
        let frames = if is_puzzle {
            self.puzzle_frames(&maze, region, draft)?
        } else {
            let seen = flight_end.map_or(region, |end| end.union(region));
            endless_frames(&maze, region, seen, draft)?
        };
        let frames = choose_steps(frames, draft)?;
        draft.keep_frames(frames, |spot| spot == INK)
    }

    /// The maze alone, with its seed picked.
    pub(super) fn load(&self, draft: &mut Draft) -> Result<Maze> {
        let turns = self.turns(draft)?;
        Ok(pick_seed(&self.first_maze(&turns, draft)?, draft.job))
    }

    fn first_maze(&self, turns: &Turns, draft: &mut Draft) -> Result<Maze> {
        let maze = self.with_artwork(draft)?;
        Ok(turns.first_of(&self.with_icons(maze, draft.job)?))
    }

    /// Whatever only a puzzle has asks for one.
    fn asks_for_puzzle(&self) -> bool {
        self.puzzle
            || self.solve
            || self.solution.is_some()
            || self.puzzles.is_some()
            || self.maze.gates.is_some()
            || self.maze.difficulty.is_some()
            || self.maze.room.is_some()
            || self.icons.is_some()
            || self.tilings.contains(&MazeTiling::Polar)
    }

    fn is_puzzle(&self, draft: &Draft) -> bool {
        self.asks_for_puzzle() || (draft.writes(Format::Json) && !self.crop)
    }

    fn check_crop(&self, draft: &Draft) -> Result<()> {
        if !self.crop {
            return Ok(());
        }
        let seals = [
            PUZZLE, SOLVE, SOLUTION, PUZZLES, GATES, DIFFICULTY, ROOM, RIM, ICONS, SHAPE, TEXT,
        ];
        let is_polar = self.tilings.contains(&MazeTiling::Polar);
        let sealing = draft.request.given().find(|it| seals.contains(&it));
        let fault = if let Some(setting) = sealing.or(is_polar.then_some(POLAR_TILING)) {
            words!("{} leaves the maze open, and {} seals it", CROP, setting).remedy("give one")
        } else if !draft.writes(Format::Json) {
            words!("{} would have no effect without a .json output", CROP)
                .remedy("leave it out, since a picture is not sealed")
        } else {
            return Ok(());
        };
        Err(Error::parameter(fault))
    }

    /// The maze with its photograph. Any shape has been made already.
    fn with_artwork(&self, draft: &mut Draft) -> Result<Maze> {
        let appearance = &mut draft.made.output.appearance;
        let mut maze = self.maze.clone();
        maze.photo = self.artwork.load_photo(draft.job)?;
        // The font has done its work. A page with no lettering would note that it is idle.
        let has_marks = self.maze.room.is_some() || self.icons.is_some();
        let has_lettering = appearance.has_lettering() || self.puzzles.is_some() || has_marks;
        if self.artwork.text.is_some() && !has_lettering {
            appearance.font = None;
        }
        Ok(maze)
    }

    /// Takes the solved copy's file out of the ordinary outputs, of which it is the last.
    fn take_solution_file(&self, draft: &mut Draft) -> Option<Destination> {
        self.solution.as_ref()?;
        draft.made.destinations.pop()
    }

    /// Gives the frames of the ordinary outputs, and adds those of any solved copy to the draft.
    fn puzzle_frames(&self, maze: &Maze, region: Region, draft: &mut Draft) -> Result<Animation> {
        let puzzle = Puzzle::new(maze, region, draft.job)?;
        let solved = |draws_itself: bool| match draws_itself {
            true => puzzle.animation(),
            false => puzzle.solved().into(),
        };
        if let Some(file) = self.take_solution_file(draft) {
            let steps_run = draft.request.scope.to_region.is_none() || draft.appearance().is_live;
            let frames = solved(steps_run && file.purpose() != Purpose::Still);
            draft.made.extra = Some((frames, file));
        }
        Ok(match self.solve {
            true => solved(draft.draws_every_step()),
            false => puzzle.picture().into(),
        })
    }
}

fn check_flight_stays_inside(region: Region, flight_end: Option<Region>) -> Result<()> {
    if flight_end.is_none_or(|end| region.encloses(end)) {
        return Ok(());
    }
    let fault = words!(
        "{} leaves {region}, where the puzzle or the shape ends",
        TO_REGION
    );
    Err(Error::parameter(fault)
        .remedy("stay inside it")
        .remedy("fly over the endless maze"))
}

/// `region` of the endless maze. `seen` is all that a flight from there passes over.
fn endless_frames(maze: &Maze, region: Region, seen: Region, draft: &Draft) -> Result<Animation> {
    let scene = maze.scene_for(seen, draft.job)?;
    if draft.job.is_heard()
        && let Some(route) = scene.route_bounds()
    {
        notes::note_route_out_of_view(route, seen, draft);
    }
    if draft.draws_every_step() {
        scene.drawing(region, seen)
    } else {
        scene.animation(region)
    }
}

/// Keeps only the chosen steps of a way that draws itself, in `frames` and in any solved copy.
fn choose_steps(frames: Animation, draft: &mut Draft) -> Result<Animation> {
    let scope = &draft.request.scope;
    if scope.from.is_none() && scope.every.is_none() {
        return Ok(frames);
    }
    let copy = draft.made.extra.take();
    let copy_moves = copy
        .as_ref()
        .is_some_and(|(copy, _)| copy.frame_count() > 1);
    if frames.frame_count() == 1 && !copy_moves {
        return Err(Error::parameter(words!(
            "{} and {} need steps, which a maze has only when {} draws itself in an animation",
            FROM,
            EVERY,
            any_of([SOLVE, ROUTE])
        )));
    }
    if let Some((copy, file)) = copy {
        draft.made.extra = Some((with_chosen_steps(copy, draft)?, file));
    }
    with_chosen_steps(frames, draft)
}

/// A still is left as it is.
fn with_chosen_steps(frames: Animation, draft: &Draft) -> Result<Animation> {
    match frames.frame_count() {
        1 => Ok(frames),
        count => frames.stride(draft.steps(count as u128 - 1)?),
    }
}
