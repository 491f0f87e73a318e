//! The volumes that [`Recorder::add`](crate::Recorder::add) takes. Each is cut into layers, which
//! are added as flat frames.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::added::{AddedFrames, check_length, field_of};
use super::frame::{Array, Bytes, Cells, Frame};
use super::number::{Number, element_of};
use crate::input::arrays::shape_fault;
use crate::input::numbers::{Field, HeightSorter};
use crate::input::options::ReadOptions;
use crate::input::volume::{Volume, check_size};
use crate::model::{Error, Job, Plot, Result, words};
use crate::settings::VOLUME_VIEW;

/// Volumes, for a recorder whose input has a [view](crate::Input::view).
impl<'a> Frame<'a> {
    /// A volume of numbers that lie row after row and layer after layer, from the lowest z.
    /// [`Frame::from_bytes`] takes the same, with a shape of layers, rows and columns.
    pub fn from_volume<T: Number>(
        width: usize,
        height: usize,
        depth: usize,
        numbers: &'a [T],
    ) -> Self {
        Self::new(Ok(Cells::Array(Array {
            element: element_of::<T>(),
            shape: vec![depth as u64, height as u64, width as u64],
            bytes: Bytes::Passing(T::as_bytes(numbers).into()),
        })))
    }

    /// The lit cells of a volume, each as `(x, y, z)` or `[x, y, z]`.
    ///
    /// ```
    /// use gridreel::{Frame, Input, Recorder, VolumeView};
    ///
    /// let mut recorder = Recorder::with_input(Input::new().view(VolumeView::Slices));
    /// recorder.add(Frame::from_voxels([(0, 0, 4), (1, 0, 5)]))?;
    /// let text = recorder.finish()?.frame(0)?.to_text()?;
    /// assert_eq!(text, "z=4\n#.\n\nz=5\n.#\n");
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    pub fn from_voxels<T: Number>(places: impl IntoIterator<Item: Into<[T; 3]>>) -> Self {
        let cells = places.into_iter().map(|place| (place, ()));
        Self::of_voxels(cells, |flat| {
            Self::from_places(flat.into_iter().map(|(place, ())| place))
        })
    }

    /// As [`Frame::from_voxels`], with a number in each cell.
    pub fn from_voxel_numbers<T: Number>(
        cells: impl IntoIterator<Item = (impl Into<[T; 3]>, impl Number)>,
    ) -> Self {
        Self::of_voxels(cells, Self::from_placed_numbers)
    }

