//! Finds the look of each cell in a window, and how its neighbours shape its corners.
//!
//! A round cell's corner is cut off where neither cell beside that corner is of its group. If those
//! two and the one between them are of one group, their colour fills the corner instead, which
//! rounds their inner corner:
//!
//! ```text
//! A A      B's upper left corner      A .      B's is cut off,
//! A B      is filled with A           . B      and so is A's
//! ```

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::look::{Look, Styler};
use super::style::CellShape;
use crate::model::{
    Axis, Character, Color, Content, Filter, Grid, Painter, Region, Screen, Span, Window,
};

/// What becomes of one corner of a round cell: it stays square, is rounded off, or is filled with
/// its neighbours' colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Corner {
    Kept,
    Cut,
    Filled(Color),
}

/// From the top left, clockwise.
pub const CORNERS: [(isize, isize); 4] = [(-1, -1), (1, -1), (1, 1), (-1, 1)];

/// The `Look` of every cell in a window, and of the cells just around it.
pub struct Survey<'a> {
    /// The window that was asked for, with a ring of neighbours around it.
    pub window: Window,
    /// Each cell's place in `looks`.
    pub kinds: Vec<u32>,
    pub looks: Cow<'a, [Look]>,
}

impl<'a> Survey<'a> {
    /// Nothing is drawn outside any `bounds`. `look_of` is for screens.
    pub fn of(
        content: &Content,
        wanted: Window,
        bounds: Option<Region>,
        styler: &'a Styler,
        colors: &[Color],
        reads_texts: bool,
        look_of: impl Fn(&Character) -> Look,
    ) -> Self {
        let window = Window {
            x: wanted.x - 1,
            y: wanted.y - 1,
            width: wanted.width + 2,
            height: wanted.height + 2,
        };
        let mut survey = match (content.screen(), content) {
            (Some(screen), _) => Self::of_screen(screen, window, look_of),
            (None, Content::Cells(source)) => {
                let kinds = Grid::capture(&**source, window)
                    .cells
                    .into_iter()
                    .map(u32::from)
                    .collect();
                Self {
                    window,
                    kinds,
                    looks: (&styler.looks[..]).into(),
                }
            }
            (None, Content::Colors(painter)) => {
                Self::of_colors(&**painter, window, styler, colors, reads_texts)
            }
        };
        if let Some(bounds) = bounds.filter(|bounds| !bounds.encloses(window.region())) {
            let outside = survey.looks.len() as u32;
            survey.looks.to_mut().push(Look::NOTHING);
            let column = |x: i128| (x - window.x).clamp(0, window.width as i128) as usize;
            for (y, row) in (window.y..).zip(survey.kinds.chunks_exact_mut(window.width)) {
                let end = if (bounds.y()..bounds.bottom()).contains(&y) {
                    column(bounds.right())
                } else {
                    0
                };
                row[..column(bounds.x())].fill(outside);
                row[end..].fill(outside);
            }
        }
        survey
    }

    /// Only the characters in `window` get looks, since a screen may have thousands.
    fn of_screen(screen: &Screen, window: Window, look_of: impl Fn(&Character) -> Look) -> Self {
        let mut kind_of = vec![None; screen.characters.len()];
        let mut looks = Vec::new();
        let mut kinds = Vec::with_capacity(window.area());
        for y in window.y..window.y + window.height as i128 {
            for x in window.x..window.x + window.width as i128 {
                let place = screen.place(x, y) as usize;
                kinds.push(*kind_of[place].get_or_insert_with(|| {
                    looks.push(look_of(&screen.characters[place]));
                    looks.len() as u32 - 1
                }));
            }
        }
        Self {
            window,
            kinds,
            looks: looks.into(),
        }
    }

    fn of_colors(
        painter: &dyn Painter,
        window: Window,
        styler: &Styler,
        colors: &[Color],
        reads_texts: bool,
    ) -> Self {
        let axis =
            |start: i128, length: usize| Axis::new(Span::whole(start, length as u128), length);
        let mut painted = vec![Color::TRANSPARENT; window.area()];
        let x = axis(window.x, window.width);
        let y = axis(window.y, window.height);
        painter.paint(&x, &y, Filter::Nearest, colors, &mut painted);
        let mut looks = Vec::new();
        let mut known = FxHashMap::default();
        let kind = |(offset, color): (usize, Color)| {
            let x = window.x + (offset % window.width) as i128;
            let y = window.y + (offset / window.width) as i128;
            let text = reads_texts
                .then(|| painter.text(x, y))
                .flatten()
                .unwrap_or_default();
            *known
                .entry(styler.look(color, &text, false))
                .or_insert_with_key(|look| {
                    looks.push(look.clone());
                    looks.len() as u32 - 1
                })
        };
        Self {
            window,
            kinds: painted.into_iter().enumerate().map(kind).collect(),
            looks: looks.into(),
        }
    }

    pub fn look(&self, offset: usize) -> &Look {
        &self.looks[self.kinds[offset] as usize]
    }

    /// The corners of the round cell at `offset`, which is not in the ring.
    pub fn corners(&self, offset: usize) -> [Corner; 4] {
        let own = self.look(offset);
        CORNERS.map(|(across, down)| {
            let beside = |by: isize| self.look(offset.wrapping_add_signed(by));
            let down = down * self.window.width as isize;
            let one = beside(across).group;
            let other = beside(down).group;
            if own.group == one || own.group == other {
                return Corner::Kept;
            }
            let between = beside(across + down);
            match between.body {
                Some((_, color)) if one == other && one == between.group => Corner::Filled(color),
                _ if own.body.is_some() => Corner::Cut,
                _ => Corner::Kept,
            }
        })
    }

    /// Whether the cell at `offset` paints over all that lies under its `corners` and between them.
    pub fn hides(&self, offset: usize, corners: &[usize]) -> bool {
        match self.look(offset).body {
            Some((CellShape::Square, color)) => color.is_opaque(),
            Some((CellShape::Round, color)) if color.is_opaque() => {
                let all = self.corners(offset);
                corners.iter().all(|&corner| all[corner] == Corner::Kept)
            }
            _ => false,
        }
    }
}
