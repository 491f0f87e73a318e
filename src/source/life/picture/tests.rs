//! The sparse sources against the plain ways of sampling and shading, and the colours that cells
//! get.

use fastrand::Rng;

use super::colors::{FIRST, MEMORY};
use super::marks::Marks;
use super::*;
use crate::model::{
    Axis, BACKGROUND, Color, Content, Grid, INK, Position, Source, Span, Tint, Window,
    sample_by_filling, shade_by_filling,
};
use crate::source::life::Life;
use crate::source::life::plane::BitBlock;
use crate::source::life::tree::{Patch, Tree};

fn tints() -> Vec<Tint> {
    (0..=255)
        .map(|swatch: u8| {
            Color::rgb(!swatch, swatch.wrapping_mul(37), swatch.wrapping_mul(255)).into()
        })
        .collect()
}

fn assert_agrees_with_filling(source: &dyn Source, rng: &mut Rng) {
    let mut axis = || {
        let (start, length) = (-90.0 * rng.f64(), 1.0 + 200.0 * rng.f64());
        let whole = Axis::new(
            Span {
                start: Position::from_f64(start),
                length: Position::from_f64(length),
            },
            rng.usize(8..60),
        );
        whole.slice(rng.usize(..4)..whole.len() - rng.usize(..4))
    };
    let (x, y) = (axis(), axis());
    let (mut cells, mut tinted) = (
        vec![9; x.len() * y.len()],
        vec![Tint([9.0; 4]); x.len() * y.len()],
    );
    let (mut expected_cells, mut expected_tints) = (cells.clone(), tinted.clone());
    source.sample(&x, &y, &mut cells);
    sample_by_filling(source, &x, &y, &mut expected_cells);
    assert_eq!(cells, expected_cells);
    source.shade(&x, &y, &tints(), &mut tinted);
    shade_by_filling(source, &x, &y, &tints(), &mut expected_tints);
    let channels = |tints: Vec<Tint>| tints.into_iter().flat_map(|tint| tint.0);
    assert!(
        channels(tinted)
            .zip(channels(expected_tints))
            .all(|(one, other)| (one - other).abs() < 1.0)
    );
}

#[test]
fn sparse_sampling_and_shading_match_the_cells() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let mut blocks = Vec::new();
        for (y, x) in (-8..8).flat_map(|y| (-8..8).map(move |x| (y, x))) {
            let (bits, split) = (if rng.bool() { rng.u64(..) } else { 0 }, rng.u64(..));
            blocks.extend([
                (
                    BitBlock {
                        y,
                        x,
                        bits: bits & split,
                    },
                    INK,
                ),
                (
                    BitBlock {
                        y,
                        x,
                        bits: bits & !split,
                    },
                    200,
                ),
            ]);
        }
        let patches = blocks
            .iter()
            .map(|&(BitBlock { y, x, bits }, state)| Patch {
                corner: [x, y].map(|at| 8 * i128::from(at)),
                state,
                bits,
            });
        let (squares, marks) = (
            Squares::new(Arc::new(Tree::of_patches(patches, 200)), INK),
            Marks::from_iter(blocks),
        );
        let window = Window {
            x: rng.i128(-80..0),
            y: rng.i128(-80..0),
            width: 99,
            height: 99,
        };
        assert_eq!(
            Grid::capture(&squares, window).cells,
            Grid::capture(&marks, window).cells
        );
        assert_agrees_with_filling(&marks, &mut rng);
        assert_agrees_with_filling(&squares, &mut rng);
        let cubes: Vec<_> = (0..40)
            .map(|_| Voxel {
                cell: [0; 3].map(|_| rng.i128(-5..5)),
                hue: voxels::hue_along(rng.f64()),
            })
            .collect();
        assert_agrees_with_filling(&Voxels::new(cubes), &mut rng);
    }
}

#[test]
fn a_lone_cell_shows_from_any_distance() {
    let marks = Marks::from_iter([(BitBlock::of_cell(5, 5), INK)]);
    let axis = Axis::new(Span::whole(-10i128.pow(30), 4 * 10u128.pow(30)), 4);
    let mut out = [Tint::default(); 16];
    marks.shade(
        &axis,
        &axis,
        &[Color::WHITE.into(), Color::BLACK.into()],
        &mut out,
    );
    assert_eq!(
        out.map(|tint| tint.0[0] < 255.0 - 1e-6),
        std::array::from_fn(|pixel| pixel == 5)
    );
}

