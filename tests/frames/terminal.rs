//! Terminal codes, casts and `gridreel record`.

use crate::common::Sandbox;
use crate::{GLIDER, texts};

fn read(options: &str, input: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    let outcome = sandbox.pipe(&format!("frames {options} -o %03d.txt"), input);
    assert_eq!(outcome.status, 0, "{input:?}: {}", outcome.stderr);
    sandbox
        .files()
        .iter()
        .map(|name| String::from_utf8(sandbox.read(name)).unwrap())
        .collect()
}

fn cast(header: &str, events: impl IntoIterator<Item = (f64, String)>) -> String {
    let event = |(time, text)| format!("{}\n", serde_json::json!([time, "o", text]));
    format!(
        "{header}\n{}",
        events.into_iter().map(event).collect::<String>()
    )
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
        (
            "",
            "\x1b[1A\x1b[2K\x1b[1A\x1b[2K\x1b[1A\x1b[2K\x1b[1A\x1b[2K",
        ),
        ("\x1b]0;title\x07\x1b[?25l\x1b[H", "\x1b[?25h"),
    ] {
        let input: String = GLIDER
            .iter()
            .map(|frame| format!("{before}{frame}{after}"))
            .collect();
        assert_eq!(read("", &input), GLIDER, "{input:?}");
    }
}

#[test]
fn a_sprite_belongs_to_the_picture_under_it() {
    let frame = |x: usize| format!("\x1b[H....\n....\n....\n\x1b[2;{x}H#");
    assert_eq!(
        read("", &(1..4).map(frame).collect::<String>()),
        [
            "....\n#...\n....\n",
            "....\n.#..\n....\n",
            "....\n..#.\n....\n"
        ]
    );
}

#[test]
fn piped_rows_have_no_screen_to_outgrow() {
    let frames =
        ["#.", ".#"].map(|cells| (cells.repeat(2500) + "\n").repeat(3) + &"#.".repeat(2500) + "\n");
    assert_eq!(
        read("", &format!("\x1b[H{}\x1b[H{}", frames[0], frames[1])),
        frames
    );
    let frames = ["#..\n", ".#.\n"].map(|row| row.repeat(3000));
    assert_eq!(
        read(
            "",
            &format!("\x1b[H\x1b[2J{}\x1b[H\x1b[2J{}", frames[0], frames[1])
        ),
        frames
    );
}

#[test]
fn casts_of_both_versions_keep_whole_frames_and_their_times() {
    let screen = |index: usize| format!("\x1b[H{}", GLIDER[index].replace('\n', "\r\n"));
    // The second frame is held up half-way.
    let parts = [
        screen(0),
        screen(1)[..12].into(),
        screen(1)[12..].into(),
        screen(2),
    ];
    let v2 = cast(
        r#"{"version": 2, "width": 20, "height": 9}"#,
        [0.5, 0.65, 0.7, 1.1].into_iter().zip(parts.clone()),
    );
    let v3 = cast(
        r#"{"version": 3, "term": {"cols": 20, "rows": 9}}"#,
        [0.5, 0.15, 0.05, 0.4].into_iter().zip(parts),
    );
    for text in [v2.replace('\n', "\r"), v3.replace('\n', "\r\n"), v2, v3] {
        let sandbox = Sandbox::new();
        sandbox.write("a.cast", text);
        sandbox.ok("frames a.cast --scale 1 -o a.gif");
        let gif = sandbox.gif("a.gif");
        assert_eq!(
            (texts(&gif), &gif.delays[..2]),
            (GLIDER.map(String::from).to_vec(), &[20, 40][..])
        );
    }
}

