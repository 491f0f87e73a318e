//! The reader against frames as programs really print them.

mod boards;
mod lookalikes;
mod margins;
mod scenes;
mod styles;

use super::*;
use crate::input::options::{ReadAs, Split};
use crate::model::{Animation, Reel};

const CLEAN: &str =
    ".#...\n..#..\n###..\n.....\n\n.....\n#.#..\n.##..\n.#...\n\n.....\n..#..\n#.#..\n.##..\n";

fn reel(text: &str, options: ReadOptions) -> Result<Recorded> {
    let job = Job::default();
    let mut reader = TextReader::new(options, &job);
    reader.read("sim.txt", text.as_bytes(), false, &job)?;
    reader.finish(Align::Auto, &job)
}

fn notes(text: &str) -> String {
    let (mut reader, (job, notes)) = (
        TextReader::new(ReadOptions::default(), &Job::default()),
        Job::new().keeping_notes(),
    );
    reader
        .read("sim.txt", text.as_bytes(), false, &job)
        .unwrap();
    reader.finish(Align::Auto, &job).unwrap();
    notes
        .take()
        .iter()
        .map(|note| note.for_program())
        .collect::<Vec<_>>()
        .join("\n")
}

fn read_with(text: &str, options: ReadOptions) -> String {
    let animation = match reel(text, options) {
        Ok(reel) => Animation::new(reel),
        Err(error) => return error.message().for_program(),
    };
    let frame = |index| {
        let picture = animation.frame(index).unwrap();
        let (grid, plan) = picture.to_grid(1 << 20).unwrap().unwrap();
        let row = |row: &[u8]| {
            row.iter()
                .map(|&cell| &plan.swatches[usize::from(cell)].symbol[..])
                .collect::<String>()
        };
        grid.rows()
            .map(|cells| row(cells) + "\n")
            .collect::<String>()
    };
    (0..animation.frame_count())
        .map(frame)
        .collect::<Vec<_>>()
        .join("\n")
}

/// Each frame as text output has it, without the spaces that fill its lines out.
fn shown(text: &str, options: ReadOptions) -> Vec<String> {
    let animation = Animation::new(reel(text, options).unwrap());
    let frame = |index| {
        let text = animation.frame(index).unwrap().to_text().unwrap();
        text.trim_end()
            .lines()
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect()
    };
    (0..animation.frame_count()).map(frame).collect()
}

fn read(text: &str) -> String {
    read_with(text, ReadOptions::default())
}

/// Each frame of `clean` with its cells respelt and joined, and its rows and itself put in
/// templates, where `{}` is the content and `{n}` its number.
fn printed(clean: &str, (unlit, lit, gap): (&str, &str, &str), row: &str, frame: &str) -> String {
    let fill = |template: &str, number: usize, content: String| {
        let rows = content.lines().count().to_string();
        template
            .replace("{n}", &number.to_string())
            .replace("{rows}", &rows)
            .replace("{}", &content)
    };
    let cells = |text: &str| {
        text.chars()
            .map(|cell| if cell == '#' { lit } else { unlit })
            .collect::<Vec<_>>()
            .join(gap)
    };
    let rows = |text: &str| {
        text.lines()
            .enumerate()
            .map(|(n, text)| fill(row, n, cells(text)))
            .collect::<String>()
    };
    clean
        .split("\n\n")
        .enumerate()
        .map(|(n, text)| fill(frame, n, rows(text)))
        .collect()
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
        "SIR\nSSS\nIRS\n\nRRR\nSIS\nIII\n",
        ".#O@X\nqwert\n7h.3k\n",
        "0123\n0000\n",
        "63#5\n8487\n68.9\n",
        "LLJ|JF\n.J-7J-\n|.7-|F\n777|7|\n.-|.LL\n",
        "#\n",
        "...\n...\n",
        "##..##\n##..##\n..##..\n",
    ] {
        assert_eq!(read(text), text);
    }
    assert_eq!(read("...\n***\n...\n"), "...\n###\n...\n");
    assert_eq!(read(" ▄▀\n█ ▀\n"), "..#\n.#.\n#.#\n#..\n");
    assert_eq!(read("0.5 nan\n1.0 0.0\n"), " 0.5 nan\n   1   0\n");
    assert_eq!(read("0 0 0\n1 1 1\n2 0 0\n"), "000\n111\n200\n");
    assert_eq!(read("A . # .\nB # . .\n"), ".#.\n#..\n");
    assert_eq!(read("1 2 3\n2 3 4\n3 4 5\n"), "123\n234\n345\n");
    assert_eq!(read(" 0 10\n-1  5\n"), "  0 10\n -1  5\n");
    assert_eq!(
        read("Start\nRRRIIC\nVVRRRC\nAfter 1 step:\nRRRIIV\nVVRRRC\n"),
        "RRRIIC\nVVRRRC\n\nRRRIIV\nVVRRRC\n"
    );
}

