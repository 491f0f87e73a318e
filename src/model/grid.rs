//! The simplest source: cells held in memory.

use super::{Axis, BACKGROUND, Error, Job, Region, Result, Source, Window, sample_by_filling};

/// A block of cells, row after row, at a place on the plane. Everything around it is the
/// background.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    pub window: Window,
    pub cells: Vec<u8>,
}

impl Grid {
    /// A grid whose top-left cell is the origin. Neither side may be 0.
    pub fn new(width: usize, height: usize, cells: Vec<u8>) -> Self {
        debug_assert!(width * height == cells.len() && !cells.is_empty());
        Self {
            window: Window {
                x: 0,
                y: 0,
                width,
                height,
            },
            cells,
        }
    }

    /// Short rows are filled out with the background.
    pub fn of_rows<Cell: Copy + Into<u8>>(
        rows: impl IntoIterator<Item: AsRef<[Cell]>>,
    ) -> Result<Self> {
        let rows: Vec<_> = rows.into_iter().collect();
        let width = rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0);
        if width == 0 {
            return Err(Error::input("the rows hold no cells"));
        }
        let mut cells = vec![BACKGROUND; width * rows.len()];
        for (row, cells) in rows.iter().zip(cells.chunks_exact_mut(width)) {
            for (cell, &value) in cells.iter_mut().zip(row.as_ref()) {
                *cell = value.into();
            }
        }
        Ok(Self::new(width, rows.len(), cells))
    }

    /// A copy of `window` of `source`.
    pub fn capture(source: &dyn Source, window: Window) -> Self {
        let mut cells = vec![BACKGROUND; window.area()];
        source.fill(window, &mut cells);
        Self { window, cells }
    }

    /// The same for a window that may be large: in parallel, and only until the job is cancelled.
    pub fn capture_in_blocks(source: &dyn Source, window: Window, job: &Job) -> Result<Self> {
        let (blocks, block_at) = Window::blocks_of(window.region());
        let (mut cells, stage) = (
            vec![BACKGROUND; window.area()],
            job.stage("cells", Some(blocks as u64)),
        );
        let capture = |index| Ok(Self::capture(source, block_at(index)));
        job.map_ordered(blocks, capture, |block| {
            for (y, row) in (block.window.y..).zip(block.rows()) {
                cells[window.offset(block.window.x, y)..][..row.len()].copy_from_slice(row);
            }
            stage.advance(1)
        })?;
        Ok(Self { window, cells })
    }

    pub fn region(&self) -> Region {
        self.window.region()
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.cells.chunks_exact(self.window.width)
    }
}

impl Source for Grid {
    fn fill(&self, window: Window, out: &mut [u8]) {
        let inside = window.clipped(self.region());
        if inside != Some(window) {
            out.fill(BACKGROUND);
        }
        let Some(Window {
            x,
            y: top,
            width,
            height,
        }) = inside
        else {
            return;
        };
        for y in top..top + height as i128 {
            out[window.offset(x, y)..][..width]
                .copy_from_slice(&self.cells[self.window.offset(x, y)..][..width]);
        }
    }

    fn sample(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        let index = |cell: i128, start: i128, length: usize| {
            usize::try_from(cell - start).ok().filter(|&at| at < length)
        };
        let Window {
            x: left,
            y: top,
            width,
            height,
        } = self.window;
        let Some(columns) = x
            .cells()
            .map(|cell| index(cell, left, width))
            .collect::<Option<Vec<usize>>>()
        else {
            return sample_by_filling(self, x, y, out);
        };
        for (cell, pixels) in y.cells().zip(out.chunks_exact_mut(columns.len())) {
            match index(cell, top, height).map(|row| &self.cells[row * width..][..width]) {
                Some(row) => pixels
                    .iter_mut()
                    .zip(&columns)
                    .for_each(|(pixel, &column)| *pixel = row[column]),
                None => pixels.fill(BACKGROUND),
            }
        }
    }
}
