use std::collections::BTreeSet;

use gridreel::image::{GrayImage, Luma, Rgb, RgbImage, Rgba, RgbaImage};
use gridreel::{Maze, MazeGates, MazeKind, MazeShape, Puzzle, Region};

use crate::crop::{Cell, Crop, PLACES, around, mazes};

pub const GATES: [MazeGates; 4] = [
    MazeGates::Corners,
    MazeGates::Sides,
    MazeGates::Farthest,
    MazeGates::Center,
];

fn beside((x, y): Cell) -> [Cell; 4] {
    [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
}

/// Blots, holes and thin lines, with a speck in two corners so that nothing is trimmed.
fn random_mask(random: &mut fastrand::Rng) -> GrayImage {
    let (width, height) = (random.u32(2..50), random.u32(2..40));
    let mut mask = GrayImage::from_pixel(width, height, Luma([255]));
    for _ in 0..random.usize(..14) {
        let (left, top, tone) = (
            random.u32(..width),
            random.u32(..height),
            if random.u8(..3) == 0 { 255 } else { 0 },
        );
        let [across, down] = [width, height].map(|side| {
            if random.u8(..4) == 0 {
                1
            } else {
                random.u32(1..=side / 2)
            }
        });
        for (x, y) in (left..(left + across).min(width))
            .flat_map(|x| (top..(top + down).min(height)).map(move |y| (x, y)))
        {
            mask[(x, y)] = Luma([tone]);
        }
    }
    (mask[(0, 0)], mask[(width - 1, height - 1)]) = (Luma([0]), Luma([0]));
    mask
}

fn islands(cells: &BTreeSet<Cell>) -> Vec<Vec<Cell>> {
    let (mut left, mut islands) = (cells.clone(), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut island, mut done) = (vec![first], 0);
        while let Some(&cell) = island.get(done) {
            island.extend(beside(cell).into_iter().filter(|next| left.remove(next)));
            done += 1;
        }
        islands.push(island);
    }
    islands
}

/// The cells of the shortest bridges that would join all islands, by Prim's algorithm.
fn least_bridging(mut islands: Vec<Vec<Cell>>) -> i128 {
    let (mut joined, mut cells) = (islands.pop().unwrap(), 0);
    while !islands.is_empty() {
        let gap = |island: &Vec<Cell>| {
            island
                .iter()
                .flat_map(|a| {
                    joined
                        .iter()
                        .map(move |b| (a.0 - b.0).abs() + (a.1 - b.1).abs() - 1)
                })
                .min()
        };
        let (gap, nearest) = islands.iter().map(gap).zip(0..).min().unwrap();
        cells += gap.unwrap();
        joined.extend(islands.swap_remove(nearest));
    }
    cells
}

fn used_cells(crop: &Crop) -> BTreeSet<Cell> {
    crop.cells()
        .filter(|&cell| crop.between(cell, cell) != b' ')
        .collect()
}

/// Asserts that it is one tree whose only ways out are its gates, and gives its cells.
fn check_tree(puzzle: &Puzzle, gate_count: usize) -> BTreeSet<Cell> {
    let crop = Crop::read(&puzzle.picture());
    let used = used_cells(&crop);
    let ways = |inward: bool| {
        let of_cell = |&cell: &Cell| {
            crop.openings(cell)
                .map(move |next| (cell, next))
                .collect::<Vec<_>>()
        };
        used.iter()
            .flat_map(of_cell)
            .filter(|(_, next)| used.contains(next) == inward)
            .collect::<Vec<_>>()
    };
    assert_eq!(ways(true).len(), 2 * (used.len() - 1));
    let mut reached = BTreeSet::from([puzzle.entrance()]);
    let mut pending = vec![puzzle.entrance()];
    while let Some(cell) = pending.pop() {
        pending.extend(
            crop.openings(cell)
                .filter(|next| used.contains(next) && reached.insert(*next)),
        );
    }
    assert_eq!(reached, used);

    let mut ends = [puzzle.entrance(), puzzle.exit()][..gate_count].to_vec();
    ends.sort();
    assert_eq!(
        ways(false).iter().map(|way| way.0).collect::<Vec<_>>(),
        ends
    );
    for ((x, y), next) in ways(false) {
        assert!(
            (1..99).all(|far| !used.contains(&(x + far * (next.0 - x), y + far * (next.1 - y)))),
            "a gate faces in"
        );
    }
    let solution: Vec<Cell> = puzzle.solution().collect();
    assert!(
        solution
            .windows(2)
            .all(|step| crop.openings(step[0]).any(|next| next == step[1]))
    );
    assert_eq!(
        (solution[0], solution[solution.len() - 1]),
        (puzzle.entrance(), puzzle.exit())
    );
    used
}

