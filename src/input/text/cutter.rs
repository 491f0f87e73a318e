//! Gathers rows into frames, and gives each its caption.

use super::findings::{Ending, Findings};
use super::kind::LineKind;
use super::line::Line;
use super::role::Role;
use super::shape::Shape;
use super::survey::Dialect;
use super::symbols::{BLANK, Symbols};
use super::transcript::{Context, Walk};
use crate::input::packed::Packed;
use crate::input::raster::Raster;
use crate::input::recording::Recording;
use crate::model::setting::{COLOR_EXAMPLE, ROWS, SEPARATOR};
use crate::model::{Error, Result, excerpt};

/// What ends a frame, besides a new file, a cleared screen and the separator.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cuts {
    pub at_blanks: bool,
    /// At rules and at captions.
    pub at_text: bool,
    pub after_rows: Option<usize>,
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
}

pub fn cut(walk: Walk, dialect: &Dialect, cuts: Cuts) -> Result<Cut> {
    let cut =
        Cut { recording: Recording::default(), symbols: Symbols::new(dialect.space), findings: Findings::default() };
    let mut cutter =
        Cutter { walk, dialect, cuts, cut, frame: Rows::default(), between: Between::default(), trails: false };
    walk.each("reading frames", |context| cutter.see(context))?;
    cutter.between.ending = Some(Ending::Sure);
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
            self.mark(Ending::Sure)?;
        }
        match self.dialect.role(context, self.walk.gutter.numbers) {
            Role::Row(cells) => return self.add_row(context, cells),
            Role::End if this.kind == LineKind::Rule && !self.cuts.at_text && context.lines_up() => {
                return self.add_row(context, &this.line.text);
            }
            Role::End if this.kind == LineKind::Separator || self.cuts.at_text => {
                self.cut.findings.separators += u64::from(this.kind == LineKind::Separator);
                self.mark(Ending::Sure)?;
                if this.line.text.contains(char::is_alphanumeric) {
                    self.offer_caption(this);
                }
            }
            Role::Blank => {
                self.between.blanks += 1;
                self.between.ending = self.between.ending.max(self.cuts.at_blanks.then_some(Ending::Blank));
            }
            Role::Ruler => {
                self.cut.findings.rulers += 1;
                self.between.ending = self.between.ending.max(self.cuts.at_text.then_some(Ending::Blank));
            }
            Role::Unclear if self.cuts.at_text => {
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
        let (blanks, tallest) = (std::mem::take(&mut self.between.blanks), self.cut.recording.largest().1);
        if self.cuts.spacing.is_some()
            && self.between.ending.is_some()
            && blanks >= tallest.max(self.frame.ends.len()).max(2)
        {
            self.close(None)?;
            self.frame.ends.push(0);
        }
        self.between.ending = self.between.ending.max(Some(ending));
        Ok(())
    }

    fn offer_caption(&mut self, shape: &Shape) {
        const WORDS: [&str; 10] =
            ["step", "gen", "after", "round", "frame", "tick", "turn", "iter", "minute", "initial"];
        let is_likely = |text: &str| WORDS.iter().any(|word| text.to_ascii_lowercase().contains(word));
        let text = shape.line.text.trim_matches(|it: char| it.is_whitespace() || "=-*#~_─━═:,;".contains(it));
        let caption: String = text.chars().map(|it| if it == '\t' { ' ' } else { it }).take(200).collect();
        if self.between.lines == 0 {
            self.between.underneath = Some(caption.clone());
        }
        if is_likely(&caption) || !is_likely(&self.between.caption) {
            self.between.caption = caption;
        }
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
        self.add_blank_rows(blanks, this)?;
        let read = match self.dialect.has_half_blocks {
            false => self.push_row(&this.line, cells),
            true => [('▀', '▄'), ('▄', '▀')].into_iter().try_for_each(|(lit, unlit)| {
                let half = Line { text: cells.replace(lit, "█").replace(unlit, " "), ..this.line.emptied() };
                self.push_row(&half, &half.text)
            }),
        };
        self.cut.findings.see_row(this, cells, self.frame.ends.len());
        let area = self.frame.width as u128 * self.frame.ends.len() as u128;
        read.and_then(|()| {
            self.walk.job.afford(5 * area, "the frame", format!("give {SEPARATOR} or {ROWS} if it is several"))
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

    /// Makes way for `next`. With a fixed number of rows, one empty line after a full frame is a gap.
    fn add_blank_rows(&mut self, blanks: usize, next: &Shape) -> Result<()> {
        for blank in 0..=blanks {
            if Some(self.frame.ends.len()) == self.cuts.after_rows {
                self.close(Some(next))?;
            } else if blank < blanks && (self.cuts.after_rows.is_none() || self.dialect.is_stripped) {
                self.frame.ends.push(self.frame.cells.len());
            }
        }
        Ok(())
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
        let size = (
            frame.width.max(1),
            frame.ends.len().max(self.cuts.after_rows.filter(|_| self.dialect.is_stripped).unwrap_or(0)),
        );
        frame.ends.resize(size.1, frame.cells.len());
        let mut cells = vec![BLANK; size.0 * size.1];
        let mut start = 0;
        for (row, &end) in cells.chunks_exact_mut(size.0).zip(&frame.ends) {
            row[..end - start].copy_from_slice(&frame.cells[start..end]);
            start = end;
        }
        let has_margin =
            cells[..size.0].iter().all(|&it| it == BLANK) || cells.iter().step_by(size.0).all(|&it| it == BLANK);
        self.cut.findings.see_frame(size, has_margin, between.ending.filter(|_| next.is_some()));
        self.cut.recording.push(&Packed::of(&Raster::from_values(size.0, size.1, cells.into_iter()))?, &frame.caption)
    }
}
