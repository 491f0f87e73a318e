//! The zoom that loops.

use gridreel::{Animation, ErrorKind, Fractal, Output};
use image::RgbaImage;

use crate::pictures::drawn;

fn mean(levels: impl ExactSizeIterator<Item = u8>) -> f64 {
    let count = levels.len() as f64;
    levels.map(f64::from).sum::<f64>() / count
}

fn change(one: &RgbaImage, other: &RgbaImage) -> f64 {
    mean(
        one.iter()
            .zip(other.iter())
            .map(|(one, other)| one.abs_diff(*other)),
    )
}

fn shift_in_brightness(one: &RgbaImage, other: &RgbaImage) -> f64 {
    (mean(one.iter().copied()) - mean(other.iter().copied())).abs()
}

fn books() -> impl Iterator<Item = (&'static str, Fractal)> {
    let names = "medallion lace frost quilt fern noise carpet vicsek chair thue-morse squiral \
                 pascal rug"
        .split(' ');
    names
        .map(|name| (name, Fractal::builtin(name).unwrap()))
        .chain([("random", Fractal::random(3))])
}

fn frame(lap: &Animation, index: usize) -> RgbaImage {
    drawn(&lap.frame(index).unwrap(), Output::new().size(120, 120))
}

#[test]
fn a_lap_ends_on_the_picture_that_it_began_with() {
    const FRAMES: usize = 100_000;
    for (name, fractal) in books() {
        let lap = fractal.zoom_loop(FRAMES).unwrap();
        let seam = change(&frame(&lap, FRAMES - 1), &frame(&lap, 0));
        assert!(seam < 0.5, "{name}: {seam}");
    }
}

#[test]
fn the_step_from_the_last_frame_to_the_first_is_like_the_others() {
    const FRAMES: usize = 24;
    for (name, fractal) in books() {
        // These have flat parts, which fill more of every view than of the first, so the steps
        // beside it change most.
        let slack = if ["medallion", "fern", "carpet", "pascal"].contains(&name) {
            1.25
        } else {
            1.0
        };
        let lap = fractal.zoom_loop(FRAMES).unwrap();
        let frames: Vec<_> = (0..FRAMES).map(|at| frame(&lap, at)).collect();
        for measure in [change, shift_in_brightness] {
            let steps = frames.windows(2).map(|pair| measure(&pair[0], &pair[1]));
            let (seam, most) = (
                measure(&frames[FRAMES - 1], &frames[0]),
                steps.fold(0.0, f64::max),
            );
            assert!(
                seam <= slack * most,
                "{name}: {seam} at the seam, and at most {most} elsewhere"
            );
        }
        let least = frames
            .windows(2)
            .map(|pair| change(&pair[0], &pair[1]))
            .fold(f64::MAX, f64::min);
        assert!(
            least > change(&frames[FRAMES - 1], &frames[0]) / 3.0,
            "{name} stalls"
        );
    }
}

#[test]
fn a_book_with_nothing_to_zoom_into_is_refused() {
    let solid: Fractal = "# => ##/##\n. => ../..".parse().unwrap();
    assert_eq!(solid.zoom_loop(10).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(
        Fractal::builtin("carpet")
            .unwrap()
            .zoom_loop(0)
            .unwrap_err()
            .kind(),
        ErrorKind::Parameter
    );
}

#[cfg(feature = "cli")]
#[test]
fn a_lap_takes_its_frames_from_the_time() {
    let sandbox = crate::common::Sandbox::new();
    sandbox.ok("fractal vicsek --zoom-loop --size 30");
    let usual = sandbox.gif("output/fractal-zoom.gif");
    assert_eq!((usual.delays, usual.plays), (vec![4; 50], 0));
    sandbox.ok("fractal carpet --zoom-loop --size 30 --duration 1s --fps 20 -o a.gif");
    assert_eq!(sandbox.gif("a.gif").delays, [5; 20]);
    sandbox.fails("fractal --zoom-loop -n 5", 2, &["--zoom-loop", "-n"]);
    sandbox.fails(
        "fractal --zoom-loop --hold 1s",
        2,
        &["--zoom-loop", "--hold"],
    );
    assert_eq!(
        Fractal::builtin("vicsek")
            .unwrap()
            .zoom_loop(None)
            .unwrap()
            .frame_count(),
        50
    );
}