#[test]
fn any_mask_gives_one_tree_with_two_gates_and_only_the_shortest_bridges() {
    let mut random = fastrand::Rng::with_seed(17);
    for seed in 0..120 {
        let mask = random_mask(&mut random);
        let region = around(PLACES[seed % 7], mask.width().into(), mask.height().into());
        let dark = mask.enumerate_pixels().filter(|(.., tone)| tone.0 == [0]);
        let inside: BTreeSet<Cell> = dark
            .map(|(x, y, _)| (region.x() + i128::from(x), region.y() + i128::from(y)))
            .collect();
        let (plain, gates) = (
            mazes(MazeKind::Perfect, seed as u64)[seed % 3].clone(),
            GATES[seed % 4],
        );
        let maze = plain
            .clone()
            .shape(MazeShape::from_image(mask).unwrap())
            .gates(gates);
        let puzzle = maze.puzzle(region).unwrap();
        let used = check_tree(&puzzle, if gates == MazeGates::Center { 1 } else { 2 });
        assert!(used.is_superset(&inside));
        assert!(
            (used.len() - inside.len()) as i128 <= least_bridging(islands(&inside)),
            "{seed}"
        );

        let (shaped, endless) = (Crop::read(&puzzle.picture()), Crop::of(&plain, region));
        for &cell in &used {
            assert!(
                endless
                    .openings(cell)
                    .filter(|next| used.contains(next))
                    .all(|it| shaped.between(cell, it) == b'.')
            );
        }
        assert_eq!(Crop::of(&maze, region).rows, shaped.rows);
    }
}

#[test]
fn a_shaped_labyrinth_is_one_line() {
    for shape in [
        MazeShape::heart(),
        MazeShape::star(),
        MazeShape::text("i o").unwrap(),
    ] {
        let puzzle = Maze::new(3)
            .kind(MazeKind::Labyrinth)
            .shape(shape)
            .puzzle("70x60-4+2".parse().unwrap())
            .unwrap();
        assert_eq!(check_tree(&puzzle, 2).len(), puzzle.solution().len());
    }
}

#[test]
fn gates_lie_where_they_are_asked_for() {
    let region: Region = "15x9+0+0".parse().unwrap();
    for seed in 0..20 {
        let [corners, sides, farthest, center] =
            GATES.map(|gates| Maze::new(seed).gates(gates).puzzle(region).unwrap());
        assert_eq!(
            [
                corners.entrance(),
                corners.exit(),
                sides.entrance(),
                sides.exit()
            ],
            [(0, 0), (14, 8), (0, 4), (14, 4)]
        );
        let crop = Crop::read(&corners.picture());
        let rim: Vec<Cell> = crop
            .cells()
            .filter(|(x, y)| x % 14 == 0 || y % 8 == 0)
            .collect();
        let longest_from = |cell: Cell| {
            let found = crop.search(cell);
            rim.iter().map(|end| found[end].0 + 1).max().unwrap()
        };
        assert_eq!(
            farthest.solution().len(),
            rim.iter().copied().map(longest_from).max().unwrap()
        );
        assert_eq!(
            (center.exit(), center.solution().len()),
            ((7, 4), longest_from((7, 4)))
        );
    }
    for (size, gates) in ["1x1", "1x5", "2x2"]
        .into_iter()
        .flat_map(|size| GATES.map(|gates| (size, gates)))
    {
        check_tree(
            &Maze::new(1)
                .gates(gates)
                .puzzle(size.parse().unwrap())
                .unwrap(),
            2 - usize::from(gates == GATES[3]),
        );
    }
}

#[test]
fn a_shape_is_the_same_however_its_picture_was_drawn() {
    let is_in = |x: u32, y: u32| {
        (x / 10 + y / 10).is_multiple_of(2) && (10..60).contains(&x) && (20..70).contains(&y)
    };
    let on = |inside: [u8; 3], outside| {
        RgbImage::from_fn(90, 80, |x, y| {
            Rgb(if is_in(x, y) { inside } else { outside })
        })
    };
    let clear = RgbaImage::from_fn(90, 80, |x, y| {
        Rgba(if is_in(x, y) { [255; 4] } else { [0; 4] })
    });
    let shapes = [
        on([0; 3], [255; 3]),
        on([255, 220, 0], [255; 3]),
        on([20; 3], [110; 3]),
    ]
    .map(MazeShape::from_image);
    let mut dusty = GrayImage::from_fn(900, 800, |x, y| {
        Luma([if is_in(x / 10, y / 10) { 0 } else { 255 }])
    });
    (dusty[(3, 5)], dusty[(890, 400)]) = (Luma([0]), Luma([0]));
    let shapes = shapes.into_iter().chain([MazeShape::from_image(dusty)]);
    let text = |shape| {
        Maze::new(1)
            .shape(shape)
            .picture("15x15".parse().unwrap())
            .unwrap()
            .to_text()
            .unwrap()
    };
    let expected = text(MazeShape::from_image(clear).unwrap());
    assert!(expected.starts_with("      #.#####"), "{expected}");
    shapes.for_each(|shape| assert_eq!(text(shape.unwrap()), expected));
}
