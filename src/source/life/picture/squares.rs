//! Draws a step of Life that is held as a quadtree.
//!
//! Only the squares of the tree that lie under the pixels are visited, so a vast pattern costs no
//! more than a small one. From afar, a whole square is shaded at once, from the sum of its cells.

use std::sync::{Arc, Mutex, OnceLock};

use super::marks::stamp;
use crate::model::{Axis, BACKGROUND, Position, Shader, Source, Tint, Window, locked};
use crate::source::life::tree::leaf::{LEAF_LEVEL, by_state, occupied, state_at};
use crate::source::life::tree::{EMPTY, Id, Patch, Summary, Tree, corner_of};

/// With more cells than this, a far view is shaded from whole squares of at most half a pixel's
/// side.
const MOST_SHADED_EXACTLY: f64 = (1 << 22) as f64;

/// Each square's sum of tints, and its number of lit cells.
type Sums = Arc<Summary<(Tint, f64)>>;

/// The `Source` for a quadtree of Life, with cached sums of its squares for distant views.
pub struct Squares {
    tree: Arc<Tree>,
    /// The swatch of state 1. Any other state is its own.
    lit: u8,
    count: OnceLock<f64>,
    sums: Mutex<Vec<(Vec<Tint>, Sums)>>,
}

/// Consecutive pixels along one axis.
#[derive(Clone, Copy)]
struct Pixels<'a> {
    first: usize,
    /// The cell under each.
    cells: &'a [i128],
}

impl Pixels<'_> {
    /// Splits the pixels into those before `cell`, and the rest.
    fn split_at(self, cell: i128) -> [Self; 2] {
        let count = self.cells.partition_point(|&own| own < cell);
        let (before, rest) = self.cells.split_at(count);
        let before = Self {
            first: self.first,
            cells: before,
        };
        let rest = Self {
            first: self.first + count,
            cells: rest,
        };
        [before, rest]
    }
}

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
        [columns, rows]: [Pixels; 2],
        put: &mut impl FnMut(usize, usize, u8),
    ) {
        if level == LEAF_LEVEL {
            let leaf = self.tree.arena.leaf(id);
            for (y, row) in (rows.first..).zip(rows.cells) {
                let down = (row - corner[1]) as usize;
                for (x, column) in (columns.first..).zip(columns.cells) {
                    let across = (column - corner[0]) as usize;
                    put(x, y, self.swatch(state_at(leaf, across, down)));
                }
            }
            return;
        }
        let middle = corner_of(corner, level, 3);
        let across = columns.split_at(middle[0]);
        let down = rows.split_at(middle[1]);
        for (quarter, id) in self.tree.arena.quarters(id).into_iter().enumerate() {
            let part = [across[quarter & 1], down[quarter >> 1]];
            if id != EMPTY && !part[0].cells.is_empty() && !part[1].cells.is_empty() {
                self.pick(id, level - 1, corner_of(corner, level, quarter), part, put);
            }
        }
    }

    /// The sums for these `tints`, which are worked out once.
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
        let sums = self.sums(tints);
        let region = shader.region();
        let root = self.tree.root.corner();
        let first = [region.x(), region.y()];
        // The first square in view, and in pixels where that starts and how long each is.
        let first = [0, 1].map(|axis| root[axis] + ((first[axis] - root[axis]) >> level << level));
        let [columns, rows] = [0, 1].map(|axis| {
            let edge = axes[axis].edges().next().unwrap_or_default();
            let pixel = axes[axis].units_per_pixel();
            let start = (Position::whole(first[axis]) - edge).to_f64() / pixel;
            let length = f64::from(level).exp2() / pixel;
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
                let &(tint, count) = sums.of(id);
                let columns = columns(left);
                for (y, down) in rows(top) {
                    for (x, across) in columns.clone() {
                        shader.add_to(x, y, tint * (across * down), count * across * down);
                    }
                }
            });
    }
}

impl Source for Squares {
    fn fill(&self, window: Window, out: &mut [u8]) {
        out.fill(BACKGROUND);
        let draw = |patch: Patch| {
            stamp(
                window,
                patch.corner,
                patch.bits,
                self.swatch(patch.state),
                out,
            );
        };
        self.tree
            .arena
            .patches(self.tree.root, window.region(), draw);
    }

    fn sample(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        out.fill(BACKGROUND);
        let root = self.tree.root;
        let corner = root.corner();
        let cells = [x, y].map(|axis| axis.cells().collect::<Vec<i128>>());
        let in_root = [0, 1].map(|axis| {
            let all = Pixels {
                first: 0,
                cells: &cells[axis],
            };
            let [_, from_corner] = all.split_at(corner[axis]);
            let [inside, _] = from_corner.split_at(corner[axis] + (1 << root.level));
            inside
        });
        let mut put = |column, row, swatch| out[row * x.len() + column] = swatch;
        self.pick(root.id, root.level, corner, in_root, &mut put);
    }

    fn shade(&self, x: &Axis, y: &Axis, tints: &[Tint], out: &mut [Tint]) {
        let mut shader = Shader::new(x, y, tints, out);
        let tree = &*self.tree;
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
            tree.arena.patches(tree.root, shader.region(), |patch| {
                let [left, top] = patch.corner;
                shader.add(left, top, patch.bits, self.swatch(patch.state));
            });
        }
        shader.finish();
    }

    fn summarizes(&self) -> bool {
        true
    }
}
