//! Draws a maze as strokes: on any tiling, and in the styles that are not made of square blocks.
//!
//! The floors come first. Over them go the walls or the tubes, then any route, and then its ends.

mod corners;
mod outlines;
mod scope;
mod tubes;
mod walls;

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::scope::Scope;
use super::trail::spot_of_link;
use super::{ENDS, FIRST_SHADE, MazeScene, TRAIL, spot_of};
use crate::model::stretch::moved;
use crate::model::{
    BACKGROUND, Cap, Drawing, INK, Linework, Patch, Place, Region, Source, Spacing, Stretch,
    StrokeHints, Strokes, Tile, Tiling, Window,
};
use crate::source::maze::MazeStyle;
use crate::source::maze::plane::Cell;

/// A photograph makes strokes from the first of these shares of a cell to the second, in so many
/// steps.
const THICKNESS: [f64; 2] = [0.08, 0.8];
const TONES: u8 = 32;
/// How many times heavier than a wall a rim is, and its most width. Beside tubes it has its own.
const RIM_WEIGHT: f64 = 1.9;
const WIDEST_RIM: f64 = 0.42;
const RIM_BESIDE_TUBES: f64 = 0.15;
/// In a weave: the widest tube, the gap between it and one that passes under, and the widest wall.
const WIDEST_WOVEN_TUBE: f64 = 0.7;
const GAP_AT_TUNNEL: f64 = 0.12;
const WIDEST_WOVEN_WALL: f64 = 0.26;

/// The `Linework` of a maze, which gives its floors, its walls, its route and its ends.
pub struct Styled(pub MazeScene);

/// What sets the colour, the width and the ends of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    swatch: u8,
    weight: Weight,
    cap: Cap,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// A wall or a tube, with its step of thickness under a photograph.
    Tone(u8),
    Rim,
}

/// One drawing while it is made.
struct Sketch<'a> {
    scene: &'a MazeScene,
    scope: Scope<'a>,
    hints: StrokeHints,
    /// The corners of the box at which lines are cut off, if they are.
    cut: Option<[Place; 2]>,
}

impl MazeScene {
    /// The width of a wall or a tube at this `tone`, where the ruling's `line` is so wide.
    fn stroke_width(&self, tone: u8, line: f64) -> f64 {
        let is_tube = self.style == MazeStyle::Pipes;
        let width = match &self.tones {
            Some(_) => {
                let share = f64::from(tone) / f64::from(TONES - 1);
                THICKNESS[0] + share * (THICKNESS[1] - THICKNESS[0])
            }
            None if is_tube => 1.0 - line,
            None => line,
        };
        match (self.is_woven, is_tube) {
            (true, true) => width.min(WIDEST_WOVEN_TUBE),
            (true, false) if self.tones.is_some() => width * WIDEST_WOVEN_WALL / THICKNESS[1],
            (true, false) if self.style == MazeStyle::Lines => width.min(WIDEST_WOVEN_WALL),
            // Two walls stand where there was one.
            (true, false) => (width / 2.0).min(WIDEST_WOVEN_WALL),
            (false, true) => width * self.tube_room(),
            (false, false) if self.tones.is_some() => width * self.tiling.narrowest(),
            (false, false) if self.tiling == Tiling::Squares => width,
            // Thicker walls would shut the passages.
            (false, false) => width.min(THICKNESS[1] * self.tiling.narrowest()),
        }
    }

    /// About how near the middle lines of two passages come to each other.
    fn tube_room(&self) -> f64 {
        self.tiling.narrowest().sqrt().min(self.tiling.stride())
    }

    /// Whether each cell's floor is just its unit.
    fn has_square_floors(&self) -> bool {
        let has_border = self
            .sealed
            .as_ref()
            .is_some_and(|it| !it.site.border.cells.is_empty());
        self.tiling == Tiling::Squares && !self.is_woven && !has_border
    }
}

