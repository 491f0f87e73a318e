//! Finds the header of an RLE pattern, and repairs a pattern that was pasted from a web page.
//!
//! Such a pattern may come under lines of the page's own text, or have all of its lines run into
//! one.

use super::{Line, lines};

/// Whether `text` starts as the header of an RLE file does.
pub fn is_header(text: &str) -> bool {
    let name = text.split_once('=').map_or("", |(name, _)| name.trim());
    ["x", "y", "rule"]
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known))
}

/// The line that holds `x = 3, y =`, and where in it that starts.
pub fn header<'a>(text: &'a str) -> Option<(Line<'a>, usize)> {
    let mut body = lines(text).filter(|line| !line.is_remark());
    let has_cells = body.clone().any(|line| is_cells(line.text, "A"));
    let own = body
        .by_ref()
        .take_while(|line| !is_cells(line.text, "A"))
        .find_map(|line| Some((line, header_start(line.text)?)));
    // Run into one line with the comments before it, a header seems to be one of them.
    let in_a_comment = |line: Line<'a>| {
        let start = header_start(line.text).filter(|_| line.is_remark())?;
        let cells = &line.text[start + header_length(&line.text[start..])..];
        let is_only_quoted = cells.contains('!') && has_cells;
        (is_cells(cells, "ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy") && !is_only_quoted)
            .then_some((line, start))
    };
    own.or_else(|| lines(text).find_map(in_a_comment))
}

/// Whether it is runs of cells, with any of these `states`.
fn is_cells(text: &str, states: &str) -> bool {
    let mut runs = text.chars().take_while(|&symbol| symbol != '!');
    text.contains(['$', '!'])
        && runs.all(|symbol| "0123456789bo$. ".contains(symbol) || states.contains(symbol))
}

fn header_start(text: &str) -> Option<usize> {
    text.match_indices('=').find_map(|(at, _)| {
        let before = text[..at]
            .trim_end()
            .strip_suffix(['x', 'X'])
            .filter(|it| !it.ends_with(char::is_alphanumeric))?;
        let rest = text[at + 1..]
            .trim_start_matches(|it: char| it.is_ascii_digit() || it.is_whitespace() || it == ',');
        rest.strip_prefix(['y', 'Y'])?
            .trim_start()
            .starts_with('=')
            .then_some(before.len())
    })
}

/// The lines as they were before they were pasted, and the first piece of the page's own text.
pub fn restored(text: &str) -> (impl Iterator<Item = Line<'_>> + Clone, Option<Line<'_>>) {
    let mut opening = Vec::new();
    let header = header(text);
    let last = header.map_or(0, |(line, _)| line.number);
    if let Some((line, start)) = header {
        let (fields, cells) = line.text[start..].split_at(header_length(&line.text[start..]));
        opening.extend(lines(text).take_while(|line| line.number < last));
        opening.extend([&line.text[..start], fields, cells].map(|text| Line {
            text: text.trim(),
            ..line
        }));
    }
    let cells = opening.pop();
    let (own, foreign): (Vec<Line>, _) = opening
        .into_iter()
        .partition(|line| line.is_remark() || is_header(line.text));
    let foreign = foreign
        .into_iter()
        .find(|line| line.text.contains(char::is_alphanumeric));
    (
        own.into_iter()
            .chain(cells)
            .chain(lines(text).skip_while(move |line| line.number <= last)),
        foreign,
    )
}

/// Where cells follow on the same line, the header ends with the first word after its last `=`.
fn header_length(text: &str) -> usize {
    let Some(cells) = text.find(['$', '!']) else {
        return text.len();
    };
    let value = text[..cells]
        .rfind('=')
        .map_or(text, |at| text[at + 1..].trim_start());
    text.len() - value.len() + value.find(char::is_whitespace).unwrap_or(value.len())
}
