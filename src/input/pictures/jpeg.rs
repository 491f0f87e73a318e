//! Checks that a JPEG is all there. Its decoder would paint whatever is missing grey, and say nothing.

/// Whether the markers run in good order to the end-of-image marker, with enough data for `pixels`.
pub fn is_whole(bytes: &[u8], pixels: u64) -> bool {
    // Even a flat picture spends a bit on each block of 8x8.
    let has_enough_data = bytes.len() as u64 >= pixels / (64 * 8);
    let mut rest = bytes;
    while let Some(at) = rest.iter().position(|&byte| byte == 0xff) {
        let skipped = match rest[at + 1..] {
            [0xd9, ..] => return has_enough_data,
            [0xff, ..] => 1,
            // A stuffed byte, a restart marker, or the start of the image.
            [0x00 | 0xd0..=0xd8, ..] => 2,
            [0xc0..=0xfe, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => return false,
        };
        rest = rest.get(at + skipped..).unwrap_or_default();
    }
    false
}
