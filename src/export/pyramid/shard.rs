//! Sharing a pyramid's tiles among runs that never hear of each other.

use std::fmt;
use std::str::FromStr;

use crate::model::{Error, Result, excerpt};

/// With this many turns each, shards finish at about the same time.
const TURNS: usize = 8;

/// One share of a pyramid's tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    index: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// `share` counts from 1.
    pub fn new(share: u32, count: u32) -> Result<Self> {
        if !(1..=count).contains(&share) {
            return Err(malformed(&format!("{share}/{count}")));
        }
        Ok(Self {
            index: share - 1,
            count,
        })
    }

    /// Which tiles of group `group` belong to this shard, by their place in the group, unless none
    /// do.
    ///
    /// Groups are dealt out in turn. Where they are too few, each is first cut into slices, and so
    /// drawn by several shards.
    pub(super) fn share_of(self, group: usize, groups: usize) -> Option<impl Fn(usize) -> bool> {
        let count = self.count as usize;
        let slices = (TURNS * count).div_ceil(groups).min(count);
        let slice = (self.index as usize + count - group * slices % count) % count;
        (slice < slices).then_some(move |place| (place + group) % slices == slice)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    /// Reads `I/N`, where `I` counts from 1.
    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse::<u32>().ok();
        let numbers = text
            .split_once('/')
            .and_then(|(share, count)| number(share).zip(number(count)));
        let (share, count) = numbers.ok_or_else(|| malformed(text))?;
        Self::new(share, count)
    }
}

fn malformed(text: &str) -> Error {
    Error::parameter(format!("{} is not a share", excerpt(text)))
        .remedy("write I/N with I from 1 to N, as in 1/4")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tile_has_one_owner_and_shares_are_even() {
        for (groups, count) in [(1, 1), (1, 4), (3, 7), (20, 4), (101, 4), (101, 64)] {
            let mut shares = vec![0usize; count as usize];
            for (group, place) in
                (0..groups).flat_map(|group| (0..85).map(move |place| (group, place)))
            {
                let owns = |&index: &u32| {
                    Shard { index, count }
                        .share_of(group, groups)
                        .is_some_and(|owns| owns(place))
                };
                let [owner] = (0..count).filter(owns).collect::<Vec<_>>()[..] else {
                    panic!("{groups} in {count}")
                };
                shares[owner as usize] += 1;
            }
            assert!(
                shares
                    .iter()
                    .all(|&share| share * count as usize <= groups * 85 * 5 / 4),
                "{shares:?}"
            );
        }
    }
}
