//! The options for a page: its size, its colours, its lettering and its paper.

use std::path::PathBuf;

use super::book::BookPage;
use super::figure::FigureStyle;
use super::length_range::LengthRange;
use super::size::{CANVAS_FORM, PANELS_FORM, SCALE_FORM, SIZE_FORM, Size};
use crate::model::options::{
    Arity, Changes, Declaration, Form, Need, Setting, Value, forms, options, values_as_text,
};
use crate::model::{Color, Filter, Region, Result};
use crate::render::{CellStyle, Font, Length, Paper, Theme};

pub(super) const USUAL_DPI: u32 = 300;

pub const AREA_FILTER: Setting = FILTER.set_to("area", "Filter::Area");

const LENGTH: Form<Length> = forms::parsed("Length", "LENGTH");
const PAPER_SIZE: Form<Paper> = forms::parsed("Text", "SIZE");
/// Any label.
const LEGEND_FORM: Form<Option<String>> = Form::new("Legend", "LABEL", read_label, Clone::clone)
    .arity(Arity::Optional)
    .nothing_if(|value| value.switch() == Some(false));

values_as_text!(Length, Paper);

/// Text has one character a cell at any size. So a script may pass these to every output alike.
const SIZING: Declaration = Declaration {
    heading: Some("View and size"),
    need: Need::Cells,
    ..Declaration::USUAL
};
const WALLS: Declaration = Declaration {
    need: Need::Cells,
    is_for_mazes: true,
    ..Declaration::USUAL
};
const COLORING: Declaration = Declaration {
    heading: Some("Colour"),
    need: Need::Pixels,
    ..Declaration::USUAL
};
const LETTERING: Declaration = Declaration {
    heading: Some("Lettering"),
    need: Need::Pixels,
    ..Declaration::USUAL
};
const BINDING: Declaration = Declaration {
    heading: Some("Puzzles and books"),
    need: Need::Pixels,
    is_for_mazes: true,
    ..Declaration::USUAL
};
const PRINTING: Declaration = Declaration {
    heading: Some("Paper"),
    need: Need::Pixels,
    ..Declaration::USUAL
};

