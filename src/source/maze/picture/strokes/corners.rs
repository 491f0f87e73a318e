//! Rounds the corners between lines.

use std::f64::consts::SQRT_2;

use arrayvec::ArrayVec;

use crate::model::stretch::{cross, dot};
use crate::model::{Junctions, Stretch};

/// Lines that turn through a smaller angle than this have no corner.
const LEAST_TURN: f64 = 0.02;
/// A bend stays within the cells at its corner.
const WIDEST_TRIM: f64 = 0.5;

/// The angle from the end of one line to the start of the next.
pub fn turn_between(arriving: Stretch, leaving: Stretch) -> f64 {
    let before = arriving.direction_at(1.0);
    let after = leaving.direction_at(0.0);
    cross(before, after).atan2(dot(before, after))
}

/// The arc that takes the place of the last `trim` of one line, and the first `trim` of the next.
fn arc_between(arriving: Stretch, leaving: Stretch, trim: f64) -> Stretch {
    let share = 1.0 - trim / arriving.chord();
    let mut arc = Stretch::straight(arriving.at(share), leaving.at(trim / leaving.chord()));
    let step = arc.step();
    let aside = cross(arriving.direction_at(share), step);
    if aside.abs() > 1e-9 {
        arc.radius = dot(step, step) / (2.0 * aside);
    }
    arc
}

/// `line` without so much at its start and at its end, if anything is left.
fn trimmed(line: Stretch, [start, end]: [f64; 2]) -> Option<Stretch> {
    if start + end == 0.0 {
        return Some(line);
    }
    let length = line.chord();
    (start + end < length - 1e-9).then(|| line.part(start / length, 1.0 - end / length))
}

/// Two lines, of which the second starts where the first ends, with as wide a bend as they allow.
pub fn bent(arriving: Stretch, leaving: Stretch) -> ArrayVec<Stretch, 3> {
    let mut lines = ArrayVec::new();
    if turn_between(arriving, leaving).abs() < LEAST_TURN {
        if arriving.radius == leaving.radius {
            lines.push(Stretch::arc(arriving.from, leaving.to, leaving.radius));
        } else {
            lines.extend([arriving, leaving]);
        }
        return lines;
    }
    let trim = arriving.chord().min(leaving.chord());
    lines.extend(trimmed(arriving, [0.0, trim]));
    lines.push(arc_between(arriving, leaving, trim));
    lines.extend(trimmed(leaving, [trim, 0.0]));
    lines
}

/// Rounds each corner at which just two of `lines` meet, if they are of one of the `kinds`.
/// `width_of` gives a kind's width, or `None` if its corners stay.
pub fn round<Kind: Copy + PartialEq>(
    lines: &[Stretch],
    kinds: &[Kind],
    width_of: impl Fn(Kind) -> Option<f64>,
    mut add: impl FnMut(Kind, Stretch),
) {
    let junctions = Junctions::of(lines);
    let mut trims = vec![0.0; 2 * lines.len()];
    for end in junctions.ends() {
        let mut others = junctions.others_at(end);
        let kind = kinds[end.line()];
        if let (Some(other), None) = (others.next(), others.next())
            && end.line() < other.line()
            && kind == kinds[other.line()]
            && let Some(width) = width_of(kind)
        {
            let arriving = junctions.leaving(end).reversed();
            let leaving = junctions.leaving(other);
            let turn = turn_between(arriving, leaving).abs();
            if turn > LEAST_TURN {
                // A wider bend would uncover the corner, where the colours of several cells meet.
                let widest = (SQRT_2 - 1.0) * width / (turn / 4.0).tan();
                let trim = widest
                    .min(WIDEST_TRIM)
                    .min(arriving.chord() / 2.0)
                    .min(leaving.chord() / 2.0);
                trims[end.index()] = trim;
                trims[other.index()] = trim;
                add(kind, arc_between(arriving, leaving, trim));
            }
        }
    }
    for ((&line, &kind), &trims) in lines.iter().zip(kinds).zip(trims.as_chunks().0) {
        if let Some(rest) = trimmed(line, trims) {
            add(kind, rest);
        }
    }
}
