//! Helpers that format numbers, sizes, lists and users' own text for messages.

use std::fmt::Display;

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let mut out = String::from(sign);
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            out.push(',');
        }
        out.push(digit);
    }
    out
}

/// A number to at most so many significant digits, with an exponent only if it would otherwise be
/// long.
pub fn rounded(number: f64, digits: usize) -> String {
    let number: f64 = format!("{:.*e}", digits - 1, number + 0.0)
        .parse()
        .unwrap_or(number);
    let plain = number.to_string();
    let scientific = format!("{number:e}");
    if plain.len() > 7 && scientific.len() + 2 < plain.len() {
        scientific
    } else {
        plain
    }
}

/// A number of bytes in the largest binary unit that suits it.
pub fn byte_size(bytes: u128) -> String {
    let units = ["KiB", "MiB", "GiB", "TiB"];
    match (1..=units.len())
        .rev()
        .find(|power| bytes >> (10 * power) > 0)
    {
        None => format!("{bytes} bytes"),
        Some(power) => {
            let amount = format!("{:.1}", bytes as f64 / (1u64 << (10 * power)) as f64);
            format!("{} {}", amount.trim_end_matches(".0"), units[power - 1])
        }
    }
}

/// Choices as a list that ends in `or`.
pub fn either(choices: &[&str]) -> String {
    match choices {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => choices.concat(),
    }
}

/// A message with its control codes spelt out, so that a name in it cannot command a terminal. Line
/// feeds stay.
pub fn printable(message: &str) -> String {
    let mut shown = String::new();
    for character in message.chars() {
        if character.is_control() && character != '\n' {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Users' text as it may stand in a message: quoted, short, and free of control codes.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default())
        } else {
            shown.push(character)
        }
    }
    let more = if text.chars().nth(LONGEST).is_some() {
        "…"
    } else {
        ""
    };
    format!("`{shown}{more}`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(
            [grouped(7), grouped(-123), grouped(-1234567)],
            ["7", "-123", "-1,234,567"]
        );
        assert_eq!(
            [byte_size(900), byte_size(1536), byte_size(4 << 30)],
            ["900 bytes", "1.5 KiB", "4 GiB"]
        );
        let numbers =
            [-0.0, 0.1 + 0.2, 123_456.0, 2e6, 3e-9, -1.5e20].map(|number| rounded(number, 3));
        assert_eq!(
            numbers,
            ["0", "0.3", "123000", "2000000", "3e-9", "-1.5e20"]
        );
    }

    #[test]
    fn excerpts_hide_control_codes_and_stay_short() {
        assert_eq!(excerpt("a\x1b[2J"), "`a\\u{1b}[2J`");
        assert_eq!(excerpt(&"é".repeat(99)).chars().count(), 63);
    }
}
