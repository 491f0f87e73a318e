//! Chooses which frames of an animation are stored whole. A player can then reach any frame from
//! the *key frame* before it, and need not draw every change since the first.

/// A key frame waits until the changes after the last one have so many times its bytes, so key
/// frames add about a quarter to a file at most.
const CHANGES_PER_KEY: usize = 4;
/// A key frame is drawn a second time, which must not be done often.
const LEAST_GAP: usize = 16;
/// However small the changes are, a browser takes a while to decode this many.
const MOST_GAP: usize = 1000;

/// What has been written since the last key frame.
#[derive(Default)]
pub struct KeyFrames {
    key_bytes: usize,
    change_count: usize,
    change_bytes: usize,
}

impl KeyFrames {
    /// Whether the next frame should be stored whole.
    pub fn is_due(&self) -> bool {
        let is_paid_for = self.change_bytes >= CHANGES_PER_KEY * self.key_bytes;
        self.change_count >= MOST_GAP || (self.change_count >= LEAST_GAP && is_paid_for)
    }

    /// Takes note of a frame that was written in so many `bytes`.
    pub fn count(&mut self, bytes: usize, is_whole: bool) {
        if is_whole {
            *self = Self {
                key_bytes: bytes,
                ..Self::default()
            };
        } else {
            self.change_count += 1;
            self.change_bytes += bytes;
        }
    }
}
