//! The maze from afar: the parts of its hierarchy in colour, with any trail as a line on top.
//!
//! A still picture is a map once its cells are smaller than its pixels. Moving walls flicker before
//! that, so under a camera they fade out as the colours come up. Shares are rounded to a few steps,
//! so that a frame keeps few colours.

use super::brush::Brush;
use super::shading::{self, Shades};
use super::{ENDS, FIRST_SHADE, MazeScene, TRAIL};
use crate::model::{
    Axis, BACKGROUND, Color, Filter, INK, Message, Painter, Tiling, Tint, ease, shade_by_filling,
    words,
};
use crate::settings::PALETTE;
use crate::source::maze::plane::Lens;

/// The radii, in pixels, of a trail and of the dot at each of its ends.
const TRAIL_RADIUS: f64 = 1.25;
const DOT_RADIUS: f64 = 4.0;
/// A trail is refined until its strides are at most this many pixels long.
const LONGEST_STRIDE: f64 = 2.0;
/// A trail grows with a map that has a scale of its own, up to so many times.
const MOST_ENLARGED: f64 = 16.0;
/// Shrunk further than this, such a map would average to one colour, so coarser parts take over.
const MOST_SHRUNK: f64 = 16.0;
/// Walls fade over a zoom of this much, which usually ends at a cell to a pixel.
const FADE_ZOOM: f64 = 3.0;

/// The cells in a pixel at which walls begin to fade under a moving camera, and at which they are
/// gone.
#[derive(Clone, Copy)]
pub struct Fade {
    start: f64,
    end: f64,
}

impl Fade {
    /// A still is all walls or all map, so the fade keeps clear of the scales of `stills`.
    pub fn between(stills: &[f64]) -> Self {
        let (walls, maps): (Vec<f64>, Vec<f64>) = stills.iter().partition(|&&scale| scale <= 1.0);
        let start = walls.into_iter().fold(1.0 / FADE_ZOOM, f64::max);
        let end = maps.into_iter().fold(start * FADE_ZOOM, f64::min);
        Self { start, end }
    }
}

impl MazeScene {
    /// From 0 for true walls to 1 for the map alone.
    pub(super) fn share_of_map(&self, cells_per_pixel: f64) -> f64 {
        match self.fade {
            _ if self.map_scale.is_some() => 1.0,
            // Rings are finite, and are drawn however small.
            _ if matches!(self.tiling, Tiling::Rings(_)) => 0.0,
            Some(Fade { start, end }) => ease((cells_per_pixel / start).log(end / start)),
            None if self.has_cells() => f64::from(cells_per_pixel > 1.0),
            None => f64::from(cells_per_pixel > 0.5),
        }
    }
}

impl Painter for MazeScene {
    fn paint(&self, x: &Axis, y: &Axis, filter: Filter, colors: &[Color], out: &mut [Color]) {
        let scale = x.units_per_pixel().max(y.units_per_pixel());
        let share = self.share_of_map(scale);
        // The map has the colours of this scale, whatever size it is drawn at.
        let map_scale = match self.map_scale {
            Some(own) => own.max(scale / MOST_SHRUNK),
            None => scale,
        };
        let columns: Vec<i128> = x.centers().map(|centre| centre.cell).collect();
        let rows: Vec<i128> = y.centers().map(|centre| centre.cell).collect();
        let lens = Lens {
            cells_per_pixel: map_scale,
            grain: scale,
        };
        let map = match &self.shades {
            Some(shades @ (Shades::Distance { .. } | Shades::Tints(_))) => {
                shades.at(&*self.plane, &columns, &rows)
            }
            _ => shading::of_relief(&*self.plane, &columns, &rows, lens),
        };

        let background = colors[usize::from(BACKGROUND)];
        if share < 1.0 {
            self.paint_fading_floors(&map, [&columns, &rows], share, colors, out);
            self.paint_fading_walls([x, y], filter, 1.0 - share, colors, out);
        } else {
            let shading = self.shading_among(colors);
            for (color, shade) in out.iter_mut().zip(map) {
                *color = shading[usize::from(shade)];
            }
        }
        self.clear_outside_shape([&columns, &rows], background, out);
        let enlarged = (map_scale / scale).clamp(1.0, MOST_ENLARGED);
        let brush = Brush::new(x, y, DOT_RADIUS, share * enlarged);
        self.paint_trail(brush, scale * enlarged, share, colors, out);
    }

