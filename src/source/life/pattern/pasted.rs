//! RLE as it comes off a web page: under lines of the page's own text, or with all of its lines run into one.

use super::{Line, lines};

/// The line that holds `x = 3, y =`, and where in it that starts.
pub fn header(text: &str) -> Option<(Line<'_>, usize)> {
    let is_cells = |text: &str| {
        text.contains(['$', '!'])
            && text.split('!').next().is_some_and(|it| it.chars().all(|c| "0123456789bo$.A ".contains(c)))
    };
    let mut body = lines(text).filter(|line| !line.is_remark()).peekable();
    match body.peek() {
        Some(_) => body.take_while(|line| !is_cells(line.text)).find_map(|line| Some((line, header_start(line.text)?))),
        // Run into one line, the comments seem to go on to the end.
        None => lines(text)
            .find_map(|line| Some((line, header_start(line.text).filter(|&at| line.text[at..].contains('!'))?))),
    }
}

fn header_start(text: &str) -> Option<usize> {
    text.match_indices('=').find_map(|(at, _)| {
        let before =
            text[..at].trim_end().strip_suffix(['x', 'X']).filter(|it| !it.ends_with(char::is_alphanumeric))?;
        let rest = text[at + 1..].trim_start_matches(|it: char| it.is_ascii_digit() || it.is_whitespace() || it == ',');
        rest.strip_prefix(['y', 'Y'])?.trim_start().starts_with('=').then_some(before.len())
    })
}

/// The lines as they were before they were pasted, and the first piece of the page's own text.
pub fn restored(text: &str) -> (impl Iterator<Item = Line<'_>> + Clone, Option<Line<'_>>) {
    let (mut opening, header) = (Vec::new(), header(text));
    let last = header.map_or(0, |(line, _)| line.number);
    if let Some((line, start)) = header {
        let (fields, cells) = line.text[start..].split_at(header_length(&line.text[start..]));
        opening.extend(lines(text).take_while(|line| line.number < last));
        opening.extend([&line.text[..start], fields, cells].map(|text| Line { text: text.trim(), ..line }));
    }
    let cells = opening.pop();
    let (own, foreign): (Vec<Line>, _) =
        opening.into_iter().partition(|line| line.is_remark() || super::rle::is_header(line.text));
    let foreign = foreign.into_iter().find(|line| line.text.contains(char::is_alphanumeric));
    (own.into_iter().chain(cells).chain(lines(text).skip_while(move |line| line.number <= last)), foreign)
}

/// Where cells follow on the same line, the header ends with the first word after its last `=`.
fn header_length(text: &str) -> usize {
    let Some(cells) = text.find(['$', '!']) else { return text.len() };
    let value = text[..cells].rfind('=').map_or(text, |at| text[at + 1..].trim_start());
    text.len() - value.len() + value.find(char::is_whitespace).unwrap_or(value.len())
}
