//! A heat map with a colour bar, from an `ndarray`: two heaters warm a plate whose rim stays cold.
//!
//! Run it with `cargo run --example heat_map --features ndarray`.

use gridreel::{Color, Frame, Input, Output, Recorder};
use ndarray::{Array2, Zip, s};

/// The x, the y and the temperature of each heater.
const HEATERS: [(usize, usize, f64); 2] = [(24, 20, 100.0), (56, 32, 70.0)];
const ROOM_TEMPERATURE: f64 = 20.0;
const STEPS: usize = 2000;

fn main() -> gridreel::Result<()> {
    let mut plate = Array2::from_elem((50, 80), ROOM_TEMPERATURE);
    for _ in 0..STEPS {
        spread_heat(&mut plate);
    }

    let frame = Frame::from_array(&plate)
        .mark(Color::rgb(0, 200, 255), HEATERS.map(|(x, y, _)| (x, y)))
        .caption(format!("degrees after {STEPS} steps"));
    let mut recorder = Recorder::with_input(Input::new().palette("inferno".parse()?));
    recorder.add(frame)?;

    let output = Output::new().title("Two heaters").legend(true);
    let report = output.save(recorder.finish()?, "output/heat_map.png")?;
    println!("output/heat_map.png: {report}");
    Ok(())
}

/// Each cell inside the rim takes the mean of its four neighbours, and the heaters stay hot.
fn spread_heat(plate: &mut Array2<f64>) {
    let means = Zip::from(plate.windows((3, 3))).map_collect(|around| {
        (around[[0, 1]] + around[[2, 1]] + around[[1, 0]] + around[[1, 2]]) / 4.0
    });
    let (height, width) = means.dim();
    plate.slice_mut(s![1..=height, 1..=width]).assign(&means);
    for (x, y, temperature) in HEATERS {
        plate
            .slice_mut(s![y - 2..=y + 2, x - 2..=x + 2])
            .fill(temperature);
    }
}
