//! A start under a rulebook, at every step at once.
//!
//! Once the side is an odd multiple of 3, each 3x3 block grows without regard to its neighbours,
//! and three steps later it is nine such blocks:
//!
//! ```text
//! 3x3  →  4x4  →  6x6  →  9x9 = 3x3 blocks of 3x3
//! ```
//!
//! So after a short prelude the fractal is a plain substitution on a few *kinds* of block, and
//! three steps are one *generation*. A single-cell book is such a substitution from the start, with
//! a kind for each symbol and one step a generation.

use super::motif::Motif;
use super::rulebook::{Rulebook, Stuck};
use crate::model::{Error, Result, words};
use crate::settings::{LAST_STEP, START};

pub type BlockKind = u16;

/// A description of every step of a fractal: the first few as whole pictures, and the rest as a
/// `Tiling`.
#[derive(Debug)]
pub struct Growth {
    /// How many values a cell may have.
    pub symbols: usize,
    /// The steps before blocks grow alone, built whole.
    pub prelude: Vec<Motif>,
    /// Every later step, unless the prelude is stuck.
    pub tiling: Option<Tiling>,
    /// The last step that exists, and why the next does not.
    dead_end: Option<(u64, Stuck)>,
}

/// A substitution system: the blocks at the start, and for each kind of block its children and its
/// cells.
#[derive(Debug)]
pub struct Tiling {
    /// The blocks of generation 0, row after row, `root_side` to a row.
    pub roots: Vec<BlockKind>,
    pub root_side: usize,
    /// A block has `factor` by `factor` children.
    pub factor: usize,
    /// The children of each kind in turn.
    pub children: Vec<BlockKind>,
    /// Kinds below this are a child of some kind. The others occur in generation 0 alone.
    pub recurring: usize,
    /// What each kind looks like, at each step of a generation.
    pub faces: Vec<Vec<Motif>>,
}

/// Where a step lies.
#[derive(Debug, Clone, Copy)]
pub enum Moment<'a> {
    Prelude(&'a Motif),
    Tiled {
        tiling: &'a Tiling,
        generation: u64,
        phase: usize,
    },
}

impl Growth {
    pub fn new(book: &Rulebook, start: Motif) -> Self {
        let mut prelude = Vec::new();
        let mut picture = start;
        let symbols = book.symbols.count();
        while book.single_cell_factor().is_none() && picture.side % 6 != 3 {
            let next = book.grow(&picture);
            prelude.push(picture);
            match next {
                Ok(next) => picture = next,
                Err(stuck) => {
                    return Self {
                        symbols,
                        dead_end: Some((prelude.len() as u64 - 1, stuck)),
                        prelude,
                        tiling: None,
                    };
                }
            }
        }
        let (tiling, dead_end) = Tiling::new(book, &picture);
        let dead_end = dead_end.map(|(step, stuck)| (step + prelude.len() as u64, stuck));
        Self {
            symbols,
            prelude,
            tiling: Some(tiling),
            dead_end,
        }
    }

    /// The tiling, or an error if the picture ever reaches a step that no rule can grow.
    pub fn endless(&self) -> Result<&Tiling> {
        self.moment(u128::MAX).map(|_| {
            self.tiling
                .as_ref()
                .expect("only a stuck prelude has no tiling")
        })
    }

    /// Locates `step` in the prelude or the tiling, and fails if the picture gets stuck before it.
    pub fn moment(&self, step: u128) -> Result<Moment<'_>> {
        // Any later step is as far past every limit.
        let step = step.try_into().unwrap_or(u64::MAX);
        match (
            &self.dead_end,
            &self.tiling,
            step.checked_sub(self.prelude.len() as u64),
        ) {
            (Some((last, stuck)), _, _) if step > *last => Err(Error::input(match stuck {
                Stuck::NoRule(block) => words!(
                    "no rule matches the block {block}, which step {last} holds, so step {} cannot \
                     be made",
                    last + 1
                )
                .remedy("add a rule for it")
                .remedy(words!("lower {} to {last}", LAST_STEP)),
                Stuck::CannotCut(side) => {
                    words!("the {side}x{side} start cannot be cut into 2x2 or 3x3 blocks")
                        .remedy(words!("give {} a side that divides by 2 or 3", START))
                }
            })),
            (_, Some(tiling), Some(since)) => {
                let period = tiling.faces.len() as u64;
                Ok(Moment::Tiled {
                    tiling,
                    generation: since / period,
                    phase: (since % period) as usize,
                })
            }
            _ => Ok(Moment::Prelude(&self.prelude[step as usize])),
        }
    }
}

