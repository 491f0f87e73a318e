//! Notes that tell the user which parts of a cell style will not show, and why.

use std::collections::BTreeSet;

use super::drawing::Metrics;
use super::look::{Look, Manner, Sign};
use super::print::{self, Typewriter};
use super::strokes::is_stroke;
use super::{Art, CellShape, CellStyle};
use crate::model::{Job, Plan, Words, any_of, excerpt, words};
use crate::render::panel::PlacedPanel;
use crate::settings::{CELLS, FONT, GLYPHS, GRID, SCALE, SIZE, SPRITE};

/// In pixels. A screen's letters are still drawn when they are smaller, but cannot be read.
const SMALLEST_LEGIBLE_EM: f64 = 6.0;
/// The most texts that are looked up in the font.
const MOST_TEXTS: usize = 4096;

impl Art {
    /// `style` is the one that was asked for, and `panel` has the smallest cells.
    pub fn advise(&self, style: &CellStyle, plan: &Plan, panel: &PlacedPanel, job: &Job) {
        advise_on_idle_sprites(style, plan, job);
        let metrics = self.metrics(panel);
        if let Some(typewriter) = &self.typewriter {
            advise_on_screen(typewriter, &self.styler.looks, metrics, job);
            return;
        }
        let mut texts = Vec::new();
        if style.glyphs.is_some() {
            texts = self.styler.shown_texts(plan);
            self.advise_on_glyphs(&texts, plan, job);
        }
        self.advise_on_small_cells(style, &texts, metrics, job);
    }

    /// `texts` are those that will be written in cells.
    fn advise_on_glyphs(&self, texts: &[String], plan: &Plan, job: &Job) {
        if texts.is_empty() && !plan.alphabet().is_field {
            job.note(words!(
                "{} finds no characters to draw in these cells",
                GLYPHS
            ));
            return;
        }
        let sample = texts[..texts.len().min(MOST_TEXTS)].join(" ");
        let missing = String::from_iter(self.fonts.missing(&sample));
        if !missing.is_empty() {
            job.note(font_lacks(&missing).remedy(words!("{} can give it a picture", SPRITE)));
        }
    }

    fn advise_on_small_cells(
        &self,
        style: &CellStyle,
        texts: &[String],
        metrics: Option<Metrics>,
        job: &Job,
    ) {
        let mut left_out = Vec::new();
        if metrics.is_none() {
            if style.grid.is_some() && self.grid.is_some() {
                left_out.push(GRID);
            }
            if style.shape.is_some_and(|shape| shape != CellShape::Square) {
                left_out.push(CELLS);
            }
            if !style.sprites.is_empty() {
                left_out.push(SPRITE);
            }
        }
        let has_letters = texts.iter().any(|text| !is_stroke(text));
        if has_letters && metrics.is_none_or(|metrics| metrics.em == 0.0) {
            left_out.push(GLYPHS);
        }
        for setting in left_out {
            let cause = words!(
                "{} is left out where the cells are too small for it",
                setting
            );
            job.note(cause.remedy(make_room()));
        }
    }
}

fn advise_on_idle_sprites(style: &CellStyle, plan: &Plan, job: &Job) {
    let alphabet = plan.alphabet();
    for (characters, _) in &style.sprites {
        if alphabet.lacks(&alphabet.named(characters)) {
            job.note(words!(
                "{} {} changes nothing, since no cell is printed so",
                SPRITE,
                excerpt(characters)
            ));
        }
    }
}

/// Says which letters of a terminal's screen cannot be read.
fn advise_on_screen(typewriter: &Typewriter, looks: &[Look], metrics: Option<Metrics>, job: &Job) {
    let letters: BTreeSet<&str> = looks
        .iter()
        .filter_map(|look| look.sign.as_ref())
        .filter(|sign| !is_emoji(sign) && !print::joins(&sign.text))
        .map(|sign| &*sign.text)
        .collect();
    if !letters.is_empty() && metrics.is_none_or(|metrics| metrics.em < SMALLEST_LEGIBLE_EM) {
        job.note(words!("the letters are too small to read").remedy(make_room()));
        return;
    }
    let missing: String = letters
        .iter()
        .take(MOST_TEXTS)
        .flat_map(|text| typewriter.plain.missing(text))
        .collect();
    if !missing.is_empty() {
        job.note(font_lacks(&missing).remedy(words!("give a {} that has it", FONT)));
    }
}

fn is_emoji(sign: &Sign) -> bool {
    match sign.manner {
        Manner::Printed(print) => print::emoji_color(&sign.text, print.portion).is_some(),
        Manner::Centered | Manner::Stroke => false,
    }
}

fn font_lacks(characters: &str) -> Words {
    words!(
        "the font lacks {}, so a box stands in for each",
        excerpt(characters)
    )
}

fn make_room() -> Words {
    words!("a larger {} makes room", any_of([SCALE, SIZE]))
}
