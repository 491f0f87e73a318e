//! Makes a GIF from a folder of pictures while it shows progress, and then cancels a long run.

use std::sync::mpsc;

use gridreel::{ErrorKind, Input, Job, Life, Output};

fn main() -> gridreel::Result<()> {
    let acorn = Life::builtin("acorn")?;
    Output::new()
        .scale(1)
        .save(acorn.steps(0..=300, 5)?, "output/acorn/step-%d.png")?;

    let job = Job::new().on_progress(|progress| {
        let total = progress.total.map_or("?".into(), |total| total.to_string());
        eprint!(
            "\r{}: {} of {total}{}",
            progress.stage,
            progress.done,
            if progress.has_ended { "\n" } else { "" }
        );
    });
    let frames = Input::new().job(job.clone()).open("output/acorn")?;
    println!(
        "output/acorn.gif: {}",
        Output::new()
            .job(job)
            .scale(4)
            .save(frames, "output/acorn.gif")?
    );

    let (started, has_started) = mpsc::sync_channel(1);
    let job = Job::new().on_progress(move |_| _ = started.try_send(()));
    // Under this rule the pattern grows in chaos, so no step can be skipped and the run cannot end
    // before its cancel.
    let endless = Life::builtin("acorn")?.rule("B2/S")?.job(job.clone());
    let run = std::thread::spawn(move || endless.count(100_000));
    has_started.recv().expect("the run reports its start");
    job.cancel();
    let error = run
        .join()
        .expect("the run does not panic")
        .expect_err("the run was cancelled");
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    println!("{error}");
    Ok(())
}
