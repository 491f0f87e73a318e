//! The outline of a shape as closed polygons, from its curves or from its pixels.

use rustc_hash::FxHashMap;

use super::{Point, point_on};
use crate::model::Place;
use crate::model::stretch::{PlaceKey, cross, distance, key_of};

/// Curves become chords of about this length, in the units that they are drawn in.
const CHORD: f64 = 0.2;
/// How often the steps of a picture's pixels are smoothed.
const SMOOTHINGS: usize = 12;

/// The polygons of cubic `curves`, which close, after each point is `placed`.
pub fn of_curves(curves: &[[Point; 4]], placed: impl Fn(Point) -> Place) -> Vec<Vec<Place>> {
    let points_of = |curve: &[Point; 4]| {
        let controls = curve.map(&placed);
        let sides = controls.windows(2).map(|ends| distance(ends[0], ends[1]));
        let chords = (sides.sum::<f64>() / CHORD).ceil().max(1.0);
        let point = |chord: usize| placed(point_on(*curve, chord as f64 / chords));
        (0..=chords as usize).map(point).collect()
    };
    clockwise(closed(curves.iter().map(points_of).collect()))
}

/// The polygons round the `pixels` that are set, in rows of `width`, after each point is `placed`.
pub fn of_pixels(
    pixels: &[bool],
    width: usize,
    placed: impl Fn(Point) -> Place,
) -> Vec<Vec<Place>> {
    let height = pixels.len() / width;
    let is_set = |x: usize, y: usize| x < width && y < height && pixels[y * width + x];
    let mut sides = Vec::new();
    for index in (0..pixels.len()).filter(|&index| pixels[index]) {
        let (x, y) = (index % width, index / width);
        let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]];
        let beyond = [
            is_set(x, y.wrapping_sub(1)),
            is_set(x + 1, y),
            is_set(x, y + 1),
            is_set(x.wrapping_sub(1), y),
        ];
        for (ends, _) in corners.windows(2).zip(beyond).filter(|(_, is_set)| !is_set) {
            sides.push(ends.iter().map(|end| end.map(|at| at as f64)).collect());
        }
    }
    let mut polygons = closed(sides);
    for polygon in &mut polygons {
        for _ in 0..SMOOTHINGS {
            *polygon = smoothed(polygon);
        }
        for point in polygon {
            *point = placed((point[0], point[1]));
        }
    }
    polygons
}

/// Each point moved half way toward the middle of its two neighbours.
fn smoothed(points: &[Place]) -> Vec<Place> {
    let count = points.len();
    let mean = |index: usize| {
        let before = points[(index + count - 1) % count];
        let after = points[(index + 1) % count];
        [0, 1].map(|axis| (before[axis] + 2.0 * points[index][axis] + after[axis]) / 4.0)
    };
    (0..count).map(mean).collect()
}

/// Joins `paths` end to start, until each closes.
fn closed(paths: Vec<Vec<Place>>) -> Vec<Vec<Place>> {
    let starts: Vec<PlaceKey> = paths.iter().map(|path| key_of(path[0])).collect();
    let mut unused: FxHashMap<PlaceKey, Vec<Vec<Place>>> = FxHashMap::default();
    for (&start, path) in starts.iter().zip(paths) {
        unused.entry(start).or_default().push(path);
    }
    let mut polygons = Vec::new();
    for mut end in starts {
        let mut polygon = Vec::new();
        while let Some(path) = unused.get_mut(&end).and_then(Vec::pop) {
            end = key_of(path[path.len() - 1]);
            polygon.extend(&path[..path.len() - 1]);
        }
        if polygon.len() > 2 {
            polygons.push(polygon);
        }
    }
    polygons
}

/// `polygons`, all reversed if that puts the shape on their right. Fonts wind either way.
fn clockwise(mut polygons: Vec<Vec<Place>>) -> Vec<Vec<Place>> {
    let area = |points: &Vec<Place>| -> f64 {
        let next = points.iter().cycle().skip(1);
        points
            .iter()
            .zip(next)
            .map(|(&one, &next)| cross(one, next))
            .sum()
    };
    if polygons.iter().map(area).sum::<f64>() < 0.0 {
        polygons.iter_mut().for_each(|points| points.reverse());
    }
    polygons
}
