//! A book of mazes that get harder, with the answers at the back.
//!
//! `cargo run --example puzzle_book -- rain`

use gridreel::{Color, Maze, MazeStyle, Output, Result};

fn main() -> Result<()> {
    let seed = std::env::args().nth(1).unwrap_or_else(|| "rain".into());
    let maze = Maze::new(seed)
        .style(MazeStyle::Round)
        .gate_color(Color::TRANSPARENT)
        .difficulty_range(1..=5);
    let book = maze.book("18x24".parse()?, 12)?.answers(4)?;

    for (puzzle, number) in book.puzzles().iter().zip(1..) {
        println!("puzzle {number} takes {} cells", puzzle.solution().len());
    }

    Output::new()
        .paper("A5".parse()?)
        .title("Mazes for Rainy Days")
        .save(&book, "output/puzzle-book.pdf")?;
    Ok(())
}
