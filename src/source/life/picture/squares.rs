//! A tree as a source. A window, a sample and a far view each visit only the squares under their
//! pixels.

use std::sync::{Arc, Mutex, OnceLock};

use super::marks::stamp;
use super::shader::Shader;
use crate::model::{Axis, BACKGROUND, Position, Source, Tint, Window, locked};
use crate::source::life::tree::leaf::{LEAF_LEVEL, by_state, occupied, state_at};
use crate::source::life::tree::{EMPTY, Id, Patch, Summary, Tree, corner_of};

/// With more cells than this, a far view is shaded from whole squares of at most half a pixel's
/// side.
const MOST_SHADED_EXACTLY: f64 = (1 << 22) as f64;

/// Each square's sum of tints, and its number of lit cells.
type Sums = Arc<Summary<(Tint, f64)>>;

pub struct Squares {
    tree: Arc<Tree>,
    /// The swatch of state 1. Any other state is its own.
    lit: u8,
    count: OnceLock<f64>,
    sums: Mutex<Vec<(Vec<Tint>, Sums)>>,
}

/// The cells under some pixels along one axis, and the first of those pixels.
type Stretch<'a> = (&'a [i128], usize);

impl Squares {
    pub fn new(tree: Arc<Tree>, lit: u8) -> Self {
        Self {
            tree,
            lit,
            count: OnceLock::new(),
            sums: Mutex::default(),
        }
    }

    fn swatch(&self, state: u8) -> u8 {
        if state == 1 { self.lit } else { state }
    }

    /// Calls `put` for each pixel whose cell is lit, in a square that holds all of their cells.
    fn pick(
        &self,
        id: Id,
        level: u32,
        corner: [i128; 2],
        pixels: [Stretch; 2],
        put: &mut impl FnMut(usize, usize, u8),
    ) {
        if level == LEAF_LEVEL {
            let ([(columns, left), (rows, top)], leaf) = (pixels, self.tree.arena.leaf(id));
            for (y, row) in (top..).zip(rows) {
                for (x, column) in (left..).zip(columns) {
                    put(
                        x,
                        y,
                        self.swatch(state_at(
                            leaf,
                            (column - corner[0]) as usize,
                            (row - corner[1]) as usize,
                        )),
                    );
                }
            }
            return;
        }
        let middle = corner_of(corner, level, 3);
        let [across, down] = [0, 1].map(|axis| split(pixels[axis], middle[axis]));
        for (quarter, id) in self.tree.arena.quarters(id).into_iter().enumerate() {
            let part = [across[quarter & 1], down[quarter >> 1]];
            if id != EMPTY && !part[0].0.is_empty() && !part[1].0.is_empty() {
                self.pick(id, level - 1, corner_of(corner, level, quarter), part, put);
            }
        }
    }

    fn sums(&self, tints: &[Tint]) -> Sums {
        let mut known = locked(&self.sums);
        if let Some((_, sums)) = known.iter().find(|(those, _)| those == tints) {
            return sums.clone();
        }
        let add = |sum: (Tint, f64), (tint, count): (Tint, f64)| (sum.0 + tint, sum.1 + count);
        let of_cells =
            |state: u8, count: f64| (tints[usize::from(self.swatch(state))] * count, count);
        let sums = Arc::new(self.tree.arena.summary(
            |leaf| {
                by_state(leaf)
                    .map(|(state, cells)| of_cells(state, cells.count().into()))
                    .fold(Default::default(), add)
            },
            |quarters| quarters.into_iter().copied().fold(Default::default(), add),
        ));
        known.push((tints.into(), sums.clone()));
        sums
    }

    /// Spreads each square of this `level` evenly over the pixels that it lies under.
    fn shade_roughly(&self, axes: [&Axis; 2], level: u32, tints: &[Tint], shader: &mut Shader) {
        let (sums, region) = (self.sums(tints), shader.region());
        let (root, first) = (self.tree.root.corner(), [region.x(), region.y()]);
        // The first square in view, and in pixels where that starts and how long each is.
        let first = [0, 1].map(|axis| root[axis] + ((first[axis] - root[axis]) >> level << level));
        let [columns, rows] = [0, 1].map(|axis| {
            let (edge, pixel) = (
                axes[axis].edges().next().unwrap_or_default(),
                axes[axis].units_per_pixel(),
            );
            let (start, length) = (
                (Position::whole(first[axis]) - edge).to_f64() / pixel,
                f64::from(level).exp2() / pixel,
            );
            let pixels = axes[axis].len();
            move |cell: i128| {
                let from = start + ((cell - first[axis]) >> level) as i64 as f64 * length;
                let to = from + length;
                let share = move |at: usize| {
                    (to.min(at as f64 + 1.0) - from.max(at as f64)) / (length * pixel)
                };
                (from as usize..pixels.min(to as usize + 1))
                    .map(move |at| (at, share(at)))
                    .filter(move |&(_, it)| it * pixel > 1e-6)
            }
        });
        self.tree
            .arena
            .squares(self.tree.root, level, region, &mut |[left, top], id| {
                let (&(tint, count), columns) = (sums.of(id), columns(left));
                for (y, down) in rows(top) {
                    for (x, across) in columns.clone() {
                        shader.add_to(x, y, tint * (across * down), count * across * down);
                    }
                }
            });
    }
}

fn split((cells, first): Stretch, at: i128) -> [Stretch; 2] {
    let (before, after) = cells.split_at(cells.partition_point(|&cell| cell < at));
    [(before, first), (after, first + before.len())]
}

impl Source for Squares {
    fn fill(&self, window: Window, out: &mut [u8]) {
        out.fill(BACKGROUND);
        self.tree.arena.patches(
            self.tree.root,
            window.region(),
            |Patch {
                 corner,
                 state,
                 bits,
             }| {
                stamp(window, corner, bits, self.swatch(state), out);
            },
        );
    }

    fn sample(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        out.fill(BACKGROUND);
        let (root, cells) = (
            self.tree.root,
            [x, y].map(|axis| axis.cells().collect::<Vec<i128>>()),
        );
        let corner = root.corner();
        let inside = [0, 1].map(|axis| {
            split(
                split((&cells[axis], 0), corner[axis])[1],
                corner[axis] + (1 << root.level),
            )[0]
        });
        self.pick(
            root.id,
            root.level,
            corner,
            inside,
            &mut |column, row, swatch| out[row * x.len() + column] = swatch,
        );
    }

    fn shade(&self, x: &Axis, y: &Axis, tints: &[Tint], out: &mut [Tint]) {
        let (mut shader, tree) = (Shader::new(x, y, tints, out), &*self.tree);
        let level = ((x.units_per_pixel().max(y.units_per_pixel()) / 2.0).log2() as u32)
            .min(tree.root.level);
        let count = || {
            *self
                .count
                .get_or_init(|| tree.total(|leaf| occupied(leaf).count().into()))
        };
        if level >= LEAF_LEVEL && count() > MOST_SHADED_EXACTLY {
            self.shade_roughly([x, y], level, tints, &mut shader);
        } else {
            tree.arena.patches(
                tree.root,
                shader.region(),
                |Patch {
                     corner: [left, top],
                     state,
                     bits,
                 }| {
                    shader.add(left, top, bits, self.swatch(state));
                },
            );
        }
        shader.finish();
    }

    fn summarizes(&self) -> bool {
        true
    }
}
