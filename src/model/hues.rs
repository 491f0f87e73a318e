//! The colour of each character. An ASCII character has the same one whatever else is in the input.

use std::sync::LazyLock;

use crate::model::Color;

/// Unlit cells, even where there are spaces too.
pub const DOTS: &str = ".·∙⋅";
/// Unlit cells where there are no dots and no spaces, the likeliest first.
pub const FAINT: &str = "0⬜⚪◻◽▫□☐░○◦_-⬛⚫◼◾";
/// Lit cells, of which the first that is there is black.
pub const SOLID: &str = "#█■⬛⚫◼◾▪●1▓";

/// Characters that have a colour by nature, and those that simulations use most.
const CHOSEN: [(&str, u32); 30] = [
    ("O🟧🟠🧡🔥", 0xf28c18),
    ("@🟥🔴❤", 0xe02f3c),
    ("~🟦🔵💙💧🌊", 0x2b7de1),
    ("o", 0x12a594),
    ("*🟨🟡💛⭐", 0xf2c81d),
    ("X🟪🟣💜", 0x8e44c8),
    ("+", 0xee5fb0),
    ("|", 0x6cc4f2),
    ("S🟩🟢💚🌲🌳", 0x37a93c),
    ("E", 0x9c1140),
    ("x🟫🟤🤎", 0x8f5a2b),
    ("^", 0x1d3b94),
    (">", 0xa3d139),
    ("v", 0x1f6136),
    ("<", 0xb9a0f0),
    ("-", 0x8a94a0),
    ("L", 0xffab91),
    ("G", 0x86880f),
    ("[", 0xc99e63),
    ("]", 0x5a3418),
    ("=", 0x78e3bb),
    (" ", 0xe3e6ea),
    ("░", 0xcccccc),
    ("▒", 0x8c8c8c),
    ("▓", 0x4c4c4c),
    ("█■●", 0x3a4454),
    ("⬛⚫◼◾", 0x000000),
    ("⬜⚪◻◽", 0xffffff),
    ("#", 0x000000),
    (".", 0xffffff),
];

fn chosen() -> impl Iterator<Item = (char, Color)> {
    CHOSEN.iter().flat_map(|&(characters, rgb)| characters.chars().map(move |it| (it, Color::hex(rgb))))
}

/// The rest of ASCII, in turn, takes the colour that is furthest from all before it.
static ASCII: LazyLock<Vec<(char, Color)>> = LazyLock::new(|| {
    let mut table: Vec<(char, Color)> = chosen().collect();
    let mut room: Vec<(Color, u32)> = pool().map(|color| (color, gap(color, table.iter().map(|it| it.1)))).collect();
    for character in ('A'..='Z').chain('!'..='~') {
        if table.iter().all(|&(taken, _)| taken != character) {
            let color = room.iter().max_by_key(|(_, gap)| *gap).map_or(Color::BLACK, |(color, _)| *color);
            room.iter_mut().for_each(|(other, room)| *room = gap(*other, [color]).min(*room));
            table.push((character, color));
        }
    }
    table
});

/// Colours that show on white and beside black.
fn pool() -> impl Iterator<Item = Color> {
    let level = |step: u32| 20 + 31 * (step % 8) as u8;
    let brightness = |color: &Color| color.to_rgba()[..3].iter().map(|&channel| u32::from(channel)).sum::<u32>();
    let cube = (0..512).map(move |step| Color::rgb(level(step), level(step / 8), level(step / 64)));
    cube.filter(move |color| (150..600).contains(&brightness(color)))
}

/// The square of the distance to the nearest of `others`, weighted as the eye is.
fn gap(color: Color, others: impl IntoIterator<Item = Color>) -> u32 {
    others.into_iter().map(|other| color.gap(other, [3, 4, 2, 4])).min().unwrap_or(u32::MAX)
}

/// The colour that `symbol` has by nature or by the table.
pub fn fixed(symbol: &str) -> Option<Color> {
    let mut characters = symbol.chars();
    let character = characters.next().filter(|_| characters.next().is_none())?;
    // The whole table takes a millisecond to make, which is much of a short run.
    let is_meant = |&(listed, _): &(char, Color)| listed == character;
    chosen().find(is_meant).or_else(|| ASCII.iter().copied().find(is_meant)).map(|(_, color)| color)
}

/// The colour of `text` as swatch `index`, unless any will do. `is_binary` says that there are just two kinds of cell.
pub fn usual(text: &str, index: usize, is_binary: bool) -> Option<Color> {
    let fixed = fixed(text);
    match index {
        0 if fixed != Some(Color::BLACK) && (DOTS.contains(text) || FAINT.contains(text)) => Some(Color::WHITE),
        1 if SOLID.contains(text) && (text != "▓" || is_binary) || DOTS.contains(text) => Some(Color::BLACK),
        2.. => fixed.filter(|&color| color != Color::WHITE && color != Color::BLACK),
        _ if is_binary => fixed.or(Some([Color::WHITE, Color::BLACK][index])),
        _ => fixed,
    }
}

/// A colour for any other symbol: one that follows from its text, unless that is too like one that is `taken`.
pub fn free(symbol: &str, taken: &[Color]) -> Color {
    const CLEARLY_APART: u32 = 15_000;
    let pool: Vec<Color> = pool().collect();
    let start = symbol.bytes().fold(0usize, |hash, byte| (hash * 257 + usize::from(byte) * 151) % pool.len());
    let in_turn = pool[start..].iter().chain(&pool[..start]).copied();
    in_turn.rev().max_by_key(|&color| gap(color, taken.iter().copied()).min(CLEARLY_APART)).unwrap_or(Color::BLACK)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ascii_character_has_a_colour_apart() {
        let colors: Vec<Color> = (' '..='~').map(|character| fixed(&character.to_string()).unwrap()).collect();
        for (index, &color) in colors.iter().enumerate() {
            assert!(gap(color, colors[..index].iter().copied()) > 4000, "{color}");
        }
    }
}
