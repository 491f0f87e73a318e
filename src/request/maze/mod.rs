//! A request for a region of a maze.

mod artwork;
mod book;
mod letters;
mod map;
mod place;

use std::path::PathBuf;

pub use self::artwork::Artwork;
use super::relevance::Need;
use super::{Draft, seed};
use crate::coords::Square;
use crate::export::Format;
use crate::model::setting::{
    ANSWERS, CENTER, DISTANCE_SHADE, EVERY, FROM, GATE_COLOR, LEVEL_SHADE, MARGIN, PALETTE, PUZZLE,
    PUZZLES, REGION, ROUTE, SEED, SHADE, SIZE, SOLUTION, SOLUTION_COLOR, SOLVE, SQUARE, TO_REGION,
};
use crate::model::{Animation, Error, Given, INK, Job, Palette, Region, Result};
use crate::render::{Length, Purpose, Size, Theme};
use crate::source::maze::{Maze, MazeStyle, Puzzle, ends_of_range};

#[derive(Debug, Clone, Default)]
pub struct MazeRequest {
    /// The seed `random` stands for one that is picked.
    pub maze: Maze,
    /// The middle of a region that has no place of its own.
    pub center: Option<(i128, i128)>,
    pub square: Option<Square>,
    pub puzzle: bool,
    pub solve: bool,
    /// Where a solved copy goes.
    pub solution: Option<PathBuf>,
    pub artwork: Box<Artwork>,
    /// How many make up a book, and how many of their answers go on a page.
    pub puzzles: Option<usize>,
    pub answers: Option<usize>,
    /// What fits where the face will show it. It is the usual size when no file is written.
    pub cells_on_screen: Option<(u128, u128)>,
}

impl Maze {
    pub(crate) fn is_random(&self) -> bool {
        seed::is_random(&self.seed)
    }

    /// Its own, or else the theme's. That starts near the background, on which tubes would be lost.
    pub(crate) fn palette_in(&self, theme: Option<Theme>) -> Option<Palette> {
        let for_pipes = |all: Palette| {
            Palette::new((2..=8).map(|eighths| all.at(f64::from(eighths) / 8.0))).ok()
        };
        let usual = theme.map(Theme::palette);
        self.palette
            .clone()
            .or(if self.style == Some(MazeStyle::Pipes) {
                usual.and_then(for_pipes)
            } else {
                usual
            })
    }
}

/// `maze`, with a seed picked and noted in place of `random`.
pub fn pick_seed(maze: &Maze, job: &Job) -> Maze {
    let mut picked = maze.clone();
    picked.seed = seed::picked(&maze.seed, job);
    picked
}

impl MazeRequest {
    pub(super) fn settings(&self) -> Given {
        (self.maze.settings())
            .with(CENTER, self.center.map(|(x, y)| format!("{x},{y}")))
            .with(SQUARE, self.square)
            .switch(PUZZLE, self.puzzle)
            .switch(SOLVE, self.solve)
            .with(SOLUTION, self.solution.as_ref().map(|path| path.display()))
            .and(self.artwork.settings())
            .with(PUZZLES, self.puzzles)
            .with(ANSWERS, self.answers)
    }

    /// Whatever only a puzzle has asks for one.
    fn asks_for_puzzle(&self) -> bool {
        let is_implied =
            self.solution.is_some() || self.puzzles.is_some() || self.maze.gates.is_some();
        self.puzzle || self.solve || is_implied || self.maze.difficulty.is_some()
    }

    fn is_puzzle(&self, draft: &Draft) -> bool {
        self.asks_for_puzzle() || draft.has(Need::Format(Format::Json))
    }

