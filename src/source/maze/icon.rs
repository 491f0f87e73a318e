//! The characters or pictures that stand at a puzzle's gates.

use std::sync::Arc;

use image::DynamicImage;

use crate::model::Emblem;

/// No icon has use for more pixels a side.
const LONGEST_SIDE: u32 = 2048;

/// What stands at a gate of a puzzle: see [`Maze::icons`](crate::Maze::icons). It is made from a
/// character, an emoji or a word, or from a picture of the `image` crate.
#[derive(Debug, Clone)]
pub struct MazeIcon {
    pub(super) emblem: Emblem,
    /// What gives it as an option's value, if anything does.
    pub(crate) name: Option<String>,
}

impl From<&str> for MazeIcon {
    fn from(text: &str) -> Self {
        Self {
            emblem: Emblem::Symbol(text.into()),
            name: Some(text.into()),
        }
    }
}

impl From<DynamicImage> for MazeIcon {
    fn from(mut image: DynamicImage) -> Self {
        if image.width().max(image.height()) > LONGEST_SIDE {
            image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
        }
        Self {
            emblem: Emblem::Picture(Arc::new(image.into_rgba8())),
            name: None,
        }
    }
}

/// At the entrance, and at the exit.
#[derive(Debug, Clone)]
pub struct Icons(pub [MazeIcon; 2]);

impl Icons {
    /// Both as one option's value.
    pub fn name(&self) -> Option<String> {
        let [start, goal] = &self.0;
        Some(format!("{},{}", start.name.as_ref()?, goal.name.as_ref()?))
    }
}
