//! `gridreel maze` as people type it.

use gridreel::{Maze, MazeCorridors, MazeKind, MazeLayout};

use crate::common::{Sandbox, as_text};
use crate::crop::Crop;

fn text_of(maze: &Maze, region: &str) -> String {
    maze.picture(region.parse().unwrap())
        .unwrap()
        .to_text()
        .unwrap()
}

#[test]
fn the_default_is_a_one_bit_png_with_thin_walls() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze");
    assert_eq!(sandbox.files(), ["output/maze.png"]);
    assert_eq!(sandbox.read("output/maze.png")[24], 1, "the bit depth");
    let text = text_of(&Maze::default(), "96x64-48-32");
    let drawn = |wall: usize, passage: usize| -> String {
        let size = |place: usize| [wall, passage][place % 2];
        let line = |row: &str| {
            row.char_indices()
                .map(|(x, symbol)| symbol.to_string().repeat(size(x)))
                .collect::<String>()
        };
        text.lines()
            .enumerate()
            .map(|(y, row)| (line(row) + "\n").repeat(size(y)))
            .collect()
    };
    assert_eq!(as_text(&sandbox.png("output/maze.png")), drawn(2, 8));
    for (options, wall, passage) in [
        ("--wall 3 --passage 1", 3, 1),
        ("--scale 1", 1, 1),
        ("--scale 3", 3, 3),
    ] {
        sandbox.ok(&format!("maze {options} -o a.png -o a.gif"));
        assert_eq!(as_text(&sandbox.png("a.png")), drawn(wall, passage));
        assert_eq!(sandbox.gif("a.gif").frames, [sandbox.png("a.png")]);
    }
}

#[test]
fn options_choose_the_maze_and_the_place() {
    let (sandbox, usual) = (Sandbox::new(), Maze::default());
    let square_labyrinth = Maze::default()
        .kind(MazeKind::Labyrinth)
        .layout(MazeLayout::Squares);
    for (options, maze, region) in [
        (
            "--center -1e30,1e30",
            &usual,
            "96x64-1000000000000000000000000000048+999999999999999999999999999968",
        ),
        ("--region 5x4 --center '(-7, 3)'", &usual, "5x4-9+1"),
        ("--region 5x4+1e30-1e30", &usual, "5x4+1e30-1e30"),
        ("--square 3/-1,2", &usual, "8x8-13+11"),
        (
            "--kind Labyrinth --layout SQUARES --square 1/1,0",
            &square_labyrinth,
            "5x5+3-2",
        ),
        (
            "--seed -3 --corridors bushy",
            &Maze::new(-3).corridors(MazeCorridors::Bushy),
            "96x64",
        ),
        (
            "--seed 'two words' --kind loops",
            &Maze::new("two words").kind(MazeKind::Loops),
            "96x64",
        ),
        (
            "--route -5,-5:9,9",
            &Maze::default().route((-5, -5), (9, 9)),
            "96x64",
        ),
        ("--paper 101x61mm --margin 0", &usual, "20x12"),
    ] {
        assert_eq!(
            sandbox.ok(&format!("maze {options} -o -")).text(),
            text_of(maze, region),
            "{options}"
        );
    }
}

#[test]
fn a_random_seed_is_printed_and_makes_the_maze_again() {
    let sandbox = Sandbox::new();
    let [first, second] = [(); 2].map(|()| sandbox.ok("maze --seed random -o -"));
    let seed = first
        .stderr
        .split_whitespace()
        .skip_while(|&word| word != "--seed")
        .nth(1)
        .unwrap();
    assert_eq!(
        sandbox.ok(&format!("maze --seed {seed} -o -")).text(),
        first.text()
    );
    assert_ne!(first.text(), second.text());
}

