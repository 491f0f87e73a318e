//! The public way to read users' frames.

use super::coloring::check_range;
use super::files::{Holds, Opened};
use super::numbers::Using;
use super::options::ReadOptions;
use super::{Align, ReadAs, Split, VolumeView};
use crate::model::options::{Declaration, Group, Inputs, Role, Setting, forms, options};
use crate::model::{Color, Encoding, Error, GridTiling, Job, Palette, Result, grouped, words};
use crate::settings::{LITERAL, POINTS, READ_AS, ROWS, SPLIT, USING};

const MOST_ROWS: usize = 1_000_000;

pub const FILL_ALIGN: Setting = ALIGN.set_to("fill", "Align::Fill");
pub const TOP_LEFT_ALIGN: Setting = ALIGN.set_to("top-left", "Align::TopLeft");

options! {
    /// How to read frames from files, folders and pipes: printed text, terminal recordings,
    /// tables, NumPy's arrays or pictures. Text that is no sure grid is drawn as it was printed.
    /// Any doubt about the reading is in the notes of the [`Report`](crate::Report).
    ///
    /// ```
    /// let animation = gridreel::Input::new().rows(2)
    ///     .read("#.\n..\n..\n.#\n".as_bytes())?;
    /// assert_eq!(animation.frame(1)?.to_text()?, "..\n.#\n");
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    #[derive(Debug, Clone)]
    #[must_use]
    pub struct Input {
        /// Where frames of different sizes lie:
        /// auto, center, top-left and the other sides and corners, or fill
        align: Align = ALIGN {
            name: "align",
            form: forms::parsed::<Align>("Text", "PLACE"),
            default: Align::Auto,
            rust: Some("Input::align"),
            ..Declaration::USUAL
        }
        /// Keep files in the order given, rather than by their numbers
        keeps_order: bool = NO_SORT {
            name: "no-sort",
            form: forms::SWITCH,
            role: Role::Files,
            rust: Some("Input::sort(false)"),
            ..Declaration::USUAL
        }
    }
    beside {
        pub(crate) options: ReadOptions,
        pub(super) last_step: Option<u64>,
        pub(super) job: Job,
    }
}

