//! `gridreel life --period`, and `Life::period`.

use gridreel::{ErrorKind, Life};

use crate::common::{Sandbox, WHITE};

#[test]
fn the_known_patterns_have_their_known_periods() {
    let sandbox = Sandbox::new();
    for (patterns, found) in [
        ("block beehive loaf boat", "a still life\n"),
        ("blinker toad beacon", "an oscillator of period 2\n"),
        ("pulsar", "an oscillator of period 3\n"),
        ("figure-eight galaxy", "an oscillator of period 8\n"),
        (
            "pentadecathlon xp15_4r4z4r4",
            "an oscillator of period 15\n",
        ),
        (
            "glider",
            "a spaceship of period 4, which moves 1 right and 1 down each time, at c/4\n",
        ),
        (
            "lwss mwss hwss",
            "period 4, which moves 2 right each time, at c/2\n",
        ),
        ("loafer", "period 7, which moves 1 left each time, at c/7\n"),
        (
            "copperhead",
            "period 10, which moves 1 up each time, at c/10\n",
        ),
        (
            "gosper-gun",
            "a gun of period 30, which adds 5 cells each time",
        ),
        ("simkin-gun", "a gun of period 120,"),
        ("pi-heptomino", "an oscillator of period 2, by step 256\n"),
    ] {
        for pattern in patterns.split(' ') {
            let notes = sandbox
                .ok(&format!("life {pattern} --period --count"))
                .stderr;
            assert!(notes.contains(found), "{pattern}: {notes}");
        }
    }
    assert!(
        sandbox
            .ok("life 2B$2A! --rule /2/3 --period --count")
            .stderr
            .contains("period 1, which moves 1 down each time, at c\n")
    );
    assert!(
        sandbox
            .ok("life glider --rule Life:T8,8 --period --count")
            .stderr
            .contains("an oscillator of period 32\n")
    );
}

#[test]
fn a_loop_goes_on_as_the_pattern_does_and_keeps_off_the_edges() {
    let sandbox = Sandbox::new();
    for (pattern, period) in [
        ("glider", 4),
        ("loafer --trails", 7),
        ("pulsar", 3),
        ("gosper-gun --trails --region 70x60+0+0", 30),
    ] {
        sandbox.ok(&format!("life {pattern} --period --scale 7 -o a.gif"));
        let frames = sandbox.gif("a.gif").frames;
        assert_eq!(frames.len(), period, "{pattern}");
        sandbox.ok(&format!(
            "life {pattern} --period --from {} --scale 7 -o b.gif",
            16 * period
        ));
        let later = sandbox.gif("b.gif").frames;
        assert!(
            frames.iter().all(|frame| later.contains(frame)),
            "{pattern}"
        );
        let is_clear = |frame: &image::RgbaImage| {
            let is_inside =
                |x, y| (7..frame.width() - 7).contains(&x) && (7..frame.height() - 7).contains(&y);
            frame
                .enumerate_pixels()
                .all(|(x, y, pixel)| is_inside(x, y) || pixel.0 == WHITE)
        };
        assert_eq!(
            frames.iter().all(is_clear),
            !pattern.contains("gun"),
            "{pattern}"
        );
    }
}

#[test]
fn the_view_moves_with_a_ship_by_parts_of_a_cell() {
    let sandbox = Sandbox::new();
    sandbox.ok("life glider --period --scale 8 -o a.gif");
    let left_edge = |frame: &image::RgbaImage| {
        frame
            .enumerate_pixels()
            .filter(|it| it.2.0 != WHITE)
            .map(|it| it.0)
            .min()
            .unwrap()
            % 8
    };
    assert_eq!(
        sandbox
            .gif("a.gif")
            .frames
            .iter()
            .map(left_edge)
            .collect::<Vec<_>>(),
        [0, 6, 4, 2]
    );
}

#[test]
fn what_has_no_loop_is_refused() {
    for (options, status, mention) in [
        ("r-pentomino -n 3000", 1, "no oscillator"),
        ("infinite-growth -n 3000", 1, "no oscillator"),
        ("diehard", 1, "gone at step 130"),
        ("glider --every 3", 2, "seam"),
        ("glider --follow", 2, "--follow"),
        ("glider-3d", 2, "2 dimensions"),
    ] {
        Sandbox::new().fails(&format!("life {options} --period"), status, &[mention]);
    }
}

#[test]
fn the_library_gives_the_period_as_numbers() {
    for (name, length, shift, growth) in [
        ("block", 1, [0, 0], 0),
        ("pulsar", 3, [0, 0], 0),
        ("copperhead", 10, [0, -1], 0),
        ("gosper-gun", 30, [0, 0], 5),
    ] {
        let period = Life::builtin(name).unwrap().period(..).unwrap();
        let found = (period.length, period.shift, period.growth);
        assert_eq!(found, (length, shift, growth), "{name}");
    }
}

#[test]
fn the_library_searches_only_the_steps_that_it_is_given() {
    let pulsar = Life::builtin("pulsar").unwrap();
    assert_eq!(pulsar.period(100..).unwrap().start, 100);
    assert_eq!(pulsar.period(..=3).unwrap().length, 3);
    assert_eq!(pulsar.period(..3).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(pulsar.period(..0).unwrap_err().kind(), ErrorKind::Parameter);
}

#[test]
fn the_library_draws_the_same_loop_as_the_program() {
    let sandbox = Sandbox::new();
    for name in ["glider", "gosper-gun"] {
        sandbox.ok(&format!("life {name} --period --scale 4 -o program.gif"));
        let animation = Life::builtin(name).unwrap().period_animation(..).unwrap();
        let output = gridreel::Output::new().scale(4);
        output.save(animation, sandbox.path("library.gif")).unwrap();
        assert!(sandbox.read("library.gif") == sandbox.read("program.gif"));
    }
}
