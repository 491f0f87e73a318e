//! The plot beside the cells or under them: its axes, its lines, their names and the cursor.

use super::Layout;
use super::annotations::{Annotations, Annotator, ICON, Icon, Paint, rect};
use super::axes::{Gutters, Labels};
use super::key::{Entry, INDENT, PITCH};
use super::plot_side::{SHARE_BESIDE, SHARE_UNDER};
use super::ticks::Numbers;
use super::type_scale::TypeScale;
use crate::model::{OwnSteps, Plan, Plot, Rect, Series, is_placed};
use crate::render::appearance::figure::FigureStyle;
use crate::render::figure::Point;

/// The lines keep this share of their range clear of the top and the bottom.
const HEADROOM: f64 = 0.06;
/// In ems: from the cells, between two names, and the least side of the framed area.
const GAP: f64 = 1.0;
const NAME_GAP: f64 = 1.0;
const LEAST_SIDE: f64 = 5.0;

/// A plot before it has its place.
pub struct PlotSize<'a> {
    plot: &'a Plot,
    x: Numbers,
    y: Numbers,
    labels: Labels,
    /// The names of the lines, unless the key or the label says them already.
    names: Vec<Entry>,
    pub gutters: Gutters,
    pub is_under: bool,
    /// The width that it adds to the page beside the cells, or the height under them.
    pub length: f64,
    pub least_height: f64,
}

impl<'a> PlotSize<'a> {
    pub fn new(
        plot: &'a Plot,
        plan: &Plan,
        scale: &TypeScale,
        style: &FigureStyle,
        has_key: bool,
        pen: &Annotator,
    ) -> Self {
        let [first, last] = range_of(plot, 0);
        let [low, high] = range_of(plot, 1);
        let headroom = HEADROOM * (high - low);
        let mut x = Numbers::between(first, last);
        let own_steps = plan.steps.as_deref();
        if !own_steps.is_some_and(OwnSteps::is_time) {
            x = x.whole();
        }
        let mut y = Numbers::between(low - headroom, high + headroom);
        if plot.unit.is_some() {
            y = y.whole();
        }

        let shared_name = shared_name(plot).filter(|_| plot.unit.is_none());
        let own = |label: &Option<String>| label.clone().filter(|_| style.extent.is_none());
        let step_name = own_steps.map_or("step", |steps| &steps.name);
        let labels = Labels {
            x: own(&style.x_label).or(Some(step_name.into())),
            y: own(&style.y_label).or(plot.unit.or(shared_name).map(String::from)),
        };
        let is_explained = |series: &Series| match series.swatch {
            Some(_) => has_key,
            None => plot.series.len() == 1 && labels.y.as_deref() == Some(&series.name),
        };
        let mut names = Vec::new();
        for series in plot.series.iter().filter(|series| !is_explained(series)) {
            names.push(Entry {
                icon: Icon::Line(paint_of(series)),
                name: name_of(series, shared_name.is_some(), style),
            });
        }

        let gutters = Gutters::new(x, y, &labels, pen);
        let is_under = scale.is_plot_under && scale.grid.width >= 2.0 * LEAST_SIDE * pen.em;
        let mut size = Self {
            plot,
            x,
            y,
            labels,
            names,
            gutters,
            is_under,
            length: 0.0,
            least_height: 0.0,
        };
        size.choose_length(scale, pen);
        size
    }

    fn choose_length(&mut self, scale: &TypeScale, pen: &Annotator) {
        let grid = scale.grid;
        let gutters = self.gutters;
        let least_side = LEAST_SIDE * pen.em;
        let width = if self.is_under {
            grid.width
        } else {
            let mut side = grid.width.max(grid.height);
            if scale.is_page {
                side = side.min(SHARE_BESIDE * scale.picture.width);
            }
            (side - gutters.left).max(2.0 * least_side)
        };
        let names = self.name_rows(width, pen).len() as f64 * PITCH * pen.em;
        self.least_height = (names + gutters.top + least_side + gutters.bottom).ceil();
        let length = if self.is_under {
            let usual = (grid.height * SHARE_UNDER / (1.0 - SHARE_UNDER)).min(grid.width / 3.0);
            (usual + names).max(self.least_height)
        } else {
            width + gutters.left + gutters.right
        };
        self.length = (length + GAP * pen.em).ceil();
    }

    /// The names, wrapped into rows of this `width`.
    fn name_rows(&self, width: f64, pen: &Annotator) -> Vec<Vec<&Entry>> {
        let mut rows: Vec<Vec<&Entry>> = Vec::new();
        let mut used = f64::INFINITY;
        for entry in &self.names {
            let own = entry_width(entry, pen);
            if used + own > width {
                rows.push(Vec::new());
                used = 0.0;
            }
            used += own + NAME_GAP * pen.em;
            rows.last_mut().expect("a row was begun").push(entry);
        }
        rows
    }

