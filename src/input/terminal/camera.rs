//! Decides when to take a snapshot, or *shot*, of the emulated screen.
//!
//! A frame is known to be finished only when the next change comes. So the camera hears of each
//! change just before it is made, and takes a shot wherever a frame may have ended: after a gap in
//! time, or at the end of a [pass](super::pass), which is the drawing of one frame. The
//! [film](super::film) then keeps the shots that prove to be frames.
//!
//! A shot holds the rows from the picture's top to the lowest that was drawn, and those of this
//! pass that have scrolled off.

use std::ops::Range;

use super::canvas::Canvas;
use super::film::Film;
use super::pace::PAUSE;
use super::pass::{Change, ChangeKind, End, Pass};
use super::shot::{Moment, Shot};
use super::shown::Shown;
use super::view::{ErasedStatus, View};
use crate::input::line::Line;
use crate::input::raster::color_of;

/// The most rows that wait for the rest of their frame, after scrolling off.
const MOST_SCROLLED: usize = 1024;

/// Watches the changes to an emulated screen, tracks which rows are the picture, and offers a
/// `Film` a snapshot wherever a frame may have ended.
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
    /// When drawing began after the latest pause, in milliseconds.
    began: u32,
    /// When the latest change was made, in milliseconds.
    time: u32,
    /// The line feeds since the latest pause.
    lines_since_pause: usize,
}

impl Camera {
    /// `time` is the current time in milliseconds, if the input has times.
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

    /// Rows have been inserted, which moves what is drawn down.
    pub fn push_down(&mut self, rows: usize, canvas: &Canvas) {
        self.drawn_to = canvas.rows().min(self.drawn_to + rows);
    }

    /// Is called just before `change` is made to `canvas`, and takes a shot if a frame may end
    /// there.
    pub fn before(&mut self, change: &Change, canvas: &Canvas, shown: &mut Shown) {
        self.look_before(change, canvas, shown);
        self.find_top(change.row, canvas, shown);
        if change.kind == ChangeKind::Prints {
            self.note_printing(change, shown);
        } else {
            self.note_erasing(change);
        }
    }

    fn note_printing(&mut self, change: &Change, shown: &mut Shown) {
        // Text that only flows on starts at the left, and leaves no rows out.
        let is_apart = change.columns.start > 0 || change.row > self.drawn_to.max(self.top);
        shown.traits.is_addressed |= self.pass.has_jumped && is_apart;
        let is_placed = self.pass.has_jumped && (is_apart || !self.pass.is_empty());
        if self.is_managed || is_placed {
            self.is_scrolling = false;
        }
        self.drawn_to = self.drawn_to.max(change.row + 1);
        self.view.has_printed = true;
        self.view.erased_status = None;
        self.pass.draw(change, self.time);
    }

    /// Records a change that erases cells, or shifts them.
    fn note_erasing(&mut self, change: &Change) {
        if change.kind == ChangeKind::Shifts {
            self.pass.shift();
        } else {
            // Erasing in a colour draws.
            self.drawn_to = self.drawn_to.max(change.row + 1);
        }
        // Rubbing out the rest of a row belongs to printing it.
        self.view.has_printed |= self.continues_sweep(change) && !self.is_managed;
        self.view.has_erased = true;
    }

    /// Whether a whole picture is being printed row under row, and `change` takes that further.
    fn continues_sweep(&self, change: &Change) -> bool {
        self.pass.is_whole && self.pass.sweeps_on(change)
    }

