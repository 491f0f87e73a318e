//! A seed's maze is a promise: people print posters that must join those they print years later.

use gridreel::image::{GrayImage, Luma};
use sha2::{Digest, Sha256};

use crate::common::{Sandbox, sha256};
use crate::crop::{PLACES, all_mazes, around};

/// Perfect, loops and labyrinth, each winding, bushy and in squares.
const PINNED: [&str; 9] = [
    "740ab3df839df1d3",
    "3ab120dc057f2044",
    "0c8b0c60ecf55ddf",
    "4993e0d37983b419",
    "a73502a7b9abf25a",
    "45e6f66619753e50",
    "0f56c9f8430205c4",
    "c616acd5aa576e67",
    "2614a02d57dc5985",
];

#[test]
fn the_mazes_and_their_puzzles_never_change() {
    let hashes = all_mazes(2024).map(|maze| {
        let mut hash = Sha256::new();
        for place in PLACES {
            hash.update(
                maze.picture(around(place, 150, 100))
                    .unwrap()
                    .to_text()
                    .unwrap(),
            );
        }
        let square = maze.region_of("3/1,-1".parse().unwrap()).unwrap();
        let puzzle = maze
            .puzzle("120x80+1000-2000".parse().unwrap())
            .or_else(|_| maze.puzzle(square))
            .unwrap();
        hash.update(puzzle.solved().to_text().unwrap());
        hash.finalize()[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    });
    assert_eq!(hashes.collect::<Vec<_>>(), PINNED);
}

#[test]
fn a_word_keeps_its_maze() {
    let text = gridreel::Maze::new("Zoë")
        .picture("12x2".parse().unwrap())
        .unwrap()
        .to_text()
        .unwrap();
    assert_eq!(
        text.lines().collect::<Vec<_>>(),
        [
            "###.###.#.###########.#.#",
            "....#.....#...#.....#.#.#",
            "#####.#####.#.#.#.#.#.#.#",
            "..#...#.....#.#.#.#...#.#",
            "#.###.#.#########.#####.#"
        ]
    );
}

#[test]
fn shapes_gates_grades_and_books_never_change() {
    let sandbox = Sandbox::new();
    let rings = GrayImage::from_fn(97, 61, |x, y| {
        Luma([if (x * x + y * y) / 900 % 2 == 0 {
            0
        } else {
            255
        }])
    });
    rings.save(sandbox.path("rings.png")).unwrap();
    let pinned = [
        ("--shape heart", "ba375c313499"),
        (
            "--shape circle --region 41x50+1e24+0 --kind loops",
            "812f52ac24b9",
        ),
        ("--shape star --paper A4 --layout squares", "bbfffed816a5"),
        ("--shape heart --kind labyrinth", "f6fedf671c96"),
        ("--shape rings.png", "8083581f4e7d"),
        ("--text ANNA", "df131d595802"),
        (
            "--text 'Zoë &' --text Maximilian --paper A4",
            "b1882623f9eb",
        ),
        ("--photo rings.png -o a.png", "5d086a357880"),
        ("--gates sides", "24061fe21b18"),
        ("--gates farthest --shape star", "611cf76b864f"),
        ("--gates center --shape circle", "61c486191245"),
        ("--region 20x26 --difficulty 1", "765897f3fb01"),
        ("--region 20x26 --difficulty 2", "39b2b454ae51"),
        ("--region 20x26 --difficulty 3", "b92bd9116c53"),
        ("--region 20x26 --difficulty 4", "801e3a0b98fa"),
        ("--region 20x26 --difficulty 5", "41c9a8799c81"),
        ("--paper A5 --puzzles 9", "cd485f6131ee"),
        (
            "--paper A5 --title T --gutter 9mm --puzzles 9 --difficulty 2..5 -o a.pdf",
            "448231a288ba",
        ),
    ];
    let hash = |(options, _): (&'static str, &str)| {
        let (output, files) = if options.contains("--puzzles") {
            ("%d.txt", 1..=9)
        } else {
            ("1.txt", 1..=1)
        };
        sandbox.ok(&format!("maze --seed 2024 {options} --solve -o {output}"));
        (
            options,
            sha256(
                files
                    .flat_map(|number| sandbox.read(&format!("{number}.txt")))
                    .collect::<Vec<_>>(),
            )[..12]
                .to_owned(),
        )
    };
    assert_eq!(
        pinned.map(hash),
        pinned.map(|(options, hash)| (options, hash.to_owned()))
    );
}
