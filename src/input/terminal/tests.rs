//! The frames that the terminal hands on, before anything is read into them.

use super::*;
use crate::model::Encoding;

/// The rows of a frame with slashes between them, and when it was finished.
#[derive(Debug, PartialEq)]
struct Frame {
    rows: String,
    time: u32,
}

fn frames_and_traits(input: &str) -> (Vec<Frame>, Traits) {
    let job = Job::new();
    let mut terminal = Terminal::new(
        Pieces::new(input.as_bytes(), Encoding::default()),
        0,
        Traits::default(),
        &job,
    );
    while terminal.read(&job).unwrap() {}
    let frame_of = |lines: &[crate::input::line::Line]| Frame {
        rows: lines
            .iter()
            .map(|line| line.text.trim_end())
            .collect::<Vec<_>>()
            .join("/"),
        time: lines.iter().map(|line| line.time).max().unwrap(),
    };
    (
        terminal
            .shown
            .lines
            .chunk_by(|_, next| !next.after_break)
            .map(frame_of)
            .collect(),
        terminal.shown.traits,
    )
}

fn screens(input: &str) -> Vec<String> {
    frames_and_traits(input)
        .0
        .into_iter()
        .map(|frame| frame.rows)
        .collect()
}

/// A cast of writes, each after so many milliseconds.
fn cast<T: AsRef<str>>(writes: impl IntoIterator<Item = (u32, T)>) -> String {
    let mut cast = cast_header((20, 9));
    let mut time = 0;
    for (gap, text) in writes {
        time += gap;
        cast += &cast_event(
            f64::from(time) / 1000.0,
            "o",
            &text.as_ref().replace('\n', "\r\n"),
        );
    }
    cast
}

/// How curses takes over the screen, and leaves it.
const CURSES: &str = "\x1b[?1049h\x1b[1;9r\x1b[H\x1b[2J";
const END_CURSES: &str = "\x1b[9;1H\x1b[K\x1b[?1049l\r";

#[test]
fn a_pause_ends_a_frame_whatever_was_drawn() {
    for pause in [20, 50, 200] {
        let one_row = [
            (0, "\x1b[H#...\n....\x1b[1;2H"),
            (pause, "#"),
            (pause, "#"),
            (pause, "#"),
        ];
        assert_eq!(
            screens(&cast(one_row)),
            ["#.../....", "##../....", "###./....", "####/...."],
            "{pause}"
        );
        let column = [
            (0, "\x1b[1;2H#"),
            (pause, "\x1b[2;2H#"),
            (pause, "\x1b[3;2H#"),
            (900, "\x1b[H."),
        ];
        assert!(
            screens(&cast(column)).ends_with(&[" #/ #/ #".into(), ".#/ #/ #".into()]),
            "{pause}"
        );
        let erasing = [
            (0, "\x1b[H##\n##\n##"),
            (pause, "\x1b[1;2H\x1b[K"),
            (pause, "\x1b[2;1H\x1b[1K"),
            (pause, ""),
        ];
        assert_eq!(
            screens(&cast(erasing)),
            ["##/##/##", "#/##/##", "#/ #/##"],
            "{pause}"
        );
    }
}

#[test]
fn pauses_cut_scrolling_output_but_make_no_screens() {
    for start in ["", "\x1b[2J\x1b[H"] {
        let pictures = ["#.\n..\n.#\n..\n", "..\n#.\n..\n.#\n", "##\n##\n##\n##\n"];
        let (frames, traits) = frames_and_traits(&cast(
            [(0, start)].into_iter().chain(pictures.map(|it| (40, it))),
        ));
        let rows: Vec<&str> = frames.iter().map(|frame| &frame.rows[..]).collect();
        assert_eq!(rows, ["#./../.#/..", "../#./../.#", "##/##/##/##"]);
        assert!(traits.screens <= 1 && !traits.is_addressed);

        let slow_printer = [(0, start)].into_iter().chain([(250, "#.\n"); 12]);
        assert_eq!(screens(&cast(slow_printer)), [["#."; 12].join("/")]);
    }
}

/// Random pictures are drawn in several ways, with gaps and hitches inside each, and then a pause.
#[test]
fn no_frame_is_half_drawn() {
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..300 {
        let mut row = || {
            (0..6)
                .map(|_| if random.bool() { '#' } else { '.' })
                .collect::<String>()
        };
        let pictures: Vec<Vec<String>> = (0..5).map(|_| (0..5).map(|_| row()).collect()).collect();
        let way = round % 5;
        let mut writes = vec![(0, if way == 4 { CURSES } else { "" }.to_owned())];
        for picture in &pictures {
            let cell = |at: usize| {
                format!(
                    "\x1b[{};{}H{}",
                    at / 6 + 1,
                    at % 6 + 1,
                    &picture[at / 6][at % 6..][..1]
                )
            };
            let mut parts: Vec<String> = match way {
                0 => format!("\x1b[H\0{}", picture.join("\n\0"))
                    .split('\0')
                    .map(String::from)
                    .collect(),
                1 => ["\x1b[2J\x1b[H".into()]
                    .into_iter()
                    .chain(picture.join("\n").chars().map(String::from))
                    .collect(),
                _ => (0..30).map(cell).collect(),
            };
            if way == 3 {
                random.shuffle(&mut parts);
            }
            let hitch = random.usize(1..parts.len());
            for (index, part) in parts.into_iter().enumerate() {
                let gap = if index == hitch {
                    random.u32(8..60)
                } else {
                    random.u32(..4)
                };
                writes.push((if index == 0 { 400 } else { gap }, part));
            }
        }
        writes.push((400, if way == 4 { END_CURSES } else { "" }.to_owned()));
        let input = cast(writes);
        assert_eq!(
            screens(&input),
            pictures
                .iter()
                .map(|rows| rows.join("/"))
                .collect::<Vec<_>>(),
            "{input}"
        );
    }
}

