//! One page of HTML with a player, which needs no other file.
//!
//! The page holds an APNG that has each frame once, and a schedule of when each shows. The player's
//! script cuts the APNG into its changed rectangles, and draws them on a canvas. Where no script
//! may run, as in a notebook that is not trusted, the APNG plays by itself.

mod assets;

use std::io::Write;

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use serde_json::{Value, json};

use super::key_frames::KeyFrames;
use super::{Effort, Metadata, apng};
use crate::model::{Job, Result};
use crate::render::{Pages, Timeline};

/// The largest canvas that all the common browsers have.
pub const LONGEST_SIDE: usize = 16_384;
/// Browsers slow down any frame of an APNG that has fewer ticks.
const LEAST_TICKS: u32 = 2;
/// The page may run its own script and show its own picture, and can fetch nothing.
const POLICY: &str =
    "default-src 'none'; img-src data:; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

/// An animation that is ready for the player.
pub struct Film {
    /// Their timeline has each frame once, in order.
    pub pages: Box<Pages>,
    /// What is played, which may go through the frames and back.
    timeline: Timeline,
}

impl Film {
    pub fn new(mut pages: Box<Pages>) -> Self {
        let timeline = pages.timeline.clone();
        let beats = &mut pages.timeline.beats;
        beats.sort_by_key(|beat| beat.frame);
        beats.dedup_by_key(|beat| beat.frame);
        for beat in beats {
            beat.ticks = beat.ticks.max(LEAST_TICKS);
            // A longer frame would be stored twice, and the script counts on one for each step.
            beat.ticks = beat.ticks.min(u16::MAX.into());
        }
        Self { pages, timeline }
    }

    pub fn frame_count(&self) -> usize {
        self.pages.timeline.beats.len()
    }

    /// Writes the page. What is between its `body` tags also works inside any other page.
    pub fn write(
        &self,
        metadata: Metadata,
        effort: Effort,
        out: &mut dyn Write,
        job: &Job,
    ) -> Result<()> {
        let title = escaped(metadata.title.unwrap_or("gridreel"));
        let description = escaped(metadata.title.unwrap_or("Cells drawn by gridreel"));
        let page_style = assets::page_style();
        write!(
            out,
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{page_style}</style>
</head>
<body>
<gridreel-player>
<img alt="{description}" style="image-rendering: pixelated" src="data:image/png;base64,"#
        )?;

        let mut picture = EncoderWriter::new(&mut *out, &BASE64_STANDARD);
        let keys = Some(KeyFrames::default());
        apng::write(&self.pages, metadata, effort, keys, &mut picture, job)?;
        picture.finish()?;
        drop(picture);

        let schedule = self.schedule();
        let player_style = assets::player_style();
        let script = assets::script();
        write!(
            out,
            r#"">
<script type="application/json">{schedule}</script>
<template><style>{player_style}</style></template>
</gridreel-player>
<script type="module">
{script}
</script>
</body>
</html>
"#
        )?;
        Ok(())
    }

    /// What `player/clock.js` calls a `Schedule`. It holds nothing but numbers, so it is safe
    /// inside a script's tags.
    fn schedule(&self) -> Value {
        let stored = &self.pages.timeline.beats;
        let reel = self.pages.animation().reel();
        // A step may be too large for JavaScript's numbers.
        let steps: Vec<String> = stored
            .iter()
            .map(|beat| reel.step(beat.frame).to_string())
            .collect();
        let mut frames = Vec::new();
        let mut microseconds = Vec::new();
        for beat in &self.timeline.beats {
            frames.push(stored.partition_point(|other| other.frame < beat.frame));
            microseconds.push((beat.seconds * 1e6).round().max(1.0) as u64);
        }
        json!({
            "steps": steps,
            "frames": frames,
            "microseconds": microseconds,
            "plays": self.timeline.plays,
        })
    }
}

/// Users' `text`, as an element's content or between an attribute's double quotes.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
