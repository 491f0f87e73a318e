//! Applies a program's text and control codes to an emulated screen. The [camera](super::camera),
//! which finds the frames, hears of every change just before it is made.

use std::ops::Range;

use avt::ansi::{DecMode, EdScope, ElScope, Function, SgrOp};

use super::ScreenSize;
use super::camera::Camera;
use super::canvas::Canvas;
use super::codes::{Codes, Token};
use super::flow::{Flow, switches_screens};
use super::inks::{Inks, Recoloring};
use super::pass::{Change, ChangeKind, Place};
use super::shown::Shown;
use super::stand_ins::columns_of;
use crate::model::{Job, Result, words};
use crate::settings::SCREEN;

/// A screen that grows gets no taller than this by line feeds alone.
const TALLEST_UNASKED: usize = 1024;

/// The emulated terminal that takes over from a `Flow` once a program moves its cursor or clears
/// the screen.
pub struct Screen {
    canvas: Canvas,
    pub camera: Camera,
    inks: Inks,
    /// The last row of the part that scrolls, where the program has set one.
    bottom_margin: usize,
    /// Whether text that reaches the last column goes on in the next row.
    wraps: bool,
    /// The latest text that was printed, as stand-ins.
    printed: String,
}

impl Screen {
    /// Takes over from `flow`, which could not obey `function`.
    pub fn after(
        flow: &mut Flow,
        function: &Function,
        size: Option<ScreenSize>,
        shown: &mut Shown,
        job: &Job,
    ) -> Result<Self> {
        use Function::*;
        let mut screen = Self {
            canvas: Canvas::new(size, job)?,
            camera: Camera::new(None),
            inks: Inks::default(),
            bottom_margin: 0,
            wraps: true,
            printed: String::new(),
        };
        // Where text lay on the screen is known only to a program that moves from it.
        let is_relative = !matches!(
            function,
            Cup(..) | Vpa(_) | Ed(_) | Ris | Decstbm(..) | Decset(_)
        );
        let goes_up = matches!(function, Cuu(_) | Cpl(_) | Ri | Decrc | Scorc);
        screen.replay(&flow.take_remembered(), is_relative, shown, job)?;
        let goes_on = is_relative && !goes_up;
        let lines_above = flow.lines_above();
        if !goes_on {
            flow.finish(shown);
        }
        screen
            .camera
            .take_over(screen.canvas.cursor().row, goes_on, flow.has_begun, shown);
        screen.camera.lines_above = (goes_up && shown.place.0 == 0).then_some(lines_above);
        Ok(screen)
    }

    /// Obeys `output` again, for its colours and character sets, and with `draws` for its text too.
    fn replay(&mut self, mut output: &str, draws: bool, shown: &Shown, job: &Job) -> Result<()> {
        let mut unseen = Shown::new(shown.place, shown.traits);
        let mut codes = Codes::new();
        while let Some(token) = codes.next(&mut output) {
            match token {
                Token::Text(text) if draws => self.print(text, &mut unseen, job)?,
                Token::Colors(recoloring) => self.change_colors(recoloring),
                Token::Code(code)
                    if draws
                        || matches!(
                            code,
                            Function::G1d4(_) | Function::Decset(_) | Function::Decrst(_)
                        ) =>
                {
                    self.obey(code, &mut unseen, job)?;
                }
                _ => {}
            }
            unseen.lines.clear();
        }
        Ok(())
    }

    pub fn resize(&mut self, size: ScreenSize, shown: &mut Shown, job: &Job) -> Result<()> {
        self.change(0..0, ChangeKind::Shifts, shown);
        self.bottom_margin = size.1 - 1;
        self.canvas.is_sized = true;
        self.canvas.resize(size, job)
    }

    pub fn finish(&mut self, shown: &mut Shown) {
        self.camera.finish(&self.canvas, shown);
    }

    pub fn print(&mut self, text: &str, shown: &mut Shown, job: &Job) -> Result<()> {
        let width = self.canvas.stand_ins.encode(text, &mut self.printed);
        self.draw(width, shown, job)?;
        self.canvas
            .execute(Function::Print(self.printed.as_str().into()));
        Ok(())
    }

