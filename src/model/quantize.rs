//! A palette for a frame in full colour: its own colours if they fit, and otherwise Heckbert's
//! median cut.
//!
//! The box with the largest squared error is split at the mean of its widest channel. A colour that
//! covers much of the frame outweighs its box and so stays exact, or nearly. Nothing is dithered.

use rustc_hash::FxHashMap;

pub type Rgb = [u8; 3];

pub struct Quantized {
    pub palette: Vec<Rgb>,
    pub index_of: FxHashMap<Rgb, u8>,
}

/// `histogram` holds each colour's number of pixels.
pub fn quantize(histogram: FxHashMap<Rgb, u64>, most: usize) -> Quantized {
    let mut colors: Vec<(Rgb, u64)> = histogram.into_iter().collect();
    colors.sort_unstable();
    let mut boxes: Vec<ColorBox> = match colors.len() <= most {
        true => colors.chunks_mut(1).map(ColorBox::new).collect(),
        false => vec![ColorBox::new(&mut colors)],
    };
    while boxes.len() < most {
        let splittable = (0..boxes.len()).filter(|&index| boxes[index].colors.len() > 1);
        let Some(worst) = splittable.max_by(|&a, &b| boxes[a].error().total_cmp(&boxes[b].error()))
        else {
            break;
        };
        let halves = boxes.swap_remove(worst).split();
        boxes.extend(halves);
    }
    let members = boxes.iter().enumerate().flat_map(|(index, group)| {
        group
            .colors
            .iter()
            .map(move |&(color, _)| (color, index as u8))
    });
    Quantized {
        index_of: members.collect(),
        palette: boxes
            .iter()
            .map(|group| group.mean.map(|mean| mean.round() as u8))
            .collect(),
    }
}

struct ColorBox<'a> {
    colors: &'a mut [(Rgb, u64)],
    mean: [f64; 3],
    /// The sum of squared distances from the mean, in each channel.
    spread: [f64; 3],
}

impl<'a> ColorBox<'a> {
    fn new(colors: &'a mut [(Rgb, u64)]) -> Self {
        let sum = |term: &dyn Fn(Rgb) -> f64| {
            colors
                .iter()
                .map(|&(color, pixels)| term(color) * pixels as f64)
                .sum::<f64>()
        };
        let pixels = sum(&|_| 1.0);
        let mean = [0, 1, 2].map(|channel| sum(&|color| color[channel].into()) / pixels);
        let spread = [0, 1, 2]
            .map(|channel| sum(&|color| (f64::from(color[channel]) - mean[channel]).powi(2)));
        Self {
            colors,
            mean,
            spread,
        }
    }

    fn error(&self) -> f64 {
        self.spread.iter().sum()
    }

    fn split(self) -> [Self; 2] {
        let channel = (0..3)
            .max_by(|&a, &b| self.spread[a].total_cmp(&self.spread[b]))
            .unwrap_or(0);
        let below = self
            .colors
            .iter()
            .filter(|(color, _)| f64::from(color[channel]) <= self.mean[channel])
            .count();
        let middle = below.clamp(1, self.colors.len() - 1);
        self.colors
            .select_nth_unstable_by_key(middle, |(color, _)| color[channel]);
        let (low, high) = self.colors.split_at_mut(middle);
        [Self::new(low), Self::new(high)]
    }
}
