//! The reader against frames as programs really print them.

use super::*;
use crate::model::{Animation, Reel};

const CLEAN: &str = ".#...\n..#..\n###..\n.....\n\n.....\n#.#..\n.##..\n.#...\n\n.....\n..#..\n#.#..\n.##..\n";

fn reel(text: &str, options: TextOptions) -> Result<Recorded> {
    let (mut reader, job) = (TextReader::new(options), Job::default());
    reader.read("sim.txt", text.as_bytes(), &job)?;
    reader.finish(Align::Auto, &job)
}

fn read_with(text: &str, options: TextOptions) -> String {
    let animation = match reel(text, options) {
        Ok(reel) => Animation::new(reel),
        Err(error) => return error.to_string(),
    };
    let frame = |index| {
        let picture = animation.frame(index).unwrap();
        let (grid, plan) = picture.to_grid(1 << 20).unwrap().unwrap();
        let row = |row: &[u8]| row.iter().map(|&cell| &plan.swatches[usize::from(cell)].symbol[..]).collect::<String>();
        grid.rows().map(|cells| row(cells) + "\n").collect::<String>()
    };
    (0..animation.frame_count()).map(frame).collect::<Vec<_>>().join("\n")
}

fn read(text: &str) -> String {
    read_with(text, TextOptions::default())
}

/// Each frame of `clean` with its cells respelt and joined, and its rows and itself put in templates, where `{}` is
/// the content and `{n}` its number.
fn printed(clean: &str, (unlit, lit, gap): (&str, &str, &str), row: &str, frame: &str) -> String {
    let fill = |template: &str, number: usize, content: String| {
        template.replace("{n}", &number.to_string()).replace("{}", &content)
    };
    let cells =
        |text: &str| text.chars().map(|cell| if cell == '#' { lit } else { unlit }).collect::<Vec<_>>().join(gap);
    let rows = |text: &str| text.lines().enumerate().map(|(n, text)| fill(row, n, cells(text))).collect::<String>();
    clean.split("\n\n").enumerate().map(|(n, text)| fill(frame, n, rows(text))).collect()
}

const CELLS: [(&str, &str, &str); 27] = [
    (".", "#", ""),
    (".", "#", " "),
    (".", "#", ","),
    (".", "#", ", "),
    (".", "#", "\t"),
    (".", "#", ";"),
    (".", "#", "  "),
    ("0", "1", ""),
    ("0", "1", " "),
    ("0", "1", ","),
    ("0.", "1.", " "),
    ("0.000e+00", "1.000e+00", " "),
    ("False", " True", " "),
    ("\".\"", "\"#\"", ","),
    (" ", "#", ""),
    (" ", "#", " "),
    (" ", "*", ""),
    ("  ", "██", ""),
    ("░░", "██", ""),
    ("·", "█", ""),
    ("⬜", "⬛", ""),
    ("⬜\u{fe0f}", "👩‍🌾", " "),
    ("  ", "🟩", ""),
    (".", "O", ""),
    ("-", "X", ""),
    ("_", "*", " "),
    (".", "\x1b[1;32m#\x1b[0m", ""),
];

const FRAMES: [&str; 17] = [
    "{}\n",
    "\n\n{}\n",
    "{}========================================\n",
    "----------------------------------------\n{}",
    "{}\x0c",
    "\x1b[H\x1b[2J{}",
    "\x1b[2J\x1b[1;1H\n{}",
    "{}\x1b[4A",
    "After {n} steps:\n{}\n",
    "== Step {n} ==\n{}",
    "Generation {n}\n\n{}\n\n",
    "t={n}\n{}",
    "step{n}\n{}",
    "--- {n} ---\n{}",
    "{n}\n{}",
    "{}Population: 5\n\n",
    "[INFO] 12:00:0{n} saved frame-{n}.png\nTick {n}\n{}\n",
];

fn assert_all_give(clean: &str, inputs: impl Iterator<Item = String>) {
    let wrong: Vec<String> = inputs.filter(|text| read(text) != clean).collect();
    let shown = wrong.iter().step_by(wrong.len() / 12 + 1).map(|text| format!("{text:?}\n -> {:?}\n", read(text)));
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), shown.collect::<String>());
}

#[test]
fn any_cells_go_with_any_way_of_ending_frames() {
    assert_all_give(CLEAN, CELLS.iter().flat_map(|&cells| FRAMES.map(|frame| printed(CLEAN, cells, "{}\n", frame))));
}