#[test]
fn a_far_view_of_many_cells_is_close_to_their_mean_however_it_is_cut() {
    // Half of the plane is striped, to the left of x = 0.
    let stripes = |(x, y): (i128, i128)| Patch {
        corner: [8 * x, 8 * y],
        state: 1,
        bits: 0x00ff_00ff_00ff_00ff,
    };
    let tree = Tree::of_patches(
        (-400..0)
            .flat_map(|x| (-200..200).map(move |y| (x, y)))
            .map(stripes),
        1,
    );
    let (squares, axis) = (
        Squares::new(Arc::new(tree), INK),
        Axis::new(Span::whole(-1500, 3001), 20),
    );
    let shaded = |x: &Axis| {
        let mut out = vec![Tint::default(); x.len()];
        squares.shade(
            x,
            &axis.slice(7..8),
            &[Tint::default(), Tint([1.0; 4])],
            &mut out,
        );
        out.iter().map(|tint| tint.0[0]).collect::<Vec<_>>()
    };
    let (whole, cut) = (
        shaded(&axis),
        [shaded(&axis.slice(0..7)), shaded(&axis.slice(7..20))].concat(),
    );
    for (pixel, (whole, cut)) in whole.iter().zip(cut).enumerate() {
        assert!(
            (whole - if pixel < 10 { 0.5 } else { 0.0 }).abs() < 0.01 && (whole - cut).abs() < 1e-9,
            "{pixel}: {whole}"
        );
    }
}

fn swatches(life: &Life, step: u64, window: Window) -> Vec<u8> {
    let frame = life
        .picture(step)
        .unwrap()
        .as_ref()
        .reel()
        .frame(0)
        .unwrap();
    let Content::Cells(source) = &frame.panels[0].content else {
        panic!("Life is drawn in swatches")
    };
    Grid::capture(&**source, window).cells
}

#[test]
fn trails_give_each_cell_its_age() {
    let (life, window) = (
        Life::builtin("r-pentomino").unwrap(),
        Window {
            x: -20,
            y: -20,
            width: 40,
            height: 40,
        },
    );
    let steps: Vec<Vec<u8>> = (0..=90).map(|step| swatches(&life, step, window)).collect();
    for last in [0, 3, 90] {
        let expected = (0..window.area()).map(|cell| {
            let (past, is_lit) = (steps[..=last].iter().rev(), steps[last][cell] == INK);
            let run = past
                .take_while(|step| (step[cell] == INK) == is_lit)
                .count()
                - 1;
            match (is_lit, run < MEMORY) {
                (true, true) => FIRST + run as u8,
                (true, false) => INK,
                (false, true) if run < last => FIRST + (MEMORY + run) as u8,
                (false, _) => BACKGROUND,
            }
        });
        assert_eq!(
            swatches(&life.clone().trails(true), last as u64, window),
            expected.collect::<Vec<u8>>()
        );
    }
}

#[test]
fn density_is_the_logarithm_of_the_cells_over_each_place() {
    let (life, window) = (
        Life::builtin("cubes").unwrap().dims(5),
        Window {
            x: -3,
            y: -3,
            width: 9,
            height: 9,
        },
    );
    let mut stacks = vec![0.0f64; window.area()];
    for number in 0..7 * 7 * 7 {
        let plane = swatches(
            &life
                .clone()
                .slice(&[number % 7 - 3, number / 7 % 7 - 3, number / 49 - 3]),
            3,
            window,
        );
        stacks
            .iter_mut()
            .zip(plane)
            .for_each(|(stack, cell)| *stack += f64::from(cell));
    }
    let logarithms = || {
        stacks
            .iter()
            .filter(|&&stack| stack > 0.0)
            .map(|stack| stack.ln())
    };
    let (least, most) = (
        logarithms().fold(f64::MAX, f64::min),
        logarithms().fold(0.0, f64::max),
    );
    let swatch = |&stack: &f64| match stack {
        0.0 => BACKGROUND,
        _ => FIRST + (127.0 * (stack.ln() - least) / (most - least)).round() as u8,
    };
    assert_eq!(
        swatches(&life, 3, window),
        stacks.iter().map(swatch).collect::<Vec<u8>>()
    );
}

#[test]
fn nearer_cubes_hide_farther_ones() {
    let window = Window {
        x: -16,
        y: -16,
        width: 48,
        height: 48,
    };
    let drawn = |cubes: &[Voxel]| Grid::capture(&Voxels::new(cubes.iter().copied()), window).cells;
    let far = Voxel {
        cell: [0, 0, 0],
        hue: 0,
    };
    for near in [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]].map(|cell| Voxel { cell, hue: 1 }) {
        let over = |(near, far)| if near == BACKGROUND { far } else { near };
        let expected: Vec<u8> = drawn(&[near])
            .into_iter()
            .zip(drawn(&[far]))
            .map(over)
            .collect();
        assert_eq!(drawn(&[near, far]), expected);
    }
}
