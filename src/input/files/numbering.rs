//! Sorts files by the numbers in their names, and warns of numbers that are missing or could be
//! read in another way.

use std::path::{Path, PathBuf};

use crate::input::notation::{NamePart, Notation};
use crate::model::{Message, grouped, words};
use crate::settings::NO_SORT;

/// Orders names as people do, so that `frame-2` comes before `frame-10`.
pub fn sort(paths: &mut [PathBuf]) {
    let notation = Notation::of(paths);
    paths.sort_by(|one, other| {
        notation
            .parts(one)
            .cmp(notation.parts(other))
            .then_with(|| one.cmp(other))
    });
}

/// A note if signs, fractions or exponents decided the order of sorted `paths`, since the names may
/// not have meant them.
pub fn doubt(paths: &[PathBuf]) -> Option<Message> {
    let plain = Notation::default();
    let pair = paths
        .windows(2)
        .find(|pair| plain.parts(&pair[0]).gt(plain.parts(&pair[1])))?;
    Some(
        words!(
            "the names seem to hold signs, fractions or exponents, so {} comes before {}",
            pair[0].display(),
            pair[1].display()
        )
        .remedy(words!("{} keeps the order given", NO_SORT)),
    )
}

/// The numbers at the one place where two names differ, if they differ in nothing else.
fn differing_numbers<'a>(
    notation: &'a Notation,
    one: &'a Path,
    other: &'a Path,
) -> Option<(NamePart<'a>, NamePart<'a>)> {
    let mut differences = notation
        .parts(one)
        .zip(notation.parts(other))
        .filter(|(one, other)| one != other);
    let pair = differences
        .next()
        .filter(|(one, other)| one.is_number() && other.is_number())?;
    (differences.next().is_none() && notation.parts(one).count() == notation.parts(other).count())
        .then_some(pair)
}

/// The first two neighbours that are named alike and whose numbers fall.
pub fn first_out_of_order(paths: &[PathBuf]) -> Option<&[PathBuf]> {
    let notation = Notation::of(paths);
    paths.windows(2).find(|pair| {
        differing_numbers(&notation, &pair[0], &pair[1]).is_some_and(|(one, next)| one > next)
    })
}

/// A note on the whole numbers that sorted `paths` leave out. Numbers that all rise by ten, say,
/// leave out none.
pub fn gaps(paths: &[PathBuf]) -> Option<String> {
    let notation = Notation::of(paths);
    let rise = |pair: &[PathBuf]| {
        let (one, next) = differing_numbers(&notation, &pair[0], &pair[1])?;
        u64::try_from(next.whole()?.checked_sub(one.whole()?)?).ok()
    };
    let rises = || {
        paths
            .windows(2)
            .filter_map(|pair| Some((pair, rise(pair)?)))
    };
    let stride = rises().fold(0, |stride, (_, rise)| num_integer::gcd(stride, rise));
    let (pair, _) = rises().find(|&(_, rise)| rise > stride)?;
    let missing = rises().fold(0u64, |missing, (_, rise)| {
        missing.saturating_add(rise / stride - 1)
    });
    Some(format!(
        "the numbering has gaps: {} missing in all, the first between {} and {}",
        grouped(missing),
        pair[0].display(),
        pair[1].display()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(names: &str) -> Vec<PathBuf> {
        names.split(' ').map(PathBuf::from).collect()
    }

    #[test]
    fn names_sort_by_their_numbers() {
        for names in [
            "a/9.png a/10.png b2/f-0 b10/f-0 F-1 f-2 f-003 f-10 f-99999999999999999999999 g",
            "t0.png t0.05.png t0.25.png t0.5.png t1.0.png t1.125.png t10.png",
            "run1.2.png run1.9.png run1.10.png run1.11.png run2.1.png",
            "sim1.0 sim1.4 sim1.8 sim1.12 sim1.16",
            "t1.0 t1.25 t1.5 t1.75",
            "v1.2.3/t0.0 v1.2.3/t0.25 v1.2.3/t0.5",
            "z-2 z-1 z+0 z+1",
            "2024.1.9 2024.1.15 2024.2.1",
            "z=-10 z=-2 z=-1.5 z=-1",
            "z_-2 z_-1 z_1 z_2",
            "image.png image(1).png image(2).png image(10).png",
            "t_0.png t_1e-05.png t_1.5e-05.png t_2.25e-05.png t_5e-05.png t_0.0001.png \
             t_0.00015.png t_1.0.png t_1e+16.png",
            "t0.000e+00 t5.000e-01 t1.000e+00 t1.250e+00 t9.000E+00 t1.000e+01",
            "x=-1e-03 x=-2e-05 x=0 x=1e-100 x=1e-05",
            "N_500 N_1e3 N_5e3 N_1e4",
            "s1e2 s1e10 s2e1",
            "1_3e5f 1_4e1a 2_0e9b",
            "a.png a-1.png a-2.png a1.png",
        ] {
            let mut shuffled = paths(names);
            fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
            sort(&mut shuffled);
            assert_eq!(shuffled, paths(names));
            assert_eq!(first_out_of_order(&shuffled), None);
        }
    }

    #[test]
    fn an_order_that_rests_on_a_guess_is_noted() {
        assert!(
            doubt(&paths("f-2 f-1 f0"))
                .unwrap()
                .to_string()
                .contains("f-2 comes before f-1")
        );
        assert_eq!(doubt(&paths("f-0 f-1 f-2 t0.1 t0.2")), None);
    }

    #[test]
    fn only_uneven_steps_are_gaps() {
        assert_eq!(gaps(&paths("f-8.png f-9.png f-10.png title.png")), None);
        assert_eq!(gaps(&paths("f0 f10 f20")), None);
        assert_eq!(gaps(&paths("t0.0 t0.25 t0.5 t0.75 t1.0")), None);
        assert_eq!(gaps(&paths("n_1e3 n_1e4 n_1e5")), None);
        assert!(
            gaps(&paths("a1.001 a1.002 a1.005"))
                .unwrap()
                .contains("2 missing")
        );
        assert!(gaps(&paths("z=-3 z=-1 z=0")).unwrap().contains("1 missing"));
        let note = gaps(&paths("f0 f10 f40 f50 f70")).unwrap();
        assert!(
            note.ends_with("3 missing in all, the first between f10 and f40"),
            "{note}"
        );
    }
}
