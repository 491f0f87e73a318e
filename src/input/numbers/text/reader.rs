//! Reads the lines of a table whose layout is known. Whatever is not a row ends a frame, unless the
//! options or the layout say otherwise.

use super::doubts::Doubts;
use super::fixed_columns::FixedColumns;
use super::frames::Frames;
use super::layout::{Layout, Spacing};
use super::long::LongLine;
use super::number::Kind;
use super::plain::{Block, Column, PlainRow, Stretch};
use super::preamble::Preamble;
use super::row::Row;
use super::sets::{Bracketed, Sets};
use super::shape::Role;
use crate::input::align::Align;
use crate::input::caption;
use crate::input::numbers::mesh::fills_mesh;
use crate::input::numbers::steps::Steps;
use crate::input::numbers::{Store, hints};
use crate::input::options::ReadOptions;
use crate::input::reel::Recorded;
use crate::model::setting::{POINTS, USING};
use crate::model::text::{UNDECODED, check_decoded, may_have_word};
use crate::model::{Error, Job, Message, Result, excerpt, words};

pub struct Reader {
    layout: Layout,
    options: ReadOptions,
    job: Job,
    frames: Frames,
    steps: Steps,
    sets: Sets,
    columns: FixedColumns,
    doubts: Doubts,
    /// The index of the file, and the number of the line that is being read.
    place: (u32, u64),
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
            place: (0, 0),
            blank_lines: 0,
            empty_rows: 0,
            is_under_title: false,
        }
    }

    pub fn spooled(&self) -> u64 {
        self.frames.store.spooled() + self.steps.spooled()
    }

    pub fn has_enough(&self) -> bool {
        self.frames.has_enough()
            || self
                .options
                .most
                .is_some_and(|most| self.steps.has_passed(most))
    }

    /// `names` are those of the files.
    pub fn read(&mut self, blocks: &[Block], names: &[String]) -> Result<()> {
        let (plain, options) = (self.plain_row(), self.options.clone());
        let is_separator =
            |line: &str| options.separator.is_some() && options.is_separator_text(line);
        let mut consumed = blocks.iter();
        let parse = |index: usize| Ok(plain.stretches(&blocks[index].text, is_separator));
        self.job
            .clone()
            .map_ordered(blocks.len(), parse, |stretches| {
                let block = consumed.next().expect("each block is consumed once");
                self.read_block(block, &stretches, &plain)
                    .map_err(|error| error.at(self.place_among(names)))
            })
    }

    fn place_among(&self, names: &[String]) -> String {
        format!("{}: line {}", names[self.place.0 as usize], self.place.1)
    }

    /// What nearly every row is like.
    fn plain_row(&self) -> PlainRow {
        let Layout {
            shape,
            labels,
            long,
            ..
        } = &self.layout;
        if let Some(long) = long {
            let column = |at| {
                if long.columns.all().any(|it| it == at) {
                    Column::Number
                } else {
                    Column::Skipped
                }
            };
            let columns = (0..long.width).map(column).collect();
            return PlainRow {
                delimiter: long.style.delimiter,
                decimal: long.style.decimal,
                columns,
                header: None,
            };
        }
        let parts = [
            (Column::Empty, shape.margin),
            (Column::Skipped, shape.labels),
            (Column::Number, shape.cell_count()),
            (Column::Empty, shape.spare),
        ];
        PlainRow {
            delimiter: shape.style.delimiter,
            decimal: shape.style.decimal,
            columns: parts
                .into_iter()
                .flat_map(|(column, count)| std::iter::repeat_n(column, count))
                .collect(),
            header: labels
                .header
                .as_ref()
                .map(|header| header.numbers[shape.cells(header)].to_vec()),
        }
    }

    fn read_block(&mut self, block: &Block, stretches: &[Stretch], plain: &PlainRow) -> Result<()> {
        if block.after_break {
            self.end_table()?;
        }
        self.place = block.place;
        for stretch in stretches {
            if self.frames.has_enough() {
                break;
            }
            if stretch.numbers.is_empty() || !self.takes(plain) {
                for line in stretch.text.split('\n') {
                    self.read_line(line)?;
                    self.place.1 += 1;
                }
            } else {
                self.read_plain(stretch)?;
            }
        }
        // A fault at the end of the input is told of its last line.
        self.place.1 -= u64::from(self.place.1 > block.place.1);
        Ok(())
    }

    /// Whether rows that were parsed as `plain` can be taken so here. Another header may have moved
    /// the columns since.
    fn takes(&self, plain: &PlainRow) -> bool {
        match &self.layout.long {
            Some(long) => self.plain_row() == *plain && !long.is_over_header(self.place),
            None => !self.sets.is_open(),
        }
    }

    fn read_plain(&mut self, stretch: &Stretch) -> Result<()> {
        let width = stretch.numbers.len() / stretch.lines;
        let Some(columns) = self.layout.long.as_ref().map(|long| long.columns) else {
            let is_even = !self.frames.is_uneven(width);
            if is_even && self.options.rows.is_none() {
                self.frames.add(&stretch.numbers, width, &self.job)?;
                self.place.1 += stretch.lines as u64;
                return Ok(());
            }
            for (row, line) in stretch.numbers.chunks(width).zip(stretch.text.split('\n')) {
                self.add(row, line)?;
                self.place.1 += 1;
            }
            return Ok(());
        };
        // A plain row has only the picked numbers, in the order of the file.
        let mut picked: Vec<usize> = columns.all().collect();
        picked.sort_unstable();
        picked.dedup();
        let rank = |column: usize| picked.partition_point(|&other| other < column);
        let (order, step) = (
            columns.of_place().map(rank).collect::<Vec<_>>(),
            columns.step.map(rank),
        );
        let mut place = vec![0.0; order.len()];
        for row in stretch.numbers.chunks(width) {
            place
                .iter_mut()
                .zip(&order)
                .for_each(|(number, &at)| *number = row[at]);
            match step {
                Some(step) => self.add_to_step(row[step], None, &place)?,
                None => self.add(&place, "")?,
            }
            self.place.1 += 1;
        }
        Ok(())
    }

    /// Whether the options leave it open what ends a frame.
    fn is_cut_guessed(&self) -> bool {
        self.options.separator.is_none() && self.options.rows.is_none()
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        if self.options.is_separator_text(line) {
            self.doubts.has_separators = true;
            self.end_table()?;
            caption::offer(&mut self.frames.caption, line);
            return Ok(());
        }
        if self.layout.long.is_some() && !line.trim().is_empty() {
            return self.read_long(line);
        }
        let row = self.layout.shape.row(line);
        let role = self.layout.shape.role(&row);
        if role == Role::Blank || self.layout.long.is_some() {
            return self.read_blank();
        }
        let follows_blank = std::mem::take(&mut self.blank_lines) > 0;
        if self.sets.is_open()
            || self.options.are_points && !row.texts.is_empty() && role != Role::Row
        {
            match self.sets.read(line) {
                Bracketed::Open => return Ok(()),
                Bracketed::Place(place) => return self.add(&place, line),
                Bracketed::Set(places, before) => return self.add_set(&places, &before, line),
                Bracketed::Text => {}
            }
        }
        if self.layout.labels.is_header(&row, &self.layout.shape) {
            self.doubts.headers.see(self.place.1, line);
            if self.frames.height() == 0 {
                self.empty_rows = 0;
            }
            self.is_under_title = false;
            return if self.is_cut_guessed() {
                self.end_frame()
            } else {
                Ok(())
            };
        }
        if let Some(preamble) = Preamble::of(line) {
            return self.frames.obey(preamble);
        }
        match role {
            Role::Short if self.layout.has_stamps || self.options.are_points => {
                self.read_text(line, &row)
            }
            Role::Row | Role::Short => self.read_row(&row, line, follows_blank),
            Role::Empty => {
                self.empty_rows += usize::from(!self.options.are_points);
                self.is_under_title |= self.frames.height() == 0
                    && !row.texts.is_empty()
                    && !self.layout.shape.has_holes;
                Ok(())
            }
            Role::Damaged(column) => Err(no_number(row.text_at(column))),
            Role::Text if self.frames.height() > 0 && !follows_blank => {
                self.read_text_under_row(line, &row)
            }
            Role::Text | Role::Blank => self.read_text(line, &row),
        }
    }

    /// A line that is cut like the rows, and comes straight after one, is never dropped in silence.
    fn read_text_under_row(&mut self, line: &str, row: &Row) -> Result<()> {
        let shape = &self.layout.shape;
        let is_comment = line.starts_with("# ") || line.starts_with('%');
        if !shape.is_cut_alike(row) || may_caption(line) || is_comment {
            return self.read_text(line, row);
        }
        let fault = shape.cells(row).find(|&column| row.kinds[column].is_text());
        match fault {
            None if !shape.is_spaced() => self.read_row(row, line, false),
            Some(column) if row.count(Kind::is_number) > 0 && !shape.is_spaced() => {
                Err(no_number(row.text_at(column)))
            }
            // Among spaces it may as well be a caption, such as `Energy -1.5 0.2`.
            Some(_) if row.count(Kind::is_number) > row.texts.len() && !self.is_told_of(row) => {
                self.doubts.left_out.see(self.place.1, line);
                self.read_text(line, row)
            }
            _ => self.read_text(line, row),
        }
    }

    /// Whether a line of text has so many numbers that leaving it out needs a note.
    fn is_told_of(&self, row: &Row) -> bool {
        let is_shown = self.options.shows_captions && row.texts.is_empty();
        row.count(Kind::is_number) > 2 * row.texts.len() && !is_shown && !row.is_aside()
    }

    fn read_blank(&mut self) -> Result<()> {
        self.blank_lines += 1;
        let always_ends = self.options.separator.as_deref().map(str::trim) == Some("");
        let is_end = match self.layout.spacing {
            Spacing::EndsFrame => true,
            Spacing::Double => self.blank_lines > 1,
            Spacing::Stray => false,
        };
        let has_steps = self
            .layout
            .long
            .as_ref()
            .is_some_and(|long| long.columns.step.is_some());
        if always_ends && self.options.are_points && self.blank_lines > 1 && !has_steps {
            // A frame with no places is printed as one more empty line.
            self.frames.push()
        } else if always_ends || self.is_cut_guessed() && is_end {
            self.end_frame()
        } else {
            Ok(())
        }
    }

    fn read_long(&mut self, line: &str) -> Result<()> {
        let follows_blank = std::mem::take(&mut self.blank_lines) > 0;
        let Some(long) = &mut self.layout.long else {
            return Ok(());
        };
        match long.read(line, self.place)? {
            LongLine::Header if self.is_cut_guessed() => self.end_frame(),
            LongLine::Header => Ok(()),
            LongLine::Place {
                numbers,
                step: Some((step, text)),
            } => self.add_to_step(step, Some(text), &numbers),
            LongLine::Place {
                numbers,
                step: None,
            } => {
                self.end_if_mesh_restarts(&numbers, follows_blank)?;
                self.add(&numbers, line)
            }
            LongLine::Damaged(field) => Err(no_number(field)),
            LongLine::Text if !line.contains(char::is_alphanumeric) && self.frames.height() > 0 => {
                Ok(())
            }
            LongLine::Text => self.read_text(line, &self.layout.shape.row(line)),
        }
    }

    fn read_row(&mut self, row: &Row, line: &str, follows_blank: bool) -> Result<()> {
        let cells = self.layout.shape.cells(row);
        if !self.layout.shape.is_spaced()
            && row.kinds[cells.end..].iter().any(|kind| kind.is_text())
        {
            self.doubts.spare_words.see(self.place.1, line);
        }
        let in_columns = self.columns.place(row, line, &self.layout.shape);
        let cells = in_columns.as_deref().unwrap_or(&row.numbers[cells]);
        self.end_if_mesh_restarts(cells, follows_blank)?;
        if self.frames.height() > 0 || self.layout.shape.has_holes && !self.is_under_title {
            self.add_empty_rows()?;
        }
        self.empty_rows = 0;
        self.is_under_title = false;
        self.add(cells, line)
    }

    /// A mesh that starts again is the next frame, though only one line is empty.
    fn end_if_mesh_restarts(&mut self, cells: &[f64], follows_blank: bool) -> Result<()> {
        let may_restart = follows_blank && self.layout.is_mesh && self.is_cut_guessed();
        let restarts = may_restart
            && self
                .frames
                .first_row()
                .is_some_and(|first| first.get(..2) == cells.get(..2));
        if restarts { self.end_frame() } else { Ok(()) }
    }

    fn read_text(&mut self, line: &str, row: &Row) -> Result<()> {
        if is_spoilt_row(line) {
            check_decoded(line)?;
        }
        let (numbers, words) = (row.count(Kind::is_number), row.texts.len());
        if self.is_told_of(row) {
            self.doubts.left_out.see(self.place.1, line);
        }

        // A spreadsheet pads its titles and footers, and the empty rows beside them are no gaps.
        let shape = &self.layout.shape;
        let is_padded =
            !shape.is_spaced() && row.delimiter == shape.style.delimiter && row.len() > 1;
        let is_header =
            numbers == 0 && words >= shape.width.max(3) - 1 && (is_padded || !may_caption(line));
        self.is_under_title = is_padded && !is_header;
        if self.is_under_title || is_padded && self.frames.height() == 0 {
            self.empty_rows = 0;
        }

        let is_caption = !is_header && line.contains(char::is_alphanumeric);
        let are_captions_under = self.layout.has_captions_under;
        if is_caption && are_captions_under && self.frames.height() > 0 {
            caption::offer(&mut self.frames.caption, line);
        }
        if self.is_cut_guessed() && !self.layout.has_text_within {
            self.end_frame()?;
            self.frames.end_all()?;
        }
        if is_caption && !are_captions_under && self.frames.height() == 0 {
            caption::offer(&mut self.frames.caption, line);
        }
        Ok(())
    }

    fn add_set(&mut self, places: &[Vec<f64>], before: &str, line: &str) -> Result<()> {
        self.end_frame()?;
        if !before.is_empty() {
            caption::offer(&mut self.frames.caption, before);
        }
        places.iter().try_for_each(|place| self.add(place, line))?;
        self.frames.push()
    }

    /// `text` is the step as it was written, if that is at hand.
    fn add_to_step(&mut self, step: f64, text: Option<&str>, place: &[f64]) -> Result<()> {
        let name = self
            .layout
            .long
            .as_ref()
            .map_or("step", |long| &long.step_name);
        if step.is_nan() {
            return Err(Error::input(format!("this row has no {name}")));
        }
        let caption = || match text.filter(|text| text.parse::<f64>().is_err()) {
            Some(text) => format!("{name} {text}"),
            None => format!("{name} {step}"),
        };
        self.steps.add(step, place, caption, &self.job)
    }

    fn add(&mut self, cells: &[f64], line: &str) -> Result<()> {
        let is_uneven = self.frames.is_uneven(cells.len());
        if self.options.are_points && (is_uneven || !(2..=3).contains(&cells.len())) {
            return Err(Error::input(words!(
                "{} takes `x y` or `x y value` throughout, and here are {} numbers",
                POINTS,
                cells.len()
            ))
            .remedy(words!("{} picks columns", USING)));
        }
        if is_uneven {
            self.doubts.uneven.see(self.place.1, line);
        }
        self.frames.add(cells, cells.len(), &self.job)?;
        if self.options.rows == Some(self.frames.height()) {
            self.frames.push()
        } else {
            Ok(())
        }
    }

    fn add_empty_rows(&mut self) -> Result<()> {
        let width = self
            .frames
            .first_row()
            .map_or(self.layout.shape.cell_count(), <[f64]>::len);
        for _ in 0..std::mem::take(&mut self.empty_rows) {
            self.add(&vec![f64::NAN; width.max(1)], "")?;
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

    pub fn finish(mut self, align: Align, names: &[String]) -> Result<Recorded> {
        self.end_table()
            .map_err(|error| error.at(self.place_among(names)))?;
        self.doubts.has_open_set = self.sets.is_open();
        let in_files = |error: Error| error.at_files(names);
        let push = |field, caption: &str| self.frames.store.push_field(field, caption);
        std::mem::replace(&mut self.steps, Steps::new(&self.job))
            .pour(self.options.most, &self.job, push)
            .map_err(in_files)?;
        if self.frames.store.len() == 0 && !self.options.are_points {
            return Err(in_files(Error::input("this table has no rows of numbers")));
        }
        let mut notes = self.doubts.notes(&self.layout, &self.options);
        if !self.options.are_points
            && self.options.split.is_none()
            && are_meshes(&self.frames.store, &self.job)?
        {
            self.options.are_points = true;
        } else {
            notes.extend(self.hints()?);
        }
        notes.into_iter().for_each(|note| self.job.note(note));
        self.frames
            .store
            .finish(&self.options, align, &self.job)
            .map_err(in_files)
    }

    /// Other ways in which the frames may have been meant. A header settles that they are as they
    /// seem.
    fn hints(&self) -> Result<Vec<Message>> {
        let (store, labels) = (&self.frames.store, &self.layout.labels);
        let mut hints = Vec::new();
        if labels.has_names
            || labels.header.is_some()
            || self.layout.long.is_some()
            || store.len() == 0
        {
            return Ok(hints);
        }
        let is_narrow = store.recording().largest().0 <= 4;
        if self.options.split.is_none() && !self.options.keeps_labels {
            if is_narrow && !self.options.are_points {
                hints.extend(hints::other_meanings(&store.field(0)?));
            } else {
                hints.extend(hints::header(&store.first_rows(0, 2)?));
            }
        }
        if !self.options.are_points && self.is_cut_guessed() {
            hints.extend(hints::uncut(store.recording()));
        }
        Ok(hints)
    }
}

fn are_meshes(store: &Store, job: &Job) -> Result<bool> {
    if store.recording().largest().0 != 3 {
        return Ok(false);
    }
    for index in 0..store.len() {
        job.check()?;
        if !fills_mesh(&store.field(index)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn no_number(field: &str) -> Error {
    check_decoded(field).err().unwrap_or_else(|| {
        Error::input(format!("{} is no number", excerpt(field)))
            .remedy("mend it")
            .remedy("write nan for a gap")
    })
}

/// Whether a line of words with spaces between them counts the frames, rather than naming the
/// columns.
fn may_caption(line: &str) -> bool {
    caption::names_a_step(line) && line.contains(|it: char| it.is_ascii_digit())
}

/// Whether `line` is numbers among which some bytes could not be decoded, such as a minus sign or a
/// hard space.
fn is_spoilt_row(line: &str) -> bool {
    let has_letters = || line.contains(|it: char| it.is_alphabetic() && !matches!(it, 'e' | 'E'));
    let has_digits = || line.contains(|it: char| it.is_ascii_digit());
    line.contains(UNDECODED)
        && has_digits()
        && !has_letters()
        && !may_have_word(line)
        && !line.starts_with('#')
}
