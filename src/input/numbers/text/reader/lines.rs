//! Reads one line of a table that is not a plain row: a separator, an empty line, a header, a
//! caption, places in brackets, or a row with something odd in it.

use super::Reader;
use crate::input::caption;
use crate::input::numbers::text::layout::Spacing;
use crate::input::numbers::text::long::LongLine;
use crate::input::numbers::text::number::Kind;
use crate::input::numbers::text::preamble::Preamble;
use crate::input::numbers::text::row::Row;
use crate::input::numbers::text::sets::Bracketed;
use crate::input::numbers::text::shape::Role;
use crate::model::text::{UNDECODED, check_decoded, may_have_word};
use crate::model::{Error, Result, excerpt};

impl Reader {
    pub(super) fn read_line(&mut self, line: &str) -> Result<()> {
        if self.options.is_separator_text(line) {
            return self.read_separator(line);
        }
        if self.layout.long.is_some() {
            return match line.trim() {
                "" => self.read_blank(),
                _ => self.read_long(line),
            };
        }
        let row = self.layout.shape.row(line);
        let role = self.layout.shape.role(&row);
        if role == Role::Blank {
            return self.read_blank();
        }
        let follows_blank = std::mem::take(&mut self.blank_lines) > 0;

        let may_open_set = self.options.are_points && !row.texts.is_empty() && role != Role::Row;
        if self.sets.is_open() || may_open_set {
            match self.sets.read(line) {
                Bracketed::Open => return Ok(()),
                Bracketed::Place(place) => return self.add_row(&place, line),
                Bracketed::Set(places, before) => return self.add_set(&places, &before, line),
                Bracketed::Text => {}
            }
        }
        if self.layout.labels.is_header(&row, &self.layout.shape) {
            return self.read_header(line, &row);
        }
        if let Some(preamble) = Preamble::of(line) {
            return self.frames.obey(preamble);
        }
        match role {
            Role::Short if self.layout.has_stamps || self.options.are_points => {
                self.read_text(line, &row)
            }
            Role::Row | Role::Short => self.read_row(line, &row, follows_blank),
            Role::Empty => {
                self.read_empty_row(&row);
                Ok(())
            }
            Role::Damaged(column) => Err(no_number(row.text_at(column))),
            Role::Text if self.has_rows() && !follows_blank => self.read_text_under_row(line, &row),
            Role::Text | Role::Blank => self.read_text(line, &row),
        }
    }

    /// Whether the open frame has any rows yet.
    fn has_rows(&self) -> bool {
        self.frames.height() > 0
    }

    fn read_separator(&mut self, line: &str) -> Result<()> {
        self.doubts.has_separators = true;
        self.end_table()?;
        caption::offer(&mut self.frames.caption, line);
        Ok(())
    }

    fn read_header(&mut self, line: &str, row: &Row) -> Result<()> {
        self.doubts.headers.see(self.line_number, line);
        if self.has_rows() {
            self.doubts.has_repeated_numeric_header |= row.kinds[0].is_number();
        } else {
            self.empty_rows = 0;
        }
        self.is_under_title = false;
        self.end_frame_if_guessing()
    }

    fn end_frame_if_guessing(&mut self) -> Result<()> {
        if self.is_cut_guessed() {
            self.end_frame()?;
        }
        Ok(())
    }

    /// A row with no cells waits, until what follows shows whether it lies within the table.
    fn read_empty_row(&mut self, row: &Row) {
        if !self.options.are_points {
            self.empty_rows += 1;
        }
        let is_title = !self.has_rows() && !row.texts.is_empty() && !self.layout.shape.has_holes;
        self.is_under_title |= is_title;
    }

    fn read_blank(&mut self) -> Result<()> {
        self.blank_lines += 1;
        let is_repeated = self.blank_lines > 1;
        let is_separator = self.options.separator.as_deref().map(str::trim) == Some("");
        if is_separator {
            let long = self.layout.long.as_ref();
            let has_steps = long.is_some_and(|long| long.columns.step.is_some());
            // A frame with no places is printed as one more empty line.
            let is_empty_frame = is_repeated && self.options.are_points && !has_steps;
            return if is_empty_frame {
                self.frames.push()
            } else {
                self.end_frame()
            };
        }
        match self.layout.spacing {
            Spacing::EndsFrame => self.end_frame_if_guessing(),
            Spacing::Double if is_repeated => self.end_frame_if_guessing(),
            Spacing::Double | Spacing::Stray => Ok(()),
        }
    }

    /// For a long table, where each row is one place.
    fn read_long(&mut self, line: &str) -> Result<()> {
        let follows_blank = std::mem::take(&mut self.blank_lines) > 0;
        let Some(long) = &mut self.layout.long else {
            return Ok(());
        };
        match long.read(line, (self.file, self.line_number))? {
            LongLine::Header => self.end_frame_if_guessing(),
            LongLine::Place { numbers, step } => match step {
                Some((step, text)) => self.add_to_step(step, Some(text), &numbers),
                None => {
                    self.end_if_mesh_restarts(&numbers, follows_blank)?;
                    self.add_row(&numbers, line)
                }
            },
            LongLine::Damaged(field) => Err(no_number(field)),
            // A rule between rows ends nothing.
            LongLine::Text if self.has_rows() && !line.contains(char::is_alphanumeric) => Ok(()),
            LongLine::Text => self.read_text(line, &self.layout.shape.row(line)),
        }
    }

