//! The lengths of time by which a recording is cut into frames, in milliseconds.

/// A gap this long may be a pause. Writes that belong together come much closer.
pub const PAUSE: u32 = 8;
/// A gap this long is the program's own doing, and not a busy machine's.
pub const LONG_PAUSE: u32 = 100;
/// A pause stands out from the gaps around it if it is this many times as long.
pub const CLEARLY_LONGER: u32 = 4;
/// There are at most 50 frames a second, which is the most that a GIF shows.
pub const SHORTEST_FRAME: u32 = 20;
/// Drawing that goes on for longer than this is an animation, and not the drawing of one frame.
pub const LONGEST_DRAWING: u32 = 500;
/// A program that draws all its frames within this time has no pace worth keeping.
pub const INSTANT: u32 = 100;
