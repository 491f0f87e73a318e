//! The options of a maze that its [`Maze`] does not hold: its place, its files, and what is made of
//! it.

use std::path::PathBuf;

use crate::coords::Square;
use crate::model::Result;
use crate::model::options::{Dashes, Declaration, Form, Need, Setting, Value, forms, options};
use crate::source::maze::options::{FOR_POSTERS, FOR_PUZZLES};
use crate::source::maze::{Maze, MazePhotoMode, MazeTiling};

pub const POLAR_TILING: Setting = TILING.set_to("polar", "MazeTiling::Polar");
pub const COLOR_PHOTO: Setting = PHOTO_MODE.set_to("color", "MazePhotoMode::Color");

options! {
    #[derive(Debug, Clone)]
    pub struct MazeRequest {
        /// The shape of the cells: square, hex, triangle, or polar for rings.
        /// In a book, several take turns
        tilings: Vec<MazeTiling> = TILING {
            name: "tiling",
            form: forms::choice::<MazeTiling>("TILING", MazeTiling::NAMES).of_kind("Choices"),
            default: MazeTiling::default(),
            rust: Some("Maze::tiling"),
            ..Declaration::USUAL
        }
        /// The cell in the middle of the view.
        /// A region that has no place of its own is put there. With no region, a picture has 96x64
        /// cells, or what fits the paper
        center: Option<(i128, i128)> = CENTER {
            name: "center",
            form: forms::CELL,
            default: (0, 0),
            alias: Some("centre"),
            ..Declaration::USUAL
        }
        /// Draw a square of the fractal coordinates, whose side is 2^H cells (5^H in the labyrinth
        /// of squares)
        square: Option<Square> = SQUARE {
            name: "square",
            form: forms::parsed::<Square>("Text", "H/X,Y").dashes(Dashes::Always),
            rust: Some("Maze::region_of"),
            ..Declaration::USUAL
        }
        /// Seal the region into a puzzle,
        /// with a green entrance and a red exit
        puzzle: bool = PUZZLE {
            name: "puzzle",
            form: forms::SWITCH,
            rust: Some("Maze::puzzle"),
            label: Some("Puzzle"),
            ..Declaration::USUAL
        }
        /// Make a puzzle, and draw its solution on it
        solve: bool = SOLVE {
            name: "solve",
            form: forms::SWITCH,
            rust: Some("Puzzle::solved"),
            label: Some("Solved"),
            ..Declaration::USUAL
        }
        /// Make a puzzle, and write a solved copy here
        solution: Option<PathBuf> = SOLUTION {
            name: "solution",
            form: forms::FILE.shown_as("PATH"),
            rust: Some("Puzzle::solved"),
            ..Declaration::USUAL
        }
        /// In a .json, describe the endless maze and not a puzzle,
        /// so that neighbouring regions join
        crop: bool = CROP {
            name: "crop",
            form: forms::SWITCH,
            rust: Some("Maze::picture"),
            ..Declaration::USUAL
        }
        /// A character, a word or a picture file for each gate of a puzzle
        icons: Option<[String; 2]> = ICONS {
            name: "icons",
            form: Form::new("Icons", "START,GOAL", read_icons, write_icons).dashes(Dashes::Always),
            need: Need::Pixels,
            rust: Some("Maze::icons"),
            ..FOR_POSTERS
        }
        /// So many numbered puzzles, as a book:
        /// one PDF, or numbered files
        puzzles: Option<usize> = PUZZLES {
            name: "puzzles",
            form: forms::COUNT,
            rust: Some("Maze::book"),
            ..FOR_PUZZLES
        }
        /// The number of the first puzzle and its page.
        /// Chapters that go on from each other repeat no puzzle
        first: Option<usize> = FIRST {
            name: "first",
            form: forms::COUNT,
            default: 1,
            rust: Some("Book::varied"),
            ..FOR_PUZZLES
        }
        /// Add their answers at the back, K to a page
        answers: Option<usize> = ANSWERS {
            name: "answers",
            form: forms::COUNT.shown_as("K"),
            need: Need::Pages,
            rust: Some("Book::answers"),
            ..FOR_PUZZLES
        }
    }
    beside {
        /// The seed `random` stands for one that is picked.
        pub maze: Maze,
        pub artwork: Artwork,
    }
}

options! {
    /// The shape that a maze fills, and the photograph that it shows.
    #[derive(Debug, Clone)]
    pub struct Artwork {
        /// Fill a heart, a circle, a star, or a picture.
        /// Of a picture, the dark or opaque part is filled. In a book, several take turns, and
        /// `none` is a plain turn
        shapes: Vec<PathBuf> = SHAPE {
            name: "shape",
            form: forms::FILES.shown_as("heart|circle|star|FILE"),
            rust: Some("Maze::shape"),
            label: Some("Shape"),
            ..FOR_POSTERS
        }
        /// Fill these letters, in bold or in --font
        text: Option<String> = TEXT {
            name: "text",
            form: forms::LINES,
            rust: Some("MazeShape::text"),
            label: Some("Text"),
            ..FOR_POSTERS
        }
        /// Show a picture in the maze, which stays as it is
        photo: Option<PathBuf> = PHOTO {
            name: "photo",
            form: forms::FILE,
            need: Need::Pixels,
            rust: Some("Maze::photo"),
            ..FOR_POSTERS
        }
        /// Whether that sets the walls' thickness or the passages' colours
        photo_mode: Option<MazePhotoMode> = PHOTO_MODE {
            name: "photo-mode",
            form: forms::choice::<MazePhotoMode>("MODE", MazePhotoMode::NAMES),
            default: MazePhotoMode::default(),
            ..FOR_POSTERS
        }
    }
}

fn read_icons(value: &Value) -> Result<[String; 2]> {
    let name = |item: &Value| Ok(forms::path(item)?.display().to_string());
    let names: Vec<String> = match value {
        Value::List(items) => items.iter().map(name).collect::<Result<_>>()?,
        _ => name(value)?.split(',').map(|it| it.trim().into()).collect(),
    };
    match &names[..] {
        [both] if !both.is_empty() => Ok([both.clone(), both.clone()]),
        [start, goal] if !start.is_empty() && !goal.is_empty() => Ok([start.clone(), goal.clone()]),
        _ => Err(value
            .is_not("an icon for the start and one for the goal")
            .remedy("put a comma between two characters or files, as in '♥,cake.png'")),
    }
}

fn write_icons(names: &[String; 2]) -> Option<String> {
    Some(names.join(","))
}