#[test]
fn a_log_line_inside_a_frame_does_not_end_it() {
    assert_eq!(
        read(&CLEAN.replacen("#.#..\n", "#.#..\nwarning: slow step\n", 1)),
        CLEAN
    );
}

#[test]
fn what_is_as_wide_as_the_rows_still_ends_frames_where_nothing_else_does() {
    let wide = CLEAN.replace("\n", "...\n").replace("\n...\n", "\n\n");
    for frame in ["-- {n} ---\n{}", "0000000{n}\n{}", "{}========\n"] {
        assert_eq!(
            read(&printed(&wide, (".", "#", ""), "{}\n", frame)),
            wide,
            "{frame}"
        );
    }
    assert_eq!(
        read("#\n\n###\n# #\n\n #\n###\n #\n")
            .matches("\n\n")
            .count(),
        2
    );
    let underlined = printed(CLEAN, (".", "#", ""), "{}\n", "Step {n}\n-----\n{}");
    assert_eq!(
        read_with(
            &underlined,
            ReadOptions {
                rows: Some(4),
                ..ReadOptions::default()
            }
        ),
        CLEAN
    );
}

#[test]
fn frames_with_nothing_between_them_show_their_height_by_changing_little() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut cells: Vec<char> = (0..12 * 9)
        .map(|_| random.choice(['.', '#']).unwrap())
        .collect();
    let mut step = || {
        cells[random.usize(..12 * 9)] = 'O';
        cells
            .chunks(12)
            .map(|row| String::from_iter(row) + "\n")
            .collect::<String>()
    };
    let frames: Vec<String> = (0..8).map(|_| step()).collect();
    assert_eq!(read(&frames.concat()), frames.join("\n"));

    // An automaton of one row repeats too, and is one picture.
    for (rule, width) in [(110, 64), (184, 20), (90, 30), (30, 40), (54, 48)] {
        let mut row: Vec<u8> = (0..width).map(|_| random.u8(..2)).collect();
        let mut text = String::new();
        for _ in 0..400 {
            text.extend(
                row.iter()
                    .map(|&cell| ['.', '#'][usize::from(cell)])
                    .chain(['\n']),
            );
            let around =
                |x: usize| 4 * row[(x + width - 1) % width] + 2 * row[x] + row[(x + 1) % width];
            row = (0..width).map(|x| rule >> around(x) & 1).collect();
        }
        assert_eq!(read(&text), text, "{rule}");
    }
}

#[test]
fn a_long_line_of_dots_is_a_rule() {
    assert_eq!(read(&CLEAN.replace("\n\n", "\n..............\n")), CLEAN);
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
    assert_eq!(
        read(".#\n..#\n###\n.\n\n.\n#.#\n.##\n.#\n\n.\n..#\n#.#\n.##\n"),
        narrow
    );
    assert_eq!(read(&stripped("{}\n")), narrow);
    let ambiguous = notes("#\n\n ##\n#\n\n\n\n #\n");
    assert!(
        ambiguous.starts_with("sim.txt: line 3: ") && ambiguous.contains("--rows N"),
        "{ambiguous}"
    );
    assert_eq!(
        read_with(
            &stripped("{}\n"),
            ReadOptions {
                rows: Some(4),
                ..ReadOptions::default()
            }
        ),
        narrow
    );
}

