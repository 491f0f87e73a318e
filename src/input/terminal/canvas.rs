//! The grid of characters of the emulated terminal. A pipe states no size, so its grid grows with
//! what is drawn.

use std::ops::Range;

use avt::ansi::Function;

use super::pass::Place;
use super::pen::Pen;
use super::stand_ins::StandIns;
use super::{LONGEST_SCREEN, ScreenSize};
use crate::input::line::{Colors, Line};
use crate::model::{Error, Job, Result, grouped};

/// A wrapper of the `avt` terminal emulator, whose rows can be read back as coloured `Line`s.
pub struct Canvas {
    terminal: avt::Terminal,
    pub is_sized: bool,
    pub stand_ins: StandIns,
    /// The fill of the latest clearing, as a raster value.
    pub ground: u32,
}

impl Canvas {
    pub fn new(size: Option<ScreenSize>, job: &Job) -> Result<Self> {
        let terminal = avt::Terminal::new(1, 1).expect("the size is not 0");
        let mut canvas = Self {
            terminal,
            is_sized: size.is_some(),
            stand_ins: StandIns::default(),
            ground: 0,
        };
        canvas.resize(size.unwrap_or((16, 8)), job)?;
        Ok(canvas)
    }

    pub fn columns(&self) -> usize {
        self.terminal.size().0
    }

    pub fn rows(&self) -> usize {
        self.terminal.size().1
    }

    pub fn cursor(&self) -> Place {
        let cursor = self.terminal.cursor();
        Place {
            row: cursor.row,
            column: cursor.col,
        }
    }

    pub fn execute(&mut self, function: Function) {
        self.terminal.execute(function);
    }

    pub fn resize(&mut self, (columns, rows): ScreenSize, job: &Job) -> Result<()> {
        let what = format!("a screen of {columns}x{rows}");
        if self.is_sized && columns.max(rows) > LONGEST_SCREEN {
            return Err(Error::limit(format!(
                "{what} is past the limit of {} a side",
                grouped(LONGEST_SCREEN)
            )));
        }
        let bytes = 2 * columns as u128 * rows as u128 * size_of::<avt::Cell>() as u128;
        job.afford(bytes, what, ["print less at a time"])?;
        self.terminal.resize(columns, rows);
        Ok(())
    }

    /// Makes room for at least so many columns and rows, unless the size was stated.
    #[inline]
    pub fn grow(&mut self, columns: usize, rows: usize, job: &Job) -> Result<()> {
        if self.is_sized || columns <= self.columns() && rows <= self.rows() {
            return Ok(());
        }
        let grown = |side: usize, wanted: usize| {
            if wanted > side {
                wanted.max(side + side / 2)
            } else {
                side
            }
        };
        self.resize(
            (grown(self.columns(), columns), grown(self.rows(), rows)),
            job,
        )
    }

    fn cells(&self, row: usize) -> &[avt::Cell] {
        self.terminal.screen().row(row).map_or(&[], avt::Row::cells)
    }

    /// Whether nothing has been printed in `row`.
    pub fn is_untouched(&self, row: usize) -> bool {
        self.cells(row).iter().all(|cell| cell.char() == ' ')
    }

    /// Whether these cells look as they would if they were erased with `fill`.
    pub fn is_erased(&self, row: usize, columns: Range<usize>, fill: u32) -> bool {
        let cells = self.cells(row);
        let cells = &cells[columns.start.min(cells.len())..columns.end.min(cells.len())];
        cells.iter().all(|cell| cell.char() == ' ')
            && runs(cells).all(|run| colors_of(run).fill == fill)
    }

    /// A row, up to its last cell that was printed or that differs from the ground.
    pub fn line(&self, row: usize) -> Line {
        let cells = self.cells(row);
        let colors = |run: &[avt::Cell]| colors_of(run).without_fill(self.ground);
        let printed = cells
            .iter()
            .rposition(|cell| cell.char() != ' ')
            .map_or(0, |last| last + 1);
        let bare = runs(&cells[printed..])
            .rev()
            .take_while(|run| colors(run).fill == 0)
            .map(<[_]>::len)
            .sum::<usize>();
        let mut line = Line {
            text: String::with_capacity(cells.len() - bare),
            ..Line::default()
        };
        for run in runs(&cells[..cells.len() - bare]) {
            let start = line.text.len();
            for cell in run.iter().filter(|cell| cell.width() > 0) {
                self.stand_ins.decode(cell.char(), &mut line.text);
            }
            line.color_from(start, colors(run));
        }
        line
    }
}

/// The stretches of `cells` that were drawn with one pen.
fn runs(cells: &[avt::Cell]) -> impl DoubleEndedIterator<Item = &[avt::Cell]> {
    cells.chunk_by(|left, right| left.pen() == right.pen())
}

fn colors_of(run: &[avt::Cell]) -> Colors {
    let pen = run[0].pen();
    if pen.is_default() {
        Colors::NONE
    } else {
        Pen::from(pen).colors()
    }
}
