//! Steps classes without visiting most pairs of them.
//!
//! In many dimensions, nearly every source overcrowds every cell that it reaches in nearly every
//! target. A cell can live only where some source is *light* on its target, so the search lists the
//! light pairs alone, and works out each target's plane from those. Any other source that touches
//! the target is heavy, and just erases its halo.
//!
//! *Siblings* prove many more pairs heavy. They are the live classes that differ from a source in
//! one entry of the key and whose halos contain its halo. Each that touches the target adds at
//! least 1 wherever the source adds anything.

use super::Step;
use super::keys::Keys;
use super::tree::ClassTree;
use super::weight::{Moves, Weights};
use crate::model::Result;
use crate::source::life::engine::Meter;

/// A source that is light on a target. The pairs of one target are chained together.
struct Pair {
    source: u32,
    weight: u32,
    earlier: Option<u32>,
}

pub fn run(step: &mut Step, meter: &mut Meter) -> Result<()> {
    let live = step.live;
    let mut search = Search::new(live.keys.width(), step.tally.cap);
    // For each target, its latest pair.
    let mut targets = Keys::new(live.keys.width());
    let mut latest = Vec::new();
    let mut pairs: Vec<Pair> = Vec::new();
    let bytes =
        |targets: &Keys, pairs: &[Pair]| targets.bytes() + 8 * targets.len() + size_of_val(pairs);
    for (source, (key, plane)) in live.iter().enumerate() {
        if search.narrow(step, key, plane) {
            search.descend(
                key,
                0,
                Partial {
                    weight: 1,
                    crowd: 0,
                    stayed: 0,
                    swaps: false,
                },
                &mut |target, weight| {
                    let target = targets.insert(target);
                    latest.resize(targets.len(), None);
                    let earlier = latest[target].replace(pairs.len() as u32);
                    pairs.push(Pair {
                        source: source as u32,
                        weight: weight as u32,
                        earlier,
                    });
                    if pairs.len().is_multiple_of(1024) {
                        meter.afford(step.bytes() + bytes(&targets, &pairs))
                    } else {
                        Ok(())
                    }
                },
            )?;
        }
        if source % 64 == 63 {
            meter.report(0.5 * source as f64 / live.len() as f64)?;
        }
    }

    let sums = step.tally.sums;
    let held = bytes(&targets, &pairs) + ClassTree::bytes(live, sums);
    meter.afford(step.bytes() + held)?;
    let mut tree = ClassTree::new(live, sums);
    let mut totals = vec![0; step.tally.words()];
    let mut next = vec![0; sums.words()];
    let mut light_on = vec![usize::MAX; live.len()];
    for (done, (target, &last)) in targets.iter().zip(&latest).enumerate() {
        totals.fill(0);
        let find = |pair: Option<u32>| Some(&pairs[pair? as usize]);
        for pair in std::iter::successors(find(last), |pair| find(pair.earlier)) {
            step.tally.add(
                &mut totals,
                live.planes[pair.source as usize],
                pair.weight.into(),
            );
            light_on[pair.source as usize] = done;
        }
        step.tally.decide(&totals, live.plane_of(target), &mut next);
        tree.erase(target, |source| light_on[source] != done, &mut next);
        step.keep(target, &next);
        if done % 64 == 63 {
            meter.afford(step.bytes() + held)?;
            meter.report(0.5 + 0.5 * done as f64 / latest.len() as f64)?;
        }
    }
    Ok(())
}

/// What the bins chosen so far come to.
#[derive(Clone, Copy)]
struct Partial {
    /// Without swaps.
    weight: u64,
    /// The siblings that touch.
    crowd: u64,
    /// The coordinates that stay in the latest bin.
    stayed: u8,
    /// Whether any can swap.
    swaps: bool,
}

/// The search for the targets on which one source is light.
struct Search {
    cap: u64,
    weights: Weights,
    /// For each entry of the key, the unbroken run of values that give the source or a sibling.
    siblings: Vec<[u8; 2]>,
    /// For each entry, the values that a light target may have.
    allowed: Vec<[u8; 2]>,
    target: Vec<u8>,
}

