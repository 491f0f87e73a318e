//! The items between the innermost brackets of a printed array.

use std::ops::Range;

/// The items of a list, without their quotes and wrappers. `None` if a quote is not closed.
pub fn items(text: &str) -> Option<Vec<Range<usize>>> {
    const GAPS: [char; 3] = [' ', '\t', ','];
    let (mut items, mut rest) = (Vec::new(), text.trim_start_matches(GAPS));
    while !rest.is_empty() {
        let (inside, closer) = unwrapped(rest).map_or((rest, None), |(inside, closer)| (inside, Some(closer)));
        let quote = inside.chars().next().filter(|first| ['\'', '"'].contains(first));
        let inside = &inside[usize::from(quote.is_some())..];
        let length = match quote {
            Some(quote) => inside.find(quote)?,
            None => inside.find(|it| GAPS.contains(&it) || Some(it) == closer).unwrap_or(inside.len()),
        };
        let start = text.len() - inside.len();
        // NumPy's truth values are `np.True_` and `np.False_`.
        let is_truth = matches!(&inside[..length], "np.True_" | "np.False_");
        items.push(if is_truth { start + 3..start + length - 1 } else { start..start + length });
        let after = &inside[length + usize::from(quote.is_some())..];
        rest = after.trim_start_matches(|it| Some(it) == closer).trim_start_matches(GAPS);
    }
    Some(items)
}

/// What follows the opening of `np.int64(0)`, `Some(1)` or `<Cell.DEAD: 0>`, and the character that closes it.
fn unwrapped(text: &str) -> Option<(&str, char)> {
    let (named, opener, closer) = text.strip_prefix('<').map_or((text, "(", ')'), |named| (named, ": ", '>'));
    let (name, rest) = named.split_at(named.find(|it| !is_in_name(it))?);
    let is_wrapper = name == "Some" || name.starts_with("np.") || closer == '>' && is_word(name);
    Some((rest.strip_prefix(opener).filter(|_| is_wrapper)?, closer))
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || character == '.'
}

/// Whether `item` names a kind of cell, as `Dead`, `Cell.DEAD` and `Wall(2)` do. A row such as `O..O` does not.
pub fn is_word(item: &str) -> bool {
    let name = item.strip_suffix(')').and_then(|it| it.split_once('(')).map_or(item, |(name, _)| name);
    let is_part = |part: &str| part.len() > 1 && part.starts_with(|it: char| it.is_ascii_alphabetic());
    name.chars().all(is_in_name) && name.split('.').all(is_part)
}
