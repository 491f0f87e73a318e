//! Compares a frame with the one before it, so that an animation need store only the rectangle that
//! changed.

use crate::model::Rect;
use crate::render::Band;

/// Consecutive rows that are alike in each of two frames.
#[derive(Clone, Copy)]
pub struct RowPair<'a> {
    pub now: &'a [u8],
    pub before: &'a [u8],
    pub repeats: usize,
}

/// The part of both frames inside `rect`, from the top.
pub fn row_pairs<'a>(now: &'a Band, before: &'a Band, rect: Rect) -> Vec<RowPair<'a>> {
    let columns = rect.x * now.depth..rect.right() * now.depth;
    let mut pairs: Vec<RowPair> = Vec::new();
    for (now, before) in now.rows().zip(before.rows()).skip(rect.y).take(rect.height) {
        let now = &now[columns.clone()];
        let before = &before[columns.clone()];
        match pairs.last_mut() {
            Some(last) if std::ptr::eq(last.now, now) && std::ptr::eq(last.before, before) => {
                last.repeats += 1
            }
            _ => pairs.push(RowPair {
                now,
                before,
                repeats: 1,
            }),
        }
    }
    pairs
}

/// The smallest rectangle that holds every changed pixel, or one pixel if none changed.
pub fn changed_rect(now: &Band, before: &Band) -> Rect {
    let (mut left, mut right) = (now.width * now.depth, 0);
    let mut rows = None;
    let mut y = 0;
    for RowPair {
        now,
        before,
        repeats,
    } in row_pairs(now, before, Rect::sized(now.width, now.height()))
    {
        if now != before {
            let differs = |(now, before): (&u8, &u8)| now != before;
            left = now[..left]
                .iter()
                .zip(before)
                .position(differs)
                .unwrap_or(left);
            right += now[right..]
                .iter()
                .zip(&before[right..])
                .rposition(differs)
                .map_or(0, |last| last + 1);
            rows = Some((rows.map_or(y, |(top, _)| top), y + repeats));
        }
        y += repeats;
    }
    let Some((top, bottom)) = rows else {
        return Rect::sized(1, 1);
    };
    let x = left / now.depth;
    Rect {
        x,
        y: top,
        width: right.div_ceil(now.depth) - x,
        height: bottom - top,
    }
}