#[test]
fn a_program_that_never_pauses_is_seen_whole_fifty_times_a_second() {
    let ways: [fn(u32) -> [String; 2]; 4] = [
        |step| [format!("\x1b[H{step:04}\n"), format!("{step:04}\n")],
        |step| {
            [
                format!("\x1b[2J\x1b[1;1H{step:04}"),
                format!("\x1b[2;1H{step:04}"),
            ]
        },
        |step| {
            [
                format!("\x1b[H{step:04}\n....\n"),
                format!("\x1b[2;1H{}", step % 10).repeat(usize::from(step > 0)),
            ]
        },
        |step| {
            [
                format!("{}\x1b[1;1H{step:04}", if step == 0 { CURSES } else { "" }),
                format!("\x1b[2;1H{step:04}"),
            ]
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let (frames, _) = frames_and_traits(&cast((0..1000).flat_map(way).map(|text| (1, text))));
        assert!(
            (90..=101).contains(&frames.len()),
            "{index}: {}",
            frames.len()
        );
        assert!(
            frames[0].time <= 25 && frames.last().unwrap().time == 2000,
            "{index}"
        );
        for frame in &frames {
            let (upper, lower) = frame.rows.split_once('/').unwrap_or_default();
            assert!(!upper.is_empty(), "{index}: {frame:?}");
            assert!(
                upper == lower || index == 2 && upper[3..] == lower[..1],
                "{index}: {frame:?}"
            );
        }
    }
}

#[test]
fn a_program_that_is_over_at_once_keeps_every_picture() {
    let pictures = (0..40).map(|step| (step % 2, format!("\x1b[H{step:02}\n{step:02}\n")));
    assert_eq!(
        screens(&cast(pictures)),
        (0..40)
            .map(|step| format!("{step:02}/{step:02}"))
            .collect::<Vec<_>>()
    );
}

#[test]
fn a_last_line_that_waits_in_a_buffer_delays_no_frame() {
    let picture = |step: u32| format!("\x1b[H{}", format!("{step:018}\n").repeat(7));
    let writes = (0..12).map(|step| {
        (
            90,
            format!("{}{}", if step > 0 { "ok" } else { "" }, picture(step)),
        )
    });
    let times: Vec<u32> = frames_and_traits(&cast(writes))
        .0
        .iter()
        .map(|frame| frame.time)
        .collect();
    assert_eq!(
        times[1..],
        (2..=12).map(|step| 90 * step).collect::<Vec<_>>()
    );
}

#[test]
fn leaving_adds_no_frame_and_loses_none() {
    for (start, end) in [
        (CURSES, END_CURSES),
        ("", "\x1b[H\x1b[2J"),
        ("", "\x1b[2J\n"),
        ("", "\x1b[H\x1b[J"),
        ("", "\x1bc"),
    ] {
        let (first, second) = (format!("{start}\x1b[H#.\x1b[2;1H.#"), "\x1b[H.#\x1b[2;1H#.");
        assert_eq!(
            screens(&format!("{first}{second}{end}")),
            ["#./.#", ".#/#."],
            "{end:?}"
        );
        for gap in [0, 300] {
            assert_eq!(
                screens(&cast([(0, &first[..]), (700, second), (gap, end)])),
                ["#./.#", ".#/#."],
                "{end:?}"
            );
        }
    }
}

#[test]
fn curses_in_a_pipe_gives_whole_updates() {
    // The second update draws over the first only in its last row, and the third moves rows down.
    let updates = "\x1b[2;1H#\x1b[3;1H#\x1b[1;2H#\x1b[3;1H.\x1b[1;1H\x1b[L\x1b[1;3H#";
    assert_eq!(
        screens(&format!("{CURSES}{updates}{END_CURSES}")),
        ["/#/#", " #/#/.", "  #/ #/#/."]
    );
}

#[test]
fn a_picture_under_a_log_keeps_its_top_and_its_last_line() {
    let erase = "\r\x1b[2K\x1b[1A\x1b[2K";
    let (frames, traits) = frames_and_traits(&format!(
        "one\ntwo\n\n#.\nstep 1{erase}.#\nstep 2{erase}##\nstep 3"
    ));
    let rows: Vec<&str> = frames.iter().map(|frame| &frame.rows[..]).collect();
    assert_eq!(rows, ["one/two//#./step 1", ".#/step 2", "##/step 3"]);
    assert_eq!(traits.log_lines, 3);
}

#[test]
fn a_row_that_is_too_long_wraps_or_is_cut_as_the_program_asks() {
    let long = "#".repeat(25);
    let picture = format!("\x1b[H{long}\n..\n");
    assert_eq!(
        screens(&cast([(0, &picture)])),
        [format!("{}/#####/..", &long[..20])]
    );
    assert_eq!(
        screens(&cast([(0, "\x1b[?7l"), (0, &picture)])),
        [format!("{}/..", &long[..20])]
    );
}

#[test]
fn odd_casts_are_read() {
    let events = "[0, \"r\", \"0x0\"]\n[0.1, \"o\", \"\\u001b[H#.\\n.#\", 7]\n[0.2, \"z\", \
                  {}]\n[0.3, 5, null]\n[0.5]\n";
    let version_1 = "{\n\"version\": 1, \"width\": 9, \"height\": 9, \"duration\": 0.5,\n \
                     \"stdout\": [[0.1, \"#.\\r\\n.#\"]]}";
    for input in [
        format!("{{\"version\": 2, \"width\": 0, \"height\": 0}}\n{events}"),
        version_1.into(),
    ] {
        let (frames, traits) = frames_and_traits(&input);
        assert_eq!(
            frames,
            [Frame {
                rows: "#./.#".into(),
                time: 100
            }]
        );
        assert_eq!(traits.ended_at, 500);
    }
}

#[test]
fn the_last_frame_stays_until_the_program_ends() {
    let traits = Traits {
        is_timed: true,
        drawn_at: 200,
        ended_at: 900,
        ..Traits::default()
    };
    let last = |times: &[u32]| {
        delays(times, &traits, &Job::new())
            .unwrap()
            .last()
            .unwrap()
            .as_millis()
    };
    assert_eq!(last(&[0, 100, 200]), 700);
    assert_eq!(last(&[0, 100]), 100, "later frames were left out");
}

#[test]
fn any_codes_at_any_times_give_frames_in_order() {
    let mut random = fastrand::Rng::with_seed(7);
    let texts = [
        "#.", "step 1", "界", "e\u{301}", "\n", "\n", "\r", "\t", "\x08", "\x0c", "\x0e", "\x1bM",
        "\x1b7", "\x1b8", "\x1b[",
    ];
    let modes = [
        CURSES, END_CURSES, "\x1b[?7l", "\x1b[41m", "\x1b[m", "\x1b[r", "\x1b)0",
    ];
    for _ in 0..400 {
        let mut write = || {
            let text = match random.u8(..8) {
                0 => modes[random.usize(..modes.len())].to_owned(),
                1 => format!(
                    "\x1b[{};{}{}",
                    random.u8(..12),
                    random.u8(..25),
                    random.choice(['H', 'r']).unwrap()
                ),
                2 | 3 => format!(
                    "\x1b[{}{}",
                    random.u8(..4).pow(3),
                    random
                        .choice("@ABCDEFGJKLMPSTXbd".as_bytes())
                        .map(|&it| char::from(it))
                        .unwrap()
                ),
                _ => texts[random.usize(..texts.len())].repeat(random.usize(1..12)),
            };
            ([0, 0, 1, 9, 30, 700][random.usize(..6)], text)
        };
        let writes: Vec<(u32, String)> = (0..60).map(|_| write()).collect();
        screens(&writes.iter().map(|(_, text)| &text[..]).collect::<String>());
        let input = cast(writes);
        let (frames, traits) = frames_and_traits(&input);
        assert!(
            frames.iter().all(|frame| frame.time <= traits.ended_at),
            "{input}"
        );
        assert!(frames.is_sorted_by_key(|frame| frame.time), "{input}");
    }
}

#[test]
fn hidden_text_stays_hidden() {
    for start in ["", "\x1b[2J\x1b[H"] {
        let text =
            format!("{start}a\x1b[1;8mse\x1b[31mcret\x1b[28mb\x1b[38;5;8mc\x1b[8m国\x1b[md\n");
        assert_eq!(screens(&text), ["a      bc  d"]);
    }
}

#[test]
fn sixty_frames_a_second_become_fifty_even_ones() {
    let writes = (0..120).map(|step| {
        (
            16 + u32::from(step % 3 > 0),
            format!("\x1b[H{step:03}\n..."),
        )
    });
    let (frames, traits) = frames_and_traits(&cast(writes));
    let times: Vec<u32> = frames.iter().map(|frame| frame.time).collect();
    let delays = delays(&times, &traits, &Job::new()).unwrap();
    assert!((99..=101).contains(&delays.len()), "{}", delays.len());
    assert!(
        delays.iter().all(|delay| delay.as_millis() == 20),
        "{delays:?}"
    );
}
