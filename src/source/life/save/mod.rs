//! Saves one step of Life as a pattern file that Golly reads, in RLE or macrocell format.

mod macrocell;
mod rle;

use std::io::Write;
use std::sync::Arc;

use super::Life;
use super::rule::Rule;
use super::tree::{Patch, Tree};
use super::world::World;
use crate::model::{Data, Error, Job, Notation, Result, words};
use crate::settings::DIMS;

/// Golly reads no RLE that reaches further from the origin.
const FARTHEST_IN_GOLLY: i128 = 10i128.pow(9);

/// The bytes that a leaf takes as patches, and then in a new tree.
const MOVED_LEAF_BYTES: f64 = 600.0;

/// One step of Life, with its rule and file format, that has been checked and is ready to write.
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
        let tree = centred_tree(life, world, job)?;
        if notation == Notation::Rle {
            check_rle(&tree, job)?;
        }
        Ok(Self {
            notation,
            tree,
            rule: life.rule.clone(),
            step,
        })
    }
}

/// The cells of `world`, moved so that any bounded grid lies around the origin, as in a file.
fn centred_tree(life: &Life, world: &World, job: &Job) -> Result<Arc<Tree>> {
    let tree = world.tree();
    let corner = life.start.grid_corner(&life.rule);
    let sides = life.rule.grid.map_or([0, 0], |grid| grid.sides);
    let middle = [0, 1].map(|axis| corner[axis] + i128::from(sides[axis] / 2));
    let Some(bounds) = tree.bounds.filter(|_| middle != [0, 0]) else {
        return Ok(tree);
    };
    let bytes = tree.leaves_within(bounds) * MOVED_LEAF_BYTES;
    job.afford_growth(bytes as u128, |limit| {
        words!("centring the grid would pass {limit}").remedy("use a smaller one")
    })?;
    let mut patches = Vec::new();
    world.patches(bounds, |patch| {
        let [x, y] = patch.corner;
        let corner = [x - middle[0], y - middle[1]];
        patches.push(Patch { corner, ..patch });
    });
    Ok(Arc::new(Tree::of_patches(patches, tree.highest_state())))
}

/// RLE lists every cell, so a tree that is small in memory may be too large for it.
fn check_rle(tree: &Tree, job: &Job) -> Result<()> {
    let Some(bounds) = tree.bounds else {
        return Ok(());
    };
    let bytes = tree.leaves_within(bounds) * rle::LEAF_BYTES as f64;
    job.afford_growth(bytes as u128, |limit| {
        words!("listing every cell as RLE would pass {limit}").remedy("write .mc")
    })?;
    let edges = [bounds.x(), bounds.y(), bounds.right(), bounds.bottom()];
    if edges.iter().any(|edge| edge.abs() > FARTHEST_IN_GOLLY) {
        let cause = words!("Golly reads no RLE that reaches more than 10^9 cells from the origin");
        job.note(cause.remedy("it does read .mc"));
    }
    Ok(())
}

impl Data for Saved {
    fn write(&self, out: &mut dyn Write) -> Result<()> {
        Ok(match self.notation {
            Notation::Rle => rle::write(self, out),
            Notation::Macrocell => macrocell::write(self, out),
        }?)
    }
}