    pub(super) fn compose(&self, draft: &mut Draft) -> Result<()> {
        note_on_walls(draft);
        self.check_book(draft)?;
        self.note_slips(draft);
        let maze = self.artwork.given_to(
            &self.maze,
            draft.made.output.appearance.font.as_ref(),
            draft.job,
        )?;
        let appearance = &mut draft.made.output.appearance;
        // A font that only shapes the maze is not idle, as the page would note.
        if self.artwork.text.is_some() && !appearance.has_lettering() && self.puzzles.is_none() {
            appearance.font = None;
        }
        let (region, is_puzzle) = (self.region(&maze, draft)?, self.is_puzzle(draft));
        let destination = place::destination(region, draft)?;
        self.settle_map(region, draft)?;
        self.check_colors(region, draft)?;
        if (is_puzzle || maze.shape.is_some())
            && destination.is_some_and(|destination| !region.encloses(destination))
        {
            return Err(Error::parameter(format!(
                "{TO_REGION} leaves {region}, where the puzzle or the shape ends; stay inside it, \
                 or fly over the endless maze"
            )));
        }
        let mut maze = pick_seed(&maze, draft.job);
        maze.palette = maze.palette_in(
            draft
                .made
                .output
                .appearance
                .theme
                .filter(|_| self.is_shaded(region, draft)),
        );
        if let Some(count) = self.puzzles {
            return self.compose_book(&maze, region, count, draft);
        }
        let answer = self
            .solution
            .as_ref()
            .and_then(|_| draft.made.destinations.pop());
        let frames = if is_puzzle {
            let puzzle = Puzzle::new(&maze, region, draft.job)?;
            let solved = |moves: bool| {
                if moves {
                    puzzle.animation()
                } else {
                    puzzle.solved().into()
                }
            };
            let runs = destination.is_none() || draft.made.output.appearance.is_live;
            draft.made.extra =
                answer.map(|to| (solved(to.purpose() != Purpose::Still && runs), to));
            if self.solve {
                solved(draft.draws_every_step())
            } else {
                puzzle.picture().into()
            }
        } else {
            endless(
                &maze,
                region,
                destination.map_or(region, |destination| destination.union(region)),
                draft,
            )?
        };
        let frames = choose_steps(frames, draft)?;
        draft.keep_frames(frames, |spot| spot == INK)
    }

    fn note_slips(&self, draft: &Draft) {
        let (maze, job) = (&self.maze, draft.job);
        if self.is_puzzle(draft) && !self.asks_for_puzzle() && draft.has(Need::Pages) {
            job.note(format!(
                "a .json describes a puzzle, so the other outputs show one too, as with {PUZZLE}"
            ));
        }
        // With a dash it is more likely a date.
        let is_range = !maze.seed.contains(['-', '–']) && ends_of_range(&maze.seed).is_some();
        if self.puzzles.is_none() && is_range {
            job.note(format!(
                "{SEED} {} is one word, and gives one maze; {PUZZLES} makes many",
                maze.seed
            ));
        }
        if maze.gate_color.is_some() && maze.route.is_none() && !self.is_puzzle(draft) {
            job.note(format!(
                "{GATE_COLOR} changes nothing without {PUZZLE} or {ROUTE}"
            ));
        }
        let is_solved = self.solve || self.solution.is_some() || self.answers.is_some();
        if maze.solution_color.is_some() && maze.route.is_none() && !is_solved {
            job.note(format!(
                "{SOLUTION_COLOR} changes nothing without {SOLVE}, {SOLUTION}, {ANSWERS} or \
                 {ROUTE}"
            ));
        }
    }

