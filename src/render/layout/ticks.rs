//! Round numbers to mark along a colour bar.

use crate::model::{Bar, grouped, rounded};

/// No bar has more.
pub const MOST_TICKS: usize = 7;

/// Each tick's place, from 0 at the low end to 1 at the high, and its text.
pub fn ticks(bar: &Bar) -> Vec<(f64, String)> {
    let Bar {
        low,
        high,
        is_logarithmic,
        ..
    } = *bar;
    if low >= high {
        return vec![(0.5, label(high, 6, high.abs() >= 1e4))];
    }
    let along = |number: f64| {
        if is_logarithmic {
            number.ln()
        } else {
            number / 2.0
        }
    };
    let place = |number: f64| (along(number) - along(low)) / (along(high) - along(low));
    let is_on_bar = |number: &f64| (-1e-9..=1.0 + 1e-9).contains(&place(*number));
    let fitting = |numbers: Vec<f64>| {
        Some(numbers.into_iter().filter(is_on_bar).collect::<Vec<_>>())
            .filter(|it| it.len() <= MOST_TICKS)
    };
    let by_ratio = is_logarithmic
        .then(|| powers(low, high).find_map(fitting))
        .flatten()
        .filter(|it| it.len() > 2);
    let finest = if bar.unit.is_some() { 1.0 } else { 0.0 };
    let numbers = by_ratio
        .or_else(|| multiples(low, high, finest).find_map(fitting))
        .unwrap_or(vec![low, high]);
    let is_grouped = numbers.iter().any(|number| number.abs() >= 1e4);
    numbers
        .into_iter()
        .map(|number| (place(number).clamp(0.0, 1.0), label(number, 14, is_grouped)))
        .collect()
}

/// Ever sparser multiples of 1, 2 or 5 times a power of ten.
fn multiples(low: f64, high: f64, finest: f64) -> impl Iterator<Item = Vec<f64>> {
    let decade = 10f64
        .powf((high / 20.0 - low / 20.0).log10().floor())
        .max(finest);
    let steps = [1.0, 2.0, 5.0, 10.0, 20.0]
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
        ticks(&bar)
            .into_iter()
            .map(|(_, text)| text)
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
    fn any_range_gets_a_few_ticks_at_their_true_places() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let size = 10f64.powi(random.i32(-200..200));
            let (low, width) = (
                (random.f64() - 0.5) * size,
                10f64.powf(-6.0 * random.f64()) * size,
            );
            let ticks = ticks(&bar(low, low + width, false));
            assert!((2..=MOST_TICKS).contains(&ticks.len()), "{low} {width}");
            for (place, text) in ticks {
                let shown: f64 = text.replace(',', "").parse().unwrap();
                assert!(
                    ((shown - low) / width - place).abs() < 1e-6,
                    "{low} {width} {text}"
                );
            }
        }
    }
}
