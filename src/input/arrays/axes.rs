//! What an array's axes mean: frames first, then rows and columns, with any colours before or after
//! those two.

use std::borrow::Cow;

use super::header::shape_text;
use crate::input::numbers::{Element, Field};
use crate::input::options::{ReadAs, ReadOptions};
use crate::input::volume::check_size;
use crate::model::{Error, Job, Message, Result, Words, grouped, words};
use crate::settings::{AS_COLOR, AS_STACK, READ_AS, VOLUME_VIEW};

/// On a scale to 255, a picture with no greater number than this would be all but black.
pub const NEARLY_BLACK: f64 = 16.0;

const HOLDS_COLORS: &str = "holds colours, so it takes no option for numbers";

pub fn shape_fault(shape: &[u64], fault: impl Into<Words>) -> Error {
    Error::input(words!(
        "an array of shape {} {}",
        shape_text(shape),
        fault.into()
    ))
}

/// Whether these are a few small whole numbers, as the states of cells are. As colours they would
/// be all but black.
fn are_states(element: Element, bytes: &[u8]) -> bool {
    // They are decoded a part at a time, since the first part of a photograph settles it.
    let numbers = || {
        bytes
            .chunks(4096 * element.size())
            .flat_map(|part| element.decode(part))
    };
    // Where 1 can be full strength, zeros and ones make a picture in pure colours.
    let is_one_bright = element.is_float() || element.full_strength() == Some(1.0);
    let is_dim = |number: f64| number != 0.0 && !(number == 1.0 && is_one_bright);
    let is_small_and_whole = |number: f64| number.fract() == 0.0 && number.abs() <= NEARLY_BLACK;
    numbers().all(is_small_and_whole) && numbers().any(is_dim)
}

/// An array's shape, interpreted as a number of frames, their width and height, and their channels.
pub struct Axes {
    pub frames: u64,
    /// The layers in each frame, if the frames are volumes.
    pub depth: Option<u64>,
    pub size: (usize, usize),
    /// 1 for numbers, and 3 or 4 for colours.
    pub channels: usize,
    /// Whether each colour is a plane of its own, as in PyTorch.
    is_planar: bool,
    /// How a shape that could be read in two ways was taken.
    pub note: Option<Message>,
}

impl Axes {
    /// Interprets an array's axes from its shape and the options, without seeing its numbers.
    pub fn of(shape: &[u64], options: &ReadOptions, job: &Job) -> Result<Self> {
        Self::guess(shape, false, options, job)
    }

    /// Whether it is taken for a colour picture only because of its shape.
    pub fn is_guessed_picture(&self) -> bool {
        self.channels > 1 && self.note.is_some()
    }

    /// Interprets an array's axes from its numbers too, which decide where the shape could be a
    /// picture or a stack of narrow frames.
    pub fn of_array(
        shape: &[u64],
        element: Element,
        bytes: &[u8],
        options: &ReadOptions,
        job: &Job,
    ) -> Result<Self> {
        Self::guess(shape, are_states(element, bytes), options, job)
    }

    fn guess(shape: &[u64], holds_states: bool, options: &ReadOptions, job: &Job) -> Result<Self> {
        if options.has_volumes() && !options.lists_places() {
            return Self::of_volumes(shape, options, job);
        }
        let refusal = |fault: &str| Err(shape_fault(shape, fault));
        let is_colors = |side: u64| side == 3 || side == 4;
        let wants_numbers = options
            .read_as
            .map_or(options.colors_numbers() || options.lists_places(), |it| {
                it == ReadAs::Stack
            });
        let wants_colors = options.read_as == Some(ReadAs::Color);
        // A board of 3x3 or 4x4 is likelier than a picture 3 or 4 pixels wide.
        let seems_colors = |width: u64, last: u64| !wants_numbers && width != last && !holds_states;
        let ([frames, height, width, channels], is_planar) = match *shape {
            _ if shape.contains(&0) && !options.lists_places() => {
                return refusal("holds no numbers");
            }
            [width] => ([1, 1, width, 1], false),
            [height, width] => ([1, height, width, 1], false),
            [height, width, 1] if options.read_as != Some(ReadAs::Stack) => {
                ([1, height, width, 1], false)
            }
            [height, width, last]
                if is_colors(last) && (wants_colors || seems_colors(width, last)) =>
            {
                ([1, height, width, last], false)
            }
            [first, height, width] if is_colors(first) && wants_colors => {
                ([1, height, width, first], true)
            }
            [frames, height, width] | [frames, height, width, 1] | [frames, 1, height, width] => {
                ([frames, height, width, 1], false)
            }
            [frames, height, width, last] if is_colors(last) => {
                ([frames, height, width, last], false)
            }
            [frames, second, height, width] if is_colors(second) => {
                ([frames, height, width, second], true)
            }
            _ => {
                let fault = "is no frame, stack of frames or colour picture";
                return Err(shape_fault(shape, fault).remedy("save a slice of it"));
            }
        };
        if frames == 0 {
            return refusal("holds no frames");
        }
        if channels > 1 && wants_numbers {
            return Err(shape_fault(shape, HOLDS_COLORS).remedy("save one channel of it"));
        }
        if channels == 1 && wants_colors {
            let fault = words!("has no axis of 3 or 4 colours for {}", READ_AS);
            return Err(shape_fault(shape, fault));
        }
        let is_doubtful = matches!(*shape, [first, _, last] if is_colors(first) || is_colors(last));
        let note = (is_doubtful && options.read_as.is_none() && !wants_numbers && shape[2] > 1)
            .then(|| match channels {
                1 => words!(
                    "shape {} is taken for {} frames",
                    shape_text(shape),
                    grouped(frames)
                )
                .remedy(words!("{} makes it one colour picture", AS_COLOR)),
                _ => words!(
                    "shape {} is taken for one colour picture",
                    shape_text(shape)
                )
                .remedy(words!("{} makes it {} frames", AS_STACK, grouped(height))),
            });
        Self::new([frames, height, width, channels], is_planar, note, job)
    }

