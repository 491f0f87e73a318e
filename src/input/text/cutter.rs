//! Gathers rows into frames, and gives each its caption.

use super::findings::{Ending, Findings};
use super::kind::LineKind;
use super::role::Role;
use super::shape::Shape;
use super::survey::Dialect;
use super::symbols::Symbols;
use super::transcript::{Context, Walk};
use crate::input::caption::{caption_of, names_a_step, offer};
use crate::input::line::Line;
use crate::input::packed::Packed;
use crate::input::raster::Raster;
use crate::input::recording::Recording;
use crate::input::symbol::BLANK;
use crate::model::setting::{COLOR_EXAMPLE, ROWS, SEPARATOR};
use crate::model::text::check_decoded;
use crate::model::{Error, Result, excerpt};

/// What ends a frame, besides a new file, a cleared screen and the separator.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cuts {
    pub at_blanks: bool,
    /// At rules and at captions.
    pub at_text: bool,
    pub after_rows: Option<usize>,
    /// With a fixed number of rows: whether empty lines are rows, and how many after a full frame are not.
    pub gap: Option<usize>,
    /// The usual size of a frame, which a log line may cut in two.
    pub mend_to: Option<(usize, usize)>,
    /// Where empty lines at the top of a frame are rows, how many of them are only spacing.
    pub spacing: Option<usize>,
    /// The most frames to keep.
    pub most: usize,
}

pub struct Cut {
    pub recording: Recording,
    pub symbols: Symbols,
    pub findings: Findings,
    /// When each frame was finished, if the lines have times.
    pub times: Vec<u32>,
}

pub fn cut(walk: Walk, dialect: &Dialect, cuts: Cuts) -> Result<Cut> {
    let cut = Cut {
        recording: Recording::default(),
        symbols: Symbols::new(dialect.space, walk.options.keeps_ansi == Some(true)),
        findings: Findings::default(),
        times: Vec::new(),
    };
    let mut cutter =
        Cutter { walk, dialect, cuts, cut, frame: Rows::default(), between: Between::default(), trails: false };
    walk.each("reading frames", |context| cutter.see(context))?;
    if walk.transcript.traits.is_cut_off && cutter.cut.recording.len() > 0 {
        return Ok(cutter.cut);
    }
    cutter.end_screen();
    cutter.mark(Ending::Sure)?;
    cutter.close(None)?;
    Ok(cutter.cut)
}

/// The frame that is being read.
#[derive(Default)]
struct Rows {
    cells: Vec<u32>,
    /// Where each row ends in `cells`.
    ends: Vec<usize>,
    width: usize,
    caption: String,
    time: u32,
}

/// What has come since the last row.
#[derive(Default)]
struct Between {
    ending: Option<Ending>,
    /// Empty lines since the last row, rule or caption.
    blanks: usize,
    /// The likeliest caption for the rows to come, and the text straight under the rows before.
    caption: String,
    underneath: Option<String>,
    /// Whether the last line was text.
    ends_in_text: bool,
    lines: usize,
}

struct Cutter<'a> {
    walk: Walk<'a>,
    dialect: &'a Dialect,
    cuts: Cuts,
    cut: Cut,
    frame: Rows,
    between: Between,
    /// Whether captions come after their frames.
    trails: bool,
}

