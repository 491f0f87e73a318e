//! Rules in the spellings that pattern files use. Other families of rule are refused by name.

use std::str::FromStr;

use super::arrangements::{HEXAGONAL, LETTERS, VON_NEUMANN};
use super::{BoundedGrid, Counts, Reading, Rule, States, Table, digits, malformed, number};
use crate::model::{Error, Result, excerpt};

const NAMED: [(&str, &str); 10] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("day&night", "b3678/s34678"),
    ("briansbrain", "/2/3"),
    ("brians-brain", "/2/3"),
    ("starwars", "345/2/4"),
    ("star-wars", "345/2/4"),
];

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let joined = text.split_whitespace().collect::<String>();
        read(&joined)
            .map_err(|fault| Error::parameter(format!("the rule {} {fault}", excerpt(text.trim()))))
    }
}

fn read(text: &str) -> Reading<Rule> {
    let (body, grid) = text
        .split_once(':')
        .map_or((text, None), |(body, grid)| (body, Some(grid)));
    let rule = match without_history(body) {
        Some(base) => with_history(of_body(base)?)?,
        None => of_body(body)?,
    };
    if rule.table().0[0] {
        let hint = "; a count above 9 needs a comma or a range, as in B10,/S9..12";
        let hint = if rule.arrangements.is_none() {
            hint
        } else {
            ""
        };
        return Err(format!(
            "has B0, which would fill the endless grid and is not supported{hint}"
        ));
    }
    Ok(Rule {
        grid: grid
            .map(|grid| BoundedGrid::read(&grid.to_lowercase()))
            .transpose()?
            .flatten(),
        ..rule
    })
}

/// A rule without its grid.
fn of_body(body: &str) -> Reading<Rule> {
    let folded = body.to_lowercase().replace(['\'', '’'], "");
    match NAMED
        .iter()
        .find(|(name, _)| *name == folded)
        .map_or(&folded[..], |(_, rule)| rule)
    {
        "wireworld" => {
            let firing = Rule::counting(vec![1..=2], Counts::new());
            Ok(Rule {
                states: States::WireWorld,
                name: "WireWorld".into(),
                ..firing
            })
        }
        _ if body
            .get(..3)
            .is_some_and(|start| start.eq_ignore_ascii_case("map")) =>
        {
            mapped(&body[3..])
        }
        other => spelt(other),
    }
}

/// `B36/S23` of `B36/S23History`.
fn without_history(body: &str) -> Option<&str> {
    const SUFFIX: &str = "history";
    let (base, suffix) = body.split_at_checked(body.len().checked_sub(SUFFIX.len())?)?;
    suffix.eq_ignore_ascii_case(SUFFIX).then_some(base)
}

fn with_history(base: Rule) -> Reading<Rule> {
    if base.states != States::Two {
        return Err(
            "is not supported: History follows only a rule of two states, as in B36/S23History"
                .into(),
        );
    }
    // Older versions of Golly know Conway's by this name alone.
    let name = if base.is_conways() {
        "LifeHistory".into()
    } else {
        format!("{}History", base.name)
    };
    Ok(Rule {
        states: States::History,
        name,
        ..base
    })
}

fn arranged(table: Table, states: States, name: String) -> Rule {
    Rule {
        arrangements: Some(table),
        states,
        name,
        ..Rule::counting(Counts::new(), Counts::new())
    }
}

/// What follows `MAP`. A slash may be part of the base64, or come before a number of states.
fn mapped(text: &str) -> Reading<Rule> {
    let table = |code: &str| Table::of_map(code.trim_end_matches('='));
    let ((table, neighbours), states) = match (table(text), text.rsplit_once('/')) {
        (Err(_), Some((code, states))) => (table(code)?, generations(states)?),
        (table, _) => (table?, States::Two),
    };
    Ok(Rule {
        neighbours,
        ..arranged(table, states, format!("MAP{text}"))
    })
}

fn generations(count: &str) -> Reading<States> {
    match number(count.trim_start_matches(['c', 'g']))? {
        2 => Ok(States::Two),
        count @ 3..=256 => Ok(States::Generations(count as u16)),
        count => Err(format!(
            "asks for {count} states, but a Generations rule has from 2 to 256"
        )),
    }
}

