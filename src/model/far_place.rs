//! Names a far region roughly, as in "around 3·10²⁴, 0". Its exact place has too many digits to
//! read.

use super::Region;

/// A number from here on is written as a power of ten.
const LEAST_ROUNDED: u128 = 1_000_000;
/// A region is far if its middle is this far from the origin along either axis,
const LEAST_DISTANCE: u128 = 1_000_000_000;
/// and so many times its own size.
const LEAST_SIZES_AWAY: u128 = 100;

impl Region {
    /// What a caption calls this region.
    pub(crate) fn in_caption(self) -> String {
        let (x, y) = self.center();
        let distance = x.unsigned_abs().max(y.unsigned_abs());
        let size = self.width().max(self.height());
        if distance < LEAST_DISTANCE || distance / LEAST_SIZES_AWAY < size {
            return format!("region {self}");
        }
        // A region that lies on an axis is named by it.
        let x = if self.contains(0, y) { 0 } else { x };
        let y = if self.contains(self.x(), 0) { 0 } else { y };
        format!("around {}, {}", roughly(x), roughly(y))
    }
}

/// A large number has three digits at most.
fn roughly(number: i128) -> String {
    let sign = if number < 0 { "−" } else { "" };
    let size = number.unsigned_abs();
    if size < LEAST_ROUNDED {
        return format!("{sign}{size}");
    }
    let scientific = format!("{size:.2e}");
    let (digits, exponent) = scientific.split_once('e').expect("it has an exponent");
    let exponent: String = exponent.bytes().map(superscript).collect();
    match digits.trim_end_matches('0').trim_end_matches('.') {
        "1" => format!("{sign}10{exponent}"),
        factor => format!("{sign}{factor}·10{exponent}"),
    }
}

fn superscript(digit: u8) -> char {
    ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'][usize::from(digit - b'0')]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_far_regions_are_named_roughly() {
        for (region, caption) in [
            ("55x76+999999999999999999999973-38", "around 10²⁴, 0"),
            ("55x76+3e24+0", "around 3·10²⁴, 0"),
            ("10x10-25e23+1000", "around −2.5·10²⁴, 1005"),
            ("10x10-5-123456789012", "around 0, −1.23·10¹¹"),
            ("10x10+9999e9-7000000", "around 10¹³, −7·10⁶"),
            ("10x10+1000000-5", "region 10x10+1000000-5"),
            ("4000000000x10+0+0", "region 4000000000x10+0+0"),
        ] {
            assert_eq!(region.parse::<Region>().unwrap().in_caption(), caption);
        }
    }
}
