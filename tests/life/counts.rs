//! Counts that others have published.

use gridreel::Life;

fn count(life: &Life, step: u64) -> String {
    life.count(step).unwrap().to_string()
}

#[test]
fn the_puzzles_example_in_many_dimensions() {
    let counts = [
        (3, 112),
        (4, 848),
        (5, 5760),
        (6, 35936),
        (8, 900_288),
        (10, 20_251_648),
        (15, 39_814_275_072u64),
    ];
    for (dims, expected) in counts {
        assert_eq!(
            count(&Life::builtin("cubes").unwrap().dims(dims), 6),
            expected.to_string(),
            "{dims}"
        );
    }
}

#[test]
fn famous_patterns_end_as_they_should() {
    for (name, step, expected) in [
        ("R-pentomino", 1103, "116"),
        ("acorn", 5206, "633"),
        ("diehard", 129, "2"),
        ("diehard", 130, "0"),
        ("Gosper's gun", 1000, "213"),
        ("rabbits", 17_331, "1744"),
        ("glider-3d", 401, "10"),
    ] {
        assert_eq!(
            count(&Life::builtin(name).unwrap(), step),
            expected,
            "{name}"
        );
    }
}

#[test]
fn counts_pass_128_bits() {
    // Under B1/S0, a lone cell fills the cube around it.
    let life = "#"
        .parse::<Life>()
        .unwrap()
        .rule("B1/S0")
        .unwrap()
        .dims(100);
    assert_eq!(
        count(&life, 1),
        "515377520732011331036461129765621272702107522001"
    );
}

#[test]
fn a_world_that_has_settled_skips_to_the_last_step() {
    let blinker: Life = "3o!".parse().unwrap();
    assert_eq!(
        blinker.picture(1_000_000_000).unwrap().to_text().unwrap(),
        "###\n"
    );
    assert_eq!(
        blinker.picture(999_999_999).unwrap().to_text().unwrap(),
        "#\n#\n#\n"
    );
    for dims in [3, 50] {
        assert_eq!(
            count(&"#".parse::<Life>().unwrap().dims(dims), 1_000_000_000),
            "0"
        );
    }
}

#[test]
fn cells_far_apart_cost_no_more_than_cells_close_together() {
    let far = 10i64.pow(18) - 5;
    let glider = |at: i64| {
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
            .map(|(x, y)| format!("{} {}\n", x + at, y - at))
            .concat()
    };
    let life: Life = [-far, 0, far].map(glider).concat().parse().unwrap();
    assert_eq!(count(&life, 100), "15");
    assert_eq!(count(&life.clone().dims(4), 6), (3 * 848).to_string());
    assert_eq!(count(&life.dims(10), 6), (3 * 20_251_648).to_string());
}
