//! The options that choose a maze, and what is drawn on it.

use crate::cli::options::values::{one_of, seed};
use crate::model::parse_route;
use crate::{Maze, MazeCorridors, MazeKind, MazeLayout, MazeShading, Palette};

#[derive(clap::Args)]
pub struct Choice {
    /// A number or any word; `random` picks one and prints it
    #[arg(long, value_name = "S", default_value = "0", allow_negative_numbers = true, value_parser = seed)]
    seed: String,
    /// One path between any two cells; many; or a single line through all
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<MazeKind>(MazeKind::NAMES))]
    kind: MazeKind,
    /// No seams, or the nested squares on show
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<MazeLayout>(MazeLayout::NAMES))]
    layout: MazeLayout,
    /// Long corridors, or many short dead ends, in the organic layout [default: winding]
    #[arg(long, ignore_case = true, value_parser = one_of::<MazeCorridors>(MazeCorridors::NAMES))]
    corridors: Option<MazeCorridors>,
    /// Colour the passages by how far they lead, or by the hierarchy
    #[arg(long, ignore_case = true, value_parser = one_of::<MazeShading>(MazeShading::NAMES))]
    shade: Option<MazeShading>,
    #[arg(long, value_name = "NAME|C,C,...", help = palette_help())]
    palette: Option<Palette>,
    /// Draw the way between any two cells of the endless maze
    #[arg(long, value_name = "X,Y:X,Y", allow_hyphen_values = true, value_parser = parse_route)]
    route: Option<[(i128, i128); 2]>,
}

impl Choice {
    pub fn maze(&self) -> Maze {
        let maze = Maze::new(&self.seed).kind(self.kind).layout(self.layout);
        let maze = self.palette.clone().into_iter().fold(maze, Maze::palette);
        let maze = self.corridors.into_iter().fold(maze, Maze::corridors);
        let maze = self.shade.into_iter().fold(maze, Maze::shading);
        self.route
            .into_iter()
            .fold(maze, |maze, [from, to]| maze.route(from, to))
    }
}

fn palette_help() -> String {
    let names: Vec<&str> = Palette::names().collect();
    format!(
        "The colours of shading and maps: your own, or {} [default: {}]",
        names.join(", "),
        names[0]
    )
}
