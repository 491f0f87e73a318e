//! The emulator. A pipe states no size, so its screen grows with what is drawn, and rows that scroll off flow on.

use std::ops::Range;

use avt::ansi::{DecMode, DecModes, EdScope, ElScope, Function};

use super::flow::Flow;
use super::pass::{End, Pass};
use super::pen::Pen;
use super::stand_ins::{StandIns, columns_of};
use super::{LONGEST_SCREEN, ScreenSize, Shown, has_word};
use crate::input::line::{Colors, Line};
use crate::input::raster::color_of;
use crate::model::setting::SCREEN;
use crate::model::{Error, Job, Result, grouped};

/// A screen that grows gets no taller than this by line feeds alone.
const TALLEST_UNASKED: usize = 1024;

pub struct Screen {
    terminal: avt::Terminal,
    is_sized: bool,
    /// Whether the program manages the whole screen, as curses does.
    is_managed: bool,
    pen: Pen,
    stand_ins: StandIns,
    /// The fill of the latest clearing, as a raster value.
    ground: u32,
    latest_width: usize,
    /// The rows of the picture start here. Those above are a log, and have been handed on.
    top: usize,
    /// The row under the last screen that was handed on, and under all that is drawn.
    shown_to: usize,
    drawn_to: usize,
    pass: Pass,
    /// Whether the next line that is handed on opens a screen.
    opens: bool,
    /// A screen that may only have been waiting for its sprites, with the cells that were drawn for it.
    held: Option<(Vec<Line>, usize)>,
    has_sprites: bool,
}

