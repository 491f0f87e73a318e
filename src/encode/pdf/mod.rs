//! Writes PDF: one page, a poster that is split into panes or over sheets, or a book.
//!
//! A [`Page`] is one frame as it was laid out. A [`Leaf`] is a page of the file, which shows all of
//! that or a part.

mod body;
mod file;
mod font;
mod image;
mod leaf;
mod overlay;
mod paint;
mod stamps;

use std::collections::BTreeSet;
use std::io::Write;

use pdf_writer::writers::{Catalog, DocumentInfo, Resources};
use pdf_writer::{Name, Ref, TextStr};

use self::body::Body;
use self::file::File;
use self::font::Fonts;
use self::leaf::Leaf;
use super::Metadata;
use crate::model::{Color, Error, Job, Result, words};
use crate::render::{MM_PER_INCH, Page, Pages, Pane, Paper, Sheets, Stamped, Stamps};
use crate::settings::{DPI, PAPER, SHEETS};

/// 14,400 points, past which Acrobat refuses a page.
const LONGEST_SIDE_MM: f64 = 5080.0;
/// 3 points, the least that the format allows.
const SHORTEST_SIDE_MM: f64 = 3.0 / 72.0 * MM_PER_INCH;

/// Refuses a page that PDF cannot hold, and notes how large the pages will be.
pub fn check(pages: &Pages, sheets: Option<Paper>, job: &Job) -> Result<()> {
    let layout = &pages.layout;
    let [width, height] = sheets.map_or(layout.pane(0).size, |paper| {
        [paper.width_mm, paper.height_mm]
    });
    if width.max(height) > LONGEST_SIDE_MM + 1e-6 {
        return Err(too_large([width, height], pages, sheets.is_some()));
    }
    let sheets = sheets.map(|paper| Sheets::new(layout, paper)).transpose()?;
    if width.min(height) < SHORTEST_SIDE_MM {
        job.note(
            words!("a PDF's page is at least 3 points a side, so blank space is added")
                .remedy(words!("{} sets its size", PAPER)),
        );
    } else if layout.dpi.is_none() {
        job.note(
            words!("the PDF's page is {width:.0}x{height:.0}mm")
                .remedy(words!("{} sets its size", PAPER)),
        );
    }
    if matches!(sheets, Some(None)) {
        job.note(words!(
            "the page already fits one sheet, so {} does not split it",
            SHEETS
        ));
    }
    pages.check_shapes(job)?;
    if let Some(Some(sheets)) = sheets
        && sheets.count() > 1
    {
        let [columns, rows] = sheets.counts;
        let is_landscape = sheets.paper.width_mm > sheets.paper.height_mm;
        let way = if is_landscape {
            "landscape"
        } else {
            "portrait"
        };
        job.note(format!(
            "the PDF has {} {way} sheets, {columns} across and {rows} down",
            sheets.count()
        ));
    }
    Ok(())
}

fn too_large([width, height]: [f64; 2], pages: &Pages, has_sheets: bool) -> Error {
    let error = Error::limit(format!(
        "a page of {width:.0}x{height:.0}mm is past PDF's limit of {LONGEST_SIDE_MM}mm \
         (14,400 points) a side"
    ));
    if has_sheets {
        return error.remedy(words!("choose smaller {}", SHEETS));
    }
    let error = match pages.layout.paper {
        Some(_) => error.remedy(words!("choose a smaller {}", PAPER)),
        None => error
            .remedy(words!("fit it to a page with {}", PAPER))
            .remedy(words!("raise {}", DPI)),
    };
    error
        .remedy(words!("split it with {}", SHEETS))
        .remedy("write an .svg")
}

/// A file that pages are added to. Its bytes do not depend on the number of threads.
pub struct Document<'a> {
    file: File<'a>,
    /// The size of the sheets that each page is split over.
    sheets: Option<Paper>,
    fonts: Fonts,
    /// The root of the page tree, and the pages under it.
    tree: Ref,
    kids: Vec<Ref>,
    /// These wait for the fonts, which are complete only at the end.
    resources: Vec<ResourceList>,
}

/// What some content streams refer to by name, apart from fonts.
struct ResourceList {
    id: Ref,
    /// Images and forms.
    objects: Vec<(String, Ref)>,
    opacities: BTreeSet<u8>,
}

impl<'a> Document<'a> {
    pub fn begin(sheets: Option<Paper>, out: &'a mut dyn Write) -> Result<Self> {
        let mut file = File::begin(out)?;
        let tree = file.reserve();
        Ok(Self {
            file,
            sheets,
            fonts: Fonts::default(),
            tree,
            kids: Vec::new(),
            resources: Vec::new(),
        })
    }

