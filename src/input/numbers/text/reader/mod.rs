//! Reads the lines of a table whose layout is known, and gathers its rows into frames.
//!
//! Runs of plain rows arrive already parsed, and are taken whole ([`plain_rows`]). Every other line
//! is looked at by itself ([`lines`]). Whatever is not a row ends a frame, unless the options or
//! the layout say otherwise. At the end, [`finish`] gives the notes and the reel.

mod finish;
mod lines;
mod plain_rows;

use super::doubts::Doubts;
use super::fixed_columns::FixedColumns;
use super::frames::Frames;
use super::layout::Layout;
use super::plain::{Block, PlainRow, Stretch};
use super::sets::Sets;
use crate::input::numbers::steps::Steps;
use crate::input::options::ReadOptions;
use crate::model::{Error, Job, Result, words};
use crate::settings::{POINTS, USING};

/// The state of reading one table: the current line, the frames so far, and what to tell the user
/// at the end.
pub struct Reader {
    layout: Layout,
    options: ReadOptions,
    job: Job,
    frames: Frames,
    /// Takes the place of `frames` for a long table with a column of steps, until the end.
    steps: Steps,
    sets: Sets,
    columns: FixedColumns,
    doubts: Doubts,
    /// The index of the file that is being read.
    file: u32,
    line_number: u64,
    /// The lines with nothing on them since the last that had something.
    blank_lines: usize,
    /// The rows with only delimiters since the last row, which are gaps unless they prove to lie
    /// around the table.
    empty_rows: usize,
    /// Whether the last line of text was a title that a spreadsheet padded with empty fields.
    is_under_title: bool,
}

impl Reader {
    pub fn new(layout: Layout, mut options: ReadOptions, job: &Job) -> Self {
        options.are_points |= layout.long.is_some();
        Self {
            layout,
            frames: Frames::new(options.most, job),
            options,
            job: job.clone(),
            steps: Steps::new(job),
            sets: Sets::default(),
            columns: FixedColumns::default(),
            doubts: Doubts::default(),
            file: 0,
            line_number: 0,
            blank_lines: 0,
            empty_rows: 0,
            is_under_title: false,
        }
    }

    pub fn spooled(&self) -> u64 {
        self.frames.store.spooled() + self.steps.spooled()
    }

    pub fn has_enough(&self) -> bool {
        let has_enough_steps = |most| self.steps.has_passed(most);
        self.frames.has_enough() || self.options.most.is_some_and(has_enough_steps)
    }

    /// Parses `blocks` on all threads, and reads them in order. `names` are those of the files.
    pub fn read(&mut self, blocks: &[Block], names: &[String]) -> Result<()> {
        let plain = self.plain_row();
        // The threads need copies, since `self` changes while they work.
        let options = self.options.clone();
        let job = self.job.clone();
        let is_separator =
            |line: &str| options.separator.is_some() && options.is_separator_text(line);
        let parse = |index: usize| {
            let block = &blocks[index];
            Ok((block, plain.stretches(&block.text, is_separator)))
        };
        job.map_ordered(blocks.len(), parse, |(block, stretches)| {
            let read = self.read_block(block, &stretches, &plain);
            read.map_err(|error| error.at(self.place_among(names)))
        })
    }

    /// The line that is being read, as a message gives it.
    fn place_among(&self, names: &[String]) -> String {
        format!("{}: line {}", names[self.file as usize], self.line_number)
    }

    fn read_block(&mut self, block: &Block, stretches: &[Stretch], plain: &PlainRow) -> Result<()> {
        if block.after_break {
            self.end_table()?;
        }
        let (file, first_line) = block.place;
        self.file = file;
        self.line_number = first_line;
        for stretch in stretches {
            if self.frames.has_enough() {
                break;
            }
            if !stretch.numbers.is_empty() && self.takes(plain) {
                self.read_plain(stretch)?;
                continue;
            }
            for line in stretch.text.split('\n') {
                self.read_line(line)?;
                self.line_number += 1;
            }
        }
        // An error at the end of the input is reported at its last line.
        if self.line_number > first_line {
            self.line_number -= 1;
        }
        Ok(())
    }

    /// Whether the options leave it open what ends a frame.
    fn is_cut_guessed(&self) -> bool {
        self.options.separator.is_none() && self.options.rows.is_none()
    }

    /// Adds a place to the frame of `step`. `text` is the step as it was written, if that is at
    /// hand.
    fn add_to_step(&mut self, step: f64, text: Option<&str>, place: &[f64]) -> Result<()> {
        let long = self.layout.long.as_ref();
        let name = long.map_or("step", |long| &long.step_name);
        if step.is_nan() {
            return Err(Error::input(format!("this row has no {name}")));
        }
        let caption = || match text.filter(|text| text.parse::<f64>().is_err()) {
            Some(text) => format!("{name} {text}"),
            None => format!("{name} {step}"),
        };
        self.steps.add(step, place, caption, &self.job)
    }

    /// Adds a row to the open frame. `line` is what it was read from, for a note.
    fn add_row(&mut self, cells: &[f64], line: &str) -> Result<()> {
        let is_uneven = self.frames.is_uneven(cells.len());
        let (axes, forms) = match self.options.has_volumes() {
            true => (3, "`x y z` or `x y z value`"),
            false => (2, "`x y` or `x y value`"),
        };
        if self.options.are_points && (is_uneven || !(axes..=axes + 1).contains(&cells.len())) {
            return Err(Error::input(words!(
                "{} takes {forms} throughout, and here are {} numbers",
                POINTS,
                cells.len()
            ))
            .remedy(words!("{} picks columns", USING)));
        }
        if is_uneven {
            self.doubts.uneven.see(self.line_number, line);
        }
        self.frames.add(cells, cells.len(), &self.job)?;
        if self.options.rows == Some(self.frames.height()) {
            self.frames.push()?;
        }
        Ok(())
    }

    /// Adds the rows of only delimiters that have been waiting, as rows of gaps.
    fn add_empty_rows(&mut self) -> Result<()> {
        let width = match self.frames.first_row() {
            Some(row) => row.len(),
            None => self.layout.shape.cell_count(),
        };
        for _ in 0..std::mem::take(&mut self.empty_rows) {
            self.add_row(&vec![f64::NAN; width.max(1)], "")?;
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Result<()> {
        if self.layout.shape.has_holes && !self.is_under_title {
            self.add_empty_rows()?;
        }
        self.empty_rows = 0;
        self.doubts.has_short_frames |= self.options.rows.is_some() && self.frames.height() > 0;
        self.frames.end()
    }

    /// Ends a frame where nothing can go on with it, as at the end of a file.
    fn end_table(&mut self) -> Result<()> {
        self.end_frame()?;
        self.is_under_title = false;
        self.frames.end_all()
    }
}
