//! What the hierarchy promises, checked in the tiers that no picture is large enough to show.

use super::*;
use crate::source::maze::flood::{Flood, UNREACHED};
use crate::source::maze::plane::Passages;

const PLACES: [i128; 4] = [0, -40, 10i128.pow(30), -(10i128.pow(30))];

fn organic(seed: u64, bushy: bool, loops: bool) -> Organic {
    Organic {
        seed: Hash(seed),
        tiling: Tiling::Squares,
        texture: Texture {
            is_bushy: bushy,
            has_loops: loops,
            is_woven: false,
        },
    }
}

/// The links of `tier` in a window around (`place`, `place`), asked for one at a time.
fn links_by_asking(maze: &Organic, tier: u32, place: i128, reach: i128) -> CellMap<u8> {
    let mut upper = UpperTiers {
        maze,
        districts: FxHashMap::default(),
    };
    let mut links = CellMap::blank(Window::of(spanning((place, place), (place, place), reach)));
    for index in 0..links.values.len() {
        for side in [Side::East, Side::South] {
            if upper.is_linked(tier, links.cell(index), side) {
                links.open(links.cell(index), side);
            }
        }
    }
    links
}

fn cycles(links: CellMap<u8>) -> usize {
    let tiling = Tiling::Squares;
    let mut passages = Passages { tiling, links };
    passages.wall_in(None);
    let links = &passages.links;
    let (mut seen, mut pieces) = (vec![false; links.values.len()], 0);
    while let Some(start) = seen.iter().position(|&seen| !seen) {
        let flood = Flood::across_small(&passages, links.cell(start));
        seen.iter_mut()
            .zip(flood.distances)
            .for_each(|(seen, distance)| *seen |= distance != UNREACHED);
        pieces += 1;
    }
    links
        .values
        .iter()
        .map(|links| links.count_ones() as usize)
        .sum::<usize>()
        + pieces
        - links.values.len()
}

#[test]
fn a_tile_equals_its_links_asked_for_singly() {
    for (seed, place) in (0..).zip(PLACES) {
        let maze = organic(seed, seed % 2 == 1, false);
        let asked = links_by_asking(&maze, 0, place, 100);
        assert_eq!(maze.links(asked.window).values, asked.values);
    }
}

#[test]
fn a_district_is_exactly_the_sites_of_its_owner_and_is_connected() {
    for (seed, place) in (0..).zip(PLACES) {
        for (tier, bushy) in [(0, false), (0, true), (1, false), (9, false)] {
            let (maze, owner) = (organic(seed, bushy, false), (place, place));
            let district = District::carve(&maze, tier, owner);
            let flood = Flood::across_small(&district.passages, district.door(Side::West).0);
            for (index, &distance) in flood.distances.iter().enumerate() {
                assert_eq!(
                    distance != UNREACHED,
                    zoom::owner(maze.seed, tier, district.passages.links.cell(index)) == owner
                );
            }
        }
    }
}

#[test]
fn every_tier_is_a_forest_unless_it_has_loops() {
    for (seed, place) in (0..).zip(PLACES) {
        for tier in 1..5 {
            assert_eq!(
                cycles(links_by_asking(
                    &organic(seed, false, false),
                    tier,
                    place,
                    20
                )),
                0
            );
            assert!(
                cycles(links_by_asking(
                    &organic(seed, false, true),
                    tier,
                    place,
                    20
                )) > 50
            );
        }
    }
}

#[test]
fn the_origin_is_a_dead_end_above_the_cells() {
    for (seed, tier) in (0..40).zip((1..9).cycle()) {
        let links = links_by_asking(&organic(seed, false, false), tier, 0, 1);
        assert_eq!(
            Side::ALL
                .into_iter()
                .filter(|&side| links.is_open((0, 0), side))
                .count(),
            1
        );
    }
}