    fn read_row(&mut self, line: &str, row: &Row, follows_blank: bool) -> Result<()> {
        let shape = &self.layout.shape;
        let cells = shape.cells(row);
        let has_words_after = || row.kinds[cells.end..].iter().any(|kind| kind.is_text());
        if !shape.is_spaced() && has_words_after() {
            self.doubts.spare_words.see(self.line_number, line);
        }
        let in_columns = self.columns.place(row, line, shape);
        let cells = in_columns.as_deref().unwrap_or(&row.numbers[cells]);
        self.end_if_mesh_restarts(cells, follows_blank)?;

        let may_start_with_gaps = self.layout.shape.has_holes && !self.is_under_title;
        if self.has_rows() || may_start_with_gaps {
            self.add_empty_rows()?;
        }
        self.empty_rows = 0;
        self.is_under_title = false;
        self.add_row(cells, line)
    }

    /// A mesh that comes back to its first place is the next frame, though only one line is empty.
    fn end_if_mesh_restarts(&mut self, cells: &[f64], follows_blank: bool) -> Result<()> {
        let is_same_place = |first: &[f64]| first.get(..2) == cells.get(..2);
        if follows_blank
            && self.layout.is_mesh
            && self.frames.first_row().is_some_and(is_same_place)
        {
            self.end_frame_if_guessing()?;
        }
        Ok(())
    }

    /// A line that is cut like the rows, and comes straight after one, is never dropped in silence.
    fn read_text_under_row(&mut self, line: &str, row: &Row) -> Result<()> {
        let shape = &self.layout.shape;
        let is_comment = line.starts_with("# ") || line.starts_with('%');
        if !shape.is_cut_alike(row) || may_caption(line) || is_comment {
            return self.read_text(line, row);
        }
        let numbers = row.count(Kind::is_number);
        let first_word = shape.cells(row).find(|&column| row.kinds[column].is_text());
        if shape.is_spaced() {
            // Among spaces it may as well be a caption, such as `Energy -1.5 0.2`.
            let is_mostly_numbers = first_word.is_some() && numbers > row.texts.len();
            if is_mostly_numbers && !self.is_noted_if_left_out(row) {
                self.doubts.left_out.see(self.line_number, line);
            }
            return self.read_text(line, row);
        }
        match first_word {
            None => self.read_row(line, row, false),
            Some(column) if numbers > 0 => Err(no_number(row.text_at(column))),
            Some(_) => self.read_text(line, row),
        }
    }

    /// Whether a line of text has so many numbers that leaving it out always needs a note.
    fn is_noted_if_left_out(&self, row: &Row) -> bool {
        let is_shown = self.options.shows_captions && row.texts.is_empty();
        row.count(Kind::is_number) > 2 * row.texts.len() && !is_shown && !row.is_aside()
    }

    /// Text ends the frame, and may be the caption of that frame or of the next.
    fn read_text(&mut self, line: &str, row: &Row) -> Result<()> {
        if is_spoilt_row(line) {
            check_decoded(line)?;
        }
        if self.is_noted_if_left_out(row) {
            self.doubts.left_out.see(self.line_number, line);
        }

        // A spreadsheet pads its titles and footers, and the empty rows beside them are no gaps.
        let shape = &self.layout.shape;
        let is_padded =
            !shape.is_spaced() && row.delimiter == shape.style.delimiter && row.len() > 1;
        let names_the_columns =
            row.count(Kind::is_number) == 0 && row.texts.len() >= shape.width.max(3) - 1;
        let is_header = names_the_columns && (is_padded || !may_caption(line));
        self.is_under_title = is_padded && !is_header;
        if self.is_under_title || (is_padded && !self.has_rows()) {
            self.empty_rows = 0;
        }

        let is_caption = !is_header && line.contains(char::is_alphanumeric);
        let are_captions_under = self.layout.has_captions_under;
        if is_caption && are_captions_under && self.has_rows() {
            caption::offer(&mut self.frames.caption, line);
        }
        if self.is_cut_guessed() && !self.layout.has_text_within {
            self.end_frame()?;
            self.frames.end_all()?;
        }
        if is_caption && !are_captions_under && !self.has_rows() {
            caption::offer(&mut self.frames.caption, line);
        }
        Ok(())
    }

    /// A set of places in brackets is a whole frame. The text `before` it may be its caption.
    fn add_set(&mut self, places: &[Vec<f64>], before: &str, line: &str) -> Result<()> {
        self.end_frame()?;
        if !before.is_empty() {
            caption::offer(&mut self.frames.caption, before);
        }
        for place in places {
            self.add_row(place, line)?;
        }
        self.frames.push()
    }
}

fn no_number(field: &str) -> Error {
    if let Err(undecoded) = check_decoded(field) {
        return undecoded;
    }
    Error::input(format!("{} is no number", excerpt(field)))
        .remedy("mend it")
        .remedy("write nan for a gap")
}

/// Whether a line of words with spaces between them counts the frames, rather than naming the
/// columns.
fn may_caption(line: &str) -> bool {
    caption::names_a_step(line) && line.contains(|it: char| it.is_ascii_digit())
}

/// Whether `line` is numbers among which some bytes could not be decoded, such as a minus sign or a
/// hard space.
fn is_spoilt_row(line: &str) -> bool {
    if !line.contains(UNDECODED) || line.starts_with('#') {
        return false;
    }
    let has_digits = line.contains(|it: char| it.is_ascii_digit());
    let has_letters = line.contains(|it: char| it.is_alphabetic() && !matches!(it, 'e' | 'E'));
    has_digits && !has_letters && !may_have_word(line)
}
