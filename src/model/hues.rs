//! Picks a colour for each character of a text grid, where the user has given none.
//!
//! The characters that simulations use most always get the same colour. Any other gets one that
//! follows from the character alone. If the picture already has a colour too like that, it moves to
//! the nearest that is clearly different.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::{Color, emoji};

/// Unlit cells, even where there are spaces too.
pub const DOTS: &str = ".·∙⋅";
/// Unlit cells where there are no dots and no spaces, the likeliest first.
pub const FAINT: &str = "0⬜⚪◻◽▫□☐░○◦_-⬛⚫◼◾";
/// Lit cells, of which the first that is there is black.
pub const SOLID: &str = "#█■⬛⚫◼◾▪●1▓";

/// The least [`gap`] at which two colours cannot be taken for each other.
const CLEARLY_APART: u32 = 15_000;
/// No more kinds than this can be kept apart.
const MOST_KEPT_APART: usize = 256;

/// The characters that simulations use most.
const CHOSEN: [(&str, u32); 28] = [
    ("O", 0xf28c18),
    ("@", 0xe02f3c),
    ("~", 0x2b7de1),
    ("o", 0x12a594),
    ("*", 0xf2c81d),
    ("X", 0x8e44c8),
    ("+", 0xee5fb0),
    ("|", 0x6cc4f2),
    ("S", 0x37a93c),
    ("E", 0x9c1140),
    ("x", 0x8f5a2b),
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
    ("#", 0x000000),
    (".", 0xffffff),
];

/// Letters that often come together, in colours that are made for each other.
const COMMON_LETTERS: [(&str, u32); 20] = [
    ("A", 0xe4634f),
    ("B", 0x3d6fb0),
    ("C", 0xf4c965),
    ("D", 0x5fb37c),
    ("F", 0x6d3f8c),
    ("H", 0x1b7482),
    ("I", 0x3fbcc9),
    ("J", 0xc2c25a),
    ("K", 0x55658a),
    ("M", 0xe08aa8),
    ("N", 0xb07a4a),
    ("P", 0x9a6fd0),
    ("R", 0xb8322a),
    ("T", 0x2e8b57),
    ("W", 0xa5cdea),
    ("Y", 0xd9a520),
    ("a", 0x59a6c9),
    ("b", 0xdd8452),
    ("c", 0x7d9c48),
    ("d", 0xb0508a),
];

fn each_of(table: &'static [(&str, u32)]) -> impl Iterator<Item = (char, Color)> {
    table
        .iter()
        .flat_map(|&(characters, rgb)| characters.chars().map(move |it| (it, Color::hex(rgb))))
}

fn color_in(mut table: impl Iterator<Item = (char, Color)>, text: &str) -> Option<Color> {
    let character: char = text.parse().ok()?;
    table
        .find(|&(listed, _)| listed == character)
        .map(|(_, color)| color)
}

/// The rest of ASCII, in turn, takes the colour that is furthest from all before it.
static ASCII: LazyLock<Vec<(char, Color)>> = LazyLock::new(|| {
    let mut table: Vec<(char, Color)> = each_of(&CHOSEN).chain(each_of(&COMMON_LETTERS)).collect();
    let mut room: Vec<(Color, u32)> = POOL
        .iter()
        .map(|&color| (color, gap(color, table.iter().map(|it| it.1))))
        .collect();
    for character in ('A'..='Z').chain('a'..='z').chain('!'..='~') {
        if table.iter().all(|&(taken, _)| taken != character) {
            let color = room
                .iter()
                .max_by_key(|(_, gap)| *gap)
                .map_or(Color::BLACK, |(color, _)| *color);
            for (other, room) in room.iter_mut() {
                *room = gap(*other, [color]).min(*room);
            }
            table.push((character, color));
        }
    }
    table
});

/// Colours that show on white and beside black, and are neither grey nor garish.
static POOL: LazyLock<Vec<Color>> = LazyLock::new(|| {
    let level = |step: u32| 35 + 25 * (step % 9) as u8;
    let is_pleasant = |color: &Color| {
        let [red, green, blue, _] = color.to_rgba();
        let vividness = red.max(green).max(blue) - red.min(green).min(blue);
        // Warm colours bear more strength than green, cyan and magenta, which soon look like neon.
        let is_warm = red > green && green >= blue;
        let most = if is_warm {
            175
        } else if color.lightness() > 0.55 {
            75
        } else {
            100
        };
        (50..=most).contains(&vividness) && (0.25..0.83).contains(&color.lightness())
    };
    (0..729)
        .map(|step| Color::rgb(level(step), level(step / 9), level(step / 81)))
        .filter(is_pleasant)
        .collect()
});

/// The square of the distance to the nearest of `others`, weighted as the eye is.
fn gap(color: Color, others: impl IntoIterator<Item = Color>) -> u32 {
    others
        .into_iter()
        .map(|other| color.gap(other, [3, 4, 2, 4]))
        .min()
        .unwrap_or(u32::MAX)
}

