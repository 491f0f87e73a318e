//! Random grids in random margins, and random screens with words in them. Every cell comes back in
//! its place.

use fastrand::Rng;

use super::scenes::assert_none;
use super::*;

/// The unlit cell comes first.
const ALPHABETS: [&str; 8] = [".#O", ".#@~", " #@", " *o", "·█▒", "_XO", ".#GE", " +o#"];
const WORDS: [&str; 8] = [
    "points", "lives", "Score:", "speed", "north", "level", "Energy", "quit",
];

fn phrase(random: &mut Rng) -> String {
    format!("{} {}", random.choice(WORDS).unwrap(), random.u32(..200))
}

/// Frames whose corners are lit, so that their size shows whatever their unlit cells are printed
/// as.
fn frames(random: &mut Rng) -> Vec<Vec<String>> {
    let alphabet: Vec<char> = random.choice(ALPHABETS).unwrap().chars().collect();
    let (width, height) = (random.usize(6..24), random.usize(4..14));
    let mut cell = |x: usize, y: usize| match (x % (width - 1), y % (height - 1)) {
        (0, 0) => alphabet[1],
        // A third kind of cell keeps the characters in the text output.
        _ if (x, y) == (1, 1) => alphabet[2],
        _ if random.bool() => alphabet[0],
        _ => *random.choice(&alphabet).unwrap(),
    };
    (0..3)
        .map(|_| {
            (0..height)
                .map(|y| (0..width).map(|x| cell(x, y)).collect())
                .collect()
        })
        .collect()
}

/// What a program prints around each frame.
struct Margins {
    cell: &'static str,
    is_boxed: bool,
    left: usize,
    /// The share of rows that have a remark, and what comes before it.
    remarks: f32,
    gap: &'static str,
    has_ruler: bool,
    above: usize,
    below: usize,
    ending: &'static str,
}

impl Margins {
    fn new(random: &mut Rng) -> Self {
        let mut margins = Self {
            cell: random.choice(["c", "c", "c", "c ", "cc", " c "]).unwrap(),
            is_boxed: random.u8(..4) == 0,
            left: random.usize(..7),
            remarks: random.choice([0.0, 0.2, 0.6, 1.0]).unwrap(),
            gap: random.choice([" ", "   ", "  <- "]).unwrap(),
            has_ruler: random.u8(..3) == 0,
            above: random.usize(..3),
            below: random.usize(..3),
            ending: random.choice(["\n", "\n\n", "\x1b[H\x1b[2J", ""]).unwrap(),
        };
        if margins.ending.is_empty() {
            margins.above += 1;
        }
        margins
    }

    fn left(&self, y: usize) -> String {
        match self.left {
            0 => format!("{y:2} "),
            1 => format!("{y}: "),
            2 => format!("{}", y % 10),
            3 => format!("12:00:{:02} INFO ", y * 7 % 60),
            _ => String::new(),
        }
    }

    fn print(&self, step: usize, frame: &[String], random: &mut Rng) -> String {
        let widen = |row: &String| {
            row.chars()
                .map(|cell| self.cell.replace('c', &cell.to_string()))
                .collect()
        };
        let rows: Vec<String> = frame.iter().map(widen).collect();
        let width = rows[0].chars().count();
        let indent = " ".repeat(self.left(0).len());
        let mut text = self.ending.to_owned();
        for line in 0..self.above {
            text += &if line == 0 {
                format!("Turn {step}\n")
            } else {
                phrase(random) + "\n"
            };
        }
        if self.has_ruler && self.cell == "c" {
            let marks: String = (0..width).map(|x| (x % 10).to_string()).collect();
            text += &format!("{indent}{}{marks}\n", if self.is_boxed { " " } else { "" });
        }
        if self.is_boxed {
            text += &format!("{indent}┌{}┐\n", "─".repeat(width));
        }
        for (y, row) in rows.iter().enumerate() {
            let side = if self.is_boxed { "│" } else { "" };
            let remark = if random.f32() < self.remarks {
                self.gap.to_owned() + &phrase(random)
            } else {
                String::new()
            };
            text += &format!("{}{side}{row}{side}{remark}\n", self.left(y));
        }
        if self.is_boxed {
            text += &format!("{indent}└{}┘\n", "─".repeat(width));
        }
        text + &(0..self.below)
            .map(|_| phrase(random) + "\n")
            .collect::<String>()
    }
}

fn trimmed(rows: &[String]) -> String {
    rows.iter()
        .map(|row| row.trim_end().to_owned() + "\n")
        .collect()
}

