//! Axes with round ticks, for the cells and for the plot.
//!
//! Room is made once, for the view that the page is laid out for. The ticks are then placed for
//! each frame, so they follow a camera.

use super::Layout;
use super::annotations::{Annotations, Annotator, Paint, rect};
use super::ticks::{MOST_TICKS, Numbers, Tick};
use crate::model::{Plan, Position, Rect, Region, Span, View};
use crate::render::appearance::figure::FigureStyle;
use crate::render::projection::Projection;

/// In ems: a tick's length, the space after it, and the space before an axis's label.
const TICK: f64 = 0.3;
const AFTER_TICK: f64 = 0.25;
const BEFORE_LABEL: f64 = 0.35;
/// The least ems from one number to the next, beside each other and over each other.
const NUMBER_GAP: f64 = 1.4;
const NUMBER_PITCH: f64 = 1.9;

/// The words at a pair of axes.
#[derive(Debug, Clone, Default)]
pub struct Labels {
    pub x: Option<String>,
    pub y: Option<String>,
}

/// The pixels that axes need on each side of what they frame.
#[derive(Debug, Clone, Copy, Default)]
pub struct Gutters {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Gutters {
    pub fn new(x: Numbers, y: Numbers, labels: &Labels, pen: &Annotator) -> Self {
        let label = |text: &Option<String>| match text {
            Some(_) => BEFORE_LABEL * pen.em + pen.line_height(),
            None => 0.0,
        };
        // The ticks are not known until the axes have their lengths, so this allows for any.
        let widest = |numbers: Numbers| {
            let ticks = (2..=MOST_TICKS).flat_map(|most| numbers.ticks(most));
            ticks
                .map(|tick| pen.width_of(&tick.text))
                .fold(0.0, f64::max)
        };
        let to_numbers = pen.to_numbers();
        Self {
            left: (to_numbers + widest(y) + label(&labels.y)).ceil(),
            right: (widest(x) / 2.0).ceil(),
            top: (pen.line_height() / 2.0).ceil(),
            bottom: (to_numbers + pen.line_height() + label(&labels.x)).ceil(),
        }
    }
}

impl Annotator<'_> {
    /// From the edge of what is framed to the numbers.
    fn to_numbers(&self) -> f64 {
        self.line() as f64 + ((TICK + AFTER_TICK) * self.em).round()
    }

    /// Draws a line just outside `area`.
    pub fn frame_around(&mut self, area: Rect) {
        let line = self.line();
        if area.x.min(area.y) >= line {
            let outside = Rect::sized(area.width + 2 * line, area.height + 2 * line);
            self.frame(outside.moved((area.x - line, area.y - line)));
        }
    }

    /// Ticks and numbers under `area`. No number reaches more than `overhang` past either side.
    pub fn x_axis(&mut self, area: Rect, numbers: Numbers, overhang: f64) {
        let [left, width] = [area.x, area.width].map(|pixels| pixels as f64);
        let x_of = |tick: &Tick| left + tick.share * width;
        let start_of = |tick: &Tick| {
            let text_width = self.width_of(&tick.text);
            let centered = x_of(tick) - text_width / 2.0;
            centered
                .min(left + width + overhang - text_width)
                .max(left - overhang)
        };
        let have_room = |ticks: &[Tick], gap: f64| {
            ticks.windows(2).all(|pair| {
                let end = start_of(&pair[0]) + self.width_of(&pair[0].text);
                end + gap * self.em <= start_of(&pair[1])
            })
        };
        let mut ticks = densest(numbers, |ticks| have_room(ticks, NUMBER_GAP));
        if !have_room(&ticks, AFTER_TICK) {
            ticks.truncate(1);
        }
        let starts: Vec<f64> = ticks.iter().map(start_of).collect();
        let line = self.line() as f64;
        let bottom = area.bottom() as f64;
        for (tick, start) in ticks.into_iter().zip(starts) {
            let x = x_of(&tick) + line * (tick.share - 1.0);
            let mark = rect(x, bottom + line, line, TICK * self.em);
            self.drawn.tiles.push((mark, Paint::Pen));
            let middle = bottom + self.to_numbers() + self.line_height() / 2.0;
            self.text(tick.text, start, middle, f64::INFINITY);
        }
    }

    /// Ticks and numbers at the left of `area`, which are cut short at `least_x`.
    pub fn y_axis(&mut self, area: Rect, numbers: Numbers, least_x: f64) {
        let height = area.height as f64;
        let have_room = |ticks: &[Tick], pitch: f64| {
            let is_apart = |pair: &[Tick]| (pair[1].share - pair[0].share) * height >= pitch;
            ticks.windows(2).all(is_apart)
        };
        let mut ticks = densest(numbers, |ticks| have_room(ticks, NUMBER_PITCH * self.em));
        if !have_room(&ticks, self.em) {
            ticks.truncate(1);
        }
        let line = self.line() as f64;
        let length = (TICK * self.em).round();
        let right = area.x as f64 - self.to_numbers();
        for tick in ticks {
            let y = area.bottom() as f64 - tick.share * (height + line);
            let mark = rect(area.x as f64 - line - length, y, length, line);
            self.drawn.tiles.push((mark, Paint::Pen));
            let width = self.width_of(&tick.text).min(right - least_x);
            self.text(tick.text, right - width, y + line / 2.0, width);
        }
    }

