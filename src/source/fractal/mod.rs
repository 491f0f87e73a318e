//! The substitution fractal of Advent of Code 2017, day 21, and its single-cell relatives.

mod area;
mod cells;
mod counter;
mod dive;
mod growth;
mod motif;
mod random;
mod rulebook;
mod step;
mod symbols;
mod zoom;

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use self::counter::Counter;
use self::growth::{Growth, Moment};
use self::motif::Motif;
use self::rulebook::Rulebook;
use self::zoom::Lap;
use crate::model::hash::plain_seed;
use crate::model::{
    Animation, Color, Count, Encoding, Error, Fact, Filter, Frame, Picture, Plan, Reel, Region,
    Result, Sizing, Steps, Tally, excerpt, grouped, text, words,
};
use crate::settings::{COUNT, LAST_STEP};

/// The first is the default.
const BUILTIN: [(&str, &str); 13] = [
    (
        "medallion",
        include_str!("../../../examples/rulebooks/medallion.txt"),
    ),
    ("lace", include_str!("../../../examples/rulebooks/lace.txt")),
    (
        "frost",
        include_str!("../../../examples/rulebooks/frost.txt"),
    ),
    (
        "quilt",
        include_str!("../../../examples/rulebooks/quilt.txt"),
    ),
    ("fern", include_str!("../../../examples/rulebooks/fern.txt")),
    (
        "noise",
        include_str!("../../../examples/rulebooks/noise.txt"),
    ),
    (
        "carpet",
        include_str!("../../../examples/rulebooks/carpet.txt"),
    ),
    (
        "vicsek",
        include_str!("../../../examples/rulebooks/vicsek.txt"),
    ),
    (
        "chair",
        include_str!("../../../examples/rulebooks/chair.txt"),
    ),
    (
        "thue-morse",
        include_str!("../../../examples/rulebooks/thue-morse.txt"),
    ),
    (
        "squiral",
        include_str!("../../../examples/rulebooks/squiral.txt"),
    ),
    (
        "pascal",
        include_str!("../../../examples/rulebooks/pascal.txt"),
    ),
    ("rug", include_str!("../../../examples/rulebooks/rug.txt")),
];

const SIDE_LIMIT: u128 = 10u128.pow(32);
const MOST_LAP_FRAMES: usize = 1_000_000;
const LAST_COUNTED_STEP: u128 = 100_000;
/// The side of the puzzle's step 18.
const USUAL_SIDE: u128 = 2187;

/// A rulebook and a start. Any window of any step can be drawn or counted without building the
/// picture.
///
/// ```
/// use gridreel::Fractal;
///
/// let fractal: Fractal = "../.# => ##./#../...\n.#./..#/### => #..#/..../..../#..#".parse()?;
/// assert_eq!(fractal.count(2)?.to_u64(), Some(12));
/// assert_eq!(fractal.picture(1)?.to_text()?, "#..#\n....\n....\n#..#\n");
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Clone)]
pub struct Fractal {
    book: Arc<Rulebook>,
    growth: Arc<Growth>,
    colors: Vec<(String, Color)>,
}

