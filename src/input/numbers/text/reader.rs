//! Cuts rows of numbers into frames. Whatever is not a row ends one, unless the options say what does.

use super::layout::Layout;
use super::row::{Row, RowParser};
use super::sets::{Bracketed, Sets};
use crate::input::align::Align;
use crate::input::caption::{self, SkippedLines};
use crate::input::line::Line;
use crate::input::numbers::{Field, Store, hints};
use crate::input::options::ReadOptions;
use crate::input::reel::Recorded;
use crate::model::setting::{BY_CHARACTERS, EMPTY_LINES, KEEP_LABELS, POINTS, ROWS, SEPARATOR};
use crate::model::text::{UNDECODED, check_decoded, may_have_word};
use crate::model::{Error, Job, Result, excerpt, grouped};

/// How often something was seen, and the first place.
#[derive(Default)]
struct Sightings(u64, String);

impl Sightings {
    fn see(&mut self, first: impl FnOnce() -> String) {
        if self.0 == 0 {
            self.1 = first();
        }
        self.0 += 1;
    }

    /// Such as `2 lines of text (the first is line 1)`.
    fn told(&self, one: &str, many: &str) -> Option<String> {
        match self {
            Self(0, _) => None,
            Self(1, first) => Some(format!("1 {one} ({first})")),
            Self(count, first) => Some(format!("{} {many} (the first is {first})", grouped(count))),
        }
    }
}

#[derive(Default)]
pub struct Reader {
    layout: Layout,
    options: ReadOptions,
    parser: RowParser,
    sets: Sets,
    store: Store,
    /// The frame that is being read, its greatest width, and its caption.
    rows: Vec<Vec<f64>>,
    width: usize,
    caption: String,
    empty_lines: usize,
    skipped: SkippedLines,
    uneven: Sightings,
    has_headers: bool,
    has_decimal_commas: bool,
    has_separators: bool,
    has_joined_blocks: bool,
    has_short_frames: bool,
}

impl Reader {
    pub fn new(layout: Layout, options: ReadOptions) -> Self {
        Self { layout, options, ..Self::default() }
    }

    pub fn spooled(&self) -> u64 {
        self.store.spooled()
    }

    fn has_enough(&self) -> bool {
        self.options.most.is_some_and(|most| self.store.len() >= most)
    }

    /// Tells whether more is wanted.
    pub fn read(&mut self, lines: &[Line], names: &[String], job: &Job) -> Result<bool> {
        for line in lines {
            if self.has_enough() {
                break;
            }
            let place = || format!("{}: line {}", names[line.place.0 as usize], line.place.1);
            self.read_line(line, job).map_err(|error| error.at(place()))?;
        }
        Ok(!self.has_enough())
    }

    fn read_line(&mut self, line: &Line, job: &Job) -> Result<()> {
        let (text, separator) = (&line.text[..], self.options.separator.as_deref().map(str::trim));
        let (is_guessed, ends_at_empty) = (separator.is_none() && self.options.rows.is_none(), separator == Some(""));
        if line.after_break {
            self.end_frame()?;
        }
        if self.options.is_separator(line) {
            self.has_separators = true;
            self.end_frame()?;
            caption::offer(&mut self.caption, text);
            return Ok(());
        }
        let parsed = self.parser.row(text);
        if parsed.is_err() && text.trim().is_empty() {
            self.empty_lines += 1;
            let is_end = ends_at_empty || is_guessed && self.empty_lines > usize::from(self.layout.has_blocks);
            // A frame with no places is printed as one more empty line.
            let is_frame = ends_at_empty && self.options.are_points && self.empty_lines > 1;
            return if is_frame {
                self.push_frame()
            } else if is_end {
                self.end_frame()
            } else {
                Ok(())
            };
        }
        let follows_gap = std::mem::take(&mut self.empty_lines) > 0;
        let bracketed = match &parsed {
            _ if self.sets.is_open() => self.sets.read(text),
            Err(_) if self.options.are_points => self.sets.read(text),
            _ => Bracketed::Text,
        };
        match (bracketed, parsed) {
            (Bracketed::Open, _) => Ok(()),
            (Bracketed::Place(place), _) => self.add(place, line, job),
            (Bracketed::Set(places, before), _) => {
                self.end_frame()?;
                if !before.is_empty() {
                    caption::offer(&mut self.caption, &before);
                }
                places.into_iter().try_for_each(|place| self.add(place, line, job))?;
                self.push_frame()
            }
            (_, Ok(row)) if self.layout.is_header(&row) => {
                self.has_headers = true;
                if is_guessed { self.end_frame() } else { Ok(()) }
            }
            (_, Ok(row)) if self.layout.is_row(&row) => {
                let cells = self.cells(row);
                if follows_gap && is_guessed && !self.rows.is_empty() {
                    // A mesh that starts again is the next frame, though only one line is empty.
                    if self.rows[0].iter().zip(&cells).take(2).all(|(one, other)| one == other) {
                        self.end_frame()?;
                    }
                    self.has_joined_blocks = true;
                }
                self.add(cells, line, job)
            }
            (_, Err(text)) if self.layout.is_damaged_row(&text) => {
                check_decoded(&text.fault)?;
                Err(Error::input(format!("{} is no number; mend it, or write nan for a gap", excerpt(&text.fault))))
            }
            (_, parsed) => {
                if is_spoilt_row(text) {
                    check_decoded(text)?;
                }
                if is_guessed {
                    self.end_frame()?;
                }
                self.skipped.see(line.place.1, text);
                let is_header =
                    parsed.is_err_and(|text| text.numbers == 0 && text.fields >= self.layout.width.max(3) - 1);
                if self.rows.is_empty() && !is_header {
                    caption::offer(&mut self.caption, text);
                }
                Ok(())
            }
        }
    }

