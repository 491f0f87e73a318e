//! The least and the greatest of some numbers.

/// A running minimum and maximum of sizes or counts, which starts empty.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extent(Option<(usize, usize)>);

impl Extent {
    pub fn see(&mut self, number: usize) {
        let (least, most) = self.0.unwrap_or((number, number));
        self.0 = Some((least.min(number), most.max(number)));
    }

    /// The least number, or 0 if none was seen.
    pub fn least(self) -> usize {
        self.0.map_or(0, |(least, _)| least)
    }

    pub fn most(self) -> usize {
        self.0.map_or(0, |(_, most)| most)
    }

    pub fn varies(self) -> bool {
        self.least() < self.most()
    }
}

impl FromIterator<usize> for Extent {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut extent = Self::default();
        for number in numbers {
            extent.see(number);
        }
        extent
    }
}
