//! A quick palette for a photograph, which has too many colours to count one by one.
//!
//! Colours that agree in the top six bits of each channel share a *bin*, which a flat table finds.
//! The median cut then sorts the bins. That alone is a little worse than sorting every colour, so
//! one round of Lloyd's algorithm follows: each bin moves to the nearest entry, and each entry to
//! the mean of its bins.

use crate::model::quantize::{Counted, Moments, Rgb, median_cut};

const BINS: usize = 1 << 18;
/// A bin looks for a nearer entry among so many of those that are nearest to its own.
const NEIGHBOURS: usize = 8;

/// Red, green, blue and opacity.
type Pixel = [u8; 4];

#[inline]
fn bin_of(pixel: Pixel) -> usize {
    let bits = u32::from_le_bytes(pixel) as usize;
    let red = (bits >> 2) & 0o00_00_77;
    let green = (bits >> 4) & 0o00_77_00;
    let blue = (bits >> 6) & 0o77_00_00;
    red | green | blue
}

/// The pixels in each bin that has any.
pub struct Bins {
    /// For each bin, one more than its place in the two lists, or 0.
    places: Vec<u32>,
    /// The darkest colour that belongs in each.
    corners: Vec<Rgb>,
    /// The sums of the two low bits of red, green and blue, and the number of pixels.
    sums: Vec<[u32; 4]>,
}

/// A palette, and the entry for each colour that it was made for.
pub struct BinnedPalette {
    pub colors: Vec<Rgb>,
    pub entries: BinEntries,
}

pub struct BinEntries(Vec<u8>);

impl BinEntries {
    #[inline]
    pub fn of(&self, pixel: Pixel) -> u8 {
        self.0[bin_of(pixel)]
    }
}

impl Bins {
    pub fn new() -> Self {
        Self {
            places: vec![0; BINS],
            corners: Vec::new(),
            sums: Vec::new(),
        }
    }

    pub fn filled_count(&self) -> usize {
        self.sums.len()
    }

    #[inline]
    pub fn add(&mut self, pixel: Pixel) {
        let [red, green, blue, _] = pixel;
        let place = &mut self.places[bin_of(pixel)];
        if *place == 0 {
            self.corners.push([red & !3, green & !3, blue & !3]);
            self.sums.push([0; 4]);
            *place = self.sums.len() as u32;
        }
        let more = [red & 3, green & 3, blue & 3, 1].map(u32::from);
        let sums = &mut self.sums[*place as usize - 1];
        // Only a frame of billions of pixels could wrap, and its means would then be a shade out.
        *sums = std::array::from_fn(|at| sums[at].wrapping_add(more[at]));
    }

    /// The mean colour of each bin that has pixels.
    fn means(&self) -> Vec<Counted> {
        let mean = |(corner, sums): (&Rgb, &[u32; 4])| {
            let pixels = sums[3];
            let above_corner = |channel: usize| (sums[channel] as f32 / pixels as f32 + 0.5) as u8;
            Counted {
                color: std::array::from_fn(|channel| corner[channel] + above_corner(channel)),
                pixels: pixels.into(),
            }
        };
        self.corners.iter().zip(&self.sums).map(mean).collect()
    }

    pub fn palette(self, most: usize) -> BinnedPalette {
        let mut means = self.means();
        let boxes = median_cut(&mut means, most);
        let mut colors: Vec<Rgb> = boxes
            .iter()
            .map(|group| group.moments.mean_color())
            .collect();

        let mut entries = vec![0; BINS];
        let mut members = vec![Moments::default(); colors.len()];
        for (group, &own) in boxes.iter().zip(&colors) {
            let ranks = (0..colors.len()).map(|entry| rank(own, &colors, entry as u8));
            let mut ranked: Vec<u32> = ranks.collect();
            let (nearby, ..) = ranked.select_nth_unstable(NEIGHBOURS);
            for &bin in group.colors.iter() {
                let ranks = nearby
                    .iter()
                    .map(|&entry| rank(bin.color, &colors, entry as u8));
                let entry = ranks.min().unwrap_or(0) as u8;
                let [red, green, blue] = bin.color;
                entries[bin_of([red, green, blue, 0])] = entry;
                members[usize::from(entry)].add(bin);
            }
        }
        for (color, moments) in colors.iter_mut().zip(members) {
            if moments.pixels > 0 {
                *color = moments.mean_color();
            }
        }
        BinnedPalette {
            colors,
            entries: BinEntries(entries),
        }
    }
}

/// A number that is least for the entry that is nearest to `color`. Its low byte is the entry.
#[inline]
fn rank(color: Rgb, palette: &[Rgb], entry: u8) -> u32 {
    let gap = |channel: usize| {
        u32::from(color[channel].abs_diff(palette[usize::from(entry)][channel])).pow(2)
    };
    (gap(0) + gap(1) + gap(2)) << 8 | u32::from(entry)
}
