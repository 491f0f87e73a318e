//! One frame as a program hands it to a [`Recorder`](crate::Recorder).

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use super::number::{Number, Place, element_of};
use crate::input::arrays::element_named;
use crate::input::marks::Mark;
use crate::input::numbers::{Element, Field};
use crate::model::{Color, Error, Result, grouped};

/// One frame for [`Recorder::add`](crate::Recorder::add): its cells, with any marks, caption and
/// time of its own.
///
/// Nothing about the cells is guessed, and numbers are coloured on one scale for the whole run. A
/// frame borrows slices, bytes and arrays, and does not copy them. If its cells are malformed,
/// that is an error when it is added.
///
/// ```
/// use std::time::Duration;
/// use gridreel::{Color, Frame, Recorder};
///
/// let heights = [0.0, 0.5, 1.5, 2.0, 4.5, 1.0];
/// let frame = Frame::from_slice(3, &heights)
///     .mark(Color::rgb(255, 0, 0), [(1, 1)])
///     .caption("the summit")
///     .hold(Duration::from_secs(2));
/// let mut recorder = Recorder::new();
/// recorder.add(frame)?;
/// # Ok::<(), gridreel::Error>(())
/// ```
#[must_use]
pub struct Frame<'a> {
    pub(super) cells: Result<Cells<'a>>,
    /// The z of each place, if the cells are places in a volume.
    pub(super) heights: Vec<f64>,
    pub(super) marks: Vec<Mark>,
    /// It is empty if the frame has none.
    pub(super) caption: Cow<'a, str>,
    pub(super) hold: Option<Duration>,
    pub(super) playback: Option<Playback>,
}