#[test]
fn random_frames_read_back_in_every_style() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..6 {
        let (width, height, density) = (random.usize(8..18), random.usize(5..14), random.u8(40..200));
        let mut row = || (0..width).map(|_| if random.u8(..) < density { '#' } else { '.' }).collect::<String>() + "\n";
        let clean = (0..4).map(|_| (0..height).map(|_| row()).collect::<String>()).collect::<Vec<_>>().join("\n");
        assert_all_give(
            &clean,
            CELLS.iter().flat_map(|&cells| FRAMES.map(|frame| printed(&clean, cells, "{}\n", frame))),
        );
    }
}

#[test]
fn what_surrounds_rows_is_dropped() {
    let rows = ["{}\r\n", "[{}]\n", "{n} {}\n", " {n}: {}\n", "{n} | {}\n"];
    assert_all_give(
        CLEAN,
        CELLS[..2].iter().chain(&CELLS[7..10]).flat_map(|&cells| rows.map(|row| printed(CLEAN, cells, row, "{}\n"))),
    );
    let (packed, spaced, digits, spaces) = (CELLS[0], CELLS[1], CELLS[8], CELLS[14]);
    let cases = [
        (packed, "    {}  \n", "{} \n"),
        (packed, "\t{}\n", "{}\n"),
        (packed, "{}\n", "01234\n{}\n"),
        (packed, "{}\n", "{}01234\n\n"),
        (packed, "{}\n", "00000\n01234\n{}\n"),
        (packed, "{n} {}\n", "  01234\n{}\n"),
        (packed, "{n} {}\n", "{}"),
        (packed, "|{}|\n", "+-----+\n{}+-----+\n"),
        (packed, "{}   G(20{n}), E(131)\n", "{}\n"),
        (packed, "{}\n", "{}####################\n"),
        (packed, "{}\n", "Loading...\n\n...\n\n{}\nok\n\n"),
        (packed, "'{}',\n", "[{}]\n"),
        (spaced, "{n} {}\n", "  a b c d e\n{}\n"),
        (spaced, "{} \n", "0 1 2 3 4\n{}\n"),
        (digits, "{}\n", "0 1 2 3 4\n{}\n"),
        (digits, "{n}  {}\n", "   0 1 2 3 4\n{}\n"),
        (digits, "[{}] ", "[{}]\n"),
        (digits, "[{}]\n ", "step {n}: [{}]\n"),
        (("0", "1", ", "), "[{}],\n       ", "array([{}], dtype=uint8)\n"),
        (("0", "1", ",\n  "), "[\n  {}\n ],\n", "[\n{}]\n"),
        (("' '", "'#'", ", "), "[{}]\n", "{}\n"),
        (("'.'", "'#'", " "), "[{}]\n", "[{}]\n"),
        (("", "1", ","), "{}\n", "{}\n"),
        ((".", "#", ","), "{},\n", "{},,,,,\n"),
        ((".", "#", "|"), "|{}|\n", "{}\n"),
        (spaces, "│{}│\n", "┌─────┐\n{}└─────┘\n"),
        (spaces, "{n}: {}\n", "{}\n"),
    ];
    assert_all_give(CLEAN, cases.into_iter().map(|(cells, row, frame)| printed(CLEAN, cells, row, frame)));
}

#[test]
fn grids_that_look_like_something_else_stay_whole() {
    for text in [
        "RRRIIC\nRRRIIC\nVVRRRC\n\nSabqpo\nabcryx\naccszE\n",
        "012\n345\n678\n",
        "0123456789\n",
        "5483\n2745\n\n6594\n3856\n",
        "########\n#b.A.@.#\n#.cde..#\n########\n",
        "......\n.4321H\n5.....\n\n......\n54321H\n......\n",
        "[]..[]\n.[]@..\n[][][]\n",
        "+--+--+\n|  |  |\n+  +--+\n|     |\n+-----+\n",
        ".|.|#\n||..#\n#.|.|\n",
        "..#..\n\n.###.\n\n##..#\n",
        "###\n###\n",
        "#\n",
        "...\n...\n",
        "##..##\n##..##\n..##..\n",
    ] {
        assert_eq!(read(text), text);
    }
    assert_eq!(read("1 2 3\n2 3 4\n3 4 5\n"), "123\n234\n345\n");
    assert_eq!(read(" 0 10\n-1  5\n"), "  0 10\n -1  5\n");
    assert_eq!(read("Start\nRRRIIC\nVVRRRC\nAfter 1 step:\nRRRIIV\nVVRRRC\n"), "RRRIIC\nVVRRRC\n\nRRRIIV\nVVRRRC\n");
}

