//! Maps numbers to places along the palette. One scale serves all the frames of a run, so that a
//! number always has the same colour.

use crate::input::options::ReadOptions;
use crate::model::{Bar, Color, Error, Job, Message, Palette, Result, rounded, words};
use crate::settings::{LOG, RANGE, VCENTER};

/// So few numbers are likelier to be states than amounts.
const MOST_KINDS: usize = 16;

/// The finite numbers of a run.
#[derive(Debug, Clone)]
pub struct Census {
    /// All of them in order and with their counts, or else a fair sample in any order.
    numbers: Vec<(f64, u64)>,
    /// How many are different, or `usize::MAX` if that is too many to count.
    count: usize,
    least: f64,
    least_positive: f64,
    greatest: f64,
}

impl Census {
    pub fn of_all(mut numbers: Vec<(f64, u64)>) -> Self {
        numbers.sort_by(|one, other| one.0.total_cmp(&other.0));
        let above = |floor: f64| {
            numbers
                .iter()
                .map(|it| it.0)
                .find(|&it| it > floor)
                .unwrap_or(f64::INFINITY)
        };
        let least = above(f64::NEG_INFINITY);
        let least_positive = above(0.0);
        let greatest = numbers.last().map_or(f64::NEG_INFINITY, |last| last.0);
        Self {
            count: numbers.len(),
            numbers,
            least,
            least_positive,
            greatest,
        }
    }

    pub fn of_sample(sample: &[f64], least: f64, least_positive: f64, greatest: f64) -> Self {
        Self {
            numbers: sample.iter().map(|&number| (number, 1)).collect(),
            count: usize::MAX,
            least,
            least_positive,
            greatest,
        }
    }

    /// A few numbers that are as long as any.
    pub fn examples(&self) -> impl Iterator<Item = f64> {
        [0.1, 0.5, 0.9]
            .into_iter()
            .filter_map(|share| self.quantile(share))
            .chain([self.least, self.greatest])
    }

    fn is_sample(&self) -> bool {
        self.count == usize::MAX
    }

    /// The number that this `share` of the cells lie at or below.
    fn quantile(&self, share: f64) -> Option<f64> {
        // Sorting a sample would take longer than drawing a small picture.
        if self.is_sample() && !self.numbers.is_empty() {
            let mut sample: Vec<f64> = self.numbers.iter().map(|it| it.0).collect();
            let rank = ((share * sample.len() as f64) as usize).min(sample.len() - 1);
            return Some(*sample.select_nth_unstable_by(rank, f64::total_cmp).1);
        }
        let mut left = (share * self.numbers.iter().map(|it| it.1).sum::<u64>() as f64) as i128;
        let is_reached = |&&(_, count): &&(f64, u64)| {
            left -= i128::from(count);
            left < 0
        };
        self.numbers.iter().find(is_reached).map(|it| it.0)
    }
}

/// One more digit than tells two numbers apart.
pub fn digits_between(one: f64, other: f64) -> usize {
    (3..17)
        .find(|&digits| rounded(one, digits - 1) != rounded(other, digits - 1))
        .unwrap_or(17)
}

/// Refuses a range that could suit no numbers.
pub fn check_range(options: &ReadOptions) -> Result<()> {
    let (low, high) = options.ends();
    let ends = || low.into_iter().chain(high);
    let range = words!("{} {}", RANGE, options.range_text().unwrap_or_default());
    let fault = match low.zip(high) {
        _ if !ends().all(f64::is_finite) => words!("{} must have finite ends", range)
            .remedy("leave one out to take it from the numbers"),
        // With a palette, the numbers may yet turn out to be all the same.
        Some((low, high)) if low == high && options.palette.is_none() => {
            words!("{} is empty", range).remedy("its second number must be the greater")
        }
        Some((low, high)) if low > high => words!("{} is backwards", range)
            .remedy("a palette's name with _r after it reverses the colours"),
        _ if options.is_logarithmic && ends().any(|end| end <= 0.0) => {
            words!("{} must lie above 0 for {}", range, LOG).into()
        }
        _ => return check_center(options),
    };
    Err(Error::parameter(fault))
}

fn check_center(options: &ReadOptions) -> Result<()> {
    let Some(center) = options.center else {
        return Ok(());
    };
    let (low, high) = options.ends();
    let is_inside = low.is_none_or(|low| low < center) && high.is_none_or(|high| center < high);
    let fault = if !center.is_finite() {
        words!("{} must be finite", VCENTER)
    } else if options.is_logarithmic {
        words!("{} is for a linear scale, and not for {}", VCENTER, LOG)
    } else if !is_inside {
        words!("{} must lie inside the {}", VCENTER, RANGE)
    } else {
        return Ok(());
    };
    Err(Error::parameter(fault))
}

