//! APNG, WebP, video, the terminal and Deep Zoom pyramids.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod apng;
mod endings;
mod pyramid;
mod reruns;
mod show;
#[cfg(unix)]
mod video;
#[cfg(feature = "webp")]
mod webp;