#[test]
fn a_log_line_inside_a_frame_does_not_end_it() {
    assert_eq!(read(&CLEAN.replacen("#.#..\n", "#.#..\nwarning: slow step\n", 1)), CLEAN);
}

#[test]
fn rows_that_were_cut_short_keep_their_place() {
    let narrow = CLEAN.replace("..\n", "\n");
    let stripped = |frame: &str| {
        printed(CLEAN, (" ", "#", ""), "{}\n", frame)
            .lines()
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect::<String>()
    };
    for frame in ["Step {n}\n{}", "Step {n}\n\n{}\n", "{}-----\n", "\x1b[2J{}"] {
        assert_eq!(read(&stripped(frame)), narrow, "{frame}");
    }
    assert_eq!(read(".#\n..#\n###\n.\n\n.\n#.#\n.##\n.#\n\n.\n..#\n#.#\n.##\n"), narrow);
    let ambiguous = read(&stripped("{}\n"));
    assert!(ambiguous.starts_with("sim.txt: line 7: ") && ambiguous.contains("--rows N"), "{ambiguous}");
    assert_eq!(read_with(&stripped("{}\n"), TextOptions { rows: Some(4), ..TextOptions::default() }), narrow);
}

#[test]
fn options_settle_what_is_ambiguous() {
    let separated = |separator: &str| TextOptions { separator: Some(separator.into()), ..TextOptions::default() };
    let dashes = "-#---\n--#--\n###--\n-----\n#-#--\n-##--\n-#---\n-----\n--#--\n#-#--\n-##--\n";
    assert!(read(dashes).starts_with("sim.txt: line 4: this line could be a rule"));
    assert_eq!(read_with(dashes, separated("-----")).matches("\n\n").count(), 2);
    assert_eq!(read_with(dashes, separated("")), dashes.replace('-', "."));
    assert_eq!(read_with("#.\n\n.#\nnext\n##\nlog line\n..\n##\n", separated("next")), "#.\n..\n.#\n\n##\n..\n##\n");
    assert_eq!(read_with(&CLEAN.replace("\n\n", "\n"), TextOptions { rows: Some(4), ..TextOptions::default() }), CLEAN);
    assert_eq!(read_with(CLEAN, TextOptions { rows: Some(4), ..TextOptions::default() }), CLEAN);
    let split = TextOptions { split: Some(Split::Characters), ..TextOptions::default() };
    assert_eq!(read_with("# # #\n#   #\n# # #\n", split), "#.#.#\n#...#\n#.#.#\n");
}

#[test]
fn captions_belong_to_their_frames() {
    for frame in ["== Step {n} ==\n{}", "Step {n}:\nsaving\n\n{}\n", "{}Step {n}\n\n"] {
        let reel = reel(&printed(CLEAN, CELLS[0], "{}\n", frame), TextOptions::default()).unwrap();
        assert_eq!([0, 1, 2].map(|index| reel.caption(index).unwrap()), ["Step 0", "Step 1", "Step 2"], "{frame}");
    }
}

#[test]
fn other_files_are_no_grid() {
    for text in [
        "Dear reader,\n\nthis is only a letter.\n",
        "name,age\nalice,30\nrobert,4\n",
        "apple\nbanana\ncherry\nfig\ngrapefruit\nkiwi\n",
        "fn main() {\n    let total = add(1, 2);\n    println!(\"{total}\");\n}\n",
        "Traceback (most recent call last):\n  File \"sim.py\", line 3\n    grid[9]\n    ~~~~^^^\nIndexError: out of range\n",
        "\n\n-----\n",
    ] {
        assert!(read(text).starts_with("sim.txt: there is no grid here"), "{text:?} gave {}", read(text));
    }
    assert!(read("[[0 0 ... 0 0]\n ...\n [0 0 ... 0 0]]\n").contains("line 1: NumPy left cells out"));
    assert!(read("[[0 1]\n [1 0]\n").contains("line 2: an array breaks off"));
}
