//! Birth and survival rules, in the spellings that pattern files use. Other families of rule are refused by name.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::model::setting::{DIMS, RULE};
use crate::model::{Error, Result, excerpt, grouped};

/// The largest count that a rule may name, and the longest side of a bounded grid.
const LARGEST: u32 = 1_000_000_000;

const NAMED: [(&str, &str); 6] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conway'slife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("day&night", "b3678/s34678"),
];

/// Numbers of live neighbours.
pub type Counts = Vec<RangeInclusive<u32>>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    pub birth: Counts,
    pub survival: Counts,
    pub grid: Option<BoundedGrid>,
}

/// Golly's `:T30,20` and `:P30,20`. A side of 0 is endless.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BoundedGrid {
    pub sides: [i64; 2],
    pub wraps: bool,
}

impl Default for Rule {
    fn default() -> Self {
        Self { birth: vec![3..=3], survival: vec![2..=3], grid: None }
    }
}

impl Rule {
    /// The largest total that can leave a cell alive, where a cell counts among its own neighbours.
    pub fn cap(&self) -> u32 {
        let ends = self.birth.iter().map(|counts| *counts.end());
        ends.chain(self.survival.iter().map(|counts| counts.end() + 1)).max().unwrap_or(0)
    }

    pub fn lives(&self, alive: bool, neighbours: u32) -> bool {
        if alive { &self.survival } else { &self.birth }.iter().any(|counts| counts.contains(&neighbours))
    }

    /// Fails if the rule makes no sense in `dims` dimensions.
    pub fn check(&self, dims: usize) -> Result<()> {
        let neighbours = 3u32.saturating_pow(dims as u32) - 1;
        match self.birth.iter().chain(&self.survival).map(|counts| *counts.end()).max() {
            Some(count) if count > neighbours => Err(Error::parameter(format!(
                "the rule counts {count} neighbours, but in {dims} dimensions a cell has {neighbours}; \
                 change {RULE} or {DIMS}"
            ))),
            _ if self.grid.is_some() && dims > 2 => Err(Error::parameter(format!(
                "a bounded grid (:T or :P in the rule) needs 2 dimensions, not {dims}; give {DIMS} 2, or another {RULE}"
            ))),
            _ => Ok(()),
        }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let folded = text.split_whitespace().collect::<String>().to_lowercase();
        read(&folded).map_err(|fault| Error::parameter(format!("the rule {} {fault}", excerpt(text.trim()))))
    }
}

/// A fault is the end of a sentence that starts with the rule.
type Reading<T> = std::result::Result<T, String>;

fn unsupported(family: &str) -> String {
    format!("is {family}, which is not supported; use a birth and survival rule such as B3/S23")
}

fn malformed() -> String {
    "is malformed; write it as B3/S23, or with counts above 9 as B5..7/S6,12".into()
}

fn read(text: &str) -> Reading<Rule> {
    let (body, grid) = text.split_once(':').map_or((text, None), |(body, grid)| (body, Some(grid)));
    let body = NAMED.iter().find(|(name, _)| *name == body).map_or(body, |(_, rule)| rule);
    if let Some(family) = other_family(body) {
        return Err(unsupported(family));
    }
    let (birth, survival) = match body.trim_start_matches("life").as_bytes() {
        // Bays's notation: the least and most to survive, then the least and most to be born.
        digits @ [a, b, c, d] if digits.iter().all(u8::is_ascii_digit) && a <= b && c <= d => {
            let range = |least: &u8, most: &u8| vec![u32::from(least - b'0')..=u32::from(most - b'0')];
            (range(c, d), range(a, b))
        }
        _ => {
            let (birth, survival) = halves(body).ok_or_else(malformed)?;
            (counts(birth, survival)?, counts(survival, birth)?)
        }
    };
    if birth.iter().any(|counts| counts.contains(&0)) {
        return Err("has B0, which would fill the endless grid and is not supported; \
                    a count above 9 needs a comma or a range, as in B10,/S9..12"
            .into());
    }
    Ok(Rule { birth, survival, grid: grid.map(bounded_grid).transpose()?.flatten() })
}

fn other_family(body: &str) -> Option<&'static str> {
    let made_of = |text: &str, letters: &str| text.chars().all(|c| !c.is_alphabetic() || letters.contains(c));
    let numbered =
        |text: &str, letter| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let counted = body.contains(char::is_numeric) && body.starts_with(|c: char| c.is_numeric() || "bs/".contains(c));
    Some(match body {
        _ if numbered(body, 'r') && body.contains(",c") => "a Larger than Life rule",
        _ if made_of(body, "bscg") && (body.matches('/').count() == 2 || numbered(body, 'g')) => "a Generations rule",
        _ if made_of(body, "bs") => return None,
        _ if body.starts_with("life") && made_of(&body[4..], "") => return None,
        _ if body.starts_with("map") => "a non-totalistic MAP rule",
        _ if numbered(body, 'w') && made_of(body, "w") => "a one-dimensional Wolfram rule",
        _ if counted && body.ends_with('h') => "a hexagonal rule",
        _ if counted && body.ends_with('v') => "a von Neumann rule",
        _ if counted && made_of(body, "bscekainyqjrtwz") => "a non-totalistic rule",
        _ if counted && body.contains('/') => return None,
        _ => "a rule table or an unknown name",
    })
}