fn spelt(body: &str) -> Reading<Rule> {
    let unsupported =
        |family| format!("is {family}, which is not supported; use a rule such as B3/S23");
    let after = |letter: char| {
        body.strip_prefix(letter)
            .filter(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
    };
    if let Some(number) = after('w').and_then(|digits| digits.parse().ok()) {
        return Ok(arranged(
            Table::of_wolfram(number),
            States::Two,
            format!("W{number}"),
        ));
    } else if after('r').is_some() && body.contains(",c") {
        return Err(unsupported("a Larger than Life rule"));
    } else if let digits @ [a, b, c, d] = body.trim_start_matches("life").as_bytes()
        && digits.iter().all(u8::is_ascii_digit)
        && a <= b
        && c <= d
    {
        // Bays's notation: the least and most to survive, then the least and most to be born.
        let range = |least: &u8, most: &u8| vec![u32::from(least - b'0')..=u32::from(most - b'0')];
        return Ok(Rule::counting(range(c, d), range(a, b)));
    }
    let first_word = body
        .split(|it: char| !it.is_alphabetic())
        .next()
        .unwrap_or_default();
    if !["", "b", "s", "bs", "sb", "g"].contains(&first_word) {
        return Err(unsupported("a rule table or an unknown name"));
    }
    let (body, suffix) = body.split_at(body.strip_suffix(['v', 'h']).unwrap_or(body).len());
    let (body, states) = match (body.strip_prefix('g'), body.rsplit_once('/')) {
        (Some(rest), _) => {
            let (states, body) = rest.split_at(rest.find(['b', 's']).ok_or_else(malformed)?);
            (body, generations(states.trim_end_matches('/'))?)
        }
        (None, Some((body, states))) if body.contains('/') => (body, generations(states)?),
        _ => (body, States::Two),
    };
    let (birth, survival) = halves(body).ok_or_else(malformed)?;
    of_halves(birth, survival, states, &suffix.to_uppercase())
}

/// The `suffix` names the neighbourhood.
fn of_halves(birth: &str, survival: &str, states: States, suffix: &str) -> Reading<Rule> {
    let name = |birth: &str, survival: &str| match states {
        States::Generations(count) => format!("{survival}/{birth}/{count}{suffix}"),
        _ => format!("B{birth}/S{survival}{suffix}"),
    };
    if suffix.is_empty()
        && [birth, survival]
            .iter()
            .any(|half| half.contains(|it| LETTERS.contains(it)))
    {
        return Ok(arranged(
            Table::of_letters(birth, survival)?,
            states,
            name(birth, survival),
        ));
    }
    if suffix == "H"
        && [birth, survival]
            .iter()
            .any(|half| half.contains(['o', 'm', 'p']))
    {
        return Err(
            "is a non-totalistic hexagonal rule, which is not supported; give it as a MAP rule"
                .into(),
        );
    }
    let is_listed = [birth, survival]
        .iter()
        .any(|half| half.contains([',', '.']));
    if !is_listed && [birth, survival].iter().any(|half| half.contains('-')) {
        // Golly takes a dash with no letters after it to leave nothing out, and has none in other
        // neighbourhoods.
        if !suffix.is_empty() {
            return Err(malformed());
        }
        let rule = of_halves(
            &without_dashes(birth)?,
            &without_dashes(survival)?,
            states,
            suffix,
        )?;
        return Ok(Rule {
            has_bare_dash: true,
            ..rule
        });
    }
    let rule = Rule::counting(counts(birth, survival)?, counts(survival, birth)?);
    let name = name(&digits(&rule.birth), &digits(&rule.survival));
    let neighbours = match suffix {
        "V" => VON_NEUMANN,
        "H" => HEXAGONAL,
        _ => {
            return Ok(Rule {
                states,
                name,
                ..rule
            });
        }
    };
    match rule
        .birth
        .iter()
        .chain(&rule.survival)
        .map(|counts| *counts.end())
        .max()
    {
        Some(count) if count > neighbours.count_ones() => Err(format!(
            "counts {count} neighbours, but with {suffix} a cell has {}",
            neighbours.count_ones()
        )),
        _ => {
            let table =
                Table::of(|alive, around| rule.lives(alive, (around & neighbours).count_ones()));
            Ok(Rule {
                neighbours,
                ..arranged(table, states, name)
            })
        }
    }
}

/// Each dash must follow a digit.
fn without_dashes(half: &str) -> Reading<String> {
    if half.starts_with('-') || half.contains("--") {
        return Err(malformed());
    }
    Ok(half.replace('-', ""))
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
    let (birth, survival) = if first.starts_with('b') || second.starts_with('s') {
        (first, second)
    } else {
        (second, first)
    };
    Some((
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    ))
}

/// Reads one half. The `other` half shows whether its writer had counts above 9 in mind.
fn counts(half: &str, other: &str) -> Reading<Counts> {
    let is_list = |half: &str| half.contains([',', '.', '-']);
    let mut counts = Counts::new();
    if is_list(half) {
        for item in half.strip_suffix(',').unwrap_or(half).split(',') {
            let (least, most) = item
                .split_once("..")
                .or_else(|| item.split_once('-'))
                .unwrap_or((item, item));
            counts.push(
                Some(number(least)?..=number(most)?)
                    .filter(|range| !range.is_empty())
                    .ok_or_else(malformed)?,
            );
        }
    } else {
        for digit in half.chars() {
            counts.push(
                digit
                    .to_digit(10)
                    .map(|count| count..=count)
                    .ok_or_else(malformed)?,
            );
        }
        let repeats = (1..counts.len()).any(|index| counts[..index].contains(&counts[index]));
        let large = is_list(other) && other.split([',', '.', '-']).any(|count| count.len() > 1);
        if repeats || (large && half.len() == 2) {
            return Err(format!(
                "is ambiguous at {half}; put commas between counts, or after a lone one: `{half},`"
            ));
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