    fn cells(&mut self, Row { mut numbers, starts_empty, ends_empty, has_decimal_commas, .. }: Row) -> Vec<f64> {
        self.has_decimal_commas |= has_decimal_commas;
        numbers.truncate(numbers.len() - usize::from(self.layout.is_terminated && ends_empty));
        numbers.drain(..usize::from(self.layout.labels.has_index || self.layout.is_indented && starts_empty));
        // A label alone heads a row of gaps.
        numbers.resize(numbers.len().max(1), f64::NAN);
        numbers
    }

    fn add(&mut self, cells: Vec<f64>, line: &Line, job: &Job) -> Result<()> {
        let is_uneven = self.rows.first().is_some_and(|first| first.len() != cells.len());
        if self.options.are_points && (is_uneven || !(2..=3).contains(&cells.len())) {
            let fault = format!("{POINTS} takes `x y` or `x y value` throughout, and here are {} numbers", cells.len());
            return Err(Error::input(fault));
        }
        if is_uneven {
            self.uneven.see(|| format!("line {}", line.place.1));
        }
        self.width = self.width.max(cells.len());
        self.rows.push(cells);
        Store::afford((self.width as u128, self.rows.len() as u128), "end each frame with an empty line", job)?;
        if self.options.rows == Some(self.rows.len()) { self.push_frame() } else { Ok(()) }
    }

    fn end_frame(&mut self) -> Result<()> {
        self.has_short_frames |= self.options.rows.is_some() && !self.rows.is_empty();
        if self.rows.is_empty() { Ok(()) } else { self.push_frame() }
    }

    fn push_frame(&mut self) -> Result<()> {
        let (width, height) = (std::mem::take(&mut self.width), self.rows.len());
        let mut numbers = Vec::with_capacity(width * height);
        for row in self.rows.drain(..) {
            numbers.extend(&row);
            numbers.resize(numbers.len() + width - row.len(), f64::NAN);
        }
        let caption = std::mem::take(&mut self.caption);
        if self.options.shows_captions {
            self.skipped.draw(&caption);
        }
        if self.has_enough() { Ok(()) } else { self.store.push_field(&Field { width, height, numbers }, &caption) }
    }

    pub fn finish(mut self, align: Align, names: &[String], job: &Job) -> Result<Recorded> {
        self.end_frame()?;
        self.notes()?.into_iter().for_each(|note| job.note(note));
        let finished = self.store.finish(&self.options, align, job);
        finished.map_err(|error| error.at_files(names))
    }

    fn notes(&self) -> Result<Vec<String>> {
        let Self { layout, options, .. } = self;
        let labels = [(self.has_headers, "the header"), (layout.labels.has_index, "the first column")];
        let labels: Vec<&str> = labels.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let separator = options.separator.as_deref().map(str::trim).filter(|it| !it.is_empty() && !self.has_separators);
        let mut notes = vec![
            self.skipped.told().map(|lines| format!("skipped {lines}")),
            (!labels.is_empty()).then(|| {
                format!("skipped {} as labels; {KEEP_LABELS} keeps numbers there as cells", labels.join(" and "))
            }),
            self.has_decimal_commas.then(|| {
                format!("commas within numbers are taken for decimal points; {BY_CHARACTERS} makes them cells")
            }),
            self.uneven.told("row", "rows").map(|rows| {
                format!("found {rows} of another length than the first of its frame; gaps fill short rows")
            }),
            self.has_short_frames
                .then(|| format!("not every frame has the {} rows that {ROWS} gives", options.rows.unwrap_or(0))),
            self.has_joined_blocks.then(|| {
                format!("as in gnuplot, it takes two empty lines to end a frame; with {EMPTY_LINES}, each does")
            }),
            self.sets.is_open().then(|| "the last set of places breaks off, so it was left out".into()),
            separator.map(|separator| format!("no line is the {SEPARATOR} {}", excerpt(separator))),
        ];
        if options.are_points {
            notes.push(layout.labels.is_doubtful.then(|| hints::HEADER.into()));
        } else {
            notes.push(
                hints::uncut(self.store.recording()).filter(|_| options.separator.is_none() && options.rows.is_none()),
            );
            notes.extend(hints::other_meanings(&self.store.field(0)?).filter(|_| options.split.is_none()).map(Some));
        }
        Ok(notes.into_iter().flatten().collect())
    }
}

/// Whether `line` is numbers among which some bytes could not be decoded, such as a minus sign or a hard space.
fn is_spoilt_row(line: &str) -> bool {
    let has_letters = || line.contains(|it: char| it.is_alphabetic() && !matches!(it, 'e' | 'E'));
    let has_digits = || line.contains(|it: char| it.is_ascii_digit());
    line.contains(UNDECODED) && has_digits() && !has_letters() && !may_have_word(line) && !line.starts_with('#')
}
