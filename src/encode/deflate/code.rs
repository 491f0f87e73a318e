//! Huffman codes of limited length.

/// Each symbol's bits, in the order of writing, and how many there are. An unused symbol has none.
pub struct Code<const SYMBOLS: usize> {
    pub bits: [u16; SYMBOLS],
    pub lengths: [u8; SYMBOLS],
}

impl<const SYMBOLS: usize> Code<SYMBOLS> {
    /// A complete code for symbols that occur `counts` times, with none longer than `longest`.
    pub fn for_counts(counts: &[u32; SYMBOLS], longest: u8) -> Self {
        let mut used: Vec<(u32, u16)> = counts
            .iter()
            .copied()
            .zip(0..)
            .filter(|&(count, _)| count > 0)
            .collect();
        // Decoders want a complete code, which takes two symbols.
        let spare = (0..).filter(|&symbol| counts[usize::from(symbol)] == 0);
        used.extend(
            spare
                .take(2usize.saturating_sub(used.len()))
                .map(|symbol| (0, symbol)),
        );
        used.sort_unstable();
        let mut weights: Vec<u32> = used.iter().map(|&(count, _)| count).collect();
        let mut depths = tree_depths(&weights);
        // Halving the weights flattens the tree, and keeps their order.
        while depths.iter().any(|&depth| depth > longest) {
            weights
                .iter_mut()
                .for_each(|weight| *weight = *weight / 2 + 1);
            depths = tree_depths(&weights);
        }
        let mut lengths = [0; SYMBOLS];
        used.iter()
            .zip(depths)
            .for_each(|(&(_, symbol), depth)| lengths[usize::from(symbol)] = depth);
        Self::with_lengths(lengths)
    }

    /// The canonical code: shorter words come first, and words of one length are in the order of
    /// their symbols.
    pub fn with_lengths(lengths: [u8; SYMBOLS]) -> Self {
        let mut next = [0u32; 17];
        lengths
            .iter()
            .filter(|&&length| length > 0)
            .for_each(|&length| next[usize::from(length) + 1] += 2);
        (2..next.len()).for_each(|length| next[length] += 2 * next[length - 1]);
        let bits = lengths.map(|length| {
            let word = &mut next[usize::from(length)];
            *word += 1;
            ((*word - 1) as u16)
                .reverse_bits()
                .checked_shr(16 - u32::from(length))
                .unwrap_or(0)
        });
        Self { bits, lengths }
    }

    /// The bits that symbols with these counts take.
    pub fn cost(&self, counts: &[u32; SYMBOLS]) -> usize {
        counts
            .iter()
            .zip(self.lengths)
            .map(|(&count, length)| count as usize * usize::from(length))
            .sum()
    }
}

/// The depth of each leaf in Huffman's tree. The weights rise, and so do the joins, so two queues
/// need no heap.
fn tree_depths(leaves: &[u32]) -> Vec<u8> {
    let nodes = 2 * leaves.len() - 1;
    let mut weights = leaves.to_vec();
    let mut parents = vec![0; nodes];
    let mut leaf = 0;
    let mut join = leaves.len();
    for parent in leaves.len()..nodes {
        let mut lightest = || {
            let is_leaf = leaf < leaves.len() && (join == parent || weights[leaf] <= weights[join]);
            let queue = if is_leaf { &mut leaf } else { &mut join };
            parents[*queue] = parent;
            *queue += 1;
            weights[*queue - 1]
        };
        let sum = lightest() + lightest();
        weights.push(sum);
    }
    let mut depths = vec![0; nodes];
    (0..nodes - 1)
        .rev()
        .for_each(|node| depths[node] = depths[parents[node]] + 1);
    depths.truncate(leaves.len());
    depths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_complete_and_within_its_limit_however_skewed_the_counts() {
        let doubling: [u32; 30] = std::array::from_fn(|symbol| 1 << symbol);
        for counts in [
            doubling,
            [0; 30],
            [9; 30],
            std::array::from_fn(|symbol| u32::from(symbol == 0)),
        ] {
            for longest in [7, 15] {
                let lengths = Code::for_counts(&counts, longest).lengths;
                let room: u32 = lengths
                    .iter()
                    .filter(|&&length| length > 0)
                    .map(|length| 1 << (longest - length))
                    .sum();
                assert_eq!(room, 1 << longest);
                assert!(
                    counts
                        .iter()
                        .zip(lengths)
                        .all(|(&count, length)| count == 0 || length > 0)
                );
            }
        }
    }
}