pub fn switches_screens(modes: &DecModes) -> bool {
    modes.as_slice().iter().any(|mode| matches!(mode, DecMode::AltScreenBuffer | DecMode::SaveCursorAltScreenBuffer))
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
            terminal: avt::Terminal::new(1, 1).expect("the size is not 0"),
            is_sized: size.is_some(),
            is_managed: false,
            pen: Pen::default(),
            stand_ins: StandIns::default(),
            ground: 0,
            latest_width: 1,
            top: 0,
            shown_to: 0,
            drawn_to: 0,
            pass: Pass::first(),
            opens: true,
            held: None,
            has_sprites: false,
        };
        screen.resize(size.unwrap_or((16, 8)), job)?;
        let recent = std::mem::take(&mut flow.recent).into_iter().map(|(function, _)| function);
        // Where text lay on the screen is known only to a program that moves from it.
        let is_relative = !matches!(function, Cup(..) | Vpa(_) | Ed(_) | Ris | Decstbm(..) | Decset(_));
        let goes_up = matches!(function, Cuu(_) | Cpl(_) | Ri | Decrc | Scorc);
        let mut unseen = Shown { lines: Vec::new(), ..*shown };
        for function in recent.filter(|function| is_relative || matches!(function, Sgr(_))) {
            let Print(text) = function else {
                screen.obey(function, &mut unseen, job)?;
                continue;
            };
            avt::Parser::new().feed(&text).try_for_each(|function| screen.obey(function, &mut unseen, job))?;
        }
        let row = screen.terminal.cursor().row;
        (screen.held, screen.top) = (None, row);
        if is_relative && !goes_up {
            // The frame that is flowing goes on, from the line that was not yet handed on.
            screen.opens = !flow.has_begun;
        } else {
            flow.finish(shown);
            (screen.pass, screen.opens) = (screen.pass.next(End::StartsOver), true);
        }
        Ok(screen)
    }

    pub fn resize(&mut self, (columns, rows): ScreenSize, job: &Job) -> Result<()> {
        let what = format!("a screen of {columns}x{rows}");
        if self.is_sized && columns.max(rows) > LONGEST_SCREEN {
            return Err(Error::limit(format!("{what} is past the limit of {} a side", grouped(LONGEST_SCREEN))));
        }
        job.afford(2 * (columns * rows * size_of::<avt::Cell>()) as u128, what, "print less at a time")?;
        self.terminal.resize(columns, rows);
        Ok(())
    }

    fn grow(&mut self, columns: usize, rows: usize, job: &Job) -> Result<()> {
        let size = self.terminal.size();
        let grown = |side: usize, wanted: usize| if wanted > side { wanted.max(side + side / 2) } else { side };
        match (grown(size.0, columns), grown(size.1, rows)) {
            larger if larger != size && !self.is_sized => self.resize(larger, job),
            _ => Ok(()),
        }
    }

    pub fn obey(&mut self, mut function: Function, shown: &mut Shown, job: &Job) -> Result<()> {
        use Function::*;
        let avt::Cursor { col: column, row, .. } = self.terminal.cursor();
        let columns = self.terminal.size().0;
        // Programs find the edge of the screen by moving very far.
        let far = |count: u16| if matches!(count, 999 | 1000 | 9999..) { 0 } else { usize::from(count).max(1) };
        // A tab may lie between two cells, and only curses moves by it.
        if function == Ht && !self.is_managed {
            function = Print("\t".into());
        }
        match &mut function {
            Print(text) => {
                *text = self.stand_ins.encode(text).into();
                self.latest_width = text.chars().next_back().map_or(1, columns_of);
                self.draw(row, column..column + text.chars().map(columns_of).sum::<usize>(), shown, job)?;
            }
            Rep(count) => {
                self.draw(row, column..column + usize::from(*count).max(1) * self.latest_width, shown, job)?
            }
            Sgr(changes) => self.pen.change(changes.as_slice()),
            Lf | Nel | Cnl(0 | 1) if !self.is_managed => return self.next_line(function != Lf, shown, job),
            // These may scroll, which belongs to the next frame if there has been a pause.
            Lf | Nel => self.erase(row, 0..0, shown),
            Ed(EdScope::Below) if (row, column) <= (self.top, 0) => {
                self.start_over(shown);
                self.ground = self.pen.colors().fill;
            }
            Ed(EdScope::All | EdScope::ScrollAll) | Ris => {
                self.start_over(shown);
                (self.top, self.drawn_to, self.ground) = (0, 0, self.pen.colors().fill);
                if function == Ris {
                    (self.pen, self.ground, self.is_managed) = (Pen::default(), 0, false);
                } else if !self.is_sized && !self.is_managed {
                    self.terminal.execute(Cup(1, 1));
                }
            }
            Decset(modes) | Decrst(modes) if switches_screens(modes) => {
                self.start_over(shown);
                self.terminal.execute(function);
                self.top = self.terminal.cursor().row;
                return Ok(());
            }
            El(ElScope::ToRight) | Ed(EdScope::Below) | Dch(_) | Ich(_) | Il(_) | Dl(_) | Su(_) | Sd(_) => {
                self.erase(row, column..columns, shown);
            }
            El(_) => self.erase(row, 0..columns, shown),
            Ech(count) => self.erase(row, column..column + usize::from(*count).max(1), shown),
            Decstbm(_, bottom) => {
                // Growing later would undo the margins.
                self.grow(256, usize::from(*bottom), job)?;
                self.is_managed |= *bottom > 0;
            }
            &mut (Cup(..) | Vpa(_) | Cha(_) | Cuf(_) | Cud(_) | Vpr(_) | Cnl(_) | Cub(_) | Cuu(_) | Cpl(_) | Ri
            | Bs | Decrc | Scorc) => {
                let (across, down) = match function {
                    Cup(down, across) => (far(across), far(down)),
                    Vpa(down) => (0, far(down)),
                    Cha(across) => (far(across), 0),
                    Cuf(by) => (column + far(by) + 1, 0),
                    Cud(by) | Vpr(by) | Cnl(by) => (0, row + far(by) + 1),
                    _ => (0, 0),
                };
                self.grow(across, down, job)?;
                if function == Ri {
                    self.erase(row, 0..0, shown);
                }
                self.pass.has_jumped = true;
                self.top = if matches!(function, Cup(..) | Vpa(_)) { 0 } else { self.top };
            }
            _ => {}
        }
        // Going up from the top of what is remembered must not push it down.
        if !(function == Ri && row == 0 && !self.is_managed) {
            self.terminal.execute(function);
        }
        Ok(())
    }

    /// A pipe's line feed also returns the carriage, as the terminal's driver would make it.
    fn next_line(&mut self, returns: bool, shown: &mut Shown, job: &Job) -> Result<()> {
        let row = self.terminal.cursor().row;
        self.grow(0, (row + 2).min(TALLEST_UNASKED), job)?;
        if self.pass.is_whole && row >= self.drawn_to {
            // An empty line may be a row with nothing lit.
            self.drawn_to = row + 1;
            self.pass.draw(row, 0..0, shown.time);
        }
        if row + 1 == self.terminal.size().1 {
            if self.top == 0 && (self.pass.time_of(0).is_some() || !self.opens) {
                self.release(shown);
                let after_break = std::mem::take(&mut self.opens);
                shown.traits.screens += u64::from(after_break);
                shown.push(Line { after_break, ..self.line(0, shown) });
            }
            self.pass.scroll();
            [&mut self.top, &mut self.shown_to, &mut self.drawn_to]
                .into_iter()
                .for_each(|row| *row = row.saturating_sub(1));
        }
        self.terminal.execute(if self.is_sized && !returns { Function::Lf } else { Function::Nel });
        Ok(())
    }

    fn draw(&mut self, row: usize, columns: Range<usize>, shown: &mut Shown, job: &Job) -> Result<()> {
        self.grow(columns.end + 1, 0, job)?;
        if columns.len() > self.terminal.size().0 && !self.is_managed {
            job.note(format!("a row is wider than the screen, and wraps; record it with a larger {SCREEN}"));
        }
        self.before_change(row, columns.clone(), false, shown);
        shown.traits.is_addressed |= self.pass.has_jumped && (columns.start > 0 || row > self.drawn_to.max(self.top));
        // What wraps goes on in the rows below.
        self.drawn_to = self.drawn_to.max(row + columns.end.div_ceil(self.terminal.size().0).max(1));
        self.pass.draw(row, columns, shown.time);
        Ok(())
    }

    fn erase(&mut self, row: usize, columns: Range<usize>, shown: &mut Shown) {
        self.before_change(row, columns, true, shown);
    }

    fn before_change(&mut self, row: usize, columns: Range<usize>, erases: bool, shown: &mut Shown) {
        let time = shown.traits.is_timed.then_some(shown.time);
        let is_progress = || {
            let is_status = |text: &str| has_word(text) || text.contains('%') && text.contains(char::is_numeric);
            let may_be = self.pass.is_last_line(row) && (time.is_none() || !erases && !self.pass.has_jumped);
            may_be && is_status(&self.line(row, shown).text)
        };
        match self.pass.ends_before(row, columns, erases, time) {
            // A line of progress that is written over starts no frame.
            Some(_) if is_progress() => self.pass.forget(row),
            Some(end) => self.end_pass(end, shown),
            None => {}
        }
        if self.pass.is_empty() && self.top > 0 && row >= self.shown_to {
            // Under all that was shown, a new picture begins.
            self.top = self.top.max(self.shown_to);
        }
        if row < self.top {
            let is_blank =
                |row: &usize| self.terminal.screen().row(*row).is_none_or(|row| row.chars().all(|it| it == ' '));
            self.top = (0..row).rev().find(is_blank).map_or(0, |blank| blank + 1);
        }
    }

    fn start_over(&mut self, shown: &mut Shown) {
        self.end_pass(End::StartsOver, shown);
    }

    pub fn finish(&mut self, shown: &mut Shown) {
        self.end_pass(if self.has_sprites { End::StartsOver } else { End::Paused }, shown);
        self.release(shown);
    }

    fn end_pass(&mut self, end: End, shown: &mut Shown) {
        if !self.pass.is_empty() {
            // A small patch between a picture and the next start is that picture's sprites.
            let are_sprites = |(_, cells): &mut (_, usize)| end == End::StartsOver && 2 * self.pass.cells < *cells;
            if let Some((lines, _)) = self.held.take_if(are_sprites) {
                (self.has_sprites, self.opens) = (true, lines.first().is_some_and(|line| line.after_break));
            }
            self.release(shown);
            let mut lines: Vec<Line> =
                (self.top..self.drawn_to.min(self.terminal.size().1)).map(|row| self.line(row, shown)).collect();
            lines.iter_mut().take(1).for_each(|line| line.after_break = self.opens);
            (self.held, self.opens, self.shown_to) = (Some((lines, self.pass.cells)), true, self.drawn_to);
            shown.traits.ground = shown.traits.ground.or((self.ground != 0).then(|| color_of(self.ground)));
        }
        if end != End::Overdraws {
            self.release(shown);
        }
        self.pass = self.pass.next(end);
    }

    fn release(&mut self, shown: &mut Shown) {
        for line in self.held.take().into_iter().flat_map(|(lines, _)| lines) {
            shown.traits.screens += u64::from(line.after_break);
            shown.push(line);
        }
    }

    fn line(&self, row: usize, shown: &Shown) -> Line {
        let cells = self.terminal.screen().row(row).map_or(&[][..], avt::Row::cells);
        let colors = |cell: &avt::Cell| Pen::from(cell.pen()).colors().without_fill(self.ground);
        let used = cells
            .iter()
            .rposition(|cell| cell.char() != ' ' || !cell.pen().is_default() && colors(cell).fill != 0)
            .map_or(0, |last| last + 1);
        let time = self.pass.time_of(row).unwrap_or(self.pass.time);
        let mut line = Line { place: shown.place, time, ..Line::default() };
        for cell in cells[..used].iter().filter(|cell| cell.width() > 0) {
            line.push(
                self.stand_ins.decode(cell.char(), &mut [0; 4]),
                if cell.pen().is_default() { Colors::NONE } else { colors(cell) },
            );
        }
        line
    }
}
