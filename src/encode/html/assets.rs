//! The player's script and styles, as they go into a page.

/// Each module comes after those that it imports.
const MODULES: [&str; 6] = [
    include_str!("player/patches.js"),
    include_str!("player/painter.js"),
    include_str!("player/clock.js"),
    include_str!("player/zoom.js"),
    include_str!("player/controls.js"),
    include_str!("player/main.js"),
];

/// All the modules as one, since a page that is one file has nothing to import from. So an import
/// must fit on one line, and no two modules may declare the same name.
pub fn script() -> String {
    let lines: Vec<&str> = MODULES
        .into_iter()
        .flat_map(code_of)
        .filter(|line| !line.starts_with("import "))
        .map(|line| line.trim_start_matches("export "))
        .collect();
    lines.join("\n")
}

pub fn player_style() -> String {
    code_of(include_str!("player/player.css")).collect()
}

pub fn page_style() -> String {
    code_of(include_str!("player/page.css")).collect()
}

/// The lines of `source` without their indentation, apart from those that are comments or empty.
fn code_of(source: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| ["//", "/*", "*"].iter().any(|it| line.starts_with(it));
    source
        .lines()
        .map(str::trim)
        .filter(move |line| !line.is_empty() && !is_comment(line))
}
