//! A maze's shape and photograph, from their names, files and text.

use std::path::{Path, PathBuf};

use crate::model::setting::{FONT, PHOTO, PHOTO_MODE, SHAPE, TEXT};
use crate::model::{Error, Given, Rect, Result, excerpt};
use crate::render::{BOLD, Font, Fonts, Lettering, Step};
use crate::request::assets::load_picture;
use crate::source::maze::{Maze, MazeShape, Photo, PhotoMode};

const MOST_CHARACTERS: usize = 500;

#[derive(Debug, Clone, Default)]
pub struct Artwork {
    /// A built-in name, or else a file.
    pub shape: Option<PathBuf>,
    pub text: Option<String>,
    pub photo: Option<PathBuf>,
    pub photo_mode: Option<PhotoMode>,
}

impl Artwork {
    fn shape_settings(&self) -> Given {
        Given::default().with(SHAPE, self.shape.as_deref().map(Path::display)).with(TEXT, &self.text)
    }

    fn photo_settings(&self) -> Given {
        Given::default().with(PHOTO, self.photo.as_deref().map(Path::display)).with(PHOTO_MODE, self.photo_mode)
    }

    pub(super) fn settings(&self) -> Given {
        self.shape_settings().and(self.photo_settings())
    }

    fn named_shape(&self) -> Option<MazeShape> {
        MazeShape::named(self.shape.as_ref()?.to_str()?)
    }

    pub(in crate::request) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.shape.iter().filter(|_| self.named_shape().is_none()).chain(&self.photo).map(PathBuf::as_path)
    }

    /// `maze` with this shape and photograph. Text is set in `font`, if there is one.
    pub(super) fn given_to(&self, maze: &Maze, font: Option<&Font>) -> Result<Maze> {
        let mut shape = match (&self.shape, &self.text, self.named_shape()) {
            (Some(_), Some(_), _) => {
                return Err(Error::parameter(format!("{SHAPE} and {TEXT} both set the shape; give one")));
            }
            (Some(path), _, None) if !path.exists() && path.extension().is_none() => {
                let name = excerpt(&path.to_string_lossy());
                return Err(Error::parameter(format!(
                    "{name} is no shape and no file; give {SHAPE} heart, circle, star or a picture, or letters to {TEXT}"
                )));
            }
            (Some(path), _, None) => Some(load_picture(SHAPE, path, MazeShape::from_image)?),
            (None, Some(text), _) => Some(MazeShape::set_in(text, font)?),
            (.., named) => named,
        };
        shape.iter_mut().for_each(|shape| shape.given = Some(self.shape_settings()));
        let read = |path| load_picture(PHOTO, path, |image| Photo::new(image, self.photo_mode.unwrap_or_default()));
        let mut photo = self.photo.as_deref().map(read).transpose()?;
        photo.iter_mut().for_each(|photo| photo.given = Some(self.photo_settings()));
        if photo.is_none() && self.photo_mode.is_some() {
            return Err(Error::parameter(format!("{PHOTO_MODE} needs {PHOTO}")));
        }
        Ok(Maze { shape, photo, ..maze.clone() })
    }
}

impl MazeShape {
    /// Bold letters, which may be in several lines.
    ///
    /// # Errors
    /// If there are none or over 500, or the built-in font lacks one.
    pub fn text(text: &str) -> Result<Self> {
        Self::set_in(text, None)
    }

    fn set_in(text: &str, font: Option<&Font>) -> Result<Self> {
        const EM: usize = 1000;
        const LEADING: usize = 1050;
        if text.chars().count() > MOST_CHARACTERS {
            return Err(Error::limit(format!("{TEXT} is past the limit of {MOST_CHARACTERS} characters; shorten it")));
        }
        let fonts = Fonts::preferring(font.into_iter().chain([&*BOLD]).cloned());
        let missing = String::from_iter(fonts.missing(text));
        if !missing.is_empty() {
            return Err(Error::parameter(format!("the font lacks {}; give a {FONT} that has it", excerpt(&missing))));
        }
        let line = |(row, line): (usize, &str)| {
            let frame = Rect { x: 0, y: row * LEADING, width: 10 * EM * MOST_CHARACTERS, height: 10 * EM };
            Lettering::centered(line, frame, EM as f64, &fonts).figure.outlines
        };
        let (steps, mut pen) = (text.trim().lines().enumerate().flat_map(line).flat_map(|it| it.steps), (0.0, 0.0));
        let curves = steps.filter_map(|step: Step| {
            let from = std::mem::replace(&mut pen, step.end());
            let [first, second] = step.controls(from);
            (!matches!(step, Step::Move(_))).then_some([from, first, second, pen])
        });
        let given = font.is_none().then(|| Given::default().with(TEXT, [text]));
        Self::of_curves(curves, given).ok_or_else(|| Error::parameter(format!("{TEXT} is blank; give it some letters")))
    }
}
