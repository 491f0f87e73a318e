//! Says what the colours mean: in a note, and for the legend beside the picture.

use super::Coloring;
use super::scale::digits_between;
use crate::model::hues::{DOTS, FAINT, SOLID};
use crate::model::setting::{COLOR, COLOR_EXAMPLE, LOG, PALETTE, RANGE};
use crate::model::symbol::number;
use crate::model::{Color, Job, Key, Kind, Summary, Swatch, excerpt, rounded};

/// The most symbols that the note lists, and the most numbers among them.
const LISTED: usize = 24;
const LISTED_NUMBERS: usize = 10;
/// A bar's colours and the swatches stay within a GIF's palette, with room for the edges of letters.
pub const MOST_COLORS: usize = 240;

impl Coloring<'_> {
    /// The kinds of cell, with the numbers last and in order.
    fn kinds(&self, order: &[Option<usize>], swatches: &[Swatch], lists_numbers: bool) -> Vec<Kind> {
        let kind = |(swatch, value): (usize, &Option<usize>)| {
            Some(Kind { name: self.symbols[(*value)?].0.text.clone(), swatch, color: swatches[swatch].color })
        };
        let is_named = |text: &str| self.options.colors.iter().any(|(named, _)| self.names(named, text));
        let mut kinds: Vec<Kind> = order.iter().enumerate().filter_map(kind).collect();
        kinds.retain(|kind| lists_numbers || number(&kind.name).is_none() || is_named(&kind.name));
        let place = |kind: &Kind| number(&kind.name).unwrap_or(f64::MIN);
        kinds.sort_by(|one, other| place(one).total_cmp(&place(other)));
        for kind in &mut kinds {
            if let Some(fraction) = number(&kind.name).filter(|_| kind.name.len() > 16 || kind.name.contains('.')) {
                kind.name = rounded(fraction, 6);
            }
        }
        kinds
    }

    pub(super) fn key(&self, order: &[Option<usize>], swatches: &[Swatch]) -> Key {
        let scale = self.scale.as_ref().filter(|scale| !scale.is_of_kinds);
        let mut kinds = self.kinds(order, swatches, scale.is_none());
        kinds.iter_mut().filter(|kind| kind.name == " ").for_each(|kind| kind.name = "space".into());
        let bar = scale.map(|scale| scale.bar(MOST_COLORS.saturating_sub(swatches.len()).max(32)));
        Key { bar, kinds, summary: self.summary(order, swatches) }
    }

    pub(super) fn note_idle_options(&self, job: &Job) {
        let options = self.options;
        for (named, _) in &options.colors {
            if !self.texts.iter().chain([&self.blank_text()]).any(|text| self.names(named, text)) {
                job.note(format!("{COLOR} {} changes nothing, since no cell is printed so", excerpt(named)));
            }
        }
        let given = [
            (PALETTE, options.palette.is_some()),
            (RANGE, options.range_text().is_some()),
            (LOG, options.is_logarithmic),
        ];
        for (setting, _) in given.into_iter().filter(|&(_, is_given)| is_given && self.scale.is_none()) {
            job.note(format!(
                "{setting} changes nothing, since no cell is a number; {COLOR_EXAMPLE} colours characters"
            ));
        }
    }

    /// `None` for plain black and white.
    fn summary(&self, order: &[Option<usize>], swatches: &[Swatch]) -> Option<Summary> {
        let is_usual =
            |(index, swatch): (usize, &Swatch)| index < 2 && swatch.color == [Color::WHITE, Color::BLACK][index];
        let is_known = |text: &&str| [DOTS, FAINT, SOLID].iter().any(|listed| listed.contains(text));
        let long_scale = self.scale.as_ref().filter(|scale| scale.count > LISTED_NUMBERS);
        if swatches.iter().enumerate().all(is_usual) && self.texts.iter().all(is_known) && long_scale.is_none() {
            return None;
        }
        let (mut kinds, mut more) = (self.kinds(order, swatches, long_scale.is_none()), Vec::new());
        if kinds.len() > LISTED {
            more.push(format!("and {} more", kinds.split_off(LISTED).len()));
        }
        more.extend(long_scale.map(|scale| {
            let digits = digits_between(scale.low, scale.high).max(6);
            format!("{} to {} along the palette", rounded(scale.low, digits), rounded(scale.high, digits))
        }));
        let remedy = match long_scale {
            Some(_) if kinds.is_empty() => format!("{RANGE} and {PALETTE} change it"),
            _ => format!("{COLOR_EXAMPLE} changes it"),
        };
        Some(Summary { kinds, more, remedy })
    }
}
