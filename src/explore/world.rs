//! What is being explored. It is fixed at the start, and is all that ever comes from a file.

use serde_json::{Map, Value, json};

use super::query::{Query, is_sent};
use crate::model::options::Group;
use crate::model::{Color, Error, Job, Palette, Region, Result, Steps, Swatch};
use crate::render::{Appearance, Theme};
use crate::request::{FractalRequest, MazeRequest, Request, Subject, pick_seed};
use crate::source::maze::Maze;

pub struct World {
    /// What each query adds its options to. A fractal's has its files loaded already.
    base: Request,
    /// What the page needs to know, with the view that it starts at when its address names none.
    pub(super) description: Value,
}

impl World {
    /// The world of a request for a maze or a fractal.
    pub fn new(request: &Request, job: &Job) -> Result<Self> {
        let appearance = &request.output.appearance;
        match &request.subject {
            Subject::Maze(maze) => Self::of_maze(maze, appearance, job),
            Subject::Fractal(fractal) => {
                Self::of_fractal(fractal.with_seed_picked(job), appearance, job)
            }
            _ => Err(Error::parameter("only a maze or a fractal can be explored")),
        }
    }

    fn of_maze(request: &MazeRequest, appearance: &Appearance, job: &Job) -> Result<Self> {
        let maze = pick_seed(&request.maze, job);
        let (x, y) = request.center.unwrap_or_default();
        Maze::check_cell((x, y))?;
        // Options that clash are refused here, and not first in the browser.
        maze.scene_for(Region::new(x, y, 2, 2)?, job)?;
        let choices = maze.given().pairs();
        let mut start = colors(appearance, &Swatch::unlit_and_lit());
        for (name, value) in &choices {
            start.insert(name.clone(), value.as_str().into());
        }
        start.insert("at".into(), format!("{x},{y}").into());

        let description = json!({
            "kind": "maze",
            "name": "maze",
            "sides": [],
            "palettes": Palette::names().collect::<Vec<_>>(),
            "themes": themes()?,
            "start": start,
        });
        let world = Self {
            base: Request::maze(),
            description,
        };
        // The page will send these back, so they must be fit for a query.
        world.query(&choices, &[])?;
        Ok(world)
    }

    fn of_fractal(request: FractalRequest, appearance: &Appearance, job: &Job) -> Result<Self> {
        let book = request.load(job)?;
        let picture_at = |step: u128| book.fractal.reel(Steps::only(step));
        let step = request
            .last_step
            .unwrap_or_else(|| book.fractal.usual_last_step());
        picture_at(step).map_err(|error| error.blaming(&book.name))?;
        let pictures = (0..).map_while(|step| picture_at(step).ok());
        let sides: Vec<String> = pictures
            .map(|picture| picture.region().width().to_string())
            .collect();
        let mut start = colors(appearance, &picture_at(0)?.plan().swatches);
        start.insert("step".into(), step.to_string().into());

        let description = json!({
            "kind": "fractal",
            "name": book.name,
            "sides": sides,
            "palettes": [],
            "themes": {},
            "start": start,
        });
        let mut base = Request::fractal();
        base.subject = Subject::Fractal(Box::new(request));
        Ok(Self { base, description })
    }

    /// Checks a query, which may name the options that have controls and the explorer's `own`.
    pub(super) fn query(&self, pairs: &[(String, String)], own: &[&str]) -> Result<Query> {
        let controls = self
            .base
            .settings()
            .into_iter()
            .filter(|&setting| is_sent(setting));
        let mut known: Vec<&str> = controls.map(|setting| setting.name()).collect();
        known.extend(own);
        if self.base.fractal_request().is_some() {
            known.push("step");
        }
        Query::new(pairs, &known)
    }

    /// The request that `query` makes of this world.
    pub(super) fn request(&self, query: &Query) -> Result<Request> {
        let request = query.request(&self.base)?;
        if request.maze_request().is_some_and(|it| it.maze.is_random()) {
            return Err(
                Error::parameter("the seed `random` would give each tile another maze")
                    .remedy("name a seed"),
            );
        }
        Ok(request)
    }
}

/// The two colours of each theme, by its name.
fn themes() -> Result<Map<String, Value>> {
    let mut themes = Map::new();
    for name in Theme::NAMES {
        let theme: Theme = name.parse()?;
        let colors = json!({ "fg": digits(theme.ink()), "bg": digits(theme.background()) });
        themes.insert(theme.to_string(), colors);
    }
    Ok(themes)
}

fn digits(color: Color) -> Value {
    color.to_string().trim_start_matches('#').into()
}

/// The two colours that the page starts with. `own` are the world's, with the unlit one first.
fn colors(appearance: &Appearance, own: &[Swatch]) -> Map<String, Value> {
    let mut lit = appearance.foreground.unwrap_or(own[1].color);
    let mut unlit = appearance.background.unwrap_or(own[0].color);
    if appearance.invert {
        std::mem::swap(&mut lit, &mut unlit);
    }
    Map::from_iter([("fg".into(), digits(lit)), ("bg".into(), digits(unlit))])
}
