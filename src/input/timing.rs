//! The timing that the frames of animated files bring with them, in a run that may have still
//! frames too.

use std::time::Duration;

use crate::model::Plan;

/// The time of a frame that has none of its own.
const USUAL_DELAY: Duration = Duration::from_millis(100);

/// Collects the delays and the number of plays of animated inputs, to set the pace of the output.
#[derive(Default)]
pub struct FileTiming {
    /// The delay of each frame, up to the last that came from an animated file.
    delays: Vec<Duration>,
    /// How many times the first animated file plays.
    plays: Option<u32>,
}

impl FileTiming {
    /// Notes that frame `index` came from an animated file. Frames come in order.
    pub fn push(&mut self, index: usize, delay: Duration, plays: u32) {
        self.delays.resize(index, USUAL_DELAY);
        self.delays.push(delay_in_browsers(delay));
        self.plays.get_or_insert(plays);
    }

    /// Sets the pace of `plan`, unless every frame was a still.
    pub fn set_pace(mut self, plan: &mut Plan) {
        if self.plays.is_some() {
            self.delays.resize(plan.frames, USUAL_DELAY);
            plan.pace.delays = Some(self.delays.into());
            plan.pace.plays = self.plays;
        }
    }
}

/// Browsers show a frame of a hundredth of a second or less for the usual time.
fn delay_in_browsers(delay: Duration) -> Duration {
    if delay <= Duration::from_millis(10) {
        USUAL_DELAY
    } else {
        delay
    }
}
