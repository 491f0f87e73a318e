//! Colours the cells of Life: by their age for trails, and by how many lie over a place for the
//! density view.

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::marks::Marks;
use crate::model::{Bar, Color, INK, Palette, Swatch};
use crate::source::life::plane::{BitBlock, Plane, ones};
use crate::source::life::snapshot::Snapshot;

/// How many steps back trails look.
pub const MEMORY: usize = 24;

/// The first swatch after the background and the ink.
pub const FIRST: u8 = INK + 1;

const DENSITIES: usize = 128;
pub const DENSEST: u8 = FIRST + (DENSITIES - 1) as u8;

fn lit(colors: impl IntoIterator<Item = Color>) -> impl Iterator<Item = Swatch> {
    colors.into_iter().map(|color| Swatch::new(color, "#"))
}

/// From 0 to 1 as `steps` goes from 0 to [`MEMORY`]. Most cells are young, so the first few steps
/// get most of it.
pub fn aged(steps: usize) -> f64 {
    (steps as f64).ln_1p() / (MEMORY as f64).ln_1p()
}

/// The end of `palette`, 0 or 1, that stands out more from `background`.
pub fn strong_end(palette: &Palette, background: Color) -> f64 {
    let contrast = |end: f64| {
        let channels = palette
            .at(end)
            .to_rgba()
            .into_iter()
            .zip(background.over(Color::WHITE).to_rgba());
        channels
            .map(|(one, other)| u32::from(one.abs_diff(other)))
            .sum::<u32>()
    };
    f64::from(contrast(1.0) >= contrast(0.0))
}

/// A swatch for each age, and then one for each number of steps since death. Older cells are ink.
///
/// Cells are born in the middle of the palette, age towards the end that stands out from the
/// background, and fade through the other.
pub fn trail_swatches(palette: &Palette, background: Color) -> impl Iterator<Item = Swatch> {
    let half = strong_end(palette, background) - 0.5;
    let living = (0..MEMORY).map(move |age| palette.at(0.5 + half * aged(age)));
    let dead = (0..MEMORY).map(move |steps| {
        let faded = 0.35 + 0.65 * steps as f64 / MEMORY as f64;
        Swatch::new(
            palette
                .at(0.5 - half * (0.5 + 0.5 * aged(steps)))
                .mix(background, faded),
            ".",
        )
    });
    lit(living).chain(dead)
}

/// The live cells of the first plane by age, from 0. The others are the same place in the steps
/// before, latest first.
pub fn by_age(history: &[&Plane]) -> Vec<Plane> {
    let mut older = history[0].clone();
    let mut ages = Vec::new();
    for before in &history[1..] {
        let (survivors, born) = older.split_by(before);
        ages.push(born);
        older = survivors;
    }
    ages.push(older);
    ages
}

/// The cells of the first plane in `history`: plain ink, or with `trails` by age and among the
/// recently dead.
pub fn plane_marks(history: &[&Plane], trails: bool) -> Marks {
    if trails {
        return trail_marks(history);
    }
    let blocks = history[0].blocks().iter();
    blocks.map(|&block| (block, INK)).collect()
}

/// Goes through all the planes of `history` together, one place at a time.
fn trail_marks(history: &[&Plane]) -> Marks {
    let mut unread: Vec<&[BitBlock]> = history.iter().map(|plane| plane.blocks()).collect();
    let mut marks = Vec::new();
    let mut steps = vec![0; history.len()];
    let next_place = |blocks: &&[BitBlock]| blocks.first().map(BitBlock::place);
    while let Some((y, x)) = unread.iter().filter_map(next_place).min() {
        for (blocks, bits) in unread.iter_mut().zip(&mut steps) {
            *bits = 0;
            if next_place(blocks) == Some((y, x)) {
                *bits = blocks[0].bits;
                *blocks = &blocks[1..];
            }
        }
        mark_trails(&steps, |bits, swatch| {
            if bits != 0 {
                marks.push((BitBlock { y, x, bits }, swatch));
            }
        });
    }
    marks.into_iter().collect()
}

/// Gives `mark` the cells of each swatch, from one block's cells in some `steps`, latest first.
fn mark_trails(steps: &[u64], mut mark: impl FnMut(u64, u8)) {
    let earlier = &steps[1..];
    let mut older = steps[0];
    for (swatch, before) in (FIRST..).zip(earlier) {
        mark(older & !before, swatch);
        older &= before;
    }
    let age = earlier.len();
    mark(older, if age < MEMORY { FIRST + age as u8 } else { INK });

    let mut seen = steps[0];
    for (swatch, before) in (FIRST + MEMORY as u8..).zip(earlier) {
        mark(before & !seen, swatch);
        seen |= before;
    }
}

pub fn density_swatches(palette: &Palette) -> impl Iterator<Item = Swatch> {
    lit(palette.shades(DENSITIES))
}

/// `least` and `most` are logarithms. Where they are equal, every cell has the palette's last
/// colour.
pub fn density_bar(palette: &Palette, (least, most): (f64, f64)) -> Bar {
    let colors = if least < most {
        palette.shades(DENSITIES)
    } else {
        vec![palette.at(1.0)]
    };
    let [low, high] = [least.min(most), most].map(|density| density.exp().round());
    Bar {
        colors,
        low,
        high,
        is_logarithmic: true,
        unit: Some("cells"),
    }
}

/// Each x,y that has live cells over it, with the logarithm of their number.
pub fn densities(snapshot: &Snapshot) -> impl Iterator<Item = (BitBlock, f64)> + use<> {
    let mut stacks: FxHashMap<(i64, i64, usize), f64> = FxHashMap::default();
    for (plane, copies) in snapshot.copies() {
        let copies = copies.to_f64().unwrap_or(f64::MAX);
        for block in plane.blocks() {
            for bit in ones(block.bits) {
                *stacks.entry((block.y, block.x, bit)).or_default() += copies;
            }
        }
    }
    stacks.into_iter().map(|((y, x, bit), count)| {
        (
            BitBlock {
                y,
                x,
                bits: 1 << bit,
            },
            count.ln(),
        )
    })
}

/// The palette runs from the first logarithm in `scale` to the second.
pub fn density_marks(snapshot: &Snapshot, (least, most): (f64, f64)) -> Marks {
    let along = |density: f64| {
        if most > least {
            (density - least) / (most - least)
        } else {
            1.0
        }
    };
    let swatch = |density| FIRST + (along(density) * (DENSITIES - 1) as f64).round() as u8;
    densities(snapshot)
        .map(|(block, density)| (block, swatch(density)))
        .collect()
}