impl Cutter<'_> {
    fn see(&mut self, context: Context) -> Result<()> {
        let this = context.this;
        if self.cut.recording.len() >= self.cuts.most {
            return Ok(());
        }
        if this.line.after_break {
            self.end_screen();
            self.mark(Ending::Sure)?;
        }
        let role = self.dialect.role(context, &self.walk);
        let cells = self.dialect.possible_cells(role, this);
        check_decoded(cells).map_err(|error| error.at(self.walk.transcript.name(this.line.place)))?;
        match role {
            Role::Row(cells) => return self.add_row(context, cells),
            Role::End if this.kind == LineKind::Rule && !self.cuts.at_text && context.lines_up() => {
                return self.add_row(context, &this.line.text);
            }
            Role::End if this.kind == LineKind::Separator || self.cuts.at_text => {
                self.cut.findings.separators += u64::from(this.kind == LineKind::Separator);
                self.cut.findings.rules += u64::from(this.kind != LineKind::Separator && !self.walk.gutter.numbers);
                self.mark(Ending::Sure)?;
                if this.line.text.contains(char::is_alphanumeric) {
                    self.offer_caption(this);
                }
            }
            Role::Lid => {
                self.mark(Ending::Sure)?;
                if this.line.text.contains(char::is_alphanumeric) {
                    self.offer_caption(this);
                }
            }
            Role::Blank => {
                self.between.blanks += 1;
                self.cut.findings.spare_blanks += 1;
                self.between.ending = self.between.ending.max(self.cuts.at_blanks.then_some(Ending::Blank));
            }
            Role::Ruler => {
                self.cut.findings.rulers += 1;
                self.between.ending = self.between.ending.max(self.cuts.at_text.then_some(Ending::Blank));
            }
            Role::Unclear if self.cuts.at_text && !self.walk.transcript.traits.is_timed => {
                return Err(Error::input(format!(
                    "{} could be a row or a caption; name its characters with {COLOR_EXAMPLE} if it is a row, or \
                     give {SEPARATOR}",
                    excerpt(this.line.text.trim())
                ))
                .at(self.walk.transcript.name(this.line.place)));
            }
            Role::Text | Role::End | Role::Unclear => {
                self.cut.findings.skip(this);
                if self.cuts.at_text {
                    self.mark(if self.between.blanks > 0 { Ending::Sure } else { Ending::Text })?;
                }
                self.offer_caption(this);
            }
        }
        self.between.ends_in_text = this.kind != LineKind::Blank && !self.between.caption.is_empty();
        self.between.lines += 1;
        Ok(())
    }

    /// A sign that the frame has ended. Enough empty rows before it are a frame with nothing lit.
    fn mark(&mut self, ending: Ending) -> Result<()> {
        let (blanks, is_new) = (std::mem::take(&mut self.between.blanks), self.between.ending.is_some());
        let tallest = self.cut.recording.largest().1.max(self.frame.ends.len()).max(2);
        match (self.cuts.gap.and(self.cuts.after_rows), self.cuts.spacing) {
            (Some(_), _) if !is_new => self.add_blank_rows(blanks, None)?,
            (Some(rows), Some(spacing)) if blanks >= spacing + rows => {
                self.close(None)?;
                self.add_blank_rows(blanks - spacing, None)?;
            }
            (None, Some(_)) if is_new && blanks >= tallest => {
                self.close(None)?;
                self.frame.ends.push(0);
            }
            _ => {}
        }
        self.between.ending = self.between.ending.max(Some(ending));
        Ok(())
    }

    /// Text under the rows of a screen belongs to them, and not to the next.
    fn end_screen(&mut self) {
        if self.walk.transcript.traits.screens > 1 && !self.frame.ends.is_empty() {
            let under = std::mem::take(&mut self.between.caption);
            if !names_a_step(&self.frame.caption) && !under.is_empty() {
                self.frame.caption = under;
            }
            self.between.underneath = None;
        }
    }

    fn offer_caption(&mut self, shape: &Shape) {
        if self.between.lines == 0 {
            self.between.underneath = Some(caption_of(&shape.line.text));
        }
        offer(&mut self.between.caption, &shape.line.text);
    }

    fn add_row(&mut self, context: Context, cells: &str) -> Result<()> {
        let this = context.this;
        let numbers = context.before.and_then(|before| before.row_number).zip(this.row_number);
        if numbers.is_some_and(|(before, this)| before.abs_diff(this) != 1) {
            self.between.ending = Some(Ending::Sure);
        }
        let Between { lines, blanks, ending, .. } = self.between;
        self.cut.findings.see_spacing((lines == blanks && ending != Some(Ending::Sure)).then_some(blanks));
        let is_mended = self.between.ending == Some(Ending::Text)
            && self
                .cuts
                .mend_to
                .is_some_and(|(width, height)| self.frame.width == width && self.frame.ends.len() < height);
        let mut blanks = self.between.blanks;
        if self.between.ending.is_some() && !is_mended {
            self.close(Some(this))?;
            blanks = self.cuts.spacing.map_or(0, |spacing| blanks.saturating_sub(spacing));
        }
        self.between = Between::default();
        self.add_blank_rows(blanks, Some(this))?;
        self.frame.time = self.frame.time.max(this.line.time);
        let row = self.dialect.without_margins(cells);
        self.cut.findings.has_spaces_around |= row.len() < cells.len() && !self.walk.transcript.traits.is_addressed;
        let read = match self.dialect.mosaic {
            None => self.push_row(&this.line, row),
            Some(mosaic) => (0..mosaic.size().1).try_for_each(|y| {
                let line = mosaic.row(&this.line, row, y, self.walk.options.keeps_ansi == Some(true));
                self.push_row(&line, &line.text)
            }),
        };
        self.cut.findings.see_row(this, cells, self.frame.ends.len());
        let area = self.frame.width as u128 * self.frame.ends.len() as u128;
        read.and_then(|()| {
            self.walk.job.afford(5 * area, "the frame", format_args!("give {SEPARATOR} or {ROWS} if it is several"))
        })
        .map_err(|error| error.at(self.walk.transcript.name(this.line.place)))
    }

    fn push_row(&mut self, line: &Line, cells: &str) -> Result<()> {
        let start = self.frame.cells.len();
        self.cut.symbols.read_row(self.dialect, line, cells, &mut self.frame.cells)?;
        self.frame.width = self.frame.width.max(self.frame.cells.len() - start);
        self.frame.ends.push(self.frame.cells.len());
        Ok(())
    }

    /// Makes way for `next`.
    fn add_blank_rows(&mut self, mut blanks: usize, next: Option<&Shape>) -> Result<()> {
        loop {
            if Some(self.frame.ends.len()) == self.cuts.after_rows {
                self.close(next)?;
                let gap = self.cuts.gap.unwrap_or(0);
                self.cut.findings.short_frames += u64::from(blanks < gap && next.is_some());
                blanks = blanks.saturating_sub(gap);
            }
            // Empty lines at the very end make a frame only if they fill one.
            let are_too_few = next.is_none() && self.frame.ends.is_empty() && Some(blanks) < self.cuts.after_rows;
            if blanks == 0 || are_too_few {
                self.cut.findings.short_frames += u64::from(blanks > 0);
                return Ok(());
            }
            if self.cuts.after_rows.is_some() && self.cuts.gap.is_none() {
                self.cut.findings.has_inner_blanks |= !self.frame.ends.is_empty();
                return Ok(());
            }
            let rows = self.dialect.mosaic.map_or(1, |mosaic| mosaic.size().1);
            self.frame.ends.extend(std::iter::repeat_n(self.frame.cells.len(), rows));
            blanks -= 1;
            self.cut.findings.spare_blanks -= 1;
        }
    }

    /// Records the frame, if it has rows, and starts the next with the caption that is waiting.
    fn close(&mut self, next: Option<&Shape>) -> Result<()> {
        let between = &mut self.between;
        if self.cut.recording.len() == 0 && !self.frame.ends.is_empty() {
            self.trails = self.frame.caption.is_empty() && between.underneath.is_some() && !between.ends_in_text;
        }
        let next_frame = Rows { caption: std::mem::take(&mut between.caption), ..Rows::default() };
        let mut frame = std::mem::replace(&mut self.frame, next_frame);
        self.cut.findings.see_gap(between.ending.filter(|_| next.is_some()), between.blanks, next);
        if frame.ends.is_empty() || self.cut.recording.len() >= self.cuts.most {
            return Ok(());
        }
        if self.trails {
            frame.caption = between.underneath.take().unwrap_or_default();
        }
        if self.walk.options.shows_captions {
            self.cut.findings.unshown.draw(&frame.caption);
        }
        self.cut.findings.short_frames += u64::from(Some(frame.ends.len()) < self.cuts.after_rows);
        self.cut.times.extend(self.walk.transcript.traits.is_timed.then_some(frame.time));
        let size = (
            frame.width.max(1),
            frame.ends.len().max(self.cuts.after_rows.filter(|_| self.cuts.gap.is_some()).unwrap_or(0)),
        );
        frame.ends.resize(size.1, frame.cells.len());
        let mut cells = vec![BLANK; size.0 * size.1];
        let mut start = 0;
        for (row, &end) in cells.chunks_exact_mut(size.0).zip(&frame.ends) {
            row[..end - start].copy_from_slice(&frame.cells[start..end]);
            start = end;
        }
        let is_blank = |&cell: &u32| cell == BLANK;
        let top = cells.chunks_exact(size.0).take_while(|row| row.iter().all(is_blank)).count();
        let left = (0..size.0).take_while(|&x| cells[x..].iter().step_by(size.0).all(is_blank)).count();
        self.cut.findings.see_frame(
            size,
            (top < size.1).then_some([left, top]),
            between.ending.filter(|_| next.is_some()),
        );
        self.cut.recording.push(&Packed::of(&Raster::from_values(size.0, size.1, cells.into_iter()))?, &frame.caption)
    }
}
