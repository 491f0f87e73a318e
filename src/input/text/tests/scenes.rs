//! Scenes as simulations print them. Each is read back exactly, unless the print does not show its
//! size.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;

type Frame = Vec<Vec<String>>;

/// The unlit cell comes first. Bars separate the cells, and `!` stands for a bar.
const ALPHABETS: [&str; 16] = [
    ".|#|O",
    ".|#|~",
    ".|o|=",
    " |#|@",
    " |*|_",
    " |█|░",
    "·|●|≈",
    "0|1|2",
    "-|X|O",
    "_|A|B",
    ".|!|-",
    ".|+|*",
    ".|T|^",
    "⬜|⬛|🟦",
    "⬜|➡\u{fe0f}|🌊",
    "S|I|R",
];
const PIPES: [&str; 2] = [".|!|-|L|J|7|F", " |│|─|└|┘|┐|┌"];
const SCENES: [&str; 10] = [
    "noise",
    "floor",
    "water",
    "walls",
    "pipes",
    "sprite",
    "distances",
    "dead",
    "row",
    "column",
];
/// `{}` is the frame, and `{n}` its number.
const STYLES: [&str; 7] = [
    "{}\n",
    "{}\n\n",
    "Step {n}\n{}",
    "Step {n}\n{}\n",
    "== Generation {n} ==\n\n{}\n",
    "{}t={n}\n",
    "\x1b[H\x1b[2J{}",
];

fn scene(name: &str, random: &mut Rng) -> Vec<Frame> {
    let side = |is_thin: bool, random: &mut Rng| if is_thin { 1 } else { random.usize(2..13) };
    let (width, height) = (side(name == "column", random), side(name == "row", random));
    let alphabet = if name == "pipes" {
        random.choice(PIPES)
    } else {
        random.choice(ALPHABETS)
    };
    let alphabet: Vec<String> = alphabet
        .unwrap()
        .split('|')
        .map(|cell| cell.replace('!', "|"))
        .collect();
    let (density, from) = (
        random.f32() * 0.6 + 0.1,
        (random.usize(..width), random.usize(..height)),
    );
    let mut cell = |step: usize, x: usize, y: usize| {
        let (noise, is_edge) = (
            random.f32() < density,
            x.min(y) == 0 || x + 1 == width || y + 1 == height,
        );
        let state = match name {
            "distances" => {
                return ((x.abs_diff(from.0) + y.abs_diff(from.1) + step) % 10).to_string();
            }
            "floor" if y + 1 == height => 2,
            "water" if y + 2 * step >= height => 2,
            "walls" if is_edge => 1,
            "walls" => 2 * usize::from(noise),
            "pipes" => random.usize(..alphabet.len()),
            "sprite" => {
                usize::from((x, y) == ((from.0 + step) % width, (from.1 + step / 2) % height))
            }
            "dead" if step % 2 == 1 => 0,
            _ => usize::from(noise || step + x + y == 0),
        };
        alphabet[state].clone()
    };
    (0..4)
        .map(|step| {
            (0..height)
                .map(|y| (0..width).map(|x| cell(step, x, y)).collect())
                .collect()
        })
        .collect()
}

fn print(frames: &[Frame], style: &str, is_stripped: bool) -> String {
    let row = |row: &Vec<String>| {
        let row = row.concat();
        format!("{}\n", if is_stripped { row.trim_end() } else { &row })
    };
    let frame = |(n, frame): (usize, &Frame)| {
        style
            .replace("{n}", &n.to_string())
            .replace("{}", &frame.iter().map(row).collect::<String>())
    };
    frames.iter().enumerate().map(frame).collect()
}

