//! What is being explored. It is fixed at the start, and is all that ever comes from a file.

use serde_json::{Map, Value, json};

use super::settings::{Settings, option};
use crate::cli::commands::fractal::Book;
use crate::cli::options::ColorOptions;
use crate::model::{Color, Error, ErrorKind, Job, Palette, Region, Result, Steps};
use crate::source::fractal::Fractal;
use crate::source::maze::Maze;

/// The settings that `gridreel maze` takes under the same names.
pub const MAZE_CHOICES: &[&str] = &["seed", "kind", "layout", "corridors", "shade", "palette", "route"];
pub const COLORS: &[&str] = &["fg", "bg"];

pub struct World {
    pub kind: Kind,
    /// What the page needs to know, with the view that it starts at when its address names none.
    pub description: Value,
}

pub enum Kind {
    Maze,
    /// `words` name the rulebook and the start, as the user did.
    Fractal {
        fractal: Fractal,
        words: Vec<String>,
    },
}

impl World {
    pub fn of_maze(maze: &Maze, center: Option<(i128, i128)>, color: &ColorOptions, job: &Job) -> Result<Self> {
        let (x, y) = center.unwrap_or_default();
        Maze::check_cell((x, y))?;
        // Options that clash are refused here, and not first in the browser.
        maze.scene_for(Region::new(x, y, 2, 2)?, job)?;
        let (mut words, mut pairs) = (maze.arguments().into_iter(), Vec::new());
        while let Some(word) = words.next() {
            let (name, value) = match word.split_once('=') {
                Some((name, value)) => (name, value.into()),
                None => (word.as_str(), words.next().unwrap_or_default()),
            };
            pairs.push((name.trim_start_matches('-').to_owned(), value));
        }
        Settings::new(pairs.clone(), &[MAZE_CHOICES])?;
        let mut start = colors(color);
        start.extend(pairs.into_iter().map(|(name, value)| (name, value.into())));
        start.insert("at".into(), format!("{x},{y}").into());
        let palettes: Vec<&str> = Palette::names().collect();
        let description = json!({ "kind": "maze", "name": "maze", "sides": [], "palettes": palettes, "start": start });
        Ok(Self { kind: Kind::Maze, description })
    }

    pub fn of_fractal(book: &Book, step: Option<u64>, color: &ColorOptions) -> Result<Self> {
        let (fractal, name) = book.load()?;
        let side = |step: u64| fractal.reel(Steps::only(step)).map(|picture| picture.region().width().to_string());
        let step = step.unwrap_or_else(|| fractal.usual_last_step());
        side(step).map_err(|error: Error| if error.kind() == ErrorKind::Input { error.at(&name) } else { error })?;
        let sides: Vec<String> = (0..).map_while(|step| side(step).ok()).collect();
        let mut start = colors(color);
        start.insert("step".into(), step.to_string().into());
        let description = json!({ "kind": "fractal", "name": name, "sides": sides, "palettes": [], "start": start });

        let rules = book.rules.iter().map(|path| path.to_string_lossy().into_owned());
        let rules = rules.map(|path| if path.starts_with('-') && path != "-" { format!("./{path}") } else { path });
        let words = rules.chain(book.start.iter().flat_map(|start| option("start", start))).collect();
        Ok(Self { kind: Kind::Fractal { fractal, words }, description })
    }

    /// The settings that choose the cells, beside the [`COLORS`].
    pub fn choices(&self) -> &'static [&'static str] {
        match self.kind {
            Kind::Maze => MAZE_CHOICES,
            Kind::Fractal { .. } => &["step"],
        }
    }
}

fn colors(options: &ColorOptions) -> Map<String, Value> {
    let (mut ink, mut ground) = (options.fg.unwrap_or(Color::BLACK), options.bg.unwrap_or(Color::WHITE));
    if options.invert {
        std::mem::swap(&mut ink, &mut ground);
    }
    let digits = |color: Color| color.to_string().trim_start_matches('#').into();
    Map::from_iter([("fg".into(), digits(ink)), ("bg".into(), digits(ground))])
}