/// The numbers at the palette's ends, for numbers that run from `least` to `greatest`.
fn ends_of(least: f64, greatest: f64, options: &ReadOptions) -> [f64; 2] {
    let (low, high) = options.ends();
    let Some(center) = options.center else {
        return [low.unwrap_or(least), high.unwrap_or(greatest)];
    };
    let reach = match low.or(high) {
        Some(end) => (end - center).abs(),
        None if least == center && greatest == center => center.abs().max(1.0),
        None => (greatest - center).max(center - least),
    };
    [
        low.unwrap_or(center - reach),
        high.unwrap_or(center + reach),
    ]
}

/// The palette that is given, or else one that suits the scale.
fn palette_of(options: &ReadOptions) -> Palette {
    match (&options.palette, options.center) {
        (Some(palette), _) => palette.clone(),
        (None, Some(_)) => "coolwarm".parse().expect("it is built in"),
        (None, None) => options.usual_palette.clone(),
    }
}

/// A palette and the numbers at its two ends. Numbers are placed between those linearly,
/// logarithmically or by rank.
#[derive(Debug, Clone)]
pub struct Scale {
    pub palette: Palette,
    pub low: f64,
    pub high: f64,
    is_logarithmic: bool,
    /// `low` and `high` as they are used to place numbers: halved, or as logarithms.
    ends: (f64, f64),
    /// The number at the middle of the palette, if that may be nearer to one end.
    center: Option<f64>,
    /// The position of every number when the two ends are equal.
    lone_position: f64,
    /// The numbers in order, if they are a few whole ones that are spread evenly to tell them
    /// apart. It is empty otherwise, as when the user asks for them to be placed by size.
    ranks: Vec<f64>,
    /// How many different numbers there are.
    pub count: usize,
    /// Whether a list of the numbers explains the colours better than a bar does.
    pub is_of_kinds: bool,
}

impl Scale {
    /// Fits a scale to the numbers, or gives `None` if there is nothing for a palette to do.
    pub fn new(census: &Census, options: &ReadOptions, job: &Job) -> Result<Option<Self>> {
        let numbers = || census.numbers.iter().map(|it| it.0);
        let is_logarithmic = options.is_logarithmic;
        let is_few = census.count <= MOST_KINDS;
        if census.count == 0
            || is_few && !options.has_scale() && numbers().all(|it| it == 0.0 || it == 1.0)
        {
            return Ok(None);
        }
        let least = if is_logarithmic {
            census.least_positive
        } else {
            census.least
        };
        let greatest = census.greatest;
        let [from, to] = [census.least, greatest].map(|end| rounded(end, 6));
        if is_logarithmic && greatest <= 0.0 {
            return Err(Error::parameter(words!(
                "{} needs a number above 0, and the greatest is {to}",
                LOG
            )));
        }
        let [low, high] = ends_of(least, greatest, options);
        let is_empty = low > high || low == high && least < greatest;
        if let Some(range) = options.range_text().filter(|_| is_empty) {
            return Err(Error::parameter(words!(
                "{} {range} is empty, since the numbers run from {from} to {to}",
                RANGE
            )));
        }
        let is_of_kinds = is_few && numbers().all(|number| number.fract() == 0.0);
        let is_ranked = is_of_kinds && !options.is_measured() && !options.is_linear();
        let measure = |number: f64| {
            if is_logarithmic {
                number.ln()
            } else {
                number / 2.0
            }
        };
        let scale = Self {
            palette: palette_of(options),
            low,
            high,
            is_logarithmic,
            ends: (measure(low), measure(high)),
            center: options
                .center
                .filter(|_| options.ends().0.zip(options.ends().1).is_some()),
            // A scale that was asked for starts at its first colour, as in matplotlib. Otherwise a
            // lone number is ink.
            lone_position: if options.has_scale() { 0.0 } else { 1.0 },
            ranks: numbers().filter(|_| is_ranked).collect(),
            count: census.count,
            is_of_kinds,
        };
        if is_logarithmic && census.least <= 0.0 {
            job.note(words!(
                "{} has no place for numbers of 0 or less, so they take the palette's first \
                 colour",
                LOG
            ));
        }
        if least < greatest && (high <= least || low >= greatest) {
            job.note(words!(
                "the numbers run from {from} to {to}, all outside the {}",
                RANGE
            ));
        }
        if let Some(note) = scale.outlier_note(census, options) {
            job.note(note);
        }
        Ok(Some(scale))
    }

