//! Watches the changes to a screen, and shoots it between two of them wherever a frame may have
//! ended.
//!
//! A frame is known to be finished only when the next change comes, so every shot is taken just
//! before a change. It holds the rows from the picture's top to the lowest that was drawn, and
//! those of this pass that have scrolled off.

use std::ops::Range;

use super::canvas::Canvas;
use super::film::Film;
use super::pace::PAUSE;
use super::pass::{Change, ChangeKind, End, Pass};
use super::shot::{Moment, Shot};
use super::shown::Shown;
use crate::input::line::Line;
use crate::input::raster::color_of;

/// The most rows that wait for the rest of their frame, after scrolling off.
const MOST_SCROLLED: usize = 1024;

pub struct Camera {
    film: Film,
    pass: Pass,
    /// Whether the program manages the whole screen, as curses does.
    pub is_managed: bool,
    /// Whether all output so far has only gone on and down, as it does without a screen.
    is_scrolling: bool,
    /// Whether the latest write broke off inside a code, so that the gap after it is no pause.
    pub is_in_mid_write: bool,
    view: View,
    /// The rows of the picture start here. Those above are a log, and have been handed on.
    pub top: usize,
    /// How many lines of the input came before that row, until the first shot.
    pub lines_above: Option<u64>,
    /// The row under all that is drawn.
    pub drawn_to: usize,
    /// A screen that has been cleared, and lasts until something else is drawn.
    cleared: Option<Shot>,
    /// In milliseconds: when drawing began after the latest pause, and when the latest change was
    /// made.
    began: u32,
    time: u32,
    /// The line feeds since the latest pause.
    lines_since_pause: usize,
}

/// What the next shot holds beside the canvas, and whether it would show anything new.
#[derive(Default)]
struct View {
    scrolled: Vec<Line>,
    /// A line of progress that has been erased and not yet written again, with its row.
    erased_status: Option<(usize, Line)>,
    has_printed: bool,
    has_erased: bool,
    /// The row under the latest shot, and how many rows that had.
    shot_to: usize,
    shot_rows: Option<usize>,
}

impl Camera {
    /// `time` is now, if times are known.
    pub fn new(time: Option<u32>) -> Self {
        Self {
            film: Film::new(time.is_some()),
            pass: Pass::first(),
            is_managed: false,
            is_scrolling: true,
            is_in_mid_write: false,
            view: View::default(),
            top: 0,
            lines_above: None,
            drawn_to: 0,
            cleared: None,
            began: time.unwrap_or(0),
            time: time.unwrap_or(0),
            lines_since_pause: 0,
        }
    }

    /// Starts to film a screen whose rows above `row` have been handed on without one. With
    /// `goes_on`, the frame that was flowing goes on from that row, if one `has_begun`.
    pub fn take_over(&mut self, row: usize, goes_on: bool, has_begun: bool, shown: &Shown) {
        let before = std::mem::replace(self, Self::new(shown.time));
        self.top = row;
        self.drawn_to = before.drawn_to;
        if goes_on {
            self.pass = before.pass;
            self.view.has_printed = self.pass.has_drawn(row);
            self.film.opens = !has_begun;
        } else {
            self.pass = before.pass.next(End::StartsOver);
            self.is_scrolling = before.pass.is_empty();
        }
    }

    /// The cursor moves, and with `is_absolute` to a place that is counted from the top of the
    /// screen.
    pub fn jump(&mut self, is_absolute: bool) {
        self.pass.has_jumped = true;
        if is_absolute {
            self.top = 0;
        }
    }

    /// The screen is blank from `row` down, and a picture may start there.
    pub fn restart_at(&mut self, row: usize) {
        self.top = row;
        self.drawn_to = row;
        self.view.shot_to = row;
    }

    pub fn push_down(&mut self, rows: usize, canvas: &Canvas) {
        self.drawn_to = canvas.rows().min(self.drawn_to + rows);
    }

