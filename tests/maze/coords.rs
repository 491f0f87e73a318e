use gridreel::coords::{Fraction, Square, System};
use gridreel::{ErrorKind, Region};

fn scale(scale: u32) -> System {
    System::with_scale(scale).unwrap()
}

fn fraction(numerator: i128, denominator: i128) -> Fraction {
    Fraction::new(numerator, denominator).unwrap()
}

#[test]
fn offsets_and_worked_values_are_as_published() {
    let offsets = |system: System| -> Vec<i128> {
        (0..8)
            .map(|level| -system.region(Square::new(level, 0, 0)).unwrap().x())
            .collect()
    };
    assert_eq!(offsets(System::PLAIN), [0; 8]);
    assert_eq!(offsets(System::ALTERNATING), [0, 1, 1, 5, 5, 21, 21, 85]);
    assert_eq!(offsets(scale(4)), [0, 2, 6, 38, 102, 614, 1638, 9830]);
    assert_eq!(offsets(scale(5)), [0, 2, 12, 62, 312, 1562, 7812, 39062]);
    for (system, first, second, levels) in [
        (scale(2), "1/5,-3", "2/2,-2", [8, 42]),
        (scale(3), "1/3,-2", "2/1,-1", [5, 26]),
        (scale(4), "1/3,-2", "2/1,-1", [4, 21]),
        (scale(5), "1/2,-1", "2/0,0", [3, 18]),
    ] {
        assert_eq!(
            [1, 2].map(|level| system.at(level, 10, -7).unwrap().to_string()),
            [first, second]
        );
        let regions = ["100x100", "1000000000001x1000000000001+0+0"];
        assert_eq!(
            regions.map(|region| system.containing(region.parse().unwrap()).unwrap().level),
            levels
        );
    }
}

#[test]
fn squares_nest_exactly_at_every_level() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let system = if random.u8(..5) == 0 {
            System::PLAIN
        } else {
            scale(random.u32(2..8))
        };
        let (k, level) = (i128::from(system.scale()), random.i32(-8..20));
        let mut point = || {
            fraction(
                random.i128(-(1 << 70)..1 << 70) >> random.u32(..70),
                random.i128(1..50),
            )
        };
        let (x, y) = (point(), point());
        let square = system.at(level, x, y).unwrap();
        // Everything is counted in the smallest unit, where it is whole.
        let units = |value: Fraction| value.numerator() * (k.pow(9) / value.denominator());
        let corner = |square| {
            system
                .corner(square)
                .map(|(x, y)| (units(x), units(y)))
                .unwrap()
        };
        let ((left, top), side) = (corner(square), units(system.size(level).unwrap()));
        for (start, point) in [(left, x), (top, y)] {
            assert!(
                (start..start + side)
                    .contains(&(point.numerator() * k.pow(9)).div_euclid(point.denominator()))
            );
        }
        assert_eq!(system.parent(square), system.at(level + 1, x, y).unwrap());
        assert_eq!(system.children(square).unwrap().count() as i128, k * k);
        for (child, place) in system.children(square).unwrap().zip(0..) {
            assert_eq!(system.parent(child), square);
            assert_eq!(
                corner(child),
                (left + place % k * side / k, top + place / k * side / k)
            );
        }
    }
}

#[test]
fn the_containing_square_is_the_smallest() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..1000 {
        let system = scale(random.u32(2..7));
        let mut number = || random.i128(-(1 << 100)..1 << 100) >> random.u32(..101);
        let region = Region::new(
            number(),
            number(),
            number().unsigned_abs() + 1,
            number().unsigned_abs() + 1,
        )
        .unwrap();
        let holds = |square| system.region(square).unwrap().intersection(region) == Some(region);
        let square = system.containing(region).unwrap();
        assert!(holds(square));
        assert!(square.level == 0 || !system.children(square).unwrap().any(holds));
    }
    assert_eq!(System::PLAIN.containing("2x1-1+5".parse().unwrap()), None);
    assert_eq!(
        System::PLAIN.containing("3x3+4+4".parse().unwrap()),
        Some(Square::new(2, 1, 1))
    );
    assert!(
        System::ALTERNATING
            .containing("1e36x1e36+1e36-1e36".parse().unwrap())
            .is_some()
    );
}

#[test]
fn extremes_are_errors_and_never_panics() {
    let system = System::ALTERNATING;
    assert_eq!(
        system.corner(Square::new(-1, 0, 1)).unwrap(),
        (0.into(), fraction(1, 2))
    );
    for level in [i32::MIN, -127, 127, i32::MAX] {
        assert_eq!(system.size(level).unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(system.at(level, 0, 0).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert!(system.corner(Square::new(100, i128::MAX, 0)).is_err());
    assert!(system.children(Square::new(0, i128::MAX, 0)).is_err());
    assert_eq!(
        system.parent(Square::new(0, i128::MAX, i128::MIN)),
        Square::new(1, 1 << 126, -1 << 126)
    );
    assert_eq!(
        system.region(Square::new(-1, 0, 0)).unwrap_err().kind(),
        ErrorKind::Parameter
    );
    assert!(System::with_scale(1).is_err() && Fraction::new(1, 0).is_err());
    assert_eq!(
        " 3/(-1, 2e3) ".parse::<Square>().unwrap(),
        Square::new(3, -1, 2000)
    );
    assert!(
        ["3", "3/1", "3/1,2,3", "x/1,2", "1e20/0,0"]
            .iter()
            .all(|text| text.parse::<Square>().is_err())
    );
}