impl Sketch<'_> {
    /// The step of thickness at a place.
    fn tone(&self, place: Place) -> Weight {
        let Some(tones) = &self.scene.tones else {
            return Weight::Tone(0);
        };
        let unit = self.scope.lattice.tiling.unit();
        let [x, y] = [0, 1].map(|axis| (2.0 * place[axis] / unit[axis]).round() as i128);
        let window = self.scope.lattice.window;
        let darkness = tones.at((2 * window.x + x, 2 * window.y + y));
        let ink = if self.hints.is_light {
            !darkness
        } else {
            darkness
        };
        Weight::Tone(ink / (u8::MAX / TONES + 1))
    }

    fn width(&self, weight: Weight) -> f64 {
        let line = self.hints.line;
        match weight {
            Weight::Tone(tone) => self.scene.stroke_width(tone, line),
            Weight::Rim if self.scene.style == MazeStyle::Pipes => RIM_BESIDE_TUBES,
            Weight::Rim => (RIM_WEIGHT * self.scene.stroke_width(0, line))
                .clamp(line.min(0.2), WIDEST_RIM.max(line)),
        }
    }

    /// The part of `line` that is not cut off. An arc that is cut off is short, and goes as a whole.
    fn kept(&self, line: Stretch) -> Option<Stretch> {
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

    fn walls(&self) -> Vec<Strokes> {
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

        let has_square_ends = scene.style == MazeStyle::Blocks && scene.tiling == Tiling::Squares;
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

    /// How far from the middle of its cell a passage stops, where it leads into a tunnel.
    fn tunnel_arm(&self) -> f64 {
        let above = match self.scene.style {
            MazeStyle::Pipes => self.width(Weight::Tone(TONES - 1)),
            _ => WIDEST_WOVEN_TUBE,
        };
        1.0 - above / 2.0 - GAP_AT_TUNNEL
    }

    fn pipes(&self) -> Vec<Strokes> {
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

    fn trail(&self) -> Vec<Strokes> {
        let (scene, scope) = (self.scene, &self.scope);
        let Some(trail) = &scene.trail else {
            return Vec::new();
        };
        let width = match scene.style {
            _ if scene.tones.is_some() => 1.0 - THICKNESS[1],
            MazeStyle::Lines => 2.0 * self.hints.line.min(0.2),
            _ => trail_width(self.hints.line),
        } * scene.tube_room();
        let spots: FxHashSet<Cell> = trail.spots_in(scope.cells);
        let is_on_trail = |&&tile: &&Tile| spots.contains(&spot_of(scope.lattice.cell(tile)));
        let mut lines = Vec::new();
        for &tile in scope.tiles.iter().filter(is_on_trail) {
            let is_joined = |beyond: Tile| match scope.holds(beyond) {
                true => spots.contains(&spot_of_link(scope.lattice, tile, beyond)),
                false => scope.doorway(tile, beyond).is_some(),
            };
            let tube = scope.tube(tile, is_joined, self.tunnel_arm() - width / 2.0);
            lines.extend(tube.lines);
        }
        // It goes on to the middle of a room that has no text.
        if let (Some(middle), [_, door]) = (scene.middle_of_bare_room(), &scope.doorways[..])
            && is_on_trail(&&door.tile)
        {
            lines.push(Stretch::straight(door.middle, middle));
        }
        vec![Strokes {
            swatch: TRAIL,
            width,
            cap: Cap::Round,
            do_arcs_go_on: false,
            lines: lines.into_iter().filter_map(|it| self.kept(it)).collect(),
        }]
    }

    /// Two layers of discs: the coloured ends, or else a ring that sets the star on a goal off from
    /// its cell.
    fn ends(&self) -> [Vec<Strokes>; 2] {
        let (scene, scope) = (self.scene, &self.scope);
        let line = self.hints.line;
        let is_pipes = scene.style == MazeStyle::Pipes;
        let tile_of = |cell: Cell| {
            let is_near = scope.cells.region().contains(cell.0, cell.1);
            is_near.then(|| scope.lattice.tile_of(cell))
        };
        let disc = |center: Place, swatch: u8, width: f64| Strokes {
            swatch,
            width: width * scene.tiling.stride(),
            cap: Cap::Round,
            do_arcs_go_on: false,
            lines: Vec::from_iter(self.kept(Stretch::straight(center, center))),
        };
        let width = match (is_pipes, scene.is_woven) {
            (true, _) => 1.0 - line / 4.0,
            (false, true) => 0.6 * (1.0 - line),
            (false, false) => 0.85 * (1.0 - line),
        };
        let starred = scene.starred_goal().filter(|_| !scene.style.is_traced());
        if let Some(goal) = starred.and_then(tile_of) {
            let center = scope.lattice.center(goal);
            let ring = is_pipes.then(|| disc(center, scope.shade(goal).unwrap_or(INK), 1.0));
            let hole = disc(center, BACKGROUND, (1.0 - line).max(0.8 * width));
            return [Vec::from_iter(ring), vec![hole]];
        }
        let mut discs = Vec::new();
        for (cell, swatch) in scene.colored_ends().zip(ENDS) {
            match scene.middle_of_bare_room().filter(|_| swatch == ENDS[1]) {
                Some(middle) => discs.push(disc(middle, swatch, 2.0 * width)),
                None => discs
                    .extend(tile_of(cell).map(|it| disc(scope.lattice.center(it), swatch, width))),
            }
        }
        [discs, Vec::new()]
    }

    fn patches(&self) -> Vec<Patch> {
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
            false => patches.extend(scope.floors()),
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

fn trail_width(line: f64) -> f64 {
    0.4 * (1.0 - line)
}

impl Linework for Styled {
    fn spacing(&self) -> Spacing {
        self.0.spacing
    }

    fn ground(&self) -> Arc<dyn Source> {
        Arc::new(Floor(self.0.clone()))
    }

    fn drawing(&self, units: Window, hints: StrokeHints) -> Drawing {
        let Self(scene) = self;
        let scope = Scope::new(scene, units);
        // A pen knows no clipping, so lines that leave the picture end at its edge.
        let view = hints.in_view;
        let is_all_in_view = scope.site.is_some_and(|site| view.encloses(site.region));
        let cut = [
            moved(scope.place_of(view.x(), view.y()), [1.0; 2], -1e-9),
            moved(scope.place_of(view.right(), view.bottom()), [1.0; 2], 1e-9),
        ];
        let origin = scope.place_of(units.x, units.y);
        let sketch = Sketch {
            scene,
            scope,
            hints,
            cut: (self.is_traced() && !is_all_in_view).then_some(cut),
        };
        let maze = match scene.style {
            MazeStyle::Pipes => sketch.pipes(),
            _ => sketch.walls(),
        };
        let mut drawing = Drawing {
            patches: sketch.patches(),
            layers: [maze, sketch.trail()]
                .into_iter()
                .chain(sketch.ends())
                .collect(),
        };
        drawing.count_from(origin);
        drawing
    }

    fn overhang(&self, units: Region, line: f64) -> f64 {
        let Self(scene) = self;
        if scene
            .sealed
            .as_ref()
            .is_none_or(|it| it.site.region != units)
        {
            return 0.0;
        }
        let widest = scene.stroke_width(TONES - 1, line).max(trail_width(line));
        (widest - line).max(0.0) / 2.0
    }

    fn is_traced(&self) -> bool {
        self.0.style.is_traced()
    }

    fn has_cells(&self) -> bool {
        self.0.has_cells()
    }
}

/// The colour of each square cell, unless tubes or patches carry it.
struct Floor(MazeScene);

impl Source for Floor {
    fn fill(&self, cells: Window, out: &mut [u8]) {
        let Self(scene) = self;
        let is_shown = scene.style != MazeStyle::Pipes && scene.has_square_floors();
        let Some(shades) = scene.shades.as_ref().filter(|_| is_shown) else {
            return out.fill(BACKGROUND);
        };
        let sheet = shades.sheet(scene, cells);
        for (y, row) in (cells.y..).zip(out.chunks_exact_mut(cells.width)) {
            for (x, value) in (cells.x..).zip(row) {
                *value = match scene.holds((x, y)) {
                    true => FIRST_SHADE + sheet.nearest((x, y)),
                    false => BACKGROUND,
                };
            }
        }
    }
}