#[test]
fn a_solution_goes_to_its_own_file_and_draws_itself_in_an_animation() {
    let sandbox = Sandbox::new();
    let puzzle = Maze::default().puzzle("12x8".parse().unwrap()).unwrap();
    sandbox.ok("maze --region 12x8 -o puzzle.txt --solution answer.txt");
    assert_eq!(
        sandbox.read("puzzle.txt"),
        puzzle.picture().to_text().unwrap().as_bytes()
    );
    assert_eq!(
        sandbox.read("answer.txt"),
        puzzle.solved().to_text().unwrap().as_bytes()
    );
    assert_eq!(
        sandbox.ok("maze --region 12x8 --solve -o -").stdout,
        sandbox.read("answer.txt")
    );

    sandbox.ok("maze --region 12x8 --solution answer.gif --delay 50ms --every 4");
    sandbox.ok("maze --region 12x8 --solve -o answer.png");
    let gif = sandbox.gif("answer.gif");
    // The finished line stays for two seconds.
    assert_eq!(
        gif.delays,
        [vec![5; puzzle.solution().len().div_ceil(4)], vec![200]].concat()
    );
    assert_eq!(gif.frames[0], sandbox.png("output/maze.png"));
    assert_eq!(gif.frames[gif.frames.len() - 1], sandbox.png("answer.png"));
}

#[test]
fn a_labyrinth_puzzle_is_rounded_to_even_wherever_that_is_left_open() {
    let sandbox = Sandbox::new();
    for (options, region) in [
        ("--paper 106x66mm --margin 0", "20x12-10-6"),
        ("--region 6x6", "6x6-4-4"),
    ] {
        let text = sandbox
            .ok(&format!("maze --kind labyrinth --solve {options} -o -"))
            .text();
        let crop = Crop::parse(&text, region.parse().unwrap());
        assert_eq!(crop.marked().len(), crop.cells().count());
    }
}

#[test]
fn the_note_on_a_route_names_a_region_that_holds_it() {
    let sandbox = Sandbox::new();
    for options in [
        "--seed 1",
        "--seed 2 --layout squares",
        "--seed 3 --layout squares --kind labyrinth",
    ] {
        let maze = format!("maze {options} --route 0,0:90,70");
        let note = sandbox.ok(&format!("{maze} -o -")).stderr;
        let region = note
            .split_whitespace()
            .skip_while(|&word| word != "--region")
            .nth(1)
            .unwrap();
        let outcome = sandbox.ok(&format!("{maze} --region {region} -o -"));
        let crop = Crop::parse(&outcome.text(), region.parse().unwrap());
        assert_eq!(
            crop.marks(),
            2 * crop.marked().len() - 1,
            "one unbroken line"
        );
        assert!(!outcome.stderr.contains("--region"));
    }
}

#[test]
fn each_picture_carries_the_command_that_makes_it_again() {
    let sandbox = Sandbox::new();
    for options in [
        "--seed random --paper A6 --dpi 72 --shade distance --palette gold,navy --solve --caption",
        "--seed=-x --square 4/1,-1 --layout squares --kind loops --route -1,0:20,-9 --wall 1",
        "--seed 'a b' --center 5,5 --corridors bushy --puzzle --scale 2",
    ] {
        sandbox.ok(&format!("maze {options} -o first.png"));
        let bytes = sandbox.read("first.png");
        let reader = png::Decoder::new(std::io::Cursor::new(&bytes))
            .read_info()
            .unwrap();
        let latin = reader
            .info()
            .uncompressed_latin1_text
            .iter()
            .map(|chunk| chunk.text.clone());
        let mut texts = latin.chain(
            reader
                .info()
                .utf8_text
                .iter()
                .map(|chunk| chunk.get_text().unwrap()),
        );
        let recipe = texts
            .find(|text| text.starts_with("gridreel maze"))
            .unwrap();
        sandbox.ok(&format!("{} -o second.png", &recipe["gridreel ".len()..]));
        assert!(sandbox.read("second.png") == bytes, "{recipe}");
    }
}

