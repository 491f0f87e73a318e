//! Keeps a source's lines clear of the colours that they touch, by the contrast that WCAG asks of
//! graphics.
//!
//! Lines over shading first take the darker of the ink and the page. Then any colours that are too
//! near them are made lighter or darker, just as far as is needed.

use palette::{FromColor, Okhsl, Srgb};

use crate::model::{BACKGROUND, Color, INK, Touching};

const LEAST_CONTRAST: f64 = 3.0;
/// Beside a colour of more luminance than this, only near-whites would be light enough.
const LIGHTEST_DARK: f64 = 0.25;
/// A gradient keeps at least this share of its range of lightness.
const KEPT_RANGE: f64 = 0.4;
/// A gradient's far end is never moved out of this range, so that it keeps some colour.
const COLORFUL: [f64; 2] = [0.2, 0.98];
/// The hues of orange and of pure yellow, in degrees.
const ORANGE: f64 = 55.0;
const YELLOW: f64 = 110.0;
/// Cyan and pink.
const HIGHLIGHTS: [Color; 2] = [Color::hex(0x00e0ff), Color::hex(0xf0148c)];

/// Changes the `colors` of swatches so that those which are `touching` stand apart. Gives the change
/// to the shading, which its colour bar must follow.
pub fn set_apart(
    colors: &mut [Color],
    touching: &Touching,
    is_ink_free: bool,
) -> Option<Relighting> {
    let page = colors[usize::from(BACKGROUND)];
    let is_shaded = !touching.shades.is_empty();
    let has_ink = !is_shaded || touching.has_ink_lines;
    if is_shaded && has_ink && is_ink_free && suits_lines_better(page, colors, touching) {
        colors[usize::from(INK)] = page;
    }
    let touched = if has_ink {
        colors[usize::from(INK)]
    } else {
        page
    };
    // What shows through a colour that is not opaque cannot be known.
    if !touched.is_opaque() {
        return None;
    }

    // Beside an ink of the user's own, such as red, a green mark could only turn pale or black.
    if is_ink_free {
        for &mark in &touching.marks {
            if let Some(relighting) = Relighting::away_from(touched, &[colors[mark]]) {
                colors[mark] = relighting.apply(colors[mark]);
            }
        }
    }
    if touching.are_shades_exact {
        return None;
    }
    let shades = &mut colors[touching.shades.clone()];
    let relighting = Relighting::away_from(touched, shades)?;
    for shade in shades.iter_mut() {
        *shade = relighting.apply(*shade);
    }
    if let Some(highlight) = touching.highlight {
        let mut around = shades.to_vec();
        around.push(touched);
        colors[highlight] = most_unlike(colors[highlight], &around);
    }
    Some(relighting)
}

/// `own` was picked for the shading as it was before, so another colour may now stand out more.
fn most_unlike(own: Color, around: &[Color]) -> Color {
    let least_gap = |color: &Color| around.iter().map(|it| it.gap(*color, [1; 4])).min();
    let candidates = HIGHLIGHTS.into_iter().chain([own]);
    candidates.max_by_key(least_gap).unwrap_or(own)
}

/// Whether lines over the shading should have the colour of the `page`, in place of the ink.
fn suits_lines_better(page: Color, colors: &[Color], touching: &Touching) -> bool {
    let ink = colors[usize::from(INK)];
    if !page.is_opaque() {
        return false;
    }
    // Few shades stand out from both the ink and the page, and shaded lines lie on the page.
    if touching.has_shaded_lines && !touching.are_shades_exact {
        return true;
    }
    if page.luminance() >= ink.luminance() {
        return false;
    }
    let least_contrast = |line: Color| {
        let shades = colors[touching.shades.clone()].iter();
        let contrasts = shades.map(|&shade| contrast(line, shade));
        contrasts.fold(f64::INFINITY, f64::min)
    };
    // Shading glows between dark lines, and would have to be dimmed for pale ones.
    !touching.are_shades_exact || least_contrast(page) > least_contrast(ink)
}

/// From 1 for equal colours, to 21 for black and white.
fn contrast(one: Color, other: Color) -> f64 {
    let ratio = (one.luminance() + 0.05) / (other.luminance() + 0.05);
    ratio.max(1.0 / ratio)
}

/// How light a luminance looks, from 0 to 1.
fn lightness_of(luminance: f64) -> f64 {
    luminance.cbrt()
}

/// Squeezes the lightness of a gradient into another range. Clipping it would flatten one end.
#[derive(Debug, Clone, Copy)]
pub struct Relighting {
    from: Ends,
    to: Ends,
    is_lightening: bool,
}

