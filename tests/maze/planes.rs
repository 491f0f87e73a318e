use gridreel::coords::Square;
use gridreel::{Maze, MazeKind, MazeLayout, Region};

use crate::crop::{Crop, FEW_PLACES, PLACES, all_mazes, around, mazes};

#[test]
fn overlapping_windows_agree() {
    let mut random = fastrand::Rng::with_seed(3);
    for maze in all_mazes(1) {
        for place in PLACES {
            let whole = Crop::of(&maze, around(place, 90, 70));
            let part = around(place, random.u128(1..90), random.u128(1..70));
            assert_eq!(
                Crop::of(&maze, part).rows,
                whole.part(part),
                "{maze:?} {part}"
            );
        }
    }
}

#[test]
fn a_perfect_maze_has_no_cycle_and_no_shut_room() {
    for (seed, place) in (0..).zip(PLACES) {
        for maze in mazes(MazeKind::Perfect, seed) {
            let crop = Crop::of(&maze, around(place, 200, 180));
            assert_eq!(crop.cycles(), 0, "{maze:?} {place:?}");
            // With open ground all round, every piece that has a way out is one.
            let mut outside = Crop {
                region: around(place, 202, 182),
                rows: vec![vec![b'.'; 405]; 365],
            };
            for (row, inner) in outside.rows[2..].iter_mut().zip(&crop.rows) {
                row[2..][..inner.len()].copy_from_slice(inner);
            }
            assert_eq!(outside.pieces(), 1, "{maze:?} {place:?}");
        }
    }
}

#[test]
fn every_labyrinth_cell_has_two_openings_and_no_loop_closes() {
    for (seed, place) in (0..).zip(PLACES) {
        for maze in mazes(MazeKind::Labyrinth, seed) {
            let crop = Crop::of(&maze, around(place, 200, 180));
            assert!(
                crop.cells().all(|cell| crop.openings(cell).count() == 2),
                "{maze:?} {place:?}"
            );
            assert_eq!(crop.cycles(), 0, "{maze:?} {place:?}");
        }
    }
}

#[test]
fn whole_squares_are_connected() {
    for kind in [MazeKind::Perfect, MazeKind::Loops, MazeKind::Labyrinth] {
        for (seed, (x, y)) in (0..).zip(FEW_PLACES) {
            let maze = Maze::new(seed).kind(kind).layout(MazeLayout::Squares);
            for level in 0..if kind == MazeKind::Labyrinth { 4 } else { 8 } {
                let square = maze
                    .system()
                    .at(level, x - 200 * x.signum(), y - 200 * y.signum())
                    .unwrap();
                assert_eq!(
                    Crop::of(&maze, maze.region_of(square).unwrap()).pieces(),
                    1,
                    "{maze:?} {square}"
                );
            }
        }
    }
}

#[test]
fn squares_with_loops_gain_cycles_at_every_level_above_the_first() {
    let maze = Maze::new(4)
        .kind(MazeKind::Loops)
        .layout(MazeLayout::Squares);
    for (x, y) in FEW_PLACES {
        let top = maze
            .system()
            .at(7, x - 200 * x.signum(), y - 200 * y.signum())
            .unwrap();
        let whole = Crop::of(&maze, maze.region_of(top).unwrap());
        let (mut squares, mut cycles): (Vec<Square>, Vec<usize>) = (vec![top], Vec::new());
        while squares[0].level > 0 {
            let regions = squares
                .iter()
                .map(|&square| maze.region_of(square).unwrap());
            cycles.push(
                regions
                    .map(|region| {
                        Crop {
                            region,
                            rows: whole.part(region),
                        }
                        .cycles()
                    })
                    .sum(),
            );
            squares = squares
                .iter()
                .flat_map(|&square| maze.system().children(square).unwrap())
                .collect();
        }
        assert!(
            cycles.windows(2).all(|pair| pair[0] > pair[1]) && cycles[6] == 0,
            "{cycles:?}"
        );
    }
}

#[test]
fn organic_loops_add_passages_to_the_perfect_maze_and_leave_no_post_bare() {
    for (seed, place) in (0..).zip(FEW_PLACES) {
        for (loops, perfect) in mazes(MazeKind::Loops, seed)
            .iter()
            .zip(mazes(MazeKind::Perfect, seed))
            .take(2)
        {
            let [loops, perfect] =
                [loops, &perfect].map(|maze| Crop::of(maze, around(place, 200, 200)));
            assert!((300..900).contains(&loops.cycles()), "{}", loops.cycles());
            assert!(perfect.cells().all(|cell| {
                perfect
                    .openings(cell)
                    .all(|next| loops.between(cell, next) == b'.')
            }));
            for (y, x) in (2..400)
                .step_by(2)
                .flat_map(|y| (2..400).step_by(2).map(move |x| (y, x)))
            {
                let rows = &loops.rows;
                assert!(
                    [
                        rows[y - 1][x],
                        rows[y + 1][x],
                        rows[y][x - 1],
                        rows[y][x + 1]
                    ]
                    .contains(&b'#')
                );
            }
        }
    }
}

fn longest_straight_wall(crop: &Crop) -> usize {
    let columns =
        (0..crop.rows[0].len()).map(|x| crop.rows.iter().map(|row| row[x]).collect::<Vec<u8>>());
    let longest = |line: Vec<u8>| {
        line.split(|&symbol| symbol != b'#')
            .map(<[u8]>::len)
            .max()
            .unwrap()
            / 2
    };
    crop.rows
        .iter()
        .cloned()
        .chain(columns)
        .map(longest)
        .max()
        .unwrap()
}

#[test]
fn organic_mazes_show_no_seams() {
    for (kind, limit) in [
        (MazeKind::Perfect, 30),
        (MazeKind::Loops, 30),
        (MazeKind::Labyrinth, 60),
    ] {
        for (seed, place) in (0..).zip(FEW_PLACES) {
            let [winding, bushy, squares] = mazes(kind, seed)
                .map(|maze| longest_straight_wall(&Crop::of(&maze, around(place, 384, 384))));
            assert!(
                winding <= limit && bushy <= limit && squares > 100,
                "{kind}: {winding} {bushy} {squares}"
            );
        }
    }
}

#[test]
fn corridors_have_the_dead_ends_of_their_finite_models() {
    let shares = mazes(MazeKind::Perfect, 5).map(|maze| {
        let crop = Crop::of(&maze, around((0, 0), 384, 384));
        crop.cells()
            .filter(|&cell| crop.openings(cell).count() == 1)
            .count() as f64
            / (384.0 * 384.0)
    });
    // A backtracker leaves 10% and a uniform tree 29.5%.
    assert!(
        (0.10..0.135).contains(&shares[0]) && (0.285..0.305).contains(&shares[1]),
        "{shares:?}"
    );
}

#[test]
fn seeds_differ_unless_they_are_the_same_number() {
    let region: Region = "20x20".parse().unwrap();
    let text = |seed: &str| Maze::new(seed).picture(region).unwrap().to_text().unwrap();
    assert!(
        [" 7 ", "007", "+7"]
            .iter()
            .all(|seed| text(seed) == text("7"))
    );
    assert!(
        ["-7", "8", "seven", "7\0"]
            .iter()
            .all(|seed| text(seed) != text("7"))
    );
}
