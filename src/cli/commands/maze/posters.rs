//! The options for posters, puzzles and books.

use std::num::NonZeroU128;
use std::path::PathBuf;

use crate::cli::options::values::{count, map_scale, one_of};
use crate::request::{Artwork, MazeRequest};
use crate::source::maze::Difficulty;
use crate::{Color, Length, MazeGates, MazePhotoMode, MazeStyle};

#[derive(clap::Args)]
#[command(next_help_heading = "Posters")]
pub struct PosterOptions {
    /// Fill a heart, a circle, a star, or the dark or opaque part of a picture
    #[arg(long, value_name = "heart|circle|star|FILE")]
    shape: Option<PathBuf>,
    /// Fill these letters, in bold or in --font [may repeat, for more lines]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    text: Vec<String>,
    /// Show a picture in the maze, which stays as it is
    #[arg(long, value_name = "FILE")]
    photo: Option<PathBuf>,
    /// Whether that sets the walls' thickness or the passages' colours [default: thickness]
    #[arg(long, value_name = "MODE", ignore_case = true, value_parser = one_of::<MazePhotoMode>(MazePhotoMode::NAMES))]
    photo_mode: Option<MazePhotoMode>,
    /// Square or round walls; passages as tubes; strokes for a plotter; outlines for a cutter
    /// [default: blocks]
    #[arg(long, ignore_case = true, value_parser = one_of::<MazeStyle>(MazeStyle::NAMES))]
    style: Option<MazeStyle>,
    /// Draw a map at this many cells to a pixel, and keep its colours at any other size
    #[arg(long, value_name = "CELLS", value_parser = map_scale)]
    map_scale: Option<NonZeroU128>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzles and books")]
pub struct BookOptions {
    /// Where a puzzle starts and ends [default: corners]
    #[arg(long, value_name = "PLACE", ignore_case = true, value_parser = one_of::<MazeGates>(MazeGates::NAMES))]
    gates: Option<MazeGates>,
    /// One colour for both gates, or none [default: green and red]
    #[arg(long, value_name = "COLOR")]
    gate_color: Option<Color>,
    /// The colour of a solution or a route
    #[arg(long, value_name = "COLOR")]
    solution_color: Option<Color>,
    /// From 1 to 5; in a book, a range such as 1..5 gets steadily harder
    #[arg(long, value_name = "D")]
    difficulty: Option<Difficulty>,
    /// So many numbered puzzles, as one PDF or as numbered files
    #[arg(long, value_name = "N", value_parser = count)]
    puzzles: Option<usize>,
    /// Add their answers at the back, K to a page
    #[arg(long, value_name = "K", value_parser = count)]
    answers: Option<usize>,
    /// More margin on the inner side of each page
    #[arg(long, value_name = "LENGTH")]
    pub gutter: Option<Length>,
}

impl PosterOptions {
    pub fn add_to(&self, request: &mut MazeRequest) {
        let text = (!self.text.is_empty()).then(|| self.text.join("\n"));
        *request.artwork = Artwork {
            shape: self.shape.clone(),
            text,
            photo: self.photo.clone(),
            photo_mode: self.photo_mode,
        };
        (request.maze.style, request.maze.map_scale) = (self.style, self.map_scale);
    }
}

impl BookOptions {
    pub fn add_to(
        &self,
        MazeRequest {
            maze,
            puzzles,
            answers,
            ..
        }: &mut MazeRequest,
    ) {
        (maze.gates, maze.gate_color, maze.solution_color) =
            (self.gates, self.gate_color, self.solution_color);
        (maze.difficulty, *puzzles, *answers) = (self.difficulty, self.puzzles, self.answers);
    }
}