    /// Takes a shot if a frame may end before `change`.
    #[inline]
    fn look_before(&mut self, change: &Change, canvas: &Canvas, shown: &mut Shown) {
        let gap = shown.time.map_or(0, |now| now.saturating_sub(self.time));
        let mut end = self.pass.ends_before(change);
        let opens_update = self.is_managed && self.pass.opens_update(change);
        let is_in_mid_write = std::mem::take(&mut self.is_in_mid_write);
        // Nearly every change just goes on with the frame.
        if gap == 0 && end.is_none() && !opens_update && self.cleared.is_none() {
            return;
        }

        self.settle_cleared(false, shown);
        if end.is_some() && self.is_progress(change, canvas, shown) {
            self.forget_progress(change, canvas);
            end = None;
        }
        let mut moment = self.moment(end, if is_in_mid_write { 0 } else { gap });
        moment.sweeps_on = self.continues_sweep(change);
        let is_worth_a_look = if self.is_managed {
            // Curses says where each update begins. It draws over older ones anywhere.
            moment.is_boundary = opens_update || moment.gap > 1;
            moment.end = match shown.time {
                Some(_) => end.and(Some(End::Overdraws)),
                None => Some(End::Finished),
            };
            shown.time.is_some() || opens_update
        } else {
            moment.is_boundary = end.is_some() || moment.gap > 0;
            !self.is_in_mid_picture(moment)
        };
        if is_worth_a_look {
            self.offer_and_end_pass(moment, canvas, shown);
        }

        let began = self.began;
        self.note_time(shown);
        if moment.sweeps_on && !self.pass.is_empty() {
            // The picture that was begun before the gap is still being drawn.
            self.began = began;
        }
    }

    /// Lets a line of progress be written again within the same pass.
    fn forget_progress(&mut self, change: &Change, canvas: &Canvas) {
        let row = change.row;
        if change.kind != ChangeKind::Prints {
            let line = canvas.line(row);
            self.view.erased_status = Some(ErasedStatus { row, line });
        }
        self.pass.forget(row);
    }

    /// Whether the program only prints on, so that a gap here is no end of a frame.
    fn is_in_mid_picture(&self, moment: Moment) -> bool {
        let only_prints_on = moment.end.is_none() && moment.sweeps_on && !self.pass.has_jumped;
        // A program that waits after every line is slow, and is not pausing.
        let is_slow_printer = !moment.is_pause() || self.lines_since_pause == 1;
        only_prints_on && (self.is_scrolling || is_slow_printer)
    }