    pub fn before(&mut self, change: &Change, canvas: &Canvas, shown: &mut Shown) {
        self.look_before(change, canvas, shown);
        self.find_top(change.row, canvas, shown);
        if change.kind == ChangeKind::Prints {
            let is_apart = change.columns.start > 0 || change.row > self.drawn_to.max(self.top);
            shown.traits.is_addressed |= self.pass.has_jumped && is_apart;
            self.is_scrolling &=
                !(self.is_managed || self.pass.has_jumped && (is_apart || !self.pass.is_empty()));
            self.drawn_to = self.drawn_to.max(change.row + 1);
            self.view.has_printed = true;
            self.view.erased_status = None;
            self.pass.draw(change, self.time);
            return;
        }
        if change.kind == ChangeKind::Shifts {
            self.pass.shift();
        } else {
            // Erasing in a colour draws.
            self.drawn_to = self.drawn_to.max(change.row + 1);
        }
        // Rubbing out the rest of a row belongs to printing it.
        self.view.has_printed |=
            self.pass.is_whole && self.pass.sweeps_on(change) && !self.is_managed;
        self.view.has_erased = true;
    }

    /// Shoots the screen if a frame may end before `change`.
    #[inline]
    fn look_before(&mut self, change: &Change, canvas: &Canvas, shown: &mut Shown) {
        let gap = shown.time.map_or(0, |now| now.saturating_sub(self.time));
        let mut end = self.pass.ends_before(change);
        let opens_update = self.is_managed && self.pass.opens_update(change);
        let is_in_mid_write = std::mem::take(&mut self.is_in_mid_write);
        if gap == 0 && end.is_none() && !opens_update && self.cleared.is_none() {
            return;
        }
        self.settle_cleared(false, shown);
        if end.is_some() && self.is_progress(change, canvas, shown) {
            if change.kind != ChangeKind::Prints {
                self.view.erased_status = Some((change.row, canvas.line(change.row)));
            }
            self.pass.forget(change.row);
            end = None;
        }
        let mut moment = self.moment(end, if is_in_mid_write { 0 } else { gap });
        moment.sweeps_on = self.pass.is_whole && self.pass.sweeps_on(change);
        moment.is_boundary = end.is_some() || moment.gap > 0;
        if self.is_managed {
            // Curses says where each update begins. It draws over older ones anywhere.
            moment.is_boundary = opens_update || moment.gap > 1;
            moment.end = if shown.time.is_some() {
                end.and(Some(End::Overdraws))
            } else {
                Some(End::Finished)
            };
        }
        let only_prints_on =
            end.is_none() && moment.sweeps_on && !self.pass.has_jumped && !self.is_managed;
        let is_slow_printer = !moment.is_pause() || self.lines_since_pause == 1;
        let is_passed_over = only_prints_on && (self.is_scrolling || is_slow_printer);
        if !is_passed_over && (shown.time.is_some() || !self.is_managed || opens_update) {
            let has_paused = self.see(moment, canvas, shown);
            let end = if has_paused && !moment.starts_over() {
                Some(End::Finished)
            } else {
                moment.end
            };
            if let Some(end) = end {
                self.end_pass(end);
            }
        }
        let began = self.began;
        self.note_time(shown);
        if moment.sweeps_on && !self.pass.is_empty() {
            // The picture that was begun before the gap is still being drawn.
            self.began = began;
        }
    }

    fn moment(&self, end: Option<End>, gap: u32) -> Moment {
        Moment {
            end,
            is_sweep: self.pass.is_sweep(),
            began: self.began,
            time: self.time,
            gap,
            ..Moment::default()
        }
    }

    fn note_time(&mut self, shown: &Shown) {
        let now = shown.now();
        if now.saturating_sub(self.time) >= PAUSE {
            self.began = now;
            self.lines_since_pause = 0;
        }
        self.time = now;
    }

    /// Whether `change` writes over a line of progress under the picture, which starts no frame.
    fn is_progress(&self, change: &Change, canvas: &Canvas, shown: &Shown) -> bool {
        let is_written_over =
            self.is_scrolling && change.kind == ChangeKind::Prints && !self.pass.has_jumped;
        let may_be = !self.is_managed && self.pass.is_last_line(change.row);
        may_be
            && (shown.time.is_none() || is_written_over)
            && is_status(&canvas.line(change.row).text)
    }

