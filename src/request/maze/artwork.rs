//! A maze's shape and photograph, from their names, files and text.

use std::path::{Path, PathBuf};

use crate::input::files;
use crate::model::setting::{PHOTO, PHOTO_MODE, SHAPE, TEXT};
use crate::model::{Error, Given, Job, Result, excerpt};
use crate::render::Font;
use crate::request::assets::load_picture;
use crate::source::maze::{Maze, MazePhotoMode, MazeShape, Photo};

#[derive(Debug, Clone, Default)]
pub struct Artwork {
    /// A built-in name, or else a file.
    pub shape: Option<PathBuf>,
    pub text: Option<String>,
    pub photo: Option<PathBuf>,
    pub photo_mode: Option<MazePhotoMode>,
}

impl Artwork {
    fn shape_settings(&self) -> Given {
        Given::default()
            .with(SHAPE, self.shape.as_deref().map(Path::display))
            .with(TEXT, &self.text)
    }

    fn photo_settings(&self) -> Given {
        Given::default()
            .with(PHOTO, self.photo.as_deref().map(Path::display))
            .with(PHOTO_MODE, self.photo_mode)
    }

    pub(super) fn settings(&self) -> Given {
        self.shape_settings().and(self.photo_settings())
    }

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
    pub(super) fn given_to(&self, maze: &Maze, font: Option<&Font>, job: &Job) -> Result<Maze> {
        let mut shape = match (&self.shape, &self.text, self.named_shape()) {
            (Some(_), Some(_), _) => {
                return Err(Error::parameter(format!(
                    "{SHAPE} and {TEXT} both set the shape; give one"
                )));
            }
            (Some(path), _, None) if !files::exists(path, job) && path.extension().is_none() => {
                let name = excerpt(&path.to_string_lossy());
                return Err(Error::parameter(format!(
                    "{name} is no shape and no file; give {SHAPE} heart, circle, star or a \
                     picture, or letters to {TEXT}"
                )));
            }
            (Some(path), _, None) => Some(load_picture(SHAPE, path, job, MazeShape::from_image)?),
            (None, Some(text), _) => Some(MazeShape::set_in(text, font)?),
            (.., named) => named,
        };
        shape
            .iter_mut()
            .for_each(|shape| shape.given = Some(self.shape_settings()));
        let read = |path| {
            load_picture(PHOTO, path, job, |image| {
                Photo::new(image, self.photo_mode.unwrap_or_default())
            })
        };
        let mut photo = self.photo.as_deref().map(read).transpose()?;
        photo
            .iter_mut()
            .for_each(|photo| photo.given = Some(self.photo_settings()));
        if photo.is_none() && self.photo_mode.is_some() {
            return Err(Error::parameter(format!("{PHOTO_MODE} needs {PHOTO}")));
        }
        Ok(Maze {
            shape: shape.map(Into::into),
            photo,
            ..maze.clone()
        })
    }
}
