//! The icons at a puzzle's gates, from their characters or their files.

use std::path::Path;

use unicode_segmentation::UnicodeSegmentation;

use crate::model::{Error, Job, Result, excerpt, words};
use crate::request::MazeRequest;
use crate::request::assets::load_picture;
use crate::settings::ICONS;
use crate::source::maze::{Maze, MazeIcon};

/// A longer word would be too small to read.
const MOST_CHARACTERS: usize = 12;

/// Whether `name` is that of a file. It depends on the name alone, so that a file which happens to be
/// called `A` changes nothing.
fn is_file(name: &str) -> bool {
    let has_ending = Path::new(name).extension().is_some_and(|it| it.len() > 1);
    has_ending || (name.len() > 1 && name.contains('/'))
}

fn load(name: &str, job: &Job) -> Result<MazeIcon> {
    if is_file(name) {
        let mut icon = load_picture(ICONS, Path::new(name), job, |it| Ok(MazeIcon::from(it)))?;
        icon.name = Some(name.into());
        return Ok(icon);
    }
    if name.graphemes(true).count() > MOST_CHARACTERS {
        let cause = words!(
            "{} {} is over {MOST_CHARACTERS} characters long",
            ICONS,
            excerpt(name)
        );
        return Err(Error::parameter(cause)
            .remedy("shorten it")
            .remedy("give a picture by a name with its ending, such as .png"));
    }
    Ok(name.into())
}

impl MazeRequest {
    pub(in crate::request) fn icon_paths(&self) -> impl Iterator<Item = &Path> {
        let names = self.icons.iter().flatten();
        names.filter(|name| is_file(name)).map(Path::new)
    }

    pub(super) fn with_icons(&self, maze: Maze, job: &Job) -> Result<Maze> {
        let Some([start, goal]) = &self.icons else {
            return Ok(maze);
        };
        Ok(maze.icons(load(start, job)?, load(goal, job)?))
    }
}