    /// Adds a page of the file for each sheet or pane of `page`, or for `only` one pane.
    pub fn add(&mut self, page: &Page, only: Option<Pane>, job: &Job) -> Result<()> {
        let leaves = self.leaves(page, only)?;
        let Self { file, fonts, .. } = self;
        let Body {
            mut streams,
            mut images,
            ..
        } = Body::write(page, leaves.iter().map(|leaf| leaf.rect), file, job)?;

        let mut art = Stamps::default();
        let stamped: Vec<Vec<Stamped>> = leaves
            .iter()
            .map(|leaf| page.stamp(leaf.rect, &mut art))
            .collect();
        for (streams, panels) in streams.iter_mut().zip(&stamped) {
            if !panels.is_empty() {
                streams.push(file.add_stream(&stamps::place(panels, &art))?);
            }
        }

        let resources = file.reserve();
        for (leaf, streams) in leaves.iter().zip(streams) {
            let first = file.add_stream(&leaf.opening(page))?;
            let last = file.add_stream(&leaf.closing(page, fonts))?;
            self.kids.push(file.add(|chunk, id| {
                let mut entry = chunk.page(id);
                entry
                    .parent(self.tree)
                    .media_box(leaf.in_points(leaf.size.map(|side| [0.0, side])));
                entry
                    .bleed_box(leaf.in_points(leaf.picture))
                    .trim_box(leaf.in_points(leaf.trimmed));
                entry.contents_array([first].into_iter().chain(streams).chain([last]));
                entry.pair(Name(b"Resources"), resources);
            })?);
        }
        let colors = stamps::colors(&art, &stamped).chain(page.hexagon_colors());
        let opacities = opacities(page, colors);
        if !art.drawings.is_empty() {
            let id = file.reserve();
            let (forms, sprites) = stamps::define(&art, id, fonts, file)?;
            images.extend(forms);
            self.resources.push(ResourceList {
                id,
                objects: sprites,
                opacities: opacities.clone(),
            });
        }
        self.resources.push(ResourceList {
            id: resources,
            objects: images,
            opacities,
        });
        Ok(())
    }

    fn leaves(&self, page: &Page, only: Option<Pane>) -> Result<Vec<Leaf>> {
        if let Some(paper) = self.sheets
            && let Some(sheets) = Sheets::new(&page.layout, paper)?
        {
            let leaf = |index| Leaf::of_sheet(page, sheets.paper, sheets.sheet(index));
            return Ok((0..sheets.count()).map(leaf).collect());
        }
        let leaf = |pane| Leaf::of_pane(page, pane);
        Ok(match only {
            Some(pane) => vec![leaf(pane)],
            None => page.layout.panes().map(leaf).collect(),
        })
    }

    pub fn finish(self, metadata: Metadata) -> Result<()> {
        let Self {
            mut file,
            sheets,
            fonts,
            tree,
            kids,
            resources,
        } = self;
        let fonts = fonts.embed(&mut file)?;
        for ResourceList {
            id,
            objects,
            opacities,
        } in resources
        {
            file.put(id, |chunk, id| {
                list_resources(chunk.indirect(id).start(), &objects, &fonts, &opacities)
            })?;
        }
        file.put(tree, |chunk, id| {
            _ = chunk.pages(id).count(kids.len() as i32).kids(kids)
        })?;
        let catalog = file.add(|chunk, id| {
            let mut catalog: Catalog = chunk.indirect(id).start();
            catalog.pages(tree);
            if sheets.is_some() {
                catalog
                    .viewer_preferences()
                    .pair(Name(b"PrintScaling"), Name(b"None"));
            }
        })?;
        let info = file.add(|chunk, id| {
            let mut info: DocumentInfo = chunk.indirect(id).start();
            let entries = [
                (&b"Title"[..], metadata.title),
                (b"Subject", metadata.recipe),
                (b"Producer", Some("gridreel")),
            ];
            info.pairs(
                entries
                    .into_iter()
                    .filter_map(|(key, text)| Some((Name(key), TextStr(text?)))),
            );
        })?;
        file.finish(catalog, info)
    }
}

/// The opacity of each colour on `page` that is not opaque. Each needs a graphics state.
fn opacities(page: &Page, of_art: impl Iterator<Item = Color>) -> BTreeSet<u8> {
    let own = page
        .table
        .colors
        .iter()
        .copied()
        .chain([page.outline_color(), page.table.pen]);
    let shapes = page.overlays.iter().flat_map(|overlay| &overlay.shapes);
    let colors = own
        .chain(page.tiles().map(|(_, color)| color))
        .chain(shapes.map(|painted| painted.color))
        .chain(of_art);
    colors
        .map(Color::alpha)
        .filter(|&alpha| alpha < u8::MAX)
        .collect()
}

fn list_resources(
    mut resources: Resources,
    objects: &[(String, Ref)],
    fonts: &[(String, Ref)],
    opacities: &BTreeSet<u8>,
) {
    if !fonts.is_empty() {
        resources
            .fonts()
            .pairs(fonts.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    }
    if !objects.is_empty() {
        resources.x_objects().pairs(
            objects
                .iter()
                .map(|(name, id)| (Name(name.as_bytes()), *id)),
        );
    }
    if !opacities.is_empty() {
        let mut states = resources.ext_g_states();
        for &alpha in opacities {
            let name = paint::opacity_name(alpha);
            let opacity = f32::from(alpha) / 255.0;
            states
                .insert(Name(name.as_bytes()))
                .dict()
                .pair(Name(b"ca"), opacity)
                .pair(Name(b"CA"), opacity);
        }
    }
}
