//! Counts the cells of a pattern in 20 dimensions, and animates a glider gun.

use gridreel::Life;

fn main() -> gridreel::Result<()> {
    let start: Life = ".#.\n..#\n###".parse()?;
    println!(
        "{} cells live after 6 steps in 20 dimensions",
        start.dims(20).count(6)?
    );

    Life::builtin("gosper-gun")?
        .trails(true)
        .animation(120)?
        .save("output/gun.gif")?;
    Ok(())
}
