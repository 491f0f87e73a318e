//! Gathers the rows of printed text into frames, and gives each frame its caption.

use std::ops::Range;

use super::doubt::{self, Doubt};
use super::endings::{EmptyLine, Endings};
use super::found::{Found, Frame};
use super::kind::LineKind;
use super::roles::Role;
use super::row_numbers::step_between;
use super::shape::Shape;
use super::transcript::Place;
use crate::input::caption::{caption_of, names_a_step, offer};
use crate::input::line::Line;
use crate::model::text::is_misdecoded;
use crate::model::{Job, Result, any_of, words};
use crate::settings::{ROWS, SEPARATOR};

/// In bytes: a line such as `After 12 steps:`, and one such as `t=12`. Neither speaks against a
/// grid.
const LONGEST_CAPTION: usize = 40;
const LONGEST_COUNTER: usize = 8;

/// The frame that is being read.
#[derive(Default)]
struct Open {
    rows: Vec<Shape>,
    lines: Option<Range<u64>>,
    width: usize,
    caption: String,
    time: u32,
    is_interrupted: bool,
}

/// What has come since the last row.
#[derive(Default)]
struct Gap {
    lines: usize,
    /// The empty lines since the last row, rule or caption.
    blanks: usize,
    has_blank: bool,
    /// Whether there was something that ends any frame.
    has_end: bool,
    first_text: Option<Line>,
    /// The likeliest caption for the rows to come, and the text straight under the rows before.
    caption: String,
    underneath: String,
}

/// Is fed each line with its role, decides where frames end, and collects them in a `Found`.
pub struct Framer<'a> {
    endings: Endings,
    is_screens: bool,
    /// Whether empty lines above the first row are rows too.
    keeps_top: bool,
    most: usize,
    job: &'a Job,
    found: Found,
    open: Open,
    gap: Gap,
    /// The empty lines still to pass over, where rows are counted.
    spacing: usize,
    /// Screens with no rows, which are frames unless they only say that the program has ended.
    bare_screens: Vec<BareScreen>,
    /// The lines of text on this screen, and on the latest that had rows.
    texts: usize,
    usual_texts: usize,
}

struct BareScreen {
    time: u32,
    text: Option<Place>,
    lines: usize,
}

