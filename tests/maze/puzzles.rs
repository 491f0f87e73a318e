use gridreel::coords::Square;
use gridreel::{ErrorKind, Maze, MazeKind, MazeLayout, Puzzle, Region};

use crate::crop::{Crop, FAR, PLACES, around, mazes};

/// Asserts what holds for every puzzle, and returns it unsolved.
fn check(puzzle: &Puzzle) -> Crop {
    let (open, solved) = (Crop::read(&puzzle.picture()), Crop::read(&puzzle.solved()));
    assert_eq!((open.pieces(), open.marks()), (1, 0));
    let ways_out = |cell| {
        std::iter::repeat_n(
            cell,
            open.openings(cell).count() - open.neighbours(cell).count(),
        )
    };
    let mut gates = [puzzle.entrance(), puzzle.exit()];
    gates.sort_by_key(|&(x, y)| (y, x));
    assert_eq!(open.cells().flat_map(ways_out).collect::<Vec<_>>(), gates);

    let solution: Vec<_> = puzzle.solution().collect();
    assert_eq!(
        solution.len(),
        open.shortest(puzzle.entrance(), puzzle.exit())
            .unwrap()
            .len()
    );
    assert!(
        solution
            .windows(2)
            .all(|step| open.neighbours(step[0]).any(|next| next == step[1]))
    );
    solved.assert_marks(&solution);
    assert_eq!(solved.unmarked(), open.rows);
    open
}

#[test]
fn a_puzzle_keeps_every_passage_and_gains_no_loop() {
    let mut random = fastrand::Rng::with_seed(4);
    for (seed, place) in (0..).zip(PLACES) {
        for maze in [MazeKind::Perfect, MazeKind::Loops]
            .into_iter()
            .flat_map(|kind| mazes(kind, seed))
        {
            let region = around(place, random.u128(1..110), random.u128(1..80));
            let puzzle = maze.puzzle(region).unwrap();
            let (sealed, crop) = (check(&puzzle), Crop::of(&maze, region));
            assert!(crop.cells().all(|cell| {
                crop.neighbours(cell)
                    .all(|next| sealed.between(cell, next) == b'.')
            }));
            assert_eq!(sealed.cycles(), crop.cycles());
            assert_eq!(
                (sealed.rows[0][1], puzzle.exit()),
                (b'.', crop.cells().last().unwrap())
            );
            assert!(sealed.rows[sealed.rows.len() - 1].ends_with(b".#"));
        }
    }
    for size in ["1x1", "1x9", "9x1", "2x2", "600x3"] {
        check(&Maze::default().puzzle(size.parse().unwrap()).unwrap());
    }
}

#[test]
fn a_labyrinth_puzzle_is_one_line_through_every_cell() {
    for (seed, (x, y)) in (0..).zip(PLACES) {
        let [winding, bushy, squares] = mazes(MazeKind::Labyrinth, seed);
        let even = Region::new(
            x & !1,
            y & !1,
            2 + 12 * u128::from(seed),
            2 + 6 * u128::from(seed),
        )
        .unwrap();
        let square = squares
            .system()
            .at(seed as i32 % 4, x - 200 * x.signum(), y - 200 * y.signum())
            .unwrap();
        for puzzle in [
            winding.puzzle(even),
            bushy.puzzle(even),
            squares.puzzle(squares.region_of(square).unwrap()),
        ] {
            let puzzle = puzzle.unwrap();
            let crop = check(&puzzle);
            assert!(crop.cells().all(|cell| crop.openings(cell).count() == 2));
            assert_eq!(puzzle.solution().len(), crop.cells().count());
        }
    }
}

#[test]
fn the_solution_draws_itself_from_the_entrance() {
    for size in ["1x1", "5x4", "60x40"] {
        let puzzle = Maze::new(6).puzzle(size.parse().unwrap()).unwrap();
        let (animation, solution) = (puzzle.animation(), puzzle.solution().collect::<Vec<_>>());
        let mut drawn = 0;
        assert_eq!(
            animation.frame(0).unwrap().to_text().unwrap(),
            puzzle.picture().to_text().unwrap()
        );
        for index in 1..animation.frame_count() {
            let frame = Crop::read(&animation.frame(index).unwrap());
            assert!(frame.marked().len() > drawn);
            drawn = frame.marked().len();
            frame.assert_marks(&solution[..drawn]);
        }
        assert_eq!(drawn, solution.len());
    }
}

#[test]
fn what_cannot_be_sealed_is_refused_with_a_way_out() {
    let labyrinth = Maze::default().kind(MazeKind::Labyrinth);
    for (maze, region, kind, advice) in [
        (
            labyrinth.clone(),
            "9x8-3+0",
            ErrorKind::Parameter,
            "region 10x8-4+0",
        ),
        (
            labyrinth.layout(MazeLayout::Squares),
            "25x25+0+0",
            ErrorKind::Parameter,
            "Maze::region_of",
        ),
        (
            Maze::default().route((0, 0), (1, 1)),
            "9x9",
            ErrorKind::Parameter,
            "Puzzle::solved",
        ),
        (
            Maze::default(),
            "30000x30000",
            ErrorKind::Limit,
            "Job::max_memory",
        ),
        (
            Maze::default(),
            "1e30x1e30",
            ErrorKind::Limit,
            "smaller region",
        ),
        (Maze::default(), "9x9+2e30+0", ErrorKind::Limit, "10^30"),
    ] {
        let error = maze.puzzle(region.parse().unwrap()).unwrap_err();
        assert!(
            error.kind() == kind && error.to_string().contains(advice),
            "{error}"
        );
    }
    assert!(Maze::default().region_of(Square::new(100, 0, 0)).is_ok());
    assert!(
        [Square::new(101, 0, 0), Square::new(0, FAR + 1, 0)]
            .iter()
            .all(|&far| Maze::default().region_of(far).is_err())
    );
}
