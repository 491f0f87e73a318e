//! The maze from afar: the parts of its hierarchy in colour, with any trail as a line on top.
//!
//! A still picture is a map once its cells are smaller than its pixels. Moving walls flicker before
//! that, so under a camera they fade out as the colours come up. Shares are rounded to a few steps,
//! so that a frame keeps few colours.

use super::brush::Brush;
use super::shading::{self, Shades};
use super::{ENDS, FIRST_SHADE, MazeScene, TRAIL};
use crate::model::setting::PALETTE;
use crate::model::{
    Axis, BACKGROUND, Color, Filter, INK, Message, Painter, Tint, ease, shade_by_filling, words,
};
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
pub struct Fade(f64, f64);

impl Fade {
    /// A still is all walls or all map, so the fade keeps clear of the scales of `stills`.
    pub fn between(stills: &[f64]) -> Self {
        let (walls, maps): (Vec<f64>, Vec<f64>) = stills.iter().partition(|&&scale| scale <= 1.0);
        let start = walls.into_iter().fold(1.0 / FADE_ZOOM, f64::max);
        Self(start, maps.into_iter().fold(start * FADE_ZOOM, f64::min))
    }
}

impl MazeScene {
    /// From 0 for true walls to 1 for the map alone.
    pub(super) fn share_of_map(&self, cells_per_pixel: f64) -> f64 {
        match self.fade {
            _ if self.map_scale.is_some() => 1.0,
            Some(Fade(start, end)) => ease((cells_per_pixel / start).log(end / start)),
            None => f64::from(cells_per_pixel > 1.0),
        }
    }
}

impl Painter for MazeScene {
    fn paint(&self, x: &Axis, y: &Axis, filter: Filter, colors: &[Color], out: &mut [Color]) {
        let scale = x.units_per_pixel().max(y.units_per_pixel());
        let share = self.share_of_map(scale);
        let seen = self
            .map_scale
            .map_or(scale, |seen| seen.max(scale / MOST_SHRUNK));
        let [columns, rows] =
            [x, y].map(|axis| axis.centers().map(|centre| centre.cell).collect::<Vec<_>>());
        let ground = match &self.shades {
            Some(shades @ (Shades::Distance { .. } | Shades::Tints(_))) => {
                shades.at(&*self.plane, &columns, &rows)
            }
            _ => shading::of_relief(
                &*self.plane,
                &columns,
                &rows,
                Lens {
                    cells_per_pixel: seen,
                    grain: scale,
                },
            ),
        };
        if share < 1.0 {
            let near = self
                .shades
                .as_ref()
                .map(|shades| shades.at(&*self.plane, &columns, &rows));
            let floors: Vec<Color> = self
                .colors
                .iter()
                .map(|&far| colors[usize::from(BACKGROUND)].mix(far, share))
                .collect();
            let floor = |pixel: usize| match (&near, ground[pixel]) {
                (None, far) => floors[usize::from(far)],
                (Some(near), far) => {
                    self.colors[(f64::from(near[pixel]) * (1.0 - share) + f64::from(far) * share)
                        .round() as usize]
                }
            };
            out.iter_mut()
                .enumerate()
                .for_each(|(pixel, color)| *color = floor(pixel));
            self.paint_fading_walls([x, y], filter, 1.0 - share, colors, out);
        } else {
            out.iter_mut()
                .zip(ground)
                .for_each(|(color, shade)| *color = self.colors[usize::from(shade)]);
        }
        if let Some(inside) = self
            .sealed
            .as_ref()
            .and_then(|sealed| sealed.inside.as_ref())
        {
            let cells = rows
                .iter()
                .flat_map(|&y| columns.iter().map(move |&x| (x, y)));
            let outside = out
                .iter_mut()
                .zip(cells)
                .filter(|(_, cell)| !inside.get(*cell));
            outside.for_each(|(color, _)| *color = colors[usize::from(BACKGROUND)]);
        }
        let enlarged = (seen / scale).clamp(1.0, MOST_ENLARGED);
        self.paint_trail(
            Brush::new(x, y, DOT_RADIUS, share * enlarged),
            scale * enlarged,
            share,
            colors,
            out,
        );
    }

    fn own_colors(&self) -> &[Color] {
        &self.colors
    }

    fn caveat(&self) -> Option<Message> {
        Some(
            words!("at this size the maze is a map, which has no walls and has colours of its own")
                .remedy(words!("set them with {}", PALETTE)),
        )
    }
}

impl MazeScene {
    fn paint_fading_walls(
        &self,
        [x, y]: [&Axis; 2],
        filter: Filter,
        strength: f64,
        colors: &[Color],
        out: &mut [Color],
    ) {
        let steps = if filter == Filter::Area { 255.0 } else { 3.0 };
        let mut tints = vec![Tint::default(); colors.len()];
        tints[usize::from(INK)].0[0] = 1.0;
        tints
            .iter_mut()
            .take(FIRST_SHADE.into())
            .skip(TRAIL.into())
            .for_each(|tint| tint.0[1] = 1.0);
        let mut covered = vec![Tint::default(); out.len()];
        shade_by_filling(
            &Self {
                shades: None,
                ..self.clone()
            },
            x,
            y,
            &tints,
            &mut covered,
        );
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
            let (ground, line) = (colors[usize::from(BACKGROUND)], colors[usize::from(swatch)]);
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
