//! Draws a picture that is a formula, and flies from the whole of it into one corner.

use gridreel::{Filter, Output, Picture, Region};

fn main() -> gridreel::Result<()> {
    let rings = Picture::from_fn(Region::new(-400, -400, 800, 800)?, |x, y| {
        (x * x + y * y) / 2000 % 2 == 0
    });
    let output = Output::new().size(400, 400).filter(Filter::Area);
    output.save(&rings, "output/rings.png")?;
    output
        .fly_to("40x40+200+200".parse()?)
        .save(&rings, "output/rings.gif")?;
    Ok(())
}