options! {
    /// `None` leaves an option at its default, which may depend on the others.
    #[derive(Debug, Clone)]
    pub struct Appearance {
        /// Pixels a cell
        scale: Option<u32> = SCALE {
            name: "scale",
            form: SCALE_FORM,
            rust: Some("Output::scale"),
            ..SIZING
        }
        /// Fit inside this many pixels;
        /// N means NxN, and WxH! stretches
        fit: Option<Size> = SIZE {
            name: "size",
            form: SIZE_FORM,
            rust: Some("Output::size"),
            label: Some("Size in pixels"),
            ..SIZING
        }
        /// A page of exactly this many pixels, with the picture centred on it
        canvas: Option<(u32, u32)> = CANVAS {
            name: "canvas",
            form: CANVAS_FORM,
            need: Need::Pixels,
            rust: Some("Output::canvas"),
            ..SIZING
        }
        /// A wall's thickness, in pixels, mm or in
        line: Option<Length> = WALL {
            name: "wall",
            form: LENGTH,
            usually: Some("2, or 1mm on paper"),
            rust: Some("Output::wall"),
            ..WALLS
        }
        /// A passage's width.
        /// In a book, a range such as 12mm..4mm makes the cells steadily finer
        spaces: Option<LengthRange> = PASSAGE {
            name: "passage",
            form: forms::parsed::<LengthRange>("Length", "LENGTH"),
            usually: Some("8, or 4mm on paper"),
            rust: Some("Output::passage"),
            ..WALLS
        }
        /// Take the cell at a pixel's centre; shade by all the cells in it, as a looping zoom does;
        /// or do that with an exposure for sparse patterns
        filter: Option<Filter> = FILTER {
            name: "filter",
            form: forms::choice::<Filter>("FILTER", Filter::NAMES),
            usually: Some("nearest, but cells smaller than pixels are shaded"),
            need: Need::Pixels,
            rust: Some("Output::filter"),
            ..SIZING
        }
        /// Let the steps run during a flight
        is_live: bool = LIVE {
            name: "live",
            form: forms::SWITCH,
            need: Need::Pace,
            rust: Some("Output::live"),
            ..SIZING
        }
        /// A look, such as dark, paper or blueprint.
        /// It sets colours, palette, grid and font together; single options override it
        theme: Option<Theme> = THEME {
            name: "theme",
            form: forms::choice::<Theme>("NAME", Theme::NAMES),
            heading: Some("Style"),
            rust: Some("Output::theme"),
            label: Some("Theme"),
            ..COLORING
        }
        /// The colour of lit cells:
        /// a CSS name, hex, or transparent
        foreground: Option<Color> = FOREGROUND {
            name: "fg",
            form: forms::COLOR,
            usually: Some("black"),
            rust: Some("Output::foreground"),
            label: Some("Ink"),
            ..COLORING
        }
        /// The colour of unlit cells
        background: Option<Color> = BACKGROUND {
            name: "bg",
            form: forms::COLOR,
            usually: Some("white"),
            rust: Some("Output::background"),
            label: Some("Background"),
            ..COLORING
        }
        /// Swap the colours of lit and unlit cells
        invert: bool = INVERT {
            name: "invert",
            form: forms::SWITCH,
            rust: Some("Output::invert"),
            ..COLORING
        }
        /// A line of text above the cells
        title: Option<String> = TITLE {
            name: "title",
            form: forms::HEADING,
            rust: Some("Output::title"),
            label: Some("Title"),
            ..LETTERING
        }
        /// A smaller line under the title
        subtitle: Option<String> = SUBTITLE {
            name: "subtitle",
            form: forms::HEADING,
            rust: Some("Output::subtitle"),
            ..LETTERING
        }
        /// Add a line under the cells,
        /// with the step and count, or a maze's seed and region
        caption: bool = CAPTION {
            name: "caption",
            form: forms::SWITCH,
            rust: Some("Output::caption"),
            ..LETTERING
        }
        /// A caption of your own, with {step}, {last}, {count}, {seed}, {region} or {caption} in it
        caption_text: Option<String> = CAPTION_TEXT {
            name: "caption-text",
            form: forms::TEXT,
            rust: Some("Output::caption_text"),
            ..LETTERING
        }
        /// A colour bar or a key beside the cells:
        /// for your own frames, a book's colours, Life's density and a maze's distances;
        /// --legend=LABEL says what it measures
        legend: Option<Option<String>> = LEGEND {
            name: "legend",
            form: LEGEND_FORM,
            rust: Some("Output::legend"),
            ..LETTERING
        }
        /// A .ttf or .otf file, for lettering and glyphs
        font_file: Option<PathBuf> = FONT {
            name: "font",
            form: forms::FILE,
            usually: Some("DejaVu"),
            rust: Some("Output::font"),
            ..LETTERING
        }
        /// The colour of the lettering
        text_color: Option<Color> = TEXT_COLOR {
            name: "text-color",
            form: forms::COLOR,
            rust: Some("Output::text_color"),
            ..LETTERING
        }
        /// Fit the picture to a page, such as A4.
        /// It may be A0 to A6, letter, or a size such as 600x900mm
        paper: Option<Paper> = PAPER {
            name: "paper",
            form: PAPER_SIZE,
            need: Need::Cells,
            rust: Some("Output::paper"),
            label: Some("Paper"),
            ..PRINTING
        }
        /// The space around the picture, in pixels, mm or in
        margin: Option<Length> = MARGIN {
            name: "margin",
            form: LENGTH,
            usually: Some("10mm on paper"),
            rust: Some("Output::margin"),
            ..PRINTING
        }
        /// More margin on the inner side of each page, which then has no bleed
        gutter: Option<Length> = GUTTER {
            name: "gutter",
            form: LENGTH,
            rust: Some("Output::gutter"),
            ..BINDING
        }
        /// Give a book's title a page of its own, with a blank back
        has_title_page: bool = TITLE_PAGE {
            name: "title-page",
            form: forms::SWITCH,
            rust: Some("Output::title_page"),
            ..BINDING
        }
        /// Number a book's pages, at their outer corners
        numbers_pages: bool = PAGE_NUMBERS {
            name: "page-numbers",
            form: forms::SWITCH,
            rust: Some("Output::page_numbers"),
            ..BINDING
        }
        /// More page beyond the paper's edge, to be trimmed off
        bleed: Option<Length> = BLEED {
            name: "bleed",
            form: LENGTH,
            usually: Some("0"),
            rust: Some("Output::bleed"),
            ..PRINTING
        }
        /// Pixels an inch
        dpi: Option<u32> = DPI {
            name: "dpi",
            form: forms::WHOLE,
            default: USUAL_DPI,
            rust: Some("Output::dpi"),
            ..PRINTING
        }
        /// Split a PDF's page over printable sheets of this size
        sheets: Option<Paper> = SHEETS {
            name: "sheets",
            form: PAPER_SIZE,
            need: Need::Pdf,
            changes: Changes::Nothing,
            rust: Some("Output::sheets"),
            ..PRINTING
        }
        /// Spread the picture over so many pages of the paper, to hang side by side
        panes: Option<(u32, u32)> = PANELS {
            name: "panels",
            form: PANELS_FORM,
            rust: Some("Output::panels"),
            ..PRINTING
        }
    }
    beside {
        pub cells: CellStyle,
        pub figure: FigureStyle,
        /// The content of the font's file.
        pub font: Option<Font>,
        /// `None` unless this is one page of a book.
        pub book_page: Option<BookPage>,
        /// How far into a book the cells belong, from 0 to 1.
        pub progress: f64,
        /// Whether a ruling's lines and spaces are scaled together, so that the cells fill their
        /// place.
        pub is_small_copy: bool,
        /// Where the camera flies to.
        pub destination: Option<Region>,
    }
}

fn read_label(value: &Value) -> Result<Option<String>> {
    if value.switch().is_some() {
        return Ok(None);
    }
    Ok(Some(value.text()?.into_owned()).filter(|label| !label.trim().is_empty()))
}
