//! Round numbers to mark along a colour bar or an axis.

use crate::model::{Bar, Position, Span, grouped, rounded};

/// No bar or axis has more.
pub const MOST_TICKS: usize = 7;

#[derive(Debug, Clone)]
pub struct Tick {
    /// Its place, from 0 at the start to 1 at the end.
    pub share: f64,
    pub text: String,
}

/// The numbers along a bar or an axis, which may rise or fall.
#[derive(Debug, Clone, Copy)]
pub struct Numbers {
    start: f64,
    end: f64,
    is_logarithmic: bool,
    /// Whether only whole numbers are marked.
    are_whole: bool,
    /// This is added to each, so that cells far out are numbered more exactly than a float can.
    base: i128,
}

/// Up to `most` ticks along `bar`, from its low end.
pub fn ticks(bar: &Bar, most: usize) -> Vec<Tick> {
    let numbers = Numbers {
        is_logarithmic: bar.is_logarithmic,
        are_whole: bar.unit.is_some(),
        ..Numbers::between(bar.low, bar.high.max(bar.low))
    };
    numbers.ticks(most)
}

impl Numbers {
    pub fn between(start: f64, end: f64) -> Self {
        Self {
            start,
            end,
            is_logarithmic: false,
            are_whole: false,
            base: 0,
        }
    }

    /// The cells of `span`, each of which has its number at its middle.
    pub fn of_cells(span: Span) -> Self {
        let length = span.length.to_f64();
        let mut base = 0;
        if span.start.to_f64().abs() > 1e6 * length.max(1.0) {
            // Every round step divides this, so ticks that are round from it are round.
            let round = 10i128.pow(length.max(1.0).log10() as u32 + 2);
            base = span.start.cell - span.start.cell.rem_euclid(round);
        }
        let start = (span.start - Position::whole(base)).to_f64() - 0.5;
        Self {
            base,
            ..Self::between(start, start + length).whole()
        }
    }

    pub fn whole(self) -> Self {
        Self {
            are_whole: true,
            ..self
        }
    }

    pub fn reversed(self) -> Self {
        Self {
            start: self.end,
            end: self.start,
            ..self
        }
    }

    /// The place of `number`, from 0 at the start to 1 at the end.
    pub fn share_of(self, number: f64) -> f64 {
        // Halves cannot overflow when they are subtracted.
        let along = |number: f64| match self.is_logarithmic {
            true => number.ln(),
            false => number / 2.0,
        };
        (along(number) - along(self.start)) / (along(self.end) - along(self.start))
    }

    /// Up to `most` ticks, from the start. There are more only where fewer would leave just one.
    pub fn ticks(self, most: usize) -> Vec<Tick> {
        let low = self.start.min(self.end);
        let high = self.start.max(self.end);
        if low == high {
            let text = label(high, 6, high.abs() >= 1e4);
            return vec![Tick { share: 0.5, text }];
        }
        let is_shown = |number: &f64| (-1e-9..=1.0 + 1e-9).contains(&self.share_of(*number));
        let shown = |numbers: Vec<f64>| numbers.into_iter().filter(is_shown).collect::<Vec<_>>();
        let mut by_ratio = None;
        if self.is_logarithmic {
            let fitting = powers(low, high).map(shown).find(|it| it.len() <= most);
            by_ratio = fitting.filter(|it| it.len() > 2);
        }
        let finest = if self.are_whole { 1.0 } else { 0.0 };
        let mut numbers = by_ratio
            .or_else(|| densest_within(multiples(low, high, finest).map(shown), most))
            .unwrap_or(vec![low, high]);
        if self.start > self.end {
            numbers.reverse();
        }
        let is_grouped = numbers.iter().any(|number| number.abs() >= 1e4);
        let tick = |number: f64| Tick {
            share: self.share_of(number).clamp(0.0, 1.0),
            text: match self.base {
                0 => label(number, 14, is_grouped),
                base => grouped(base + number as i128),
            },
        };
        numbers.into_iter().map(tick).collect()
    }
}

/// The first of ever sparser `choices` that has at most `most` numbers, but the one before if that
/// leaves fewer than two.
fn densest_within(choices: impl Iterator<Item = Vec<f64>>, most: usize) -> Option<Vec<f64>> {
    let mut denser = None;
    for numbers in choices {
        if numbers.len() < 2 {
            return denser.or(Some(numbers));
        }
        if numbers.len() <= most {
            return Some(numbers);
        }
        denser = Some(numbers).filter(|it| it.len() <= MOST_TICKS);
    }
    denser
}

