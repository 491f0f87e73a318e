//! The legend at the right of the picture: a colour bar, a list of kinds, or one over the other.

use super::TextBox;
use super::ticks::ticks;
use crate::model::{Bar, Color, Key, Rect, grouped};
use crate::render::lettering::{Fonts, LINE};

/// The most kinds that are listed.
const MOST_KINDS: usize = 48;
/// In ems: from the picture, across a patch of colour, from that to its text, and from one line to
/// the next.
const GAP: f64 = 1.2;
const PATCH: f64 = 1.15;
const INDENT: f64 = 0.6;
const PITCH: f64 = 1.6;
/// The widest name, in ems.
const WIDEST_NAME: f64 = 12.0;
/// On paper every bar has this room for its numbers, so that they never change which cells fit.
const NUMBERS_ON_PAPER: f64 = 4.5;

/// What a rectangle of the legend is filled with.
#[derive(Debug, Clone, Copy)]
pub enum Paint {
    Pen,
    Color(Color),
    /// The output's colour for this swatch, or else the one given.
    Swatch(usize, Color),
}

/// The room that a legend needs, in pixels.
#[derive(Debug, Clone, Copy, Default)]
pub struct KeySize {
    em: f64,
    /// The rows in the list of kinds, which may have several columns.
    rows: usize,
    text_width: f64,
    /// With the gap at its left.
    pub width: f64,
    pub least_height: f64,
}

/// Later tiles lie over earlier ones.
#[derive(Debug, Clone, Default)]
pub struct PlacedKey {
    pub tiles: Vec<(Rect, Paint)>,
    pub texts: Vec<(TextBox, String)>,
}

/// The patch of colour and the text of each line in the list of kinds.
fn lines(key: &Key) -> Vec<(Option<Paint>, String)> {
    let listed = if key.kinds.len() > MOST_KINDS {
        MOST_KINDS - 1
    } else {
        key.kinds.len()
    };
    let mut lines = Vec::new();
    for kind in &key.kinds[..listed] {
        let paint = Paint::Swatch(kind.swatch, kind.color);
        lines.push((Some(paint), kind.name.clone()));
    }
    let unlisted = key.kinds.len() - listed;
    if unlisted > 0 {
        lines.push((None, format!("{} more", grouped(unlisted))));
    }
    lines
}

impl KeySize {
    /// For letters of `em`, beside a picture of about `height`.
    pub fn of(key: &Key, em: f64, height: f64, is_on_paper: bool, fonts: &Fonts) -> Self {
        let lines = lines(key);
        let ticks = key.bar.as_ref().map(ticks).unwrap_or_default();
        let unit = key.bar.as_ref().and_then(|bar| bar.unit);
        let bar_height = (ticks.len() + usize::from(unit.is_some())) as f64 * PITCH * em;
        let most_rows = (((height - bar_height) / (PITCH * em)) as usize).max(4);
        let columns = lines.len().div_ceil(most_rows).max(1);
        let rows = lines.len().div_ceil(columns);
        let widest_name = lines
            .iter()
            .map(|(_, name)| fonts.width_of(name).min(WIDEST_NAME))
            .fold(0.0, f64::max);
        let widest_number = match key.bar {
            Some(_) if is_on_paper => NUMBERS_ON_PAPER,
            _ => ticks
                .iter()
                .map(|(_, text)| fonts.width_of(text))
                .chain(unit.map(|it| fonts.width_of(it) - PATCH - INDENT))
                .fold(0.0, f64::max),
        };
        let text_width = (widest_name.max(widest_number) * em).ceil();
        let column = ((GAP + PATCH + INDENT) * em).ceil() + text_width + 1.0;
        let least_height = (bar_height + rows as f64 * PITCH * em).ceil();
        Self {
            em,
            rows,
            text_width,
            width: columns as f64 * column,
            least_height,
        }
    }