#[test]
fn every_cell_comes_back_whatever_surrounds_the_grid() {
    let (mut random, mut wrong) = (Rng::with_seed(26), Vec::new());
    for _ in 0..2000 {
        let (frames, margins) = (frames(&mut random), Margins::new(&mut random));
        let text: String = frames
            .iter()
            .enumerate()
            .map(|(step, rows)| margins.print(step, rows, &mut random))
            .collect();
        let found = shown(&text, ReadOptions::default());
        if found != frames.iter().map(|rows| trimmed(rows)).collect::<Vec<_>>() {
            wrong.push(format!(
                "{}->\n{}",
                &text[..text.floor_char_boundary(500)],
                found[0]
            ));
        }
    }
    assert_none(&wrong);
}

#[test]
fn a_screen_with_words_in_it_is_one_frame_just_as_it_was_printed() {
    let (mut random, mut wrong) = (Rng::with_seed(27), Vec::new());
    for _ in 0..1000 {
        let mut frames = frames(&mut random);
        let (width, height) = (frames[0][0].chars().count(), frames[0].len());
        // The words may come on any screen, and in any row but the top and the bottom, where they
        // would be captions.
        let (first, y) = (random.usize(..frames.len()), random.usize(1..height - 1));
        let words = format!(" {} ", random.choice(WORDS).unwrap());
        let x = random.usize(..=width.saturating_sub(words.len()));
        for frame in &mut frames[first..] {
            let mut row: Vec<char> = frame[y].chars().collect();
            row.splice(x..width.min(x + words.len()), words.chars());
            frame[y] = row.into_iter().collect();
        }
        let screens: Vec<String> = frames.iter().map(|rows| trimmed(rows)).collect();
        let is_trimmed = random.bool();
        let print = |rows: &Vec<String>| {
            if is_trimmed {
                trimmed(rows)
            } else {
                rows.join("\n") + "\n"
            }
        };
        let text: String = frames
            .iter()
            .map(|rows| format!("\x1b[H\x1b[2J{}", print(rows)))
            .collect();
        let found = shown(&text, ReadOptions::default());
        if found != screens {
            wrong.push(format!(
                "{}->\n{}",
                screens[first],
                found[first.min(found.len() - 1)]
            ));
        }
    }
    assert_none(&wrong);
}

#[test]
fn boxes_side_by_side_are_drawn_as_printed() {
    let boxes = "┌────┐ ┌──┐\n│ ██ │ │█ │\n│    │ └──┘\n└────┘\n";
    assert_eq!(
        shown(&format!("{boxes}\n{boxes}"), ReadOptions::default())[0],
        boxes
    );
    assert!(notes(boxes).contains("line 1 has boxes side by side"));
}

#[test]
fn a_row_may_run_on_from_a_prompt() {
    let text = "Size: ".to_owned() + &CLEAN.replace("\n\n", "\nGo on (y/n)? ");
    assert_eq!(read(&text), CLEAN);
}

#[test]
fn boards_keep_their_pieces_and_lose_their_labels() {
    for (printed, cells) in [
        (
            "  a b c\n3 r n b 3\n2 . . . 2\n1 P . K 1\n  a b c\n",
            "rnb\n...\nP.K\n",
        ),
        (
            "┌───┬───┐  level one\n│ X │   │\n├───┼───┤  q: quit\n│   │ O │\n└───┴───┘\n",
            "X \n O\n",
        ),
        ("    rR  \n  rRrR  \nrRrR  rR\n", "..#.\n.##.\n##.#\n"),
        ("[ ][X][ ]\n[O][ ][X]\n[ ][ ][O]\n", " X \nO X\n  O\n"),
        (
            "#####   # = wall\n#.@.#   @ = you\n#####\n",
            "#####\n#.@.#\n#####\n",
        ),
        (
            "1\u{fe0f}\u{20e3}2\u{fe0f}\u{20e3}3\u{fe0f}\u{20e3}\n⚪⚪⚪\n⚪🔴🟡\n",
            "⚪⚪⚪\n⚪🔴🟡\n",
        ),
        ("=====\nStep 1\n=====\n.#...\n..#..\n", ".#...\n..#..\n"),
        (" _ _ _ \n|  _| |\n|_ _ _|\n", " _ _ _ \n|  _| |\n|_ _ _|\n"),
        (
            "SRRRI II  I\nI ISR    RI\n   SS RIRIS\n",
            "SRRRI II  I\nI ISR    RI\n   SS RIRIS\n",
        ),
    ] {
        assert_eq!(read(&[printed; 2].join("\n")), [cells; 2].join("\n"));
    }
}

