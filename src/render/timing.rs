//! The options that set the pace of an animation.

use std::time::Duration;

use crate::model::options::{Changes, Declaration, Need, forms, options};

pub const PACING: Declaration = Declaration {
    heading: Some("Time"),
    need: Need::Pace,
    changes: Changes::Flight,
    ..Declaration::USUAL
};

options! {
    /// `None` leaves an option to the frames, or at its default.
    #[derive(Debug, Clone)]
    pub struct Timing {
        /// A frame's time, as 80ms or 0.5s
        delay: Option<Duration> = DELAY {
            name: "delay",
            form: forms::TIME,
            usually: Some("100ms"),
            rust: Some("Output::delay"),
            ..PACING
        }
        /// The whole length, as 10s;
        /// steps are dropped evenly, or shown longer, to fit
        duration: Option<Duration> = DURATION {
            name: "duration",
            form: forms::TIME,
            rust: Some("Output::duration"),
            ..PACING
        }
        /// The last frame's time
        hold: Option<Duration> = HOLD {
            name: "hold",
            form: forms::TIME,
            need: Need::Motion,
            rust: Some("Output::hold"),
            ..PACING
        }
        /// Total plays, where 0 is forever
        plays: Option<u32> = PLAYS {
            name: "loop",
            form: forms::WHOLE,
            usually: Some("0, or 1 in the terminal"),
            need: Need::Looping,
            rust: Some("Output::plays"),
            ..PACING
        }
        /// Play forward, then back
        bounce: bool = BOUNCE {
            name: "bounce",
            form: forms::SWITCH,
            need: Need::Motion,
            rust: Some("Output::bounce"),
            ..PACING
        }
    }
    beside {
        /// Keep every frame, however brief. Video has no shortest delay.
        pub exact: bool,
    }
}