    /// Sets `labels` at the outer edges of the `gutters` around `area`.
    pub fn axis_labels(&mut self, area: Rect, labels: &Labels, gutters: Gutters) {
        if let Some(text) = &labels.x {
            let top = area.bottom() as f64 + gutters.bottom - self.line_height();
            self.centered_text(text, area.x as f64, top, area.width as f64);
        }
        if let Some(text) = &labels.y {
            // Beside a low picture, the label may use the height of the gutters too.
            let top = area.y as f64 - gutters.top;
            let room = area.height as f64 + 2.0 * gutters.top;
            self.turned_text(text, area.x as f64 - gutters.left, top, room);
        }
    }
}

/// The most ticks that have room, or else the fewest that there can be.
fn densest(numbers: Numbers, have_room: impl Fn(&[Tick]) -> bool) -> Vec<Tick> {
    let mut choices = (3..=MOST_TICKS).rev().map(|most| numbers.ticks(most));
    let fitting = choices.find(|ticks| have_room(ticks));
    fitting.unwrap_or_else(|| numbers.ticks(2))
}

/// How the cells' axes are numbered and labelled.
#[derive(Debug, Clone)]
pub struct CellAxes {
    pub labels: Labels,
    pub gutters: Gutters,
    /// The numbers at the left, right, bottom and top of `whole`. With none, cells are counted.
    extent: Option<[f64; 4]>,
    whole: Region,
    /// The view that each frame stands for, if frames are stretched to one size.
    stretched: Option<View>,
    is_upward: bool,
}

impl CellAxes {
    /// Axes with room for the numbers of each of `regions`.
    pub fn new(plan: &Plan, regions: &[Region], style: &FigureStyle, pen: &Annotator) -> Self {
        let is_stretched = plan.sizing.grows && style.extent.is_some();
        let mut axes = Self {
            labels: Labels {
                x: style.x_label.clone(),
                y: style.y_label.clone(),
            },
            gutters: Gutters::default(),
            extent: style.extent,
            whole: plan.whole(),
            stretched: is_stretched.then(|| plan.canvas.into()),
            is_upward: style.is_upward(),
        };
        for &region in regions {
            let [x, y] = axes.numbers(region.into());
            let needed = Gutters::new(x, y, &axes.labels, pen);
            if needed.left > axes.gutters.left {
                axes.gutters = needed;
            }
        }
        axes
    }

    /// The numbers from the left of `view` to its right, and from its bottom to its top.
    fn numbers(&self, view: View) -> [Numbers; 2] {
        let view = self.stretched.unwrap_or(view);
        let whole = View::from(self.whole);
        let [x, y] = match self.extent {
            None => [view.x, view.y].map(Numbers::of_cells),
            Some([left, right, bottom, top]) => {
                let rows = if self.is_upward {
                    [bottom, top]
                } else {
                    [top, bottom]
                };
                [
                    measured(view.x, whole.x, [left, right]),
                    measured(view.y, whole.y, rows),
                ]
            }
        };
        [x, if self.is_upward { y } else { y.reversed() }]
    }
}

/// The numbers along `part`, where `whole` runs between these `ends`.
fn measured(part: Span, whole: Span, [first, last]: [f64; 2]) -> Numbers {
    let at = |position: Position| {
        let share = (position - whole.start).to_f64() / whole.length.to_f64();
        first * (1.0 - share) + last * share
    };
    Numbers::between(at(part.start), at(part.end()))
}

impl Layout {
    /// The frames, ticks and labels of these panels. Only those at the left and at the bottom of
    /// the page have numbers.
    pub fn axes_of(&self, panels: &[Projection]) -> Annotations {
        let mut pen = Annotator::new(&self.fonts, self.em);
        let (Some(axes), Some(first)) = (&self.axes, panels.first()) else {
            return pen.drawn;
        };
        let columns = panels.iter().filter(|it| it.slot.y == first.slot.y).count();
        let overhang = if columns > 1 { 0.0 } else { axes.gutters.right };
        let least_x = first.slot.x as f64 - axes.gutters.left;
        for (index, panel) in panels.iter().enumerate() {
            let [x, y] = axes.numbers(panel.view);
            pen.frame_around(panel.slot);
            if index % columns == 0 {
                pen.y_axis(panel.slot, y, least_x);
            }
            if index + columns >= panels.len() {
                pen.x_axis(panel.slot, x, overhang);
            }
        }
        let all = panels
            .iter()
            .map(|panel| panel.slot)
            .fold(first.slot, Rect::union);
        pen.axis_labels(all, &axes.labels, axes.gutters);
        pen.drawn
    }
}
