//! Routes of any length, refined only where they are looked at.
//!
//! Both ends climb to the district that they share. The way through a district is a row of sites,
//! and each of those is a district one tier down, entered and left by the doors that face its
//! neighbours in the row.

use super::district::District;
use super::{Organic, level_of, zoom};
use crate::model::Region;
use crate::source::maze::plane::{Cell, Route, Side, is_near};

/// The `Route` between two cells of an organic maze. It stores only the ends, and carves the
/// districts that a walk passes through.
pub struct Lazy {
    maze: Organic,
    /// The sites that hold the start and the finish in each tier, up to the first in which they are
    /// one.
    ends: Vec<[Cell; 2]>,
}

struct Walk<'a> {
    route: &'a Lazy,
    area: Region,
    grain: i128,
    visit: &'a mut dyn FnMut(Cell, Cell),
}

impl Lazy {
    pub fn new(maze: Organic, cells: [Cell; 2]) -> Self {
        let owners = cells.map(|cell| zoom::owner(maze.seed, 0, maze.site_of(cell)));
        let mut ends = vec![cells, owners];
        while let Some(sites) = ends.last().filter(|[start, finish]| start != finish) {
            ends.push(sites.map(|site| zoom::owner(maze.seed, ends.len() as u32 - 1, site)));
        }
        Self { maze, ends }
    }
}

impl Route for Lazy {
    fn walk(&self, area: Region, grain: i128, visit: &mut dyn FnMut(Cell, Cell)) {
        let top = self.ends.len() - 1;
        Walk {
            route: self,
            area,
            grain,
            visit,
        }
        .cross(top as u32, self.ends[top][0], [None, None]);
    }
}

impl Walk<'_> {
    /// Crosses a `site` above tier 0 between the two `sides`, where `None` is the route's own end.
    fn cross(&mut self, tier: u32, site: Cell, sides: [Option<Side>; 2]) {
        let size = 1 << level_of(tier);
        let width = size * self.route.maze.cells_in_site(0) as i128;
        let centre_of = |(x, y): Cell| (x * width, y * size);
        let centre = centre_of(site);
        if !is_near(self.area, centre, 1, width + self.grain) {
            return;
        }
        if size <= self.grain {
            sides[1]
                .into_iter()
                .for_each(|side| (self.visit)(centre, centre_of(side.step(site, 1))));
            return;
        }
        let district = District::carve(&self.route.maze, tier - 1, site);
        let [(first, entry), (last, exit)] =
            [0, 1].map(|end| match sides[end].map(|side| district.door(side)) {
                Some((site, side)) => (site, Some(side)),
                None => (self.route.ends[tier as usize - 1][end], None),
            });
        let way = district.way(first, last);
        if tier == 1 {
            let beyond = exit.map(|side| side.step(last, 1));
            for (&cell, &next) in way.iter().zip(way[1..].iter().chain(&beyond)) {
                if is_near(self.area, cell, 1, 1 + self.grain) {
                    (self.visit)(cell, next);
                }
            }
            return;
        }
        for (place, &site) in way.iter().enumerate() {
            let toward = |other: Option<&Cell>| {
                Side::ALL
                    .into_iter()
                    .find(|side| Some(&side.step(site, 1)) == other)
            };
            self.cross(
                tier - 1,
                site,
                [
                    toward(way[..place].last()).or(entry),
                    toward(way.get(place + 1)).or(exit),
                ],
            );
        }
    }
}
