use std::collections::BTreeSet;

use gridreel::{ErrorKind, Maze, Output};
use serde_json::Value;

use crate::common::Sandbox;
use crate::crop::Crop;

fn json(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_slice(&sandbox.read(name)).unwrap()
}

#[test]
fn each_level_has_longer_solutions() {
    let lengths = [1, 2, 3, 4, 5].map(|level| {
        let length = |seed| {
            Maze::new(seed)
                .difficulty(level)
                .puzzle("20x26".parse().unwrap())
                .unwrap()
                .solution()
                .len()
        };
        let mut lengths: Vec<usize> = (0..50).map(length).collect();
        lengths.sort_unstable();
        lengths
    });
    assert!(
        lengths.windows(2).all(|pair| pair[0][25] < pair[1][24]),
        "{lengths:?}"
    );
    assert!(lengths[0][49] < lengths[4][0], "{lengths:?}");
}

#[test]
fn a_book_gets_steadily_harder_and_each_answer_solves_its_puzzle() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("maze --region 12x9 --puzzles 10 --difficulty 1..5 --answers 4 -o %d.txt -o %d.json");
    assert_eq!(sandbox.files().len(), 13 + 10);
    let text = |page: usize| String::from_utf8(sandbox.read(&format!("{page}.txt"))).unwrap();
    let answers = (11..=13).map(text).collect::<Vec<_>>().join("\n");
    for (number, answer) in (1..).zip(answers.split("\n\n")) {
        let (label, rows) = answer.split_once('\n').unwrap();
        let [puzzle, solved] =
            [&text(number), rows].map(|text| Crop::parse(text, "12x9+0+0".parse().unwrap()));
        assert_eq!(
            (label, solved.unmarked()),
            (&format!("Puzzle {number}")[..], puzzle.rows.clone())
        );
        solved.assert_marks(&puzzle.shortest((0, 0), (11, 8)).unwrap());
    }
    assert_eq!(
        (
            answers.split("\n\n").count(),
            (1..=10).map(text).collect::<BTreeSet<_>>().len()
        ),
        (10, 10)
    );
    let scores: Vec<_> = (1..=10)
        .map(|it| json(&sandbox, &format!("{it}.json"))["measures"]["score"].as_u64())
        .collect();
    assert!(scores.is_sorted() && scores[0] < scores[9]);
}

#[test]
fn puzzles_differ_however_few_there_can_be_and_the_first_is_the_seeds_own() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --region 2x2 --puzzles 4 -o small-%d.txt");
    assert_eq!(
        sandbox
            .files()
            .iter()
            .map(|name| sandbox.read(name))
            .collect::<BTreeSet<_>>()
            .len(),
        4
    );
    sandbox.fails(
        "maze --region 2x2 --puzzles 5 -o more-%d.txt",
        2,
        &["puzzle 5 would repeat", "--region"],
    );
    for more in ["--puzzle", "--difficulty 3", "--shape heart --gates sides"] {
        sandbox.ok(&format!(
            "maze --seed a --region 20x20 {more} --puzzles 2 -o %d.txt --solution s%d.txt"
        ));
        assert_eq!(
            sandbox.read("1.txt"),
            sandbox
                .ok(&format!("maze --seed a --region 20x20 {more} -o -"))
                .stdout
        );
        assert_eq!(
            sandbox.read("s1.txt"),
            sandbox
                .ok(&format!("maze --seed a --region 20x20 {more} --solve -o -"))
                .stdout
        );
    }
}

#[test]
fn a_captions_step_is_the_pages_number() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "maze --seed ann --puzzles 2 --answers 2 --paper A6 --caption-text '{seed} {step}/{last}' \
         -o %d.svg",
    );
    for page in 1..=3 {
        assert!(
            String::from_utf8(sandbox.read(&format!("{page}.svg")))
                .unwrap()
                .contains(&format!(">ann {page}/3<"))
        );
    }
}

#[test]
fn a_gutter_changes_sides() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "maze --puzzles 3 --paper 100x100mm --dpi 254 --margin 5mm --gutter 19mm --gate-color \
         none -o %d.png",
    );
    let edges = |page: usize| {
        let image = sandbox.png(&format!("{page}.png"));
        let inked: Vec<u32> = (0..1000).filter(|&x| image[(x, 500)][0] == 0).collect();
        (inked[0], 999 - inked[inked.len() - 1])
    };
    assert_eq!([1, 2, 3].map(edges), [(240, 50), (50, 240), (240, 50)]);
}

