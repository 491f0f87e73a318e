//! Finds the height of frames that have nothing at all between them.
//!
//! A simulation changes little in a step, so each row is much like the row that is one frame
//! further down, and no more like the rows next to that than like any others. A tall picture may
//! repeat too, but then it does so exactly, or at steps that are far smaller than its width.

use super::shape::Shape;

/// Fewer frames than this, or lower ones, prove nothing.
const FEWEST_FRAMES: usize = 4;
const LOWEST_FRAME: usize = 4;
/// A frame is at most so many times as wide as it is high.
const FLATTEST_FRAME: usize = 6;
const TALLEST_FRAME: usize = 200;
/// So many rows are compared at each distance.
const COMPARED: usize = 48;

/// The height of the frames in `rows`, if they show it beyond doubt.
pub fn frame_height(rows: &[&Shape]) -> Option<usize> {
    let width = rows.first()?.width();
    let tallest = (rows.len() / FEWEST_FRAMES).min(TALLEST_FRAME);
    if rows.len() <= 2 * width || tallest < LOWEST_FRAME {
        return None;
    }
    let rows: Vec<Vec<char>> = rows
        .iter()
        .map(|row| row.line.text.chars().collect())
        .collect();
    let upper_rows = rows.len() - tallest - 1;
    let changes_at = |distance: usize| -> usize {
        let differing = |y: usize| {
            rows[y]
                .iter()
                .zip(&rows[y + distance])
                .filter(|(one, other)| one != other)
                .count()
        };
        // An odd step does not fall in with most heights.
        (0..upper_rows)
            .step_by((upper_rows / COMPARED) | 1)
            .map(differing)
            .sum()
    };
    let changes: Vec<usize> = (0..=tallest + 1).map(changes_at).collect();
    let mut sorted = changes.clone();
    sorted.sort_unstable();
    let usual = sorted[sorted.len() / 2];
    let height = (1..=tallest).find(|&distance| {
        5 * changes[distance] < 2 * usual && changes[distance] < changes[distance - 1]
    })?;
    let stands_out = [height - 1, height + 1]
        .iter()
        .all(|&other| changes[other] > 2 * changes[height]);
    let moves = rows
        .iter()
        .zip(&rows[height..])
        .skip(rows.len() / 2)
        .any(|(one, other)| one != other);
    (height >= LOWEST_FRAME && height * FLATTEST_FRAME >= width && stands_out && moves)
        .then_some(height)
}
