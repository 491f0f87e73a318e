//! A step as a pattern file that Golly reads.

mod macrocell;
mod rle;

use std::io::Write;
use std::sync::Arc;

use super::Life;
use super::rule::Rule;
use super::tree::{Patch, Tree};
use super::world::World;
use crate::model::setting::DIMS;
use crate::model::{Data, Error, Job, Notation, Result, words};

/// Golly reads no RLE that reaches further from the origin.
const FARTHEST_IN_GOLLY: i128 = 10i128.pow(9);

/// A leaf as patches, and then in a new tree.
const MOVED_LEAF_BYTES: f64 = 600.0;

#[derive(Debug)]
pub struct Saved {
    notation: Notation,
    tree: Arc<Tree>,
    rule: Rule,
    step: u128,
}

impl Saved {
    pub fn new(
        life: &Life,
        world: &World,
        step: u128,
        notation: Notation,
        job: &Job,
    ) -> Result<Self> {
        if life.dimensions() > 2 {
            return Err(
                Error::parameter("RLE and macrocell files hold 2 dimensions")
                    .remedy(words!("give {} 2", DIMS))
                    .remedy("write .txt"),
            );
        }
        let (mut tree, rule) = (world.tree(), life.rule.clone());
        // In a file, a bounded grid lies around the origin.
        let (corner, sides) = (
            life.start.grid_corner(&rule),
            rule.grid.map_or([0, 0], |grid| grid.sides),
        );
        let middle = [0, 1].map(|axis| corner[axis] + i128::from(sides[axis] / 2));
        if let Some(bounds) = tree.bounds.filter(|_| middle != [0, 0]) {
            let bytes = tree.leaves_within(bounds) * MOVED_LEAF_BYTES;
            job.afford_growth(bytes as u128, |limit| {
                format!("centring the grid would pass {limit}; use a smaller one")
            })?;
            let (moved, mut patches) = (
                |[x, y]: [i128; 2]| [x - middle[0], y - middle[1]],
                Vec::new(),
            );
            world.patches(bounds, |patch| {
                patches.push(Patch {
                    corner: moved(patch.corner),
                    ..patch
                })
            });
            tree = Arc::new(Tree::of_patches(patches, tree.highest_state()));
        }
        if let Some(bounds) = tree.bounds.filter(|_| notation == Notation::Rle) {
            let bytes = tree.leaves_within(bounds) * rle::LEAF_BYTES as f64;
            job.afford_growth(bytes as u128, |limit| {
                format!("listing every cell as RLE would pass {limit}; write .mc")
            })?;
            if [bounds.x(), bounds.y(), bounds.right(), bounds.bottom()]
                .iter()
                .any(|at| at.abs() > FARTHEST_IN_GOLLY)
            {
                job.note(
                    "Golly reads no RLE that reaches more than 10^9 cells from the origin; it \
                     does read .mc",
                );
            }
        }
        Ok(Self {
            notation,
            tree,
            rule,
            step,
        })
    }
}

impl Data for Saved {
    fn write(&self, out: &mut dyn Write) -> Result<()> {
        Ok(match self.notation {
            Notation::Rle => rle::write(self, out),
            Notation::Macrocell => macrocell::write(self, out),
        }?)
    }
}
