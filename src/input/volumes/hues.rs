//! The colours of cubes.
//!
//! Cells keep the colours that they have in a flat frame. Each takes several swatches once it is
//! shaded, so where there are too many, those that lie farthest apart stand in for the rest. Cells
//! that are merely lit have no colour to keep, and are coloured by height, which shows their depth.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::stack::{EMPTY, Stack, is_zero_or_gap};
use crate::input::options::ReadOptions;
use crate::model::voxels::{self, PALETTE_HUES};
use crate::model::{BACKGROUND, Bar, Color, INK, Key, Kind, evenly};

/// The most colours of cubes, and of the bar beside them. Together they stay within a GIF's palette,
/// with room for the edges of letters.
const MOST_HUES: usize = 44;
const MOST_BAR_COLORS: usize = 60;

pub struct Hues {
    pub colors: Vec<Color>,
    rule: Rule,
}

/// How a cube gets its index among the colours.
enum Rule {
    ByHeight(RangeInclusive<i32>),
    ByColor(FxHashMap<Color, u8>),
}

impl Hues {
    /// `used` has the colours of all the cells that will be drawn.
    pub fn choose(stack: &Stack, used: FxHashSet<Color>, options: &ReadOptions) -> Self {
        let palette = options.palette.as_ref().unwrap_or(&options.usual_palette);
        if are_merely_lit(stack, options) {
            return Self {
                colors: palette.shades(PALETTE_HUES),
                rule: Rule::ByHeight(stack.heights.clone()),
            };
        }
        let mut used: Vec<Color> = used.into_iter().collect();
        used.sort_by_key(|color| color.to_rgba());
        let key = stack.layers_plan().key.as_deref();
        let kinds = key.iter().flat_map(|key| &key.kinds);
        let named: Vec<Color> = kinds.map(|kind| kind.color).collect();
        let mut colors = stand_ins(&used, &named);
        let hue_of = |&color: &Color| (color, nearest(&colors, color) as u8);
        let hues: FxHashMap<Color, u8> = used.iter().map(hue_of).collect();

        // The faces of a black cube cannot be told apart, so ink that nobody chose is replaced.
        let ink = &stack.layers_plan().swatches[usize::from(INK)];
        if ink.is_free
            && let Some(&hue) = hues.get(&ink.color)
        {
            colors[usize::from(hue)] = palette.at(1.0);
        }
        Self {
            colors,
            rule: Rule::ByColor(hues),
        }
    }

    /// The index in `colors` for a cell at `z`, which has `color` in a flat frame.
    pub fn of(&self, z: i32, color: Color) -> u8 {
        match &self.rule {
            Rule::ByHeight(heights) => voxels::hue_by_height(z, heights),
            // A file that is read in place may have been changed since its colours were listed.
            Rule::ByColor(hues) => hues.get(&color).copied().unwrap_or(0),
        }
    }

    /// What the colours mean, without the kinds of cell that are empty.
    pub fn key(&self, stack: &Stack) -> Option<Key> {
        let hues = match &self.rule {
            Rule::ByHeight(heights) => return Some(self.bar_of_heights(heights).into()),
            Rule::ByColor(hues) => hues,
        };
        let mut key = stack.layers_plan().key.as_deref()?.clone();
        if let Some(bar) = &mut key.bar
            && bar.colors.len() > MOST_BAR_COLORS
        {
            let indices = evenly(bar.colors.len(), MOST_BAR_COLORS).into_iter();
            bar.colors = indices.map(|index| bar.colors[index]).collect();
        }
        key.kinds.retain(|kind| {
            kind.swatch != usize::from(BACKGROUND)
                && !is_zero_or_gap(&kind.name)
                && kind.color.alpha() > 0
        });
        for Kind { swatch, color, .. } in &mut key.kinds {
            // No swatch of the drawing has the unshaded colour, so the kind brings its own.
            *swatch = usize::MAX;
            if let Some(&hue) = hues.get(color) {
                *color = self.colors[usize::from(hue)];
            }
        }
        (key.bar.is_some() || !key.kinds.is_empty()).then_some(key)
    }

    fn bar_of_heights(&self, heights: &RangeInclusive<i32>) -> Bar {
        let (&lowest, &highest) = (heights.start(), heights.end());
        let colors = if lowest < highest {
            self.colors.iter().rev().copied().collect()
        } else {
            vec![self.colors[usize::from(voxels::hue_by_height(lowest, heights))]]
        };
        Bar {
            colors,
            low: lowest.into(),
            high: highest.into(),
            is_logarithmic: false,
            unit: Some("z"),
        }
    }
}

/// Whether there is only one kind of cell that is not empty, whose colour tells nothing.
fn are_merely_lit(stack: &Stack, options: &ReadOptions) -> bool {
    let plan = stack.layers_plan();
    let swatches = plan.swatches.iter().zip(&stack.colors);
    let mut filled = swatches.filter(|&(_, &color)| color != EMPTY);
    let (Some((only, _)), None, false) = (filled.next(), filled.next(), plan.true_color) else {
        return false;
    };
    let is_color_asked_for = options.is_measured() || !options.colors.is_empty();
    only.is_free || only.text == "1" && !is_color_asked_for
}

/// As many of the `used` colours as there is room for. Those that are `named` in the key come first,
/// and then always the one that is farthest from all that have been taken.
fn stand_ins(used: &[Color], named: &[Color]) -> Vec<Color> {
    let mut taken: Vec<Color> = Vec::new();
    while taken.len() < used.len().min(MOST_HUES) {
        let worth = |&color: &Color| {
            let gaps = taken.iter().map(|&other| distance(color, other));
            (named.contains(&color), gaps.min())
        };
        let left = used.iter().copied().filter(|color| !taken.contains(color));
        let best = left.max_by_key(worth);
        taken.extend(best);
    }
    taken
}

/// The index of the one of `colors` that is most like `color`.
fn nearest(colors: &[Color], color: Color) -> usize {
    let indices = 0..colors.len();
    indices
        .min_by_key(|&index| distance(colors[index], color))
        .unwrap_or(0)
}

fn distance(one: Color, other: Color) -> u32 {
    one.gap(other, [1; 4])
}
