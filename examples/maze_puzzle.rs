//! A puzzle and its solution drawing itself, cut from a maze a septillion cells from the origin.
//!
//! `cargo run --example maze_puzzle -- minotaur`

use gridreel::{Maze, MazeShading, Output, Result};

fn main() -> Result<()> {
    let seed = std::env::args().nth(1).unwrap_or_else(|| "minotaur".into());
    let puzzle = Maze::new(seed)
        .shading(MazeShading::Distance)
        .puzzle("48x32+1e24+0".parse()?)?;
    println!(
        "{} cells from the entrance to the exit",
        puzzle.solution().len()
    );

    let output = Output::new().caption(true);
    output.save(puzzle.picture(), "output/puzzle.png")?;
    output.save(puzzle.animation(), "output/solution.gif")?;
    Ok(())
}