impl Input {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// The encoding of text that has no byte order mark. It starts as UTF-8. Bytes that are no
    /// character of it are an error among cells, and do no harm in a caption.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.options.encoding = Some(encoding);
        self
    }

    /// Turns every guess off. A character is a cell, frames end only at empty lines or as the
    /// separator or the rows say, and they lie at the top left.
    pub fn literal(mut self, literal: bool) -> Self {
        self.options.is_literal = literal;
        self
    }

    /// The line between frames, or the word that starts it. An empty one means empty lines.
    pub fn separator(mut self, line: impl Into<String>) -> Self {
        self.options.separator = Some(line.into());
        self
    }

    /// The rows in each frame, where nothing shows its end.
    pub fn rows(mut self, rows: usize) -> Self {
        self.options.rows = Some(rows);
        self
    }

    /// How a row is cut into cells.
    pub fn split(mut self, split: Split) -> Self {
        self.options.split = Some(split);
        self
    }

    /// Whether what looks like row numbers and column rulers is cells.
    pub fn keep_labels(mut self, keep: bool) -> Self {
        self.options.keeps_labels = keep;
        self
    }

    /// Gives each of these characters a colour. The last call to name a character wins.
    pub fn color(mut self, characters: impl Into<String>, color: Color) -> Self {
        self.options.colors.push((characters.into(), color));
        self
    }

    /// The gradient for cells that are numbers.
    pub fn palette(mut self, palette: Palette) -> Self {
        self.options.palette = Some(palette);
        self
    }

    /// The numbers at the palette's two ends, to which all others are clamped. An end that is
    /// `None` is the least or the greatest number of the whole run. For an array of colours, they
    /// are black and white.
    pub fn range(mut self, low: Option<f64>, high: Option<f64>) -> Self {
        self.options.range = low.or(high).map(|_| (low, high));
        self
    }

    /// The number at the middle of the palette, which is `coolwarm` unless another is given. An end
    /// of the range that is left open lies as far from it as the other.
    pub fn center(mut self, number: f64) -> Self {
        self.options.center = Some(number);
        self
    }

    /// Fades the path of each of a recorder's [dots](crate::Frame::dots) over this many frames.
    pub fn trails(mut self, frames: usize) -> Self {
        self.options.trails = Some(frames);
        self
    }

    /// Whether numbers are placed along the palette by their logarithms.
    pub fn logarithmic(mut self, logarithmic: bool) -> Self {
        self.options.is_logarithmic = logarithmic;
        self
    }

    /// Whether the input lists places, each as `x y` or `x y value`, rather than cells.
    pub fn points(mut self, points: bool) -> Self {
        self.options.are_points = points;
        self
    }

    /// The columns of a long table that hold x, y, and perhaps the value and the step, with commas
    /// between them. Each is a name in the header, or a number from 1. The value may be left empty,
    /// as in `x,y,,tick`. The input is then places, with a frame for each step.
    ///
    /// ```
    /// let table = "tick,px,py\n0,0,0\n0,1,1\n1,1,0\n";
    /// let animation = gridreel::Input::new().using("px,py,,tick").read(table.as_bytes())?;
    /// assert_eq!(animation.frame(1)?.to_text()?, ".#\n..\n");
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    pub fn using(mut self, columns: impl Into<String>) -> Self {
        self.options.using = Some(columns.into());
        self
    }

    /// Reads volumes, and draws them in this way. An array's axes are then z, y and x, after any
    /// axis of time. Places have a z after their y. Other frames are the layers of one volume.
    ///
    /// ```
    /// let input = gridreel::Input::new().points(true).view(gridreel::VolumeView::Voxels);
    /// let cube = input.read("2,2,2\n".as_bytes())?;
    /// assert_eq!(cube.region().width(), 16);
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    pub fn view(mut self, view: VolumeView) -> Self {
        self.options.volume_view = Some(view);
        self
    }

    /// The shape of the cells. It starts as hexagons where printed rows are staggered, and as
    /// squares otherwise.
    ///
    /// ```
    /// use gridreel::{GridTiling, Input};
    ///
    /// let flower = Input::new().tiling(GridTiling::Hex).read(".##\n#.#\n.##\n".as_bytes())?;
    /// assert_eq!(flower.region().width(), 3);
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    pub fn tiling(mut self, tiling: GridTiling) -> Self {
        self.options.tiling = Some(tiling);
        self
    }

    /// The array to read from an `.npz` archive, or the name that several share before their
    /// numbers.
    pub fn array(mut self, name: impl Into<String>) -> Self {
        self.options.array = Some(name.into());
        self
    }

    /// Whether text is a grid or a screen, or whether an array with three axes is a stack of frames
    /// or one picture.
    pub fn read_as(mut self, read_as: ReadAs) -> Self {
        self.options.read_as = Some(read_as);
        self
    }

    /// Whether a terminal's colour codes colour the cells.
    pub fn terminal_colors(mut self, keep: bool) -> Self {
        self.options.keeps_ansi = Some(keep);
        self
    }

    /// Where frames of different sizes lie.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Whether files are sorted by the numbers in their names, as they are by default.
    pub fn sort(self, sort: bool) -> Self {
        Self {
            keeps_order: !sort,
            ..self
        }
    }

    /// Stops reading after this frame, counting from 0, so a pipe may be endless.
    pub fn last_step(self, step: u64) -> Self {
        Self {
            last_step: Some(step),
            ..self
        }
    }

    /// The job that reads.
    pub fn job(self, job: Job) -> Self {
        Self { job, ..self }
    }

    /// Where frames of different sizes lie, on this tiling.
    pub(super) fn alignment(&self) -> Align {
        self.options.aligned(self.align)
    }

    pub(crate) fn check(&self) -> Result<()> {
        let options = &self.options;
        if let Some(columns) = &options.using {
            Using::parse(columns, options.has_volumes())?;
        }
        if options
            .rows
            .is_some_and(|rows| !(1..=MOST_ROWS).contains(&rows))
        {
            let fault = words!("{} must be from 1 to {}", ROWS, grouped(MOST_ROWS));
            return Err(Error::parameter(fault));
        }
        if options.lists_places() && (options.is_literal || options.split.is_some()) {
            let setting = if options.are_points { POINTS } else { USING };
            return Err(Error::parameter(words!(
                "{} reads places, so it goes with neither {} nor {}",
                setting,
                LITERAL,
                SPLIT
            )));
        }
        options.check_tiling()?;
        check_range(options)
    }

    /// Refuses an option that is for another kind of input than `file` holds.
    pub(super) fn check_suits(&self, file: &Opened) -> Result<()> {
        let is_unsuited = |setting| !self.kinds_for(setting).contains(&file.holds);
        let Some(setting) = self.options.given().find(is_unsuited) else {
            return Ok(());
        };
        let meant = self.kinds_for(setting)[0].noun();
        let found = file.holds.noun();
        Err(Error::parameter(words!(
            "{} is for {meant}, and {} is {found}",
            setting,
            file.name
        )))
    }

    /// The kinds of file that `setting` is for.
    fn kinds_for(&self, setting: Setting) -> &'static [Holds] {
        let reads_text = matches!(self.options.read_as, Some(ReadAs::Grid | ReadAs::Screen));
        match setting.declared.inputs {
            _ if setting == READ_AS && reads_text => &[Holds::Text],
            Inputs::Any => &[Holds::Text, Holds::Arrays, Holds::Pictures],
            Inputs::Text => &[Holds::Text],
            Inputs::TextOrArrays => &[Holds::Text, Holds::Arrays],
            Inputs::Arrays => &[Holds::Arrays],
        }
    }
}
