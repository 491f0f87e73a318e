//! A maze's shape and photograph, from their names, files and text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::input::files;
use crate::model::options::Group;
use crate::model::{Error, Job, Result, excerpt, words};
use crate::render::Font;
use crate::request::Artwork;
use crate::request::assets::load_picture;
use crate::settings::{PHOTO, PHOTO_MODE, SHAPE, TEXT};
use crate::source::maze::{MazeShape, Photo};

/// The name of the shape that leaves a maze as it is.
const NO_SHAPE: &str = "none";

impl Artwork {
    /// The names and the files of the shapes, without those that are none.
    pub(crate) fn real_shapes(&self) -> impl Iterator<Item = &PathBuf> {
        self.shapes.iter().filter(|path| !is_no_shape(path))
    }

    pub(in crate::request) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.real_shapes()
            .filter(|path| named_shape(path).is_none())
            .chain(&self.photo)
            .map(PathBuf::as_path)
    }

    /// The shapes that take turns, of which there is at least one. Text is set in `font`, if there
    /// is one.
    pub(super) fn load_shapes(
        &self,
        font: Option<&Font>,
        job: &Job,
    ) -> Result<Vec<Option<Arc<MazeShape>>>> {
        let recorded = |mut shape: MazeShape| {
            // The recipe names the options that made the shape.
            shape.given = Some(self.given().only(|it| it == SHAPE || it == TEXT));
            Arc::new(shape)
        };
        let load = |path: &PathBuf| Ok(load_shape(path, job)?.map(recorded));
        match (&self.shapes[..], &self.text) {
            ([], None) => Ok(vec![None]),
            ([], Some(text)) => Ok(vec![Some(recorded(MazeShape::from_text_in(text, font)?))]),
            (paths, None) => paths.iter().map(load).collect(),
            (_, Some(_)) => {
                Err(
                    Error::parameter(words!("{} and {} both set the shape", SHAPE, TEXT))
                        .remedy("give one"),
                )
            }
        }
    }

    pub(super) fn load_photo(&self, job: &Job) -> Result<Option<Photo>> {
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

fn is_no_shape(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case(NO_SHAPE)
}

fn named_shape(path: &Path) -> Option<MazeShape> {
    MazeShape::named(path.to_str()?)
}

fn load_shape(path: &Path, job: &Job) -> Result<Option<MazeShape>> {
    if is_no_shape(path) {
        return Ok(None);
    }
    match named_shape(path) {
        Some(shape) => Ok(Some(shape)),
        None => shape_in_file(path, job).map(Some),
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
