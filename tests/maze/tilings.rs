//! Hexagons, triangles, rings and the weave as graphs.

use gridreel::{Maze, MazeCorridors, MazeGates, MazeKind, MazeShape, MazeTiling, Puzzle, Region};

use crate::common::{Sandbox, sha256};
use crate::crop::{FAR, FEW_PLACES, PLACES, around};
use crate::graph::{Graph, endless_mazes};

fn chunk(maze: &Maze, region: Region) -> Graph {
    Graph::of(&maze.picture(region).unwrap())
}

#[test]
fn windows_agree_where_they_overlap() {
    let mut random = fastrand::Rng::with_seed(1);
    for maze in endless_mazes(1) {
        let maze = maze.kind([MazeKind::Perfect, MazeKind::Loops][random.usize(..2)]);
        for (x, y) in PLACES {
            let large = chunk(&maze, around((x, y), 70, 50));
            let middle = (x + random.i128(-20..20), y + random.i128(-12..12));
            let middle = (middle.0.clamp(-FAR, FAR), middle.1.clamp(-FAR, FAR));
            let small = chunk(
                &maze,
                around(middle, random.u128(1..25), random.u128(1..25)),
            );
            for (cell, links) in &small.links {
                assert_eq!(links, &large.links[cell], "{maze:?} at {cell:?}");
                assert_eq!(small.tunnels.get(cell), large.tunnels.get(cell));
            }
        }
    }
}

#[test]
fn links_join_neighbours_both_ways() {
    for maze in endless_mazes(2) {
        let graph = chunk(&maze, around(PLACES[6], 61, 47));
        let stride = if graph.json["tiling"] == "triangle" {
            2.0 / 3.0
        } else {
            1.0
        };
        for (&cell, links) in &graph.links {
            for next in links.iter().filter(|next| graph.links.contains_key(next)) {
                assert!(graph.links[next].contains(&cell));
                let between = ((cell.0 + next.0) >> 1, (cell.1 + next.1) >> 1);
                let is_tunnel = graph
                    .tunnels
                    .get(&between)
                    .is_some_and(|it| it.contains(&cell) && it.contains(next));
                let length = if is_tunnel { 2.0 } else { stride };
                assert!(
                    (graph.gap(cell, *next) - length).abs() < 1e-3,
                    "{cell:?} {next:?}"
                );
            }
        }
    }
}

#[test]
fn a_perfect_maze_has_no_loop_and_no_sealed_pocket() {
    for maze in endless_mazes(3) {
        for place in FEW_PLACES {
            let graph = chunk(&maze, around(place, 130, 100));
            assert_eq!(graph.loops(), 0, "{maze:?}");
            for piece in graph.pieces() {
                let mut ends = piece.iter().flat_map(|cell| &graph.links[cell]);
                assert!(ends.any(|end| !graph.links.contains_key(end)), "{maze:?}");
            }
        }
        let graph = chunk(&maze.kind(MazeKind::Loops), around(PLACES[4], 60, 60));
        assert!(graph.loops() > 20);
    }
}

#[test]
fn a_crossing_never_joins_its_two_passages() {
    for corridors in [MazeCorridors::Winding, MazeCorridors::Bushy] {
        for kind in [MazeKind::Perfect, MazeKind::Loops] {
            let maze = Maze::new(4).weave(true).corridors(corridors).kind(kind);
            let puzzle = maze.puzzle(around(PLACES[5], 50, 40)).unwrap();
            for graph in [
                chunk(&maze, around(PLACES[4], 50, 40)),
                Graph::of(&puzzle.picture()),
            ] {
                assert!(graph.tunnels.len() > 30);
                for (crossing, mouths) in &graph.tunnels {
                    let upper = &graph.links[crossing];
                    assert_eq!(upper.len(), 2);
                    for end in upper {
                        assert!(mouths.iter().all(|it| it.0 != end.0 && it.1 != end.1));
                    }
                    for links in mouths.iter().filter_map(|mouth| graph.links.get(mouth)) {
                        assert!(!links.contains(crossing));
                    }
                }
            }
        }
    }
}