#[test]
fn a_board_that_is_not_understood_is_drawn_whole() {
    for board in [
        "   |   |\n X | O |\n   |   |\n-----------\n   |   |\n   | X |\n   |   |\nYour move?\n",
        "     |\n  X  |  O\n_____|_____\n     |\n  O  |  X\n     |\nYour move?\n",
        "  1 2 3     1 2 3\nA ~ ~ S   A ~ ~ ~\nB ~ O S   B ~ X ~\nYour move?\n",
    ] {
        assert_eq!(shown(&board.repeat(3), ReadOptions::default()), [board; 3]);
    }
}

#[test]
fn no_row_is_lost_for_being_unlike_the_others() {
    let as_grid = || ReadOptions {
        read_as: Some(ReadAs::Grid),
        ..ReadOptions::default()
    };
    for last in ["oxo\nxox\n", "█░█\n███\n", "0110\n1001\n"] {
        let frames = shown(
            &("#.#.#\n.#.#.\n#.#.#\n\n".repeat(3) + last),
            ReadOptions::default(),
        );
        assert!(
            frames.len() == 4 && last.lines().all(|row| frames[3].contains(row)),
            "{frames:?}"
        );
    }
    assert_eq!(
        read("..SIR..  day 3\n.SS.II.\n..R....\n"),
        "..SIR..\n.SS.II.\n..R....\n"
    );
    assert_eq!(read("aaaa \nabab \nbaac \n"), "aaaa\nabab\nbaac\n");
    assert_eq!(read("123\n456\n78.\n"), "123\n456\n78.\n");
    assert_eq!(
        read_with("#######\n# hey #\n#  @  #\n#######\n", as_grid()),
        "#######\n# hey #\n#  @  #\n#######\n"
    );
    assert_eq!(
        read("*\n**\n***\n****\n*****\n"),
        "#....\n##...\n###..\n####.\n#####\n"
    );
    assert_eq!(
        read("***\n*****\n*\n********\n"),
        "###.....\n#####...\n#.......\n########\n"
    );
    assert_eq!(read("  *\n ***\n*****\n"), "..#..\n.###.\n#####\n");
}

#[test]
fn neither_a_gauge_nor_a_long_log_is_part_of_the_grid() {
    assert_eq!(read(&CLEAN.replace("\n\n", "\nHP 10\n\n")), CLEAN);
    assert_eq!(
        read(&CLEAN.replacen("\n\n", "\n\n5 [3 6] [0 -1]\n5 [3 5] [0 -1]\nMove:\n", 1)),
        CLEAN
    );
    assert_eq!(read(&CLEAN.replace("\n\n", "\n=\n")), CLEAN);
    let log: String = (0..3000)
        .map(|part| format!("loading part {part} of the world, which takes a while\n"))
        .collect();
    assert_eq!(read(&(log + CLEAN)), CLEAN);
}

#[test]
fn a_word_in_place_of_a_cell_is_a_cell() {
    let sound = [
        [".", "#", ".", ".", "."],
        [".", ".", "#", ".", "."],
        ["#", "#", "#", ".", "."],
    ];
    for (gap, word) in [(" ", "oops"), (",", "oops"), (" ", "P1")] {
        for place in 0..15 {
            let mut named = sound;
            named[place / 5][place % 5] = word;
            let print = |gap: &str| {
                let frame = |rows: [[&str; 5]; 3]| rows.map(|row| row.join(gap) + "\n").concat();
                [sound, named, sound].map(frame).join("\n")
            };
            let text = print(gap);
            assert_eq!(read(&text).replace(' ', ""), print(""), "{text}");
            let line = format!("line {} has a word", place / 5 + 5);
            assert!(notes(&text).contains(&line), "{text}");
        }
    }
    for text in [
        "1 2 3\n4 oops 6\n7 8 9\n",
        "[[1 2 3]\n [4 oops 6]\n [7 8 9]]\n",
    ] {
        assert_eq!(read(text).replace(' ', ""), "123\n4oops6\n789\n");
    }
}

#[test]
fn a_first_row_that_counts_is_kept_over_rows_with_words() {
    let text = "1 2 3\n4 oops 6\n4 error 6\n4 lost 6\n7 8 9\n";
    assert_eq!(read(text).replace(' ', ""), text.replace(' ', ""));
}

