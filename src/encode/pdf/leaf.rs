//! One page of a PDF file, which shows all or part of a poster. It has its size and trim boxes, its
//! place on the poster, and its lettering.

use pdf_writer::Content;

use super::file::Deflated;
use super::font::Fonts;
use super::{SHORTEST_SIDE_MM, overlay, paint};
use crate::model::Rect;
use crate::render::{Bounds, LABEL_PIXEL, MM_PER_INCH, Page, Pane, Paper, Sheet};

const POINTS_PER_MM: f64 = 72.0 / MM_PER_INCH;
const CROP_MARK_MM: f32 = 0.15;

/// One page of the file, in millimetres from its top left.
pub struct Leaf {
    pub size: [f64; 2],
    pub picture: Bounds,
    pub trimmed: Bounds,
    /// The pixels that it shows.
    pub rect: Rect,
    /// Where the top left of those pixels' page would be.
    origin: [f64; 2],
    sheet: Option<Sheet>,
}

impl Leaf {
    pub fn of_pane(page: &Page, Pane { corner, size, rect }: Pane) -> Self {
        let [[left, right], [top, bottom]] = page.layout.bleeds;
        let size = size.map(|side| side.max(SHORTEST_SIDE_MM));
        let picture = size.map(|side| [0.0, side]);
        let trimmed = [[left, size[0] - right], [top, size[1] - bottom]];
        Self {
            size,
            picture,
            trimmed,
            rect,
            origin: corner.map(|length| 0.0 - length),
            sheet: None,
        }
    }

    pub fn of_sheet(page: &Page, paper: Paper, sheet: Sheet) -> Self {
        let size = [paper.width_mm, paper.height_mm];
        let rect = sheet.rect(&page.layout);
        Self {
            size,
            picture: sheet.picture,
            trimmed: sheet.trimmed,
            rect,
            origin: sheet.origin,
            sheet: Some(sheet),
        }
    }

    pub fn in_points(&self, [[left, right], [top, bottom]]: Bounds) -> pdf_writer::Rect {
        let [x1, y1, x2, y2] = [left, self.size[1] - bottom, right, self.size[1] - top]
            .map(|edge| (edge * POINTS_PER_MM) as f32);
        pdf_writer::Rect { x1, y1, x2, y2 }
    }

    /// Makes the units `unit` millimetres, counted right and down from `origin`.
    fn measure(&self, content: &mut Content, unit: f64, origin: [f64; 2]) {
        let scale = unit * POINTS_PER_MM;
        let shift = [origin[0], self.size[1] - origin[1]];
        paint::transform(
            content,
            (scale, -scale),
            (shift[0] * POINTS_PER_MM, shift[1] * POINTS_PER_MM),
        );
    }

    /// What comes before the page's parts.
    pub fn opening(&self, page: &Page) -> Deflated {
        let mut content = Content::new();
        content.save_state();
        if self.sheet.is_some() {
            let pdf_writer::Rect { x1, y1, x2, y2 } = self.in_points(self.picture);
            content
                .rect(x1, y1, x2 - x1, y2 - y1)
                .clip_nonzero()
                .end_path();
        }
        self.measure(&mut content, page.layout.pixel_mm(), self.origin);
        paint::finish(content)
    }

    /// What comes after them: overlays, marks and lettering, and a sheet's marks and label.
    pub fn closing(&self, page: &Page, fonts: &mut Fonts) -> Deflated {
        let mut content = Content::new();
        for overlay in &page.overlays {
            overlay::paint(overlay, self.rect, &mut content);
        }
        let pen = page.table.pen;
        for mark in page.marks.iter() {
            paint::set_color(content.save_state(), mark.color.unwrap_or(pen));
            paint::figure(&mut content, mark);
            content.restore_state();
        }
        for line in page
            .lettering
            .iter()
            .filter(|line| line.figure.frame.intersection(self.rect).is_some())
        {
            paint::set_color(content.save_state(), line.figure.color.unwrap_or(pen));
            fonts.show(line, &mut content);
            content.restore_state();
        }
        content.restore_state();
        if let Some(sheet) = &self.sheet {
            self.measure(content.save_state(), 1.0, [0.0; 2]);
            content.set_line_width(CROP_MARK_MM);
            for [from, to] in sheet.marks() {
                content
                    .move_to(from[0] as f32, from[1] as f32)
                    .line_to(to[0] as f32, to[1] as f32);
            }
            paint::transform(content.stroke(), (LABEL_PIXEL, LABEL_PIXEL), (0.0, 0.0));
            fonts.show(&sheet.label, &mut content);
            content.restore_state();
        }
        paint::finish(content)
    }
}
