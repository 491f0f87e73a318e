//! Steps that are too large to exist.

use fastrand::Rng;
use gridreel::{ErrorKind, Filter, Fractal, Output, Region};

use crate::common::as_text;
use crate::naive::{Book, random_book, spell};
use crate::pictures::drawn;

const GLIDER: &str = ".#./..#/###";

#[test]
fn windows_and_samples_of_far_steps_equal_the_reference() {
    let mut random = Rng::with_seed(5);
    let book = random_book(&mut random);
    let (fractal, naive) = (book.parse::<Fractal>().unwrap(), Book::new(&book));
    for step in [149, 150, 151, 198] {
        let (picture, sides) = (fractal.picture(step as u64).unwrap(), naive.sides(3, step));
        let side = sides[step];
        for (x, y) in [
            (0, 0),
            (side - 80, side - 60),
            (random.u128(..side - 80), random.u128(..side - 60)),
        ] {
            let window = picture
                .crop(Region::new(x as i128, y as i128, 80, 60).unwrap())
                .unwrap();
            assert_eq!(
                window.to_text().unwrap(),
                spell(&naive.window(GLIDER, &sides, x, y, 80, 60), "\n")
            );
        }
        let whole = as_text(&drawn(&picture, Output::new().size(1000, 1000)));
        for (x, y) in (0..40).map(|_| (random.u128(..1000), random.u128(..1000))) {
            let cell = naive.window(
                GLIDER,
                &sides,
                (2 * x + 1) * side / 2000,
                (2 * y + 1) * side / 2000,
                1,
                1,
            )[0][0];
            assert_eq!(whole.as_bytes()[(y * 1001 + x) as usize], cell);
        }
    }
}

#[test]
fn far_shading_adds_up_to_the_exact_count() {
    for (name, step) in [
        ("medallion", 150),
        ("noise", 197),
        ("fern", 61),
        ("carpet", 8),
    ] {
        let fractal = Fractal::builtin(name).unwrap();
        let picture = fractal.picture(step).unwrap();
        let shaded = drawn(&picture, Output::new().size(100, 100).filter(Filter::Area));
        let mean = shaded
            .pixels()
            .map(|pixel| f64::from(255 - pixel[0]))
            .sum::<f64>()
            / 1e4;
        let exact = 255.0 * fractal.count(step).unwrap().to_f64()
            / (picture.region().width() as f64).powi(2);
        assert!((mean - exact).abs() < 0.6, "{name}: {mean} for {exact}");
    }
}

#[test]
fn counts_stay_exact_up_to_their_limit() {
    let carpet = Fractal::builtin("carpet").unwrap();
    assert_eq!(carpet.count(42).unwrap().to_u128(), Some(8u128.pow(42)));
    let last_digits = (0..100_000).fold(1u64, |power, _| power * 8 % 1_000_000_000);
    assert!(
        carpet
            .count(100_000)
            .unwrap()
            .to_string()
            .ends_with(&format!("{last_digits:09}"))
    );
    assert_eq!(carpet.count(100_001).unwrap_err().kind(), ErrorKind::Limit);
    for step in [199, 100_000, u64::MAX] {
        assert!(
            Fractal::builtin("lace")
                .unwrap()
                .picture(step)
                .unwrap_err()
                .to_string()
                .contains("draw step 198")
        );
    }
}

#[test]
fn a_deep_window_across_a_border_is_cut_alike_at_the_first_steps() {
    let fractal = Fractal::builtin("noise").unwrap().start("#./.#").unwrap();
    let animation = fractal.animation(150).unwrap();
    let middle = animation.region().width() as i128 / 2;
    let first = animation
        .crop(Region::new(middle - 1, middle - 2, 4, 4).unwrap())
        .unwrap();
    let mut gif = Vec::new();
    Output::new()
        .scale(1)
        .write(&first, gridreel::Format::Gif, &mut gif)
        .unwrap();
    assert_eq!(
        as_text(&crate::common::decode_gif(&gif).frames[0]),
        "#...\n#...\n.###\n.###\n"
    );
}

#[test]
fn sparse_and_thin_pictures_shade_rightly_or_are_refused() {
    let area = || Output::new().size(9, 9).filter(Filter::Area);
    let vicsek = Fractal::builtin("vicsek").unwrap();
    let faint = as_text(&drawn(&vicsek.picture(66).unwrap(), area()));
    assert_eq!(
        faint.replace('?', "#"),
        vicsek.picture(2).unwrap().to_text().unwrap()
    );

    let top_row = |step: u32| {
        let carpet = Fractal::builtin("carpet")
            .unwrap()
            .picture(step.into())
            .unwrap();
        carpet
            .crop(Region::new(0, 0, 3u128.pow(step), 1).unwrap())
            .unwrap()
    };
    assert_eq!(as_text(&drawn(&top_row(20), area())), "#########\n");
    assert_eq!(
        area()
            .write(top_row(36), gridreel::Format::Png, Vec::new())
            .unwrap_err()
            .kind(),
        ErrorKind::Limit
    );
}
