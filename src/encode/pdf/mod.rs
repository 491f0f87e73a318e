//! PDF, as one page or as sheets. Each part of a page is a stream of its own, made and compressed in parallel.

mod file;
mod font;
mod image;
mod paint;

use std::collections::BTreeSet;
use std::io::Write;

use pdf_writer::writers::{Catalog, DocumentInfo, Resources};
use pdf_writer::{Content, Name, Ref, TextStr};

use self::file::{Deflated, File};
use self::font::Font;
use self::image::Image;
use super::Metadata;
use crate::model::{Color, Error, Job, Rect, Result};
use crate::render::{Bounds, LABEL_PIXEL, MM_PER_INCH, Page, Pages, Paper, Part, Shapes, Sheet, Sheets};

const POINTS_PER_MM: f64 = 72.0 / MM_PER_INCH;
/// 14,400 points, past which Acrobat refuses a page.
const LONGEST_SIDE_MM: f64 = 5080.0;
const CROP_MARK_MM: f32 = 0.15;

pub fn check(pages: &Pages, sheets: Option<Paper>, job: &Job) -> Result<()> {
    let layout = &pages.layout;
    let [width, height] = sheets.map_or(layout.size_mm(), |paper| [paper.width_mm, paper.height_mm]);
    if width.max(height) > LONGEST_SIDE_MM + 1e-6 {
        let remedy = match (sheets, layout.paper) {
            (Some(_), _) => "choose smaller --sheets",
            (None, Some(_)) => "choose a smaller --paper, split it with --sheets, or write an .svg",
            (None, None) => "fit it to a --paper, raise --dpi, split it with --sheets, or write an .svg",
        };
        return Err(Error::limit(format!(
            "a page of {width:.0}x{height:.0}mm is past PDF's limit of {LONGEST_SIDE_MM}mm (14,400 points) a side; {remedy}"
        )));
    }
    let sheets = sheets.map(|paper| Sheets::new(layout, paper)).transpose()?;
    pages.check_shapes(job)?;
    if let Some(sheets @ Sheets { counts: [columns, rows], .. }) = sheets.filter(|sheets| sheets.count() > 1) {
        let way = if sheets.paper.width_mm > sheets.paper.height_mm { "landscape" } else { "portrait" };
        job.note(format!("the PDF has {} {way} sheets, {columns} across and {rows} down", sheets.count()));
    }
    Ok(())
}

/// The bytes do not depend on the number of threads.
pub fn write(page: &Page, sheets: Option<Paper>, metadata: Metadata, out: &mut dyn Write, job: &Job) -> Result<()> {
    let leaves: Vec<Leaf> = match sheets.map(|paper| Sheets::new(&page.layout, paper)).transpose()? {
        Some(sheets) => {
            (0..sheets.count()).map(|index| Leaf::of_sheet(page, sheets.paper, sheets.sheet(index))).collect()
        }
        None => vec![Leaf::whole(page)],
    };
    let parts: Vec<(usize, Part)> = (leaves.iter().enumerate())
        .flat_map(|(index, leaf)| page.parts(leaf.rect).into_iter().map(move |part| (index, part)))
        .collect();

    let mut file = File::begin(out)?;
    let (mut streams, mut images) = (vec![Vec::new(); leaves.len()], Vec::new());
    let stage = job.stage("shapes", Some(parts.len() as u64));
    let encode = |index: usize| match page.shapes(parts[index].1) {
        Shapes::Fills { origin, step, fills } => Ok((index, paint::fills(origin, step, &fills)?, None)),
        Shapes::Image { rect, pixels } => {
            Ok((index, paint::image(index, rect)?, Some(Image::new(&pixels, &page.scheme)?)))
        }
    };
    job.map_ordered(parts.len(), encode, |(index, stream, image)| {
        streams[parts[index].0].push(file.add_stream(&stream)?);
        if let Some(image) = image {
            images.push((paint::image_name(index), image.embed(&mut file)?));
        }
        stage.advance(1)
    })?;

    let (tree, resources, mut font) = (file.reserve(), file.reserve(), Font::default());
    let mut kids = Vec::new();
    for (leaf, streams) in leaves.iter().zip(streams) {
        let (first, last) = (file.add_stream(&leaf.opening(page)?)?, file.add_stream(&leaf.closing(page, &mut font)?)?);
        kids.push(file.add(|chunk, id| {
            let mut entry = chunk.page(id);
            entry.parent(tree).media_box(leaf.in_points(leaf.size.map(|side| [0.0, side])));
            entry.bleed_box(leaf.in_points(leaf.picture)).trim_box(leaf.in_points(leaf.trimmed));
            entry.contents_array([first].into_iter().chain(streams).chain([last])).pair(Name(b"Resources"), resources);
        })?);
    }
    let font = font.embed(&mut file)?;
    file.put(resources, |chunk, id| list_resources(chunk.indirect(id).start(), page, &images, font))?;
    file.put(tree, |chunk, id| _ = chunk.pages(id).count(kids.len() as i32).kids(kids))?;
    let catalog = file.add(|chunk, id| {
        let mut catalog: Catalog = chunk.indirect(id).start();
        catalog.pages(tree);
        if sheets.is_some() {
            catalog.viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
        }
    })?;
    let info = file.add(|chunk, id| {
        let mut info: DocumentInfo = chunk.indirect(id).start();
        let entries = [(&b"Title"[..], metadata.title), (b"Subject", metadata.recipe), (b"Producer", Some("gridreel"))];
        info.pairs(entries.into_iter().filter_map(|(key, text)| Some((Name(key), TextStr(text?)))));
    })?;
    file.finish(catalog, info)
}

