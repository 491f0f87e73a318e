//! Lets a picture in full colour have a palette after all, where its painter can list its colours.
//!
//! A field of numbers has 256 shades, which leave no room for a background or for letters. But most
//! such pictures are nothing but their cells, and at a byte a pixel they are several times as quick
//! to draw and to compress.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Pages;
use crate::model::{Color, Content, Filter, Result};
use crate::render::Page;

impl Pages {
    /// Makes use of any colours that the painter lists, for a format that is only pixels.
    pub fn use_listed_colors(&mut self) -> Result<()> {
        if !self.animation.plan().true_color {
            return Ok(());
        }
        let page = self.page(self.animation.frame_count() - 1)?;
        let [panel] = &page.panels[..] else {
            return Ok(());
        };
        let Content::Colors(painter) = &panel.content else {
            return Ok(());
        };
        let Some(listed) = painter.listed_colors(&self.table.colors) else {
            return Ok(());
        };
        let has_only_cells = self.has_only_cells();
        let background = self
            .shows_background(&page)
            .then(|| self.table.background());
        let table = Arc::make_mut(&mut self.table);
        table.opaque = !table.lists_alpha && listed.iter().flatten().all(|color| color.is_opaque());
        if has_only_cells && let Some(indexed) = Indexed::of(&listed, background) {
            table.palette = Some(indexed.palette);
            table.entries = Some(indexed.entries);
        }
        Ok(())
    }

    /// Whether each pixel of each page is just one cell, or else the background.
    fn has_only_cells(&self) -> bool {
        let plan = self.animation.plan();
        let layout = &self.layout;
        let is_crisp = [self.table.filter, self.table.enlarging_filter] == [Filter::Nearest; 2];
        let has_drawings = self.art.is_some() || self.honeycomb.is_some() || plan.has_layers;
        let has_surround = layout.is_lettered()
            || layout.is_figure
            || layout.outline > 0
            || self.appearance.has_legend();
        is_crisp && !has_drawings && !has_surround
    }

    /// Whether any page may have pixels beyond the frames' canvas.
    fn shows_background(&self, page: &Page) -> bool {
        let plan = self.animation.plan();
        let has_margins = page.panels[0].slot != page.rect();
        let moves = self.flies() || plan.sizing.glides || plan.sizing.grows;
        has_margins || moves || plan.bounds.is_none()
    }
}

struct Indexed {
    palette: Vec<Color>,
    /// The palette's entry for each of the listed colours.
    entries: Vec<u8>,
}

impl Indexed {
    /// The different colours of `listed`, after any `background`. `None` if they are too many.
    fn of(listed: &[Option<Color>], background: Option<Color>) -> Option<Self> {
        let mut palette = Vec::new();
        let mut known = FxHashMap::default();
        let mut entry_of = |color: Color| {
            let entry = *known.entry(color).or_insert_with(|| {
                palette.push(color);
                palette.len() - 1
            });
            u8::try_from(entry).ok()
        };
        if let Some(background) = background {
            entry_of(background)?;
        }
        let entries = listed
            .iter()
            .map(|color| color.map_or(Some(0), &mut entry_of));
        let entries = entries.collect::<Option<Vec<u8>>>()?;
        // A palette of one colour would have no bits.
        palette.resize(palette.len().max(2), Color::BLACK);
        Some(Self { palette, entries })
    }
}