#[test]
fn options_settle_what_is_ambiguous() {
    let separated = |separator: &str| ReadOptions {
        separator: Some(separator.into()),
        ..ReadOptions::default()
    };
    let dashes = "-#---\n--#--\n###--\n-----\n#-#--\n-##--\n-#---\n-----\n--#--\n#-#--\n-##--\n";
    assert_eq!(read(dashes), dashes.replace('-', "."));
    assert_eq!(
        read_with(dashes, separated("-----"))
            .matches("\n\n")
            .count(),
        2
    );
    assert_eq!(read_with(dashes, separated("")), dashes.replace('-', "."));
    assert_eq!(
        read_with("#.\n\n.#\nnext\n##\nlog line\n..\n##\n", separated("next")),
        "#.\n..\n.#\n\n##\n..\n##\n"
    );
    assert_eq!(
        read_with(
            &CLEAN.replace("\n\n", "\n"),
            ReadOptions {
                rows: Some(4),
                ..ReadOptions::default()
            }
        ),
        CLEAN
    );
    assert_eq!(
        read_with(
            CLEAN,
            ReadOptions {
                rows: Some(4),
                ..ReadOptions::default()
            }
        ),
        CLEAN
    );
    let split = ReadOptions {
        split: Some(Split::Characters),
        ..ReadOptions::default()
    };
    assert_eq!(
        read_with("# # #\n#   #\n# # #\n", split),
        "#.#.#\n#...#\n#.#.#\n"
    );
}

#[test]
fn captions_belong_to_their_frames() {
    for frame in [
        "== Step {n} ==\n{}",
        "Step {n}:\nsaving\n\n{}\n",
        "{}Step {n}\n\n",
        "\x1b[2JStep {n}\n{}",
        "\x1b[2J{}Step {n}\n",
    ] {
        let reel = reel(
            &printed(CLEAN, (".", "#", ""), "{}\n", frame),
            ReadOptions::default(),
        )
        .unwrap();
        assert_eq!(
            [0, 1, 2].map(|index| reel
                .fact(index, crate::model::Fact::Caption)
                .unwrap()
                .unwrap()),
            ["Step 0", "Step 1", "Step 2"],
            "{frame}"
        );
    }
}

#[test]
fn other_files_are_drawn_as_printed() {
    for text in [
        "Dear reader,\n\nthis is only a letter.\n",
        "name,age\nalice,30\nrobert,4\n",
        "apple\nbanana\ncherry\nfig\ngrapefruit\nkiwi\n",
        "fn main() {\n    let total = add(1, 2);\n    println!(\"{total}\");\n}\n",
        "Traceback (most recent call last):\n  File \"sim.py\", line 3\n    grid[9]\n    \
         ~~~~^^^\nIndexError: out of range\n",
        "-----\n",
        "step number 0 is done\nstep number 1 is done\nstep number 2 is done\n",
        "{\n  \"a\": 1,\n  \"b\": [1, 2]\n}\n",
    ] {
        assert!(notes(text).contains("drawn as printed"), "{text:?}");
        assert_eq!(shown(text, ReadOptions::default()), [text]);
    }
    let as_grid = ReadOptions {
        read_as: Some(ReadAs::Grid),
        ..ReadOptions::default()
    };
    assert!(
        read_with("Dear reader,\n", as_grid)
            .starts_with("sim.txt: there is no grid here: line 1 is `Dear")
    );
    assert!(read("\n \n").contains("empty lines"));
    assert!(
        read("[[0 0 ... 0 0]\n ...\n [0 0 ... 0 0]]\n").contains("line 1: NumPy left cells out")
    );
    assert!(read("[[0 1]\n [1 0]\n").contains("line 2: an array breaks off"));
}