impl Search {
    fn new(width: usize, cap: u64) -> Self {
        let ranges = vec![[0; 2]; width];
        Self {
            cap,
            weights: Weights::new(cap),
            siblings: ranges.clone(),
            allowed: ranges,
            target: vec![0; width],
        }
    }

    /// Finds the siblings of `source` and the bounds that they set. False if no target is left.
    fn narrow(&mut self, step: &Step, source: &[u8], plane: u32) -> bool {
        let sums = step.tally.sums;
        let last = source.len() - 1;
        let covers = |other: u32| {
            other == plane
                || sums
                    .halo(plane)
                    .iter()
                    .zip(sums.halo(other))
                    .all(|(own, other)| own & !other == 0)
        };
        self.allowed[0] = [source[0]; 2];
        (1..last).for_each(|at| self.allowed[at] = [source[at + 1], source[at - 1]]);
        self.allowed[last] = [0; 2];
        self.target.copy_from_slice(source);
        for at in 1..last {
            let mut is_sibling = |&entry: &u8| {
                self.target[at] = entry;
                step.live.plane_of(&self.target).is_some_and(covers)
            };
            let entry = source[at];
            let most = self.cap as usize;
            let above = (entry + 1..=source[at - 1])
                .take(most)
                .take_while(&mut is_sibling)
                .count() as u8;
            let below = (source[at + 1]..entry)
                .rev()
                .take(most)
                .take_while(&mut is_sibling)
                .count() as u8;
            self.target[at] = entry;
            self.siblings[at] = [entry - below, entry + above];
            // A target that touches the whole of a full run is overcrowded.
            if above > 0 && u64::from(above) == self.cap {
                self.allowed[at - 1][1] = self.allowed[at - 1][1].min(entry + above - 1);
            }
            if below > 0 && u64::from(below) == self.cap {
                self.allowed[at + 1][0] = self.allowed[at + 1][0].max(entry - below + 1);
            }
            if [at - 1, at + 1]
                .iter()
                .any(|&at| self.allowed[at][0] > self.allowed[at][1])
            {
                return false;
            }
        }
        // Keys never rise.
        (1..=last)
            .for_each(|at| self.allowed[at][1] = self.allowed[at][1].min(self.allowed[at - 1][1]));
        (0..last)
            .rev()
            .for_each(|at| self.allowed[at][0] = self.allowed[at][0].max(self.allowed[at + 1][0]));
        self.allowed.iter().all(|[least, most]| least <= most)
    }

    /// Chooses the entry that closes `bin`.
    fn descend(
        &mut self,
        source: &[u8],
        bin: usize,
        so_far: Partial,
        found: &mut impl FnMut(&[u8], u64) -> Result<()>,
    ) -> Result<()> {
        let [least, most] = self.allowed[bin + 1];
        // A lower entry makes the bin larger and everything below worse, so the first failure ends
        // the loop.
        for entry in (least..most.min(self.target[bin]) + 1).rev() {
            self.target[bin + 1] = entry;
            let moves = Moves::new(source, &self.target, bin);
            let weight = self.weights.times(so_far.weight, bin, moves);
            let [lowest, highest] = self.siblings[bin];
            let touching = if bin == 0 {
                0
            } else {
                highest.min(self.target[bin - 1]) - lowest.max(entry)
            };
            let crowd = so_far.crowd + u64::from(touching);
            let swaps = so_far.stayed.min(moves.stay) > 0;
            if weight + crowd > self.cap
                || (swaps && u64::from(so_far.stayed.max(moves.stay)) >= self.cap)
            {
                break;
            }
            let partial = Partial {
                weight,
                crowd,
                stayed: moves.stay,
                swaps: swaps || so_far.swaps,
            };
            if bin + 2 < source.len() {
                self.descend(source, bin + 1, partial, found)?;
                continue;
            }
            let weight = if partial.swaps {
                self.weights.exact(source, &self.target)
            } else {
                weight
            };
            if weight + crowd <= self.cap {
                found(&self.target, weight)?;
            }
        }
        Ok(())
    }
}
