//! The substitution fractal of Advent of Code 2017, day 21, and its single-cell relatives.

mod area;
mod cells;
mod counter;
mod dive;
mod growth;
mod motif;
mod rulebook;
mod step;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use self::counter::Counter;
use self::growth::{Growth, Moment};
use self::motif::Motif;
use self::rulebook::Rulebook;
use crate::model::setting::{COUNT, LAST_STEP};
use crate::model::{
    Animation, Count, Error, Fact, Frame, Picture, Plan, Reel, Region, Result, Sizing, Steps, Tally, excerpt, grouped,
    text,
};

/// The first is the default.
const BUILTIN: [(&str, &str); 8] = [
    ("medallion", include_str!("../../../examples/rulebooks/medallion.txt")),
    ("lace", include_str!("../../../examples/rulebooks/lace.txt")),
    ("frost", include_str!("../../../examples/rulebooks/frost.txt")),
    ("quilt", include_str!("../../../examples/rulebooks/quilt.txt")),
    ("fern", include_str!("../../../examples/rulebooks/fern.txt")),
    ("noise", include_str!("../../../examples/rulebooks/noise.txt")),
    ("carpet", include_str!("../../../examples/rulebooks/carpet.txt")),
    ("vicsek", include_str!("../../../examples/rulebooks/vicsek.txt")),
];

const SIDE_LIMIT: u128 = 10u128.pow(32);
const LAST_COUNTED_STEP: u64 = 100_000;
/// The side of the puzzle's step 18.
const USUAL_SIDE: u128 = 2187;

/// A rulebook and a start. Any window of any step can be drawn or counted without building the picture.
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
}

impl Fractal {
    /// A built-in rulebook. `medallion`, `lace`, `frost`, `quilt`, `fern` and `noise` are in the puzzle's style;
    /// `carpet` and `vicsek` replace single cells.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn builtin(name: &str) -> Result<Self> {
        match BUILTIN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, book)) => book.parse(),
            None => {
                let names = Self::builtin_names().collect::<Vec<_>>().join(", ");
                Err(Error::parameter(format!("{} is not a built-in rulebook; those are {names}", excerpt(name))))
            }
        }
    }

    pub(crate) fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILTIN.iter().map(|(name, _)| *name)
    }

    /// Reads a rulebook file's bytes, in UTF-8, UTF-16 or Windows-1252.
    ///
    /// # Errors
    /// If a rule is malformed, or two disagree. The message names the line.
    pub fn from_bytes(rulebook: &[u8]) -> Result<Self> {
        text::decode(rulebook).parse()
    }

    /// The same rulebook from another start: rows of `#` and `.`, with `/` or line ends between them.
    ///
    /// # Errors
    /// If `grid` is not a square of at most 128 cells a side.
    pub fn start(self, grid: &str) -> Result<Self> {
        let rows = text::tidy(grid);
        let is_remark = |line: &&str| {
            ["//", "# "].iter().any(|mark| line.starts_with(mark)) && rulebook::without_comment(line).is_empty()
        };
        let rows: Vec<&str> = rows.lines().filter(|line| !is_remark(line)).collect();
        let growth = Arc::new(Growth::new(&self.book, Motif::parse(&rows.join("\n"))?));
        Ok(Self { growth, ..self })
    }

    /// The number of lit cells at `step`, where step 0 is the start.
    ///
    /// # Errors
    /// If a block on the way has no rule, or `step` is past 100,000.
    pub fn count(&self, step: u64) -> Result<Count> {
        Ok(Count(Counter::default().measure(self.countable(step)?).1))
    }

    /// The picture at `step`.
    ///
    /// # Errors
    /// If a block on the way has no rule, or the side would reach 10^32.
    pub fn picture(&self, step: u64) -> Result<Picture> {
        self.reel(Steps::only(step))?.frame(0)
    }

    /// Every step from the start to `last_step`.
    ///
    /// # Errors
    /// As for [`Fractal::picture`].
    pub fn animation(&self, last_step: u64) -> Result<Animation> {
        self.reel(Steps::new(0, 1, last_step)?)
    }

    /// The last step when none is asked for.
    pub(crate) fn usual_last_step(&self) -> u64 {
        let Some(factor) = self.book.single_cell_factor() else { return 18 };
        let start = self.growth.tiling.as_ref().map_or(1, |tiling| tiling.root_side);
        (USUAL_SIDE / start as u128).ilog(factor as u128).into()
    }

    /// Measures each of `steps`.
    pub(crate) fn tallies(&self, steps: Steps) -> Result<impl Iterator<Item = Result<Tally>> + use<>> {
        self.countable(steps.last())?;
        let (mut counter, growth) = (Counter::default(), self.growth.clone());
        Ok(steps.iter().map(move |step| {
            let (side, lit) = counter.measure(growth.moment(step)?);
            Ok(Tally { step, width: Count(side.clone()), height: Count(side), lit: Count(lit) })
        }))
    }

    pub(crate) fn reel(&self, steps: Steps) -> Result<Animation> {
        let drawable = |moment: Moment| moment.side().filter(|&side| side < SIDE_LIMIT);
        let Some(side) = drawable(self.growth.moment(steps.last())?) else {
            let last = (0..).take_while(|&step| self.growth.moment(step).ok().and_then(drawable).is_some()).count() - 1;
            return Err(Error::limit(format!(
                "step {} is past the limit for pictures, a side under 10^32; draw step {last} or earlier, or use {COUNT}",
                steps.last()
            )));
        };
        let sizing = Sizing { grows: true, animation_side: Some(324), ..Sizing::default() };
        let plan = Plan { sizing, ..Plan::new(steps.count() as usize, Region::new(0, 0, side, side)?) };
        Ok(Animation::new(Growing { fractal: self.clone(), steps, plan }))
    }

    fn countable(&self, step: u64) -> Result<Moment<'_>> {
        if step > LAST_COUNTED_STEP {
            let limit = grouped(LAST_COUNTED_STEP);
            return Err(Error::limit(format!(
                "step {step} is past the limit for counts, step {limit}; lower {LAST_STEP}"
            )));
        }
        self.growth.moment(step)
    }
}

impl FromStr for Fractal {
    type Err = Error;

    /// Reads a rulebook. The start is `.#./..#/###`, or `#` for a book that replaces single cells.
    fn from_str(rulebook: &str) -> Result<Self> {
        let book = Rulebook::parse(rulebook)?;
        let start = Motif::parse(if book.single_cell_factor().is_some() { "#" } else { ".#./..#/###" })?;
        Ok(Self { growth: Arc::new(Growth::new(&book, start)), book: Arc::new(book) })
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
        let (source, side) = step::source(&self.fractal.growth, self.step(index))?;
        Ok(Frame::of(source, Region::new(0, 0, side, side)?))
    }

    fn step(&self, index: usize) -> u64 {
        self.steps.nth(index as u64)
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        let step = self.step(index);
        Ok(match fact {
            Fact::Caption => Some(format!("step {step} · {} lit", grouped(self.fractal.count(step)?))),
            Fact::Count => Some(grouped(self.fractal.count(step)?)),
            _ => fact.of_step(step),
        })
    }
}
