//! Life and its kin in the plane, to step 10^30; and Life in up to 100 dimensions, as in Advent of
//! Code 2020, day 17.

mod bookmark;
mod cells;
mod engine;
mod film;
mod pattern;
mod period;
mod picture;
mod plane;
mod rule;
mod run;
mod save;
mod snapshot;
mod tree;
mod world;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use self::bookmark::Bookmark;
pub(crate) use self::engine::Method;
use self::pattern::{Pattern, Start};
pub use self::period::Period;
pub use self::picture::LifeView;
pub(crate) use self::picture::{ViewSettings, options};
use self::rule::{Rule, States};
pub(crate) use self::run::MOST_FRAMES;
use crate::model::{
    Animation, Color, Count, Encoding, Error, GridTiling, Job, Palette, Picture, RegionSpec,
    Result, Stagger, Steps, excerpt,
};

const MOST_DIMS: usize = 100;

/// A start and a rule, on an endless grid of any dimension, and the way to draw them.
///
/// A pattern is a grid of `#` and `.`, an apgcode, or an RLE, macrocell, plaintext, Life 1.05 or
/// Life 1.06 file. Settings that clash, such as voxels in 4 dimensions, are reported by the call
/// that runs the steps.
///
/// It keeps the last step that [`Life::count`], [`Life::cells`] or [`Life::picture`] gave, and goes
/// on from there. So asking for steps in turn costs no more than running them once.
///
/// ```
/// use gridreel::Life;
///
/// let puzzle: Life = ".#.\n..#\n###".parse()?;
/// assert_eq!(puzzle.dims(4).count(6)?.to_u64(), Some(848));
///
/// let glider: Life = "bo$2bo$3o!".parse()?;
/// assert_eq!(glider.picture(1)?.to_text()?, "#.#\n.##\n.#.\n");
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Clone)]
pub struct Life {
    start: Arc<Start>,
    bookmark: Arc<Bookmark>,
    rule: Rule,
    /// As asked for, and as the pattern's format implies.
    dims: Option<usize>,
    implied_dims: usize,
    method: Method,
    pub(crate) options: ViewSettings,
    job: Job,
    /// What reading the pattern had to say, where nobody has heard it yet.
    notes: Arc<[crate::model::Message]>,
}

impl Life {
    /// A built-in pattern: `cubes` (the puzzle's example), `glider`, `gosper-gun`, `pulsar`, `lwss`
    /// and others.
    ///
    /// # Errors
    /// If there is none of that name. The message lists them all.
    pub fn builtin(name: &str) -> Result<Self> {
        let unknown = || {
            let names = Self::builtin_names().collect::<Vec<_>>().join(", ");
            Error::parameter(format!(
                "{} is not a built-in pattern; those are {names}",
                excerpt(name)
            ))
        };
        Self::builtin_text(name).ok_or_else(unknown)?.parse()
    }

    /// Reads a pattern file's bytes, in UTF-8, or UTF-16 with a byte order mark. For others, parse
    /// the result of [`Encoding::decode`].
    ///
    /// # Errors
    /// If the pattern is malformed, or its format or rule is not supported. The message names the
    /// line.
    pub fn from_bytes(pattern: &[u8]) -> Result<Self> {
        let (job, notes) = Job::new().keeping_notes();
        let life = Self::read(&Encoding::default().decode(pattern), None, &job)?;
        Ok(Self {
            notes: notes.take().into(),
            ..life
        })
    }

    /// The number of dimensions, from 2 to 100. It starts as 3 for a grid of `#` and `.`, and 2 for
    /// a pattern file or a rule of the plane.
    #[must_use]
    pub fn dims(self, dims: usize) -> Self {
        Self {
            dims: Some(dims),
            ..self
        }
    }

    /// Another rule, such as `B36/S23`, `B5..7/S6,12`, `B2-a/S12`, `/2/3`, `WireWorld` or
    /// `B3/S23:T30,20`.
    ///
    /// # Errors
    /// If it is malformed, or is of a family that is not supported.
    pub fn rule(self, rule: &str) -> Result<Self> {
        Ok(Self {
            rule: rule.parse()?,
            ..self
        })
    }

    /// How to draw. It starts as slices up to 4 dimensions, and density above.
    #[must_use]
    pub fn view(mut self, view: LifeView) -> Self {
        self.options.view = Some(view);
        self
    }

    /// Draws only the plane with these coordinates after x and y. Any that are left out are 0.
    #[must_use]
    pub fn slice(mut self, coordinates: &[i32]) -> Self {
        self.options.slice = Some(coordinates.to_vec());
        self
    }

    /// Whether to keep a moving pattern centred.
    #[must_use]
    pub fn follow(mut self, follow: bool) -> Self {
        self.options.follow = follow;
        self
    }

    /// Whether to colour cells by age, and let those that die fade away.
    #[must_use]
    pub fn trails(mut self, trails: bool) -> Self {
        self.options.trails = trails;
        self
    }

    /// The shape of the cells. It starts as hexagons for a hexagonal rule, and as squares otherwise.
    #[must_use]
    pub fn tiling(mut self, tiling: GridTiling) -> Self {
        self.options.tiling = Some(tiling);
        self
    }

    /// The colours of densities, voxels, trails and the states above 1.
    #[must_use]
    pub fn palette(mut self, palette: Palette) -> Self {
        self.options.palette = Some(palette);
        self
    }

