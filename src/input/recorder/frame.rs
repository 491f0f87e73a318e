//! One frame as a program hands it to a [`Recorder`](crate::Recorder).

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use super::number::{Number, Place, element_of};
use crate::input::arrays::element_named;
use crate::input::layers::{GivenLayer, Vectors};
use crate::input::marks::{Mark, Marked, Mask};
use crate::input::numbers::{Element, Field, SharedBytes};
use crate::input::plain::PlainCells;
use crate::model::{Color, Error, Result, grouped};

/// One frame for [`Recorder::add`](crate::Recorder::add): its cells, with any marks, layers,
/// caption and time of its own.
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
    pub(super) layers: Vec<GivenLayer>,
    /// The name of each series that is plotted, and its number at this frame.
    pub(super) plotted: Vec<(Cow<'a, str>, f64)>,
    /// The label of its panel, if there are several runs.
    pub(super) panel: Option<Cow<'a, str>>,
    /// It is empty if the frame has none.
    pub(super) caption: Cow<'a, str>,
    pub(super) hold: Option<Duration>,
    pub(super) playback: Option<Playback>,
}

pub(super) enum Cells<'a> {
    Array(Array<'a>),
    Numbers(Field),
    /// Rows in which each character is a cell.
    Lines(Vec<Cow<'a, str>>),
    /// A character for each cell, row after row.
    Characters {
        width: usize,
        characters: Vec<char>,
    },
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
    pub bytes: Bytes<'a>,
}

pub(super) enum Bytes<'a> {
    /// The recorder must copy these.
    Passing(Cow<'a, [u8]>),
    Shared(SharedBytes),
}

impl Deref for Bytes<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Passing(bytes) => bytes,
            Self::Shared(bytes) => (**bytes).as_ref(),
        }
    }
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
        Self::new(rows_in(numbers.len(), width, "numbers").map(|height| {
            Cells::Array(Array {
                element: element_of::<T>(),
                shape: vec![height as u64, width as u64],
                bytes: Bytes::Passing(T::as_bytes(numbers).into()),
            })
        }))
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
            bytes: Bytes::Passing(bytes),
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
                bytes: Bytes::Passing(bytes.into()),
            })
        }))
    }

    /// As [`Frame::from_bytes`], where the recorder may keep `bytes` in place of copying them. That
    /// is quicker for arrays that stay in memory anyway.
    pub fn from_shared_bytes(
        dtype: &str,
        shape: &[u64],
        bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    ) -> Self {
        Self::new(element_named(dtype).map(|element| {
            Cells::Array(Array {
                element,
                shape: shape.to_vec(),
                bytes: Bytes::Shared(bytes),
            })
        }))
    }

    /// A grid of text, from characters that lie row after row, with `width` in each row. Each is a
    /// cell, even where it would join its neighbour in a string.
    pub fn from_chars(width: usize, characters: impl IntoIterator<Item = char>) -> Self {
        let characters: Vec<char> = characters.into_iter().collect();
        let cells = rows_in(characters.len(), width, "characters")
            .map(|_| Cells::Characters { width, characters });
        Self::new(cells)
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
        Self::of_place_rows(coordinates(places))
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

    /// Paints these cells, over the frame and over earlier marks. They show through a translucent
    /// colour. Places outside a grid are left out, with a note.
    pub fn mark(mut self, color: Color, places: impl IntoIterator<Item: Place>) -> Self {
        let cells = Marked::Places(coordinates(places));
        self.marks.push(Mark { color, cells });
        self
    }

    /// [Marks](Frame::mark) the cells for which `mask` is not 0. It has the frame's shape, row
    /// after row with `width` in each.
    pub fn mask<T: Number>(mut self, color: Color, width: usize, mask: &[T]) -> Self {
        let cells = Marked::Mask(Mask::new(width, mask, |cell| cell.to_f64() != 0.0));
        self.marks.push(Mark { color, cells });
        self
    }

    /// Draws a dot at each of these places, where whole numbers are the middles of cells. A NaN is
    /// left out. Dots, lines and arrows lie over those that were given before them.
    ///
    /// ```
    /// use gridreel::{Color, Frame, Input, Recorder};
    ///
    /// let mut recorder = Recorder::with_input(Input::new().trails(5));
    /// for step in 0..10 {
    ///     let x = 0.4 * f64::from(step);
    ///     let frame = Frame::from_rows([[0, 1, 2, 3, 4]; 3]).plot("x", x);
    ///     recorder.add(frame.dots(Color::rgb(255, 0, 0), [(x, 1.0)]))?;
    /// }
    /// assert_eq!(recorder.finish()?.frame_count(), 10);
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    pub fn dots(mut self, color: Color, places: impl IntoIterator<Item: Place>) -> Self {
        self.layers
            .push(GivenLayer::Dots(color, coordinates(places)));
        self
    }

    /// Draws a line through these places. A NaN breaks it.
    pub fn line(mut self, color: Color, places: impl IntoIterator<Item: Place>) -> Self {
        self.layers
            .push(GivenLayer::Line(color, coordinates(places)));
        self
    }

    /// Draws arrows from a vector for each cell, row after row with `width` in each. A vector
    /// points toward greater x and greater y. They are thinned to a legible spacing.
    pub fn arrows(mut self, width: usize, vectors: impl IntoIterator<Item: Place>) -> Self {
        let vectors = coordinates(vectors);
        self.layers
            .push(GivenLayer::Arrows(Vectors::Field { width, vectors }));
        self
    }

    /// As [`Frame::arrows`], from places and their vectors.
    pub fn arrows_at(mut self, arrows: impl IntoIterator<Item = (impl Place, impl Place)>) -> Self {
        let mut rows = Vec::new();
        for (place, vector) in arrows {
            let [x, y] = place.x_and_y();
            let [across, down] = vector.x_and_y();
            rows.push([x, y, across, down]);
        }
        self.layers.push(GivenLayer::Arrows(Vectors::Placed(rows)));
        self
    }

    /// Gives the series of this `name` its number at this frame, for a plot beside the cells.
    pub fn plot(mut self, name: impl Into<Cow<'a, str>>, number: impl Number) -> Self {
        self.plotted.push((name.into(), number.to_f64()));
        self
    }

    /// Makes this the next frame of the run with this `label`. Runs play side by side, with one
    /// scale and one key, and a shorter one holds its last frame.
    pub fn panel(mut self, label: impl Into<Cow<'a, str>>) -> Self {
        self.panel = Some(label.into());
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

    pub(in crate::input) fn of_plain(cells: PlainCells<'a>) -> Self {
        Self::new(Ok(match cells {
            PlainCells::Numbers(field) => Cells::Numbers(field),
            PlainCells::Places(field) => Cells::Places(field),
            PlainCells::Words(rows) => Cells::Words(rows.into_iter().map(strings).collect()),
            PlainCells::Colors([rows, columns], bytes) => Cells::Array(Array {
                element: Element::U8,
                shape: vec![rows as u64, columns as u64, 4],
                bytes: Bytes::Passing(bytes.into()),
            }),
        }))
    }

    pub(super) fn new(cells: Result<Cells<'a>>) -> Self {
        Self {
            cells,
            heights: Vec::new(),
            marks: Vec::new(),
            layers: Vec::new(),
            plotted: Vec::new(),
            panel: None,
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

/// The rows of this `width` that so many `cells` make. They are called `noun` in an error.
fn rows_in(cells: usize, width: usize, noun: &str) -> Result<usize> {
    if width == 0 || !cells.is_multiple_of(width) {
        let count = grouped(cells);
        return Err(Error::input(format!(
            "{count} {noun} do not make rows of {width}"
        )));
    }
    Ok(cells / width)
}

fn coordinates(places: impl IntoIterator<Item: Place>) -> Vec<[f64; 2]> {
    places.into_iter().map(|place| place.x_and_y()).collect()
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
        bytes: Bytes::Passing(bytes.into()),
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