    /// Offers the film a shot, and starts a new pass if the frame has ended.
    fn offer_and_end_pass(&mut self, moment: Moment, canvas: &Canvas, shown: &mut Shown) {
        let has_paused = self.offer_shot(moment, canvas, shown);
        if has_paused && !moment.starts_over() {
            self.end_pass(End::Finished);
        } else if let Some(end) = moment.end {
            self.end_pass(end);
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
        if self.is_managed || !self.pass.is_last_line(change.row) {
            return false;
        }
        // In a recording, a last line that is redrawn in any other way was seen, and is a frame.
        let is_written_over =
            self.is_scrolling && change.kind == ChangeKind::Prints && !self.pass.has_jumped;
        (shown.time.is_none() || is_written_over) && is_status(&canvas.line(change.row).text)
    }

    /// Moves the top of a picture that is drawn in place under a log, before a change to `row`.
    fn find_top(&mut self, row: usize, canvas: &Canvas, shown: &mut Shown) {
        if self.pass.is_empty() && self.top > 0 && row >= self.view.shot_to {
            // Under all that was shown, a new picture begins.
            self.top = self.top.max(self.view.shot_to);
        }
        if row >= self.top {
            return;
        }
        // The cursor has gone up into the log, so the picture starts under the nearest empty row.
        let empty_row = (0..row).rev().find(|&row| canvas.is_untouched(row));
        let top = empty_row.map_or(0, |row| row + 1);
        let is_before_first_shot = self.view.shot_rows.is_none();
        if is_before_first_shot && let Some(lines) = &mut self.lines_above {
            *lines = lines.saturating_sub((self.top - top) as u64);
            shown.traits.log_lines = *lines;
        }
        self.top = top;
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
            self.pass
                .draw(&at_start_of(row, ChangeKind::Prints), shown.now());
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
        let change = at_start_of(canvas.rows() - 1, ChangeKind::Prints);
        self.before(&change, canvas, shown);
    }

    /// The screen is about to move up by a row.
    fn scroll(&mut self, canvas: &Canvas, shown: &mut Shown) {
        let change = at_start_of(canvas.rows(), ChangeKind::Shifts);
        self.look_before(&change, canvas, shown);
        let has_begun = !self.film.opens || !self.view.scrolled.is_empty();
        if self.top == 0 && (self.pass.has_drawn(0) || has_begun) {
            self.view.scrolled.push(self.line(0, canvas, shown));
        }
        // Rows wait only in a recording, where their frame may yet be dropped.
        let may_wait = shown.time.is_some() && !self.is_scrolling && self.film.opens;
        if !may_wait || self.view.scrolled.len() > MOST_SCROLLED {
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
        let rows = self.rows(canvas);
        if self.view.has_news(moment, &self.pass, rows.clone(), canvas) {
            self.note_ground(canvas, shown);
            self.settle_cleared(false, shown);
            let shot = self
                .view
                .shoot(moment, &self.pass, rows, canvas, shown.place);
            self.cleared = Some(shot);
        }
        if shown.time.is_none() {
            self.settle_cleared(false, shown);
        }
        self.view.has_erased = false;
        self.end_pass(End::StartsOver);
    }

    /// Gives the film any shot from before the screen was cleared, now that its time is known.
    fn settle_cleared(&mut self, is_final: bool, shown: &mut Shown) {
        let Some(shot) = self.cleared.take() else {
            return;
        };
        let moment = Moment {
            has_news: true,
            is_final: is_final || shot.moment.is_final,
            gap: shown.now().saturating_sub(shot.moment.time),
            ..shot.moment
        };
        self.film.see(moment, || shot, shown);
    }

    /// The input has ended, so what is on the screen is the last frame.
    pub fn finish(&mut self, canvas: &Canvas, shown: &mut Shown) {
        self.settle_cleared(true, shown);
        if self.is_scrolling && self.view.has_printed && shown.time.is_some() {
            for row in self.rows(canvas) {
                let line = self.line(row, canvas, shown);
                self.film.pass_on(line, true, shown);
            }
            self.note_ground(canvas, shown);
        } else {
            let end = if self.film.has_sprites {
                End::StartsOver
            } else {
                End::Finished
            };
            let gap = shown.now().saturating_sub(self.time);
            let mut moment = self.moment(Some(end), gap);
            moment.is_final = true;
            self.offer_shot(moment, canvas, shown);
        }
        self.film.release(shown);
    }

    /// Lets the film take a shot if it wants one, and tells whether a pause has surely ended a
    /// frame.
    fn offer_shot(&mut self, mut moment: Moment, canvas: &Canvas, shown: &mut Shown) -> bool {
        let rows = self.rows(canvas);
        let place = shown.place;
        moment.has_news = self.view.has_news(moment, &self.pass, rows.clone(), canvas);
        if moment.has_news {
            self.note_ground(canvas, shown);
        }
        let shoot = || self.view.shoot(moment, &self.pass, rows, canvas, place);
        let has_paused = self.film.see(moment, shoot, shown);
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

    /// Keeps the first colour that the screen was cleared to.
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

/// A change that covers no cells.
fn at_start_of(row: usize, kind: ChangeKind) -> Change {
    Change {
        row,
        columns: 0..0,
        kind,
    }
}

/// Whether `text` has a word or a percentage, as a line of progress does.
fn is_status(text: &str) -> bool {
    // A run of one letter, such as `oooo`, is more likely cells.
    let is_word = |run: &[u8]| run.iter().all(u8::is_ascii_alphabetic) && run[1] != run[2];
    let has_percentage = text.contains('%') && text.contains(char::is_numeric);
    has_percentage || text.as_bytes().windows(4).any(is_word)
}
