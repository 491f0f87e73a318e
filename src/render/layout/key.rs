//! The legend at the right of the picture: a colour bar, a list of kinds and layers, or one over
//! the other.

use super::annotations::{Annotations, Annotator, ICON, Icon, Paint, rect};
use super::ticks::{MOST_TICKS, ticks};
use crate::model::{Bar, Color, Key, Rect, Sample, grouped};
use crate::render::appearance::figure::FigureStyle;
use crate::render::lettering::{Fonts, LINE};

/// The most kinds that are listed.
const MOST_KINDS: usize = 48;
/// In ems: from the picture, from an icon to its text, and from one line to the next.
const GAP: f64 = 1.2;
pub const INDENT: f64 = 0.6;
pub const PITCH: f64 = 1.6;
/// The widest name, in ems.
const WIDEST_NAME: f64 = 12.0;
/// On a poster every bar has this room for its numbers, so that they never change which cells fit.
const NUMBERS_ON_A_POSTER: f64 = 4.5;
/// In a figure, a bar has fewer ticks rather than make the page taller, down to this many.
const FEWEST_TICKS: usize = 3;

/// All that a legend says.
pub struct Legend<'a> {
    bar: Option<&'a Bar>,
    /// It runs along the bar, or else heads the list.
    label: Option<&'a str>,
    entries: Vec<Entry>,
}

/// One line of the list.
pub struct Entry {
    pub icon: Icon,
    pub name: String,
}

impl<'a> Legend<'a> {
    pub fn new(key: &'a Key, label: Option<&'a str>, style: &FigureStyle) -> Self {
        let listed = if key.kinds.len() > MOST_KINDS {
            MOST_KINDS - 1
        } else {
            key.kinds.len()
        };
        let mut entries = Vec::new();
        for kind in &key.kinds[..listed] {
            entries.push(Entry {
                icon: Icon::Patch(Paint::Swatch(kind.swatch, kind.color)),
                name: style.name_of_cell(&kind.name).unwrap_or(&kind.name).into(),
            });
        }
        let unlisted = key.kinds.len() - listed;
        if unlisted > 0 {
            entries.push(Entry {
                icon: Icon::None,
                name: format!("{} more", grouped(unlisted)),
            });
        }
        let layers = key.layers.iter().take(MOST_KINDS);
        entries.extend(layers.map(|sample| Entry::of_layer(sample, style)));
        Self {
            bar: key.bar.as_ref(),
            label,
            entries,
        }
    }

    fn heading(&self) -> Option<&str> {
        self.label.filter(|_| self.bar.is_none())
    }
}

impl Entry {
    fn of_layer(sample: &Sample, style: &FigureStyle) -> Self {
        let named = |color, usual: &str| style.name_of_color(color).unwrap_or(usual).to_owned();
        match *sample {
            Sample::Dots(color) => Self {
                icon: Icon::Dot(color),
                name: named(color, "dots"),
            },
            Sample::Line(color) => Self {
                icon: Icon::Line(Paint::Line(None, color)),
                name: named(color, "line"),
            },
            Sample::Arrows(ref longest) => Self {
                icon: Icon::Arrow,
                name: match style.name_of_cell("arrows") {
                    Some(name) => format!("{name}: {longest}"),
                    None => longest.clone(),
                },
            },
        }
    }
}

/// What a legend is sized for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyUse {
    Screen,
    Poster,
    Figure,
}

/// The room that a legend needs, in pixels.
#[derive(Debug, Clone, Copy, Default)]
pub struct KeySize {
    em: f64,
    /// The rows in the list of kinds, which may have several columns.
    rows: usize,
    most_ticks: usize,
    text_width: f64,
    /// From the left of the bar to the end of its numbers.
    bar_width: f64,
    /// From one column of the list to the next.
    column: f64,
    /// With the gap at its left.
    pub width: f64,
    pub least_height: f64,
}

