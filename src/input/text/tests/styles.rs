//! Every way of printing the same frames gives the same frames.

use super::*;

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
    "{}\x1b[{rows}A",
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
    let shown = wrong
        .iter()
        .step_by(wrong.len() / 12 + 1)
        .map(|text| format!("{text:?}\n -> {:?}\n", read(text)));
    assert!(
        wrong.is_empty(),
        "{} are wrong:\n{}",
        wrong.len(),
        shown.collect::<String>()
    );
}

#[test]
fn any_cells_go_with_any_way_of_ending_frames() {
    assert_all_give(
        CLEAN,
        CELLS
            .iter()
            .flat_map(|&cells| FRAMES.map(|frame| printed(CLEAN, cells, "{}\n", frame))),
    );
}

#[test]
fn random_frames_read_back_in_every_style() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..6 {
        let (width, height, density) =
            (random.usize(8..18), random.usize(5..14), random.u8(40..200));
        let mut row = || {
            (0..width)
                .map(|_| if random.u8(..) < density { '#' } else { '.' })
                .collect::<String>()
                + "\n"
        };
        let clean = (0..4)
            .map(|_| (0..height).map(|_| row()).collect::<String>())
            .collect::<Vec<_>>()
            .join("\n");
        assert_all_give(
            &clean,
            CELLS
                .iter()
                .flat_map(|&cells| FRAMES.map(|frame| printed(&clean, cells, "{}\n", frame))),
        );
    }
}

#[test]
fn what_surrounds_rows_is_dropped() {
    let rows = ["{}\r\n", "[{}]\n", "{n} {}\n", " {n}: {}\n", "{n} | {}\n"];
    assert_all_give(
        CLEAN,
        CELLS[..2]
            .iter()
            .chain(&CELLS[7..10])
            .flat_map(|&cells| rows.map(|row| printed(CLEAN, cells, row, "{}\n"))),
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
        (packed, "{n} {} {n}\n", "{}\n"),
        (packed, "{}\n", "Start\n{}Done.\n\n"),
        (spaced, "{n}|{}\n", "  0 1 2 3 4\n +---------\n{}\n"),
        (("0", "1", ","), "{}\n", "v,w,x,y,z\n{}\n"),
        (("0", "1", ", "), "({}),\n", "{}\n"),
        (packed, "'{}',\n", "[{}]\n"),
        (spaced, "{n} {}\n", "  a b c d e\n{}\n"),
        (spaced, "{} \n", "0 1 2 3 4\n{}\n"),
        (digits, "{}\n", "0 1 2 3 4\n{}\n"),
        (digits, "{n}  {}\n", "   0 1 2 3 4\n{}\n"),
        (digits, "[{}] ", "[{}]\n"),
        (digits, "[{}]\n ", "step {n}: [{}]\n"),
        (
            ("0", "1", ", "),
            "[{}],\n       ",
            "array([{}], dtype=uint8)\n",
        ),
        (("0", "1", ",\n  "), "[\n  {}\n ],\n", "[\n{}]\n"),
        (("' '", "'#'", ", "), "[{}]\n", "{}\n"),
        (("'.'", "'#'", " "), "[{}]\n", "[{}]\n"),
        (("", "1", ","), "{}\n", "{}\n"),
        ((".", "#", ","), "{},\n", "{},,,,,\n"),
        ((".", "#", "|"), "|{}|\n", "{}\n"),
        (spaces, "│{}│\n", "┌─────┐\n{}└─────┘\n"),
        (spaces, "{n}: {}\n", "{}\n"),
    ];
    assert_all_give(
        CLEAN,
        cases
            .into_iter()
            .map(|(cells, row, frame)| printed(CLEAN, cells, row, frame)),
    );
}