/// Whether each kind of printed cell became one kind of cell, in its place, and what the user was
/// told.
fn attempt(
    text: &str,
    frames: &[Frame],
    is_stripped: bool,
    (options, align): (ReadOptions, Align),
) -> (bool, String) {
    let (job, notes) = Job::new().keeping_notes();
    let mut reader = TextReader::new(options, &job);
    let animation = match reader
        .read("sim.txt", text.as_bytes(), false, &job)
        .and(reader.finish(align, &job))
    {
        Ok(reel) => Animation::new(reel),
        Err(error) => return (false, error.message().for_program()),
    };
    // Spaces that were never printed cannot be counted.
    let used = |row: &Vec<String>| {
        row.iter()
            .rposition(|cell| cell != " " || !is_stripped)
            .map_or(1, |last| last + 1)
    };
    let width = frames.iter().flatten().map(used).max().unwrap();
    let (mut read_as, mut printed_as) = (HashMap::new(), HashMap::new());
    let is_exact = animation.frame_count() == frames.len()
        && frames.iter().enumerate().all(|(index, frame)| {
            let (grid, _) = animation
                .frame(index)
                .unwrap()
                .to_grid(1 << 20)
                .unwrap()
                .unwrap();
            let mut is_same = |(&cell, printed)| {
                *read_as.entry(printed).or_insert(cell) == cell
                    && *printed_as.entry(cell).or_insert(printed) == printed
            };
            (grid.window.width, grid.window.height) == (width, frame.len())
                && grid.rows().zip(frame).all(|(cells, printed)| {
                    let (within, beyond) = cells.split_at(used(printed).min(width));
                    within.iter().zip(printed).all(&mut is_same)
                        && beyond.iter().all(|&cell| cell == 0)
                })
        });
    (
        is_exact,
        notes
            .take()
            .iter()
            .map(|note| note.for_program())
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

/// The options that a user who knows the scene might give.
fn remedies(style: &str, height: usize) -> [ReadOptions; 3] {
    let caption = ["Step", "== Generation", "t="]
        .into_iter()
        .find(|caption| style.contains(caption));
    let counted = ReadOptions {
        rows: Some(height),
        ..ReadOptions::default()
    };
    let by_characters = ReadOptions {
        split: Some(Split::Characters),
        ..counted.clone()
    };
    let literal = ReadOptions {
        is_literal: true,
        separator: caption.map(String::from),
        ..counted.clone()
    };
    [counted, by_characters, literal]
}

pub fn assert_none(wrong: &[String]) {
    let shown: String = wrong
        .iter()
        .step_by(wrong.len() / 12 + 1)
        .map(|case| format!("{case}\n"))
        .collect();
    assert!(wrong.is_empty(), "{} are wrong:\n{shown}", wrong.len());
}

#[test]
fn every_scene_is_read_exactly_or_can_be_with_its_height() {
    let (mut random, mut wrong) = (Rng::with_seed(13), Vec::new());
    for name in SCENES.repeat(300) {
        let (frames, style, is_stripped) = (
            scene(name, &mut random),
            random.choice(STYLES).unwrap(),
            random.bool(),
        );
        let (text, (width, height)) = (
            print(&frames, style, is_stripped),
            (frames[0][0].len(), frames[0].len()),
        );
        let (is_exact, message) = attempt(&text, &frames, is_stripped, Default::default());
        let may_need_options = width.min(height) < 4 || text != print(&frames, style, false);
        let helps = |options| attempt(&text, &frames, is_stripped, (options, Align::TopLeft)).0;
        if !(is_exact || may_need_options && remedies(style, height).into_iter().any(helps)) {
            wrong.push(format!(
                "{name} {width}x{height} {text:?}\n  -> {:?}\n  {message}",
                read(&text)
            ));
        }
    }
    assert_none(&wrong);
}

#[test]
fn read_literally_every_grid_of_visible_characters_is_exact() {
    let (mut random, mut wrong) = (Rng::with_seed(14), Vec::new());
    let all: Vec<char> = ('!'..='~').chain("│─┌┐█▀▄⣿é😀".chars()).collect();
    for round in 0..1500 {
        let mut frames = scene(SCENES[round % SCENES.len()], &mut random);
        let mut respelt = HashMap::new();
        for cell in frames
            .iter_mut()
            .flatten()
            .flatten()
            .filter(|cell| round % 3 > 0 || *cell == " ")
        {
            *cell = respelt
                .entry(cell.clone())
                .or_insert_with(|| random.choice(&all).unwrap().to_string())
                .clone();
        }
        let text = print(&frames, "{}\n", false);
        if !attempt(
            &text,
            &frames,
            false,
            (
                ReadOptions {
                    is_literal: true,
                    ..ReadOptions::default()
                },
                Align::Auto,
            ),
        )
        .0
        {
            wrong.push(format!("{text:?}"));
        }
    }
    assert_none(&wrong);
}