    fn outlier_note(&self, census: &Census, options: &ReadOptions) -> Option<Message> {
        let from = census.quantile(0.05)?;
        let to = census.quantile(0.95)?;
        let is_open = options.ends().0.zip(options.ends().1).is_none()
            && !self.is_logarithmic
            && self.ranks.is_empty();
        let is_sliver = self.low <= from
            && from < to
            && to <= self.high
            && self.position(to) - self.position(from) < 0.04;
        let digits = digits_between(from, to);
        let [from, to, low, high] =
            [from, to, self.low, self.high].map(|number| rounded(number, digits.max(4)));
        if !(is_open && is_sliver) {
            return None;
        }
        let note = words!(
            "outliers stretch the scale from {low} to {high}, so nine cells in ten look alike"
        )
        .remedy(words!("{} {from}:{to} spreads those", RANGE));
        let logarithm = (self.low >= 0.0).then(|| words!("{} may spread them", LOG));
        Some(note.remedies(logarithm))
    }

    /// The place of `number`, from 0 at the palette's first colour to 1 at its last.
    #[inline]
    pub fn position(&self, number: f64) -> f64 {
        let along =
            |measure: f64| ((measure - self.ends.0) / (self.ends.1 - self.ends.0)).clamp(0.0, 1.0);
        if let Some(center) = self.center {
            let end = if number < center { self.low } else { self.high };
            return (0.5 + 0.5 * (number - center) / (end - center).abs()).clamp(0.0, 1.0);
        }
        match self.ranks.len() {
            _ if self.ends.0 == self.ends.1 => self.lone_position,
            0 if self.is_logarithmic => along(number.max(0.0).ln()),
            0 => along(number / 2.0),
            count => {
                self.ranks.partition_point(|&other| other < number) as f64 / (count - 1) as f64
            }
        }
    }

    /// Fills `steps` with the palette's step for each of `numbers`. That of a NaN means nothing.
    pub fn find_steps(&self, numbers: &[f64], steps: &mut [u16]) {
        let (start, end) = self.ends;
        let is_linear = self.center.is_none() && self.ranks.is_empty() && !self.is_logarithmic;
        let pairs = steps.iter_mut().zip(numbers);
        match self.palette.equal_step_count() {
            // This is the usual case, written so that the compiler takes several numbers at a time.
            Some(count) if is_linear && start < end => {
                for (step, number) in pairs {
                    let position = (number / 2.0 - start) / (end - start);
                    *step = whole_part(position * count as f64, (count - 1) as f64);
                }
            }
            _ => {
                for (step, &number) in pairs {
                    *step = self.palette.step_at(self.position(number)) as u16;
                }
            }
        }
    }

    pub fn color(&self, number: f64) -> Color {
        let extremes = self.palette.extremes;
        let under = extremes.under.filter(|_| number < self.low);
        let over = extremes.over.filter(|_| number > self.high);
        under
            .or(over)
            .unwrap_or_else(|| self.palette.at(self.position(number)))
    }

    pub fn bar(&self, shades: usize) -> Bar {
        let Self {
            low,
            high,
            is_logarithmic,
            ..
        } = *self;
        let mut colors = if low < high {
            self.palette.shades(shades)
        } else {
            vec![self.color(low)]
        };
        if self.center.is_some() {
            // The bar's numbers stay evenly spaced, so its colours are squeezed on one side.
            let count = colors.len();
            let color_at = |stripe: usize| {
                let number = low + (high - low) * (stripe as f64 + 0.5) / count as f64;
                colors[(self.position(number) * (count - 1) as f64).round() as usize]
            };
            colors = (0..count).map(color_at).collect();
        }
        Bar {
            colors,
            low,
            high,
            is_logarithmic,
            unit: None,
        }
    }
}

/// `number.clamp(0.0, most) as u16`, in steps that a processor can take for several numbers at once.
#[inline]
fn whole_part(number: f64, most: f64) -> u16 {
    /// A float so large has no fraction, so a sum with it is rounded, and ends in that integer.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    let number = if number > 0.0 { number } else { 0.0 };
    let number = if number < most { number } else { most };
    let sum = number + ROUNDER;
    let is_rounded_up = sum - ROUNDER > number;
    (sum.to_bits() - u64::from(is_rounded_up)) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_whole_part_is_that_of_a_cast() {
        let near_wholes = (-2..300).map(f64::from);
        let numbers = near_wholes.flat_map(|it| [it.next_down(), it, it.next_up(), it + 0.5]);
        for number in numbers.chain([f64::NEG_INFINITY, f64::INFINITY]) {
            assert_eq!(
                whole_part(number, 255.0),
                number.clamp(0.0, 255.0) as u16,
                "{number}"
            );
        }
    }
}
