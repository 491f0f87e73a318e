//! Shards, and runs over a pyramid that is already there.

use std::collections::BTreeMap;
use std::fs;

use crate::common::{Sandbox, sha256};

const MAZE: &str = "maze --region 430x40 -o a.dzi";

fn hashes(sandbox: &Sandbox) -> BTreeMap<String, String> {
    sandbox
        .files()
        .into_iter()
        .map(|name| (name.clone(), sha256(sandbox.read(&name))))
        .collect()
}

fn fresh(command: &str) -> BTreeMap<String, String> {
    let sandbox = Sandbox::new();
    sandbox.ok(command);
    hashes(&sandbox)
}

#[test]
fn shards_that_run_at_once_give_the_files_of_one_run() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for share in 1..=4 {
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.ok(&format!("{MAZE} --shard {share}/4 --threads {share}")));
        }
    });
    assert_eq!(hashes(&sandbox), fresh(MAZE));
}

#[test]
fn shards_that_never_meet_write_each_tile_once() {
    let shares: Vec<_> = (1..=3)
        .map(|share| fresh(&format!("{MAZE} --shard {share}/3")))
        .collect();
    let tiles = |files: &BTreeMap<String, String>| {
        files.keys().filter(|name| name.ends_with(".png")).count()
    };
    let whole = fresh(MAZE);
    assert!(shares.iter().all(|share| tiles(share) > tiles(&whole) / 4));
    assert_eq!(shares.iter().map(tiles).sum::<usize>(), tiles(&whole));
    assert_eq!(
        shares.into_iter().flatten().collect::<BTreeMap<_, _>>(),
        whole
    );
}

#[test]
fn a_rerun_writes_only_what_is_missing_or_cut_short() {
    let sandbox = Sandbox::new();
    sandbox.ok(MAZE);
    let whole = hashes(&sandbox);
    let written = || {
        fs::metadata(sandbox.path("a_files/13/1_0.png"))
            .unwrap()
            .modified()
            .unwrap()
    };
    let first = written();
    fs::remove_file(sandbox.path("a.dzi")).unwrap();
    fs::remove_dir_all(sandbox.path("a_files/0")).unwrap();
    fs::rename(
        sandbox.path("a_files/11/1_0.png"),
        sandbox.path("a_files/11/1_0.png.tmp"),
    )
    .unwrap();
    sandbox.write(
        "a_files/13/0_0.png",
        &sandbox.read("a_files/13/0_0.png")[..99],
    );
    let (said, tiles) = (
        sandbox
            .ok(&format!("{MAZE} --threads 1 --no-clobber"))
            .stderr,
        whole.len() - 2,
    );
    assert!(
        said.contains(&format!("kept {} of {tiles} tiles", tiles - 3)),
        "{said}"
    );
    assert_eq!((hashes(&sandbox), written()), (whole, first));
}

#[test]
fn other_options_replace_our_tiles_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.ok(MAZE);
    for other in [
        "maze --region 430x40 --seed 1 -o a.dzi",
        "maze --region 30x30 --fg red -o a.dzi",
    ] {
        let mut expected = fresh(other);
        for name in [
            "a_files/notes.txt",
            "a_files/13/mine.png",
            "a_files/old/0_0.png",
        ] {
            sandbox.write(name, "mine");
            expected.insert(name.into(), sha256("mine"));
        }
        sandbox.ok(other);
        assert_eq!(hashes(&sandbox), expected);
    }
}

#[test]
fn a_changed_input_of_the_same_name_starts_afresh() {
    let sandbox = Sandbox::new();
    for grid in ["#.\n.#\n", ".#\n#.\n"] {
        sandbox.write("grid.txt", grid);
        sandbox.ok("frames grid.txt --scale 1 -o a.dzi -o a.png");
        assert_eq!(sandbox.png("a_files/1/0_0.png"), sandbox.png("a.png"));
    }
}

