//! Draws a maze in the styles that are made of strokes: round walls, tubes, lines or outlines. Any
//! route and its ends go over them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::network::{Kind, Network};
use super::{ENDS, FIRST_SHADE, MazeScene, TRAIL, spot_of};
use crate::model::{
    BACKGROUND, Grid, INK, Knot, Linework, Region, Ruling, Source, StrokeHints, Strokes, Window,
};
use crate::source::maze::MazeStyle;

/// A photograph makes strokes from the first of these shares of a cell to the second, in so many
/// steps.
const THICKNESS: [f64; 2] = [0.08, 0.8];
const TONES: u8 = 32;
/// A value that no swatch has.
const OUTSIDE: u8 = u8::MAX;

/// The `Linework` of a maze, which gives its walls, its route and its ends as stroked paths.
pub struct Styled {
    scene: MazeScene,
    /// The scene without the trail and its ends, and with [`OUTSIDE`] where there is no maze.
    bare: MazeScene,
}

/// The spots of some cells.
struct Spots(Grid);

impl Spots {
    fn at(&self, (x, y): (usize, usize)) -> u8 {
        self.0.cells[y * self.0.window.width + x]
    }

    fn network(&self, edge: impl Fn([(usize, usize); 2]) -> Kind) -> Network {
        Network::new(self.0.window.width, self.0.window.height, edge)
    }
}

/// A swatch, and a step of thickness.
fn kind(swatch: u8, tone: u8) -> Kind {
    Kind::from_be_bytes([swatch, tone])
}

fn place(spot: usize) -> f64 {
    spot as f64 / 2.0
}

fn dot(x: usize, y: usize) -> Vec<Knot> {
    vec![Knot {
        at: (place(x), place(y)),
        bend: 0.0,
    }]
}

impl Styled {
    pub fn new(scene: &MazeScene) -> Self {
        Self {
            scene: scene.clone(),
            bare: MazeScene {
                ends: None,
                blank: OUTSIDE,
                ..scene.without_trail()
            },
        }
    }

    /// The paths of `network`, gathered by kind. `pen` gives each kind's width and the radius of
    /// its bends.
    fn strokes(
        &self,
        network: Network,
        pen: impl Fn(u8) -> (f64, f64),
        place: impl Fn(usize) -> f64,
    ) -> BTreeMap<Kind, Strokes> {
        let mut all = BTreeMap::new();
        for (kind, path) in network.paths(self.is_traced()) {
            let (width, radius) = pen(kind as u8);
            let knot = |(x, y, is_elbow)| Knot {
                at: (place(x), place(y)),
                bend: if is_elbow { radius } else { 0.0 },
            };
            all.entry(kind)
                .or_insert_with(|| empty(kind, width))
                .paths
                .push(path.into_iter().map(knot).collect());
        }
        all
    }

    /// The step of thickness at a spot.
    fn tone(&self, spots: &Spots, (x, y): (usize, usize), hints: StrokeHints) -> u8 {
        let Some(tones) = &self.scene.tones else {
            return 0;
        };
        let darkness = tones.at((spots.0.window.x + x as i128, spots.0.window.y + y as i128));
        (if hints.is_light { !darkness } else { darkness }) / (u8::MAX / TONES + 1)
    }

    fn width(&self, tone: u8, usual: f64) -> f64 {
        let share = f64::from(tone) / f64::from(TONES - 1);
        self.scene.tones.as_ref().map_or(usual, |_| {
            THICKNESS[0] + share * (THICKNESS[1] - THICKNESS[0])
        })
    }

