//! The command line that makes a picture again.

use super::Output;
use crate::model::Filter;
use crate::render::Size;

/// `gridreel`, `arguments`, and the options for how `output` looks, as one line for a POSIX shell.
pub fn command_line(arguments: &[String], output: &Output) -> String {
    let appearance = &output.appearance;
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
    match appearance.size {
        Size::Usual => {}
        Size::Scale(scale) => option("--scale", Some(scale.to_string())),
        Size::Fit(width, height) => option("--size", Some(format!("{width}x{height}"))),
        Size::Stretch(width, height) => option("--size", Some(format!("{width}x{height}!"))),
    }
    option("--to-region", text(appearance.destination));
    option("--wall", text(appearance.wall));
    option("--passage", text(appearance.passage));
    option("--filter", (appearance.filter == Filter::Area).then(|| "area".into()));
    option("--fg", text(appearance.foreground));
    option("--bg", text(appearance.background));
    option("--paper", text(appearance.paper));
    option("--margin", text(appearance.margin));
    option("--bleed", text(appearance.bleed));
    option("--dpi", text(appearance.dpi));
    option("--sheets", text(output.sheets));
    option("--title", appearance.title.clone());
    words.extend(
        [("--invert", appearance.invert), ("--caption", appearance.caption)]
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
