//! Delays, loops and the choice of frames.

use crate::common::{Gif, Sandbox};

fn gif(options: &str) -> (Gif, String) {
    let sandbox = Sandbox::new();
    let notes = sandbox
        .ok(&format!("fractal noise --size 27 {options} -o a.gif"))
        .stderr;
    (sandbox.gif("a.gif"), notes)
}

/// Which of the first steps each frame shows.
fn steps(options: &str) -> Vec<usize> {
    let all = gif("-n 9").0.frames;
    gif(options)
        .0
        .frames
        .iter()
        .map(|frame| all.iter().position(|step| step == frame).unwrap())
        .collect()
}

#[test]
fn delays_round_the_running_time() {
    assert_eq!(gif("-n 2 --delay 0.5s --hold 2s").0.delays, [50, 50, 200]);
    assert_eq!(gif("-n 2 --fps 30").0.delays, [3, 4, 3]);
    assert_eq!(gif("-n 29 --fps 30").0.delays.iter().sum::<u16>(), 100);
    assert_eq!(gif("-n 0 --delay 1ms").0.delays, [2]);
    assert_eq!(gif("-n 0 --delay 1000s").0.delays, [50_000, 50_000]);
}

#[test]
fn above_fifty_a_second_frames_are_dropped_with_a_note() {
    let (fast, notes) = gif("-n 99 --fps 200");
    assert!(fast.delays.iter().all(|&delay| delay >= 2) && notes.contains("dropped"));
    assert_eq!(fast.delays.iter().sum::<u16>(), 50);
    assert_eq!(fast.frames.last(), gif("-n 99").0.frames.last());
    assert_eq!(gif("-n 59 --fps 60").0.delays, [2; 50]);
}

#[test]
fn a_duration_drops_steps_or_shows_them_longer() {
    assert_eq!(gif("-n 3 --duration 2s").0.delays, [50; 4]);
    assert_eq!(steps("-n 9 --duration 400ms"), [0, 3, 6, 9]);
    for options in [
        "-n 99",
        "-n 99 --hold 1s",
        "-n 99 --bounce",
        "-n 5 --bounce --hold 0.5s",
        "-n 0",
        "-n 0 --hold 1s",
        "-n 150 --fps 60",
    ] {
        assert_eq!(
            gif(&format!("{options} --duration 2s"))
                .0
                .delays
                .iter()
                .sum::<u16>(),
            200,
            "{options}"
        );
    }
}

#[test]
fn strides_and_bounces_choose_their_frames() {
    assert_eq!(steps("-n 9 --from 2 --every 3"), [2, 5, 8, 9]);
    assert_eq!(steps("-n 3 --bounce"), [0, 1, 2, 3, 2, 1]);
    assert_eq!(steps("-n 3 --bounce --loop 1"), [0, 1, 2, 3, 2, 1, 0]);
    assert_eq!(steps("-n 0 --bounce"), [0]);
}

#[test]
fn the_loop_count_is_total_plays() {
    for plays in [0, 1, 2, 65_536] {
        assert_eq!(gif(&format!("-n 1 --loop {plays}")).0.plays, plays);
    }
    let sandbox = Sandbox::new();
    sandbox.fails("fractal --loop 65537", 1, &["65,536"]);
    sandbox.fails("fractal --delay 10", 2, &["unit"]);
    sandbox.fails("fractal --delay 0s", 2, &["--delay"]);
    sandbox.fails("fractal --hold 3s --duration 2s", 2, &["--hold"]);
}

#[test]
fn long_and_flashing_animations_get_a_note() {
    assert!(gif("-n 2 --delay 30s").1.contains("--duration"));
    let sandbox = Sandbox::new();
    sandbox.write("blink.txt", "# => ../..\n. => ##/##\n");
    assert!(
        sandbox
            .ok("fractal blink.txt -n 1 -o a.gif")
            .stderr
            .contains("--every 2")
    );
    assert!(
        !sandbox
            .ok("fractal blink.txt -n 9 --delay 200ms -o a.gif")
            .stderr
            .contains("flashes")
    );
    assert!(
        !sandbox
            .ok("fractal blink.txt -n 8 --every 2 -o a.gif")
            .stderr
            .contains("flashes")
    );
}

#[test]
fn a_solution_keeps_its_pause_at_any_delay() {
    let sandbox = Sandbox::new();
    for (options, last) in [
        ("--delay 50ms", 200),
        ("--hold 1s", 100),
        ("--duration 3s", 100),
    ] {
        sandbox.ok(&format!("maze --region 6x4 --solve {options} -o a.gif"));
        assert_eq!(sandbox.gif("a.gif").delays.last(), Some(&last), "{options}");
    }
}