impl Moment<'_> {
    /// The side of the picture, if it fits 128 bits.
    pub fn side(&self) -> Option<u128> {
        match *self {
            Self::Prelude(picture) => Some(picture.side as u128),
            Self::Tiled {
                tiling,
                generation,
                phase,
            } => (tiling.factor as u128)
                .checked_pow(u32::try_from(generation).ok()?)?
                .checked_mul((tiling.root_side * tiling.faces[phase][0].side) as u128),
        }
    }
}

/// One kind of block through a generation.
struct Lineage {
    code: usize,
    /// The generation in which it first occurs.
    born: u64,
    faces: Vec<Motif>,
    children: Vec<usize>,
}

impl Tiling {
    /// Builds the tiling that starts from `picture`. It also gives the first step, counted from
    /// there, that holds a block with no rule.
    fn new(book: &Rulebook, picture: &Motif) -> (Self, Option<(u64, Stuck)>) {
        let (size, factor, face_sides) = match book.single_cell_factor() {
            Some(factor) => (1, factor, &[1][..]),
            None => (3, 3, &[3, 4, 6][..]),
        };
        let root_codes: Vec<usize> = picture.codes(size).collect();
        let mut lineages: Vec<Lineage> = Vec::new();
        let mut dead_end: Option<(u64, Stuck)> = None;
        let mut seen = [false; 512];
        // Breadth first, so that each kind is met in its earliest generation.
        let mut queue: std::collections::VecDeque<(usize, u64)> =
            root_codes.iter().map(|&code| (code, 0)).collect();
        while let Some((code, born)) = queue.pop_front() {
            if std::mem::replace(&mut seen[code], true) {
                continue;
            }
            let mut lineage = Lineage {
                code,
                born,
                faces: vec![Motif::from_code(size, code)],
                children: Vec::new(),
            };
            if let Err((step, stuck)) = lineage.grow(book, face_sides.len())
                && dead_end
                    .as_ref()
                    .is_none_or(|(earliest, _)| step < *earliest)
            {
                dead_end = Some((step, stuck));
            }
            queue.extend(lineage.children.iter().map(|&child| (child, born + 1)));
            // Steps past a dead end are never shown, so blanks may stand in for them.
            lineage.faces.extend(
                face_sides[lineage.faces.len()..]
                    .iter()
                    .map(|&side| Motif::from_fn(side, |_, _| 0)),
            );
            lineage.children.resize(factor * factor, root_codes[0]);
            lineages.push(lineage);
        }

        let mut recurs = [false; 512];
        lineages
            .iter()
            .flat_map(|lineage| &lineage.children)
            .for_each(|&code| recurs[code] = true);
        lineages.sort_by_key(|lineage| !recurs[lineage.code]);
        let mut kind_of = [0; 512];
        for (kind, lineage) in (0..).zip(&lineages) {
            kind_of[lineage.code] = kind;
        }
        let faces_at = |phase: usize| {
            lineages
                .iter()
                .map(|lineage| lineage.faces[phase].clone())
                .collect()
        };
        let tiling = Self {
            roots: root_codes.iter().map(|&code| kind_of[code]).collect(),
            root_side: picture.side / size,
            factor,
            children: lineages
                .iter()
                .flat_map(|lineage| &lineage.children)
                .map(|&code| kind_of[code])
                .collect(),
            recurring: recurs.iter().filter(|&&recurs| recurs).count(),
            faces: (0..face_sides.len()).map(faces_at).collect(),
        };
        (tiling, dead_end)
    }

    pub fn kinds(&self) -> usize {
        self.faces[0].len()
    }

    pub fn children_of(&self, kind: usize) -> &[BlockKind] {
        let family = self.factor * self.factor;
        &self.children[kind * family..][..family]
    }
}

impl Lineage {
    /// Follows the block through `period` steps. The error holds the step that is stuck.
    fn grow(&mut self, book: &Rulebook, period: usize) -> Result<(), (u64, Stuck)> {
        for phase in 0..period {
            let step = self.born * period as u64 + phase as u64;
            let next = book
                .grow(&self.faces[phase])
                .map_err(|stuck| (step, stuck))?;
            if phase + 1 < period {
                self.faces.push(next)
            } else {
                self.children = next.codes(self.faces[0].side).collect()
            }
        }
        Ok(())
    }
}
