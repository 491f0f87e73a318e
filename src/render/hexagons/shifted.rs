//! Hexagons that are smaller than pixels.
//!
//! Their outlines cannot be seen, but their places can. So each row of pixels is drawn as squares
//! would be, along an axis that is moved by the shift of the cells under it.

use std::sync::Arc;

use super::PlacedHexagons;
use crate::model::{
    Axis, BACKGROUND, Color, Content, Filter, Painter, Region, Source, Stagger, Tint, Window,
};

/// Cells or colours, in the coordinates of the plane.
struct Shifted<T: ?Sized> {
    inner: Arc<T>,
    stagger: Stagger,
    /// The only cells that are drawn, unless all are.
    shown: Option<Region>,
}

pub fn content(hexagons: &PlacedHexagons) -> Content {
    match &hexagons.cells {
        Content::Cells(cells) => Content::Cells(Shifted::of(cells, hexagons)),
        Content::Colors(colors) => Content::Colors(Shifted::of(colors, hexagons)),
    }
}

impl<T: ?Sized> Shifted<T> {
    fn of(inner: &Arc<T>, hexagons: &PlacedHexagons) -> Arc<Self> {
        Arc::new(Self {
            inner: Arc::clone(inner),
            stagger: hexagons.style.stagger.clone(),
            shown: hexagons.shown,
        })
    }

    /// Has `draw` fill each row of `out`, from the axes of the inner cells. Pixels beside the cells
    /// that are shown are `blank`.
    fn by_rows<Pixel: Copy>(
        &self,
        [x, y]: [&Axis; 2],
        blank: Pixel,
        out: &mut [Pixel],
        draw: impl Fn(&Axis, &Axis, &mut [Pixel]),
    ) {
        let rows = y.cells().zip(out.chunks_exact_mut(x.len()));
        for (index, (row, pixels)) in rows.enumerate() {
            let across = x.moved_back(self.stagger.offset(row));
            let inside = match self.shown {
                Some(shown) => across.pixels_touching(shown.x(), shown.right()),
                None => 0..x.len(),
            };
            pixels.fill(blank);
            if !inside.is_empty() {
                let down = y.slice(index..index + 1);
                draw(&across.slice(inside.clone()), &down, &mut pixels[inside]);
            }
        }
    }
}

impl Source for Shifted<dyn Source> {
    /// Whole cells cannot be moved by a half, so this leaves that out.
    fn fill(&self, window: Window, out: &mut [u8]) {
        for (y, cells) in (window.y..).zip(out.chunks_exact_mut(window.width)) {
            let row = Window {
                x: window.x - self.stagger.offset(y).cell,
                y,
                width: window.width,
                height: 1,
            };
            self.inner.fill(row, cells);
        }
    }

    fn sample(&self, x: &Axis, y: &Axis, out: &mut [u8]) {
        self.by_rows([x, y], BACKGROUND, out, |x, y, row| {
            self.inner.sample(x, y, row);
        });
    }

    fn shade(&self, x: &Axis, y: &Axis, tints: &[Tint], out: &mut [Tint]) {
        let blank = tints[usize::from(BACKGROUND)];
        self.by_rows([x, y], blank, out, |x, y, row| {
            self.inner.shade(x, y, tints, row);
        });
    }

    fn summarizes(&self) -> bool {
        self.inner.summarizes()
    }
}

impl Painter for Shifted<dyn Painter> {
    fn paint(&self, x: &Axis, y: &Axis, filter: Filter, colors: &[Color], out: &mut [Color]) {
        let blank = colors[usize::from(BACKGROUND)];
        self.by_rows([x, y], blank, out, |x, y, row| {
            self.inner.paint(x, y, filter, colors, row);
        });
    }

    fn own_colors(&self) -> &[Color] {
        self.inner.own_colors()
    }
}