#[test]
fn mistakes_get_errors_that_say_what_to_change() {
    let sandbox = Sandbox::new();
    for (options, status, advice) in [
        ("--region 0x5", 2, "at least 1"),
        ("--seed ''", 2, "empty"),
        ("--kind spiral", 2, "labyrinth"),
        ("--center 5", 2, "X,Y"),
        ("--route 0,0", 2, "X,Y:X,Y"),
        ("--square -1/0,0", 2, "level 0 or above"),
        ("--square 3/0,0 --center 1,1", 2, "--center"),
        ("--square 3/0,0 --region 5x5", 2, "--region"),
        ("--region 5x5+0+0 --center 1,1", 2, "drop its +X+Y"),
        (
            "--layout squares --corridors winding",
            2,
            "--layout organic",
        ),
        ("--scale 2 --wall 1", 2, "--scale"),
        ("--wall 0", 2, "--wall"),
        ("--palette ocean", 2, "--shade"),
        ("--shade level -o -", 2, "--shade"),
        ("--every 2", 2, "--solve"),
        ("--puzzle --route 0,0:1,1", 2, "--route"),
        ("--solve -o a.png --solution a.png", 2, "twice"),
        (
            "--kind labyrinth --puzzle --region 5x5+0+0",
            2,
            "--region 6x6+0+0",
        ),
        ("--kind labyrinth --layout squares --puzzle", 2, "--square"),
        ("--seed random --shard 1/2 -o a.dzi", 2, "name a seed"),
        ("--puzzle --to-region 500x500 -o a.gif", 2, "stay inside"),
        ("--width 20", 2, "--region WxH"),
        ("--caption Hello", 2, "--title"),
        ("--scale 0.5", 2, "--size"),
        (
            "--paper A4 --region 1e6x1e6 --filter nearest",
            2,
            "shade it with --filter area",
        ),
        ("--center 1.1e30,0", 1, "10^30"),
        ("--region 9x9-1000000000000000000000000000001+0", 1, "10^30"),
        ("--region 1e31x1e31 --size 100", 1, "10^30"),
        ("--to-region 9x9+0+2e30 -o a.gif", 1, "10^30"),
        ("--square 101/0,0", 1, "lower level"),
        ("--route 0,0:2e30,0", 1, "10^30"),
        ("--puzzle --region 40000x40000", 1, "--max-memory"),
        (
            "--shade distance --region 1000x1000 --max-memory 1MiB",
            1,
            "smaller region",
        ),
    ] {
        sandbox.fails(&format!("maze {options}"), status, &[advice]);
    }
}

#[test]
fn likely_slips_get_notes() {
    let sandbox = Sandbox::new();
    for (command, note) in [
        ("maze --size 20x20", "--region 20x20"),
        ("maze --bg black", "--invert"),
        ("maze --route 1000,1000:1001,1000", "out of view"),
        ("maze --sheets A4 -o a.pdf", "--paper"),
        ("fractal --region 200x200 -o a.png", "are alike"),
    ] {
        assert!(sandbox.ok(command).stderr.contains(note), "{command}");
    }
}

#[test]
fn usual_spellings_mean_the_same() {
    let sandbox = Sandbox::new();
    for (plain, spelt) in [
        (
            "maze --region 9x9 --size 80 --fg red",
            "maze --region 9 --size 80px --fg 'rgb(255, 0, 0)'",
        ),
        (
            "maze --paper letter --dpi 30",
            "maze --paper 'US Letter' --dpi 30",
        ),
        (
            "maze --paper 4x6in --dpi 30",
            "maze --paper '4\"x6\"' --dpi 30",
        ),
        ("fractal -n 10", "fractal --iterations 1e1"),
    ] {
        sandbox.ok(&format!("{plain} -o plain.png"));
        sandbox.ok(&format!("{spelt} -o -spelt.png"));
        assert_eq!(
            sandbox.read("plain.png"),
            sandbox.read("-spelt.png"),
            "{spelt}"
        );
    }
}

#[test]
fn a_background_that_shading_hides_is_noted() {
    let sandbox = Sandbox::new();
    let line = "maze --region 9x9 --shade level --bg black";
    assert!(sandbox.ok(line).stderr.contains("covers the background"));
    assert!(
        !sandbox
            .ok(&format!("{line} --paper A6"))
            .stderr
            .contains("covers the background")
    );
}
