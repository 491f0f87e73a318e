//! Terminal codes, casts and `gridreel record`.

use crate::common::Sandbox;
use crate::{GLIDER, texts};

fn read(options: &str, input: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    let outcome = sandbox.pipe(&format!("frames {options} -o %03d.txt"), input);
    assert_eq!(outcome.status, 0, "{input:?}: {}", outcome.stderr);
    sandbox.files().iter().map(|name| String::from_utf8(sandbox.read(name)).unwrap()).collect()
}

fn cast(header: &str, events: impl IntoIterator<Item = (f64, String)>) -> String {
    let event = |(time, text)| format!("{}\n", serde_json::json!([time, "o", text]));
    format!("{header}\n{}", events.into_iter().map(event).collect::<String>())
}

#[test]
fn every_way_of_starting_over_gives_the_same_frames() {
    for (before, after) in [
        ("\x1b[H", ""),
        ("\x1bc", ""),
        ("\x1b[H\x1b[J", ""),
        ("\x1b[H\x1b[2J\x1b[3J", ""),
        ("\x1b[7;1H", ""),
        ("\x1b7", "\x1b8"),
        ("", "\x1b[4F"),
        ("", "\x1b[1A\x1b[2K\x1b[1A\x1b[2K\x1b[1A\x1b[2K\x1b[1A\x1b[2K"),
        ("\x1b]0;title\x07\x1b[?25l\x1b[H", "\x1b[?25h"),
    ] {
        let input: String = GLIDER.iter().map(|frame| format!("{before}{frame}{after}")).collect();
        assert_eq!(read("", &input), GLIDER, "{input:?}");
    }
}

#[test]
fn a_sprite_belongs_to_the_picture_under_it() {
    let frame = |x: usize| format!("\x1b[H....\n....\n....\n\x1b[2;{x}H#");
    assert_eq!(
        read("", &(1..4).map(frame).collect::<String>()),
        ["....\n#...\n....\n", "....\n.#..\n....\n", "....\n..#.\n....\n"]
    );
}

#[test]
fn piped_rows_have_no_screen_to_outgrow() {
    let frames = ["#.", ".#"].map(|cells| (cells.repeat(2500) + "\n").repeat(3) + &"#.".repeat(2500) + "\n");
    assert_eq!(read("", &format!("\x1b[H{}\x1b[H{}", frames[0], frames[1])), frames);
    let frames = ["#..\n", ".#.\n"].map(|row| row.repeat(3000));
    assert_eq!(read("", &format!("\x1b[H\x1b[2J{}\x1b[H\x1b[2J{}", frames[0], frames[1])), frames);
}

#[test]
fn casts_of_both_versions_keep_whole_frames_and_their_times() {
    let screen = |index: usize| format!("\x1b[H{}", GLIDER[index].replace('\n', "\r\n"));
    // The second frame is held up half-way.
    let parts = [screen(0), screen(1)[..12].into(), screen(1)[12..].into(), screen(2)];
    let v2 = cast(r#"{"version": 2, "width": 20, "height": 9}"#, [0.5, 0.65, 0.7, 1.1].into_iter().zip(parts.clone()));
    let v3 = cast(r#"{"version": 3, "term": {"cols": 20, "rows": 9}}"#, [0.5, 0.15, 0.05, 0.4].into_iter().zip(parts));
    for text in [v2, v3] {
        let sandbox = Sandbox::new();
        sandbox.write("a.cast", text);
        sandbox.ok("frames a.cast --scale 1 -o a.gif");
        let gif = sandbox.gif("a.gif");
        assert_eq!((texts(&gif), &gif.delays[..2]), (GLIDER.map(String::from).to_vec(), &[20, 40][..]));
    }
}

#[test]
fn a_damaged_cast_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cast", "{\"version\": 2, \"width\": 9, \"height\": 9}\n[0.1, \"o\"\n[0.2, \"o\", \"#.\"]\n");
    sandbox.fails("frames a.cast -o a.gif", 1, &["a.cast: line 2 "]);
    sandbox.write("a.cast", "{\"version\": 2, \"width\": 99999, \"height\": 99999}\n[0.1, \"o\", \"\\u001b[H#.\"]\n");
    sandbox.fails("frames a.cast -o a.gif", 1, &["4,096"]);
}

#[cfg(unix)]
#[test]
fn a_command_is_run_as_given_and_its_failure_is_reported_after_its_frames_are_written() {
    let sandbox = Sandbox::new();
    sandbox.write("$HOME;*", GLIDER.join("\n"));
    sandbox.ok("record --scale 1 -o a.gif -- cat $HOME;*");
    assert_eq!(texts(&sandbox.gif("a.gif")), GLIDER);

    sandbox.write("sim.sh", "cat ./*HOME*; echo out of fuel >&2; exit 3");
    sandbox.fails("record --scale 1 -o b.gif -- sh sim.sh", 1, &["status 3: out of fuel"]);
    assert_eq!(texts(&sandbox.gif("b.gif")), GLIDER);
    sandbox.fails("record -o c.gif -- no-such-program", 1, &["`no-such-program`", "no such program"]);

    assert_eq!(sandbox.pipe("record --scale 1 -o d.gif -- cat", GLIDER.join("\n")).status, 0);
    assert_eq!(texts(&sandbox.gif("d.gif")), GLIDER);

    sandbox.fails("record -o e.jpeg -- touch started", 2, &[]);
    assert!(!sandbox.path("started").exists());
}
