use gridreel::{ErrorKind, Maze, MazeKind};

use crate::crop::{Cell, Crop, FAR, FEW_PLACES, around, mazes};

/// Asserts that the marks are lines that follow passages, and end only at `ends` or the frame.
fn assert_unbroken(maze: &Maze, ends: [Cell; 2], crop: &Crop) {
    assert_eq!(crop.unmarked(), Crop::of(maze, crop.region).rows);
    let marked = crop.marked();
    for cell in crop.cells() {
        let expected = if ends.contains(&cell) {
            1
        } else {
            2 * usize::from(marked.contains(&cell))
        };
        let steps = crop
            .openings(cell)
            .filter(|&next| crop.between(cell, next) == b'o')
            .count();
        assert_eq!(steps, expected, "{maze:?} {ends:?} at {cell:?}");
    }
}

#[test]
fn where_there_is_one_way_the_route_equals_breadth_first_search() {
    let mut random = fastrand::Rng::with_seed(5);
    for (seed, (x, y)) in (0..).zip(FEW_PLACES) {
        for maze in [MazeKind::Perfect, MazeKind::Labyrinth]
            .into_iter()
            .flat_map(|kind| mazes(kind, seed))
        {
            let from = (x - 128 * x.signum(), y - 128 * y.signum());
            let crop = Crop::of(&maze, around(from, 120, 120));
            let mut reached: Vec<_> = crop
                .search(from)
                .into_iter()
                .map(|(cell, (distance, _))| (distance, cell))
                .collect();
            reached.sort_unstable();
            for (_, to) in [
                reached[0],
                reached[random.usize(..reached.len())],
                reached[reached.len() - 1],
            ] {
                let (from, to) = if random.bool() {
                    (from, to)
                } else {
                    (to, from)
                };
                let routed = Crop::of(&maze.clone().route(from, to), crop.region);
                routed.assert_marks(&crop.shortest(from, to).unwrap());
                assert_eq!(routed.unmarked(), crop.rows);
            }
        }
    }
}

#[test]
fn routes_of_any_length_are_unbroken_at_both_ends() {
    for (seed, from) in (0..).zip(FEW_PLACES) {
        let square_labyrinth = mazes(MazeKind::Labyrinth, seed).into_iter().skip(2);
        for maze in mazes(MazeKind::Perfect, seed)
            .into_iter()
            .chain(mazes(MazeKind::Loops, seed))
            .chain(square_labyrinth)
        {
            let to = [(10i128.pow(12), 5), (-FAR, FAR), (40, 90)][seed as usize % 3];
            for end in [from, to] {
                assert_unbroken(
                    &maze,
                    [from, to],
                    &Crop::of(&maze.clone().route(from, to), around(end, 100, 100)),
                );
            }
        }
    }
}

#[test]
fn among_loops_a_route_joins_its_ends_and_a_near_one_is_short() {
    for seed in 0..2 {
        for maze in mazes(MazeKind::Loops, seed) {
            let (from, to) = ((-20, 11), (25, -30));
            let crop = Crop::of(&maze.clone().route(from, to), around((0, 0), 250, 250));
            assert_unbroken(&maze, [from, to], &crop);
            let near = around((2, -10), 120, 120);
            if let Some(way) = (Crop {
                region: near,
                rows: crop.part(near),
            })
            .shortest(from, to)
            {
                assert!(crop.marked().len() <= way.len(), "{maze:?}");
            }
        }
    }
}

#[test]
fn a_route_draws_itself_from_its_start() {
    for maze in mazes(MazeKind::Perfect, 8)
        .into_iter()
        .chain(mazes(MazeKind::Labyrinth, 8))
    {
        let crop = Crop::of(&maze, around((0, 0), 30, 30));
        let (far, _) = crop
            .search((0, 0))
            .into_iter()
            .max_by_key(|&(cell, (distance, _))| (distance, cell))
            .unwrap();
        for (from, to) in [((0, 0), far), (far, (0, 0))] {
            let way = crop.shortest(from, to).unwrap();
            let animation = maze.clone().route(from, to).animation(crop.region).unwrap();
            let last = animation.frame_count() - 1;
            let [first, middle, whole] =
                [0, last / 2, last].map(|index| Crop::read(&animation.frame(index).unwrap()));
            assert_eq!(first.marks(), 0);
            assert!(middle.marked().len().abs_diff(way.len() / 2) <= 2 + way.len() / 50);
            middle.assert_marks(&way[..middle.marked().len()]);
            whole.assert_marks(&way);
        }
    }
}

#[test]
fn routes_out_of_reach_are_refused() {
    let labyrinth = Maze::default()
        .kind(MazeKind::Labyrinth)
        .route((0, 0), (1_000_000, 0));
    for (maze, advice) in [
        (labyrinth, "MazeLayout::Squares"),
        (Maze::default().route((0, 0), (0, FAR + 1)), "10^30"),
    ] {
        let error = maze.picture(around((0, 0), 9, 9)).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.to_string().contains(advice),
            "{error}"
        );
    }
}