fn list_resources(mut resources: Resources, page: &Page, images: &[(String, Ref)], font: Option<Ref>) {
    if let Some(font) = font {
        resources.fonts().pair(font::NAME, font);
    }
    if !images.is_empty() {
        resources.x_objects().pairs(images.iter().map(|(name, image)| (Name(name.as_bytes()), *image)));
    }
    let colors = page.scheme.colors.iter().copied().chain([page.outline_color(), Color::BLACK]);
    let opacities: BTreeSet<u8> = colors.map(Color::alpha).filter(|&alpha| alpha > 0).collect();
    if opacities.len() > 1 {
        let mut states = resources.ext_g_states();
        for alpha in opacities {
            let name = paint::opacity_name(alpha);
            states.insert(Name(name.as_bytes())).dict().pair(Name(b"ca"), f32::from(alpha) / 255.0);
        }
    }
}

/// One page of the file, in millimetres from its top left.
struct Leaf {
    size: [f64; 2],
    picture: Bounds,
    trimmed: Bounds,
    /// The pixels that it shows.
    rect: Rect,
    sheet: Option<Sheet>,
}

impl Leaf {
    fn whole(page: &Page) -> Self {
        let (size, bleed) = (page.layout.size_mm(), page.layout.bleed_mm());
        let (picture, trimmed) = (size.map(|side| [0.0, side]), size.map(|side| [bleed, side - bleed]));
        Self { size, picture, trimmed, rect: page.rect(), sheet: None }
    }

    fn of_sheet(page: &Page, paper: Paper, sheet: Sheet) -> Self {
        let (size, rect) = ([paper.width_mm, paper.height_mm], sheet.rect(&page.layout));
        Self { size, picture: sheet.picture, trimmed: sheet.trimmed, rect, sheet: Some(sheet) }
    }

    fn in_points(&self, [[left, right], [top, bottom]]: Bounds) -> pdf_writer::Rect {
        let [x1, y1, x2, y2] =
            [left, self.size[1] - bottom, right, self.size[1] - top].map(|edge| (edge * POINTS_PER_MM) as f32);
        pdf_writer::Rect { x1, y1, x2, y2 }
    }

    /// Makes the units `unit` millimetres, counted right and down from `origin`.
    fn measure(&self, content: &mut Content, unit: f64, origin: [f64; 2]) {
        let (scale, shift) = (unit * POINTS_PER_MM, [origin[0], self.size[1] - origin[1]]);
        paint::transform(content, (scale, -scale), (shift[0] * POINTS_PER_MM, shift[1] * POINTS_PER_MM));
    }

    /// What comes before the page's parts.
    fn opening(&self, page: &Page) -> Result<Deflated> {
        let mut content = Content::new();
        // Written plainly, since `Content` insists that each stream restores what it saves.
        content.op("q");
        if self.sheet.is_some() {
            let pdf_writer::Rect { x1, y1, x2, y2 } = self.in_points(self.picture);
            content.rect(x1, y1, x2 - x1, y2 - y1).clip_nonzero().end_path();
        }
        self.measure(&mut content, page.layout.pixel_mm(), self.sheet.as_ref().map_or([0.0; 2], |sheet| sheet.origin));
        paint::finish(content)
    }

    /// What comes after them: arrows and lettering, and a sheet's marks and label.
    fn closing(&self, page: &Page, font: &mut Font) -> Result<Deflated> {
        let mut content = Content::new();
        paint::set_color(&mut content, page.scheme.pen);
        page.arrows.iter().for_each(|arrow| paint::arrow(&mut content, arrow));
        for line in page.lettering.iter().filter(|line| line.stamp.frame.intersection(self.rect).is_some()) {
            font.show(line, &mut content);
        }
        content.op("Q");
        if let Some(sheet) = &self.sheet {
            self.measure(content.save_state(), 1.0, [0.0; 2]);
            content.set_line_width(CROP_MARK_MM);
            for [from, to] in sheet.marks() {
                content.move_to(from[0] as f32, from[1] as f32).line_to(to[0] as f32, to[1] as f32);
            }
            paint::transform(content.stroke(), (LABEL_PIXEL, LABEL_PIXEL), (0.0, 0.0));
            font.show(&sheet.label, &mut content);
            content.restore_state();
        }
        paint::finish(content)
    }
}
