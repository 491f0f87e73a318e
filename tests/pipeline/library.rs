//! The library can do what the program can.

use std::sync::{Arc, Mutex, OnceLock};

use gridreel::{
    Align, Animation, Color, ErrorKind, Format, Fractal, Input, Job, Life, Maze, Output, Recorder,
    Split,
};

use crate::common::{Sandbox, decode_png};

fn gif(frames: &Animation) -> Vec<u8> {
    let mut bytes = Vec::new();
    Output::new()
        .write(frames, Format::Gif, &mut bytes)
        .unwrap();
    bytes
}

#[test]
fn steps_text_options_and_folders_give_the_programs_bytes() {
    let sandbox = Sandbox::new();
    sandbox.write("in/10.txt", "1 O .\n2 . #\nnext\n1 . O .\n");
    sandbox.write("in/9.txt", "1 # .\n2 . O\n");
    let input = Input::new()
        .separator("next")
        .split(Split::Fields)
        .keep_labels(true)
        .align(Align::Right);
    let input = input
        .color("O", "red".parse().unwrap())
        .palette("ocean".parse().unwrap());
    for (frames, line) in [
        (
            Life::builtin("acorn").unwrap().steps(5..=30, 10),
            "life acorn --from 5 -n 30 --every 10",
        ),
        (
            Fractal::builtin("lace")
                .unwrap()
                .animation(6)
                .unwrap()
                .select_frames(1..=6, 2),
            "fractal lace -n 6 --from 1 --every 2",
        ),
        (
            input.open(sandbox.path("in")),
            "frames in --separator next --split fields --keep-labels --align right --color O=red \
             --palette ocean",
        ),
        (
            Input::new()
                .sort(false)
                .rows(1)
                .last_step(2)
                .open_all(&["in/10.txt", "in/9.txt"].map(|name| sandbox.path(name))),
            "frames in/10.txt in/9.txt --no-sort --rows 1 -n 2",
        ),
    ] {
        assert!(
            gif(&frames.unwrap()) == sandbox.ok(&format!("{line} --format gif -o -")).stdout,
            "{line}"
        );
    }
}

#[test]
fn indices_take_their_colours_and_a_recorder_its_alignment() {
    let colors = [Color::BLACK, Color::rgb(0, 128, 0), Color::rgb(255, 128, 0)];
    let mut recorder = Recorder::with_input(Input::new().align(Align::Right));
    recorder.record_indices([[0, 1, 0]], &colors).unwrap();
    recorder.record_indices([[2]], &colors).unwrap();
    assert_eq!(
        recorder.record_indices([[3]], &colors).unwrap_err().kind(),
        ErrorKind::Input
    );
    let mut png = Vec::new();
    Output::new()
        .scale(1)
        .write(recorder.finish().unwrap(), Format::Png, &mut png)
        .unwrap();
    assert_eq!(
        decode_png(&png).into_raw(),
        [0, 0, 2].map(|index| colors[index].to_rgba()).concat()
    );
}

#[test]
fn progress_counts_up_and_cancelling_leaves_no_file() {
    let (sandbox, frames) = (
        Sandbox::new(),
        Life::builtin("acorn").unwrap().animation(99).unwrap(),
    );
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&heard);
    let job = Job::new()
        .on_progress(move |progress| log.lock().unwrap().push((progress.done, progress.total)));
    Output::new()
        .job(job)
        .save(&frames, sandbox.path("whole.gif"))
        .unwrap();
    assert!(
        heard
            .lock()
            .unwrap()
            .iter()
            .copied()
            .eq((0..=100).chain([100]).map(|done| (done, Some(100))))
    );

    static JOB: OnceLock<Job> = OnceLock::new();
    let stop_half_way = |progress: gridreel::Progress| {
        JOB.get()
            .filter(|_| progress.done == 50)
            .into_iter()
            .for_each(Job::cancel)
    };
    let job = JOB.get_or_init(|| Job::new().on_progress(stop_half_way));
    let errors = [
        Output::new()
            .job(job.clone())
            .save(&frames, sandbox.path("half.gif"))
            .unwrap_err(),
        Input::new()
            .job(job.clone())
            .open(sandbox.path("whole.gif"))
            .unwrap_err(),
        Maze::new(1)
            .job(job.clone())
            .puzzle("500x500".parse().unwrap())
            .unwrap_err(),
    ];
    assert!(
        errors
            .iter()
            .all(|error| error.kind() == ErrorKind::Cancelled),
        "{errors:?}"
    );
    assert_eq!(sandbox.files(), ["whole.gif"]);
}

#[test]
fn errors_and_notes_name_settings_as_rust_does() {
    let picture = Fractal::builtin("lace").unwrap().picture(9).unwrap();
    assert!(
        picture
            .save("a.xyz")
            .unwrap_err()
            .to_string()
            .ends_with("or give a Format to Output::write")
    );
    let notes = Output::new()
        .size(9, 9)
        .write(&picture, Format::Png, Vec::new())
        .unwrap()
        .notes;
    assert!(notes[0].contains("; Filter::Area shades"), "{notes:?}");
    let error = Output::new().scale(0).to_image(&picture).unwrap_err();
    assert!(
        format!("{error:?}").contains("\"Output::scale must be at least 1\""),
        "{error:?}"
    );
}

#[test]
fn a_job_that_is_cancelled_as_its_encoder_ends_replaces_nothing() {
    let sandbox = crate::common::Sandbox::new();
    sandbox.write("a.gif", "newer");
    let job = gridreel::Job::new();
    let to_cancel = job.clone();
    let job = job.on_progress(move |progress| {
        if progress.has_ended {
            to_cancel.cancel();
        }
    });
    let animation = Fractal::builtin("lace").unwrap().animation(3).unwrap();
    let error = Output::new()
        .job(job)
        .save(&animation, sandbox.path("a.gif"))
        .unwrap_err();
    assert_eq!(
        (error.kind(), sandbox.read("a.gif")),
        (gridreel::ErrorKind::Cancelled, b"newer".into())
    );
}
