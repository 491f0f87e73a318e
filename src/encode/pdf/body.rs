//! The cells of every page in the file. Each part is a stream of its own, made and compressed in
//! parallel.
//!
//! A page's streams are read as one, so a path of ink may run on through several.

use pdf_writer::Ref;

use super::file::{Deflated, File};
use super::image::Image;
use super::paint;
use crate::model::{Color, Job, Rect, Result};
use crate::render::{ColorTable, Page, Part, Placement, Shapes};

/// A printer holds a whole path in its memory.
const MOST_TILES: usize = 600_000;

/// References to the content streams and images that have been written for the cells of a PDF's
/// pages.
pub struct Body {
    /// The content streams of each page of the file.
    pub streams: Vec<Vec<Ref>>,
    pub images: Vec<(String, Ref)>,
    /// The page of the path of ink that is yet to be filled, and what it holds.
    open: Option<(usize, Ink)>,
}

#[derive(Clone, Copy)]
struct Ink {
    placement: Placement,
    color: Color,
    rectangles: usize,
}

/// One part of a page as a compressed stream.
enum EncodedPart {
    /// A stream that stands alone, with any image that it shows.
    Whole(Deflated, Option<Image>),
    /// Rectangles to add to a path of ink, which is filled later.
    Ink(Deflated, Ink),
}

impl Body {
    /// Each of `rects` is what one page of the file shows.
    pub fn write(
        page: &Page,
        rects: impl Iterator<Item = Rect>,
        file: &mut File,
        job: &Job,
    ) -> Result<Self> {
        let by_leaf: Vec<Vec<Part>> = rects.map(|rect| page.parts(rect)).collect();
        let parts: Vec<(usize, Part)> = (0..)
            .zip(&by_leaf)
            .flat_map(|(leaf, parts)| parts.iter().map(move |&part| (leaf, part)))
            .collect();
        let mut body = Self {
            streams: vec![Vec::new(); by_leaf.len()],
            images: Vec::new(),
            open: None,
        };
        let stage = job.stage("shapes", Some(parts.len() as u64));
        let encode = |index: usize| Ok((index, EncodedPart::new(page, parts[index].1, index)));
        job.map_ordered(parts.len(), encode, |(index, encoded)| {
            body.add(parts[index].0, index, encoded, file)?;
            stage.advance(1)
        })?;
        body.close(file)?;
        Ok(body)
    }

    fn add(
        &mut self,
        leaf: usize,
        index: usize,
        encoded: EncodedPart,
        file: &mut File,
    ) -> Result<()> {
        let stream = match (encoded, &mut self.open) {
            (EncodedPart::Ink(_, Ink { rectangles: 0, .. }), _) => return Ok(()),
            (EncodedPart::Ink(stream, ink), Some((_, open)))
                if open.placement == ink.placement
                    && open.rectangles + ink.rectangles <= MOST_TILES =>
            {
                open.rectangles += ink.rectangles;
                stream
            }
            (EncodedPart::Ink(stream, ink), _) => {
                self.close(file)?;
                let start =
                    paint::stream(|content| paint::start_path(content, ink.placement, ink.color));
                self.streams[leaf].push(file.add_stream(&start)?);
                self.open = Some((leaf, ink));
                stream
            }
            (EncodedPart::Whole(stream, image), _) => {
                self.close(file)?;
                if let Some(image) = image {
                    self.images
                        .push((paint::image_name(index), image.embed(file)?));
                }
                stream
            }
        };
        self.streams[leaf].push(file.add_stream(&stream)?);
        Ok(())
    }

    fn close(&mut self, file: &mut File) -> Result<()> {
        if let Some((leaf, _)) = self.open.take() {
            self.streams[leaf].push(file.add_stream(&paint::stream(paint::end_path))?);
        }
        Ok(())
    }
}

impl EncodedPart {
    fn new(page: &Page, part: Part, index: usize) -> Self {
        match page.shapes(part) {
            Shapes::Fills(placement, fills) => Self::Whole(paint::fills(placement, &fills), None),
            Shapes::Ink(placement, ink) => Self::Ink(
                paint::rectangles(&ink.rectangles),
                Ink {
                    placement,
                    color: ink.color,
                    rectangles: ink.rectangles.len(),
                },
            ),
            Shapes::Picture { rect, pixels } => Self::Whole(
                paint::image(index, rect),
                Some(Image::new(&pixels, &ColorTable::of_any_colors())),
            ),
            Shapes::Strokes(stroked) => Self::Whole(paint::strokes(&stroked), None),
            Shapes::Image { rect, pixels } => Self::Whole(
                paint::image(index, rect),
                Some(Image::new(&pixels, &page.table)),
            ),
        }
    }
}
