//! How much the faint pixels of one shaded frame are brightened. It is measured and applied in
//! [`exposure`](super::exposure).

/// The white point and the strength with which a frame is brightened. Those of two frames can be
/// blended.
#[derive(Debug, Clone, Copy)]
pub struct Gain {
    /// The logarithm of the share of a pixel that must be lit for it to be drawn at full strength.
    pub log_white_point: f64,
    /// From 0, which leaves shades as they are, to 1.
    pub strength: f64,
}

impl Gain {
    pub const NONE: Self = Self {
        log_white_point: 0.0,
        strength: 0.0,
    };

    /// `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f64) -> Self {
        Self {
            log_white_point: self.log_white_point
                + (other.log_white_point - self.log_white_point) * share,
            strength: self.strength + (other.strength - self.strength) * share,
        }
    }
}