    /// The colour that trails fade into, which is white at first. Give the same to
    /// [`Output::background`](crate::Output::background).
    #[must_use]
    pub fn fade_to(mut self, background: Color) -> Self {
        self.options.background = Some(background);
        self
    }

    /// The job that runs the steps.
    #[must_use]
    pub fn job(self, job: Job) -> Self {
        Self { job, ..self }
    }

    /// The number of cells in any state but 0 at `step`, where step 0 is the start.
    ///
    /// # Errors
    /// If settings clash, or the run is past the memory limit.
    pub fn count(&self, step: u64) -> Result<Count> {
        self.check(step.into())?;
        Ok(self.world_at(step.into(), &self.job)?.count())
    }

    /// The picture at `step`, in the smallest box that holds it.
    ///
    /// # Errors
    /// As for [`Life::count`].
    pub fn picture(&self, step: u64) -> Result<Picture> {
        self.reel(Steps::only(step.into()), None, &self.job)?
            .0
            .frame(0)
    }

    /// Every step from the start to `last_step`, in the one box that holds them all.
    ///
    /// # Errors
    /// As for [`Life::count`].
    pub fn animation(&self, last_step: u64) -> Result<Animation> {
        self.steps(0..=last_step, 1)
    }

    /// Steps `range.start()`, `range.start() + every` and so on, and always `range.end()`. Only a
    /// few are held at once.
    ///
    /// # Errors
    /// As for [`Life::count`], or if the range is empty or `every` is 0.
    pub fn steps(&self, range: RangeInclusive<u64>, every: u64) -> Result<Animation> {
        Ok(self
            .reel(
                Steps::new((*range.start()).into(), every.into(), (*range.end()).into())?,
                None,
                &self.job,
            )?
            .0)
    }
}

/// What only a request needs.
impl Life {
    pub(crate) fn builtin_names() -> impl Iterator<Item = &'static str> {
        pattern::BUILTIN.iter().map(|(name, _)| *name)
    }

    pub(crate) fn builtin_text(name: &str) -> Option<&'static str> {
        pattern::builtin(name)
    }

    /// The whole of a rule, however it was typed. Its name would not do, since that leaves out
    /// counts above 8.
    pub(crate) fn rule_in_one_spelling(rule: &str) -> Option<String> {
        rule.parse::<Rule>().ok().map(|rule| format!("{rule:?}"))
    }

    /// Whether `text` is itself a pattern.
    pub(crate) fn is_typed(text: &str) -> bool {
        pattern::is_typed(text)
    }

    /// Reads a pattern from tidy text. With a `rule`, the file's own need not be one that is
    /// supported.
    pub(crate) fn read(pattern: &str, rule: Option<&str>, job: &Job) -> Result<Self> {
        let Pattern { start, rule, dims } =
            pattern::read(pattern, rule.map(str::parse).transpose()?, job)?;
        Ok(Self {
            start: Arc::new(start),
            bookmark: Arc::default(),
            rule,
            dims: None,
            implied_dims: dims,
            method: Method::default(),
            options: ViewSettings::default(),
            job: Job::default(),
            notes: Arc::default(),
        })
    }

    pub(crate) fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The cells to draw. Unlike a crop of the result, it is in cells for voxels too, and without a
    /// place it is centred on each output's own picture, or in a flight that `is_live` on the first
    /// frame of that.
    pub(crate) fn region(mut self, region: Option<RegionSpec>, flies: bool, is_live: bool) -> Self {
        self.options.region = region;
        self.options.flies = flies;
        self.options.is_live = is_live;
        self
    }

    pub(crate) fn has_two_states(&self) -> bool {
        self.rule.states == States::Two
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.start.axes() == 0
    }

    pub(crate) fn dimensions(&self) -> usize {
        let needs_the_plane = self.rule.grid.is_some() || !self.rule.is_plain();
        self.dims.unwrap_or(if needs_the_plane && self.is_flat() {
            2
        } else {
            self.implied_dims
        })
    }

    pub(crate) fn chosen_view(&self) -> LifeView {
        let usual = if self.dimensions() <= 4 || self.options.slice.is_some() {
            LifeView::Slices
        } else {
            LifeView::Density
        };
        self.options.view.unwrap_or(usual)
    }

    /// How the rows lie, if the cells are hexagons. Under a hexagonal rule, only Golly's way lets
    /// each cell touch its neighbours.
    fn stagger(&self) -> Option<Stagger> {
        match self.options.tiling {
            Some(GridTiling::Square) => None,
            _ if self.rule.is_hexagonal() => Some(Stagger::Leftward),
            Some(GridTiling::HexAxial) => Some(Stagger::Leftward),
            Some(GridTiling::Hex) => Some(Stagger::OddRows),
            None => None,
        }
    }

    /// The last step when none is asked for.
    pub(crate) fn usual_last_step(&self) -> u128 {
        if self.dimensions() == 2 { 100 } else { 6 }
    }
}

impl FromStr for Life {
    type Err = Error;

    /// Reads a pattern, in any of the formats.
    fn from_str(pattern: &str) -> Result<Self> {
        Self::from_bytes(pattern.as_bytes())
    }
}

impl fmt::Debug for Life {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Life")
            .field("dims", &self.dimensions())
            .finish_non_exhaustive()
    }
}
