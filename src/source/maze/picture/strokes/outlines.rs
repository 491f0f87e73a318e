//! The closed outlines of walls, for a cutter.
//!
//! Walk along one side of a wall, always take the sharpest turn toward that side, and go round each
//! free end. That comes back to its start, and passes each side of each wall once.

use super::corners::turn_between;
use crate::model::stretch::moved;
use crate::model::{End, Junctions, Place, Stretch};

/// The outlines of `walls` that are `width` thick, and have square ends.
pub fn of(walls: &[Stretch], width: f64) -> Vec<Stretch> {
    let half = width / 2.0;
    let (posts, walls): (Vec<Stretch>, Vec<Stretch>) =
        walls.iter().partition(|it| it.from == it.to);
    let junctions = Junctions::of(&walls);
    // The right side of the wall that leaves each end.
    let mut sides: Vec<Stretch> = junctions.ends().map(|end| junctions.leaving(end)).collect();
    let mut outlines = Vec::new();
    for end in junctions.ends() {
        let wall = junctions.leaving(end);
        let heading = wall.direction_at(1.0);
        let right = [-heading[1], heading[0]];
        let beside = moved(wall.to, right, half);
        let turn_to = |next: &End| turn_between(wall, junctions.leaving(*next));
        let choices = junctions.others_at(end.opposite());
        let sharpest = choices.max_by(|one, other| turn_to(one).total_cmp(&turn_to(other)));
        let corner = match sharpest {
            Some(next) => moved(beside, heading, -half * (turn_to(&next) / 2.0).tan()),
            None => moved(beside, heading, half),
        };
        let mut next_start = corner;
        if sharpest.is_none() {
            next_start = moved(corner, right, -width);
            outlines.push(Stretch::straight(corner, next_start));
        }
        sides[end.index()].to = corner;
        sides[sharpest.unwrap_or(end.opposite()).index()].from = next_start;
        if wall.radius != 0.0 {
            sides[end.index()].radius -= half;
        }
    }
    outlines.extend(sides);
    outlines.extend(posts.iter().flat_map(|post| square(post.from, half)));
    outlines
}

fn square(middle: Place, half: f64) -> Vec<Stretch> {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    Stretch::polygon(&corners.map(|corner| moved(middle, corner, half)))
}