    pub fn change_colors(&mut self, recoloring: &Recoloring) {
        self.inks.change(recoloring);
        self.canvas
            .execute(Function::Sgr(recoloring.changes.clone()));
    }

    pub fn obey(&mut self, function: &Function, shown: &mut Shown, job: &Job) -> Result<()> {
        use ChangeKind::{Erases, Shifts};
        use Function::*;
        let Place { row, column } = self.canvas.cursor();
        let columns = self.canvas.columns();
        let is_managed = self.camera.is_managed;
        let count_of = |count: &u16| usize::from(*count).max(1);
        match function {
            // A tab may lie between two cells, and only curses moves by it.
            Ht if !is_managed => return self.print("\t", shown, job),
            Rep(count) => {
                let width = self.printed.chars().next_back().map_or(1, columns_of);
                self.draw(count_of(count) * width, shown, job)?;
            }
            Lf | Nel | Cnl(0 | 1) if !is_managed => {
                return self.next_line(*function != Lf, shown, job);
            }
            Lf | Nel if row == self.bottom_margin => self.change(0..0, Shifts, shown),
            Ed(EdScope::Below) if (row, column) <= (self.camera.top, 0) => {
                self.camera.clear(false, &self.canvas, shown);
                self.canvas.ground = self.inks.colors.fill;
            }
            Ed(EdScope::All | EdScope::ScrollAll) | Ris => self.clear(*function == Ris, shown),
            Decset(modes) | Decrst(modes) if switches_screens(modes) => {
                let leaves = matches!(function, Decrst(_));
                self.camera.clear(leaves, &self.canvas, shown);
                self.camera.is_managed &= !leaves;
                self.canvas.execute(function.clone());
                self.camera.restart_at(self.canvas.cursor().row);
                return Ok(());
            }
            Decset(modes) | Decrst(modes) if modes.as_slice().contains(&DecMode::AutoWrap) => {
                self.wraps = matches!(function, Decset(_));
            }
            Ed(EdScope::Below) => {
                self.erase_rows(row + 1..self.camera.drawn_to, column..columns, shown)
            }
            Ed(EdScope::Above) => self.erase_rows(0..row, 0..column + 1, shown),
            El(ElScope::ToRight) => self.erase(column..columns, shown),
            El(ElScope::ToLeft) => self.erase(0..column + 1, shown),
            El(ElScope::All) => self.erase(0..columns, shown),
            Ech(count) => self.erase(column..column + count_of(count), shown),
            Dch(_) | Ich(_) => self.change(column..columns, Erases, shown),
            Dl(_) | Su(_) => self.change(column..columns, Shifts, shown),
            Il(count) | Sd(count) => {
                self.change(column..columns, Shifts, shown);
                self.camera.push_down(count_of(count), &self.canvas);
            }
            // Going up from the top of what is remembered must not push it down.
            Ri if !is_managed && row == 0 => {
                self.camera.jump(false);
                return Ok(());
            }
            Ri if is_managed => {
                self.change(0..0, Shifts, shown);
                self.camera.push_down(1, &self.canvas);
                self.camera.jump(false);
            }
            Decstbm(_, bottom) => {
                // Growing later would undo the margins.
                self.canvas.grow(256, usize::from(*bottom), job)?;
                self.camera.is_managed |= *bottom > 0;
                let rows = self.canvas.rows();
                self.bottom_margin = if *bottom == 0 {
                    rows
                } else {
                    rows.min(usize::from(*bottom))
                } - 1;
            }
            Cup(..) | Vpa(_) | Cha(_) | Cuf(_) | Cud(_) | Vpr(_) | Cnl(_) | Cub(_) | Cuu(_)
            | Cpl(_) | Ri | Bs | Decrc | Scorc => self.jump(function, job)?,
            _ => {}
        }
        self.canvas.execute(function.clone());
        Ok(())
    }

