//! From frames of cells to pages of pixels or shapes: sizes, layout, colours, lettering, the camera and time.

mod appearance;
mod art;
mod band;
mod camera;
mod color_table;
mod even_lines;
mod figure;
mod layout;
mod lettering;
mod page;
mod pages;
mod panel;
mod paper;
mod playback;
mod shapes;
mod sheets;
mod timeline;

pub use appearance::{Appearance, Size};
pub use band::Band;
pub use color_table::ColorTable;
pub use figure::{Figure, Step};
pub use layout::units_on_paper;
pub use lettering::{FONT, Glyph, Lettering, ems, font_file};
pub use page::Page;
pub use pages::{Pages, Purpose, frames_for_text};
pub use paper::{Length, MM_PER_INCH, Paper};
pub use shapes::{Fill, Part, Placement, Rectangle, Shapes};
pub use sheets::{Bounds, LABEL_PIXEL, Sheet, Sheets};
pub use timeline::{Timeline, Timing};
