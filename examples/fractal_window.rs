//! Counts a step of a fractal that is far too large to build, and draws one window of it.

use gridreel::{Fractal, Output, Region};

fn main() -> gridreel::Result<()> {
    let fractal = Fractal::builtin("lace")?;
    let picture = fractal.picture(150)?;
    println!(
        "step 150 is {} cells wide, with {} lit",
        picture.region().width(),
        fractal.count(150)?
    );

    let window = picture.crop(Region::new(10i128.pow(24), 10i128.pow(23), 320, 200)?)?;
    let report = Output::new()
        .scale(3)
        .foreground("midnightblue".parse()?)
        .save(&window, "output/window.png")?;
    println!("output/window.png: {report}");
    Ok(())
}