pub(super) enum Cells<'a> {
    Array(Array<'a>),
    /// Rows in which each character is a cell.
    Lines(Vec<Cow<'a, str>>),
    /// Rows of cells, each as it would be printed.
    Words(Vec<Vec<Cow<'a, str>>>),
    /// A row for each cell, with its x, its y and perhaps its number.
    Places(Field),
    /// Cells with their places, each as it would be printed.
    PlacedWords(Vec<([f64; 2], Cow<'a, str>)>),
}

/// Numbers or colours, row after row.
pub(super) struct Array<'a> {
    pub element: Element,
    pub shape: Vec<u64>,
    pub bytes: Cow<'a, [u8]>,
}

/// How an animated file plays one of its frames.
pub(super) struct Playback {
    pub delay: Duration,
    /// The file's total plays, where 0 is forever.
    pub plays: u32,
}

impl<'a> Frame<'a> {
    /// A grid of numbers, from rows of equal length. A NaN is a gap.
    pub fn from_rows<T: Number>(rows: impl IntoIterator<Item: AsRef<[T]>>) -> Self {
        Self::new(array_of_rows(rows).map(Cells::Array))
    }

    /// A grid of numbers that lie row after row, with `width` in each row.
    pub fn from_slice<T: Number>(width: usize, numbers: &'a [T]) -> Self {
        if width == 0 || !numbers.len().is_multiple_of(width) {
            let count = grouped(numbers.len());
            let fault = format!("{count} numbers do not make rows of {width}");
            return Self::new(Err(Error::input(fault)));
        }
        let height = numbers.len() / width;
        Self::new(Ok(Cells::Array(Array {
            element: element_of::<T>(),
            shape: vec![height as u64, width as u64],
            bytes: T::as_bytes(numbers).into(),
        })))
    }

    /// An array or a view of the `ndarray` crate, version 0.17, with the axes that
    /// [`Frame::from_bytes`] takes. It is copied only if it is not in the standard layout.
    ///
    /// This needs the feature `ndarray`.
    #[cfg(feature = "ndarray")]
    pub fn from_array<T: Number, D: ndarray::Dimension>(
        array: &'a ndarray::ArrayRef<T, D>,
    ) -> Self {
        let bytes = match array.as_slice() {
            Some(numbers) => Cow::Borrowed(T::as_bytes(numbers)),
            None => {
                let numbers: Vec<T> = array.iter().copied().collect();
                Cow::Owned(T::as_bytes(&numbers).to_vec())
            }
        };
        Self::new(Ok(Cells::Array(Array {
            element: element_of::<T>(),
            shape: array.shape().iter().map(|&side| side as u64).collect(),
            bytes,
        })))
    }

    /// An array as NumPy holds it, in C's order. `dtype` is spelt as in NumPy's array interface,
    /// such as `<f8` or `|u1`.
    ///
    /// The `shape` is rows and columns, for numbers. A third axis of 3 or 4, first or last, makes
    /// them colours. With [`Input::points`](crate::Input::points), each row is instead the x, the y
    /// and perhaps the number of a cell.
    pub fn from_bytes(dtype: &str, shape: &[u64], bytes: &'a [u8]) -> Self {
        Self::new(element_named(dtype).map(|element| {
            Cells::Array(Array {
                element,
                shape: shape.to_vec(),
                bytes: bytes.into(),
            })
        }))
    }

    /// A grid of text, from rows of equal length in which each character is a cell.
    pub fn from_lines(lines: impl IntoIterator<Item: Into<Cow<'a, str>>>) -> Self {
        Self::new(Ok(Cells::Lines(strings(lines))))
    }

    /// A grid of text, from rows of equal length in which each string is a cell.
    pub fn from_words<Row: IntoIterator<Item: Into<Cow<'a, str>>>>(
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        Self::new(Ok(Cells::Words(rows.into_iter().map(strings).collect())))
    }

    /// The lit cells of an endless plane. The canvas will span the places of all the frames.
    pub fn from_places(places: impl IntoIterator<Item: Place>) -> Self {
        let rows: Vec<[f64; 2]> = places.into_iter().map(|place| place.x_and_y()).collect();
        Self::of_place_rows(rows)
    }

    /// As [`Frame::from_places`], with a number in each cell.
    pub fn from_placed_numbers(cells: impl IntoIterator<Item = (impl Place, impl Number)>) -> Self {
        let mut rows = Vec::new();
        for (place, number) in cells {
            let [x, y] = place.x_and_y();
            rows.push([x, y, number.to_f64()]);
        }
        Self::of_place_rows(rows)
    }

    /// As [`Frame::from_places`], with each cell as it would be printed.
    pub fn from_placed_words(
        cells: impl IntoIterator<Item = (impl Place, impl Into<Cow<'a, str>>)>,
    ) -> Self {
        let cells = cells
            .into_iter()
            .map(|(place, word)| (place.x_and_y(), word.into()));
        Self::new(Ok(Cells::PlacedWords(cells.collect())))
    }

    /// Paints these cells, over the frame and over earlier marks. Places outside a grid are left
    /// out, with a note.
    pub fn mark(mut self, color: Color, places: impl IntoIterator<Item: Place>) -> Self {
        let places = places.into_iter().map(|place| place.x_and_y()).collect();
        self.marks.push(Mark { color, places });
        self
    }

    /// A line of text under this frame.
    pub fn caption(mut self, caption: impl Into<Cow<'a, str>>) -> Self {
        self.caption = caption.into();
        self
    }

    /// How long this frame is shown, whatever the pace of the others. It must be more than 0, and
    /// at most 24 hours.
    pub fn hold(mut self, time: Duration) -> Self {
        self.hold = Some(time);
        self
    }

    /// For a frame that comes from an animated file: its delay there, and the file's total plays,
    /// where 0 is forever. An output's own timing wins over these.
    pub fn playback(mut self, delay: Duration, plays: u32) -> Self {
        self.playback = Some(Playback { delay, plays });
        self
    }

    pub(super) fn new(cells: Result<Cells<'a>>) -> Self {
        Self {
            cells,
            heights: Vec::new(),
            marks: Vec::new(),
            caption: "".into(),
            hold: None,
            playback: None,
        }
    }

    fn of_place_rows<const WIDTH: usize>(rows: Vec<[f64; WIDTH]>) -> Self {
        Self::new(Ok(Cells::Places(Field {
            width: WIDTH,
            height: rows.len(),
            numbers: rows.into_flattened(),
        })))
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame")
            .field("caption", &self.caption)
            .field("hold", &self.hold)
            .finish_non_exhaustive()
    }
}

fn strings<'a>(texts: impl IntoIterator<Item: Into<Cow<'a, str>>>) -> Vec<Cow<'a, str>> {
    texts.into_iter().map(Into::into).collect()
}

fn array_of_rows<T: Number>(rows: impl IntoIterator<Item: AsRef<[T]>>) -> Result<Array<'static>> {
    let mut size = GridSize::default();
    let mut bytes = Vec::new();
    for row in rows {
        let row = row.as_ref();
        size.add_row(row.len())?;
        bytes.extend_from_slice(T::as_bytes(row));
    }
    Ok(Array {
        element: element_of::<T>(),
        shape: vec![size.height as u64, size.width as u64],
        bytes: bytes.into(),
    })
}

/// The size of a grid whose rows come one at a time.
#[derive(Default)]
pub(super) struct GridSize {
    pub width: usize,
    pub height: usize,
}

impl GridSize {
    /// Fails if the row has another number of `cells` than the first.
    pub fn add_row(&mut self, cells: usize) -> Result<()> {
        if self.height > 0 && cells != self.width {
            return Err(Error::input(format!(
                "the rows are ragged: row {} has {cells} cells, and row 0 has {}",
                self.height, self.width
            )));
        }
        self.width = cells;
        self.height += 1;
        Ok(())
    }
}
