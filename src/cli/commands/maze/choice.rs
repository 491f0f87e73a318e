//! The options that choose a maze, and what is drawn on it.

use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::place::{Cell, cell};
use crate::model::{Error, Job, Palette, Result, excerpt};
use crate::source::maze::{Maze, MazeCorridors, MazeKind, MazeLayout, MazeShading};

#[derive(clap::Args)]
pub struct Choice {
    /// A number or any word; `random` picks one and prints it
    #[arg(long, value_name = "S", default_value = "0", allow_negative_numbers = true, value_parser = seed)]
    seed: String,
    /// One path between any two cells; many; or a single line through all
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<MazeKind>(&["perfect", "loops", "labyrinth"]))]
    pub kind: MazeKind,
    /// No seams, or the nested squares on show
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<MazeLayout>(&["organic", "squares"]))]
    pub layout: MazeLayout,
    /// Long corridors, or many short dead ends, in the organic layout [default: winding]
    #[arg(long, ignore_case = true, value_parser = one_of::<MazeCorridors>(&["winding", "bushy"]))]
    corridors: Option<MazeCorridors>,
    /// Colour the passages by how far they lead, or by the hierarchy
    #[arg(long, ignore_case = true, value_parser = one_of::<MazeShading>(&["distance", "level"]))]
    pub shade: Option<MazeShading>,
    #[arg(long, value_name = "NAME|C,C,...", help = palette_help())]
    pub palette: Option<Palette>,
    /// Draw the way between any two cells of the endless maze
    #[arg(long, value_name = "X,Y:X,Y", allow_hyphen_values = true, value_parser = route)]
    route: Option<[Cell; 2]>,
}

impl Choice {
    pub fn is_random(&self) -> bool {
        self.seed.eq_ignore_ascii_case("random")
    }

    /// With `--seed random`, each call picks another seed, and notes it.
    pub fn maze(&self, job: &Job) -> Maze {
        let mut seed = self.seed.clone();
        if self.is_random() {
            seed = (RandomState::new().hash_one(()) % 1_000_000_000).to_string();
            job.note(format!("picked --seed {seed}"));
        }
        let maze =
            Maze::new(seed).kind(self.kind).layout(self.layout).palette(self.palette.clone().unwrap_or_default());
        let maze = self.corridors.into_iter().fold(maze, Maze::corridors);
        let maze = self.shade.into_iter().fold(maze, Maze::shading);
        self.route.into_iter().fold(maze, |maze, [from, to]| maze.route(from, to))
    }
}

fn palette_help() -> String {
    let names: Vec<&str> = Palette::names().collect();
    format!("The colours of shading and maps: your own, or {} [default: {}]", names.join(", "), names[0])
}

/// Lists the names for the help and for completions.
fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

fn seed(text: &str) -> Result<String> {
    match text.trim() {
        "" => Err(Error::parameter("the seed is empty; give a number, a word, or random")),
        seed => Ok(seed.into()),
    }
}

fn route(text: &str) -> Result<[Cell; 2]> {
    match text.split(':').collect::<Vec<_>>()[..] {
        [from, to] => Ok([cell(from)?, cell(to)?]),
        _ => Err(Error::parameter(format!("{} is not two cells; write X,Y:X,Y, as in 0,0:40,-25", excerpt(text)))),
    }
}
