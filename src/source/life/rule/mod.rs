//! Rules: which neighbourhoods leave a cell alive, what else its states do, and the grid that it
//! runs on.

mod arrangements;
mod grid;
mod notation;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

pub use self::arrangements::Table;
use self::arrangements::{HEXAGONAL, MOORE};
pub use self::grid::{BoundedGrid, Seams};
use crate::model::{Error, Result, any_of, grouped, words};
use crate::settings::{DIMS, RULE};

/// The largest count that a rule may name, and the longest side of a bounded grid.
const LARGEST: u32 = 1_000_000_000;

/// Numbers of live neighbours.
pub type Counts = Vec<RangeInclusive<u32>>;

/// A parsed rule of a cellular automaton, such as `B3/S23`, which is the default.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    pub birth: Counts,
    pub survival: Counts,
    /// A table that replaces the counts, where it matters which neighbours are alive.
    pub arrangements: Option<Table>,
    /// Which of the eight cells around are neighbours, as the bits of [`arrangements`].
    neighbours: u8,
    pub states: States,
    pub grid: Option<BoundedGrid>,
    /// As Golly spells it, without the grid.
    name: String,
    /// Whether it was written as in `S2-4`, which in the plane is 2 and 4, and elsewhere usually 2
    /// to 4.
    has_bare_dash: bool,
}

/// How many states a rule's cells have, and what those beyond dead and alive mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum States {
    Two,
    /// So many, from 3 to 256. A cell that fails to survive ages through all that follow 1.
    Generations(u16),
    WireWorld,
    /// The seven of LifeHistory and its like, of which the odd ones are alive.
    History,
}

impl States {
    pub fn highest(self) -> u8 {
        (self.count() - 1) as u8
    }

    pub fn count(self) -> usize {
        match self {
            Self::Two => 2,
            Self::Generations(count) => count.into(),
            Self::WireWorld => 4,
            Self::History => 7,
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::counting(vec![3..=3], vec![2..=3])
    }
}

impl Rule {
    pub fn counting(birth: Counts, survival: Counts) -> Self {
        let name = format!("B{}/S{}", digits(&birth), digits(&survival));
        Self {
            birth,
            survival,
            arrangements: None,
            neighbours: MOORE,
            states: States::Two,
            grid: None,
            name,
            has_bare_dash: false,
        }
    }

    /// Whether it has two states, and goes by the number of all neighbours alone.
    pub fn is_plain(&self) -> bool {
        self.arrangements.is_none() && self.states == States::Two
    }

    pub fn is_hexagonal(&self) -> bool {
        self.neighbours == HEXAGONAL
    }

    pub fn is_conways(&self) -> bool {
        self.is_plain() && self.birth == [3..=3] && self.survival == [2..=3]
    }

    /// The largest total that can leave a cell alive, where a cell counts among its own neighbours.
    pub fn cap(&self) -> u32 {
        let ends = self.birth.iter().map(|counts| *counts.end());
        ends.chain(self.survival.iter().map(|counts| counts.end() + 1))
            .max()
            .unwrap_or(0)
    }

    pub fn lives(&self, alive: bool, neighbours: u32) -> bool {
        if alive { &self.survival } else { &self.birth }
            .iter()
            .any(|counts| counts.contains(&neighbours))
    }

    /// For each of the 3x3 cells in reading order, whether it is the middle one or its neighbour.
    pub fn neighbourhood(&self) -> [bool; 9] {
        let has = |bit: usize| self.neighbours >> bit & 1 == 1;
        [
            has(0),
            has(1),
            has(2),
            has(3),
            true,
            has(4),
            has(5),
            has(6),
            has(7),
        ]
    }

    /// What it does in two dimensions.
    pub fn table(&self) -> Table {
        self.arrangements
            .clone()
            .unwrap_or_else(|| Table::of(|alive, around| self.lives(alive, around.count_ones())))
    }

    /// Fails if the rule makes no sense in `dims` dimensions.
    pub fn check(&self, dims: usize) -> Result<()> {
        let neighbours = 3u32.saturating_pow(dims as u32) - 1;
        let only_flat = |what: &str| {
            Err(
                Error::parameter(format!("{what} needs 2 dimensions, not {dims}"))
                    .remedy(words!("give {} 2", DIMS))
                    .remedy(words!("choose another {}", RULE)),
            )
        };
        match self
            .birth
            .iter()
            .chain(&self.survival)
            .map(|counts| *counts.end())
            .max()
        {
            Some(count) if count > neighbours => Err(Error::parameter(format!(
                "the rule counts {count} neighbours, but in {dims} dimensions a cell has \
                 {neighbours}"
            ))
            .remedy(words!("change {}", any_of([RULE, DIMS])))),
            _ if self.has_bare_dash && dims > 2 => Err(Error::parameter(format!(
                "a dash makes no range in Golly's rules, where S2-4 is S24; in {dims} dimensions, \
                 write S2..4 or S24"
            ))),
            _ if self.grid.is_some() && dims > 2 => {
                only_flat("a bounded grid (:T or :P in the rule)")
            }
            _ if !self.is_plain() && dims > 2 => only_flat(&format!("the rule {self}")),
            _ => Ok(()),
        }
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.grid.map_or(Ok(()), |grid| write!(f, ":{grid}"))
    }
}

/// The counts that two dimensions have.
fn digits(counts: &Counts) -> String {
    (0..=8)
        .filter(|count| counts.iter().any(|range| range.contains(count)))
        .map(|count| count.to_string())
        .collect()
}

/// A fault is the end of a sentence that starts with the rule.
type Reading<T> = std::result::Result<T, String>;

fn malformed() -> String {
    "is malformed; write it as B3/S23, B2-a/S12 or 345/2/4, or with counts above 9 as B5..7/S6,12"
        .into()
}

fn number(digits: &str) -> Reading<u32> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(malformed());
    }
    let number = digits.parse().ok().filter(|&number| number <= LARGEST);
    number.ok_or_else(|| format!("holds a number past the limit of {}", grouped(LARGEST)))
}
