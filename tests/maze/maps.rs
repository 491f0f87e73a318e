//! Maps that have a scale of their own.

#![cfg(feature = "cli")]

use std::collections::HashSet;

use crate::common::Sandbox;

#[test]
fn the_scale_gives_the_size() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --region 102400x51200 --map-scale 1024 -o scaled.png");
    sandbox.ok("maze --region 102400x51200 --size 100 -o sized.png");
    assert_eq!(sandbox.png("scaled.png").dimensions(), (100, 50));
    assert!(sandbox.png("scaled.png") == sandbox.png("sized.png"));
}

#[test]
fn a_map_is_never_flat_without_a_note() {
    let sandbox = Sandbox::new();
    for options in [
        "--region 1e6 --size 200",
        "--region 1e9 --paper A6 --dpi 40",
    ] {
        sandbox.ok(&format!("maze --map-scale 8 {options} -o map.png"));
        assert!(
            sandbox
                .png("map.png")
                .pixels()
                .collect::<HashSet<_>>()
                .len()
                > 8,
            "{options}"
        );
    }
    assert!(
        sandbox
            .ok("maze --map-scale 8 -o map.png")
            .stderr
            .contains("few colours")
    );
}

#[test]
fn what_a_map_would_hide_is_refused() {
    let sandbox = Sandbox::new();
    for (options, mention) in [
        ("--solve", "--puzzle"),
        ("--puzzles 2", "--puzzle"),
        ("--to-region 9x9", "--to-region"),
    ] {
        sandbox.fails(
            &format!("maze --map-scale 8 {options} -o map.pdf"),
            2,
            &["--map-scale", mention],
        );
    }
    sandbox.fails(
        "maze --map-scale 8 -o map.txt",
        2,
        &["--map-scale", "no effect"],
    );
    sandbox.fails("maze --map-scale 0 -o map.png", 2, &["from 1 to 1e30"]);
}

#[test]
fn the_library_draws_the_same_map_as_the_program() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --seed 7 --region 102400x51200+0+0 --map-scale 1024 -o map.png");
    let maze = gridreel::Maze::new(7);
    let region = "102400x51200+0+0".parse().unwrap();
    let map = maze.map(region, 1024).unwrap();
    assert!(gridreel::Output::new().to_image(&map).unwrap() == sandbox.png("map.png"));
    assert!(maze.map(region, 0).is_err());
}
