use std::collections::HashSet;
use std::io::Write;

use crate::common::{BLACK, Sandbox, WHITE, decode_png, resized};
use crate::{GLIDER, texts};

/// The colours along the first row, and the notes.
fn first_row(options: &str, input: &str) -> (Vec<[u8; 4]>, String) {
    let outcome = Sandbox::new().pipe(
        &format!("frames --scale 1 --format png -o - {options}"),
        input,
    );
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    (
        decode_png(&outcome.stdout)
            .rows()
            .next()
            .unwrap()
            .map(|pixel| pixel.0)
            .collect(),
        outcome.stderr,
    )
}

#[test]
fn a_pipe_becomes_the_default_gif_with_even_cells() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.pipe("frames --size 53", GLIDER.join("\n")).status,
        0
    );
    let gif = sandbox.gif("output/frames.gif");
    assert_eq!(texts(&gif), GLIDER.map(|frame| resized(frame, 50, 40)));
    assert_eq!((gif.delays, gif.plays), (vec![10; 3], 0));
}

#[test]
fn files_in_any_encoding_are_frames_in_the_order_of_their_numbers() {
    let sandbox = Sandbox::new();
    let windows = |frame: &str| format!("\u{feff}{}", frame.replace('\n', "\r\n"));
    sandbox.write("in/9.txt", windows(GLIDER[0]));
    sandbox.write(
        "in/10.txt",
        windows(GLIDER[1])
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    sandbox.write("in/11.txt", GLIDER[2].trim_end().replace('\n', "\r"));
    sandbox.ok("frames in --scale 1 -o out.gif");
    assert_eq!(texts(&sandbox.gif("out.gif")), GLIDER);
}

#[test]
fn shared_options_choose_and_count_frames() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", GLIDER.join("\n"));
    assert_eq!(
        sandbox.ok("frames in.txt --every 2 --stats").text(),
        "step,width,height,count\n0,5,4,5\n2,5,4,5\n"
    );
    assert_eq!(
        sandbox
            .ok("frames in.txt -n 1 --region 2x2+1+1 -o -")
            .text(),
        ".#\n##\n"
    );
    sandbox.ok("frames in.txt --from 1 -o %d.txt");
    assert_eq!(sandbox.files(), ["1.txt", "2.txt", "in.txt"]);
}

#[test]
fn a_last_step_ends_an_endless_pipe() {
    let as_pbm = |frame: &str| format!("P1 5 4\n{}", frame.replace('.', "0").replace('#', "1"));
    for frames in [GLIDER.join("\n") + "\n", GLIDER.map(as_pbm).concat()] {
        let sandbox = Sandbox::new();
        let mut child = sandbox
            .command("frames -n 4 --scale 1 -o out.gif")
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        while stdin.write_all(frames.as_bytes()).is_ok() {}
        assert!(child.wait().unwrap().success());
        assert_eq!(
            texts(&sandbox.gif("out.gif")),
            [0, 1, 2, 0, 1].map(|frame| GLIDER[frame])
        );
    }
}

#[test]
fn captions_need_no_note_and_are_drawn_on_request() {
    let sandbox = Sandbox::new();
    let input = ["Start", "After 1 step:", "Start"]
        .map(|caption| format!("{caption}\n{}", GLIDER[0]))
        .concat();
    let outcome = sandbox.pipe("frames --scale 40 -o out.gif", &input);
    assert!(
        outcome.stderr.starts_with("out.gif: ") && outcome.stderr.lines().count() == 1,
        "{}",
        outcome.stderr
    );
    assert_eq!(
        sandbox
            .pipe("frames --caption --scale 40 -o out.gif", input)
            .status,
        0
    );
    let frames = sandbox.gif("out.gif").frames;
    assert!(frames[0] == frames[2] && frames[0] != frames[1] && frames[0].height() > 160);
}

#[test]
fn other_characters_keep_their_own_colours_from_run_to_run() {
    let (colors, notes) = first_row("", ".#O@~q\n......\n");
    assert_eq!(
        (
            colors[0],
            colors[1],
            colors.iter().collect::<HashSet<_>>().len()
        ),
        (WHITE, BLACK, 6)
    );
    assert_eq!(notes.lines().count(), 1, "{notes}");
    assert_eq!(
        first_row("", "q@.O\nZ..%\n").0,
        [colors[5], colors[3], WHITE, colors[2]]
    );
    let red = [255, 0, 0, 255];
    assert_eq!(
        first_row(
            "--color 'O==red' --color .=black --fg white",
            ".#O=\n....\n"
        )
        .0,
        [BLACK, WHITE, red, red]
    );
    assert!(
        first_row("--color Z=red", ".#\n#.\n")
            .1
            .contains("--color `Z` changes nothing")
    );
}

