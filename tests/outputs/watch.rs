//! Watching where there is no terminal. `scripts/checks/watching.py` tries it in one.

use gridreel::{Frame, Recorder, Request, Watch};

use crate::common::{BLACK, Sandbox, WHITE, decode_png};

#[test]
fn with_no_terminal_there_is_one_note_and_the_same_bytes() {
    let sandbox = Sandbox::new();
    let frames = "#.\n..\n\n..\n.#\n";
    for command in ["frames", "life", "maze", "fractal -n 3"] {
        let line = format!("{command} -o - --format gif");
        let plain = sandbox.pipe(&line, frames);
        let watched = sandbox.pipe(&format!("{line} --watch"), frames);
        assert!(watched.status == 0 && watched.stdout == plain.stdout);
        let note = "note: there is no terminal, so --watch shows nothing\n";
        assert_eq!(watched.stderr, format!("{note}{}", plain.stderr));
    }
}

#[test]
fn a_glimpse_shows_the_last_frame_whatever_steps_are_chosen_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("a.gif");
    let mut request = Request::frames();
    request = request.set("output", path.to_str().unwrap()).unwrap();
    request = request.set("from", 50).unwrap();
    request = request.set("scale", 1).unwrap();
    let mut recorder = Recorder::with_input(request.input());
    recorder.add(Frame::from_lines(["#."])).unwrap();
    recorder.add(Frame::from_lines([".#"])).unwrap();

    let watch = Watch::as_pictures();
    watch.glimpse(&request, recorder).unwrap();
    let picture = decode_png(&watch.take_picture().unwrap());
    assert_eq!(picture.into_raw(), [WHITE, BLACK].concat());
    assert!(watch.take_picture().is_none() && sandbox.files().is_empty());
}
