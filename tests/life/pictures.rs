//! Pictures against the naive reference, cell by cell.

use gridreel::{ErrorKind, Life, LifeView, Region};

use crate::naive::{self, Cells};

/// Every plane that `all` reaches, as the program prints them.
fn slices<'a>(
    cells: &Cells,
    all: impl IntoIterator<Item = &'a [i32; 4]> + Clone,
    dims: u32,
) -> String {
    let places = naive::reach(all.clone(), 3)
        .flat_map(|w| naive::reach(all.clone(), 2).map(move |z| [z, w]));
    let places: Vec<[i32; 2]> = places.collect();
    let heading = |[z, w]: [i32; 2]| match dims {
        _ if places.len() == 1 => String::new(),
        3 => format!("z={z}\n"),
        _ => format!("z={z}, w={w}\n"),
    };
    let region = naive::bounds(all.clone());
    places
        .iter()
        .map(|&place| heading(place) + &naive::plane(cells, region, place))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn slices_match_in_one_box_and_stills_in_their_own() {
    for (dims, side, last) in [(2, 40, 30), (3, 6, 5), (4, 4, 3)] {
        let rows = naive::soup(dims.into(), side);
        let steps = naive::run(naive::from_rows(&rows), dims, last);
        let life = rows.parse::<Life>().unwrap().dims(dims as usize);
        let animation = life.animation(last as u64).unwrap();
        assert_eq!(animation.region(), naive::bounds(steps.iter().flatten()));
        for (step, cells) in steps.iter().enumerate() {
            assert_eq!(
                animation.frame(step).unwrap().to_text().unwrap(),
                slices(cells, steps.iter().flatten(), dims)
            );
            assert_eq!(
                life.picture(step as u64).unwrap().to_text().unwrap(),
                slices(cells, cells, dims)
            );
        }
    }
}

#[test]
fn printed_slices_read_back_in_and_run_on() {
    for dims in [3, 4, 5] {
        let life = Life::builtin("cubes")
            .unwrap()
            .dims(dims)
            .view(LifeView::Slices);
        let again: Life = life.picture(2).unwrap().to_text().unwrap().parse().unwrap();
        let text = |life: Life, step| {
            life.view(LifeView::Slices)
                .picture(step)
                .unwrap()
                .to_text()
                .unwrap()
        };
        assert_eq!(text(again, 2), text(life, 4), "{dims}");
    }
}

#[test]
fn a_slice_and_a_region_are_in_the_starts_coordinates() {
    let rows = naive::soup(7, 5);
    let cells = naive::run(naive::from_rows(&rows), 4, 3).pop().unwrap();
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let region = Region::new(
            rng.i128(-12..5),
            rng.i128(-12..5),
            rng.u128(1..20),
            rng.u128(1..20),
        )
        .unwrap();
        let place = [rng.i32(-4..=4), rng.i32(-4..=4)];
        let picture = rows
            .parse::<Life>()
            .unwrap()
            .dims(4)
            .slice(&place)
            .picture(3)
            .unwrap();
        assert_eq!(
            picture.crop(region).unwrap().to_text().unwrap(),
            naive::plane(&cells, region, place)
        );
    }
}

#[test]
fn following_keeps_a_glider_in_place() {
    let region = "7x7-2-2".parse().unwrap();
    for (life, period) in [
        (Life::builtin("glider"), 4),
        (
            Life::builtin("glider-3d").map(|life| life.view(LifeView::Voxels)),
            4,
        ),
    ] {
        let animation = life.unwrap().follow(true).animation(40).unwrap();
        let text = |step| animation.frame(step).unwrap().to_text().unwrap();
        assert!((period..=40).all(|step| text(step) == text(step - period)) && text(0) != text(1));
    }
    let cropped = |life: Life, step| {
        life.picture(step)
            .unwrap()
            .crop(region)
            .unwrap()
            .to_text()
            .unwrap()
    };
    let glider = Life::builtin("glider").unwrap();
    assert_eq!(
        cropped(glider.clone().follow(true), 400),
        cropped(glider, 0)
    );
}

#[test]
fn settings_that_clash_are_named() {
    let cubes = || Life::builtin("cubes").unwrap();
    for (life, kind, name) in [
        (cubes().dims(1), ErrorKind::Parameter, "Life::dims 1"),
        (cubes().dims(101), ErrorKind::Limit, "limit of 100"),
        (
            cubes().dims(4).view(LifeView::Voxels),
            ErrorKind::Parameter,
            "LifeView::Voxels",
        ),
        (
            cubes().view(LifeView::Density).slice(&[0]),
            ErrorKind::Parameter,
            "Life::slice",
        ),
        (
            cubes().dims(9).trails(true),
            ErrorKind::Parameter,
            "Life::trails",
        ),
        (cubes().slice(&[0, 0]), ErrorKind::Parameter, "Life::slice"),
        (
            cubes().dims(100).view(LifeView::Slices),
            ErrorKind::Limit,
            "slices",
        ),
        (
            cubes().dims(2).rule("B3/S9").unwrap(),
            ErrorKind::Parameter,
            "a cell has 8",
        ),
        (
            cubes().dims(3).rule("B3/S23:T9").unwrap(),
            ErrorKind::Parameter,
            "bounded",
        ),
        (
            Life::builtin("glider-3d")
                .unwrap()
                .dims(2)
                .rule("Life")
                .unwrap(),
            ErrorKind::Parameter,
            "raise Life::dims",
        ),
        (
            Life::builtin("glider-3d").unwrap().dims(7),
            ErrorKind::Limit,
            "not flat",
        ),
    ] {
        let error = life.picture(1).unwrap_err();
        assert!(
            error.kind() == kind && error.to_string().contains(name),
            "{error}"
        );
    }
}
