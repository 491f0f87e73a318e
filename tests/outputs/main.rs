//! APNG, WebP, video, the player, the terminal and Deep Zoom pyramids.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod apng;
mod endings;
mod html;
mod pyramid;
mod reruns;
mod show;
#[cfg(unix)]
mod video;
mod watch;
#[cfg(feature = "webp")]
mod webp;
