//! The numbers in files' names: the order that they give, and the gaps that they leave.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use crate::model::grouped;

/// Runs of digits, and single other bytes.
fn pieces(path: &Path) -> impl Iterator<Item = &[u8]> {
    path.as_os_str().as_encoded_bytes().chunk_by(|one, other| one.is_ascii_digit() && other.is_ascii_digit())
}

fn is_number(piece: &[u8]) -> bool {
    piece[0].is_ascii_digit()
}

/// Orders names as people do, so that `frame-2` comes before `frame-10`.
pub fn compare(one: &Path, other: &Path) -> Ordering {
    fn key(piece: &[u8]) -> (u8, usize, &[u8]) {
        let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
        if is_number(piece) { (b'0', digits.len(), digits) } else { (piece[0].to_ascii_lowercase(), 0, &[]) }
    }
    pieces(one).map(key).cmp(pieces(other).map(key)).then_with(|| one.cmp(other))
}

/// The numbers at the one place where two names differ, if they differ in nothing else.
fn differing_numbers(one: &Path, other: &Path) -> Option<(u64, u64)> {
    let mut differences = pieces(one).zip(pieces(other)).filter(|(one, other)| one != other);
    let pair =
        differences.next().filter(|_| differences.next().is_none() && pieces(one).count() == pieces(other).count())?;
    let number = |piece: &[u8]| str::from_utf8(piece).ok()?.parse().ok();
    number(pair.0).zip(number(pair.1))
}

/// The first two neighbours that are named alike and whose numbers fall.
pub fn first_out_of_order(paths: &[PathBuf]) -> Option<&[PathBuf]> {
    paths.windows(2).find(|pair| differing_numbers(&pair[0], &pair[1]).is_some_and(|(one, next)| one > next))
}

/// A note on the numbers that sorted `paths` leave out. Numbers that all rise by ten, say, leave out none.
pub fn gaps(paths: &[PathBuf]) -> Option<String> {
    let rises = || {
        let numbered = paths.windows(2).filter_map(|pair| Some((pair, differing_numbers(&pair[0], &pair[1])?)));
        numbered.filter(|(_, (one, next))| one < next).map(|(pair, (one, next))| (pair, next - one))
    };
    let stride = rises().fold(0, |stride, (_, rise)| num_integer::gcd(stride, rise));
    let (pair, _) = rises().find(|&(_, rise)| rise > stride)?;
    let missing = rises().fold(0u64, |missing, (_, rise)| missing.saturating_add(rise / stride - 1));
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
        let sorted = paths("a/9.png a/10.png b2/f-0 b10/f-0 F-1 f-2 f-003 f-10 f-99999999999999999999999 g");
        let mut shuffled = sorted.clone();
        fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
        shuffled.sort_by(|one, other| compare(one, other));
        assert_eq!(shuffled, sorted);
    }

    #[test]
    fn only_uneven_steps_are_gaps() {
        assert_eq!(gaps(&paths("f-8.png f-9.png f-10.png title.png")), None);
        assert_eq!(gaps(&paths("f0 f10 f20")), None);
        let note = gaps(&paths("f0 f10 f40 f50 f70")).unwrap();
        assert!(note.ends_with("3 missing in all, the first between f10 and f40"), "{note}");
    }
}