impl KeySize {
    /// For letters of `em`, beside a picture of about `height`.
    pub fn of(legend: &Legend, em: f64, height: f64, key_use: KeyUse, fonts: &Fonts) -> Self {
        let entries = &legend.entries;
        let pitch = PITCH * em;
        let most_ticks = match key_use {
            KeyUse::Figure => {
                let room = ((height / pitch) as usize).saturating_sub(entries.len());
                room.clamp(FEWEST_TICKS, MOST_TICKS)
            }
            _ => MOST_TICKS,
        };
        let ticks = legend.bar.map_or(Vec::new(), |bar| ticks(bar, most_ticks));
        let unit = legend.bar.and_then(|bar| bar.unit);
        let headings = usize::from(unit.or(legend.heading()).is_some());
        let bar_height = (ticks.len() + headings) as f64 * pitch;
        let most_rows = (((height - bar_height) / pitch) as usize).max(4);
        let columns = entries.len().div_ceil(most_rows).max(1);
        let rows = entries.len().div_ceil(columns);

        let widest = |widths: &mut dyn Iterator<Item = f64>| widths.fold(0.0, f64::max);
        let name_width = |name: &str| fonts.width_of(name).min(WIDEST_NAME);
        let widest_name = widest(&mut entries.iter().map(|entry| name_width(&entry.name)));
        let heading_width = unit.or(legend.heading()).map_or(0.0, name_width);
        let widest_number = match legend.bar {
            Some(_) if key_use == KeyUse::Poster => NUMBERS_ON_A_POSTER,
            _ => widest(&mut ticks.iter().map(|tick| fonts.width_of(&tick.text)))
                .max(heading_width - ICON - INDENT),
        };
        let text_width = (widest_name.max(widest_number) * em).ceil();
        let column = ((GAP + ICON + INDENT) * em).ceil() + text_width + 1.0;
        let bar_width = ((ICON + INDENT + widest_number) * em).ceil();
        let mut width = columns as f64 * column;
        let mut least_height = bar_height + rows as f64 * pitch;
        if let (Some(_), Some(label)) = (legend.bar, legend.label) {
            width = width.max(((GAP + INDENT + LINE) * em).ceil() + bar_width + 1.0);
            let label_height = (name_width(label) * em).min(height);
            least_height += (label_height - bar_height).max(0.0);
        }
        Self {
            em,
            rows,
            most_ticks,
            text_width,
            bar_width,
            column,
            width,
            least_height: least_height.ceil(),
        }
    }

    /// Lays `legend` out from `left`, in a `height` that is at least the least.
    pub fn place(
        &self,
        legend: &Legend,
        left: f64,
        top: f64,
        height: f64,
        fonts: &Fonts,
    ) -> Annotations {
        let mut pen = Annotator::new(fonts, self.em);
        let pitch = PITCH * self.em;
        let left = left + (GAP * self.em).round();
        let list_height = self.rows as f64 * pitch;
        let mut list_top = top + (height - list_height) / 2.0;
        if let Some(bar) = legend.bar {
            let gap = if self.rows == 0 { 0.0 } else { 0.6 * pitch };
            let bar_height = height - list_height - gap;
            self.draw_bar(bar, left, top, bar_height, &mut pen);
            if let Some(label) = legend.label {
                let label_left = left + self.bar_width + INDENT * self.em;
                pen.turned_text(label, label_left, top, bar_height);
            }
            list_top = top + height - list_height;
        } else if let Some(heading) = legend.heading() {
            pen.text(heading.into(), left, list_top, self.heading_room());
            list_top += pitch / 2.0;
        }
        for (index, entry) in legend.entries.iter().enumerate() {
            let x = left + (index / self.rows) as f64 * self.column;
            let middle = list_top + ((index % self.rows) as f64 + 0.5) * pitch;
            pen.icon(entry.icon, x, middle);
            let text_left = x + (ICON + INDENT) * self.em;
            pen.text(entry.name.clone(), text_left, middle, self.text_width);
        }
        pen.drawn
    }

    fn heading_room(&self) -> f64 {
        (ICON + INDENT) * self.em + self.text_width
    }

    fn draw_bar(&self, bar: &Bar, left: f64, mut top: f64, mut height: f64, pen: &mut Annotator) {
        let em = self.em;
        let line = pen.line();
        if let Some(unit) = bar.unit {
            pen.text(
                unit.into(),
                left,
                top + LINE * em / 2.0,
                self.heading_room(),
            );
            top += PITCH * em;
            height -= PITCH * em;
        }
        let outside = rect(left, top, (ICON * em).round().max(3.0), height.max(3.0));
        let inside = pen.frame(outside);
        pen.drawn.tiles.extend(gradient(&bar.colors, inside));
        let text_left = left + (ICON + INDENT) * em;
        for tick in ticks(bar, self.most_ticks) {
            let length = outside.height.saturating_sub(line) as f64;
            let y = outside.y as f64 + (1.0 - tick.share) * length;
            let mark = rect(outside.right() as f64, y, 0.3 * em, line as f64);
            pen.drawn.tiles.push((mark, Paint::Pen));
            // The numbers at the ends stay within the bar's height.
            let half = (0.4 * em).min(height / 2.0);
            let middle = (y + line as f64 / 2.0).clamp(top + half, top + height - half);
            pen.text(tick.text, text_left, middle, self.text_width);
        }
    }
}

/// A stripe of `inside` for each of `colors`, the last at the top.
fn gradient(colors: &[Color], inside: Rect) -> Vec<(Rect, Paint)> {
    // Each stripe reaches under the next, so that a viewer shows no seam between them.
    let is_opaque = colors.iter().all(|color| color.is_opaque());
    let overlap = if is_opaque { 2 } else { 0 };
    let bottom_of = |step: usize| inside.bottom() - inside.height * step / colors.len();
    let mut stripes = Vec::new();
    for (step, &color) in colors.iter().enumerate().rev() {
        let y = bottom_of(step + 1);
        if y < bottom_of(step) {
            let height = (bottom_of(step) + overlap).min(inside.bottom()) - y;
            let stripe = Rect {
                y,
                height,
                ..inside
            };
            stripes.push((stripe, Paint::Shade(color)));
        }
    }
    stripes
}