/// Ever sparser multiples of 1, 2 or 5 times a power of ten.
fn multiples(low: f64, high: f64, finest: f64) -> impl Iterator<Item = Vec<f64>> {
    let decade = 10f64
        .powf((high / 20.0 - low / 20.0).log10().floor())
        .max(finest);
    let steps = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0]
        .map(|times| times * decade)
        .into_iter()
        .filter(|step| step.is_normal());
    // A few more than fit show that a step is too fine.
    steps.map(move |step| {
        (0..MOST_TICKS + 3)
            .map(|count| ((low / step).floor() + count as f64) * step)
            .collect()
    })
}

/// 1, 2 and 5 in each decade, and then ever sparser powers of ten.
fn powers(low: f64, high: f64) -> impl Iterator<Item = Vec<f64>> {
    let exponents = move || low.log10().floor() as i32..=high.log10().ceil() as i32;
    let fine = exponents()
        .flat_map(|exponent| [1.0, 2.0, 5.0].map(|times| times * 10f64.powi(exponent)))
        .collect();
    let every = move |stride| {
        exponents()
            .filter(|it| it % stride == 0)
            .map(|it| 10f64.powi(it))
            .collect()
    };
    std::iter::once(fine).chain([1, 2, 3, 5, 10, 20, 50, 100].into_iter().map(every))
}

fn label(number: f64, digits: usize, is_grouped: bool) -> String {
    let text = rounded(number, digits);
    if is_grouped && !text.contains(['.', 'e']) {
        grouped(text)
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bar(low: f64, high: f64, is_logarithmic: bool) -> Bar {
        Bar {
            colors: Vec::new(),
            low,
            high,
            is_logarithmic,
            unit: None,
        }
    }

    fn texts(bar: Bar) -> String {
        ticks(&bar, MOST_TICKS)
            .into_iter()
            .map(|tick| tick.text)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(texts(bar(0.0, 1.0, false)), "0 0.2 0.4 0.6 0.8 1");
        assert_eq!(
            texts(bar(-0.33, 0.31, false)),
            "-0.3 -0.2 -0.1 0 0.1 0.2 0.3"
        );
        assert_eq!(
            texts(bar(3.0, 41_000.0, false)),
            "10,000 20,000 30,000 40,000"
        );
        assert_eq!(
            texts(bar(-1e4, 11_000.0, false)),
            "-10,000 -5,000 0 5,000 10,000"
        );
        assert_eq!(texts(bar(0.0, 183.0, false)), "0 50 100 150");
        assert_eq!(texts(bar(1e-3, 20.0, true)), "0.001 0.01 0.1 1 10");
        assert_eq!(texts(bar(1.0, 30.0, true)), "1 2 5 10 20");
        assert_eq!(texts(bar(90.0, 130.0, true)), "90 100 110 120 130");
        assert_eq!(
            texts(Bar {
                unit: Some("steps"),
                ..bar(0.0, 2.0, false)
            }),
            "0 1 2"
        );
    }

    #[test]
    fn cells_far_out_have_exact_numbers() {
        let far = 10i128.pow(24);
        let ticks = Numbers::of_cells(Span::whole(far - 5, 20)).ticks(2);
        assert_eq!(ticks[0].text, grouped(far));
        assert_eq!(ticks[1].text, grouped(far + 10));
        assert!((ticks[0].share - 5.5 / 20.0).abs() < 1e-9);
    }

    #[test]
    fn any_range_gets_a_few_ticks_at_their_true_places() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let size = 10f64.powi(random.i32(-200..200));
            let (low, width) = (
                (random.f64() - 0.5) * size,
                10f64.powf(-6.0 * random.f64()) * size,
            );
            let ticks = ticks(&bar(low, low + width, false), MOST_TICKS);
            assert!((2..=MOST_TICKS).contains(&ticks.len()), "{low} {width}");
            for Tick { share, text } in ticks {
                let shown: f64 = text.replace(',', "").parse().unwrap();
                assert!(
                    ((shown - low) / width - share).abs() < 1e-6,
                    "{low} {width} {text}"
                );
            }
        }
    }
}
