//! The command line that makes a picture again.

use super::Output;
use crate::model::Filter;
use crate::render::Size;

/// `gridreel`, `arguments`, and the options for how `output` looks, as one line for a POSIX shell.
pub fn command_line(arguments: &[String], output: &Output) -> String {
    let look = &output.look;
    let mut words: Vec<String> = std::iter::once("gridreel".into()).chain(arguments.iter().cloned()).collect();
    let mut option = |name: &str, value: Option<String>| match value {
        // Joined, so that the value cannot be taken for an option.
        Some(value) if value.starts_with('-') => words.push(format!("{name}={value}")),
        Some(value) => words.extend([name.into(), value]),
        None => {}
    };
    fn text(value: Option<impl ToString>) -> Option<String> {
        value.map(|value| value.to_string())
    }
    match look.size {
        Size::Usual => {}
        Size::Scale(scale) => option("--scale", Some(scale.to_string())),
        Size::Fit(width, height) => option("--size", Some(format!("{width}x{height}"))),
        Size::Stretch(width, height) => option("--size", Some(format!("{width}x{height}!"))),
    }
    option("--to-region", text(look.destination));
    option("--wall", text(look.wall));
    option("--passage", text(look.passage));
    option("--filter", (look.filter == Filter::Area).then(|| "area".into()));
    option("--fg", text(look.foreground));
    option("--bg", text(look.background));
    option("--paper", text(look.paper));
    option("--margin", text(look.margin));
    option("--bleed", text(look.bleed));
    option("--dpi", text(look.dpi));
    option("--sheets", text(output.sheets));
    option("--title", look.title.clone());
    words.extend(
        [("--invert", look.invert), ("--caption", look.caption)]
            .iter()
            .filter(|(_, on)| *on)
            .map(|(name, _)| name.to_string()),
    );
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

/// `word` as a POSIX shell reads it back.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "+-.,/:=_%@".contains(c);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