    fn own_colors(&self) -> &[Color] {
        self.colors()
    }

    fn caveat(&self) -> Option<Message> {
        Some(
            words!("at this size the maze is a map, which has no walls and has colours of its own")
                .remedy(words!("set them with {}", PALETTE)),
        )
    }
}

impl MazeScene {
    /// Paints the passages `share` of the way from their own colours to the shades of the `map`.
    fn paint_fading_floors(
        &self,
        map: &[u8],
        [columns, rows]: [&[i128]; 2],
        share: f64,
        colors: &[Color],
        out: &mut [Color],
    ) {
        if let Some(shades) = &self.shades {
            let shading = self.shading_among(colors);
            let own = shades.at(&*self.plane, columns, rows);
            for ((color, near), &far) in out.iter_mut().zip(own).zip(map) {
                let shade = f64::from(near) * (1.0 - share) + f64::from(far) * share;
                *color = shading[shade.round() as usize];
            }
        } else {
            let background = colors[usize::from(BACKGROUND)];
            let fade = |&far: &Color| background.mix(far, share);
            let faded: Vec<Color> = self.colors().iter().map(fade).collect();
            for (color, &far) in out.iter_mut().zip(map) {
                *color = faded[usize::from(far)];
            }
        }
    }

    fn clear_outside_shape(
        &self,
        [columns, rows]: [&[i128]; 2],
        background: Color,
        out: &mut [Color],
    ) {
        let Some(inside) = self.sealed.as_ref().and_then(|it| it.site.inside.as_ref()) else {
            return;
        };
        for (&y, pixels) in rows.iter().zip(out.chunks_exact_mut(columns.len())) {
            for (&x, color) in columns.iter().zip(pixels) {
                if !inside.get((x, y)) {
                    *color = background;
                }
            }
        }
    }

    /// Lays the walls over `out` at this `strength`, and the trail at its full strength.
    fn paint_fading_walls(
        &self,
        [x, y]: [&Axis; 2],
        filter: Filter,
        strength: f64,
        colors: &[Color],
        out: &mut [Color],
    ) {
        let steps = if filter == Filter::Area { 255.0 } else { 3.0 };
        // The first channel measures how much of a pixel is wall, and the second how much is trail.
        let mut tints = vec![Tint::default(); colors.len()];
        tints[usize::from(INK)].0[0] = 1.0;
        for tint in tints.iter_mut().take(FIRST_SHADE.into()).skip(TRAIL.into()) {
            tint.0[1] = 1.0;
        }
        let unshaded = Self {
            shades: None,
            ..self.clone()
        };
        let mut covered = vec![Tint::default(); out.len()];
        shade_by_filling(&unshaded, x, y, &tints, &mut covered);
        for (color, Tint([walls, trail, ..])) in out.iter_mut().zip(covered) {
            if trail >= 0.5 {
                *color = colors[usize::from(TRAIL)];
            } else if walls > 0.0 {
                *color = color.mix(
                    colors[usize::from(INK)],
                    strength * (walls * steps + 1e-9).round() / steps,
                );
            }
        }
    }

    fn paint_trail(
        &self,
        mut brush: Brush,
        scale: f64,
        share: f64,
        colors: &[Color],
        out: &mut [Color],
    ) {
        let mut ink = |brush: &mut Brush, swatch: u8| {
            let ground = colors[usize::from(BACKGROUND)];
            let line = colors[usize::from(swatch)];
            brush.lift(|pixel, casing, core| {
                // Among fading walls a soft edge would make too many colours, and the true trail
                // keeps its own.
                if share == 1.0 || (casing == 1.0 && out[pixel] != line) {
                    out[pixel] = out[pixel].mix(ground.mix(line, core).over(out[pixel]), casing);
                }
            });
        };
        if let Some(trail) = &self.trail {
            let grain = (LONGEST_STRIDE * scale).max(1.0) as i128;
            trail.strides(brush.reach, grain, &mut |from, to| {
                brush.stroke(from, to, TRAIL_RADIUS)
            });
            ink(&mut brush, TRAIL);
        }
        for (end, swatch) in self.colored_ends().zip(ENDS) {
            brush.stroke(end, end, DOT_RADIUS);
            ink(&mut brush, swatch);
        }
    }
}