    fn walls(&self, spots: &Spots, hints: StrokeHints) -> Vec<Strokes> {
        let style = self.scene.style;
        let network = spots.network(|ends| {
            let gap = ends
                .into_iter()
                .find(|(x, y)| (x + y) % 2 == 1)
                .unwrap_or_default();
            if ends.iter().all(|&end| spots.at(end) == INK) {
                kind(INK, self.tone(spots, gap, hints))
            } else {
                0
            }
        });
        let inner = |length: usize| (2..length - 1).step_by(2);
        let posts = inner(spots.0.window.height)
            .flat_map(|y| inner(spots.0.window.width).map(move |x| (x, y)));
        let lone: Vec<_> = posts
            .filter(|&(x, y)| spots.at((x, y)) == INK && network.is_bare(x, y))
            .collect();
        // A wider bend would uncover the point where the colours of four cells meet.
        let bend = |width: f64| {
            if style == MazeStyle::Round {
                width.min(0.5)
            } else {
                0.0
            }
        };
        let mut all = self.strokes(
            network,
            |tone| {
                (
                    self.width(tone, hints.line),
                    bend(self.width(tone, hints.line)),
                )
            },
            place,
        );
        for (x, y) in lone {
            let tone = self.tone(spots, (x, y), hints);
            let strokes = all
                .entry(kind(INK, tone))
                .or_insert_with(|| empty(kind(INK, tone), self.width(tone, hints.line)));
            strokes.paths.push(dot(x, y));
        }
        all.into_values()
            .map(|strokes| Strokes {
                is_square: style == MazeStyle::Blocks,
                ..strokes
            })
            .collect()
    }

    fn pipes(&self, spots: &Spots, hints: StrokeHints) -> Vec<Strokes> {
        let network = spots.network(|ends| {
            let cell = ends.into_iter().find(|(x, y)| x & y & 1 == 1);
            let cell = cell.filter(|_| {
                ends.iter()
                    .all(|&end| !matches!(spots.at(end), INK | OUTSIDE))
            });
            cell.map_or(0, |cell| {
                kind(spots.at(cell).max(INK), self.tone(spots, cell, hints))
            })
        });
        self.strokes(
            network,
            |tone| (self.width(tone, 1.0 - hints.line), 0.5),
            place,
        )
        .into_values()
        .collect()
    }

    /// Strokes round the edges of the walls. The network's nodes here are the corners of the spots.
    fn outlines(&self, spots: &Spots, hints: StrokeHints) -> Vec<Strokes> {
        let Window { width, height, .. } = spots.0.window;
        let is_wall = |x: usize, y: usize| x < width && y < height && spots.at((x, y)) == INK;
        let network = Network::new(width + 1, height + 1, |[(x, y), next]| {
            let beyond = if next.0 > x {
                is_wall(x, y.wrapping_sub(1))
            } else {
                is_wall(x.wrapping_sub(1), y)
            };
            if is_wall(x, y) == beyond {
                0
            } else {
                kind(INK, 0)
            }
        });
        let place = |corner: usize| (corner / 2) as f64 + [-0.5, 0.5][corner % 2] * hints.line;
        self.strokes(network, |_| (hints.hairline, 0.0), place)
            .into_values()
            .collect()
    }

    fn trail(&self, window: Window, hints: StrokeHints) -> Vec<Strokes> {
        let mut spots = Spots(Grid {
            window,
            cells: vec![BACKGROUND; window.area()],
        });
        self.scene.fill_trail(window, &mut spots.0.cells);
        let network = spots.network(|ends| {
            if ends.iter().all(|&end| spots.at(end) == TRAIL) {
                kind(TRAIL, 0)
            } else {
                0
            }
        });
        let width = match self.scene.style {
            _ if self.scene.tones.is_some() => 1.0 - THICKNESS[1],
            MazeStyle::Lines => 2.0 * hints.line.min(0.2),
            _ => trail_width(hints.line),
        };
        self.strokes(network, |_| (width, 0.5), place)
            .into_values()
            .collect()
    }

