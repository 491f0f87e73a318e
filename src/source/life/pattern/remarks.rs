//! Finds the rule of a Life pattern in the comments of its file.

use super::{Line, Rule, lines, placed};
use crate::model::text::UNDECODED;
use crate::model::{Job, excerpt, words};
use crate::settings::RULE;

/// `#R 23/3` or `#r`, `!Rule: B3/S23` or `#C rule = B3/S23`. In old RLE files, `#R` and two numbers
/// is a place.
pub fn remarked_rule(text: &str) -> Option<Line<'_>> {
    comments(text).find_map(|line| {
        let rule = match after_the_word(line.text) {
            Some(rest) => {
                Some(without_name(stated(rest)?)).filter(|rule| is_shaped_like_a_rule(rule))?
            }
            None => without_name(
                line.text
                    .strip_prefix('#')?
                    .strip_prefix(['R', 'r'])
                    .filter(|rest| {
                        rest.starts_with(char::is_whitespace)
                            || (rest.contains('/') && !rest.contains(' '))
                    })?,
            ),
        };
        let is_place = rule.contains(' ') && placed::pair(rule).is_some();
        (!is_place).then_some(Line { text: rule, ..line })
    })
}

/// For a file that states no rule: notes a comment that may have been meant to.
pub fn note_other_rule(text: &str, job: &Job) {
    let is_other = |word: &str| {
        let word = word.trim_matches(|it: char| !it.is_alphanumeric());
        is_lettered(word)
            && word.contains(['/', 's', 'S'])
            && word.parse().is_ok_and(|rule: Rule| rule != Rule::default())
    };
    let names_one = |text: &str| {
        after_the_word(text)
            .and_then(stated)
            .is_some_and(|name| !name.is_empty())
    };
    if let Some(line) =
        comments(text).find(|line| names_one(line.text) || line.text.split(' ').any(is_other))
    {
        job.note(
            words!(
                "line {}: {} sets no rule, so it is B3/S23",
                line.number,
                excerpt(line.text)
            )
            .remedy(words!("{} sets another", RULE)),
        );
    }
}

fn comments(text: &str) -> impl Iterator<Item = Line<'_>> {
    let before_the_end =
        lines(text).take_while(|line| !line.text.ends_with('!') || line.is_remark());
    before_the_end.filter(|line| line.text.starts_with(['#', '!']) || line.text.starts_with("//"))
}

/// The rest of a comment that opens with "rule" or "rules".
fn after_the_word(comment: &str) -> Option<&str> {
    let marks = ["#C ", "#c ", "#D ", "#", "!", "//"];
    let (word, rest) = marks
        .iter()
        .find_map(|mark| comment.strip_prefix(mark))?
        .trim_start()
        .split_at_checked(4)?;
    let rest = rest
        .strip_prefix(['s', 'S'])
        .filter(|rest| rest.starts_with([':', ' ', '=']))
        .unwrap_or(rest);
    word.eq_ignore_ascii_case("rule").then(|| rest.trim())
}

/// The rule in what follows that word, unless it is prose, as in `Rule 90/150 emulator`.
fn stated(rest: &str) -> Option<&str> {
    let (first, more) = rest.split_once(' ').unwrap_or((rest, ""));
    let is_rule =
        first.contains('/') && (more.is_empty() || more.starts_with('(') || is_lettered(first));
    rest.strip_prefix([':', '='])
        .or((is_rule || rest.contains('/') && rest.parse::<Rule>().is_ok()).then_some(rest))
}

fn is_lettered(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..]
    )
}

fn is_shaped_like_a_rule(text: &str) -> bool {
    // A rule after an undecoded quotation mark or hard space must be refused, and not passed over.
    let text = text.trim_start_matches(UNDECODED);
    let first = text.split(' ').next().unwrap_or_default();
    let has_counts =
        first.contains('/') && first.starts_with(|it: char| it.is_ascii_digit() || it == '/');
    is_lettered(text) || has_counts || text.parse::<Rule>().is_ok()
}

/// `B36/S23` of `B36/S23 (HighLife).` A rule may also have spaces of its own.
fn without_name(rule: &str) -> &str {
    let rule = rule.trim().trim_matches(['"', '\'']);
    let bare = match rule.split_once(' ') {
        Some((first, more))
            if (first.contains('/') || more.starts_with('(')) && rule.parse::<Rule>().is_err() =>
        {
            let is_name = more
                .trim_start()
                .starts_with(|it: char| it.is_alphabetic() || "(-".contains(it));
            if is_name && !first.ends_with('/') {
                first
            } else {
                rule
            }
        }
        _ => rule,
    };
    if bare.ends_with("..") {
        bare
    } else {
        bare.trim_end_matches([',', ';', '.'])
    }
}
