//! A maze's shape and photograph, from their names, files and text.

use std::path::{Path, PathBuf};

use crate::input::files;
use crate::model::options::Group;
use crate::model::{Error, Job, Result, excerpt, words};
use crate::render::Font;
use crate::request::Artwork;
use crate::request::assets::load_picture;
use crate::settings::{PHOTO, PHOTO_MODE, SHAPE, TEXT};
use crate::source::maze::{Maze, MazeShape, Photo};

impl Artwork {
    fn named_shape(&self) -> Option<MazeShape> {
        MazeShape::named(self.shape.as_ref()?.to_str()?)
    }

    pub(in crate::request) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.shape
            .iter()
            .filter(|_| self.named_shape().is_none())
            .chain(&self.photo)
            .map(PathBuf::as_path)
    }

    /// `maze` with this shape and photograph. Text is set in `font`, if there is one.
    pub(super) fn applied_to(&self, maze: &Maze, font: Option<&Font>, job: &Job) -> Result<Maze> {
        let mut maze = maze.clone();
        maze.shape = self.load_shape(font, job)?.map(Into::into);
        maze.photo = self.load_photo(job)?;
        Ok(maze)
    }

    fn load_shape(&self, font: Option<&Font>, job: &Job) -> Result<Option<MazeShape>> {
        let mut shape = match (&self.shape, &self.text) {
            (None, None) => return Ok(None),
            (Some(_), Some(_)) => {
                return Err(
                    Error::parameter(words!("{} and {} both set the shape", SHAPE, TEXT))
                        .remedy("give one"),
                );
            }
            (None, Some(text)) => MazeShape::from_text_in(text, font)?,
            (Some(path), None) => match self.named_shape() {
                Some(shape) => shape,
                None => shape_in_file(path, job)?,
            },
        };
        // The recipe names the options that made the shape.
        shape.given = Some(self.given().only(|it| it == SHAPE || it == TEXT));
        Ok(Some(shape))
    }

    fn load_photo(&self, job: &Job) -> Result<Option<Photo>> {
        let Some(path) = &self.photo else {
            return match self.photo_mode {
                Some(_) => Err(Error::parameter(words!("{} needs {}", PHOTO_MODE, PHOTO))),
                None => Ok(None),
            };
        };
        let mode = self.photo_mode.unwrap_or_default();
        let mut photo = load_picture(PHOTO, path, job, |image| Photo::new(image, mode))?;
        photo.given = Some(self.given().only(|it| it == PHOTO || it == PHOTO_MODE));
        Ok(Some(photo))
    }
}

fn shape_in_file(path: &Path, job: &Job) -> Result<MazeShape> {
    if !files::exists(path, job) && path.extension().is_none() {
        let name = excerpt(&path.to_string_lossy());
        return Err(
            Error::parameter(format!("{name} is neither a built-in shape nor a file"))
                .remedy(words!("give {} heart, circle, star or a picture", SHAPE))
                .remedy(words!("use {} for letters", TEXT)),
        );
    }
    load_picture(SHAPE, path, job, MazeShape::from_image)
}