    /// Two layers of discs: the coloured ends, or else a ring that sets the star on a goal off from
    /// its cell.
    fn ends(&self, spots: &Spots, hints: StrokeHints) -> [Vec<Strokes>; 2] {
        let window = spots.0.window;
        let is_pipes = self.scene.style == MazeStyle::Pipes;
        let spot = |cell| {
            let (x, y) = spot_of(cell);
            window
                .region()
                .contains(x, y)
                .then(|| ((x - window.x) as usize, (y - window.y) as usize))
        };
        let disc = |(x, y), swatch, width| Strokes {
            swatch,
            width,
            is_square: false,
            paths: vec![dot(x, y)],
        };
        let width = if is_pipes {
            1.0 - hints.line / 4.0
        } else {
            0.85 * (1.0 - hints.line)
        };
        if let Some(goal) = self
            .scene
            .starred_goal()
            .and_then(spot)
            .filter(|_| !self.is_traced())
        {
            let ring = is_pipes.then(|| disc(goal, spots.at(goal).max(INK), 1.0));
            return [
                ring.into_iter().collect(),
                vec![disc(goal, BACKGROUND, (1.0 - hints.line).max(0.8 * width))],
            ];
        }
        let ends = self
            .scene
            .colored_ends()
            .zip(ENDS)
            .filter_map(|(cell, swatch)| Some(disc(spot(cell)?, swatch, width)));
        [ends.collect(), Vec::new()]
    }
}

fn trail_width(line: f64) -> f64 {
    0.4 * (1.0 - line)
}

fn empty(kind: Kind, width: f64) -> Strokes {
    Strokes {
        swatch: kind.to_be_bytes()[0],
        width,
        is_square: false,
        paths: Vec::new(),
    }
}

impl Linework for Styled {
    fn ground(&self) -> Arc<dyn Source> {
        Arc::new(Floor(self.bare.clone()))
    }

    fn layers(&self, units: Window, hints: StrokeHints) -> Vec<Vec<Strokes>> {
        let window = Window::of(Ruling::cells(units.region()));
        let spots = Spots(Grid::capture(&self.bare, window));
        let maze = match self.scene.style {
            MazeStyle::Pipes => self.pipes(&spots, hints),
            MazeStyle::Outline => self.outlines(&spots, hints),
            _ => self.walls(&spots, hints),
        };
        let trail = self.scene.trail.as_ref().map(|_| self.trail(window, hints));
        [maze, trail.unwrap_or_default()]
            .into_iter()
            .chain(self.ends(&spots, hints))
            .collect()
    }

    fn overhang(&self, units: Region, line: f64) -> f64 {
        let is_whole = self
            .scene
            .sealed
            .as_ref()
            .is_some_and(|sealed| sealed.links.window.region() == units);
        let widest = self.width(
            TONES - 1,
            if self.scene.style == MazeStyle::Pipes {
                1.0 - line
            } else {
                line
            },
        );
        if is_whole {
            (widest.max(trail_width(line)) - line).max(0.0) / 2.0
        } else {
            0.0
        }
    }

    fn is_traced(&self) -> bool {
        self.scene.style.is_traced()
    }
}

/// The colour of each cell, unless tubes carry it.
struct Floor(MazeScene);

impl Source for Floor {
    fn fill(&self, cells: Window, out: &mut [u8]) {
        let Self(scene) = self;
        let Some(shades) = scene
            .shades
            .as_ref()
            .filter(|_| scene.style != MazeStyle::Pipes)
        else {
            return out.fill(BACKGROUND);
        };
        let [columns, rows] = [(cells.x, cells.width), (cells.y, cells.height)]
            .map(|(first, count)| (first..).take(count).collect::<Vec<_>>());
        let places = rows
            .iter()
            .flat_map(|&y| columns.iter().map(move |&x| (x, y)));
        for ((value, shade), cell) in out
            .iter_mut()
            .zip(shades.at(&*scene.plane, &columns, &rows))
            .zip(places)
        {
            *value = if scene.holds(cell) {
                FIRST_SHADE + shade
            } else {
                BACKGROUND
            };
        }
    }
}