fn played(options: &str, events: &[(f64, &str)]) -> Vec<String> {
    let events = events.iter().map(|&(time, text)| (time, text.to_owned()));
    read(
        options,
        &cast(r#"{"version": 2, "width": 20, "height": 9}"#, events),
    )
}

#[test]
fn a_recording_shows_what_its_screen_did() {
    assert_eq!(
        played("", &[(0.0, "\x1b[H#..\x1b[E.#.\x1b[E..#")]),
        ["#..\n.#.\n..#\n"]
    );
    assert_eq!(
        played("", &[(0.0, "#..\r"), (0.1, ".#.\r"), (0.2, "..#\r")]),
        ["#..\n", ".#.\n", "..#\n"]
    );
    let (first, scroll) = (
        "\x1b[1;9r\x1b[H#..\x1b[2H.#.\x1b[3H..#",
        "\x1b[2;3r\x1b[2H\x1bM\x1b[1;9r\x1b[2H###",
    );
    assert_eq!(
        played("", &[(0.0, first), (0.1, scroll)]),
        ["#..\n.#.\n..#\n", "#..\n###\n.#.\n"]
    );
    assert_eq!(
        played("--ansi keep", &[(0.0, "\x1b[H\x1b[41m \x1b[47m\x1b[3X")])[0]
            .chars()
            .count(),
        5
    );

    let dots: Vec<(f64, String)> = (0..18)
        .map(|x| (f64::from(x) * 0.005, format!("\x1b[2;{}H#", x + 1)))
        .collect();
    let dots: Vec<(f64, &str)> = dots.iter().map(|(time, text)| (*time, &text[..])).collect();
    assert_eq!(
        played("", &dots).len(),
        5,
        "a program that never pauses is seen every 20 ms"
    );
}

#[test]
fn a_line_of_progress_starts_no_frame() {
    let input: String = GLIDER
        .iter()
        .map(|frame| format!("{frame}\nwork 1\r\x1b[Kwork 2\rwork 3\n"))
        .collect();
    assert_eq!(read("", &format!("\x1b[2J\x1b[H{input}")), GLIDER);
}

#[test]
fn a_grid_in_one_colour_keeps_its_unlit_cells() {
    let sandbox = Sandbox::new();
    sandbox.pipe(
        "frames --ansi keep --scale 1 -o a.png",
        "\x1b[38;2;0;200;0m#.\n.#\n",
    );
    assert_eq!(
        [0, 1].map(|x| sandbox.png("a.png").get_pixel(x, 0).0),
        [[0, 200, 0, 255], [255; 4]]
    );
}

#[test]
fn a_damaged_cast_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.cast",
        "{\"version\": 2, \"width\": 9, \"height\": 9}\n[0.1, \"o\"\n[0.2, \"o\", \"#.\"]\n",
    );
    sandbox.fails("frames a.cast -o a.gif", 1, &["a.cast: line 2 "]);
    sandbox.write(
        "a.cast",
        "{\"version\": 2, \"width\": 99999, \"height\": 99999}\n[0.1, \"o\", \"\\u001b[H#.\"]\n",
    );
    sandbox.fails("frames a.cast -o a.gif", 1, &["4,096"]);
}

#[cfg(unix)]
#[test]
fn a_command_is_run_as_given_and_its_failure_is_reported_after_its_frames_are_written() {
    let sandbox = Sandbox::new();
    sandbox.write("$HOME;*", GLIDER.join("\n"));
    sandbox.ok("record --scale 1 -o a.gif -- cat $HOME;*");
    assert_eq!(texts(&sandbox.gif("a.gif")), GLIDER);

    sandbox.write(
        "sim.sh",
        "cat ./*HOME*; echo out of fuel >&2; exec <&- >&- 2>&-; sleep 0.7; exit 3",
    );
    let failed = sandbox.run("record --scale 1 -o b.gif -- sh sim.sh");
    assert!(
        failed.status == 1 && failed.stderr.contains("status 3: out of fuel"),
        "{}",
        failed.stderr
    );
    assert_eq!(texts(&sandbox.gif("b.gif")), GLIDER);
    sandbox.fails(
        "record -o c.gif -- no-such-program",
        1,
        &["`no-such-program`", "no such program"],
    );

    assert_eq!(
        sandbox
            .pipe("record --scale 1 -o d.gif -- cat", GLIDER.join("\n"))
            .status,
        0
    );
    assert_eq!(texts(&sandbox.gif("d.gif")), GLIDER);

    sandbox.write("bin/sim", "#!/bin/sh\necho '#.'");
    std::fs::set_permissions(
        sandbox.path("bin/sim"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    assert_eq!(
        sandbox.ok("record --time 1e19s -o - -- bin/sim").text(),
        "#.\n"
    );

    sandbox.fails("record -o e.jpeg -- touch started", 2, &[]);
    assert!(!sandbox.path("started").exists());
}

#[test]
fn unicode_line_ends_hold_among_codes() {
    for code in ["\x1b[0m", "\x1b[2J\x1b[H"] {
        let text = format!("{code}#..\u{2028}.#.\u{2029}..#\n");
        assert_eq!(
            Sandbox::new().pipe("frames -o -", text).text(),
            "#..\n.#.\n..#\n",
            "{code:?}"
        );
    }
}

#[test]
fn a_line_may_take_only_its_share_of_the_memory() {
    let header = r#"{"version": 2, "width": 20, "height": 9}"#;
    let in_events = cast(header, (0..300).map(|_| (0.0, "#.".repeat(500))));
    for input in [
        "#.".repeat(150_000),
        "\x1b[31m#\x1b[32m.".repeat(150_000),
        "\x1b[9000C#".repeat(33),
        in_events,
    ] {
        let outcome = Sandbox::new().pipe("frames --max-memory 16MiB --count", &input);
        assert!(
            outcome
                .stderr
                .contains("a line is past the limit of 256 KiB"),
            "{}",
            outcome.stderr
        );
        assert_eq!(
            Sandbox::new()
                .pipe("frames --max-memory 32MiB --count", &input)
                .status,
            0
        );
    }
}

#[test]
fn a_log_that_is_no_grid_grows_line_by_line() {
    let frames = played(
        "",
        &[
            (0.0, "starting\r\n"),
            (0.5, "working\r\n"),
            (1.0, "finished\r\n"),
        ],
    );
    let lines = |frame: &String| frame.split_whitespace().collect::<Vec<_>>().join("/");
    assert_eq!(
        frames.iter().map(lines).collect::<Vec<_>>(),
        ["starting", "starting/working", "starting/working/finished"]
    );
}
