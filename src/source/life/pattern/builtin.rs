//! The patterns that are known by name.

macro_rules! example {
    ($name:literal, $extension:literal) => {
        (
            $name,
            include_str!(concat!(
                "../../../../examples/patterns/",
                $name,
                ".",
                $extension
            )),
        )
    };
}

/// Names and texts. The first is the default.
pub const BUILTIN: [(&str, &str); 28] = [
    example!("cubes", "txt"),
    example!("glider", "rle"),
    example!("r-pentomino", "rle"),
    example!("acorn", "rle"),
    example!("diehard", "rle"),
    example!("rabbits", "rle"),
    example!("gosper-gun", "rle"),
    example!("glider-3d", "txt"),
    ("block", "2o$2o!"),
    ("beehive", "b2o$o2bo$b2o!"),
    ("loaf", "b2o$o2bo$bobo$2bo!"),
    ("boat", "2o$obo$bo!"),
    ("blinker", "3o!"),
    ("toad", "b3o$3o!"),
    ("beacon", "2o$2o$2b2o$2b2o!"),
    ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ("figure-eight", "3o$3o$3o$3b3o$3b3o$3b3o!"),
    (
        "galaxy",
        "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!",
    ),
    ("pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"),
    ("lwss", "o2bo$4bo$o3bo$b4o!"),
    ("mwss", "2bo$o3bo$5bo$o4bo$b5o!"),
    ("hwss", "2b2o$o4bo$6bo$o5bo$b6o!"),
    (
        "loafer",
        "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
    ),
    (
        "copperhead",
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
    ),
    (
        "simkin-gun",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$\
         26bo4$20b2o$20bo$21b3o$23bo!",
    ),
    ("b-heptomino", "ob2o$3o$bo!"),
    ("pi-heptomino", "3o$obo$obo!"),
    ("infinite-growth", "8ob5o3b3o6b7ob5o!"),
];

/// Letter case and punctuation do not matter, and a few other usual names work.
pub fn builtin(name: &str) -> Option<&'static str> {
    let fold = |name: &str| name.to_lowercase().replace(['-', '_', ' ', '\''], "");
    let folded = fold(name);
    let wanted = match &folded[..] {
        "gun" | "gosper" | "gospersgun" | "gosperglidergun" => "gospergun",
        "simkinglidergun" => "simkingun",
        "koksgalaxy" => "galaxy",
        "lightweightspaceship" => "lwss",
        "middleweightspaceship" => "mwss",
        "heavyweightspaceship" => "hwss",
        "3dglider" => "glider3d",
        other => other,
    };
    BUILTIN
        .iter()
        .find(|(name, _)| fold(name) == wanted)
        .map(|(_, text)| *text)
}
