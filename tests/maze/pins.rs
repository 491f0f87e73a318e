//! A seed's maze is a promise: people print posters that must join those they print years later.

use sha2::{Digest, Sha256};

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
            hash.update(maze.picture(around(place, 150, 100)).unwrap().to_text().unwrap());
        }
        let square = maze.region_of("3/1,-1".parse().unwrap()).unwrap();
        let puzzle = maze.puzzle("120x80+1000-2000".parse().unwrap()).or_else(|_| maze.puzzle(square)).unwrap();
        hash.update(puzzle.solved().to_text().unwrap());
        hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    });
    assert_eq!(hashes.collect::<Vec<_>>(), PINNED);
}

#[test]
fn a_word_keeps_its_maze() {
    let text = gridreel::Maze::new("Zoë").picture("12x2".parse().unwrap()).unwrap().to_text().unwrap();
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
