//! Draws an emoji on a terminal's screen as a flat figure in its main colour.

use super::rectangle;
use crate::model::{Color, emoji, hues};
use crate::render::art::drawing::disc;
use crate::render::figure::{Point, Step};
use crate::render::lettering::{EMOJI, Font, Fonts, Lettering, SANS};

const SQUARES: &str = "🟥🟧🟨🟩🟦🟪🟫⬛⬜◼◻◾◽🔲🔳🧱";
const DISCS: &str = "🔴🟠🟡🟢🔵🟣🟤⚫⚪";
/// The font of emoji hatches these or leaves them hollow, so a solid sign stands in.
const STAND_INS: [(&str, &str); 3] = [
    ("⭐🌟", "★"),
    ("❤🧡💛💚💙💜🤎🖤🤍🩷🩵🩶", "♥"),
    ("🔶🔷🔸🔹", "◆"),
];

/// The colour of a wide `text`, if it is an emoji.
pub fn color(text: &str) -> Option<Color> {
    let is_emoji =
        |first: char| matches!(first, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
    text.starts_with(is_emoji)
        .then(|| emoji::color(text).unwrap_or_else(|| hues::any(text)))
}

/// Whether `text` is a plain patch of colour, as pictures are made of.
pub fn is_patch(text: &str) -> bool {
    text.starts_with(|first| SQUARES.contains(first) || DISCS.contains(first))
}

/// An emoji in two cells of this `size` together. What no font has is a disc. `font` is the user's.
pub fn outline(text: &str, size: Point, font: Option<&Font>) -> Vec<Step> {
    let first = text.chars().next().unwrap_or_default();
    if SQUARES.contains(first) {
        let gap = (size.0.min(size.1) / 16.0).round();
        return rectangle((gap, gap), size);
    }
    let stand_in = STAND_INS
        .iter()
        .find(|(emoji, _)| emoji.contains(first))
        .map(|(_, sign)| (&*SANS, sign.to_string()));
    // A flag is two letters. Of any other sequence, the first says most.
    let shown = if ('🇦'..='🇿').contains(&first) {
        text.to_owned()
    } else {
        first.to_string()
    };
    let own = || {
        font.into_iter()
            .chain([&*EMOJI, &*SANS])
            .find(|font| font.has(first))
            .map(|font| (font, shown.clone()))
    };
    let Some((font, sign)) = stand_in.or_else(own).filter(|_| !DISCS.contains(first)) else {
        return disc(size, 0.0);
    };
    // It is set too large, and shrinks to fill its cells.
    let set = Lettering::in_cell(
        &sign,
        [0.0, size.0, 0.0, size.1],
        1.2 * size.1,
        &Fonts::preferring([font.clone()]),
    );
    set.figure
        .outlines
        .into_iter()
        .flat_map(|outline| outline.steps)
        .collect()
}