    /// Interprets the axes of a run of volumes, of one volume, or of one layer of a volume.
    fn of_volumes(shape: &[u64], options: &ReadOptions, job: &Job) -> Result<Self> {
        if options.read_as == Some(ReadAs::Color) {
            let cause = words!(
                "{} draws numbers, so it cannot be used with {}",
                VOLUME_VIEW,
                AS_COLOR
            );
            return Err(Error::parameter(cause));
        }
        let (frames, depth, height, width) = match *shape {
            _ if shape.contains(&0) => return Err(shape_fault(shape, "holds no numbers")),
            [height, width] => (1, None, height, width),
            [depth, height, width] => (1, Some(depth), height, width),
            [frames, depth, height, width] => (frames, Some(depth), height, width),
            _ => {
                let fault = "is no volume, whose axes are z, y and x, and no run of volumes";
                return Err(shape_fault(shape, fault));
            }
        };
        check_size(width.into(), height.into(), depth.unwrap_or(1).into())?;
        let layer = Self::new([frames, height, width, 1], false, None, job)?;
        Ok(Self { depth, ..layer })
    }

    /// The flat grids in each frame.
    pub fn layers(&self) -> u64 {
        self.depth.unwrap_or(1)
    }

    /// Interprets the axes of an array that is known to be one frame, with any axis of colours
    /// before or after its rows and columns.
    pub fn of_frame(shape: &[u64], options: &ReadOptions, job: &Job) -> Result<Self> {
        let refusal = |fault: &str| Err(shape_fault(shape, fault));
        let ([height, width, channels], is_planar) = match *shape {
            _ if shape.contains(&0) => return refusal("has no cells"),
            [] | [_] => return refusal("is no frame, which has two axes: rows and columns"),
            [height, width, last @ (1 | 3 | 4)] => ([height, width, last], false),
            [height, width] | [1, height, width] => ([height, width, 1], false),
            [first @ (3 | 4), height, width] => ([height, width, first], true),
            _ => {
                let fault = "is no frame, which has rows, columns and perhaps 3 or 4 colours";
                return Err(shape_fault(shape, fault).remedy("take a slice of it"));
            }
        };
        if channels > 1 && options.colors_numbers() {
            return Err(shape_fault(shape, HOLDS_COLORS).remedy("take one channel of it"));
        }
        Self::new([1, height, width, channels], is_planar, None, job)
    }

    fn new(
        [frames, height, width, channels]: [u64; 4],
        is_planar: bool,
        note: Option<Message>,
        job: &Job,
    ) -> Result<Self> {
        Field::afford(
            (u128::from(width) * u128::from(channels), height.into()),
            ["check its shape"],
            job,
        )?;
        Ok(Self {
            frames,
            depth: None,
            size: (width as usize, height as usize),
            channels: channels as usize,
            is_planar,
            note,
        })
    }

    /// How many numbers a flat frame has, or one layer of a volume.
    pub fn numbers(&self) -> usize {
        self.size.0 * self.size.1 * self.channels
    }

    /// A frame's numbers, of `item` bytes each, row after row and with a pixel's colours together.
    pub fn in_rows<'a>(&self, frame: &'a [u8], item: usize, is_by_columns: bool) -> Cow<'a, [u8]> {
        let Self {
            size: (width, height),
            channels,
            ..
        } = *self;
        let [down, across, through] = match (is_by_columns, self.is_planar) {
            (false, false) => return frame.into(),
            (false, true) => [width, 1, width * height],
            (true, false) => [1, height, width * height],
            (true, true) => [channels, channels * height, 1],
        };
        let mut rows = Vec::with_capacity(frame.len());
        for pixel in (0..height).flat_map(|y| (0..width).map(move |x| y * down + x * across)) {
            (0..channels).for_each(|channel| {
                rows.extend_from_slice(&frame[(pixel + channel * through) * item..][..item])
            });
        }
        rows.into()
    }
}
