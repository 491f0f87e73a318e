//! Turns a panel's cells upside down, for a picture whose first row is at the bottom.
//!
//! Row `y` becomes row `sum - 1 - y`, where `sum` is the top and the bottom of the whole picture
//! added together. So the picture keeps its place, and whatever is drawn in its cells stays upright.

use std::sync::Arc;

use crate::model::{
    Axis, Color, Content, Filter, Painter, Panel, Region, Source, Tint, View, Window,
};

/// `panel` with its rows in the opposite order. `whole` is all of its cells.
pub fn upside_down(panel: Panel, whole: Region) -> Panel {
    let sum = whole.y() + whole.bottom();
    let content = match panel.content {
        Content::Cells(inner) => Content::Cells(Arc::new(UpsideDown { inner, sum })),
        Content::Colors(inner) => Content::Colors(Arc::new(UpsideDown { inner, sum })),
    };
    let view = View {
        y: panel.view.y.mirrored(sum),
        ..panel.view
    };
    Panel {
        content,
        view,
        ..panel
    }
}

struct UpsideDown<T: ?Sized> {
    inner: Arc<T>,
    sum: i128,
}

impl<T: ?Sized> UpsideDown<T> {
    /// The window of the inner cells that shows in `window`.
    fn mirrored(&self, window: Window) -> Window {
        let y = self.sum - window.y - window.height as i128;
        Window { y, ..window }
    }
}

impl Source for UpsideDown<dyn Source> {
    fn fill(&self, window: Window, out: &mut [u8]) {
        self.inner.fill(self.mirrored(window), out);
        reverse_rows(out, window.width);
    }

    fn sample(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        self.inner.sample(x, &y.mirrored(self.sum), out);
        reverse_rows(out, x.len());
    }

    fn shade(&self, x: &Axis, y: &Axis, tints: &[Tint], out: &mut [Tint]) {
        self.inner.shade(x, &y.mirrored(self.sum), tints, out);
        reverse_rows(out, x.len());
    }

    fn summarizes(&self) -> bool {
        self.inner.summarizes()
    }
}

impl Painter for UpsideDown<dyn Painter> {
    fn paint(&self, x: &Axis, y: &Axis, filter: Filter, colors: &[Color], out: &mut [Color]) {
        let y = y.mirrored(self.sum);
        self.inner.paint(x, &y, filter, colors, out);
        reverse_rows(out, x.len());
    }

    fn listed_colors(&self, colors: &[Color]) -> Option<Vec<Option<Color>>> {
        self.inner.listed_colors(colors)
    }

    fn fill_entries(&self, window: Window, entries: &[u8], out: &mut [u8]) {
        self.inner.fill_entries(self.mirrored(window), entries, out);
        reverse_rows(out, window.width);
    }

    fn own_colors(&self) -> &[Color] {
        self.inner.own_colors()
    }

    fn text(&self, x: i128, y: i128) -> Option<String> {
        self.inner.text(x, self.sum - 1 - y)
    }
}

fn reverse_rows<T>(items: &mut [T], width: usize) {
    let mut rows = items.chunks_exact_mut(width);
    while let (Some(upper), Some(lower)) = (rows.next(), rows.next_back()) {
        upper.swap_with_slice(lower);
    }
}