    /// As [`Frame::from_voxels`], with each cell as it would be printed.
    pub fn from_voxel_words<T: Number>(
        cells: impl IntoIterator<Item = (impl Into<[T; 3]>, impl Into<Cow<'a, str>>)>,
    ) -> Self {
        Self::of_voxels(cells, Self::from_placed_words)
    }

    /// The frame that `flat_frame` makes of the cells' x and y, with their z beside it.
    fn of_voxels<T: Number, Content>(
        cells: impl IntoIterator<Item = (impl Into<[T; 3]>, Content)>,
        flat_frame: impl FnOnce(Vec<([T; 2], Content)>) -> Self,
    ) -> Self {
        let mut flat = Vec::new();
        let mut heights = Vec::new();
        for (place, content) in cells {
            let [x, y, z] = place.into();
            flat.push(([x, y], content));
            heights.push(z.to_f64());
        }
        let mut frame = flat_frame(flat);
        frame.heights = heights;
        frame
    }
}

/// Which of a recorder's flat frames make each volume.
#[derive(Default)]
pub struct AddedVolumes {
    pub list: Vec<Volume>,
    pub sorter: HeightSorter,
    pub plot: Plot,
}

impl AddedVolumes {
    /// Adds the layers of `frame` to `flat`.
    pub fn add(
        &mut self,
        frame: Frame,
        flat: &mut AddedFrames,
        options: &ReadOptions,
        job: &Job,
    ) -> Result<()> {
        if !frame.marks.is_empty() {
            return Err(Error::parameter("a volume cannot have marks")
                .remedy("give those cells a value of their own"));
        }
        if !frame.layers.is_empty() || frame.panel.is_some() {
            let fault = "dots, lines, arrows and panels are for flat frames, and not for volumes";
            return Err(Error::parameter(fault));
        }
        self.plot.check_room_for(&frame.plotted)?;
        let cells = frame.cells?;
        // A volume that is refused must not widen the box around the places.
        let mut sorter = self.sorter.clone();
        let layers = layers_of(&cells, &frame.heights, &mut sorter, options)?;
        let volume = Volume {
            first_frame: flat.len(),
            heights: layers.keys().copied().collect(),
            caption: frame.caption.to_string(),
        };

        let mut layers = layers.into_values();
        let lowest = layers.next().unwrap_or(Cells::Places(Field::default()));
        let mut first = Frame::new(Ok(lowest)).caption(frame.caption);
        first.hold = frame.hold;
        first.playback = frame.playback;
        flat.add(first, options, job)?;
        for layer in layers {
            flat.add(Frame::new(Ok(layer)), options, job)?;
        }
        self.plot.push(self.list.len(), &frame.plotted);
        self.list.push(volume);
        self.sorter = sorter;
        Ok(())
    }
}

/// The cells at each z. `heights` has the z of each cell, if the cells are places.
fn layers_of<'a>(
    cells: &'a Cells,
    heights: &[f64],
    sorter: &mut HeightSorter,
    options: &ReadOptions,
) -> Result<BTreeMap<i32, Cells<'a>>> {
    let places = match cells {
        Cells::Array(array) if options.lists_places() => places_in(array)?,
        Cells::Array(array) => return layers_of_array(array),
        Cells::Places(flat) if flat.height == heights.len() => with_heights(flat, heights),
        Cells::PlacedWords(words) if words.len() == heights.len() => {
            let placed = words.iter().zip(heights).map(|(cell, &z)| {
                let ([x, y], word) = cell;
                ([*x, *y, z], ([*x, *y], Cow::Borrowed(word.as_ref())))
            });
            let layers = sorter.sort_by_height(placed)?.into_iter();
            return Ok(layers
                .map(|(z, words)| (z, Cells::PlacedWords(words)))
                .collect());
        }
        _ => {
            let cause = words!("{} needs a volume, and these cells have no z", VOLUME_VIEW);
            return Err(Error::input(cause));
        }
    };
    let layers = sorter.layers_of(&places)?.into_iter();
    Ok(layers
        .map(|(z, places)| (z, Cells::Places(places)))
        .collect())
}

fn layers_of_array<'a>(array: &'a Array) -> Result<BTreeMap<i32, Cells<'a>>> {
    check_length(array)?;
    let (&[depth, height, width], false) = (&array.shape[..], array.bytes.is_empty()) else {
        let fault = "is no volume, which has cells along three axes: z, y and x";
        return Err(shape_fault(&array.shape, fault));
    };
    check_size(width.into(), height.into(), depth.into())?;
    let layer = |bytes: &'a [u8]| {
        Cells::Array(Array {
            element: array.element,
            shape: vec![height, width],
            bytes: Bytes::Passing(bytes.into()),
        })
    };
    let layers = array.bytes.chunks_exact(array.bytes.len() / depth as usize);
    Ok((0..).zip(layers.map(layer)).collect())
}

/// Takes the rows of an array for places.
fn places_in(array: &Array) -> Result<Field> {
    check_length(array)?;
    let [count, width] = array.shape[..] else {
        let fault = "is no list of places, which has rows of x, y, z and perhaps a value";
        return Err(shape_fault(&array.shape, fault));
    };
    Ok(field_of(array, count, width))
}

/// Rows of x, y and perhaps a value, with a z put in after each y.
fn with_heights(flat: &Field, heights: &[f64]) -> Field {
    let mut numbers = Vec::with_capacity(flat.numbers.len() + heights.len());
    for (row, &z) in flat.rows().zip(heights) {
        let (place, value) = row.split_at(2);
        numbers.extend_from_slice(place);
        numbers.push(z);
        numbers.extend_from_slice(value);
    }
    Field {
        width: flat.width + 1,
        height: flat.height,
        numbers,
    }
}