#[test]
fn json_says_what_the_text_shows() {
    let sandbox = Sandbox::new();
    for more in [
        "",
        "--shape star --gates sides",
        "--kind loops --gates center",
        "--kind labyrinth",
    ] {
        sandbox.ok(&format!(
            "maze --seed 'a\"b' --region 24x20+1e24-8 {more} --solve -o a.json -o a.txt"
        ));
        let (puzzle, text) = (
            json(&sandbox, "a.json"),
            String::from_utf8(sandbox.read("a.txt")).unwrap(),
        );
        let crop = Crop::parse(&text, "24x20+0+0".parse().unwrap());
        let cell_of = |cell: &Value| {
            (
                i128::from(cell[0].as_u64().unwrap()),
                i128::from(cell[1].as_u64().unwrap()),
            )
        };
        assert_eq!(
            (&puzzle["seed"], &puzzle["region"]["x"]),
            (&"a\"b".into(), &10i128.pow(24).to_string().into())
        );
        for cell @ (x, y) in crop.cells() {
            let sides = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
                .into_iter()
                .zip([1, 2, 4, 8]);
            let walls: u64 = sides
                .filter(|&(next, _)| crop.between(cell, next) == b'#')
                .map(|(_, bit)| bit)
                .sum();
            assert_eq!(
                puzzle["walls"][y as usize][x as usize].as_u64(),
                (crop.between(cell, cell) != b' ').then_some(walls)
            );
        }
        let solution: Vec<_> = puzzle["solution"]
            .as_array()
            .unwrap()
            .iter()
            .map(cell_of)
            .collect();
        crop.assert_marks(&solution);
        let gates = ["entrance", "exit"].map(|end| cell_of(&puzzle["gates"][end]["cell"]));
        assert_eq!(
            (gates, &puzzle["measures"]["length"]),
            (
                [solution[0], solution[solution.len() - 1]],
                &solution.len().into()
            )
        );
        if more.is_empty() {
            let forks = solution
                .iter()
                .filter(|&&cell| crop.neighbours(cell).any(|it| !solution.contains(&it)))
                .count();
            let depth = |cell| {
                crop.search(cell)
                    .iter()
                    .filter(|it| solution.contains(it.0))
                    .map(|it| it.1.0)
                    .min()
                    .unwrap()
            };
            let deepest = crop
                .cells()
                .filter(|&cell| crop.neighbours(cell).count() == 1)
                .map(depth)
                .max();
            assert_eq!(
                [
                    &puzzle["measures"]["decisions"],
                    &puzzle["measures"]["deepest_decoy"]
                ],
                [forks, deepest.unwrap()]
            );
        }
    }
}

#[test]
fn the_library_makes_the_same_book_as_the_program() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "maze --seed rain --region 12x9+0+0 --puzzles 5 --difficulty 2..4 --answers 4 --paper A6 \
         -o program.pdf --solution program-solved.pdf",
    );
    let maze = Maze::new("rain").difficulty_range(2..=4);
    let book = maze.book("12x9+0+0".parse().unwrap(), 5).unwrap();
    let with_answers = book.answers(4).unwrap();
    assert_eq!(book.puzzles().len(), 5);
    assert_eq!([book.page_count(), with_answers.page_count()], [5, 7]);

    let output = Output::new().paper("A6".parse().unwrap());
    for (book, name) in [
        (with_answers, "program.pdf"),
        (book.solved(), "program-solved.pdf"),
    ] {
        output.save(book, sandbox.path("library.pdf")).unwrap();
        assert!(sandbox.read("library.pdf") == sandbox.read(name), "{name}");
    }
}

#[test]
fn the_library_refuses_a_book_that_cannot_be_made() {
    let region = "2x2".parse().unwrap();
    let maze = Maze::new(1);
    let book = maze.book(region, 2).unwrap();
    for error in [
        maze.book(region, 0).unwrap_err(),
        maze.book(region, 5).unwrap_err(),
        maze.difficulty_range(0..=6).book(region, 2).unwrap_err(),
        book.answers(0).unwrap_err(),
        (Output::new().save(&book, Sandbox::new().path("a.gif"))).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Parameter, "{error}");
    }
}
