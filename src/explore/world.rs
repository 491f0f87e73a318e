//! What is being explored. It is fixed at the start, and is all that ever comes from a file.

use serde_json::{Map, Value, json};

use super::query::Query;
use crate::model::setting::{
    CORRIDORS, KIND, LAYOUT, PALETTE, ROUTE, SEED, SHADE, STYLE, Setting, THEME,
};
use crate::model::{Color, Error, Job, Palette, Region, Result, Steps, Swatch, parse_route};
use crate::render::{Appearance, Theme};
use crate::request::{FractalRequest, pick_seed};
use crate::source::maze::Maze;

/// The names by which the page chooses a maze, and the setting that each stands for.
const MAZE_CHOICES: [&str; 9] = [
    "seed",
    "kind",
    "layout",
    "corridors",
    "shade",
    "palette",
    "route",
    "style",
    "theme",
];
const MAZE_SETTINGS: [Setting; 9] = [
    SEED, KIND, LAYOUT, CORRIDORS, SHADE, PALETTE, ROUTE, STYLE, THEME,
];
pub const COLORS: &[&str] = &["fg", "bg"];

pub struct World {
    /// Already loaded. `None` for a maze, which each query chooses.
    pub(super) fractal: Option<FractalRequest>,
    /// What the page needs to know, with the view that it starts at when its address names none.
    pub(super) description: Value,
}

impl World {
    pub fn of_maze(
        maze: &Maze,
        center: Option<(i128, i128)>,
        appearance: &Appearance,
        job: &Job,
    ) -> Result<Self> {
        let (maze, (x, y)) = (pick_seed(maze, job), center.unwrap_or_default());
        Maze::check_cell((x, y))?;
        // Settings that clash are refused here, and not first in the browser.
        maze.scene_for(Region::new(x, y, 2, 2)?, job)?;
        let named = |(setting, value): (Setting, Option<String>)| {
            Some((
                MAZE_CHOICES[MAZE_SETTINGS.iter().position(|&known| known == setting)?].to_owned(),
                value?,
            ))
        };
        let pairs: Vec<(String, String)> =
            maze.settings().0.into_iter().filter_map(named).collect();
        Query::new(pairs.clone(), &[&MAZE_CHOICES])?;
        let mut start = colors(appearance, &Swatch::unlit_and_lit());
        start.extend(pairs.into_iter().map(|(name, value)| (name, value.into())));
        start.insert("at".into(), format!("{x},{y}").into());
        let palettes: Vec<&str> = Palette::names().collect();
        let theme = |name: &&str| {
            let theme: Theme = name.parse()?;
            Ok((
                theme.to_string(),
                json!({ "fg": digits(theme.ink()), "bg": digits(theme.background()) }),
            ))
        };
        let themes: Map<String, Value> = Theme::NAMES.iter().map(theme).collect::<Result<_>>()?;
        let description = json!({
            "kind": "maze", "name": "maze", "sides": [], "palettes": palettes, "themes": themes, "start": start,
        });
        Ok(Self {
            fractal: None,
            description,
        })
    }

    pub fn of_fractal(
        request: FractalRequest,
        step: Option<u128>,
        appearance: &Appearance,
    ) -> Result<Self> {
        let (fractal, name) = request.load(&Job::new())?;
        let side = |step: u128| {
            fractal
                .reel(Steps::only(step))
                .map(|picture| picture.region().width().to_string())
        };
        let step = step.unwrap_or_else(|| fractal.usual_last_step());
        side(step).map_err(|error| error.blaming(name))?;
        let sides: Vec<String> = (0..).map_while(|step| side(step).ok()).collect();
        let mut start = colors(appearance, &fractal.reel(Steps::only(0))?.plan().swatches);
        start.insert("step".into(), step.to_string().into());
        let description = json!({ "kind": "fractal", "name": name, "sides": sides, "palettes": [], "themes": {}, "start": start });
        Ok(Self {
            fractal: Some(request),
            description,
        })
    }

    /// The names that choose the cells, beside the [`COLORS`].
    pub(super) fn choices(&self) -> &'static [&'static str] {
        if self.fractal.is_some() {
            &["step"]
        } else {
            &MAZE_CHOICES
        }
    }
}

/// The maze that `query` chooses.
pub fn maze(query: &Query) -> Result<Maze> {
    let mut maze = Maze::new(query.text("seed").unwrap_or("0"))
        .kind(query.optional("kind")?.unwrap_or_default())
        .layout(query.optional("layout")?.unwrap_or_default());
    if maze.is_random() {
        return Err(Error::parameter(
            "the seed `random` would give each tile another maze; name a seed",
        ));
    }
    (maze.corridors, maze.shading) = (query.optional("corridors")?, query.optional("shade")?);
    (maze.palette, maze.route) = (
        query.optional("palette")?,
        query.text("route").map(parse_route).transpose()?,
    );
    maze.style = query.optional("style")?;
    Ok(maze)
}

/// Gives `appearance` the colours that `query` chooses.
pub fn color(appearance: &mut Appearance, query: &Query) -> Result<()> {
    (appearance.foreground, appearance.background) = (query.optional("fg")?, query.optional("bg")?);
    appearance.theme = query.optional("theme")?;
    Ok(())
}

fn digits(color: Color) -> Value {
    color.to_string().trim_start_matches('#').into()
}

fn colors(appearance: &Appearance, own: &[Swatch]) -> Map<String, Value> {
    let (ink, ground) = (
        appearance.foreground.unwrap_or(own[1].color),
        appearance.background.unwrap_or(own[0].color),
    );
    let (ink, ground) = if appearance.invert {
        (ground, ink)
    } else {
        (ink, ground)
    };
    Map::from_iter([("fg".into(), digits(ink)), ("bg".into(), digits(ground))])
}