    /// Draws it in `room`, which includes the gap from the cells.
    pub fn place(&self, room: Rect, mut pen: Annotator) -> PlacedPlot {
        let gutters = self.gutters;
        let gap = (GAP * pen.em).round();
        let [mut left, mut top] = [room.x, room.y].map(|at| at as f64);
        if self.is_under {
            top += gap;
        } else {
            left += gap;
        }
        left += gutters.left;
        let width = room.right() as f64 - gutters.right - left;
        let rows = self.name_rows(width, &pen);
        for row in &rows {
            let mut x = left;
            let middle = top + pen.line_height() / 2.0;
            for entry in row {
                pen.icon(entry.icon, x, middle);
                let text_left = x + (ICON + INDENT) * pen.em;
                pen.text(
                    entry.name.clone(),
                    text_left,
                    middle,
                    left + width - text_left,
                );
                x += entry_width(entry, &pen) + NAME_GAP * pen.em;
            }
            top += (PITCH * pen.em).round();
        }
        let area = rect(
            left,
            top,
            width,
            room.bottom() as f64 - gutters.bottom - top,
        );

        pen.frame_around(area);
        pen.x_axis(area, self.x, gutters.right);
        pen.y_axis(area, self.y, left - gutters.left);
        pen.axis_labels(area, &self.labels, gutters);
        let mut placed = PlacedPlot {
            drawn: Annotations::default(),
            area,
            x: self.x,
            y: self.y,
            cursors: self.plot.cursors.clone(),
        };
        for series in &self.plot.series {
            pen.lines(placed.paths_of(series), paint_of(series));
        }
        placed.drawn = pen.drawn;
        placed
    }
}

/// The least and the greatest of the points' steps, for `axis` 0, or of their numbers.
fn range_of(plot: &Plot, axis: usize) -> [f64; 2] {
    let points = plot.series.iter().flat_map(|series| &series.points);
    let numbers = points.map(|point| point[axis]).filter(|it| it.is_finite());
    let widen = |[low, high]: [f64; 2], number: f64| [low.min(number), high.max(number)];
    match numbers.fold([f64::MAX, f64::MIN], widen) {
        [low, high] if low > high => [0.0, 1.0],
        [low, high] if high - low <= 1e-12 * high.abs() => {
            let spread = (0.1 * high.abs()).max(1.0);
            [low - spread, high + spread]
        }
        range => range,
    }
}

/// The name that every series has, as when each run has a line for the same thing.
fn shared_name(plot: &Plot) -> Option<&str> {
    let (first, others) = plot.series.split_first()?;
    let is_shared = others.iter().all(|other| other.name == first.name);
    is_shared.then_some(&first.name)
}

fn name_of(series: &Series, is_name_shared: bool, style: &FigureStyle) -> String {
    let name = style.name_of_cell(&series.name).unwrap_or(&series.name);
    match &series.run {
        Some(run) if is_name_shared => run.clone(),
        Some(run) => format!("{run}: {name}"),
        None => name.into(),
    }
}

fn paint_of(series: &Series) -> Paint {
    Paint::Line(series.swatch, series.color)
}

fn entry_width(entry: &Entry, pen: &Annotator) -> f64 {
    (ICON + INDENT) * pen.em + pen.width_of(&entry.name)
}

/// A plot on the page.
#[derive(Debug, Clone)]
pub struct PlacedPlot {
    /// All but the cursor.
    pub drawn: Annotations,
    /// What the frame encloses.
    area: Rect,
    x: Numbers,
    y: Numbers,
    cursors: Vec<f64>,
}

impl PlacedPlot {
    fn x_of(&self, step: f64) -> f64 {
        self.area.x as f64 + self.x.share_of(step) * self.area.width as f64
    }

    /// The unbroken stretches of `series`. Some may be lone points.
    fn paths_of(&self, series: &Series) -> Vec<Vec<Point>> {
        let point = |&[step, number]: &[f64; 2]| {
            let up = self.y.share_of(number) * self.area.height as f64;
            (self.x_of(step), self.area.bottom() as f64 - up)
        };
        let stretches = series.points.split(|point| !is_placed(point));
        let mut paths = Vec::new();
        for stretch in stretches.filter(|stretch| !stretch.is_empty()) {
            paths.push(thinned(&stretch.iter().map(point).collect::<Vec<_>>()));
        }
        paths
    }
}

/// Of the many points in one column of pixels, only the first, the last and the extremes show.
fn thinned(points: &[Point]) -> Vec<Point> {
    let mut kept = Vec::new();
    for column in points.chunk_by(|one, next| one.0.floor() == next.0.floor()) {
        if let [first, _, _, _, .., last] = *column {
            let ys = || column.iter().map(|&(_, y)| y);
            let top = ys().fold(f64::MAX, f64::min);
            let bottom = ys().fold(f64::MIN, f64::max);
            kept.extend([first, (first.0, top), (last.0, bottom), last]);
        } else {
            kept.extend(column);
        }
    }
    kept
}

impl Layout {
    /// The upright lines that mark `step` on the plot, or else the steps of a montage.
    pub fn cursors_at(&self, step: f64) -> Vec<Rect> {
        let Some(plot) = &self.plot else {
            return Vec::new();
        };
        let line = Annotator::new(&self.fonts, self.em).line() as f64;
        let area = plot.area;
        let steps = match &plot.cursors[..] {
            [] => &[step],
            fixed => fixed,
        };
        let cursor = |&step: &f64| {
            let left = plot.x_of(step) - line / 2.0;
            rect(left, area.y as f64, line, area.height as f64).intersection(area)
        };
        steps.iter().filter_map(cursor).collect()
    }
}
