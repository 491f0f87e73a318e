//! Rules that are stated in comments.

use super::{Line, Rule, lines, placed};

/// `#R 23/3` or `#r`, `!Rule: B3/S23` or `#C rule = B3/S23`. In old RLE files, `#R` and two numbers is a place.
pub fn remarked_rule(text: &str) -> Option<Line<'_>> {
    lines(text).take_while(|line| !line.text.ends_with('!') || line.is_remark()).find_map(|line| {
        let remark = line.text.strip_prefix(['#', '!'])?;
        let remark = ["#C ", "#c ", "#D "].iter().find_map(|mark| line.text.strip_prefix(mark)).unwrap_or(remark);
        let rule =
            match remark.trim_start().split_at_checked(4) {
                Some((word, rest)) if word.eq_ignore_ascii_case("rule") => after_the_word(rest.trim())?,
                _ => line.text.strip_prefix('#')?.strip_prefix(['R', 'r']).filter(|rest| {
                    rest.starts_with(char::is_whitespace) || (rest.contains('/') && !rest.contains(' '))
                })?,
            };
        let is_place = rule.trim().contains(' ') && placed::pair(rule).is_some();
        (!is_place).then(|| Line { text: without_name(rule.trim()), ..line })
    })
}

/// The rule in what follows the word "rule", unless that is prose, as in `Rule 90/150 emulator`.
fn after_the_word(rest: &str) -> Option<&str> {
    let (first, more) = rest.split_once(' ').unwrap_or((rest, ""));
    let is_lettered = matches!(first.as_bytes(), [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..]);
    let is_rule = first.contains('/') && (more.is_empty() || more.starts_with('(') || is_lettered);
    rest.strip_prefix([':', '=']).or((is_rule || rest.contains('/') && rest.parse::<Rule>().is_ok()).then_some(rest))
}

/// `B36/S23` of `B36/S23 (HighLife)`. A rule may also have spaces of its own.
fn without_name(rule: &str) -> &str {
    match rule.split_once(' ') {
        Some((first, more)) if (first.contains('/') || more.starts_with('(')) && rule.parse::<Rule>().is_err() => {
            let is_name = more.trim_start().starts_with(|it: char| it.is_alphabetic() || "(-".contains(it));
            if is_name && !first.ends_with('/') { first.trim_end_matches([',', ';', '.']) } else { rule }
        }
        _ => rule,
    }
}
