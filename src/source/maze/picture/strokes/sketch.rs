//! Gives the lines of a maze's walls or tubes their colours, widths and ends, by its style.

use std::collections::BTreeMap;

use super::scope::Scope;
use super::{corners, outlines, walls};
use crate::model::{Cap, INK, Patch, Place, Stretch, StrokeHints, Strokes, Tiling};
use crate::source::maze::MazeStyle;
use crate::source::maze::picture::MazeScene;

const THICK_WALL: f64 = 0.28;

/// One drawing while it is made.
pub struct Sketch<'a> {
    pub scene: &'a MazeScene,
    pub scope: Scope<'a>,
    pub hints: StrokeHints,
    /// The corners of the box at which lines are cut off, if they are.
    pub cut: Option<[Place; 2]>,
}

/// Which width a line has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// A wall or a tube, with its step of thickness under a photograph.
    Tone(u8),
    Rim,
}

/// What sets the colour, the width and the ends of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    swatch: u8,
    weight: Weight,
    cap: Cap,
}

impl Sketch<'_> {
    /// The part of `line` that is not cut off. An arc that is cut off is short, and goes as a whole.
    pub fn kept(&self, line: Stretch) -> Option<Stretch> {
        let Some(cut) = self.cut else {
            return Some(line);
        };
        let [enters, leaves] = line.shares_within(cut)?;
        let is_whole = enters == 0.0 && leaves == 1.0;
        let is_long = (leaves - enters) * line.chord() > 1e-3;
        (is_whole || is_long).then(|| line.part(enters, leaves))
    }

    fn strokes(&self, lines: BTreeMap<Kind, Vec<Stretch>>) -> Vec<Strokes> {
        let strokes = |(kind, lines): (Kind, Vec<Stretch>)| Strokes {
            swatch: kind.swatch,
            width: self.width(kind.weight),
            cap: kind.cap,
            do_arcs_go_on: self.scene.tones.is_none(),
            lines,
        };
        lines.into_iter().map(strokes).collect()
    }

    pub fn walls(&self) -> Vec<Strokes> {
        let scene = self.scene;
        let is_outline = scene.style == MazeStyle::Outline;
        let has_rim = scene.has_rim && !is_outline;
        // An outline turns, and a photograph changes the width, wherever two walls meet.
        let mut lines = if scene.is_woven {
            self.scope.woven_walls()
        } else if scene.has_square_floors() && !is_outline && scene.tones.is_none() {
            self.scope.long_walls()
        } else {
            self.scope.walls(has_rim)
        };
        lines = lines.into_iter().filter_map(|it| self.kept(it)).collect();
        if is_outline {
            return vec![Strokes {
                swatch: INK,
                width: self.hints.hairline,
                cap: Cap::Round,
                do_arcs_go_on: true,
                lines: outlines::of(&lines, self.width(Weight::Tone(0))),
            }];
        }
        let mut weights: Vec<Weight> = lines.iter().map(|it| self.tone(it.at(0.5))).collect();
        lines.extend(self.scope.rim(has_rim));
        weights.resize(lines.len(), Weight::Rim);

        // The square end of a thick wall would poke through a rim.
        let pokes = !scene.is_woven && !scene.has_square_floors() && self.hints.line > THICK_WALL;
        let has_square_ends =
            scene.style == MazeStyle::Blocks && scene.tiling == Tiling::Squares && !pokes;
        let mut by_kind: BTreeMap<Kind, Vec<Stretch>> = BTreeMap::new();
        let mut add = |weight: Weight, line: Stretch| {
            let is_upright = line.step().iter().any(|length| length.abs() < 1e-9);
            let is_square = has_square_ends && is_upright && weight != Weight::Rim;
            let cap = if is_square { Cap::Square } else { Cap::Round };
            let kind = Kind {
                swatch: INK,
                weight,
                cap,
            };
            by_kind.entry(kind).or_default().push(line);
        };
        if scene.style == MazeStyle::Round {
            let width_of = |weight| (weight != Weight::Rim).then(|| self.width(weight));
            corners::round(&lines, &weights, width_of, add);
        } else {
            weights
                .into_iter()
                .zip(lines)
                .for_each(|(weight, line)| add(weight, line));
        }
        self.strokes(by_kind)
    }

    pub fn pipes(&self) -> Vec<Strokes> {
        let scope = &self.scope;
        let tunnel_arm = self.tunnel_arm();
        let mut by_kind: BTreeMap<Kind, Vec<Stretch>> = BTreeMap::new();
        for &tile in &scope.tiles {
            let center = scope.lattice.center(tile);
            let tube = scope.tube(tile, |beyond| scope.is_open(tile, beyond), tunnel_arm);
            let mut kind = Kind {
                swatch: scope.shade(tile).unwrap_or(INK),
                weight: self.tone(center),
                cap: Cap::Round,
            };
            // A tube is cut off flat at a tunnel, so a dead end or a fork needs a dot in its middle.
            let has_middle = tube.lines.first().is_none_or(|line| line.from == center);
            if has_middle && (tube.meets_tunnel || tube.lines.is_empty()) {
                by_kind
                    .entry(kind)
                    .or_default()
                    .push(Stretch::straight(center, center));
            }
            for doorway in scope.doorways.iter().filter(|it| it.tile == tile) {
                let end = Stretch::straight(doorway.middle, doorway.middle);
                by_kind.entry(kind).or_default().push(end);
            }
            if tube.meets_tunnel {
                kind.cap = Cap::Flat;
            }
            by_kind.entry(kind).or_default().extend(tube.lines);
        }
        let rim = Kind {
            swatch: INK,
            weight: Weight::Rim,
            cap: Cap::Round,
        };
        by_kind.insert(rim, scope.rim(self.scene.has_rim));
        self.strokes(by_kind)
    }

    pub fn patches(&self) -> Vec<Patch> {
        let (scene, scope) = (self.scene, &self.scope);
        let room = scope
            .site
            .and_then(|site| site.room)
            .zip(scene.room_swatch());
        let mut patches =
            Vec::from_iter(room.map(|(room, swatch)| walls::polygon(swatch, &room.polygon())));
        if scene.style == MazeStyle::Pipes || scene.has_square_floors() {
            return patches;
        }
        match scene.is_woven {
            true => patches.extend(scope.woven_floors()),
            false => patches.extend(scope.floors().chain(scope.doorsteps())),
        }
        if let Some([least, most]) = self.cut {
            let within =
                |place: Place| [0, 1].map(|axis| place[axis].clamp(least[axis], most[axis]));
            for line in patches.iter_mut().flat_map(|patch| &mut patch.outline) {
                *line = Stretch::arc(within(line.from), within(line.to), line.radius);
            }
        }
        patches
    }
}
