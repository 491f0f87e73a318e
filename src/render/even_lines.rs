//! Fits a ruling's lines to the pixels, for the nearest filter.
//!
//! A stretch of exactly `k` pixels holds `k` pixels' centres wherever it lies. So lines of a whole
//! thickness are all alike and none is lost, and the spaces take up what does not divide evenly.

use crate::model::{Position, Span};

/// A share of a pixel that nobody can see, but that is far above the rounding of floats.
const NUDGE: f64 = 1e-7;

/// The span to draw over `pixels` and the line's share of a cell, so that no line or space is under
/// a pixel. Lengths in print are kept, rather than made whole.
pub fn even_lines(span: Span, pixels: usize, share: f64, is_printed: bool) -> (Span, f64) {
    let cells = span.length.to_f64();
    let pixels = pixels as f64;
    let asked = share * pixels / (cells + share);
    let thickest = (pixels - cells) / (cells + 1.0);
    let line = match is_printed {
        _ if thickest < 1.0 => return (span, 0.5),
        true if (1.0..=thickest).contains(&asked) => return (span, share),
        true => asked.clamp(1.0, thickest),
        false => asked.round().clamp(1.0, thickest.floor()),
    };
    let pitch = (pixels - line) / cells;
    // A line from one centre to another could get both or neither.
    let nudge = if pitch.fract() == 0.0 {
        0.0
    } else {
        NUDGE / pitch
    };
    (
        Span {
            start: span.start + Position::from_f64(nudge),
            ..span
        },
        line / pitch,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Axis, Parts};

    #[test]
    fn every_line_is_as_thick_as_the_rest_and_every_space_shows() {
        for cells in [1, 2, 7, 50, 96, 100, 150] {
            for pixels in 2 * cells + 1..12 * cells {
                for (share, is_printed) in [
                    (0.2, false),
                    (0.5, false),
                    (0.9, false),
                    (0.2, true),
                    (0.9, true),
                ] {
                    let (span, share) =
                        even_lines(Span::whole(-3, cells as u128), pixels, share, is_printed);
                    let span = Span {
                        length: span.length + Position::from_f64(share),
                        ..span
                    };
                    let drawn: Vec<i128> = Axis::new(span, pixels)
                        .with_parts(Parts::cut_at([share]))
                        .cells()
                        .collect();
                    let runs: Vec<usize> = drawn.chunk_by(i128::eq).map(<[i128]>::len).collect();
                    assert_eq!(runs.len(), 2 * cells + 1, "{cells} cells in {pixels}");
                    assert!(
                        is_printed || runs.iter().step_by(2).all(|&run| run == runs[0]),
                        "{cells} in {pixels}"
                    );
                }
            }
        }
    }
}