/// The lightness of the two colours that are the nearest to what they touch, and the farthest.
#[derive(Debug, Clone, Copy)]
struct Ends {
    near: f64,
    far: f64,
}

impl Relighting {
    /// `None` if all `colors` have enough contrast with `touched` already.
    fn away_from(touched: Color, colors: &[Color]) -> Option<Self> {
        let is_clear = |&color: &Color| contrast(color, touched) >= LEAST_CONTRAST;
        if colors.iter().all(is_clear) {
            return None;
        }
        let lightnesses = colors.iter().map(|color| lightness_of(color.luminance()));
        let darkest = lightnesses.clone().fold(1.0, f64::min);
        let lightest = lightnesses.fold(0.0, f64::max);
        let kept_range = KEPT_RANGE * (lightest - darkest);

        let is_lightening = touched.luminance() <= LIGHTEST_DARK;
        let (from, to);
        if is_lightening {
            let near = lightness_of((touched.luminance() + 0.05) * LEAST_CONTRAST - 0.05);
            let far = (near + kept_range).min(COLORFUL[1]).max(lightest);
            from = Ends {
                near: darkest,
                far: lightest,
            };
            to = Ends { near, far };
        } else {
            let near = lightness_of((touched.luminance() + 0.05) / LEAST_CONTRAST - 0.05);
            let far = (near - kept_range).max(COLORFUL[0]).min(darkest);
            from = Ends {
                near: lightest,
                far: darkest,
            };
            to = Ends { near, far };
        }
        Some(Self {
            from,
            to,
            is_lightening,
        })
    }

    /// One of the gradient's colours, at its new lightness.
    pub fn apply(self, color: Color) -> Color {
        let own = lightness_of(color.luminance());
        let wanted = self.new_lightness(own);

        let [red, green, blue, alpha] = color.to_rgba();
        let mut tone = Okhsl::from_color(Srgb::new(red, green, blue).into_format::<f64>());
        if wanted < own {
            keep_fresh(&mut tone, own - wanted);
        } else {
            keep_calm(&mut tone, wanted - own);
        }
        let at = |lightness: f64| {
            let relit: Srgb<u8> = Srgb::from_color(Okhsl { lightness, ..tone }).into_format();
            Color::rgba(relit.red, relit.green, relit.blue, alpha)
        };
        // Okhsl's lightness is not quite that of WCAG, so the right one is found by halving.
        let [mut darker, mut lighter] = [0.0, 1.0];
        for _ in 0..12 {
            let middle = f64::midpoint(darker, lighter);
            if lightness_of(at(middle).luminance()) < wanted {
                darker = middle;
            } else {
                lighter = middle;
            }
        }
        at(if self.is_lightening { lighter } else { darker })
    }

    fn new_lightness(self, own: f64) -> f64 {
        let old_range = self.from.far - self.from.near;
        let new_range = self.to.far - self.to.near;
        if old_range == 0.0 || new_range == 0.0 {
            return self.to.near;
        }
        let share = ((own - self.from.near) / old_range).clamp(0.0, 1.0);
        // The near end takes most of the squeeze, so that colours which were clear hardly change.
        let curve = (old_range / new_range).clamp(1.0, 2.0);
        self.to.near + share.powf(curve) * new_range
    }
}

/// Prepares `tone` to lose so much lightness. A dimmed pastel would look muddy and a dimmed yellow
/// olive, so they get richer and warmer, as a painter's shadows do.
fn keep_fresh(tone: &mut Okhsl<f64>, dimming: f64) {
    let strength = (3.0 * dimming).clamp(0.0, 1.0);
    let saturation = tone.saturation.min(1.0);
    tone.saturation = saturation + strength * saturation * (1.0 - saturation);

    // The turn is greatest for pure yellow, and dies away toward orange and toward green.
    let from_yellow = (tone.hue.into_positive_degrees() - YELLOW).abs();
    let turn = (YELLOW - ORANGE - from_yellow).max(0.0);
    tone.hue -= 0.7 * strength * turn;
}

/// Prepares `tone` to gain so much lightness. A deep colour at its full saturation would glare.
fn keep_calm(tone: &mut Okhsl<f64>, lifting: f64) {
    const CALM_SATURATION: f64 = 0.7;
    let strength = (5.0 * lifting).min(1.0);
    tone.saturation -= strength * (tone.saturation - CALM_SATURATION).max(0.0);
}