fn assert_is_one_tree(puzzle: &Puzzle, what: &str) {
    let graph = Graph::of(&puzzle.picture());
    assert_eq!((graph.pieces().len(), graph.loops()), (1, 0), "{what}");
    assert!(
        graph
            .links
            .values()
            .flatten()
            .all(|end| graph.links.contains_key(end)),
        "{what}"
    );
    let way = graph.way(puzzle.entrance(), puzzle.exit()).unwrap();
    assert_eq!(graph.cells(&graph.json["solution"]), way, "{what}");
}

#[test]
fn a_puzzle_is_one_tree() {
    let mut random = fastrand::Rng::with_seed(5);
    let gates = [
        MazeGates::Corners,
        MazeGates::Sides,
        MazeGates::Farthest,
        MazeGates::Center,
    ];
    for round in 0..40 {
        for maze in endless_mazes(round).into_iter().chain([Maze::new(round)]) {
            let mut maze = maze.gates(gates[random.usize(..4)]);
            let mut size = [random.u128(2..9), random.u128(1..9)];
            if round % 4 == 0 {
                size = [random.u128(44..60), random.u128(30..44)];
                let shapes = [MazeShape::heart(), MazeShape::star(), MazeShape::circle()];
                maze = maze
                    .shape(shapes[random.usize(..3)].clone())
                    .rim(random.bool());
                if random.bool() {
                    maze = maze.room("Home");
                }
            }
            let region = around(PLACES[random.usize(..PLACES.len())], size[0], size[1]);
            assert_is_one_tree(&maze.puzzle(region).unwrap(), &format!("{region} {maze:?}"));
        }
    }
}

#[test]
fn rings_are_one_tree_that_is_solved_from_the_rim_to_the_middle() {
    let anywhere = "1x1".parse().unwrap();
    for count in [1, 2, 3, 7, 40] {
        for corridors in [MazeCorridors::Winding, MazeCorridors::Bushy] {
            let maze = Maze::new(count)
                .tiling(MazeTiling::Polar)
                .corridors(corridors);
            let puzzle = maze.rings(count).puzzle(anywhere).unwrap();
            assert_is_one_tree(&puzzle, &format!("{count} rings"));
            assert_eq!(puzzle.entrance(), (0, 0));
            assert_eq!(puzzle.exit().1, i128::from(count) - 1);
            let graph = Graph::of(&puzzle.picture());
            for (&cell, links) in &graph.links {
                assert!(
                    links
                        .iter()
                        .all(|&next| (0.75..1.65).contains(&graph.gap(cell, next)))
                );
            }
        }
    }
}

#[test]
fn difficulty_ranks_the_puzzles_of_every_tiling() {
    let rings = Maze::new(6).tiling(MazeTiling::Polar);
    for maze in endless_mazes(6).into_iter().chain([rings]) {
        let score = |level| {
            let puzzle = maze
                .clone()
                .difficulty(level)
                .puzzle("14x14".parse().unwrap());
            Graph::of(&puzzle.unwrap().picture()).json["measures"]["score"]
                .as_u64()
                .unwrap()
        };
        assert!(score(1) < score(3) && score(3) < score(5), "{maze:?}");
    }
}

