//! From your own simulation loop to a GIF: Langton's ant, which wanders for 10,000 steps and then
//! builds a road.

fn main() -> gridreel::Result<()> {
    let mut recorder = gridreel::Recorder::new();
    let (mut world, mut x, mut y, mut heading) = (vec![vec![false; 96]; 72], 56, 30, (0, -1));
    for _frame in 0..115 {
        for _step in 0..100 {
            let cell = &mut world[y as usize][x as usize];
            heading = if *cell {
                (heading.1, -heading.0)
            } else {
                (-heading.1, heading.0)
            };
            (*cell, x, y) = (!*cell, x + heading.0, y + heading.1);
        }
        recorder.record(&world)?;
    }
    println!(
        "output/ant.gif: {}",
        recorder.finish()?.save("output/ant.gif")?
    );
    Ok(())
}