#[test]
fn tiles_that_are_not_ours_to_replace_are_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("theirs_files/3/0_0.png", "theirs");
    sandbox.fails("maze -o theirs.dzi", 1, &["theirs_files", "did not make"]);

    sandbox.write("plain_files", "a file");
    sandbox.fails("maze -o plain.dzi", 1, &["plain_files", "move it"]);

    sandbox.ok("maze -o a.dzi --shard 1/2");
    let before = hashes(&sandbox);
    sandbox.fails(
        "maze --seed 1 -o a.dzi --shard 2/2",
        1,
        &["a_files", "other options"],
    );
    let tile = before
        .keys()
        .find(|name| name.starts_with("a_files/10/"))
        .unwrap();
    sandbox.fails(&format!("frames {tile} -o a.dzi"), 1, &["inputs"]);
    assert_eq!(hashes(&sandbox), before);
}

#[test]
fn the_order_of_the_inputs_counts_and_their_place_does_not() {
    let sandbox = Sandbox::new();
    for (name, grid) in [
        ("a/x.txt", "#.\n.#\n"),
        ("b/x.txt", ".#\n#.\n"),
        ("copy/y.txt", "#.\n.#\n"),
    ] {
        sandbox.write(name, grid);
    }
    let is_kept = |inputs: &str| {
        let said = sandbox
            .ok(&format!(
                "frames {inputs} --no-sort --scale 1 -o p.dzi -o p.png"
            ))
            .stderr;
        assert_eq!(
            sandbox.png("p_files/1/0_0.png"),
            sandbox.png("p.png"),
            "{inputs}"
        );
        said.contains("kept")
    };
    assert!(!is_kept("a/x.txt b/x.txt"));
    assert!(!is_kept("b/x.txt a/x.txt"));
    assert!(is_kept("b copy/y.txt"));
}

#[test]
fn a_drawn_name_of_a_file_counts() {
    let sandbox = Sandbox::new();
    sandbox.ok("fractal -n 1 -o a.png -o b.png -o c.png");
    sandbox.ok("frames a.png b.png --caption -o p.dzi");
    assert!(
        sandbox
            .ok("frames a.png c.png --caption -o p.dzi")
            .stderr
            .contains("removed")
    );
}

#[test]
fn the_spelling_of_a_value_does_not_count() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --fg red --region 30x30+1000+0 --seed 7 -o a.dzi --shard 1/2");
    sandbox.ok("maze --seed 007 --region 30+1e3+0 --fg RED -o a.dzi --shard 2/2");
    let said = sandbox
        .ok("maze --fg #f00 --region 30x30+10^3+0 --seed 7 -o a.dzi")
        .stderr;
    assert!(said.contains("kept 13 of 13"), "{said}");

    sandbox.ok("fractal -n 1 -o dot.png");
    sandbox.ok("life glider --rule B36/S23 --sprite #=dot.png -o b.dzi --shard 1/2");
    sandbox.ok("life GLIDER --rule 23/36 --sprite #=./dot.png -o b.dzi --shard 2/2");
    sandbox.fails(
        "life glider --rule B3/S23 --sprite #=dot.png -o b.dzi --shard 2/2",
        1,
        &["other options"],
    );
    sandbox.ok("life glider --dims 3 --rule B3/S2,10 -o c.dzi");
    assert!(
        sandbox
            .ok("life glider --dims 3 --rule B3/S2,11 -o c.dzi")
            .stderr
            .contains("removed")
    );
}

#[test]
fn a_pyramid_of_another_version_or_a_random_seed_starts_afresh() {
    let sandbox = Sandbox::new();
    sandbox.ok(MAZE);
    let label = String::from_utf8(sandbox.read("a_files/gridreel.txt")).unwrap();
    sandbox.write(
        "a_files/gridreel.txt",
        label.replace(env!("CARGO_PKG_VERSION"), "0.1.0"),
    );
    sandbox.write("a_files/13/0_0.png", sandbox.read("a_files/13/1_0.png"));
    sandbox.ok(MAZE);
    assert_eq!(hashes(&sandbox), fresh(MAZE));

    for _ in 0..2 {
        assert!(
            sandbox
                .ok("fractal random --seed random -n 3 -o a.dzi")
                .stderr
                .contains("removed")
        );
    }
}
