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

/// A colour, and how many pixels have it.
#[derive(Clone, Copy)]
pub struct Counted {
    pub color: Rgb,
    pub pixels: u64,
}

/// `histogram` holds each colour's number of pixels.
pub fn quantize(histogram: FxHashMap<Rgb, u64>, most: usize) -> Quantized {
    let counted = |(color, pixels)| Counted { color, pixels };
    let mut colors: Vec<Counted> = histogram.into_iter().map(counted).collect();
    colors.sort_unstable_by_key(|counted| counted.color);
    let boxes = median_cut(&mut colors, most);
    let mut index_of = FxHashMap::default();
    for (group, index) in boxes.iter().zip(0..=u8::MAX) {
        index_of.extend(group.colors.iter().map(|counted| (counted.color, index)));
    }
    Quantized {
        palette: boxes
            .iter()
            .map(|group| group.moments.mean_color())
            .collect(),
        index_of,
    }
}

/// Sorts `colors`, which all differ, into at most `most` boxes.
pub fn median_cut(colors: &mut [Counted], most: usize) -> Vec<ColorBox<'_>> {
    if colors.len() <= most {
        return colors.chunks_mut(1).map(ColorBox::new).collect();
    }
    let mut boxes = vec![ColorBox::new(colors)];
    while boxes.len() < most {
        let splittable = (0..boxes.len()).filter(|&index| boxes[index].colors.len() > 1);
        let Some(worst) = splittable.max_by(|&a, &b| boxes[a].error.total_cmp(&boxes[b].error))
        else {
            break;
        };
        let halves = boxes.swap_remove(worst).split();
        boxes.extend(halves);
    }
    boxes
}

/// The sums over some pixels that give their mean and their spread.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    pub pixels: u64,
    sums: [u64; 3],
    squares: [u64; 3],
}

impl Moments {
    #[inline]
    pub fn add(&mut self, Counted { color, pixels }: Counted) {
        self.pixels += pixels;
        for (channel, level) in color.map(u64::from).into_iter().enumerate() {
            self.sums[channel] += level * pixels;
            self.squares[channel] += level * level * pixels;
        }
    }

    fn mean(&self, channel: usize) -> f64 {
        self.sums[channel] as f64 / self.pixels as f64
    }

    pub fn mean_color(&self) -> Rgb {
        [0, 1, 2].map(|channel| self.mean(channel).round() as u8)
    }

    /// The sum of squared distances from the mean.
    fn spread(&self, channel: usize) -> f64 {
        let pixels = u128::from(self.pixels);
        let scaled =
            pixels * u128::from(self.squares[channel]) - u128::from(self.sums[channel]).pow(2);
        scaled as f64 / pixels as f64
    }
}

pub struct ColorBox<'a> {
    pub colors: &'a mut [Counted],
    pub moments: Moments,
    error: f64,
}

impl<'a> ColorBox<'a> {
    fn new(colors: &'a mut [Counted]) -> Self {
        let mut moments = Moments::default();
        for &counted in colors.iter() {
            moments.add(counted);
        }
        Self {
            colors,
            moments,
            error: (0..3).map(|channel| moments.spread(channel)).sum(),
        }
    }

    fn split(self) -> [Self; 2] {
        let spread = |channel| self.moments.spread(channel);
        let channel = (0..3)
            .max_by(|&a, &b| spread(a).total_cmp(&spread(b)))
            .unwrap_or(0);
        let middle = (self.moments.sums[channel] / self.moments.pixels) as u8;
        let mut low_count = 0;
        for index in 0..self.colors.len() {
            // To swap in any case costs less than a branch that cannot be predicted.
            let is_low = self.colors[index].color[channel] <= middle;
            self.colors.swap(low_count, index);
            low_count += usize::from(is_low);
        }
        let (low, high) = self.colors.split_at_mut(low_count);
        [Self::new(low), Self::new(high)]
    }
}
