//! A bounded grid on an endless tree. Before each step the cells along its edges are copied to
//! where the edges that they join would see them, and after it all that lies outside is cut away.

use crate::model::Region;
use crate::source::life::rule::BoundedGrid;
use crate::source::life::tree::{Patch, Root, Store};

/// Further than any cell.
const ENDLESS: i128 = 1 << 120;

/// A bounded grid and the place of its top-left cell, with which HashLife imitates the grid's
/// edges.
#[derive(Clone, Copy)]
pub struct Border {
    grid: BoundedGrid,
    corner: [i128; 2],
}

impl Border {
    pub fn new(grid: BoundedGrid, corner: [i128; 2]) -> Self {
        Self { grid, corner }
    }

    fn region(&self) -> Region {
        let [[left, right], [top, bottom]] =
            [0, 1].map(|axis| match i128::from(self.grid.sides[axis]) {
                0 => [-ENDLESS, ENDLESS],
                side => [self.corner[axis], self.corner[axis] + side],
            });
        Region::between(left, top, right, bottom)
    }

    pub fn add(&self, store: &mut Store, root: Root) -> Root {
        let whole = self.region();
        let columns = [whole.x(), whole.right() - 1]
            .map(|x| Region::between(x, whole.y(), x + 1, whole.bottom()));
        let rows = [whole.y(), whole.bottom() - 1]
            .map(|y| Region::between(whole.x(), y, whole.right(), y + 1));
        let mut copies = Vec::new();
        for edge in columns.into_iter().chain(rows) {
            store.arena.patches(root, edge, |patch| {
                for [x, y] in patch.cells().filter(|&[x, y]| edge.contains(x, y)) {
                    let places = self
                        .grid
                        .images([x - self.corner[0], y - self.corner[1]])
                        .into_iter();
                    let corners = places.map(|[x, y]| [x + self.corner[0], y + self.corner[1]]);
                    copies.extend(corners.map(|corner| Patch {
                        corner,
                        bits: 1,
                        ..patch
                    }));
                }
            });
        }
        let copies = store.add_patches(copies);
        let (root, copies) = (
            store.widened(root, copies.level),
            store.widened(copies, root.level),
        );
        Root {
            id: store.overlaid(root.id, copies.id, root.level),
            ..root
        }
    }

    pub fn cut(&self, store: &mut Store, root: Root) -> Root {
        Root {
            id: store.clipped(root.id, root.level, root.corner(), self.region()),
            ..root
        }
    }
}
