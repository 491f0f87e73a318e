//! The shapes that are built in. Each is given as its right half, from top to bottom.

use super::{MazeShape, Point};
use crate::model::Given;
use crate::settings::SHAPE;

impl MazeShape {
    /// A heart.
    pub fn heart() -> Self {
        let half = [
            [(0.0, 20.0), (4.0, 8.0), (13.0, 0.0), (25.0, 0.0)],
            [(25.0, 0.0), (40.0, 0.0), (50.0, 11.0), (50.0, 27.0)],
            [(50.0, 27.0), (50.0, 53.0), (19.0, 69.0), (0.0, 92.0)],
        ];
        Self::mirrored("heart", half)
    }

    /// A circle.
    pub fn circle() -> Self {
        const NEAR: f64 = 0.5523;
        let half = [
            [(0.0, -1.0), (NEAR, -1.0), (1.0, -NEAR), (1.0, 0.0)],
            [(1.0, 0.0), (1.0, NEAR), (NEAR, 1.0), (0.0, 1.0)],
        ];
        Self::mirrored("circle", half)
    }

    /// A star with five points.
    pub fn star() -> Self {
        let corners = [
            (0.0, -1.0),
            (0.282, -0.388),
            (0.951, -0.309),
            (0.457, 0.148),
            (0.588, 0.809),
            (0.0, 0.48),
        ];
        Self::mirrored("star", corners.windows(2).map(straight))
    }

    pub(in crate::source::maze) fn rectangle([width, height]: [f64; 2]) -> Self {
        let half = width / 2.0;
        let corners = [(0.0, 0.0), (half, 0.0), (half, height), (0.0, height)];
        Self::mirrored("rectangle", corners.windows(2).map(straight))
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        match &name.trim().to_ascii_lowercase()[..] {
            "heart" => Some(Self::heart()),
            "circle" => Some(Self::circle()),
            "star" => Some(Self::star()),
            _ => None,
        }
    }

    fn mirrored(name: &str, half: impl IntoIterator<Item = [Point; 4]>) -> Self {
        let both = half
            .into_iter()
            .flat_map(|[a, b, c, d]| [[a, b, c, d], [d, c, b, a].map(|(x, y)| (-x, y))]);
        let shape = Self::of_curves(both).expect("each figure has an inside");
        Self {
            given: Some(Given::default().with(SHAPE, [name])),
            ..shape
        }
    }
}

/// The line between two `ends`, as a cubic curve.
fn straight(ends: &[Point]) -> [Point; 4] {
    [ends[0], ends[0], ends[1], ends[1]]
}
