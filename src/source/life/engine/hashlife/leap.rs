//! Bill Gosper's recursion. A square's cells settle its middle for as many steps as a quarter of
//! its side.
//!
//! ```text
//! a b c    Nine overlapping squares of half the side go on by up to half that time. Their middles
//! d e f    make four squares, which go on by the rest. The middles of those are the answer. It is
//! g h i    kept with the square, and so is never worked out again, wherever the square recurs.
//! ```
//!
//! A leap may be of any length: at each level a square goes on either by all that it can, or by one
//! remainder.

use rustc_hash::FxHashMap;

use super::base::Base;
use crate::source::life::tree::leaf::LEAF_LEVEL;
use crate::source::life::tree::{EMPTY, Id, Root, Store, UNKNOWN};

const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
/// The spans of no time, and of all that a square can do.
const NONE: u32 = 0;
const FULL: u32 = 1;

/// The memo for remainders. One leap may ask a square for both kinds of future, so they cannot
/// share a place.
#[derive(Default)]
pub struct Spans {
    /// A short name for each number of steps.
    names: FxHashMap<u128, u32>,
    /// For each node, the last span that it was asked for, and its middle by then.
    futures: Vec<(u32, Id)>,
}

impl Spans {
    fn name(&mut self, steps: u128, level: u32) -> u32 {
        let next = FULL + 1 + self.names.len() as u32;
        match steps {
            0 => NONE,
            _ if steps == 1 << (level - 2) => FULL,
            _ => *self.names.entry(steps).or_insert(next),
        }
    }
}

/// The working state of one call of `leap`, which advances a quadtree by many steps at once.
pub struct Leap<'a, F> {
    store: &'a mut Store,
    base: &'a mut Base,
    spans: &'a mut Spans,
    /// For each level, the spans of the two halves of a remainder.
    halves: Vec<[u32; 2]>,
    base_steps: u32,
    /// Is asked before each square is worked out, with the store's bytes.
    may_go_on: F,
}

/// The world `steps` later, or `None` if it was stopped. What it had worked out by then is not
/// lost.
pub fn leap(
    (store, base, spans): (&mut Store, &mut Base, &mut Spans),
    root: Root,
    steps: u128,
    may_go_on: impl FnMut(usize) -> bool,
) -> Option<Root> {
    // The middle must have room for all that can grow in that time.
    let root = store.widened(
        root,
        (root.level + 2).max(steps.next_power_of_two().ilog2() + 3),
    );
    let mut halves = vec![[NONE; 2]; root.level as usize + 1];
    let mut rest = steps;
    for level in (BASE_LEVEL + 1..=root.level).rev() {
        let half = 1 << (level - 3);
        halves[level as usize] =
            [rest.min(half), rest.saturating_sub(half)].map(|steps| spans.name(steps, level - 1));
        rest %= half;
    }
    let span = spans.name(steps, root.level);
    let id = Leap {
        store,
        base,
        spans,
        halves,
        base_steps: rest as u32,
        may_go_on,
    }
    .future(root.id, root.level, span)?;
    Some(store.narrowed(Root {
        id,
        level: root.level - 1,
    }))
}

impl<F: FnMut(usize) -> bool> Leap<'_, F> {
    #[inline(always)]
    fn future(&mut self, id: Id, level: u32, span: u32) -> Option<Id> {
        let known = match span == FULL || id == EMPTY {
            true => {
                Some(self.store.arena.nodes[id as usize].future).filter(|&future| future != UNKNOWN)
            }
            false => self
                .spans
                .futures
                .get(id as usize)
                .filter(|(known, _)| *known == span)
                .map(|&(_, future)| future),
        };
        if known.is_some() {
            known
        } else {
            self.work_out(id, level, span)
        }
    }

    #[inline(always)]
    fn futures<const N: usize>(
        &mut self,
        mut ids: [Id; N],
        level: u32,
        span: u32,
    ) -> Option<[Id; N]> {
        for id in &mut ids {
            *id = self.future(*id, level, span)?;
        }
        Some(ids)
    }

    fn work_out(&mut self, id: Id, level: u32, span: u32) -> Option<Id> {
        (self.may_go_on)(self.store.bytes() + size_of_val(&self.spans.futures[..])).then_some(())?;
        let quarters = self.store.arena.quarters(id);
        let future = if level == BASE_LEVEL {
            self.base.future(
                self.store,
                quarters,
                if span == FULL { 8 } else { self.base_steps },
            )
        } else {
            self.in_halves(
                quarters,
                level,
                if span == FULL {
                    [FULL; 2]
                } else {
                    self.halves[level as usize]
                },
            )?
        };
        if span == FULL {
            self.store.arena.nodes[id as usize].future = future;
        } else {
            self.spans
                .futures
                .resize(self.store.arena.nodes.len(), (NONE, EMPTY));
            self.spans.futures[id as usize] = (span, future);
        }
        Some(future)
    }

    #[inline(always)]
    fn in_halves(
        &mut self,
        [a, c, g, i]: [Id; 4],
        level: u32,
        [first, second]: [u32; 2],
    ) -> Option<Id> {
        let arena = &self.store.arena;
        let [nw, ne, sw, se] = [
            arena.quarters(a),
            arena.quarters(c),
            arena.quarters(g),
            arena.quarters(i),
        ];
        let [b, d, e, f, h] = self.store.nodes([
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ]);
        let [a, b, c, d, e, f, g, h, i] =
            self.futures([a, b, c, d, e, f, g, h, i], level - 1, first)?;
        let fours = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        let quarters = match second {
            NONE => fours.map(|four| self.middle(four, level - 2)),
            _ => {
                let squares = self.store.nodes(fours);
                self.futures(squares, level - 1, second)?
            }
        };
        Some(self.store.node(quarters))
    }

    /// The square where `four` of this `level` meet.
    fn middle(&mut self, four: [Id; 4], level: u32) -> Id {
        match level {
            _ if four == [EMPTY; 4] => EMPTY,
            LEAF_LEVEL => self.base.future(self.store, four, 0),
            _ => self.store.node(std::array::from_fn(|at| {
                self.store.arena.quarters(four[at])[3 - at]
            })),
        }
    }
}