#[test]
fn chunks_are_open_where_a_puzzle_is_sealed() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --crop --region 12x9+1e24+0 -o open.json -o open.txt");
    sandbox.ok("maze --region 12x9+1e24+0 -o sealed.json");
    let [open, sealed] = ["open.json", "sealed.json"].map(|name| Graph::read(&sandbox.read(name)));
    let leads_out = |graph: &Graph| {
        graph
            .links
            .values()
            .flatten()
            .any(|it| !graph.links.contains_key(it))
    };
    assert!(leads_out(&open) && !leads_out(&sealed));
    assert!(open.json["gates"].is_null());

    let text = String::from_utf8(sandbox.read("open.txt")).unwrap();
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    for (x, y) in (0..9).flat_map(|y| (0..12).map(move |x| (x, y))) {
        let sides = [
            (2 * x + 1, 2 * y),
            (2 * x + 2, 2 * y + 1),
            (2 * x + 1, 2 * y + 2),
            (2 * x, 2 * y + 1),
        ];
        let bits = sides
            .iter()
            .zip([1, 2, 4, 8])
            .filter(|((x, y), _)| rows[*y][*x] == b'#');
        assert_eq!(
            open.json["walls"][y][x],
            bits.map(|(_, bit)| bit).sum::<u64>()
        );
    }
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (options, mentions) in [
        ("--tiling hex --weave", &["--weave", "--tiling hex"][..]),
        (
            "--tiling hex --kind labyrinth",
            &["labyrinth", "--tiling hex"],
        ),
        ("--weave --layout squares", &["--layout squares", "--weave"]),
        ("--rings 9", &["--rings", "--tiling polar"]),
        ("--tiling polar --rings 0", &["--rings"]),
        ("--tiling polar --rings 1001", &["--rings", "1000"]),
        ("--tiling polar --region 9x9", &["--region", "--rings"]),
        ("--tiling polar --shape heart", &["--shape"]),
        ("--tiling polar --shade level", &["--shade level"]),
        ("--tiling polar --route 0,0:1,1", &["--route"]),
        ("--tiling triangle --region 1x9 --puzzle", &["--region"]),
        ("--room Hi --region 6x6", &["--room", "--region"]),
        ("--room Hi --kind labyrinth", &["--room", "labyrinth"]),
        ("--rim --style outline", &["--rim", "outline"]),
        ("--icons a,b,c", &["--icons"]),
        ("--icons a,missing.png", &["--icons", "missing.png"]),
        ("--crop", &["--crop", ".json"]),
        ("--crop --solve -o a.json", &["--crop", "--solve"]),
        ("--tiling hex -o a.txt", &["--tiling hex", ".json"]),
        ("--weave --count", &["--weave"]),
    ] {
        let outcome = sandbox.run(&format!("maze {options} -o a.png"));
        assert_ne!(outcome.status, 0, "{options}");
        for mention in mentions {
            assert!(
                outcome.stderr.contains(mention),
                "{options}: {}",
                outcome.stderr
            );
        }
        assert!(sandbox.files().is_empty(), "{options}");
    }
}

/// Each recipe, and the start of the hash of its links.
const PINNED: [(&str, &str); 20] = [
    (
        "--tiling hex --crop --region 90x70+1e24-35",
        "22c47dc001f49520",
    ),
    (
        "--tiling hex --crop --corridors bushy --kind loops",
        "47510b237bd23a05",
    ),
    (
        "--tiling triangle --crop --region 90x70+1e24-35",
        "558529b35063ae3b",
    ),
    (
        "--tiling triangle --crop --corridors bushy --kind loops",
        "bc0c69aabd89b5b9",
    ),
    ("--weave --crop --region 90x70+1e24-35", "ceb9cd45fc6cb23f"),
    (
        "--weave --crop --corridors bushy --kind loops",
        "342e02ed0024b248",
    ),
    ("--tiling hex --paper A5 --difficulty 4", "1f14d09061799386"),
    (
        "--tiling triangle --paper A5 --gates farthest",
        "04139836bf371e21",
    ),
    ("--weave --paper A5 --difficulty 2", "7ed5a3aac8fdecb1"),
    ("--tiling hex --shape star", "0ee1ce522635b666"),
    ("--tiling triangle --text Ada", "65d22fd9836f5d3f"),
    ("--tiling polar", "c4522fff7fecb8a0"),
    (
        "--tiling polar --rings 9 --corridors bushy --kind loops",
        "0f7a8cd1d3094efd",
    ),
    (
        "--tiling polar --paper A4 --room Ada --difficulty 5",
        "74fd83bc6086d49e",
    ),
    ("--shape heart --room Ada", "63c8e084291744a6"),
    (
        "--shape heart --rim --room Ada --paper A3",
        "f33ea17263e9c51a",
    ),
    ("--text Ada --rim", "d77b442016cac9db"),
    (
        "--tiling hex --shape circle --rim --room Ada",
        "af1a9935ea2d464b",
    ),
    ("--tiling triangle --rim --region 40x20", "973d24e9a13305fe"),
    ("--weave --shape heart --rim", "2696ae89f59a6a6f"),
];

#[test]
fn the_tilings_never_change() {
    let sandbox = Sandbox::new();
    let hash = |(index, (options, _)): (usize, &(&str, &str))| {
        sandbox.ok(&format!("maze --seed 2027 {options} -o {index}.json"));
        let graph = Graph::read(&sandbox.read(&format!("{index}.json")));
        sha256(format!("{:?} {}", graph.links, graph.json["gates"]))[..16].to_owned()
    };
    let hashes: Vec<String> = PINNED.iter().enumerate().map(hash).collect();
    assert_eq!(hashes, PINNED.map(|(_, hash)| hash));
}
