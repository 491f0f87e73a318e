//! The colours and names of a rule's states. State 1 is the ink, except in WireWorld, which is
//! mostly wire.

use super::colors::strong_end;
use crate::model::{Color, Key, Kind, Palette, Swatch};
use crate::source::life::rule::States;

const BLUE: Color = Color::rgb(0x1e, 0x6f, 0xff);
const RED: Color = Color::rgb(0xe5, 0x39, 0x35);
const AMBER: Color = Color::rgb(0xf2, 0xb1, 0x34);
const GREEN: Color = Color::rgb(0x1f, 0xa8, 0x55);
const GREY: Color = Color::rgb(0x80, 0x80, 0x80);

/// With more states than this, a legend names only some.
const MOST_NAMED: usize = 8;

/// A swatch for each state. A palette that was asked for runs over those above 1.
pub fn swatches(states: States, palette: Option<&Palette>, background: Color) -> Vec<Swatch> {
    let mut swatches = Swatch::unlit_and_lit();
    let colors = match (states, palette) {
        (States::WireWorld, None) => {
            swatches[1].color = BLUE;
            vec![RED, AMBER]
        }
        (States::History, None) => vec![
            background.mix(BLUE, 0.25),
            GREEN,
            background.mix(RED, 0.6),
            AMBER,
            GREY,
        ],
        (_, palette) => {
            let palette = palette.cloned().unwrap_or_default();
            let others = states.count() - 2;
            // They fade as they age, and stop short of the ink and the background.
            let half = strong_end(&palette, background) - 0.5;
            (0..others)
                .map(|age| {
                    palette.at(0.5 + half * (0.8 - 1.8 * (age as f64 + 0.5) / others as f64))
                })
                .collect()
        }
    };
    let symbols = ('B'..='Z').chain('\u{100}'..);
    swatches.extend(
        colors
            .into_iter()
            .zip(symbols)
            .map(|(color, symbol)| Swatch::new(color, symbol)),
    );
    swatches
}

pub fn key(states: States, swatches: &[Swatch]) -> Option<Key> {
    let name = |state: usize| match states {
        States::WireWorld => ["head", "tail", "wire"][state - 1].into(),
        States::History => [
            "alive",
            "was alive",
            "marked, alive",
            "marked, dead",
            "start",
            "boundary",
        ][state - 1]
            .into(),
        _ if state == 1 => "alive".into(),
        _ => format!("state {state}"),
    };
    let named = (1..swatches.len()).step_by((swatches.len() - 1).div_ceil(MOST_NAMED));
    let kinds = named
        .map(|swatch| Kind {
            name: name(swatch),
            swatch,
            color: swatches[swatch].color,
        })
        .collect();
    (states != States::Two).then(|| Key {
        kinds,
        ..Key::default()
    })
}
