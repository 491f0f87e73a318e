//! The plain way to step classes: add every live class to the totals of every class that it
//! touches.

use super::Step;
use super::keys::Keys;
use super::weight::{Moves, Weights};
use crate::model::Result;
use crate::source::life::engine::Meter;

pub fn run(step: &mut Step, meter: &mut Meter) -> Result<()> {
    let tally = &step.tally;
    let weights = Weights::new(step.tally.cap);
    let words = tally.words();
    let mut targets = Keys::new(step.live.keys.width());
    let mut totals = Vec::<u64>::new();
    for (done, (source, plane)) in step.live.iter().enumerate() {
        each_target(
            &weights,
            source,
            &mut source.to_vec(),
            0,
            1,
            &mut |target, unswapped| {
                let at = targets.insert(target) * words;
                if at == totals.len() {
                    meter.afford(step.bytes() + targets.bytes() + 8 * totals.len())?;
                    totals.resize(at + words, 0);
                }
                let weight = if unswapped > tally.cap {
                    unswapped
                } else {
                    weights.exact(source, target)
                };
                tally.add(&mut totals[at..at + words], plane, weight);
                Ok(())
            },
        )?;
        meter.report(0.9 * done as f64 / step.live.len() as f64)?;
    }
    let mut next = vec![0; tally.sums.words()];
    for (number, target) in targets.iter().enumerate() {
        step.tally.decide(
            &totals[number * words..][..words],
            step.live.plane_of(target),
            &mut next,
        );
        step.keep(target, &next);
        meter.afford(step.bytes() + targets.bytes() + 8 * totals.len())?;
    }
    Ok(())
}

/// Visits every class that touches `source` and starts as `target` does up to `bin`, with its
/// weight without swaps.
fn each_target(
    weights: &Weights,
    source: &[u8],
    target: &mut [u8],
    bin: usize,
    weight: u64,
    visit: &mut impl FnMut(&[u8], u64) -> Result<()>,
) -> Result<()> {
    if target[bin] == 0 {
        target[bin..].fill(0);
        return visit(target, weight);
    }
    for entry in source.get(bin + 2).copied().unwrap_or(0)..=source[bin].min(target[bin]) {
        target[bin + 1] = entry;
        let weight = weights.times(weight, bin, Moves::new(source, target, bin));
        each_target(weights, source, target, bin + 1, weight, visit)?;
    }
    Ok(())
}
