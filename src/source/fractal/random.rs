//! Makes a random rulebook from a seed. A seed gives the same book for good, so nothing here may
//! change.
//!
//! Right sides that are the same in every rotation and flip keep the picture symmetric. Most such
//! books still turn blank or even, so books are drawn until one has light and dark blocks at each
//! of the three largest sizes. The boldest of those are nearly all Sierpinski's carpet, whose eight
//! outer blocks are alike, so few such may pass.

use std::collections::BTreeSet;

use super::growth::{Growth, Tiling};
use super::motif::Motif;
use super::rulebook::Rulebook;
use super::symbols::Symbols;
use crate::model::hash::{Hash, Random};

/// The picture is judged after so many generations, at step 12.
const DEPTH: usize = 4;
/// How far the lit share of a block lies from its parent's on average, in percent.
const LEAST_CONTRAST: u64 = 5;

pub fn rulebook(seed: &str) -> Rulebook {
    let mut random = Hash::of_text(seed).stream();
    let mut books = std::iter::repeat_with(|| draw(&mut random));
    let is_good = |book: &Rulebook| {
        Growth::new(book, book.start.clone())
            .endless()
            .is_ok_and(is_worth_seeing)
    };
    books.find(is_good).expect("the books never end")
}

fn draw(random: &mut Random) -> Rulebook {
    let mut rules = String::new();
    let symbols = Symbols::plain();
    for (side, code) in [2, 3]
        .into_iter()
        .flat_map(|side| (0..1 << (side * side)).map(move |code| (side, code)))
    {
        let from = Motif::from_code(side, code);
        if from
            .orientations()
            .all(|turned| turned.code_at(0, 0, side) >= code)
        {
            // A bit each for the corners, the edges and the middle.
            let bits = random.draw().below(8);
            let is_inner = |at: usize| usize::from(!at.is_multiple_of(side));
            let to = Motif::from_fn(side + 1, |x, y| {
                (bits >> (is_inner(x) + is_inner(y)) & 1) as u8
            });
            rules += &format!("{} => {}\n", from.spelt(&symbols), to.spelt(&symbols));
        }
    }
    Rulebook::parse(&rules).expect("each block has one rule")
}

/// In whole numbers, so that every machine agrees.
fn is_worth_seeing(tiling: &Tiling) -> bool {
    let children = |kind: usize| {
        tiling
            .children_of(kind)
            .iter()
            .map(|&child| usize::from(child))
    };
    // By generations grown, and kind.
    let mut lit: Vec<Vec<u64>> = vec![tiling.faces[0].iter().map(Motif::lit).collect()];
    for grown in 0..DEPTH {
        lit.push(
            (0..tiling.kinds())
                .map(|kind| children(kind).map(|child| lit[grown][child]).sum())
                .collect(),
        );
    }
    let mut blocks = vec![usize::from(tiling.roots[0])];
    let cells = 9u64.pow(DEPTH as u32 + 1);
    let small: Vec<usize> = children(blocks[0]).flat_map(children).collect();
    let is_ring = |kind: &&usize| tiling.children_of(**kind)[0] == tiling.children_of(**kind)[1];
    (20..=80).contains(&(100 * lit[DEPTH][blocks[0]] / cells))
        && BTreeSet::from_iter(&small).len() >= 3
        && 3 * small.iter().filter(is_ring).count() <= small.len()
        && (DEPTH - 2..=DEPTH).rev().all(|grown| {
            let unevenness = |&kind: &usize| -> u64 {
                children(kind)
                    .map(|child| (9 * lit[grown - 1][child]).abs_diff(lit[grown][kind]))
                    .sum()
            };
            let percent = 100 * blocks.iter().map(unevenness).sum::<u64>() / (9 * cells);
            blocks = blocks.iter().flat_map(|&kind| children(kind)).collect();
            percent >= LEAST_CONTRAST
        })
}
