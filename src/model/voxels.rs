//! Three dimensions as isometric cubes: a source whose cells are the pixels of the drawing.
//!
//! x runs down to the right, y down to the left, and z up. Every cube is the same small stamp, so
//! painting them from the back to the front is all the hiding that is needed.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{Axis, BACKGROUND, Color, INK, Region, Shader, Source, Swatch, Tint, Window};

/// The pixels that one step along x or y moves across, and down.
const ACROSS: i128 = 8;
const DOWN: i128 = 4;
/// The pixels that one step along z moves up. It is not twice `DOWN`, so that no cube hides exactly
/// behind another.
const UP: i128 = 9;
const WIDTH: i128 = 2 * ACROSS;
const HEIGHT: i128 = 2 * DOWN + UP;

/// The swatch of the first hue's first part.
const FIRST: usize = INK as usize + 1;
/// The number of hues that stand for a palette.
pub const PALETTE_HUES: usize = 32;

/// How much white, or black if negative, goes into the top, the left, the right, and the outline.
const LIGHT: [f64; 4] = [0.25, -0.08, -0.32, -0.55];

/// The part of a cube, as an index into [`LIGHT`], that each pixel of the stamp shows.
static STAMP: LazyLock<Vec<Option<u8>>> = LazyLock::new(|| {
    let from_middle = |x: i128| {
        if x < ACROSS {
            ACROSS - 1 - x
        } else {
            x - ACROSS
        }
    };
    let inside = |x: i128, y: i128| {
        (0..WIDTH).contains(&x) && (from_middle(x) / 2..HEIGHT - from_middle(x) / 2).contains(&y)
    };
    let part = |x: i128, y: i128| match () {
        () if [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .iter()
            .any(|(dx, dy)| !inside(x + dx, y + dy)) =>
        {
            3
        }
        () if y < 2 * DOWN - from_middle(x) / 2 => 0,
        () => 1 + u8::from(x >= ACROSS),
    };
    (0..HEIGHT)
        .flat_map(|y| (0..WIDTH).map(move |x| inside(x, y).then(|| part(x, y))))
        .collect()
});

/// The swatches that follow the background and the ink in a plan of voxels. Each hue takes one for
/// each part of a cube, so there is room for 63 hues.
pub fn swatches(hues: Vec<Color>) -> impl Iterator<Item = Swatch> {
    let shade = |hue: Color, light: f64| {
        hue.mix(
            if light > 0.0 {
                Color::WHITE
            } else {
                Color::BLACK
            },
            light.abs(),
        )
    };
    // Text has two tones, so there the two brightest faces are left blank.
    let swatch =
        move |hue, light| Swatch::new(shade(hue, light), if light > LIGHT[2] { "." } else { "#" });
    hues.into_iter()
        .flat_map(move |hue| LIGHT.map(|light| swatch(hue, light)))
}

/// The one of [`PALETTE_HUES`] that lies this far `along` the palette, from 0 to 1.
pub fn hue_along(along: f64) -> u8 {
    (along * (PALETTE_HUES - 1) as f64).round() as u8
}

/// The one of [`PALETTE_HUES`] for a cube at `z`, where the palette runs down through `heights`.
pub fn hue_by_height(z: i32, heights: &RangeInclusive<i32>) -> u8 {
    let lowest = f64::from(*heights.start());
    let highest = f64::from(*heights.end());
    if lowest == highest {
        return hue_along(0.5);
    }
    hue_along(1.0 - (f64::from(z) - lowest) / (highest - lowest))
}

/// A cell that is drawn as a cube.
#[derive(Debug, Clone, Copy)]
pub struct Voxel {
    /// Its x, y and z.
    pub cell: [i128; 3],
    /// An index into the hues that were given to [`swatches`].
    pub hue: u8,
}

/// The pixels that hold the cubes of some cells.
#[derive(Debug, Clone, Copy, Default)]
pub struct Outline(Option<Region>);

impl Outline {
    pub fn include(&mut self, cell: [i128; 3]) {
        self.join(Self(Some(stamp_of(cell))));
    }

    pub fn join(&mut self, other: Self) {
        let regions = self.0.into_iter().chain(other.0);
        self.0 = regions.reduce(|all, one| all.union(one));
    }

    /// A canvas cannot be empty, so with no cubes it is the room for one.
    pub fn canvas(self) -> Region {
        self.0.unwrap_or(stamp_of([0; 3]))
    }
}

/// Where the top-left corner of a cell's stamp goes.
fn project([x, y, z]: [i128; 3]) -> (i128, i128) {
    (ACROSS * (x - y), DOWN * (x + y) - UP * z)
}

/// The pixels that a cell's stamp takes.
fn stamp_of(cell: [i128; 3]) -> Region {
    let (left, top) = project(cell);
    Region::between(left, top, left + WIDTH, top + HEIGHT)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cube {
    top: i128,
    left: i128,
    /// Greater is nearer.
    depth: i128,
    first_swatch: u8,
}

/// Cubes in the reading order of their stamps.
pub struct Voxels(Vec<Cube>);

impl Voxels {
    pub const CUBE_BYTES: usize = 2 * size_of::<Cube>();

    pub fn new(voxels: impl IntoIterator<Item = Voxel>) -> Self {
        let cube = |Voxel { cell, hue }| {
            let (left, top) = project(cell);
            Cube {
                top,
                left,
                depth: cell.iter().sum(),
                first_swatch: (FIRST + usize::from(hue) * LIGHT.len()) as u8,
            }
        };
        let mut cubes: Vec<Cube> = voxels.into_iter().map(cube).collect();
        cubes.sort_unstable();
        Self(cubes)
    }

    /// The cubes whose stamps overlap `region`.
    fn within(&self, region: Region) -> Vec<&Cube> {
        let from =
            |cubes: &[Cube], first| cubes.partition_point(|cube| (cube.top, cube.left) < first);
        let mut rest = &self.0[from(&self.0, (region.y() - HEIGHT + 1, i128::MIN))..];
        let mut found = Vec::new();
        while let Some(&Cube { top, .. }) = rest.first().filter(|cube| cube.top < region.bottom()) {
            found.extend(
                &rest[from(rest, (top, region.x() - WIDTH + 1))..from(rest, (top, region.right()))],
            );
            rest = &rest[from(rest, (top + 1, i128::MIN))..];
        }
        found
    }
}

impl Source for Voxels {
    fn fill(&self, window: Window, out: &mut [u8]) {
        out.fill(BACKGROUND);
        let mut cubes = self.within(window.region());
        cubes.sort_by_key(|cube| cube.depth);
        for cube in cubes {
            let stamp = Window {
                x: cube.left,
                y: cube.top,
                width: WIDTH as usize,
                height: HEIGHT as usize,
            };
            let Some(Window {
                x,
                y: top,
                width,
                height,
            }) = stamp.clipped(window.region())
            else {
                continue;
            };
            for y in top..top + height as i128 {
                for (pixel, part) in out[window.offset(x, y)..][..width]
                    .iter_mut()
                    .zip(&STAMP[stamp.offset(x, y)..])
                {
                    *pixel = part.map_or(*pixel, |part| cube.first_swatch + part);
                }
            }
        }
    }

    /// Draws only the squares of pixels that some stamp reaches.
    fn shade(&self, x: &Axis, y: &Axis, tints: &[Tint], out: &mut [Tint]) {
        const SQUARE: i128 = 32;
        let mut shader = Shader::new(x, y, tints, out);
        let cubes = self.within(shader.region());
        let corners = |cube: &Cube| {
            [
                (0, 0),
                (WIDTH - 1, 0),
                (0, HEIGHT - 1),
                (WIDTH - 1, HEIGHT - 1),
            ]
            .map(|(dx, dy)| ((cube.top + dy) & -SQUARE, (cube.left + dx) & -SQUARE))
        };
        let squares: BTreeSet<(i128, i128)> = cubes.into_iter().flat_map(corners).collect();
        let mut cells = [BACKGROUND; (SQUARE * SQUARE) as usize];
        for (top, left) in squares {
            let square = Window {
                x: left,
                y: top,
                width: SQUARE as usize,
                height: SQUARE as usize,
            };
            self.fill(square, &mut cells);
            for (at, &swatch) in (0..)
                .zip(&cells)
                .filter(|(_, swatch)| **swatch != BACKGROUND)
            {
                shader.add(left + at % SQUARE, top + at / SQUARE, 1, swatch);
            }
        }
        shader.finish();
    }

    fn summarizes(&self) -> bool {
        true
    }
}