    fn jump(&mut self, function: &Function, job: &Job) -> Result<()> {
        use Function::*;
        let Place { row, column } = self.canvas.cursor();
        // Programs find the edge of the screen by moving very far.
        let far = |count: u16| {
            if matches!(count, 999 | 1000 | 9999..) {
                0
            } else {
                usize::from(count).max(1)
            }
        };
        let (columns, rows) = match *function {
            Cup(down, across) => (far(across), far(down)),
            Vpa(down) => (0, far(down)),
            Cha(across) => (far(across), 0),
            Cuf(by) => (column + far(by) + 1, 0),
            Cud(by) | Vpr(by) | Cnl(by) => (0, row + far(by) + 1),
            _ => (0, 0),
        };
        self.camera.jump(matches!(function, Cup(..) | Vpa(_)));
        self.canvas.grow(columns, rows, job)
    }

    fn clear(&mut self, resets: bool, shown: &mut Shown) {
        self.camera.clear(false, &self.canvas, shown);
        self.camera.restart_at(0);
        if resets {
            self.inks
                .change(&Recoloring::new(vec![SgrOp::Reset].into()));
            self.camera.is_managed = false;
            self.wraps = true;
        } else if !self.canvas.is_sized && !self.camera.is_managed {
            self.canvas.execute(Function::Cup(1, 1));
        }
        self.canvas.ground = self.inks.colors.fill;
    }

    /// A pipe's line feed also returns the carriage, as the terminal's driver would make it.
    fn next_line(&mut self, returns: bool, shown: &mut Shown, job: &Job) -> Result<()> {
        let row = self.canvas.cursor().row;
        self.canvas.grow(0, (row + 2).min(TALLEST_UNASKED), job)?;
        self.camera.next_line(row, &self.canvas, shown);
        self.canvas.execute(if self.canvas.is_sized && !returns {
            Function::Lf
        } else {
            Function::Nel
        });
        Ok(())
    }

    /// Tells the camera that so many columns are about to be printed.
    fn draw(&mut self, width: usize, shown: &mut Shown, job: &Job) -> Result<()> {
        let Place {
            mut row,
            mut column,
        } = self.canvas.cursor();
        self.canvas.grow(column + width + 1, 0, job)?;
        let columns = self.canvas.columns();
        if width > columns && self.wraps && !self.camera.is_managed {
            job.note(
                words!("a row is wider than the screen, and wraps")
                    .remedy(words!("record it with a larger {}", SCREEN)),
            );
        }
        // What wraps goes on in the rows below.
        let mut left = if self.wraps {
            width
        } else {
            width.min(columns.saturating_sub(column))
        };
        while left > 0 && row < self.canvas.rows() {
            let fitting = left.min(columns.saturating_sub(column));
            if fitting > 0 {
                let change = Change {
                    row,
                    columns: column..column + fitting,
                    kind: ChangeKind::Prints,
                };
                self.camera.before(&change, &self.canvas, shown);
            }
            left -= fitting;
            row += 1;
            column = 0;
        }
        if left > 0 {
            self.camera.wrap_past_bottom(&self.canvas, shown);
        }
        Ok(())
    }

    /// Erasing what is blank already changes nothing, and so starts no frame.
    fn erase(&mut self, columns: Range<usize>, shown: &mut Shown) {
        let row = self.canvas.cursor().row;
        if self
            .canvas
            .is_erased(row, columns.clone(), self.inks.colors.fill)
        {
            return;
        }
        // Curses erases the whole of its last row only on leaving.
        let is_leaving = self.camera.is_managed
            && row == self.bottom_margin
            && columns == (0..self.canvas.columns());
        self.change(
            columns,
            if is_leaving {
                ChangeKind::Shifts
            } else {
                ChangeKind::Erases
            },
            shown,
        );
    }

    /// Erases whole `rows`, and `columns` of the cursor's row.
    fn erase_rows(&mut self, mut rows: Range<usize>, columns: Range<usize>, shown: &mut Shown) {
        let is_erased = |row, columns| self.canvas.is_erased(row, columns, self.inks.colors.fill);
        if !(is_erased(self.canvas.cursor().row, columns.clone())
            && rows.all(|row| is_erased(row, 0..usize::MAX)))
        {
            self.change(columns, ChangeKind::Shifts, shown);
        }
    }

    fn change(&mut self, columns: Range<usize>, kind: ChangeKind, shown: &mut Shown) {
        self.camera.before(
            &Change {
                row: self.canvas.cursor().row,
                columns,
                kind,
            },
            &self.canvas,
            shown,
        );
    }
}
