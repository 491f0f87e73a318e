//! The patterns that are known by name.

macro_rules! example {
    ($name:literal, $extension:literal) => {
        ($name, include_str!(concat!("../../../../examples/patterns/", $name, ".", $extension)))
    };
}

/// Names and texts. The first is the default.
pub const BUILTIN: [(&str, &str); 8] = [
    example!("cubes", "txt"),
    example!("glider", "rle"),
    example!("r-pentomino", "rle"),
    example!("acorn", "rle"),
    example!("diehard", "rle"),
    example!("rabbits", "rle"),
    example!("gosper-gun", "rle"),
    example!("glider-3d", "txt"),
];

/// Letter case and punctuation do not matter, and a few other usual names work.
pub fn builtin(name: &str) -> Option<&'static str> {
    let fold = |name: &str| name.to_lowercase().replace(['-', '_', ' ', '\''], "");
    let folded = fold(name);
    let wanted = match &folded[..] {
        "gun" | "gosper" | "gospersgun" | "gosperglidergun" => "gospergun",
        "3dglider" => "glider3d",
        other => other,
    };
    BUILTIN.iter().find(|(name, _)| fold(name) == wanted).map(|(_, text)| *text)
}