    /// Moves the top of a picture that is drawn in place under a log, before a change to `row`.
    fn find_top(&mut self, row: usize, canvas: &Canvas, shown: &mut Shown) {
        if self.pass.is_empty() && self.top > 0 && row >= self.view.shot_to {
            // Under all that was shown, a new picture begins.
            self.top = self.top.max(self.view.shot_to);
        }
        if row < self.top {
            let top = (0..row)
                .rev()
                .find(|&row| canvas.is_untouched(row))
                .map_or(0, |blank| blank + 1);
            if let Some(lines) = self
                .lines_above
                .as_mut()
                .filter(|_| self.view.shot_rows.is_none())
            {
                *lines = lines.saturating_sub((self.top - top) as u64);
                shown.traits.log_lines = *lines;
            }
            self.top = top;
        }
    }

    /// The cursor goes down from `row`, on a screen that the program does not manage.
    pub fn next_line(&mut self, row: usize, canvas: &Canvas, shown: &mut Shown) {
        if self.pass.is_whole && row >= self.drawn_to {
            // An empty line may be a row with nothing lit.
            if self.pass.cells == 0 {
                self.settle_cleared(false, shown);
                self.note_time(shown);
            }
            self.drawn_to = row + 1;
            self.pass.draw(
                &Change {
                    row,
                    columns: 0..0,
                    kind: ChangeKind::Prints,
                },
                shown.now(),
            );
        }
        if row + 1 == canvas.rows() {
            self.scroll(canvas, shown);
        }
        self.lines_since_pause += 1;
    }

    /// Text runs off the end of the last row, which moves the screen up unless the program manages
    /// it.
    pub fn wrap_past_bottom(&mut self, canvas: &Canvas, shown: &mut Shown) {
        if !self.is_managed {
            self.scroll(canvas, shown);
        }
        let row = canvas.rows() - 1;
        self.before(
            &Change {
                row,
                columns: 0..0,
                kind: ChangeKind::Prints,
            },
            canvas,
            shown,
        );
    }

    fn scroll(&mut self, canvas: &Canvas, shown: &mut Shown) {
        self.look_before(
            &Change {
                row: canvas.rows(),
                columns: 0..0,
                kind: ChangeKind::Shifts,
            },
            canvas,
            shown,
        );
        let has_begun = !self.film.opens || !self.view.scrolled.is_empty();
        if self.top == 0 && (self.pass.has_drawn(0) || has_begun) {
            self.view.scrolled.push(self.line(0, canvas, shown));
        }
        if shown.time.is_none()
            || self.is_scrolling
            || !self.film.opens
            || self.view.scrolled.len() > MOST_SCROLLED
        {
            for line in self.view.scrolled.drain(..) {
                self.film.pass_on(line, self.is_scrolling, shown);
            }
        }
        self.pass.scroll();
        for row in [&mut self.top, &mut self.view.shot_to, &mut self.drawn_to] {
            *row = row.saturating_sub(1);
        }
    }

    /// The screen is about to be cleared, or with `is_final` to be left for good.
    pub fn clear(&mut self, is_final: bool, canvas: &Canvas, shown: &mut Shown) {
        let gap = shown.now().saturating_sub(self.time);
        let moment = Moment {
            is_clearing: true,
            is_final,
            ..self.moment(Some(End::StartsOver), gap)
        };
        if self
            .view
            .has_news(moment, &self.pass, self.rows(canvas), canvas)
        {
            self.note_ground(canvas, shown);
            self.settle_cleared(false, shown);
            self.cleared =
                Some(
                    self.view
                        .shoot(moment, &self.pass, self.rows(canvas), canvas, shown.place),
                );
        }
        if shown.time.is_none() {
            self.settle_cleared(false, shown);
        }
        self.view.has_erased = false;
        self.end_pass(End::StartsOver);
    }

    fn settle_cleared(&mut self, is_final: bool, shown: &mut Shown) {
        if let Some(shot) = self.cleared.take() {
            let gap = shown.now().saturating_sub(shot.moment.time);
            let is_final = is_final || shot.moment.is_final;
            self.film.see(
                Moment {
                    has_news: true,
                    is_final,
                    gap,
                    ..shot.moment
                },
                || shot,
                shown,
            );
        }
    }

