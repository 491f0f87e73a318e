//! A puzzle-style book from a seed. A seed's book never changes, so neither may anything here.
//!
//! Right sides that are the same in every rotation and flip keep the picture symmetric. Most such books still turn
//! blank or even, so books are drawn until one has both light and dark blocks far from its start.

use super::growth::{Growth, Tiling};
use super::motif::Motif;
use super::rulebook::Rulebook;
use super::symbols::Symbols;
use crate::model::hash::{Hash, Random};

/// Blocks are judged after so many generations, at step 15.
const DEPTH: u32 = 5;

pub fn rulebook(seed: &str) -> Rulebook {
    let mut random = Hash::of_text(seed).stream();
    let mut books = std::iter::repeat_with(|| draw(&mut random));
    let is_good = |book: &Rulebook| Growth::new(book, book.start.clone()).endless().is_ok_and(is_worth_seeing);
    books.find(is_good).expect("the books never end")
}

fn draw(random: &mut Random) -> Rulebook {
    let (mut rules, symbols) = (String::new(), Symbols::plain());
    for (side, code) in [2, 3].into_iter().flat_map(|side| (0..1 << (side * side)).map(move |code| (side, code))) {
        let from = Motif::from_code(side, code);
        if from.orientations().all(|turned| turned.code_at(0, 0, side) >= code) {
            // A bit each for the corners, the edges and the middle.
            let bits = random.draw().below(8);
            let is_inner = |at: usize| usize::from(at % side != 0);
            let to = Motif::from_fn(side + 1, |x, y| (bits >> (is_inner(x) + is_inner(y)) & 1) as u8);
            rules += &format!("{} => {}\n", from.spelt(&symbols), to.spelt(&symbols));
        }
    }
    Rulebook::parse(&rules).expect("each block has one rule")
}

/// In whole numbers, so that every machine agrees.
fn is_worth_seeing(tiling: &Tiling) -> bool {
    let grown = |lit: Vec<u64>, _| -> Vec<u64> {
        (0..tiling.kinds())
            .map(|kind| tiling.children_of(kind).iter().map(|&child| lit[usize::from(child)]).sum())
            .collect()
    };
    let lit = (0..DEPTH).fold(tiling.faces[0].iter().map(Motif::lit).collect(), grown);
    let percent = |kind: usize| 100 * lit[kind] / 9u64.pow(DEPTH + 1);
    let (lightest, darkest) =
        (0..tiling.recurring).map(percent).fold((100, 0), |(low, high), it| (it.min(low), it.max(high)));
    tiling.recurring >= 3 && (20..=80).contains(&percent(tiling.roots[0].into())) && darkest >= lightest + 25
}