#[test]
fn a_caption_with_as_many_fields_as_a_row_is_still_a_caption() {
    for caption in [
        "Score 1 0",
        "1 of 5",
        "2 alive 1 dead",
        "X plays 5",
        "Level 1 / 3",
        "3 x 4 grid",
        "Step 1 0 2 1",
        "Counts 3 3 2 2",
        "Energy 0.5 0.2 0.1 0.1",
    ] {
        let width = caption.split(' ').count();
        let row = |cells: [&str; 5]| cells[..width].join(" ") + "\n";
        let frame = row(["0", "2", "0", "1", "1"]) + &row(["1", "1", "2", "0", "2"]);
        let captioned = format!("{caption}\n{frame}").repeat(3);
        assert_eq!(
            read(&captioned),
            read(&format!("{frame}\n").repeat(3)),
            "{caption}"
        );
    }
}

#[test]
fn the_first_words_of_a_caption_are_no_row_with_a_remark() {
    for caption in ["X to move", "2 of 50 steps", "3 / 10 done", "5 ms elapsed"] {
        for width in 3..10 {
            for gap in ["", " "] {
                let row = |y: usize| {
                    let cells = (0..width).map(|x| [".", "X", ".", "O"][(x * x + y) % 4]);
                    cells.collect::<Vec<_>>().join(gap) + "\n"
                };
                let frame: String = (0..3).map(row).collect();
                let text = format!("{caption}\n{frame}\n").repeat(3);
                assert_eq!(read(&text), read(&format!("{frame}\n").repeat(3)), "{text}");
            }
        }
    }
}

#[test]
fn a_progress_bar_is_no_row() {
    let sets = [
        ["[   ]", "[=> ]", "[===]"],
        ["[=>        ]", "[=====>    ]", "[=========>]"],
        ["[#..]", "[##.]", "[###]"],
        ["[#-----] 16%", "[###---] 50%", "[######] done"],
        ["[█░░]", "[██░]", "[███]"],
        ["  [▌  ]", "  [█▌ ]", "  [███]"],
    ];
    let styles = ["{}{bar}\n", "{}{bar}\n\n", "{bar}\n{}", "{}\n{bar}\n\n"];
    for bars in sets {
        for style in styles {
            for (cells, row) in [((".", "#", ""), "{}\n"), (("0", "1", ", "), "[{}]\n")] {
                let mut text = printed(CLEAN, cells, row, style);
                for bar in bars {
                    text = text.replacen("{bar}", bar, 1);
                }
                assert_eq!(read(&text), CLEAN, "{text}");
            }
        }
    }
}

#[test]
fn frames_of_one_row_are_kept_between_progress_bars() {
    let text = "[0 1 0]\n[=>  ]\n[1 1 0]\n[==> ]\n[1 1 1]\n[===>]\n";
    assert_eq!(read(text), ".#.\n\n##.\n\n###\n");
}

#[test]
fn rows_that_look_like_progress_bars_are_kept() {
    assert_eq!(read("[##..]\n[#.#.]\n[.##.]\n"), "##..\n#.#.\n.##.\n");
    assert_eq!(read("[#...]\n[##..]\n[###.]\n"), "#...\n##..\n###.\n");
    assert_eq!(read("[#...] 0\n[.#..] 1\n[..#.] 2\n"), "#...\n.#..\n..#.\n");
    for text in ["..o..\n.....\n[___]\n", "[#..].\n..o...\n.[.#.]\n......\n"] {
        assert_eq!(read(text), text);
    }
    assert!(read("..o...\n......\n[====]\n[#...] 25%\n").contains("[====]"));
    let tiles = "[   ] [ 2 ] [   ]\n[ 4 ] [   ] [ 2 ]\n[ 2 ] [ 8 ] [ 4 ]\n";
    assert_eq!(shown(tiles, ReadOptions::default())[0].lines().count(), 3);
}

#[test]
fn text_with_no_grid_is_cut_as_the_user_says() {
    let pages = ["the cat sat\non a mat\n", "and it was\nvery fat\n"];
    let separated = |separator: &str| ReadOptions {
        separator: Some(separator.into()),
        ..ReadOptions::default()
    };
    assert_eq!(shown(&pages.join("---\n"), separated("---")), pages);
    assert_eq!(shown(&pages.join("\n"), separated("")), pages);
    assert_eq!(
        shown(
            &pages.concat(),
            ReadOptions {
                rows: Some(2),
                ..ReadOptions::default()
            }
        ),
        pages
    );
    assert_eq!(
        shown(&pages.concat().repeat(30), ReadOptions::default()).len(),
        3
    );
}