    /// Lays `key` out from `left`, in a `height` that is at least the least.
    pub fn place(&self, key: &Key, left: f64, top: f64, height: f64, fonts: &Fonts) -> PlacedKey {
        let mut drawing = Drawing {
            size: *self,
            fonts,
            placed: PlacedKey::default(),
        };
        let pitch = PITCH * self.em;
        let left = left + (GAP * self.em).round();
        let lines = lines(key);
        let list_height = self.rows as f64 * pitch;
        let list_top = match &key.bar {
            Some(bar) => {
                let gap = if lines.is_empty() { 0.0 } else { 0.6 * pitch };
                drawing.bar(bar, left, top, height - list_height - gap);
                top + height - list_height
            }
            None => top + (height - list_height) / 2.0,
        };
        let column = self.width / lines.len().div_ceil(self.rows.max(1)).max(1) as f64;
        for (index, (paint, name)) in lines.into_iter().enumerate() {
            let x = left + (index / self.rows) as f64 * column;
            let middle = list_top + ((index % self.rows) as f64 + 0.5) * pitch;
            if let Some(paint) = paint {
                let side = (PATCH * self.em).round();
                let inside = drawing.frame(rect(x, middle - side / 2.0, side, side));
                drawing.placed.tiles.push((inside, paint));
            }
            drawing.text(
                name,
                x + (PATCH + INDENT) * self.em,
                middle,
                self.text_width,
            );
        }
        drawing.placed
    }
}

/// Collects the rectangles and the texts of a legend.
struct Drawing<'a> {
    fonts: &'a Fonts,
    size: KeySize,
    placed: PlacedKey,
}

impl Drawing<'_> {
    /// The thickness of the lines around patches, and of ticks.
    fn line(&self) -> usize {
        (self.size.em / 16.0).round().max(1.0) as usize
    }

    fn bar(&mut self, bar: &Bar, left: f64, mut top: f64, mut height: f64) {
        let em = self.size.em;
        let line = self.line();
        let text_left = left + (PATCH + INDENT) * em;
        if let Some(unit) = bar.unit {
            self.text(
                unit.into(),
                left,
                top + LINE * em / 2.0,
                text_left - left + self.size.text_width,
            );
            top += PITCH * em;
            height -= PITCH * em;
        }
        let outside = rect(left, top, (PATCH * em).round().max(3.0), height.max(3.0));
        let inside = self.frame(outside);
        self.gradient(&bar.colors, inside);
        for (place, text) in ticks(bar) {
            let y = outside.y as f64 + (1.0 - place) * outside.height.saturating_sub(line) as f64;
            self.placed.tiles.push((
                rect(outside.right() as f64, y, 0.3 * em, line as f64),
                Paint::Pen,
            ));
            // The numbers at the ends stay within the bar's height.
            let half = (0.4 * em).min(height / 2.0);
            self.text(
                text,
                text_left,
                (y + line as f64 / 2.0).clamp(top + half, top + height - half),
                self.size.text_width,
            );
        }
    }

    /// Fills `inside` with a stripe for each of `colors`, the last at the top.
    fn gradient(&mut self, colors: &[Color], inside: Rect) {
        // Each stripe reaches under the next, so that a viewer shows no seam between them.
        let is_opaque = colors.iter().all(|color| color.is_opaque());
        let overlap = if is_opaque { 2 } else { 0 };
        let bottom_of = |step: usize| inside.bottom() - inside.height * step / colors.len();
        for (step, &color) in colors.iter().enumerate().rev() {
            let y = bottom_of(step + 1);
            if y < bottom_of(step) {
                let height = (bottom_of(step) + overlap).min(inside.bottom()) - y;
                let stripe = Rect {
                    y,
                    height,
                    ..inside
                };
                self.placed.tiles.push((stripe, Paint::Color(color)));
            }
        }
    }

    /// Draws a line just inside `outside`, and gives what it encloses.
    fn frame(&mut self, outside: Rect) -> Rect {
        let line = self.line();
        let Rect {
            x,
            y,
            width,
            height,
        } = outside;
        if width.min(height) <= 2 * line {
            return outside;
        }
        let across = [y, y + height - line].map(|y| Rect {
            y,
            height: line,
            ..outside
        });
        let down = [x, x + width - line].map(|x| Rect {
            x,
            width: line,
            ..outside
        });
        self.placed.tiles.extend(
            across
                .into_iter()
                .chain(down)
                .map(|side| (side, Paint::Pen)),
        );
        Rect {
            x: x + line,
            y: y + line,
            width: width - 2 * line,
            height: height - 2 * line,
        }
    }

    fn text(&mut self, text: String, left: f64, middle: f64, room: f64) {
        let em = self.size.em;
        let height = (LINE * self.size.em).ceil();
        let frame = rect(
            left,
            middle - height / 2.0,
            (self.fonts.width_of(&text) * em).ceil().min(room),
            height,
        );
        self.placed.texts.push((TextBox { frame, em }, text));
    }
}

fn rect(x: f64, y: f64, width: f64, height: f64) -> Rect {
    let [x, y, width, height] =
        [x, y, width.max(1.0), height.max(1.0)].map(|length| length.round() as usize);
    Rect {
        x,
        y,
        width,
        height,
    }
}
