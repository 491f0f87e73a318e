//! `gridreel maze`.

mod choice;
mod posters;

use std::path::PathBuf;

pub use self::choice::Choice;
use self::posters::{BookOptions, PosterOptions};
use crate::Length;
use crate::cli::options::Shared;
use crate::cli::show;
use crate::coords::Square;
use crate::model::parse_cell;
use crate::request::{MazeRequest, Request, Subject};

const EXAMPLES: &str = "\
Examples:
  gridreel maze
  gridreel maze --seed minotaur --center 1e24,-5 --shade distance -o far.png
  gridreel maze --region 30x20 --puzzle -o puzzle.png --solution answer.gif
  gridreel maze --shape heart --style pipes --shade distance --paper A3 -o heart.pdf
  gridreel maze --puzzles 50 --difficulty 1..5 --answers 4 --paper A4 -o book.pdf
  gridreel maze --kind labyrinth --layout squares --square 2/0,0 -o -
  gridreel maze --route 0,0:1e12,0 --region 6e12x6e12 --size 800 -o map.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// The middle of a region that has no place of its own; the region is 96x64 cells, or what fits
    /// the paper [default: 0,0]
    #[arg(long, visible_alias = "centre", value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_cell)]
    center: Option<(i128, i128)>,
    /// Draw a square of the fractal coordinates, whose side is 2^H cells (5^H in the labyrinth of
    /// squares)
    #[arg(long, value_name = "H/X,Y", allow_hyphen_values = true)]
    square: Option<Square>,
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
    poster: PosterOptions,
    #[command(flatten)]
    book: BookOptions,
    #[command(flatten)]
    pub shared: Shared,
}

impl Args {
    pub fn request(&self) -> Request {
        let Self {
            center,
            square,
            puzzle,
            solve,
            ..
        } = *self;
        let (maze, solution) = (self.choice.maze(), self.solution.clone());
        let mut subject = MazeRequest {
            maze,
            center,
            square,
            puzzle,
            solve,
            solution,
            ..MazeRequest::default()
        };
        self.poster.add_to(&mut subject);
        self.book.add_to(&mut subject);
        let mut request = self.shared.request(Subject::Maze(subject), None);
        (
            request.output.appearance.line,
            request.output.appearance.space,
        ) = (self.wall, self.passage);
        request.output.appearance.gutter = self.book.gutter;
        if let (Subject::Maze(maze), true) = (&mut request.subject, request.targets.show) {
            maze.cells_on_screen = Some(show::maze_cells(&request.output.appearance));
        }
        request
    }
}
