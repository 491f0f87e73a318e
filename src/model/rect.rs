//! Rectangles that fit in memory: of cells, and of pixels.

use super::{Error, Region, Result, grouped};

/// A rectangle of cells that is small enough to fill in memory, row after row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Window {
    pub x: i128,
    pub y: i128,
    pub width: usize,
    pub height: usize,
}

impl Window {
    /// The same cells as `region`, which is known to be small enough.
    pub fn of(region: Region) -> Self {
        Self {
            x: region.x(),
            y: region.y(),
            width: region.width() as usize,
            height: region.height() as usize,
        }
    }

    /// All of a picture's `region`, which may have `most_cells`.
    pub fn of_picture(region: Region, most_cells: u128) -> Result<Self> {
        if region.area() > most_cells {
            return Err(Error::limit(format!(
                "the picture has over {} cells",
                grouped(most_cells)
            ))
            .remedy("crop it first"));
        }
        Ok(Self::of(region))
    }

    /// How many blocks cover `region`, and each by its index. A block is small enough to fill on
    /// any thread.
    pub fn blocks_of(region: Region) -> (usize, impl Fn(usize) -> Self + Sync) {
        const SIDE: u128 = 1024;
        let across = region.width().div_ceil(SIDE);
        let block = move |index: usize| {
            let left = index as u128 % across * SIDE;
            let top = index as u128 / across * SIDE;
            let width = SIDE.min(region.width() - left) as usize;
            let height = SIDE.min(region.height() - top) as usize;
            Self {
                x: region.x() + left as i128,
                y: region.y() + top as i128,
                width,
                height,
            }
        };
        ((across * region.height().div_ceil(SIDE)) as usize, block)
    }

    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// The same cells as a region. The window must not be empty.
    pub fn region(&self) -> Region {
        Region::between(
            self.x,
            self.y,
            self.x + self.width as i128,
            self.y + self.height as i128,
        )
    }

    /// The part of this window that lies in `region`.
    pub fn clipped(&self, region: Region) -> Option<Window> {
        self.region().intersection(region).map(Self::of)
    }

    /// Where the cell (`x`, `y`), which must lie inside, is in the window's buffer.
    pub fn offset(&self, x: i128, y: i128) -> usize {
        (y - self.y) as usize * self.width + (x - self.x) as usize
    }
}

/// A rectangle of pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub fn sized(width: usize, height: usize) -> Self {
        Self {
            x: 0,
            y: 0,
            width,
            height,
        }
    }

    pub fn right(&self) -> usize {
        self.x + self.width
    }

    pub fn bottom(&self) -> usize {
        self.y + self.height
    }

    pub fn area(&self) -> usize {
        self.width * self.height
    }

    pub fn moved(self, (across, down): (usize, usize)) -> Rect {
        Rect {
            x: self.x + across,
            y: self.y + down,
            ..self
        }
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Rect {
            x,
            y,
            width: self.right().max(other.right()) - x,
            height: self.bottom().max(other.bottom()) - y,
        }
    }

    pub fn intersection(&self, other: Rect) -> Option<Rect> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Rect {
            x,
            y,
            width: right - x,
            height: bottom - y,
        })
    }

    /// The rectangle cut into strips of at most `rows` rows, from the top.
    pub fn strips(self, rows: usize) -> impl Iterator<Item = Rect> {
        let rows = rows.max(1);
        (self.y..self.bottom()).step_by(rows).map(move |y| Rect {
            y,
            height: rows.min(self.bottom() - y),
            ..self
        })
    }
}
