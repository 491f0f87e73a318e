//! Packs pixels of 0 and 1 into bits. Every two-colour PNG does this for each of its pixels, so it
//! uses AVX2 where the processor has it.

/// Packs `row` into `line`, first pixel in the highest bit, and XORs each byte with `flip`.
pub fn pack_bits(row: &[u8], line: &mut [u8], flip: u8) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the function's only requirement is AVX2, which has just been detected.
        #[allow(unsafe_code)]
        return unsafe { pack_with_avx2(row, line, flip) };
    }
    pack_by_multiplying(row, line, flip);
}

fn pack_by_multiplying(row: &[u8], line: &mut [u8], flip: u8) {
    // The product gathers the low bit of each byte in the top byte, first pixel highest.
    let gathered = |eight: [u8; 8]| {
        (u64::from_le_bytes(eight).wrapping_mul(0x8040_2010_0804_0201) >> 56) as u8 ^ flip
    };
    let (whole, rest) = row.as_chunks();
    line.iter_mut()
        .zip(whole)
        .for_each(|(byte, &eight)| *byte = gathered(eight));
    if let Some(byte) = line.get_mut(whole.len()) {
        *byte = gathered(std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)));
    }
}

/// 32 pixels at a time: reverse each eight, shift each low bit to the top, and collect the top
/// bits.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn pack_with_avx2(row: &[u8], line: &mut [u8], flip: u8) {
    use std::arch::x86_64::{
        _mm256_movemask_epi8, _mm256_setr_epi64x, _mm256_shuffle_epi8, _mm256_slli_epi16,
    };
    const LOW: i64 = 0x0001_0203_0405_0607;
    const HIGH: i64 = 0x0809_0a0b_0c0d_0e0f;
    let (whole, rest) = row.as_chunks::<32>();
    for (bytes, pixels) in line.as_chunks_mut::<4>().0.iter_mut().zip(whole) {
        let word = |index: usize| i64::from_le_bytes(pixels.as_chunks().0[index]);
        let pixels = _mm256_setr_epi64x(word(0), word(1), word(2), word(3));
        let reversed = _mm256_shuffle_epi8(pixels, _mm256_setr_epi64x(LOW, HIGH, LOW, HIGH));
        *bytes = (_mm256_movemask_epi8(_mm256_slli_epi16::<7>(reversed))
            ^ i32::from_le_bytes([flip; 4]))
        .to_le_bytes();
    }
    pack_by_multiplying(rest, &mut line[4 * whole.len()..], flip);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_put_each_pixel_in_its_bit() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, pack) in (1..100usize)
            .flat_map(|width| [pack_bits, pack_by_multiplying].map(|pack| (width, pack)))
        {
            let row: Vec<u8> = (0..width).map(|_| random.u8(..2)).collect();
            let mut line = vec![0; width.div_ceil(8)];
            pack(&row, &mut line, 0xff);
            assert!(
                (0..width).all(|x| line[x / 8] >> (7 - x % 8) & 1 == 1 - row[x]),
                "{width}"
            );
        }
    }
}