impl<'a> Framer<'a> {
    pub fn new(
        endings: Endings,
        is_screens: bool,
        keeps_top: bool,
        most: usize,
        job: &'a Job,
    ) -> Self {
        let mut found = Found::new(job);
        found.raise(endings.unclear.map(Doubt::EmptyLine));
        Self {
            endings,
            is_screens,
            keeps_top,
            most,
            job,
            found,
            open: Open::default(),
            gap: Gap::default(),
            spacing: 0,
            bare_screens: Vec::new(),
            texts: 0,
            usual_texts: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        self.found.frames >= self.most
    }

    /// Takes the line at `index` in the transcript.
    pub fn see(&mut self, index: u64, shape: Shape, role: Role) -> Result<()> {
        if shape.line.after_break {
            self.end_screen()?;
            self.see_end()?;
        }
        if self.is_screens {
            self.open.time = self.open.time.max(shape.line.time);
        }
        match role {
            Role::Row | Role::RowWithWords => return self.see_row(index, shape, role),
            Role::Blank => self.see_blank(index, shape)?,
            Role::Text => self.see_text(shape)?,
            Role::End | Role::Ruler => {
                let is_separator = shape.kind == LineKind::Separator;
                self.found.separators += u64::from(is_separator);
                if role == Role::End && shape.printed().contains(char::is_alphanumeric) {
                    self.offer_caption(&shape);
                }
                let is_inside = self.is_short_of(self.endings.height_over_rules);
                if is_inside {
                    self.gap.first_text.get_or_insert(shape.line);
                }
                if is_separator || self.endings.at_text && !is_inside {
                    self.see_end()?
                } else {
                    self.pass_over()
                }
            }
        }
        self.gap.lines += 1;
        Ok(())
    }

    /// Whether the frame has begun, and has yet to reach this `height`.
    fn is_short_of(&self, height: Option<usize>) -> bool {
        height.is_some_and(|height| (1..height).contains(&self.open.rows.len()))
    }

    fn see_blank(&mut self, index: u64, shape: Shape) -> Result<()> {
        match self.endings.empty_line {
            EmptyLine::Counted { .. } if self.spacing > 0 => self.spacing -= 1,
            EmptyLine::Counted { .. } => self.push(index, Shape::of(shape.line.emptied()))?,
            _ => {
                self.gap.blanks += 1;
                self.gap.has_blank = true;
            }
        }
        Ok(())
    }

    fn see_text(&mut self, shape: Shape) -> Result<()> {
        self.texts += 1;
        let text = shape.printed();
        let has_number = text.contains(|character: char| character.is_ascii_digit());
        let is_caption = has_number && text.len() < LONGEST_CAPTION && names_a_step(text);
        let is_counter = has_number && text.len() < LONGEST_COUNTER;
        if !is_caption && !is_counter {
            self.found.in_text += text.trim().len() as u64;
        }
        self.offer_caption(&shape);
        let line = Line {
            text: text.to_owned(),
            ..shape.line.emptied()
        };
        self.found.first_text.get_or_insert_with(|| line.clone());
        self.gap.first_text.get_or_insert(line);
        let is_inside = self.is_short_of(self.endings.usual_height) && !is_caption;
        if self.endings.at_text && !is_inside {
            return self.see_end();
        }
        self.pass_over();
        Ok(())
    }

    /// Takes a line that is left out, and ends no frame. On a screen it leaves an empty row, so
    /// that all keep their places.
    fn pass_over(&mut self) {
        self.gap.blanks +=
            usize::from(self.is_screens && (self.keeps_top || !self.open.rows.is_empty()));
    }

    /// Takes something that ends a frame.
    fn see_end(&mut self) -> Result<()> {
        let blanks = std::mem::take(&mut self.gap.blanks);
        let tallest = self.found.heights.most().max(self.open.rows.len()).max(2);
        if self.keeps_top && self.gap.has_end && blanks >= tallest && !self.is_screens {
            // So many empty lines between two captions are a frame with nothing lit.
            self.close()?;
            self.write(Frame::default())?;
        }
        if let EmptyLine::Counted { after_text, .. } = self.endings.empty_line {
            if self.open.lines.is_none() {
                self.open.rows.clear();
            }
            self.close()?;
            self.spacing = after_text;
        }
        self.gap.has_end = true;
        Ok(())
    }

    /// All the text on a screen belongs to its frame.
    fn end_screen(&mut self) -> Result<()> {
        if !self.is_screens {
            return Ok(());
        }
        if !self.gap.caption.is_empty() {
            offer(&mut self.open.caption, &self.gap.caption);
        }
        let gap = std::mem::take(&mut self.gap);
        let texts = std::mem::take(&mut self.texts);
        if !self.open.rows.is_empty() {
            self.usual_texts = texts;
            return self.close();
        }
        let time = std::mem::take(&mut self.open).time;
        // A frame with nothing lit has the usual captions and no other text.
        let text = gap
            .first_text
            .map(|line| line.place)
            .filter(|_| texts != self.usual_texts || gap.lines == texts);
        // Text before the first frame is a title, and one empty line may only follow the code that
        // clears the screen.
        let is_frame = if self.found.frames == 0 {
            text.is_none() && gap.lines > 1
        } else {
            gap.lines > 0
        };
        if is_frame && self.endings.after_rows.is_none() {
            self.bare_screens.push(BareScreen {
                time,
                text,
                lines: gap.lines,
            });
        }
        Ok(())
    }

    fn write_bare_screens(&mut self) -> Result<()> {
        for screen in std::mem::take(&mut self.bare_screens) {
            self.found.raise(screen.text.map(Doubt::TextInside));
            self.write(Frame {
                time: screen.time,
                ..Frame::default()
            })?;
        }
        Ok(())
    }

    fn offer_caption(&mut self, shape: &Shape) {
        if self.gap.lines == 0 {
            self.gap.underneath = caption_of(shape.printed());
        }
        offer(&mut self.gap.caption, shape.printed());
    }

    fn see_row(&mut self, index: u64, shape: Shape, role: Role) -> Result<()> {
        self.write_bare_screens()?;
        if role == Role::RowWithWords {
            self.found.raise(Some(Doubt::TextInside(shape.line.place)));
        }
        if shape.margins.has_named_cell {
            self.found.named_cell.get_or_insert(shape.line.place);
        }
        if self.ends_before(&shape) {
            self.close()?;
        }
        let gap = std::mem::take(&mut self.gap);
        let is_first = self.open.lines.is_none();
        if is_first && (self.is_screens || !self.endings.captions_trail) {
            self.open.caption = gap.caption;
        }
        if let Some(text) = gap.first_text.filter(|_| !is_first) {
            self.see_interruption(text);
        }
        if self.endings.empty_line == EmptyLine::Row && (self.keeps_top || !is_first) {
            self.open.rows.extend(std::iter::repeat_n(
                Shape::of(shape.line.emptied()),
                gap.blanks,
            ));
        }
        if let Some(remark) = shape
            .margins
            .remark
            .as_ref()
            .filter(|_| self.open.caption.is_empty())
        {
            self.open.caption = caption_of(&remark.text);
        }
        self.found.survey.see(
            &shape,
            self.open.rows.len(),
            self.open.rows.last().filter(|_| gap.lines == 0),
        );
        self.found.in_rows += shape.line.text.trim().len() as u64;
        if self.found.undecoded.is_none() && is_misdecoded(&shape.line.text) {
            self.found.undecoded = Some(shape.line.clone());
        }
        self.open.lines =
            Some(self.open.lines.take().map_or(index, |lines| lines.start)..index + 1);
        self.push(index, shape)
    }

    fn ends_before(&self, row: &Shape) -> bool {
        let last_number = self
            .open
            .rows
            .last()
            .and_then(|last| last.margins.row_number);
        let numbers = last_number.zip(row.margins.row_number);
        let counts_anew = numbers.is_some_and(|(last, this)| step_between(last, this).is_none())
            && !self.is_screens;
        let follows_blank = self.gap.has_blank && self.endings.empty_line == EmptyLine::End;
        self.gap.has_end || counts_anew || follows_blank
    }

    fn see_interruption(&mut self, text: Line) {
        if self.is_screens {
            self.found.raise(Some(Doubt::TextInside(text.place)));
        }
        self.found.interrupted_frames += usize::from(!self.open.is_interrupted);
        self.found.interruption.get_or_insert(text);
        self.open.is_interrupted = true;
    }

    fn push(&mut self, index: u64, row: Shape) -> Result<()> {
        self.open.time = self.open.time.max(row.line.time);
        self.open.width = self.open.width.max(row.width());
        self.open.rows.push(row);
        // A cell takes a byte here, and four once it is read.
        let bytes = 5 * self.open.width as u128 * self.open.rows.len() as u128;
        self.job.afford(
            bytes,
            "the frame",
            [words!(
                "give {} if it is several",
                any_of([SEPARATOR, ROWS])
            )],
        )?;
        if Some(self.open.rows.len()) == self.endings.after_rows {
            self.open.lines.get_or_insert(index..index + 1);
            self.close()?;
            if let EmptyLine::Counted { after_frame, .. } = self.endings.empty_line {
                self.spacing = after_frame;
            }
        }
        Ok(())
    }

    /// Records the frame, if it has rows.
    fn close(&mut self) -> Result<()> {
        let Some(lines) = self.open.lines.take() else {
            return Ok(());
        };
        let Open {
            rows,
            mut caption,
            time,
            ..
        } = std::mem::take(&mut self.open);
        if self.endings.captions_trail && !self.is_screens {
            caption = std::mem::take(&mut self.gap.underneath);
        }
        self.found.raise(doubt::about_frame(&rows));
        self.found.has_short_frame |= !self.is_full() && Some(rows.len()) < self.endings.after_rows;
        self.found.heights.see(rows.len());
        if let Some(top) = rows.iter().position(|row| !row.line.text.is_empty()) {
            self.found.tops.see(top);
            let placed = rows[top..].iter().map(Shape::in_its_place);
            self.found.stagger.see(placed);
        }
        self.write(Frame {
            caption,
            time,
            lines,
            rows: rows.into_iter().map(|row| row.line).collect(),
        })
    }

    fn write(&mut self, frame: Frame) -> Result<()> {
        if self.is_full() {
            Ok(())
        } else {
            self.found.push(frame)
        }
    }

    /// `is_cut_off` says that the input was stopped while its last frame was being drawn.
    pub fn finish(mut self, is_cut_off: bool) -> Result<Found> {
        if !is_cut_off || self.found.frames == 0 {
            self.end_screen()?;
            let height = self.found.heights.least();
            self.bare_screens
                .retain(|screen| screen.text.is_none() && screen.lines >= height.max(2));
            self.write_bare_screens()?;
            self.see_end()?;
            self.close()?;
        }
        Ok(self.found)
    }
}