    pub fn finish(&mut self, canvas: &Canvas, shown: &mut Shown) {
        self.settle_cleared(true, shown);
        if self.is_scrolling && self.view.has_printed && shown.time.is_some() {
            for row in self.rows(canvas) {
                self.film
                    .pass_on(self.line(row, canvas, shown), true, shown);
            }
            self.note_ground(canvas, shown);
        } else {
            let end = if self.film.has_sprites {
                End::StartsOver
            } else {
                End::Finished
            };
            let gap = shown.now().saturating_sub(self.time);
            self.see(
                Moment {
                    is_final: true,
                    ..self.moment(Some(end), gap)
                },
                canvas,
                shown,
            );
        }
        self.film.release(shown);
    }

    /// Tells whether a pause has surely ended a frame.
    fn see(&mut self, mut moment: Moment, canvas: &Canvas, shown: &mut Shown) -> bool {
        let (rows, place) = (self.rows(canvas), shown.place);
        moment.has_news = self.view.has_news(moment, &self.pass, rows.clone(), canvas);
        if moment.has_news {
            self.note_ground(canvas, shown);
        }
        let has_paused = self.film.see(
            moment,
            || self.view.shoot(moment, &self.pass, rows, canvas, place),
            shown,
        );
        self.is_scrolling &= self.view.shot_rows.is_none();
        has_paused
    }

    /// The rows of the picture.
    fn rows(&self, canvas: &Canvas) -> Range<usize> {
        self.top..self.drawn_to.min(canvas.rows())
    }

    fn end_pass(&mut self, end: End) {
        self.is_scrolling &= self.pass.cells == 0;
        self.pass = self.pass.next(end);
        self.view.scrolled.clear();
        self.view.erased_status = None;
    }

    fn note_ground(&self, canvas: &Canvas, shown: &mut Shown) {
        if canvas.ground != 0 {
            shown.traits.ground.get_or_insert(color_of(canvas.ground));
        }
    }

    /// A row of scrolling output, with the time when it was drawn.
    fn line(&self, row: usize, canvas: &Canvas, shown: &Shown) -> Line {
        Line {
            place: shown.place,
            time: self.pass.time_of(row).unwrap_or(self.time),
            ..canvas.line(row)
        }
    }
}

impl View {
    fn has_news(
        &self,
        moment: Moment,
        pass: &Pass,
        mut rows: Range<usize>,
        canvas: &Canvas,
    ) -> bool {
        // So many empty lines are a picture with nothing lit.
        let is_unlit = moment.end.is_some()
            && pass.cells == 0
            && pass.height() >= self.shot_rows.unwrap_or(2).max(1);
        // Erasing alone makes a frame only if that stays for a while, and is no more than clearing
        // if it leaves nothing.
        let is_partly_erased =
            self.has_erased && moment.is_pause() && rows.any(|row| !canvas.is_untouched(row));
        self.has_printed || is_unlit || is_partly_erased
    }

    fn shoot(
        &mut self,
        moment: Moment,
        pass: &Pass,
        rows: Range<usize>,
        canvas: &Canvas,
        place: (u32, u64),
    ) -> Shot {
        let line_of = |row: usize| match &self.erased_status {
            Some((status_row, status)) if *status_row == row => Line {
                place,
                ..status.clone()
            },
            _ => Line {
                place,
                ..canvas.line(row)
            },
        };
        let lines: Vec<Line> = self
            .scrolled
            .iter()
            .cloned()
            .chain(rows.clone().map(line_of))
            .collect();
        self.has_printed = false;
        self.has_erased = false;
        self.shot_to = rows.end;
        self.shot_rows = Some(rows.len());
        Shot {
            lines,
            cells: pass.cells,
            moment,
        }
    }
}

/// Whether `text` has a word or a percentage.
fn is_status(text: &str) -> bool {
    let is_word = |run: &[u8]| run.iter().all(u8::is_ascii_alphabetic) && run[1] != run[2];
    text.as_bytes().windows(4).any(is_word) || text.contains('%') && text.contains(char::is_numeric)
}