impl Fractal {
    /// A built-in rulebook. `medallion`, `lace`, `frost`, `quilt`, `fern` and `noise` are in the
    /// puzzle's style; `carpet`, `vicsek`, `thue-morse` and `squiral` replace single cells, as do
    /// `chair`, `pascal` and `rug` in colour.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn builtin(name: &str) -> Result<Self> {
        match BUILTIN
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            Some((_, book)) => book.parse(),
            None => {
                let names = Self::builtin_names().collect::<Vec<_>>().join(", ");
                Err(Error::parameter(format!(
                    "{} is not a built-in rulebook; those are {names}",
                    excerpt(name)
                )))
            }
        }
    }

    /// A symmetric book in the puzzle's style, that is neither blank nor noise. The same `seed`, a
    /// number or any text, gives the same book for good.
    pub fn random(seed: impl Display) -> Self {
        Self::of(random::rulebook(&plain_seed(seed)))
    }

    fn of(book: Rulebook) -> Self {
        Self {
            growth: Arc::new(Growth::new(&book, book.start.clone())),
            book: Arc::new(book),
            colors: Vec::new(),
        }
    }

    pub(crate) fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILTIN.iter().map(|(name, _)| *name)
    }

    /// Reads a rulebook file's bytes, in UTF-8, or UTF-16 with a byte order mark. For others, parse
    /// the result of [`Encoding::decode`].
    ///
    /// # Errors
    /// If a rule is malformed, or two disagree. The message names the line.
    pub fn from_bytes(rulebook: &[u8]) -> Result<Self> {
        Encoding::default().decode(rulebook).parse()
    }

    /// The same rulebook from another start: rows of its characters, with `/` or line ends between
    /// them.
    ///
    /// # Errors
    /// If `grid` is not a square of at most 128 cells a side.
    pub fn start(self, grid: &str) -> Result<Self> {
        let rows = text::tidy(grid);
        let is_remark = |line: &&str| {
            ["//", "# "].iter().any(|mark| line.starts_with(mark))
                && rulebook::without_comment(line, &self.book.symbols).is_empty()
        };
        for (number, row) in (1..).zip(rows.lines()).filter(|(_, line)| !is_remark(line)) {
            text::check_decoded(row).map_err(|error| error.at(format!("line {number}")))?;
        }
        let rows: Vec<&str> = rows.lines().filter(|line| !is_remark(line)).collect();
        let growth = Arc::new(Growth::new(
            &self.book,
            Motif::parse(&rows.join("\n"), &self.book.symbols)?,
        ));
        Ok(Self { growth, ..self })
    }

    /// Gives each of these characters a colour. The last call to name a character wins.
    #[must_use]
    pub fn color(mut self, characters: impl Into<String>, color: Color) -> Self {
        self.colors.push((characters.into(), color));
        self
    }

    pub(crate) fn has_any(&self, characters: &str) -> bool {
        self.book.symbols.has_any(characters)
    }

    /// The rulebook as text, a rule a line, which parses to the same book.
    pub fn rules(&self) -> String {
        self.book.to_string()
    }

    /// The number of cells at `step` that are not the background, where step 0 is the start.
    ///
    /// # Errors
    /// If a block on the way has no rule, or `step` is past 100,000.
    pub fn count(&self, step: u64) -> Result<Count> {
        Ok(Count(
            Counter::default().measure(self.countable(step.into())?).1,
        ))
    }

    /// The picture at `step`.
    ///
    /// # Errors
    /// If a block on the way has no rule, or the side would reach 10^32.
    pub fn picture(&self, step: u64) -> Result<Picture> {
        self.reel(Steps::only(step.into()))?.frame(0)
    }

    /// Every step from the start to `last_step`.
    ///
    /// # Errors
    /// As for [`Fractal::picture`].
    pub fn animation(&self, last_step: u64) -> Result<Animation> {
        self.reel(Steps::new(0, 1, last_step.into())?)
    }

    /// A steady zoom into a block that holds a copy of itself, which loops with no seam. One lap
    /// takes `frames` frames, of 40 ms each unless an output says otherwise. With `None`, the
    /// picture triples in 50 frames.
    ///
    /// # Errors
    /// If a block has no rule, no block with any detail holds a copy of itself, or `frames` is not
    /// from 1 to 1,000,000.
    pub fn zoom_loop(&self, frames: impl Into<Option<usize>>) -> Result<Animation> {
        let frames = frames.into();
        if frames.is_some_and(|frames| !(1..=MOST_LAP_FRAMES).contains(&frames)) {
            return Err(Error::parameter(format!(
                "a loop has from 1 to {} frames",
                grouped(MOST_LAP_FRAMES)
            )));
        }
        self.zoom_loop_of(|usual| {
            Ok(frames.unwrap_or(usual.div_duration_f64(zoom::DELAY).round() as usize))
        })
    }

    /// `frames` is told how long a lap usually takes.
    pub(crate) fn zoom_loop_of(
        &self,
        frames: impl FnOnce(Duration) -> Result<usize>,
    ) -> Result<Animation> {
        let lap = Lap::find(&self.book, &self.growth)?;
        let plan = self.plan(frames(lap.usual_duration())?, lap.side())?;
        Ok(Animation::new(lap.reel(plan)))
    }

    fn plan(&self, frames: usize, side: u128) -> Result<Plan> {
        let swatches = self.book.symbols.swatches(&self.colors);
        Ok(Plan {
            key: self.book.symbols.key(&swatches),
            swatches,
            ..Plan::new(frames, Region::new(0, 0, side, side)?)
        })
    }

    /// The last step when none is asked for.
    pub(crate) fn usual_last_step(&self) -> u128 {
        let Some(factor) = self.book.single_cell_factor() else {
            return 18;
        };
        let start = self
            .growth
            .tiling
            .as_ref()
            .map_or(1, |tiling| tiling.root_side);
        (USUAL_SIDE / start as u128).ilog(factor as u128).into()
    }

    /// The cells along `step`, if the book gets there and they can be counted.
    pub(crate) fn side(&self, step: u128) -> Option<u128> {
        self.growth.moment(step).ok()?.side()
    }

    /// `step`, or an earlier one if that would be a flat tint with so many cells in a pixel.
    pub(crate) fn legible_step(&self, step: u64, cells_per_pixel: f64) -> Result<u64> {
        step::legible(&self.growth, step, cells_per_pixel)
    }

    /// Measures each of `steps`.
    pub(crate) fn tallies(
        &self,
        steps: Steps,
    ) -> Result<impl Iterator<Item = Result<Tally>> + use<>> {
        self.countable(steps.last())?;
        let mut counter = Counter::default();
        let growth = self.growth.clone();
        Ok(steps.iter().map(move |step| {
            let (side, lit) = counter.measure(growth.moment(step)?);
            Ok(Tally {
                step,
                width: Count(side.clone()),
                height: Count(side),
                lit: Count(lit),
            })
        }))
    }

    pub(crate) fn reel(&self, steps: Steps) -> Result<Animation> {
        let drawable = |moment: Moment| moment.side().filter(|&side| side < SIDE_LIMIT);
        let Some(side) = drawable(self.growth.moment(steps.last())?) else {
            let last = (0..)
                .take_while(|&step| self.growth.moment(step).ok().and_then(drawable).is_some())
                .count()
                - 1;
            return Err(Error::limit(format!(
                "step {} is past the limit for pictures, a side under 10^32",
                steps.last()
            ))
            .remedy(format!("draw step {last} or earlier"))
            .remedy(words!("use {}", COUNT)));
        };
        // The puzzle's pictures are scaled as ImageMagick's point filter scales them, so that the
        // two GIFs are equal.
        let filter = self
            .book
            .single_cell_factor()
            .is_none()
            .then_some(Filter::Nearest);
        let sizing = Sizing {
            grows: true,
            filter,
            animation_side: Some(324),
            ..Sizing::default()
        };
        let plan = Plan {
            sizing,
            ..self.plan(steps.count() as usize, side)?
        };
        Ok(Animation::new(Growing {
            fractal: self.clone(),
            steps,
            plan,
        }))
    }

    fn countable(&self, step: u128) -> Result<Moment<'_>> {
        if step > LAST_COUNTED_STEP {
            let limit = grouped(LAST_COUNTED_STEP);
            return Err(Error::limit(format!(
                "step {step} is past the limit for counts, step {limit}"
            ))
            .remedy(words!("lower {}", LAST_STEP)));
        }
        self.growth.moment(step)
    }
}

impl FromStr for Fractal {
    type Err = Error;

    /// Reads a rulebook. The start is `.#./..#/###`. In a book that replaces single cells it is
    /// `#`, or with other characters the first that becomes more than itself.
    fn from_str(rulebook: &str) -> Result<Self> {
        Rulebook::parse(rulebook).map(Self::of)
    }
}

impl fmt::Debug for Fractal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fractal").finish_non_exhaustive()
    }
}

struct Growing {
    fractal: Fractal,
    steps: Steps,
    plan: Plan,
}

impl Reel for Growing {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        let (source, side) = step::source(&self.fractal.growth, self.step(index) as u64)?;
        Ok(Frame::of(source, Region::new(0, 0, side, side)?))
    }

    fn step(&self, index: usize) -> u128 {
        self.steps.nth(index as u128)
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        let step = self.step(index);
        Ok(match fact {
            Fact::Caption => Some(format!(
                "step {step} · {} lit",
                grouped(self.fractal.count(step as u64)?)
            )),
            Fact::Count => Some(grouped(self.fractal.count(step as u64)?)),
            _ => fact.of_step(step),
        })
    }
}