    /// Whether a palette may show, as shading or as a map.
    fn is_shaded(&self, region: Region, draft: &Draft) -> bool {
        let appearance = &draft.made.output.appearance;
        let is_crowded = |cells: u128, pixels: u32| cells >= pixels.into();
        let may_be_a_map = match appearance.size_on_canvas() {
            _ if draft.request.to_region.is_some() || draft.request.targets.show => true,
            _ if draft.has(Need::Format(Format::DeepZoom)) => true,
            Size::Fit(across, down) | Size::Stretch(across, down) => {
                is_crowded(region.width(), across) || is_crowded(region.height(), down)
            }
            _ => appearance.paper.is_some_and(|paper| {
                // Margins and lettering may take half of the paper.
                let dots = |side_mm: f64| {
                    (Length::Millimeters(side_mm).pixels(appearance.dpi()) / 2.0) as u32
                };
                is_crowded(
                    region.width().max(region.height()),
                    dots(paper.width_mm.min(paper.height_mm)),
                ) || appearance.filter.is_some()
            }),
        };
        may_be_a_map || self.maze.map_scale.is_some() || self.maze.shading.is_some()
    }

    fn check_colors(&self, region: Region, draft: &Draft) -> Result<()> {
        let appearance = &draft.made.output.appearance;
        if self.maze.palette.is_some() && !self.is_shaded(region, draft) {
            return Err(Error::parameter(format!(
                "{PALETTE} colours only shading and maps; add {DISTANCE_SHADE} or {LEVEL_SHADE}"
            )));
        }
        let has_margins = appearance.paper.is_some()
            || appearance.margin.is_some()
            || appearance.canvas.is_some()
            || appearance.has_lettering()
            || self.artwork.shape.is_some()
            || self.artwork.text.is_some()
            || self.maze.style == Some(MazeStyle::Pipes);
        let unlit = if appearance.invert {
            appearance.foreground
        } else {
            appearance.background
        };
        if self.maze.shading.is_some() && unlit.is_some() && !has_margins {
            draft.job.note(format!(
                "{SHADE} covers the background, which shows only in a {MARGIN}; {PALETTE} colours \
                 the passages"
            ));
        }
        Ok(())
    }
}

fn note_on_walls(draft: &Draft) {
    let appearance = &draft.made.output.appearance;
    if appearance.line.or(appearance.space).is_some()
        && appearance.paper.is_none()
        && !draft.has(Need::Pixels)
    {
        draft
            .job
            .note("text has one character for each wall and passage, whatever their sizes");
    }
}

/// `seen` is all that a flight passes over.
fn endless(maze: &Maze, region: Region, seen: Region, draft: &Draft) -> Result<Animation> {
    let scene = maze.scene_for(seen, draft.job)?;
    if draft.job.is_heard()
        && let Some(bounds) = scene
            .route_bounds()
            .filter(|&bounds| !seen.encloses(bounds))
        && Maze::check_region(bounds).is_ok()
    {
        let fits = bounds.width().max(bounds.height()) <= 1000
            || draft.made.output.appearance.paper.is_some();
        let size = if fits {
            String::new()
        } else {
            format!(" {SIZE} 1024")
        };
        let aim = match seen.intersection(bounds) {
            Some(_) => "to see all of the route",
            None => "the route is out of view; to see it",
        };
        draft
            .job
            .note(format!("{aim}, use {REGION} {bounds}{size}"));
    }
    if draft.draws_every_step() {
        scene.drawing(region, seen)
    } else {
        scene.animation(region)
    }
}

/// Keeps only the chosen steps of each way that draws itself.
fn choose_steps(mut own: Animation, draft: &mut Draft) -> Result<Animation> {
    if draft.request.from.or(draft.request.every).is_none() {
        return Ok(own);
    }
    let mut solution = draft.made.extra.take();
    let all = solution
        .iter_mut()
        .map(|(frames, _)| frames)
        .chain([&mut own]);
    let moving: Vec<&mut Animation> = all
        .filter(|animation| animation.frame_count() > 1)
        .collect();
    if moving.is_empty() {
        return Err(Error::parameter(format!(
            "{FROM} and {EVERY} need steps, which a maze has only when {SOLVE} or {ROUTE} draws \
             itself in an animation"
        )));
    }
    for animation in moving {
        *animation = animation.stride(draft.steps(animation.frame_count() as u128 - 1)?)?;
    }
    draft.made.extra = solution;
    Ok(own)
}