/// The colour that `text` has by nature or by a table.
pub fn fixed(text: &str) -> Option<Color> {
    // The whole of ASCII takes a millisecond to work out, which is much of a short run.
    color_in(each_of(&CHOSEN).chain(each_of(&COMMON_LETTERS)), text)
        .or_else(|| emoji::color(text))
        .or_else(|| {
            if text.len() == 1 {
                color_in(ASCII.iter().copied(), text)
            } else {
                None
            }
        })
}

/// The colour of `text` as swatch `index`, unless any will do. `is_binary` says that there are just
/// two kinds of cell.
fn usual(text: &str, index: usize, is_binary: bool) -> Option<Color> {
    let fixed = fixed(text);
    match index {
        0 if fixed != Some(Color::BLACK) && (DOTS.contains(text) || FAINT.contains(text)) => {
            Some(Color::WHITE)
        }
        1 if SOLID.contains(text) && (text != "▓" || is_binary) || DOTS.contains(text) => {
            Some(Color::BLACK)
        }
        2.. if emoji::color(text).is_none() => {
            fixed.filter(|&color| color != Color::WHITE && color != Color::BLACK)
        }
        0 | 1 if is_binary => fixed.or(Some([Color::WHITE, Color::BLACK][index])),
        _ => fixed,
    }
}

/// A colour that follows from `text` alone.
pub fn any(text: &str) -> Color {
    POOL[text.bytes().fold(0usize, |hash, byte| {
        (hash * 257 + usize::from(byte) * 151) % POOL.len()
    })]
}

/// `wanted`, or the nearest colour to it that is as clearly apart from those `taken` as any can be.
fn apart(wanted: Color, taken: &[Color]) -> Color {
    let room = |color: Color| gap(color, taken.iter().copied()).min(CLEARLY_APART);
    if room(wanted) == CLEARLY_APART {
        return wanted;
    }
    let greys = (2..15)
        .map(|step| Color::hex(0x101010 * step))
        .filter(|_| [Color::WHITE, Color::BLACK].contains(&wanted));
    let choices = POOL.iter().copied().chain(greys).chain([wanted]);
    choices
        .max_by_key(|&color| (room(color), Reverse(gap(color, [wanted]))))
        .unwrap_or(wanted)
}

/// A colour for each swatch, from its text and any colour that it is `given` already.
pub fn of_swatches(texts: &[&str], given: &[Option<Color>], is_binary: bool) -> Vec<Color> {
    let firm = |index: usize| {
        let color = usual(texts[index], index, is_binary)?;
        let is_unlit_or_ink = index < 2 && [Color::WHITE, Color::BLACK].contains(&color);
        (is_unlit_or_ink || color_in(each_of(&CHOSEN), texts[index]).is_some()).then_some(color)
    };
    let mut colors: Vec<Option<Color>> = (0..texts.len())
        .map(|index| given[index].or_else(|| firm(index)))
        .collect();
    let mut taken: Vec<Color> = colors
        .iter()
        .flatten()
        .copied()
        .take(MOST_KEPT_APART)
        .collect();
    // In the order of their texts, so that how common each is changes nothing.
    let mut open: Vec<usize> = (0..texts.len())
        .filter(|&index| colors[index].is_none())
        .collect();
    open.sort_by_key(|&index| texts[index]);
    for (count, alike) in open
        .chunk_by(|&one, &other| texts[one] == texts[other])
        .enumerate()
    {
        let text = texts[alike[0]];
        let mut color = usual(text, alike[0], is_binary).unwrap_or_else(|| any(text));
        if count < MOST_KEPT_APART {
            color = apart(color, &taken);
            taken.push(color);
        }
        for &index in alike.iter() {
            colors[index] = Some(color);
        }
    }
    colors.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::symbol::glyphs;

    fn least_gap(colors: &[Color]) -> u32 {
        (1..colors.len())
            .map(|index| gap(colors[index], colors[..index].iter().copied()))
            .min()
            .unwrap()
    }

    fn colors_of(texts: &[&str]) -> Vec<Color> {
        of_swatches(texts, &vec![None; texts.len()], false)
    }

    #[test]
    fn every_ascii_character_has_a_colour_of_its_own() {
        let colors: Vec<Color> = (' '..='~')
            .map(|character| fixed(&character.to_string()).unwrap())
            .collect();
        assert!(least_gap(&colors) > 2500, "{}", least_gap(&colors));
    }

    #[test]
    fn any_few_letters_and_emoji_are_clearly_apart() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut all: Vec<&str> =
            glyphs("ABCDFHIJKMNPQRTUVWYZabcdefghijkλЖ🌲🌳🟩🟢🐍🟥🔴🍎⬜⬛🐑🦠").collect();
        for _ in 0..300 {
            random.shuffle(&mut all);
            let texts = [&[".", "#", "@"], &all[..8]].concat();
            assert!(least_gap(&colors_of(&texts)) >= CLEARLY_APART, "{texts:?}");
        }
    }

    #[test]
    fn a_colour_moves_only_where_another_is_too_like_it() {
        let own = |text: &str| fixed(text).unwrap();
        assert_eq!(
            colors_of(&[".", "A", "B", "C", "D"])[1..],
            ["A", "B", "C", "D"].map(own)
        );
        assert_eq!(colors_of(&["⬜", "🌲", "🟩"]), ["⬜", "🌲", "🟩"].map(own));
    }
}
