//! A `Maze` keeps what it has carved. No order of calls, and no change of settings, may show it.

use gridreel::{
    Format, Maze, MazeCorridors, MazeKind, MazeLayout, MazeStyle, MazeTiling, Output, Region,
    Request,
};

#[test]
fn tiles_in_any_order_are_parts_of_one_fresh_region() {
    let whole = Maze::new(3)
        .cells(Region::new(-40, 230, 80, 60).unwrap())
        .unwrap();
    let maze = Maze::new(3);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let (left, top) = (rng.usize(..64), rng.usize(..50));
        let region = Region::new(left as i128 - 40, top as i128 + 230, 16, 10).unwrap();
        let rows = whole.cells.chunks(whole.width).skip(2 * top).take(21);
        let expected: Vec<u8> = rows
            .flat_map(|row| &row[2 * left..][..33])
            .copied()
            .collect();
        assert_eq!(maze.cells(region).unwrap().cells, expected);
    }
}

#[test]
fn a_clone_with_other_settings_has_its_own_passages() {
    let changes: [fn(Maze) -> Maze; 9] = [
        |maze| maze,
        |maze| maze.kind(MazeKind::Loops),
        |maze| maze.layout(MazeLayout::Squares),
        |maze| maze.corridors(MazeCorridors::Bushy),
        |maze| maze.style(MazeStyle::Pipes),
        |maze| maze.style(MazeStyle::Pipes).weave(true),
        |maze| maze.tiling(MazeTiling::Hex),
        |maze| maze.tiling(MazeTiling::Triangle),
        // This seals the region, and so has other walls.
        |maze| maze.rim(true),
    ];
    let region = Region::new(4, 4, 12, 12).unwrap();
    let draw = |maze: Maze| {
        let picture = maze.picture(region).unwrap();
        let mut svg = Vec::new();
        Output::new()
            .write(&picture, Format::Svg, &mut svg)
            .unwrap();
        svg
    };
    let fresh = changes.map(|change| draw(change(Maze::new(5))));
    let shared = Maze::new(5);
    for first in changes {
        for (index, second) in changes.into_iter().enumerate() {
            draw(first(shared.clone()));
            assert!(
                draw(second(shared.clone())) == fresh[index],
                "change {index}"
            );
        }
    }
}

#[test]
fn a_puzzle_and_the_endless_maze_keep_their_own_walls() {
    let region = Region::new(0, 0, 9, 7).unwrap();
    let open = |maze: &Maze| maze.picture(region).unwrap().to_text().unwrap();
    let sealed = |maze: &Maze| maze.puzzle(region).unwrap().picture().to_text().unwrap();
    let maze = Maze::new(5);
    for _ in 0..2 {
        assert_eq!(open(&maze), open(&Maze::new(5)));
        assert_eq!(sealed(&maze), sealed(&Maze::new(5)));
    }
}

#[test]
fn a_request_gives_its_maze() {
    let request = Request::maze().set("seed", "anna").unwrap();
    let request = request.set("kind", "loops").unwrap();
    let region = Region::new(5, -2, 9, 7).unwrap();
    let cells = request.to_maze().unwrap().cells(region).unwrap();
    assert_eq!(
        cells,
        request.set("region", "9x7+5-2").unwrap().plane().unwrap()
    );
    assert!(Request::life().to_maze().is_err());
}