/// The birth half and the survival half.
fn halves(body: &str) -> Option<(&str, &str)> {
    let (first, second) = match body.split_once(['/', '_']) {
        Some(halves) => halves,
        None if body.starts_with(['b', 's']) => {
            body.split_at(body[1..].find(['b', 's']).map_or(body.len(), |at| at + 1))
        }
        None => return None,
    };
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    Some((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

/// Reads one half. The `other` half shows whether its writer had counts above 9 in mind.
fn counts(half: &str, other: &str) -> Reading<Counts> {
    let is_list = |half: &str| half.contains([',', '.', '-']);
    let mut counts = Counts::new();
    if is_list(half) {
        for item in half.strip_suffix(',').unwrap_or(half).split(',') {
            let (least, most) = item.split_once("..").or_else(|| item.split_once('-')).unwrap_or((item, item));
            counts.push(Some(number(least)?..=number(most)?).filter(|range| !range.is_empty()).ok_or_else(malformed)?);
        }
    } else {
        for digit in half.chars() {
            counts.push(digit.to_digit(10).map(|count| count..=count).ok_or_else(malformed)?);
        }
        let repeats = (1..counts.len()).any(|index| counts[..index].contains(&counts[index]));
        let large = is_list(other) && other.split([',', '.', '-']).any(|count| count.len() > 1);
        if repeats || (large && half.len() == 2) {
            return Err(format!("is ambiguous at {half}; put commas between counts, or after a lone one: `{half},`"));
        }
    }
    counts.sort_by_key(|range| *range.start());
    counts.dedup_by(|later, kept| {
        let joins = *later.start() <= kept.end() + 1;
        if joins {
            *kept = *kept.start()..=*kept.end().max(later.end());
        }
        joins
    });
    Ok(counts)
}

fn number(digits: &str) -> Reading<u32> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(malformed());
    }
    let number = digits.parse().ok().filter(|&number| number <= LARGEST);
    number.ok_or_else(|| format!("holds a number past the limit of {}", grouped(LARGEST)))
}

fn bounded_grid(text: &str) -> Reading<Option<BoundedGrid>> {
    let refuse = |shape: &str| Err(format!("asks for {shape}, which is not supported; use :T30,20 or :P30,20"));
    let wraps = match text.chars().next() {
        Some('t') if text.contains(['+', '-']) => return refuse("a shifted torus"),
        Some('t') => true,
        Some('p') => false,
        Some('k') => return refuse("a Klein bottle"),
        Some('c') => return refuse("a cross-surface"),
        Some('s') => return refuse("a sphere"),
        _ => return refuse("an unknown kind of grid"),
    };
    let (width, height) = text[1..].split_once(',').unwrap_or((&text[1..], &text[1..]));
    let sides = [number(width)?, number(height)?].map(i64::from);
    Ok((sides != [0, 0]).then_some(BoundedGrid { sides, wraps }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rule(text: &str) -> Rule {
        text.parse().unwrap()
    }

    #[test]
    fn every_spelling_gives_the_same_rule() {
        for text in ["B3/S23", "b3s23", "S23/B3", "s23b3", "23/3", "Life", " B3 / S32 ", "B3/S2..3", "B3/23", "2333"] {
            assert_eq!(rule(text), Rule::default(), "{text}");
        }
        for (one, other) in [("B2/S", "/2"), ("B2", "Seeds"), ("4555", "B5/S45"), ("Life 5766", "B6/S5-7")] {
            assert_eq!(rule(one), rule(other), "{one}");
        }
        assert_eq!(rule("B5..7/S6,12"), Rule { birth: vec![5..=7], survival: vec![6..=6, 12..=12], grid: None });
        assert_eq!(rule("B12,/S").birth, [12..=12]);
        assert_eq!(rule("Life:T30,20").grid, Some(BoundedGrid { sides: [30, 20], wraps: true }));
        assert_eq!(rule("B3/S23:p7").grid, Some(BoundedGrid { sides: [7, 7], wraps: false }));
    }

    #[test]
    fn other_rules_are_refused_by_name() {
        for (text, name) in [
            ("B03/S23", "B0"),
            ("345/3/6", "Generations"),
            ("B2/S/C3", "Generations"),
            ("B2-a/S12", "non-totalistic"),
            ("B2/S34H", "hexagonal"),
            ("B2/S013V", "von Neumann"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("LifeHistory", "`LifeHistory` is a rule table"),
            ("W110", "Wolfram"),
            ("B3/S23:K40*,20", "Klein"),
            ("B3/S23:T30+7,20", "shifted"),
            ("B13,14/S13", "ambiguous"),
            ("B11/S2", "ambiguous"),
            ("B3/S99999999999,", "limit"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(name), "{message}");
        }
        for text in ["", "3", "B3/B2", "S2/S3", "B3/S2x", "B7..5/S", "B3,,4/S", "é", "bé/s", "B3/S23:", "B3/S23:T"] {
            assert!(text.parse::<Rule>().is_err(), "{text}");
        }
    }
}
