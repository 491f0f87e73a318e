//! Says what the colours mean, for the legend beside the picture, and which options colour nothing.

use super::Coloring;
use crate::input::options::ReadOptions;
use crate::model::symbol::number;
use crate::model::{Job, Key, Kind, Swatch, excerpt, rounded, words};
use crate::settings::{COLOR, COLOR_EXAMPLE, LOG, PALETTE, RANGE, VCENTER};

/// A bar's colours and the swatches stay within a GIF's palette, with room for the edges of
/// letters.
pub const MOST_COLORS: usize = 240;

impl Coloring<'_> {
    /// The kinds of cell, with the numbers last and in order.
    fn kinds(
        &self,
        order: &[Option<usize>],
        swatches: &[Swatch],
        lists_numbers: bool,
    ) -> Vec<Kind> {
        let kind = |(swatch, value): (usize, &Option<usize>)| {
            Some(Kind {
                name: self.symbols[(*value)?].0.text.clone(),
                swatch,
                color: swatches[swatch].color,
            })
        };
        let mut kinds: Vec<Kind> = order.iter().enumerate().filter_map(kind).collect();
        kinds.retain(|kind| {
            lists_numbers || number(&kind.name).is_none() || self.is_given_a_color(&kind.name)
        });
        let place = |kind: &Kind| number(&kind.name).unwrap_or(f64::MIN);
        kinds.sort_by(|one, other| place(one).total_cmp(&place(other)));
        for kind in &mut kinds {
            if let Some(fraction) =
                number(&kind.name).filter(|_| kind.name.len() > 16 || kind.name.contains('.'))
            {
                kind.name = rounded(fraction, 6);
            }
        }
        kinds
    }

    pub(super) fn key(&self, order: &[Option<usize>], swatches: &[Swatch]) -> Key {
        let scale = self.scale.as_ref().filter(|scale| !scale.is_of_kinds);
        let mut kinds = self.kinds(order, swatches, scale.is_none());
        kinds
            .iter_mut()
            .filter(|kind| kind.name == " ")
            .for_each(|kind| kind.name = "space".into());
        let bar = scale.map(|scale| scale.bar(MOST_COLORS.saturating_sub(swatches.len()).max(32)));
        Key {
            bar,
            ..Key::of_kinds(kinds)
        }
    }
}

/// Says which options colour nothing. `names_a_cell` tells that of the characters that were given a
/// colour.
pub fn note_idle_options(
    options: &ReadOptions,
    names_a_cell: impl Fn(&str) -> bool,
    has_scale: bool,
    job: &Job,
) {
    for (named, _) in options
        .colors
        .iter()
        .filter(|(named, _)| !names_a_cell(named))
    {
        job.note(words!(
            "{} {} changes nothing, since no cell is printed so",
            COLOR,
            excerpt(named)
        ));
    }
    let given = [
        // Cubes take their colours from the palette even where no cell is a number.
        (
            PALETTE,
            options.palette.is_some() && !options.draws_voxels(),
        ),
        (RANGE, options.range_text().is_some()),
        (LOG, options.is_logarithmic),
        (VCENTER, options.center.is_some()),
    ];
    for (setting, _) in given
        .into_iter()
        .filter(|&(_, is_given)| is_given && !has_scale)
    {
        job.note(
            words!("{} changes nothing, since no cell is a number", setting)
                .remedy(words!("{} colours characters", COLOR_EXAMPLE)),
        );
    }
}