#[test]
fn numbers_follow_the_palette_in_order() {
    let (colors, _) = first_row("--palette white,black", "0918273645\n0000000000\n");
    let greys: Vec<u8> = [0, 2, 4, 6, 8, 9, 7, 5, 3, 1]
        .map(|column| colors[column][0])
        .into();
    assert!(
        greys.is_sorted_by(|one, next| one > next) && (greys[0], greys[9]) == (255, 0),
        "{greys:?}"
    );
    let many = (0..300)
        .map(|number| format!("{}.5", number - 20))
        .collect::<Vec<_>>()
        .join(",");
    let (colors, _) = first_row("--palette black,white", &format!("{many}\n{many}\n"));
    assert!(
        colors.len() == 300 && colors.is_sorted() && (colors[0], colors[299]) == (BLACK, WHITE)
    );
}

#[test]
fn terminal_colours_are_kept_where_cells_differ_only_by_them() {
    let input = "\x1b[38;2;1;2;3m#\x1b[38;5;196m#\x1b[0m#.\n....\n";
    assert_eq!(
        first_row("", input).0,
        [[1, 2, 3, 255], [255, 0, 0, 255], BLACK, WHITE]
    );
    assert_eq!(
        first_row("--ansi ignore", input).0,
        [BLACK, BLACK, BLACK, WHITE]
    );
    let green = "\x1b[38;2;0;120;0m#\x1b[0m.\n..\n";
    assert_eq!(first_row("", green).0, [BLACK, WHITE]);
    assert_eq!(first_row("--ansi keep", green).0, [[0, 120, 0, 255], WHITE]);
    let painted = "\x1b[48;5;21m \x1b[48;5;46m \x1b[0m\n".repeat(2);
    assert_eq!(
        first_row("", &painted).0,
        [[0, 0, 255, 255], [0, 255, 0, 255]]
    );
}

#[test]
fn scenery_stays_still_while_the_bounding_box_changes() {
    let mut random = fastrand::Rng::with_seed(3);
    for side in [24, 90, 300] {
        let world: Vec<String> = (0..side)
            .map(|_| {
                (0..side)
                    .map(|_| if random.u8(..) < 70 { '#' } else { '.' })
                    .collect()
            })
            .collect();
        let mut edge = || random.usize(..side / 4);
        let mut boxes: Vec<[usize; 4]> = (0..6)
            .map(|_| [edge(), edge(), side - edge(), side - edge()])
            .collect();
        boxes.push([0, 0, side, side]);
        boxes.dedup_by_key(|[left, top, right, bottom]| (*right - *left, *bottom - *top));
        let cut = |&[left, top, right, bottom]: &[usize; 4]| -> String {
            world[top..bottom]
                .iter()
                .map(|row| format!("{}\n", &row[left..right]))
                .collect()
        };
        let in_place = |&[left, top, right, bottom]: &[usize; 4]| -> String {
            let row = |y: usize| {
                if (top..bottom).contains(&y) {
                    &world[y][left..right]
                } else {
                    ""
                }
            };
            (0..side)
                .map(|y| format!("{:.<side$}\n", ".".repeat(left) + row(y)))
                .collect()
        };
        let sandbox = Sandbox::new();
        sandbox.pipe(
            "frames --scale 1 -o out.gif",
            boxes.iter().map(cut).collect::<Vec<_>>().join("\n"),
        );
        assert!(
            texts(&sandbox.gif("out.gif")) == boxes.iter().map(in_place).collect::<Vec<_>>(),
            "{side}"
        );
    }
}

#[test]
fn frames_lie_where_align_says() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "#.\n.#\n\n....\n....\n....\n...#\n");
    for (align, expected) in [
        ("top-left", "#...\n.#..\n....\n....\n"),
        ("Centre", "....\n.#..\n..#.\n....\n"),
        ("bottom", "....\n....\n.#..\n..#.\n"),
        ("fill", "##..\n##..\n..##\n..##\n"),
    ] {
        sandbox.ok(&format!(
            "frames in.txt --align {align} --scale 1 -o out.gif"
        ));
        assert_eq!(texts(&sandbox.gif("out.gif"))[0], expected, "{align}");
    }
}

#[test]
fn a_guess_names_the_option_that_undoes_it() {
    let sandbox = Sandbox::new();
    for (input, note, option, expected) in [
        (
            "1 . #\n2 # .\n3 . .\n",
            "--keep-labels",
            "--keep-labels",
            "1.#\n2#.\n3..\n",
        ),
        (
            "#...#\n# A-B #\n# new #\n#...#\n",
            "--read-as grid",
            "--read-as grid --region 2x1+0+0",
            "#.\n",
        ),
        (
            "[[0 1]\n [1 0]]\n[[1 1]\n [0",
            "line 4: the last array breaks off",
            "",
            ".#\n#.\n",
        ),
    ] {
        assert!(
            sandbox.pipe("frames -o -", input).stderr.contains(note),
            "{note}"
        );
        assert_eq!(
            sandbox.pipe(&format!("frames {option} -o -"), input).text(),
            expected
        );
    }
}

#[test]
fn symbols_that_are_padded_to_the_numbers_among_them_are_fields() {
    for table in [
        " 8  9  #  .\n 9 10  # 14\n10 11 12 13\n",
        "8  9  #  .\n9  10 #  14\n10 11 12 13\n",
    ] {
        assert_eq!(
            Sandbox::new().pipe("frames --stats", table).text(),
            "step,width,height,count\n0,4,3,11\n"
        );
    }
}
