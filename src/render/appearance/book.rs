//! How a book's options turn into those of each of its pages.

use super::Appearance;
use crate::model::{Color, Leaf};
use crate::render::CellStyle;

/// What a page is in its book.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BookPage {
    Title,
    /// The other side of the title page.
    Blank,
    Numbered {
        number: u128,
        last: u128,
    },
}

impl Appearance {
    /// With `heading` as the title, or else as the last line under it. A title that has a page of
    /// its own is not repeated.
    pub fn headed(&self, heading: &str) -> Self {
        let mut headed = self.clone();
        if self.has_title_page {
            headed.title = None;
            headed.subtitle = None;
        }
        let text = if headed.title.is_some() {
            &mut headed.subtitle
        } else {
            &mut headed.title
        };
        *text = Some(text.take().map_or(heading.into(), |lines| {
            format!("{}\n{heading}", lines.trim())
        }));
        headed
    }

    /// For page `number` of a book that ends with page `last`.
    pub fn on_leaf(&self, leaf: &Leaf, number: u128, last: u128) -> Self {
        let mut page = self.headed(&leaf.heading);
        page.book_page = Some(BookPage::Numbered { number, last });
        page.progress = leaf.progress;
        if !leaf.frame.plan().copies.is_empty() {
            page.is_small_copy = true;
            page.legend = None;
        }
        page
    }

    /// For a large title over a small copy of the first page's cells.
    pub fn on_title_page(&self) -> Self {
        Self {
            book_page: Some(BookPage::Title),
            is_small_copy: true,
            caption: false,
            caption_text: None,
            numbers_pages: false,
            legend: None,
            ..self.clone()
        }
    }

    /// For unlit cells on the same paper, with nothing else.
    pub fn on_blank_page(&self) -> Self {
        Self {
            book_page: Some(BookPage::Blank),
            paper: self.paper,
            bleed: self.bleed,
            gutter: self.gutter,
            dpi: self.dpi,
            theme: self.theme,
            foreground: self.foreground,
            background: self.background,
            invert: self.invert,
            cells: CellStyle {
                grid: Some(Some(Color::TRANSPARENT)),
                ..CellStyle::default()
            },
            ..Self::default()
        }
    }

    pub fn is_title_page(&self) -> bool {
        self.book_page == Some(BookPage::Title)
    }

    /// Whether the page lies on the left of a spread, and so has the spine on its right.
    pub fn is_left_page(&self) -> bool {
        match self.book_page {
            Some(BookPage::Numbered { number, .. }) => number % 2 == 0,
            Some(BookPage::Blank) => true,
            Some(BookPage::Title) | None => false,
        }
    }

    /// The number of this page, if it is one of a book's numbered pages.
    pub fn page_number(&self) -> Option<u128> {
        match self.book_page {
            Some(BookPage::Numbered { number, .. }) => Some(number),
            _ => None,
        }
    }
}
