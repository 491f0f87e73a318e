//! Letters as a maze's shape. It is here, since a world may not import the fonts.

use crate::model::{Error, Given, Rect, Result, excerpt, words};
use crate::render::{BOLD, Font, Fonts, Lettering, Step};
use crate::settings::{FONT, TEXT};
use crate::source::maze::MazeShape;

const MOST_CHARACTERS: usize = 500;
/// With fewer, the dot of an i runs into its stem.
const CLEAR_CELLS_AN_EM: f64 = 28.0;

impl MazeShape {
    /// Letters in DejaVu Sans Bold, whatever font an output has. They may be in several lines, and
    /// are clear from about 20 cells a letter.
    ///
    /// # Errors
    /// If there are none or over 500, or the built-in font lacks one.
    pub fn text(text: &str) -> Result<Self> {
        let mut shape = Self::from_text_in(text, None)?;
        shape.given = Some(Given::default().with(TEXT, [text]));
        Ok(shape)
    }

    pub(super) fn from_text_in(text: &str, font: Option<&Font>) -> Result<Self> {
        const EM: usize = 1000;
        const LEADING: usize = 1050;
        if text.chars().count() > MOST_CHARACTERS {
            return Err(Error::limit(
                words!("{} is past the limit of {MOST_CHARACTERS} characters", TEXT)
                    .remedy("shorten it"),
            ));
        }
        let fonts = Fonts::preferring(font.into_iter().chain([&*BOLD]).cloned());
        let missing = String::from_iter(fonts.missing(text));
        if !missing.is_empty() {
            return Err(Error::parameter(
                words!("the font lacks {}", excerpt(&missing))
                    .remedy(words!("give a {} that has it", FONT)),
            ));
        }
        let line = |(row, line): (usize, &str)| {
            let frame = Rect {
                x: 0,
                y: row * LEADING,
                width: 10 * EM * MOST_CHARACTERS,
                height: 10 * EM,
            };
            Lettering::centered(line, frame, EM as f64, &fonts)
                .figure
                .outlines
        };
        let (steps, mut pen) = (
            text.trim()
                .lines()
                .enumerate()
                .flat_map(line)
                .flat_map(|it| it.steps),
            (0.0, 0.0),
        );
        let curves = steps.filter_map(|step: Step| {
            let from = std::mem::replace(&mut pen, step.end());
            let [first, second] = step.controls(from);
            (!matches!(step, Step::Move(_))).then_some([from, first, second, pen])
        });
        let mut shape = Self::of_curves(curves).ok_or_else(|| {
            Error::parameter(words!("{} is blank", TEXT).remedy("give it some letters"))
        })?;
        shape.clear_width = (shape.size.0 / EM as f64 * CLEAR_CELLS_AN_EM) as usize;
        Ok(shape)
    }
}
